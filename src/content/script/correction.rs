//! Where the book differs from a script, as the Imperial player has entered it.

use super::{Amount, Effect, Script, Target};
use crate::base::{MAX_AMOUNT, record};
use crate::content::{Library, files};

/// It keeps the remembered text short enough to read.
const MOST_STEPS: usize = 20;

record! {
    pub struct Correction {
        /// The script's steps that the book lacks.
        pub struck: Vec<Effect>,
        pub added: Vec<Effect>,
    }
}

crate::base::tracked::tracked_whole!(Correction);

impl Effect {
    /// Whether it is a step that can be taken back, or entered from the book.
    pub fn is_correctable(&self) -> bool {
        self.is_deployment()
            || matches!(
                self,
                Effect::Threat(_)
                    | Effect::Deploy { .. }
                    | Effect::ActivatePoint(_)
                    | Effect::DeactivatePoint(_)
                    | Effect::Rule(_)
            )
    }

    fn is_deployment(&self) -> bool {
        matches!(self, Effect::OptionalDeployment | Effect::Deployment(_))
    }
}

impl Correction {
    pub fn is_full(&self) -> bool {
        self.struck.len() + self.added.len() >= MOST_STEPS
    }

    /// Striking a step that was added takes that back.
    pub fn strike(&mut self, step: Effect) {
        match self.added.iter().rposition(|added| *added == step) {
            Some(index) => drop(self.added.remove(index)),
            None => self.struck.push(step),
        }
    }

    pub fn applied_to(&self, effects: &[Effect]) -> Vec<Effect> {
        let mut effects = effects.to_vec();
        for step in &self.struck {
            if let Some(index) = effects.iter().position(|effect| effect == step) {
                effects.remove(index);
                if matches!(step, Effect::Deploy { .. }) {
                    drop_what_was_for_the_group(&mut effects, index);
                }
            }
        }
        for step in &self.added {
            // A group comes before a deployment, and nothing after a win. The rest comes first, ahead of any question.
            let comes_later = |effect: &Effect| match step {
                Effect::Deploy { .. } => matches!(effect, Effect::Win(..)) || effect.is_deployment(),
                _ => matches!(effect, Effect::Win(..)) || !step.is_deployment(),
            };
            effects.insert(effects.iter().position(comes_later).unwrap_or(effects.len()), step.clone());
        }
        effects
    }

    /// As it is remembered. An empty text forgets.
    pub fn text(&self) -> String {
        files::dialect().to_string(self).ok().filter(|_| *self != Correction::default()).unwrap_or_default()
    }

    /// The text may have been edited by hand, so it is checked as a file would be.
    pub fn read(text: &str, library: &Library) -> Result<Correction, String> {
        let correction: Correction = files::parse(text)?;
        let is_sound = |step: &Effect| match step {
            Effect::Threat(Amount::Fixed(amount) | Amount::ThreatLevel(amount)) => {
                (-MAX_AMOUNT..=MAX_AMOUNT).contains(amount)
            }
            Effect::Deploy { card, .. } => {
                *step == Effect::deploy(card)
                    && library.cards().get(card).is_some_and(|card| card.figures.is_some())
            }
            Effect::Threat(_) | Effect::Deployment(_) => false,
            _ => step.is_correctable(),
        };
        if correction.added.len() <= MOST_STEPS && correction.added.iter().all(is_sound) {
            Ok(correction)
        } else {
            Err("It adds something that a correction cannot.".into())
        }
    }
}

/// Without its group, `Newest` would mean whichever came before.
fn drop_what_was_for_the_group(effects: &mut Vec<Effect>, from: usize) {
    let brings_another = |effect: &Effect| matches!(effect, Effect::Deploy { .. } | Effect::Figure { .. });
    let until = effects[from..].iter().position(brings_another).map_or(effects.len(), |next| from + next);
    effects.extract_if(from..until, |effect| effect.target() == Some(&Target::Newest)).for_each(drop);
}

impl Script {
    /// What a correction calls the setup.
    pub const SETUP: &str = "mission-setup";

    /// The effects of the setup, or of an event.
    pub fn section(&self, id: &str) -> Option<&[Effect]> {
        self.event(id).map(|event| &event.effects[..]).or((id == Script::SETUP).then_some(&self.setup))
    }

    pub fn correct(&mut self, id: &str, correction: &Correction) {
        let event = self.events.iter_mut().find(|event| event.id == id);
        if let Some(effects) =
            event.map(|event| &mut event.effects).or((id == Script::SETUP).then_some(&mut self.setup))
        {
            *effects = correction.applied_to(effects);
        }
    }
}
