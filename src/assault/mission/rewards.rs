//! The end of a mission, and what it pays (CMP-3, CMP-4).

use super::{Mission, Phase};
use crate::base::text::{counted, listed};
use crate::base::{Refusal, Ruling, Seat, record};
use crate::engine::{Call, LogKind};

const CREDITS_PER_CRATE: i32 = 50;

record! {
    pub struct Outcome {
        pub winner: Seat,
        pub reason: String,
        /// The team's total, with crates.
        pub credits: i32,
        /// How the credits add up.
        pub working: String,
        pub hero_xp: i32,
        /// `None` until the Imperial player has read it from the book.
        pub imperial_xp: Option<i32>,
        pub influence: Option<i32>,
        pub allies: Vec<String>,
        pub villains: Vec<String>,
        /// The winner's Reward cards.
        pub cards: Vec<String>,
        /// Credits per hero that the table may yet claim, each with its condition.
        pub bonuses: Vec<(i32, String)>,
    }
}

impl Outcome {
    pub fn is_incomplete(&self) -> bool {
        self.imperial_xp.is_none() || self.influence.is_none()
    }

    pub fn summary(&self) -> Vec<String> {
        let known = |amount: Option<i32>| amount.map_or("?".into(), |amount| amount.to_string());
        let book = if self.is_incomplete() { " The book has the rest." } else { "" };
        let mut lines = vec![
            format!("Heroes: {} XP each. Credits: {} = {}.", self.hero_xp, self.working, self.credits),
            format!("Empire: {} XP and {} influence.{book}", known(self.imperial_xp), known(self.influence)),
        ];
        for (what, ids) in
            [("Allies", &self.allies), ("Villains", &self.villains), ("Reward cards", &self.cards)]
        {
            lines.extend((!ids.is_empty()).then(|| {
                format!("{what}: {}.", listed(ids.iter().map(|id| crate::base::text::title_case(id)), "and"))
            }));
        }
        lines
    }
}

impl Mission {
    /// Under this key the Imperial rewards are remembered, once they have been read from the book.
    fn reward_key(&self, winner: Seat, what: &str) -> String {
        format!("{what}:{}:{winner}-win{}", self.script.id, if self.in_mini_campaign { ":mini" } else { "" })
    }

    pub(super) fn finish(&mut self, winner: Seat, reason: &str, call: &mut Call) {
        call.needs_approval(Seat::Imperial, "ends the mission");
        let mut reward = self.script.reward_for(winner, self.in_mini_campaign);
        let hero_is_absent =
            self.script.hero.as_ref().is_some_and(|hero| !self.field.heroes.contains_key(hero));
        if hero_is_absent && reward.credits_if_hero_absent > 0 {
            reward.credits_per_hero += reward.credits_if_hero_absent;
            reward.cards.clear();
        }
        let (heroes, each) = (self.field.hero_figures().count() as i32, reward.credits_per_hero);
        let crates = if self.crates > 0 {
            format!(" + {} x {CREDITS_PER_CRATE}", counted(self.crates, "crate"))
        } else {
            String::new()
        };
        let remembered = |what: &str| {
            call.library
                .remembered
                .get(&self.reward_key(winner, what))
                .and_then(|amount| crate::engine::number(amount, 0).ok())
        };
        let outcome = Outcome {
            winner,
            reason: reason.into(),
            credits: heroes * each + self.crates * CREDITS_PER_CRATE,
            working: format!("{heroes} heroes x {each}{crates}"),
            hero_xp: reward.hero_xp,
            imperial_xp: reward.imperial_xp.or(remembered("imperial-xp")),
            influence: reward.influence.or(remembered("influence")),
            allies: reward.allies,
            villains: reward.villains,
            cards: reward.cards,
            bonuses: reward.bonuses,
        };
        call.log(LogKind::Event, format!("{} {reason}", victory(winner)));
        outcome.summary().iter().for_each(|line| call.instruct(line));
        outcome.bonuses.iter().for_each(|(credits, condition)| {
            call.instruct(format!("{credits} more credits per hero if {condition}."))
        });
        self.outcome = Some(outcome);
        self.phase = Phase::Over;
        self.steps.clear();
        self.questions.clear();
        self.field.stand_down();
    }

    /// Corrects the rewards from pairs of words such as `imperial-xp 2 influence 1`.
    pub fn edit_rewards(&mut self, call: &mut Call) -> Ruling {
        call.own(Seat::Imperial, "correct the rewards from the book")?;
        let mut outcome = self.outcome.clone().ok_or(Refusal::Input("The mission has not ended.".into()))?;
        loop {
            let what = call.words.one_of(
                "reward",
                &[
                    "credits",
                    "hero-xp",
                    "imperial-xp",
                    "influence",
                    "bonus",
                    "card",
                    "ally",
                    "villain",
                    "clear",
                ],
            )?;
            match what {
                "credits" => {
                    (outcome.credits, outcome.working) = (call.words.amount()?, "set by hand".into())
                }
                "hero-xp" => outcome.hero_xp = call.words.amount()?,
                "imperial-xp" | "influence" => {
                    let amount = call.words.amount()?;
                    *if what == "influence" { &mut outcome.influence } else { &mut outcome.imperial_xp } =
                        Some(amount);
                    call.effects.remember.push((self.reward_key(outcome.winner, what), amount.to_string()));
                }
                "bonus" => {
                    let index = Some(call.words.positive()? as usize - 1)
                        .filter(|index| *index < outcome.bonuses.len());
                    let (each, _) = outcome
                        .bonuses
                        .remove(index.ok_or(Refusal::Input("There is no such bonus left to claim.".into()))?);
                    let bonus = each * self.field.hero_figures().count() as i32;
                    (outcome.credits, outcome.working) =
                        (outcome.credits + bonus, format!("{} + {bonus} bonus", outcome.working));
                }
                "card" => outcome.cards.push(call.words.new_name()?.1),
                "ally" => outcome.allies.push(call.library.card(call.words.word("an ally")?)?.id.clone()),
                "villain" => {
                    outcome.villains.push(call.library.card(call.words.word("a villain")?)?.id.clone())
                }
                _ => (outcome.cards, outcome.allies, outcome.villains) = Default::default(),
            }
            if call.words.peek().is_none() {
                break;
            }
        }
        call.say(format!("Rewards corrected. {}", outcome.summary().join(" ")));
        self.outcome = Some(outcome);
        Ok(())
    }
}

pub fn victory(winner: Seat) -> &'static str {
    if winner == Seat::Rebel { "The Rebels win." } else { "The Empire wins." }
}
