//! A hand of Command cards: what can be played now, and the blanks of playing one.

use crate::assault::field::Field;
use crate::assault::field::abilities::Surroundings;
use crate::assault::skirmish::playing::cancels;
use crate::assault::skirmish::{SIDES, Skirmish};
use crate::base::text::{joined, only_if};
use crate::base::{Seat, Viewer};
use crate::content::Library;
use crate::content::abilities::{CardText, Deck, Moment, Perk};
use crate::content::command_cards::{CommandCard, CommandRule};
use crate::view::{BlankPrompt, Choice, Input, Rich, Tone};
use std::borrow::Cow;
use std::sync::Arc;

impl Skirmish {
    /// Nobody sees a hand before both armies are deployed.
    pub(super) fn shows_hand(&self, side: Seat, viewer: Viewer) -> bool {
        viewer.knows(side) && !self.is_deploying
    }

    /// With those that it has borrowed.
    pub(super) fn hand(&self, side: Seat) -> impl Iterator<Item = &Arc<CommandCard>> {
        let player = self.player(side);
        let ids = player.hand.iter().chain(&player.borrowed).chain(&player.copied);
        ids.filter_map(|id| self.command_cards.get(id))
    }

    pub(super) fn known_text(&self, card: &CommandCard) -> Option<&Arc<CardText>> {
        self.field.texts.get(&Deck::Command.key(&card.id))
    }

    pub(super) fn about(&self, card: &CommandCard) -> String {
        self.known_text(card).map_or(card.reminder.clone(), |text| text.summary())
    }

    /// While a card waits for its answer only an answer can be played, and otherwise none can.
    fn is_in_order(&self, side: Seat, text: &CardText) -> bool {
        if cancels(text) { self.play_to_answer(side).is_some() } else { self.plays.is_empty() }
    }

    /// The field, with the viewer's hand dealt to those who could play it.
    pub(super) fn field_with_hand(&self, viewer: Viewer) -> Cow<'_, Field> {
        let mut field = Cow::Borrowed(&self.field);
        for side in SIDES
            .into_iter()
            .filter(|side| self.shows_hand(*side, viewer) && !self.field.side_has_perk(*side, Perk::NoCards))
        {
            for card in self.hand(side) {
                if let Some(text) = self.known_text(card).filter(|text| self.is_in_order(side, text)) {
                    self.deal(field.to_mut(), side, card, text);
                }
            }
        }
        field
    }

    /// The cards that can be played now come first, and are marked. `playable` holds their names.
    pub(super) fn hand_line(&self, side: Seat, playable: &[&str]) -> Rich {
        let mut cards: Vec<(bool, &str)> = self
            .hand(side)
            .map(|card| (playable.contains(&card.name.as_str()), card.name.as_str()))
            .collect();
        cards.sort_by_key(|(is_playable, _)| !is_playable);
        let mut line =
            vec![Tone::Secret.of(format!("{}:{}", side.title(), only_if(cards.is_empty(), " none")))];
        for (place, (is_playable, name)) in cards.iter().enumerate() {
            let comma = only_if(place + 1 < cards.len(), ",");
            line.push(if *is_playable {
                Tone::Good.of(format!(" ▶{name}{comma}"))
            } else {
                Tone::Secret.of(format!(" {name}{comma}"))
            });
        }
        line
    }

    /// Whether one of a card's moments has come, whatever else it needs.
    fn is_timely(&self, side: Seat, text: &CardText) -> bool {
        let defends = self
            .field
            .defender()
            .and_then(|id| self.field.figures.get(&id))
            .map(|target| target.side == Some(side));
        let has_come = |moment: &Moment| match (moment, defends) {
            (Moment::Declaring | Moment::Attacking, Some(defends)) => !defends,
            (Moment::Targeted | Moment::Defending, Some(defends)) => defends,
            (_, Some(_)) => false,
            (Moment::Activation, _) => self.field.turn() == Some(side),
            _ => self.field.abilities.moments.iter().any(|open| open.moment == *moment),
        };
        self.is_in_order(side, text)
            && (cancels(text) || text.abilities.iter().flat_map(|own| &own.when).any(has_come))
    }

    fn card_choice(&self, card: &CommandCard, text: Option<&CardText>) -> Choice {
        let blank = match card.rule {
            _ if text.is_some() => " {card-way}",
            Some(CommandRule::SameNameFollows(_) | CommandRule::ReadyOther(_)) => " {group}",
            Some(CommandRule::PayOffDamage) => " {amount}",
            _ => "",
        };
        let about = text.map(CardText::summary).unwrap_or_default();
        Choice::new(format!("{}{blank}", card.id), &card.name).detail(&card.restriction).about(about)
    }

    pub(super) fn card_prompt(&self, side: Seat, library: &Library) -> BlankPrompt {
        if self.holds_decks {
            let offers = self.field_with_hand(Viewer::Seat(side)).offers(Surroundings::default(), false);
            let answers = |card: &CommandCard| self.known_text(card).is_some_and(|text| cancels(text));
            let hand = self
                .hand(side)
                .filter(|card| !self.is_deploying && (self.plays.is_empty() || answers(card)))
                .map(|card| {
                    let choice = self.card_choice(card, self.known_text(card).map(Arc::as_ref));
                    let is_playable = offers
                        .iter()
                        .any(|offer| offer.case().source.text.key() == Deck::Command.key(&card.id));
                    if is_playable { choice.detail("now") } else { choice }
                });
            return BlankPrompt::pick("which card?", hand).kept_by(side);
        }
        let owned = library.collection();
        let cards = library.command_cards().values().filter(|card| owned.owns_any(&card.products));
        let mut cards: Vec<(&Arc<CommandCard>, Option<Arc<CardText>>)> =
            cards.map(|card| (card, self.text_of(&card.id, library))).collect();
        cards.retain(|(_, text)| self.plays.is_empty() || text.as_deref().is_some_and(cancels));
        // A few letters then find what could be played.
        cards.sort_by_cached_key(|(card, text)| {
            let is_timely = text.as_ref().map_or(card.rule.is_some(), |text| self.is_timely(side, text));
            (self.able_to_play(side, card).is_empty(), !is_timely)
        });
        BlankPrompt::new(
            "which card?",
            Input::Ranked(
                cards.into_iter().map(|(card, text)| self.card_choice(card, text.as_deref())).collect(),
            ),
        )
    }

    /// The blanks after the card's name. `words` is the command so far.
    pub(super) fn playing_prompt(
        &self,
        name: &str,
        side: Seat,
        words: &[String],
        library: &Library,
    ) -> Option<BlankPrompt> {
        let id = words.get(2)?;
        let card = self.command_cards.get(id).or_else(|| library.command_cards().get(id))?;
        let text = self.text_of(id, library)?;
        let field = self.staged(side, card, &text, false);
        let prompt = if name == "card-way" {
            let offers = field.offers(Surroundings::default(), true);
            let mut offers: Vec<_> = offers
                .iter()
                .filter(|offer| offer.case().source.text == text && self.is_in_order(side, &text))
                .collect();
            let is_any_timely = offers.iter().any(|offer| offer.is_timely);
            offers.retain(|offer| offer.is_timely == is_any_timely);
            let ways = offers.into_iter().map(|offer| {
                let rest = joined(field.offer_template(offer).split(' ').skip(3), " ");
                Choice::new(rest, text.summary_of(offer.case().ability()))
            });
            match ways.collect::<Vec<Choice>>() {
                ways if ways.len() > 1 => BlankPrompt::pick("which way?", ways),
                ways => BlankPrompt::then(ways.first().map_or("", |only| &only.template)),
            }
        } else {
            let (way, rest) = match &words[3..] {
                [word, number, rest @ ..] if word == "way" => {
                    (number.parse::<usize>().ok()?.checked_sub(1)?, rest)
                }
                rest => (0, rest),
            };
            let as_ability = [&["ability".into(), format!("{id}/{}", text.id_of(way))], rest].concat();
            field.ability_blank_prompt(name, &as_ability, Surroundings::default(), library)?
        };
        Some(if self.holds_decks { prompt.kept_by(side) } else { prompt })
    }
}
