//! The start screen: resume a game, or set one up.

mod builder;
mod collection;
mod wizard;

pub use collection::CollectionScreen;

pub use builder::SavedArmies;
pub use wizard::{Progress, Wizard};

use super::draw::{Canvas, hint, row, text};
use super::input::{Event, Key};
use super::picker::Picker;
use crate::army_list::ListGame;
use crate::base::Viewer;
use crate::base::text::{counted, joined, only_if};
use crate::content::Library;
use crate::game::GameKind;
use crate::home::Home;
use crate::session::{SeatView, Session};
use crate::view::{Choice, Rich, Tone, plain};
use ratatui::layout::{Constraint, Rect};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Only the latest saves are read to describe them, so that a long list does not slow the start.
const DESCRIBED: usize = 4;
const DESCRIBED_BYTES: u64 = 300_000;
const NAMED_FIGURES: usize = 2;

#[derive(Clone, Debug)]
pub enum Wish {
    Resume(PathBuf),
    New(GameKind),
    Solo(GameKind),
    Armies(ListGame),
    Collection,
    Practice,
    Quit,
}

pub struct Start {
    wishes: Vec<Wish>,
    picker: Picker,
    pub problems: Vec<String>,
}

impl Start {
    pub fn new(home: &Home, library: &Library, problems: Vec<String>) -> Start {
        let mut saves =
            home.saves(Session::newest_files()).into_iter().enumerate().map(|(index, (path, time))| {
                let summary = if index < DESCRIBED { describe(&path, library) } else { None };
                let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                let (title, state) =
                    summary.map_or((file, String::new()), |(title, state)| (title, format!("{state}, ")));
                (Wish::Resume(path), format!("Resume {title}"), format!("{state}{}", age(time)))
            });
        let mut items: Vec<(Wish, String, String)> = saves.by_ref().take(DESCRIBED).collect();
        let fixed = [
            (Wish::New(GameKind::Mission), "New mission", "Imperial Assault: one campaign mission"),
            (
                Wish::New(GameKind::Campaign),
                "New campaign",
                "Imperial Assault: a campaign log, week after week",
            ),
            (Wish::New(GameKind::Skirmish), "New skirmish", "Imperial Assault: two armies, to 40 VPs"),
            (Wish::New(GameKind::Legion), "New Legion game", "The original six-round edition"),
            (Wish::Solo(GameKind::Mission), "Solo mission", "Alone or together: Holotable plays the Empire"),
            (Wish::Solo(GameKind::Campaign), "Solo campaign", "The same, with its XP and Agendas"),
            (Wish::Solo(GameKind::Skirmish), "Solo skirmish", "Try an army against Holotable, on its board"),
            (Wish::Armies(ListGame::Assault), "Armies", "Build, import and export skirmish armies"),
            (Wish::Armies(ListGame::Legion), "Legion armies", "The same for Legion, original edition"),
            (Wish::Practice, "Practice", "Five minutes that teach the keys"),
            (Wish::Collection, "Collection", "The boxes and packs that you own"),
            (Wish::Quit, "Quit", ""),
        ];
        items.extend(fixed.map(|(wish, label, detail)| (wish, label.into(), detail.into())));
        items.extend(saves);
        let choices = items
            .iter()
            .enumerate()
            .map(|(index, (_, label, detail))| Choice::new(index.to_string(), label).detail(detail))
            .collect();
        Start {
            wishes: items.into_iter().map(|(wish, ..)| wish).collect(),
            picker: Picker::new(choices),
            problems,
        }
    }

    pub fn handle(&mut self, event: &Event) -> Option<Wish> {
        match event {
            Event::Key(Key::Enter) => {
                return self.wishes.get(self.picker.current()?.template.parse::<usize>().ok()?).cloned();
            }
            Event::Key(Key::Esc) if self.picker.query.text().is_empty() => return Some(Wish::Quit),
            Event::Key(Key::Esc) => self.picker.clear_query(),
            _ => self.picker.handle(event),
        }
        None
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let head = [
            vec![Tone::Key.of("H O L O T A B L E")],
            vec![Tone::Muted.of("Keeps the numbers beside your game. Every entry is saved as you make it.")],
        ];
        let keys = vec![hint("↑↓", "move"), hint("Enter", "choose"), hint("Esc", "quit")];
        let inner = page(canvas, area, "Start", &head, &self.problems, keys);
        canvas.picker(inner, &self.picker, |_| Tone::Plain.of(" "));
    }
}

/// Draws the frame of a full-screen list: a head, a box, any problems and the keys. Returns the box's inside.
pub fn page(
    canvas: &mut Canvas,
    area: Rect,
    title: &str,
    head: &[Rich],
    problems: &[String],
    keys: Vec<Rich>,
) -> Rect {
    let area = area.centered(Constraint::Length(100), Constraint::Length(36));
    let text_area = Rect { x: area.x + 1, width: area.width - 2, ..area };
    let room = usize::from(text_area.width);
    let mut head = text::wrap_all(head, room);
    head.truncate(usize::from(area.height) / 3);
    let mut foot =
        text::wrap_all(&problems.iter().map(|problem| vec![Tone::Bad.of(problem)]).collect::<Vec<_>>(), room);
    foot.truncate(usize::from(area.height) / 4);
    foot.extend(text::flow(keys, room).into_iter().take(2));
    canvas.lines(text_area, &head);
    for (index, line) in foot.iter().enumerate() {
        canvas.line(row(text_area, usize::from(area.height) - foot.len() + index), line);
    }
    let height = area.height.saturating_sub((head.len() + foot.len()) as u16);
    canvas.boxed(Rect { y: area.y + head.len() as u16, height, ..area }, title, Tone::Muted)
}

/// A save's title and where it stands.
fn describe(path: &Path, library: &Library) -> Option<(String, String)> {
    path.metadata().ok().filter(|metadata| metadata.len() <= DESCRIBED_BYTES)?;
    let game_view =
        SeatView::new(&Session::peek(path).ok()?.0, library, Viewer::PUBLIC).game_view_for_a_screen();
    let status = plain(&game_view.tracker.status);
    let phase = status.split(':').next().unwrap_or_default().trim_end_matches('.');
    let title = if game_view.series.is_empty() {
        game_view.title
    } else {
        format!("{}: {}", game_view.series, game_view.title)
    };
    let mut state = if game_view.tracker.round > 0 {
        format!("round {}, {phase}", game_view.tracker.round)
    } else {
        phase.into()
    };
    // Two games of one mission differ in who plays them.
    let mut first_side = game_view.rows.chunk_by(|a, b| a.side == b.side).next().unwrap_or_default().to_vec();
    first_side.dedup_by(|a, b| a.title == b.title);
    let names = first_side
        .iter()
        .take(NAMED_FIGURES)
        .map(|row| if row.short.is_empty() { &row.title } else { &row.short });
    state += &only_if(
        !first_side.is_empty() && game_view.series.is_empty(),
        format!(" ({})", joined(names, ", ")),
    );
    Some((title, state))
}

fn age(time: SystemTime) -> String {
    match time.elapsed().map_or(0, |elapsed| elapsed.as_secs() / 60) {
        0 => "just now".into(),
        minutes @ ..60 => format!("{} ago", counted(minutes, "minute")),
        minutes @ ..1440 => format!("{} ago", counted(minutes / 60, "hour")),
        minutes => format!("{} ago", counted(minutes / 1440, "day")),
    }
}
