//! Setting a skirmish up (SKM-1 to SKM-5).

use super::flow::{Query, Step};
use super::{Notice, Player, SIDES, Skirmish};
use crate::assault::Context;
use crate::assault::army::Army;
use crate::assault::field::Field;
use crate::base::{Refusal, Ruling, Seat};
use crate::content::cards::PlayMode;
use crate::content::lists::public_and_secret;
use crate::content::skirmishes::SkirmishMission;
use crate::engine::Flow;
use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};
use std::cmp::Ordering;
use std::sync::Arc;

/// VP-4.
const GOAL: i32 = 40;

#[derive(Clone, Debug, Default)]
pub enum MissionChoice {
    /// A plain tracker.
    #[default]
    None,
    Random,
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
            _ if typed.eq_ignore_ascii_case("random") => Ok(MissionChoice::Random),
            _ => find(typed).map(MissionChoice::Named),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct SkirmishSetup {
    pub mission: MissionChoice,
    pub armies: [Army; 2],
    pub initiative: Option<Seat>,
    pub holds_decks: bool,
}

impl SkirmishSetup {
    pub fn save_name(&self) -> &str {
        if let MissionChoice::Named(mission) = &self.mission { &mission.id } else { "skirmish" }
    }
}

impl Skirmish {
    pub fn start(setup: &SkirmishSetup, cx: &mut Context) -> Ruling<Skirmish> {
        cx.round = 1;
        let mission = match &setup.mission {
            MissionChoice::None => None,
            MissionChoice::Random => cx.library.owned_skirmishes().choose(cx.dice()).cloned(),
            MissionChoice::Named(mission) => Some(mission.clone()),
        };
        let mut skirmish = Skirmish {
            scoring: mission.iter().flat_map(|mission| mission.scoring.clone()).collect(),
            mission,
            field: Field::new(PlayMode::Skirmish, SIDES[0]),
            round: 1,
            initiative: SIDES[0],
            goal: GOAL,
            holds_decks: setup.holds_decks,
            ..Skirmish::default()
        };
        cx.emit(Notice::Begun(skirmish.mission.clone()));
        for (side, army) in SIDES.into_iter().zip(&setup.armies) {
            skirmish.field_army(side, army, cx)?;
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
        if skirmish.mission.as_ref().is_some_and(|mission| mission.veterans) {
            skirmish.steps.extend(SIDES.map(|side| Step::Ask(Query::Veteran(side))));
            skirmish.steps.push(Step::RevealVeterans);
        }
        skirmish.steps.extend([Step::Deploy, Step::StartRound, Step::OpeningDraws]);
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
        let boons =
            self.mission.as_ref().and_then(|mission| mission.boons.as_ref()).map_or(0, |boons| boons.each);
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
        let cards = army.cards.iter().map(|fielded| fielded.card.title()).collect();
        cx.emit(Notice::Fielded { side, cost: player.cost, cards });
        let [public, secret] = public_and_secret(army.remarks());
        for warning in public.into_iter().chain(army.note()) {
            cx.emit(Notice::ListWarning { side, warning });
        }
        secret.into_iter().for_each(|warning| cx.whisper(side, Notice::ListWarning { side, warning }));
        if self.holds_decks {
            self.command_cards.extend(army.commands.iter().map(|card| (card.id.clone(), card.clone())));
            player.deck = army.commands.iter().map(|card| card.id.clone()).collect();
            player.deck.shuffle(cx.dice());
        }
        *self.player_mut(side) = player;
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
