//! `holotable odds` for Imperial Assault.

use super::amount;
use super::report::Report;
use crate::base::names::{self, Keyword};
use crate::base::text::{counted, joined};
use crate::base::{MAX_AMOUNT, Refusal, Ruling};
use crate::cli::output;
use crate::content::Library;
use crate::content::cards::Weapon;
use crate::dice::assault::{Die, Symbols};
use crate::dice::odds::{Matchup, SurgeOption, odds};
use color_eyre::eyre::Result;

#[derive(Debug, clap::Args)]
pub struct AssaultFlags {
    /// The Deployment card or hero that attacks; flags add to what is printed on it
    #[arg(requires = "defender")]
    attacker: Option<String>,
    /// The Deployment card or hero that is attacked
    defender: Option<String>,
    /// One surge ability, from cost (1 unless given), damage, accuracy, pierce and dodge: cost=2,damage=3
    #[arg(long, value_name = "AMOUNTS", value_parser = surge)]
    surge: Vec<SurgeOption>,
    /// Added to the roll, from damage, surge, accuracy, pierce, block, evade and dodge: accuracy=1,block=1
    #[arg(long, value_name = "AMOUNTS", value_parser = bonus)]
    bonus: Vec<Symbols>,
    /// Spaces to the target; 0 is melee [default: 0, or 1 for a card's ranged attack]
    #[arg(long, value_name = "N", value_parser = amount())]
    distance: Option<i32>,
    /// How many attack dice the attacker may reroll
    #[arg(long, value_name = "N", default_value_t = 0)]
    attack_rerolls: usize,
    /// How many defense dice the defender may reroll
    #[arg(long, value_name = "N", default_value_t = 0)]
    defense_rerolls: usize,
}

#[derive(Debug)]
pub struct Query {
    matchup: Matchup,
    /// The attacker and the defender.
    names: Option<(String, String)>,
}

impl AssaultFlags {
    pub fn query(self, attack: &[String], defense: &[String]) -> Ruling<Query> {
        let matchup = Matchup {
            attack: attack.iter().map(|typed| attack_die(typed)).collect::<Ruling<_>>()?,
            defense: defense.iter().map(|typed| defense_die(typed)).collect::<Ruling<_>>()?,
            bonus: self.bonus.into_iter().sum(),
            surges: self.surge,
            distance: self.distance.unwrap_or(0),
            attack_rerolls: self.attack_rerolls,
            defense_rerolls: self.defense_rerolls,
            ..Matchup::default()
        };
        Ok(Query { matchup, names: self.attacker.zip(self.defender) })
    }
}

fn attack_die(typed: &str) -> Ruling<Die> {
    Die::parse_among(typed, "attack die", &[Die::Red, Die::Blue, Die::Green, Die::Yellow])
}

fn defense_die(typed: &str) -> Ruling<Die> {
    Die::parse_among(typed, "defense die", &[Die::Black, Die::White])
}

/// Reads `name=number,...` into the fields of those names.
fn read_amounts(typed: &str, fields: &mut [(&str, &mut i32)]) -> Ruling {
    let mut given = Vec::new();
    for pair in typed.split(',') {
        let Some((name, number)) = pair.split_once('=') else {
            return Refusal::input("Write each amount as NAME=NUMBER, such as damage=2.");
        };
        let index = names::resolve(name, "amount", fields.iter().map(|(name, _)| *name).zip(0..))?;
        let (name, field): &mut (&str, &mut i32) = &mut fields[index];
        if given.contains(&index) {
            return Refusal::input(format!("Give {name} only once."));
        }
        given.push(index);
        **field = match number.trim().parse() {
            Ok(amount) if (-MAX_AMOUNT..=MAX_AMOUNT).contains(&amount) => amount,
            _ => {
                return Refusal::input(format!(
                    "Give {name} a whole number from -{MAX_AMOUNT} to {MAX_AMOUNT}."
                ));
            }
        };
    }
    Ok(())
}

fn surge(typed: &str) -> Ruling<SurgeOption> {
    let mut surge = SurgeOption { cost: 1, gives: Symbols::default() };
    let SurgeOption { cost, gives: Symbols { damage, accuracy, pierce, dodge, .. } } = &mut surge;
    read_amounts(
        typed,
        &mut [
            ("cost", cost),
            ("damage", damage),
            ("accuracy", accuracy),
            ("pierce", pierce),
            ("dodge", dodge),
        ],
    )?;
    if surge.cost < 1 { Refusal::input("A surge ability costs at least 1.") } else { Ok(surge) }
}

fn bonus(typed: &str) -> Ruling<Symbols> {
    let mut bonus = Symbols::default();
    let Symbols { damage, surge, accuracy, pierce, block, evade, dodge } = &mut bonus;
    let mut fields = [
        ("damage", damage),
        ("surge", surge),
        ("accuracy", accuracy),
        ("pierce", pierce),
        ("block", block),
        ("evade", evade),
        ("dodge", dodge),
    ];
    read_amounts(typed, &mut fields)?;
    Ok(bonus)
}

/// A figure as its card or the healthy side of its hero sheet has it.
struct Fighter {
    name: String,
    health: i32,
    defense: Vec<Die>,
    armor: Symbols,
    weapon: Option<Weapon>,
}

impl Fighter {
    fn find(typed: &str, library: &Library) -> Ruling<Fighter> {
        let ids = library.heroes().keys().chain(library.cards().keys());
        let id = names::resolve(typed, "card or hero", ids.map(|id| (id, id)))?;
        if let Some(hero) = library.heroes().get(id) {
            let sheet = &hero.healthy;
            let weapon = hero.weapons.first().cloned().map(|mut weapon| {
                weapon.dice.extend(weapon.attribute.iter().flat_map(|attribute| sheet.dice(*attribute)));
                weapon
            });
            let (name, defense) = (hero.name.clone(), sheet.defense.clone());
            return Ok(Fighter { name, health: sheet.health, defense, armor: Symbols::default(), weapon });
        }
        let card = library.card(id)?;
        let Some(stats) = card.figures.clone() else {
            return Refusal::input(format!("{} has no figures.", card.title()));
        };
        let (name, armor) = (card.title(), stats.armor.symbols());
        Ok(Fighter { name, health: stats.health, defense: stats.defense, armor, weapon: stats.attack })
    }
}

fn add_cards(matchup: &mut Matchup, attacker: &Fighter, defender: &Fighter) -> Ruling {
    let Some(weapon) = &attacker.weapon else {
        return Refusal::input(format!("{} has no attack.", attacker.name));
    };
    if matchup.attack.len() < usize::try_from(weapon.chosen_dice).unwrap_or(0) {
        let (name, count) = (&attacker.name, weapon.chosen_dice);
        return Refusal::input(format!(
            "{name} chooses {count} of its attack dice. Name them with --attack."
        ));
    }
    matchup.attack.splice(..0, weapon.dice.iter().copied());
    matchup.defense.splice(..0, defender.defense.iter().copied());
    matchup.bonus = matchup.bonus + weapon.innate.symbols() + defender.armor;
    let surges =
        weapon.surges.iter().map(|surge| SurgeOption { cost: surge.cost, gives: surge.gives.symbols() });
    matchup.surges.extend(surges.filter(|surge| surge.gives != Symbols::default()));
    // ATK-12.
    matchup.distance = if weapon.ranged { matchup.distance.max(1) } else { 0 };
    Ok(())
}

pub fn report(Query { mut matchup, names }: Query, library: &Library) -> Result<Report> {
    let (mut heading, mut health) = (Vec::new(), None);
    if let Some((attacker, defender)) = names {
        library.problems().for_each(output::warn);
        let (attacker, defender) = (Fighter::find(&attacker, library)?, Fighter::find(&defender, library)?);
        add_cards(&mut matchup, &attacker, &defender)?;
        heading.push(format!("{} attacks {}", attacker.name, defender.name));
        health = Some(defender.health);
    }
    heading.push(describe(&matchup));
    Ok(Report { heading, unit: "Damage", odds: odds(&matchup)?, health })
}

fn describe(matchup: &Matchup) -> String {
    let side = |dice: &[Die], rerolls| {
        let dice = if dice.is_empty() { "no dice".into() } else { joined(dice, ", ") };
        if rerolls == 0 { dice } else { format!("{dice} ({})", counted(rerolls, "reroll")) }
    };
    let attack = side(&matchup.attack, matchup.attack_rerolls);
    let defense = side(&matchup.defense, matchup.defense_rerolls);
    match matchup.distance {
        0 => format!("{attack} against {defense} in melee"),
        distance => format!("{attack} against {defense} at distance {distance}"),
    }
}
