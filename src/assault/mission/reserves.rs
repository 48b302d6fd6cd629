//! Reserved groups, which a script or the Imperial player brings in (THR-7, THR-8).

use super::deployment::no_such_card;
use super::{Mission, Notice, Reserve, ScriptedHealth};
use crate::assault::script::Interpreter;
use crate::assault::{Cause, Context};
use crate::base::text::slug;
use crate::base::{Ruling, Seat};
use crate::content::abilities::{CardText, Deck};
use crate::content::cards::{Affiliation, Card};
use crate::content::script::Amount;
use std::sync::Arc;

/// A number is an index into the reserves.
#[derive(Clone, Debug, PartialEq)]
pub enum ReserveEdit {
    Deploy(usize),
    /// Asks for a group that the script has on the map from the start.
    DeployInitial(String),
    Add(Arc<Card>),
    Remove(usize),
}

/// How a script's group differs from its card, and where it goes.
#[derive(Default)]
pub(super) struct Arrival {
    pub point: Option<String>,
    pub place: Option<String>,
    pub health: Option<Amount>,
    pub extra_health: Option<Amount>,
    pub damage: Option<Amount>,
    pub name: Option<String>,
    pub figures: Option<i32>,
    pub side: Option<Seat>,
    pub spots: Vec<String>,
}

impl Mission {
    pub(super) fn edit_reserves(&mut self, edit: ReserveEdit, cx: &mut Context) -> Ruling {
        cx.require_seat(Seat::Imperial, "handle its reserved groups")?;
        match edit {
            ReserveEdit::Deploy(index) | ReserveEdit::Remove(index) if index >= self.reserves.len() => {
                return no_such_card();
            }
            ReserveEdit::Deploy(index) if self.reserves[index].deployed => {
                let is_twin = |other: &Reserve| !other.deployed && other.card == self.reserves[index].card;
                // A player at the dashboard has seen what the script did, and so means another group.
                if let Some(twin) = self.reserves.iter().position(is_twin).filter(|_| !self.is_lenient(cx)) {
                    return self.edit_reserves(ReserveEdit::Deploy(twin), cx);
                }
                self.reserves[index].by_script = false;
                cx.emit(Notice::AlreadyDone(format!(
                    "deployed {}",
                    self.card_title(&self.reserves[index].card)
                )));
            }
            ReserveEdit::Deploy(index) => {
                // To the front, so that it is the one called up of all that play its role.
                let reserve = self.reserves.remove(index);
                self.reserves.insert(0, reserve.clone());
                cx.reveal();
                self.deploy_by_script(&reserve.role, Arrival::default(), &Interpreter::default(), cx)?;
                self.reserves[0].by_script = false;
            }
            ReserveEdit::DeployInitial(card) => {
                cx.emit(Notice::AlreadyDone(format!("placed {}", self.card_title(&card))))
            }
            ReserveEdit::Add(card) => {
                self.field.learn(&card, cx.library);
                self.reserves.push(Reserve {
                    role: card.id.clone(),
                    card: card.id.clone(),
                    ..Reserve::default()
                });
                cx.whisper(Seat::Imperial, Notice::Reserved { card: card.title() });
            }
            ReserveEdit::Remove(index) => {
                let reserve = self.reserves.remove(index);
                cx.whisper(Seat::Imperial, Notice::Unreserved { card: self.card_title(&reserve.card) });
            }
        }
        Ok(())
    }

    /// Scripted deployments are free, and do not activate their point.
    pub(super) fn deploy_by_script(
        &mut self,
        role: &str,
        Arrival { point, place, health, extra_health, damage, name, figures, side, spots }: Arrival,
        interpreter: &Interpreter,
        cx: &mut Context,
    ) -> Ruling {
        let id = self.call_up(role);
        let card = self.field.find_card(&id, cx.library)?;
        let side =
            side.unwrap_or(if card.affiliation == Affiliation::Rebel { Seat::Rebel } else { Seat::Imperial });
        let stands_in_for = (id != role && name.is_none()).then(|| role.into());
        let model = name.is_some().then(|| card.title());
        let card = name.map_or(card.clone(), |name| self.character(&card, name, figures));
        let present =
            self.field.groups.iter().find(|(_, group)| card.unique && group.card == card.id && !group.hero);
        let (moves, group) = match present {
            Some((id, _)) => (true, *id),
            None => (false, self.field.add_group(&card, side, cx)?),
        };
        self.field.group_mut(group)?.stands_in_for = stands_in_for;
        let value =
            |amount: &Option<Amount>| amount.as_ref().map(|amount| interpreter.scene(self).value(amount));
        let printed = card.figures.as_ref().map_or(1, |stats| stats.health);
        let total = value(&health).unwrap_or(printed) + value(&extra_health).unwrap_or(0);
        let (damage, is_extra) = (value(&damage), health.is_none());
        let health =
            health.or(extra_health).map(|source| ScriptedHealth { printed, total, source, is_extra });
        // A place that is only in words is left to the Imperial player.
        let colours = point.clone().map_or_else(|| self.open_points(), |point| vec![point]);
        let (points, is_told) = (self.field.points_of_colour(&colours), point.is_some() || place.is_none());
        cx.emit(Notice::DeployedByScript {
            group: self.field.group(group)?.title.clone(),
            moves,
            point,
            place,
            model,
            health,
        });
        let members = self.field.members(group);
        if !spots.is_empty() {
            self.field.send_to_spots(&members, &spots, cx)?;
        } else if side == Seat::Imperial && is_told {
            self.field.send_to(&members, points, cx)?;
        }
        for figure in members {
            let member = self.field.figure_mut(figure)?;
            member.damage = 0;
            let total = total + member.boost.health;
            self.field.set_health(figure, total, Cause::Script, cx)?;
            if let Some(damage @ 1..) = damage {
                self.field.suffer_damage(figure, damage, Cause::Script, cx)?;
            }
        }
        Ok(())
    }

    /// A card of its own for a named character, with the numbers and abilities of the one that plays it.
    fn character(&mut self, model: &Card, name: String, figures: Option<i32>) -> Arc<Card> {
        let mut card =
            Card { id: slug(&name), name, subname: None, unique: true, reinforce: None, ..model.clone() };
        card.figures.iter_mut().for_each(|stats| stats.count = figures.unwrap_or(stats.count));
        if card.size() == 1 {
            card.cost = model.figure_cost();
        }
        if let Some(text) = self.field.texts.get(&Deck::Deployment.key(&model.id)) {
            let text = CardText { id: card.id.clone(), ..CardText::clone(text) };
            self.field.texts.insert(text.key(), text.into());
        }
        Arc::new(card)
    }

    /// Takes the card that plays `role` out of reserve. A villain who returns keeps the same card.
    fn call_up(&mut self, role: &str) -> String {
        let playing = self.reserves.iter_mut().filter(|reserve| reserve.role == role);
        let Some(reserve) = playing.min_by_key(|reserve| reserve.deployed) else { return role.into() };
        reserve.by_script |= !reserve.deployed;
        reserve.deployed = true;
        reserve.card.clone()
    }
}
