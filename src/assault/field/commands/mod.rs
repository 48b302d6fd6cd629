//! The commands about figures, which every mode has.

mod abilities;
mod attacks;
mod board;
mod edits;
mod names;

pub use board::BOARD;
pub use edits::Setting;
pub use names::HasField;

use super::abilities::Holder;
use super::action::{ToFigure, ToGroup};
use super::attribute_test::TestResult;
use super::hero_cards::CardState;
use super::questions::Query;
use super::{Action, Answer, Decision, Distributed, Field};
use crate::base::Seat;
use crate::base::names::{Keyword, resolve};
use crate::base::text::slug;
use crate::base::{Id, Refusal, Ruling, number};
use crate::command::Topic::{Figures, Round};
use crate::command::{Command, Parser, commands, one_form, verb};
use crate::content::cards::PowerToken;

pub static COMMANDS: &[&[Command<Field, Action>]] =
    &[FIGURES, attacks::COMMANDS, abilities::COMMANDS, edits::COMMANDS, board::COMMANDS];

commands! {
    static FIGURES: Field => Action;

    verb(Figures, "damage", "Suffer damage").key("d"),
        {figures} {amount} => Action::ToFigures(figures, ToFigure::Damage(amount));
    verb(Figures, "heal", "Recover damage").key("r"),
        {figures} {amount} => Action::ToFigures(figures, ToFigure::Heal(amount));
    verb(Figures, "strain", "Suffer strain; what does not fit is damage").key("s"),
        {figures} {amount} => Action::ToFigures(figures, ToFigure::Strain(amount));
    verb(Figures, "recover", "Recover strain; a surplus recovers damage").called("recover strain").key("S"),
        {figures} {amount} => Action::ToFigures(figures, ToFigure::RecoverStrain(amount));
    verb(Figures, "condition", "Gain or discard a condition").key("c"),
        {figures} {condition} => Action::ToFigures(figures, condition);
    verb(Figures, "token", "Gain or discard a power token").key("t"),
        {figures} {token} [drop {power_token as "type"}] => Action::ToFigures(figures, token_change(token, drop)?);
    verb(Figures, "defeat", "Defeat outright").key("x"),
        {figures} => Action::ToFigures(figures, ToFigure::Defeat);
    verb(Figures, "distribute", "Share out damage, strain or tokens").key("%"),
        {amount} {thing} {shares} => Action::Distribute { total: amount, what: thing, shares };
    verb(Round, "flip", "Exhaust a ready group, or ready an exhausted one")
        .called("exhaust or ready").key("e"),
        {groups} => Action::ToGroups(groups, ToGroup::Flip);
    verb(Round, "ready", "Ready a group"),
        {groups} => Action::ToGroups(groups, ToGroup::Ready);
    verb(Round, "exhaust", "Exhaust a group, as having activated"),
        {groups} => Action::ToGroups(groups, ToGroup::Exhaust);
    verb(Figures, "use", "Exhaust, deplete or ready a card by hand").called("use a card").key("F"),
        {card_user as "hero"} {hero_card(card_user)} {card_use}
        => Action::UseCard { holder: hero_card.0, card: hero_card.1, state: card_use };
}

fn token_change((gains, token): (bool, PowerToken), drop: Option<PowerToken>) -> Ruling<ToFigure> {
    match (gains, drop) {
        (true, _) => Ok(ToFigure::GainToken { token, drop }),
        (false, None) => Ok(ToFigure::DiscardToken(token)),
        (false, Some(_)) => Refusal::input("Only a token that is gained can make another drop."),
    }
}

impl Parser<'_, Field> {
    fn condition(&mut self) -> Ruling<ToFigure> {
        let (gains, condition) = self.args.signed_keyword("condition")?;
        Ok(if gains { ToFigure::GainCondition(condition) } else { ToFigure::DiscardCondition(condition) })
    }

    fn token(&mut self) -> Ruling<(bool, PowerToken)> {
        self.args.signed_keyword("power token")
    }

    fn thing(&mut self) -> Ruling<Distributed> {
        self.args.one_of("thing to distribute", &Distributed::meanings())
    }

    /// `a=2,b`. A figure that is named twice gets the sum.
    fn shares(&mut self) -> Ruling<Vec<(Id, i32)>> {
        let mut shares: Vec<(Id, i32)> = Vec::new();
        for share in self.args.by_ref().flat_map(|word| word.split(',')).filter(|share| !share.is_empty()) {
            let (name, amount) = share.split_once('=').unwrap_or((share, "1"));
            let (id, amount) = (self.state.find_figure(name)?, number(amount, 0)?);
            match shares.iter_mut().find(|(earlier, _)| *earlier == id) {
                Some((_, sum)) => *sum += amount,
                None => shares.push((id, amount)),
            }
        }
        Ok(shares)
    }

    /// `None` is the Empire.
    fn card_user(&mut self) -> Ruling<Holder> {
        match self
            .state
            .sides()
            .into_iter()
            .find(|side| *side != Seat::Rebel && self.args.accept_whole(side.word()))
        {
            Some(side) => Ok(Holder::Side(side)),
            None => self.hero().map(Holder::Figure),
        }
    }

    fn hero_card(&mut self, user: Holder) -> Ruling<(Holder, usize)> {
        let cards: Vec<_> = match user {
            Holder::Figure(figure) => self.state.cards_at(figure).collect(),
            holder => self.state.face_up_cards(holder).collect(),
        };
        let cards = cards.into_iter().map(|(holder, index, card)| (slug(&card.name), (holder, index)));
        resolve(self.args.word("a card")?, "card of theirs", cards)
    }

    fn card_use(&mut self) -> Ruling<CardState> {
        if self.args.is_empty() {
            return Ok(CardState::Exhausted);
        }
        one_form!(self, "use";
            "exhaust" => CardState::Exhausted,
            "deplete" => CardState::Depleted,
            "ready" => CardState::Ready,
        )
    }
}

impl<S: HasField> Parser<'_, S> {
    pub fn field_command(&mut self, verb: &str) -> Ruling<Action> {
        self.within(self.state.field(), |parser| parser.command(COMMANDS, verb))
    }

    fn power_token(&mut self) -> Ruling<PowerToken> {
        self.args.keyword("power token")
    }

    /// Reads words that are known to be there. An attack takes none.
    pub fn answer_to_field(&mut self, decision: Decision) -> Ruling<Option<Answer>> {
        let Decision::Question(query) = decision else { return Ok(None) };
        Ok(Some(match query {
            Query::DropToken { .. } => Answer::DropToken(self.power_token()?),
            Query::Blast { .. } | Query::Cleave { .. } => {
                Answer::Victims(self.any_number_of(Self::figures)?.into_iter().flatten().collect())
            }
            Query::Test(_) if self.args.accept("decline") => Answer::Test(TestResult::Declined),
            Query::Test(_) if self.args.accept("roll") => Answer::Test(TestResult::Roll),
            Query::Test(_) if self.args.accept_whole("with") => {
                Answer::Test(TestResult::Switch(self.args.keyword("attribute")?))
            }
            Query::Test(_) => Answer::Test(TestResult::Surges(self.amount()?)),
        }))
    }
}
