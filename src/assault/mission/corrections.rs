//! Correcting an event from the book, in this game and for the next.

use super::{Mission, Notice};
use crate::assault::Context;
use crate::assault::event::ThreatCause;
use crate::assault::script::{Host, Interpreter, Query};
use crate::base::text::slug;
use crate::base::{Refusal, Ruling, Seat};
use crate::content::script::{Correction, Effect, Script};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum CorrectionEdit {
    /// Opens the panel, at this event or else at the one that was read out last.
    Open(Option<String>),
    Add(Box<Effect>),
    /// An index into the steps that can be struck.
    Strike(usize),
    Keep,
    Forget,
}

fn key(script: &Script, section: &str) -> String {
    format!("correction:{}:{section}", script.id)
}

/// The script with the corrections that were kept for it, and those by event.
pub(super) fn corrected(
    script: &Arc<Script>,
    cx: &mut Context,
) -> (Arc<Script>, BTreeMap<String, Correction>) {
    let (mut corrected, mut corrections) = (script.clone(), BTreeMap::new());
    for section in script.events.iter().map(|event| event.id.as_str()).chain([Script::SETUP]) {
        let key = key(script, section);
        match cx.library.remembered.get(&key).map(|text| Correction::read(text, cx.library)) {
            None => {}
            Some(Err(fault)) => cx.whisper(Seat::Imperial, Notice::CorrectionUnreadable { key, fault }),
            Some(Ok(correction)) => {
                Arc::make_mut(&mut corrected).correct(section, &correction);
                corrections.insert(section.to_string(), correction);
            }
        }
    }
    (corrected, corrections)
}

impl Mission {
    /// The event whose panel is open.
    fn section_in_hand(&self) -> Option<&str> {
        if let Query::Correction(section) = &self.questions.first()?.query { Some(section) } else { None }
    }

    pub(super) fn section_to_correct(&self) -> &str {
        self.section_in_hand().or(self.last_section.as_deref()).unwrap_or(Script::SETUP)
    }

    pub(super) fn section_title(&self, section: &str) -> String {
        self.script
            .events
            .iter()
            .find(|event| event.id == section)
            .map_or("Mission setup".into(), |event| event.title())
    }

    pub(super) fn strikable_steps(&self) -> impl Iterator<Item = &Effect> {
        self.script
            .section(self.section_to_correct())
            .into_iter()
            .flatten()
            .filter(|step| step.is_correctable())
    }

    pub(super) fn correct(
        &mut self,
        edit: CorrectionEdit,
        interpreter: &mut Interpreter,
        cx: &mut Context,
    ) -> Ruling {
        cx.require_seat(Seat::Imperial, "correct the mission")?;
        if self.script.outline {
            return Refusal::input("An outline has no script to correct. `book` opens the quick panel.");
        }
        let section = self.section_to_correct().to_string();
        let (title, mut correction) =
            (self.section_title(&section), self.corrections.get(&section).cloned().unwrap_or_default());
        let mut change = Correction::default();
        match edit {
            CorrectionEdit::Open(other) => {
                self.close_panel();
                self.queue_question_first(Query::Correction(other.unwrap_or(section)), cx);
                return Ok(());
            }
            CorrectionEdit::Keep | CorrectionEdit::Forget => {
                let is_kept = edit == CorrectionEdit::Keep;
                cx.remember(
                    key(&self.script, &section),
                    if is_kept { correction.text() } else { String::new() },
                );
                cx.emit(Notice::CorrectionKept { event: title, is_kept });
                self.close_panel();
                return Ok(());
            }
            _ if correction.is_full() => {
                return Refusal::input(format!(
                    "{title} has had too many corrections. Write the mission a file of its own."
                ));
            }
            CorrectionEdit::Add(step) => {
                cx.emit(Notice::Corrected { event: title });
                correction.added.push(Effect::clone(&step));
                change.added.push(Effect::clone(&step));
                interpreter.queue_effects(vec![*step]);
            }
            CorrectionEdit::Strike(index) => {
                let Some(step) = self.strikable_steps().nth(index).cloned() else {
                    return Refusal::input(format!("{title} has no such step to strike."));
                };
                cx.emit(Notice::Corrected { event: title });
                self.take_back(&step, cx);
                correction.strike(step.clone());
                change.struck.push(step);
            }
        }
        Arc::make_mut(&mut self.script).correct(&section, &change);
        self.corrections.insert(section, correction);
        Ok(())
    }

    fn close_panel(&mut self) {
        if self.section_in_hand().is_some() {
            self.questions.remove(0);
        }
    }

    /// Undoes a step, or drops it if it is still waiting behind a question.
    fn take_back(&mut self, step: &Effect, cx: &mut Context) {
        for question in &mut self.questions {
            if let Some(index) = question.then.iter().position(|waiting| waiting == step) {
                question.then.remove(index);
                return;
            }
        }
        match step {
            Effect::Threat(amount) => {
                self.change_threat(vec![(-self.scene().value(amount), ThreatCause::Table)], cx)
            }
            Effect::ActivatePoint(point) => self.set_point(point.clone(), false, cx),
            Effect::DeactivatePoint(point) => self.set_point(point.clone(), true, cx),
            Effect::Rule(struck) => {
                let struck = self.scene().worded(struck);
                self.rules.retain(|rule| *rule != struck)
            }
            Effect::Deploy { card, name, .. } => self.recall_group(card, name.as_deref(), cx),
            // What is left is a deployment, which the Empire ends without spending.
            _ => {}
        }
    }

    /// Takes the latest group of a role off the map, and puts its card back in reserve.
    fn recall_group(&mut self, card: &str, name: Option<&str>, cx: &mut Context) {
        let role = name.map_or(card.into(), slug);
        let Some((&id, group)) = self.field.groups.iter().rfind(|(_, group)| group.role() == role) else {
            return;
        };
        cx.emit(crate::assault::script::Notice::TakenOff { figure: group.title.clone() });
        self.field.members(id).into_iter().for_each(|figure| drop(self.field.take_off(figure)));
        if let Some(reserve) =
            self.reserves.iter_mut().find(|reserve| reserve.role == card && reserve.deployed)
        {
            (reserve.deployed, reserve.by_script) = (false, false);
        }
    }
}
