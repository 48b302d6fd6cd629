//! Bringing today's cards into a game that holds older copies, or none.

use super::Automation;
use crate::assault::Context;
use crate::assault::field::{Field, Figure, Notice};
use crate::base::names::Keyword;
use crate::base::text::slug;
use crate::base::{Id, Reason, Refusal, Ruling};
use crate::content::Library;
use crate::content::abilities::Deck;

impl Field {
    pub(super) fn require_known_cards(&self) -> Ruling {
        if self.knows_abilities() {
            return Ok(());
        }
        Refusal::input(
            Reason::from("This game does not know its cards yet. Bring them in with ")
                .command("refresh", "."),
        )
    }

    /// Brings in today's text of every card in the game.
    pub fn refresh(&mut self, cx: &mut Context) -> Ruling {
        let (library, was_unknown): (&Library, bool) = (cx.library, !self.knows_abilities());
        if was_unknown {
            self.abilities.automation = Automation::Full;
        }
        if self.is_in_attack() {
            return Refusal::input("An attack is under way. Finish it first.");
        }
        // What is counted goes by an ability's place on its card, which may move.
        self.lapse(cx);
        self.texts
            .iter_mut()
            .for_each(|(key, text)| *text = library.texts().get(key).unwrap_or(text).clone());
        let printed = Deck::ALL.iter().flat_map(|deck| match deck {
            Deck::Deployment => self.cards.keys().map(|id| (*deck, id.clone())).collect(),
            Deck::Hero => self.heroes.keys().map(|id| (*deck, id.clone())).collect(),
            _ => Vec::new(),
        });
        printed.collect::<Vec<_>>().into_iter().for_each(|(deck, id)| self.learn_text(deck, &id, library));
        for id in self.figures_where(Figure::is_hero) {
            self.link_cards(id, cx)?;
            let hero = self.figure(id)?;
            let is_known = |name: &str| {
                hero.cards.iter().any(|card| card.text.is_some() && slug(&card.name) == slug(name))
            };
            let typed: Vec<String> = hero
                .modifiers
                .iter()
                .map(|modifier| modifier.name.clone())
                .filter(|name| was_unknown && is_known(name))
                .collect();
            for name in typed {
                self.retire_modifier(id, &name, cx)?;
            }
        }
        cx.emit(Notice::Refreshed);
        Ok(())
    }

    /// What a typed modifier gave passes to the card, so that Health does not dip on the way.
    fn retire_modifier(&mut self, id: Id, name: &str, cx: &mut Context) -> Ruling {
        let hero = self.figure_mut(id)?;
        for modifier in hero.modifiers.extract_if(.., |modifier| modifier.name == name) {
            hero.boost.health += modifier.health;
            hero.boost.endurance += modifier.endurance;
            hero.boost.speed += modifier.speed;
        }
        cx.emit(Notice::ModifierRetired { figure: hero.title.clone(), card: name.into() });
        Ok(())
    }
}
