//! Asks a game's setup questions, one searchable list at a time.

use super::builder::{Builder, Built, Purpose};
use crate::base::text::joined;
use crate::content::Library;
use crate::game::{GameKind, Setup};
use crate::home::Home;
use crate::setup::BUILD_ARMY;
use crate::setup::{Answers, WizardPage};
use crate::ui::draw::{Canvas, hint};
use crate::ui::input::{Event, Key};
use crate::ui::picker::Picker;
use crate::view::{Choice, Tone, heading, line};
use ratatui::layout::Rect;
use std::ops::ControlFlow;
use std::sync::Arc;

pub enum Progress {
    Cancelled,
    /// The setup, and whether to start it even against the rules.
    Ready(Box<Setup>, bool),
}

pub struct Wizard {
    kind: GameKind,
    answers: Answers,
    step: WizardPage,
    picker: Picker,
    picks: Vec<Choice>,
    /// The step is secret, and nobody has been told to look away yet.
    covered: bool,
    /// Its player has the screen to themselves.
    pub is_alone: bool,
    problem: Option<String>,
    /// A setup that a rule refused.
    forcible: Option<Setup>,
    /// Open while the answer is an army being built.
    builder: Option<Builder>,
}

impl Wizard {
    pub fn new(kind: GameKind, has_a_rival: bool, library: &Library) -> Wizard {
        let (answers, step, picker) =
            (Answers::new(has_a_rival), WizardPage::one("", "", "", []), Picker::default());
        let mut wizard = Wizard {
            kind,
            answers,
            step,
            picker,
            picks: Vec::new(),
            covered: false,
            is_alone: false,
            problem: None,
            forcible: None,
            builder: None,
        };
        wizard.advance(library);
        wizard
    }

    /// Moves to the question that the answers so far lead to. An answer that leads to none is forgotten.
    fn advance(&mut self, library: &Library) -> Option<Progress> {
        self.picks.clear();
        match self.kind.next_page(&self.answers, library) {
            Ok(ControlFlow::Continue(step)) => {
                self.picker = Picker::new(step.choices.clone());
                self.covered = step.hidden_from.is_some() && !self.is_alone;
                self.step = step;
                return None;
            }
            Ok(ControlFlow::Break(setup)) => {
                self.answers.pop();
                return Some(Progress::Ready(Box::new(setup), false));
            }
            Err(refusal) => self.problem = Some(refusal.to_string()),
        }
        self.answers.pop();
        None
    }

    /// Says why the game did not start. `forcible` is the setup, if only a rule stood in its way.
    pub fn refuse(&mut self, reason: String, forcible: Option<Setup>) {
        self.problem = Some(if forcible.is_some() {
            format!("{reason} Esc goes back; ! starts anyway.")
        } else {
            reason
        });
        self.forcible = forcible;
    }

    pub fn handle(&mut self, event: &Event, library: &mut Arc<Library>, home: &Home) -> Option<Progress> {
        if let Some(builder) = &mut self.builder {
            if let Built::Chosen(list) = builder.handle(event, library, home)? {
                self.answers.push(self.step.name, vec![list]);
            }
            self.builder = None;
            return self.advance(library);
        }
        self.problem = None;
        let (forcible, typing) = (self.forcible.take(), !self.picker.query.text().is_empty());
        match event {
            Event::Key(Key::Char('!')) if forcible.is_some() => {
                return forcible.map(|setup| Progress::Ready(Box::new(setup), true));
            }
            Event::Key(Key::Esc) if typing => self.picker.clear_query(),
            Event::Key(Key::Esc) => {
                let Some(picked) = self.answers.pop() else { return Some(Progress::Cancelled) };
                let progress = self.advance(library);
                let choices = picked
                    .iter()
                    .filter_map(|word| self.step.choices.iter().find(|choice| choice.template == *word));
                self.picks.extend(choices.filter(|_| self.step.count != (1..=1)).cloned());
                return progress;
            }
            Event::Key(Key::Enter) if self.covered => self.covered = false,
            Event::Key(Key::Char('V')) if self.covered => (self.covered, self.is_alone) = (false, true),
            _ if self.covered => {}
            Event::Key(Key::Backspace) if !typing => drop(self.picks.pop()),
            Event::Key(Key::Enter) => {
                self.pick();
                if self.picks.len() >= *self.step.count.end() {
                    return self.finish_step(library);
                }
            }
            Event::Key(Key::Tab) if self.step.count.contains(&self.picks.len()) => {
                return self.finish_step(library);
            }
            Event::Key(Key::Tab) => {
                self.problem = Some(format!("Pick at least {} with Enter first.", self.step.count.start()))
            }
            _ => self.picker.handle(event),
        }
        None
    }

    fn pick(&mut self) {
        let Some(choice) = self.picker.current().cloned() else { return };
        match self.picks.iter().position(|pick| *pick == choice).filter(|_| !self.step.repeats) {
            Some(index) => drop(self.picks.remove(index)),
            None if self.picks.len() < *self.step.count.end() => self.picks.push(choice),
            None => {}
        }
        self.picker.clear_query();
    }

    fn finish_step(&mut self, library: &Library) -> Option<Progress> {
        if let Some(new_builder) = self.step.builder
            && self.picks.iter().any(|pick| pick.template == BUILD_ARMY)
        {
            self.builder = Some(Builder::new(new_builder, Purpose::Play, library));
            return None;
        }
        self.answers.push(self.step.name, self.picks.iter().map(|pick| pick.template.clone()).collect());
        self.advance(library)
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        if let Some(builder) = &self.builder {
            return builder.draw(canvas, area);
        }
        let several = self.step.count != (1..=1);
        let mut head = vec![heading(format!("New game: {}", self.step.title)), line(&self.step.help)];
        let mut keys = vec![hint("↑↓", "move"), hint("Enter", if several { "pick" } else { "choose" })];
        if several && !self.covered {
            let picks = if self.picks.is_empty() {
                "none yet".into()
            } else {
                joined(self.picks.iter().map(|pick| &pick.label), ", ")
            };
            head.push(vec![Tone::Muted.of("Picked: "), Tone::Good.of(picks)]);
            keys.extend([hint("Backspace", "unpick"), hint("Tab", "go on with these")]);
        }
        if self.covered {
            keys = vec![hint("Enter", "show the list"), hint("V", "I have the screen to myself")];
        }
        keys.push(hint("Esc", "back"));
        let inner = super::page(canvas, area, &self.step.title, &head, self.problem.as_slice(), keys);
        match self.step.hidden_from.filter(|_| self.covered) {
            Some(others) => canvas.paragraph(
                inner,
                &[vec![Tone::Secret.of(format!(" This choice is secret. {others}, look away."))]],
            ),
            None => canvas.picker(inner, &self.picker, |choice| {
                match self.picks.iter().filter(|pick| *pick == choice).count() {
                    0 => Tone::Plain.of("  "),
                    1 => Tone::Good.of("✓ "),
                    count => Tone::Good.of(format!("{count} ")),
                }
            }),
        }
    }
}
