//! Who has which abilities.

use super::{AbilityId, Automation, Holder};
use crate::assault::field::hero_cards::{CardState, HeldCard};
use crate::assault::field::{Field, Figure};
use crate::base::text::slug;
use crate::base::{Id, Seat};
use crate::content::Library;
use crate::content::abilities::Check;
use crate::content::abilities::{
    AbilityKind, CardAbility, CardText, Cost, Deck, Does, Moment, Whose, format_1,
};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Source {
    pub text: Arc<CardText>,
    pub index: usize,
    pub holder: Holder,
    /// The figure that has it. A side's card has none.
    pub owner: Option<Id>,
    pub side: Seat,
    /// `None` for what is printed on a figure's own card or sheet.
    pub card: Option<HeldCard>,
}

impl Source {
    pub fn ability(&self) -> &CardAbility {
        &self.text.abilities[self.index]
    }

    pub fn name(&self) -> &str {
        self.text.name_of(self.ability())
    }

    pub fn id(&self) -> AbilityId {
        AbilityId { holder: self.holder, card: self.text.key(), index: self.index }
    }

    pub fn is(&self, id: &AbilityId) -> bool {
        self.holder == id.holder && self.index == id.index && self.text.key() == id.card
    }

    /// Whether it is a way to play a Command card.
    pub fn is_played(&self) -> bool {
        self.ability().cost.contains(&Cost::Play)
    }

    pub fn is_secret(&self) -> bool {
        self.card.as_ref().is_some_and(|card| card.secret)
    }

    /// Nobody defends an object, so its attacker also enters what a mission's rule gives it for free.
    pub fn is_the_attackers_to_enter(&self) -> bool {
        let ability = self.ability();
        self.text.deck == Deck::Mission
            && ability.whose == Whose::Object
            && ability.cost.is_empty()
            && !ability.when.contains(&Moment::Destroyed)
    }

    /// What format 1 applied had no name in the log.
    pub fn is_from_format_1(&self) -> bool {
        self.text.name.is_empty()
    }

    /// Whether it only finishes what using its card began, which depleting the card must not cut short.
    fn follows_up(&self) -> bool {
        let is_own =
            |name: &String| self.text.abilities.iter().any(|own| slug(self.text.name_of(own)) == slug(name));
        let ability = self.ability();
        ability.only_if.iter().any(|check| matches!(check, Check::Used(name) if is_own(name)))
    }

    /// A card that waits to be attached or played has only the abilities that do so, and then only the others.
    fn is_live(&self) -> bool {
        let ability = self.ability();
        let enters = ability.has(|does| matches!(does, Does::Attach | Does::PutInPlay));
        let is_unattached = matches!(self.holder, Holder::Side(_)) && self.text.is_attachment();
        if self.is_secret() {
            enters
                || ability.cost.contains(&Cost::Discard)
                || ability.has(|does| *does == Does::DiscardThis) && !self.text.one_mission
        } else if is_unattached {
            enters
        } else {
            !enters
        }
    }
}

impl Field {
    pub fn knows_abilities(&self) -> bool {
        self.abilities.automation != Automation::Unknown
    }

    /// False where the table wants reminders only.
    pub fn applies_abilities(&self) -> bool {
        self.abilities.automation != Automation::Reminders
    }

    /// Keeps a copy of what a card does with the game.
    pub(in crate::assault::field) fn learn_text(&mut self, deck: Deck, id: &str, library: &Library) {
        if let Some(text) = self.knows_abilities().then(|| library.text(deck, id)).flatten() {
            self.texts.insert(text.key(), text.clone());
        }
    }

    /// What is printed on a figure's own card or sheet, if Holotable knows it.
    pub fn text_of(&self, figure: &Figure) -> Option<&Arc<CardText>> {
        let decks: &[Deck] = match self.card_of(figure) {
            Some(_) => &[Deck::Deployment, Deck::Companion],
            None if figure.is_hero() => &[Deck::Hero],
            None => &[],
        };
        decks.iter().find_map(|deck| self.texts.get(&deck.key(&figure.card)))
    }

    pub fn text_held(&self, card: &HeldCard) -> Option<&Arc<CardText>> {
        self.texts.get(card.text.as_ref()?)
    }

    /// A figure on the table, or one that has only just left it.
    pub fn present_or_fallen(&self, id: Id) -> Option<&Figure> {
        let fallen = || self.abilities.fallen.iter().find(|(own, _)| *own == id).map(|(_, figure)| figure);
        self.figures.get(&id).or_else(fallen)
    }

    fn printed_text(&self, figure: &Figure) -> Option<Arc<CardText>> {
        self.text_of(figure).cloned().or_else(|| {
            let abilities = format_1::translated(self.abilities_of(figure));
            (!abilities.is_empty())
                .then(|| CardText { id: figure.card.clone(), abilities, ..CardText::default() }.into())
        })
    }

    /// The wanted abilities of every card in play, whatever the card's state.
    pub(in crate::assault::field) fn all_sources(
        &self,
        wanted: &dyn Fn(&CardAbility) -> bool,
    ) -> Vec<Source> {
        let mut sources = Vec::new();
        let mut add =
            |text: &Arc<CardText>, holder: Holder, owner: Option<Id>, side: Seat, card: Option<&HeldCard>| {
                let indices = (0..text.abilities.len()).filter(|index| wanted(&text.abilities[*index]));
                sources.extend(indices.map(|index| Source {
                    text: text.clone(),
                    index,
                    holder,
                    owner,
                    side,
                    card: card.cloned(),
                }));
            };
        let fallen = self.abilities.fallen.iter().map(|(id, figure)| (id, figure));
        for (&id, figure) in self.figures.iter().chain(fallen) {
            let (Some(side), Some(group)) = (figure.side, figure.group) else { continue };
            self.printed_text(figure)
                .iter()
                .for_each(|text| add(text, Holder::Figure(id), Some(id), side, None));
            let attached = self.groups.get(&group).into_iter().flat_map(|group| &group.cards);
            let held = figure.cards.iter().map(|card| (Holder::Figure(id), card));
            for (holder, card) in held.chain(attached.map(|card| (Holder::Group(group), card))) {
                // What the table has typed in for a card stands in for it, so that nothing counts twice.
                let is_typed =
                    figure.modifiers.iter().any(|modifier| slug(&modifier.name) == slug(&card.name));
                self.text_held(card)
                    .filter(|_| !is_typed)
                    .into_iter()
                    .for_each(|text| add(text, holder, Some(id), side, Some(card)));
            }
        }
        for (&side, cards) in &self.abilities.side_cards {
            for card in cards {
                self.text_held(card)
                    .into_iter()
                    .for_each(|text| add(text, Holder::Side(side), None, side, Some(card)));
            }
        }
        sources
    }

    /// Why an ability is out of play for now.
    pub(super) fn bar_on_source(&self, source: &Source) -> Option<String> {
        let name = &source.text.name;
        if self.is_switched_off(source) {
            Some(format!("{} is switched off.", source.name()))
        } else if source.card.as_ref().is_some_and(|card| card.state == CardState::Depleted)
            && !source.follows_up()
        {
            Some(format!("{name} is depleted until the mission ends."))
        } else if !source.is_live() {
            Some(format!("That part of {name} has no use while the card is where it is."))
        } else {
            None
        }
    }

    pub fn is_switched_off(&self, source: &Source) -> bool {
        let off = &self.abilities.off;
        !off.is_empty() && off.contains(&slug(source.name()))
    }

    /// The wanted abilities that are in force.
    pub(in crate::assault::field) fn sources(&self, wanted: &dyn Fn(&CardAbility) -> bool) -> Vec<Source> {
        let mut sources = self.all_sources(wanted);
        sources.retain(|source| self.bar_on_source(source).is_none());
        let loses = |ability: &CardAbility| ability.does.iter().any(|does| matches!(does, Does::Lose(_)));
        if !sources.is_empty() && self.texts.values().any(|text| text.abilities.iter().any(loses)) {
            let losses =
                self.all_sources(&loses).into_iter().filter(|source| self.bar_on_source(source).is_none());
            for (figure, does) in self.standing_effects(losses.collect()) {
                let is_lost = |source: &Source| does == Does::Lose(slug(source.name()));
                sources.retain(|source| {
                    !(source.owner == Some(figure) && source.card.is_none() && is_lost(source))
                });
            }
        }
        sources
    }

    /// With reminders only, nothing is applied but what merely allows or asks: a reroll, or a demand.
    pub fn kind_of(&self, ability: &CardAbility) -> AbilityKind {
        let only_allows = || {
            ability.cost.is_empty()
                && ability.does.iter().all(|does| does.is_reroll() || matches!(does, Does::Demand(..)))
        };
        if !self.applies_abilities() && !only_allows() {
            AbilityKind::Reminder
        } else if self.board.is_on {
            ability.kind_on_a_board()
        } else {
            ability.kind()
        }
    }
}
