//! Abilities in an attack: which are part of it, and what they do to its pool.

use super::pool::{BonusSource, Pool};
use super::{Attack, Thrown};
use crate::assault::Context;
use crate::assault::field::abilities::{AttackFacts, Case, Choices, Step, Surroundings, Taken};
use crate::assault::field::{Field, Notice};
use crate::base::text::slug;
use crate::base::{Id, MAX_AMOUNT, Ruling};
use crate::content::abilities::{AbilityKind, Check, Cost, Dice, Does, Keyword, Moment};
use crate::content::cards::{Bonus, Condition, Surge};
use crate::dice::assault::Die;
use crate::dice::odds::{Conversion, Face, MAX_CONVERSIONS, Reroll, Scope};

/// No attack has the surges to buy one ability more often than this.
const MOST_COPIES: usize = 3;

impl Attack {
    fn is_granted_with(&self, does: &Does) -> bool {
        self.grant.as_ref().is_some_and(|grant| grant.with.contains(does))
    }

    pub(in crate::assault::field) fn uses_no_abilities(&self) -> bool {
        self.is_granted_with(&Does::NoAbilities)
    }

    /// A melee weapon may be thrown.
    pub fn wield_as_granted(&mut self) {
        self.weapon.ranged |= self.is_granted_with(&Does::AsRanged);
        if self.uses_no_abilities() {
            (self.weapon.surges, self.weapon.innate) = (Vec::new(), Bonus::default());
        }
    }
}

impl Field {
    pub(in crate::assault::field) fn facts_of(&self, attack: &Attack) -> AttackFacts {
        let (weapon, taken) = (&attack.weapon, attack.taken.iter());
        let names = taken.filter_map(|taken| {
            let text = self.texts.get(&taken.ability.card)?;
            Some(text.name_of(text.abilities.get(taken.ability.index)?))
        });
        let furthest = if weapon.ranged { MAX_AMOUNT } else { 1 + i32::from(weapon.innate.reach) };
        AttackFacts {
            attacker: attack.attacker,
            target: attack.target,
            weapon: weapon.name.clone(),
            ranged: weapon.ranged,
            reach: weapon.innate.reach,
            range: attack.range.map_or((1, furthest), |range| (range, range)),
            used: names.chain(attack.grant.iter().map(|grant| grant.name.as_str())).map(slug).collect(),
            spend: attack.spend,
            resist: attack.resist,
            ..AttackFacts::default()
        }
    }

    fn all_cases(&self, attack: &Attack) -> Vec<Case> {
        self.cases_in_attack(
            &self.sources(&|ability| ability.when.iter().any(Moment::is_in_attack)),
            attack,
            false,
        )
    }

    fn taken_among<'a>(cases: &[Case], attack: &'a Attack) -> Vec<(Case, &'a Choices)> {
        let find = |taken: &'a Taken| {
            Some((
                cases.iter().find(|case| case.source.is(&taken.ability) && case.you == taken.you)?.clone(),
                &taken.choices,
            ))
        };
        attack.taken.iter().filter_map(find).collect()
    }

    /// The offers that have been taken in an attack, and are not yet paid for.
    pub(in crate::assault::field) fn owed_in(&self, attack: &Attack) -> Vec<Case> {
        let cases = if attack.taken.is_empty() { Vec::new() } else { self.all_cases(attack) };
        Field::taken_among(&cases, attack).into_iter().map(|(case, _)| case).collect()
    }

    /// Every ability that is part of an attack, with its steps: the automatic ones, and then those taken.
    pub(super) fn parts_of(&self, attack: &Attack) -> (Vec<(Case, Vec<Step>)>, Vec<Case>) {
        let cases = self.all_cases(attack);
        let (taken, none) = (Field::taken_among(&cases, attack), Choices::default());
        let owed: Vec<Case> = taken.iter().map(|(case, _)| case.clone()).collect();
        let is_taken = |case: &Case| owed.iter().any(|own| own.source.is(&case.source.id()));
        let automatic = cases.iter().filter(|case| {
            self.acts_by_itself(case) && !is_taken(case) && self.bar_on_limit(case, &[]).is_none()
        });
        let planned = |(case, choices): (Case, &Choices)| {
            let is_by_hand = self.kind_of(case.ability()) == AbilityKind::Reminder;
            let steps =
                if is_by_hand { Vec::new() } else { self.plan(&case, &case.ability().does, choices, &[]).0 };
            (case, steps)
        };
        let parts = automatic.map(|case| (case.clone(), &none)).chain(taken).map(planned).collect();
        let is_for_sale = |case: &&Case| {
            case.ability().surge_cost().is_some()
                && self.applies_abilities()
                && self.checks_that(Some(false), case).next().is_none()
                && self.bar_on_limit(case, &[]).is_none()
                && self.bar_on_cost(case, &owed, Surroundings::RICH).is_none()
        };
        (parts, cases.iter().filter(is_for_sale).cloned().collect())
    }

    /// Whether a figure has a condition for this attack, in which it may gain or give one up.
    pub(super) fn has_in_attack(&self, id: Id, condition: Condition, parts: &[(Case, Vec<Step>)]) -> bool {
        let gains = parts.iter().flat_map(|(_, steps)| steps).any(|step| {
            matches!(step.does, Does::Apply(_, gained) if gained == condition) && step.figures.contains(&id)
        });
        let gives_up = parts.iter().any(|(case, _)| {
            case.you == Some(id) && case.ability().cost.contains(&Cost::Condition(condition))
        });
        (gains || self.figures.get(&id).is_some_and(|figure| figure.has(condition))) && !gives_up
    }

    pub(super) fn add_abilities(
        &self,
        pool: &mut Pool,
        attack: &Attack,
        parts: &[(Case, Vec<Step>)],
        for_sale: &[Case],
    ) {
        if let Some(grant) = &attack.grant {
            grant.with.iter().for_each(|does| pool.take(does, 1, &grant.name, true, true));
        }
        for (case, steps) in parts {
            let name = case.source.name();
            let by_attacker = Some(case.source.side) == self.attacking_side(attack);
            let attacking = matches!(case.moment, Moment::Declaring | Moment::Attacking);
            for step in steps {
                pool.take(&step.does, step.times, name, by_attacker, attacking);
                if let Does::SurgesOf(_, kind) = &step.does {
                    pool.surges.extend(self.borrowed_surges(&step.figures, kind, attack));
                }
            }
            if case.ability().is_assumed()
                && self.acts_by_itself(case)
                && let Some(condition) = self.doubt_about(case)
            {
                pool.assumed.push(super::pool::Assumed { name: name.into(), condition, by_attacker });
            }
        }
        for case in for_sale {
            let (name, ability) = (case.source.name(), case.ability());
            let gives = ability.does.iter().fold(Bonus::default(), |sum, does| match does {
                Does::Add(bonus) => sum.plus(bonus),
                Does::Miss => Bonus { dodge: 1, ..sum },
                _ => sum,
            });
            pool.priced.extend((ability.cost.len() > 1).then(|| name.into()));
            pool.surges.retain(|printed| printed.ability.as_deref() != Some(name));
            let surge = Surge {
                cost: ability.surge_cost().unwrap_or(1),
                gives,
                ability: Some(name.into()),
                ..Surge::default()
            };
            pool.surges.extend(std::iter::repeat_n(surge, case.repeats().min(MOST_COPIES)));
        }
    }

    fn borrowed_surges(&self, lenders: &[Id], kind: &str, attack: &Attack) -> Vec<Surge> {
        let lenders = lenders.iter().filter_map(|id| self.figures.get_key_value(id));
        let weapons = lenders.flat_map(|(id, figure)| {
            self.weapons_of(figure)
                .filter(move |weapon| *id != attack.attacker || weapon.name != attack.weapon.name)
        });
        let is_of_kind = |name: &str| {
            kind.is_empty() || self.texts.values().any(|text| text.name == name && text.has_trait(kind))
        };
        weapons.filter(|weapon| is_of_kind(&weapon.name)).flat_map(|weapon| weapon.surges.clone()).collect()
    }

    /// The dice of the attack under way, if there is one.
    pub(in crate::assault::field) fn dice_in_pool(&self) -> Vec<Die> {
        self.attack().and_then(|attack| self.pool(attack)).map(|pool| pool.dice).unwrap_or_default()
    }

    pub(in crate::assault::field) fn is_lethal(&self) -> bool {
        let damage = |attack: &Attack| {
            let roll = self.roll_of(attack, attack.rolled()?).ok()?;
            Some(
                roll.outcome(&roll.chosen()).verdict.damage?
                    >= self.figures.get(&attack.target)?.health_left(),
            )
        };
        self.attack().ok().and_then(damage).unwrap_or(false)
    }

    /// The attack with one more offer taken. A die that joins after the roll is rolled by itself.
    pub(in crate::assault::field) fn with_taken(&self, attack: &Attack, taken: Taken) -> Ruling<Attack> {
        let (mut after, mut old) = (attack.clone(), self.pool(attack)?.dice);
        let taker = self.side_holding(taken.ability.holder);
        after.taken.push(taken);
        after.surges = None;
        let (attacker, parts) = (self.figure(attack.attacker)?, self.parts_of(&after).0);
        after.focused = self.has_in_attack(attack.attacker, Condition::Focused, &parts)
            && (attack.focused || !attacker.has(Condition::Focused));
        if after.has_begun_rolling() && after.totals.is_none() {
            let mut added = self.pool(&after)?.dice;
            added
                .retain(|die| old.iter().position(|own| own == die).map(|index| old.remove(index)).is_none());
            for die in &old {
                // Of several of a colour, the one that shows least goes, or the foe's that was rerolled or shows most.
                let is_foes = taker.is_some() && (taker == self.attacking_side(attack)) != die.is_attack();
                let of_colour = after.dice.iter().enumerate().filter(|(_, thrown)| thrown.die == *die);
                let gone = match is_foes {
                    true => of_colour.max_by_key(|(_, thrown)| {
                        (
                            thrown.rerolled,
                            thrown
                                .symbols()
                                .map(|face| face.damage + face.block + face.evade + 9 * face.dodge),
                        )
                    }),
                    false => of_colour.min_by_key(|(_, thrown)| thrown.face),
                };
                if let Some((index, _)) = gone {
                    after.dice.remove(index);
                }
            }
            after.dice.extend(added.into_iter().map(|die| Thrown { die, ..Thrown::default() }));
        }
        Ok(after)
    }

    /// `rerolled` holds the numbers of any dice to reroll with it.
    pub(in crate::assault::field) fn take_in_attack(
        &mut self,
        taken: Taken,
        rerolled: &[i32],
        cx: &mut Context,
    ) -> Ruling {
        self.edit_attack(cx, |field, attack, cx| {
            let known = field.pool(attack)?.particular.len();
            *attack = field.with_taken(attack, taken)?;
            if attack.app_rolled && attack.rolled().is_none() {
                field.throw_own(attack, cx);
            }
            // Whatever the attacker adds at the last can be answered too.
            let is_apart = field.is_played_elsewhere(attack.target, cx) && field.plays_cards();
            if is_apart && attack.reroll_window == super::Window::Closed {
                attack.reroll_window = super::Window::Due;
            }
            let pool = field.pool(attack)?;
            let all = (known..pool.particular.len()).find_map(|index| attack.all_for(&pool, index));
            match all.as_deref().unwrap_or(rerolled) {
                [] => Ok(()),
                dice => field.reroll(attack, dice, cx),
            }
        })
    }

    /// Gives back the offers that a change to the declaration has ruled out. Nothing has been paid for them.
    pub(super) fn drop_unfit_offers(&self, attack: &mut Attack, cx: &mut Context) {
        let is_ruled_out = |case: &Case| {
            self.checks_that(Some(false), case).any(|check| !matches!(check, Check::Lethal | Check::Not(_)))
        };
        let fit: Vec<Case> = self.owed_in(attack).into_iter().filter(|case| !is_ruled_out(case)).collect();
        for taken in attack.taken.extract_if(.., |taken| {
            fit.iter().all(|case| !case.source.is(&taken.ability) || case.that != taken.that)
        }) {
            let ability = self
                .texts
                .get(&taken.ability.card)
                .and_then(|text| Some(text.name_of(text.abilities.get(taken.ability.index)?).into()));
            cx.emit(Notice::OfferGivenBack { ability: ability.unwrap_or_default() });
        }
    }

    /// Puts the compulsory abilities that nobody took into the log.
    pub(super) fn note_offers_passed_over(&self, attack: &Attack, cx: &mut Context) {
        let cases = self.all_cases(attack);
        let owed: Vec<Case> = Field::taken_among(&cases, attack).into_iter().map(|(case, _)| case).collect();
        for case in cases {
            let is_open = self.bar_on_limit(&case, &owed).is_none()
                && self.checks_that(Some(false), &case).next().is_none();
            if self.is_due(&case) && is_open && !case.source.is_secret() {
                cx.emit(Notice::AbilityLapsed {
                    by: self.user_of(&case),
                    ability: case.source.name().into(),
                });
            }
        }
    }

    /// Pays for the abilities in an attack, and does what they do besides changing its numbers.
    pub(super) fn carry_out_parts(&mut self, attack: &Attack, cx: &mut Context) -> Ruling {
        for (case, mut steps) in self.parts_of(attack).0 {
            let is_taken = attack.taken.iter().any(|taken| case.source.is(&taken.ability));
            // Its moves were given as it was taken.
            steps.retain(|step| !(is_taken && step.does.is_a_move()));
            // The line of the dice names whatever only adds to them.
            let is_shown = |step: &Step| {
                step.does.changes_attack()
                    && !matches!(
                        step.does,
                        Does::AddDie(_) | Does::RemoveDie(_) | Does::RemoveDice(_) | Does::ReplaceDie(..)
                    )
            };
            if !is_taken && !steps.iter().all(is_shown) {
                self.announce(&case, cx);
            }
            self.carry_out(&case, &steps, cx)?;
        }
        Ok(())
    }
}

fn scope(dice: Dice, attacking: bool) -> Scope {
    match dice {
        Dice::Attack => Scope::Attack,
        Dice::Defense => Scope::Defense,
        Dice::Own => {
            if attacking {
                Scope::Attack
            } else {
                Scope::Defense
            }
        }
        Dice::Any => Scope::Both,
        Dice::SingleIcon => Scope::SingleIcon,
        colour => colour.die().map_or(Scope::Both, Scope::Colour),
    }
}

impl Pool {
    /// `by_attacker` says which side holds the card, and `attacking` whether its moment is the attacker's.
    fn take(&mut self, does: &Does, times: i32, name: &str, by_attacker: bool, attacking: bool) {
        let conversion = match does {
            Does::Convert(from, into, most) if by_attacker => {
                Conversion::ByAttacker(*from, into.symbols(), *most)
            }
            Does::Convert(from, into, most) => Conversion::ByDefender(*from, into.symbols(), *most),
            Does::ConvertAll(from, into) => Conversion::All(*from, into.symbols()),
            Does::ForEach(symbol, gives) => Conversion::ForEach(*symbol, gives.symbols()),
            Does::IfNoneRolled(symbol, gives) => Conversion::IfNoneRolled(*symbol, gives.symbols()),
            Does::IfShown(die, face, gives) => {
                Conversion::IfShown(Face::new(*die, face.saturating_sub(1)), gives.symbols())
            }
            Does::OnlyResults(results) => {
                self.add(
                    BonusSource::Named(name.into()),
                    Bonus { conditions: results.conditions.clone(), ..Bonus::default() },
                );
                Conversion::Only(results.symbols())
            }
            _ => return self.take_other(does, times, name, by_attacker, attacking),
        };
        if self.conversions.len() < MAX_CONVERSIONS {
            self.conversions.push((conversion, name.into()));
            self.conversions.sort();
        }
    }

    fn take_other(&mut self, does: &Does, times: i32, name: &str, by_attacker: bool, attacking: bool) {
        let mut remove = |dice: &Dice| {
            self.dice.iter().position(|die| dice.covers(*die, attacking)).map(|index| self.dice.remove(index))
        };
        match does {
            Does::RemoveDie(dice) => drop(remove(dice)),
            Does::ReplaceDie(dice, new) => {
                let new = remove(dice).and(*new);
                self.dice.extend(new);
            }
            Does::RemoveDice(dice) => self.dice.retain(|die| !dice.covers(*die, attacking)),
            Does::AddDie(die) => {
                self.dice.extend(die.iter().flat_map(|die| std::iter::repeat_n(*die, times.min(9) as usize)))
            }
            Does::Add(bonus) => self.add(
                BonusSource::Named(name.into()),
                (0..times).fold(Bonus::default(), |sum, _| sum.plus(bonus)),
            ),
            Does::Surge(cost, gives) => {
                self.surges.push(Surge { cost: *cost, gives: gives.clone(), ..Surge::default() })
            }
            Does::SurgesTwice => self.surges_twice = true,
            Does::Reroll(dice, most) => match (scope(*dice, attacking), by_attacker) {
                (Scope::Attack, true) => self.rerolls += most * times,
                (Scope::Defense, false) => self.defense_rerolls += most * times,
                (scope, _) => self.particular.push((
                    Reroll { by_attacker, scope, most: Some((most * times).min(9) as usize) },
                    name.into(),
                )),
            },
            Does::RerollAll(dice) => self
                .particular
                .push((Reroll { by_attacker, scope: scope(*dice, attacking), most: None }, name.into())),
            Does::TurnDie(dice) => self.turn = Some((scope(*dice, true), name.into())),
            Does::Ignore(keyword) => self.ignored.push(*keyword),
            Does::PierceAsDamage => self.pierce_is_damage = true,
            Does::NeedsAccuracy(accuracy) => self.least_accuracy = self.least_accuracy.max(*accuracy),
            Does::Miss => self.misses = true,
            Does::NoDamage => self.deals_none = true,
            Does::LoseSurge(gives) => self.surges.retain(|surge| surge.gives != *gives),
            Does::Survive(recovered) => self.survives = Some(*recovered),
            Does::Demand(price, damage) => {
                self.demand =
                    Some(super::bargain::Demand { ability: name.into(), price: *price, damage: *damage })
            }
            _ => {}
        }
    }

    /// What holds for every bonus and surge ability, wherever it comes from.
    pub(super) fn finish(&mut self) {
        if self.surges_twice {
            self.surges = self.surges.iter().flat_map(|surge| [surge.clone(), surge.clone()]).collect();
        }
        self.surges.truncate(super::pool::MAX_WITH_ABILITIES);
        let bonuses = self.bonuses.iter_mut().map(|(_, bonus)| bonus);
        for bonus in bonuses.chain(self.surges.iter_mut().map(|surge| &mut surge.gives)) {
            for keyword in &self.ignored {
                match keyword {
                    Keyword::Pierce => bonus.pierce = 0,
                    Keyword::Blast => bonus.blast = 0,
                    Keyword::Cleave => bonus.cleave = 0,
                    Keyword::Conditions => bonus.conditions.clear(),
                }
            }
            if self.pierce_is_damage && bonus.pierce > 0 {
                bonus.damage += std::mem::take(&mut bonus.pierce);
            }
        }
        self.bonuses.retain(|(_, bonus)| *bonus != Bonus::default());
    }
}
