//! Everything that goes into an attack, gathered from weapons, keywords and tokens.

use super::{Attack, MOST_COVER};
use crate::base::Ruling;
use crate::content::legion::{UnitKind, keyword_value};
use crate::dice::legion::{FULL_ARMOR, Volley};
use crate::legion::Legion;
use crate::legion::unit::Token;

impl Legion {
    pub(in crate::legion) fn volley(&self, attack: &Attack) -> Ruling<Volley> {
        let (attacker, defender) =
            (attack.attacker.map(|id| self.unit(id)).transpose()?, self.unit(attack.target)?);
        let own = |name: &str| attacker.map_or(0, |unit| unit.keyword(name));
        // LEG-ATK-6.
        let pinned = defender.suppression > 0
            && defender.card.kind.is_trooper()
            && defender.card.kind != UnitKind::DroidTrooper;
        let cover = ((attack.cover + i32::from(pinned) + defender.keyword("Cover")).min(MOST_COVER)
            - own("Sharpshooter"))
        .max(0);
        let ignored = attack.melee || (attack.keyword("Blast") > 0 && defender.keyword("Immune: Blast") == 0);
        let too_fast = !attack.weapons.is_empty()
            && attack.weapons.iter().all(|(weapon, _)| keyword_value(&weapon.keywords, "High Velocity") > 0);
        let immune = defender.keyword("Immune: Pierce") > 0
            || (attack.melee && defender.keyword("Immune: Melee Pierce") > 0);
        let dice = |colour: usize| {
            attack
                .weapons
                .iter()
                .map(|(weapon, count)| weapon.dice[colour] * count)
                .chain(attack.extra_dice.get(colour).copied())
                .sum::<i32>()
                .max(0)
        };
        Ok(Volley {
            dice: [0, 1, 2].map(dice),
            surge: attack.surge,
            critical: attack.keyword("Critical"),
            surge_tokens: attacker.map_or(0, |unit| unit.count(Token::Surge)),
            aims: attack.aims,
            precise: own("Precise"),
            impact: attack.keyword("Impact"),
            pierce: if immune { 0 } else { attack.keyword("Pierce") },
            dodges: if too_fast { 0 } else { attack.dodges },
            cover: if ignored || cover == 0 { 0 } else { cover + defender.keyword("Low Profile") },
            armor: if defender.card.keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case("Armor")) {
                FULL_ARMOR
            } else {
                defender.keyword("Armor")
            },
            defense: defender.card.defense,
            surges_to_block: defender.card.surges_to_block,
            defense_surge_tokens: defender.count(Token::Surge),
            impervious: defender.keyword("Impervious") > 0,
        })
    }
}
