//! Each stage of a campaign as a question, with the keys that it offers.

use crate::assault::campaign::preparation::Preparation;
use crate::assault::campaign::questions::{Decision, Query};
use crate::assault::campaign::{Campaign, Stage};
use crate::assault::mission::Outcome;
use crate::base::text::slug;
use crate::base::text::{listed, title_case};
use crate::base::{Seat, Viewer};
use crate::content::campaigns::RowKind;
use crate::engine::Rules;
use crate::view::{Dialog, Offer, Tone, line};

pub fn dialog(campaign: &Campaign, viewer: Viewer) -> Option<Dialog> {
    let pending = campaign.pending()?;
    let dialog = match pending.decision {
        Decision::Question(query) => asked(campaign, query),
        Decision::Mission(decision) => campaign.mission()?.dialog_for(decision, viewer)?,
        Decision::Rewards(outcome) => rewards(outcome),
        Decision::Preparation(preparation) => preparing(campaign, preparation, viewer),
        Decision::Stage(now) => stage(campaign, now)?,
    };
    Some(dialog.of(&pending))
}

fn asked(campaign: &Campaign, query: &Query) -> Dialog {
    match query {
        Query::StartingXp => Dialog::asking(
            "starting-xp",
            "Starting XP",
            "How much XP does the book give the Imperial player at the start?",
            Vec::new(),
        )
        .or("give it", "answer {count:XP}"),
        Query::Effect(_, card) => {
            let text = format!(
                "Does {card} always add Health, Endurance, dice, symbols, rerolls or a surge ability? The answer is remembered."
            );
            Dialog::asking(
                "card-effect",
                card,
                text,
                Offer::numbered([("yes: enter what it adds", "answer {changes}")]),
            )
            .or("no", "answer none")
        }
        Query::Mount(_, card, weapons) => Dialog::asking(
            "modification",
            card,
            format!("Which weapon takes {card}?"),
            Offer::numbered(weapons.iter().map(|weapon| (weapon, format!("answer {}", slug(weapon))))),
        ),
        Query::Holder(card) => {
            let heroes = campaign
                .team
                .values()
                .map(|member| (&member.hero.name, format!("answer {}", member.hero.id)));
            Dialog::asking(
                "reward-holder",
                "Reward card",
                format!("Who takes {card}?"),
                Offer::numbered(heroes),
            )
        }
        Query::Ally(options) => Dialog::asking(
            "ally-reward",
            "Ally",
            "Which ally do the Rebels earn?",
            Offer::numbered(options.iter().map(|(id, title)| (title, format!("answer {id}")))),
        ),
        Query::UsedAgenda(id) => {
            let text = format!("What becomes of {}?", listed(campaign.agenda_names([id]), "and"));
            Dialog::asking(
                "used-agenda",
                "Agenda",
                text,
                Offer::numbered([("shuffle it into the deck", "answer shuffle")]),
            )
            .or("discard it", "done")
        }
        Query::AgendaLimit => {
            let text = format!(
                "The Empire may keep {} Agendas, in hand and in play together.",
                campaign.log.agenda_limit.unwrap_or(0)
            );
            Dialog::asking("agenda-limit", "Too many Agendas", text, Vec::new())
                .or("discard one", "answer {held-agenda}")
        }
    }
}

/// Sides often save a little for later. From this much XP or influence, it is more likely an oversight.
const MUCH_TO_SPEND: i32 = 3;

fn unspent(much: [Option<String>; 2]) -> Option<String> {
    let much: Vec<String> = much.into_iter().flatten().collect();
    (!much.is_empty()).then(|| format!("Still unspent: {}.", listed(much, "and")))
}

/// Credits count if they would buy the dearest item on sale, and XP if nobody has spent theirs.
fn unspent_by_the_heroes(campaign: &Campaign) -> Option<String> {
    let dearest = campaign.offer.iter().filter_map(|id| Some(campaign.items.get(id)?.credits)).max();
    let can_learn =
        || campaign.team.values().filter(|member| member.unlearned().any(|card| card.xp <= member.xp));
    let has_much =
        can_learn().count() == campaign.team.len() || can_learn().any(|member| member.xp > MUCH_TO_SPEND);
    unspent([
        dearest.filter(|price| *price <= campaign.credits).map(|_| format!("{} credits", campaign.credits)),
        has_much.then(|| format!("{} XP", can_learn().map(|member| member.xp).sum::<i32>())),
    ])
}

fn unspent_by_the_empire(campaign: &Campaign) -> Option<String> {
    let (xp, has_bought_none) = (campaign.imperial_xp, campaign.imperial_cards.len() <= 1);
    let can_learn = campaign.unbought_class_cards().any(|card| card.xp <= xp);
    unspent([
        (can_learn && (has_bought_none || xp >= MUCH_TO_SPEND)).then(|| format!("{xp} XP")),
        (campaign.influence >= MUCH_TO_SPEND && !campaign.played.is_empty())
            .then(|| format!("{} influence", campaign.influence)),
    ])
}

fn stage(campaign: &Campaign, stage: Stage) -> Option<Dialog> {
    Some(match stage {
        Stage::RebelUpgrade => {
            let offers = Offer::numbered([
                ("buy", "buy {offered} {member}"),
                ("spend XP", "learn {member} {class-card}"),
                ("sell", "sell {member} {owned}"),
                ("trade", "trade {member} {owned} {taker}"),
                ("we drew real cards", "offer drawn {drawn-items}"),
                ("move a modification", "mount {member} {modification} {mount}"),
            ]);
            let text = format!("{} credits. {} items are on sale.", campaign.credits, campaign.offer.len());
            Dialog {
                caution: unspent_by_the_heroes(campaign),
                ..Dialog::asking("rebel-upgrade", "Upgrade stage", text, offers).or("done", "done")
            }
        }
        Stage::ImperialUpgrade => {
            let agendas = [
                ("buy an Agenda", "agenda buy {drawn-agenda}"),
                ("other Agenda matters", "agenda {agenda-deed}"),
            ];
            let offers = Offer::numbered(
                std::iter::once(("spend XP", "class {imperial-card}"))
                    .chain(agendas.into_iter().filter(|_| !campaign.played.is_empty())),
            );
            let text = format!("{} XP and {} influence.", campaign.imperial_xp, campaign.influence);
            Dialog {
                caution: unspent_by_the_empire(campaign),
                ..Dialog::asking("imperial-upgrade", "Upgrade stage", text, offers).or("done", "done")
            }
        }
        Stage::Mission => {
            let row = campaign.current_row()?;
            let mut offers = Offer::numbered(
                campaign.choices.iter().map(|choice| (&choice.name, format!("choose {}", choice.id))),
            );
            offers.extend(
                (row.kind == RowKind::Optional || offers.is_empty())
                    .then(|| Offer::key('0', "skip this row and its upgrades", "skip")),
            );
            Dialog::asking(
                "mission-choice",
                "Next mission",
                format!("Row {}: which {} do the heroes take?", campaign.row + 1, row.kind),
                offers,
            )
        }
        Stage::PaperLog => {
            let mut offers = vec![
                ("record a mission", "record {any-mission} {side}"),
                ("set credits, XP, influence", "set {value}"),
                ("add a card, ally or villain", "grant {gift}"),
                ("add an Agenda", "agenda take {deck-agenda}"),
            ];
            let mut text = "Record each mission in order, then what everyone has now.".to_string();
            if !campaign.is_mini() && !campaign.played.is_empty() {
                let active = listed(campaign.active.iter().map(|mission| &mission.name), "and");
                text +=
                    &format!(" Active side missions are drawn at random, so match them to yours: {active}.");
                offers.push(("correct the side missions", "grant side-mission {any-mission}"));
            }
            Dialog::asking("paper-log", "Your paper log", text, Offer::numbered(offers))
                .or("on to the next mission", "done")
        }
        Stage::Over => return None,
    })
}

fn preparing(campaign: &Campaign, preparation: &Preparation, viewer: Viewer) -> Dialog {
    let script = &preparation.script;

    let (groups, template) = match preparation.open_count {
        Some(count) => (format!("{} of {count}", preparation.open.len()), "prepare open {open-group}"),
        None => (
            format!("{}; the book says how many are allowed", preparation.open.len()),
            "prepare count {count:open-groups-does-the-book-allow}",
        ),
    };
    let spectre = if campaign.needs_spectre(script) { " A Spectre ally must come." } else { "" };
    let text = format!(
        "Threat level {}. Open groups: {groups}. Ally: {}.{spectre}",
        preparation.threat_level,
        listed(preparation.ally.as_deref().map(title_case), "and")
    );
    let first =
        if preparation.open_count.is_some() { "add an open group" } else { "give the number of open groups" };
    let offers = Offer::numbered([
        (first, template),
        ("pick the ally", "prepare ally {earned-ally}"),
        ("leave a card behind", "stow {member} {owned}"),
        ("play an Agenda", "agenda play {secret-agenda}"),
        ("correct any of this", "prepare {preparation}"),
        ("move a modification", "mount {member} {modification} {mount}"),
    ]);
    let is_the_empires =
        |offer: &Offer| ["prepare open", "agenda"].iter().any(|start| offer.template.starts_with(start));
    let offers = offers
        .into_iter()
        .filter(|offer| campaign.rival.is_none() || !is_the_empires(offer))
        .map(|offer| (offer.label, offer.template));
    let offers = Offer::numbered(offers);
    let guess = preparation.usual_count.map(|usual| format!("allow {usual}, as a guess"));
    let (label, enter) = match (preparation.open_count, &guess) {
        (Some(_), _) => ("start", "done"),
        (None, Some(guess)) => (guess.as_str(), "prepare usual-count"),
        (None, None) => (first, template),
    };
    let mut dialog =
        Dialog::asking("mission-setup", format!("Getting ready for {}", script.name), text, offers)
            .or(label, enter);
    let allowed = preparation.open_count.filter(|count| *count > 0 && preparation.open.is_empty());
    dialog.caution =
        allowed.map(|count| format!("The Empire has picked no open groups, and may have {count}."));
    if viewer.knows(Seat::Imperial) && !preparation.open.is_empty() {
        dialog
            .lines
            .push(vec![Tone::Secret.of(listed(preparation.open.iter().map(|id| title_case(id)), "and"))]);
    }
    dialog
}

fn rewards(outcome: &Outcome) -> Dialog {
    let bonuses = outcome.bonuses.iter().zip(1..).map(|((credits, condition), number): (_, i32)| {
        (format!("+{credits} each if {condition}"), format!("reward bonus {number}"))
    });
    let mut offers = Offer::numbered(
        std::iter::once(("correct them".to_string(), "reward {reward}".to_string())).chain(bonuses),
    );
    let from_the_book = (
        "give the Empire's from the book",
        "reward imperial-xp {count:Imperial-XP} influence {count:influence}",
    );
    let (label, enter) = match (outcome.is_incomplete(), outcome.guess) {
        (true, Some(_)) => {
            offers.push(Offer::key('0', from_the_book.0, from_the_book.1));
            ("take the guess", "reward usual")
        }
        (true, None) => from_the_book,
        (false, _) => ("accept", "done"),
    };
    Dialog {
        lines: outcome.summary().iter().map(line).collect(),
        ..Dialog::asking("rewards", "Rewards", String::new(), offers).or(label, enter)
    }
}
