//! Asking the players for what no table holds: what an upgrade adds, and the numbers of an unknown unit.

use super::army::ARMY_POINTS;
use super::edits::{MAX_COUNT, defeated_by_edit};
use super::questions::Query;
use super::{Context, Legion, Notice, SIDES};
use crate::base::text::slug;
use crate::base::{Args, Id, MAX_AMOUNT, Ruling};
use crate::content::legion::{Rank, UnitKind, UnitWeapon};
use crate::dice::legion::DefenseDie;

const MAX_DICE_OF_A_COLOUR: i32 = 20;

/// What an upgrade adds, with the text in which `remembered.ron` holds that.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct UpgradeEffect {
    text: String,
    pub points: i32,
    pub minis: i32,
    pub weapon: Option<UnitWeapon>,
}

#[derive(Clone, Copy)]
enum Addition {
    Points,
    Minis,
    Weapon,
}

impl UpgradeEffect {
    /// Reads `points N [minis N] [weapon PROFILE]`.
    pub fn parse(name: &str, text: &str) -> Ruling<UpgradeEffect> {
        let (mut args, mut effect) =
            (Args::new(text), UpgradeEffect { text: text.into(), ..UpgradeEffect::default() });
        let additions =
            [("points", Addition::Points), ("minis", Addition::Minis), ("weapon", Addition::Weapon)];
        while !args.is_empty() {
            match args.one_of("detail", &additions)? {
                Addition::Points => effect.points = args.change()?,
                Addition::Minis => effect.minis = args.within(0, MAX_COUNT)?,
                Addition::Weapon => effect.weapon = Some(parse_weapon(name, &mut args)?),
            }
        }
        Ok(effect)
    }
}

/// Reads `RED BLACK WHITE [melee] [KEYWORD, KEYWORD]`.
pub fn parse_weapon(name: &str, args: &mut Args) -> Ruling<UnitWeapon> {
    let mut count = || args.within(0, MAX_DICE_OF_A_COLOUR);
    let dice = [count()?, count()?, count()?];
    let keywords = args.rest().split(',').map(str::trim).filter(|keyword| !keyword.is_empty());
    let (melee, keywords): (Vec<&str>, Vec<&str>) =
        keywords.partition(|keyword| keyword.eq_ignore_ascii_case("melee"));
    // Holotable knows no distances, so all that matters is that there is a range.
    Ok(UnitWeapon {
        name: name.into(),
        melee: !melee.is_empty(),
        range: melee.is_empty().then_some((0, 0)),
        dice,
        keywords: keywords.into_iter().map(String::from).collect(),
    })
}

/// The least that a unit can be played with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    pub rank: Rank,
    pub kind: UnitKind,
    pub minis: i32,
    pub wounds: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbers {
    pub profile: Profile,
    pub points: i32,
    pub courage: Option<i32>,
    pub defense: DefenseDie,
}

fn upgrade_key(name: &str) -> String {
    format!("upgrade:{}", slug(name))
}

impl Legion {
    /// Applies what is remembered of an upgrade, or else asks.
    pub(super) fn introduce_upgrade(&mut self, name: String, only: Option<Id>, cx: &mut Context) {
        let remembered = cx.library.remembered.get(&upgrade_key(&name));
        match remembered.and_then(|text| UpgradeEffect::parse(&name, text).ok()) {
            Some(effect) => self.apply_upgrade(&name, only, &effect),
            None => self.queue_question(Query::Upgrade(name, only), cx),
        }
    }

    fn apply_upgrade(&mut self, name: &str, only: Option<Id>, effect: &UpgradeEffect) {
        for (id, unit) in &mut self.units {
            if only.is_none_or(|only| only == *id) && unit.upgrades.iter().any(|held| held == name) {
                unit.card.points = (unit.card.points + effect.points).clamp(0, MAX_AMOUNT);
                unit.card.minis += effect.minis;
                unit.special_weapons.extend(effect.weapon.clone());
            }
        }
    }

    pub(super) fn enter_upgrade(
        &mut self,
        upgrade: String,
        only: Option<Id>,
        effect: Box<UpgradeEffect>,
        cx: &mut Context,
    ) {
        self.apply_upgrade(&upgrade, only, &effect);
        cx.remember(upgrade_key(&upgrade), effect.text.clone());
        cx.emit(Notice::UpgradeEntered { upgrade, effect });
        self.check_points(cx);
    }

    pub(super) fn enter_numbers(
        &mut self,
        name: String,
        ids: &[Id],
        numbers: Numbers,
        cx: &mut Context,
    ) -> Ruling {
        let Numbers { profile, points, courage, defense } = numbers;
        for (_, unit) in self.units.iter_mut().filter(|(id, _)| ids.contains(id)) {
            let card = &mut unit.card;
            card.rank = profile.rank;
            card.kind = profile.kind;
            card.wounds = profile.wounds;
            card.defense = defense;
            card.courage = courage;
            // Remembered upgrades have already added theirs to a card of one miniature and no points.
            card.minis += profile.minis - 1;
            card.points = (card.points + points).min(MAX_AMOUNT);
            if unit.minis() <= 0 {
                return defeated_by_edit();
            }
        }
        cx.emit(Notice::OtherNumbersHint);
        cx.emit(Notice::NumbersEntered { unit: name, profile, points });
        self.check_points(cx);
        Ok(())
    }

    pub(super) fn check_points(&self, cx: &mut Context) {
        for side in SIDES {
            let points: i32 = self.units_of(side).map(|(_, unit)| unit.card.points).sum();
            if points > ARMY_POINTS && self.units_of(side).any(|(_, unit)| !unit.upgrades.is_empty()) {
                cx.emit(Notice::OverPoints { side, points, limit: ARMY_POINTS });
            }
        }
    }
}
