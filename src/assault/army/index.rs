//! Finding the card that a name in a list means.

use crate::base::text::capitalised;
use crate::content::Library;
use crate::content::cards::{Affiliation, Card, PlayMode};
use crate::content::command_cards::CommandCard;
use crate::content::lists::{self, Name, Names, key};
use std::sync::Arc;

pub type Index = Names<Listed>;
/// The cards that a name may mean.
pub type Candidates<'a> = Vec<&'a Name<Listed>>;

#[derive(Clone, Debug, PartialEq)]
pub enum Listed {
    Deployment(Arc<Card>),
    Command(Arc<CommandCard>),
}

impl Listed {
    pub fn deployment(&self) -> Option<&Arc<Card>> {
        if let Listed::Deployment(card) = self { Some(card) } else { None }
    }

    pub fn cost(&self) -> i32 {
        match self {
            Listed::Deployment(card) => card.cost,
            Listed::Command(card) => card.cost,
        }
    }

    pub fn title(&self) -> String {
        match self {
            Listed::Deployment(card) => card.full_title(),
            Listed::Command(card) => card.name.clone(),
        }
    }
}

pub fn index(library: &Library) -> Index {
    let mut index = Index::default();
    for card in library.cards().values() {
        let marks = [ranks(card), sides(card)].concat().join(" ");
        let detail = format!("{:>2} {}", card.cost, capitalised(card.affiliation));
        let mut name =
            Name::new(Listed::Deployment(card.clone()), &card.name, card.subname.as_deref(), &marks);
        name.is_offered = card.serves_in(PlayMode::Skirmish);
        index.add(name.shown_as(card.full_title(), detail), spellings(card));
    }
    for card in library.command_cards().values() {
        let keys = [&card.name, &card.id].into_iter().chain(&card.iaspec).map(|name| key(name));
        let detail = format!("{:>2} Command", card.cost);
        index.add(Name::command(Listed::Command(card.clone()), &card.name, detail), keys.collect());
    }
    index.add_nicknames(library.nicknames().values().map(Arc::as_ref));
    index
}

fn ranks(card: &Card) -> &'static [&'static str] {
    match card.elite {
        // Builders give an upgrade the rank of its card's colour, which the rules have no use for.
        _ if card.figures.is_none() && !card.unique => &["elite", "e", "regular", "reg", "r"],
        true => &["elite", "e"],
        false => &["regular", "reg", "r"],
    }
}

fn sides(card: &Card) -> &'static [&'static str] {
    match card.affiliation {
        Affiliation::Imperial if !card.elite && card.unique => &["imperial", "empire", "i", "e"],
        Affiliation::Imperial => &["imperial", "empire", "i"],
        Affiliation::Mercenary => &["mercenary", "scum", "m"],
        Affiliation::Rebel => &["rebel"],
        Affiliation::Neutral => &[],
    }
}

fn spellings(card: &Card) -> Vec<String> {
    let name = key(&card.name);
    let mut names = vec![name.clone()];
    names.extend(card.subname.iter().map(|subname| format!("{name}{}", key(subname))));
    let ranked = |name: &String| {
        ranks(card)
            .iter()
            .flat_map(|rank| [format!("{rank}{name}"), format!("{name}{rank}")])
            .collect::<Vec<_>>()
    };
    names.extend(names.iter().flat_map(ranked).collect::<Vec<_>>());
    if card.serves_in(PlayMode::Skirmish) {
        names.extend(names.iter().map(|name| format!("{name}{}", key("skirmish"))).collect::<Vec<_>>());
    }
    names.extend(sides(card).iter().map(|side| format!("{name}{side}")));
    names.extend(card.iaspec.iter().chain([&card.id]).map(|name| key(name)));
    names
}

/// Narrows `cards` to the Deployment cards that pass, if any does.
pub fn prefer(cards: &mut Candidates, test: impl Fn(&Card) -> bool) {
    lists::prefer(cards, |name| name.card.deployment().is_some_and(|card| test(card)));
}
