//! A skirmish's open question, with the keys that it offers.

use super::blanks::rate;
use crate::assault::skirmish::flow::{Decision, Query};
use crate::assault::skirmish::{SIDES, Skirmish};
use crate::base::text::only_if;
use crate::engine::Rules;
use crate::view::{Dialog, Offer};

pub fn dialog(skirmish: &Skirmish) -> Option<Dialog> {
    let pending = skirmish.pending()?;
    let dialog = match pending.decision {
        Decision::Field(decision) => skirmish.field.dialog(decision)?,
        Decision::Skirmish(query) => asked(skirmish, query)?,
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

fn asked(skirmish: &Skirmish, query: &Query) -> Option<Dialog> {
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
            Dialog::asking("terminals", "Command cards", text, count_offers(9))
        }
        Query::Scoring(index) => {
            let scoring = skirmish.scoring.get(index)?;
            let is_outline = skirmish.mission.as_ref().is_some_and(|mission| mission.outline);
            let outline = only_if(is_outline, " This is an outline: the card decides.");
            let mut offers = count_offers(scoring.of.unwrap_or(9));
            offers.push(Offer::key('=', "change the VPs", format!("set rate {} {{amount}}", index + 1)));
            let text = format!("How many {} ({})?{outline}", scoring.what, rate(scoring));
            Dialog::asking("scoring", "Round-end scoring", text, offers)
        }
        Query::Strain { figure, side, amount } => {
            let counts = 1..=skirmish.cancellable(side, amount);
            let offers =
                Offer::numbered(counts.map(|count| (format!("discard {count}"), format!("answer {count}"))));
            let text = format!(
                "{} suffers {amount} strain. Each card off the top of the Command deck cancels 1; the rest is damage.",
                skirmish.field.figures.get(&figure)?.title
            );
            Dialog::asking("strain", "Strain", text, offers).or("all as damage", "done")
        }
    })
}
