//! The state machine of a game of Legion: its steps and questions, the End Phase, and victory (LEG-END, LEG-WIN).

use super::unit::{Token, VehicleDamage};
use super::{Legion, Outcome, Phase, ROUNDS, SIDES};
use crate::base::names::Keyword;
use crate::base::{Id, MAX_AMOUNT, Refusal, Ruling, Seat};
use crate::content::legion::{BattleEffect, BattleScoring, Rank};
use crate::dice::legion::{DefenseDie, Face};
use crate::engine::{Call, LogKind};
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    Ask(Query),
    Battlefield { quick: bool },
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
    /// What an upgrade adds: to one unit, or to all that have it.
    Upgrade(String, Option<Id>),
    /// The numbers of the units of one name that the library lacks.
    Numbers(String, Vec<Id>),
    Veto(Seat),
    /// Something to do on the table.
    Place(Seat, String),
    Deploy,
    Die(Roll),
    Rally(Id),
    /// Which units a detonation of this mine hits.
    Detonation(i32),
    /// A unit that a mine is about to attack. It is never shown.
    Blasted(Id),
    /// Which units keep all their suppression.
    Exposed,
    Promotion(Seat),
    Scoring(BattleScoring),
}

impl Query {
    /// It may stay open while the game goes on.
    fn can_wait(&self) -> bool {
        matches!(self, Query::Upgrade(..) | Query::Numbers(..))
    }
}

/// What a red defense die is rolled for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Roll {
    Priority,
    VehicleDamage(Id),
}

pub fn throw(faces: &[Face], call: &mut Call) -> Face {
    faces.choose(call.dice()).copied().unwrap_or_default()
}

/// The face that the call names, or else one that the app rolls.
pub fn red_die(call: &mut Call) -> Ruling<Face> {
    match call.words.next() {
        Some(word) => Face::parse_among(word, "face", &[Face::Block, Face::Surge, Face::Blank]),
        None => Ok(throw(&DefenseDie::Red.faces(), call)),
    }
}

impl Legion {
    /// What arises in play comes before any questions that are left over from setup.
    pub(super) fn put(&mut self, query: Query, call: &mut Call) {
        let leftover = self.questions.iter().position(|question| question.query.can_wait());
        let index = leftover.filter(|_| !query.can_wait()).unwrap_or(self.questions.len());
        self.questions.insert(index, Question { id: call.fresh_id(), query });
    }

    pub(super) fn settle(&mut self, call: &mut Call) -> Ruling {
        loop {
            let units = &self.units;
            self.attacks.retain(|_, attack| {
                attack.attacker.iter().chain([&attack.target]).all(|id| units.contains_key(id))
            });
            self.questions.retain(|question| match question.query {
                Query::Rally(id)
                | Query::Blasted(id)
                | Query::Die(Roll::VehicleDamage(id))
                | Query::Upgrade(_, Some(id)) => units.contains_key(&id),
                Query::Numbers(_, ref ids) => ids.iter().any(|id| units.contains_key(id)),
                _ => true,
            });
            // LEG-WIN-4.
            match SIDES.into_iter().filter(|side| self.units_of(*side).next().is_none()).collect::<Vec<_>>()[..]
            {
                _ if self.outcome.is_some() => return Ok(()),
                [side] => self.finish(side.opponent(), format!("{} has no units left.", side.title()), call),
                [_, _] => self.finish_on_points(call),
                _ => {}
            }
            match self.questions.first().map(|question| &question.query) {
                _ if !self.attacks.is_empty() => return Ok(()),
                Some(&Query::Blasted(target)) => {
                    self.questions.remove(0);
                    self.mine_attacks(target, call)?;
                }
                None if !self.steps.is_empty() => {
                    let step = self.steps.remove(0);
                    self.take_step(step, call);
                }
                _ => return Ok(()),
            }
        }
    }

    fn take_step(&mut self, step: Step, call: &mut Call) {
        match step {
            Step::Ask(Query::Veto(_)) if self.rows.iter().all(|row| row.len() < 2) => {}
            Step::Ask(Query::Promotion(side))
                if self.has_commander(side) || self.promotable(side).next().is_none() => {}
            Step::Ask(query) => self.put(query, call),
            Step::Battlefield { quick } => self.set_battlefield(quick, call),
            Step::NextRound if self.round >= ROUNDS => self.finish_on_points(call),
            Step::NextRound => {
                self.round += 1;
                self.take_step(Step::StartRound, call);
            }
            Step::StartRound => {
                (self.phase, self.step_id, self.revealed, self.priority) =
                    (Phase::Command, call.fresh_id(), false, None);
                call.start_round(self.round);
            }
        }
    }

    pub(super) fn end_round(&mut self, call: &mut Call) -> Ruling {
        call.rule(self.attacks.is_empty(), "An attack is under way. Finish or abandon it first.")?;
        call.rule(self.phase != Phase::End, "A question is open. Answer it first, or close it with `done`.")?;
        let phase = self.phase;
        for _ in 0..MAX_AMOUNT {
            self.attacks.clear();
            self.settle(call)?;
            if self.questions.is_empty() && self.attacks.is_empty() {
                break;
            } else if self.attacks.is_empty() {
                self.answer(call)?;
            }
        }
        if phase == Phase::End || self.phase == Phase::Over {
            return Ok(());
        }
        self.end_activation(call)?;
        for id in self.units.iter().filter(|(_, unit)| !unit.activated).map(|(id, _)| *id).collect::<Vec<_>>()
        {
            self.upkeep(id, call)?;
        }
        self.end_phase(call);
        Ok(())
    }

    fn end_phase(&mut self, call: &mut Call) {
        (self.phase, self.drawn) = (Phase::End, None);
        call.log(LogKind::Round, format!("End Phase of round {}.", self.round));
        for side in SIDES {
            let revealed = self.revealed;
            let side = self.side_mut(side);
            side.used.extend(
                side.card.take().filter(|card| revealed && !card.standing).map(|card| card.id.clone()),
            );
            (side.orders_issued, side.dead_tokens) = (0, Vec::new());
        }
        self.resting_labels.clear();
        for unit in self.units.values_mut() {
            unit.tokens.retain(|token, _| {
                !matches!(
                    token,
                    Token::Aim | Token::Dodge | Token::Surge | Token::Standby | Token::Observation
                )
            });
            (unit.ordered, unit.activated, unit.used_objective) = (false, false, false);
        }
        call.say("Aim, dodge, surge and standby tokens are removed.");
        if self.effects().any(|effect| *effect == BattleEffect::LingeringSuppression)
            && self.units.values().any(|unit| unit.suppression > 0)
        {
            self.steps.push(Step::Ask(Query::Exposed));
        } else {
            self.ease_suppression(&[], call);
        }
        let (round, last) = (self.round, self.round >= ROUNDS);
        self.steps.extend(SIDES.into_iter().filter(|_| !last).map(|side| Step::Ask(Query::Promotion(side))));
        let scoring = self
            .battle_cards()
            .flat_map(|card| &card.scoring)
            .filter(|scoring| scoring.round.map_or(last, |due| due == round));
        let scoring: Vec<Step> = scoring.map(|scoring| Step::Ask(Query::Scoring(scoring.clone()))).collect();
        self.steps.extend(scoring.into_iter().chain([Step::NextRound]));
    }

    fn ease_suppression(&mut self, exposed: &[Id], call: &mut Call) {
        for (_, unit) in
            self.units.iter_mut().filter(|(id, unit)| unit.suppression > 0 && !exposed.contains(id))
        {
            unit.suppression -= 1;
            call.say(format!("{} removes 1 suppression: {} left.", unit.title(), unit.suppression));
        }
    }

    pub(super) fn promotable(&self, side: Seat) -> impl Iterator<Item = Id> {
        self.units_of(side).filter(|(_, unit)| unit.card.kind.is_trooper()).map(|(id, _)| *id)
    }

    pub(super) fn done(&mut self, call: &mut Call) -> Ruling {
        if !self.attacks.is_empty() {
            self.apply_attack(call)
        } else if !self.questions.is_empty() {
            self.answer(call)
        } else if self.phase == Phase::Command {
            self.leave_command_step(call)
        } else if self.active.is_some() {
            self.end_activation(call)
        } else if self.side_to_act().is_none() {
            self.end_round(call)
        } else {
            Refusal::input("No question is open and no unit is activating. `next` ends the round.")
        }
    }

    /// Answers the first question from the call's words. With no words, takes the default.
    pub(super) fn answer(&mut self, call: &mut Call) -> Ruling {
        if self.questions.is_empty() || !self.attacks.is_empty() {
            return Refusal::input("No question is open that `answer` fits.");
        }
        let given = call.words.peek().is_some();
        let units =
            |legion: &Legion, call: &mut Call| if given { legion.read_units(call) } else { Ok(Vec::new()) };
        match self.questions.remove(0).query {
            Query::Upgrade(name, unit) => self.answer_upgrade(&name, unit, call)?,
            Query::Numbers(name, ids) => self.answer_numbers(&name, &ids, call)?,
            Query::Veto(side) => self.veto(side, call)?,
            Query::Place(..) | Query::Deploy | Query::Blasted(_) => {}
            Query::Die(Roll::Priority) => {
                let face = red_die(call)?;
                self.roll_for_priority(face, call);
            }
            Query::Die(Roll::VehicleDamage(id)) => {
                let face = red_die(call)?;
                let damage = match face {
                    Face::Block => VehicleDamage::Damaged,
                    Face::Surge => VehicleDamage::WeaponDestroyed,
                    _ => VehicleDamage::Disabled,
                };
                let unit = self.unit_mut(id)?;
                unit.damage = Some(damage);
                call.instruct(format!(
                    "{} has reached its resilience, and rolls {face}: {}.",
                    unit.title(),
                    damage.reminder()
                ));
            }
            Query::Rally(id) => self.rally(id, call)?,
            Query::Detonation(mine) => {
                let targets = units(self, call)?;
                self.detonate(mine, targets, call);
            }
            Query::Exposed => {
                let exposed = units(self, call)?;
                self.ease_suppression(&exposed, call);
            }
            Query::Promotion(side) => {
                call.own(side, "promote its unit")?;
                let pick = units(self, call)?.pop().or(self.promotable(side).next());
                if let Some(id) = pick {
                    call.rule(
                        self.promotable(side).any(|trooper| trooper == id),
                        format!("{} must promote one of its own trooper units.", side.title()),
                    )?;
                    let unit = self.unit_mut(id)?;
                    unit.card.rank = Rank::Commander;
                    call.instruct(format!(
                        "{} is promoted to commander. Swap its order token.",
                        unit.title()
                    ));
                }
            }
            Query::Scoring(scoring) => {
                let held = if given { [call.words.amount()?, call.words.amount()?] } else { [0, 0] };
                call.rule(
                    scoring.of.is_none_or(|all| held[0] + held[1] <= all),
                    format!("There are only {}.", scoring.of.unwrap_or(0)),
                )?;
                for (side, count) in SIDES.into_iter().zip(held) {
                    self.score(
                        side,
                        count * scoring.each,
                        &format!("{}: {count} x {}", scoring.what, scoring.each),
                        call,
                    );
                }
            }
        }
        Ok(())
    }

    pub(super) fn score(&mut self, seat: Seat, change: i32, why: &str, call: &mut Call) {
        let side = self.side_mut(seat);
        let before = side.victory;
        side.victory = (before + change).clamp(0, MAX_AMOUNT);
        call.say(format!("{} victory tokens: {before} {change:+} ({why}) = {}.", seat.title(), side.victory));
    }

    /// LEG-WIN-1 to 3.
    fn finish_on_points(&mut self, call: &mut Call) {
        for (side, tokens) in SIDES
            .into_iter()
            .zip(self.objective_score())
            .filter(|_| !self.objectives.is_empty())
            .collect::<Vec<_>>()
        {
            self.score(side, tokens, "objective tokens", call);
        }
        let standing = |side: &super::Side| (side.victory, side.points_defeated);
        let (blue, red) = (standing(&self.blue), standing(&self.red));
        let tiebreak = match (blue.0 == red.0, blue.1 == red.1) {
            (false, _) => String::new(),
            (true, false) => format!(" Points defeated decide it, {} to {}.", blue.1, red.1),
            (true, true) => " Points defeated are level too, so blue wins.".into(),
        };
        self.finish(
            SIDES[usize::from(red > blue)],
            format!("Victory tokens: blue {}, red {}.{tiebreak}", blue.0, red.0),
            call,
        );
    }

    pub(super) fn finish(&mut self, winner: Seat, reason: String, call: &mut Call) {
        call.log(LogKind::Event, format!("{} wins. {reason}", winner.title()));
        (self.outcome, self.phase, self.active) = (Some(Outcome { winner, reason }), Phase::Over, None);
        self.steps.clear();
        self.questions.clear();
        self.attacks.clear();
    }
}
