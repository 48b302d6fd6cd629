//! `holotable map`.

use super::output;
use crate::assault::field::board::{Board, find_map};
use crate::base::text::{joined, slug};
use crate::base::{Refusal, Ruling, Seat, Viewer, names};
use crate::content::Library;
use crate::content::files::DataFile;
use crate::content::maps::Map;
use crate::geometry::{Patch, Sight, Square};
use crate::view::map::{Inks, MapView, Overlay, Picture, Scale};
use crate::view::plain;
use color_eyre::Result;
use std::path::Path;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  holotable map strength-of-command\n  \
    holotable map balance-of-the-force --from a2 --to d8 --figures b5,c6 --json")]
pub struct MapQuery {
    /// A campaign or skirmish mission, a skirmish map, or a map file
    mission: String,
    /// The viewer's square, to ask about sight and distance
    #[arg(long, value_name = "SQUARE", requires = "to")]
    from: Option<Square>,
    /// The target's square
    #[arg(long, value_name = "SQUARE", requires = "from")]
    to: Option<Square>,
    /// The squares of other figures, separated by commas
    #[arg(long, value_name = "SQUARES", value_delimiter = ',', requires = "from")]
    figures: Vec<String>,
    /// The doors that are open, by their numbers from 1, separated by commas
    #[arg(long, value_name = "DOORS", value_delimiter = ',')]
    open: Vec<String>,
    /// Also draw the deployment points and the parts that are laid later
    #[arg(long)]
    secrets: bool,
    /// Print the answer as JSON
    #[arg(long, requires = "from")]
    json: bool,
}

/// With the id of the mission, for the tokens that only it has.
fn find(typed: &str, library: &Library) -> Ruling<(Map, String)> {
    if typed.to_lowercase().ends_with(".ron") {
        return match crate::home::read_data_file(Path::new(typed), library) {
            Ok(DataFile::Map(map)) => Ok((*map, String::new())),
            Ok(_) => Refusal::input(format!("{typed} holds no map. A map file starts with `Map((`.")),
            Err(faults) => Refusal::input(faults.join("\n")),
        };
    } else if let Some(map) =
        library.map(&slug(typed)).filter(|_| !library.skirmishes().contains_key(&slug(typed)))
    {
        return Ok((map, String::new()));
    }
    let campaign = library.missions().values().flat_map(|script| {
        script
            .aliases
            .iter()
            .chain([&script.id])
            .map(|name| (name.clone(), (script.id.clone(), String::new())))
    });
    let skirmish = library.skirmishes().values().map(|own| (own.id.clone(), (own.map_id(), own.id.clone())));
    let maps: std::collections::BTreeSet<String> =
        library.skirmishes().values().map(|own| own.map_id()).collect();
    let maps = maps
        .into_iter()
        .filter(|id| !library.skirmishes().contains_key(id))
        .map(|id| (id.clone(), (id, String::new())));
    let (id, mission) = names::resolve(typed, "mission or map", campaign.chain(skirmish).chain(maps))?;
    Ok((find_map(&id, library)?, mission))
}

fn each<T>(words: &[String], read: impl Fn(&str) -> Result<T, String>) -> Ruling<Vec<T>> {
    let words = words.iter().map(|word| word.trim()).filter(|word| !word.is_empty());
    words.map(|word| read(word).map_err(|fault| Refusal::Input(fault.into()))).collect()
}

fn drawing(view: &MapView, board: &Board, is_ascii: bool) -> Vec<String> {
    let (window, inks) = (view.grid.bounds(), Inks { is_ascii, has_colour: false });
    let picture =
        Picture::new(view, &Overlay { shows_tiles: true, ..Overlay::default() }, window, Scale::Roomy, inks);
    let columns: String = (0..window.width).map(|x| format!("  {:2}", Square::column_name(x))).collect();
    let rows = picture.rows().zip(0..).map(|(row, index): (_, i32)| {
        let number = if index % 2 == 1 { (index / 2 + 1).to_string() } else { String::new() };
        format!("{number:>2} {}", String::from_iter(row.iter().map(|glyph| glyph.sign)))
    });
    let legend = inks.legend([Seat::Rebel, Seat::Imperial]).split_off(3);
    let legend = legend.chunks(7).map(|items| joined(items.iter().map(|item| plain(item)), "   "));
    let mut lines: Vec<String> =
        [view.title.clone(), format!("   {columns}")].into_iter().chain(rows).chain(legend).collect();
    let mut list = |title: &str, items: Vec<String>| {
        lines.extend((!items.is_empty()).then(|| format!("{title}:")));
        lines.extend(items.into_iter().map(|item| format!("  {item}")));
    };
    let doors = (1..)
        .zip(&board.map.doors)
        .filter(|(_, door)| door.squares().into_iter().any(|square| view.grid.has(square)));
    list("Tiles", view.tiles.iter().map(|tile| tile.describe()).collect());
    list(
        "Doors",
        doors
            .map(|(number, door): (i32, _)| format!("{number}: {} at {}", door.name, door.place()))
            .collect(),
    );
    list("Tokens", view.tokens.iter().map(|token| format!("{} at {}", token.name, token.at)).collect());
    list(
        "Areas",
        view.areas.iter().map(|area| format!("{} at {}", area.name, joined(&area.at, ", "))).collect(),
    );
    list(
        "Initial groups",
        board
            .map
            .groups
            .iter()
            .map(|start| format!("{} at {}", start.card, joined(&start.at, ", ")))
            .collect(),
    );
    list("Check in the book", view.doubts.clone());
    lines
}

pub fn print(query: MapQuery, library: &Library, is_ascii: bool) -> Result<()> {
    library.problems().for_each(output::warn);
    let (map, mission) = find(&query.mission, library)?;
    let mut board = Board::new(map, &mission);
    let count = board.map.doors.len();
    let door = |word: &str| match word.parse::<usize>() {
        Ok(number) if (1..=count).contains(&number) => Ok(number - 1),
        _ if count == 0 => Err("This map has no doors to open.".into()),
        _ => Err(format!("\"{word}\" is no door of this map. Give numbers from 1 to {count}.")),
    };
    board.open_doors.extend(each(&query.open, door)?);
    let Some((from, to)) = query.from.zip(query.to) else {
        let view = board.view(if query.secrets { Viewer::Everything } else { Viewer::PUBLIC });
        return Ok(output::print(drawing(&view, &board, is_ascii))?);
    };
    let (grid, figures): (_, Vec<Patch>) = (board.whole_grid(), each(&query.figures, str::parse)?);
    if let Some(square) = [from, to]
        .into_iter()
        .chain(figures.iter().flat_map(|base| base.squares()))
        .find(|square| !grid.has(*square))
    {
        color_eyre::eyre::bail!("{square} is off the map. `holotable map {}` draws it.", query.mission);
    }
    let (sight, distance) =
        (Sight::new(&grid, figures).sees(from.into(), to.into()), grid.distance(&[from], &[to]));
    if query.json {
        return Ok(output::print_json(&serde_json::json!({ "sight": sight, "distance": distance }))?);
    }
    let far = distance
        .map_or("No count of spaces gets there.".into(), |distance| format!("The distance is {distance}."));
    Ok(output::print([format!("{from} {} {to}. {far}", if sight { "sees" } else { "does not see" })])?)
}
