//! The questions about figures, with the keys that each offers.

use super::sheet::dice_line;
use crate::assault::field::attribute_test::Test;
use crate::assault::field::questions::Query;
use crate::assault::field::{Decision, Field, Figure};
use crate::base::text::counted;
use crate::base::text::listed;
use crate::content::cards::PowerToken;
use crate::dice::odds::chance_of_surges;
use crate::view::{Dialog, Offer, Tone, percent};

fn splash(kind: &'static str, text: &str, template: &str) -> Dialog {
    Dialog::asking(kind, "", text, Offer::numbered([("pick who is hit", template)])).or("nobody", "done")
}

fn drop_token(figure: &Figure, gained: PowerToken) -> Dialog {
    let mut held = figure.tokens.clone();
    held.retain(|token| *token != gained);
    held.dedup();
    let drops =
        Offer::numbered(held.iter().map(|token| (format!("discard {token}"), format!("answer {token}"))));
    let text = format!(
        "{} gains {gained}, but may hold only {}. Which goes?",
        figure.title,
        if figure.tokens.len() > 2 { "three" } else { "two" }
    );
    Dialog::asking("discard-power-token", "", text, drops).or(&format!("discard {gained}"), "done")
}

impl Field {
    pub fn dialog(&self, decision: Decision) -> Option<Dialog> {
        let dialog = match decision {
            Decision::Attack(attack, stage) => self.attack_dialog(attack, stage)?,
            Decision::Question(Query::Test(test)) => self.test_dialog(test),
            Decision::Question(Query::Blast { among, .. }) if !among.is_empty() => {
                let text = format!(
                    "It hits {}. The board cannot tell of those that have no square.",
                    listed(among.iter().filter_map(|id| Some(&self.figures.get(id)?.title)), "and")
                );
                Dialog::asking("blast", "", text, Offer::numbered([("pick who is hit", "answer {victims}")]))
                    .or("just those", "done")
            }
            Decision::Question(Query::Cleave { among, .. }) if !among.is_empty() => {
                let choices = among.iter().filter_map(|id| self.labelled(*id, |id| format!("answer {id}")));
                let choices = choices.take(8).map(|choice| {
                    (format!("{} ({})", choice.label, choice.key.unwrap_or('?')), choice.template)
                });
                let offers = Offer::numbered(choices.chain([("another".into(), "answer {target}".into())]));
                Dialog::asking("cleave", "", "Which of those that the attack could have hit?", offers)
                    .or("nobody", "done")
            }
            Decision::Question(Query::Blast { .. }) => splash(
                "blast",
                "It hits every figure and object on or beside the target's space, friends too.",
                "answer {victims}",
            ),
            Decision::Question(Query::Cleave { .. }) => splash(
                "cleave",
                "It may hit one other hostile figure or object that the attacker could have targeted.",
                "answer {target}",
            ),
            Decision::Question(Query::DropToken { figure, gained }) => {
                drop_token(self.figures.get(figure)?, *gained)
            }
        };
        Some(Dialog { title: self.subject(decision), ..dialog })
    }

    fn test_dialog(&self, test: &Test) -> Dialog {
        let wanted = test.needed - self.banked_for(test) - test.surges;
        let extras: Vec<String> = [
            (test.surges != 0).then(|| format!("and Holotable adds {:+} surge", test.surges)),
            (test.rerolls > 0).then(|| counted(test.rerolls.min(test.dice.len() as i32), "reroll")),
        ]
        .into_iter()
        .flatten()
        .collect();
        let chance = format!(
            "Needs {}. Chance to pass: {}",
            counted(wanted.max(0), "surge"),
            percent(chance_of_surges(&test.dice, test.rerolls, wanted))
        );
        let mut offers = Offer::digits(9, "surges rolled", "answer #");
        let others = test.choice.iter().filter(|other| **other != test.attribute);
        offers.extend(
            others.zip(['a', 'b']).map(|(other, key)| {
                Offer::key(key, format!("{other} instead"), format!("answer with {other}"))
            }),
        );
        offers.extend([
            Offer::key('r', "roll for me", "roll"),
            Offer::key('+', "add a die", "modify add {die}"),
            Offer::key('x', "decline", "answer decline"),
            Offer::esc("abandon", "abandon"),
            // Left to mean `done`, one Enter too many would fail the test.
            Offer::enter("", "answer {count:surges}"),
        ]);
        Dialog {
            kind: "attribute-test",
            lines: vec![dice_line("Roll", &test.dice, &extras), vec![Tone::Strong.of(chance)]],
            offers,
            ..Dialog::default()
        }
    }
}
