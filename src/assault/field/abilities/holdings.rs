//! The cards that figures, groups and sides hold: turning them, moving them and losing them.

use super::{Holder, Source};
use crate::assault::Context;
use crate::assault::field::hero_cards::{CardState, HeldCard};
use crate::assault::field::{Field, Notice};
use crate::base::{Id, Refusal, Ruling, Seat};
use crate::content::abilities::{CardAbility, CardText, Deck, Until};
use crate::content::cards::Card;
use std::sync::Arc;

/// So that no view or search grows without bound.
const MAX_CARDS: usize = 60;

impl HeldCard {
    pub fn of(text: &CardText) -> HeldCard {
        HeldCard { name: text.name.clone(), text: Some(text.key()), ..HeldCard::default() }
    }
}

impl Field {
    pub fn cards_of(&self, holder: Holder) -> &[HeldCard] {
        let cards = match holder {
            Holder::Figure(id) => self.figures.get(&id).map(|figure| &figure.cards),
            Holder::Group(id) => self.groups.get(&id).map(|group| &group.cards),
            Holder::Side(side) => self.abilities.side_cards.get(&side),
        };
        cards.map_or(&[], Vec::as_slice)
    }

    pub(super) fn cards_mut(&mut self, holder: Holder) -> Ruling<&mut Vec<HeldCard>> {
        Ok(match holder {
            Holder::Figure(id) => &mut self.figure_mut(id)?.cards,
            Holder::Group(id) => &mut self.group_mut(id)?.cards,
            Holder::Side(side) => self.abilities.side_cards.entry(side).or_default(),
        })
    }

    pub(in crate::assault::field) fn title_of(&self, holder: Holder) -> Ruling<String> {
        Ok(match holder {
            Holder::Figure(id) => self.figure(id)?.title.clone(),
            Holder::Group(id) => self.group(id)?.title.clone(),
            Holder::Side(side) => side.title().into(),
        })
    }

    /// Whether a card is of a kind that this holder can be given.
    pub fn suits(&self, holder: Holder, text: &CardText) -> bool {
        match holder {
            Holder::Figure(id) => self.figures.get(&id).is_some_and(|hero| text.suits_hero(&hero.card)),
            Holder::Group(_) => text.is_a_sides() && text.is_attachment(),
            Holder::Side(side) => text.holding_side() == Some(side),
        }
    }

    pub(super) fn place_of(&self, holder: Holder, key: &str) -> Option<usize> {
        self.cards_of(holder).iter().position(|card| card.text.as_deref() == Some(key))
    }

    fn own_card(&mut self, source: &Source) -> Option<&mut HeldCard> {
        // An attachment may have gone from its side to a group, earlier in the same ability.
        let key = source.text.key();
        let groups = self.groups.keys().map(|id| Holder::Group(*id));
        let (holder, index) = [source.holder]
            .into_iter()
            .chain(groups)
            .chain([Holder::Side(source.side)])
            .find_map(|holder| Some((holder, self.place_of(holder, &key)?)))?;
        self.cards_mut(holder).ok()?.get_mut(index)
    }

    /// A card that is used is no longer a secret.
    pub(super) fn turn_own_card(&mut self, source: &Source, state: CardState) {
        if let Some(card) = self.own_card(source) {
            (card.state, card.secret) = (state, false);
        }
    }

    pub(in crate::assault::field) fn turn_card(
        &mut self,
        holder: Holder,
        index: usize,
        state: CardState,
        cx: &mut Context,
    ) -> Ruling {
        let hero = self.title_of(holder)?;
        let Some(card) = self.cards_mut(holder)?.get_mut(index) else {
            return Refusal::input(format!("{hero} has no such card."));
        };
        let name = card.name.clone();
        cx.require_rule(
            card.state != CardState::Depleted,
            format!("{name} is depleted until the mission ends."),
        )?;
        cx.require_rule(card.state != state, format!("{name} is already {state}."))?;
        card.state = state;
        cx.emit(Notice::CardStateChanged { hero, card: name, state });
        Ok(())
    }

    pub(super) fn change_counters(&mut self, source: &Source, change: i32, cx: &mut Context) {
        if let Some(card) = self.own_card(source) {
            card.counters = (card.counters + change).clamp(0, 99);
            cx.emit(Notice::MarkersChanged {
                holder: card.name.clone(),
                marker: "counter".into(),
                count: card.counters,
            });
        }
    }

    pub(super) fn discard_card(&mut self, source: &Source) {
        self.take_card_from(source.holder, &source.text.key());
    }

    fn take_card_from(&mut self, holder: Holder, key: &str) -> Option<HeldCard> {
        let index = self.place_of(holder, key)?;
        Some(self.cards_mut(holder).ok()?.remove(index))
    }

    /// Where a side's card is, with the side or on one of its groups.
    pub fn side_card(&self, side: Seat, key: &str) -> Option<(Holder, &HeldCard)> {
        let groups =
            self.groups.iter().filter(|(_, group)| group.side == side).map(|(id, _)| Holder::Group(*id));
        [Holder::Side(side)]
            .into_iter()
            .chain(groups)
            .find_map(|holder| Some((holder, &self.cards_of(holder)[self.place_of(holder, key)?])))
    }

    pub fn take_side_card(&mut self, side: Seat, key: &str) -> Option<HeldCard> {
        self.take_card_from(self.side_card(side, key)?.0, key)
    }

    pub fn add_side_card(&mut self, side: Seat, text: &Arc<CardText>, secret: bool) {
        self.texts.insert(text.key(), text.clone());
        self.abilities.side_cards.entry(side).or_default().push(HeldCard { secret, ..HeldCard::of(text) });
    }

    /// Puts a Skirmish Upgrade into play, if Holotable knows what it does.
    pub fn add_upgrade(&mut self, holder: Holder, card: &Card, library: &crate::content::Library) {
        let Some(text) = library.text(card.deck(), &card.id) else { return };
        self.texts.insert(text.key(), text.clone());
        self.cards_mut(holder).into_iter().for_each(|cards| cards.push(HeldCard::of(text)));
    }

    pub fn reveal_card(&mut self, side: Seat, key: &str) {
        let cards = self.abilities.side_cards.get_mut(&side).into_iter().flatten();
        cards.filter(|card| card.text.as_deref() == Some(key)).for_each(|card| card.secret = false);
    }

    pub(super) fn attach(&mut self, text: &CardText, side: Seat, group: Id, cx: &mut Context) -> Ruling {
        let card = self.take_side_card(side, &text.key()).unwrap_or_else(|| HeldCard::of(text));
        let group = self.group_mut(group)?;
        group.cards.push(HeldCard { secret: false, ..card });
        cx.emit(Notice::CardGiven {
            holder: group.title.clone(),
            card: text.name.clone(),
            on: None,
            summary: String::new(),
        });
        Ok(())
    }

    /// The attachments of a group that is gone wait for another, but an Agenda is used up, and a skirmish's is scored.
    pub(in crate::assault::field) fn release_attachments(&mut self, side: Seat, cards: &[HeldCard]) {
        let kept: Vec<HeldCard> = cards
            .iter()
            .filter(|card| {
                self.text_held(card).is_some_and(|text| !matches!(text.deck, Deck::Agenda | Deck::Attachment))
            })
            .cloned()
            .collect();
        if !kept.is_empty() {
            self.abilities.side_cards.entry(side).or_default().extend(kept);
        }
    }

    pub fn ready_side_cards(&mut self) {
        let attached = self.groups.values_mut().flat_map(|group| &mut group.cards);
        // In a skirmish, what a figure holds readies with everything else.
        let plays_cards = self.abilities.ledger.is_kept;
        let held = self.figures.values_mut().filter(|_| plays_cards).flat_map(|figure| &mut figure.cards);
        let cards = self.abilities.side_cards.values_mut().flatten().chain(attached).chain(held);
        cards
            .filter(|card| card.state == CardState::Exhausted)
            .for_each(|card| card.state = CardState::Ready);
    }

    /// Returns the key of what is lent.
    pub(super) fn lend(
        &mut self,
        holder: Holder,
        origin: &CardText,
        name: &str,
        until: Until,
        abilities: &[CardAbility],
    ) -> String {
        let (name, abilities) = (name.to_string(), abilities.to_vec());
        let mut text = CardText {
            name,
            deck: origin.deck,
            abilities,
            unchecked: origin.unchecked,
            ..CardText::default()
        };
        // One card may lend different things, which must not share a key.
        let lent = |nth: usize| format!("{}-lent-{nth}", origin.id);
        let is_free = |id: &String| {
            self.texts
                .get(&text.deck.key(id))
                .is_none_or(|known| known.abilities == text.abilities && known.name == text.name)
        };
        text.id = (1..).map(lent).find(is_free).unwrap_or_default();
        let card = HeldCard { until: Some(until), ..HeldCard::of(&text) };
        let key = text.key();
        self.texts.insert(key.clone(), text.into());
        if let Some(cards) =
            self.cards_mut(holder).ok().filter(|cards| cards.len() < MAX_CARDS && !cards.contains(&card))
        {
            cards.push(card);
        }
        key
    }

    pub(super) fn holds_form(&self, figure: Id, form: &str) -> bool {
        self.place_of(Holder::Figure(figure), &Deck::Form.key(form)).is_some()
    }

    pub(super) fn take_form(&mut self, figure: Id, form: &str, cx: &mut Context) -> Ruling {
        let Some(text) = cx.library.text(Deck::Form, form) else { return Ok(()) };
        let prefix = Deck::Form.key("");
        self.figure_mut(figure)?
            .cards
            .retain(|card| !card.text.as_ref().is_some_and(|key| key.starts_with(&prefix)));
        self.hold(Holder::Figure(figure), text, None, cx)
    }

    /// In a skirmish each player has one of their own.
    pub(super) fn has_companion(&self, id: &str, side: Seat) -> bool {
        self.figures
            .values()
            .any(|figure| figure.card == id && (figure.side == Some(side) || !self.plays_cards()))
    }

    /// A companion takes no turn of its own, so its group is never ready.
    pub fn summon(&mut self, id: &str, side: Seat, cx: &mut Context) -> Ruling {
        let Some(text) = cx.library.text(Deck::Companion, id) else { return Ok(()) };
        if self.has_companion(id, side) || self.figures.len() >= crate::base::MAX_FIGURES {
            return Ok(());
        }
        let (name, traits, figures) = (text.name.clone(), text.traits.clone(), text.figure.clone());
        self.texts.insert(text.key(), text.clone());
        let group = self.place_group(
            &Arc::new(Card { id: id.into(), name, unique: true, traits, figures, ..Card::default() }),
            side,
            cx,
        )?;
        let group = self.group_mut(group)?;
        (group.ready, group.allowance) = (0, 0);
        cx.emit(Notice::GroupAdded { group: group.title.clone(), side });
        Ok(())
    }

    pub(in crate::assault::field) fn hold(
        &mut self,
        holder: Holder,
        text: &Arc<CardText>,
        on: Option<String>,
        cx: &mut Context,
    ) -> Ruling {
        self.texts.insert(text.key(), text.clone());
        let title = self.title_of(holder)?;
        let cards = self.cards_mut(holder)?;
        if cards.len() >= MAX_CARDS {
            return Refusal::input(format!("{title} can hold at most {MAX_CARDS} cards."));
        }
        cards.push(HeldCard { on: on.clone(), ..HeldCard::of(text) });
        cx.emit(Notice::CardGiven { holder: title, card: text.name.clone(), on, summary: text.summary() });
        Ok(())
    }
}
