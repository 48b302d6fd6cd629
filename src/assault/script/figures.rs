//! What each effect on figures and objects does.

use super::{Host, Interpreter, Notice};
use crate::assault::field::abilities::Holder;
use crate::assault::field::board::{Leeway, Stride};
use crate::assault::field::{Field, Figure, HeroState};
use crate::assault::{Cause, Context};
use crate::base::text::slug;
use crate::base::{Id, Ruling, Seat};
use crate::content::abilities::CardText;
use crate::content::cards::{Affiliation, Card, Stats, Weapon};
use crate::content::script::{Amount, Effect, Happening, Target};
use std::sync::Arc;

const NOTHING: Amount = Amount::Fixed(0);

impl Interpreter {
    /// Changes each target that is still on the map when its turn comes, if only as an incapacitated hero.
    fn each(
        &self,
        host: &mut dyn Host,
        target: &Target,
        amount: &Amount,
        mut change: impl FnMut(&mut Field, Id, i32) -> Ruling,
    ) -> Ruling {
        let scene = self.scene(host);
        let (targets, amount) = (scene.targets(target), scene.value(amount));
        let field = host.memory().field;
        targets.into_iter().try_for_each(|id| {
            if field.figures.get(&id).is_some_and(|figure| field.can_act(figure)) {
                change(field, id, amount)
            } else {
                Ok(())
            }
        })
    }

    fn each_group(
        &self,
        host: &mut dyn Host,
        target: &Target,
        mut change: impl FnMut(&mut Field, Id) -> Ruling,
    ) -> Ruling {
        self.scene(host).groups(target).into_iter().try_for_each(|id| change(host.memory().field, id))
    }

    /// What is no effect on figures goes to the host.
    pub(super) fn run_on_figures(&mut self, host: &mut dyn Host, effect: Effect, cx: &mut Context) -> Ruling {
        match effect {
            Effect::Object { name, health, defense, block, door, count, spots } => {
                let scene = self.scene(host);
                let (health, count) =
                    (scene.value(&health).max(1), count.map_or(1, |count| scene.value(&count)));
                cx.emit(Notice::ObjectPlaced { name: name.clone(), health, count });
                let object = Figure { title: name, health, defense, block, door, ..Figure::default() };
                let field = host.memory().field;
                let added = field.added_by(|field| field.add_objects(&object, count, cx))?;
                field.send_to_spots(&added, &spots, cx)
            }
            Effect::Figure {
                name,
                side,
                health,
                speed,
                defense,
                attack,
                ranged,
                innate,
                surges,
                armor,
                traits,
                keywords,
                figures,
                unique,
                elite,
                place,
                spots,
            } => {
                let health = self.scene(host).value(&health).max(1);
                cx.emit(Notice::FigurePlaced {
                    name: name.clone(),
                    health,
                    place,
                    count: figures.unwrap_or(1),
                });
                let attack = (!attack.is_empty()).then(|| Weapon {
                    ranged,
                    dice: attack,
                    innate: *innate,
                    surges,
                    ..Weapon::default()
                });
                let figures = Some(Stats {
                    count: figures.unwrap_or(1),
                    health,
                    speed,
                    defense,
                    attack,
                    armor: *armor,
                    keywords,
                    base: None,
                });
                // Neutral, so that it never goes to the Imperial hand.
                let affiliation = Affiliation::Neutral;
                let card = Card {
                    id: slug(&name),
                    name,
                    affiliation,
                    figures,
                    traits,
                    unique,
                    elite,
                    ..Card::default()
                };
                let field = host.memory().field;
                let added = field.added_by(|field| add_figures(field, card, side, health, cx))?;
                field.send_to_spots(&added, &spots, cx)
            }
            Effect::Push(target, spaces) => {
                let scene = self.scene(host);
                let pushed = scene.targets(&target).into_iter().filter_map(|id| scene.field.figures.get(&id));
                let figures: Vec<String> = pushed.map(|figure| figure.title.clone()).collect();
                if !figures.is_empty() {
                    cx.emit(Notice::Pushed { figures, spaces: scene.value(&spaces).max(0) });
                }
                self.give_moves(host, &target, &spaces, Stride::Push)
            }
            Effect::Go(target, spaces) => self.give_moves(host, &target, &spaces, Stride::Spaces),
            Effect::Move(target, points) => self.give_moves(host, &target, &points, Stride::Points),
            Effect::Damage(target, amount) => self.each(host, &target, &amount, |field, id, amount| {
                field.suffer_damage(id, amount.max(0), Cause::Script, cx).map(drop)
            }),
            Effect::Strain(target, amount) => self
                .each(host, &target, &amount, |field, id, amount| field.suffer_strain(id, amount.max(0), cx)),
            Effect::Heal(target, amount) => self.each(host, &target, &amount, |field, id, amount| {
                field.recover_damage(id, amount.max(0), cx)
            }),
            Effect::Recover(target, amount) => self.each(host, &target, &amount, |field, id, amount| {
                field.recover_strain(id, amount.max(0), cx)
            }),
            Effect::AddHealth(target, amount) => self.each(host, &target, &amount, |field, id, amount| {
                let figure = field.figure(id)?;
                let health = (figure.health + amount).max(1);
                cx.emit(Notice::HealthChanged {
                    figure: figure.title.clone(),
                    before: figure.health,
                    after: health,
                });
                field.set_health(id, health, Cause::Script, cx)
            }),
            Effect::Mark(target, marker, amount) => self.each(host, &target, &amount, |field, id, amount| {
                field.change_markers(id, &marker, amount, cx)
            }),
            Effect::Apply(target, condition) => {
                self.each(host, &target, &NOTHING, |field, id, _| field.gain_condition(id, condition, cx))
            }
            Effect::Cure(target, condition) => self.each(host, &target, &NOTHING, |field, id, _| {
                field.discard_condition(id, condition, cx);
                Ok(())
            }),
            Effect::Token(target, token) => {
                self.each(host, &target, &NOTHING, |field, id, _| field.gain_token(id, token, None, cx))
            }
            Effect::Defeat(target) => {
                self.each(host, &target, &NOTHING, |field, id, _| field.defeat(id, Cause::Script, cx))
            }
            Effect::Restore(target) => {
                self.scene(host).targets(&Target::All(vec![Target::Heroes, target])).into_iter().try_for_each(
                    |id| host.memory().field.set_hero_state(id, HeroState::Healthy, Cause::Script, cx),
                )
            }
            Effect::FreeAttack(target) => {
                let name = if self.section.is_empty() { "Mission attack" } else { &self.section };
                self.each(host, &target, &NOTHING, |field, id, _| field.offer_attack(id, name))
            }
            Effect::Remove(target) => self.scene(host).targets(&target).into_iter().try_for_each(|id| {
                let field = host.memory().field;
                let figure = field.figure(id)?;
                cx.emit(Notice::TakenOff { figure: figure.title.clone() });
                if !figure.is_hero() {
                    field.take_off(id);
                }
                Ok(())
            }),
            Effect::Leave(target) => self.move_away(host, &target, true, cx),
            Effect::Return(target) => {
                self.move_away(host, &Target::All(vec![Target::Away, target]), false, cx)
            }
            Effect::Grant(name, Target::Side(side), abilities) => {
                host.memory().field.grant(Holder::Side(side), CardText::granted(&name, &abilities), cx)
            }
            Effect::Grant(name, target, abilities) => {
                self.scene(host).targets(&target).into_iter().try_for_each(|id| {
                    host.memory().field.grant(Holder::Figure(id), CardText::granted(&name, &abilities), cx)
                })
            }
            Effect::Companion(side, id) => host.memory().field.summon(&id, side, cx),
            Effect::Revoke(name) => {
                host.memory().field.revoke(&name);
                Ok(())
            }
            Effect::Ready(target) => {
                self.each_group(host, &target, |field, id| field.turn_group(id, true, cx))
            }
            Effect::Exhaust(target) => {
                self.each_group(host, &target, |field, id| field.turn_group(id, false, cx))
            }
            Effect::Activations(target, count) => {
                self.each_group(host, &target, |field, id| field.set_allowance(id, count))
            }
            effect => host.run_effect(effect, self, cx),
        }
    }

    /// A figure is pushed by its enemies, and an object by those who play against the mission.
    fn give_moves(&self, host: &mut dyn Host, target: &Target, amount: &Amount, stride: Stride) -> Ruling {
        let (name, keeper) =
            (if self.section.is_empty() { "The mission" } else { &self.section }, host.program().keeper());
        self.each(host, target, amount, |field, id, amount| {
            let own = field.figure(id)?.side.or(keeper).unwrap_or(field.first_side);
            let side = if stride == Stride::Push { own.opponent() } else { own };
            field.allow_move(Leeway { figure: id, stride, amount, name: name.into(), side }, true);
            Ok(())
        })
    }

    fn move_away(&mut self, host: &mut dyn Host, target: &Target, is_away: bool, cx: &mut Context) -> Ruling {
        for id in self.scene(host).targets(target) {
            let field = host.memory().field;
            field.set_away(id, is_away)?;
            let figure = field.figure(id)?.title.clone();
            cx.emit(if is_away { Notice::TakenOff { figure } } else { Notice::BroughtBack { figure } });
            if is_away {
                self.signal_for(host, id, Happening::Leaves);
            }
        }
        Ok(())
    }
}

fn add_figures(field: &mut Field, card: Card, side: Seat, health: i32, cx: &mut Context) -> Ruling {
    let group = field.add_group(&Arc::new(card), side, cx)?;
    field.members(group).into_iter().try_for_each(|id| field.set_health(id, health, Cause::Script, cx))
}
