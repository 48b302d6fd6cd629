//! Compares what a list says that its cards cost with what they do.

use super::index::Listed;
use super::mention::Tie;
use super::rules::ARMY_POINTS;
use crate::base::text::only_if;
use crate::content::Library;
use crate::content::abilities::Deck;
use crate::content::lists::{Findings, Name, Remark, Total, Weight};

/// A name that has been settled.
pub struct Bought<'a> {
    pub place: String,
    pub card: &'a Name<Listed>,
    /// All that its name could mean by itself.
    pub namesakes: Vec<&'a Name<Listed>>,
    pub copies: usize,
    /// The one beside its name, and the one after `=`.
    pub written_costs: [Option<i32>; 2],
    pub is_iacp: bool,
    pub tie: Tie,
}

fn sum<'a>(cards: impl IntoIterator<Item = &'a Bought<'a>>) -> i32 {
    cards.into_iter().map(|bought| bought.card.card.cost() * bought.copies as i32).sum()
}

/// `community` is the library with the IACP cards, if the list is read with those.
pub fn check_marks(bought: &[Bought], community: Option<&Library>, findings: &mut Findings<Listed>) {
    let mut marked = bought.iter().filter(|bought| bought.is_iacp).peekable();
    let Some(library) = community else {
        let text =
            "Cards that are marked IACP are played as they were printed, without the community's changes.";
        return findings.remarks.extend(marked.peek().map(|_| Remark::new(Weight::Caution, text.into())));
    };
    let is_as_printed = |bought: &&Bought| match &bought.card.card {
        Listed::Deployment(card) => !card.unchecked,
        Listed::Command(card) => library.text(Deck::Command, &card.id).is_none_or(|text| !text.unchecked),
    };
    for bought in marked.filter(is_as_printed) {
        let text =
            format!("our IACP cards have no change for {}, so it is played as printed.", bought.card.label);
        findings.remark(Weight::Caution, &bought.place, &text, bought.card.is_command);
    }
}

pub fn check(bought: &[Bought], totals: &[Total], findings: &mut Findings<Listed>) {
    let mut lines_agree = true;
    // A group's cost may be written with those of the cards on it.
    for bundle in bought.chunk_by(|_, next| matches!(next.tie, Tie::With | Tie::Under)) {
        let together = [sum(bundle), bundle.iter().map(|bought| bought.card.card.cost()).sum()];
        for bought in bundle {
            let (cost, name) = (bought.card.card.cost(), bought.card);
            let fits = |written: &i32| [cost, sum([bought])].contains(written) || together.contains(written);
            if let Some(written) = bought.written_costs.into_iter().flatten().find(|written| !fits(written)) {
                let each = only_if(bought.copies > 1, " each");
                let text = format!("the list says {written}, but {} costs {cost}{each}.", name.label);
                findings.remark(Weight::Fault, &bought.place, &text, name.is_command);
                lines_agree &= name.is_command;
            }
        }
    }
    let (deck, army): (Vec<&Bought>, Vec<&Bought>) = bought.iter().partition(|bought| bought.card.is_command);
    let groups = sum(army
        .iter()
        .copied()
        .filter(|bought| bought.card.card.deployment().is_some_and(|card| card.figures.is_some())));
    let (army, deck) = (sum(army), sum(deck));
    let disagrees = |total: &&Total| {
        let is_game_size =
            total.in_title && !total.is_sum && total.points == ARMY_POINTS && army <= ARMY_POINTS;
        // A list that gives its upgrades apart may total each part.
        let is_a_part =
            (!total.is_sum || totals.len() > 1) && [groups, army - groups].contains(&total.points);
        let is_the_deck = total.below_commands && total.points == deck;
        !(total.points == army || is_game_size || is_a_part || is_the_deck)
    };
    if let Some(total) = totals.iter().find(disagrees).filter(|_| lines_agree) {
        findings.remarks.push(Remark::new(Weight::Fault, total.mismatch(army)));
    }
}
