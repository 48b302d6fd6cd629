//! Battle cards: defining the battlefield, and what the cards in play do (LEG-SET-4, LEG-SAB, LEG-ADV, LEG-MINE).

use super::flow::{Query, Question, Step, red_die};
use super::unit::Unit;
use super::{Legion, Phase, SIDES};
use crate::base::text::{capitalised, joined, listed};
use crate::base::{Id, Refusal, Ruling, Seat};
use crate::content::legion::{BattleCard, BattleEffect, BattleKind, UnitKind};
use crate::dice::legion::Face;
use crate::engine::{Call, LogKind};
use crate::view::{Rich, Tone};
use std::sync::Arc;

const TABLE: (i32, i32) = (12, 6);
const MOST_SCOUT: i32 = 3;

impl Legion {
    pub(super) fn battle_cards(&self) -> impl Iterator<Item = &Arc<BattleCard>> {
        self.rows.iter().filter_map(|row| row.first())
    }

    pub(super) fn effects(&self) -> impl Iterator<Item = &BattleEffect> {
        self.battle_cards().filter_map(|card| card.effect.as_ref())
    }

    /// What the card with this kind of effect calls its tokens.
    pub(super) fn token_name(&self, kind: BattleKind) -> String {
        self.battle_cards()
            .filter(|card| card.kind == kind)
            .find_map(|card| card.tokens.as_ref())
            .map_or("Token".into(), |tokens| capitalised(&tokens.name))
    }

    /// Removes the leftmost card of the named row, or passes.
    pub(super) fn veto(&mut self, side: Seat, call: &mut Call) -> Ruling {
        call.own(side, "take its turn with the battle cards")?;
        if call.words.peek().is_none() || call.words.accept("pass") {
            call.say(format!("{} passes.", side.title()));
            return Ok(());
        }
        let kind: BattleKind = call.words.keyword("row")?;
        let row = self
            .rows
            .get_mut(kind as usize)
            .filter(|row| row.len() > 1)
            .ok_or(Refusal::Input("The last card of a row cannot be removed.".into()))?;
        call.say(format!("{} removes {}.", side.title(), row.remove(0).name));
        Ok(())
    }

    /// The objective's setup, then the condition's, then the deployment's (LEG-SET-6, LEG-SET-7).
    pub(super) fn set_battlefield(&mut self, quick: bool, call: &mut Call) {
        self.rows.iter_mut().for_each(|row| row.truncate(1));
        call.log(
            LogKind::Event,
            format!("The battle cards are {}.", listed(self.battle_cards().map(|card| &card.name), "and")),
        );
        let mut cards: Vec<Arc<BattleCard>> = self.battle_cards().cloned().collect();
        cards.sort_by_key(|card| card.kind == BattleKind::Deployment);
        for card in cards {
            card.rules.iter().for_each(|rule| call.instruct(format!("{}: {rule}", card.name)));
            let Some(tokens) = &card.tokens else { continue };
            match card.effect {
                Some(BattleEffect::WoundTokens { start, .. }) => {
                    self.objectives = vec![start; tokens.count as usize]
                }
                Some(BattleEffect::Mines { .. }) => self.mines = vec![0; tokens.count as usize],
                _ => {}
            }
            if quick {
                call.instruct(format!(
                    "Blue first, take turns to place {} {} tokens, each {}.",
                    tokens.count, tokens.name, tokens.place
                ));
                continue;
            }
            let turns = SIDES.into_iter().cycle().zip(1..=tokens.count);
            self.steps.extend(turns.map(|(side, number)| {
                Step::Ask(Query::Place(
                    side,
                    format!("Place {} {number} of {}, {}.", tokens.name, tokens.count, tokens.place),
                ))
            }));
        }
        call.instruct(format!("Blue first, take turns to deploy one unit each.{}", self.scouts()));
        self.steps.extend((!quick).then_some(Step::Ask(Query::Deploy)).into_iter().chain([Step::StartRound]));
    }

    fn scout_bonus(&self, unit: &Unit) -> i32 {
        let applies = self.phase == Phase::Setup && unit.card.kind.is_trooper();
        self.effects()
            .map(|effect| if let (BattleEffect::Scout(value), true) = (effect, applies) { *value } else { 0 })
            .sum()
    }

    /// LEG-ADV-2.
    pub(super) fn scout(&self, unit: &Unit) -> i32 {
        (unit.keyword("Scout") + self.scout_bonus(unit)).min(MOST_SCOUT)
    }

    pub(super) fn is_stationary(&self, unit: &Unit) -> bool {
        unit.keyword("Stationary") > 0 && self.scout_bonus(unit) == 0
    }

    fn scouts(&self) -> String {
        let mut scouts: Vec<String> = self
            .units
            .values()
            .filter(|unit| self.scout(unit) > 0)
            .map(|unit| format!("{} for {}", self.scout(unit), unit.card.name))
            .collect();
        scouts.dedup();
        if scouts.is_empty() { String::new() } else { format!(" Scout: {}.", joined(scouts, ", ")) }
    }

    /// The table from blue's edge, a range band to two columns.
    pub(super) fn zone_map(&self) -> Vec<Rich> {
        let Some(card) = self.battle_cards().find(|card| !card.zones.is_empty()) else { return Vec::new() };
        let is_blue = |x: i32, y: i32| {
            card.zones
                .iter()
                .any(|(left, right, near, far)| (*left..*right).contains(&x) && (*near..*far).contains(&y))
        };
        let cell = |x: i32, y: i32| match (
            is_blue(x, y),
            is_blue(TABLE.0 - 1 - x, if card.mirrored { y } else { TABLE.1 - 1 - y }),
        ) {
            (true, _) => Tone::Side(Seat::Blue).of("B "),
            (_, true) => Tone::Side(Seat::Red).of("R "),
            _ => Tone::Muted.of("· "),
        };
        let edge = |y: i32| {
            Tone::Muted.of(if y == 0 {
                " blue's edge"
            } else if y == TABLE.1 - 1 {
                " red's edge"
            } else {
                ""
            })
        };
        (0..TABLE.1).rev().map(|y| (0..TABLE.0).map(|x| cell(x, y)).chain([edge(y)]).collect()).collect()
    }

    fn wound_token_rules(&self) -> Option<(i32, i32)> {
        self.effects().find_map(|effect| {
            if let BattleEffect::WoundTokens { start, most } = effect { Some((*start, *most)) } else { None }
        })
    }

    /// What the objective tokens would give blue and red if the game ended now (LEG-SAB-4).
    pub(super) fn objective_score(&self) -> [i32; 2] {
        let (start, _) = self.wound_token_rules().unwrap_or_default();
        [1, -1].map(|sign| self.objectives.iter().map(|wounds| (sign * (wounds - start)).max(0)).sum())
    }

    fn read_token_number(&self, count: usize, call: &mut Call) -> Ruling<usize> {
        match call.words.positive()? as usize {
            _ if count == 0 => Refusal::input("No battle card in play has such tokens."),
            number if number > count => Refusal::input(format!("They are numbered 1 to {count}.")),
            number => Ok(number - 1),
        }
    }

    /// LEG-SAB-2 and LEG-SAB-3.
    pub(super) fn work_on_objective(&mut self, call: &mut Call) -> Ruling {
        let (index, change) = (self.read_token_number(self.objectives.len(), call)?, call.words.change()?);
        let (name, (_, most)) =
            (self.token_name(BattleKind::Objective), self.wound_token_rules().unwrap_or_default());
        call.rule(change.abs() == 1, "The action adds or removes one wound.")?;
        if call.words.accept("by") {
            let id = self.read_unit(call)?;
            let activating = self.active == Some(id);
            let unit = self.unit_mut(id)?;
            call.rule(
                unit.card.kind.is_trooper(),
                format!("Only troopers have that action, and {} is a vehicle.", unit.title()),
            )?;
            call.rule(
                !matches!(unit.card.kind, UnitKind::EmplacementTrooper | UnitKind::CreatureTrooper),
                "Emplacement and creature troopers cannot take that action.",
            )?;
            call.rule(
                !(activating && unit.used_objective),
                format!("{} has taken that action in this activation.", unit.title()),
            )?;
            unit.used_objective = activating;
        }
        let before = self.objectives[index];
        call.rule(
            (0..=most).contains(&(before + change)),
            format!("{name} {} has {before} wounds, and holds from 0 to {most}.", index + 1),
        )?;
        self.objectives[index] = (before + change).clamp(0, 99);
        let [blue, red] = self.objective_score();
        call.say(format!(
            "{name} {}: wounds {before} {change:+} = {}. If the game ended now: blue {blue}, red {red}.",
            index + 1,
            self.objectives[index]
        ));
        Ok(())
    }

    /// LEG-MINE-2 to 4.
    pub(super) fn trigger_mine(&mut self, call: &mut Call) -> Ruling {
        let index = self.read_token_number(self.mines.len(), call)?;
        let (unit, name) = (
            self.unit(self.read_unit(call)?)?,
            format!("{} {}", self.token_name(BattleKind::Condition), index + 1),
        );
        call.rule(self.mines[index] == 0, format!("{name} has detonated, and is gone."))?;
        call.rule(
            unit.card.kind != UnitKind::RepulsorVehicle,
            format!("{} is a repulsor vehicle, and does not trigger mines.", unit.title()),
        )?;
        if call.words.accept("rolled") && call.words.peek().is_none() {
            return Refusal::input("Say what the die shows: block, surge or blank.");
        }
        let face = red_die(call)?;
        let (detonations, result) = match face {
            Face::Block => (1, "it detonates, and is then removed"),
            Face::Surge => (2, "it detonates twice, and is then removed"),
            _ => (0, "nothing happens, and it stays"),
        };
        call.say(format!("{} ends a move by {name}, and rolls {face}: {result}.", unit.title()));
        self.mines[index] = detonations;
        (0..detonations).for_each(|_| self.put(Query::Detonation(index as i32 + 1), call));
        Ok(())
    }

    /// Queues an attack on each target, ahead of any second detonation (LEG-MINE-7).
    pub(super) fn detonate(&mut self, mine: i32, targets: Vec<Id>, call: &mut Call) {
        if targets.is_empty() {
            call.say("The detonation is left to the table.");
            self.questions.retain(|question| question.query != Query::Detonation(mine));
        }
        let attacks: Vec<Question> = targets
            .into_iter()
            .map(|target| Question { id: call.fresh_id(), query: Query::Blasted(target) })
            .collect();
        self.questions.splice(..0, attacks);
    }
}
