//! A Legion attack as a question: its odds and its keys.

use super::working;
use crate::base::names::Keyword;
use crate::base::text::joined;
use crate::dice::legion::AttackDie;
use crate::legion::Legion;
use crate::legion::attack::{Attack, Stage};
use crate::view::{Dialog, Fight, Forecast, Offer, Tone, line};

impl Legion {
    pub(super) fn attack_dialog(&self, attack: &Attack, stage: Stage) -> Option<Dialog> {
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
            kind: "attack",
            title: format!(
                "{} attacks {}",
                attacker.map_or("The detonation".into(), |unit| unit.title()),
                defender.title()
            ),
            lines: vec![vec![
                Tone::Strong.of(if dice.is_empty() { "No dice yet".into() } else { dice }),
                Tone::Plain.of(format!(" ({weapons}); {terms}")),
            ]],
            fight: Some(Fight {
                attacker: attack.attacker,
                target: attack.target,
                how: if attacker.is_some() { "Attack" } else { "Detonation" }.into(),
                dice_in_icons: None,
            }),
            ..Dialog::default()
        };
        match stage {
            Stage::Results => {
                dialog.lines.push(vec![Tone::Strong.of(working(&attack.verdict(&volley)?))]);
                dialog.offers.push(Offer::enter("apply", "done"));
            }
            Stage::DefenseDice => {
                let verdict = attack.verdict(&volley)?;
                dialog.lines.push(line(working(&verdict)));
                dialog.prompt = format!(
                    "Roll {} {} defense dice. How many blocks?",
                    volley.defense_dice(verdict.unstopped),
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
            Stage::Unarmed => {
                let (id, unit) = attack.attacker.zip(attacker)?;
                dialog.lines = vec![line(format!("{} has no weapon yet.", unit.title()))];
                let template = format!("weapon {id} {{name}} {{profile}}");
                dialog.offers.push(Offer::key('w', "enter one from its card", template));
            }
            Stage::AttackDice => {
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
