//! A game in memory, and the steps that rule cases are made of.

use super::FOUR;
use crate::base::names::Keyword;
use crate::base::text::{joined, slug};
use crate::base::{Actor, Ruling, Seat, Viewer};
use crate::content::Library;
use crate::content::files::dialect;
use crate::session::review::Review;
use crate::session::{self, History, Record, SeatView, Start, Submission};
use serde_json::Value;
use std::sync::{Arc, LazyLock};

pub static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| Arc::new(Library::shipped()));

#[derive(Clone)]
pub struct Table {
    pub history: History,
    pub library: Arc<Library>,
    /// The save that the game would have.
    pub save: String,
    /// If wanted, the game before each of the rival's steps.
    pub before_steps: Option<Vec<crate::game::Game>>,
}

impl Table {
    pub fn new(setup: &str) -> Table {
        Table::with(setup, LIBRARY.clone(), 7).unwrap()
    }

    pub fn with(setup: &str, library: Arc<Library>, seed: u64) -> Ruling<Table> {
        Table::altered(setup, library, seed, |_| {})
    }

    /// `alter` may change the game as it was set up, before anything is played.
    pub fn altered(setup: &str, library: Arc<Library>, seed: u64, alter: fn(&mut Start)) -> Ruling<Table> {
        let (setup, forced) = crate::cli::parse_setup(setup, &library)?;
        let mut start = session::start(&setup, seed, forced, 0, &library)?;
        alter(&mut start);
        let save = session::header() + &session::encode(0, &start, &start.account).unwrap();
        let mut table = Table { history: History::new(start), library, save, before_steps: None };
        table.let_the_rival_play();
        Ok(table)
    }

    pub fn submit(&mut self, submission: Submission) -> Ruling {
        let (entry, _) = self.history.plan(submission, Default::default(), &self.library)?;
        self.append(entry);
        self.let_the_rival_play();
        Ok(())
    }

    fn append(&mut self, entry: session::JournalEntry) {
        self.save += &session::encode(self.history.length(), &entry, &entry.account).unwrap();
        self.history.apply(entry).unwrap();
    }

    fn let_the_rival_play(&mut self) {
        thread_local!(static LOOKUPS: crate::assault::field::rival::Lookups = Default::default());
        let mut steps = 0;
        while let Some(entry) = LOOKUPS.with(|lookups| self.history.rivals_entry(&self.library, lookups)) {
            self.before_steps.iter_mut().for_each(|games| games.push(self.history.game().clone()));
            self.append(entry);
            steps += 1;
            assert!(steps < 600, "The rival goes in circles: {}", &self.save[self.save.len() - 3000..]);
        }
    }

    /// Runs a command. `rebel> COMMAND` runs it for one seat, `shared> COMMAND` where the whole table sees it, and
    /// `screen> COMMAND` at a dashboard.
    pub fn run(&mut self, line: &str) -> Ruling {
        let (who, line) = line.split_once("> ").unwrap_or(("", line));
        let actor = Actor {
            seat: Seat::parse(who, "seat").ok(),
            shared_screen: who == "shared",
            at_dashboard: who == "screen",
        };
        self.submit(Submission { actor, line, answers: None })
    }

    pub fn view(&self, viewer: Viewer) -> SeatView<'_> {
        SeatView::new(&self.history, &self.library, viewer)
    }

    pub fn review(&self, viewer: Viewer) -> Review {
        Review::new(
            Record { history: self.history.clone(), save: self.save.clone().into() },
            self.library.clone(),
            viewer,
        )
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
        let shown = view.game_view();
        let cards: Vec<_> = shown.rows.iter().map(|row| view.card(row.id)).collect();
        let json = Value::from(view.json());
        format!(
            "{shown:?} {cards:?} {:?} {:?} {json} {:?}",
            view.briefing(),
            view.recap(),
            self.accounts_for(seat)
        )
    }

    /// Plays one step, as `tests/cases/README.md` describes them.
    pub fn step(&mut self, step: &str) -> Result<(), String> {
        let fault = match step.split_once(' ').unwrap_or((step, "")) {
            ("?", check) => {
                let (path, wanted) = check.split_once(" = ").ok_or("write `? PATH = JSON`")?;
                let (found, wanted) =
                    (self.at(path), serde_json::from_str(wanted).unwrap_or(Value::from(wanted)));
                (found != wanted).then(|| format!("it is {found}"))
            }
            ("no", rest) => {
                let (command, reason) = rest.split_once(" ~ ").ok_or("write `no COMMAND ~ TEXT`")?;
                match self.run(command) {
                    Ok(()) => Some("it was accepted".into()),
                    Err(refusal) => {
                        (!refusal.to_string().contains(reason)).then(|| format!("refused with: {refusal}"))
                    }
                }
            }
            ("rounds", count) => (0..count.parse().map_err(|_| "write `rounds NUMBER`")?)
                .find_map(|_| self.play_round().err())
                .map(|refusal| refusal.to_string()),
            ("log", text) => (!self.at("log").to_string().contains(text)).then(|| "no line says so".into()),
            ("emitted", text) => {
                let events = self.events();
                (!events.contains(text)).then(|| format!("the events are:\n{events}"))
            }
            ("secret", rest) => {
                let (seat, text) = rest.split_once(' ').ok_or("write `secret SEAT TEXT`")?;
                let seen = self
                    .everything_seen_by(Seat::parse(seat, "seat").map_err(|refusal| refusal.to_string())?);
                slug(&seen).contains(&slug(text)).then(|| "that seat can see it".into())
            }
            _ => self.run(step).err().map(|refusal| format!("refused with: {refusal}")),
        };
        fault.map_or(Ok(()), |fault| Err(format!("{step}\n{fault}\nThe log: {:#}", self.at("log"))))
    }

    /// Ends the round, and closes every question that follows.
    fn play_round(&mut self) -> Ruling {
        if !self.view(Viewer::PUBLIC).game_view().is_over {
            self.run("next")?;
        }
        while self.view(Viewer::Everything).dialog().is_some() {
            self.run("done")?;
        }
        Ok(())
    }

    /// Plays steps that are separated by line ends or semicolons.
    #[track_caller]
    pub fn play(&mut self, steps: &str) -> &mut Table {
        for step in steps.split(['\n', ';']).map(str::trim).filter(|step| !step.is_empty()) {
            if let Err(fault) = self.step(step) {
                panic!("{fault}");
            }
        }
        self
    }

    /// The events in the save, one a line, as it spells them.
    pub fn events(&self) -> String {
        let events = session::accounts(&self.save).into_iter().flat_map(|account| account.events);
        joined(events.map(|event| dialect().to_string(&event.is).unwrap()), "\n")
    }

    /// The commands and events in the save that a seat may read.
    pub fn accounts_for(&self, seat: Seat) -> Vec<String> {
        let is_for = |only: Option<Seat>| only.is_none_or(|only| only == seat);
        let mut lines = Vec::new();
        for account in session::accounts(&self.save) {
            lines.extend(account.command.filter(|command| is_for(command.only)).map(|command| command.is));
            lines.extend(
                account
                    .events
                    .iter()
                    .filter(|event| is_for(event.only))
                    .map(|event| format!("{:?}", event.is)),
            );
        }
        lines
    }
}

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
