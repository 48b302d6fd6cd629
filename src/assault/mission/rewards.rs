//! The end of a mission, and what it pays (CMP-3, CMP-4).

use super::{Mission, Phase};
use crate::base::text::counted;
use crate::base::{Seat, record};
use crate::engine::{Call, LogKind};

const CREDITS_PER_CRATE: i32 = 50;

record! {
    pub struct Outcome {
        pub winner: Seat,
        pub reason: String,
        /// The team's total, with crates.
        pub credits: i32,
        pub hero_xp: i32,
        pub imperial_xp: i32,
        pub influence: i32,
        pub allies: Vec<String>,
        pub villains: Vec<String>,
        /// The rewards in words, with their arithmetic.
        pub summary: Vec<String>,
    }
}

impl Mission {
    pub(super) fn finish(&mut self, winner: Seat, reason: &str, call: &mut Call) {
        call.needs_approval(Seat::Imperial, "ends the mission");
        let rewards = &self.script.rewards;
        let (won, always) =
            (if winner == Seat::Rebel { &rewards.rebel_win } else { &rewards.imperial_win }, &rewards.always);
        let (heroes, each) =
            (self.field.hero_figures().count() as i32, won.credits_per_hero + always.credits_per_hero);
        let mut outcome = Outcome {
            winner,
            reason: reason.into(),
            credits: heroes * each + self.crates * CREDITS_PER_CRATE,
            hero_xp: won.hero_xp + always.hero_xp,
            imperial_xp: won.imperial_xp.or(always.imperial_xp).unwrap_or(0),
            influence: won.influence.or(always.influence).unwrap_or(0),
            allies: [won.allies.clone(), always.allies.clone()].concat(),
            villains: [won.villains.clone(), always.villains.clone()].concat(),
            summary: Vec::new(),
        };
        let crates = if self.crates > 0 {
            format!(" + {} x {CREDITS_PER_CRATE}", counted(self.crates, "crate"))
        } else {
            String::new()
        };
        let title = |id: &String| call.library.cards.get(id).map_or(id.clone(), |card| card.full_title());
        let mut summary = vec![
            format!(
                "Heroes: {} XP each. Credits: {heroes} heroes x {each}{crates} = {}.",
                outcome.hero_xp, outcome.credits
            ),
            format!("Empire: {} XP and {} influence.", outcome.imperial_xp, outcome.influence),
        ];
        summary.extend(outcome.allies.iter().map(|id| format!("The Rebels earn {} as an ally.", title(id))));
        summary.extend(
            outcome.villains.iter().map(|id| format!("The Empire earns {} as a villain.", title(id))),
        );
        call.log(LogKind::Event, format!("{} {reason}", victory(winner)));
        summary.iter().for_each(|line| call.instruct(line));
        outcome.summary = summary;
        self.outcome = Some(outcome);
        self.phase = Phase::Over;
        self.steps.clear();
        self.questions.clear();
        self.field.stand_down();
    }
}

pub fn victory(winner: Seat) -> &'static str {
    if winner == Seat::Rebel { "The Rebels win." } else { "The Empire wins." }
}
