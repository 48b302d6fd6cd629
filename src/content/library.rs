//! Everything that can be played with: the shipped data, overlaid with the user's own.

use super::campaigns::{Agenda, CampaignLog, ImperialClass};
use super::cards::Card;
use super::check;
use super::files::{self, DataFile};
use super::heroes::Hero;
use super::items::Item;
use super::legion::{BattleCard, OrderCard, UnitCard};
use super::proofread::{Proof, proofread};
use super::script::Script;
use super::skirmishes::SkirmishMission;
use crate::base::text::slug;
use crate::base::{Refusal, Ruling, names};
use include_dir::{Dir, File, include_dir};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

static SHIPPED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/data");

/// How deep below the user's data folder files are looked for. It also stops a loop of links.
const MAX_FOLDER_DEPTH: usize = 4;

pub type Shelf<T> = BTreeMap<String, Arc<T>>;

#[derive(Clone, Debug, Default)]
pub struct Library {
    pub cards: Shelf<Card>,
    pub heroes: Shelf<Hero>,
    pub items: Shelf<Item>,
    pub command_cards: Shelf<super::command_cards::CommandCard>,
    /// The text of the user's saved army lists, by file name.
    pub armies: BTreeMap<String, String>,
    pub skirmishes: Shelf<SkirmishMission>,
    pub campaigns: Shelf<CampaignLog>,
    pub classes: Shelf<ImperialClass>,
    pub agendas: Shelf<Agenda>,
    /// By faction and id, such as `rebel-at-rt`.
    pub units: Shelf<UnitCard>,
    pub order_cards: Shelf<OrderCard>,
    pub battle_cards: Shelf<BattleCard>,
    pub reminders: Vec<super::guide::Reminder>,
    pub practice: super::guide::Practice,
    pub missions: Shelf<Script>,
    /// What players have told Holotable to keep from game to game, such as their own reminders.
    pub remembered: BTreeMap<String, String>,
    /// Why any file was left out.
    pub problems: Vec<String>,
}

impl Library {
    pub fn shipped() -> Library {
        let mut library = Library::default();
        let shipped: Vec<&File> =
            std::iter::once(&SHIPPED).chain(SHIPPED.dirs()).flat_map(Dir::files).collect();
        let sources: Vec<&str> =
            shipped.iter().map(|file| file.contents_utf8().unwrap_or_default()).collect();
        for (file, parsed) in shipped.iter().zip(files::parse_all(&sources)) {
            match parsed {
                Ok(data) => library.shelve(data),
                Err(error) => library.problems.push(format!("{}: {error}", file.path().display())),
            }
        }
        library
    }

    /// Adds every sound RON file below `folder`. A broken one is noted and left out.
    pub fn add_folder(&mut self, folder: &Path) {
        let mut parsed = Vec::new();
        for path in ron_files(folder, MAX_FOLDER_DEPTH) {
            match files::read_text(&path).and_then(|source| files::parse::<DataFile>(&source)) {
                Ok(data) => parsed.push((path, data)),
                Err(error) => self.problems.push(format!("{}: {error}", path.display())),
            }
        }
        // Files may name each other's content in any order, so each is checked against them all.
        // Leaving one out may break another, so the rest are then checked again.
        while !parsed.is_empty() {
            let (mut draft, count) = (self.clone(), parsed.len());
            parsed.iter().for_each(|(_, data)| draft.shelve(data.clone()));
            parsed.retain(|(path, data)| {
                let faults = draft.faults(data);
                self.problems.extend(faults.iter().map(|fault| format!("{}: {fault}", path.display())));
                faults.is_empty()
            });
            if parsed.len() == count {
                *self = draft;
                break;
            }
        }
    }

    pub fn shelve(&mut self, data: DataFile) {
        fn put<T>(shelf: &mut Shelf<T>, items: Vec<T>, id: fn(&T) -> &String) {
            shelf.extend(items.into_iter().map(|item| (id(&item).clone(), Arc::new(item))));
        }
        match data {
            DataFile::Mission(script) => put(&mut self.missions, vec![*script], |script| &script.id),
            DataFile::Missions(scripts) => put(&mut self.missions, scripts, |script| &script.id),
            DataFile::Cards(cards) => put(&mut self.cards, cards, |card| &card.id),
            DataFile::Items(items) => put(&mut self.items, items, |item| &item.id),
            DataFile::CommandCards(cards) => put(&mut self.command_cards, cards, |card| &card.id),
            DataFile::Skirmishes(missions) => put(&mut self.skirmishes, missions, |mission| &mission.id),
            DataFile::Campaigns(logs) => put(&mut self.campaigns, logs, |log| &log.id),
            DataFile::Classes(classes) => put(&mut self.classes, classes, |class| &class.id),
            DataFile::Agendas(agendas) => put(&mut self.agendas, agendas, |agenda| &agenda.id),
            DataFile::Units(units) => self.units.extend(
                units.into_iter().map(|unit| (format!("{}-{}", unit.faction, unit.id), Arc::new(unit))),
            ),
            DataFile::OrderCards(cards) => put(&mut self.order_cards, cards, |card| &card.id),
            DataFile::BattleCards(cards) => put(&mut self.battle_cards, cards, |card| &card.id),
            DataFile::Reminders(reminders) => self.reminders.extend(reminders),
            DataFile::Practice(practice) => self.practice = *practice,
            DataFile::Heroes(heroes) => put(&mut self.heroes, heroes, |hero| &hero.id),
        }
    }

    /// Everything that is wrong with a file that parses.
    pub fn faults(&self, data: &DataFile) -> Vec<String> {
        match data {
            DataFile::Mission(script) => check::missions(std::slice::from_ref(script), self),
            DataFile::Missions(scripts) => check::missions(scripts, self),
            DataFile::Cards(cards) => cards.iter().flat_map(check::card).collect(),
            DataFile::Items(items) => items.iter().flat_map(check::item).collect(),
            DataFile::CommandCards(cards) => cards.iter().flat_map(check::command_card).collect(),
            DataFile::Skirmishes(missions) => missions.iter().flat_map(check::skirmish).collect(),
            DataFile::Campaigns(logs) => logs.iter().flat_map(check::campaign).collect(),
            DataFile::Classes(classes) => classes.iter().flat_map(check::class).collect(),
            DataFile::Agendas(agendas) => agendas.iter().flat_map(check::agenda).collect(),
            DataFile::Units(units) => units.iter().flat_map(check::unit).collect(),
            DataFile::OrderCards(cards) => cards.iter().flat_map(check::order_card).collect(),
            DataFile::BattleCards(cards) => cards.iter().flat_map(check::battle_card).collect(),
            DataFile::Reminders(_) => Vec::new(),
            DataFile::Practice(practice) => {
                self.faults(&DataFile::Mission(Box::new(practice.mission.clone())))
            }
            DataFile::Heroes(heroes) => heroes.iter().flat_map(check::hero).collect(),
        }
    }

    /// Reads and checks one file. Each fault starts with the file's name.
    pub fn load_file(&self, path: &Path) -> Result<DataFile, Vec<String>> {
        let named = |fault: &String| format!("{}: {fault}", path.display());
        let source = files::read_text(path).map_err(|fault| vec![named(&fault)])?;
        let Proof { mended, mut faults } = proofread(&source);
        faults.extend(mended.iter().flat_map(|data| self.faults(data)));
        mended.filter(|_| faults.is_empty()).ok_or_else(|| faults.iter().map(named).collect())
    }

    pub fn card(&self, typed: &str) -> Ruling<Arc<Card>> {
        find(&self.cards, typed, "card")
    }

    pub fn hero(&self, typed: &str) -> Ruling<Arc<Hero>> {
        find(&self.heroes, typed, "hero")
    }

    /// A skirmish mission by its id, or the first in a file.
    pub fn skirmish(&self, id_or_path: &str) -> Ruling<Arc<SkirmishMission>> {
        if !names_a_file(&self.skirmishes, id_or_path) {
            return find(&self.skirmishes, id_or_path, "skirmish mission");
        }
        match self.load_file(Path::new(id_or_path)) {
            Ok(DataFile::Skirmishes(mut missions)) if !missions.is_empty() => {
                Ok(Arc::new(missions.swap_remove(0)))
            }
            Ok(_) => Refusal::input(format!("{id_or_path} is a data file, but holds no skirmish mission.")),
            Err(faults) => Refusal::input(faults.join("\n")),
        }
    }

    /// A mission by its id, or the first in a file.
    pub fn mission(&self, id_or_path: &str) -> Ruling<Arc<Script>> {
        if !names_a_file(&self.missions, id_or_path) {
            let alias = slug(id_or_path);
            let known_as = self.missions.values().find(|script| script.aliases.contains(&alias));
            return match known_as.filter(|_| !self.missions.contains_key(&alias)) {
                Some(script) => Ok(script.clone()),
                None => find(&self.missions, id_or_path, "mission"),
            };
        }
        match self.load_file(Path::new(id_or_path)) {
            Ok(DataFile::Mission(script)) => Ok(Arc::new(*script)),
            Ok(DataFile::Missions(mut scripts)) if !scripts.is_empty() => {
                Ok(Arc::new(scripts.swap_remove(0)))
            }
            Ok(_) => Refusal::input(format!("{id_or_path} is a data file, but not a campaign mission.")),
            Err(faults) => Refusal::input(faults.join("\n")),
        }
    }
}

fn find<T>(shelf: &Shelf<T>, typed: &str, what: &str) -> Ruling<Arc<T>> {
    shelf.get(typed).map_or_else(|| names::resolve(typed, what, shelf), Ok).cloned()
}

fn names_a_file<T>(shelf: &Shelf<T>, text: &str) -> bool {
    !shelf.contains_key(text) && (Path::new(text).is_file() || text.contains(['/', '\\', '.']))
}

fn ron_files(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if path.is_dir() && depth > 0 {
            found.extend(ron_files(&path, depth - 1));
        } else if path.is_file()
            && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
        {
            found.push(path);
        }
    }
    found.sort();
    found
}
