//! The `:` line: its history, and completion from the command table.

use super::draft::blank;
use crate::base::Args;
use crate::base::names;
use crate::base::text::joined;
use crate::session::SeatView;
use crate::ui::editor::Editor;
use crate::ui::input::Event;
use crate::view::{GameView, Input};
use std::collections::VecDeque;

#[derive(Default)]
pub struct CommandLine {
    pub editor: Editor,
    /// The view as it was when the line was opened, which is what its names and labels mean.
    pub seen: Box<GameView>,
    /// What the last word could be.
    pub suggestions: Vec<String>,
    /// The suggestion that Tab has put in.
    pub chosen: Option<usize>,
    pub synopsis: String,
    /// How far back in the history the line is.
    recalled: usize,
}

/// Splits a line before the word, or the item of a list, that is being typed.
fn split_last(line: &str) -> (&str, &str) {
    line.split_at(line.rfind([' ', ',']).map_or(0, |index| index + 1))
}

impl CommandLine {
    pub fn over(game_view: &GameView) -> CommandLine {
        CommandLine { seen: Box::new(game_view.clone()), ..CommandLine::default() }
    }

    pub fn edit(&mut self, event: &Event) {
        self.editor.handle(event);
        self.chosen = None;
    }

    pub fn recall(&mut self, history: &[String], back: isize) {
        self.recalled = self.recalled.saturating_add_signed(back).min(history.len());
        self.editor = Editor::with(history.get(history.len() - self.recalled).cloned().unwrap_or_default());
        self.chosen = None;
    }

    pub fn complete(&mut self, step: isize) {
        let count = self.suggestions.len() as isize;
        if count == 0 {
            return;
        }
        let index = self.chosen.map_or(step.min(0), |index| index as isize + step).rem_euclid(count) as usize;
        let (head, _) = split_last(self.editor.text());
        self.editor =
            Editor::with(format!("{head}{}{}", self.suggestions[index], if count == 1 { " " } else { "" }));
        self.chosen = (count > 1).then_some(index);
    }

    pub fn suggest(&mut self, view: &SeatView, game_view: &GameView) {
        if self.chosen.is_some() {
            return;
        }
        let (head, partial) = split_last(self.editor.text());
        let mut words: Vec<&str> = Args::new(head).collect();
        if head.ends_with(',') {
            words.pop();
        }
        let partial = partial.to_lowercase();
        let mut options = walk(&words, view, game_view).next;
        options.retain(|option| option.contains(&partial));
        if options.iter().any(|option| option.starts_with(&partial)) {
            options.retain(|option| option.starts_with(&partial));
        }
        options.dedup();
        self.suggestions = options;
        self.synopsis = view.command_of(head).map(|spec| spec.synopsis()).unwrap_or_default();
    }
}

#[derive(Default)]
struct Walk {
    /// Which of the words name figures.
    figures: Vec<usize>,
    /// What the word after them could be.
    next: Vec<String>,
}

/// Follows typed words through their command's template.
fn walk(words: &[&str], view: &SeatView, game_view: &GameView) -> Walk {
    let commands = view.commands();
    let named =
        |word: &str| names::resolve(word, "command", commands.iter().map(|spec| (spec.name, *spec))).ok();
    let start = words.iter().take_while(|word| named(word).is_some_and(|spec| spec.name == "force")).count();
    let Some(verb) = words.get(start) else {
        return Walk { next: commands.iter().map(|spec| spec.name.into()).collect(), ..Walk::default() };
    };
    let mut walk = Walk::default();
    let Some(spec) = named(verb) else { return walk };
    let split = |template: &str| {
        template.split_whitespace().map(|word| word.trim_matches(']').to_string()).collect::<VecDeque<_>>()
    };
    let arguments = spec.arguments();
    let mut parts = arguments.split('[').map(split);
    let mut pending = parts.next().unwrap_or_default();
    let optional: Vec<VecDeque<String>> = parts.collect();
    let mut so_far = vec![spec.name.to_string()];
    for index in start + 1.. {
        let expected = pending.pop_front();
        let input = expected
            .as_deref()
            .and_then(blank)
            .map(|name| view.blank_prompt(name, &so_far).map_or(Input::Word, |ask| ask.input));
        // The ways in which the template can go on from here.
        let branches: Vec<VecDeque<String>> = match (&input, &expected) {
            (Some(Input::Keys(choices) | Input::Search(choices)), _) => {
                choices.iter().map(|choice| split(&choice.template)).collect()
            }
            (Some(Input::Text | Input::Then(_)), _) => break,
            (Some(_), _) => Vec::new(),
            (None, Some(literal)) => vec![split(literal)],
            (None, None) => optional.clone(),
        };
        let heads = branches
            .iter()
            .filter_map(|branch| Some((branch.front().filter(|head| blank(head).is_none())?, branch)));
        let is_figure = matches!(input, Some(Input::Row | Input::MarkedRows | Input::RowList));
        let Some(word) = words.get(index) else {
            walk.next = if is_figure {
                game_view.rows.iter().map(|row| row.name.clone()).collect()
            } else {
                heads.map(|(head, _)| head.clone()).collect()
            };
            break;
        };
        walk.figures.extend(is_figure.then_some(index));
        if let Ok(branch) = names::resolve(word, "word", heads) {
            pending = branch.iter().skip(1).cloned().chain(pending).collect();
        } else if let (Some(Input::RowList), Some(expected)) = (input, expected) {
            pending.push_front(expected);
        }
        so_far.push(word.to_string());
    }
    walk
}

/// Replaces the labels and full figure names in a typed command by the permanent ids of what its typist saw.
pub fn pin_figures(line: &str, view: &SeatView, game_view: &GameView) -> String {
    let mut reader = Args::new(line);
    let words: Vec<&str> = Args::new(line).collect();
    let figures = walk(&words, view, game_view).figures;
    let pin = |item: &str| {
        let (name, share) = item.split_at(item.find('=').unwrap_or(item.len()));
        let row = game_view.rows.iter().find(|row| {
            row.label.is_some_and(|label| name.chars().eq([label])) || row.name.eq_ignore_ascii_case(name)
        });
        // A label that is not on the view must not pass for the start of some name.
        let unknown =
            if name.chars().count() == 1 { crate::base::Id::default().to_string() } else { item.into() };
        row.map_or(unknown, |row| format!("{}{share}", row.id))
    };
    let mut pinned = Vec::new();
    for (index, word) in reader.by_ref().take(figures.last().map_or(0, |last| last + 1)).enumerate() {
        let word = if figures.contains(&index) { joined(word.split(',').map(pin), ",") } else { word.into() };
        pinned.push(format!("\"{word}\""));
    }
    pinned.push(reader.rest().into());
    pinned.join(" ")
}
