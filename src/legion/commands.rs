//! The commands of play in Legion. Each has the key that its like has in Imperial Assault.

use super::unit::{Token, VehicleDamage};
use super::{Legion, SIDES};
use crate::base::{Id, Refusal, Ruling};
use crate::engine::Topic::{Attacks, Figures, Round, Score};
use crate::engine::{Call, Command, command, common, spec};

pub static COMMANDS: &[Command<Legion>] = &[
    command(spec(Figures, "d", "damage", "{units} {amount}", "Suffer wounds, miniature by miniature"), wound),
    command(spec(Figures, "", "wound", "{units} {amount}", "The same as damage"), wound),
    command(
        spec(
            Figures,
            "r",
            "heal",
            "{units} {amount}",
            "Remove wounds, restoring miniatures if there are enough",
        ),
        |legion, call| {
            each(legion, call, |legion, id, amount, call| {
                let unit = legion.unit_mut(id)?;
                unit.hurt = (unit.hurt - amount.abs()).max(0);
                call.say(format!(
                    "{} recovers: {} of {} wounds left.",
                    unit.title(),
                    unit.full_health() - unit.hurt,
                    unit.full_health()
                ));
                Ok(())
            })
        },
    ),
    command(
        spec(Figures, "s", "suppress", "{units} {amount}", "Gain (+1) or remove (-1) suppression"),
        |legion, call| each(legion, call, Legion::suppress),
    ),
    command(spec(Figures, "S", "recover", "{units} {amount}", "Remove suppression"), |legion, call| {
        each(legion, call, |legion, id, amount, call| legion.suppress(id, -amount.abs(), call))
    }),
    command(
        spec(Figures, "z", "rest", "{units}", "Take the recover action: remove all suppression"),
        |legion, call| {
            legion
                .read_units(call)?
                .into_iter()
                .try_for_each(|id| legion.suppress(id, -legion.unit(id)?.suppression, call))
        },
    ),
    command(spec(Figures, "t", "token", "{units} {token}", "Gain (+aim) or spend (-aim) a token"), token),
    command(
        spec(
            Figures,
            "c",
            "condition",
            "{units} {vehicle-damage}",
            "Give (+damaged) or repair (-damaged) vehicle damage",
        ),
        |legion, call| {
            let units = legion.read_units(call)?;
            let (gain, damage): (bool, VehicleDamage) =
                call.words.signed_keyword("kind of vehicle damage")?;
            for id in units {
                let unit = legion.unit_mut(id)?;
                call.rule(!unit.card.kind.is_trooper(), format!("{} is no vehicle.", unit.title()))?;
                unit.damage = gain.then_some(damage);
                call.say(format!("{}: {}.", unit.title(), if gain { damage.reminder() } else { "repaired" }));
            }
            Ok(())
        },
    ),
    command(spec(Figures, "x", "defeat", "{units}", "Defeat a whole unit"), |legion, call| {
        legion.read_units(call)?.into_iter().try_for_each(|id| legion.defeat(id, call))
    }),
    command(
        spec(
            Attacks,
            "a",
            "attack",
            "{attacker} {target} [weapon {weapon}] [cover {cover}]",
            "Attack a unit",
        ),
        Legion::start_attack,
    ),
    command(
        spec(
            Attacks,
            "",
            "declare",
            "{declaration}",
            "Change the attack's weapons, dice, keywords, cover or tokens",
        ),
        |legion, call| legion.edit_attack(call, Legion::declare),
    ),
    command(common::ROLLED, |legion, call| {
        if legion.is_rolling_for_a_question() {
            legion.answer(call)
        } else {
            legion.edit_attack(call, Legion::enter_dice)
        }
    }),
    command(common::ROLL, |legion, call| {
        if legion.is_rolling_for_a_question() {
            legion.answer(call)
        } else {
            legion.edit_attack(call, Legion::roll_dice)
        }
    }),
    command(common::ABANDON, Legion::abandon),
    command(
        spec(Round, "p", "command", "{side} {command-card}", "Pick a command card, in secret"),
        Legion::play_card,
    ),
    command(spec(Round, "O", "order", "{units}", "Issue an order"), Legion::issue_orders),
    command(spec(Round, "C", "draw", "", "Draw an order token from the pool"), Legion::draw),
    command(common::ACTIVATE, Legion::activate),
    command(spec(Round, "e", "flip", "{units}", "Mark a unit as activated, or as not"), |legion, call| {
        for id in legion.read_units(call)? {
            let unit = legion.unit_mut(id)?;
            if std::mem::take(&mut unit.activated) {
                call.say(format!("{} is yet to activate.", unit.title()));
            } else {
                legion.drawn = None;
                legion.exhaust(id, call)?;
            }
        }
        Ok(())
    }),
    command(common::DONE, Legion::done),
    command(common::ANSWER, Legion::answer),
    command(common::NEXT, Legion::end_round),
    command(common::CONCEDE, |legion, call| {
        common::concession(SIDES, call).map(|(winner, reason)| legion.finish(winner, reason, call))
    }),
    command(common::END, |legion, call| {
        common::declaration(SIDES, call).map(|(winner, reason)| legion.finish(winner, reason, call))
    }),
    command(
        spec(Score, "+ -", "victory", "{side} {change}", "Gain (+1) or lose (-1) victory tokens"),
        |legion, call| {
            let (side, change) = (call.words.seat(SIDES)?, call.words.change()?);
            legion.score(side, change, "by hand", call);
            Ok(())
        },
    ),
    command(
        spec(
            Score,
            "o",
            "vaporator",
            "{objective} {repair} [by {unit}]",
            "Add (+1) or remove (-1) a wound on an objective token",
        ),
        Legion::work_on_objective,
    ),
    command(
        spec(
            Score,
            "b",
            "mine",
            "{mine} {unit} {mine-roll}",
            "A unit ends a move by a mine; `rolled block` gives a real die",
        ),
        Legion::trigger_mine,
    ),
];

impl Legion {
    fn is_rolling_for_a_question(&self) -> bool {
        use super::flow::Query;
        self.attacks.is_empty()
            && self
                .questions
                .first()
                .is_some_and(|question| matches!(question.query, Query::Die(_) | Query::Rally(_)))
    }
}

fn each(
    legion: &mut Legion,
    call: &mut Call,
    change: fn(&mut Legion, Id, i32, &mut Call) -> Ruling,
) -> Ruling {
    let (units, amount) = (legion.read_units(call)?, call.words.change()?);
    units.into_iter().try_for_each(|id| change(legion, id, amount, call))
}

fn wound(legion: &mut Legion, call: &mut Call) -> Ruling {
    let (units, wounds) = (legion.read_units(call)?, call.words.amount()?);
    units.into_iter().try_for_each(|id| legion.wound(id, wounds, call))
}

fn token(legion: &mut Legion, call: &mut Call) -> Ruling {
    let units = legion.read_units(call)?;
    let (gain, token): (bool, Token) = call.words.signed_keyword("token")?;
    for id in units {
        let unit = legion.unit_mut(id)?;
        if !gain && unit.count(token) == 0 {
            return Refusal::input(format!("{} has no {token} token.", unit.title()));
        }
        let barred =
            unit.count(token) > 0 || unit.card.kind == crate::content::legion::UnitKind::RepulsorVehicle;
        call.rule(
            !(gain && token == Token::Standby && barred),
            "A unit holds one standby token at most, and a repulsor vehicle none.",
        )?;
        unit.change_tokens(token, if gain { 1 } else { -1 });
        call.say(format!(
            "{} {} a token: {token}, now {}.",
            unit.title(),
            if gain { "gains" } else { "spends" },
            unit.count(token)
        ));
    }
    Ok(())
}
