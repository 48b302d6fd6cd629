//! Attribute tests (TST).

use super::attack::{dice_text, throw};
use super::questions::Query;
use super::sheet::dice_line;
use super::{Field, Kind};
use crate::base::text::{capitalised, counted};
use crate::base::{Id, MAX_AMOUNT, Refusal, Ruling, record};
use crate::content::cards::{Attribute, Condition};
use crate::dice::assault::Die;
use crate::dice::odds::chance_of_surges;
use crate::engine::Call;
use crate::view::{Dialog, Offer, Tone, percent};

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

impl Field {
    pub(super) fn start_test(&mut self, call: &mut Call) -> Ruling {
        let id = self.read_figure(call)?;
        let mut test =
            Test { figure: id, attribute: call.words.keyword("attribute")?, needed: 1, ..Test::default() };
        while call.words.peek().is_some() {
            match call.words.one_of("detail", &["need", "on"])? {
                "need" => test.needed = call.words.positive()?,
                _ => test.object = Some(call.words.new_name()?.0),
            }
        }
        let figure = self.figure(id)?;
        if figure.kind == Kind::Object || !figure.is_on_map() {
            return Refusal::input(format!("{} cannot take a test.", figure.title));
        }
        let Some(side) = self.sheet_of(figure) else {
            let elite = self.card_of(figure).is_some_and(|card| card.elite);
            return self.resolve_test(
                &test,
                i32::from(elite),
                if elite { "elite, so 1 success" } else { "regular, so no success" },
                call,
            );
        };
        test.dice = side
            .dice(test.attribute)
            .iter()
            .copied()
            .chain(figure.has(Condition::Focused).then_some(Die::Green))
            .collect();
        call.say(format!("{} tests {}.", figure.title, capitalised(test.attribute)));
        // Ahead of any other question, since its dice are being rolled now.
        self.ask_player(figure.side, Query::Test(test), call);
        self.questions.rotate_right(1);
        Ok(())
    }

    /// The answer is the number of surges, `roll`, or nothing to decline.
    pub(super) fn answer_test(&mut self, test: &Test, call: &mut Call) -> Ruling {
        if call.words.peek().is_none() || call.words.accept("decline") {
            call.say(format!(
                "{} declines the test, which counts as failing it.",
                self.figure(test.figure)?.title
            ));
            Ok(())
        } else if call.words.accept("roll") {
            self.roll_test(test, call)
        } else {
            let surges = call.words.amount()?;
            self.resolve_test(test, surges, &counted(surges, "surge"), call)
        }
    }

    pub(super) fn roll_test(&mut self, test: &Test, call: &mut Call) -> Ruling {
        let faces: Vec<(Die, usize)> = test.dice.iter().map(|die| (*die, throw(call))).collect();
        call.say(format!("Rolled: {}.", dice_text(&faces)));
        let surges = faces.iter().map(|(die, face)| die.faces()[*face].surge).sum();
        self.resolve_test(test, surges, &counted(surges, "surge"), call)
    }

    fn banked_for(&self, test: &Test) -> i32 {
        test.object.as_ref().and_then(|object| self.banked.get(object)).copied().unwrap_or(0)
    }

    pub(super) fn resolve_test(
        &mut self,
        test: &Test,
        successes: i32,
        source: &str,
        call: &mut Call,
    ) -> Ruling {
        let banked = self.banked_for(test);
        let total = (successes + banked).min(MAX_AMOUNT);
        let passed = total >= test.needed;
        let earlier = if banked > 0 { format!(" + {banked} banked") } else { String::new() };
        let (title, verdict) = (&self.figure(test.figure)?.title, if passed { "passes" } else { "fails" });
        call.say(format!(
            "{title} {verdict} the {} test: {source}{earlier} = {total} of {} needed.",
            capitalised(test.attribute),
            test.needed
        ));
        if let Some(object) = &test.object {
            self.banked.remove(object);
            if !passed && total > 0 {
                call.instruct(format!(
                    "Leave {} on {object}, for the next attempt.",
                    counted(total, "strain token")
                ));
                self.banked.insert(object.clone(), total);
            }
        }
        self.discard_condition(test.figure, Condition::Focused, call);
        Ok(())
    }

    pub(super) fn test_dialog(&self, test: &Test) -> Option<Dialog> {
        let wanted = test.needed - self.banked_for(test);
        let chance = format!(
            "Needs {}. Chance to pass: {}",
            counted(wanted.max(0), "surge"),
            percent(chance_of_surges(&test.dice, wanted))
        );
        let mut offers = Offer::digits(9, "surges rolled", "answer #");
        offers.extend([
            Offer::key('r', "roll for me", "roll"),
            Offer::key('+', "add a die", "modify add {die}"),
            Offer::key('x', "decline", "answer decline"),
            Offer::esc("abandon", "abandon"),
            // Left to mean `done`, one Enter too many would fail the test.
            Offer::enter("", "answer {count:surges}"),
        ]);
        Some(Dialog {
            kind: "attribute-test",
            title: format!("{} tests {}", self.figures.get(&test.figure)?.title, capitalised(test.attribute)),
            lines: vec![dice_line("Roll", &test.dice, &[]), vec![Tone::Strong.of(chance)]],
            offers,
            ..Dialog::default()
        })
    }
}
