//! The state machine of a skirmish: rounds, the Status Phase, and its questions (SKM-7 to SKM-9).

use super::{SIDES, Skirmish};
use crate::assault::Phase;
use crate::assault::field::News;
use crate::base::text::counted;
use crate::base::{Id, MAX_AMOUNT, Refusal, Ruling, Seat};
use crate::content::skirmishes::Timing;
use crate::engine::{Call, LogKind};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    Ask(Query),
    RevealVeterans,
    Deploy,
    OpeningDraws,
    EndOfRound,
    NextRound,
    StartRound,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub id: Id,
    pub query: Query,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Query {
    /// This side, with the cheaper army, chooses.
    Initiative(Seat),
    Veteran(Seat),
    Terminals,
    /// An index into the scoring.
    Scoring(usize),
    Discard(Seat),
    Strain {
        figure: Id,
        side: Seat,
        amount: i32,
    },
}

impl Skirmish {
    fn is_waiting(&self) -> bool {
        self.field.is_waiting() || !self.questions.is_empty()
    }

    /// Strain that is suffered in the middle of an attack is settled before the attack goes on.
    pub(super) fn own_question_is_first(&self) -> bool {
        !self.field.is_waiting()
            || matches!(self.questions.first(), Some(Question { query: Query::Strain { .. }, .. }))
    }

    pub(super) fn put(&mut self, query: Query, call: &mut Call) {
        let index = if matches!(query, Query::Strain { .. }) { 0 } else { self.questions.len() };
        self.questions.insert(index, Question { id: call.fresh_id(), query });
    }

    pub(super) fn settle(&mut self, call: &mut Call) -> Ruling {
        loop {
            while !self.field.news.is_empty() {
                let news = self.field.news.remove(0);
                self.react(news, call)?;
            }
            self.field.drop_stale_questions();
            let figures = &self.field.figures;
            self.questions.retain(|question| !matches!(question.query, Query::Strain { figure, .. } if !figures.contains_key(&figure)));
            // A round's scoring questions are one effect, so nobody wins between them.
            if !matches!(self.steps.first(), Some(Step::Ask(Query::Scoring(_)))) || self.is_waiting() {
                self.check_victory(call);
            }
            if self.is_waiting() || self.steps.is_empty() {
                return Ok(());
            }
            let step = self.steps.remove(0);
            self.take_step(step, call)?;
        }
    }

    fn react(&mut self, news: News, call: &mut Call) -> Ruling {
        match news {
            News::FigureDefeated { group, title, side, card } => {
                self.score_figure(group, &title, side, &card, call)
            }
            News::GroupDefeated(id, group) => self.score_group(id, &group, call),
            News::BargainOff(side) => self.take_back_bargain(side, call),
            News::Payment { from, amount } => return self.pay(from, amount, true, call),
            News::Strain { figure, amount } => {
                match self.field.figures.get(&figure).and_then(|figure| figure.side) {
                    Some(side) if !self.holds_decks || !self.player(side).deck.is_empty() => {
                        self.put(Query::Strain { figure, side, amount }, call)
                    }
                    Some(_) => drop(self.field.suffer_damage(figure, amount, call)?),
                    None => {}
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn take_step(&mut self, step: Step, call: &mut Call) -> Ruling {
        match step {
            Step::Ask(query) => self.put(query, call),
            Step::RevealVeterans => self.reveal_veterans(call),
            Step::Deploy => self.describe_deployment(call),
            Step::OpeningDraws => self.opening_draws(call),
            Step::EndOfRound => {
                if let Some(mission) = self.mission.as_ref().filter(|mission| !mission.round_end.is_empty()) {
                    call.log(LogKind::Event, format!("{}: end of the round.", mission.name));
                    mission.round_end.iter().for_each(|text| call.instruct(text));
                }
            }
            Step::NextRound if self.last_round || call.time_is_up => {
                self.finish_on_points("Time is up", call)
            }
            Step::NextRound => {
                self.round = (self.round + 1).min(MAX_AMOUNT);
                self.give_initiative(self.initiative.opponent(), "", call);
            }
            Step::StartRound => {
                self.phase = Phase::Activation;
                call.start_round(self.round);
            }
        }
        Ok(())
    }

    pub(super) fn end_round(&mut self, call: &mut Call) -> Ruling {
        // A table that skips the setup questions takes their defaults.
        let may_skip = self.phase == Phase::Setup && !self.field.is_waiting();
        call.rule(
            !self.is_waiting() || may_skip,
            "A question is open. Answer it first, or close it with `done`.",
        )?;
        let phase = self.phase;
        for _ in 0..MAX_AMOUNT {
            if !self.is_waiting() {
                break;
            }
            self.answer(call)?;
            self.settle(call)?;
        }
        if self.phase != Phase::Activation || phase == Phase::Status {
            return Ok(());
        }
        self.field.end_activation_phase(call);
        self.phase = Phase::Status;
        call.log(LogKind::Round, format!("Status Phase of round {}.", self.round));
        self.field.ready_all();
        call.say("All cards are readied.");
        if self.holds_decks {
            self.steps.push(Step::Ask(Query::Terminals));
        } else {
            call.instruct("Each player draws 1 Command card, and 1 more for each terminal controlled.");
        }
        let scored = self.scoring.iter().enumerate().filter(|(_, scoring)| scoring.when == Timing::RoundEnd);
        self.steps.extend(scored.map(|(index, _)| Step::Ask(Query::Scoring(index))));
        self.steps.extend([Step::EndOfRound, Step::NextRound, Step::StartRound]);
        Ok(())
    }

    pub(super) fn done(&mut self, call: &mut Call) -> Ruling {
        match self.is_waiting() {
            true => self.answer(call),
            false if self.field.finish_turn(call)? => self.end_round(call),
            false => Ok(()),
        }
    }

    /// Answers the first question from the call's words. With no words, takes the default.
    pub(super) fn answer(&mut self, call: &mut Call) -> Ruling {
        if !self.own_question_is_first() || self.questions.is_empty() {
            return self.field.answer(call);
        }
        let given = call.words.peek().is_some();
        let counts = |call: &mut Call| -> Ruling<[i32; 2]> {
            Ok(if given { [call.words.amount()?, call.words.amount()?] } else { [0, 0] })
        };
        match self.questions.remove(0).query {
            Query::Initiative(chooser) => {
                call.own(chooser, "choose the initiative")?;
                let side = if given { call.words.seat(SIDES)? } else { chooser };
                self.give_initiative(side, "", call);
            }
            Query::Veteran(side) => {
                call.own(side, "pick its veteran")?;
                let first = self.field.groups.iter().find(|(_, group)| group.side == side).map(|(id, _)| *id);
                let pick = if given { Some(self.field.read_group(call)?) } else { first };
                if pick.and_then(|id| self.field.groups.get(&id)).is_some_and(|group| group.side != side) {
                    return Refusal::input(format!("{} must pick one of its own groups.", side.title()));
                }
                self.player_mut(side).veteran = pick;
                call.say(format!("{} has picked a veteran.", side.title()));
            }
            Query::Terminals => SIDES
                .into_iter()
                .zip(counts(call)?)
                .for_each(|(side, terminals)| self.draw(side, 1 + terminals, call)),
            Query::Scoring(index) => {
                let held = counts(call)?;
                self.score_round(index, held, call)?;
            }
            Query::Discard(side) => self.discard(side, call)?,
            Query::Strain { figure, side, amount } => {
                call.own(side, "decide about its strain")?;
                let cards = if given { call.words.amount()? } else { 0 };
                self.soak_strain(figure, side, amount, cards, call)?;
            }
        }
        Ok(())
    }

    /// STR-5.
    fn soak_strain(&mut self, figure: Id, side: Seat, amount: i32, cards: i32, call: &mut Call) -> Ruling {
        if cards > self.cancellable(side, amount) {
            return Refusal::input(format!(
                "At most {} can be discarded for this strain.",
                counted(self.cancellable(side, amount), "card")
            ));
        }
        if cards > 0 {
            self.discard_from_deck(side, cards, call);
        }
        if cards < amount { self.field.suffer_damage(figure, amount - cards, call).map(drop) } else { Ok(()) }
    }

    pub(super) fn cancellable(&self, side: Seat, strain: i32) -> i32 {
        if self.holds_decks { strain.min(self.player(side).deck.len() as i32) } else { strain }
    }

    fn ready_cards(&self, side: Seat) -> usize {
        self.field.groups.values().filter(|group| group.side == side && group.ready > 0).count()
    }

    /// SKM-8.
    pub(super) fn may_pass(&self) -> bool {
        self.field.turn().is_some_and(|side| self.ready_cards(side) < self.ready_cards(side.opponent()))
    }

    pub(super) fn pass(&mut self, call: &mut Call) -> Ruling {
        call.rule(
            self.phase == Phase::Activation && !self.field.is_waiting(),
            "A question is open. Answer it first.",
        )?;
        self.field.end_activation(call);
        let side = self
            .field
            .turn()
            .ok_or(Refusal::Input("Everyone has activated. `next` ends the round.".into()))?;
        call.own(side, "pass its turn")?;
        let (own, other) = (self.ready_cards(side), self.ready_cards(side.opponent()));
        call.rule(
            self.may_pass(),
            format!(
                "Passing takes fewer ready cards than the opponent, and {} has {own} to {other}.",
                side.title()
            ),
        )?;
        call.say(format!("{} passes, with {own} ready to {other}.", side.title()));
        self.field.next_side = side.opponent();
        Ok(())
    }
}
