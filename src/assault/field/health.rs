//! Damage, strain, recovery and defeat (STR, REC, DMG, WND).

use super::Figure;
use super::{Field, HeroState, Kind, Notice};
use crate::assault::event::StrainFate;
use crate::assault::{Cause, Context, Event};
use crate::base::{Id, MAX_AMOUNT, Ruling, Seat};
use crate::content::abilities::{Moment, Perk};
use crate::content::cards::PlayMode;
use crate::engine::Named;

impl Field {
    /// Returns how much was suffered: none of it past the figure's Health (DMG-1).
    pub fn suffer_damage(&mut self, id: Id, amount: i32, cause: Cause, cx: &mut Context) -> Ruling<i32> {
        if self.is_kept_by(id, Perk::Invulnerable, cx) {
            return Ok(0);
        }
        let figure = self.figure_mut(id)?;
        let suffered = amount.min(figure.health_left()).max(0);
        figure.damage += suffered;
        let (left, health) = (figure.health_left(), figure.health);
        cx.emit(Event::Damaged { figure: self.named(id)?, amount, suffered, left, health, cause });
        if suffered > 0 && self.plays_cards() {
            self.arise_from(Moment::Damaged, id, cause, suffered);
        }
        if left <= 0 && !self.clings_on(id) {
            self.defeat(id, cause, cx)?;
        }
        Ok(suffered)
    }

    pub fn recover_damage(&mut self, id: Id, amount: i32, cx: &mut Context) -> Ruling {
        if self.is_kept_by(id, Perk::NoHealing, cx) {
            return Ok(());
        }
        let figure = self.figure_mut(id)?;
        let recovered = amount.min(figure.damage).max(0);
        figure.damage -= recovered;
        let (left, health) = (figure.health_left(), figure.health);
        cx.emit(Event::Healed { figure: self.named(id)?, recovered, left, health });
        Ok(())
    }

    /// Strain past a hero's Endurance is damage (STR-2), as is all strain on other figures (STR-4).
    pub fn suffer_strain(&mut self, id: Id, amount: i32, cx: &mut Context) -> Ruling {
        let (named, mode) = (self.named(id)?, self.mode);
        let figure = self.figure_mut(id)?;
        if mode == PlayMode::Skirmish && amount > 0 && figure.kind == Kind::CardFigure {
            cx.emit(Event::Strained { figure: named, amount, fate: StrainFate::OwnerChooses });
            if self.plays_cards() {
                self.arise_from(Moment::Strained, id, Cause::Table, amount);
            }
            return Ok(());
        }
        cx.require_rule(
            figure.kind != Kind::Object,
            format!("{named} is an object, and objects take no strain."),
        )?;
        let held = amount.min(figure.endurance - figure.strain).max(0);
        let fate = if figure.is_hero() {
            figure.strain += held;
            StrainFate::Held { held, strain: figure.strain, endurance: figure.endurance }
        } else {
            StrainFate::Damage
        };
        cx.emit(Event::Strained { figure: named, amount, fate });
        if amount > held {
            self.suffer_damage(id, amount - held, Cause::Strain, cx)?;
        }
        Ok(())
    }

    /// A hero's surplus recovers damage (REC-2).
    pub fn recover_strain(&mut self, id: Id, amount: i32, cx: &mut Context) -> Ruling {
        let figure = self.figure_mut(id)?;
        cx.require_rule(
            figure.is_hero(),
            format!("Only heroes hold strain, so {} has none to recover.", figure.title),
        )?;
        let recovered = amount.min(figure.strain).max(0);
        figure.strain -= recovered;
        let surplus = if figure.is_hero() && figure.damage > 0 { amount - recovered } else { 0 };
        let (strain, endurance) = (figure.strain, figure.endurance);
        cx.emit(Event::StrainRecovered {
            figure: self.named(id)?,
            amount,
            recovered,
            strain,
            endurance,
            surplus,
        });
        if surplus > 0 {
            self.recover_damage(id, surplus, cx)?;
        }
        Ok(())
    }

    /// ACT-6.
    pub fn rest(&mut self, id: Id, cx: &mut Context) -> Ruling {
        let figure = self.figure(id)?;
        cx.emit(Notice::Rested { hero: figure.title.clone() });
        self.recover_strain(id, figure.endurance, cx)?;
        self.figure_mut(id)?.rested = true;
        self.arise(Moment::Rested, Some(id));
        Ok(())
    }

    /// Health that drops to the damage already suffered defeats the figure (DMG-1).
    pub fn set_health(&mut self, id: Id, health: i32, cause: Cause, cx: &mut Context) -> Ruling {
        let figure = self.figure_mut(id)?;
        figure.health = health.clamp(1, MAX_AMOUNT);
        figure.damage = figure.damage.min(figure.health);
        if figure.health_left() == 0 && figure.is_on_map() && !self.clings_on(id) {
            self.defeat(id, cause, cx)
        } else {
            Ok(())
        }
    }

    /// Strain above the new Endurance is discarded, and causes no damage (WND-2).
    pub fn set_endurance(&mut self, id: Id, endurance: i32) -> Ruling {
        let figure = self.figure_mut(id)?;
        figure.endurance = endurance.clamp(0, MAX_AMOUNT);
        figure.strain = figure.strain.min(figure.endurance);
        Ok(())
    }

    pub fn defeat(&mut self, id: Id, cause: Cause, cx: &mut Context) -> Ruling {
        let (figure, named) = (self.figure(id)?.clone(), self.named(id)?);
        if figure.kind != Kind::Object {
            self.arise_from(Moment::Defeated, id, cause, 0);
        } else if self.plays_cards() {
            self.arise_from(Moment::Destroyed, id, cause, 0);
        }
        match (figure.kind, figure.group, figure.side) {
            (Kind::Hero, ..) if figure.state == HeroState::Healthy => {
                self.set_hero_state(id, HeroState::Wounded, cause, cx)?
            }
            (Kind::Hero, ..) => self.set_hero_state(id, HeroState::Withdrawn, cause, cx)?,
            (Kind::CardFigure, Some(group), Some(side)) => {
                if side == Seat::Imperial {
                    self.last_fallen = Some((group, figure.card.clone()));
                }
                cx.emit(Event::Defeated { figure: named, group, side, card: figure.card.clone(), cause });
                let wiped_out = self.take_off(id);
                // The last of a group takes its attachments' abilities along, for as long as its defeat can be answered.
                let attached = wiped_out.iter().flat_map(|(_, group)| group.cards.clone());
                self.abilities.fallen.push((
                    id,
                    Figure { cards: figure.cards.iter().cloned().chain(attached).collect(), ..figure },
                ));
                if wiped_out.is_some() {
                    self.arise_from(Moment::GroupDefeated, id, cause, 0);
                }
                if let Some((id, group)) = wiped_out {
                    let role = group.role().into();
                    cx.emit(Event::GroupDefeated {
                        group: Named(id, group.title),
                        side: group.side,
                        card: group.card,
                        role,
                    });
                }
            }
            _ => {
                self.lift_token_under(id);
                self.take_off(id);
                self.abilities.fallen.push((id, figure.clone()));
                cx.emit(Event::Destroyed { object: named, card: figure.card, door: figure.door, cause });
            }
        }
        Ok(())
    }

    /// Health, Endurance and Speed on the side of the sheet that is face up.
    fn printed_values(&self, id: Id) -> Ruling<[i32; 3]> {
        Ok(self.sheet_of(self.figure(id)?).map_or([0; 3], |side| [side.health, side.endurance, side.speed]))
    }

    /// Flips the sheet, or takes the hero off the map (WND-1, WND-5). Bonuses and hand-set values carry over.
    pub fn set_hero_state(&mut self, id: Id, after: HeroState, cause: Cause, cx: &mut Context) -> Ruling {
        if after != HeroState::Withdrawn && !self.can_act(self.figure(id)?) {
            self.lift_figure(id);
        }
        let [old_health, old_endurance, old_speed] = self.printed_values(id)?;
        let before = std::mem::replace(&mut self.figure_mut(id)?.state, after);
        let [health, endurance, speed] = self.printed_values(id)?;
        self.set_endurance(id, self.figure(id)?.endurance + endurance - old_endurance)?;
        let (stays_on_map, withdraws) = (self.incapacitates, after == HeroState::Withdrawn);
        let hero = self.figure_mut(id)?;
        hero.health = (hero.health + health - old_health).max(1);
        hero.speed = (hero.speed + speed - old_speed).max(0);
        hero.damage = if withdraws { hero.health } else { 0 };
        if withdraws {
            hero.conditions.clear();
        }
        cx.emit(Event::HeroStateChanged {
            figure: Named(id, hero.title.clone()),
            hero: hero.name.clone(),
            before,
            after,
            health: hero.health,
            endurance: hero.endurance,
            speed: hero.speed,
            stays_on_map,
            cause,
        });
        let Some(group) = hero.group else { return Ok(()) };
        if after > before {
            // DMG-4.
            self.cut_activation_short(group);
        }
        if withdraws && !stays_on_map {
            self.group_mut(group)?.ready = 0;
        }
        Ok(())
    }
}
