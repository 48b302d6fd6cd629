//! Setting a skirmish up (SKM-1 to SKM-5).

use super::flow::{Query, Step};
use super::{Notice, Player, SIDES, Skirmish};
use crate::assault::Context;
use crate::assault::army::{Army, Fielded, leading_affiliation};
use crate::assault::field::Field;
use crate::assault::field::abilities::Holder;
use crate::assault::field::rival::{Difficulty, Rival};
use crate::base::text::slug;
use crate::base::{Refusal, Ruling, Seat, names};
use crate::content::Library;
use crate::content::abilities::Deck;
use crate::content::cards::PlayMode;
use crate::content::lists::public_and_secret;
use crate::content::skirmishes::SkirmishMission;
use crate::engine::Flow;
use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};
use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::sync::Arc;

/// VP-4.
const GOAL: i32 = 40;

#[derive(Clone, Debug, Default)]
pub enum MissionChoice {
    /// A plain tracker.
    #[default]
    None,
    /// From these, or with none from all that are owned.
    Random(Vec<Arc<SkirmishMission>>),
    Named(Arc<SkirmishMission>),
}

impl MissionChoice {
    /// Nothing, `random`, or whatever `find` makes of it.
    pub fn named(
        typed: &str,
        find: impl FnOnce(&str) -> Ruling<Arc<SkirmishMission>>,
    ) -> Ruling<MissionChoice> {
        match typed {
            "" => Ok(MissionChoice::None),
            _ if typed.eq_ignore_ascii_case("random") => Ok(MissionChoice::Random(Vec::new())),
            _ => find(typed).map(MissionChoice::Named),
        }
    }

    /// Each name is a mission's, or a map's for all the missions on it.
    pub fn rotation(names: &[String], library: &Library) -> Ruling<MissionChoice> {
        let mut missions = Vec::new();
        for typed in names.iter().map(|name| name.trim()).filter(|name| !name.is_empty()) {
            let all = library.skirmishes().values();
            let known =
                all.clone().flat_map(|own| [own.id.clone(), slug(&own.map)]).collect::<BTreeSet<String>>();
            let name = names::resolve(typed, "map or mission", known.iter().map(|name| (name, name)))?;
            let named: Vec<_> = all
                .filter(|own| (own.id == *name || slug(&own.map) == *name) && !missions.contains(*own))
                .cloned()
                .collect();
            missions.extend(named);
        }
        Ok(MissionChoice::Random(missions))
    }
}

#[derive(Clone, Debug, Default)]
pub struct SkirmishSetup {
    pub mission: MissionChoice,
    pub armies: [Army; 2],
    pub initiative: Option<Seat>,
    pub holds_decks: bool,
    pub players: [String; 2],
    pub has_board: bool,
    /// The side that Holotable plays.
    pub rival: Option<(Seat, Difficulty)>,
}

/// Holotable can hold the Command decks only if each list has one.
pub fn both_have_decks(armies: &[Army; 2]) -> bool {
    armies.iter().all(|army| !army.commands.is_empty())
}

impl SkirmishSetup {
    pub fn save_name(&self) -> &str {
        if let MissionChoice::Named(mission) = &self.mission { &mission.id } else { "skirmish" }
    }
}

impl Skirmish {
    pub fn start(setup: &SkirmishSetup, cx: &mut Context) -> Ruling<Skirmish> {
        cx.round = 1;
        let card_set = setup.armies[0].card_set.clone();
        let set = (!card_set.is_empty()).then(|| cx.library.card_set(&card_set)).transpose()?.flatten();
        cx.library = cx.library.in_set(&card_set);
        let mut skirmish = Skirmish {
            field: Field::new(PlayMode::Skirmish, SIDES[0]),
            round: 1,
            initiative: SIDES[0],
            goal: GOAL,
            holds_decks: setup.holds_decks,
            card_set,
            ..Skirmish::default()
        };
        if setup.rival.is_some() && !setup.has_board {
            return Refusal::input("Holotable plays a side of a skirmish only on its board. Add --board.");
        }
        skirmish.field.rival.player = setup.rival.map(|(side, difficulty)| Rival::new(side, difficulty, cx));
        // It can play only cards that Holotable holds.
        skirmish.holds_decks |= setup.rival.is_some() && both_have_decks(&setup.armies);
        let plays_cards = cx.library.deck(Deck::Command).next().is_some();
        skirmish.field.abilities.ledger.is_kept = plays_cards;
        skirmish.is_deploying = plays_cards && skirmish.holds_decks;
        let drawn = match &setup.mission {
            MissionChoice::Random(rotation) if rotation.is_empty() => {
                cx.library.owned_skirmishes().choose(cx.dice()).cloned()
            }
            MissionChoice::Random(rotation) => rotation.iter().choose(cx.dice()).cloned(),
            _ => None,
        };
        if setup.has_board {
            // A mission without a map is refused now, and not once the game has begun.
            let named = if let MissionChoice::Named(mission) = &setup.mission {
                Some(mission)
            } else {
                drawn.as_ref()
            };
            let Some(mission) = named else {
                return Refusal::input("The board needs a mission, for its map. Name one, or `random`.");
            };
            crate::assault::field::board::find_map(&mission.map_id(), cx.library)?;
        }
        // SKM-2, SKM-3: nobody sees what was drawn until the initiative is settled.
        let mission_steps = match (&setup.mission, drawn) {
            (_, Some(drawn)) => vec![Step::Reveal(drawn)],
            (MissionChoice::Named(mission), _) => skirmish.adopt(Some(mission.clone()), cx),
            _ => skirmish.adopt(None, cx),
        };
        if let Some(set) = set {
            cx.emit(Notice::CardSetChosen(set.note.clone()));
        }
        for (side, army) in SIDES.into_iter().zip(&setup.armies) {
            skirmish.field_army(side, army, cx)?;
        }
        if plays_cards {
            // SKM-4: the groups are only listed so far, and are deployed in a step of their own.
            skirmish.field.abilities.moments.clear();
        }
        for (side, name) in SIDES.into_iter().zip(&setup.players) {
            skirmish.player_mut(side).name.clone_from(name);
        }
        match (setup.initiative, skirmish.first.cost.cmp(&skirmish.second.cost)) {
            (Some(side), _) => skirmish.give_initiative(side, false, cx),
            (None, Ordering::Equal) => {
                let side = SIDES[usize::from(cx.dice().random::<bool>())];
                skirmish.give_initiative(side, true, cx);
            }
            (None, Ordering::Less) => skirmish.steps.push(Step::Ask(Query::Initiative(SIDES[0]))),
            (None, Ordering::Greater) => skirmish.steps.push(Step::Ask(Query::Initiative(SIDES[1]))),
        }
        skirmish.steps.extend(mission_steps);
        skirmish.steps.extend(match plays_cards {
            true => [Some(Step::LayOut), setup.has_board.then_some(Step::SwitchBoardOn)]
                .into_iter()
                .flatten()
                .chain([Step::Deploy, Step::OpeningDraws, Step::StartRound])
                .collect(),
            false => vec![Step::Deploy, Step::StartRound, Step::OpeningDraws],
        });
        skirmish.advance(cx)?;
        Ok(skirmish)
    }

    fn field_army(&mut self, side: Seat, army: &Army, cx: &mut Context) -> Ruling {
        if army.cards.iter().all(|fielded| fielded.card.figures.is_none()) {
            return Refusal::input(format!("The army of {side} has no figures."));
        }
        if self.holds_decks && army.commands.is_empty() {
            return Refusal::input(format!(
                "The list of {side} has no Command cards for Holotable to hold. Add them, or play with the real decks."
            ));
        }
        let boons = self.player(side).boons;
        let mut player = Player { army: army.name.clone(), cost: army.cost(), boons, ..Player::default() };
        for fielded in &army.cards {
            fielded
                .attachment
                .iter()
                .chain([&fielded.card])
                .for_each(|card| self.field.learn(card, cx.library));
            if fielded.card.figures.is_none() {
                player.upgrades.push(fielded.card.id.clone());
                continue;
            }
            let group = self.field.add_group(&fielded.card, side, cx)?;
            if let Some(attachment) = &fielded.attachment {
                self.attachments.insert(group, attachment.id.clone());
                self.field.group_mut(group)?.badges.push(attachment.name.clone());
            }
        }
        let title = |fielded: &Fielded| match fielded.attachment.as_ref().filter(|_| self.field.plays_cards())
        {
            Some(attachment) => format!("{} with {}", fielded.card.title(), attachment.name),
            None => fielded.card.title(),
        };
        let cards = army.cards.iter().map(title).collect();
        cx.emit(Notice::Fielded { side, cost: player.cost, cards });
        let [public, secret] = public_and_secret(army.remarks());
        for warning in public.into_iter().chain(army.note()) {
            cx.emit(Notice::ListWarning { side, warning });
        }
        secret.into_iter().for_each(|warning| cx.whisper(side, Notice::ListWarning { side, warning }));
        if self.holds_decks {
            army.commands.iter().for_each(|card| self.learn(card, cx.library));
            player.deck = army.commands.iter().map(|card| card.id.clone()).collect();
            player.deck.shuffle(cx.dice());
        }
        *self.player_mut(side) = player;
        if self.field.plays_cards() {
            self.bring_upgrades(side, cx.library);
            self.field.abilities.ledger.account_mut(side).affiliation =
                army.affiliation().unwrap_or_default();
        }
        Ok(())
    }

    fn bring_upgrades(&mut self, side: Seat, library: &Library) {
        let attached = self.attachments.iter().map(|(group, id)| (Holder::Group(*group), id));
        let loose = self.player(side).upgrades.iter().map(|id| (Holder::Side(side), id));
        let own = loose.chain(attached).filter(|(holder, _)| self.field.side_holding(*holder) == Some(side));
        let cards: Vec<_> =
            own.filter_map(|(holder, id)| Some((holder, self.field.cards.get(id)?.clone()))).collect();
        for (holder, card) in cards {
            // An attachment with no group to go on does nothing.
            if matches!(holder, Holder::Group(_)) == card.attaches_to.is_some() {
                self.field.add_upgrade(holder, &card, library);
            }
        }
    }

    /// A game from format 1 learns its upgrades and its Command cards too. It keeps the mission that it has.
    pub(super) fn refresh(&mut self, cx: &mut Context) -> Ruling {
        self.field.refresh(cx)?;
        if !std::mem::replace(&mut self.field.abilities.ledger.is_kept, true) {
            for side in SIDES {
                self.bring_upgrades(side, cx.library);
                let own = self.field.groups.values().filter(|group| group.side == side);
                let affiliation = leading_affiliation(own.filter_map(|group| self.field.group_card(group)));
                self.field.abilities.ledger.account_mut(side).affiliation = affiliation.unwrap_or_default();
            }
        }
        for card in self.command_cards.clone().into_values() {
            self.learn(&card, cx.library);
        }
        Ok(())
    }

    pub(super) fn give_initiative(&mut self, side: Seat, by_lot: bool, cx: &mut Context) {
        self.initiative = side;
        self.field.next_side = side;
        cx.emit(Notice::Initiative { side, by_lot });
    }

    pub(super) fn reveal_veterans(&mut self, cx: &mut Context) {
        cx.reveal();
        for side in SIDES {
            if let Some(group) = self.player(side).veteran.and_then(|id| self.field.groups.get_mut(&id)) {
                (group.allowance, group.ready) = (2, group.ready + 1);
                group.badges.push("veteran".into());
                cx.emit(Notice::VeteranRevealed { side, group: group.title.clone() });
            }
        }
    }
}
