//! Resolving an attack whose results are final, one stage at a time (ATK-7, ATK-8, KEY).

use super::Attack;
use super::aim::Splash;
use crate::assault::event::AttackRecord;
use crate::assault::field::abilities::AttackFacts;
use crate::assault::field::questions::Query;
use crate::assault::field::{Field, Kind, Notice};
use crate::assault::{Cause, Context, Event};
use crate::base::text::slug;
use crate::base::{Ruling, keywords, record};
use crate::content::abilities::{Moment, Until};
use crate::content::cards::{Bonus, Condition};
use crate::dice::odds;

keywords! {
    pub enum ResolveStage {
        // Tokens, bargains, and the strain that a surge recovers.
        Costs = "costs",
        Damage = "damage",
        // Conditions, keywords, and the action that it took.
        Aftermath = "aftermath",
    }
}

record! {
    /// What an attack came to, and how much of that has been carried out.
    pub struct Resolution {
        /// The next to be carried out.
        pub stage: ResolveStage,
        pub damage: i32,
        pub bonus: Bonus,
        pub cleaves: Vec<i32>,
        pub recovers_strain: bool,
        /// How much of the damage the target suffered, once it is dealt.
        pub suffered: i32,
        pub facts: AttackFacts,
        /// The target is not defeated by the damage, and then recovers so much.
        pub survives: Option<i32>,
    }
}

impl Field {
    pub(super) fn make_results_final(&mut self, attack: &Attack, cx: &mut Context) -> Ruling {
        let (roll, pool) = (self.roll_of(attack, attack.rolled().unwrap_or_default())?, self.pool(attack)?);
        let chosen = roll.chosen();
        let outcome = roll.outcome(&chosen);
        let is_known = attack.rolled().is_some() && attack.dice_to_pick() == 0;
        let expected = is_known.then(|| odds::quick_mean(&pool.matchup(attack.distance()))).flatten();
        cx.emit(Notice::DiceTotalled { rolled: roll.dice, bonuses: roll.pool.bonuses.clone() });
        if !chosen.is_empty() {
            let abilities = roll.picked(&chosen).cloned().collect();
            cx.emit(Notice::SurgesSpent { spent: roll.cost(&chosen), available: roll.surges(), abilities });
        }
        cx.emit(Event::AttackResolved(Box::new(AttackRecord {
            attacker: self.named(attack.attacker)?,
            target: self.named(attack.target)?,
            weapon: attack.weapon.name.clone(),
            dice: attack.dice.clone(),
            rolled: roll.dice,
            verdict: outcome.verdict,
            expected,
        })));
        let attacker = self.figure(attack.attacker)?;
        // What the card's text knows follows the attack by itself.
        let is_known = |name: &str| {
            self.text_of(attacker).is_some_and(|text| text.abilities.iter().any(|own| own.name == name))
        };
        for ability in self.abilities_of(attacker).iter().filter(|ability| !is_known(&ability.name)) {
            let is_used = roll.picked(&chosen).any(|surge| surge.ability.as_ref() == Some(&ability.name));
            if is_used && !ability.reminder.is_empty() {
                cx.emit(Notice::AbilityToResolve {
                    name: ability.name.clone(),
                    reminder: ability.reminder.clone(),
                });
            }
        }
        let (mut facts, dealt) = (self.facts_of(attack), outcome.verdict.damage.unwrap_or(0));
        facts.bought = roll.picked(&chosen).filter_map(|surge| surge.ability.as_deref()).map(slug).collect();
        facts.used.extend(facts.bought.clone());
        let automatic = self.parts_of(attack).0.into_iter().map(|(case, _)| slug(case.source.name()));
        facts.used.extend(automatic.filter(|name| !facts.used.contains(name)).collect::<Vec<String>>());
        let resolution = Resolution {
            damage: if pool.deals_none { 0 } else { dealt },
            facts: AttackFacts { missed: outcome.verdict.damage.is_none(), dealt, ..facts },
            survives: pool.survives,
            bonus: outcome.bonus,
            cleaves: outcome.cleaves,
            recovers_strain: roll.recovery.is_some_and(|index| chosen.contains(&index)),
            ..Resolution::default()
        };
        self.note_offers_passed_over(attack, cx);
        self.attacks.values_mut().for_each(|open| open.resolution = Some(resolution.clone()));
        self.expire(Until::Attack);
        // Not before now, so that an abandoned attack leaves no trace. One that was given is part of what gave it.
        match attack.grant {
            None => self.lapse(cx),
            Some(_) => self
                .lapse_where(|moment| matches!(moment, Moment::AfterAttacking | Moment::AfterDefending), cx),
        }
        Ok(())
    }

    /// Resolves stages until the attack is over, or a question interrupts it.
    pub fn resume_attack(&mut self, cx: &mut Context) -> Ruling {
        while self.questions.is_empty() && self.resolve_next_stage(cx)? {}
        self.deal_settled_splashes(cx)
    }

    /// Returns false if no attack is being resolved.
    fn resolve_next_stage(&mut self, cx: &mut Context) -> Ruling<bool> {
        self.drop_stale_resolution();
        let Some((&key, attack)) = self.attacks.first_key_value() else { return Ok(false) };
        let Some(mut resolution) = attack.resolution.clone() else { return Ok(false) };
        let attack = attack.clone();
        match resolution.stage {
            ResolveStage::Costs => {
                let demand = self.demand(&attack);
                self.carry_out_parts(&attack, cx)?;
                self.pay_for(&attack, cx)?;
                self.settle_bargains(&attack, demand, cx)?;
                if resolution.recovers_strain {
                    self.recover_strain(attack.attacker, 1, cx)?;
                }
                resolution.stage = ResolveStage::Damage;
            }
            ResolveStage::Damage => {
                self.deal_damage(&attack, &mut resolution, cx)?;
                resolution.stage = ResolveStage::Aftermath;
            }
            ResolveStage::Aftermath => {
                self.attacks.clear();
                self.resolve_aftermath(&attack, &resolution, cx)?;
                return Ok(true);
            }
        }
        self.attacks.insert(key, Attack { resolution: Some(resolution), ..attack });
        Ok(true)
    }

    fn deal_damage(&mut self, attack: &Attack, resolution: &mut Resolution, cx: &mut Context) -> Ruling {
        let id = attack.target;
        let target = self.figures.get_mut(&id).filter(|target| target.is_on_map() && resolution.damage > 0);
        let Some(target) = target else { return Ok(()) };
        target.is_spared |= resolution.survives.is_some();
        let state = target.state;
        resolution.suffered =
            self.suffer_damage(id, resolution.damage, Cause::Attack(attack.attacker), cx)?;
        resolution.facts.suffered = resolution.suffered;
        resolution.facts.felled = self.figures.get(&id).is_none_or(|target| target.state != state);
        resolution
            .survives
            .filter(|recovered| *recovered > 0)
            .map_or(Ok(()), |recovered| self.recover_damage(id, recovered, cx))
    }

    /// The attacker may have been taken off while a question was open.
    fn drop_stale_resolution(&mut self) {
        self.attacks
            .retain(|_, attack| attack.resolution.is_none() || self.figures.contains_key(&attack.attacker));
    }

    fn resolve_aftermath(&mut self, attack: &Attack, resolution: &Resolution, cx: &mut Context) -> Ruling {
        // CON-7: the old conditions go before this attack's keywords give new ones.
        if attack.focused || !attack.has_begun_rolling() {
            self.discard_condition(attack.attacker, Condition::Focused, cx);
        }
        self.discard_condition(attack.attacker, Condition::Hidden, cx);
        if resolution.suffered > 0 {
            self.apply_keywords(attack, resolution, cx)?;
        }
        self.reward_attacker(attack, &resolution.bonus, cx)?;
        self.figure_mut(attack.attacker)?.attacked = true;
        let lent = self.figure(attack.attacker)?.cards.clone();
        for (moment, figure) in
            [(Moment::AfterAttacking, attack.attacker), (Moment::AfterDefending, attack.target)]
        {
            self.arise_with(moment, Some(figure), Some(resolution.facts.clone()), None);
        }
        self.fire(cx)?;
        if let Some(attacker) = self.figures.get_mut(&attack.attacker) {
            attacker.cards.retain(|card| card.until != Some(Until::NextAttack) || !lent.contains(card));
        }
        if attack.free { Ok(()) } else { self.count_action(attack.attacker, 1, true, cx) }
    }

    fn pay_for(&mut self, attack: &Attack, cx: &mut Context) -> Ruling {
        for (holder, token) in [(attack.attacker, attack.spend), (attack.target, attack.resist)] {
            // A forced attack may spend a token that is not there.
            if let Some(token) = token
                .filter(|token| self.figures.get(&holder).is_some_and(|figure| figure.tokens.contains(token)))
            {
                self.spend_token(holder, token, cx)?;
            }
        }
        match self.style_spender(attack).filter(|_| attack.extra.style > 0) {
            Some(hero) => self.change_style(hero, -attack.extra.style.min(self.figure(hero)?.style), cx),
            None => Ok(()),
        }
    }

    /// KEY-2: these need the target to have suffered damage.
    fn apply_keywords(&mut self, attack: &Attack, resolution: &Resolution, cx: &mut Context) -> Ruling {
        let bonus = &resolution.bonus;
        for condition in &bonus.conditions {
            let id = if condition.is_harmful() { attack.target } else { attack.attacker };
            if self.figures.get(&id).is_some_and(|figure| figure.kind != Kind::Object && figure.is_on_map()) {
                self.gain_condition(id, *condition, cx)?;
            }
        }
        let (side, target, attacker) = (self.side_of(attack.attacker), attack.target, Some(attack.attacker));
        if bonus.blast > 0 {
            let Splash { among, is_certain } = self.in_the_blast(attack);
            self.queue_splash(
                side,
                Query::Blast { target, damage: bonus.blast, attacker, among },
                is_certain,
                cx,
            );
        }
        for damage in &resolution.cleaves {
            let cleave = self.open_to_cleave(attack, resolution);
            let is_settled = self.is_no_choice(&cleave);
            self.queue_splash(
                side,
                Query::Cleave { target, damage: *damage, attacker, among: cleave.among },
                is_settled,
                cx,
            );
        }
        Ok(())
    }

    /// These happen even on a miss (KEY-6, ATK-11).
    fn reward_attacker(&mut self, attack: &Attack, bonus: &Bonus, cx: &mut Context) -> Ruling {
        let id = attack.attacker;
        if bonus.recover > 0 {
            self.recover_damage(id, bonus.recover, cx)?;
        }
        bonus.tokens.iter().try_for_each(|token| self.gain_token(id, *token, None, cx))?;
        let attacker = self.figure_mut(id)?;
        attacker.modifiers.retain(|modifier| !modifier.next_attack_only);
        // The weapon just used is the one offered next time.
        attacker.weapons.sort_by_key(|weapon| *weapon != attack.weapon);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assault::field::attack::{AttackAction, Detail, Stage};
    use crate::assault::field::{Action, Changes, Decision};
    use crate::base::{Actor, Id, Seat};
    use crate::content::Library;
    use crate::content::cards::{PlayMode, PowerToken};
    use crate::content::files::dialect;
    use crate::dice::assault::Symbols;
    use crate::engine::Occasion;

    /// An attack that spends a token, defeats its target and heals its attacker, paused before `stage`.
    fn resolve(pause_before: Option<ResolveStage>) -> Field {
        let (library, actor) = (Library::shipped(), Actor::default());
        let occasion = Occasion {
            library: &library,
            actor,
            forced: false,
            time_is_up: false,
            last_id: Id(0),
            seed: 0,
            entry: 0,
        };
        let (cx, mut field) = (&mut Context::new(occasion, 1), Field::new(PlayMode::Campaign, Seat::Rebel));
        let attacker = field.add_hero(&library.hero("gaarkhan").unwrap(), Seat::Rebel, cx).unwrap();
        let group = field.add_group(&library.card("imperial-officer").unwrap(), Seat::Imperial, cx).unwrap();
        field.suffer_damage(attacker, 5, Cause::Table, cx).unwrap();
        field.gain_token(attacker, PowerToken::Damage, None, cx).unwrap();
        let details = vec![Detail::Spend(Some(PowerToken::Damage))];
        for action in [
            Action::Attack(AttackAction::Declare { attacker, target: field.members(group)[0], details }),
            Action::Modify(Changes::parse("recover 2").ok()),
            Action::EnterTotals(Symbols { damage: 2, ..Symbols::default() }),
        ] {
            field.apply_action(action, Default::default(), cx).unwrap();
        }
        field.make_results_final(&field.attack().unwrap().clone(), cx).unwrap();
        if let Some(stage) = pause_before {
            let is_due = |field: &Field| {
                let decision = field.pending().unwrap().decision;
                matches!(decision, Decision::Attack(_, now) if now == Stage::Resolving(stage))
            };
            while !is_due(&field) {
                field.resolve_next_stage(cx).unwrap();
            }
            field.queue_question(
                None,
                Query::Blast { target: attacker, damage: 0, attacker: None, among: Vec::new() },
                cx,
            );
            field.resume_attack(cx).unwrap();
            field.drop_stale_questions();
            field = dialect().from_str(&dialect().to_string(&field).unwrap()).unwrap();
            assert!(field.apply_action(Action::Abandon, Default::default(), cx).is_err());
            field.apply_answer(None, cx).unwrap();
            assert!(is_due(&field));
        }
        field.resume_attack(cx).unwrap();
        field
    }

    #[test]
    fn a_question_pauses_the_attack_at_any_stage_and_it_goes_on_after_a_reload() {
        let whole = resolve(None);
        let left: Vec<_> =
            whole.figures.values().map(|figure| (figure.damage, figure.tokens.len())).collect();
        assert_eq!((left, whole.is_waiting()), (vec![(3, 0)], false));
        for stage in [ResolveStage::Costs, ResolveStage::Damage, ResolveStage::Aftermath] {
            assert_eq!(resolve(Some(stage)), whole, "{stage}");
        }
    }
}
