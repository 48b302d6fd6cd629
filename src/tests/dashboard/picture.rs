//! The README's picture is a real frame, as SVG. `HOLOTABLE_BLESS=1 cargo test picture` draws it again.

use crate::tests::harness::{CROWD, FOUR, Screen};
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

const PATH: &str = "docs/screen.svg";
const CELL: (u16, u16) = (9, 18);
const MARGIN: u16 = 10;
const PAPER: &str = "#15171c";

fn ink(cell: &Cell) -> &'static str {
    match cell.fg {
        Color::Red => "#f2555a",
        Color::LightRed => "#ff8a80",
        Color::Green => "#7fd068",
        Color::Yellow => "#f0c050",
        Color::LightBlue => "#74aaff",
        Color::Magenta => "#d090e8",
        Color::Cyan => "#56ccd8",
        _ if cell.modifier.contains(Modifier::DIM) => "#7c828e",
        _ => "#dcdfe4",
    }
}

/// Lines and blocks are drawn as shapes, since no two fonts make them meet alike.
fn shape(symbol: &str, x: u16, y: u16) -> Option<(String, bool)> {
    let ((width, height), (middle, centre)) = (CELL, (f32::from(x) + 4.5, f32::from(y) + 9.5));
    let (right, bottom) = (x + width, y + height);
    if let Some(index) = ["▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"].iter().position(|block| *block == symbol)
    {
        return Some((
            format!("M{x} {bottom}h{width}v-{}h-{width}z", f32::from(height) * (index + 1) as f32 / 8.0),
            true,
        ));
    }
    let path = match symbol {
        "░" => return Some((format!("M{x} {}h{width}v2h-{width}z", bottom - 2), true)),
        "─" => format!("M{x} {centre}H{right}"),
        "│" => format!("M{middle} {y}V{bottom}"),
        "├" => format!("M{middle} {y}V{bottom}M{middle} {centre}H{right}"),
        "┤" => format!("M{middle} {y}V{bottom}M{middle} {centre}H{x}"),
        "└" => format!("M{middle} {y}V{centre}H{right}"),
        "╭" => format!("M{middle} {bottom}Q{middle} {centre} {right} {centre}"),
        "╮" => format!("M{middle} {bottom}Q{middle} {centre} {x} {centre}"),
        "╰" => format!("M{middle} {y}Q{middle} {centre} {right} {centre}"),
        "╯" => format!("M{middle} {y}Q{middle} {centre} {x} {centre}"),
        _ => return None,
    };
    Some((path, false))
}

/// Cells of one style, from this place on.
fn run(cells: &[Cell], left: u16, y: u16) -> String {
    let (first, colour) = (&cells[0], ink(&cells[0]));
    let (mut lines, mut blocks, mut text) = (String::new(), String::new(), String::new());
    for (cell, x) in
        cells.iter().zip((left..).step_by(CELL.0.into())).filter(|(cell, _)| cell.symbol() != " ")
    {
        match shape(cell.symbol(), x, y) {
            Some((path, true)) => blocks += &path,
            Some((path, false)) => lines += &path,
            None => {
                text += &format!(
                    "<tspan x=\"{x}\">{}</tspan>",
                    cell.symbol().replace('&', "&amp;").replace('<', "&lt;")
                )
            }
        }
    }
    let is_reversed = first.modifier.contains(Modifier::REVERSED);
    let weight = if first.modifier.contains(Modifier::BOLD) { " font-weight=\"bold\"" } else { "" };
    let parts = [
        (
            is_reversed,
            format!(
                "<path d=\"M{left} {y}h{}v{}H{left}z\" fill=\"{colour}\"/>",
                cells.len() as u16 * CELL.0,
                CELL.1
            ),
        ),
        (
            !blocks.is_empty(),
            format!("<path d=\"{blocks}\" fill=\"{colour}\" shape-rendering=\"crispEdges\"/>"),
        ),
        (!lines.is_empty(), format!("<path d=\"{lines}\" fill=\"none\" stroke=\"{colour}\"/>")),
        (
            !text.is_empty(),
            format!(
                "<text y=\"{}\" fill=\"{}\"{weight}>{text}</text>",
                y + 14,
                if is_reversed { PAPER } else { colour }
            ),
        ),
    ];
    parts.into_iter().filter_map(|(applies, part)| applies.then_some(part)).collect()
}

fn svg(frame: &Buffer) -> String {
    let (width, height) = (frame.area.width * CELL.0 + 2 * MARGIN, frame.area.height * CELL.1 + 2 * MARGIN);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" height=\"{height}\" \
         font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\" font-size=\"15\">\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{PAPER}\"/>\n"
    );
    for (row, y) in frame.content.chunks(frame.area.width.into()).zip((MARGIN..).step_by(CELL.1.into())) {
        let mut x = MARGIN;
        for cells in row.chunk_by(|a, b| a.style() == b.style()) {
            svg += &run(cells, x, y);
            x += cells.len() as u16 * CELL.0;
        }
        svg += "\n";
    }
    svg + "</svg>\n"
}

#[test]
fn the_readme_opens_with_a_picture_of_a_real_screen() {
    let wanted = svg(&Screen::game(FOUR, CROWD).press("al2").frame(120, 34));
    if std::env::var_os("HOLOTABLE_BLESS").is_some() {
        std::fs::write(PATH, &wanted).unwrap();
    }
    assert!(std::fs::read_to_string(PATH).unwrap().replace("\r\n", "\n") == wanted, "{PATH} is out of date");
    assert!(std::fs::read_to_string("README.md").unwrap().lines().take(5).any(|line| line.contains(PATH)));
}
