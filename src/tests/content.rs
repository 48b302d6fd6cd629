//! The shipped data.

use super::harness::{LIBRARY, Table, round_one};
use crate::content::Library;
use crate::content::files::{self, DataFile};
use crate::home::read_data_folder;
use std::path::Path;

#[test]
fn every_shipped_file_loads_and_passes_its_checks() {
    let checked = Library::with_own_files(read_data_folder(Path::new("data")));
    assert_eq!(checked.problems().collect::<Vec<_>>(), Vec::<&String>::new());
    assert_eq!((LIBRARY.heroes().len(), LIBRARY.cards().len()), (21, 184));
}

/// A file is found by its first word, so one that is not found, or an id in two files, would go unnoticed.
#[test]
fn every_shipped_record_is_found_exactly_once() {
    let records = |data: DataFile| match data {
        DataFile::Mission(_) | DataFile::Practice(_) => 1,
        DataFile::Missions(all) => all.len(),
        DataFile::Cards(all) => all.len(),
        DataFile::Heroes(all) => all.len(),
        DataFile::Reminders(all) => all.len(),
        DataFile::Units(all) => all.len(),
        DataFile::Upgrades(all) => all.len(),
        DataFile::Keywords(all) => all.len(),
        DataFile::OrderCards(all) => all.len(),
        DataFile::BattleCards(all) => all.len(),
        DataFile::Campaigns(all) => all.len(),
        DataFile::Classes(all) => all.len(),
        DataFile::Agendas(all) => all.len(),
        DataFile::Skirmishes(all) => all.len(),
        DataFile::CommandCards(all) => all.len(),
        DataFile::Items(all) => all.len(),
        DataFile::Abilities(all) => all.len(),
        DataFile::Nicknames(all) => all.len(),
        DataFile::ShortNames(all) => all.len(),
        DataFile::Products(all) => all.len(),
        DataFile::CardSet(_) | DataFile::Map(_) => 0,
    };
    let files = read_data_folder(Path::new("data")).into_iter();
    let written: usize = files.map(|(_, text)| records(files::parse(&text.unwrap()).unwrap())).sum();
    let found = [
        LIBRARY.missions().len(),
        LIBRARY.cards().len(),
        LIBRARY.short_names().len(),
        LIBRARY.printed_products().len(),
        LIBRARY.heroes().len(),
        LIBRARY.reminders().len(),
        LIBRARY.units().len(),
        LIBRARY.upgrades().len(),
        LIBRARY.keywords().len(),
        LIBRARY.order_cards().len(),
        LIBRARY.battle_cards().len(),
        LIBRARY.nicknames().len(),
        LIBRARY.campaigns().len(),
        LIBRARY.classes().len(),
        LIBRARY.agendas().len(),
        LIBRARY.skirmishes().len(),
        LIBRARY.command_cards().len(),
        LIBRARY.items().len(),
        LIBRARY.texts().len(),
        usize::from(!LIBRARY.practice().lessons.is_empty()),
    ];
    assert_eq!(found.iter().sum::<usize>(), written);
}

#[test]
fn ordinary_play_in_a_resumed_game_parses_no_content() {
    let mut table = Table { library: Library::shipped().into(), ..round_one() };
    table.play("damage jyn 2; attack jyn officer range 2; roll; done; open door; done; next; deploy probe-droid; done");
    table.everything_seen_by(crate::base::Seat::Imperial);
    assert!(table.library.is_untouched());
}

#[test]
fn data_files_have_short_lines() {
    for (name, text) in read_data_folder(Path::new("data")) {
        assert_eq!(text.unwrap().lines().find(|line| line.chars().count() > 110), None, "{name}");
    }
}
