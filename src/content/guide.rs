//! What teaches the game and the program: rule reminders, and the practice game.

use super::script::Script;
use crate::base::{Seat, record};

record! {
    pub struct Reminder {
        pub title: String,
        /// It applies in the games that have one of these seats.
        pub seats: Vec<Seat>,
        pub text: String,
    }
}

record! {
    pub struct Practice {
        pub mission: Script,
        pub heroes: Vec<String>,
        /// Each is a hero and a card that they start with.
        pub cards: Vec<(String, String)>,
        pub threat_level: i32,
        pub lessons: Vec<Lesson>,
    }
}

record! {
    pub struct Lesson {
        /// A command's name in braces stands for its key.
        pub text: String,
        /// The command that finishes the lesson.
        pub until: String,
    }
}
