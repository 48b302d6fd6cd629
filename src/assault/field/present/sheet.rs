//! A figure's card or hero sheet, as the dashboard shows it.

use crate::assault::field::abilities::Holder;
use crate::assault::field::{CardState, HeldCard};
use crate::assault::field::{Field, Figure};
use crate::base::Id;
use crate::base::names::Keyword;
use crate::base::text::{capitalised, joined};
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

fn weapon_lines(weapon: &Weapon, is_known: bool) -> Vec<Rich> {
    let kind = if weapon.ranged { "Ranged" } else { "Melee" };
    let label = if weapon.name.is_empty() {
        kind.to_string()
    } else {
        format!("{} ({})", weapon.name, kind.to_lowercase())
    };
    let mut extras = weapon.innate.phrases();
    extras.extend((weapon.chosen_dice > 0).then(|| format!("{} dice of your choice", weapon.chosen_dice)));
    extras.extend(weapon.attribute.map(|attribute| format!("the hero's {attribute} dice")));
    extras.extend((weapon.more_text && !is_known).then(|| "more on the card".into()));
    let surges =
        weapon.surges.iter().map(|surge| vec![Tone::Muted.of("  surge: "), Tone::Plain.of(surge.describe())]);
    std::iter::once(dice_line(&label, &weapon.dice, &extras)).chain(surges).collect()
}

impl Field {
    pub fn sheet(&self, id: Id, library: &Library) -> Option<Panel> {
        let figure = self.figures.get(&id)?;

        let mut numbers = format!("Health {}/{}", figure.health_left(), figure.health);
        if figure.is_hero() {
            numbers += &format!("  Strain {}/{}", figure.strain, figure.endurance);
        }
        if figure.group.is_some() {
            numbers += &format!("  Speed {}", figure.speed);
        }
        let mut lines = vec![line(numbers)];
        lines.extend(self.printed_lines(figure));
        lines.extend(self.ability_lines(figure, library));
        lines.extend(figure.modifiers.iter().map(|modifier| {
            vec![Tone::Info.of(&modifier.name), Tone::Plain.of(format!(" {}", modifier.describe()))]
        }));
        let attached = figure.group.into_iter().flat_map(|group| self.cards_of(Holder::Group(group)));
        // A weapon's card that has no text is all in the weapon's own lines.
        let is_plain_weapon = |card: &HeldCard| {
            card.state == CardState::Ready
                && self.text_held(card).is_some_and(|text| text.abilities.is_empty())
        };
        lines.extend(
            figure
                .cards
                .iter()
                .chain(attached)
                .filter(|card| !is_plain_weapon(card))
                .map(|card| self.card_line(card)),
        );
        // A short pane keeps the first lines, and an attack has no use for these.
        if let Some(side) = self.sheet_of(figure) {
            lines.extend(
                Attribute::ALL
                    .iter()
                    .map(|attribute| dice_line(&capitalised(attribute), side.dice(*attribute), &[])),
            );
        }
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
                figure.weapons.iter().flat_map(|weapon| weapon_lines(weapon, self.text_of(figure).is_some())),
            );
        } else if let Some((card, stats)) =
            self.card_of(figure).and_then(|card| Some((card, card.figures.as_ref()?)))
        {
            let reinforce = card.reinforce.map(|cost| format!(", reinforce {cost}")).unwrap_or_default();
            lines.push(line(format!("Cost {}{reinforce}; figure cost {}", card.cost, card.figure_cost())));
            lines.push(vec![
                Tone::Muted.of(joined(card.subname.iter().chain(&card.traits).chain(&stats.keywords), ", ")),
            ]);
            lines.push(dice_line("Defense", &stats.defense, &stats.armor.phrases()));
            lines.extend(stats.attack.iter().flat_map(|weapon| weapon_lines(weapon, false)));
        } else {
            let blocks: Vec<String> =
                (figure.block > 0).then(|| format!("+{} block", figure.block)).into_iter().collect();
            lines.push(dice_line("Defense", &figure.defense, &blocks));
        }
        lines
    }
}
