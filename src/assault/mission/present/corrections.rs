//! The panel that corrects an event from the book.

use crate::assault::mission::Mission;
use crate::assault::present::page_text;
use crate::assault::script::Host;
use crate::base::text::{counted, joined};
use crate::base::{Seat, Viewer};
use crate::content::script::{Effect, Script};
use crate::view::{BlankPrompt, Choice, Dialog, Offer, Tone};

impl Mission {
    pub(super) fn correction_dialog(&self, section: &str, viewer: Viewer) -> Dialog {
        let mut offers = Offer::numbered([
            (format!("threat +{} (the level)", self.threat_level).as_str(), "correct levels +1"),
            ("other threat", "correct threat {change}"),
            ("optional deployment", "correct deployment"),
            ("a group", "correct group {missing-group}"),
            ("a point", "correct point {name}"),
            ("a rule", "correct rule {text}"),
            ("strike a step", "correct strike {step}"),
            ("an earlier event", "correct event {section}"),
        ]);
        if self.corrections.contains_key(section) {
            offers.extend([
                Offer::key('9', "forget it after this game", "correct forget"),
                Offer::enter("keep for next time", "correct keep"),
                Offer::esc("only this game", "done"),
            ]);
        } else {
            offers.extend([Offer::enter("done", "done"), Offer::esc("", "done")]);
        }
        let text =
            format!("Add what {} has and the log lacks, or strike a step.", page_text(self.script.page));
        let mut dialog = Dialog::asking("correction", "", text, offers);
        // The event may have yet to reach a step, and that may be a secret.
        let is_shown = viewer.knows(Seat::Imperial) || !self.has_steps_waiting();
        let made = self
            .corrections
            .get(section)
            .into_iter()
            .flat_map(|made| [("Added", &made.added), ("Struck", &made.struck)]);
        dialog.lines.extend(made.filter(|(_, steps)| !steps.is_empty()).map(|(how, steps)| {
            let steps = if is_shown {
                joined(steps.iter().map(|step| self.step_text(step)), "; ")
            } else {
                counted(steps.len(), "step")
            };
            vec![Tone::Info.of(format!("{how} so far: {steps}"))]
        }));
        dialog
    }

    fn has_steps_waiting(&self) -> bool {
        self.questions.iter().any(|question| !question.then.is_empty())
    }

    fn step_text(&self, step: &Effect) -> String {
        match step {
            Effect::Threat(amount) => format!("threat {:+}", self.scene().value(amount)),
            Effect::Deploy { card, name, .. } => name.clone().unwrap_or_else(|| self.card_title(card)),
            Effect::ActivatePoint(point) => format!("the {point} point becomes active"),
            Effect::DeactivatePoint(point) => format!("the {point} point stops being active"),
            Effect::Rule(rule) => self.scene().worded(rule),
            _ => "the optional deployment".into(),
        }
    }

    pub(super) fn correction_prompt(&self, name: &str) -> Option<BlankPrompt> {
        Some(match name {
            // A step that still waits behind a question is a secret.
            "step" => {
                let steps = self
                    .strikable_steps()
                    .zip(1..)
                    .map(|(step, number): (_, i32)| Choice::new(number.to_string(), self.step_text(step)));
                let prompt = BlankPrompt::pick("which step is not in the book?", steps);
                if self.has_steps_waiting() { prompt.in_the_book_of(Seat::Imperial) } else { prompt }
            }
            "missing-group" => {
                let reserved = self.waiting_reserves().map(|id| Choice::new(id, self.card_title(id)));
                BlankPrompt::pick(
                    "which group?",
                    reserved.chain([Choice::new("{card}", "one that is not reserved")]),
                )
                .in_the_book_of(Seat::Imperial)
            }
            "section" => {
                let read = self
                    .script
                    .events
                    .iter()
                    .filter(|event| !event.name.is_empty() && self.happened.contains_key(&event.id));
                let ids = [Script::SETUP].into_iter().chain(read.map(|event| event.id.as_str()));
                BlankPrompt::pick("which event?", ids.map(|id| Choice::new(id, self.section_title(id))))
            }
            _ => return None,
        })
    }
}
