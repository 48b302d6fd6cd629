//! Wording that the log and the panes share.

use crate::base::names::Keyword;
use crate::base::text::{counted, joined, only_if};
use crate::content::legion::UnitWeapon;
use crate::dice::legion::AttackDie;
use crate::legion::attack::Verdict;
use crate::legion::unit::VehicleDamage;

pub fn profile(weapon: &UnitWeapon) -> String {
    let dice = AttackDie::ALL
        .iter()
        .zip(weapon.dice)
        .filter(|(_, count)| *count > 0)
        .map(|(die, count)| format!("{count} {die}"));
    let range = weapon
        .range
        .map(|(near, far)| if far == 0 { "ranged".into() } else { format!("range {near}-{far}") });
    joined(
        weapon
            .melee
            .then(|| "melee".to_string())
            .into_iter()
            .chain(range)
            .chain(dice)
            .chain(weapon.keywords.clone()),
        ", ",
    )
}

/// An attack's arithmetic, as far as its dice are in.
pub fn working(verdict: &Verdict) -> String {
    let Verdict { results, cover, dodges, impact, armored, unstopped, pierce, wounds } = *verdict;
    let values =
        [("cover", cover), ("dodge", dodges), ("Impact", impact)].into_iter().filter(|(_, value)| *value > 0);
    let guards = joined(
        values.map(|(name, value)| format!("{name} {value}")).chain(armored.then(|| "Armor".into())),
        ", ",
    );
    let after = only_if(!guards.is_empty(), format!(", after {guards}"));
    let so_far = format!(
        "{} + {}{after}: {unstopped} to defend",
        counted(results.hits, "hit"),
        counted(results.crits, "crit")
    );
    let Some(wounds) = wounds else { return so_far };
    let pierce = only_if(pierce > 0, format!(" after Pierce {pierce}"));
    format!("{so_far} - {} blocked{pierce} = {}", unstopped - wounds, counted(wounds, "wound"))
}

impl VehicleDamage {
    pub fn reminder(self) -> &'static str {
        match self {
            VehicleDamage::Damaged => "as it activates, roll a white defense die; a blank costs it an action",
            VehicleDamage::Disabled => {
                "it cannot reverse or strafe, and any move but a pivot costs two actions"
            }
            VehicleDamage::WeaponDestroyed => {
                "the opponent picks one of its weapons, which it can no longer use"
            }
        }
    }
}
