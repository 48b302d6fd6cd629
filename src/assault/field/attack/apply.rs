//! Applying an attack, and everything that follows it (ATK-7, ATK-8, KEY).

use super::roll::symbols_text;
use super::surges::Outcome;
use super::{Attack, Say};
use crate::assault::field::questions::Query;
use crate::assault::field::{Field, Kind, News};
use crate::base::text::joined;
use crate::base::{Refusal, Ruling};
use crate::content::cards::{AbilityRule, Bonus, Condition};
use crate::engine::Call;

/// The sum behind the damage, or the reason for the miss.
pub fn working(attack: &Attack, outcome: &Outcome) -> String {
    let totals = outcome.totals;
    match outcome.damage {
        None if attack.missed => "Miss: the target has moved out of sight or reach".into(),
        None if totals.dodge > 0 => "Miss: dodged".into(),
        None => format!("Miss: Accuracy {} is short of range {}", totals.accuracy.max(0), attack.distance()),
        Some(damage) => {
            let (block, pierce) = (totals.block.max(0), totals.pierce.clamp(0, totals.block.max(0)));
            let blocks = if pierce > 0 {
                format!("({block} block - {pierce} Pierce)")
            } else {
                format!("{block} block")
            };
            let range = if attack.weapon.ranged {
                format!(" (Accuracy {}, range {})", totals.accuracy.max(0), attack.distance())
            } else {
                String::new()
            };
            format!("Hit{range}: {} damage - {blocks} = {damage}", totals.damage.max(0))
        }
    }
}

impl Field {
    /// What `done` does in an attack: hands over to the defender, takes their word, or applies it.
    pub(in crate::assault::field) fn continue_attack(&mut self, call: &mut Call) -> Ruling {
        let attack = self.attack()?.clone();
        if attack.token_say == Say::Now || (attack.reroll_say == Say::Now && attack.rolled().is_some()) {
            self.own(attack.target, "answer for the defender", call)?;
            return self.edit_attack(call, |_, attack, _| {
                *if attack.token_say == Say::Now { &mut attack.token_say } else { &mut attack.reroll_say } =
                    Say::None;
                Ok(())
            });
        }
        self.own(attack.attacker, "go on with its attack", call)?;
        let elsewhere = self.own(attack.target, "", call).is_err();
        if attack.token_say == Say::Due || (elsewhere && self.defender_may_reroll(&attack)) {
            return self.edit_attack(call, |_, attack, _| {
                *if attack.token_say == Say::Due { &mut attack.token_say } else { &mut attack.reroll_say } =
                    Say::Now;
                Ok(())
            });
        }
        if attack.rolled().is_none() && !attack.missed {
            return if call.forced {
                self.abandon(call)
            } else {
                Refusal::input("The dice are not in yet. Enter them or `roll`, or else `abandon` the attack.")
            };
        }
        self.attacks.clear();
        self.apply(&attack, call)
    }

    pub(super) fn defender_may_reroll(&self, attack: &Attack) -> bool {
        let has_faces = attack.totals.is_none() && attack.rolled().is_some();
        attack.reroll_say == Say::Due
            && has_faces
            && self.pool(attack).is_ok_and(|pool| pool.defense_rerolls > attack.rerolls_used(false))
    }

    pub(super) fn abandon(&mut self, call: &mut Call) -> Ruling {
        let attack = self.attack()?;
        if let Some(side) = self.side_of(attack.attacker) {
            call.own(side, "abandon its attack")?;
            if attack.app_rolled {
                call.needs_consent(side.opponent(), "throws away dice that have been rolled");
            }
        }
        call.say("The attack is abandoned.");
        let buyer = attack.bought_off.and(self.side_of(attack.target));
        self.news.extend(buyer.map(News::BargainOff));
        self.attacks.clear();
        Ok(())
    }

    fn apply(&mut self, attack: &Attack, call: &mut Call) -> Ruling {
        let roll = self.roll_of(attack, attack.rolled().unwrap_or_default())?;
        let chosen = roll.chosen();
        let outcome = roll.outcome(&chosen);
        let recovers_strain = roll.recovery.is_some_and(|index| chosen.contains(&index));
        let bonuses = self.pool(attack)?.bonus_text();
        call.say(format!(
            "Dice: {}{}{bonuses}.",
            symbols_text(roll.dice),
            if bonuses.is_empty() { "" } else { "; " }
        ));
        if !chosen.is_empty() {
            call.say(format!(
                "Surges ({} of {}): {}.",
                roll.cost(&chosen),
                roll.surges(),
                joined(roll.picked(&chosen).map(|surge| surge.describe()), "; ")
            ));
        }
        call.say(format!("{}.", working(attack, &outcome)));
        for ability in self.abilities_of(self.figure(attack.attacker)?) {
            let is_used = roll.picked(&chosen).any(|surge| surge.ability.as_ref() == Some(&ability.name));
            if is_used && !ability.reminder.is_empty() {
                call.instruct(format!("{}. {}", ability.name, ability.reminder));
            }
        }
        self.pay_for(attack, call)?;
        self.settle_bargains(attack, call)?;
        if recovers_strain {
            self.recover_strain(attack.attacker, 1, call)?;
        }
        let suffered = match outcome.damage {
            Some(damage) if damage > 0 => self.suffer_damage(attack.target, damage, call)?,
            _ => 0,
        };
        // CON-7: the old conditions go before this attack's keywords give new ones.
        if attack.focused || !attack.has_begun_rolling() {
            self.discard_condition(attack.attacker, Condition::Focused, call);
        }
        self.discard_condition(attack.attacker, Condition::Hidden, call);
        if suffered > 0 {
            self.apply_keywords(attack, &outcome, call)?;
        }
        self.reward_attacker(attack, &outcome.bonus, call)?;
        if attack.free { Ok(()) } else { self.count_action(attack.attacker, 1, true, call) }
    }

    fn pay_for(&mut self, attack: &Attack, call: &mut Call) -> Ruling {
        for (holder, token) in [(attack.attacker, attack.spend), (attack.target, attack.resist)] {
            // A forced attack may spend a token that is not there.
            if let Some(token) = token
                .filter(|token| self.figures.get(&holder).is_some_and(|figure| figure.tokens.contains(token)))
            {
                self.discard_token(holder, token, "spends", call)?;
            }
        }
        match self.style_spender(attack).filter(|_| attack.extra.style > 0) {
            Some(hero) => self.change_style(hero, -attack.extra.style.min(self.figure(hero)?.style), call),
            None => Ok(()),
        }
    }

    /// KEY-2: these need the target to have suffered damage.
    fn apply_keywords(&mut self, attack: &Attack, outcome: &Outcome, call: &mut Call) -> Ruling {
        let bonus = &outcome.bonus;
        for condition in &bonus.conditions {
            let id = if condition.is_harmful() { attack.target } else { attack.attacker };
            if self.figures.get(&id).is_some_and(|figure| figure.kind != Kind::Object && figure.is_on_map()) {
                self.gain_condition(id, *condition, call)?;
            }
        }
        let side = self.side_of(attack.attacker);
        if bonus.blast > 0 {
            self.ask_player(side, Query::Blast { target: attack.target, damage: bonus.blast }, call);
        }
        for damage in &outcome.cleaves {
            self.ask_player(side, Query::Cleave { target: attack.target, damage: *damage }, call);
        }
        Ok(())
    }

    /// These happen even on a miss (KEY-6, ATK-11).
    fn reward_attacker(&mut self, attack: &Attack, bonus: &Bonus, call: &mut Call) -> Ruling {
        let id = attack.attacker;
        if bonus.recover > 0 {
            self.recover_damage(id, bonus.recover, call)?;
        }
        bonus.tokens.iter().try_for_each(|token| self.gain_token(id, *token, None, call))?;
        let attacker = self.figure(id)?;
        if !attack.weapon.ranged
            && attacker.style < self.style_supply(id)
            && self.ability_with(attacker, AbilityRule::StyleAfterMelee).is_some()
        {
            self.change_style(id, 1, call)?;
        }
        let attacker = self.figure_mut(id)?;
        attacker.modifiers.retain(|modifier| !modifier.fleeting);
        // The weapon just used is the one offered next time.
        attacker.weapons.sort_by_key(|weapon| *weapon != attack.weapon);
        Ok(())
    }
}
