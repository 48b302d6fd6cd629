//! Playing a Command card: whether it may be, the opponent's answer, and carrying it out (SKM-6).

use super::format_1::CardChoice;
use super::{Notice, Skirmish};
use crate::assault::field::Field;
use crate::assault::field::abilities::{Holder, Request};
use crate::assault::{Context, Event};
use crate::base::text::counted;
use crate::base::{Actor, Id, Reason, Refusal, Ruling, Seat, record};
use crate::content::Library;
use crate::content::abilities::{CardText, Deck, Does, Moment, Perk};
use crate::content::command_cards::CommandCard;
use std::sync::Arc;

/// The words of the `play` command.
#[derive(Clone, Debug, PartialEq)]
pub struct Playing {
    pub side: Seat,
    pub card: Arc<CommandCard>,
    /// Which of the card's abilities, as an index.
    pub way: Option<usize>,
    pub request: Request,
    pub choice: Option<CardChoice>,
    /// The opponent is asked for an answer even at the same screen.
    pub is_announced: bool,
}

record! {
    /// A card that has been played, and has yet to take effect.
    pub struct Play {
        pub side: Seat,
        pub card: String,
        pub request: Request,
        pub actor: Actor,
        pub forced: bool,
        /// The id of the question, while the opponent is being asked.
        pub asking: Option<Id>,
    }
}

pub fn cancels(text: &CardText) -> bool {
    text.abilities.iter().any(|ability| ability.has(|does| *does == Does::Cancel))
}

impl Skirmish {
    /// What a card does, if this game carries cards out.
    pub(super) fn text_of(&self, id: &str, library: &Library) -> Option<Arc<CardText>> {
        let known =
            || self.field.texts.get(&Deck::Command.key(id)).or_else(|| library.text(Deck::Command, id));
        self.field.plays_cards().then(known).flatten().cloned()
    }

    /// Keeps a copy of a card with the game.
    pub(super) fn learn(&mut self, card: &Arc<CommandCard>, library: &Library) {
        self.command_cards.entry(card.id.clone()).or_insert_with(|| card.clone());
        self.field.texts.extend(self.text_of(&card.id, library).map(|text| (text.key(), text)));
    }

    pub(super) fn able_to_play(&self, side: Seat, card: &CommandCard) -> Vec<Id> {
        self.field.able_to_play(card, side, self.player(side).copied.contains(&card.id))
    }

    pub(super) fn deal(&self, field: &mut Field, side: Seat, card: &CommandCard, text: &Arc<CardText>) {
        let holders: Vec<Holder> = match card.is_the_players() {
            true => vec![Holder::Side(side)],
            false => self.able_to_play(side, card).into_iter().map(Holder::Figure).collect(),
        };
        field.deal(text, &holders);
    }

    /// A copy of the field, with the card dealt. `forced` opens all of its moments that are not an attack's.
    pub(super) fn staged(&self, side: Seat, card: &CommandCard, text: &Arc<CardText>, forced: bool) -> Field {
        let mut field = self.field.clone();
        let has_its_moment = |field: &Field| {
            let request = Request { name: card.id.clone(), is_a_command_card: true, ..Request::default() };
            field.bar_on_playing(&request, side).is_ok()
        };
        if forced && !card.is_the_players() && self.able_to_play(side, card).is_empty() {
            let anyone = field.figures_where(|figure| figure.side == Some(side));
            field.deal(text, &anyone.into_iter().map(Holder::Figure).collect::<Vec<Holder>>());
        }
        self.deal(&mut field, side, card, text);
        // A table that does not enter activations is taken at its word.
        let is_untracked =
            field.activation.is_none() && field.groups.values().all(|group| group.activated == 0);
        if !has_its_moment(&field) {
            field.presume_moments(text, |moment| {
                forced || is_untracked && matches!(moment, Moment::ActivationStart | Moment::ActivationEnd)
            });
        }
        field
    }

    /// The card that waits for this side's answer.
    pub(super) fn play_to_answer(&self, side: Seat) -> Option<&Play> {
        self.plays.last().filter(|play| play.side != side)
    }

    pub(super) fn require_no_play(&self) -> Ruling {
        let Some(play) = self.plays.last() else { return Ok(()) };
        Refusal::input(format!(
            "{} waits for the answer of {}.",
            self.card_name(&play.card),
            play.side.opponent().title()
        ))
    }

    fn require_a_copy(&self, side: Seat, card: &CommandCard, cx: &mut Context) -> Ruling {
        let player = self.player(side);
        if player.borrowed.iter().chain(&player.copied).any(|id| *id == card.id) {
            return Ok(());
        } else if self.holds_decks {
            return cx.require_rule(
                player.hand.contains(&card.id),
                format!("{} is not in the hand of {}.", card.name, side.title()),
            );
        }
        let used = player.discards.iter().chain(&player.boxed).filter(|id| **id == card.id).count();
        cx.require_rule(
            !self.field.plays_cards() || (used as i32) < card.limit,
            format!(
                "{} has played {} {}, and a deck holds at most {}.",
                side.title(),
                card.name,
                counted(used, "time"),
                card.limit
            ),
        )
    }

    /// A card that is only borrowed stays where it is.
    fn spend(&mut self, side: Seat, card: &Arc<CommandCard>, cx: &mut Context) {
        self.learn(card, cx.library);
        let player = self.player_mut(side);
        let take = |pile: &mut Vec<String>| {
            pile.iter().position(|id| *id == card.id).map(|index| pile.remove(index))
        };
        if take(&mut player.copied).or_else(|| take(&mut player.borrowed)).is_none() {
            player.discards.push(card.id.clone());
            if take(&mut player.hand).is_some() {
                cx.reveal();
            }
        }
        cx.emit(Event::CommandCardPlayed { side, card: card.id.clone(), name: card.name.clone() });
    }

    pub(super) fn play_card(&mut self, playing: Playing, cx: &mut Context) -> Ruling {
        let Playing { side, card, way, request, choice, is_announced } = playing;
        cx.require_seat(side, "play its cards")?;
        self.require_a_copy(side, &card, cx)?;
        let able = self.able_to_play(side, &card);
        cx.require_rule(
            !able.is_empty(),
            format!("{} has no figure that can play {} ({}).", side.title(), card.name, card.restriction),
        )?;
        cx.require_rule(
            !self.field.side_has_perk(side, Perk::NoCards),
            format!("{} cannot play Command cards this round.", side.title()),
        )?;
        // A script that only names a card was never refused for its moment, nor for a choice that it left out.
        let only_names_it =
            !cx.actor.at_dashboard && !is_announced && way.is_none() && request == Request::default();
        let text = self
            .text_of(&card.id, cx.library)
            .filter(|_| choice.is_none() && !(only_names_it && card.rule.is_some()));
        if !text.as_deref().is_some_and(cancels) || self.play_to_answer(side).is_none() {
            self.require_no_play()?;
        }
        let Some(text) = text else {
            self.spend(side, &card, cx);
            return card.rule.as_ref().map_or(Ok(()), |rule| self.carry_out(rule, side, &able, choice, cx));
        };
        let name = match way {
            Some(index) if index >= text.abilities.len() => {
                return Refusal::input(format!(
                    "{} has {}.",
                    card.name,
                    counted(text.abilities.len(), "way")
                ));
            }
            Some(index) => format!("{}/{}", text.id, text.id_of(index)),
            None => text.id.clone(),
        };
        let request = Request { name, is_a_command_card: true, ..request };
        let mut play =
            Play { side, card: card.id.clone(), request, actor: cx.actor, forced: cx.forced, asking: None };
        let user = match self.try_out(&play, &card, &text, cx) {
            Ok(user) => user,
            Err(why) if only_names_it || cx.forced => {
                self.spend(side, &card, cx);
                cx.emit(Notice::NotCarriedOut { card: card.name.clone(), why });
                return Ok(());
            }
            Err(why) => return Err(why),
        };
        self.spend(side, &card, cx);
        let opponent = side.opponent();
        // What a card shows of a held deck cannot be unseen, so then even one screen waits.
        let is_apart = !cx.actor.acts_for(opponent) || self.holds_decks && cx.actor.at_dashboard;
        if is_announced || is_apart && self.field.is_always_asked(opponent) {
            play.asking = Some(cx.fresh_id());
        }
        self.plays.push(play);
        self.field.arise(Moment::CardPlayed, user.or(able.first().copied()));
        Ok(())
    }

    /// Plays it on a copy, so that a card is refused before it is shown. Returns the figure that plays it.
    fn try_out(
        &self,
        play: &Play,
        card: &CommandCard,
        text: &Arc<CardText>,
        cx: &mut Context,
    ) -> Ruling<Option<Id>> {
        if cancels(text) && self.play_to_answer(play.side).is_none() {
            let reason = Reason::from("No card waits for an answer. Undo the card to be answered, and ");
            return Err(Refusal::Rule(reason.command("announce", " it.")));
        }
        let mut field = self.staged(play.side, card, text, play.forced);
        // Whatever is wrong with the moment, the table can overrule it.
        if let Err(Refusal::Input(reason)) = field.bar_on_playing(&play.request, play.side) {
            return Err(Refusal::Rule(reason));
        }
        let user = field.player_of(&play.request, play.side);
        cx.in_silence(|cx| Skirmish::use_on(&mut field, play, cx)).map(|()| user)
    }

    /// It is its own player's entry, though the opponent's pass may be what sets it off.
    fn use_on(field: &mut Field, play: &Play, cx: &mut Context) -> Ruling {
        let before = (cx.actor, cx.forced);
        (cx.actor, cx.forced) = (play.actor, play.forced);
        let outcome = field.use_ability(play.request.clone(), Default::default(), cx);
        (cx.actor, cx.forced) = before;
        outcome
    }

    /// Returns false if no card is ready to take effect.
    pub(super) fn resolve_play(&mut self, cx: &mut Context) -> Ruling<bool> {
        let Some(play) = self.plays.pop_if(|play| play.asking.is_none()) else { return Ok(false) };
        self.update_ledger();
        let card = self.command_cards.get(&play.card).cloned();
        let Some((card, text)) = card.zip(self.text_of(&play.card, cx.library)) else { return Ok(true) };
        match self.try_out(&play, &card, &text, cx) {
            Ok(_) => {
                self.field = self.staged(play.side, &card, &text, play.forced);
                Skirmish::use_on(&mut self.field, &play, cx)?;
                self.field.gather(&text);
            }
            Err(why) => cx.emit(Notice::NotCarriedOut { card: card.name.clone(), why }),
        }
        Ok(true)
    }

    pub(super) fn cancel_play(&mut self, cx: &mut Context) {
        if let Some(play) = self.plays.pop() {
            cx.emit(Notice::Cancelled(self.card_name(&play.card)));
        }
    }

    /// A card was never played if its attack is abandoned, or is changed so that the card no longer fits.
    pub(super) fn take_back_cards(&mut self, cx: &mut Context) {
        for (side, id) in self.field.clear_played_cards() {
            self.take_back(side, &id, cx);
        }
    }

    pub(super) fn take_back(&mut self, side: Seat, id: &String, cx: &mut Context) {
        let Some(index) = self.player(side).discards.iter().rposition(|own| own == id) else { return };
        cx.emit(Notice::TakenBack { side, card: self.card_name(id) });
        let holds_decks = self.holds_decks;
        let player = self.player_mut(side);
        let card = player.discards.remove(index);
        player.hand.extend(holds_decks.then_some(card));
    }
}
