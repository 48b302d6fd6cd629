//! The tables on which a skirmish's cards and missions are fired.

use super::{context, mentions, scatter};
use crate::assault::field::abilities::Holder;
use crate::assault::field::{CardState, Field, Figure, HeldCard};
use crate::base::names::Keyword;
use crate::base::{Id, Ruling, Seat};
use crate::content::Library;
use crate::content::abilities::{CardText, Deck, Does, Party};
use crate::content::cards::{Affiliation, Card, PlayMode};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;
use std::sync::Arc;

pub fn is_only_for_a_skirmish(text: &CardText, library: &Library) -> bool {
    let is_skirmish_card =
        || library.cards().get(&text.id).is_some_and(|card| !card.serves_in(PlayMode::Campaign));
    matches!(text.deck, Deck::Command | Deck::Upgrade | Deck::Attachment)
        || text.deck == Deck::Deployment && is_skirmish_card()
}

/// A table on which P1 has the card, the figure that holds it if one does, and any Deployment card.
pub fn deal(
    text: &Arc<CardText>,
    index: usize,
    library: &Library,
    rng: &mut ChaCha8Rng,
) -> Ruling<(Field, Option<Id>, Arc<Card>)> {
    let (mut field, cx) = (Field::new(PlayMode::Skirmish, Seat::P1), &mut context(library, 0));
    field.abilities.ledger.is_kept = true;
    let named = mentions(text, index);
    let usable = || {
        library.cards().values().filter(|card| card.figures.is_some() && card.serves_in(PlayMode::Skirmish))
    };
    let has_ability = |card: &Card, word: &String| {
        card.abilities.iter().any(|ability| crate::base::text::slug(&ability.name) == *word)
    };
    let suits = |card: &&Arc<Card>| match text.deck {
        Deck::Command => library.command_cards()[&text.id].requires.is_met_by(card, &[]),
        Deck::Deployment => card.id == text.id,
        Deck::Attachment if text.abilities[index].has(|does| matches!(does, Does::Lose(_))) => {
            named.iter().any(|word| has_ability(card, word))
        }
        _ => named.iter().all(|word| card.has_trait(word) || usable().all(|other| !other.has_trait(word))),
    };
    // A few of the community's cards are for figures that our copy lacks.
    let own = usable().filter(suits).choose(rng).or_else(|| usable().choose(rng)).unwrap();
    let group = field.place_group(own, Seat::P1, cx)?;
    for side in [Seat::P2, Seat::P1] {
        let other = if rng.random_bool(0.3) { own } else { usable().choose(rng).unwrap() };
        field.place_group(other, side, cx)?;
    }
    for word in &named {
        let side = if rng.random_bool(0.7) { Seat::P1 } else { Seat::P2 };
        if let Some(card) = usable()
            .filter(|card| card.id == *word || card.has_trait(word) || has_ability(card, word))
            .choose(rng)
        {
            field.place_group(card, side, cx)?;
        }
        if rng.random() {
            field.summon(word, side, cx)?;
        }
        for party in Party::ALL {
            field.abilities.ledger.add_to_tally(
                *party,
                Seat::P1,
                word,
                *[0, 0, 1, 2, 3].choose(rng).unwrap(),
            );
        }
        let is_a_piece = |mission: &&Arc<crate::content::skirmishes::SkirmishMission>| {
            mission.objects.iter().any(|piece| piece.id() == *word)
        };
        if text.deck == Deck::Mission
            && library.skirmishes().values().any(|mission| is_a_piece(&mission))
            && rng.random_bool(0.8)
        {
            let owner = Some(if rng.random() { Seat::P1 } else { Seat::P2 });
            field.add_object(Figure { title: word.clone(), health: 5, owner, ..Figure::default() }, cx)?;
        }
    }
    if format!("{:?}", text.abilities[index]).contains("Object") && rng.random() {
        field.add_object(Figure { title: "Terminal".into(), health: 5, ..Figure::default() }, cx)?;
    }
    scatter(&mut field, &named, rng);
    for figure in field.figures.values_mut() {
        figure.markers.retain(|_, _| rng.random_bool(0.6));
        figure.markers.values_mut().for_each(|count| *count = *[1, 1, 2, 3, 6, 12].choose(rng).unwrap());
    }
    if rng.random_bool(0.4) {
        field.figures.values_mut().for_each(|figure| figure.markers.clear());
    }
    let ledger = &mut field.abilities.ledger;
    if rng.random_bool(0.3) {
        (ledger.tallies, ledger.accounts) = Default::default();
    }
    ledger.account_mut(Seat::P1).discarded = named.iter().map(|word| (word.clone(), 1)).collect();
    (ledger.round, ledger.card_cost) = (rng.random_range(1..=5), rng.random_range(0..=2));
    ledger.initiative = if rng.random_bool(0.7) { Seat::P1 } else { Seat::P2 };
    for side in [Seat::P1, Seat::P2] {
        let (account, vps) = (ledger.account_mut(side), rng.random_range(0..35));
        (account.vps, account.banked, account.hand) = (vps, vps, Some(rng.random_range(0..5)));
        account.affiliation = *Affiliation::ALL.choose(rng).unwrap();
    }
    if format!("{:?}", text.abilities[index]).contains("Arrive") {
        field.set_away(*field.figures_where(|figure| figure.side == Some(Seat::P1)).last().unwrap(), true)?;
    }

    field.texts.insert(text.key(), text.clone());
    let first = field.members(group).first().copied();
    let is_to_be_readied = format!("{:?}", text.abilities[index]).contains("ReadyThis");
    let state = if is_to_be_readied { CardState::Exhausted } else { CardState::Ready };
    let card = HeldCard { state, counters: rng.random_range(0..4), ..HeldCard::of(text) };
    let holder = match text.deck {
        Deck::Deployment => return Ok((field, first, own.clone())),
        Deck::Companion => {
            field.summon(&text.id, Seat::P1, cx)?;
            let companion = field.figures_where(|figure| figure.card == text.id).pop();
            return Ok((field, companion, own.clone()));
        }
        Deck::Attachment => Holder::Group(group),
        Deck::Command if library.command_cards()[&text.id].is_the_players() => Holder::Side(Seat::P1),
        Deck::Command | Deck::Form => first.map_or(Holder::Group(group), Holder::Figure),
        _ => Holder::Side(Seat::P1),
    };
    field.cards_mut(holder)?.push(card);
    Ok((field, first.filter(|_| !matches!(holder, Holder::Side(_))), own.clone()))
}
