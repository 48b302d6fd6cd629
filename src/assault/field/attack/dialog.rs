//! The attack as a question: what it shows, and the keys that it offers at each step.

use super::apply::working;
use super::pool::Pool;
use super::roll::symbols_text;
use super::{Attack, Say};
use crate::assault::field::Field;
use crate::assault::field::sheet::die_tone;
use crate::base::text::{counted, joined};
use crate::dice::assault::{Die, Symbols};
use crate::dice::odds::{Matchup, Rolled};
use crate::view::{Dialog, Face, Forecast, Offer, Rich, Tone, line};

/// A face's symbols in at most ten columns.
fn brief(symbols: Symbols) -> String {
    let shown =
        [(symbols.damage, "dmg"), (symbols.surge, "srg"), (symbols.block, "blk"), (symbols.evade, "evd")];
    match joined(
        shown.iter().filter(|(count, _)| *count != 0).map(|(count, word)| format!("{count}{word}")),
        " ",
    ) {
        _ if symbols.dodge > 0 => "dodge".into(),
        text if text.is_empty() => "blank".into(),
        text => text,
    }
}

fn faces(die: Die) -> Vec<Face> {
    let face = |(symbols, key): (Symbols, char)| {
        let foot = if symbols.accuracy > 0 { format!("acc {}", symbols.accuracy) } else { String::new() };
        Face { key, text: brief(symbols), foot, tone: die_tone(die) }
    };
    die.faces().into_iter().zip('1'..='6').map(face).collect()
}

impl Field {
    pub(in crate::assault::field) fn attack_dialog(&self) -> Option<Dialog> {
        let attack = self.attack().ok()?;
        let (attacker, target, pool) =
            (self.figures.get(&attack.attacker)?, self.figures.get(&attack.target)?, self.pool(attack).ok()?);
        let weapon = if attack.weapon.name.is_empty() {
            String::new()
        } else {
            format!(" with {}", attack.weapon.name)
        };
        let range = attack
            .range
            .filter(|_| attack.weapon.ranged)
            .map(|range| format!(", range {range}"))
            .unwrap_or_default();
        let defenders_turn = attack.token_say == Say::Now || attack.reroll_say == Say::Now;
        let mut dialog = Dialog {
            id: attack.question,
            kind: "attack",
            owner: if defenders_turn { target.side } else { attacker.side },
            title: format!(
                "{} attacks {} ({} left){weapon}{range}",
                attacker.title,
                target.title,
                target.health_left()
            ),
            lines: vec![self.pool_line(attack, &pool)],
            ..Dialog::default()
        };
        match attack.rolled() {
            Some(dice) => self.offer_results(attack, &pool, dice, &mut dialog)?,
            None if self.offer_demand(attack, &mut dialog) => {}
            None => self.offer_dice(attack, &pool, &mut dialog),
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
            Offer::esc("abandon", "abandon"),
        ]);
        Some(dialog)
    }

    /// The dice, with the faces that are in, and what is added to them.
    fn pool_line(&self, attack: &Attack, pool: &Pool) -> Rich {
        let mut pieces = Rich::new();
        if let Some(totals) = attack.totals {
            pieces.push(Tone::Plain.of(format!("{} ", symbols_text(totals))));
        } else if attack.has_begun_rolling() {
            for thrown in &attack.dice {
                let face = thrown.symbols().map(|face| {
                    if face.accuracy > 0 && attack.weapon.ranged {
                        format!("{} {}acc", brief(face), face.accuracy)
                    } else {
                        brief(face)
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
            format!(" (if {} applies)", pool.assumed.join(", "))
        };
        pieces.extend([Tone::Info.of(pool.bonus_text()), Tone::Muted.of(format!(" {rerolls}{assumed}"))]);
        pieces
    }

    fn offer_dice(&self, attack: &Attack, pool: &Pool, dialog: &mut Dialog) {
        let declaring = !attack.has_begun_rolling();
        let next = if declaring {
            pool.dice.first().copied()
        } else {
            attack.dice.iter().find(|thrown| thrown.face.is_none()).map(|thrown| thrown.die)
        };
        let offers = &mut dialog.offers;
        if attack.token_say == Say::Now {
            dialog.prompt = "Does the defender spend a power token?".into();
            return offers.push(Offer::enter("no token", "done"));
        } else if declaring && (attack.extra.add.len() as i32) < attack.weapon.chosen_dice {
            dialog.prompt = format!("Pick {} attack dice, one at a time.", attack.weapon.chosen_dice);
            offers.extend(
                [Die::Red, Die::Blue, Die::Green, Die::Yellow]
                    .iter()
                    .zip('1'..)
                    .map(|(die, key)| Offer::key(key, die.to_string(), format!("modify add {die}"))),
            );
        } else if declaring && attack.weapon.ranged && attack.range.is_none() {
            dialog.prompt = "How many spaces away is the target? The odds above are for 1.".into();
            offers.extend(('1'..='9').map(|key| {
                Offer::key(key, if key == '1' { "to 9: range" } else { "" }, format!("declare range {key}"))
            }));
            offers.push(Offer::key('0', "further", "declare range {number}"));
        } else if attack.token_say == Say::Due {
            offers.push(Offer::enter("ask the defender for a token", "done"));
        } else {
            dialog.prompt =
                next.map(|die| format!("Which face does the {die} die show?")).unwrap_or_default();
            if next.is_some_and(|die| !die.is_attack()) {
                dialog.owner = self.side_of(attack.target).or(dialog.owner);
            }
            dialog.faces = next.map(faces).unwrap_or_default();
            offers.extend(
                dialog.faces.iter().map(|face| Offer::key(face.key, "", format!("face {}", face.key))),
            );
            offers.extend([Offer::key('r', "roll", "roll"), Offer::key('=', "totals", "rolled {totals}")]);
        }
        offers.extend(
            (attack.missed && attack.token_say == Say::None).then(|| Offer::enter("apply the miss", "done")),
        );
    }

    fn offer_declaration(&self, attack: &Attack, dialog: &mut Dialog) -> Option<()> {
        let (attacker, target) = (self.figures.get(&attack.attacker)?, self.figures.get(&attack.target)?);
        let holds = |figure: &crate::assault::field::Figure, attacking: bool| {
            figure.tokens.iter().any(|token| token.is_attack() == attacking)
        };
        let offers = [
            (holds(attacker, true), Offer::key('p', "attacker's token", "declare spend {attack-token}")),
            (holds(target, false), Offer::key('b', "defender's token", "declare resist {defense-token}")),
            (attacker.weapons.len() > 1, Offer::key('w', "weapon", "declare weapon {carried}")),
            (
                attack.weapon.ranged && attack.range.is_some(),
                Offer::key('g', "range", "declare range {amount}"),
            ),
            (true, Offer::key('f', "target", "declare target {target}")),
        ];
        dialog.offers.extend(offers.into_iter().filter(|(applies, _)| *applies).map(|(_, offer)| offer));
        Some(())
    }

    fn offer_results(&self, attack: &Attack, pool: &Pool, dice: Symbols, dialog: &mut Dialog) -> Option<()> {
        let roll = self.roll_of(attack, dice).ok()?;
        let chosen = roll.chosen();
        if roll.surges() > 0 && !roll.abilities.is_empty() {
            let mut pieces = line(format!("{}:", counted(roll.surges(), "surge")));
            for (index, (surge, key)) in roll.abilities.iter().zip('1'..='9').enumerate() {
                let picked = chosen.contains(&index);
                pieces.extend([
                    Tone::Key.of(format!("  {key}")),
                    if picked { Tone::Good } else { Tone::Plain }.of(format!(
                        "[{}] {}",
                        if picked { "x" } else { " " },
                        surge.describe()
                    )),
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
        let outcome = roll.outcome(&chosen);
        dialog.lines.push(vec![
            if outcome.damage.is_some() { Tone::Strong } else { Tone::Warning }.of(working(attack, &outcome)),
        ]);
        let go_on = match attack.reroll_say {
            Say::Now => "keep the defense dice",
            _ if self.defender_may_reroll(attack) => "on to the defender's reroll",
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
    let left = |allowed: i32, attacking: bool| (allowed - attack.rerolls_used(attacking)).max(0) as usize;
    let attackers_chance_is_past = attack.rerolls_used(false) > 0 || attack.reroll_say == Say::Now;
    let attack_rerolls = if attackers_chance_is_past { 0 } else { left(pool.rerolls, true) };
    let matchup = Matchup {
        attack_rerolls,
        defense_rerolls: left(pool.defense_rerolls, false),
        ..pool.matchup(attack.distance())
    };
    let rolled = attack
        .dice
        .iter()
        .map(|thrown| Some(Rolled { die: thrown.die, face: thrown.face?, can_reroll: !thrown.rerolled }));
    (matchup.attack_rerolls + matchup.defense_rerolls > 0 && !attack.missed)
        .then_some(Forecast::Reroll { rolled: rolled.collect::<Option<_>>()?, matchup })
}
