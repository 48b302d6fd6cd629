//! Modifiers: how the table enters the many cards that the engine does not model.

use super::{Field, Figure};
use crate::base::names::{self, Keyword};
use crate::base::text::{joined, slug};
use crate::base::{Id, Refusal, Ruling, record};
use crate::content::cards::{Bonus, Condition, Surge};
use crate::dice::assault::Die;
use crate::engine::{Call, number};
use crate::view::{Ask, Choice};

/// No card comes near this, and it keeps every sum of modifiers small.
const LIMIT: i32 = 99;
const MAX_MODIFIERS: usize = 30;
const OTHER_WORDS: [&str; 12] = [
    "add",
    "remove",
    "rerolls",
    "defense-rerolls",
    "health",
    "endurance",
    "speed",
    "style",
    "weapon",
    "ability",
    "condition",
    "reach",
];

record! {
    pub struct Modifier {
        pub name: String,
        /// The one weapon that it is for.
        pub weapon: Option<String>,
        pub health: i32,
        pub endurance: i32,
        pub speed: i32,
        pub add: Vec<Die>,
        pub remove: Vec<Die>,
        pub bonus: Bonus,
        pub rerolls: i32,
        pub defense_rerolls: i32,
        pub surges: Vec<Surge>,
        /// It ends with the figure's next attack.
        pub fleeting: bool,
        /// Style tokens that are spent on it.
        pub style: i32,
    }
}

impl Modifier {
    /// Adds the changes in `text`, such as `add red damage +1 ability 1 pierce 2`.
    pub fn change(&mut self, text: &str) -> Ruling {
        let known: Vec<&str> =
            Bonus::default().amounts().map(|(word, _)| word).into_iter().chain(OTHER_WORDS).collect();
        let mut words = text.split([' ', '=', ',', '"']).filter(|word| !word.is_empty());
        // After `ability`, symbols and keywords describe that surge ability.
        let mut in_ability = false;
        while let Some(word) = words.next() {
            let word = names::resolve(word, "kind of change", known.iter().map(|word| (word, *word)))?;
            let mut value =
                || words.next().ok_or_else(|| Refusal::Input(format!("`{word}` needs a value after it.")));
            let bonus = match self.surges.last_mut().filter(|_| in_ability) {
                Some(surge) => &mut surge.gives,
                None => &mut self.bonus,
            };
            let slot = match word {
                "rerolls" => Some(&mut self.rerolls),
                "defense-rerolls" => Some(&mut self.defense_rerolls),
                "health" => Some(&mut self.health),
                "endurance" => Some(&mut self.endurance),
                "speed" => Some(&mut self.speed),
                "style" => Some(&mut self.style),
                _ => bonus.amount_mut(word),
            };
            match (slot, word) {
                (Some(slot), _) => *slot = (*slot + number(value()?, -LIMIT)?).clamp(-LIMIT, LIMIT),
                (_, "add") => self.add.push(Die::parse(value()?, "die")?),
                (_, "remove") => self.remove.push(Die::parse(value()?, "die")?),
                (_, "weapon") => self.weapon = Some(slug(value()?)),
                (_, "condition") => bonus.conditions.push(Condition::parse(value()?, "condition")?),
                (_, "reach") => bonus.reach = true,
                _ => {
                    self.surges.push(Surge { cost: number(value()?, 1)?.min(LIMIT), ..Surge::default() });
                    in_ability = true;
                }
            }
        }
        Ok(())
    }

    pub fn describe(&self) -> String {
        let numbers = [
            ("Health", self.health),
            ("Endurance", self.endurance),
            ("Speed", self.speed),
            ("attack reroll", self.rerolls),
            ("defense reroll", self.defense_rerolls),
            ("style", -self.style),
        ];
        let mut parts: Vec<String> = numbers
            .iter()
            .filter(|(_, value)| *value != 0)
            .map(|(word, value)| format!("{value:+} {word}"))
            .collect();
        parts.extend(
            self.add
                .iter()
                .map(|die| format!("+{die} die"))
                .chain(self.remove.iter().map(|die| format!("-{die} die"))),
        );
        parts.extend(self.bonus.phrases());
        parts.extend(self.surges.iter().map(|surge| format!("surge for {}", surge.describe())));
        parts.extend(self.weapon.iter().map(|weapon| format!("with {weapon} only")));
        if parts.is_empty() { "nothing".into() } else { joined(parts, ", ") }
    }
}

/// The menu of changes. A standing modifier takes several in a row; one for an attack takes one.
pub fn ask_changes(standing: bool) -> Ask {
    let more = if standing { " {changes}" } else { "" };
    let item =
        |key: char, label: &str, template: &str| Choice::new(format!("{template}{more}"), label).on(key);
    let amount = |(key, word): (char, &str)| item(key, word, &format!("{word} {{change}}"));
    let symbols = [
        ('d', "damage"),
        ('s', "surge"),
        ('a', "accuracy"),
        ('p', "pierce"),
        ('b', "block"),
        ('e', "evade"),
        ('o', "dodge"),
        ('B', "blast"),
        ('C', "cleave"),
        ('R', "recover"),
    ];
    let mut choices: Vec<Choice> =
        symbols.into_iter().chain([('r', "rerolls"), ('f', "defense-rerolls")]).map(amount).collect();
    choices.extend([
        item('+', "add a die", "add {die}"),
        item('-', "remove a die", "remove {die}"),
        item('c', "condition", "condition {keyword}"),
        item('l', "Reach", "reach"),
    ]);
    if standing {
        choices.extend([('h', "health"), ('n', "endurance"), ('m', "speed")].map(amount));
        choices.extend([
            item('w', "one weapon only", "weapon {carried}"),
            item('u', "surge ability (its cost, then what it gives)", "ability {amount}"),
        ]);
        choices.push(Choice::new("", "finished").on('.'));
    } else {
        choices.push(item('u', "surge ability", "ability {amount} {adjustment}"));
    }
    Ask::new("what changes?", crate::view::Input::Keys(choices))
}

impl Field {
    pub fn bless_next_attack(&mut self, id: Id, name: &str, changes: &str, call: &mut Call) -> Ruling {
        let mut modifier = Modifier { name: name.into(), fleeting: true, ..Modifier::default() };
        modifier.change(changes)?;
        let figure = self.figure_mut(id)?;
        call.say(format!("{} has {} on its next attack.", figure.title, modifier.describe()));
        figure.modifiers.push(modifier);
        Ok(())
    }

    /// Gives a figure a standing modifier, replacing any of the same name. Without changes, only removes that.
    pub fn set_modifier(&mut self, id: Id, name: &str, changes: &str, call: &mut Call) -> Ruling {
        let mut new = Modifier { name: name.into(), ..Modifier::default() };
        new.change(changes)?;
        let figure = self.figure(id)?;
        if let Some(weapon) = &new.weapon {
            new.weapon = Some(names::resolve(
                weapon,
                "carried weapon",
                figure.weapons.iter().map(|weapon| (slug(&weapon.name), slug(&weapon.name))),
            )?);
        }
        let figure: &mut Figure = self.figure_mut(id)?;
        let old = figure
            .modifiers
            .iter()
            .position(|old| slug(&old.name) == slug(name))
            .map(|index| figure.modifiers.remove(index));
        match (&old, changes.is_empty()) {
            (None, true) => {
                return Refusal::input(format!(
                    "{} has no modifier \"{name}\". To add it, say what it changes.",
                    figure.title
                ));
            }
            (_, true) => call.say(format!("{} loses {name}.", figure.title)),
            _ if figure.modifiers.len() >= MAX_MODIFIERS => {
                return Refusal::input(format!("A figure has at most {MAX_MODIFIERS} modifiers."));
            }
            _ => {
                call.say(format!("{} has {name}: {}.", figure.title, new.describe()));
                figure.modifiers.push(new.clone());
            }
        }
        let old = old.unwrap_or_default();
        figure.speed = (figure.speed + new.speed - old.speed).max(0);
        let (health, endurance) =
            (figure.health + new.health - old.health, figure.endurance + new.endurance - old.endurance);
        if figure.is_hero() {
            self.set_endurance(id, endurance)?;
        }
        self.set_health(id, health, call)
    }
}
