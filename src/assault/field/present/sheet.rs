//! A figure's card or hero sheet, as the dashboard shows it.

use crate::assault::field::edits::reminder_key;
use crate::assault::field::{Field, Figure};
use crate::base::Id;
use crate::base::names::Keyword;
use crate::base::text::{capitalised, counted, joined};
use crate::content::Library;
use crate::content::cards::{Attribute, Weapon};
use crate::dice::assault::Die;
use crate::view::{Paint, Panel, Rich, Tone, line};

pub fn die_tone(die: Die) -> Tone {
    Tone::Paint(match die {
        Die::Red => Paint::Red,
        Die::Blue => Paint::Blue,
        Die::Green => Paint::Green,
        Die::Yellow => Paint::Yellow,
        Die::Black => Paint::Black,
        Die::White => Paint::White,
    })
}

pub fn dice_line(label: &str, dice: &[Die], extras: &[String]) -> Rich {
    let mut pieces = line(format!("{label}:"));
    pieces.extend(dice.iter().map(|die| die_tone(*die).of(format!(" {die}"))));
    pieces.extend(extras.iter().map(|extra| Tone::Plain.of(format!(", {extra}"))));
    if pieces.len() == 1 {
        pieces.push(Tone::Muted.of(" none"));
    }
    pieces
}

fn weapon_lines(weapon: &Weapon) -> Vec<Rich> {
    let kind = if weapon.ranged { "Ranged" } else { "Melee" };
    let label = if weapon.name.is_empty() {
        kind.to_string()
    } else {
        format!("{} ({})", weapon.name, kind.to_lowercase())
    };
    let mut extras = weapon.innate.phrases();
    extras.extend((weapon.chosen_dice > 0).then(|| format!("{} dice of your choice", weapon.chosen_dice)));
    extras.extend(weapon.attribute.map(|attribute| format!("the hero's {attribute} dice")));
    extras.extend(weapon.more_text.then(|| "more on the card".into()));
    let surges =
        weapon.surges.iter().map(|surge| vec![Tone::Muted.of("  surge: "), Tone::Plain.of(surge.describe())]);
    std::iter::once(dice_line(&label, &weapon.dice, &extras)).chain(surges).collect()
}

impl Field {
    pub fn sheet(&self, id: Id, library: &Library) -> Option<Panel> {
        let figure = self.figures.get(&id)?;
        let mut lines = vec![vec![Tone::Muted.of(&figure.name)]];
        let mut numbers = format!("Health {}/{}", figure.health_left(), figure.health);
        if figure.is_hero() {
            numbers += &format!("  Strain {}/{}", figure.strain, figure.endurance);
        }
        if figure.group.is_some() {
            numbers += &format!("  Speed {}", figure.speed);
        }
        lines.push(line(numbers));
        lines.extend(self.printed_lines(figure));
        for ability in self.abilities_of(figure) {
            let key = reminder_key(&ability.name);
            let own =
                self.reminders.get(&key).or(library.remembered.get(&key)).filter(|text| !text.is_empty());
            let cost = if ability.actions > 0 {
                format!(" ({})", counted(ability.actions, "action"))
            } else {
                String::new()
            };
            lines.push(vec![
                Tone::Strong.of(&ability.name),
                Tone::Muted.of(cost),
                Tone::Plain.of(format!(" {}", own.unwrap_or(&ability.reminder))),
            ]);
        }
        lines.extend(figure.modifiers.iter().map(|modifier| {
            vec![Tone::Info.of(&modifier.name), Tone::Plain.of(format!(" {}", modifier.describe()))]
        }));
        lines.extend(
            (!figure.cards.is_empty()).then(|| {
                line(format!("Cards: {}", joined(figure.cards.iter().map(|card| &card.name), ", ")))
            }),
        );
        let tags: Rich = self.tags(figure).into_iter().map(|tag| tag.tone.of(tag.long + " ")).collect();
        lines.extend((!tags.is_empty()).then_some(tags));
        lines.extend(figure.conditions.iter().map(|condition| {
            vec![Tone::Muted.of(format!("{}: {}", capitalised(condition), condition.reminder()))]
        }));
        Some(Panel::new(&figure.title, lines))
    }

    fn printed_lines(&self, figure: &Figure) -> Vec<Rich> {
        let mut lines = Vec::new();
        if let Some(side) = self.sheet_of(figure) {
            lines.push(dice_line("Defense", &side.defense, &[]));
            lines.extend(
                Attribute::ALL
                    .iter()
                    .map(|attribute| dice_line(&capitalised(attribute), side.dice(*attribute), &[])),
            );
            lines.extend(figure.weapons.iter().flat_map(weapon_lines));
        } else if let Some((card, stats)) =
            self.card_of(figure).and_then(|card| Some((card, card.figures.as_ref()?)))
        {
            let reinforce = card.reinforce.map(|cost| format!(", reinforce {cost}")).unwrap_or_default();
            lines.push(line(format!("Cost {}{reinforce}; figure cost {}", card.cost, card.figure_cost())));
            lines.push(vec![
                Tone::Muted.of(joined(card.subname.iter().chain(&card.traits).chain(&stats.keywords), ", ")),
            ]);
            lines.push(dice_line("Defense", &stats.defense, &stats.armor.phrases()));
            lines.extend(stats.attack.iter().flat_map(weapon_lines));
        } else {
            let blocks: Vec<String> =
                (figure.block > 0).then(|| format!("+{} block", figure.block)).into_iter().collect();
            lines.push(dice_line("Defense", &figure.defense, &blocks));
        }
        lines
    }
}
