//! The commands of a skirmish.

use super::{SIDES, Skirmish};
use crate::assault::Phase;
use crate::assault::field::FIGURE_VALUES;
use crate::base::{MAX_AMOUNT, Refusal, Ruling};
use crate::content::cards::AbilityRule;
use crate::content::skirmishes::{Scoring, Timing};
use crate::engine::Topic::{Round, Score};
use crate::engine::{Call, Command, command, common, spec};

pub static COMMANDS: &[Command<Skirmish>] = &[
    command(common::ACTIVATE, |skirmish, call| {
        let group = skirmish.field.read_group(call)?;
        call.rule(
            skirmish.phase == Phase::Activation,
            "Groups activate in the Activation Phase. Close the open question first.",
        )?;
        skirmish.field.activate(group, call)
    }),
    command(common::DONE, Skirmish::done),
    command(common::ANSWER, Skirmish::answer),
    command(common::NEXT, Skirmish::end_round),
    command(common::SET, set),
    command(common::CONCEDE, |skirmish, call| {
        let (winner, reason) = common::concession(SIDES, call)?;
        skirmish.finish(winner, reason, call);
        Ok(())
    }),
    command(common::END, |skirmish, call| {
        let (winner, reason) = common::declaration(SIDES, call)?;
        skirmish.finish(winner, reason, call);
        Ok(())
    }),
    command(
        spec(Round, ".", "pass", "", "Pass the turn, with fewer ready cards than the opponent"),
        Skirmish::pass,
    ),
    command(spec(Round, "", "time", "", "Call time: this round is the last"), |skirmish, call| {
        skirmish.last_round = true;
        call.instruct("Time is called. Finish this round; the higher total then wins.");
        Ok(())
    }),
    command(spec(Score, "+ -", "vp", "{side} {change}", "Gain (+2) or lose (-2) VPs"), |skirmish, call| {
        let (side, change) = (call.words.seat(SIDES)?, call.words.change()?);
        skirmish.change_vps(side, change, false, "by hand", call);
        Ok(())
    }),
    command(
        spec(Score, "o", "award", "{side} {award}", "Score one of the mission's awards, by its number"),
        award,
    ),
    command(
        spec(Score, "O", "provisional", "{side} {amount}", "Set the VPs that count only while a state lasts"),
        |skirmish, call| {
            let (side, vps) = (call.words.seat(SIDES)?, call.words.amount()?);
            let player = skirmish.player_mut(side);
            player.provisional = vps;
            call.say(format!(
                "{} VPs: {} banked + {vps} provisional = {}.",
                side.title(),
                player.banked(),
                player.total()
            ));
            Ok(())
        },
    ),
    command(spec(Score, "$", "spend", "{side} {amount}", "Spend VPs on an ability"), |skirmish, call| {
        let (side, amount) = (call.words.seat(SIDES)?, call.words.amount()?);
        skirmish.check_funds(side, amount, call)?;
        skirmish.change_vps(side, -amount, false, "spent", call);
        Ok(())
    }),
    command(
        spec(
            Score,
            "P",
            "pay",
            "{side} {payee} {amount} [forced]",
            "Pay the opponent VPs; if forced, as many as there are",
        ),
        |skirmish, call| {
            let (from, to, amount) = (call.words.seat(SIDES)?, call.words.seat(SIDES)?, call.words.amount()?);
            if from == to {
                return Refusal::input("A player pays the opponent, and not themselves.");
            }
            let forced = call.words.accept("forced");
            skirmish.pay(from, amount, forced, call)
        },
    ),
    command(spec(Score, "y", "seize", "{figure}", "Use a figure's once-a-game ability to take VPs"), seize),
    command(
        spec(Score, "b", "boon", "{figure} {boon}", "Hand over a mission token, for movement or Pierce"),
        boon,
    ),
    command(spec(Score, "p", "play", "{side} {command-card}", "Play a Command card"), Skirmish::play_card),
    command(spec(Score, "C", "draw", "{side} {amount}", "Draw Command cards"), |skirmish, call| {
        let side = call.words.seat(SIDES)?;
        call.own(side, "draw its cards")?;
        let count = if call.words.peek().is_some() { call.words.positive()? } else { 1 };
        skirmish.draw(side, count, call);
        Ok(())
    }),
    command(
        spec(Score, "D", "discard", "{side} {held-card}", "Discard a Command card from the hand"),
        |skirmish, call| {
            let side = call.words.seat(SIDES)?;
            if skirmish.player(side).hand.is_empty() {
                Refusal::input(format!("Holotable holds no cards for {}.", side.title()))
            } else {
                skirmish.discard(side, call)
            }
        },
    ),
];

fn award(skirmish: &mut Skirmish, call: &mut Call) -> Ruling {
    let side = call.words.seat(SIDES)?;
    let number = if call.words.peek().is_some() { call.words.positive()? } else { 1 };
    match skirmish.scoring.get(number as usize - 1).cloned() {
        Some(Scoring { vps: Some(vps), what, .. }) => skirmish.change_vps(side, vps, false, &what, call),
        Some(Scoring { what, .. }) => {
            let vps = call.words.amount()?;
            skirmish.change_vps(side, vps, false, &what, call)
        }
        None => return Refusal::input("This mission has no such award. `vp` gives any amount."),
    };
    Ok(())
}

/// It is worded as a loss and a gain, so the gain is whole even where the loss is not.
fn seize(skirmish: &mut Skirmish, call: &mut Call) -> Ruling {
    let figure = skirmish.field.read_figure(call)?;
    let figure = skirmish.field.figure(figure)?;
    let mut abilities = skirmish.field.abilities_of(figure).iter();
    let found = abilities.find_map(|ability| {
        if let Some(AbilityRule::TakeVps(vps)) = ability.rule {
            Some((ability.name.clone(), i32::from(vps)))
        } else {
            None
        }
    });
    let (Some((name, vps)), Some(side)) = (found, figure.side) else {
        return Refusal::input(format!("{} has no ability that takes VPs.", figure.title));
    };
    call.rule(!skirmish.player(side).used_abilities.contains(&name), format!("{name} is used once a game."))?;
    skirmish.change_vps(side.opponent(), -vps, false, &name, call);
    skirmish.change_vps(side, vps, false, &name, call);
    skirmish.player_mut(side).used_abilities.push(name);
    Ok(())
}

fn boon(skirmish: &mut Skirmish, call: &mut Call) -> Ruling {
    let id = skirmish.field.read_figure(call)?;
    let figure = skirmish.field.figure(id)?;
    let (Some(boons), Some(side)) =
        (skirmish.mission.as_ref().and_then(|mission| mission.boons.clone()), figure.side)
    else {
        return Refusal::input("That needs a figure, and a mission with tokens to hand over.");
    };
    let title = figure.title.clone();
    call.rule(
        skirmish.field.is_activating(id) || skirmish.field.activation.is_none(),
        format!("{title} is not activating."),
    )?;
    call.rule(skirmish.player(side).boons > 0, format!("{} has no mission token left.", side.title()))?;
    let given = skirmish.player(side).boons.min(1);
    skirmish.player_mut(side).boons -= given;
    skirmish.player_mut(side.opponent()).boons += given;
    call.say(format!("{} hands {} a mission token.", side.title(), side.opponent().title()));
    if call.words.one_of("boon", &["move", "pierce"])? == "move" {
        call.instruct(format!("{title} gains {} movement points.", boons.movement));
        return Ok(());
    }
    skirmish.field.bless_next_attack(id, "Boon", &format!("pierce {}", boons.pierce), call)
}

fn set(skirmish: &mut Skirmish, call: &mut Call) -> Ruling {
    let value = call
        .words
        .one_of("value to set", &[&["round", "goal", "initiative", "rate"][..], &FIGURE_VALUES].concat())?;
    match value {
        "round" => common::set_number(value, &mut skirmish.round, 1..=MAX_AMOUNT, call),
        "goal" => common::set_number(value, &mut skirmish.goal, 1..=MAX_AMOUNT, call),
        "initiative" => {
            skirmish.give_initiative(call.words.seat(SIDES)?, "", call);
            Ok(())
        }
        "rate" => {
            let index = call.words.positive()? as usize - 1;
            if index == skirmish.scoring.len() && index < 9 {
                skirmish.scoring.push(Scoring {
                    when: Timing::RoundEnd,
                    what: "objectives held".into(),
                    ..Scoring::default()
                });
            }
            let Some(scoring) = skirmish.scoring.get_mut(index) else {
                return Refusal::input("The mission has no scoring of that number.");
            };
            common::set_number(
                &format!("VPs for {}", scoring.what),
                scoring.vps.get_or_insert(0),
                0..=99,
                call,
            )
        }
        _ => skirmish.field.set_value(value, call),
    }
}
