//! Attacks, by units and by mines (LEG-ATK). Nothing touches a unit until the attack is applied.

use super::Legion;
use super::flow::throw;
use super::unit::{Token, Unit};
use crate::base::names::{self, Keyword};
use crate::base::text::{counted, joined, slug};
use crate::base::tracked::tracked;
use crate::base::{Id, Refusal, Ruling};
use crate::content::legion::{BattleEffect, UnitKind, UnitWeapon, keyword_value};
use crate::dice::legion::{AttackDie, FULL_ARMOR, Face, Results, Volley};
use crate::engine::{Call, number};

const MAX_DICE: i32 = 60;
const MOST_COVER: i32 = 2;

tracked! {
    pub struct Attack / AttackChange {
        /// It changes with every step, so that two players cannot enter the same dice twice.
        pub question: Id,
        /// `None` is a mine.
        pub attacker: Option<Id>,
        pub target: Id,
        pub surge: Option<Face>,
        /// Each weapon, and how many miniatures use it.
        pub weapons: Vec<(UnitWeapon, i32)>,
        pub melee: bool,
        pub extra_dice: Vec<i32>,
        pub extra_keywords: Vec<String>,
        /// From terrain.
        pub cover: i32,
        pub aims: i32,
        pub dodges: i32,
        pub rolled: Option<Results>,
        /// Blocks and surges.
        pub defended: Option<(i32, i32)>,
        pub app_rolled: bool,
    }
}

impl Attack {
    /// The values of a pool's keywords add up, once for each miniature (LEG-ATK-2).
    pub fn keyword(&self, name: &str) -> i32 {
        self.weapons.iter().map(|(weapon, count)| keyword_value(&weapon.keywords, name) * count).sum::<i32>()
            + keyword_value(&self.extra_keywords, name)
    }
}

impl Unit {
    pub fn weapons(&self) -> impl Iterator<Item = &UnitWeapon> {
        self.card.weapons.iter().chain(&self.special_weapons)
    }
}

/// Reads `hit 2 crit=1`, in any order, as a count for each of `faces`.
fn read_counts<const N: usize>(faces: [Face; N], call: &mut Call) -> Ruling<[i32; N]> {
    let mut counts = [0; N];
    let mut words = call.words.rest().split([' ', '=', ',', '"']).filter(|word| !word.is_empty());
    while let Some(word) = words.next() {
        let index = names::resolve(
            word.trim_end_matches('s'),
            "face on these dice",
            faces.iter().map(|face| face.word()).zip(0..),
        )?;
        counts[index] =
            number(words.next().ok_or_else(|| Refusal::Input(format!("Say how many: {word}=2.")))?, 0)?;
    }
    Ok(counts)
}

impl Legion {
    pub(super) fn attack(&self) -> Ruling<&Attack> {
        self.attacks
            .values()
            .next()
            .ok_or_else(|| Refusal::Input("No attack is under way. Start one with `attack`.".into()))
    }

    pub(super) fn edit_attack(
        &mut self,
        call: &mut Call,
        edit: fn(&Legion, &mut Attack, &mut Call) -> Ruling,
    ) -> Ruling {
        let mut attack = self.attack()?.clone();
        edit(self, &mut attack, call)?;
        self.attacks.clear();
        self.open_attack(attack, call)
    }

    fn open_attack(&mut self, attack: Attack, call: &mut Call) -> Ruling {
        if self.volley(&attack)?.dice.iter().sum::<i32>() > MAX_DICE || attack.extra_keywords.len() > 20 {
            return Refusal::input(format!(
                "An attack pool may have at most {MAX_DICE} dice and 20 added keywords."
            ));
        }
        self.attacks.insert(Id::default(), Attack { question: call.fresh_id(), ..attack });
        Ok(())
    }

    pub(super) fn start_attack(&mut self, call: &mut Call) -> Ruling {
        if !self.attacks.is_empty() {
            return Refusal::input("An attack is under way. Apply it with `done`, or `abandon` it.");
        }
        let (id, target) = (self.read_unit(call)?, self.read_unit(call)?);
        let (unit, defender) = (self.unit(id)?, self.unit(target)?);
        call.own(unit.side, "attack with that unit")?;
        call.rule(
            unit.side != defender.side,
            format!("{} is on the attacker's own side.", defender.title()),
        )?;
        // The usual pool: each special weapon, and the card's first ranged weapon for everyone else.
        let mut weapons: Vec<(UnitWeapon, i32)> = unit
            .special_weapons
            .iter()
            .filter(|weapon| weapon.range.is_some())
            .take(unit.minis() as usize)
            .map(|weapon| (weapon.clone(), 1))
            .collect();
        let others = unit.minis() - weapons.len() as i32;
        let usual = unit.card.weapons.iter().find(|weapon| weapon.range.is_some()).or(unit
            .card
            .weapons
            .first()
            .filter(|_| weapons.is_empty()));
        weapons.extend(usual.filter(|_| others > 0).map(|weapon| (weapon.clone(), others)));
        let melee = weapons.first().is_some_and(|(weapon, _)| weapon.range.is_none());
        let mut attack = Attack {
            attacker: Some(id),
            target,
            surge: unit.card.surge,
            weapons,
            melee,
            aims: unit.count(Token::Aim),
            dodges: defender.count(Token::Dodge),
            ..Attack::default()
        };
        self.declare(&mut attack, call)?;
        call.say(format!("{} attacks {}.", unit.title(), defender.title()));
        self.open_attack(attack, call)
    }

    /// LEG-MINE-5 and LEG-MINE-6.
    pub(super) fn mine_attacks(&mut self, target: Id, call: &mut Call) -> Ruling {
        let mine = self.effects().find_map(|effect| {
            if let BattleEffect::Mines { weapon, surge } = effect {
                Some((weapon.clone(), *surge))
            } else {
                None
            }
        });
        let (Some((weapon, surge)), unit) = (mine, self.unit(target)?) else { return Ok(()) };
        call.say(format!("The detonation attacks {}.", unit.title()));
        self.open_attack(
            Attack {
                target,
                surge: Some(surge),
                weapons: vec![(weapon, 1)],
                dodges: unit.count(Token::Dodge),
                ..Attack::default()
            },
            call,
        )
    }

    pub(super) fn declare(&self, attack: &mut Attack, call: &mut Call) -> Ruling {
        while call.words.peek().is_some() {
            let detail = call.words.one_of(
                "detail",
                &[
                    "cover", "aim", "dodge", "weapon", "also", "minis", "melee", "red", "black", "white",
                    "keyword",
                ],
            )?;
            let (attacker, defender) =
                (attack.attacker.map(|id| self.unit(id)).transpose()?, self.unit(attack.target)?);
            attack.defended = None;
            call.rule(
                attack.rolled.is_none() || matches!(detail, "cover" | "dodge" | "keyword"),
                "The attack dice are rolled.",
            )?;
            match (detail, attacker) {
                ("cover", _) => attack.cover = call.words.amount()?.min(MOST_COVER),
                ("dodge", _) => {
                    call.own(defender.side, "spend its dodge tokens")?;
                    attack.dodges = call.words.amount()?.min(defender.count(Token::Dodge));
                }
                ("aim", _) => {
                    attack.aims = call.words.amount()?.min(attacker.map_or(0, |unit| unit.count(Token::Aim)))
                }
                ("keyword", _) => attack.extra_keywords.push(call.words.new_name()?.1),
                ("melee", _) => attack.melee = !attack.melee,
                ("minis", _) => attack.weapons.last_mut().into_iter().try_for_each(|(_, count)| {
                    call.words.amount().map(|minis| *count = minis.min(MAX_DICE))
                })?,
                ("weapon" | "also", Some(unit)) => {
                    let weapon = names::resolve(
                        call.words.word("a weapon")?,
                        "weapon of this unit",
                        unit.weapons().map(|weapon| (slug(&weapon.name), weapon)),
                    )?;
                    if detail == "weapon" {
                        (attack.weapons, attack.melee) = (Vec::new(), weapon.range.is_none());
                    }
                    attack.weapons.retain(|(listed, _)| listed != weapon);
                    attack.weapons.push((
                        weapon.clone(),
                        if detail == "also" || unit.special_weapons.contains(weapon) {
                            1
                        } else {
                            unit.minis()
                        },
                    ));
                }
                ("weapon" | "also", None) => return Refusal::input("A mine has one weapon."),
                (colour, _) => {
                    attack.extra_dice.resize(3, 0);
                    let extra = &mut attack.extra_dice[AttackDie::parse(colour, "die")? as usize];
                    *extra = (*extra + call.words.change()?).clamp(-MAX_DICE, MAX_DICE + 1);
                }
            }
        }
        Ok(())
    }

    pub(super) fn volley(&self, attack: &Attack) -> Ruling<Volley> {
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

    /// Takes the attack dice, after any rerolls on the table, and then the defense dice.
    pub(super) fn enter_dice(&self, attack: &mut Attack, call: &mut Call) -> Ruling {
        let volley = self.volley(attack)?;
        let (entered, dice) = match attack.rolled {
            None => {
                let [hits, crits, surges] = read_counts([Face::Hit, Face::Crit, Face::Surge], call)?;
                attack.rolled = Some(Results { hits, crits, surges });
                (hits + crits + surges, volley.dice.iter().sum())
            }
            Some(rolled) => {
                let [blocks, surges] = read_counts([Face::Block, Face::Surge], call)?;
                attack.defended = Some((blocks, surges));
                (blocks + surges, volley.defense_dice(volley.unstopped(volley.convert(rolled))))
            }
        };
        call.rule(entered <= dice, format!("That is {entered} results, from {dice} dice."))
    }

    pub(super) fn roll_dice(&self, attack: &mut Attack, call: &mut Call) -> Ruling {
        let volley = self.volley(attack)?;
        attack.app_rolled = true;
        let count =
            |faces: &[Face], wanted: Face| faces.iter().filter(|face| **face == wanted).count() as i32;
        let Some(rolled) = attack.rolled else {
            let colours = AttackDie::ALL
                .iter()
                .zip(volley.dice)
                .flat_map(|(die, count)| std::iter::repeat_n(*die, count as usize));
            let mut dice: Vec<(AttackDie, Face)> =
                colours.map(|die| (die, throw(&die.faces(), call))).collect();
            call.say(format!(
                "Rolled: {}.",
                joined(dice.iter().map(|(die, face)| format!("{die} {face}")), ", ")
            ));
            attack.aims = 0;
            while attack.aims < volley.aims
                && let again @ [_, ..] = &volley.aimed(&dice)[..]
            {
                attack.aims += 1;
                again.iter().for_each(|index| dice[*index].1 = throw(&dice[*index].0.faces(), call));
                call.say(format!(
                    "An aim token rerolls {}: {}.",
                    again.len(),
                    joined(again.iter().map(|index| dice[*index].1), ", ")
                ));
            }
            let faces: Vec<Face> = dice.into_iter().map(|(_, face)| face).collect();
            attack.rolled = Some(Results {
                hits: count(&faces, Face::Hit),
                crits: count(&faces, Face::Crit),
                surges: count(&faces, Face::Surge),
            });
            return Ok(());
        };
        if attack.defended.is_some() {
            return Refusal::input("The dice are already rolled.");
        }
        let dice = volley.defense_dice(volley.unstopped(volley.convert(rolled))).min(MAX_DICE);
        let faces: Vec<Face> = (0..dice).map(|_| throw(&volley.defense.faces(), call)).collect();
        call.say(format!("Defense rolled: {}.", crate::base::text::listed(&faces, "and")));
        attack.defended = Some((count(&faces, Face::Block), count(&faces, Face::Surge)));
        Ok(())
    }

    pub(super) fn abandon(&mut self, call: &mut Call) -> Ruling {
        let attack = self.attack()?;
        if let Some(side) = attack.attacker.map(|id| self.unit(id)).transpose()?.map(|unit| unit.side) {
            call.own(side, "abandon its attack")?;
            if attack.app_rolled {
                call.needs_consent(side.opponent(), "throws away dice that have been rolled");
            }
        }
        call.say("The attack is abandoned.");
        self.attacks.clear();
        Ok(())
    }

    pub(super) fn apply_attack(&mut self, call: &mut Call) -> Ruling {
        let attack = self.attack()?.clone();
        let volley = self.volley(&attack)?;
        let Some((wounds, working)) = super::attack_dialog::outcome(&attack, &volley) else {
            return Refusal::input(
                "The dice are not all in. Enter them or `roll`, or else `abandon` the attack.",
            );
        };
        call.say(format!("{working}."));
        self.attacks.clear();
        let rolled = attack.rolled.unwrap_or_default();
        let results = volley.convert(rolled);
        if let Some(id) = attack.attacker {
            let unit = self.unit_mut(id)?;
            unit.change_tokens(Token::Aim, -attack.aims);
            unit.change_tokens(
                Token::Surge,
                results.surges - Volley { surge_tokens: 0, ..volley.clone() }.convert(rolled).surges,
            );
            unit.tokens.remove(&Token::Standby);
        }
        let defender = self.unit_mut(attack.target)?;
        let dodged = volley.dodges.min((results.hits - volley.cover).max(0));
        defender.change_tokens(Token::Dodge, -dodged);
        if dodged > 0 && defender.keyword("Nimble") > 0 {
            defender.change_tokens(Token::Dodge, 1);
            call.say(format!("{} is Nimble, and regains a dodge token.", defender.title()));
        }
        if !volley.surges_to_block {
            defender.change_tokens(Token::Surge, -attack.defended.unwrap_or_default().1);
        }
        let kind = defender.card.kind;
        let machine = !kind.is_trooper() || kind == UnitKind::DroidTrooper;
        for (token, name, applies) in [
            (Token::Ion, "Ion", machine),
            (Token::Immobilize, "Immobilize", true),
            (Token::Poison, "Poison", !machine),
        ] {
            if applies && wounds > 0 && attack.keyword(name) > 0 {
                defender.change_tokens(token, attack.keyword(name));
                call.say(format!(
                    "{} gains {}.",
                    defender.title(),
                    counted(attack.keyword(name), &format!("{token} token"))
                ));
            }
        }
        // LEG-SUP-1.
        let suppression = i32::from(!attack.melee && results.hits + results.crits > 0)
            + i32::from(attack.keyword("Suppressive") > 0);
        if suppression > 0 && defender.takes_suppression() {
            self.suppress(attack.target, suppression, call)?;
        }
        if wounds > 0 { self.wound(attack.target, wounds, call) } else { Ok(()) }
    }
}
