//! The state machine of a skirmish: rounds, the Status Phase, and its questions (SKM-7 to SKM-9).

use super::{Notice, SIDES, Skirmish};
use crate::assault::event::StrainFate;
use crate::assault::{Context, Event, Message, Phase, field};
use crate::base::text::counted;
use crate::base::{Id, MAX_AMOUNT, Reason, Refusal, Ruling, Seat};
use crate::content::abilities::Moment;
use crate::content::skirmishes::{SkirmishMission, Timing};
use crate::engine::{Flow, Pending, Question, answer_does_not_fit};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const MAX_STEPS_IN_A_ROW: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    Ask(Query),
    RevealVeterans,
    Deploy,
    OpeningDraws,
    EndOfRound,
    NextRound,
    StartRound,
    /// A mission that was drawn at random is shown.
    Reveal(Arc<SkirmishMission>),
    LayOut,
    BeforeScoring,
    Pause(Moment),
    SwitchBoardOn,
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
    /// This side picks for the move that is under way.
    Move(Seat),
    CardCost(Seat),
    /// The round waits at one of its moments, for one side or for the table.
    Pause(Moment, Option<Seat>),
}

#[derive(Clone, Copy, Debug)]
pub enum Decision<'a> {
    Field(field::Decision<'a>),
    Skirmish(&'a Query),
    /// Whether the opponent answers this card.
    Play(&'a super::playing::Play),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Field(field::Answer),
    Initiative(Seat),
    Veteran(Id),
    /// One for each side.
    Counts([i32; 2]),
    /// An index into the hand, or into what a move can pick from.
    Card(usize),
    Amount(i32),
}

impl Flow for Skirmish {
    type Step = Step;
    type Answer = Answer;

    fn is_waiting(&self) -> bool {
        self.field.is_waiting() || !self.questions.is_empty() || !self.plays.is_empty()
    }

    fn react(&mut self, cx: &mut Context) -> Ruling {
        self.field.resume_attack(cx)?;
        // Errands and cards go one at a time, so that abilities can answer each.
        for _ in 0..MAX_STEPS_IN_A_ROW {
            self.settle(cx)?;
            if !self.run_next_errand(cx) && !self.resolve_play(cx)? {
                break;
            }
        }
        if !self.field.is_in_attack() {
            self.field.clear_played_cards();
        }
        self.field.tidy_board();
        self.update_provisional(cx);
        self.update_ledger();
        self.field.drop_stale_questions();
        self.questions.retain(|question| match question.query {
            Query::Strain { figure, .. } => self.field.figures.contains_key(&figure),
            _ => true,
        });
        // A round's scoring questions are one effect, so nobody wins between them.
        // Nor does anybody while the mission still has something for either side at this round's end.
        let is_mission_due = |open: &Question<Query>| match &open.query {
            Query::Pause(moment @ (Moment::Scoring | Moment::RoundEnd), _) => {
                self.field.sides_with_offers_at(moment).iter().any(|(_, is_the_missions)| *is_the_missions)
            }
            _ => false,
        };
        if (!matches!(self.steps.first(), Some(Step::Ask(Query::Scoring(_)))) || self.is_waiting())
            && !self.questions.iter().any(is_mission_due)
        {
            self.check_victory(cx);
        }
        Ok(())
    }

    fn steps(&mut self) -> &mut Vec<Step> {
        &mut self.steps
    }

    fn take_step(&mut self, step: Step, cx: &mut Context) -> Ruling {
        match step {
            Step::Ask(Query::Scoring(index)) => self.ask_scoring(index, cx)?,
            // While a card could change the draw, the question keeps its offer open.
            Step::Ask(Query::Terminals)
                if let Some(held) = self.terminals_controlled()
                    && self.field.sides_with_offers_at(&Moment::StatusPhase).is_empty() =>
            {
                self.draw_for_terminals(held, cx)
            }
            Step::Ask(query) => self.queue_question(query, cx),
            Step::SwitchBoardOn => self.switch_board(true, cx)?,
            Step::Reveal(mission) => {
                let steps = self.adopt(Some(mission), cx);
                self.steps.splice(..0, steps);
            }
            Step::LayOut => {
                self.lay_out_mission(cx)?;
                self.field.arise(Moment::Setup, None);
            }
            Step::BeforeScoring => {
                self.field.arise(Moment::Scoring, None);
                self.tell(|mission| &mission.before_scoring, cx);
            }
            Step::Pause(moment) => self.pause_at(moment, cx),
            Step::RevealVeterans => self.reveal_veterans(cx),
            Step::Deploy => {
                let leaders =
                    self.field.groups.keys().filter_map(|group| self.field.members(*group).first().copied());
                for id in leaders.filter(|_| self.field.plays_cards()).collect::<Vec<Id>>() {
                    self.field.arise(Moment::Deployed, Some(id));
                }
                cx.emit(Notice::Deployment { mission: self.mission.clone(), first: self.initiative })
            }
            Step::OpeningDraws => self.opening_draws(cx),
            Step::EndOfRound => {
                self.field.arise(Moment::RoundEnd, None);
                if let Some(mission) = self.mission.clone().filter(|mission| !mission.round_end.is_empty()) {
                    cx.emit(Notice::RoundEndRules(mission));
                }
            }
            Step::NextRound if self.last_round || cx.time_is_up => self.finish_on_points("Time is up", cx),
            Step::NextRound => {
                self.round = (self.round + 1).min(MAX_AMOUNT);
                self.give_initiative(self.initiative.opponent(), false, cx);
            }
            Step::StartRound => {
                if self.phase == Phase::Setup {
                    self.field.arise(Moment::MissionStart, None);
                }
                self.field.begin_round();
                self.phase = Phase::Activation;
                cx.round = self.round;
                cx.emit(Event::RoundStarted(self.round));
                self.tell(|mission| &mission.round_start, cx);
                for side in SIDES {
                    let player = self.player_mut(side);
                    (player.borrowed, player.copied) = (Vec::new(), Vec::new());
                }
            }
        }
        Ok(())
    }

    fn apply_answer(&mut self, answer: Option<Answer>, cx: &mut Context) -> Ruling {
        if let Some(play) = self.plays.last_mut() {
            play.asking = None;
            return if answer.is_none() { Ok(()) } else { answer_does_not_fit() };
        } else if self.own_pending().is_none() {
            return match answer {
                None => self.field.apply_answer(None, cx),
                Some(Answer::Field(answer)) => self.field.apply_answer(Some(answer), cx),
                Some(_) => answer_does_not_fit(),
            };
        }
        let query = self.questions.remove(0).query;
        let answer = answer.or_else(|| self.default_answer(&query));
        match (query, answer) {
            (Query::Initiative(_), Some(Answer::Initiative(side))) => self.give_initiative(side, false, cx),
            (Query::Veteran(side), Some(Answer::Veteran(group))) => {
                if self.field.group(group)?.side != side {
                    return Refusal::input(format!("{} must pick one of its own groups.", side.title()));
                }
                self.player_mut(side).veteran = Some(group);
                cx.emit(Notice::VeteranPicked(side));
            }
            (Query::Veteran(side), None) => cx.emit(Notice::VeteranPicked(side)),
            (Query::Terminals, Some(Answer::Counts(terminals))) => {
                if let Some(all) = self.terminals() {
                    cx.require_rule(
                        terminals[0] + terminals[1] <= all,
                        format!("The map has only {}.", counted(all, "terminal")),
                    )?;
                }
                self.draw_for_terminals(terminals, cx);
            }
            (Query::Scoring(index), Some(Answer::Counts(held))) => self.score_round(index, held, cx)?,
            (Query::Discard(side), Some(Answer::Card(index))) => self.discard(side, Some(index), cx),
            (Query::Discard(side), None) => self.discard(side, None, cx),
            (Query::Strain { figure, side, amount }, Some(Answer::Amount(cards))) => {
                self.soak_strain(figure, side, amount, cards, cx)?;
            }
            (Query::Move(_), Some(Answer::Card(index))) => self.pick_to_move(Some(index), cx)?,
            (Query::Move(_), None) => self.pick_to_move(None, cx)?,
            (Query::CardCost(_), Some(Answer::Amount(cost))) => self.learn_card_cost(Some(cost)),
            (Query::CardCost(_), None) => self.learn_card_cost(None),
            (Query::Pause(moment, _), None) => self.end_pause(&moment, cx),
            _ => return answer_does_not_fit(),
        }
        Ok(())
    }
}

impl Skirmish {
    fn settle(&mut self, cx: &mut Context) -> Ruling {
        for round in 0.. {
            self.update_ledger();
            self.field.settle(cx)?;
            while let Some(message) = cx.next_unheard() {
                self.hear(message, cx)?;
            }
            if !self.field.is_unsettled(round, cx) {
                break;
            }
        }
        Ok(())
    }

    fn draw_for_terminals(&mut self, terminals: [i32; 2], cx: &mut Context) {
        self.field.lapse_where(|moment| *moment == Moment::StatusPhase, cx);
        SIDES.into_iter().zip(terminals).for_each(|(side, count)| self.draw(side, 1 + count, cx));
    }

    fn tell(&self, sentences: impl Fn(&SkirmishMission) -> &Vec<String>, cx: &mut Context) {
        self.mission
            .iter()
            .flat_map(|mission| sentences(mission))
            .for_each(|text| cx.emit(Notice::ByHand(text.clone())));
    }

    pub(super) fn terminals(&self) -> Option<i32> {
        self.mission.as_ref()?.terminals
    }

    /// The field's questions come first. Only strain that is suffered in an attack is settled before it goes on.
    pub(super) fn own_pending(&self) -> Option<Pending<&Query>> {
        let Question { id, query, .. } = self.questions.first()?;
        let (owner, to_do) = match *query {
            Query::Strain { side, .. } => (side, "decide about its strain"),
            _ if self.field.is_waiting() => return None,
            Query::Initiative(side) => (side, "choose the initiative"),
            Query::Veteran(side) => (side, "pick its veteran"),
            Query::Discard(side) => (side, "discard its cards"),
            Query::Move(side) | Query::CardCost(side) => (side, "pick among those cards"),
            Query::Pause(_, Some(side)) => (side, "say that it has played its cards"),
            Query::Terminals | Query::Scoring(_) | Query::Pause(_, None) => {
                return Some(Pending::new(*id, None, query));
            }
        };
        Some(Pending::only_for(*id, owner, to_do, query))
    }

    pub(super) fn queue_question(&mut self, query: Query, cx: &mut Context) {
        let index = if matches!(query, Query::Strain { .. } | Query::Move(_) | Query::CardCost(_)) {
            0
        } else {
            self.questions.len()
        };
        self.questions.insert(index, Question::new(cx.fresh_id(), query));
    }

    fn default_answer(&self, query: &Query) -> Option<Answer> {
        match query {
            Query::Initiative(chooser) => Some(Answer::Initiative(*chooser)),
            Query::Veteran(side) => self
                .field
                .groups
                .iter()
                .find(|(_, group)| group.side == *side)
                .map(|(id, _)| Answer::Veteran(*id)),
            Query::Terminals => Some(Answer::Counts([0, 0])),
            Query::Scoring(index) => Some(Answer::Counts(self.known_counts(*index).unwrap_or_default())),
            Query::Discard(_) | Query::Move(_) | Query::CardCost(_) | Query::Pause(..) => None,
            Query::Strain { .. } => Some(Answer::Amount(0)),
        }
    }

    fn hear(&mut self, message: Message, cx: &mut Context) -> Ruling {
        match message {
            Message::Event(Event::Defeated { figure, group, side, card, .. }) => {
                self.drop_tokens(figure.0, cx);
                self.score_figure(group, figure.1, side, &card, cx)
            }
            Message::Event(Event::GroupDefeated { group, side, .. }) => {
                self.score_group(group.0, side, cx);
                self.reveal_picks(side, group.0, cx)
            }
            Message::Event(Event::Destroyed { object, .. }) => {
                self.field.open_destroyed_door(object.0, cx)?
            }
            Message::Event(Event::AttackAbandoned) | Message::Field(field::Notice::OfferGivenBack { .. }) => {
                self.take_back_cards(cx)
            }
            Message::Field(field::Notice::Errand(errand)) => self.take_errand(*errand, cx)?,
            Message::Event(Event::Strained { figure, amount, fate: StrainFate::OwnerChooses }) => {
                self.offer_to_soak(figure.0, amount, cx)?
            }
            Message::Field(field::Notice::BargainOff(side)) => self.take_back_bargain(side, cx),
            Message::Field(field::Notice::PaymentDue { from, amount }) => self.pay(from, amount, cx),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn end_round(&mut self, cx: &mut Context) -> Ruling {
        // A table that skips the setup questions takes their defaults.
        let may_skip = self.phase == Phase::Setup && !self.field.is_waiting();
        let reason =
            Reason::from("A question is open. Answer it first, or close it with ").command("done", ".");
        cx.require_rule(!self.is_waiting() || may_skip, reason)?;
        let phase = self.phase;
        self.skip_questions(cx)?;
        if self.phase != Phase::Activation
            || phase == Phase::Status
            || self.field.leave_the_round_to_the_rival(cx)?
        {
            return Ok(());
        }
        for side in SIDES.into_iter().filter(|side| self.field.ready_count(*side) > 0) {
            // A script is held only to the other side's activation, which it was never meant to cut short.
            let is_acting = self.field.activation.is_some()
                && self.field.turn() == Some(side)
                && self.field.plays_cards();
            if cx.actor.at_dashboard || is_acting {
                cx.needs_consent(side, "ends the round with its activations left");
            }
        }
        self.field.end_activation_phase(cx)?;
        self.phase = Phase::Status;
        cx.emit(Event::StatusPhaseStarted(self.round));
        self.field.ready_all();
        cx.emit(Notice::AllReadied);
        if let Some(held) = self.terminals_controlled() {
            cx.emit(Notice::TerminalsControlled(held));
        }
        if self.holds_decks {
            self.steps.push(Step::Ask(Query::Terminals));
        } else {
            cx.emit(Notice::RoundDrawAtTable);
        }
        let plays_cards = self.field.plays_cards();
        self.steps
            .extend([Step::BeforeScoring, Step::Pause(Moment::Scoring)].into_iter().filter(|_| plays_cards));
        let scored = self.scoring.iter().enumerate().filter(|(_, scoring)| scoring.when == Timing::RoundEnd);
        self.steps.extend(scored.map(|(index, _)| Step::Ask(Query::Scoring(index))));
        let rest = [
            Step::EndOfRound,
            Step::Pause(Moment::RoundEnd),
            Step::NextRound,
            Step::StartRound,
            Step::Pause(Moment::RoundStart),
        ];
        self.steps.extend(rest.into_iter().filter(|step| plays_cards || !matches!(step, Step::Pause(_))));
        Ok(())
    }

    fn ready_cards(&self, side: Seat) -> usize {
        self.field.groups.values().filter(|group| group.side == side && group.ready > 0).count()
    }

    /// SKM-8.
    pub(super) fn may_pass(&self) -> bool {
        self.field.turn().is_some_and(|side| self.ready_cards(side) < self.ready_cards(side.opponent()))
    }

    pub(super) fn pass(&mut self, cx: &mut Context) -> Ruling {
        cx.require_rule(
            self.phase == Phase::Activation && !self.field.is_waiting(),
            "A question is open. Answer it first.",
        )?;
        self.field.end_activation(cx)?;
        let Some(side) = self.field.turn() else {
            return Refusal::input(
                Reason::from("Everyone has activated. ").command("next", " ends the round."),
            );
        };
        cx.require_seat(side, "pass its turn")?;
        let (own, other) = (self.ready_cards(side), self.ready_cards(side.opponent()));
        cx.require_rule(
            self.may_pass(),
            format!(
                "Passing takes fewer ready cards than the opponent, and {} has {own} to {other}.",
                side.title()
            ),
        )?;
        cx.emit(Notice::Passed { side, ready: own, opponents: other });
        self.field.next_side = side.opponent();
        Ok(())
    }
}
