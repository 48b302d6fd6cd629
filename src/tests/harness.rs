//! A game in memory, and a small language for rule cases.

use crate::base::names::Keyword;
use crate::base::text::slug;
use crate::base::{Actor, Refusal, Ruling, Seat, Viewer};
use crate::content::Library;
use crate::session::{self, History, SeatView, Submission};
use serde_json::Value;
use std::sync::{Arc, LazyLock};

pub static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| Arc::new(Library::shipped()));

pub const FOUR: &str = "mission strength-of-command --heroes gaarkhan,jyn-odan,fenn-signis,tress-hacnua --threat-level 3 --open probe-droid,royal-guard,trandoshan-hunter";

#[derive(Clone)]
pub struct Table {
    pub history: History,
    pub library: Arc<Library>,
    /// The save that the game would have.
    pub save: String,
}

impl Table {
    pub fn new(setup: &str) -> Table {
        Table::with(setup, LIBRARY.clone(), 7).unwrap()
    }

    pub fn with(setup: &str, library: Arc<Library>, seed: u64) -> Ruling<Table> {
        let (setup, forced) = crate::cli::parse_setup(setup, &library)?;
        let start = session::start(&setup, seed, forced, 0, &library)?;
        let save = session::header() + &session::encode(0, &start, &start.account).unwrap();
        Ok(Table { history: History::new(start), library, save })
    }

    pub fn submit(&mut self, submission: Submission) -> Ruling {
        let (entry, _) = self.history.plan(submission, Default::default(), &self.library)?;
        self.save += &session::encode(self.history.length(), &entry, &entry.account).unwrap();
        self.history.apply(entry).unwrap();
        Ok(())
    }

    /// Runs a command. `rebel> COMMAND` runs it for one seat, and `shared> COMMAND` on the table's screen.
    pub fn run(&mut self, line: &str) -> Ruling {
        let (who, line) = line.split_once("> ").unwrap_or(("", line));
        let actor = Actor { seat: Seat::parse(who, "seat").ok(), shared_screen: who == "shared" };
        self.submit(Submission { actor, line, answers: None })
    }

    pub fn view(&self, viewer: Viewer) -> SeatView<'_> {
        SeatView::new(&self.history, &self.library, viewer)
    }

    pub fn json(&self) -> Value {
        self.view(Viewer::Everything).json().into()
    }

    pub fn at(&self, path: &str) -> Value {
        self.json().pointer(&format!("/{path}")).cloned().unwrap_or(Value::Null)
    }

    /// All that a seat could be shown.
    pub fn everything_seen_by(&self, seat: Seat) -> String {
        let view = self.view(Viewer::Seat(seat));
        let board = view.game_view();
        let cards: Vec<_> = board.rows.iter().map(|row| view.card(row.id)).collect();
        format!("{board:?} {cards:?} {:?} {:?} {}", view.briefing(), view.recap(), Value::from(view.json()))
    }

    /// Plays steps that are separated by line ends or semicolons:
    /// - `COMMAND` must be accepted;
    /// - `no COMMAND ~ TEXT` must be refused, with that text in the reason;
    /// - `? PATH = JSON` checks the JSON, in which anything absent is `null`;
    /// - `log TEXT` finds text in the log, and `secret SEAT TEXT` must not find it in that seat's view.
    #[track_caller]
    pub fn play(&mut self, steps: &str) -> &mut Table {
        for step in steps.split(['\n', ';']).map(str::trim).filter(|step| !step.is_empty()) {
            match step.split_once(' ').unwrap_or((step, "")) {
                ("?", check) => {
                    let (path, wanted) = check.split_once(" = ").unwrap();
                    let wanted = serde_json::from_str(wanted).unwrap_or(Value::from(wanted));
                    assert_eq!(self.at(path), wanted, "{step}\n{:#}", self.at("log"));
                }
                ("no", rest) => {
                    let (command, reason) = rest.split_once(" ~ ").unwrap();
                    let refusal: Refusal = self.run(command).expect_err(step);
                    assert!(refusal.to_string().contains(reason), "{step}: refused with: {refusal}");
                }
                ("log", text) => {
                    assert!(self.at("log").to_string().contains(text), "{step}\n{:#}", self.at("log"))
                }
                ("secret", rest) => {
                    let (seat, text) = rest.split_once(' ').unwrap();
                    let seen = self.everything_seen_by(Seat::parse(seat, "seat").unwrap());
                    assert!(!slug(&seen).contains(&slug(text)), "{step}");
                }
                _ => {
                    self.run(step).unwrap_or_else(|refusal| panic!("{step}: {refusal}\n{:#}", self.at("log")))
                }
            }
        }
        self
    }
}

/// Declares tests that each play some steps on a fresh table.
macro_rules! cases {
    ($table:expr; $($name:ident: $steps:expr,)*) => {
        $(#[test] fn $name() { $table.play($steps); })*
    };
}
pub(crate) use cases;

/// Four heroes in round 1 of Strength of Command, with 6 threat.
pub fn round_one() -> Table {
    let mut table = Table::new(FOUR);
    table.play("done");
    table
}

#[track_caller]
pub fn assert_setup_refused(setup: &str, reason: &str) {
    let refusal = Table::with(setup, LIBRARY.clone(), 7).err().expect(setup);
    assert!(refusal.to_string().contains(reason), "{setup}: {refusal}");
}
