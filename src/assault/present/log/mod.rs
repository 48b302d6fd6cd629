//! Every line of an Imperial Assault log is worded here.

mod board;
mod campaign;

mod events;
mod field;
mod mission;
mod script;
mod skirmish;

use crate::assault::Message;
use crate::view::{Log, Wording};

pub use board::fare_text;

impl Wording for Message {
    fn word(&self, log: &mut Log) {
        match self {
            Message::Event(event) => event.word(log),
            Message::Common(notice) => notice.word(log),
            Message::Field(notice) => notice.word(log),
            Message::Board(notice) => notice.word(log),
            Message::Script(notice) => notice.word(log),
            Message::Mission(notice) => notice.word(log),
            Message::Skirmish(notice) => notice.word(log),
            Message::Campaign(notice) => notice.word(log),
        }
    }
}
