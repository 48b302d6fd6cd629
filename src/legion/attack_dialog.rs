//! A Legion attack as a question: its arithmetic, its odds and its keys.

use super::Legion;
use super::attack::Attack;
use crate::base::names::Keyword;
use crate::base::text::{counted, joined};
use crate::dice::legion::{AttackDie, Volley};
use crate::view::{Dialog, Forecast, Offer, Tone, line};

/// The attack up to the defense dice, and how many results they must stop.
fn so_far(attack: &Attack, volley: &Volley) -> Option<(i32, String)> {
    let results = volley.convert(attack.rolled?);
    let unstopped = volley.unstopped(results);
    let guards =
        [("cover", volley.cover), ("dodge", volley.dodges), ("Impact", volley.impact.min(volley.armor))]
            .into_iter()
            .filter(|(_, value)| *value > 0);
    let guards = guards
        .map(|(name, value)| format!("{name} {value}"))
        .chain((volley.armor > 0).then(|| "Armor".into()));
    let after = Some(joined(guards, ", "))
        .filter(|guards| !guards.is_empty())
        .map(|guards| format!(", after {guards}"))
        .unwrap_or_default();
    Some((
        unstopped,
        format!(
            "{} + {}{after}: {unstopped} to defend",
            counted(results.hits, "hit"),
            counted(results.crits, "crit")
        ),
    ))
}

/// The wounds and their working, once all the dice are in.
pub fn outcome(attack: &Attack, volley: &Volley) -> Option<(i32, String)> {
    let (unstopped, working) = so_far(attack, volley)?;
    let (blocks, surges) = attack.defended.or((unstopped == 0).then_some((0, 0)))?;
    let wounds = volley.wounds(unstopped, blocks, surges);
    let pierce = if volley.pierce > 0 { format!(" after Pierce {}", volley.pierce) } else { String::new() };
    Some((
        wounds,
        format!("{working} - {} blocked{pierce} = {}", unstopped - wounds, counted(wounds, "wound")),
    ))
}

impl Legion {
    pub(super) fn attack_dialog(&self) -> Option<Dialog> {
        let attack = self.attack().ok()?;
        let (attacker, defender, volley) = (
            attack.attacker.and_then(|id| self.units.get(&id)),
            self.units.get(&attack.target)?,
            self.volley(attack).ok()?,
        );
        let dice = joined(
            AttackDie::ALL
                .iter()
                .zip(volley.dice)
                .filter(|(_, count)| *count > 0)
                .map(|(die, count)| format!("{count} {die}")),
            ", ",
        );
        let weapons = joined(
            attack
                .weapons
                .iter()
                .map(|(weapon, count)| format!("{count}x {}", weapon.name))
                .chain(attack.extra_keywords.clone()),
            ", ",
        );
        let terms = format!(
            "{}; aims {}, dodges {}, cover {}",
            if attack.melee { "melee" } else { "ranged" },
            volley.aims,
            volley.dodges,
            volley.cover
        );
        let mut dialog = Dialog {
            id: attack.question,
            kind: "attack",
            owner: attacker.map(|unit| unit.side),
            title: format!(
                "{} attacks {}",
                attacker.map_or("The detonation".into(), |unit| unit.title()),
                defender.title()
            ),
            lines: vec![vec![
                Tone::Strong.of(if dice.is_empty() { "No dice yet".into() } else { dice }),
                Tone::Plain.of(format!(" ({weapons}); {terms}")),
            ]],
            ..Dialog::default()
        };
        match (so_far(attack, &volley), outcome(attack, &volley)) {
            (_, Some((_, working))) => {
                dialog.lines.push(vec![Tone::Strong.of(working)]);
                dialog.offers.push(Offer::enter("apply", "done"));
            }
            (Some((unstopped, working)), None) => {
                dialog.lines.push(line(working));
                dialog.owner = Some(defender.side);
                dialog.prompt = format!(
                    "Roll {} {} defense dice. How many blocks?",
                    volley.defense_dice(unstopped),
                    volley.defense
                );
                let surges = if volley.surges_to_block || volley.defense_surge_tokens > 0 {
                    " surge {count:surges}"
                } else {
                    ""
                };
                dialog.offers = Offer::digits(9, "blocks", &format!("rolled block #{surges}"));
                dialog.offers.push(Offer::key('r', "roll", "roll"));
            }
            _ if attack.extra_dice.is_empty()
                && let Some((id, unit)) = attack.attacker.zip(attacker)
                && unit.weapons().next().is_none() =>
            {
                dialog.lines = vec![line(format!("{} has no weapon yet.", unit.title()))];
                let template = format!("weapon {id} {{name}} {{profile}}");
                dialog.offers.push(Offer::key('w', "enter one from its card", template));
            }
            _ => {
                dialog.prompt = "Roll, and reroll for any aims. How many hits?".into();
                dialog.offers =
                    Offer::digits(9, "hits", "rolled hit # crit {count:crits} surge {count:surges}");
                dialog.offers.extend([
                    Offer::key('r', "roll", "roll"),
                    Offer::key('=', "10 or more", "rolled {totals}"),
                ]);
                dialog.offers.extend(attacker.map(|_| Offer::key('w', "weapon", "declare weapon {weapon}")));
                dialog.forecast =
                    Some(Forecast::Volley { volley, health: defender.full_health() - defender.hurt });
            }
        }
        dialog.offers.extend([
            Offer::key('g', "terrain cover", "declare cover {cover}"),
            Offer::key('+', "modify", "declare {declaration}"),
            Offer::esc("abandon", "abandon"),
        ]);
        Some(dialog)
    }
}
