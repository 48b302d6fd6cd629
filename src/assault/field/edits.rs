//! The commands with which the table overrules the program: hand-set values, extra figures, and marks.

use super::{Field, Figure, HeroState};
use crate::base::names::Keyword;
use crate::base::text::slug;
use crate::base::{Refusal, Ruling, Seat};
use crate::content::cards::{Card, Stats, Weapon};
use crate::dice::assault::Die;
use crate::engine::Topic::Table;
use crate::engine::{Call, Command, command, spec};
use std::sync::Arc;

/// What `set` can change on a figure.
pub const VALUES: [&str; 6] = ["health", "damage", "endurance", "strain", "speed", "state"];

pub static COMMANDS: &[Command<Field>] = &[
    command(
        spec(Table, "A", "add", "{addition}", "Add a card, custom figure or object, free of charge"),
        add,
    ),
    command(spec(Table, "X", "remove", "{figures}", "Take off the table without a defeat"), remove),
    command(
        spec(
            Table,
            "I",
            "sticker",
            "{group} {sticker}",
            "Give a group the colour or number of its ID sticker",
        ),
        |field, call| {
            let id = field.read_group(call)?;
            let sticker = call.words.label()?;
            let group = field.group_mut(id)?;
            call.say(format!(
                "{}: sticker {}.",
                group.title,
                if sticker.is_empty() { "removed" } else { &sticker }
            ));
            group.sticker = sticker;
            Ok(())
        },
    ),
    command(
        spec(Table, "M", "mark", "{figure} {mark}", "Note what tells a miniature apart, such as two dots"),
        |field, call| {
            let id = field.read_figure(call)?;
            let mark = call.words.label()?;
            let figure = field.figure_mut(id)?;
            call.say(format!("{}: mark {}.", figure.title, if mark.is_empty() { "removed" } else { &mark }));
            figure.mark = mark;
            Ok(())
        },
    ),
    command(
        spec(
            Table,
            "",
            "remind",
            "{ability} {reminder}",
            "Write your own reminder for an ability, kept for later games",
        ),
        remind,
    ),
];

/// Reads dice separated by commas, or `none`.
pub fn read_dice(call: &mut Call) -> Ruling<Vec<Die>> {
    let word = call.words.word("dice, such as blue,green")?;
    if word.eq_ignore_ascii_case("none") {
        return Ok(Vec::new());
    }
    word.split([',', ' ']).filter(|die| !die.is_empty()).map(|die| Die::parse(die, "die")).collect()
}

fn add(field: &mut Field, call: &mut Call) -> Ruling {
    match call.words.one_of("kind of addition", &["card", "figure", "object"])? {
        "card" => {
            let card = field.find_card(call.words.word("a card")?, call.library)?;
            let side = call.words.seat(field.sides())?;
            enlist(field, &card, side, call)
        }
        "figure" => {
            let name = call.words.new_name()?.1;
            let side = call.words.seat(field.sides())?;
            let card = custom_card(field, name, call)?;
            enlist(field, &card, side, call)
        }
        _ => {
            let mut object = Figure {
                title: call.words.new_name()?.1,
                health: call.words.positive()?,
                ..Figure::default()
            };
            while call.words.peek().is_some() {
                match call.words.one_of("detail", &["defense", "block", "door"])? {
                    "defense" => object.defense = read_dice(call)?,
                    "block" => object.block = call.words.amount()?,
                    _ => object.door = Some(slug(call.words.word("a door")?)),
                }
            }
            let id = field.add_object(object, call)?;
            let object = field.figure(id)?;
            call.say(format!("{} is added, with Health {}.", object.title, object.health));
            Ok(())
        }
    }
}

fn enlist(field: &mut Field, card: &Arc<Card>, side: Seat, call: &mut Call) -> Ruling {
    call.own(side, "add to its forces")?;
    let id = field.add_group(card, side, call)?;
    call.say(format!("{} joins the {side} side.", field.group(id)?.title));
    Ok(())
}

/// A card for a figure that has none.
fn custom_card(field: &Field, name: String, call: &mut Call) -> Ruling<Arc<Card>> {
    let mut stats = Stats { count: 1, health: call.words.positive()?, ..Stats::default() };
    let mut cost = 0;
    while call.words.peek().is_some() {
        match call.words.one_of("detail", &["defense", "melee", "ranged", "speed", "cost"])? {
            "defense" => stats.defense = read_dice(call)?,
            "speed" => stats.speed = call.words.amount()?,
            "cost" => cost = call.words.amount()?,
            kind => {
                stats.attack =
                    Some(Weapon { ranged: kind == "ranged", dice: read_dice(call)?, ..Weapon::default() })
            }
        }
    }
    let mut card = Card { id: slug(&name), name, cost, figures: Some(stats), ..Card::default() };
    // An id that means another card would make the two share their numbers.
    while field.cards.get(&card.id).or(call.library.cards.get(&card.id)).is_some_and(|known| **known != card)
    {
        card.id.push_str("-custom");
    }
    Ok(Arc::new(card))
}

fn remove(field: &mut Field, call: &mut Call) -> Ruling {
    for id in field.read_figures(call)? {
        let figure = field.figure(id)?;
        if figure.is_hero() {
            return Refusal::input(format!("Heroes stay listed. Write: set state {} withdrawn", figure.name));
        }
        call.say(format!("{} is taken off the table.", figure.title));
        field.take_off(id);
    }
    Ok(())
}

fn remind(field: &mut Field, call: &mut Call) -> Ruling {
    let known = field.ability_names().into_iter().map(|name| (slug(name), name.to_string()));
    let ability = crate::base::names::resolve(call.words.word("an ability")?, "ability in play", known)?;
    let text = call.words.rest().to_string();
    call.say(format!("Reminder for {ability}: {}", if text.is_empty() { "removed." } else { &text }));
    call.effects.remember.push((reminder_key(&ability), text.clone()));
    field.reminders.insert(reminder_key(&ability), text);
    Ok(())
}

pub fn reminder_key(ability: &str) -> String {
    format!("reminder:{}", slug(ability))
}

impl Field {
    /// Carries out the rest of `set VALUE FIGURE N`.
    pub fn set_value(&mut self, value: &str, call: &mut Call) -> Ruling {
        let id = self.read_figure(call)?;
        let figure = self.figure_mut(id)?;
        if matches!(value, "endurance" | "strain" | "state") && !figure.is_hero() {
            return Refusal::input(format!("Only heroes have {value}, and {} is not one.", figure.title));
        }
        if value == "state" {
            let state: HeroState = call.words.keyword("state")?;
            return self.set_hero_state(id, state, call);
        }
        let number = if value == "health" { call.words.positive()? } else { call.words.amount()? };
        call.say(format!("{}: {value} set to {number}.", figure.title));
        match value {
            "health" => return self.set_health(id, number, call),
            "endurance" => return self.set_endurance(id, number),
            "damage" => {
                figure.damage = number;
                let health = figure.health;
                return self.set_health(id, health, call);
            }
            "strain" if number > figure.endurance => {
                return Refusal::input(format!(
                    "{} holds at most {} strain. Set the Endurance first.",
                    figure.title, figure.endurance
                ));
            }
            "strain" => figure.strain = number,
            _ => figure.speed = number,
        }
        Ok(())
    }
}
