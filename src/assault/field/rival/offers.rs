//! Its abilities and Command cards: each way of taking an offer, and whether that is worth it.

use super::shots::SLIGHT;
use super::{Mind, ranked};
use crate::assault::field::Field;
use crate::assault::field::abilities::{Ask, Case, Hearing, Offered, Request, Taken};
use crate::assault::field::attack::Attack;
use crate::base::Id;
use crate::base::text::{joined, only_if};
use crate::content::abilities::{AbilityKind, Cost, Deck, Does, Fit, Limit, Moment, Who};
use std::hash::Hash;

/// No offer is looked at in more ways than this, and no pick among more figures than that.
const MOST_WAYS: usize = 40;
const MOST_PICKS: usize = 10;
/// The face that it expects of a die which an ability rolls.
const MIDDLING_FACE: usize = 3;

/// One way of taking an offer.
#[derive(Clone, Debug)]
pub struct Use {
    pub line: String,
    pub name: String,
    /// Less its price, and apart from its actions.
    pub worth: f64,
    pub actions: i32,
    /// It is the figure's attack for this activation.
    pub attacks: bool,
    /// The movement points that it gives the figure that is acting.
    pub points: i32,
    pub picks: Vec<Id>,
    /// What only the table can tell, in words.
    pub needs: Option<String>,
}

/// Whether a board knows exactly which figures a pick with these words is among.
fn is_judged(effects: &[Does], words: &str) -> bool {
    effects.iter().any(|does| match does {
        Does::Choose(_, fits, place, _) if place == words => {
            fits.iter().any(Fit::needs_a_board) && !fits.contains(&Fit::Unsure)
        }
        Does::OnBoard(_, inner) => is_judged(inner, words),
        _ => does.inner().into_iter().any(|inner| is_judged(std::slice::from_ref(inner), words)),
    })
}

/// It could be taken without end.
fn is_boundless(case: &Case) -> bool {
    let ability = case.ability();
    let is_limited =
        matches!(ability.limit, Some(Limit::Activation(..9) | Limit::Round(..9) | Limit::Mission(..9)));
    case.occurrence.is_none() && !case.is_in_attack() && ability.cost.is_empty() && !is_limited
}

impl Field {
    fn is_exact_about(&self, case: &Case, place: &str) -> bool {
        place.is_empty() || self.survey().knows_every_figure() && is_judged(&case.ability().does, place)
    }

    /// Whether the rival takes an offer whenever it can, but only the table can tell when that is.
    pub fn is_the_tables_to_take(&self, offer: &Offered) -> bool {
        let (case, ability) = (offer.case(), offer.case().ability());
        let is_cheap = ability.cost.iter().all(|cost| *cost == Cost::Exhaust);
        let is_a_gamble = ability.has(|does| {
            matches!(does, Does::Defeat(_) | Does::Say(_) | Does::Retarget(_) | Does::Damage(Who::You, _))
        });
        let hangs_on_the_table = || {
            self.checks_that(None, case).next().is_some()
                || ability.has(
                    |does| matches!(does, Does::Choose(_, _, place, _) if !self.is_exact_about(case, place)),
                )
        };
        let is_wanted = offer.is_due
            || is_cheap
                && !is_a_gamble
                && self.kind_of(ability) != AbilityKind::Reminder
                && !is_boundless(case);
        is_wanted && !case.source.is_secret() && !case.source.is_played() && hangs_on_the_table()
    }
}

impl Mind<'_> {
    pub(super) fn overlooks(&self, about: impl Hash) -> bool {
        (self.whim((about, self.round)) + 1.0) / 2.0 < self.habits().overlooks
    }

    /// The answers to one of an ability's questions that are worth trying, and what the table would have to tell.
    fn answers(&self, case: &Case, request: &Request, ask: Ask) -> (Vec<Request>, Option<String>) {
        let with_option = |word: String| Request {
            options: [request.options.clone(), vec![word]].concat(),
            ..request.clone()
        };
        match ask {
            Ask::Face(_) | Ask::Surges { .. } => (vec![with_option("roll".into())], None),
            Ask::Option { prompt, options } => {
                let is_a_count = options.iter().all(|(_, label)| label.parse::<i32>().is_ok());
                let is_a_fact =
                    prompt.starts_with("how many") || options.iter().any(|(_, label)| label == "yes");
                let words = options
                    .into_iter()
                    .zip(1..)
                    .map(|((_, label), place): (_, i32)| if is_a_count { label } else { place.to_string() });
                // Of equal ways it takes the first, and cards ask for a different token each time.
                let mut words: Vec<String> = words.collect();
                words.sort_by_key(|word| request.options.contains(word));
                (words.into_iter().map(with_option).collect(), is_a_fact.then_some(prompt))
            }
            Ask::Figures { most, mut among, place } => {
                among.retain(|id| !self.aims().idle.contains(id));
                // Only the first answers to an early question are followed up, so gifts are spread from the start.
                let is_served = |id: Id| {
                    request.on.iter().any(|pick| pick.contains(&id))
                        || case.ability().has(|does| matches!(does, Does::Token(..)))
                            && self
                                .field
                                .figures
                                .get(&id)
                                .is_some_and(|figure| figure.tokens.len() >= self.field.token_limit(id))
                };
                let worth = |id: Id| if is_served(id) { 0.0 } else { self.stake(id, case.you).worth };
                let among: Vec<Id> = ranked(among.into_iter().map(|id| (worth(id), id)))
                    .into_iter()
                    .map(|(_, id)| id)
                    .collect();
                let of_side = |sign: f64| among.iter().copied().filter(move |id| self.sign(*id) == sign);
                let mut picks: Vec<Vec<Id>> = [1.0, -1.0]
                    .into_iter()
                    .flat_map(|sign| of_side(sign).take(MOST_PICKS))
                    .map(|id| vec![id])
                    .collect();
                let several = [1.0, -1.0].map(|sign| of_side(sign).take(most as usize).collect::<Vec<Id>>());
                picks.extend(several.into_iter().filter(|figures| figures.len() > 1));
                // An ability that it chooses to use is not had without its drawback.
                let is_exact = self.field.is_exact_about(case, &place);
                if picks.is_empty() || most > 1 || !is_exact || self.field.is_due(case) {
                    picks.push(Vec::new());
                }
                let with_pick = |pick: Vec<Id>| Request {
                    on: [request.on.clone(), vec![pick]].concat(),
                    ..request.clone()
                };
                (picks.into_iter().map(with_pick).collect(), (!is_exact).then_some(place))
            }
        }
    }

    fn line_for(&self, case: &Case, request: &Request) -> String {
        let source = &case.source;
        let verb = match source.is_played() {
            true => format!("play {} {} way {}", source.side, source.text.id, source.index + 1),
            false => format!("ability {}", source.full_id()),
        };
        let by = case.you.filter(|id| self.field.figures.contains_key(id)).map(|id| format!(" by {id}"));
        let on = request.on.iter().map(|pick| {
            if pick.is_empty() { " on none".into() } else { format!(" on {}", joined(pick, ",")) }
        });
        let options = only_if(!request.options.is_empty(), format!(" option {}", request.options.join(",")));
        format!("{verb}{}{}{options}", by.unwrap_or_default(), on.collect::<String>())
    }

    /// What it does to the attack under way.
    fn gain_in(&self, attack: &Attack, now: f64, case: &Case, hearing: &Hearing) -> f64 {
        let taken = Taken {
            ability: case.source.id(),
            you: case.you,
            that: case.that,
            choices: hearing.choices.clone(),
        };
        let after = self.field.with_taken(attack, taken).map_or(now, |after| self.worth_of_attack(&after));
        if self.field.attacking_side(attack) == Some(self.side()) { after - now } else { now - after }
    }

    /// The best first. A way that leaves something for the table to do by hand would leave it a choice too.
    /// Unless it `may_ask`, a way is dropped as soon as it hangs on what only the table can tell.
    fn uses_of(&self, case: &Case, may_ask: bool) -> Vec<Use> {
        let (field, ability) = (self.field, case.ability());
        let is_by_hand = field.kind_of(ability) == AbilityKind::Reminder
            || ability.cost.iter().any(|cost| matches!(cost, Cost::Table(_)));
        let is_due = field.is_due(case);
        if is_by_hand || is_boundless(case) || !is_due && self.overlooks(case.source.name()) {
            return Vec::new();
        }
        let unknown = field.doubt_about(case);
        if unknown.is_some() && !may_ask {
            return Vec::new();
        }
        let attack = field
            .attack()
            .ok()
            .filter(|_| case.is_in_attack())
            .map(|attack| (attack, self.worth_of_attack(attack)));
        let (mut open, mut uses) = (vec![(Request::default(), unknown)], Vec::new());
        for _ in 0..MOST_WAYS {
            let Some((request, needs)) = open.pop() else { break };
            let Ok(hearing) = field.hear(case, &request, &mut |_| MIDDLING_FACE) else { continue };
            if let Some(ask) = hearing.ask.clone() {
                let (answers, unseen) = self.answers(case, &request, ask);
                if unseen.is_some() && !may_ask {
                    continue;
                }
                // Deepest first, so that some ways are finished however many there are.
                let needs = needs.or(unseen);
                open.extend(answers.into_iter().rev().map(|answer| (answer, needs.clone())));
                continue;
            } else if !is_due && hearing.steps.iter().any(|step| matches!(step.does, Does::Say(_))) {
                continue;
            }
            let steps = &hearing.steps;
            let effects: f64 = steps.iter().map(|step| self.worth_of_step(case, step, steps)).sum();
            let worth = effects
                + attack.map_or(0.0, |(attack, now)| self.gain_in(attack, now, case, &hearing))
                - self.price_of(case);
            let own_points =
                steps.iter().filter(|step| case.you.is_some_and(|id| step.figures.contains(&id)));
            let points = own_points
                .map(|step| if let Does::Move(_, points) = step.does { points * step.times } else { 0 })
                .sum::<i32>();
            let spent = ability
                .cost
                .iter()
                .map(|cost| if let Cost::Points(points) = cost { *points } else { 0 })
                .sum::<i32>();
            let blind_move = steps.iter().find_map(|step| {
                if let Does::OnBoard(words, _) = &step.does { Some(words.clone()) } else { None }
            });
            let needs = needs.or(blind_move.filter(|_| case.actions().is_some()));
            if needs.is_some() && !may_ask {
                continue;
            }
            uses.push((
                worth,
                Use {
                    line: self.line_for(case, &request),
                    name: case.source.name().into(),
                    worth,
                    actions: case.actions().unwrap_or(0),
                    attacks: case.actions().is_some() && case.attacks(),
                    points: points.min(8) - spent,
                    picks: request.on.concat(),
                    needs,
                },
            ));
        }
        ranked(uses).into_iter().map(|(_, way)| way).collect()
    }

    pub(super) fn take(&self, way: &Use) -> bool {
        self.show(way.line.clone(), "")
    }

    fn own_offers(&self, untimely: bool) -> Vec<Offered> {
        let mut offers = self.field.offers(self.around, untimely);
        offers.retain(|offer| offer.case().source.side == self.side());
        offers
    }

    /// The best of these offers that it can judge by itself, if that is of use or compulsory.
    fn use_the_best(&self, offers: impl Iterator<Item = Offered>) -> bool {
        let ways = offers.flat_map(|offer| {
            let is_compulsory = self.field.is_due(offer.case());
            let ways: Vec<Use> = offer.cases.iter().flat_map(|case| self.uses_of(case, false)).collect();
            ways.into_iter().filter(move |way| is_compulsory || way.worth > SLIGHT)
        });
        ranked(ways.map(|way| (way.worth, way))).iter().any(|(_, way)| self.take(way))
    }

    /// What lasts past the roll waits for the dice, unless it changes the pool.
    pub(super) fn use_in_attack(&self, attack: &Attack) -> bool {
        let is_now = |offer: &Offered| {
            let (case, adds_dice) = (
                offer.case(),
                offer.case().ability().has(|does| matches!(does, Does::AddDie(_) | Does::ReplaceDie(..))),
            );
            case.is_in_attack()
                && (attack.rolled().is_some() || !case.moment.lasts_past_the_roll() || adds_dice)
        };
        self.use_the_best(self.own_offers(false).into_iter().filter(is_now))
    }

    /// Those that answer something that has just happened, in anybody's turn.
    pub fn respond(&self) -> bool {
        let is_open = self.around.deploying
            || !self.field.abilities.moments.is_empty()
            || self.field.turn() == Some(self.side().opponent());
        let answers = |offer: &Offered| {
            let case = offer.case();
            !case.is_in_attack()
                && (case.moment != Moment::Activation || case.that.is_some_and(|id| self.sign(id) < 0.0))
        };
        is_open && self.use_the_best(self.own_offers(false).into_iter().filter(answers))
    }

    /// The ways of using what a figure can in its own activation.
    pub(super) fn uses_in_activation(&self, id: Id) -> Vec<Use> {
        let offers = self.own_offers(true);
        let is_its_own = |case: &&Case| match case.moment {
            Moment::Activation => case.that == Some(id),
            Moment::AnyTime => case.you.is_none_or(|you| you == id),
            _ => false,
        };
        let is_able = |case: &&Case| {
            case.source.text.deck != Deck::Mission || case.actions().is_none() || self.field.may_interact(id)
        };
        let cases = offers.iter().flat_map(|offer| &offer.cases).filter(is_its_own).filter(is_able);
        let is_open = |way: &Use| way.worth > SLIGHT || way.points > 0;
        let may_ask = !self.has_positions();
        cases.flat_map(|case| self.uses_of(case, may_ask).into_iter().filter(is_open).take(2)).collect()
    }
}
