//! What each kind of game does to be shown.

use super::{BlankPrompt, Census, Dialog, GameView, Panel};
use crate::base::{Id, Viewer};
use crate::content::Library;
use crate::content::guide::Reminder;
use crate::engine::{LogKind, Notice};
use serde_json::{Map, Value};

pub type Json = Map<String, Value>;

/// The fields of a `json!` object.
pub fn fields(object: Value) -> Json {
    if let Value::Object(fields) = object { fields } else { Json::new() }
}

pub trait Present {
    /// The pending decision.
    fn dialog(&self, viewer: Viewer) -> Option<Dialog>;

    fn game_view(&self, viewer: Viewer) -> GameView;

    /// The details of one row.
    fn card(&self, row: Id, library: &Library) -> Option<Panel>;

    /// The rules of this game that the viewer may read by now.
    fn briefing(&self, viewer: Viewer, library: &Library) -> Panel;

    /// How to fill the blank `name` in a command that starts with `words`.
    fn blank_prompt(&self, name: &str, words: &[String], library: &Library) -> Option<BlankPrompt>;

    fn json(&self, viewer: Viewer) -> Json;

    /// The game's keywords, to look up beside the rule reminders.
    fn glossary(&self, _library: &Library) -> Vec<Reminder> {
        Vec::new()
    }

    /// The map of a game that is played without a board, to set the physical one up from.
    fn setup_map(&self, _viewer: Viewer, _library: &Library) -> Option<super::map::MapView> {
        None
    }

    /// The result, for a tournament. All of it is public.
    fn slip(&self) -> Option<Panel> {
        None
    }

    /// `None` between the missions of a campaign. All of it is public.
    fn census(&self) -> Option<Census<'_>>;
}

/// A message that can be put into words.
pub trait Wording {
    /// Adds its lines, which may be none.
    fn word(&self, log: &mut Log);
}

/// The lines of one message.
#[derive(Default)]
pub struct Log(pub Vec<(LogKind, String)>);

impl Log {
    pub fn add(&mut self, kind: LogKind, text: impl Into<String>) {
        self.0.push((kind, text.into()));
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.add(LogKind::Plain, text);
    }

    /// Tells the table to do something with the cardboard.
    pub fn instruct(&mut self, text: impl Into<String>) {
        self.add(LogKind::Instruction, text);
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.add(LogKind::Warning, text);
    }
}

impl Wording for Notice {
    fn word(&self, log: &mut Log) {
        match self {
            Notice::RuleForced(reason) => log.warn(format!("Forced past a rule: {reason}")),
            Notice::ValueSet { name, before, after } => {
                log.say(format!("{name} set from {before} to {after}."))
            }
        }
    }
}
