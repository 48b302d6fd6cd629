//! Whether an ability can be paid for and is within its limit, and paying for it.

use super::{AbilityId, Case, CountedUse, Errand, Holder, Surroundings};
use crate::assault::field::activation::ACTIONS;
use crate::assault::field::hero_cards::CardState;
use crate::assault::field::{Field, Notice};
use crate::assault::{Cause, Context};
use crate::base::text::{capitalised, slug};
use crate::base::{Id, Ruling};
use crate::content::abilities::{CardMove, Cost, Deck, Does, Limit, Moment, Party, Perk, Until, Who};

impl Case {
    /// A special action is taken once in an activation (ACT-3).
    fn lasting_limit(&self) -> Option<(Until, i32)> {
        let ability = self.ability();
        match ability.limit {
            Some(Limit::Activation(times)) => Some((Until::Activation, times)),
            Some(Limit::Round(times)) => Some((Until::Round, times)),
            Some(Limit::Mission(times)) => Some((Until::Mission, times)),
            _ => self.actions().map(|_| (Until::Activation, 1)),
        }
    }

    pub fn actions(&self) -> Option<i32> {
        self.ability()
            .cost
            .iter()
            .find_map(|cost| if let Cost::Actions(actions) = cost { Some(*actions) } else { None })
    }

    /// A side's card has one limit, whichever figure uses it, unless it is that figure's action.
    fn counted_use(&self, until: Until) -> CountedUse {
        let is_the_sides = matches!(self.source.holder, Holder::Side(_)) && self.actions().is_none();
        CountedUse { ability: self.source.id(), by: self.you.filter(|_| !is_the_sides), until }
    }

    pub fn attacks(&self) -> bool {
        let is_own = |does: &Does| matches!(does, Does::Attack { by: Who::You, .. });
        // One that depends on a choice between effects may not be made.
        self.ability().does.iter().any(|does| {
            is_own(does)
                || matches!(does, Does::Choose(.., inner) | Does::Times(_, inner) if inner.iter().any(is_own))
        })
    }

    /// How often it can be used at one moment.
    pub(in crate::assault::field) fn repeats(&self) -> usize {
        match self.ability().limit {
            Some(Limit::Attack(9)) => 99,
            Some(Limit::Attack(times)) => times.max(0) as usize,
            _ => 1,
        }
    }
}

impl Field {
    /// `owed` holds the offers that have been taken in the attack under way, and are not yet paid for.
    pub(in crate::assault::field) fn bar_on_limit(&self, case: &Case, owed: &[Case]) -> Option<String> {
        let name = case.source.name();
        let (now, allowed) = match case.occurrence.and_then(|index| self.abilities.moments.get(index)) {
            Some(occurrence) => {
                let bought = case
                    .attack
                    .iter()
                    .flat_map(|attack| &attack.bought)
                    .filter(|bought| **bought == slug(name));
                let allowed = if case.follows_a_surge() { bought.count() } else { case.repeats() };
                // SKM-6: no two copies of a Command card answer one moment, whoever plays them.
                let is_a_copy = |id: &AbilityId| {
                    case.source.is_played()
                        && id.card == case.source.text.key()
                        && self.side_holding(id.holder) == Some(case.source.side)
                };
                let used = occurrence.answered_by.iter().filter(|id| case.source.is(id) || is_a_copy(id));
                (used.count(), allowed * self.copies_of(&case.source))
            }
            // Two figures with the same ability do not both add it to one attack.
            None => {
                let is_same =
                    |other: &&Case| other.ability() == case.ability() && other.source.name() == name;
                (owed.iter().filter(is_same).count(), case.repeats())
            }
        };
        if now >= allowed {
            return Some(format!("{name} has already been used for this."));
        }
        let (until, mut times) = case.lasting_limit()?;
        if case.ability().limit.is_none()
            && self.plays_cards()
            && case.you.is_some_and(|id| self.has_perk(id, Perk::RepeatsSpecial))
        {
            times += 1;
        }
        let counted = case.counted_use(until);
        let before = self.abilities.uses.iter().filter(|earlier| **earlier == counted).count();
        (times < 9 && before >= times.max(0) as usize)
            .then(|| format!("{name} has been used as often as it can be {until}."))
    }

    /// An army may have two of one upgrade.
    fn copies_of(&self, source: &super::Source) -> usize {
        let is_a_copy = |card: &&super::HeldCard| {
            source.text.deck == Deck::Upgrade && Some(*card) == source.card.as_ref()
        };
        self.cards_of(source.holder).iter().filter(is_a_copy).count().max(1)
    }

    pub(in crate::assault::field) fn bar_on_cost(
        &self,
        case: &Case,
        owed: &[Case],
        around: Surroundings,
    ) -> Option<String> {
        let (source, payer) = (&case.source, case.you.and_then(|id| self.figures.get(&id)));
        let is_same_card =
            |other: &Case| other.source.holder == source.holder && other.source.text == source.text;
        // What this case and those before it come to, of one kind of cost.
        let total = |shares: &dyn Fn(&Case) -> bool, amount: &dyn Fn(&Cost) -> i32| -> i32 {
            let cases = owed.iter().filter(|other| shares(other)).chain([case]);
            cases.flat_map(|case| &case.ability().cost).map(amount).sum()
        };
        let own = |amount: &dyn Fn(&Cost) -> i32| total(&|other| other.you == case.you, amount);
        let (card, title) = (&source.text.name, payer.map_or("Nobody", |payer| &payer.title));
        source.ability().cost.iter().find_map(|cost| {
            let copies = |other: &Cost| i32::from(other == cost);
            let lacks = |held: i32, needed: i32, what: &str| {
                (held < needed).then(|| format!("{title} has {held} {what}, and this takes {needed}."))
            };
            match cost {
                Cost::Exhaust | Cost::Deplete | Cost::Discard => {
                    let is_exhausted = *cost == Cost::Exhaust
                        && source.card.as_ref().is_some_and(|card| card.state != CardState::Ready);
                    (is_exhausted || total(&is_same_card, &copies) > 1).then(|| {
                        format!("{card} is {}.", if *cost == Cost::Exhaust { "exhausted" } else { "used up" })
                    })
                }
                Cost::Counters(_) => {
                    let needed = total(&is_same_card, &|cost| {
                        if let Cost::Counters(count) = cost { *count } else { 0 }
                    });
                    (source.card.as_ref().map_or(0, |card| card.counters) < needed)
                        .then(|| format!("{card} has too few counters."))
                }
                Cost::Threat(_) => {
                    let needed =
                        total(&|_| true, &|cost| if let Cost::Threat(threat) = cost { *threat } else { 0 });
                    (around.threat < needed)
                        .then(|| format!("That takes {needed} threat, and there is only {}.", around.threat))
                }
                Cost::Play => source
                    .card
                    .as_ref()
                    .is_some_and(|card| card.state != CardState::Ready)
                    .then(|| format!("{card} has been played.")),
                Cost::Vps(vps) => {
                    let banked = self.account_for(Party::Us, case).map_or(0, |own| own.banked);
                    (banked < *vps)
                        .then(|| format!("That takes {vps} VPs, and {} has {banked}.", source.side.title()))
                }
                Cost::CommandCard => {
                    let hand = self.account_for(Party::Us, case)?.hand?;
                    (hand < total(&|other| other.source.side == source.side, &copies))
                        .then(|| format!("{} has no Command card to discard.", source.side.title()))
                }
                Cost::Surges(_) | Cost::Table(_) => None,
                _ if payer.is_none() => Some("Nobody is there to pay for it.".into()),
                Cost::Actions(actions) => self.bar_on_actions(case, *actions),
                Cost::Points(points) => self.bar_on_points(case.you?, *points, false),
                // STR-3.
                Cost::Strain(_) => {
                    let hero = payer.filter(|payer| payer.is_hero())?;
                    let needed = own(&|cost| if let Cost::Strain(strain) = cost { *strain } else { 0 });
                    (hero.strain + needed > hero.endurance)
                        .then(|| format!("{title} cannot choose to take strain past Endurance."))
                }
                Cost::Damage(_) => None,
                Cost::Style(_) => {
                    let typed = self.attack().map_or(0, |attack| attack.extra.style);
                    lacks(
                        payer?.style - typed,
                        own(&|cost| if let Cost::Style(style) = cost { *style } else { 0 }),
                        "style",
                    )
                }
                Cost::Token(token) => lacks(
                    payer?.tokens.iter().filter(|held| *held == token).count() as i32,
                    own(&copies),
                    &format!("{token} tokens"),
                ),
                Cost::Marker(marker) => lacks(
                    payer?.markers.get(marker).copied().unwrap_or(0),
                    own(&copies),
                    &format!("{marker} tokens"),
                ),
                Cost::Condition(condition) => (i32::from(payer?.has(*condition)) < own(&copies))
                    .then(|| format!("{title} is not {}.", capitalised(condition))),
                Cost::ExhaustMeleeWeapon => lacks(
                    self.ready_melee_weapons(case.you?).len() as i32,
                    own(&copies),
                    "ready melee weapons",
                ),
            }
        })
    }

    fn bar_on_actions(&self, case: &Case, actions: i32) -> Option<String> {
        let id = case.you.filter(|id| self.is_activating(*id))?;
        let (figure, tally) = (self.figures.get(&id)?, self.tally(id));
        let has_attacked =
            case.attacks() && tally.attacks > 0 && !figure.is_hero() && !self.has_perk(id, Perk::ManyAttacks);
        if self.plays_cards() && case.source.text.deck != Deck::Mission && self.has_perk(id, Perk::NoSurges) {
            Some(format!("{} {}.", figure.title, Perk::NoSurges))
        } else if self.plays_cards()
            && self.board.is_on
            && case.source.text.deck == Deck::Mission
            && !self.may_interact(id)
        {
            Some(format!("{} {}.", figure.title, Perk::NoInteract))
        } else if tally.actions + actions > ACTIONS {
            Some(format!("{} has used {} of {ACTIONS} actions.", figure.title, tally.actions))
        } else {
            has_attacked.then(|| self.one_attack_only(&figure.title))
        }
    }

    /// As indices into the hero's cards, the least used weapon last.
    fn ready_melee_weapons(&self, id: Id) -> Vec<usize> {
        let Some(hero) = self.figures.get(&id) else { return Vec::new() };
        let weapons = hero.weapons.iter().filter(|weapon| !weapon.ranged);
        weapons
            .filter_map(|weapon| {
                hero.cards.iter().position(|card| card.name == weapon.name && card.state == CardState::Ready)
            })
            .collect()
    }

    /// Counts a use of a figure's own ability that was entered by a command of its own. False if it had none left.
    pub fn count_use_by_hand(&mut self, figure: Id, name: &str) -> bool {
        let sources = self.all_sources(&|ability| ability.name == name && ability.limit.is_some());
        let source = sources.iter().find(|source| source.owner == Some(figure));
        let Some(case) = source.and_then(|source| self.case(source, &Moment::AnyTime, None, None)) else {
            return true;
        };
        let had_one = self.bar_on_limit(&case, &[]).is_none();
        self.count_use(&case);
        had_one
    }

    /// Counts a use towards its limits.
    pub(super) fn count_use(&mut self, case: &Case) {
        self.abilities.uses.extend(
            case.lasting_limit().filter(|(_, times)| *times < 9).map(|(until, _)| case.counted_use(until)),
        );
        if let Some(occurrence) = case.occurrence.and_then(|index| self.abilities.moments.get_mut(index)) {
            occurrence.answered_by.push(case.source.id());
        }
    }

    /// A forced ability pays what it can.
    pub(super) fn pay(&mut self, case: &Case, cx: &mut Context) -> Ruling {
        for cost in &case.ability().cost {
            let payer = case.you.and_then(|id| Some((id, self.figures.get(&id)?)));
            match (cost, payer) {
                (Cost::Exhaust, _) => self.turn_own_card(&case.source, CardState::Exhausted),
                (Cost::Deplete, _) => self.turn_own_card(&case.source, CardState::Depleted),
                (Cost::Discard, _) => self.discard_card(&case.source),
                (Cost::Counters(count), _) => self.change_counters(&case.source, -count, cx),
                (Cost::Threat(threat), _) => {
                    cx.emit(Notice::ThreatMoved { ability: case.source.name().into(), change: -threat })
                }
                (Cost::Vps(vps), _) => {
                    cx.emit(Notice::Errand(Errand::of(case, Does::Vps(Party::Us, -vps), None, 1).into()))
                }
                (Cost::CommandCard, _) => cx
                    .emit(Notice::Errand(Errand::of(case, Does::Cards(CardMove::discard()), None, 1).into())),
                (Cost::Surges(_) | Cost::Table(_) | Cost::Play, _) | (_, None) => {}
                (Cost::Actions(actions), Some((id, _))) => {
                    self.count_action(id, *actions, case.attacks(), cx)?
                }
                (Cost::Points(points), Some((id, _))) => self.pay_points(id, *points, cx)?,
                (Cost::Strain(strain), Some((id, _))) => self.suffer_strain(id, *strain, cx)?,
                (Cost::Damage(damage), Some((id, _))) => {
                    self.suffer_damage(id, *damage, Cause::Ability(case.you), cx).map(drop)?
                }
                (Cost::Style(style), Some((id, hero))) => {
                    self.change_style(id, -hero.style.min(*style), cx)?
                }
                (Cost::Token(token), Some((id, figure))) if figure.tokens.contains(token) => {
                    self.spend_token(id, *token, cx)?
                }
                (Cost::Token(_), _) => {}
                (Cost::Marker(marker), Some((id, _))) => {
                    if self.plays_cards() {
                        self.abilities.ledger.add_to_tally(Party::Table, case.source.side, marker, 1);
                    }
                    self.change_markers(id, marker, -1, cx)?
                }
                (Cost::Condition(condition), Some((id, _))) => self.discard_condition(id, *condition, cx),
                (Cost::ExhaustMeleeWeapon, Some((id, _))) => {
                    if let Some(index) = self.ready_melee_weapons(id).pop() {
                        self.use_card(Holder::Figure(id), index, CardState::Exhausted, cx)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Why it is not the time for a case, although its moment is open.
    pub(super) fn bar_on_timing(&self, case: &Case) -> Option<String> {
        let name = case.source.name();
        match case.moment {
            Moment::Declaring | Moment::Targeted
                if self.attack().is_ok_and(|attack| attack.has_begun_rolling()) =>
            {
                Some(format!("{name} is used before the dice are rolled."))
            }
            Moment::Activation if self.is_in_attack() => {
                Some(format!("An attack is under way. Finish it before {name}."))
            }
            // A table that does not enter activations is taken at its word, and a companion acts in another's.
            Moment::Activation => {
                let group = self.groups.get(&self.group_of(case.that)?)?;
                let is_in_turn =
                    self.activation.is_none() || self.is_activating(case.that?) || group.allowance == 0;
                (!is_in_turn).then(|| format!("{} is not activating.", group.title))
            }
            _ => None,
        }
    }
}
