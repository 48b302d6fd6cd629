//! The commands that change figures in the course of play.

use super::Field;
use crate::base::text::capitalised;
use crate::base::{Id, Refusal, Ruling};
use crate::content::cards::{Condition, PowerToken};
use crate::engine::Topic::{Figures, Round};
use crate::engine::{Call, Command, command, number, spec};

pub static COMMANDS: &[Command<Field>] = &[
    command(spec(Figures, "d", "damage", "{figures} {amount}", "Suffer damage"), |field, call| {
        each_by_amount(field, call, |field, id, amount, call| field.suffer_damage(id, amount, call).map(drop))
    }),
    command(spec(Figures, "r", "heal", "{figures} {amount}", "Recover damage"), |field, call| {
        each_by_amount(field, call, Field::recover_damage)
    }),
    command(
        spec(Figures, "s", "strain", "{figures} {amount}", "Suffer strain; what does not fit is damage"),
        |field, call| each_by_amount(field, call, Field::suffer_strain),
    ),
    command(
        spec(Figures, "S", "recover", "{figures} {amount}", "Recover strain; a surplus recovers damage"),
        |field, call| each_by_amount(field, call, Field::recover_strain),
    ),
    command(
        spec(
            Figures,
            "c",
            "condition",
            "{figures} {condition}",
            "Gain (+stunned) or discard (-stunned) a condition",
        ),
        condition,
    ),
    command(
        spec(
            Figures,
            "t",
            "token",
            "{figures} {token} [drop {type}]",
            "Gain (+block) or discard (-block) a power token",
        ),
        token,
    ),
    command(spec(Figures, "x", "defeat", "{figures}", "Defeat outright"), |field, call| {
        field.read_figures(call)?.into_iter().try_for_each(|id| field.defeat(id, call))
    }),
    command(
        spec(
            Figures,
            "%",
            "distribute",
            "{amount} {thing} {shares}",
            "Share out up to so many of a thing: a=2,b",
        ),
        distribute,
    ),
    command(
        spec(Round, "e", "flip", "{groups}", "Exhaust a ready group, or ready an exhausted one"),
        |field, call| {
            field.read_groups(call)?.into_iter().try_for_each(|id| match field.group(id)?.ready {
                0 => field.ready(id, call),
                _ => exhaust(field, id, call),
            })
        },
    ),
    command(spec(Round, "", "ready", "{groups}", "Ready a group"), |field, call| {
        field.read_groups(call)?.into_iter().try_for_each(|id| field.ready(id, call))
    }),
    command(spec(Round, "", "exhaust", "{groups}", "Exhaust a group, as having activated"), |field, call| {
        field.read_groups(call)?.into_iter().try_for_each(|id| exhaust(field, id, call))
    }),
];

fn each_by_amount(
    field: &mut Field,
    call: &mut Call,
    change: fn(&mut Field, Id, i32, &mut Call) -> Ruling,
) -> Ruling {
    let figures = field.read_figures(call)?;
    let amount = call.words.amount()?;
    figures.into_iter().try_for_each(|id| change(field, id, amount, call))
}

fn exhaust(field: &mut Field, id: Id, call: &mut Call) -> Ruling {
    let group = field.group(id)?;
    call.rule(group.ready > 0, format!("{} is already exhausted.", group.title))?;
    field.exhaust(id, call);
    Ok(())
}

fn condition(field: &mut Field, call: &mut Call) -> Ruling {
    let figures = field.read_figures(call)?;
    let (gain, condition): (bool, Condition) = call.words.signed_keyword("condition")?;
    for id in figures {
        let figure = field.figure(id)?;
        if gain {
            field.gain_condition(id, condition, call)?;
        } else if figure.has(condition) {
            field.discard_condition(id, condition, call);
        } else {
            call.say(format!("{} was not {}.", figure.title, capitalised(condition)));
        }
    }
    Ok(())
}

fn token(field: &mut Field, call: &mut Call) -> Ruling {
    let figures = field.read_figures(call)?;
    let (gain, token): (bool, PowerToken) = call.words.signed_keyword("power token")?;
    let drop =
        if gain && call.words.accept("drop") { Some(call.words.keyword("power token")?) } else { None };
    figures.into_iter().try_for_each(|id| match gain {
        true => field.gain_token(id, token, drop, call),
        false => field.discard_token(id, token, "discards", call),
    })
}

pub const DISTRIBUTABLE: [&str; 8] =
    ["damage", "heal", "strain", "recover", "damage-token", "surge-token", "block-token", "evade-token"];

/// Any figure may get all of it or none, and some may be left over.
fn distribute(field: &mut Field, call: &mut Call) -> Ruling {
    let total = call.words.amount()?;
    let thing = call.words.one_of("thing to distribute", &DISTRIBUTABLE)?;
    let mut shares: Vec<(Id, i32)> = Vec::new();
    for share in call.words.by_ref().flat_map(|word| word.split(',')).filter(|share| !share.is_empty()) {
        let (name, amount) = share.split_once('=').unwrap_or((share, "1"));
        let (id, amount) = (field.find_figure(name)?, number(amount, 0)?);
        match shares.iter_mut().find(|(earlier, _)| *earlier == id) {
            Some((_, sum)) => *sum += amount,
            None => shares.push((id, amount)),
        }
    }
    let given: i32 = shares.iter().map(|(_, amount)| amount).sum();
    call.rule(given <= total, format!("That gives out {given}, and there are only {total} to distribute."))?;
    call.say(format!("{given} of {total} distributed ({thing})."));
    for (id, amount) in shares.into_iter().filter(|(_, amount)| *amount > 0) {
        let figure = field.figure(id)?;
        call.rule(figure.is_on_map(), format!("{} has withdrawn, and is off the map.", figure.title))?;
        match (thing, thing.strip_suffix("-token")) {
            (_, Some(_)) if amount > 9 => {
                return Refusal::input("Give one figure at most 9 power tokens at a time.");
            }
            (_, Some(token)) => {
                let token = crate::base::names::Keyword::parse(token, "power token")?;
                (0..amount).try_for_each(|_| field.gain_token(id, token, None, call))?;
            }
            ("damage", _) => field.suffer_damage(id, amount, call).map(drop)?,
            ("heal", _) => field.recover_damage(id, amount, call)?,
            ("strain", _) => field.suffer_strain(id, amount, call)?,
            _ => field.recover_strain(id, amount, call)?,
        }
    }
    Ok(())
}
