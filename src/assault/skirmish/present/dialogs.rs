//! A skirmish's open question, with the keys that it offers.

use super::blanks::rate;
use crate::assault::skirmish::flow::{Decision, Query};
use crate::assault::skirmish::playing::Play;
use crate::assault::skirmish::{SIDES, Skirmish};
use crate::base::text::{listed, only_if};
use crate::base::{Id, Seat, Viewer};
use crate::content::abilities::{Moment, Pile};
use crate::engine::Rules;
use crate::view::{Dialog, Offer, OfferKey};

pub fn dialog(skirmish: &Skirmish, viewer: Viewer) -> Option<Dialog> {
    let pending = skirmish.pending()?;
    let dialog = match pending.decision {
        Decision::Field(decision) => with_a_key_for_cards(skirmish.field.dialog(decision)?),
        Decision::Skirmish(query) => asked(skirmish, query, viewer)?,
        Decision::Play(play) => answering(skirmish, play)?,
    };
    Some(dialog.of(&pending))
}

/// Digits that answer for the first player, and go on to ask about the second.
fn count_offers(most: i32) -> Vec<Offer> {
    [
        Offer::digits(most, "P1's count, then P2's", "answer # {count:for-P2}"),
        vec![Offer::enter("none for either", "done")],
    ]
    .concat()
}

/// A power token takes the key that plays a card.
fn with_a_key_for_cards(mut dialog: Dialog) -> Dialog {
    if let Some(place) = dialog.offers.iter().position(|offer| offer.key == OfferKey::Char('p')) {
        dialog.offers.insert(place + 1, Offer::key('k', "play a card", "play {own-side} {command-card}"));
    }
    dialog
}

fn answering(skirmish: &Skirmish, play: &Play) -> Option<Dialog> {
    let card = skirmish.command_cards.get(&play.card)?;
    let titles = |ids: &mut dyn Iterator<Item = &Id>| {
        listed(ids.filter_map(|id| skirmish.field.figures.get(id)).map(|figure| &figure.title), "and")
    };
    let by = only_if(play.request.by.is_some(), format!(", by {}", titles(&mut play.request.by.iter())));
    let on = only_if(
        play.request.on.iter().any(|ids| !ids.is_empty()),
        format!(", on {}", titles(&mut play.request.on.iter().flatten())),
    );
    let text = format!(
        "{} plays {} (cost {}){by}{on}. {}",
        play.side.title(),
        card.name,
        card.cost,
        skirmish.about(card)
    );
    let answer =
        Offer::key('p', "answer with a card", format!("play {} {{command-card}}", play.side.opponent()));
    Some(Dialog::asking("answer-card", "Answer the card?", text, vec![Offer::enter("pass", "done"), answer]))
}

/// It holds nothing up, so a script never meets it.
pub fn deploying(skirmish: &Skirmish) -> Dialog {
    let text = format!(
        "{} deploys first; `rules` shows the setup. The hands are shown once both armies are on the map.",
        skirmish.initiative.title()
    );
    Dialog::asking("deploy", "Deployment", text, Vec::new()).or("both have deployed", "deployed")
}

fn moving(skirmish: &Skirmish, side: Seat, viewer: Viewer) -> Option<Dialog> {
    let moving = skirmish.moving.as_ref()?;
    let (kind, title) =
        if moving.is_a_plain_discard() { ("discard", "Discard") } else { ("cards", "Command cards") };
    let is_reordering = (moving.cards.from, moving.cards.to) == (Pile::Deck, Pile::Deck);
    let text = format!(
        "{}: {}.{}",
        moving.name,
        moving.cards.summary(),
        only_if(is_reordering, " Each pick goes on top.")
    );
    let shown = moving.among.iter().filter(|_| viewer.knows(side) || !skirmish.holds_decks);
    let mut offers = Offer::numbered(shown.map(|id| (skirmish.card_name(id), format!("answer {id}"))));
    offers.extend(moving.cards.may.then(|| Offer::key('0', "none", "done")));
    let is_stuck = moving.among.is_empty() && viewer.knows(side);
    offers.push(if is_stuck {
        Offer::enter("nothing fits", "done")
    } else {
        Offer::enter("pick", "answer {moved-card}")
    });
    Some(Dialog::asking(kind, title, text, offers))
}

fn asked(skirmish: &Skirmish, query: &Query, viewer: Viewer) -> Option<Dialog> {
    Some(match *query {
        Query::Initiative(_) => {
            let offers = Offer::numbered(
                SIDES.map(|side| (format!("{} has it", side.title()), format!("answer {side}"))),
            );
            Dialog::asking(
                "initiative",
                "Initiative",
                "The cheaper army chooses who has the initiative in round 1.",
                offers,
            )
        }
        Query::Veteran(_) => {
            let text = "Pick one of your groups in secret. Both picks are shown together.";
            Dialog::asking("veteran", "Veteran", text, Vec::new()).or("pick", "answer {own-group}")
        }
        Query::Discard(_) => {
            let text = "Discard one Command card from your hand.";
            Dialog::asking("discard", "Discard", text, Vec::new()).or("pick", "answer {held-card}")
        }
        Query::Terminals => {
            let text = "How many terminals does each side control? Each draws 1 card, and 1 for each.";
            Dialog::asking(
                "terminals",
                "Command cards",
                text,
                count_offers(skirmish.terminals().unwrap_or(9)),
            )
        }
        Query::Scoring(index) => {
            let scoring = skirmish.scoring.get(index)?;
            let is_outline = skirmish.mission.as_ref().is_some_and(|mission| mission.outline);
            let outline = only_if(is_outline, " This is an outline: the card decides.");
            let mut offers = count_offers(skirmish.most_for(SIDES[0], index, false).unwrap_or(9));
            if let Some([first, second]) = skirmish.known_counts(index).filter(|counts| *counts != [0, 0]) {
                offers.pop();
                offers.push(Offer::enter(format!("{first} and {second}"), "done"));
            }
            offers.push(Offer::key('=', "change the VPs", format!("set rate {} {{amount}}", index + 1)));
            let text = format!("How many {} ({})?{outline}", scoring.what, rate(scoring));
            Dialog::asking("scoring", "Round-end scoring", text, offers)
        }
        Query::Move(side) => moving(skirmish, side, viewer)?,
        Query::CardCost(_) => {
            let text = "What does the card that was moved cost?";
            Dialog::asking("card-cost", "Command cards", text, Offer::digits(9, "its cost", "answer #"))
                .or("no card moved", "done")
        }
        Query::Pause(ref moment, side) => {
            let title = match moment {
                Moment::RoundStart => "Start of the round",
                Moment::Scoring => "Before the scoring",
                _ => "End of the round",
            };
            let text = if side.is_some() {
                "Use any ability or card for this moment."
            } else {
                "Take what is on offer."
            };
            Dialog::asking("pause", title, text, Vec::new()).or("go on", "done")
        }
        Query::Strain { figure, side, amount } => {
            let each = skirmish.cards_for_a_strain(side);
            let counts = 1..=skirmish.cancellable(side, amount);
            let offers = Offer::numbered(
                counts.map(|count| (format!("discard {}", count * each), format!("answer {count}"))),
            );
            let text = format!(
                "{} suffers {amount} strain. Each {} off the top of the Command deck cancels 1; the rest is damage.",
                skirmish.field.figures.get(&figure)?.title,
                if each > 1 { "pair of cards" } else { "card" }
            );
            Dialog::asking("strain", "Strain", text, offers).or("all as damage", "done")
        }
    })
}
