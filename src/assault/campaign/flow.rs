//! The state machine of a campaign: which stage follows which, and which mission fills a row (CMP-2, CMP-6, SID-2).

use super::{Campaign, Listed, Notice, Played, Stage};
use crate::assault::{Context, Event};
use crate::base::{Refusal, Ruling, Seat};
use crate::content::campaigns::{LogRow, RowKind};
use crate::content::script::{MissionKind, Script};
use rand::seq::IteratorRandom;
use std::sync::Arc;

const ACTIVE_SIDE_MISSIONS: usize = 2;

pub(super) fn belongs_in(row: &LogRow, script: &Script) -> bool {
    row.options.contains(&script.id) || (row.kind == RowKind::Side && script.kind != MissionKind::Story)
}

impl Campaign {
    pub(super) fn enter(&mut self, stage: Stage, cx: &mut Context) {
        (self.stage, self.stage_id) = (stage, cx.fresh_id());
    }

    pub(super) fn current_row(&self) -> Option<&LogRow> {
        self.log.rows.get(usize::try_from(self.row).ok()?)
    }

    /// Moves on to whatever is due: a forced mission, the upgrade stages, or the next row.
    pub(super) fn move_on(&mut self, cx: &mut Context) -> Ruling {
        self.choices.clear();
        while !self.forced.is_empty() {
            let id = self.forced.remove(0);
            if let Some(script) = cx.library.missions().get(&id) {
                cx.emit(Notice::MissionForced { mission: script.name.clone() });
                self.prepare(script, true, cx);
                return Ok(());
            }
        }
        if self.upgrade_due.is_some() {
            self.begin_rebel_upgrade(cx);
            return Ok(());
        }
        while let Some(row) = self.current_row().cloned() {
            let choices = self.candidates(&row, cx);
            match (row.kind, &choices[..]) {
                (RowKind::Optional, []) => {
                    cx.emit(Notice::RowLacksPack { row: self.row + 1 });
                    self.row += 1;
                    continue;
                }
                (RowKind::Story, [only]) => self.prepare(&cx.library.mission(&only.id)?, false, cx),
                _ => {
                    self.choices = choices;
                    self.enter(Stage::Mission, cx);
                }
            }
            return Ok(());
        }
        self.finish(self.played.last().map_or(Seat::Imperial, |last| last.winner), cx);
        Ok(())
    }

    fn candidates(&self, row: &LogRow, cx: &Context) -> Vec<Listed> {
        let options = row.options.iter().filter_map(|id| cx.library.missions().get(id));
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

    pub(super) fn choose(&mut self, script: &Arc<Script>, cx: &mut Context) -> Ruling {
        cx.require_seat(Seat::Rebel, "choose the mission")?;
        cx.require_rule(
            self.stage == Stage::Mission,
            "The next mission is chosen after the upgrade stages.",
        )?;
        cx.require_rule(
            self.choices.iter().any(|choice| choice.id == script.id),
            format!("{} is not one of the missions for this row.", script.name),
        )?;
        self.choices.clear();
        self.prepare(script, false, cx);
        Ok(())
    }

    /// A skipped row skips its upgrade stages too (MIN-2).
    pub(super) fn skip(&mut self, cx: &mut Context) -> Ruling {
        let optional = self.stage == Stage::Mission
            && self.current_row().is_some_and(|row| row.kind == RowKind::Optional || self.choices.is_empty());
        cx.require_rule(optional, "Only an optional mission can be skipped, when it is offered.")?;
        cx.emit(Notice::RowSkipped { row: self.row + 1 });
        self.row += 1;
        self.move_on(cx)
    }

    /// Writes a mission into the log, and works out what it leads to. Rewards are paid elsewhere.
    pub(super) fn write_up(
        &mut self,
        script: &Script,
        forced: bool,
        threat_level: i32,
        winner: Seat,
        cx: &mut Context,
    ) {
        let reward = script.reward_for(winner, self.is_mini());
        self.played.push(Played {
            row: (!forced).then_some(self.row),
            mission: Listed::of(script),
            threat_level,
            winner,
        });
        self.lead_to(&reward.next, cx.library);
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
            self.draw_side_missions(ACTIVE_SIDE_MISSIONS, cx);
            let threats = cx
                .library
                .missions()
                .values()
                .filter(|script| script.kind == MissionKind::Threat && script.product == self.log.id);
            self.active.extend(
                threats
                    .sample(cx.dice(), self.log.threats as usize)
                    .into_iter()
                    .map(|script| Listed::of(script)),
            );
        } else if was_active && !matches!(script.kind, MissionKind::Agenda | MissionKind::Threat) {
            self.draw_side_missions(1, cx);
        }
        if was_side {
            self.pass_over_agenda_missions(cx);
        }
        self.row += 1;
    }

    fn draw_side_missions(&mut self, count: usize, cx: &mut Context) {
        let drawn = self.side_deck.split_off(self.side_deck.len().saturating_sub(count));
        if !drawn.is_empty() {
            cx.reveal();
            cx.emit(Notice::SideMissionsDrawn(drawn.iter().map(|mission| mission.name.clone()).collect()));
        }
        self.active.extend(drawn);
    }

    /// Enters a mission that was played on paper: its result, without its rewards or upgrades.
    pub(super) fn record(&mut self, script: &Script, winner: Seat, cx: &mut Context) -> Ruling {
        cx.require_rule(
            self.stage == Stage::PaperLog,
            "Missions are recorded while a paper log is being entered.",
        )?;
        cx.require_rule(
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
        cx.require_rule(
            fits,
            format!("{} does not belong in row {}, a {}.", script.name, self.row + 1, row.kind),
        )?;
        cx.emit(Notice::Recorded { mission: script.name.clone(), winner });
        self.write_up(script, forced, row.threat_level, winner, cx);
        Ok(())
    }

    pub(super) fn finish(&mut self, winner: Seat, cx: &mut Context) {
        cx.emit(Event::CampaignEnded { winner });
        self.winner = Some(winner);
        self.questions.clear();
        self.enter(Stage::Over, cx);
    }
}
