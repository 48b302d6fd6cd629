//! What an attack's dice come to, and carrying that out.

use super::Attack;
use crate::base::{Reason, Refusal, Ruling, record};
use crate::content::legion::UnitKind;
use crate::dice::legion::{Results, Volley};
use crate::dice::legion_odds;
use crate::legion::event::{AttackRecord, Cause};
use crate::legion::unit::Token;
use crate::legion::{Context, Event, Legion, Notice};

record! {
    /// The arithmetic of an attack whose attack dice are in.
    #[derive(Copy)]
    pub struct Verdict {
        /// With surges converted.
        pub results: Results,
        pub cover: i32,
        pub dodges: i32,
        /// As much of it as there is Armor.
        pub impact: i32,
        pub armored: bool,
        /// What the defense dice must stop.
        pub unstopped: i32,
        pub pierce: i32,
        /// `None` until the defense dice are in.
        pub wounds: Option<i32>,
    }
}

impl Attack {
    pub fn verdict(&self, volley: &Volley) -> Option<Verdict> {
        let results = volley.convert(self.rolled?);
        let unstopped = volley.unstopped(results);
        let defended = self.defended.or((unstopped == 0).then_some((0, 0)));
        Some(Verdict {
            results,
            cover: volley.cover,
            dodges: volley.dodges,
            impact: volley.impact.min(volley.armor),
            armored: volley.armor > 0,
            unstopped,
            pierce: volley.pierce,
            wounds: defended.map(|(blocks, surges)| volley.wounds(unstopped, blocks, surges)),
        })
    }
}

impl Legion {
    pub(in crate::legion) fn resolve_attack(&mut self, cx: &mut Context) -> Ruling {
        let attack = self.attack()?.clone();
        let volley = self.volley(&attack)?;
        let Some(verdict @ Verdict { results, wounds: Some(wounds), .. }) = attack.verdict(&volley) else {
            let reason = Reason::from("The dice are not all in. Enter them, roll them with ");
            return Refusal::input(
                reason.command("roll", ", or drop the attack with ").command("abandon", "."),
            );
        };
        let rolled = attack.rolled.unwrap_or_default();
        cx.emit(Event::AttackResolved(Box::new(AttackRecord {
            attacker: attack.attacker.map(|id| self.named(id)).transpose()?,
            target: self.named(attack.target)?,
            dice: volley.dice,
            rolled,
            defended: attack.defended.unwrap_or_default(),
            verdict,
            expected: legion_odds::quick_mean(&Volley {
                aims: attack.aims + attack.aims_spared,
                ..volley.clone()
            }),
        })));
        self.attacks.clear();
        if let Some(id) = attack.attacker {
            let unit = self.unit_mut(id)?;
            unit.change_tokens(Token::Aim, -attack.aims);
            unit.change_tokens(
                Token::Surge,
                results.surges - Volley { surge_tokens: 0, ..volley.clone() }.convert(rolled).surges,
            );
            unit.tokens.remove(&Token::Standby);
        }
        let defender = self.unit_mut(attack.target)?;
        let dodged = volley.dodges.min((results.hits - volley.cover).max(0));
        defender.change_tokens(Token::Dodge, -dodged);
        if dodged > 0 && defender.keyword("Nimble") > 0 {
            defender.change_tokens(Token::Dodge, 1);
            cx.emit(Notice::Nimble { unit: defender.title() });
        }
        if !volley.surges_to_block {
            defender.change_tokens(Token::Surge, -attack.defended.unwrap_or_default().1);
        }
        let kind = defender.card.kind;
        let machine = !kind.is_trooper() || kind == UnitKind::DroidTrooper;
        for (token, name, applies) in [
            (Token::Ion, "Ion", machine),
            (Token::Immobilize, "Immobilize", true),
            (Token::Poison, "Poison", !machine),
        ] {
            if applies && wounds > 0 && attack.keyword(name) > 0 {
                defender.change_tokens(token, attack.keyword(name));
                cx.emit(Notice::TokensGained { unit: defender.title(), token, count: attack.keyword(name) });
            }
        }
        // LEG-SUP-1.
        let suppression = i32::from(!attack.melee && results.hits + results.crits > 0)
            + i32::from(attack.keyword("Suppressive") > 0);
        if suppression > 0 && defender.takes_suppression() {
            self.suppress(attack.target, suppression, cx)?;
        }
        let cause = attack.attacker.map_or(Cause::Mine, Cause::Attack);
        if wounds > 0 { self.wound(attack.target, wounds, cause, cx) } else { Ok(()) }
    }
}
