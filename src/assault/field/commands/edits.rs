//! The commands with which the table corrects or adds figures.

use super::HasField;
use crate::assault::field::action::ToFigure;
use crate::assault::field::edits::Edit;
use crate::assault::field::{Action, Field, Figure, Stat};
use crate::base::Ruling;
use crate::base::names::{self, Keyword};
use crate::base::text::slug;
use crate::command::Topic::Table;
use crate::command::{Parser, commands, one_form, verb};
use crate::content::cards::{Card, Stats, Weapon};
use crate::dice::assault::Die;

commands! {
    pub static COMMANDS: Field => Action;

    verb(Table, "add", "Add a card, custom figure or object, free of charge").key("A"),
        {addition} => Action::Edit(addition);
    verb(Table, "remove", "Take off the table without a defeat").key("X"),
        {figures} => Action::ToFigures(figures, ToFigure::Remove);
    verb(Table, "sticker", "Give a group the colour or number of its ID sticker").key("I"),
        {group} {label as "sticker"} => Action::Edit(Edit::Sticker { group, text: label });
    verb(Table, "mark", "Note what tells a miniature apart, such as two dots").called("note a mark").key("M"),
        {figure} {label as "mark"} => Action::Edit(Edit::Mark { figure, text: label });
    verb(Table, "remind", "Write your own reminder for an ability, kept for later games")
        .called("own reminder"),
        {ability} {text as "reminder"} => Action::Edit(Edit::Remind { ability, text });
}

/// What `set` names: a value of the mode, whose words come next, or one of a figure.
pub enum Setting<V> {
    OfMode(V),
    OfFigure(Action),
}

#[derive(Clone, Copy)]
enum Head<V> {
    Mode(V),
    Figure(Stat),
}

impl<S: HasField> Parser<'_, S> {
    pub fn setting<V: Keyword>(&mut self) -> Ruling<Setting<V>> {
        let of_mode = V::ALL.iter().map(|value| (value.word(), Head::Mode(*value)));
        let heads: Vec<_> =
            of_mode.chain(Stat::ALL.iter().map(|stat| (stat.word(), Head::Figure(*stat)))).collect();
        let stat = match self.args.one_of("value to set", &heads)? {
            Head::Mode(value) => return Ok(Setting::OfMode(value)),
            Head::Figure(stat) => stat,
        };
        let figures = self.figures()?;
        Ok(Setting::OfFigure(Action::Edit(match stat {
            Stat::State => Edit::SetState { heroes: figures, state: self.args.keyword("state")? },
            Stat::Health => Edit::SetNumber { figures, stat, number: self.positive()? },
            Stat::Damage | Stat::Endurance | Stat::Strain | Stat::Speed => {
                Edit::SetNumber { figures, stat, number: self.amount()? }
            }
        })))
    }
}

impl Parser<'_, Field> {
    fn addition(&mut self) -> Ruling<Edit> {
        one_form!(self, "kind of addition";
            "card" {card} {field_side} => Edit::AddGroup { card, side: field_side },
            "figure" {name} {field_side} {custom_card(name)} => Edit::AddCustom { card: custom_card.into(), side: field_side },
            "object" {name} {object(name)} => Edit::AddObject(object.into()),
        )
    }

    fn custom_card(&mut self, name: String) -> Ruling<Card> {
        let (mut stats, mut cost) = (Stats { count: 1, health: self.positive()?, ..Stats::default() }, 0);
        while !self.args.is_empty() {
            one_form!(self, "detail";
                "defense" {dice} => stats.defense = dice,
                "melee" {dice} => stats.attack = Some(Weapon { dice, ..Weapon::default() }),
                "ranged" {dice} => stats.attack = Some(Weapon { ranged: true, dice, ..Weapon::default() }),
                "speed" {amount} => stats.speed = amount,
                "cost" {amount} => cost = amount,
            )?;
        }
        Ok(Card { id: slug(&name), name, cost, figures: Some(stats), ..Card::default() })
    }

    fn object(&mut self, title: String) -> Ruling<Figure> {
        let mut object = Figure { title, health: self.positive()?, ..Figure::default() };
        while !self.args.is_empty() {
            one_form!(self, "detail";
                "defense" {dice} => object.defense = dice,
                "block" {amount} => object.block = amount,
                "door" => object.door = Some(slug(self.args.word("a door")?)),
            )?;
        }
        Ok(object)
    }

    /// Dice separated by commas, or `none`.
    fn dice(&mut self) -> Ruling<Vec<Die>> {
        let word = self.args.word("dice, such as blue,green")?;
        if word.eq_ignore_ascii_case("none") {
            return Ok(Vec::new());
        }
        word.split([',', ' ']).filter(|die| !die.is_empty()).map(|die| Die::parse(die, "die")).collect()
    }

    fn ability(&mut self) -> Ruling<String> {
        let known = self.state.ability_names().into_iter().map(|name| (slug(name), name.to_string()));
        names::resolve(self.args.word("an ability")?, "ability in play", known)
    }
}
