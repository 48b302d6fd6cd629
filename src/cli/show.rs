//! `holotable show`.

use super::output;
use crate::base::Viewer;
use crate::base::text::joined;
use crate::content::Library;
use crate::session::{Logged, SeatView, Session};
use crate::view::{Dialog, Readiness, Row, plain};
use color_eyre::eyre::Result;
use std::path::Path;

pub fn print(file: &Path, seat: Option<String>, json: bool, library: &Library) -> Result<()> {
    let (history, notices) = Session::peek(file)?;
    notices.iter().for_each(output::warn);
    let seat = seat.map(|seat| SeatView::new(&history, library, Viewer::PUBLIC).seat(&seat)).transpose()?;
    let view = SeatView::new(&history, library, seat.into());
    Ok(if json { output::print_json(&view.json().into()) } else { output::print(text(&view)) }?)
}

pub fn export(file: &Path, secrets: bool, mission: Option<&str>, library: &Library) -> Result<()> {
    let (history, notices) = Session::peek(file)?;
    notices.iter().for_each(output::warn);
    let view = SeatView::new(&history, library, if secrets { Viewer::Everything } else { Viewer::PUBLIC });
    if secrets {
        crate::system::disk::keep_output_private();
    }
    Ok(output::print(view.markdown(mission)?.lines())?)
}

fn text(view: &SeatView) -> Vec<String> {
    let game_view = view.game_view();
    let tracker = &game_view.tracker;
    let limit = tracker.limit.map(|limit| format!(" of {limit}")).unwrap_or_default();
    let round = if tracker.round > 0 { format!("Round {}{limit}. ", tracker.round) } else { String::new() };
    let mut lines =
        vec![format!("{}. {round}{}", game_view.title, plain(&tracker.status)), plain(&tracker.ready)];
    let mut section = |title: &str, body: Vec<String>| {
        lines.extend([String::new(), title.into()]);
        lines.extend(body.into_iter().map(|line| format!("  {line}")));
    };
    let widest = game_view.rows.iter().map(|row| row.name.len()).max().unwrap_or(0);
    section(
        game_view.rows_title,
        game_view
            .rows
            .iter()
            .map(|row| row_text(row, widest, game_view.strain_name))
            .chain(game_view.page.iter().map(|line| plain(line)))
            .collect(),
    );
    for panel in &game_view.panels {
        section(&panel.title, panel.lines.iter().map(|line| plain(line)).collect());
    }
    section("Log", view.log().map(Logged::text).collect());
    lines.extend(game_view.dialog.iter().flat_map(question));
    lines
}

fn row_text(row: &Row, name_width: usize, strain_name: &str) -> String {
    let readiness = match row.readiness {
        Readiness::Ready => "ready",
        Readiness::ReadyTwice => "ready x2",
        Readiness::Acting => "acting",
        Readiness::Exhausted => "exhausted",
        Readiness::Never => "",
    };
    let strain =
        row.strain.map(|(strain, limit)| format!("{strain_name} {strain}/{limit}  ")).unwrap_or_default();
    let tags = joined(row.tags.iter().map(|tag| &tag.long), " ");
    format!(
        "{:name_width$}  {readiness:9}  health {}/{}  {strain}{tags}",
        row.name, row.health.0, row.health.1
    )
}

/// The open question, with the commands that answer it.
pub fn question(dialog: &Dialog) -> Vec<String> {
    let owner = dialog.owner.map(|seat| format!(" for {seat}")).unwrap_or_default();
    let mut lines = vec![format!("Question{owner}: {}", dialog.title)];
    lines.extend(dialog.lines.iter().map(|line| format!("  {}", plain(line))));
    lines.extend(
        dialog
            .forecast
            .iter()
            .flat_map(|forecast| forecast.work_out())
            .map(|line| format!("  {}", plain(&line))),
    );
    lines.extend((!dialog.prompt.is_empty()).then(|| format!("  {}", dialog.prompt)));
    lines.extend(
        dialog.faces.iter().map(|face| format!("  `face {}`: {} {}", face.key, face.text, face.foot)),
    );
    let offers = dialog.offers.iter().filter(|offer| !offer.label.is_empty());
    lines.extend(
        offers.map(|offer| format!("  `{}`: {}", crate::command::synopsis(&offer.template), offer.label)),
    );
    lines
}
