//! The commands of a campaign mission.

use super::action::Value;
use super::by_hand::ANY_DOOR;
use super::corrections::CorrectionEdit;
use super::doors::DoorEdit;
use super::reserves::ReserveEdit;
use super::{Action, Answer, Decision, Mission, Place, Reserve, SIDES};
use crate::assault::field::abilities::{Giving, Holder};
use crate::assault::field::commands::{HasField, Setting};
use crate::assault::field::{self, Field};
use crate::assault::script::Program;
use crate::base::Refusal;
use crate::base::names::Keyword;
use crate::base::text::slug;
use crate::base::{Id, Ruling, Seat, names};
use crate::command::Topic::{self, Figures, Round};
use crate::command::{Commands, Parser, Spec, commands, common, one_form, specs, verb};
use crate::content::abilities::CardText;
use crate::content::cards::Card;
use crate::content::script::{Amount, Effect, Script};
use crate::engine::{Ending, Rules};
use std::sync::Arc;

commands! {
    static COMMANDS: Mission => Action;

    common::ACTIVATE, {group} => Action::Activate(group);
    common::DONE, (answer) => Action::Done(answer);
    common::ANSWER, {answer as "text"} => Action::Answer(answer);
    common::NEXT, => Action::EndRound;
    common::SET, {value} => value;
    common::CONCEDE, {side as "own-side"} => Action::End(Ending::ConcededBy(side));
    common::END, {side} => Action::End(Ending::DeclaredFor(side));
    verb(Figures, "rest", "Recover strain equal to Endurance").key("z"),
        {hero} => Action::Rest(hero);
    verb(Figures, "style", "Gain (+1) or spend (-1) a style token").key("y"),
        {change as "style"} => Action::ChangeStyle(change);
    verb(Round, "heroic", "With three heroes, choose who activates twice this round")
        .called("extra activation"),
        {hero} => Action::GiveHeroicToken(hero);
    verb(Topic::Mission, "threat", "Raise (+2) or lower (-2) the threat").key("+ -"),
        {change} => Action::ChangeThreat(change);
    verb(Topic::Mission, "deploy", "Deploy a group from the Imperial hand").key("p"),
        {card_to_deploy as "hand"} => Action::Deploy(card_to_deploy);
    verb(Topic::Mission, "reinforce", "Add a figure to an Imperial group").key("P"),
        {group as "depleted"} => Action::Reinforce(group);
    verb(Topic::Mission, "open", "Open a door; by a Rebel unless you say").called("open door").key("o"),
        {door_to_open as "door"} [by {figure}] => Action::OpenDoor { door: door_to_open, by };
    verb(Topic::Mission, "crate", "Claim a crate").key("C"),
        {hero} => Action::ClaimCrate(hero);
    verb(Topic::Mission, "give", "Give a hero, a group or the Empire a card").key("&").newer(),
        {holder} {card_to_give(holder)} (giving(holder, card_to_give): " [on {carried}]") => Action::Give(giving);
    verb(Topic::Mission, "event", "Trigger one of the mission's events").called("report event").key("E"),
        {event} => Action::ReportEvent(event);
    verb(Topic::Mission, "deployment", "Grant the Empire an optional deployment"),
        => Action::GrantDeployment;
    verb(Topic::Mission, "door", "Lock, unlock, close or add a door").called("change a door").key("O"),
        {door_change} => Action::EditDoor(door_change);
    verb(Topic::Mission, "counter", "Change a counter; a new name adds one").key("#"),
        {counter} {change} => Action::ChangeCounter { counter, change };
    verb(Topic::Mission, "point", "Activate (on) or deactivate (off) a deployment point")
        .called("deployment point"),
        {point_change} => point_change;
    verb(Topic::Mission, "swap", "Correct a group on the map, reserved or in hand").key("W"),
        {place} {card} => Action::Swap { place, card };
    verb(Topic::Mission, "hand", "Add a card to the Imperial hand, or remove one"),
        {hand_change} => hand_change;
    verb(Topic::Mission, "reserve", "Deploy, add or remove a reserved group"),
        {reserve_change} => Action::EditReserves(reserve_change);
    verb(Topic::Mission, "book", "Open the quick panel, to do what the mission's page says")
        .called("quick panel"),
        => Action::OpenQuickPanel;
    verb(Topic::Mission, "correct", "Correct the last event from the book, and keep that for next time")
        .called("book differs").key("D").newer(),
        (amendment) => Action::Correct(amendment);
    verb(Topic::Mission, "carry", "Give a mission token to a figure, or to nobody"),
        {new_id as "carried"} {carrier} => Action::Carry { token: new_id, carrier };
    field::commands::BOARD, {on_or_off} => Action::SwitchBoard(on_or_off);
    verb(Topic::Mission, "tiles", "Replace, add or remove map tiles"),
        {tile_change} => tile_change;
}

impl HasField for Mission {
    fn field(&self) -> &Field {
        &self.field
    }
}

impl Commands for Mission {
    fn specs(&self) -> Vec<&'static Spec> {
        [specs(field::commands::COMMANDS), specs(&[COMMANDS])].concat()
    }

    fn parse(verb: &str, parser: &mut Parser<Mission>) -> Ruling<Action> {
        parser.try_command(&[COMMANDS], verb).unwrap_or_else(|| parser.field_command(verb).map(Action::Field))
    }
}

impl Parser<'_, Mission> {
    fn answer(&mut self) -> Ruling<Option<Answer>> {
        let Some(pending) = self.state.pending().filter(|_| !self.args.is_empty()) else {
            return self.no_answer();
        };
        self.answering(&pending)?;
        Ok(match pending.decision {
            Decision::Field(decision) => self.answer_to_field(decision)?.map(Answer::Field),
            Decision::Script(query) => self.answer_to_script(query)?.map(Answer::Script),
            Decision::Order(_) => Some(Answer::Order(self.index()?)),
        })
    }

    fn value(&mut self) -> Ruling<Action> {
        Ok(match self.setting()? {
            Setting::OfFigure(action) => Action::Field(action),
            Setting::OfMode(Value::RoundLimit) if self.args.accept_whole("none") => {
                Action::SetRoundLimit(None)
            }
            Setting::OfMode(Value::RoundLimit) => Action::SetRoundLimit(Some(self.positive()?)),
            Setting::OfMode(Value::Objective) => Action::SetObjective(self.text()?),
            Setting::OfMode(value) => Action::SetNumber(value, self.change()?),
        })
    }

    fn card_to_deploy(&mut self) -> Ruling<Arc<Card>> {
        self.secret_of(Seat::Imperial, "deploy")?;
        let (mission, typed) = (self.state, self.args.word("a card")?);
        let held =
            names::resolve(typed, "card in hand", mission.hand.iter().map(|id| (id, id.as_str()))).ok();
        // A full id means that card, even where it is the start of another's that is in hand.
        let held = held.filter(|id| *id == typed || !self.library.cards().contains_key(&slug(typed)));
        mission.field.find_card(held.unwrap_or(typed), self.library)
    }

    fn holder(&mut self) -> Ruling<Holder> {
        let mut ahead = self.args;
        let is_whole = |side: &Seat| {
            self.args.peek().is_some_and(|word| {
                [side.word(), side.title()].iter().any(|own| own.eq_ignore_ascii_case(word))
            })
        };
        if let Some(side) = SIDES.into_iter().find(is_whole) {
            self.args.next();
            return Ok(Holder::Side(side));
        }
        match self.hero() {
            Ok(id) if self.state.field.figure(id)?.is_hero() => Ok(Holder::Figure(id)),
            _ => self.state.field.find_group(ahead.word("a hero, a group or `imperial`")?).map(Holder::Group),
        }
    }

    /// `None` is the top card of the Supply deck.
    fn card_to_give(&mut self, holder: Holder) -> Ruling<Option<Arc<CardText>>> {
        if self.args.accept_whole("supply") {
            return Ok(None);
        }
        let field = &self.state.field;
        let text = self.library.card_to_give(self.args.word("a card")?, |text| field.suits(holder, text))?;
        if text.secret {
            self.secret_of(Seat::Imperial, "take its cards")?;
        }
        Ok(Some(text))
    }

    fn giving(&mut self, holder: Holder, text: Option<Arc<CardText>>) -> Ruling<Giving> {
        match (holder, text) {
            (Holder::Figure(hero), None) => Ok(Giving::Supply(hero)),
            (_, None) => Refusal::input("Only a hero draws a Supply card."),
            (Holder::Figure(hero), Some(text)) if self.args.accept("on") => {
                let carried = self
                    .state
                    .field
                    .figure(hero)?
                    .weapons
                    .iter()
                    .map(|weapon| (slug(&weapon.name), &weapon.name));
                let weapon = names::resolve(self.args.word("a weapon")?, "carried weapon", carried)?;
                Ok(Giving::Card { holder, text, on: Some(weapon.clone()) })
            }
            (_, Some(text)) => Ok(Giving::Card { holder, text, on: None }),
        }
    }

    fn card_in_hand(&mut self) -> Ruling<usize> {
        names::resolve(self.args.word("a card")?, "card in hand", self.state.hand.iter().zip(0..))
    }

    fn reserve(&mut self) -> Ruling<usize> {
        let waiting = self.state.reserves.iter().zip(0..).filter(|(reserve, _)| !reserve.deployed);
        names::resolve(
            self.args.word("a card")?,
            "reserved group",
            waiting.map(|(reserve, index)| (&reserve.card, index)),
        )
    }

    /// One that the script has already deployed comes first, so that doing it again by hand does not bring in a twin.
    fn reserve_to_deploy(&mut self) -> Ruling<ReserveEdit> {
        let script = &self.state.script;
        let is_only_initial = |card: &&String| {
            script.is_adapted() && self.state.reserves.iter().all(|reserve| reserve.card != **card)
        };
        if let Some(card) =
            script.initial.iter().filter(is_only_initial).find(|card| self.args.accept_whole(card))
        {
            return Ok(ReserveEdit::DeployInitial(card.clone()));
        }
        let reserves = &self.state.reserves;
        let is_open =
            |reserve: &Reserve| !reserve.deployed || (reserve.by_script && self.state.script.is_adapted());
        let open = || reserves.iter().zip(0..).filter(|(reserve, _)| is_open(reserve));
        let card = names::resolve(
            self.args.word("a card")?,
            "reserved group",
            open().map(|(reserve, _)| (&reserve.card, &reserve.card)),
        )?;

        let best =
            open().filter(|(reserve, _)| reserve.card == *card).min_by_key(|(reserve, _)| !reserve.deployed);
        Ok(ReserveEdit::Deploy(best.map_or(0, |(_, index)| index)))
    }

    fn place(&mut self) -> Ruling<Place> {
        self.secret_of(Seat::Imperial, "swap its groups")?;
        one_form!(self, "place";
            "map" {group} => Place::Map(group),
            "reserved" {reserve} => Place::Reserved(reserve),
            "hand" {card_in_hand} => Place::Hand(card_in_hand),
        )
    }

    fn hand_change(&mut self) -> Ruling<Action> {
        self.secret_of(Seat::Imperial, "change its hand")?;
        one_form!(self, "change";
            "add" {card} => Action::AddToHand(card),
            "remove" {card_in_hand} => Action::RemoveFromHand(card_in_hand),
        )
    }

    fn reserve_change(&mut self) -> Ruling<ReserveEdit> {
        self.secret_of(Seat::Imperial, "handle its reserved groups")?;
        one_form!(self, "change";
            "deploy" {reserve_to_deploy as "reserve"} => reserve_to_deploy,
            "add" {card} => ReserveEdit::Add(card),
            "remove" {reserve} => ReserveEdit::Remove(reserve),
        )
    }

    fn event(&mut self) -> Ruling<String> {
        self.secret_of(Seat::Imperial, "trigger an event by name")?;
        let ids = self.state.script.events.iter().map(|event| (&event.id, &event.id));
        names::resolve(self.args.word("an event")?, "event", ids).cloned()
    }

    fn amendment(&mut self) -> Ruling<CorrectionEdit> {
        self.secret_of(Seat::Imperial, "correct the mission")?;
        if self.args.is_empty() {
            return Ok(CorrectionEdit::Open(None));
        }
        let add = |step: Effect| CorrectionEdit::Add(step.into());
        one_form!(self, "correction";
            "threat" {change} => add(Effect::Threat(Amount::Fixed(change))),
            "levels" {change} => add(Effect::Threat(Amount::ThreatLevel(change))),
            "deployment" => add(Effect::OptionalDeployment),
            "group" {card} => add(Effect::deploy(&card.id)),
            "point" {new_id} => add(Effect::ActivatePoint(new_id)),
            "rule" {text} => add(Effect::Rule(text.replace('{', "{{"))),
            "strike" {index} => CorrectionEdit::Strike(index),
            "event" {section} => CorrectionEdit::Open(Some(section)),
            "keep" => CorrectionEdit::Keep,
            "forget" => CorrectionEdit::Forget,
        )
    }

    /// The setup, or an event that has happened.
    fn section(&mut self) -> Ruling<String> {
        let ids = self.state.happened.keys().map(String::as_str).chain([Script::SETUP]);
        names::resolve(self.args.word("an event")?, "event so far", ids.map(|id| (id, id))).map(String::from)
    }

    fn counter(&mut self) -> Ruling<String> {
        let id = self.new_id()?;
        if self.state.script.is_secret_counter(&id) {
            self.secret_of(Seat::Imperial, "use that name")?;
        }
        Ok(id)
    }

    fn door_to_open(&mut self) -> Ruling<String> {
        if self.state.script.is_adapted() && self.args.accept_whole(ANY_DOOR) {
            return Ok(ANY_DOOR.into());
        }
        let (typed, mission) = (self.args.word("a door")?, self.state);
        let on_map =
            mission.field.laid_doors().map(|(_, door)| slug(&door.name)).find(|name| *name == slug(typed));
        on_map.map_or_else(
            || names::resolve(typed, "door", mission.doors.keys().map(|id| (id, id))).cloned(),
            Ok,
        )
    }

    fn door(&mut self) -> Ruling<String> {
        let id = self.door_to_open()?;
        let id = self.state.door_meant(&id, None).map_or(id, |(_, door)| door.script_id());
        Ok(if self.state.doors.contains_key(&id) { id } else { self.state.next_door().unwrap_or(id) })
    }

    /// One side, or else both.
    fn sides(&mut self) -> Ruling<Vec<Seat>> {
        Ok(self.if_given(Self::side)?.map_or(SIDES.into(), |side| vec![side]))
    }

    fn door_change(&mut self) -> Ruling<DoorEdit> {
        one_form!(self, "change";
            "lock" {door} {sides} => DoorEdit::SetLock { door, sides, locked: true },
            "unlock" {door} {sides} => DoorEdit::SetLock { door, sides, locked: false },
            "close" {door} => DoorEdit::Close(door),
            "add" {name} => DoorEdit::Add { name },
        )
    }

    fn point_change(&mut self) -> Ruling<Action> {
        one_form!(self, "change";
            "on" {new_id} => Action::SetPoint { point: new_id, active: true },
            "off" {new_id} => Action::SetPoint { point: new_id, active: false },
        )
    }

    fn carrier(&mut self) -> Ruling<Option<Id>> {
        if self.args.accept("nobody") { Ok(None) } else { self.figure().map(Some) }
    }

    fn tile(&mut self) -> Ruling<String> {
        names::resolve(self.args.word("a tile")?, "tile", self.state.tiles().keys().map(|tile| (tile, tile)))
            .cloned()
    }

    fn tile_change(&mut self) -> Ruling<Action> {
        one_form!(self, "change";
            "replace" {tile} {new_id} => Action::ReplaceTiles { remove: Some(tile), add: Some(new_id) },
            "add" {new_id} => Action::ReplaceTiles { remove: None, add: Some(new_id) },
            "remove" {tile} => Action::ReplaceTiles { remove: Some(tile), add: None },
        )
    }
}
