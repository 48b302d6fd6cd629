//! A list that is laid out as a table, below a header row.

use super::heading::Heading;
use super::key;
use crate::base::text::{joined, only_if};

/// What a column holds.
#[derive(Clone, Copy, PartialEq)]
enum Column {
    Name,
    Count,
    /// `#` before the name, which numbers the rows or counts the copies, as the whole list shows.
    Number,
    Cost,
    Total,
    IsElite,
    /// Text here is read as if it followed the name, so that none is lost. Numbers are statistics.
    Other,
    Skipped,
}

const HEADS: [(Column, &str); 7] = [
    (Column::Name, "name card unit group deployment cardname unitname deploymentcard"),
    (Column::Count, "qty quantity count copy number amount"),
    (Column::Cost, "cost point pt each"),
    (Column::Total, "total subtotal"),
    (Column::IsElite, "elite"),
    (Column::Other, "upgrade upgrade1 attachment subtitle title type rank"),
    (Column::Skipped, "note comment trait"),
];

pub struct Table {
    separator: u8,
    columns: Vec<Column>,
}

fn cells(line: &str, separator: u8) -> Option<csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).delimiter(separator).trim(csv::Trim::All).buffer_capacity(line.len() + 1);
    line.contains(char::from(separator))
        .then(|| reader.from_reader(line.as_bytes()).into_records().next()?.ok())?
}

impl Table {
    pub fn with_header(line: &str) -> Option<Table> {
        let separator = b"|\t;,".iter().copied().find(|separator| line.contains(char::from(*separator)))?;
        let (mut columns, mut recognised) = (Vec::new(), 0);
        for head in &cells(line, separator)? {
            let key = key(head);
            let known = HEADS.iter().find(|(_, heads)| heads.split(' ').any(|known| known == key));
            let count = (head == "#").then_some(if columns.contains(&Column::Name) {
                Column::Count
            } else {
                Column::Number
            });
            let column = known.map(|(column, _)| *column).or(count);
            recognised += usize::from(column.is_some());
            columns.push(
                column
                    .filter(|column| *column == Column::Skipped || !columns.contains(column))
                    .unwrap_or(Column::Other),
            );
        }
        (recognised > 1 && columns.contains(&Column::Name)).then_some(Table { separator, columns })
    }

    /// A row as it would be typed.
    pub fn row(&self, line: &str) -> Option<String> {
        let cells = cells(line, self.separator)?;
        let filled = |wanted: Column| {
            let cells = cells.iter().zip(self.columns.iter().chain(std::iter::repeat(&Column::Other)));
            cells
                .filter(move |(cell, column)| **column == wanted && !key(cell).is_empty())
                .map(|(cell, _)| cell)
        };
        // A spreadsheet may write a whole number as `2.0`.
        let number = |column: Column| {
            filled(column).next().map(|number| number.trim_end_matches(".0").trim_matches(['x', '×']))
        };
        let (name, cost) = (filled(Column::Name).next().unwrap_or_default(), number(Column::Cost));
        if cells.iter().any(|cell| key(cell) == "total") {
            return Some(format!("Total {}", number(Column::Total).or(cost).unwrap_or_default()));
        }
        // `Deployment` or `Command` only says what kind of card it is.
        let is_kind = |cell: &str| {
            Heading::read(cell).is_some_and(|kind| !kind.is_rank() && !kind.has("elite regular"))
        };
        let others = joined(filled(Column::Other).filter(|cell| !is_kind(cell)), ", ");
        let cost = cost.map(|cost| format!(" ({cost})")).unwrap_or_default();
        if name.is_empty() {
            // A row without a name holds an upgrade of the row above.
            return Some(only_if(!others.is_empty(), format!("  + {others}{cost}")));
        }
        let count = number(Column::Count).map(|count| format!("{count}x "));
        let count = count.or(number(Column::Number).map(|number| format!("{number} "))).unwrap_or_default();
        let is_elite = filled(Column::IsElite)
            .any(|cell| !["no", "n", "false", "0", "regular"].contains(&&*cell.to_lowercase()));
        let total = number(Column::Total).map(|total| format!(" = {total}")).unwrap_or_default();
        Some(format!("{count}{name}{}{cost} [{others}]{total}", only_if(is_elite, " (elite)")))
    }
}
