//! The changes that make up a modifier, and their text, which saves and `remembered.ron` also hold.

use crate::base::names::{self, Keyword};
use crate::base::text::{loose_words, slug};
use crate::base::{Refusal, Ruling, keywords, number};
use crate::content::cards::Condition;
use crate::dice::assault::Die;

/// No card comes near this, and it keeps every sum of modifiers small.
pub const LIMIT: i32 = 99;

keywords! {
    pub enum Quantity {
        Damage = "damage",
        Surge = "surge",
        Accuracy = "accuracy",
        Pierce = "pierce",
        Blast = "blast",
        Cleave = "cleave",
        Recover = "recover",
        Block = "block",
        Evade = "evade",
        Dodge = "dodge",
        Rerolls = "rerolls",
        DefenseRerolls = "defense-rerolls",
        Health = "health",
        Endurance = "endurance",
        Speed = "speed",
        Style = "style",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Add(Quantity, i32),
    AddDie(Die),
    RemoveDie(Die),
    OnlyWeapon(String),
    Condition(Condition),
    Reach,
    /// With its cost. The symbols and keywords after it are what it gives.
    SurgeAbility(i32),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes(pub Vec<Change>);

#[derive(Clone, Copy)]
enum Head {
    Quantity(Quantity),
    Add,
    Remove,
    Weapon,
    Ability,
    Condition,
    Reach,
}

impl Changes {
    /// The same as `parse`, but it refuses a number past the limit, which stored text may hold.
    pub fn typed(text: &str) -> Ruling<Changes> {
        let changes = Changes::parse(text)?;
        super::Modifier::default().change_within_limit(&changes).map(|()| changes)
    }

    /// Reads text such as `add red damage +1 ability 1 pierce 2`.
    pub fn parse(text: &str) -> Ruling<Changes> {
        let quantities = Quantity::ALL.iter().map(|quantity| (quantity.word(), Head::Quantity(*quantity)));
        let heads = quantities.chain([
            ("add", Head::Add),
            ("remove", Head::Remove),
            ("weapon", Head::Weapon),
            ("ability", Head::Ability),
            ("condition", Head::Condition),
            ("reach", Head::Reach),
        ]);
        let (mut words, mut changes) = (loose_words(text), Vec::new());
        while let Some(typed) = words.next() {
            let (word, head) =
                names::resolve(typed, "kind of change", heads.clone().map(|head| (head.0, head)))?;
            let mut value = || {
                words.next().map_or_else(|| Refusal::input(format!("`{word}` needs a value after it.")), Ok)
            };
            changes.push(match head {
                Head::Quantity(quantity) => Change::Add(quantity, number(value()?, -LIMIT)?),
                Head::Add => Change::AddDie(Die::parse(value()?, "die")?),
                Head::Remove => Change::RemoveDie(Die::parse(value()?, "die")?),
                Head::Weapon => Change::OnlyWeapon(slug(value()?)),
                Head::Ability => Change::SurgeAbility(number(value()?, 1)?),
                Head::Condition => Change::Condition(Condition::parse(value()?, "condition")?),
                Head::Reach => Change::Reach,
            });
        }
        Ok(Changes(changes))
    }
}
