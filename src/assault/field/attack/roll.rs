//! Dice: faces read off the table, totals, and the app's own rolls (ATK-2).

use super::{Attack, Thrown, Window};
use crate::assault::Context;
use crate::assault::field::{Changes, Field, Modifier, Notice};
use crate::base::text::counted;
use crate::base::{Actor, Id, Reason, Refusal, Ruling, Seat};
use crate::content::cards::Condition;
use crate::content::heroes::StyleUse;
use crate::dice::assault::{Die, Symbols};
use rand::RngExt;

/// The index of a random face.
pub fn throw(cx: &mut Context) -> usize {
    cx.dice().random_range(0..6)
}

impl Attack {
    /// Rolls every die that has no face yet.
    pub(super) fn throw_rest(&mut self, cx: &mut Context) {
        self.throw_where(|_| true, cx)
    }

    fn throw_where(&mut self, wanted: impl Fn(Die) -> bool, cx: &mut Context) {
        let faces: Vec<(Die, usize)> = self
            .dice
            .iter_mut()
            .filter(|thrown| thrown.face.is_none() && wanted(thrown.die))
            .map(|thrown| (thrown.die, *thrown.face.insert(throw(cx))))
            .collect();
        if !faces.is_empty() || self.dice.is_empty() {
            cx.emit(Notice::DiceRolled(faces));
        }
        self.app_rolled = true;
    }
}

impl Field {
    /// The seat that must roll a die. In a skirmish each rolls its own, unless the defender passes by itself.
    fn roller_of(&self, attack: &Attack, die: Die) -> Option<Seat> {
        let defender = self.side_of(attack.target).filter(|side| self.is_always_asked(*side))?;
        if die.is_attack() { self.attacking_side(attack) } else { Some(defender) }
    }

    fn may_roll(&self, attack: &Attack, die: Die, actor: Actor) -> bool {
        self.roller_of(attack, die).is_none_or(|side| actor.acts_for(side))
    }

    pub(super) fn throw_own(&self, attack: &mut Attack, cx: &mut Context) {
        let own: Vec<Die> = attack
            .dice
            .iter()
            .map(|thrown| thrown.die)
            .filter(|die| self.may_roll(attack, *die, cx.actor))
            .collect();
        attack.throw_where(|die| own.contains(&die), cx);
    }

    fn require_own_die(&self, attack: &Attack, cx: &Context) -> Ruling {
        let roller = self.next_die(attack).and_then(|die| self.roller_of(attack, die));
        roller.map_or(Ok(()), |side| cx.require_seat(side, "roll the next die"))
    }

    /// Fixes the pool, if no result is in yet.
    fn begin_rolling(&self, attack: &mut Attack, cx: &mut Context) -> Ruling {
        attack.surges = None;
        if attack.has_begun_rolling() {
            return Ok(());
        }
        // The rival answers as soon as the range is known, so only a script that gives none gets ahead of it.
        let is_elsewhere = self.side_of(attack.target).is_some_and(|side| !cx.actor.acts_for(side));
        if attack.token_window != Window::Closed && is_elsewhere {
            let reason = Reason::from(if self.figure(attack.target)?.tokens.is_empty() {
                "The defender may respond first. "
            } else {
                "The defender may spend a power token first. "
            });
            return Err(Refusal::Seat(reason.command("done", " asks them.")));
        }
        if self.has_open_demand(attack) {
            self.require_player_of(attack.target, "answer the attacker's demand, which comes first", cx)?;
        }
        attack.token_window = Window::Closed;
        attack.focused = self.has_in_attack(attack.attacker, Condition::Focused, &self.parts_of(attack).0);
        attack.dice =
            self.pool(attack)?.dice.into_iter().map(|die| Thrown { die, ..Thrown::default() }).collect();
        attack.totals = attack.dice.is_empty().then(Symbols::default);
        Ok(())
    }

    /// Totals come from dice on the table, so only faces and rolls need Holotable to know the pool.
    fn require_picked_dice(&self, attack: &Attack, cx: &mut Context) -> Ruling {
        let (title, lacking) = (&self.figure(attack.attacker)?.title, attack.dice_to_pick());
        cx.require_rule(
            lacking == 0 || attack.has_begun_rolling(),
            format!(
                "{title} picks its attack dice first, and has {} left. Add each, as in `modify add red`.",
                counted(lacking, "pick")
            ),
        )
    }

    pub(super) fn enter_faces(&self, attack: &mut Attack, faces: &[i32], cx: &mut Context) -> Ruling {
        self.require_picked_dice(attack, cx)?;
        self.begin_rolling(attack, cx)?;
        for face in faces {
            self.require_own_die(attack, cx)?;
            let next = attack.dice.iter_mut().find(|thrown| thrown.face.is_none());
            let Some(thrown) = next.filter(|_| attack.totals.is_none()) else {
                return Refusal::input("Every die is in. To change one, reroll it.");
            };
            if !(1..=6).contains(face) {
                return Refusal::input("A die has faces 1 to 6.");
            }
            thrown.face = Some(*face as usize - 1);
        }
        Ok(())
    }

    pub(super) fn enter_totals(&self, attack: &mut Attack, totals: Symbols, cx: &mut Context) -> Ruling {
        cx.require_rule(!attack.app_rolled, "Holotable has rolled these dice, so its roll stands.")?;
        self.begin_rolling(attack, cx)?;
        attack.totals = Some(totals);
        Ok(())
    }

    pub(super) fn roll(&self, attack: &mut Attack, cx: &mut Context) -> Ruling {
        if attack.rolled().is_some() {
            return Refusal::input("The dice are already rolled.");
        }
        self.require_picked_dice(attack, cx)?;
        self.require_own_die(attack, cx)?;
        self.begin_rolling(attack, cx)?;
        self.throw_own(attack, cx);
        Ok(())
    }

    /// A die that is added after the roll is rolled by itself.
    pub(super) fn modify(&self, attack: &mut Attack, changes: Option<Changes>, cx: &mut Context) -> Ruling {
        let change = changes.as_ref().map(Modifier::of).unwrap_or_default();
        let lasts = [change.health, change.endurance, change.speed] != [0; 3] || change.weapon.is_some();
        let Some(changes) = changes.filter(|_| !lasts) else {
            let reason = "Name dice, symbols or rerolls, as in `modify add red damage +1`. For Health and the like, use ";
            return Refusal::input(Reason::from(reason).command("modifier", "."));
        };
        attack.extra.change_within_limit(&changes)?;
        let cleave = std::mem::take(&mut attack.extra.bonus.cleave);
        match attack.cleaves.last_mut() {
            Some(latest) if cleave < 0 => *latest += cleave,
            _ => attack.cleaves.push(cleave),
        }
        attack.cleaves.retain(|cleave| *cleave > 0);
        let style =
            self.style_spender(attack).and_then(|id| self.figures.get(&id)).map_or(0, |hero| hero.style);
        cx.require_rule(
            change.style == 0 || (0..=style).contains(&attack.extra.style),
            format!("There is {style} style to spend."),
        )?;
        if attack.has_begun_rolling() && attack.totals.is_none() {
            attack.dice.extend(change.add.iter().map(|die| Thrown { die: *die, ..Thrown::default() }));
            for die in &change.remove {
                if let Some(index) = attack.dice.iter().rposition(|thrown| thrown.die == *die) {
                    attack.dice.remove(index);
                }
            }
        }
        attack.surges = None;
        cx.emit(Notice::AttackModified(change.into()));
        Ok(())
    }

    /// What a style token could buy in this attack, if there is one left to spend.
    pub(in crate::assault::field) fn style_uses(&self, attack: &Attack) -> Vec<&StyleUse> {
        let Some(id) = self.style_spender(attack) else { return Vec::new() };
        // Where the cards are known, they are offered like any others, and only to their owner.
        let spender = self
            .figures
            .get(&id)
            .filter(|hero| hero.style > attack.extra.style && self.text_of(hero).is_none());
        let uses = spender.and_then(|hero| self.hero_of(hero)).into_iter().flat_map(|hero| &hero.style_uses);
        uses.filter(|style| (style.defending, style.ranged) == (id == attack.target, attack.weapon.ranged))
            .collect()
    }

    pub(super) fn style_spender(&self, attack: &Attack) -> Option<Id> {
        [attack.attacker, attack.target].into_iter().find(|id| self.style_supply(*id) > 0)
    }
}
