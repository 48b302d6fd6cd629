//! The state machine of a mission: setup, the Activation Phase and the Status Phase (RND, STA, ALY).

use super::events::Agenda;
use super::{AllyRule, Mission, Phase};
use crate::base::text::counted;
use crate::base::{Id, MAX_AMOUNT, Ruling, Seat, Viewer};
use crate::content::script::{Effect, Trigger};
use crate::engine::{Call, LogKind, Rules};
use serde::{Deserialize, Serialize};

/// ALY-3.
pub const THREAT_PER_ALLY_STRAIN: i32 = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    Effects(Vec<Effect>),
    Signal(Trigger),
    Ally(String, AllyRule),
    GainThreat,
    ReadyAll,
    EndOfRound,
    /// After the round's own events, which may yet move the limit.
    CheckLimit,
    NextRound,
    StartRound,
}

impl Mission {
    pub(super) fn is_waiting(&self) -> bool {
        self.field.is_waiting() || !self.questions.is_empty()
    }

    /// Runs on from a command to the next question, or to the point where the players act.
    pub(super) fn settle(&mut self, call: &mut Call) -> Ruling {
        self.resolve(Agenda::default(), call)?;
        while !self.is_waiting() && !self.steps.is_empty() {
            let step = self.steps.remove(0);
            let mut agenda = Agenda::default();
            self.take_step(step, &mut agenda, call)?;
            self.resolve(agenda, call)?;
        }
        Ok(())
    }

    fn take_step(&mut self, step: Step, agenda: &mut Agenda, call: &mut Call) -> Ruling {
        match step {
            Step::Effects(effects) => agenda.run(effects),
            Step::Signal(trigger) => self.signal(&[trigger], agenda),
            Step::Ally(card, rule) => {
                self.bring_ally(&card, rule, call)?;
                agenda.run(vec![Effect::OptionalDeployment]);
            }
            Step::GainThreat => self.gain_round_threat(call),
            Step::ReadyAll => {
                self.field.ready_all();
                call.say("All groups and activation tokens are readied.");
            }
            Step::EndOfRound => {
                std::mem::take(&mut self.delayed).into_iter().for_each(|event| agenda.fire(event));
                let mut triggers = vec![Trigger::RoundEnd(self.round), Trigger::EveryRoundEnd];
                triggers.extend((1..=self.round).map(Trigger::EveryRoundEndFrom));
                self.signal(&triggers, agenda);
            }
            Step::CheckLimit if self.round_limit.is_some_and(|limit| self.round >= limit) => {
                self.signal(&[Trigger::RoundLimit], agenda)
            }
            Step::CheckLimit => {}
            Step::NextRound => {
                self.round = (self.round + 1).min(MAX_AMOUNT);
                self.heroic_before = self.heroic;
                self.pass_heroic_token(call)?;
            }
            Step::StartRound => {
                self.phase = Phase::Activation;
                self.field.next_side = Seat::Rebel;
                call.start_round(self.round);
                self.signal(&[Trigger::RoundStart(self.round), Trigger::EveryRoundStart], agenda);
            }
        }
        Ok(())
    }

    /// ALY-2 and ALY-3.
    fn bring_ally(&mut self, card: &str, rule: AllyRule, call: &mut Call) -> Ruling {
        let card = self.field.find_card(card, call.library)?;
        self.ally = Some(self.field.add_group(&card, Seat::Rebel, call)?);
        call.instruct(format!("Place the ally {} at the entrance.", card.title()));
        match rule {
            AllyRule::Standard => self.change_threat(&[(card.cost, "the ally's cost")], call),
            AllyRule::Lothal => {
                self.ally_strain = card.cost / 2;
                self.change_threat(
                    &[(card.cost - self.ally_strain, &format!("half the ally's cost of {}", card.cost))],
                    call,
                );
                call.say(format!(
                    "The Empire sets aside {} for the ally.",
                    counted(self.ally_strain, "strain token")
                ));
            }
        }
        Ok(())
    }

    /// STA-1.
    fn gain_round_threat(&mut self, call: &mut Call) {
        let mut parts = vec![(self.threat_level, "threat level")];
        let reason = format!("ally strain, {} left", self.ally_strain - 1);
        if self.ally_strain > 0 {
            self.ally_strain -= 1;
            parts.push((THREAT_PER_ALLY_STRAIN, &reason));
        }
        self.change_threat(&parts, call);
    }

    /// FEW-2. The token goes round by itself, so that a table which does not track activations is never asked.
    pub(super) fn pass_heroic_token(&mut self, call: &mut Call) -> Ruling {
        let heroes: Vec<Id> =
            self.field.groups.iter().filter(|(_, group)| group.hero).map(|(id, _)| *id).collect();
        let after = heroes.iter().position(|id| Some(*id) == self.heroic).map_or(0, |index| index + 1);
        let mut others =
            heroes.iter().cycle().skip(after).take(heroes.len()).filter(|id| Some(**id) != self.heroic);
        match others.find(|id| self.field.is_on_map(**id)) {
            Some(next) if heroes.len() == 3 => self.give_heroic_token(*next, call),
            _ => Ok(()),
        }
    }

    pub(super) fn give_heroic_token(&mut self, to: Id, call: &mut Call) -> Ruling {
        if let Some(holder) = self.heroic.replace(to) {
            let holder = self.field.group_mut(holder)?;
            holder.allowance -= 1;
            holder.ready = holder.ready.min((holder.allowance - holder.activated).max(0));
        }
        let hero = self.field.group_mut(to)?;
        hero.allowance += 1;
        hero.ready += 1;
        call.say(format!(
            "{} holds the extra activation token. The `heroic` command gives it to another.",
            hero.title
        ));
        Ok(())
    }

    pub(super) fn end_round(&mut self, call: &mut Call) -> Ruling {
        let title = self.dialog(Viewer::PUBLIC).map(|dialog| dialog.title).unwrap_or_default();
        call.rule(
            !self.is_waiting(),
            format!("A question is open ({title}). Answer it first, or close it with `done`."),
        )?;
        // When forced, every open question takes its default. An answer may open more, so the count is bounded.
        for _ in 0..MAX_AMOUNT {
            if !self.is_waiting() {
                break;
            }
            self.answer(call)?;
        }
        if self.phase != Phase::Activation {
            return Ok(());
        }
        self.field.end_activation_phase(call);
        self.phase = Phase::Status;
        call.log(LogKind::Round, format!("Status Phase of round {}.", self.round));
        self.steps = vec![
            Step::Signal(Trigger::StatusPhase),
            Step::GainThreat,
            Step::ReadyAll,
            Step::Effects(vec![Effect::OptionalDeployment]),
            Step::EndOfRound,
            Step::CheckLimit,
            Step::NextRound,
            Step::StartRound,
        ];
        Ok(())
    }

    pub(super) fn done(&mut self, call: &mut Call) -> Ruling {
        match self.is_waiting() {
            true => self.answer(call),
            false if self.field.finish_turn(call)? => self.end_round(call),
            false => Ok(()),
        }
    }
}
