//! The commands of attacks, tests and actions.

use super::roll::read_totals;
use crate::assault::field::Field;
use crate::assault::field::modifier::Modifier;
use crate::base::text::{counted, slug};
use crate::base::{Refusal, Ruling, names};
use crate::engine::Topic::Attacks;
use crate::engine::{Call, Command, command, common, spec};

/// SET-7.
const MAX_WEAPONS: usize = 2;

pub static COMMANDS: &[Command<Field>] = &[
    command(
        spec(
            Attacks,
            "a",
            "attack",
            "{attacker} {target} [range {number}] [weapon {weapon}] [spend {type}] [resist {type}] [free]",
            "Declare an attack",
        ),
        Field::start_attack,
    ),
    command(
        spec(Attacks, "", "declare", "{declaration}", "Change the attack's range, target, weapon or tokens"),
        |field, call| field.edit_attack(call, Field::redeclare),
    ),
    command(common::FACE, |field, call| field.edit_attack(call, Field::enter_faces)),
    command(common::ROLLED, |field, call| match field.take_test(call)? {
        Some(test) => {
            let surges = read_totals(call)?.surge;
            field.resolve_test(&test, surges, &counted(surges, "surge"), call)
        }
        None => field.edit_attack(call, Field::enter_totals),
    }),
    command(common::ROLL, |field, call| match field.take_test(call)? {
        Some(test) => field.roll_test(&test, call),
        None => field.edit_attack(call, Field::roll),
    }),
    command(spec(Attacks, "", "reroll", "{rolled-die}", "Reroll dice, by their numbers"), |field, call| {
        field.edit_attack(call, Field::reroll)
    }),
    command(
        spec(Attacks, "", "surge", "{surge}", "Spend surges: best, none, N, or -N to take one back"),
        |field, call| field.edit_attack(call, Field::choose_surges),
    ),
    command(
        spec(Attacks, "", "modify", "{adjustment}", "Add or remove dice, symbols or rerolls for this attack"),
        modify,
    ),
    command(
        spec(Attacks, "", "miss", "", "The target has moved out of sight or reach, or back"),
        |field, call| {
            field.edit_attack(call, |_, attack, call| {
                attack.missed = !attack.missed;
                attack.surges = None;
                call.say(if attack.missed {
                    "The target is out of sight or reach."
                } else {
                    "The target can be hit after all."
                });
                Ok(())
            })
        },
    ),
    command(common::ABANDON, |field, call| match field.take_test(call)? {
        Some(_) => {
            call.say("The test is abandoned.");
            Ok(())
        }
        None => field.abandon(call),
    }),
    command(
        spec(
            Attacks,
            "T",
            "test",
            "{figure} {attribute} {successes}",
            "Take an attribute test; `need 3 on terminal` banks successes",
        ),
        Field::start_test,
    ),
    command(
        spec(Attacks, "w", "action", "{figure} {action}", "Count an action, or take strain to move"),
        |field, call| {
            let (figure, action) = (field.read_figure(call)?, call.words.keyword("action")?);
            field.take_action(figure, action, call)
        },
    ),
    command(
        spec(
            Attacks,
            "B",
            "modifier",
            "{figure} {modifier} {changes}",
            "Give a figure a standing bonus; no changes removes it",
        ),
        |field, call| {
            let (figure, (_, name)) = (field.read_figure(call)?, call.words.new_name()?);
            field.set_modifier(figure, &name, call.words.rest(), call)
        },
    ),
    command(
        spec(
            Attacks,
            "K",
            "equip",
            "{hero} {weapon} {instead}",
            "Give a hero a weapon; `drop WEAPON` makes room",
        ),
        equip,
    ),
];

fn modify(field: &mut Field, call: &mut Call) -> Ruling {
    let Some(test) = field.open_test() else { return field.edit_attack(call, Field::modify) };
    let mut change = Modifier::default();
    change.change(call.words.rest())?;
    if change != (Modifier { add: change.add.clone(), ..Modifier::default() })
        || test.dice.len() + change.add.len() > 9
    {
        return Refusal::input("A test can only gain dice, up to 9: modify add green");
    }
    call.say(format!("The test gets {}.", change.describe()));
    test.dice.extend(change.add);
    Ok(())
}

fn equip(field: &mut Field, call: &mut Call) -> Ruling {
    let id = field.read_hero(call)?;
    let items = call.library.items.values().filter_map(|item| Some((item.id.clone(), item.weapon.clone()?)));
    let own = field
        .hero_of(field.figure(id)?)
        .into_iter()
        .flat_map(|hero| &hero.weapons)
        .map(|weapon| (slug(&weapon.name), weapon.clone()));
    let weapon = names::resolve(call.words.word("a weapon")?, "weapon", own.chain(items))?;
    let hero = field.figure_mut(id)?;
    if call.words.accept("drop") {
        let carried = hero.weapons.iter().map(|weapon| slug(&weapon.name)).zip(0..);
        let dropped =
            hero.weapons.remove(names::resolve(call.words.word("a weapon")?, "carried weapon", carried)?);
        call.say(format!("{} puts {} away.", hero.title, dropped.name));
    }
    hero.weapons.retain(|carried| *carried != weapon);
    call.rule(hero.weapons.len() < MAX_WEAPONS, format!("A hero carries at most {MAX_WEAPONS} weapons."))?;
    call.say(format!("{} now attacks with {}.", hero.title, weapon.name));
    hero.weapons.insert(0, weapon);
    Ok(())
}
