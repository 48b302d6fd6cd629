//! The summaries of what only a skirmish has.

use crate::base::text::{capitalised, counted, only_if};
use crate::content::abilities::{Building, CardFit, CardMove, Party, Picker, Pile};

/// `you gain`, `the opponent gains`.
pub fn party_doing(party: Party, verb: &str) -> String {
    format!("{party} {verb}{}", only_if(party != Party::Us, "s"))
}

pub fn party_owning(party: Party) -> String {
    if party == Party::Us { "your".into() } else { format!("{party}'s") }
}

/// `the top 3 of your deck`.
pub fn pile_text(of: Party, pile: Pile, top: i32) -> String {
    let part = match pile {
        _ if !(1..CardMove::ALL).contains(&top) => String::new(),
        Pile::Hand => format!("the newest {top} in "),
        _ if top == 1 => "the top card of ".into(),
        _ => format!("the top {top} of "),
    };
    format!("{part}{} {pile}", party_owning(of))
}

impl CardMove {
    /// As the player who holds the ability reads it.
    pub fn summary(&self) -> String {
        let (count, noun) = (self.cards(), only_if(self.pick == Picker::Random, "random ") + "card");
        let cards = match &self.fit {
            CardFit::Any if count >= CardMove::ALL => "every card".into(),
            CardFit::Any if self.pick == Picker::Top && self.from == Pile::Deck => {
                if count == 1 {
                    "the top card".into()
                } else {
                    format!("the top {count} cards")
                }
            }
            CardFit::Any => counted(count, &noun),
            CardFit::Named(name) => name.clone(),
            CardFit::Trait(name) => counted(count, &format!("{name} {noun}")),
            CardFit::ForAFigure => "a card for a named figure".into(),
            CardFit::CostsAsMuch => "a card that costs at least as much".into(),
            CardFit::Earlier => "the card picked earlier".into(),
        };
        let cards = format!("{cards} from {}", pile_text(self.of, self.from, self.among));
        let what = match self.to {
            Pile::Hand if self.from == Pile::Hand => format!("point out {cards}"),
            Pile::Deck if self.from == Pile::Deck && count > 1 => format!("reorder {cards}"),
            Pile::Deck if self.from == Pile::Deck => format!("turn up {cards}"),
            Pile::Hand => format!("move {cards} to the hand"),
            Pile::Deck => format!("put {cards} on the deck"),
            Pile::Discards => format!("discard {cards}"),
            Pile::Bottom => format!("put {cards} under the deck"),
            Pile::Shuffled => format!("shuffle {cards} into the deck"),
            Pile::Box => format!("take {cards} out of the game"),
            Pile::Borrowed => format!("borrow {cards}, to play once this round"),
            Pile::Copied => format!("copy {cards}, to play whatever its faction"),
        };
        let whose_pick = only_if(self.pick == Picker::Them, " (their pick)");
        let shown = only_if(self.reveal, ", shown to both");
        format!("{}{what}{whose_pick}{shown}", only_if(self.may, "optionally "))
    }
}

impl Building {
    pub fn summary(&self) -> String {
        match self {
            Building::Allows(guests) => {
                let side = guests.affiliation.map_or("foreign".into(), capitalised);
                let kind = guests.with_trait.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
                let noun = format!("{side}{kind} {}", if guests.groups_only { "group" } else { "card" });
                let army = guests.in_army.map(|own| format!(", if it is {}", capitalised(own)));
                format!("the army may take {}{}", counted(guests.most, &noun), army.unwrap_or_default())
            }
            Building::DeckPoints(points) => format!("the Command deck may cost {points} more"),
            Building::AllUnique => "every group in the army must be unique".into(),
            Building::AllSpectres => "every group in the army must be a Spectre".into(),
        }
    }
}
