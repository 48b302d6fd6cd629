//! What players have corrected or entered, as `remembered.ron` keeps it from game to game.

use super::edits::{CardEdit, MAX_COUNT};
use super::{Context, Legion, Notice};
use crate::base::text::slug;
use crate::base::{Args, Id, Refusal, Ruling};
use crate::content::legion::{UnitCard, UnitWeapon, UpgradeCard, Wear};
use crate::content::{Library, files};
use std::sync::Arc;

/// What a player says that an upgrade adds, with the text in which that is remembered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct UpgradeEffect {
    pub text: String,
    pub points: Option<i32>,
    pub minis: Option<i32>,
    pub wounds: Option<i32>,
    pub weapon: Option<UnitWeapon>,
    /// Every miniature has the weapon.
    pub is_for_all: bool,
    pub exhausts: bool,
}

#[derive(Clone, Copy)]
pub enum Addition {
    Points,
    Minis,
    Weapon,
    Threshold,
    Everyone,
    Exhausts,
}

pub const ADDITIONS: [(&str, Addition); 6] = [
    ("points", Addition::Points),
    ("minis", Addition::Minis),
    ("weapon", Addition::Weapon),
    ("threshold", Addition::Threshold),
    ("everyone", Addition::Everyone),
    ("exhausts", Addition::Exhausts),
];

impl UpgradeEffect {
    /// Reads `[points N] [minis N] [threshold N] [everyone] [exhausts] [weapon PROFILE]`.
    pub fn parse(name: &str, text: &str) -> Ruling<UpgradeEffect> {
        let (mut args, mut effect) =
            (Args::new(text), UpgradeEffect { text: text.into(), ..UpgradeEffect::default() });
        while !args.is_empty() {
            match args.one_of("detail", &ADDITIONS)? {
                Addition::Points => effect.points = Some(args.change()?),
                Addition::Minis => effect.minis = Some(args.within(0, MAX_COUNT)?),
                Addition::Threshold => effect.wounds = Some(args.within(1, MAX_COUNT)?),
                Addition::Everyone => effect.is_for_all = true,
                Addition::Exhausts => effect.exhausts = true,
                Addition::Weapon => effect.weapon = Some(parse_weapon(name, &mut args)?),
            }
        }
        Ok(effect)
    }

    /// The card with these numbers in place of its own. What was not said stays as it is.
    pub fn laid_over(&self, card: &UpgradeCard) -> UpgradeCard {
        let mut card = UpgradeCard {
            points: self.points.unwrap_or(card.points),
            minis: self.minis.unwrap_or(card.minis),
            wounds: self.wounds.or(card.wounds),
            one_carries: card.one_carries && !self.is_for_all,
            wear: if self.exhausts { Wear::Exhausts } else { card.wear },
            ..card.clone()
        };
        let Some(given) = &self.weapon else { return card };
        let sides = card.sides.iter_mut().flat_map(|side| &mut side.weapons);
        let mut printed: Vec<&mut UnitWeapon> = card.weapons.iter_mut().chain(sides).collect();
        let meant =
            printed.iter().position(|own| own.dice == given.dice || slug(&own.name) == slug(&given.name));
        match printed.get_mut(meant.unwrap_or(0)) {
            Some(own) => **own = corrected_weapon(own, given),
            None => card.weapons.push(given.clone()),
        }
        card
    }
}

/// A range or keywords that are left out stay as they were.
pub fn corrected_weapon(own: &UnitWeapon, given: &UnitWeapon) -> UnitWeapon {
    let keeps_range = given.range == Some((0, 0)) && own.range.is_some();
    UnitWeapon {
        melee: if keeps_range { own.melee } else { given.melee },
        range: if keeps_range { own.range } else { given.range },
        dice: given.dice,
        keywords: if given.keywords.is_empty() { own.keywords.clone() } else { given.keywords.clone() },
        unchecked: false,
        ..own.clone()
    }
}

/// Reads `RED BLACK WHITE [melee, range 1-3, KEYWORD, KEYWORD]`.
pub fn parse_weapon(name: &str, args: &mut Args) -> Ruling<UnitWeapon> {
    let mut count = || args.within(0, UnitWeapon::MOST_DICE_OF_A_COLOUR);
    let mut weapon =
        UnitWeapon { name: name.into(), dice: [count()?, count()?, count()?], ..UnitWeapon::default() };
    for part in args.rest().split(',').map(str::trim).filter(|part| !part.is_empty()) {
        match part.to_lowercase().strip_prefix("range ").and_then(|bands| parse_range(bands.trim())) {
            Some(range) => weapon.range = Some(range?),
            None if part.eq_ignore_ascii_case("melee") => weapon.melee = true,
            None => weapon.keywords.push(part.into()),
        }
    }
    weapon.range = weapon.range.or((!weapon.melee).then_some((0, 0)));
    Ok(weapon)
}

/// `1-3`, `4+`, or `2` for up to range 2. Anything else is left to be a keyword.
fn parse_range(bands: &str) -> Option<Ruling<(i32, i32)>> {
    let band = |text: &str| text.trim().parse::<u8>().ok().map(i32::from);
    let (near, far) = match (bands.split_once(['-', '–']), bands.strip_suffix('+')) {
        (Some((near, far)), _) => (band(near)?, band(far)?),
        (None, Some(near)) => (band(near)?, UnitWeapon::NO_LIMIT),
        (None, None) => (1, band(bands)?),
    };
    Some(match (1..=far).contains(&near) && far <= UnitWeapon::NO_LIMIT {
        true => Ok((near, far)),
        false => Refusal::input("A range runs from 1 up, the nearer end first: range 1-3, or range 4+."),
    })
}

pub fn upgrade_key(name: &str) -> String {
    format!("upgrade:{}", slug(name))
}

/// An upgrade that only the players know.
pub fn blank_upgrade(name: &str) -> UpgradeCard {
    UpgradeCard { id: slug(name), name: name.into(), one_carries: true, ..UpgradeCard::default() }
}

/// The card as the players have corrected it, under its id or under the name that their list gives it.
pub fn remembered_upgrade(
    card: Option<Arc<UpgradeCard>>,
    written: &str,
    library: &Library,
) -> Option<Arc<UpgradeCard>> {
    let names = card.iter().flat_map(|card| [card.id.as_str(), &card.name]).chain([written]);
    let texts = names.filter_map(|name| library.remembered.get(&upgrade_key(name)));
    let effect = texts.filter_map(|text| UpgradeEffect::parse(written, text).ok()).next();
    match effect {
        Some(effect) => Some(effect.laid_over(card.as_deref().unwrap_or(&blank_upgrade(written))).into()),
        None => card,
    }
}

/// The library's own card for a unit. A custom unit may have come by the id of one, but not by its name too.
pub fn listed_unit<'a>(card: &UnitCard, library: &'a Library) -> Option<&'a UnitCard> {
    library.units().get(&card.shelf_id()).map(Arc::as_ref).filter(|listed| listed.name == card.name)
}

/// Each of a unit's values has a key of its own, which starts with this.
fn unit_prefix(card: &UnitCard, library: &Library) -> String {
    let owner = listed_unit(card, library).map_or_else(|| format!("custom-{}", card.id), UnitCard::shelf_id);
    format!("unit:{owner}:")
}

fn remembered_keys<'a>(card: &UnitCard, library: &'a Library) -> Vec<(&'a String, &'a String)> {
    let prefix = unit_prefix(card, library);
    library.remembered.range(prefix.clone()..).take_while(|(key, _)| key.starts_with(&prefix)).collect()
}

/// The card with what players have entered for it, if they have entered anything.
pub fn remembered_unit(card: &UnitCard, library: &Library) -> Option<UnitCard> {
    let texts = remembered_keys(card, library).into_iter().filter(|_| card.partial);
    let edits: Vec<CardEdit> =
        texts.filter_map(|(_, text)| files::parse(text).ok()).filter(CardEdit::is_sound).collect();
    let mut card = (!edits.is_empty()).then(|| card.clone())?;
    for edit in edits {
        // Only one keyword too many can fail, and the rest still hold.
        let _ = edit.apply(&mut card);
    }
    Some(card)
}

impl Legion {
    /// Only a unit whose numbers are in doubt is corrected for good. On any other, a change is this game's.
    pub(super) fn remember_edit(&self, id: Id, edit: CardEdit, cx: &mut Context) -> Ruling<bool> {
        let unit = self.unit(id)?;
        if !unit.card.partial || !self.knows_abilities() {
            return Ok(false);
        }
        let bare = match edit {
            CardEdit::Minis(minis) => CardEdit::Minis((minis - unit.added(|card| card.minis)).max(1)),
            CardEdit::Points(points) => CardEdit::Points((points - unit.added(|card| card.points)).max(0)),
            CardEdit::Courage(courage) => {
                CardEdit::Courage(courage.map(|own| (own - unit.added(|card| card.courage)).max(1)))
            }
            edit => edit,
        };
        let text = files::dialect().to_string(&bare).unwrap_or_default();
        cx.remember(unit_prefix(&unit.card, cx.library) + &bare.key(), text);
        Ok(true)
    }

    pub(super) fn forget_unit(&self, id: Id, cx: &mut Context) -> Ruling {
        let card = &self.unit(id)?.card;
        remembered_keys(card, cx.library)
            .into_iter()
            .for_each(|(key, _)| cx.remember(key.clone(), String::new()));
        cx.emit(Notice::Forgotten { name: card.name.clone(), is_undone: false });
        Ok(())
    }

    /// Corrects every copy of a card in play, and remembers that. `None` goes back to the card as it is shipped.
    pub(super) fn correct_upgrade(
        &mut self,
        card_id: &str,
        effect: Option<&UpgradeEffect>,
        cx: &mut Context,
    ) {
        let (mut name, mut result) = (String::new(), None);
        for unit in self.units.values_mut() {
            let copies: Vec<(i32, Arc<UpgradeCard>, String)> = unit
                .kit
                .iter()
                .filter(|(_, kit)| kit.card.id == card_id)
                .map(|(place, kit)| (*place, kit.card.clone(), kit.written.clone()))
                .collect();
            for (place, card, written) in copies {
                name.clone_from(&card.name);
                let corrected = match effect {
                    Some(effect) => Some(effect.laid_over(&card).into()),
                    None => {
                        [&card.id, &card.name, &written]
                            .into_iter()
                            .for_each(|name| cx.remember(upgrade_key(name), String::new()));
                        cx.library.upgrades().get(card_id).cloned()
                    }
                };
                result.clone_from(&corrected);
                corrected.into_iter().for_each(|card| unit.replace_kit(place, card));
            }
        }
        let Some(effect) = effect else {
            return cx
                .emit(Notice::Forgotten { name, is_undone: cx.library.upgrades().contains_key(card_id) });
        };
        // What was said before stays. A weapon's words run to the end, so one comes last.
        let key = upgrade_key(card_id);
        let earlier = cx.library.remembered.get(&key).map_or("", String::as_str);
        let (numbers, weapon) = earlier.split_at(earlier.find("weapon").unwrap_or(earlier.len()));
        let text = format!("{numbers} {} {}", effect.text, if effect.weapon.is_some() { "" } else { weapon });
        cx.remember(key, crate::base::text::joined(text.split_whitespace(), " "));
        self.doubt_keywords(effect.weapon.iter().flat_map(|weapon| &weapon.keywords), cx);
        result.into_iter().for_each(|card| cx.emit(Notice::UpgradeCorrected(card)));
        self.learn_keywords(cx);
    }
}
