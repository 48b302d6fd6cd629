//! The state machine of a campaign: which stage follows which, and which mission fills a row (CMP-2, CMP-6, SID-2).

use super::{Campaign, Listed, Played, SIDES, Stage};
use crate::base::text::listed;
use crate::base::{Id, Refusal, Ruling, Seat, names};
use crate::content::campaigns::{LogRow, RowKind};
use crate::content::script::{MissionKind, Script};
use crate::engine::{Call, LogKind};
use rand::seq::IteratorRandom;
use serde::{Deserialize, Serialize};

const ACTIVE_SIDE_MISSIONS: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub id: Id,
    pub query: Query,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Query {
    StartingXp,
    /// What a hero's new card does to the numbers.
    Effect(i32, String),
    /// Who takes a Reward card.
    Holder(String),
    /// Which of these allies is earned: ids with titles.
    Ally(Vec<(String, String)>),
    /// Whether a used Agenda is discarded or shuffled back.
    UsedAgenda(String),
    /// The Agendas are over the limit.
    AgendaLimit,
}

pub(super) fn belongs_in(row: &LogRow, script: &Script) -> bool {
    row.options.contains(&script.id) || (row.kind == RowKind::Side && script.kind != MissionKind::Story)
}

impl Campaign {
    pub(super) fn put(&mut self, query: Query, call: &mut Call) {
        self.questions.push(Question { id: call.fresh_id(), query });
    }

    pub(super) fn enter(&mut self, stage: Stage, call: &mut Call) {
        (self.stage, self.stage_id) = (stage, call.fresh_id());
    }

    pub(super) fn current_row(&self) -> Option<&LogRow> {
        self.log.rows.get(usize::try_from(self.row).ok()?)
    }

    /// Moves on to whatever is due: a forced mission, the upgrade stages, or the next row.
    pub(super) fn advance(&mut self, call: &mut Call) -> Ruling {
        self.choices.clear();
        while !self.forced.is_empty() {
            let id = self.forced.remove(0);
            if let Some(script) = call.library.missions.get(&id) {
                call.say(format!(
                    "{} is forced: it is played at once, at the last threat level.",
                    script.name
                ));
                self.prepare(script, true, call);
                return Ok(());
            }
        }
        if self.upgrade_due.is_some() {
            self.begin_rebel_upgrade(call);
            return Ok(());
        }
        while let Some(row) = self.current_row().cloned() {
            let choices = self.candidates(&row, call);
            match (row.kind, &choices[..]) {
                (RowKind::Optional, []) => {
                    call.say(format!(
                        "Row {} is skipped: its mission's pack is not in the collection.",
                        self.row + 1
                    ));
                    self.row += 1;
                    continue;
                }
                (RowKind::Story, [only]) => self.prepare(&call.library.mission(&only.id)?, false, call),
                _ => {
                    self.choices = choices;
                    self.enter(Stage::Mission, call);
                }
            }
            return Ok(());
        }
        self.finish(self.played.last().map_or(Seat::Imperial, |last| last.winner), call);
        Ok(())
    }

    fn candidates(&self, row: &LogRow, call: &Call) -> Vec<Listed> {
        let options = row.options.iter().filter_map(|id| call.library.missions.get(id));
        let options: Vec<Listed> = options
            .filter(|script| row.kind != RowKind::Optional || self.collection.owns(&script.product))
            .map(|script| Listed::of(script))
            .collect();
        let named: Vec<Listed> = options
            .iter()
            .filter(|option| self.next.iter().any(|next| next.id == option.id))
            .cloned()
            .collect();
        match row.kind {
            RowKind::Side => self.active.clone(),
            _ if named.is_empty() => options,
            _ => named,
        }
    }

    pub(super) fn choose(&mut self, call: &mut Call) -> Ruling {
        call.own(Seat::Rebel, "choose the mission")?;
        call.rule(self.stage == Stage::Mission, "The next mission is chosen after the upgrade stages.")?;
        let typed = call.words.word("a mission")?;
        let offered = names::resolve(
            typed,
            "mission",
            self.choices.iter().map(|choice| (&choice.id, choice.id.as_str())),
        );
        let script = names::resolve(offered.unwrap_or(typed), "mission", &call.library.missions)?;
        call.rule(
            self.choices.iter().any(|choice| choice.id == script.id),
            format!("{} is not one of the missions for this row.", script.name),
        )?;
        self.choices.clear();
        self.prepare(script, false, call);
        Ok(())
    }

    /// A skipped row skips its upgrade stages too (MIN-2).
    pub(super) fn skip(&mut self, call: &mut Call) -> Ruling {
        let optional = self.stage == Stage::Mission
            && self.current_row().is_some_and(|row| row.kind == RowKind::Optional || self.choices.is_empty());
        call.rule(optional, "Only an optional mission can be skipped, when it is offered.")?;
        call.say(format!("Row {} is skipped, and its upgrades with it.", self.row + 1));
        self.row += 1;
        self.advance(call)
    }

    pub(super) fn done(&mut self, call: &mut Call) -> Ruling {
        if !self.questions.is_empty() {
            return self.answer(call);
        }
        match self.stage {
            Stage::RebelUpgrade => {
                call.own(Seat::Rebel, "end its upgrades").map(|()| self.begin_imperial_upgrade(call))
            }
            Stage::ImperialUpgrade => self.end_imperial_upgrade(call),
            Stage::Mission if call.words.peek().is_some() => self.choose(call),
            Stage::Mission => {
                call.own(Seat::Rebel, "choose the mission")?;
                match self
                    .choices
                    .first()
                    .filter(|_| self.current_row().is_some_and(|row| row.kind != RowKind::Optional))
                {
                    Some(first) => {
                        call.library.mission(&first.id).map(|script| self.prepare(&script, false, call))
                    }
                    None => self.skip(call),
                }
            }
            Stage::PaperLog => self.advance(call),
            Stage::Over => Refusal::input("The campaign is over."),
        }
    }

    /// Answers the first question from the call's words. With no words, takes the default.
    pub(super) fn answer(&mut self, call: &mut Call) -> Ruling {
        if self.questions.is_empty() {
            return self.done(call);
        }
        let given = call.words.peek().is_some();
        match self.questions.remove(0).query {
            Query::StartingXp => {
                call.own(Seat::Imperial, "answer this")?;
                self.imperial_xp = if given { call.words.amount()? } else { 0 };
                call.say(format!("The Empire starts with {} XP.", self.imperial_xp));
                Ok(())
            }
            Query::Effect(member, card) => self.set_effect(member, &card, call),
            Query::Holder(card) => {
                let member = if given { self.read_member(call)? } else { 0 };
                self.gain_reward_card(member, &card, call)
            }
            Query::Ally(options) => {
                let pick = call
                    .words
                    .next()
                    .map(|typed| names::resolve(typed, "ally", options.iter().map(|(id, _)| (id, id))))
                    .transpose()?;
                pick.or(options.first().map(|(id, _)| id))
                    .into_iter()
                    .for_each(|id| self.earn_ally(id, call));
                Ok(())
            }
            Query::UsedAgenda(id) => {
                call.own(Seat::Imperial, "answer this")?;
                let shuffled = given && call.words.one_of("answer", &["discard", "shuffle"])? == "shuffle";
                self.retire_agenda(&id, shuffled, call);
                Ok(())
            }
            Query::AgendaLimit => self.discard_to_limit(call),
        }
    }

    /// Writes a mission into the log, and works out what it leads to. Rewards are paid elsewhere.
    pub(super) fn write_up(
        &mut self,
        script: &Script,
        forced: bool,
        threat_level: i32,
        winner: Seat,
        call: &mut Call,
    ) {
        let reward = script.reward_for(winner, self.is_mini());
        self.played.push(Played {
            row: (!forced).then_some(self.row),
            mission: Listed::of(script),
            threat_level,
            winner,
        });
        if !reward.next.is_empty() {
            self.next = reward
                .next
                .iter()
                .filter_map(|id| call.library.missions.get(id))
                .map(|next| Listed::of(next))
                .collect();
        }
        let was_active = self.active.iter().any(|active| active.id == script.id);
        self.active.retain(|active| active.id != script.id);
        self.side_deck.retain(|card| card.id != script.id);
        self.agendas_in_play.retain(|id| {
            self.agendas.get(id).is_none_or(|agenda| agenda.mission.as_ref() != Some(&script.id))
        });
        if forced {
            return;
        }
        let was_side = self.current_row().is_some_and(|row| row.kind == RowKind::Side);
        if self.row == 0 {
            self.draw_side_missions(ACTIVE_SIDE_MISSIONS, call);
            let threats = call
                .library
                .missions
                .values()
                .filter(|script| script.kind == MissionKind::Threat && script.product == self.log.id);
            self.active.extend(
                threats
                    .sample(call.dice(), self.log.threats as usize)
                    .into_iter()
                    .map(|script| Listed::of(script)),
            );
        } else if was_active && !matches!(script.kind, MissionKind::Agenda | MissionKind::Threat) {
            self.draw_side_missions(1, call);
        }
        if was_side {
            self.pass_over_agenda_missions(call);
        }
        self.row += 1;
    }

    fn draw_side_missions(&mut self, count: usize, call: &mut Call) {
        let drawn = self.side_deck.split_off(self.side_deck.len().saturating_sub(count));
        if !drawn.is_empty() {
            call.effects.reveals = true;
            call.say(format!("Now active: {}.", listed(drawn.iter().map(|mission| &mission.name), "and")));
        }
        self.active.extend(drawn);
    }

    /// Enters a mission that was played on paper: its result, without its rewards or upgrades.
    pub(super) fn record(&mut self, call: &mut Call) -> Ruling {
        call.rule(
            self.stage == Stage::PaperLog,
            "Missions are recorded while a paper log is being entered.",
        )?;
        let script = names::resolve(call.words.word("a mission")?, "mission", &call.library.missions)?;
        let winner = call.words.seat(SIDES)?;
        call.rule(
            self.played.iter().all(|played| played.mission.id != script.id),
            format!("{} is already in the log.", script.name),
        )?;
        let forced = script.kind == MissionKind::Forced;
        while !forced
            && self
                .current_row()
                .is_some_and(|row| row.kind == RowKind::Optional && !row.options.contains(&script.id))
        {
            self.row += 1;
        }
        let row = self.current_row().ok_or(Refusal::Input("Every row of the log is filled.".into()))?;
        let fits = forced || belongs_in(row, script);
        call.rule(fits, format!("{} does not belong in row {}, a {}.", script.name, self.row + 1, row.kind))?;
        call.say(format!("Recorded: {}, won by the {}.", script.name, winner.title()));
        self.write_up(script, forced, row.threat_level, winner, call);
        Ok(())
    }

    pub(super) fn finish(&mut self, winner: Seat, call: &mut Call) {
        call.log(LogKind::Event, format!("The campaign is over, and the {winner} side has won it."));
        self.winner = Some(winner);
        self.questions.clear();
        self.enter(Stage::Over, call);
    }
}
