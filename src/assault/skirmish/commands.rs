//! The commands of a skirmish.

use super::Skirmish;
use super::action::{Action, Boon};
use super::decks::CardChoice;
use super::flow::{Answer, Decision, Query};
use crate::assault::field::commands::{HasField, Setting};
use crate::assault::field::{self, Field};
use crate::base::{Refusal, Ruling, Seat, keywords, names};
use crate::command::Topic::{Round, Score};
use crate::command::{Commands, Parser, Spec, commands, common, specs, verb};
use crate::content::command_cards::CommandRule;
use crate::engine::{Ending, Rules};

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
    verb(Score, "play", "Play a Command card").called("play a card").key("p"),
        {side as "own-side"} {command_card(side)} => command_card;
    verb(Score, "draw", "Draw Command cards").key("C"),
        {side as "own-side"} {count as "amount"} => Action::Draw { side, count };
    verb(Score, "discard", "Discard a Command card from the hand").key("D"),
        {side as "own-side"} {held_card(side)} => Action::Discard { side, card: held_card };
}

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
            Decision::Skirmish(Query::Discard(side)) => self.held_card(*side)?.map(Answer::Discard),
            Decision::Skirmish(Query::Strain { .. }) => Some(Answer::CardsForStrain(self.amount()?)),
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

    fn boon(&mut self) -> Ruling<Boon> {
        self.args.one_of("boon", &[("move", Boon::Move), ("pierce", Boon::Pierce)])
    }

    fn count(&mut self) -> Ruling<i32> {
        Ok(self.if_given(Self::positive)?.unwrap_or(1))
    }

    /// A card in hand if one fits, or else any, and then whatever that card asks for.
    fn command_card(&mut self, side: Seat) -> Ruling<Action> {
        self.secret_of(side, "play its cards")?;
        let (skirmish, typed) = (self.state, self.args.word("a Command card")?);
        let held =
            skirmish.player(side).hand.iter().filter_map(|id| skirmish.command_cards.get_key_value(id));
        let card = names::resolve(typed, "Command card", held)
            .or_else(|_| names::resolve(typed, "Command card", self.library.command_cards()))?;
        let choice = match card.rule {
            Some(CommandRule::SameNameFollows(_) | CommandRule::ReadyOther(_)) => {
                self.if_given(Self::group)?.map(CardChoice::Group)
            }
            Some(CommandRule::PayOffDamage) => self.if_given(Self::amount)?.map(CardChoice::Amount),
            Some(CommandRule::MovementAtStart(_)) | None => None,
        };
        Ok(Action::Play { side, card: card.clone(), choice })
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
