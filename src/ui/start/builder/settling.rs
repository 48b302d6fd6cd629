//! The builder's page for settling a list's unclear lines, one choice at a time.

use crate::base::text::clean;
use crate::content::lists::{Doubt, Fault, Pick, Picks};
use crate::ui::picker::Picker;
use crate::view::Choice;

pub struct Settling {
    pub text: String,
    /// The line that is being asked about.
    pub line: String,
    picks: Picks,
    /// Those that are still open. The first is being asked.
    doubts: Vec<Doubt>,
    pub picker: Picker,
}

impl Settling {
    /// `None` if no fault is one that a choice would mend.
    pub fn new(text: &str, picks: Picks, faults: &[Fault]) -> Option<Settling> {
        let mut doubts: Vec<Doubt> = Vec::new();
        for doubt in faults.iter().filter_map(|fault| fault.doubt.as_ref()) {
            if doubts.iter().all(|other| other.key != doubt.key) {
                doubts.push(doubt.clone());
            }
        }
        let asked = doubts.first()?;
        let options = asked.options.iter().enumerate();
        let choices = options
            .map(|(index, option)| Choice::new(index.to_string(), &option.label).detail(&option.detail));
        let picker = Picker::with_reserve(choices.collect(), asked.likely);
        let number = faults.iter().find(|fault| fault.doubt.is_some()).and_then(Fault::line);
        let line = number.and_then(|number| text.lines().nth(usize::from(number).checked_sub(1)?)).map(clean);
        Some(Settling { text: text.into(), line: line.unwrap_or_default(), picks, picker, doubts })
    }

    pub fn question(&self) -> &str {
        self.doubts.first().map_or("", |doubt| &doubt.question)
    }

    pub fn left(&self) -> usize {
        self.doubts.len()
    }

    /// The picks so far, and the choice under the cursor.
    pub fn with_current(&self) -> Option<Picks> {
        let doubt = self.doubts.first()?;
        let option = doubt.options.get(self.picker.current()?.template.parse::<usize>().ok()?)?;
        Some(self.picks.clone().into_iter().chain([(doubt.key.clone(), option.pick)]).collect())
    }

    /// The picks so far, and every unknown unit kept as one to enter by hand. `None` if there is none.
    pub fn with_rest_by_hand(&self) -> Option<Picks> {
        let unknown =
            self.doubts.iter().filter(|doubt| doubt.options.iter().any(|option| option.pick == Pick::ByHand));
        let kept: Picks = unknown.map(|doubt| (doubt.key.clone(), Pick::ByHand)).collect();
        (!kept.is_empty()).then(|| self.picks.clone().into_iter().chain(kept).collect())
    }
}
