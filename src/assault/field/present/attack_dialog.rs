//! The attack as a question: what it shows, and the keys that it offers at each stage.

use super::sheet::die_tone;
use crate::assault::field::attack::{Attack, Pool, Stage, Window};
use crate::assault::field::{Field, Figure};
use crate::assault::present::dice::{bonuses_text, working};
use crate::base::text::{counted, joined};
use crate::content::cards::{PlayMode, PowerToken};
use crate::dice::assault::{Die, Symbols};
use crate::view::{Dialog, Face, Fight, Forecast, Lettering, Offer, OfferKey, Rich, Tone, line};

fn offer_faces(next: Option<Die>, attack: &Attack, dialog: &mut Dialog) {
    if let Some(die) = next {
        let is_rerolled =
            attack.dice.iter().find(|thrown| thrown.face.is_none()).is_some_and(|thrown| thrown.rerolled);
        dialog.prompt = match is_rerolled {
            true => format!("Reroll the {die} die. Which face does it show?"),
            false => format!("Which face does the {die} die show?"),
        };
        let faces = die.faces().into_iter().zip('1'..='6');
        dialog.faces = faces.map(|(symbols, key)| Face { key, symbols, tone: die_tone(die) }).collect();
    }
    dialog
        .offers
        .extend(dialog.faces.iter().map(|face| Offer::key(face.key, "", format!("face {}", face.key))));
    dialog.offers.extend([Offer::key('r', "roll", "roll"), Offer::key('=', "totals", "rolled {totals}")]);
}

impl Field {
    pub(super) fn attack_dialog(&self, attack: &Attack, stage: Stage) -> Option<Dialog> {
        let (target, pool) = (self.figures.get(&attack.target)?, self.pool(attack).ok()?);
        let as_rolled =
            attack.rolled().and_then(|dice| self.roll_of(attack, dice).ok()).map(|roll| roll.pool);
        let line =
            |lettering: Lettering| self.pool_line(attack, as_rolled.as_ref().unwrap_or(&pool), lettering);
        let kind = if attack.weapon.ranged { "Ranged attack" } else { "Melee attack" };
        let weapon = if attack.weapon.name.is_empty() { kind } else { &attack.weapon.name };
        let range = attack.range.filter(|_| attack.weapon.ranged).map(|range| format!(", range {range}"));
        let fight = Fight {
            attacker: Some(attack.attacker),
            target: attack.target,
            how: format!("{weapon}{}", range.unwrap_or_default()),
            dice_in_icons: attack.has_begun_rolling().then(|| line(Lettering::Icons)),
        };
        let mut dialog = Dialog {
            kind: "attack",
            lines: vec![line(Lettering::Words)],
            fight: Some(fight),
            ..Dialog::default()
        };
        let holds_token = target.tokens.iter().any(|token| !token.is_attack());
        match stage {
            Stage::Demand => self.offer_demand(attack, &mut dialog)?,
            Stage::PickDice => {
                dialog.prompt = format!("Pick {} attack dice, one at a time.", attack.weapon.chosen_dice);
                let dice = [Die::Red, Die::Blue, Die::Green, Die::Yellow];
                dialog.offers =
                    Offer::numbered(dice.map(|die| (die.to_string(), format!("modify add {die}"))));
            }
            Stage::Range => {
                dialog.prompt = "How many spaces away is the target? The odds above are for 1.".into();
                let label = |key: char| if key == '1' { "to 9: range" } else { "" };
                dialog.offers.extend(
                    ('1'..='9').map(|key| Offer::key(key, label(key), format!("declare range {key}"))),
                );
                dialog.offers.push(Offer::key('0', "further", "declare range {number}"));
            }
            Stage::HandOver if !holds_token => dialog.offers.push(Offer::enter("on to the defender", "done")),
            Stage::DefenderToken if !holds_token => {
                dialog.prompt = "Does the defender use an ability before the roll?".into();
                dialog.offers.push(Offer::enter("go on", "done"));
            }
            Stage::HandOver => dialog.offers.push(Offer::enter("ask the defender for a token", "done")),
            Stage::DefenderToken => {
                dialog.prompt = "Does the defender spend a power token?".into();
                dialog.offers.push(Offer::enter("no token", "done"));
            }
            Stage::Dice => offer_faces(self.next_die(attack), attack, &mut dialog),
            Stage::Results | Stage::DefenderReroll => {
                self.offer_results(attack, &pool, attack.rolled()?, &mut dialog)?
            }
            Stage::Resolving(_) => return Some(dialog.or("go on", "done")),
        }
        let awaits_dice = matches!(stage, Stage::PickDice | Stage::Range | Stage::Dice);
        if awaits_dice && attack.missed && attack.token_window == Window::Closed {
            dialog.offers.push(Offer::enter("apply the miss", "done"));
        }
        if !attack.has_begun_rolling() && !attack.missed {
            dialog.forecast = Some(Forecast::Attack {
                matchup: pool.matchup(attack.distance()),
                health: target.health_left(),
            });
            self.offer_declaration(attack, &mut dialog)?;
        }
        if !self.style_uses(attack).is_empty() {
            dialog.offers.push(Offer::key('y', "style", "modify {style-use}"));
        }
        dialog.offers.extend([
            Offer::key('+', "modify", "modify {adjustment}"),
            Offer::key('x', if attack.missed { "no miss" } else { "miss" }, "miss"),
            Offer::esc("abandon", "abandon").only_for(self.awaited_in(attack, Stage::Results)),
        ]);
        dialog.offers.retain(|offer| !self.is_the_rivals_choice(attack, &offer.template));
        Some(dialog)
    }

    /// The table gives the range and the dice of the rival's attack, and decides nothing for it.
    fn is_the_rivals_choice(&self, attack: &Attack, template: &str) -> bool {
        let own: &[&str] = match self.rivals_side() {
            None => &[],
            side if side == self.attacking_side(attack) => {
                &["surge", "declare spend", "declare target", "declare weapon", "abandon"]
            }
            Some(_) => &["declare resist"],
        };
        own.iter().any(|start| template.starts_with(start))
    }

    /// The dice, with the faces that are in, and what is added to them.
    fn pool_line(&self, attack: &Attack, pool: &Pool, lettering: Lettering) -> Rich {
        let mut pieces = Rich::new();
        if let Some(totals) = attack.totals {
            pieces.push(Tone::Plain.of(format!("{} ", totals.describe())));
        } else if attack.has_begun_rolling() {
            for thrown in &attack.dice {
                let face = thrown.symbols().map(|face| {
                    if face.accuracy > 0 && attack.weapon.ranged {
                        format!("{} {}acc", lettering.spell(face), face.accuracy)
                    } else {
                        lettering.spell(face)
                    }
                });
                pieces.extend([
                    die_tone(thrown.die).of(thrown.die.to_string()),
                    Tone::Plain.of(format!("[{}] ", face.unwrap_or("?".into()))),
                ]);
            }
        } else {
            pieces.extend(pool.dice.iter().map(|die| die_tone(*die).of(format!("{die} "))));
            if let Some(first_defense) = pool.dice.iter().position(|die| !die.is_attack()) {
                pieces.insert(first_defense, Tone::Muted.of("against "));
            }
        }
        let left = [
            ("attack", pool.rerolls - attack.rerolls_used(true)),
            ("defense", pool.defense_rerolls - attack.rerolls_used(false)),
        ];
        let rerolls = joined(
            left.iter()
                .filter(|(_, count)| *count > 0)
                .map(|(side, count)| counted(count, &format!("{side} reroll"))),
            ", ",
        );
        let assumed = if rerolls.is_empty() || pool.assumed.is_empty() {
            String::new()
        } else {
            format!(" (if {} applies)", joined(pool.assumed.iter().map(|assumed| &assumed.name), ", "))
        };
        pieces.extend([
            Tone::Info.of(bonuses_text(&pool.bonuses)),
            Tone::Muted.of(format!(" {rerolls}{assumed}")),
        ]);
        let open =
            pool.particular.iter().enumerate().filter(|(index, _)| attack.left_of(pool, *index).is_some());
        let mut named: Vec<&String> = open.map(|(_, (_, name))| name).collect();
        // Once the dice are in, what these came to is among the bonuses.
        if attack.rolled().is_none() {
            named.extend(
                pool.conversions.iter().map(|(_, name)| name).chain(pool.turn.iter().map(|(_, name)| name)),
            );
        }
        named.dedup();
        pieces.extend((!named.is_empty()).then(|| Tone::Muted.of(format!(" with {}", joined(named, ", ")))));
        pieces
    }

    fn offer_demand(&self, attack: &Attack, dialog: &mut Dialog) -> Option<()> {
        let demand = self.demand(attack)?;
        let price = match self.mode {
            PlayMode::Campaign => format!("{} more threat", demand.price),
            PlayMode::Skirmish => format!("pay {} VPs", demand.price),
        };
        dialog.prompt = format!("{}: the defending side chooses.", demand.ability);
        dialog.offers = Offer::numbered([
            (price, "declare pay"),
            (format!("{} more damage", demand.damage), "declare suffer"),
        ]);
        Some(())
    }

    fn offer_declaration(&self, attack: &Attack, dialog: &mut Dialog) -> Option<()> {
        let (attacker, target) = (self.figures.get(&attack.attacker)?, self.figures.get(&attack.target)?);
        let holds = |figure: &Figure, attacking: bool| {
            figure.tokens.iter().any(|token| token.is_attack() == attacking)
        };
        let token = |label: &str, spent: Option<PowerToken>| {
            spent.map_or(label.into(), |token| format!("keep the {token} token"))
        };
        let offers = [
            (
                holds(attacker, true),
                Offer::key('p', token("attacker's token", attack.spend), "declare spend {attack-token}"),
            ),
            (
                holds(target, false),
                Offer::key('b', token("defender's token", attack.resist), "declare resist {defense-token}"),
            ),
            (attacker.weapons.len() > 1, Offer::key('w', "weapon", "declare weapon {carried}")),
            (
                attack.weapon.ranged && attack.range.is_some(),
                Offer::key('g', "range", "declare range {amount}"),
            ),
            (true, Offer::key('f', "target", "declare target {target}")),
        ];
        let chooser = |offer: &Offer| {
            self.awaited_in(
                attack,
                if offer.key == OfferKey::Char('b') { Stage::DefenderToken } else { Stage::Range },
            )
        };
        dialog.offers.extend(
            offers
                .into_iter()
                .filter(|(applies, _)| *applies)
                .map(|(_, offer)| Offer { side: chooser(&offer), ..offer }),
        );
        Some(())
    }

    fn offer_results(&self, attack: &Attack, pool: &Pool, dice: Symbols, dialog: &mut Dialog) -> Option<()> {
        let roll = self.roll_of(attack, dice).ok()?;
        let chosen = roll.chosen();
        if roll.surges() > 0 && !roll.abilities.is_empty() {
            let mut pieces = line(format!("{}:", counted(roll.surges(), "surge")));
            for (index, (surge, key)) in roll.abilities.iter().zip('1'..='9').enumerate() {
                let picked = chosen.contains(&index);
                let (tone, tick) = if picked { (Tone::Good, 'x') } else { (Tone::Plain, ' ') };
                pieces.extend([
                    Tone::Key.of(format!("  {key}")),
                    tone.of(format!("[{tick}] {}", surge.describe())),
                ]);
                // A pick that does not fit beside the others replaces them.
                let kept = if roll.cost(&chosen) + surge.cost <= roll.surges() {
                    joined(chosen.iter().map(|index| index + 1), " ")
                } else {
                    String::new()
                };
                dialog.offers.push(Offer::key(
                    key,
                    "",
                    if picked { format!("surge -{key}") } else { format!("surge none {kept} {key}") },
                ));
            }
            dialog.lines.push(pieces);
        }
        let verdict = roll.outcome(&chosen).verdict;
        let tone = if verdict.damage.is_some() { Tone::Strong } else { Tone::Warning };
        dialog.lines.push(vec![tone.of(working(&verdict))]);
        let go_on = match attack.reroll_window {
            Window::Open => "keep the defense dice",
            _ if self.defender_has_a_say(attack) => "on to the defender",
            _ => "apply",
        };
        dialog.offers.push(Offer::enter(go_on, "done"));
        if attack.totals.is_none() {
            dialog.offers.push(Offer::key('r', "reroll", "reroll {rolled-die}"));
            dialog.forecast = reroll_forecast(attack, pool);
        } else {
            dialog.offers.push(Offer::key('=', "new totals", "rolled {totals}"));
        }
        Some(())
    }
}

fn reroll_forecast(attack: &Attack, pool: &Pool) -> Option<Forecast> {
    let matchup = attack.matchup_now(pool);
    (matchup.attack_rerolls + matchup.defense_rerolls + matchup.rerolls.len() > 0 && !attack.missed)
        .then_some(Forecast::Reroll { rolled: attack.faces()?, matchup })
}
