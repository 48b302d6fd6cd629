//! The two lines at the top: the round and the score, then the phase and the order of play.

use crate::base::Seat;
use crate::ui::draw::{Canvas, row, take_right, text};
use crate::view::{GameView, Piece, Play, Readiness, Rich, Tone, line};
use ratatui::layout::Rect;

const MOST_ROUND_DOTS: i32 = 12;
/// More activations than this are counted, and not drawn.
const MOST_TURNS: i32 = 40;

/// What the screen adds at the right of each line.
#[derive(Default)]
pub struct Corners {
    /// Its last piece is the time that is left.
    pub clock: Rich,
    pub state: Rich,
    pub guests: Rich,
}

pub fn draw(canvas: &mut Canvas, area: Rect, view: &GameView, corners: &Corners) {
    let mut top = row(area, 0);
    let room = usize::from(top.width);
    let least = text::width(&standing(view, false, false));
    let time_left = &corners.clock[corners.clock.len().saturating_sub(1)..];
    let ways = [
        [&corners.clock[..], &corners.state].concat(),
        [time_left, &corners.state].concat(),
        corners.state.clone(),
        Rich::new(),
    ];
    let corner = text::first_fitting(ways, room.saturating_sub(least));
    canvas.line(take_right(&mut top, text::width(&corner) as u16), &corner);
    let ways = [(true, true), (true, false), (false, true), (false, false)]
        .into_iter()
        .map(|(title, dots)| standing(view, title, dots));
    canvas.line(top, &text::first_fitting(ways, top.width.into()));

    let mut second = row(area, 1);
    canvas.line(take_right(&mut second, text::width(&corners.guests) as u16), &corners.guests);
    let tracker = &view.tracker;
    let is_acting = view.rows.iter().any(|row| row.readiness == Readiness::Acting);
    let picture = match &tracker.play {
        Some(play) => text::first_fitting(
            (0..=5).rev().map(|detail| order_of_play(play, is_acting, detail)),
            second.width.into(),
        ),
        None if view.is_over || view.rows.is_empty() => {
            [line(" "), tracker.status.clone(), line("  "), tracker.ready.clone()].concat()
        }
        None => [line(" "), tracker.status.clone()].concat(),
    };
    canvas.line(second, &picture);
}

fn standing(view: &GameView, with_title: bool, with_dots: bool) -> Rich {
    let tracker = &view.tracker;
    let mut pieces = line(" ");
    pieces.extend(with_title.then(|| Tone::Strong.of(format!("{}  ", view.title))));
    if tracker.round > 0 {
        let limit = tracker.limit.map(|limit| format!("/{limit}")).unwrap_or_default();
        pieces.extend([Tone::Plain.of("Round "), Tone::Strong.of(format!("{}{limit} ", tracker.round))]);
        let dots = |limit: i32| {
            (1..=limit)
                .map(|round| if round <= tracker.round { '●' } else { '○' })
                .chain([' '])
                .collect::<String>()
        };
        pieces.extend(
            tracker
                .limit
                .filter(|limit| with_dots && *limit <= MOST_ROUND_DOTS)
                .map(|limit| Tone::Info.of(dots(limit))),
        );
        pieces.push(Tone::Plain.of(" "));
    }
    [pieces, tracker.score.clone(), line(" ")].concat()
}

fn initial(side: Seat) -> char {
    side.title().chars().find(char::is_ascii_digit).or(side.title().chars().next()).unwrap_or(' ')
}

/// The sides take turns until one has nobody left.
fn turns(first: Seat, [own, other]: [i32; 2]) -> impl Iterator<Item = Seat> {
    (0..own.max(other))
        .flat_map(move |turn| [(turn < own).then_some(first), (turn < other).then_some(first.opponent())])
        .flatten()
}

fn order_of_play(play: &Play, is_acting: bool, detail: u8) -> Rich {
    let mut pieces = line(" ");
    for (index, name) in
        play.phases.iter().enumerate().filter(|(index, _)| detail > 3 || *index == play.phase)
    {
        pieces.extend((index > 0 && detail > 3).then(|| Tone::Muted.of("›")));
        pieces.push(
            if index == play.phase { Tone::Chip(Seat::Watch) } else { Tone::Muted }.of(format!(" {name} ")),
        );
    }
    pieces.push(Tone::Plain.of("  "));
    let Some(first) = play.turn else { return [pieces, play.now.clone()].concat() };
    let chip = |side: Seat| -> [Piece; 2] {
        let (pad, gap) = match detail {
            5 => (" ", " "),
            3 | 4 => ("", " "),
            _ => ("", ""),
        };
        [Tone::Chip(side).of(format!("{pad}{}{pad}", initial(side))), Tone::Plain.of(gap)]
    };
    if detail > 0 && play.done + play.left[0] + play.left[1] <= MOST_TURNS {
        pieces.extend([
            Tone::Muted.of("○".repeat(play.done.max(0) as usize)),
            Tone::Key.of(if is_acting { "▶" } else { "›" }),
        ]);
        pieces.extend(turns(first, play.left).flat_map(chip));
    } else {
        let counts = [first, first.opponent()].into_iter().zip(play.left);
        pieces.extend(counts.flat_map(|(side, left)| {
            [Tone::Chip(side).of(side.title()), Tone::Plain.of(format!(" {left} left "))]
        }));
    }
    if detail > 1 {
        pieces.push(Tone::Plain.of(" "));
        pieces.extend(play.now.iter().cloned());
    }
    pieces
}
