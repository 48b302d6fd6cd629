//! Setting a skirmish up (SKM-1 to SKM-5).

use super::flow::{Query, Step};
use super::{Player, SIDES, Skirmish};
use crate::assault::army::Army;
use crate::assault::field::Field;
use crate::base::text::listed;
use crate::base::{Refusal, Ruling, Seat};
use crate::content::cards::PlayMode;
use crate::content::skirmishes::SkirmishMission;
use crate::engine::{Call, LogKind};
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
    pub fn start(setup: &SkirmishSetup, call: &mut Call) -> Ruling<Skirmish> {
        call.round = 1;
        let mission = match &setup.mission {
            MissionChoice::None => None,
            MissionChoice::Random => call.library.owned_skirmishes().choose(call.dice()).cloned(),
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
        call.log(
            LogKind::Event,
            skirmish.mission.as_ref().map_or("A skirmish, with no mission.".into(), |mission| {
                format!("{}, on the {} map.", mission.name, mission.map)
            }),
        );
        for (side, army) in SIDES.into_iter().zip(&setup.armies) {
            skirmish.muster(side, army, call)?;
        }
        match (setup.initiative, skirmish.first.cost.cmp(&skirmish.second.cost)) {
            (Some(side), _) => skirmish.give_initiative(side, "", call),
            (None, Ordering::Equal) => {
                let side = SIDES[usize::from(call.dice().random::<bool>())];
                skirmish.give_initiative(side, " The armies cost the same, so it was drawn by lot.", call);
            }
            (None, Ordering::Less) => skirmish.steps.push(Step::Ask(Query::Initiative(SIDES[0]))),
            (None, Ordering::Greater) => skirmish.steps.push(Step::Ask(Query::Initiative(SIDES[1]))),
        }
        if skirmish.mission.as_ref().is_some_and(|mission| mission.veterans) {
            skirmish.steps.extend(SIDES.map(|side| Step::Ask(Query::Veteran(side))));
            skirmish.steps.push(Step::RevealVeterans);
        }
        skirmish.steps.extend([Step::Deploy, Step::StartRound, Step::OpeningDraws]);
        skirmish.settle(call)?;
        Ok(skirmish)
    }

    fn muster(&mut self, side: Seat, army: &Army, call: &mut Call) -> Ruling {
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
            fielded.attachment.iter().chain([&fielded.card]).for_each(|card| self.field.learn(card));
            if fielded.card.figures.is_none() {
                player.upgrades.push(fielded.card.id.clone());
                continue;
            }
            let group = self.field.add_group(&fielded.card, side, call)?;
            if let Some(attachment) = &fielded.attachment {
                self.attachments.insert(group, attachment.id.clone());
                self.field.group_mut(group)?.badges.push(attachment.name.clone());
            }
        }
        call.say(format!(
            "{} fields {} points: {}.",
            side.title(),
            player.cost,
            listed(army.cards.iter().map(|fielded| fielded.card.title()), "and")
        ));
        for warning in army.warnings() {
            call.log(LogKind::Warning, format!("{} list: {warning}", side.title()));
        }
        if self.holds_decks {
            self.command_cards.extend(army.commands.iter().map(|card| (card.id.clone(), card.clone())));
            player.deck = army.commands.iter().map(|card| card.id.clone()).collect();
            player.deck.shuffle(call.dice());
        }
        *self.player_mut(side) = player;
        Ok(())
    }

    pub(super) fn give_initiative(&mut self, side: Seat, why: &str, call: &mut Call) {
        self.initiative = side;
        self.field.next_side = side;
        call.say(format!("{} has the initiative.{why}", side.title()));
    }

    pub(super) fn reveal_veterans(&mut self, call: &mut Call) {
        call.effects.reveals = true;
        for side in SIDES {
            if let Some(group) = self.player(side).veteran.and_then(|id| self.field.groups.get_mut(&id)) {
                (group.allowance, group.ready) = (2, group.ready + 1);
                group.badges.push("veteran".into());
                call.say(format!("The veteran of {} is {}.", side.title(), group.title));
            }
        }
    }

    pub(super) fn describe_deployment(&self, call: &mut Call) {
        let mission = self.mission.as_deref();
        for text in mission.iter().flat_map(|mission| mission.setup.iter().chain(&mission.rules)) {
            call.instruct(text);
        }
        if mission.is_some_and(|mission| mission.outline) {
            call.instruct("This mission is an outline: Holotable offers its scoring, and the card decides.");
        }
        let (first, second) = (self.initiative.title(), self.initiative.opponent().title());
        call.instruct(match mission.and_then(|mission| mission.deployment.as_ref()) {
            Some(text) => format!("{first} picks a deployment zone and starts. {text}"),
            None => format!(
                "{first} picks a deployment zone and deploys everything; then {second} deploys in the other."
            ),
        });
    }
}
