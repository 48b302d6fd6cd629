//! `holotable odds` for Imperial Assault.

use super::amount;
use super::report::Report;
use crate::assault::field::{Fighter, Trial};
use crate::base::names::{self, Keyword};
use crate::base::text::only_if;
use crate::base::text::{counted, joined};
use crate::base::{MAX_AMOUNT, Refusal, Ruling};
use crate::cli::output;
use crate::content::Library;
use crate::content::abilities::CardText;
use crate::content::cards::Weapon;
use crate::dice::assault::{Die, Symbols};
use crate::dice::odds::{Matchup, SurgeOption, odds};
use color_eyre::eyre::Result;
use std::sync::Arc;

#[derive(Debug, clap::Args)]
pub struct AssaultFlags {
    /// The Deployment card or hero that attacks; flags add to what is printed on it
    #[arg(requires = "defender")]
    attacker: Option<String>,
    /// The Deployment card or hero that is attacked
    defender: Option<String>,
    /// A weapon: an Item, or a hero's own
    #[arg(long, value_name = "ID")]
    weapon: Option<String>,
    /// The attacker's cards, separated by commas; all that they can do in the attack is in use
    #[arg(long, value_name = "CARDS", value_delimiter = ',')]
    with: Vec<String>,
    /// The defender's cards, in the same way
    #[arg(long, value_name = "CARDS", value_delimiter = ',')]
    against: Vec<String>,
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
    weapon: Option<String>,
    with: Vec<String>,
    against: Vec<String>,
    distance: Option<i32>,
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
        Ok(Query {
            matchup,
            names: self.attacker.zip(self.defender),
            weapon: self.weapon,
            with: self.with,
            against: self.against,
            distance: self.distance,
        })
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
#[derive(Default)]
struct Named {
    fighter: Fighter,
    name: String,
    health: Option<i32>,
    weapon: Option<Weapon>,
}

impl Named {
    fn find(typed: &str, library: &Library) -> Ruling<Named> {
        let ids = library.heroes().keys().chain(library.cards().keys());
        let id = names::resolve(typed, "card or hero", ids.map(|id| (id, id)))?;
        if let Some(hero) = library.heroes().get(id) {
            let (name, health, weapon) =
                (hero.name.clone(), Some(hero.healthy.health), hero.weapons.first().cloned());
            return Ok(Named { fighter: Fighter::Hero(hero.clone()), name, health, weapon });
        }
        let card = library.card(id)?;
        let (health, weapon) =
            card.figures.as_ref().map_or((None, None), |stats| (Some(stats.health), stats.attack.clone()));
        Ok(Named { name: card.title(), fighter: Fighter::Card(card), health, weapon })
    }
}

fn find_weapon(typed: &str, library: &Library) -> Ruling<Weapon> {
    let sold = library.items().values().filter_map(|item| Some((&item.id, item.weapon.as_ref()?)));
    let others = library.texts().values().filter_map(|text| Some((&text.id, library.weapon_of(text)?)));
    names::resolve(typed, "weapon", sold.chain(others)).cloned()
}

impl Query {
    /// The flags' amounts, on top of what the cards come to.
    fn with_cards(&self, attacker: &Named, defender: &Named, library: &Library) -> Ruling<(Matchup, String)> {
        let flags = &self.matchup;
        let named = self.weapon.as_ref().map(|typed| find_weapon(typed, library)).transpose()?;
        let weapon = named.as_ref().or(attacker.weapon.as_ref());
        if let Some(weapon) = weapon {
            if flags.attack.len() < usize::try_from(weapon.chosen_dice).unwrap_or(0) {
                let (name, count) = (&attacker.name, weapon.chosen_dice);
                return Refusal::input(format!(
                    "{name} chooses {count} of its attack dice. Name them with --attack."
                ));
            } else if let Some(attribute) = weapon
                .attribute
                .filter(|_| flags.attack.is_empty() && !matches!(attacker.fighter, Fighter::Hero(_)))
            {
                return Refusal::input(format!(
                    "{} rolls its wielder's {attribute} dice. Name them with --attack.",
                    weapon.name
                ));
            }
        }
        let range = match (weapon, &named) {
            (None, _) => flags.distance,
            // ATK-12.
            (Some(weapon), _) if !weapon.ranged => 0,
            (_, Some(_)) => self.distance.unwrap_or(1),
            (_, None) => flags.distance.max(1),
        };
        let cards = |typed: &[String]| -> Ruling<Vec<_>> {
            let typed = typed.iter().map(|typed| typed.trim()).filter(|typed| !typed.is_empty());
            typed.map(|typed| library.card_to_give(typed, CardText::can_be_given)).collect()
        };
        let (with, against) = (cards(&self.with)?, cards(&self.against)?);
        let names = |lead: &str, texts: &[Arc<CardText>]| {
            only_if(
                !texts.is_empty(),
                format!(" {lead} {}", joined(texts.iter().map(|text| &text.name), ", ")),
            )
        };
        let title = match (&named, self.names.is_some()) {
            (None, true) => format!("{} attacks {}", attacker.name, defender.name),
            (Some(weapon), true) => {
                format!("{} attacks {} with {}", attacker.name, defender.name, weapon.name)
            }
            (weapon, false) => weapon.as_ref().map_or("An attack".into(), |weapon| weapon.name.clone()),
        } + &names("with", &with)
            + &names("against", &against);
        let (attacker, defender) = (attacker.fighter.clone(), defender.fighter.clone());
        let dice = [&flags.attack[..], &flags.defense].concat();
        let mut matchup =
            Trial { attacker, defender, weapon: named, with, against, dice, range }.matchup(library)?;
        matchup.bonus = matchup.bonus + flags.bonus;
        matchup.surges.splice(..0, flags.surges.iter().cloned());
        matchup.attack_rerolls = matchup.attack_rerolls.saturating_add(flags.attack_rerolls);
        matchup.defense_rerolls = matchup.defense_rerolls.saturating_add(flags.defense_rerolls);
        Ok((matchup, title))
    }
}

pub fn report(query: Query, library: &Library) -> Result<Report> {
    let (mut matchup, mut heading, mut health) = (query.matchup.clone(), Vec::new(), None);
    if query.names.is_some() || query.weapon.is_some() || query.with.len() + query.against.len() > 0 {
        library.problems().for_each(output::warn);
        let (attacker, defender) = match &query.names {
            Some((attacker, defender)) => (Named::find(attacker, library)?, Named::find(defender, library)?),
            None => Default::default(),
        };
        let (with_cards, title) = query.with_cards(&attacker, &defender, library)?;
        (matchup, health) = (with_cards, defender.health);
        heading.push(title);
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
