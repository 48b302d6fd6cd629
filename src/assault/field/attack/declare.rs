//! Declaring an attack: who, with what, from how far, and with which power tokens (ATK-1).

use super::{Attack, Say};
use crate::assault::field::{Field, Figure, Kind};
use crate::base::names::{self, Keyword};
use crate::base::text::slug;
use crate::base::{Id, Refusal, Ruling};
use crate::content::cards::{Condition, PowerToken, Weapon};
use crate::engine::Call;

impl Field {
    /// What a figure can attack with, the usual choice first.
    pub fn weapons_of<'a>(&'a self, figure: &'a Figure) -> impl Iterator<Item = &'a Weapon> {
        figure
            .weapons
            .iter()
            .chain(self.card_of(figure).and_then(|card| card.figures.as_ref()?.attack.as_ref()))
    }

    pub(super) fn start_attack(&mut self, call: &mut Call) -> Ruling {
        if !self.attacks.is_empty() {
            return Refusal::input("An attack is under way. Apply it with `done`, or `abandon` it.");
        }
        if self.is_waiting() {
            return Refusal::input("A question is open. Answer it before the next attack.");
        }
        let (attacker, target) = (self.read_figure(call)?, self.read_figure(call)?);
        self.own(attacker, "attack with that figure", call)?;
        let figure = self.figure(attacker)?;
        if figure.kind == Kind::Object || !figure.is_on_map() {
            return Refusal::input(format!("{} cannot attack.", figure.title));
        }
        let weapon = self.weapons_of(figure).next().cloned();
        let mut attack =
            Attack { attacker, target, weapon: weapon.clone().unwrap_or_default(), ..Attack::default() };
        self.read_details(&mut attack, call)?;
        call.rule(
            !figure.has(Condition::Stunned),
            format!("{} is Stunned, and cannot attack.", figure.title),
        )?;
        call.rule(
            weapon.is_some() || attack.weapon != Weapon::default(),
            format!("{} has no attack.", figure.title),
        )?;
        if !attack.free {
            self.check_action(attacker, 1, true, call)?;
        }
        self.check_declaration(&mut attack, true, call)?;
        self.check_limits(&attack)?;
        call.say(format!("{} attacks {}.", figure.title, self.figure(attack.target)?.title));
        attack.question = call.fresh_id();
        self.attacks.insert(attack.question, attack);
        Ok(())
    }

    /// The `declare` command, which changes a declaration.
    pub(super) fn redeclare(&self, attack: &mut Attack, call: &mut Call) -> Ruling {
        let before = attack.clone();
        call.words
            .peek()
            .ok_or(Refusal::Input("Say what changes: range, target, weapon, spend or resist.".into()))?;
        self.read_details(attack, call)?;
        let new_target = attack.target != before.target;
        if attack.has_begun_rolling() {
            if new_target || attack.weapon != before.weapon {
                return Refusal::input(
                    "The dice are rolled. To change target or weapon, abandon the attack.",
                );
            }
            call.rule(
                (attack.spend, attack.resist) == (before.spend, before.resist),
                "Power tokens are spent before the roll.",
            )?;
            call.rule(
                (attack.pays == Some(true)) == (before.pays == Some(true)),
                "The defender chooses whether to pay before the roll.",
            )?;
        }
        self.check_declaration(attack, new_target, call)
    }

    fn read_details(&self, attack: &mut Attack, call: &mut Call) -> Ruling {
        while call.words.peek().is_some() {
            let detail = call.words.one_of(
                "detail",
                &["range", "weapon", "spend", "resist", "target", "free", "pay", "suffer"],
            )?;
            if matches!(detail, "resist" | "pay" | "suffer") {
                self.own(attack.target, "choose for the defender", call)?;
            } else {
                self.own(attack.attacker, "declare that", call)?;
            }
            match detail {
                "range" => attack.range = Some(call.words.amount()?),
                "weapon" => attack.weapon = self.find_weapon(attack.attacker, call)?,
                "spend" => attack.spend = self.read_token(attack.attacker, true, call)?,
                "resist" => {
                    (attack.resist, attack.token_say) =
                        (self.read_token(attack.target, false, call)?, Say::None)
                }
                "target" => (attack.target, attack.resist) = (self.read_figure(call)?, None),
                "pay" | "suffer" => attack.pays = Some(detail == "pay"),
                _ => attack.free = true,
            }
        }
        Ok(())
    }

    /// A carried weapon, or else any in the Item decks.
    fn find_weapon(&self, attacker: Id, call: &mut Call) -> Ruling<Weapon> {
        let typed = call.words.word("a weapon")?;
        let figure = self.figure(attacker)?;
        let carried = || figure.weapons.iter().map(|weapon| (slug(&weapon.name), weapon));
        let items =
            call.library.items.values().filter_map(|item| Some((item.id.clone(), item.weapon.as_ref()?)));
        let weapon = names::resolve(typed, "weapon", carried())
            .or_else(|_| names::resolve(typed, "weapon", carried().chain(items)))?
            .clone();
        call.rule(figure.is_hero(), format!("{} attacks with what its card shows.", figure.title))?;
        Ok(weapon)
    }

    /// PWR-2.
    fn read_token(&self, holder: Id, attacking: bool, call: &mut Call) -> Ruling<Option<PowerToken>> {
        if call.words.accept("none") {
            return Ok(None);
        }
        let token = PowerToken::parse(call.words.word("a power token")?, "power token")?;
        let figure = self.figure(holder)?;
        call.rule(
            token.is_attack() == attacking,
            "Attackers spend damage or surge tokens, and defenders block or evade.",
        )?;
        call.rule(figure.tokens.contains(&token), format!("{} has no {token} token.", figure.title))?;
        Ok(Some(token))
    }

    fn check_declaration(&self, attack: &mut Attack, new_target: bool, call: &mut Call) -> Ruling {
        let (attacker, target) = (self.figure(attack.attacker)?, self.figure(attack.target)?);
        if attack.attacker == attack.target || !target.is_on_map() {
            return Refusal::input(format!("{} cannot be the target.", target.title));
        }
        if new_target {
            call.rule(
                attacker.side != target.side,
                format!("{} is on the attacker's own side.", target.title),
            )?;
            let elsewhere = target.side.is_some_and(|side| !call.actor.acts_for(side));
            let say = |due: bool| if elsewhere && due { Say::Due } else { Say::None };
            attack.token_say = say(target.tokens.iter().any(|token| !token.is_attack()));
            attack.reroll_say = say(true);
        }
        if attack.weapon.ranged && target.kind != Kind::Object {
            attack.range = attack.range.map(|range| range.max(1));
        }
        // KEY-5.
        let reach = if self.pool(attack)?.bonus().reach { 2 } else { 1 };
        let within = attack.weapon.ranged || attack.range.is_none_or(|range| range <= reach);
        call.rule(
            within,
            format!(
                "This melee attack reaches {}.",
                if reach == 2 { "2 spaces" } else { "only adjacent spaces" }
            ),
        )
    }
}
