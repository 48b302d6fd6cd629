//! A Command card among the figures.
//!
//! A card is *dealt* to all who could play it, and is then an ability like any other. Only a copy of the field holds
//! the cards of a hand, so the state gives nothing away. In the real one a card lies for as long as its attack lasts.

use super::{Case, Choices, Holder, Occurrence, Request, Source, Surroundings, judge::Scope};
use crate::assault::Context;
use crate::assault::field::Field;
use crate::assault::field::hero_cards::{CardState, HeldCard};
use crate::base::{Actor, Id, Ruling, Seat};
use crate::content::abilities::{CardAbility, CardText, Check, Count, Deck, Does, Moment, Until, Whose};
use crate::content::command_cards::CommandCard;
use std::sync::Arc;

/// An effect on the players, their cards or the mission, for the skirmish to carry out.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Errand {
    pub side: Seat,
    /// The key of the card's text, and the ability's name.
    pub card: String,
    pub name: String,
    pub you: Option<Id>,
    /// The figure that it concerns.
    pub that: Option<Id>,
    pub does: Does,
    pub times: i32,
}

impl Errand {
    pub(super) fn of(case: &Case, does: Does, that: Option<Id>, times: i32) -> Errand {
        let source = &case.source;
        let you = case.you.filter(|_| source.owner.is_some() || source.ability().whose != Whose::Foe);
        Errand {
            side: source.side,
            card: source.text.key(),
            name: source.name().into(),
            you,
            that,
            does,
            times,
        }
    }
}

impl HeldCard {
    pub(in crate::assault::field) fn is_a_command_card(&self) -> bool {
        self.until.is_none() && self.text.as_ref().is_some_and(|key| key.starts_with("command:"))
    }
}

impl Field {
    /// The figures that meet a card's restriction. A copy need not be of its faction.
    pub fn able_to_play(&self, card: &CommandCard, side: Seat, is_a_copy: bool) -> Vec<Id> {
        let mut requires = card.requires.clone();
        requires.affiliation.take_if(|_| is_a_copy);
        self.figures_where(|figure| {
            figure.side == Some(side)
                && self.card_of(figure).is_some_and(|own| requires.is_met_by(own, &figure.traits))
        })
    }

    pub fn deal(&mut self, text: &Arc<CardText>, holders: &[Holder]) {
        self.texts.insert(text.key(), text.clone());
        for holder in holders {
            if let Some(cards) =
                self.cards_mut(*holder).ok().filter(|cards| !cards.contains(&HeldCard::of(text)))
            {
                cards.push(HeldCard::of(text));
            }
        }
    }

    /// Opens those of a card's moments that `wanted` picks out, for that card alone.
    pub fn presume_moments(&mut self, text: &CardText, wanted: impl Fn(&Moment) -> bool) {
        let moments = text.abilities.iter().flat_map(|ability| &ability.when);
        let arises = |moment: &&Moment| {
            !moment.is_in_attack() && !matches!(moment, Moment::Activation | Moment::AnyTime)
        };
        for moment in moments.filter(arises).filter(|moment| wanted(moment)) {
            let figures: Vec<Option<Id>> = match moment.has_a_figure() {
                true => self.figures.keys().copied().map(Some).collect(),
                false => vec![None],
            };
            self.abilities.moments.extend(figures.into_iter().map(|figure| Occurrence {
                card: Some(text.key()),
                fired: true,
                ..Occurrence::of(moment.clone(), figure)
            }));
        }
    }

    /// Takes a card back from all that it was dealt to. Where it is part of the attack, one copy stays, used.
    pub fn gather(&mut self, text: &CardText) {
        let (key, dealt) = (text.key(), HeldCard::of(text));
        let taken = self
            .attack()
            .ok()
            .and_then(|attack| attack.taken.iter().rfind(|taken| taken.ability.card == key));
        let user = taken.map(|taken| taken.ability.holder);
        for holder in self.holders() {
            let Ok(cards) = self.cards_mut(holder) else { continue };
            if cards.extract_if(.., |card| *card == dealt).count() > 0 && user == Some(holder) {
                cards.push(HeldCard { state: CardState::Exhausted, ..dealt.clone() });
            }
        }
        self.abilities.fallen.iter_mut().for_each(|(_, figure)| figure.cards.retain(|card| *card != dealt));
        self.abilities.moments.retain(|occurrence| occurrence.card.as_ref() != Some(&key));
    }

    fn holders(&self) -> Vec<Holder> {
        let (figures, sides) = (self.figures.keys().copied(), self.abilities.side_cards.keys().copied());
        figures.map(Holder::Figure).chain(sides.map(Holder::Side)).collect()
    }

    /// Clears away the cards that are no longer part of an attack. Returns each one's side and id.
    pub fn clear_played_cards(&mut self) -> Vec<(Seat, String)> {
        let mut cleared = Vec::new();
        let in_use: Vec<String> = self
            .attacks
            .values()
            .flat_map(|attack| &attack.taken)
            .map(|taken| taken.ability.card.clone())
            .collect();
        let is_spent = |card: &mut HeldCard| {
            card.is_a_command_card() && card.text.as_ref().is_some_and(|key| !in_use.contains(key))
        };
        for holder in self.holders() {
            let (Some(side), Ok(cards)) = (self.side_holding(holder), self.cards_mut(holder)) else {
                continue;
            };
            let keys: Vec<String> = cards.extract_if(.., is_spent).filter_map(|card| card.text).collect();
            cleared.extend(keys.iter().filter_map(|key| Some((side, self.texts.get(key)?.id.clone()))));
        }
        cleared
    }

    /// Why a card that has been dealt cannot be played as asked. `Ok(None)` if it can.
    pub fn bar_on_playing(&self, request: &Request, side: Seat) -> Ruling<Option<String>> {
        let actor = Actor { seat: Some(side), ..Actor::default() };
        self.case_for(request, actor, Surroundings::default()).map(|(_, bar)| bar)
    }

    /// The figure that would play a card that has been dealt.
    pub fn player_of(&self, request: &Request, side: Seat) -> Option<Id> {
        let actor = Actor { seat: Some(side), ..Actor::default() };
        self.case_for(request, actor, Surroundings::default()).ok()?.0.source.owner
    }

    /// Makes an ability of what an errand leaves to be done, for its own side or for the other.
    pub fn follow_up(&mut self, errand: &Errand, side: Seat, effects: &[Does]) {
        let Some(origin) = self.texts.get(&errand.card).cloned() else { return };
        let user = errand.you.filter(|id| side == errand.side && self.has_figure_on_map(*id));
        let ability = CardAbility {
            when: vec![Moment::Gained],
            whose: Whose::Anyone,
            does: effects.to_vec(),
            ..CardAbility::default()
        };
        let holder = user.map_or(Holder::Side(side), Holder::Figure);
        let key = self.lend(holder, &origin, &errand.name, Until::Attack, &[ability]);
        let that = errand
            .that
            .or(errand.you)
            .filter(|id| self.present_or_fallen(*id).is_some_and(|that| that.side.is_some()));
        self.arise_with(Moment::Gained, that, None, Some(key));
    }

    /// A case in which a player, and no figure, does something under the name of a mission's rule.
    fn players_case(side: Seat, name: &str, only_if: &[Check]) -> Case {
        let ability = CardAbility { only_if: only_if.to_vec(), ..CardAbility::default() };
        let text = CardText::granted(name, &[ability]).into();
        let source = Source { text, index: 0, holder: Holder::Side(side), owner: None, side, card: None };
        Case { source, moment: Moment::RoundEnd, you: None, that: None, attack: None, occurrence: None }
    }

    /// `None` where only the table can tell.
    pub fn count_for(&self, side: Seat, count: &Count) -> Option<i32> {
        self.count(count, &Field::players_case(side, "", &[]), &Scope::default())
    }

    /// What only the table can tell is taken to hold.
    pub fn holds_for(&self, side: Seat, checks: &[Check]) -> bool {
        self.checks_that(Some(false), &Field::players_case(side, "", checks)).next().is_none()
    }

    /// Carries out a mission's effects for a player, as far as they need no choice.
    pub fn do_for(
        &mut self,
        side: Seat,
        name: &str,
        effects: &[Does],
        times: i32,
        cx: &mut Context,
    ) -> Ruling {
        let case = Field::players_case(side, name, &[]);
        let repeated = [Does::Times(Count::Number(times), effects.to_vec())];
        let (steps, _) = self.plan(&case, &repeated, &Choices::default(), &[]);
        steps.iter().try_for_each(|step| self.take_step(&case, step, cx))
    }

    /// The side of each offer at this moment, and whether it is the mission's.
    pub fn sides_with_offers_at(&self, moment: &Moment) -> Vec<(Seat, bool)> {
        let offers = self.offers(Surroundings::default(), false);
        let cases = offers.iter().map(|offer| offer.case()).filter(|case| case.moment == *moment);
        cases.map(|case| (case.source.side, case.source.text.deck == Deck::Mission)).collect()
    }
}
