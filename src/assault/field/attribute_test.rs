//! Attribute tests (TST).

use super::questions::Query;
use super::{Changes, Field, Kind, Modifier, Notice, throw};
use crate::assault::event::Successes;
use crate::assault::{Context, Event};
use crate::base::{Id, MAX_AMOUNT, Refusal, Ruling, record};
use crate::content::cards::{Attribute, Condition};
use crate::dice::assault::Die;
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
        let Some(side) = self.sheet_of(figure) else {
            let elite = self.card_of(figure).is_some_and(|card| card.elite);
            return self.resolve_test(&test, if elite { Successes::Elite } else { Successes::Regular }, cx);
        };
        test.dice = side.dice(test.attribute).to_vec();
        test.dice.extend(figure.has(Condition::Focused).then_some(Die::Green));
        cx.emit(Notice::TestStarted { figure: figure.title.clone(), attribute: test.attribute });
        // Ahead of any other question, since its dice are being rolled now.
        let question = Question { owner: figure.side, ..Question::new(cx.fresh_id(), Query::Test(test)) };
        self.questions.insert(0, question);
        Ok(())
    }

    pub(super) fn is_testing(&self) -> bool {
        matches!(self.questions.first(), Some(Question { query: Query::Test(_), .. }))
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
        match result {
            TestResult::Surges(surges) => self.resolve_test(test, Successes::Rolled(surges), cx)?,
            TestResult::Roll => {
                let faces: Vec<(Die, usize)> = test.dice.iter().map(|die| (*die, throw(cx))).collect();
                let surges = faces.iter().map(|(die, face)| die.faces()[*face].surge).sum();
                cx.emit(Notice::DiceRolled(faces));
                self.resolve_test(test, Successes::Rolled(surges), cx)?;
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
