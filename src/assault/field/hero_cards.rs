//! A hero's Class, Item and Reward cards in play (GEN-4, RND-5).

use super::Field;
use crate::base::text::slug;
use crate::base::{Id, Ruling, keywords, names, record};
use crate::content::cards::Weapon;
use crate::engine::Topic::Figures;
use crate::engine::{Call, Command, command, spec};

keywords! {
    pub enum CardState {
        Ready = "ready",
        Exhausted = "exhausted",
        Depleted = "depleted",
    }
}

record! {
    pub struct HeldCard {
        pub name: String,
        pub state: CardState,
    }
}

/// What a hero brings from the campaign.
#[derive(Clone, Debug, Default)]
pub struct Outfit {
    pub weapons: Vec<Weapon>,
    /// Each card, with the changes of its standing modifier, if it has one.
    pub cards: Vec<(String, String)>,
}

pub static COMMANDS: &[Command<Field>] = &[command(
    spec(
        Figures,
        "F",
        "use",
        "{hero} {hero-card} {card-use}",
        "Exhaust, deplete or ready one of a hero's cards",
    ),
    Field::use_card,
)];

impl Field {
    pub fn outfit(&mut self, id: Id, outfit: &Outfit, call: &mut Call) -> Ruling {
        let hero = self.figure_mut(id)?;
        hero.weapons.clone_from(&outfit.weapons);
        hero.cards = outfit
            .cards
            .iter()
            .map(|(name, _)| HeldCard { name: name.clone(), state: CardState::Ready })
            .collect();
        for (name, changes) in outfit.cards.iter().filter(|(_, changes)| !changes.is_empty()) {
            // A modification whose weapon has stayed behind does nothing.
            if let Err(refusal) = self.set_modifier(id, name, changes, call) {
                call.say(format!("{name} is left out: {refusal}"));
            }
        }
        Ok(())
    }

    fn use_card(&mut self, call: &mut Call) -> Ruling {
        let id = self.read_hero(call)?;
        let hero = self.figure_mut(id)?;
        let card = names::resolve(
            call.words.word("a card")?,
            "card of this hero",
            hero.cards.iter_mut().map(|card| (slug(&card.name), card)),
        )?;
        let state = match if call.words.peek().is_some() {
            call.words.one_of("use", &["exhaust", "deplete", "ready"])?
        } else {
            "exhaust"
        } {
            "exhaust" => CardState::Exhausted,
            "deplete" => CardState::Depleted,
            _ => CardState::Ready,
        };
        call.rule(
            card.state != CardState::Depleted,
            format!("{} is depleted until the mission ends.", card.name),
        )?;
        call.rule(card.state != state, format!("{} is already {state}.", card.name))?;
        card.state = state;
        let name = card.name.clone();
        call.say(format!("{}: {name} is {state}.", hero.title));
        // A depleted card gives nothing, not even its passive bonus.
        if state == CardState::Depleted && hero.modifiers.iter().any(|modifier| modifier.name == name) {
            self.set_modifier(id, &name, "", call)?;
        }
        Ok(())
    }

    pub(super) fn ready_cards(&mut self, group: Id) {
        let cards = self
            .figures
            .values_mut()
            .filter(|figure| figure.group == Some(group))
            .flat_map(|figure| &mut figure.cards);
        cards
            .filter(|card| card.state == CardState::Exhausted)
            .for_each(|card| card.state = CardState::Ready);
    }
}
