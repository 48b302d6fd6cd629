//! Turning an ability's effects, and a player's choices, into plain steps.

use super::judge::Scope;
use super::{Case, Holder};
use crate::assault::field::Field;
use crate::assault::field::hero_cards::CardState;
use crate::base::names::Keyword;
use crate::base::text::{capitalised, counted};
use crate::base::{Id, Seat, record};
use crate::content::abilities::{Count, Deck, Dice, Does, Moment, Who, checks_text, effects_text};
use crate::content::cards::{Condition, PowerToken};
use crate::dice::assault::{Die, Symbols};

/// However a card nests its repeats, it comes to no more than this.
const MAX_STEPS: usize = 200;
const MAX_TIMES: i32 = 99;

record! {
    /// What a player has said, in the order asked.
    pub struct Choices {
        pub figures: Vec<Vec<Id>>,
        pub options: Vec<i32>,
    }
}

/// The next thing that a player must say.
#[derive(Clone, Debug)]
pub enum Ask {
    Figures {
        most: i32,
        among: Vec<Id>,
        place: String,
    },
    /// Each option has the number under which it is kept.
    Option {
        prompt: String,
        options: Vec<(i32, String)>,
    },
    Face(Die),
    Surges {
        prompt: String,
        dice: Vec<Die>,
    },
}

/// An effect that holds no other and leaves nothing open.
#[derive(Clone, Debug)]
pub struct Step {
    pub does: Does,
    pub figures: Vec<Id>,
    pub times: i32,
    /// The card, or the figure, that it has picked out besides.
    pub card: Option<(Holder, usize)>,
    pub like: Option<Id>,
}

struct Planner<'a> {
    field: &'a Field,
    case: &'a Case,
    /// The dice that there are to pick among.
    pool: &'a [Die],
    figures: std::slice::Iter<'a, Vec<Id>>,
    options: std::slice::Iter<'a, i32>,
    steps: Vec<Step>,
    work: usize,
}

impl Field {
    /// The steps as far as the choices go, and what must be said next if they do not go all the way.
    pub(in crate::assault::field) fn plan(
        &self,
        case: &Case,
        effects: &[Does],
        choices: &Choices,
        pool: &[Die],
    ) -> (Vec<Step>, Option<Ask>) {
        let (figures, options) = (choices.figures.iter(), choices.options.iter());
        let mut planner = Planner { field: self, case, pool, figures, options, steps: Vec::new(), work: 0 };
        let ask = planner.all(effects, &Scope::default(), 1).err();
        (planner.steps, ask)
    }
}

fn is_one_by_one(does: &Does) -> bool {
    match does {
        Does::Times(count, _) => count.has(&|count| count.who() == Some(&Who::Chosen)),
        _ => matches!(does, Does::Either(_) | Does::If(..) | Does::Then(_) | Does::Theirs(_)),
    }
}

fn pick<K: Keyword>(number: i32) -> Option<K> {
    K::ALL.get(usize::try_from(number).ok()?).copied()
}

fn numbered<K: Keyword>(wanted: impl Fn(K) -> bool) -> Vec<(i32, String)> {
    (0..)
        .zip(K::ALL)
        .filter(|(_, keyword)| wanted(**keyword))
        .map(|(number, keyword)| (number, keyword.word().into()))
        .collect()
}

impl Planner<'_> {
    fn option(
        &mut self,
        prompt: &str,
        options: impl FnOnce(&Self) -> Vec<(i32, String)>,
    ) -> Result<i32, Ask> {
        self.options
            .next()
            .copied()
            .ok_or_else(|| Ask::Option { prompt: prompt.into(), options: options(self) })
    }

    fn all(&mut self, effects: &[Does], scope: &Scope, times: i32) -> Result<(), Ask> {
        effects.iter().try_for_each(|does| self.one(does, scope, times))
    }

    fn title(&self, figure: Id) -> &str {
        self.field.figures.get(&figure).map_or("", |figure| &figure.title)
    }

    fn push(&mut self, does: Does, figures: Vec<Id>, times: i32) {
        self.steps.push(Step { does, figures, times, card: None, like: None });
    }

    fn one(&mut self, does: &Does, scope: &Scope, times: i32) -> Result<(), Ask> {
        self.work += 1;
        if self.work > MAX_STEPS {
            return Ok(());
        }
        let (field, case) = (self.field, self.case);
        let figures = does.who().map(|who| field.who(who, case, scope)).unwrap_or_default();
        match does {
            // Each of several figures has its own choice, or is judged by itself.
            _ if scope.chosen.len() > 1 && is_one_by_one(does) => {
                for id in &scope.chosen {
                    self.one(does, &Scope { chosen: vec![*id], ..scope.clone() }, times)?;
                }
            }
            Does::Choose(most, fits, place, inner) => {
                let ask = || Ask::Figures {
                    most: *most,
                    among: field.fitting(fits, case, scope),
                    place: place.clone(),
                };

                let known = || {
                    field
                        .surely_fitting(fits, case, scope)
                        .filter(|_| field.board.is_on && does.picks_by_place())
                };
                let chosen = known().or_else(|| self.figures.next().cloned()).ok_or_else(ask)?;
                if !chosen.is_empty() {
                    self.all(inner, &Scope { chosen, ..scope.clone() }, times)?;
                }
            }
            Does::OnBoard(_, inner) if field.board.is_on => self.all(inner, scope, times)?,
            Does::Either(options) => {
                let prompt = scope
                    .chosen
                    .first()
                    .map_or("which?".into(), |id| format!("which, for {}?", self.title(*id)));
                let number = self.option(&prompt, |_| {
                    (0..).zip(options.iter().map(|option| effects_text(option))).collect()
                })?;
                self.all(options.get(number as usize).map_or(&[], Vec::as_slice), scope, times)?;
            }
            Does::Roll(dice, inner) => {
                let mut rolled = Symbols::default();
                for die in dice {
                    let face = *self.options.next().ok_or(Ask::Face(*die))?;
                    rolled = rolled + die.faces().get(face as usize).copied().unwrap_or_default();
                }
                self.all(inner, &Scope { rolled, ..scope.clone() }, times)?;
            }
            Does::Test(_, attribute, pass, fail) => {
                let Some((&id, figure)) = figures.first().and_then(|id| field.figures.get_key_value(id))
                else {
                    return Ok(());
                };
                let surge = match field.test_dice(figure, *attribute) {
                    Some(dice) => {
                        let prompt =
                            format!("{} tests {}: how many surges?", figure.title, capitalised(attribute));
                        *self.options.next().ok_or(Ask::Surges { prompt, dice })?
                    }
                    None => field.card_of(figure).is_some_and(|card| card.elite).into(),
                };
                self.push(does.clone(), vec![id], surge);
                let scope = Scope { rolled: Symbols { surge, ..Symbols::default() }, ..scope.clone() };
                self.all(if surge > 0 { pass } else { fail }, &scope, times)?;
            }
            Does::Times(count, inner) => {
                let factor = self.count(count, scope)?.clamp(0, MAX_TIMES);
                if inner.iter().any(|does| does.has(&Does::asks)) {
                    (0..factor).try_for_each(|_| self.all(inner, scope, times))?;
                } else if factor > 0 {
                    self.all(inner, scope, (times * factor).min(MAX_TIMES))?;
                }
            }
            Does::If(check, then, otherwise) => {
                let holds = match field.holds(check, case, scope) {
                    Some(holds) => holds,
                    None => {
                        self.option(&format!("{}?", checks_text([check])), |_| {
                            vec![(1, "yes".into()), (0, "no".into())]
                        })? == 1
                    }
                };
                self.all(if holds { then } else { otherwise }, scope, times)?;
            }
            Does::AddDie(None) => {
                let die = pick(self.option("add which die?", |_| numbered(Die::is_attack))?);
                self.push(Does::AddDie(die.or(Some(Die::Red))), figures, times);
            }
            Does::RemoveDie(dice) => {
                let old = self.die_among(*dice, does, "remove which die?")?;
                self.push(Does::RemoveDie(Dice::of(old)), figures, times);
            }
            Does::ReplaceDie(dice, new) => {
                let old = self.die_among(*dice, does, "swap which die?")?;
                let others = |_: &Self| numbered(|die: Die| die != old && die.is_attack() == old.is_attack());
                let new = if new.is_some() { *new } else { pick(self.option("for which?", others)?) };
                self.push(Does::ReplaceDie(Dice::of(old), new), figures, times);
            }
            Does::Token(who, None) => {
                for id in figures {
                    let prompt = format!("which token for {}?", self.title(id));
                    let token = pick(self.option(&prompt, |_| numbered(|_: PowerToken| true))?);
                    self.push(Does::Token(who.clone(), token), vec![id], times);
                }
            }
            Does::DiscardOneHarmful(who) => {
                for (id, figure) in figures.iter().filter_map(|id| field.figures.get_key_value(id)) {
                    let held =
                        numbered(|condition: Condition| condition.is_harmful() && figure.has(condition));
                    if !held.is_empty() {
                        let condition = pick(self.option("which condition?", |_| held)?).unwrap_or_default();
                        self.push(Does::Discard(who.clone(), condition), vec![*id], times);
                    }
                }
            }
            Does::ReadyCard | Does::ExhaustImperialCard => {
                let (holder, state) = match (does, case.source.holder) {
                    (Does::ReadyCard, holder) => (holder, CardState::Exhausted),
                    _ => (Holder::Side(Seat::Imperial), CardState::Ready),
                };
                let cards = (0..).zip(field.cards_of(holder)).filter(|(_, card)| {
                    card.state == state
                        && field
                            .text_held(card)
                            .is_some_and(|text| matches!(text.deck, Deck::Class | Deck::ImperialClass))
                });
                let index = self.option("which card?", |_| {
                    cards.map(|(index, card)| (index, card.name.clone())).collect()
                })?;
                self.steps.push(Step {
                    does: does.clone(),
                    figures,
                    times,
                    card: Some((holder, index as usize)),
                    like: None,
                });
            }
            Does::Then(_) | Does::Theirs(_) => {
                self.push(does.clone(), scope.chosen.iter().copied().chain(case.that).take(1).collect(), 1)
            }
            Does::Attack { like, .. } => {
                let like = like.as_ref().and_then(|who| field.who(who, case, scope).first().copied());
                self.steps.push(Step { does: does.clone(), figures, times, card: None, like });
            }
            _ => self.push(does.clone(), figures, times),
        }
        Ok(())
    }

    fn count(&mut self, count: &Count, scope: &Scope) -> Result<i32, Ask> {
        match count {
            _ if !count.inner().is_empty() => {
                let parts: Result<Vec<i32>, Ask> =
                    count.inner().iter().map(|part| self.count(part, scope)).collect();
                Ok(count.of_parts(&parts?))
            }
            Count::Hand(party) => match self.field.count(count, self.case, scope) {
                Some(known) => Ok(known),
                None => self.count(
                    &Count::Asked(
                        format!("card in the hand of {}", party.seat(self.case.source.side).title()),
                        15,
                    ),
                    scope,
                ),
            },
            Count::Board(what, most, _) => match self.field.count(count, self.case, scope) {
                Some(known) => Ok(known),
                None => self.count(&Count::Asked(what.clone(), *most), scope),
            },
            Count::Asked(what, most) => self.option(&format!("how many? Count each {what}."), |_| {
                (0..=*most).map(|count| (count, count.to_string())).collect()
            }),
            _ => Ok(self.field.count(count, self.case, scope).unwrap_or(0)),
        }
    }

    fn die_among(&mut self, dice: Dice, does: &Does, prompt: &str) -> Result<Die, Ask> {
        let attacking = matches!(self.case.moment, Moment::Declaring | Moment::Attacking);
        let covered = |die: &Die| dice.covers(*die, attacking);
        let die = match does.asks_for_a_die() {
            true => pick(self.option(prompt, |planner| {
                numbered(|die: Die| covered(&die) && planner.pool.contains(&die))
            })?),
            false => Die::ALL.iter().copied().find(covered),
        };
        Ok(die.unwrap_or_default())
    }
}

impl Ask {
    /// What a refusal says is missing.
    pub fn needs(&self) -> String {
        match self {
            Ask::Figures { most: 1, .. } => "a figure: add `on FIGURE`".into(),
            Ask::Figures { most, .. } => {
                format!("up to {}: add `on FIGURES`, or `on none`", counted(most, "figure"))
            }
            Ask::Option { options, .. } => {
                let listed =
                    (1..).zip(options).map(|(number, (_, label)): (i32, _)| match label.parse::<i32>() {
                        Ok(_) => label.clone(),
                        Err(_) => format!("{number} ({label})"),
                    });
                format!("a choice: add `option` and {}", crate::base::text::listed(listed, "or"))
            }
            Ask::Face(_) => "a face: add `option` and 1 to 6, or roll".into(),
            Ask::Surges { .. } => "the surges rolled: add `option` and their number, or roll".into(),
        }
    }
}
