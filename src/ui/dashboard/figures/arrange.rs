//! Which figure goes on which line of which box. Only the figures and the window decide that, so no step of an
//! entry can move a row.

use crate::base::Seat;
use crate::view::Row;
use std::ops::Range;

/// The least widths of a box, with its border.
const WIDE: usize = 38;
const NARROW: usize = 26;
const MOST_ON_A_LINE: usize = 3;
/// A side is not spread over more boxes to be lower than this.
const LOW_ENOUGH: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A line for each figure.
    Full,
    /// A line for each group.
    Folded,
    /// A line for each figure, in boxes with no room for spaces or meters.
    Narrow,
}

pub enum Line {
    /// Where a second side, or the objects, begin within a box.
    Heading(Option<Seat>),
    Figures(Range<usize>),
}

pub struct Column {
    pub side: Option<Seat>,
    pub lines: Vec<Line>,
}

pub struct Arrangement {
    pub form: Form,
    /// There are more than `across` only if not all can be shown at once.
    pub columns: Vec<Column>,
    pub across: usize,
    pub height: usize,
    /// How many roomier ways were passed over.
    pub crowding: usize,
}

/// The rows of each line, with the objects after whichever side has fewer lines.
fn line_ranges(rows: &[Row], form: Form) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        match ranges.last_mut() {
            Some(last)
                if form == Form::Folded
                    && last.len() < MOST_ON_A_LINE
                    && row.is_grouped_with(&rows[last.start]) =>
            {
                last.end += 1
            }
            _ => ranges.push(index..index + 1),
        }
    }
    let count = |side: Option<Seat>| ranges.iter().filter(|range| rows[range.start].side == side).count();
    let (first, objects) =
        (rows.first().and_then(|row| row.side).map_or(0, |side| count(Some(side))), count(None));
    if 2 * first + objects < ranges.len() {
        ranges[first..].rotate_right(objects);
    }
    ranges
}

/// Fills boxes of one height in turn. `is_tidy` starts each side in a new box, and parts no group.
fn pour(rows: &[Row], ranges: &[Range<usize>], height: usize, is_tidy: bool) -> Vec<Column> {
    let (mut columns, mut previous): (Vec<Column>, Option<&Row>) = (Vec::new(), None);
    for (index, range) in ranges.iter().enumerate() {
        let row = &rows[range.start];
        let is_new_side = previous.is_some_and(|previous| previous.side != row.side);
        let together = match previous {
            Some(previous) if row.is_grouped_with(previous) || !is_tidy => 1,
            _ => {
                1 + ranges[index + 1..]
                    .iter()
                    .take_while(|next| row.is_grouped_with(&rows[next.start]))
                    .count()
            }
        };
        let wanted = together.min(height) + usize::from(is_new_side);
        let is_apart = is_tidy && is_new_side && row.side.is_some();
        match columns.last_mut().filter(|column| !is_apart && column.lines.len() + wanted <= height) {
            Some(column) => {
                column.lines.extend(is_new_side.then_some(Line::Heading(row.side)));
                column.lines.push(Line::Figures(range.clone()));
            }
            None => columns.push(Column { side: row.side, lines: vec![Line::Figures(range.clone())] }),
        }
        previous = Some(row);
    }
    columns
}

fn lowest(rows: &[Row], form: Form, across: usize, is_tidy: bool, most: usize) -> Option<Arrangement> {
    let ranges = line_ranges(rows, form);
    (ranges.len().div_ceil(across).max(LOW_ENOUGH.min(most)).max(1)..=most).find_map(|height| {
        let columns = pour(rows, &ranges, height, is_tidy);
        let height = columns.iter().map(|column| column.lines.len()).max().unwrap_or(0);
        (columns.len() <= across).then_some(Arrangement {
            form,
            across: columns.len(),
            columns,
            height,
            crowding: 0,
        })
    })
}

/// The roomiest form that takes at most `wanted` lines, or failing that the lowest. Past `most` it is paged.
/// It is no roomier than the one that had this `crowding`.
pub fn arrange(rows: &[Row], width: usize, wanted: usize, most: usize, crowding: usize) -> Arrangement {
    let (wide, narrow) = ((width / WIDE).max(1), (width / NARROW).max(1));
    // Sides that stand apart are worth one more line.
    let forms = [
        (Form::Full, wide, true, 0),
        (Form::Folded, wide, true, 0),
        (Form::Folded, wide, true, 1),
        (Form::Full, wide, false, 0),
        (Form::Folded, wide, false, 0),
        (Form::Narrow, narrow, false, 0),
    ];
    let within = |limit: usize| {
        forms.into_iter().enumerate().skip(crowding).filter_map(
            move |(crowding, (form, across, is_tidy, more))| {
                Some(Arrangement {
                    crowding,
                    ..lowest(rows, form, across, is_tidy, (limit + more).min(most))?
                })
            },
        )
    };
    within(wanted)
        .next()
        .or_else(|| within(most).min_by_key(|arrangement| arrangement.height))
        .unwrap_or_else(|| {
            let height = most.max(1);
            let columns = pour(rows, &line_ranges(rows, Form::Folded), height, false);
            Arrangement { form: Form::Folded, columns, across: wide, height, crowding: 0 }
        })
}
