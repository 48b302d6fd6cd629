//! Attribute tests (TST).

use super::Figure;
use super::abilities::Case;
use super::questions::Query;
use super::{Changes, Field, Kind, Modifier, Notice, throw};
use crate::assault::event::Successes;
use crate::assault::{Context, Event};
use crate::base::{Id, MAX_AMOUNT, Refusal, Ruling, record};
use crate::content::abilities::{Does, Moment};
use crate::content::cards::{Attribute, Condition};
use crate::dice::assault::Die;
use crate::dice::odds::by_promise;
use crate::engine::Question;

const MAX_DICE: usize = 9;

record! {
    pub struct Test {
        pub figure: Id,
        pub attribute: Attribute,
        pub needed: i32,
        /// The object on which successes are banked.
        pub object: Option<String>,
        pub dice: Vec<Die>,
 /// What abilities add to the roll, and how many dice they let it reroll.
 pub surges: i32, pub rerolls: i32,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TestResult {
    Surges(i32),
    /// Holotable is to roll.
    Roll,
    Declined,
    Abandoned,
}

impl Field {
    /// The dice of `test` are filled in here.
    pub(super) fn start_test(&mut self, mut test: Test, cx: &mut Context) -> Ruling {
        let figure = self.figure(test.figure)?;
        if figure.kind == Kind::Object || !figure.is_on_map() {
            return Refusal::input(format!("{} cannot take a test.", figure.title));
        }
        let Some(dice) = self.test_dice(figure, test.attribute) else {
            let elite = self.card_of(figure).is_some_and(|card| card.elite);
            return self.resolve_test(&test, if elite { Successes::Elite } else { Successes::Regular }, cx);
        };
        test.dice = dice;
        let id = test.figure;
        cx.emit(Notice::TestStarted { figure: figure.title.clone(), attribute: test.attribute });
        // Ahead of any other question, since its dice are being rolled now.
        let question = Question { owner: figure.side, ..Question::new(cx.fresh_id(), Query::Test(test)) };
        self.questions.insert(0, question);
        self.lapse_where(|moment| *moment == Moment::Testing, cx);
        self.arise(Moment::Testing, Some(id));
        Ok(())
    }

    /// `None` for a figure that does not roll (TST-4).
    pub(super) fn test_dice(&self, figure: &Figure, attribute: Attribute) -> Option<Vec<Die>> {
        let focus = figure.has(Condition::Focused).then_some(Die::Green);
        Some(self.sheet_of(figure)?.dice(attribute).iter().copied().chain(focus).collect())
    }

    pub(super) fn open_test(&self) -> Option<&Test> {
        if let Query::Test(test) = &self.questions.first()?.query { Some(test) } else { None }
    }

    /// What an ability does to the open test.
    pub(super) fn change_test(&mut self, case: &Case, does: &Does, times: i32) {
        let open = self.questions.first_mut().filter(|_| case.moment == Moment::Testing);
        let Some(Question { query: Query::Test(test), .. }) = open else { return };
        match does {
            Does::Add(bonus) => {
                test.surges = (test.surges + bonus.surge * times).clamp(-MAX_AMOUNT, MAX_AMOUNT)
            }
            Does::AddDie(Some(die)) => test.dice.extend(std::iter::repeat_n(*die, times as usize)),
            Does::Reroll(_, most) => test.rerolls = (test.rerolls + most * times).min(MAX_DICE as i32),
            Does::RerollAll(_) => test.rerolls = MAX_DICE as i32,
            _ => {}
        }
        test.dice.truncate(MAX_DICE);
    }

    pub(super) fn is_testing(&self) -> bool {
        self.open_test().is_some()
    }

    pub(super) fn modify_test(&mut self, changes: &Changes, cx: &mut Context) -> Ruling {
        let Some(Question { query: Query::Test(test), .. }) = self.questions.first_mut() else {
            return Refusal::input("No test is open.");
        };
        let change = Modifier::of(changes);
        let only_adds_dice = change == Modifier { add: change.add.clone(), ..Modifier::default() };
        if !only_adds_dice || test.dice.len() + change.add.len() > MAX_DICE {
            return Refusal::input(format!("A test can only gain dice, up to {MAX_DICE}: modify add green"));
        }
        test.dice.extend(&change.add);
        cx.emit(Notice::TestModified(change.into()));
        Ok(())
    }

    pub(super) fn finish_test(&mut self, test: &Test, result: TestResult, cx: &mut Context) -> Ruling {
        self.lapse_where(|moment| *moment == Moment::Testing, cx);
        let successes = |surges: i32| Successes::Rolled((surges + test.surges).max(0));
        match result {
            TestResult::Surges(surges) => self.resolve_test(test, successes(surges), cx)?,
            TestResult::Roll => {
                let surges = roll_for(test, test.needed - self.banked_for(test) - test.surges, cx);
                self.resolve_test(test, successes(surges), cx)?;
            }
            TestResult::Declined => {
                cx.emit(Notice::TestDeclined { figure: self.figure(test.figure)?.title.clone() })
            }
            TestResult::Abandoned => cx.emit(Notice::TestAbandoned),
        }
        Ok(())
    }

    pub(super) fn banked_for(&self, test: &Test) -> i32 {
        test.object.as_ref().and_then(|object| self.banked.get(object)).copied().unwrap_or(0)
    }

    fn resolve_test(&mut self, test: &Test, successes: Successes, cx: &mut Context) -> Ruling {
        let count = match successes {
            Successes::Rolled(surges) => surges,
            Successes::Elite => 1,
            Successes::Regular => 0,
        };
        let (banked, attribute, needed) = (self.banked_for(test), test.attribute, test.needed);
        let total = (count + banked).min(MAX_AMOUNT);
        cx.emit(Event::Tested {
            figure: self.named(test.figure)?,
            attribute,
            successes,
            banked,
            total,
            needed,
        });
        if let Some(object) = &test.object {
            self.banked.remove(object);
            if (1..needed).contains(&total) {
                cx.emit(Notice::SuccessesBanked { object: object.clone(), count: total });
                self.banked.insert(object.clone(), total);
            }
        }
        self.discard_condition(test.figure, Condition::Focused, cx);
        Ok(())
    }
}

/// If the roll falls short, the most promising dice that show no surge are rerolled.
fn roll_for(test: &Test, wanted: i32, cx: &mut Context) -> i32 {
    let surges =
        |faces: &[(Die, usize)]| faces.iter().map(|(die, face)| die.faces()[*face].surge).sum::<i32>();
    let faces: Vec<(Die, usize)> = test.dice.iter().map(|die| (*die, throw(cx))).collect();
    let blanks: Vec<Die> = faces.iter().filter(|face| surges(&[**face]) == 0).map(|(die, _)| *die).collect();
    let first = surges(&faces);
    cx.emit(Notice::DiceRolled(faces));
    let rerolls = if first < wanted { test.rerolls.max(0) as usize } else { 0 };
    let again: Vec<(Die, usize)> =
        by_promise(&blanks).into_iter().take(rerolls).map(|die| (die, throw(cx))).collect();
    let second = surges(&again);
    if !again.is_empty() {
        again.iter().for_each(|(die, _)| cx.emit(Notice::DieRerolled(*die)));
        cx.emit(Notice::DiceRolled(again));
    }
    first + second
}
