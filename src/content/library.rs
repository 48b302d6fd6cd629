//! Everything that can be played with: the shipped data, overlaid with the user's own.
//!
//! A library reads no file, so rules may hold one. Each kind of content is parsed when it is first asked for.

use super::abilities::{CardText, Deck};
use super::campaigns::{Agenda, CampaignLog, ImperialClass};
use super::card_sets::{CardSet, OFFICIAL};
use super::cards::Card;
use super::cards::Weapon;
use super::command_cards::CommandCard;
use super::files::{self, DataFile};
use super::guide::{Practice, Reminder};
use super::heroes::Hero;
use super::items::Item;
use super::legion::{BattleCard, KeywordEntry, OrderCard, UnitCard, UpgradeCard};
use super::lists::Nickname;
use super::maps::Map;
use super::script::Script;
use super::shipped;
use super::skirmishes::SkirmishMission;
use super::titles::{Product, ShortName};
use crate::base::Seat;
use crate::base::text::slug;
use crate::base::{Ruling, names};
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

pub type ById<T> = BTreeMap<String, Arc<T>>;

/// One of the user's data files: what to call it, and its text or why it has none.
pub type OwnFile = (String, Result<String, String>);

#[derive(Clone, Debug, Default)]
pub struct Library {
    /// The text of the user's saved army lists, by file name.
    pub armies: BTreeMap<String, String>,
    /// What players have told Holotable to keep from game to game, such as their own reminders.
    pub remembered: BTreeMap<String, String>,
    /// Why any of those could not be read.
    pub unreadable: Vec<String>,
    own_files: Vec<OwnFile>,
    /// Set once the user's files have been checked.
    checked: OnceLock<Checked>,
}

#[derive(Clone, Debug, Default)]
struct Checked {
    /// What is laid over the shipped content, in order.
    sound: Vec<DataFile>,
    problems: Vec<String>,
    kinds: Kinds,
}

/// Declares each kind of content that is found by id, with the variant of `DataFile` that lists it.
macro_rules! kinds {
    ($($name:ident: $variant:ident($type:ty) by $id:expr,)*) => {
        #[derive(Clone, Debug, Default)]
        struct Kinds {
            $($name: OnceLock<ById<$type>>,)*
            reminders: OnceLock<Vec<Reminder>>,
            practice: OnceLock<Practice>,
            /// Each set, with the library that has it laid over the official cards.
            sets: OnceLock<BTreeMap<String, (CardSet, OnceLock<Library>)>>,
        }

        impl Kinds {
            /// Lays a file over the kinds that have been loaded.
            fn add(&mut self, data: DataFile) {
                self.sets = OnceLock::new();
                match data {
                    $(DataFile::$variant(items) => {
                        if let Some(loaded) = self.$name.get_mut() {
                            extend(loaded, items, $id);
                        }
                    })*
                    DataFile::Mission(script) => self.add(DataFile::Missions(vec![*script])),
                    DataFile::Reminders(_) => self.reminders = OnceLock::new(),
                    DataFile::Practice(_) => self.practice = OnceLock::new(),
                    DataFile::CardSet(_) | DataFile::Map(_) => {}
                }
            }
        }

        impl Library {
            $(pub fn $name(&self) -> &ById<$type> {
                self.checked().kinds.$name.get_or_init(|| {
                    let mut all = ById::new();
                    for data in self.files(stringify!($variant)) {
                        if let DataFile::$variant(items) = data {
                            extend(&mut all, items, $id);
                        }
                    }
                    all
                })
            })*
        }
    };
}

kinds! {
    cards: Cards(Card) by |card| card.id.clone(),
    heroes: Heroes(Hero) by |hero| hero.id.clone(),
    texts: Abilities(CardText) by CardText::key,
    items: Items(Item) by |item| item.id.clone(),
    command_cards: CommandCards(CommandCard) by |card| card.id.clone(),
    // A shipped one is only its heading here, with no setup or events. `mission` and `whole` give all of it.
    missions: Missions(Script) by |script| script.id.clone(),
    skirmishes: Skirmishes(SkirmishMission) by |mission| mission.id.clone(),
    campaigns: Campaigns(CampaignLog) by |log| log.id.clone(),
    classes: Classes(ImperialClass) by |class| class.id.clone(),
    agendas: Agendas(Agenda) by |agenda| agenda.id.clone(),
    units: Units(UnitCard) by UnitCard::shelf_id,
    upgrades: Upgrades(UpgradeCard) by |card| card.id.clone(),
    keywords: Keywords(KeywordEntry) by |entry| slug(&entry.name),
    order_cards: OrderCards(OrderCard) by |card| card.id.clone(),
    battle_cards: BattleCards(BattleCard) by |card| card.id.clone(),
    nicknames: Nicknames(Nickname) by |nickname| nickname.id.clone(),
    short_names: ShortNames(ShortName) by |short| short.name.clone(),
    printed_products: Products(Product) by |product| product.id.clone(),
}

impl Library {
    pub fn shipped() -> Library {
        Library::default()
    }

    /// A broken file is left out, and `problems` says why.
    pub fn with_own_files(own_files: Vec<OwnFile>) -> Library {
        Library { own_files, ..Library::default() }
    }

    /// Lays a file over the content, unchecked.
    pub fn insert(&mut self, data: DataFile) {
        let mut checked = self.checked.take().unwrap_or_else(|| check(&self.own_files));
        checked.sound.push(data.clone());
        checked.kinds.add(data);
        self.checked = checked.into();
    }

    /// Why any file was left out.
    pub fn problems(&self) -> impl Iterator<Item = &String> {
        self.checked().problems.iter().chain(&self.unreadable)
    }

    fn checked(&self) -> &Checked {
        self.checked.get_or_init(|| check(&self.own_files))
    }

    /// The shipped files that start with `word`, and then the user's.
    fn files(&self, word: &'static str) -> impl Iterator<Item = DataFile> {
        let own = self.checked().sound.iter().cloned();
        shipped::parse(word).into_iter().chain(own).map(|data| match data {
            DataFile::Mission(script) => DataFile::Missions(vec![*script]),
            data => data,
        })
    }

    pub fn reminders(&self) -> &[Reminder] {
        self.checked().kinds.reminders.get_or_init(|| {
            let lists = self.files("Reminders").filter_map(|data| match data {
                DataFile::Reminders(reminders) => Some(reminders),
                _ => None,
            });
            lists.flatten().collect()
        })
    }

    pub fn practice(&self) -> &Practice {
        self.checked().kinds.practice.get_or_init(|| {
            let practices = self.files("Practice").filter_map(|data| match data {
                DataFile::Practice(practice) => Some(*practice),
                _ => None,
            });
            practices.last().unwrap_or_default()
        })
    }

    fn sets(&self) -> &BTreeMap<String, (CardSet, OnceLock<Library>)> {
        self.checked().kinds.sets.get_or_init(|| {
            let mut sets = BTreeMap::<String, (CardSet, OnceLock<Library>)>::new();
            for data in self.files("CardSet") {
                let DataFile::CardSet(part) = data else { continue };
                let (set, _) = sets.entry(part.id.clone()).or_default();
                for (own, given) in [(&mut set.name, part.name), (&mut set.note, part.note)] {
                    *own = if given.is_empty() { std::mem::take(own) } else { given };
                }
                set.id = part.id;
                set.cards.extend(part.cards);
                set.command_cards.extend(part.command_cards);
                set.abilities.extend(part.abilities);
            }
            sets
        })
    }

    pub fn card_sets(&self) -> impl Iterator<Item = &CardSet> {
        self.sets().values().map(|(set, _)| set)
    }

    /// `None` for the official cards.
    pub fn card_set(&self, typed: &str) -> Ruling<Option<&CardSet>> {
        let sets = self.card_sets().map(|set| (set.id.as_str(), Some(set)));
        names::resolve(typed, "card set", sets.chain([(OFFICIAL, None)]))
    }

    /// The same content, with a set's cards in place of the official ones. An unknown or empty id changes nothing.
    pub fn in_set(&self, id: &str) -> &Library {
        let Some((set, overlaid)) = (!id.is_empty()).then(|| self.sets().get(id)).flatten() else {
            return self;
        };
        overlaid.get_or_init(|| {
            let sound = self.checked().sound.iter().cloned().chain(set.files()).collect();
            let checked = Checked { sound, ..Checked::default() }.into();
            Library { remembered: self.remembered.clone(), checked, ..Library::default() }
        })
    }

    pub fn card(&self, typed: &str) -> Ruling<Arc<Card>> {
        find(self.cards(), typed, "card")
    }

    pub fn hero(&self, typed: &str) -> Ruling<Arc<Hero>> {
        find(self.heroes(), typed, "hero")
    }

    pub fn text(&self, deck: Deck, id: &str) -> Option<&Arc<CardText>> {
        self.texts().get(&deck.key(id))
    }

    pub fn deck(&self, deck: Deck) -> impl Iterator<Item = &Arc<CardText>> {
        self.texts().values().filter(move |text| text.deck == deck)
    }

    /// The card of this name that a hero can own.
    pub fn text_for_hero(&self, name: &str, hero: &str) -> Option<&Arc<CardText>> {
        let (id, decks) = (slug(name), [Deck::Class, Deck::Item, Deck::Reward, Deck::Supply]);
        let is_theirs =
            |text: &&Arc<CardText>| text.hero.as_ref().is_none_or(|only| only == hero) && !text.is_a_sides();
        let by_id = decks.iter().filter_map(|deck| self.text(*deck, &id)).find(is_theirs);
        by_id.or_else(|| {
            decks
                .iter()
                .flat_map(|deck| self.deck(*deck))
                .filter(is_theirs)
                .find(|text| slug(&text.name) == id)
        })
    }

    /// The card of this name that a whole side holds.
    pub fn text_for_side(&self, name: &str, side: Seat) -> Option<&Arc<CardText>> {
        let id = slug(name);
        let mut cards = self.deck(Deck::ImperialClass).chain(self.deck(Deck::Reward));
        cards.find(|text| text.holding_side() == Some(side) && (text.id == id || slug(&text.name) == id))
    }

    /// A card that can be given, the `likely` ones first. An Agenda's id may also be another card's.
    pub fn card_to_give(&self, typed: &str, likely: impl Fn(&CardText) -> bool) -> Ruling<Arc<CardText>> {
        let all = || self.texts().values().filter(|text| text.can_be_given()).map(|text| (&text.id, text));
        let among_likely = names::resolve(typed, "such card", all().filter(|(_, text)| likely(text)));
        let id = slug(typed);
        match (among_likely, all().find(|(own, _)| **own == id)) {
            (Ok(text), None) => Ok(text.clone()),
            (Ok(text), Some(_)) if text.id == id => Ok(text.clone()),
            (_, Some((_, exact))) => Ok(exact.clone()),
            (Err(refusal), None) => Err(refusal),
        }
    }

    /// The weapon that a card is.
    pub fn weapon_of<'a>(&'a self, text: &'a CardText) -> Option<&'a Weapon> {
        let sold = || self.items().get(&text.id).filter(|_| text.deck == Deck::Item)?.weapon.as_ref();
        let starting =
            || self.heroes().get(text.hero.as_ref()?)?.weapons.iter().find(|own| own.name == text.name);
        text.weapon.as_ref().or_else(sold).or_else(starting)
    }

    pub fn skirmish(&self, typed: &str) -> Ruling<Arc<SkirmishMission>> {
        find(self.skirmishes(), typed, "skirmish mission")
    }

    pub fn mission(&self, typed: &str) -> Ruling<Arc<Script>> {
        let (missions, alias) = (self.missions(), slug(typed));
        match missions.values().find(|script| script.aliases.contains(&alias)) {
            Some(script) if !missions.contains_key(&alias) => Ok(self.whole(script)),
            _ => Ok(self.whole(&find(missions, typed, "mission")?)),
        }
    }

    /// It is parsed anew each time, since a game needs only its own, and keeps a copy.
    pub fn map(&self, id: &str) -> Option<Map> {
        let own = self.checked().sound.iter().rev().find_map(|data| match data {
            DataFile::Map(map) if map.id == id => Some(Map::clone(map)),
            _ => None,
        });
        own.or_else(|| shipped::map(id))
    }

    /// One of `missions`, with its setup and events.
    pub fn whole(&self, script: &Arc<Script>) -> Arc<Script> {
        script
            .events
            .is_empty()
            .then(|| shipped::mission(&script.id))
            .flatten()
            .map_or_else(|| script.clone(), Arc::new)
    }
}

fn extend<T>(all: &mut ById<T>, items: Vec<T>, id: fn(&T) -> String) {
    all.extend(items.into_iter().map(|item| (id(&item), Arc::new(item))));
}

fn find<T>(all: &ById<T>, typed: &str, what: &str) -> Ruling<Arc<T>> {
    all.get(typed).map_or_else(|| names::resolve(typed, what, all), Ok).cloned()
}

fn check(own_files: &[OwnFile]) -> Checked {
    let (mut parsed, mut problems) = (Vec::new(), Vec::new());
    for (name, text) in own_files {
        match text.clone().and_then(|text| files::parse::<DataFile>(&text)) {
            Ok(data) => parsed.push((name, data)),
            Err(fault) => problems.push(format!("{name}: {fault}")),
        }
    }
    // Files may name each other's content in any order, so each is checked against them all.
    // Leaving one out may break another, so the rest are then checked again.
    loop {
        let sound = parsed.iter().map(|(_, data)| data.clone()).collect();
        let draft = Library { checked: Checked { sound, ..Checked::default() }.into(), ..Library::default() };
        let count = parsed.len();
        parsed.retain(|(name, data)| {
            let faults = draft.faults(data);
            problems.extend(faults.iter().map(|fault| format!("{name}: {fault}")));
            faults.is_empty()
        });
        if parsed.len() == count {
            return Checked { problems, ..draft.checked.into_inner().unwrap_or_default() };
        }
    }
}

#[cfg(test)]
impl Library {
    /// The same content, as it was before cards had abilities.
    pub fn without_texts(self) -> Library {
        assert!(self.checked().kinds.texts.set(ById::new()).is_ok());
        assert!(self.checked().kinds.keywords.set(ById::new()).is_ok());
        assert!(self.checked().kinds.upgrades.set(ById::new()).is_ok());
        self
    }

    /// Whether no content at all has been asked for.
    pub fn is_untouched(&self) -> bool {
        self.checked.get().is_none()
    }
}
