//! Declaring an attack: who, with what, from how far, and with which power tokens (ATK-1).

use super::{Attack, Window};
use crate::assault::field::{Field, Figure, Kind};
use crate::assault::{Context, Event};
use crate::base::{Id, Reason, Refusal, Ruling};
use crate::content::abilities::Perk;
use crate::content::cards::{Condition, PowerToken, Weapon};

/// One part of a declaration.
#[derive(Clone, Debug, PartialEq)]
pub enum Detail {
    Range(i32),
    Weapon(Box<Weapon>),
    Spend(Option<PowerToken>),
    Resist(Option<PowerToken>),
    Target(Id),
    /// It costs no action.
    Free,
    /// Whether the defender meets the attacker's demand.
    Pays(bool),
}

impl Field {
    /// What a figure can attack with, the usual choice first.
    pub fn weapons_of<'a>(&'a self, figure: &'a Figure) -> impl Iterator<Item = &'a Weapon> {
        figure
            .weapons
            .iter()
            .chain(self.card_of(figure).and_then(|card| card.figures.as_ref()?.attack.as_ref()))
    }

    pub(in crate::assault::field) fn start_attack(
        &mut self,
        attacker: Id,
        target: Id,
        details: Vec<Detail>,
        cx: &mut Context,
    ) -> Ruling {
        if !self.attacks.is_empty() {
            let reason = Reason::from("An attack is under way. Apply it with ");
            return Refusal::input(reason.command("done", ", or drop it with ").command("abandon", "."));
        }
        if self.is_waiting() {
            return Refusal::input("A question is open. Answer it before the next attack.");
        }
        let given = self.abilities.grants.iter().position(|grant| grant.figure == attacker);
        let grant = given.map(|index| self.abilities.grants.remove(index));
        let granted = grant.as_ref().and_then(|grant| grant.weapon.clone());
        let mut attack = Attack { attacker, target, free: grant.is_some(), grant, ..Attack::default() };
        self.require_attacker(&attack, "attack with that figure", cx)?;
        let figure = self.figure(attacker)?;
        if figure.kind == Kind::Object || !figure.is_on_map() {
            return Refusal::input(format!("{} cannot attack.", figure.title));
        }
        let weapon =
            granted.or_else(|| self.weapon_in_reach(&attack)).or(self.weapons_of(figure).next().cloned());
        attack.weapon = weapon.clone().unwrap_or_default();
        self.add_details(&mut attack, details, cx)?;
        cx.require_rule(
            !figure.has(Condition::Stunned),
            format!("{} is Stunned, and cannot attack.", figure.title),
        )?;
        cx.require_rule(
            weapon.is_some() || attack.weapon != Weapon::default(),
            format!("{} has no attack.", figure.title),
        )?;
        cx.require_rule(
            !self.has_perk(attacker, Perk::NoAttack),
            format!("{} {}.", figure.title, Perk::NoAttack),
        )?;
        if !attack.free {
            self.check_action(attacker, 1, true, cx)?;
            let has_moved = self.is_activating(attacker) && self.has_moved(attacker);
            cx.require_no_bar(self.bar_of_emplacement(attacker).filter(|_| has_moved))?;
        }
        let given = attack.range;
        self.take_aim(&mut attack, given, cx)?;
        self.check_declaration(&mut attack, true, cx)?;
        self.check_limits(&attack)?;
        cx.emit(Event::AttackDeclared {
            attacker: self.named(attacker)?,
            target: self.named(attack.target)?,
        });
        attack.question = cx.fresh_id();
        self.attacks.insert(attack.question, attack);
        Ok(())
    }

    pub(super) fn redeclare(&self, attack: &mut Attack, details: Vec<Detail>, cx: &mut Context) -> Ruling {
        let before = attack.clone();
        if details.is_empty() {
            return Refusal::input("Say what changes: range, target, weapon, spend or resist.");
        }
        self.add_details(attack, details, cx)?;
        let new_target = attack.target != before.target;
        if attack.has_begun_rolling() {
            if new_target || attack.weapon != before.weapon {
                return Refusal::input(
                    "The dice are rolled. To change target or weapon, abandon the attack.",
                );
            }
            cx.require_rule(
                (attack.spend, attack.resist) == (before.spend, before.resist),
                "Power tokens are spent before the roll.",
            )?;
            cx.require_rule(
                (attack.pays == Some(true)) == (before.pays == Some(true)),
                "The defender chooses whether to pay before the roll.",
            )?;
        }
        // A new range alone is the table's word, on an attack that has already been allowed.
        if new_target || attack.weapon != before.weapon {
            self.take_aim(attack, attack.range.filter(|_| attack.range != before.range), cx)?;
        }
        self.drop_unfit_offers(attack, cx);
        self.check_declaration(attack, new_target, cx)
    }

    fn add_details(&self, attack: &mut Attack, details: Vec<Detail>, cx: &mut Context) -> Ruling {
        for detail in details {
            if matches!(detail, Detail::Resist(_) | Detail::Pays(_)) {
                self.require_player_of(attack.target, "choose for the defender", cx)?;
            } else {
                self.require_attacker(attack, "declare that", cx)?;
            }
            match detail {
                Detail::Range(range) => attack.range = Some(range),
                Detail::Weapon(weapon) => {
                    let figure = self.figure(attack.attacker)?;
                    cx.require_rule(
                        figure.is_hero(),
                        format!("{} attacks with what its card shows.", figure.title),
                    )?;
                    attack.weapon = *weapon;
                }
                Detail::Spend(token) => {
                    self.check_token(attack.attacker, token, true, cx)?;
                    attack.spend = token;
                }
                Detail::Resist(token) => {
                    self.check_token(attack.target, token, false, cx)?;
                    attack.resist = token;
                    attack.token_window = Window::Closed;
                }
                Detail::Target(target) => {
                    attack.target = target;
                    attack.resist = None;
                }
                Detail::Free => attack.free = true,
                Detail::Pays(pays) => attack.pays = Some(pays),
            }
        }
        attack.wield_as_granted();
        Ok(())
    }

    /// PWR-2.
    fn check_token(
        &self,
        holder: Id,
        token: Option<PowerToken>,
        attacking: bool,
        cx: &mut Context,
    ) -> Ruling {
        let Some(token) = token else { return Ok(()) };
        let figure = self.figure(holder)?;
        cx.require_rule(
            token.is_attack() == attacking,
            "Attackers spend damage or surge tokens, and defenders block or evade.",
        )?;
        cx.require_rule(figure.tokens.contains(&token), format!("{} has no {token} token.", figure.title))
    }

    fn check_declaration(&self, attack: &mut Attack, new_target: bool, cx: &mut Context) -> Ruling {
        let (attacker, target) = (self.figure(attack.attacker)?, self.figure(attack.target)?);
        if attack.attacker == attack.target || !target.is_on_map() {
            return Refusal::input(format!("{} cannot be the target.", target.title));
        }
        if new_target {
            let is_shielded = self.plays_cards() && self.has_perk(attack.target, Perk::NoTarget);
            cx.require_rule(!is_shielded, format!("{} {}.", target.title, Perk::NoTarget))?;
            if let Some(grant) = &attack.grant
                && let Some((id, fixed)) = grant.target.and_then(|id| self.figures.get_key_value(&id))
            {
                cx.require_rule(
                    *id == attack.target,
                    format!("{} gives an attack at {} only.", grant.name, fixed.title),
                )?;
            }
            cx.require_rule(
                self.attacking_side(attack) != target.side,
                format!("{} is on the attacker's own side.", target.title),
            )?;
            let elsewhere = self.is_played_elsewhere(attack.target, cx);
            let window = |due: bool| if elsewhere && due { Window::Due } else { Window::Closed };
            let holds_token = target.tokens.iter().any(|token| !token.is_attack());
            // Where the table rolls for the rival, it has all the time that it wants before that.
            let table_rolls = attack.aim.is_none()
                && self.rivals_side().is_some()
                && self.rivals_side() == self.attacking_side(attack);
            attack.token_window =
                window(!table_rolls && (holds_token || (elsewhere && self.may_respond(attack, true))));
            attack.reroll_window = window(true);
        }
        if attack.weapon.ranged && target.kind != Kind::Object {
            attack.range = attack.range.map(|range| range.max(1));
        }
        let is_too_near = attack.range == Some(1) && self.has_perk(attack.attacker, Perk::NoAdjacentAttack);
        cx.require_rule(!is_too_near, format!("{} {}.", attacker.title, Perk::NoAdjacentAttack))?;
        // KEY-5.
        let reach = if self.pool(attack)?.bonus().reach { 2 } else { 1 };
        let within = attack.weapon.ranged || attack.range.is_none_or(|range| range <= reach);
        cx.require_rule(
            within,
            format!(
                "This melee attack reaches {}.",
                if reach == 2 { "2 spaces" } else { "only adjacent spaces" }
            ),
        )
    }
}
