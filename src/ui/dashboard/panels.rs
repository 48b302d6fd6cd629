//! Several panels in one box.

use crate::ui::draw::{Canvas, row, take_top, text};
use crate::view::{Panel, Rich, Tone};
use ratatui::layout::Rect;

/// With the box, in a place of this width.
pub fn height(panels: &[&Panel], width: u16) -> u16 {
    let lines = panels
        .iter()
        .map(|panel| 1 + text::wrap_all(&panel.lines, usize::from(width).saturating_sub(2)).len());
    lines.sum::<usize>().min(999) as u16 + 1
}

/// When the box is short, each keeps its first lines. Returns whether anything is left out.
pub fn draw(canvas: &mut Canvas, area: Rect, panels: &[&Panel]) -> bool {
    let Some(first) = panels.first() else { return false };
    let mut inner = canvas.boxed(area, &first.title, Tone::Muted);
    let (room, width) = (usize::from(inner.height), usize::from(inner.width));
    let wrap = |panel: &&Panel| text::wrap_all(&panel.lines[..panel.lines.len().min(room + 1)], width);
    // A panel that has no line below its divider gives its room to those before it.
    let kept = if first.is_vital { wrap(first).len().saturating_sub(1) } else { 0 };
    let shown = room.saturating_sub(kept).div_ceil(2).clamp(1, panels.len());
    let wrapped: Vec<Vec<Rich>> = panels[..shown].iter().map(wrap).collect();
    let mut heights: Vec<usize> = wrapped.iter().map(Vec::len).collect();
    while heights.iter().sum::<usize>() + heights.len() - 1 > room
        && let Some(tallest) = heights
            .iter_mut()
            .skip(usize::from(first.is_vital && shown > 1))
            .filter(|height| **height > 1)
            .max()
    {
        *tallest -= 1;
    }
    let mut is_cut = shown < panels.len();
    for (index, (lines, height)) in wrapped.iter().zip(heights).enumerate() {
        if index > 0 {
            canvas.divider(take_top(&mut inner, 1), &panels[index].title);
        }
        let place = take_top(&mut inner, height as u16);
        canvas.lines(place, lines);
        if let Some(last) = usize::from(place.height).checked_sub(1).filter(|last| last + 1 < lines.len()) {
            canvas.line(row(place, last), &[&lines[last][..], &[Tone::Muted.of(" …")]].concat());
            is_cut = true;
        }
    }
    is_cut
}
