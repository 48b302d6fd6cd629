//! The game's text names commands in backticks, as a script would type them. A player is shown their keys.

use super::keys::key_of;
use crate::command::Spec;
use crate::ui::input::Key;
use crate::view::{Dialog, Piece, Rich, Tone};

#[derive(Clone, Default)]
pub struct KeyNames(Vec<(&'static str, Option<Key>)>);

impl KeyNames {
    /// The open question's keys count too.
    pub fn new(bindings: &[(&'static Spec, Vec<Key>)], dialog: Option<&Dialog>) -> KeyNames {
        let offered = |name: &str| {
            let is_it = |template: &str| {
                template.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with(" {"))
            };
            dialog?.offers.iter().find(|offer| is_it(&offer.template)).map(|offer| key_of(offer.key))
        };
        KeyNames(
            bindings
                .iter()
                .map(|(spec, keys)| (spec.name, keys.first().copied().or_else(|| offered(spec.name))))
                .collect(),
        )
    }

    fn name(&self, typed: &str) -> String {
        match self.0.iter().find(|(name, _)| typed.split(' ').next() == Some(name)) {
            Some((name, Some(key))) if *name == typed => key.to_string(),
            Some(_) => format!(":{typed}"),
            None => typed.into(),
        }
    }

    /// What stands in double quotes is a player's own text, and stays as it is.
    fn spell_piece(&self, piece: &Piece, line: &mut Rich) {
        let (mut done, mut from) = (0, 0);
        while let Some(start) = piece.text[from..].find('`').map(|found| from + found) {
            let is_quoted = piece.text[..start].matches('"').count() % 2 == 1;
            from = start + 1;
            if let Some((typed, _)) = piece.text[from..].split_once('`').filter(|_| !is_quoted) {
                line.extend([piece.tone.of(&piece.text[done..start]), Tone::Key.of(self.name(typed))]);
                from += typed.len() + 1;
                done = from;
            }
        }
        line.push(piece.tone.of(&piece.text[done..]));
    }

    pub fn spell(&self, line: &mut Rich) {
        if line.iter().any(|piece| piece.text.contains('`')) {
            std::mem::take(line).iter().for_each(|piece| self.spell_piece(piece, line));
        }
    }

    pub fn spell_all(&self, lines: &mut [Rich]) {
        lines.iter_mut().for_each(|line| self.spell(line));
    }
}
