//! Each stage of a campaign as a question, with the keys that it offers.

use super::flow::{Query, Question};
use super::muster::Preparation;
use super::{Campaign, Stage};
use crate::assault::mission::Outcome;
use crate::base::text::{listed, title_case};
use crate::base::{Seat, Viewer};
use crate::content::campaigns::RowKind;
use crate::engine::Rules;
use crate::view::{Dialog, Offer, Tone, line};

fn plain(
    kind: &'static str,
    owner: Option<Seat>,
    title: &str,
    text: String,
    offers: Vec<Offer>,
    enter: Option<(&str, &str)>,
) -> Dialog {
    enter.into_iter().fold(Dialog::asking(kind, owner, title, text, offers), |dialog, (label, template)| {
        dialog.or(label, template)
    })
}

pub fn dialog(campaign: &Campaign, viewer: Viewer) -> Option<Dialog> {
    if let Some(question) = campaign.questions.first() {
        return Some(Dialog { id: question.id, ..asked(campaign, question) });
    }
    let dialog = match (campaign.mission(), &campaign.preparation) {
        (Some(mission), _) => match &mission.outcome {
            Some(outcome) => rewards(outcome),
            None => return mission.dialog(viewer),
        },
        (None, Some(preparation)) => preparing(campaign, preparation, viewer),
        (None, None) => stage(campaign)?,
    };
    Some(Dialog { id: campaign.stage_id, ..dialog })
}

fn asked(campaign: &Campaign, question: &Question) -> Dialog {
    let (rebel, imperial) = (Some(Seat::Rebel), Some(Seat::Imperial));
    match &question.query {
        Query::StartingXp => plain(
            "starting-xp",
            imperial,
            "Starting XP",
            "How much XP does the book give the Imperial player at the start?".into(),
            Vec::new(),
            Some(("enter it", "answer {count:XP}")),
        ),
        Query::Effect(_, card) => {
            let text = format!(
                "Does {card} always add Health, Endurance, dice, symbols, rerolls or a surge ability? The answer is remembered."
            );
            plain(
                "card-effect",
                rebel,
                card,
                text,
                Offer::numbered([("yes: enter what it adds", "answer {changes}")]),
                Some(("no", "answer none")),
            )
        }
        Query::Holder(card) => {
            let heroes = campaign
                .team
                .values()
                .map(|member| (&member.hero.name, format!("answer {}", member.hero.id)));
            plain(
                "reward-holder",
                rebel,
                "Reward card",
                format!("Who takes {card}?"),
                Offer::numbered(heroes),
                None,
            )
        }
        Query::Ally(options) => plain(
            "ally-reward",
            rebel,
            "Ally",
            "Which ally do the Rebels earn?".into(),
            Offer::numbered(options.iter().map(|(id, title)| (title, format!("answer {id}")))),
            None,
        ),
        Query::UsedAgenda(id) => {
            let text = format!("What becomes of {}?", campaign.agenda_names([id]));
            plain(
                "used-agenda",
                imperial,
                "Agenda",
                text,
                Offer::numbered([("shuffle it into the deck", "answer shuffle")]),
                Some(("discard it", "done")),
            )
        }
        Query::AgendaLimit => {
            let text = format!(
                "The Empire may keep {} Agendas, in hand and in play together.",
                campaign.log.agenda_limit.unwrap_or(0)
            );
            plain(
                "agenda-limit",
                imperial,
                "Too many Agendas",
                text,
                Vec::new(),
                Some(("discard one", "answer {held-agenda}")),
            )
        }
    }
}

fn stage(campaign: &Campaign) -> Option<Dialog> {
    Some(match campaign.stage {
        Stage::RebelUpgrade => {
            let offers = Offer::numbered([
                ("buy", "buy {offered} {member}"),
                ("spend XP", "learn {member} {class-card}"),
                ("sell", "sell {member} {owned}"),
                ("trade", "trade {member} {owned} {taker}"),
                ("we drew real cards", "offer {offer-change}"),
            ]);
            let text = format!("{} credits. {} items are on sale.", campaign.credits, campaign.offer.len());
            plain("rebel-upgrade", Some(Seat::Rebel), "Upgrade stage", text, offers, Some(("done", "done")))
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
            plain(
                "imperial-upgrade",
                Some(Seat::Imperial),
                "Upgrade stage",
                text,
                offers,
                Some(("done", "done")),
            )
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
            plain(
                "mission-choice",
                Some(Seat::Rebel),
                "Next mission",
                format!("Row {}: which {} do the heroes take?", campaign.row + 1, row.kind),
                offers,
                None,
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
            plain(
                "paper-log",
                None,
                "Your paper log",
                text,
                Offer::numbered(offers),
                Some(("on to the next mission", "done")),
            )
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
    let first = if preparation.open_count.is_some() {
        "add an open group"
    } else {
        "enter the number of open groups"
    };
    let offers = Offer::numbered([
        (first, template),
        ("pick the ally", "prepare ally {earned-ally}"),
        ("leave a card behind", "stow {member} {owned}"),
        ("play an Agenda", "agenda play {secret-agenda}"),
        ("correct", "prepare {preparation}"),
    ]);
    let mut dialog = plain(
        "mission-setup",
        Some(Seat::Imperial),
        &format!("Getting ready for {}", script.name),
        text,
        offers,
        Some(if preparation.open_count.is_some() { ("start", "done") } else { (first, template) }),
    );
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
    let offers = Offer::numbered(
        std::iter::once(("correct them".to_string(), "reward {reward}".to_string())).chain(bonuses),
    );
    let enter = match outcome.is_incomplete() {
        true => (
            "enter the Empire's from the book",
            "reward imperial-xp {count:Imperial-XP} influence {count:influence}",
        ),
        false => ("accept", "done"),
    };
    Dialog {
        lines: outcome.summary().iter().map(line).collect(),
        ..plain("rewards", Some(Seat::Imperial), "Rewards", String::new(), offers, Some(enter))
    }
}
