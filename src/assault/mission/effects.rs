//! What each effect, test and amount of the script language does.

use super::events::Agenda;
use super::{Mission, Query, Question};
use crate::assault::field::{Figure, HeroState, Kind};
use crate::base::text::{counted, listed, slug};
use crate::base::{Id, MAX_AMOUNT, Ruling, Seat};
use crate::content::cards::{Affiliation, Card, Stats, Weapon};
use crate::content::script::{Amount, Effect, Target, Test, Trigger};
use crate::engine::Call;
use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

/// The most objects that one effect adds.
const MAX_OBJECTS: i32 = 20;

impl Mission {
    pub(super) fn value(&self, amount: &Amount) -> i32 {
        let value = match amount {
            Amount::Fixed(value) => *value,
            Amount::ThreatLevel(times) => times.saturating_mul(self.threat_level),
            Amount::PerHero(each) => each.saturating_mul(self.field.hero_figures().count() as i32),
            Amount::Round => self.round,
            Amount::Counter(id) => self.counters.get(id).copied().unwrap_or(0),
            Amount::Sum(parts) => parts.iter().fold(0, |sum: i32, part| sum.saturating_add(self.value(part))),
        };
        value.clamp(-MAX_AMOUNT, MAX_AMOUNT)
    }

    pub(super) fn holds(&self, test: &Test) -> bool {
        match test {
            Test::Happened(event) => self.has_happened(event),
            Test::DoorOpen(door) => self.doors.get(door).is_some_and(|door| door.opened > 0),
            Test::InPlay(name) => !self.targets(&Target::Named(name.clone())).is_empty(),
            Test::Carried(token) => self.carriers().any(|(held, figure)| held == token && figure.is_on_map()),
            Test::AllHeroesWounded => self.field.hero_figures().all(|hero| hero.state != HeroState::Healthy),
            Test::AtLeast(left, right) => self.value(left) >= self.value(right),
            Test::Not(inner) => !self.holds(inner),
            Test::All(tests) => tests.iter().all(|test| self.holds(test)),
            Test::Any(tests) => tests.iter().any(|test| self.holds(test)),
        }
    }

    pub(super) fn targets(&self, target: &Target) -> Vec<Id> {
        if let Target::Any(targets) = target {
            let all: BTreeSet<Id> = targets.iter().flat_map(|target| self.targets(target)).collect();
            return all.into_iter().collect();
        }
        self.field.figures_where(|figure| {
            let group = figure.group.and_then(|group| self.field.groups.get(&group));
            figure.is_on_map()
                && match target {
                    Target::Heroes => figure.is_hero(),
                    Target::Carrier(token) => {
                        self.carriers().any(|(held, carrier)| held == token && carrier.name == figure.name)
                    }
                    Target::Any(_) => false,
                    Target::Side(side) => figure.side == Some(*side),
                    Target::Named(name) => group.map_or(figure.card.as_str(), |group| group.role()) == name,
                }
        })
    }

    /// Runs effects until one asks a question. The rest wait with that question.
    pub(super) fn run_effects(
        &mut self,
        effects: Vec<Effect>,
        agenda: &mut Agenda,
        call: &mut Call,
    ) -> Ruling {
        let mut effects = VecDeque::from(effects);
        while let Some(effect) = effects.pop_front().filter(|_| self.outcome.is_none()) {
            let query = match effect {
                Effect::OptionalDeployment => {
                    call.say("The Empire may make an optional deployment.");
                    Query::OptionalDeployment
                }
                Effect::Choose(seat, prompt, options) => Query::Choice(seat, prompt, options),
                Effect::ByTheBook => Query::ByTheBook(agenda.section.clone()),
                Effect::AskNumber(owner, prompt, counter) => Query::Number { owner, prompt, counter },
                Effect::AttributeTest { attribute, need, pass, fail } => {
                    let need = need.map_or(1, |need| self.value(&need).max(1));
                    Query::Test { attribute, need, pass, fail }
                }
                Effect::Carry(token, owner, among) => match self.targets(&among)[..] {
                    [] => continue,
                    [only] => {
                        self.pick_up(&token, only, agenda, call)?;
                        continue;
                    }
                    _ => Query::Carrier { owner, token, among },
                },
                Effect::If(test, then, otherwise) => {
                    effects =
                        if self.holds(&test) { then } else { otherwise }.into_iter().chain(effects).collect();
                    continue;
                }
                effect => {
                    // A script can never trap a game, so an effect that cannot be done is only reported.
                    if let Err(refusal) = self.run_effect(effect, agenda, call) {
                        call.log(
                            crate::engine::LogKind::Warning,
                            format!("One step of the script was skipped: {refusal}"),
                        );
                    }
                    continue;
                }
            };
            self.questions.push(Question { id: call.fresh_id(), query, then: effects.into() });
            break;
        }
        Ok(())
    }

    fn run_effect(&mut self, effect: Effect, agenda: &mut Agenda, call: &mut Call) -> Ruling {
        match effect {
            Effect::Say(text) => call.instruct(text),
            Effect::Rule(text) => {
                call.instruct(&text);
                if !self.rules.contains(&text) {
                    self.rules.push(text);
                }
            }
            Effect::Objective(text) => {
                call.instruct(format!("Objective: {text}."));
                self.objective = text;
            }
            Effect::Threat(amount) => self.change_threat(&[(self.value(&amount), &source(&amount))], call),
            Effect::Deploy { card, at, health, extra_health, damage } => {
                self.deploy_by_script(&card, at, [health, extra_health, damage], call)?
            }
            Effect::Object { name, health, defense, block, door, count } => {
                let health = self.value(&health).max(1);
                call.instruct(format!("{name} can be attacked, and has Health {health}."));
                let object = Figure { title: name, health, defense, block, door, ..Figure::default() };
                for _ in 0..count.map_or(1, |count| self.value(&count).min(MAX_OBJECTS)) {
                    self.field.add_object(object.clone(), call)?;
                }
            }
            Effect::Figure { name, side, health, speed, defense, attack, ranged } => {
                let health = self.value(&health).max(1);
                call.instruct(format!("Place {name} where the mission says. It has Health {health}."));
                let attack =
                    (!attack.is_empty()).then(|| Weapon { ranged, dice: attack, ..Weapon::default() });
                let figures = Some(Stats { count: 1, health, speed, defense, attack, ..Stats::default() });
                // Neutral, so that it never goes to the Imperial hand.
                let card = Card {
                    id: slug(&name),
                    name,
                    affiliation: Affiliation::Neutral,
                    figures,
                    ..Card::default()
                };
                let group = self.field.add_group(&Arc::new(card), side, call)?;
                self.field
                    .members(group)
                    .into_iter()
                    .try_for_each(|id| self.field.set_health(id, health, call))?;
            }
            Effect::Drop(token) => self.put_down(&token, agenda, call),
            Effect::Push(target, spaces) => {
                let pushed = self.targets(&target);
                let titles =
                    pushed.iter().filter_map(|id| self.field.figures.get(id)).map(|figure| &figure.title);
                if !pushed.is_empty() {
                    let spaces = counted(self.value(&spaces).max(0), "space");
                    call.instruct(format!("Push {} up to {spaces}.", listed(titles, "and")));
                }
            }
            Effect::Incapacitation => {
                self.field.incapacitates = true;
                let rule = "A hero who would withdraw stays on the map, incapacitated, and acts only as the mission allows.";
                self.run_effect(Effect::Rule(rule.into()), agenda, call)?;
            }
            Effect::ReplaceTiles { remove, add } => self.replace_tiles(&remove, &add, agenda, call),
            Effect::ActivatePoint(point) => self.set_point(point, true, call),
            Effect::DeactivatePoint(point) => self.set_point(point, false, call),
            Effect::Lock(door, sides) => self.set_lock(&door, &sides, true, call),
            Effect::Unlock(door, sides) => self.set_lock(&door, &sides, false, call),
            Effect::Open(door) => self.swing_open(&door, agenda, call),
            Effect::Close(door) => self.close_door(&door, call),
            Effect::Damage(target, amount) => self.each(&target, &amount, |mission, id, amount| {
                mission.field.suffer_damage(id, amount, call).map(drop)
            })?,
            Effect::Strain(target, amount) => self.each(&target, &amount, |mission, id, amount| {
                mission.field.suffer_strain(id, amount, call)
            })?,
            Effect::Heal(target, amount) => self.each(&target, &amount, |mission, id, amount| {
                mission.field.recover_damage(id, amount, call)
            })?,
            Effect::Apply(target, condition) => {
                self.targets(&target)
                    .into_iter()
                    .try_for_each(|id| self.field.gain_condition(id, condition, call))?;
            }
            Effect::Remove(target) => {
                for id in self.targets(&target) {
                    let figure = self.field.figure(id)?;
                    call.instruct(format!("Take {} off the map.", figure.title));
                    if figure.kind != Kind::Hero {
                        self.field.take_off(id);
                    }
                }
            }
            Effect::Set(counter, amount) => self.set_counter(&counter, self.value(&amount), agenda, call),
            Effect::Add(counter, amount) => {
                let sum = self.value(&Amount::Sum(vec![Amount::Counter(counter.clone()), amount]));
                self.set_counter(&counter, sum, agenda, call);
            }
            Effect::RoundLimit(limit) => self.set_round_limit(limit, call),
            Effect::Fire(event) => agenda.fire(event),
            Effect::Win(side, reason) => self.finish(side, &reason, call),
            Effect::OptionalDeployment
            | Effect::Choose(..)
            | Effect::If(..)
            | Effect::ByTheBook
            | Effect::AskNumber(..)
            | Effect::AttributeTest { .. }
            | Effect::Carry(..) => agenda.run(vec![effect]),
        }
        Ok(())
    }

    fn each(
        &mut self,
        target: &Target,
        amount: &Amount,
        mut change: impl FnMut(&mut Mission, Id, i32) -> Ruling,
    ) -> Ruling {
        let amount = self.value(amount).max(0);
        self.targets(target).into_iter().try_for_each(|id| change(self, id, amount))
    }

    /// Scripted deployments are free, and do not activate their point (THR-7, THR-8).
    pub(super) fn deploy_by_script(
        &mut self,
        role: &str,
        at: Option<String>,
        changes: [Option<Amount>; 3],
        call: &mut Call,
    ) -> Ruling {
        let id = self.call_up(role);
        let card = self.field.find_card(&id, call.library)?;
        let side = if card.affiliation == Affiliation::Rebel { Seat::Rebel } else { Seat::Imperial };
        let present =
            self.field.groups.iter().find(|(_, group)| card.unique && group.card == card.id && !group.hero);
        let (verb, group) = match present {
            Some((id, _)) => ("Move", *id),
            None => ("Place", self.field.add_group(&card, side, call)?),
        };
        self.field.group_mut(group)?.stands_in_for = (id != role).then(|| role.into());
        let [health, extra, damage] = changes;
        let printed = card.figures.as_ref().map_or(1, |stats| stats.health);
        let total = health.as_ref().map_or(printed, |health| self.value(health))
            + extra.as_ref().map_or(0, |extra| self.value(extra));
        let working = match (&health, &extra) {
            (None, None) => String::new(),
            (None, Some(extra)) => {
                format!(" Health {printed} {:+} ({}) = {total}.", self.value(extra), source(extra))
            }
            (Some(health), _) => format!(" Health {total} ({}), in place of {printed}.", source(health)),
        };
        let place = at.map_or("where the mission says".into(), |point| format!("at the {point} point"));
        call.instruct(format!("{verb} {} {place}.{working}", self.field.group(group)?.title));
        for figure in self.field.members(group) {
            self.field.figure_mut(figure)?.damage = 0;
            self.field.set_health(figure, total, call)?;
            if let Some(damage) = &damage {
                self.field.suffer_damage(figure, self.value(damage).max(0), call)?;
            }
        }
        Ok(())
    }

    /// Takes the card that plays `role` out of reserve. A villain who returns keeps the same card.
    fn call_up(&mut self, role: &str) -> String {
        let reserve = self
            .reserves
            .iter_mut()
            .filter(|reserve| reserve.role == role)
            .min_by_key(|reserve| reserve.deployed);
        reserve.map_or(role.into(), |reserve| {
            reserve.deployed = true;
            reserve.card.clone()
        })
    }

    pub(super) fn is_secret_counter(&self, id: &str) -> bool {
        self.script.counters.iter().any(|counter| counter.id == id && counter.secret)
    }

    pub(super) fn set_counter(&mut self, id: &str, value: i32, agenda: &mut Agenda, call: &mut Call) {
        let value = value.clamp(-MAX_AMOUNT, MAX_AMOUNT);
        let before = self.counters.insert(id.into(), value).unwrap_or(0);
        let text = format!("Counter {id}: {before} {:+} = {value}.", value - before);
        if self.is_secret_counter(id) {
            call.whisper(Seat::Imperial, text)
        } else {
            call.say(text)
        }
        let script = self.script.clone();
        let triggers = script.events.iter().flat_map(|event| &event.when);
        let reached = triggers.filter(|trigger| matches!(trigger, Trigger::CounterReaches(counter, at) if counter == id && before < *at && *at <= value));
        self.signal(&reached.cloned().collect::<Vec<_>>(), agenda);
    }

    pub(super) fn set_round_limit(&mut self, limit: Option<i32>, call: &mut Call) {
        self.round_limit = limit;
        call.instruct(limit.map_or("The mission has no round limit now.".into(), |limit| {
            format!("Round {limit} is now the last.")
        }));
    }
}

/// Where an amount comes from, for the log's arithmetic.
fn source(amount: &Amount) -> String {
    match amount {
        Amount::ThreatLevel(1) => "threat level".into(),
        Amount::ThreatLevel(times) => format!("{times} x threat level"),
        Amount::PerHero(each) => format!("{each} per hero"),
        Amount::Round => "round number".into(),
        Amount::Fixed(_) | Amount::Counter(_) | Amount::Sum(_) => "mission rule".into(),
    }
}
