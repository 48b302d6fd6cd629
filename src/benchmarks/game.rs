//! The game that the benchmarks play, at any length.

use super::Outcome;
use crate::assault::army::Army;
use crate::assault::mission::MissionSetup;
use crate::assault::skirmish::{MissionChoice, SkirmishSetup};
use crate::base::{Seat, Viewer};
use crate::content::Library;
use crate::game::Setup;
use crate::legion;
use crate::session::{Session, Submission};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

const FIGURES: usize = 40;

const ARMIES: [&str; 2] =
    [include_str!("../../tests/armies/vader.txt"), include_str!("../../tests/armies/han.txt")];

/// Leaves the game as it found it, so it can be repeated for ever.
const ROUTINE: [&str; 10] = [
    "damage gaarkhan 2",
    "damage tress-hacnua 3",
    "condition fenn-signis +stunned",
    "damage stormtrooper.1a 1",
    "threat +2",
    "heal gaarkhan 2",
    "heal tress-hacnua 3",
    "condition fenn-signis -stunned",
    "heal stormtrooper.1a 1",
    "threat -2",
];

/// Fenn late in a campaign, and an Empire with something to say about his attack.
const UPGRADES: [&str; 10] = [
    "give fenn-signis dlt-19",
    "give fenn-signis plasma-cell",
    "give fenn-signis trench-fighter",
    "give fenn-signis weapon-expert",
    "give fenn-signis rebel-elite",
    "give fenn-signis superior-positioning",
    "give fenn-signis combat-vambrace",
    "give fenn-signis extra-ammunition",
    "give imperial imperial-dedication",
    "give stormtrooper.1 assault-armor",
];

const MEETING: [&str; 6] = [
    "zone p1 red",
    "place darth-vader k7",
    "place emperor-palpatine,thrawn,death-trooper-elite,death-trooper-skirmish,imperial-officer near o6",
    "place han-solo,alliance-ranger-elite,gideon-argus near g6",
    "place c-3po,r2-d2,hera-syndulla,alliance-smuggler near h11",
    "activate darth-vader",
];

/// Strength of Command with four heroes, at its first activation.
pub(super) fn mission(path: &Path, library: Arc<Library>) -> Outcome<Session> {
    begin("strength-of-command", path, library)
}

fn begin(mission: &str, path: &Path, library: Arc<Library>) -> Outcome<Session> {
    let heroes = ["gaarkhan", "jyn-odan", "fenn-signis", "tress-hacnua"].map(|name| library.hero(name));
    let setup = Setup::Mission(MissionSetup {
        script: library.mission(mission)?,
        heroes: heroes.into_iter().collect::<Result<_, _>>()?,
        threat_level: 3,
        ..Default::default()
    });
    let mut session = Session::create(path, &setup, 1, false, library)?;
    while session.view(Viewer::PUBLIC).dialog().is_some() {
        enter(&mut session, "done")?;
    }
    Ok(session)
}

pub(super) fn enter(session: &mut Session, line: &str) -> Outcome<()> {
    session.submit(Submission { line, ..Default::default() })?;
    Ok(())
}

/// A save of that mission with 40 figures. It is kept in memory, where a sync costs nothing.
pub struct Save {
    pub(super) folder: TempDir,
    pub(super) library: Arc<Library>,
}

impl Save {
    /// Plays this many commands once the figures are deployed.
    pub fn after(commands: usize) -> Outcome<Save> {
        let save = Save { folder: folder_in_memory()?, library: Arc::new(Library::shipped()) };
        let mut session = mission(&save.path(), save.library.clone())?;
        for group in ["stormtrooper"; 10].into_iter().chain(["imperial-officer"; 2]) {
            enter(&mut session, &format!("force deploy {group}"))?;
        }
        if session.view(Viewer::PUBLIC).game_view().rows.len() != FIGURES {
            return Err(format!("the game does not have {FIGURES} figures").into());
        }
        ROUTINE.iter().cycle().take(commands).try_for_each(|line| enter(&mut session, line))?;
        Ok(save)
    }

    /// The shipped mission with the most events, as it begins.
    pub fn longest_script() -> Outcome<Save> {
        let save = Save { folder: folder_in_memory()?, library: Arc::new(Library::shipped()) };
        let scripts = save.library.missions().values().map(|script| save.library.whole(script));
        let longest = scripts.max_by_key(|script| script.events.len()).ok_or("there is no mission")?;
        begin(&longest.id, &save.path(), save.library.clone())?;
        Ok(save)
    }

    /// Two full armies, in the first activation, with five cards in the hand of P1.
    pub fn skirmish() -> Outcome<Save> {
        Save::two_armies("weapons-project", false, &["done", "draw p1 1", "activate darth-vader"])
    }

    /// Those armies in sight of each other on Lothal Wastes, with Darth Vader about to move.
    pub fn on_a_board() -> Outcome<Save> {
        Save::two_armies("blitz", true, &MEETING)
    }

    fn two_armies(mission: &str, has_board: bool, lines: &[&str]) -> Outcome<Save> {
        let save = Save { folder: folder_in_memory()?, library: Arc::new(Library::shipped()) };
        let [first, second] =
            ARMIES.map(|list| Army::parse(list, &save.library).map_err(|faults| faults.concat()));
        let setup = Setup::Skirmish(SkirmishSetup {
            mission: MissionChoice::Named(save.library.skirmish(mission)?),
            armies: [first?, second?],
            initiative: Some(Seat::P1),
            holds_decks: true,
            has_board,
            ..Default::default()
        });
        let mut session = Session::create(&save.path(), &setup, 1, false, save.library.clone())?;
        lines.iter().try_for_each(|line| enter(&mut session, line))?;
        Ok(save)
    }

    /// Two upgraded armies of 800 points, with the Snowtroopers activating.
    pub fn legion() -> Outcome<Save> {
        let save = Save { folder: folder_in_memory()?, library: Arc::new(Library::shipped()) };
        let lists = [
            include_str!("../../tests/armies/empire-800.txt"),
            include_str!("../../tests/armies/rebel-800.txt"),
        ];
        let [blue, red] = lists
            .map(|list| legion::army::Army::parse(list, &save.library).map_err(|faults| faults.concat()));
        let setup = Setup::Legion(legion::LegionSetup { armies: [blue?, red?], ..Default::default() });
        let mut session = Session::create(&save.path(), &setup, 1, false, save.library.clone())?;
        ["next", "activate snowtroopers"].iter().try_for_each(|line| enter(&mut session, line))?;
        Ok(save)
    }

    /// The fresh game, with cards that make offers in an attack of Fenn's.
    pub fn upgraded() -> Outcome<Save> {
        let save = Save::after(0)?;
        let mut game = save.resume()?;
        UPGRADES.iter().try_for_each(|line| game.enter(line))?;
        Ok(save)
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().join("game.ron")
    }

    pub fn resume(&self) -> Outcome<Resumed> {
        Ok(Resumed(Session::open(&self.path(), self.library.clone())?))
    }
}

pub struct Resumed(pub(super) Session);

impl Resumed {
    pub fn enter(&mut self, line: &str) -> Outcome<()> {
        enter(&mut self.0, line)
    }
}

#[cfg(target_os = "linux")]
fn folder_in_memory() -> std::io::Result<TempDir> {
    tempfile::tempdir_in("/dev/shm")
}

/// Elsewhere, point the system's temporary folder at a RAM disk.
#[cfg(not(target_os = "linux"))]
fn folder_in_memory() -> std::io::Result<TempDir> {
    tempfile::tempdir()
}
