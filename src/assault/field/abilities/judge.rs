//! What the targets, checks and counts of the language come to.

use super::places::{all_hold, any_holds};
use super::{Case, Holder, Occurrence};
use crate::assault::field::{Field, Figure, HeroState, Kind};
use crate::base::Id;
use crate::base::text::slug;
use crate::content::abilities::Deck;
use crate::content::abilities::{Check, Count, Fit, Party, Who};
use crate::dice::assault::Symbols;

/// What the effects around an effect have settled.
#[derive(Clone, Default)]
pub struct Scope {
    pub chosen: Vec<Id>,
    pub rolled: Symbols,
}

impl Field {
    /// Each figure that fits, or may: the second says whether that is known.
    fn verdicts(&self, fits: &[Fit], case: &Case, scope: &Scope) -> Vec<(Id, bool)> {
        let (survey, on_map) = (self.survey(), self.figures.iter().filter(|(_, figure)| figure.is_on_map()));
        let verdict = |(id, figure): (&Id, &Figure)| match all_hold(
            fits.iter().map(|fit| self.stands(*id, figure, fit, (case, scope), &survey)),
        ) {
            Some(false) => None,
            verdict => Some((*id, verdict.is_some())),
        };
        on_map.filter_map(verdict).collect()
    }

    /// With those of which only the table can tell.
    pub(super) fn fitting(&self, fits: &[Fit], case: &Case, scope: &Scope) -> Vec<Id> {
        self.verdicts(fits, case, scope).into_iter().map(|(id, _)| id).collect()
    }

    pub(super) fn surely_fitting(&self, fits: &[Fit], case: &Case, scope: &Scope) -> Option<Vec<Id>> {
        self.verdicts(fits, case, scope).into_iter().map(|(id, is_known)| is_known.then_some(id)).collect()
    }

    pub(super) fn who(&self, who: &Who, case: &Case, scope: &Scope) -> Vec<Id> {
        let attack = case.attack.as_ref();
        match who {
            Who::You => Vec::from_iter(case.you),
            Who::That => Vec::from_iter(case.that),
            Who::Group => self.group_of(case.that).map(|group| self.members(group)).unwrap_or_default(),
            Who::Attacker => Vec::from_iter(attack.map(|attack| attack.attacker)),
            Who::Defender => Vec::from_iter(attack.map(|attack| attack.target)),
            Who::Chosen => scope.chosen.clone(),
            Who::Every(fits) => self.fitting(fits, case, scope),
            Who::GroupOf(who) => {
                let groups: Vec<Id> =
                    self.who(who, case, scope).into_iter().filter_map(|id| self.group_of(Some(id))).collect();
                self.figures_where(|figure| figure.group.is_some_and(|group| groups.contains(&group)))
            }
            Who::Cause => Vec::from_iter(self.occurrence_of(case).and_then(|occurrence| occurrence.cause)),
        }
    }

    fn occurrence_of(&self, case: &Case) -> Option<&Occurrence> {
        self.abilities.moments.get(case.occurrence?)
    }

    pub(in crate::assault::field) fn group_of(&self, figure: Option<Id>) -> Option<Id> {
        self.present_or_fallen(figure?)?.group
    }

    pub(super) fn fits(&self, id: Id, figure: &Figure, fit: &Fit, case: &Case) -> bool {
        let (card, group) = (self.card_of(figure), figure.group.and_then(|group| self.groups.get(&group)));
        let card_of = |id: Option<Id>| self.card_of(self.present_or_fallen(id?)?);
        let is_healthy_hero = |figure: &Figure| figure.is_hero() && figure.state == HeroState::Healthy;
        match fit {
            Fit::Friendly => figure.side == Some(case.source.side),
            Fit::Hostile => figure.side == Some(case.source.side.opponent()),
            Fit::Other => Some(id) != case.you,
            Fit::Third => {
                Some(id) != case.that
                    && case
                        .attack
                        .as_ref()
                        .is_none_or(|attack| ![attack.attacker, attack.target].contains(&id))
            }
            Fit::SameGroup => {
                // A bystander's card can only mean the group of the figure whose moment it is.
                let you = case.you.and_then(|you| self.present_or_fallen(you)).filter(|you| !you.is_hero());
                figure.group.is_some()
                    && figure.group == you.map_or(self.group_of(case.that), |you| you.group)
            }
            Fit::Hero => figure.is_hero(),
            Fit::Object => figure.kind == Kind::Object,
            Fit::Trait(name) => card.is_some_and(|card| card.has_trait(name)) || figure.traits.contains(name),
            Fit::Affiliation(affiliation) => card.is_some_and(|card| card.affiliation == *affiliation),
            Fit::Card(id) => figure.card == *id,
            Fit::Unique => {
                card.is_some_and(|card| card.unique)
                    && self.text_of(figure).is_none_or(|text| text.deck != Deck::Companion)
            }
            Fit::Elite => card.is_some_and(|card| card.elite),
            Fit::Wounded => figure.state != HeroState::Healthy,
            Fit::Has(condition) => figure.has(*condition),
            Fit::HasHarmful => figure.conditions.iter().any(|condition| condition.is_harmful()),
            Fit::Holds(token) => figure.tokens.contains(token),
            Fit::Marked(marker) => figure.markers.contains_key(marker),
            Fit::Damaged(least) => figure.damage >= *least,
            Fit::Strained(least) => figure.strain >= *least,
            Fit::CanStrain => figure.strain < figure.endurance,
            Fit::CostsAtMost(most) => card.is_some_and(|card| card.figure_cost() <= *most),
            Fit::RangedAttack => self.weapons_of(figure).any(|weapon| weapon.ranged),
            Fit::HasAttachment => group.is_some_and(|group| {
                group
                    .cards
                    .iter()
                    .filter_map(|card| self.text_held(card))
                    .any(|text| text.deck != Deck::Agenda)
            }),
            Fit::Single => card.is_none_or(|card| card.size() == 1),
            Fit::Depleted => card
                .zip(figure.group)
                .is_some_and(|(card, group)| (self.members(group).len() as i32) < card.size()),
            Fit::LeastDamaged => {
                is_healthy_hero(figure)
                    && self
                        .hero_figures()
                        .all(|other| !is_healthy_hero(other) || other.damage >= figure.damage)
            }
            Fit::Activating => self.is_activating(id),
            Fit::Activated => group.is_some_and(|group| group.activated > 0),
            Fit::Attacked => figure.attacked,
            Fit::Rested => figure.rested,
            Fit::Defeated => {
                let was_felled =
                    case.attack.as_ref().is_some_and(|attack| attack.target == id && attack.felled);
                was_felled || !self.figures.contains_key(&id)
            }
            Fit::Keyword(name) => card.is_some_and(|card| card.has_keyword(name)),
            Fit::Ready => group.is_some_and(|group| group.ready > 0),
            Fit::GroupCostsAtMost(most) => card.is_some_and(|card| card.cost <= *most),
            Fit::PairCostsAtMost(most) => {
                card.zip(card_of(case.that)).is_some_and(|(own, other)| own.cost + other.cost <= *most)
            }
            Fit::SameName => card.zip(card_of(case.that)).is_some_and(|(own, other)| own.name == other.name),
            Fit::Cheaper => card
                .zip(card_of(case.you))
                .is_some_and(|(own, yours)| own.figure_cost() < yours.figure_cost()),
            Fit::Costliest => card.is_some_and(|card| {
                let friends =
                    self.figures.values().filter(|other| other.side == figure.side && other.is_on_map());
                friends
                    .filter_map(|other| self.card_of(other))
                    .all(|other| other.figure_cost() <= card.figure_cost())
            }),
            Fit::Owned(party) => figure.owner == Some(party.seat(case.source.side)),
            // `stands` judges these.
            Fit::Within(..)
            | Fit::Beside(_)
            | Fit::SeenBy(_)
            | Fit::Sees(_)
            | Fit::Near(..)
            | Fit::Exterior
            | Fit::Unsure => true,
            Fit::Not(inner) => !self.fits(id, figure, inner, case),
            Fit::Any(fits) => fits.iter().any(|fit| self.fits(id, figure, fit, case)),
        }
    }

    /// `None` where only the table can tell.
    pub(super) fn holds(&self, check: &Check, case: &Case, scope: &Scope) -> Option<bool> {
        let attack = case.attack.as_ref();
        let within = |most: i32| {
            let (nearest, furthest) = attack?.range;
            (furthest <= most || nearest > most).then_some(furthest <= most)
        };
        Some(match check {
            Check::Is(who, fit) => {
                let figures = self.who(who, case, scope);
                // An offer to pay less comes before anyone has said for what, and nobody may have said who struck.
                if figures.is_empty() && (case.is_for_any_group() || *who == Who::Cause) {
                    return None;
                }
                let survey = self.survey();
                let known = figures.iter().filter_map(|id| Some((*id, self.present_or_fallen(*id)?)));
                any_holds(known.map(|(id, figure)| self.stands(id, figure, fit, (case, scope), &survey)))?
            }
            Check::Exists(fits) => any_holds(
                self.verdicts(fits, case, scope).into_iter().map(|(_, is_known)| is_known.then_some(true)),
            )?,
            Check::Board(_, checks) if self.board.is_on => {
                all_hold(checks.iter().map(|check| self.holds(check, case, scope)))?
            }
            Check::Within(range) => within(*range)?,
            Check::Beyond(range) => !within(range.saturating_sub(1))?,
            Check::Melee => attack.is_some_and(|attack| !attack.ranged),
            Check::Ranged => attack.is_some_and(|attack| attack.ranged),
            Check::Weapon(name) => self.weapon_text(&attack?.weapon).is_some_and(|text| text.has_trait(name)),
            Check::HasReach => attack.is_some_and(|attack| attack.reach),
            Check::Used(name) => attack.is_some_and(|attack| attack.used.contains(&slug(name))),
            Check::Spent(who, kinds) => attack.is_some_and(|attack| {
                let spenders = self.who(who, case, scope);
                [(attack.attacker, attack.spend), (attack.target, attack.resist)].iter().any(
                    |(figure, token)| {
                        spenders.contains(figure)
                            && token.is_some_and(|token| kinds.is_empty() || kinds.contains(&token))
                    },
                )
            }),
            Check::Lethal => attack.is_some_and(|attack| attack.lethal),
            Check::Missed => attack.is_some_and(|attack| attack.missed),
            Check::AtLeast(count, least) => self.count(count, case, scope)? >= *least,
            Check::Tests(attribute) => self.open_test().is_some_and(|test| test.attribute == *attribute),
            Check::Table(_) | Check::Board(..) => return None,
            Check::NoLess(first, second) => {
                self.count(first, case, scope)? >= self.count(second, case, scope)?
            }
            Check::HasInitiative => self.ledger().initiative == case.source.side,
            Check::ArmyIs(affiliation) => {
                self.account_for(Party::Us, case).is_some_and(|own| own.affiliation == *affiliation)
            }
            Check::Fields(party, id) => {
                self.place_of(Holder::Side(party.seat(case.source.side)), &Deck::Upgrade.key(id)).is_some()
            }
            Check::Not(inner) => !self.holds(inner, case, scope)?,
            Check::Any(checks) => any_holds(checks.iter().map(|check| self.holds(check, case, scope)))?,
        })
    }

    /// What only the table can tell about a case, in words.
    pub(in crate::assault::field) fn doubt_about(&self, case: &Case) -> Option<String> {
        let mut unknown = self.checks_that(None, case).peekable();
        unknown.peek().is_some().then(|| crate::content::abilities::checks_text(unknown))
    }

    /// The checks of a case that come to this.
    pub(in crate::assault::field) fn checks_that<'a>(
        &'a self,
        verdict: Option<bool>,
        case: &'a Case,
    ) -> impl Iterator<Item = &'a Check> {
        case.ability()
            .only_if
            .iter()
            .filter(move |check| self.holds(check, case, &Scope::default()) == verdict)
    }

    /// `None` where only the table can tell.
    pub(super) fn count(&self, count: &Count, case: &Case, scope: &Scope) -> Option<i32> {
        let of = |who: &Who, value: &dyn Fn(&Figure) -> i32| -> i32 {
            self.who(who, case, scope).first().and_then(|id| self.figures.get(id)).map_or(0, value)
        };
        let even_fallen =
            |who: &Who| self.who(who, case, scope).into_iter().filter_map(|id| self.present_or_fallen(id));
        let attack = case.attack.as_ref();
        Some(match count {
            Count::RolledDamage => scope.rolled.damage,
            Count::RolledSurges => scope.rolled.surge,
            Count::Dealt => attack.map_or(0, |attack| attack.dealt),
            Count::Suffered => attack.map_or(0, |attack| attack.suffered),
            Count::Strain(who) => of(who, &|figure| figure.strain),
            Count::Endurance(who) => of(who, &|figure| figure.endurance),
            Count::HealthLeft(who) => of(who, &Figure::health_left),
            Count::ActivationTokens(who) => of(who, &|figure| {
                figure.group.and_then(|group| self.groups.get(&group)).map_or(0, |group| group.allowance)
            }),
            Count::Counters => case.source.card.as_ref().map_or(0, |card| card.counters),
            Count::Board(_, most, known) if self.board.is_on => self
                .count(known, case, scope)
                .map(|count| if *most < 9 { count.min(*most) } else { count })?,
            Count::Asked(..) | Count::Board(..) => return None,
            Count::Speed(who) => of(who, &|figure| figure.speed),
            Count::Controls(name) => self.survey().controlled(name, case.source.side)?,
            Count::AtMost(..) | Count::Sum(_) | Count::Least(_) | Count::Half(_) | Count::Steps(..) => {
                let parts: Option<Vec<i32>> =
                    count.inner().iter().map(|part| self.count(part, case, scope)).collect();
                count.of_parts(&parts?)
            }
            Count::Number(number) => *number,
            Count::RolledAccuracy => scope.rolled.accuracy,
            Count::Damage(who) => of(who, &|figure| figure.damage),
            Count::Conditions(who) => of(who, &|figure| figure.conditions.len() as i32),
            Count::Dice(who) => of(who, &|figure| {
                self.weapons_of(figure)
                    .next()
                    .map_or(0, |weapon| weapon.dice.len() as i32 + weapon.chosen_dice)
            }),
            // These two are still known of a figure that has just fallen.
            Count::FigureCost(who) => even_fallen(who)
                .next()
                .and_then(|figure| self.card_of(figure))
                .map_or(0, |card| card.figure_cost()),
            Count::Markers(who, marker) => {
                even_fallen(who).filter_map(|figure| figure.markers.get(marker)).sum()
            }
            Count::Figures(fits) => self.surely_fitting(fits, case, scope)?.len() as i32,
            Count::Groups(fits) => {
                let groups = self
                    .surely_fitting(fits, case, scope)?
                    .into_iter()
                    .filter_map(|id| self.group_of(Some(id)));
                groups.collect::<std::collections::BTreeSet<Id>>().len() as i32
            }
            Count::Amount => self.occurrence_of(case).map_or(0, |occurrence| occurrence.amount),
            Count::Round => self.ledger().round,
            Count::Vps(party) => self.account_for(*party, case).map_or(0, |account| account.vps),
            Count::Tally(party, name) => self.ledger().tally(*party, case.source.side, name),
            Count::Hand(party) => self.account_for(*party, case)?.hand?,
            Count::Discarded(tag) => {
                self.account_for(Party::Us, case).and_then(|own| own.discarded.get(tag)).copied().unwrap_or(0)
            }
            Count::CardsMoved => self.ledger().cards_moved,
            Count::CardCost => self.ledger().card_cost,
        })
    }
}
