//! Everything that goes into an attack, gathered from cards, conditions, tokens and modifiers.

use super::Attack;
use crate::assault::field::modifier::Modifier;
use crate::assault::field::{Field, Figure};
use crate::base::MAX_AMOUNT;
use crate::base::text::slug;
use crate::base::{Refusal, Ruling};
use crate::content::abilities::Keyword;
use crate::content::cards::{Bonus, Condition, PowerToken, Surge};
use crate::dice::assault::Die;
use crate::dice::assault::Symbols;
use crate::dice::odds::{Conversion, Reroll, Scope};
use crate::dice::odds::{Matchup, SurgeOption};

const MAX_DICE: usize = 20;
/// The best choice is found by trying every set of abilities that the surges can pay for.
const MAX_SURGE_ABILITIES: usize = 11;
/// Cards may bring more than can be typed in.
pub const MAX_WITH_ABILITIES: usize = 18;

#[derive(Clone, Debug)]
pub enum BonusSource {
    Weapon,
    Card,
    Target,
    Condition(Condition),
    TargetCondition(Condition),
    Token,
    PaidOff,
    /// The table entered it for this attack.
    Added,
    /// An ability or a standing modifier.
    Named(String),
}

#[derive(Clone, Debug, Default)]
pub struct Pool {
    pub dice: Vec<Die>,
    /// Each bonus, with where it comes from.
    pub bonuses: Vec<(BonusSource, Bonus)>,
    pub surges: Vec<Surge>,
    pub rerolls: i32,
    pub defense_rerolls: i32,
    /// The abilities whose rerolls are counted, though only the table knows whether they apply.
    pub assumed: Vec<Assumed>,
    /// The surge abilities that cost more than surges.
    pub priced: Vec<String>,
    /// These three have the name of their ability.
    pub particular: Vec<(Reroll, String)>,
    pub conversions: Vec<(Conversion, String)>,
    pub turn: Option<(Scope, String)>,
    pub ignored: Vec<Keyword>,
    pub pierce_is_damage: bool,
    pub surges_twice: bool,
    pub least_accuracy: i32,
    pub misses: bool,
    pub deals_none: bool,
    /// The defender is not defeated, and recovers so much.
    pub survives: Option<i32>,
    pub demand: Option<super::bargain::Demand>,
    /// How many surge abilities are there before any card's.
    plain_surges: usize,
}

fn of_token(token: PowerToken) -> Bonus {
    match token {
        PowerToken::Damage => Bonus { damage: 1, ..Bonus::default() },
        PowerToken::Surge => Bonus { surge: 1, ..Bonus::default() },
        PowerToken::Block => Bonus { block: 1, ..Bonus::default() },
        PowerToken::Evade => Bonus { evade: 1, ..Bonus::default() },
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assumed {
    pub name: String,
    /// What must hold, in words.
    pub condition: String,
    pub by_attacker: bool,
}

impl Pool {
    pub(super) fn add(&mut self, source: BonusSource, bonus: Bonus) {
        if bonus != Bonus::default() {
            self.bonuses.push((source, bonus));
        }
    }

    /// Takes the attacking or the defending half of a modifier. Fewer defense symbols help an attacker.
    fn add_half(&mut self, source: BonusSource, modifier: &Modifier, attacking: bool) {
        self.dice.extend(modifier.add.iter().filter(|die| die.is_attack() == attacking));
        for die in modifier.remove.iter().filter(|die| die.is_attack() == attacking) {
            if let Some(index) = self.dice.iter().position(|held| held == die) {
                self.dice.remove(index);
            }
        }
        let bonus = &modifier.bonus;
        if attacking {
            self.add(
                source,
                Bonus {
                    block: bonus.block.min(0),
                    evade: bonus.evade.min(0),
                    dodge: bonus.dodge.min(0),
                    ..bonus.clone()
                },
            );
            self.surges.extend(modifier.surges.iter().cloned());
            self.rerolls += modifier.rerolls;
        } else {
            self.add(
                source,
                Bonus {
                    block: bonus.block.max(0),
                    evade: bonus.evade.max(0),
                    dodge: bonus.dodge.max(0),
                    ..Bonus::default()
                },
            );
            self.defense_rerolls += modifier.defense_rerolls;
        }
    }

    pub fn bonus(&self) -> Bonus {
        self.bonuses.iter().fold(Bonus::default(), |sum, (_, bonus)| sum.plus(bonus))
    }

    pub fn matchup(&self, distance: i32) -> Matchup {
        let (attack, defense) = self.dice.iter().partition(|die| die.is_attack());
        let options =
            self.surges.iter().map(|surge| SurgeOption { cost: surge.cost, gives: surge.gives.symbols() });
        Matchup {
            attack,
            defense,
            bonus: self.bonus().symbols(),
            surges: options.filter(|option| option.gives != Symbols::default()).collect(),
            distance: if self.misses { MAX_AMOUNT } else { distance.max(self.least_accuracy) },
            attack_rerolls: self.rerolls.max(0) as usize,
            defense_rerolls: self.defense_rerolls.max(0) as usize,
            rerolls: self.particular.iter().map(|(reroll, _)| *reroll).collect(),
            turns: self.turn.as_ref().map(|(scope, _)| scope.faces()).unwrap_or_default(),
            conversions: self.conversions.iter().map(|(conversion, _)| *conversion).collect(),
        }
    }
}

impl Field {
    pub(in crate::assault::field) fn pool(&self, attack: &Attack) -> Ruling<Pool> {
        let mut pool = Pool::default();
        let (parts, for_sale) = self.parts_of(attack);
        let (attacker, target) = (self.figure(attack.attacker)?, self.figure(attack.target)?);
        self.add_attacker(&mut pool, attacker, attack, &|condition| {
            self.has_in_attack(attack.attacker, condition, &parts)
        });
        self.add_defender(&mut pool, target, attack, &|condition| {
            self.has_in_attack(attack.target, condition, &parts)
        });
        pool.plain_surges = pool.surges.len() + attack.extra.surges.len();
        // Dice that the attacker picks are there for abilities to change, and the rest of what is typed has the last word.
        let typed = Modifier { add: Vec::new(), ..attack.extra.clone() };
        pool.dice.extend(&attack.extra.add);
        self.add_abilities(&mut pool, attack, &parts, &for_sale);
        pool.demand = pool.demand.take().filter(|_| target.side.is_some());
        if let Some(demand) = pool.demand.as_ref().filter(|_| attack.pays != Some(true)) {
            pool.add(
                BonusSource::Named(demand.ability.clone()),
                Bonus { damage: demand.damage, ..Bonus::default() },
            );
        }
        pool.add(BonusSource::PaidOff, Bonus { damage: -attack.bought_off.unwrap_or(0), ..Bonus::default() });
        pool.add_half(BonusSource::Added, &typed, true);
        pool.add_half(BonusSource::Added, &typed, false);
        for &cleave in &attack.cleaves {
            pool.add(BonusSource::Added, Bonus { cleave, ..Bonus::default() });
        }
        if self.plays_cards() && self.has_perk(attack.attacker, crate::content::abilities::Perk::NoSurges) {
            pool.surges.clear();
        }
        pool.finish();
        pool.dice.sort_by_key(|die| !die.is_attack());
        Ok(pool)
    }

    fn add_attacker(
        &self,
        pool: &mut Pool,
        attacker: &Figure,
        attack: &Attack,
        has: &dyn Fn(Condition) -> bool,
    ) {
        let weapon = &attack.weapon;
        pool.dice.extend(&weapon.dice);
        pool.dice.extend(
            weapon
                .attribute
                .zip(self.sheet_of(attacker))
                .iter()
                .flat_map(|(attribute, side)| side.dice(*attribute)),
        );
        pool.dice.extend(has(Condition::Focused).then_some(Die::Green));
        pool.surges.extend(weapon.surges.iter().cloned());
        pool.add(
            if attacker.is_hero() { BonusSource::Weapon } else { BonusSource::Card },
            weapon.innate.clone(),
        );
        pool.add(
            BonusSource::Condition(Condition::Hidden),
            Bonus { surge: i32::from(has(Condition::Hidden)), ..Bonus::default() },
        );
        pool.add(
            BonusSource::Condition(Condition::Weakened),
            Bonus { surge: -i32::from(has(Condition::Weakened)), ..Bonus::default() },
        );
        pool.add(BonusSource::Token, attack.spend.map(of_token).unwrap_or_default());
        for modifier in attacker
            .modifiers
            .iter()
            .filter(|modifier| modifier.weapon.as_ref().is_none_or(|only| *only == slug(&weapon.name)))
        {
            pool.add_half(BonusSource::Named(modifier.name.clone()), modifier, true);
        }
    }

    fn add_defender(
        &self,
        pool: &mut Pool,
        target: &Figure,
        attack: &Attack,
        has: &dyn Fn(Condition) -> bool,
    ) {
        let stats = self.card_of(target).and_then(|card| card.figures.as_ref());
        pool.dice.extend(
            stats
                .map(|stats| &stats.defense)
                .or(self.sheet_of(target).map(|side| &side.defense))
                .unwrap_or(&target.defense),
        );
        pool.add(
            BonusSource::Target,
            stats.map_or(Bonus { block: target.block, ..Bonus::default() }, |stats| stats.armor.clone()),
        );
        pool.add(
            BonusSource::TargetCondition(Condition::Hidden),
            Bonus {
                accuracy: if has(Condition::Hidden) && attack.weapon.ranged { -2 } else { 0 },
                ..Bonus::default()
            },
        );
        pool.add(
            BonusSource::TargetCondition(Condition::Weakened),
            Bonus { evade: -i32::from(has(Condition::Weakened)), ..Bonus::default() },
        );
        pool.add(BonusSource::Token, attack.resist.map(of_token).unwrap_or_default());
        target
            .modifiers
            .iter()
            .for_each(|modifier| pool.add_half(BonusSource::Named(modifier.name.clone()), modifier, false));
    }

    pub(super) fn check_limits(&self, attack: &Attack) -> Ruling {
        let pool = self.pool(attack)?;
        if pool.dice.len().max(attack.dice.len()).max(attack.extra.add.len()).max(attack.cleaves.len())
            > MAX_DICE
            || pool.plain_surges > MAX_SURGE_ABILITIES
        {
            return Refusal::input(format!(
                "An attack may have at most {MAX_DICE} dice, {MAX_DICE} Cleaves and {MAX_SURGE_ABILITIES} surge abilities."
            ));
        }
        Ok(())
    }
}
