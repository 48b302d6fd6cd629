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
use crate::content::script::{Effect, Focus};
use crate::dice::assault::Die;
use crate::dice::odds::{by_promise, chance_of_surges};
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
        pub surges: i32,
        pub rerolls: i32,
        /// The attributes that the figure may choose among, if it has a choice.
        pub choice: Vec<Attribute>,
        pub sequel: Option<Box<Sequel>>,
    }
}

record! {
    /// What the script that asked for a test does next.
    pub struct Sequel {
        pub pass: Vec<Effect>,
        pub fail: Vec<Effect>,
        pub then: Vec<Effect>,
    }
}

impl Test {
    /// Hands back to the script. Without a total, the test was never taken.
    fn report(&self, total: Option<i32>, cx: &mut Context) {
        let Some(sequel) = &self.sequel else { return };
        let focus = Effect::Resume(Focus { that: Some(self.figure), result: total.unwrap_or(0) });
        let branch = total.map(|total| if total >= self.needed { &sequel.pass } else { &sequel.fail });
        let rest = branch.into_iter().flatten().chain(&sequel.then).cloned();
        cx.emit(Notice::ScriptRun(std::iter::once(focus).chain(rest).collect()));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TestResult {
    Surges(i32),
    /// Holotable is to roll.
    Roll,
    Declined,
    Abandoned,
    Switch(Attribute),
}

impl Field {
    /// The dice of `test` are filled in here.
    pub(super) fn start_test(&mut self, mut test: Test, cx: &mut Context) -> Ruling {
        let figure = self.figure(test.figure)?;
        if figure.kind == Kind::Object || !(figure.is_on_map() || test.sequel.is_some()) {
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

    /// A mission's test, of whichever attribute gives the figure its best chance.
    pub fn start_scripted_test(
        &mut self,
        figure: Id,
        attributes: &[Attribute],
        needed: i32,
        bank: Option<String>,
        sequel: Sequel,
        cx: &mut Context,
    ) -> Ruling {
        let choice = if attributes.len() > 1 { attributes.to_vec() } else { Vec::new() };
        let test =
            Test { figure, needed, object: bank, choice, sequel: Some(sequel.into()), ..Test::default() };
        let (figure, wanted) = (self.figure(figure)?, (needed - self.banked_for(&test)).max(1));
        // Where successes stay, every one counts.
        let least = if test.object.is_some() { 1..=wanted.min(MAX_DICE as i32) } else { wanted..=wanted };
        let chance = |attribute: Attribute| {
            self.test_dice(figure, attribute)
                .map_or(0.0, |dice| least.clone().map(|surges| chance_of_surges(&dice, 0, surges)).sum())
        };
        let best = attributes
            .iter()
            .rev()
            .copied()
            .max_by(|first, second| chance(*first).total_cmp(&chance(*second)));
        self.start_test(Test { attribute: best.unwrap_or_default(), ..test }, cx)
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

    pub fn is_in_scripted_test(&self) -> bool {
        self.open_test().is_some_and(|test| test.sequel.is_some())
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
                cx.emit(Notice::TestDeclined { figure: self.figure(test.figure)?.title.clone() });
                test.report(Some(0), cx);
            }
            TestResult::Abandoned => {
                cx.emit(Notice::TestAbandoned);
                test.report(None, cx);
            }
            TestResult::Switch(attribute) => {
                cx.require_rule(
                    test.choice.contains(&attribute),
                    format!("This test cannot use {attribute}."),
                )?;
                self.start_test(Test { attribute, surges: 0, rerolls: 0, ..test.clone() }, cx)?
            }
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
        test.report(Some(total), cx);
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
