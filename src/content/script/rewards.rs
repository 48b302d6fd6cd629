//! What a mission pays.

use super::{Amount, MissionKind, Script};
use crate::base::{Seat, record};

/// In a reward's allies, these stand for a free choice.
pub const ANY_SPECTRE: &str = "any-spectre";
pub const ANY_NON_UNIQUE: &str = "any-non-unique";
pub const ALLY_CHOICES: [&str; 2] = [ANY_SPECTRE, ANY_NON_UNIQUE];

record! {
    pub struct Rewards {
        pub rebel_win: Reward,
        pub imperial_win: Reward,
        /// Paid on top, whoever wins (CMP-4).
        pub always: Reward,
    }
}

record! {
    pub struct Reward {
        pub credits_per_hero: i32,
        pub hero_xp: i32,
        /// `None` where no source gives it, and the Imperial player is asked.
        pub imperial_xp: Option<i32>,
        pub influence: Option<i32>,
        /// Card ids, or `any-spectre` or `any-non-unique` for a free choice.
        pub allies: Vec<String>,
        pub villains: Vec<String>,
        /// Reward cards, by name.
        pub cards: Vec<String>,
        /// Paid per hero in place of the cards, if the mission's own hero is not in the team.
        pub credits_if_hero_absent: i32,
        /// Further credits per hero, each with the condition that the table judges.
        pub bonuses: Vec<(i32, String)>,
        /// The missions that may come next.
        pub next: Vec<String>,
        /// A mission that must be played first.
        pub forced: Option<String>,
        pub ends_campaign: bool,
    }
}

record! {
    /// What a script adds to the rewards in play, whoever then wins.
    pub struct Earning {
        pub credits_per_hero: Option<Amount>,
        /// For the team as a whole.
        pub credits: Option<Amount>,
        pub hero_xp: Option<Amount>,
        pub imperial_xp: Option<Amount>,
        pub influence: Option<Amount>,
        pub rebel_cards: Vec<String>,
        pub imperial_cards: Vec<String>,
        pub allies: Vec<String>,
        pub villains: Vec<String>,
        /// These two take the place of the reward's own.
        pub next: Vec<String>,
        pub forced: Option<String>,
    }
}

impl Earning {
    pub fn amounts_mut(&mut self) -> impl Iterator<Item = &mut Amount> {
        let Earning { credits_per_hero, credits, hero_xp, imperial_xp, influence, .. } = self;
        [credits_per_hero, credits, hero_xp, imperial_xp, influence].into_iter().flatten()
    }
}

impl Script {
    /// The commonest XP and influence for the Empire, among the missions of its kind for which they are known.
    pub fn usual_imperial_reward(&self, winner: Seat) -> (i32, i32) {
        match (self.kind, winner == Seat::Imperial) {
            (MissionKind::Forced, false) => (0, 0),
            (MissionKind::Forced, true) => (0, 2),
            (MissionKind::Agenda, _) | (_, false) => (1, 1),
            (MissionKind::Story, true) => (2, 1),
            (_, true) => (1, 3),
        }
    }

    /// All that a side's win pays (CMP-4). `mini` says whether it is played in a mini campaign.
    pub fn reward_for(&self, winner: Seat, mini: bool) -> Reward {
        let rewards = self.mini_rewards.as_ref().filter(|_| mini).unwrap_or(&self.rewards);
        let (won, always) = (
            if winner == Seat::Rebel { &rewards.rebel_win } else { &rewards.imperial_win }.clone(),
            rewards.always.clone(),
        );
        let sum = |first: Option<i32>, second: Option<i32>| {
            first.into_iter().chain(second).reduce(|sum, amount| sum + amount)
        };
        Reward {
            credits_per_hero: won.credits_per_hero + always.credits_per_hero,
            hero_xp: won.hero_xp + always.hero_xp,
            imperial_xp: sum(won.imperial_xp, always.imperial_xp),
            influence: sum(won.influence, always.influence),
            allies: [won.allies, always.allies].concat(),
            villains: [won.villains, always.villains].concat(),
            cards: [won.cards, always.cards].concat(),
            credits_if_hero_absent: won.credits_if_hero_absent + always.credits_if_hero_absent,
            bonuses: [won.bonuses, always.bonuses].concat(),
            next: [won.next, always.next].concat(),
            forced: won.forced.or(always.forced),
            ends_campaign: won.ends_campaign || always.ends_campaign,
        }
    }
}
