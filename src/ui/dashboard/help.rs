//! The list of keys: those of an ordinary turn, and then all of them by topic.

use super::{Dashboard, Exit, Mode};
use crate::base::text::{capitalised, joined};
use crate::command::Spec;
use crate::ui::input::{Event, Key};
use crate::ui::picker::Picker;
use crate::view::Choice;

impl Dashboard {
    pub(super) fn help_list(&self) -> Picker {
        let choice = |spec: &Spec, topic: &'static str| Choice {
            topic,
            ..Choice::new(spec.name, capitalised(spec.title())).detail(spec.help)
        };
        let everyday = self.scene.view.everyday;
        let mut others: Vec<&(&Spec, Vec<Key>)> =
            self.bindings.iter().filter(|(spec, _)| !everyday.contains(&spec.name)).collect();
        others.sort_by_key(|(spec, keys)| (spec.topic, keys.is_empty()));
        let first = everyday
            .iter()
            .filter_map(|name| self.spec_named(name))
            .map(|spec| choice(spec, "An ordinary turn"));
        Picker::new(
            first.chain(others.into_iter().map(|(spec, _)| choice(spec, spec.topic.title()))).collect(),
        )
    }

    /// The keys of a command, as the help lists them.
    pub(super) fn keys_text(&self, name: &str) -> String {
        let keys = self
            .bindings
            .iter()
            .filter(|(spec, _)| spec.name == name)
            .flat_map(|(_, keys)| keys.iter().take(2));
        let mut names: Vec<String> = keys.map(Key::to_string).collect();
        names.truncate(if names.concat().len() > 5 { 1 } else { 2 });
        format!(" {}", joined(names, " "))
    }

    pub(super) fn help(&mut self, mut picker: Picker, event: &Event) -> Option<Exit> {
        match event {
            Event::Key(Key::Esc | Key::Char('?')) => None,
            Event::Key(Key::Enter) => self.act(self.spec_named(&picker.current()?.template)?),
            _ => {
                picker.handle(event);
                self.mode = Mode::Help(picker);
                None
            }
        }
    }
}
