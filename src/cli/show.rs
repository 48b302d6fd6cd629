//! The subcommands that only read a save: `show`, `export` and `review`.

use super::output;
use crate::base::text::joined;
use crate::base::{Ruling, Viewer};
use crate::content::Library;
use crate::session::review::Review;
use crate::session::{Logged, SeatView, Session};
use crate::view::{Dialog, Forecast, Lettering, Readiness, Row, plain};
use color_eyre::eyre::Result;
use std::path::Path;
use std::sync::Arc;

pub fn print(file: &Path, seat: Option<String>, json: bool, library: &Library) -> Result<()> {
    let (history, notices) = Session::peek(file)?;
    notices.iter().for_each(output::warn);
    let public = SeatView::new(&history, library, Viewer::PUBLIC);
    let seat = seat.map(|seat| public.seat(&seat)).transpose()?;
    let view = SeatView::new(&history, library, public.viewer_for(seat));
    Ok(if json { output::print_json(&view.json().into()) } else { output::print(text(&view)) }?)
}

fn open_review(
    file: &Path,
    library: Arc<Library>,
    viewer: impl FnOnce(SeatView) -> Ruling<Viewer>,
) -> Result<Review> {
    let (record, notices) = Session::peek_record(file)?;
    notices.iter().for_each(output::warn);
    let viewer = viewer(SeatView::new(&record.history, &library, Viewer::PUBLIC))?;
    Ok(Review::new(record, library, viewer))
}

pub fn export(file: &Path, secrets: bool, mission: Option<&str>, library: Arc<Library>) -> Result<()> {
    let review =
        open_review(file, library, |_| Ok(if secrets { Viewer::Everything } else { Viewer::PUBLIC }))?;
    if secrets {
        crate::system::disk::keep_output_private();
    }
    Ok(output::print(review.markdown(mission)?.lines())?)
}

pub fn slip(file: &Path, library: &Library) -> Result<()> {
    let (history, notices) = Session::peek(file)?;
    notices.iter().for_each(output::warn);
    Ok(output::print(SeatView::new(&history, library, Viewer::PUBLIC).slip()?.lines())?)
}

pub fn review(file: &Path, seat: Option<String>, json: bool, library: Arc<Library>) -> Result<()> {
    let review = open_review(file, library, |view| {
        Ok(view.viewer_for(seat.map(|seat| view.seat(&seat)).transpose()?))
    })?;
    if json {
        return Ok(output::print_json(&review.json().into())?);
    }
    let pages = review.text(None).into_iter().flat_map(|(title, lines)| {
        [String::new(), title.into()].into_iter().chain(lines.into_iter().map(|line| format!("  {line}")))
    });
    Ok(output::print(pages.skip(1))?)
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
    if let Some(outlook) = dialog.forecast.as_ref().map(Forecast::work_out) {
        lines.extend(
            outlook.lines.iter().chain(&outlook.sparkline()).map(|line| format!("  {}", plain(line))),
        );
    }
    lines.extend((!dialog.prompt.is_empty()).then(|| format!("  {}", dialog.prompt)));
    lines.extend(dialog.faces.iter().map(|face| {
        format!("  `face {}`: {} {}", face.key, Lettering::Words.spell(face.symbols), face.accuracy())
    }));
    let offers = dialog.offers.iter().filter(|offer| !offer.label.is_empty());
    lines.extend(
        offers.map(|offer| format!("  `{}`: {}", crate::command::synopsis(&offer.template), offer.label)),
    );
    lines
}
