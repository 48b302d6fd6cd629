//! The commands of a skirmish.

use super::Skirmish;
use super::action::{Action, Boon};
use super::flow::{Answer, Decision, Query};
use super::format_1::CardChoice;
use super::moves::Handling;
use super::playing::Playing;
use crate::assault::field::abilities::Request;
use crate::assault::field::commands::{HasField, Setting};
use crate::assault::field::{self, Field};
use crate::base::{Id, Refusal, Ruling, Seat, keywords, names};
use crate::command::Topic;
use crate::command::Topic::{Round, Score, Table};
use crate::command::{Commands, Parser, Spec, commands, common, one_form, specs, verb};
use crate::content::abilities::Pile;
use crate::content::command_cards::{CommandCard, CommandRule};
use crate::content::lists;
use crate::content::maps::Colour;
use crate::engine::{Ending, Rules, answer_does_not_fit};
use std::collections::BTreeMap;
use std::sync::Arc;

commands! {
    static COMMANDS: Skirmish => Action;

    common::ACTIVATE, {group} => Action::Activate(group);
    common::DONE, (answer) => Action::Done(answer);
    common::ANSWER, {answer as "text"} => Action::Answer(answer);
    common::NEXT, => Action::EndRound;
    common::SET, {value} => value;
    common::CONCEDE, {side as "own-side"} => Action::End(Ending::ConcededBy(side));
    common::END, {side} => Action::End(Ending::DeclaredFor(side));
    verb(Round, "pass", "Pass the turn, with fewer ready cards than the opponent").key("."),
        => Action::Pass;
    verb(Round, "time", "Call time: this round is the last").called("call time"),
        => Action::CallTime;
    verb(Score, "vp", "Gain (+2) or lose (-2) VPs").called("score VPs").key("+ -"),
        {side} {change} => Action::ChangeVps { side, change };
    verb(Score, "award", "Score one of the mission's awards, by its number").key("o"),
        {side} {award(side)} => award;
    verb(Score, "provisional", "Set the VPs that count only while a state lasts")
        .called("provisional VPs").key("O"),
        {side} {amount} => Action::SetProvisional { side, vps: amount };
    verb(Score, "spend", "Spend VPs on an ability").called("spend VPs").key("$"),
        {side} {amount} => Action::Spend { side, vps: amount };
    verb(Score, "pay", "Pay the opponent VPs; if forced, as many as there are").called("pay VPs").key("P"),
        {side} {payee(side)} {amount} [forced] => Action::Pay { from: payee.opponent(), vps: amount, forced };
    verb(Score, "seize", "Use a figure's once-a-game ability to take VPs").called("take VPs").key("y"),
        {figure} => Action::Seize(figure);
    verb(Score, "boon", "Hand over a mission token, for movement or Pierce").key("b"),
        {figure} {boon} => Action::UseBoon { figure, boon };
    verb(Score, "play", "Play a Command card, and carry it out").called("play a card").key("p"),
        {side as "own-side"} {command_card(side)} (card_words(side, command_card): CARD_WORDS)
        => Action::Play(card_words);
    verb(Score, "announce", "Play a card, and wait for the opponent's answer").key("Y").newer(),
        {side as "own-side"} {command_card(side)} (card_words(side, command_card): CARD_WORDS)
        => Action::Play(Playing { is_announced: true, ..card_words });
    verb(Score, "deck", "Show, search, shuffle or move your Command cards by hand").key("E").newer(),
        {side as "own-side"} {handling} => Action::HandleDeck(side, handling);
    verb(Round, "autopass", "Have your seat pass by itself on cards and attacks, or stop that")
        .called("pass by itself").key("W").newer(),
        {side as "own-side"} (passing: PASSING) => Action::SetPassing(side, passing);
    verb(Round, "deployed", "Say that both armies are deployed, which shows the hands").newer(),
        => Action::Deployed;
    verb(Round, "pick", "Pick one of your groups in secret, where the mission asks for that").newer(),
        {side as "own-side"} {picked_group(side)} => Action::Pick(side, picked_group);
    verb(Table, "player", "Give a player's name, for the result slip").called("name a player").key("&").newer(),
        {side as "own-side"} {text} => Action::NamePlayer(side, lists::title(text.trim_matches('"')));
    field::commands::BOARD, {on_or_off} => Action::SwitchBoard(on_or_off);
    verb(Topic::Board, "zone", "Choose a side's deployment zone").newer(),
        {side} {colour} => Action::ChooseZone(side, colour);
    verb(Topic::Board, "open", "Open a door of the map").called("open door").key("\\").newer(),
        {map_door as "door"} [by {figure}] => Action::OpenDoor { door: map_door, by };
    verb(Score, "draw", "Draw Command cards").key("C"),
        {side as "own-side"} {count as "amount"} => Action::Draw { side, count };
    verb(Score, "discard", "Discard a Command card from the hand").key("D"),
        {side as "own-side"} {held_card(side)} => Action::Discard { side, card: held_card };
}

const CARD_WORDS: &str = " [way {number}] [by {figure}] [on {figures}] [option {name}]";
const PASSING: &str = " [on] [off]";

keywords! {
    /// What `set` can change besides a figure's values.
    pub enum Value {
        Round = "round",
        Goal = "goal",
        Initiative = "initiative",
        Rate = "rate",
    }
}

impl HasField for Skirmish {
    fn field(&self) -> &Field {
        &self.field
    }
}

impl Commands for Skirmish {
    fn specs(&self) -> Vec<&'static Spec> {
        [specs(field::commands::COMMANDS), specs(&[COMMANDS])].concat()
    }

    fn parse(verb: &str, parser: &mut Parser<Skirmish>) -> Ruling<Action> {
        parser.library = parser.library.in_set(&parser.state.card_set);
        parser.try_command(&[COMMANDS], verb).unwrap_or_else(|| parser.field_command(verb).map(Action::Field))
    }
}

impl Parser<'_, Skirmish> {
    fn answer(&mut self) -> Ruling<Option<Answer>> {
        let Some(pending) = self.state.pending().filter(|_| !self.args.is_empty()) else {
            return self.no_answer();
        };
        self.answering(&pending)?;
        Ok(match pending.decision {
            Decision::Field(decision) => self.answer_to_field(decision)?.map(Answer::Field),
            Decision::Skirmish(Query::Initiative(_)) => Some(Answer::Initiative(self.side()?)),
            Decision::Skirmish(Query::Veteran(_)) => Some(Answer::Veteran(self.group()?)),
            Decision::Skirmish(Query::Terminals | Query::Scoring(_)) => {
                Some(Answer::Counts(self.counts_by_side()?))
            }
            Decision::Skirmish(Query::Discard(side)) => self.held_card(*side)?.map(Answer::Card),
            Decision::Skirmish(Query::Move(_)) => {
                let among = self.state.moving.iter().flat_map(|moving| &moving.among);
                let one_of_each: BTreeMap<&String, usize> = among.zip(0..).collect();
                Some(Answer::Card(names::resolve(self.args.word("a card")?, "card to pick", one_of_each)?))
            }
            Decision::Play(_) | Decision::Skirmish(Query::Pause(..)) => return answer_does_not_fit(),
            Decision::Skirmish(Query::Strain { .. } | Query::CardCost(_)) => {
                Some(Answer::Amount(self.amount()?))
            }
        })
    }

    fn value(&mut self) -> Ruling<Action> {
        Ok(match self.setting()? {
            Setting::OfFigure(action) => Action::Field(action),
            Setting::OfMode(Value::Round) => Action::SetRound(self.change()?),
            Setting::OfMode(Value::Goal) => Action::SetGoal(self.change()?),
            Setting::OfMode(Value::Initiative) => Action::SetInitiative(self.side()?),
            Setting::OfMode(Value::Rate) => Action::SetRate { scoring: self.index()?, vps: self.change()? },
        })
    }

    fn award(&mut self, side: Seat) -> Ruling<Action> {
        let scoring = self.if_given(Self::index)?.unwrap_or(0);
        let vps = if self.state.scoring_at(scoring)?.vps.is_none() { Some(self.amount()?) } else { None };
        Ok(Action::Award { side, scoring, vps })
    }

    fn payee(&mut self, payer: Seat) -> Ruling<Seat> {
        let payee = self.side()?;
        if payee == payer {
            Refusal::input("A player pays the opponent, and not themselves.")
        } else {
            Ok(payee)
        }
    }

    fn colour(&mut self) -> Ruling<Colour> {
        self.args.keyword("colour")
    }

    fn boon(&mut self) -> Ruling<Boon> {
        self.args.one_of("boon", &[("move", Boon::Move), ("pierce", Boon::Pierce)])
    }

    fn count(&mut self) -> Ruling<i32> {
        Ok(self.if_given(Self::positive)?.unwrap_or(1))
    }

    /// A card in hand if one fits, or else one that the army could play, or else any.
    fn command_card(&mut self, side: Seat) -> Ruling<Arc<CommandCard>> {
        self.secret_of(side, "play its cards")?;
        let (skirmish, typed) = (self.state, self.args.word("a Command card")?);
        let held =
            skirmish.player(side).hand.iter().filter_map(|id| skirmish.command_cards.get_key_value(id));
        let playable = || {
            self.library
                .command_cards()
                .iter()
                .filter(|(_, card)| !skirmish.able_to_play(side, card).is_empty())
        };
        names::resolve(typed, "Command card", held)
            .or_else(|_| names::resolve(typed, "Command card", self.library.command_cards()))
            .or_else(|refusal| names::resolve(typed, "Command card", playable()).map_err(|_| refusal))
            .cloned()
    }

    fn card_words(&mut self, side: Seat, card: Arc<CommandCard>) -> Ruling<Playing> {
        let is_bare = self.args.peek().is_some_and(|word| !["way", "by", "on", "option"].contains(&word));
        let choice = match card.rule.as_ref().filter(|_| is_bare) {
            Some(CommandRule::SameNameFollows(_) | CommandRule::ReadyOther(_)) => {
                Some(CardChoice::Group(self.group()?))
            }
            Some(CommandRule::PayOffDamage) => Some(CardChoice::Amount(self.amount()?)),
            Some(CommandRule::MovementAtStart(_)) | None => None,
        };
        let way = if self.args.accept_whole("way") { Some(self.index()?) } else { None };
        let request = if choice.is_some() {
            Request::default()
        } else {
            self.state.field.read_request(String::new(), &mut self.args)?
        };
        Ok(Playing { side, card, way, request, choice, is_announced: false })
    }

    fn handling(&mut self) -> Ruling<Handling> {
        one_form!(self, "move";
            "show" => Handling::Show,
            "look" {positive} => Handling::Look(positive),
            "shuffle" => Handling::Shuffle,
            "search" => Handling::Move(Pile::Deck, Pile::Hand),
            "return" => Handling::Move(Pile::Discards, Pile::Hand),
            "recycle" => Handling::Move(Pile::Discards, Pile::Shuffled),
            "top" => Handling::Move(Pile::Hand, Pile::Deck),
            "bottom" => Handling::Move(Pile::Hand, Pile::Bottom),
        )
    }

    fn passing(&mut self) -> Ruling<Option<bool>> {
        self.if_given(|parser| parser.on_or_off())
    }

    fn picked_group(&mut self, side: Seat) -> Ruling<Option<Id>> {
        self.secret_of(side, "pick among its groups")?;
        if self.args.accept_whole("none") {
            return Ok(None);
        }
        self.state.find_own_group(side, self.args.word("a group")?).map(Some)
    }

    fn held_card(&mut self, side: Seat) -> Ruling<Option<usize>> {
        self.if_given(|parser| {
            parser.state.require_hand(side)?;
            parser.secret_of(side, "discard its cards")?;
            names::resolve(
                parser.args.word("a card")?,
                "card in hand",
                parser.state.player(side).hand.iter().zip(0..),
            )
        })
    }
}
