//! Damage, strain, recovery and defeat (STR, REC, DMG, WND).

use super::{Field, HeroState, Kind, News};
use crate::base::{Id, MAX_AMOUNT, Ruling};
use crate::engine::{Call, LogKind};

impl Field {
    /// Returns how much was suffered: none of it past the figure's Health (DMG-1).
    pub fn suffer_damage(&mut self, id: Id, amount: i32, call: &mut Call) -> Ruling<i32> {
        let figure = self.figure_mut(id)?;
        let before = figure.health_left();
        let suffered = amount.min(before).max(0);
        figure.damage += suffered;
        let lost =
            if suffered < amount { format!(" ({} to spare)", amount - suffered) } else { String::new() };
        call.say(format!(
            "{} suffers {amount} damage: {before} - {suffered} = {} of {} left{lost}.",
            figure.title,
            figure.health_left(),
            figure.health
        ));
        if figure.health_left() <= 0 {
            self.defeat(id, call)?;
        }
        Ok(suffered)
    }

    pub fn recover_damage(&mut self, id: Id, amount: i32, call: &mut Call) -> Ruling {
        let figure = self.figure_mut(id)?;
        let (before, recovered) = (figure.health_left(), amount.min(figure.damage).max(0));
        figure.damage -= recovered;
        let (title, left, health) = (&figure.title, figure.health_left(), figure.health);
        call.say(format!(
            "{title} recovers {recovered} damage: {before} + {recovered} = {left} of {health} left."
        ));
        Ok(())
    }

    /// Strain past a hero's Endurance is damage (STR-2), as is all strain on other figures (STR-4).
    pub fn suffer_strain(&mut self, id: Id, amount: i32, call: &mut Call) -> Ruling {
        if self.mode == crate::content::cards::PlayMode::Skirmish
            && amount > 0
            && self.figure(id)?.kind == Kind::Trooper
        {
            call.say(format!("{} suffers {amount} strain.", self.figure(id)?.title));
            self.news.push(News::Strain { figure: id, amount });
            return Ok(());
        }
        let figure = self.figure_mut(id)?;
        call.rule(
            figure.kind != Kind::Object,
            format!("{} is an object, and objects take no strain.", figure.title),
        )?;
        let held = amount.min(figure.endurance - figure.strain).max(0);
        let overflow = amount - held;
        if figure.is_hero() {
            let before = figure.strain;
            figure.strain += held;
            let rest = if overflow > 0 {
                format!("; {overflow} over Endurance becomes damage")
            } else {
                String::new()
            };
            let (title, strain, endurance) = (&figure.title, figure.strain, figure.endurance);
            call.say(format!(
                "{title} suffers {amount} strain: {before} + {held} = {strain} of {endurance}{rest}."
            ));
        } else {
            call.say(format!("{} has no Endurance, so {amount} strain becomes damage.", figure.title));
        }
        if overflow > 0 {
            self.suffer_damage(id, overflow, call)?;
        }
        Ok(())
    }

    /// A hero's surplus recovers damage (REC-2).
    pub fn recover_strain(&mut self, id: Id, amount: i32, call: &mut Call) -> Ruling {
        let figure = self.figure_mut(id)?;
        call.rule(
            figure.is_hero(),
            format!("Only heroes hold strain, so {} has none to recover.", figure.title),
        )?;
        let (before, recovered) = (figure.strain, amount.min(figure.strain).max(0));
        figure.strain -= recovered;
        let surplus = if figure.is_hero() && figure.damage > 0 { amount - recovered } else { 0 };
        let rest = if surplus > 0 { format!("; the other {surplus} goes to damage") } else { String::new() };
        let (title, strain, endurance) = (&figure.title, figure.strain, figure.endurance);
        call.say(format!(
            "{title} recovers {amount} strain: {before} - {recovered} = {strain} of {endurance}{rest}."
        ));
        if surplus > 0 {
            self.recover_damage(id, surplus, call)?;
        }
        Ok(())
    }

    /// ACT-6.
    pub fn rest(&mut self, id: Id, call: &mut Call) -> Ruling {
        let figure = self.figure(id)?;
        call.say(format!("{} rests.", figure.title));
        self.recover_strain(id, figure.endurance, call)
    }

    /// Health that drops to the damage already suffered defeats the figure (DMG-1).
    pub fn set_health(&mut self, id: Id, health: i32, call: &mut Call) -> Ruling {
        let figure = self.figure_mut(id)?;
        figure.health = health.clamp(1, MAX_AMOUNT);
        figure.damage = figure.damage.min(figure.health);
        if figure.health_left() == 0 && figure.is_on_map() { self.defeat(id, call) } else { Ok(()) }
    }

    /// Strain above the new Endurance is discarded, and causes no damage (WND-2).
    pub fn set_endurance(&mut self, id: Id, endurance: i32) -> Ruling {
        let figure = self.figure_mut(id)?;
        figure.endurance = endurance.clamp(0, MAX_AMOUNT);
        figure.strain = figure.strain.min(figure.endurance);
        Ok(())
    }

    pub fn defeat(&mut self, id: Id, call: &mut Call) -> Ruling {
        let figure = self.figure(id)?.clone();
        match (figure.kind, figure.group, figure.side) {
            (Kind::Hero, ..) if figure.state == HeroState::Healthy => {
                self.set_hero_state(id, HeroState::Wounded, call)
            }
            (Kind::Hero, ..) => self.set_hero_state(id, HeroState::Withdrawn, call),
            (Kind::Trooper, Some(group), Some(side)) => {
                call.log(LogKind::Defeat, format!("{} is defeated.", figure.title));
                if side == crate::base::Seat::Imperial {
                    self.last_fallen = Some((group, figure.card.clone()));
                }
                self.news.push(News::FigureDefeated { group, title: figure.title, side, card: figure.card });
                if let Some((id, group)) = self.take_off(id) {
                    self.news.push(News::GroupDefeated(id, group));
                }
                Ok(())
            }
            _ => {
                call.log(LogKind::Defeat, format!("{} is destroyed.", figure.title));
                self.take_off(id);
                self.news.push(News::Destroyed(figure));
                Ok(())
            }
        }
    }

    /// Flips the sheet, or takes the hero off the map (WND-1, WND-5). Bonuses and hand-set values carry over.
    pub fn set_hero_state(&mut self, id: Id, state: HeroState, call: &mut Call) -> Ruling {
        let printed = |field: &Field| -> Ruling<[i32; 3]> {
            Ok(field
                .sheet_of(field.figure(id)?)
                .map_or([0; 3], |side| [side.health, side.endurance, side.speed]))
        };
        let old = printed(self)?;
        let was = std::mem::replace(&mut self.figure_mut(id)?.state, state);
        let new = printed(self)?;
        let endurance = self.figure(id)?.endurance + new[1] - old[1];
        self.set_endurance(id, endurance)?;
        let stays = self.incapacitates;
        let hero = self.figure_mut(id)?;
        hero.health = (hero.health + new[0] - old[0]).max(1);
        hero.speed = (hero.speed + new[2] - old[2]).max(0);
        hero.damage = if state == HeroState::Withdrawn { hero.health } else { 0 };
        let (title, name, group) = (hero.title.clone(), hero.name.clone(), hero.group);
        let values = format!("Health {}, Endurance {}, Speed {}", hero.health, hero.endurance, hero.speed);
        match state {
            HeroState::Healthy => call.say(format!("{title} is healthy: {values}.")),
            HeroState::Wounded => {
                call.log(
                    LogKind::Defeat,
                    format!("{title} is wounded. Flip the sheet and clear its damage: {values}."),
                );
            }
            HeroState::Withdrawn => {
                hero.conditions.clear();
                let fate = if stays {
                    "is incapacitated. Leave the figure on the map"
                } else {
                    "withdraws. Take the figure off the map"
                };
                call.log(LogKind::Defeat, format!("{title} {fate}."));
            }
        }
        if state > was {
            // DMG-4.
            group.into_iter().for_each(|group| self.cut_activation_short(group));
            self.news.extend((was == HeroState::Healthy).then(|| News::HeroWounded(name.clone())));
            self.news.extend((state == HeroState::Withdrawn).then_some(News::HeroWithdrawn(name)));
        }
        if let (HeroState::Withdrawn, Some(group), false) = (state, group, stays) {
            self.group_mut(group)?.ready = 0;
        }
        Ok(())
    }
}
