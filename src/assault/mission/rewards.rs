//! The end of a mission, and what it pays (CMP-3, CMP-4).

use super::{Mission, Notice};
use crate::assault::script::Host;
use crate::assault::{Context, Event, Phase};
use crate::base::text::counted;
use crate::base::{MAX_AMOUNT, Refusal, Ruling, Seat, number, record};
use crate::content::abilities::Moment;
use crate::content::script::{Amount, Earning};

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
        /// The Reward cards of the side that lost.
        pub losers_cards: Vec<String>,
        /// Where the script has changed what comes next.
        pub next: Vec<String>,
        pub forced: Option<String>,
        /// The usual Imperial XP and influence, where no source gives them.
        pub guess: Option<(i32, i32)>,
    }
}

impl Outcome {
    /// The earning's amounts are fixed.
    fn add(&mut self, earning: Earning, heroes: i32) {
        let value = |amount: Option<Amount>| if let Some(Amount::Fixed(value)) = amount { value } else { 0 };
        let credits = heroes * value(earning.credits_per_hero) + value(earning.credits);
        if credits != 0 {
            self.credits = (self.credits + credits).clamp(0, MAX_AMOUNT);
            self.working +=
                &if credits > 0 { format!(" + {credits} earned") } else { format!(" - {} lost", -credits) };
        }
        let sum = |total: i32, gain: i32| (total + gain).clamp(0, MAX_AMOUNT);
        self.hero_xp = sum(self.hero_xp, value(earning.hero_xp));
        let (xp, influence) = (value(earning.imperial_xp), value(earning.influence));
        self.guess = self.guess.map(|guess| (sum(guess.0, xp), sum(guess.1, influence)));
        self.imperial_xp = self.imperial_xp.map(|total| sum(total, xp));
        self.influence = self.influence.map(|total| sum(total, influence));
        let (own, others) = if self.winner == Seat::Rebel {
            (earning.rebel_cards, earning.imperial_cards)
        } else {
            (earning.imperial_cards, earning.rebel_cards)
        };
        self.cards.extend(own);
        self.losers_cards.extend(others);
        self.allies.extend(earning.allies);
        self.villains.extend(earning.villains);
        self.next.extend(earning.next);
        self.forced = earning.forced.or(self.forced.take());
    }

    pub fn is_incomplete(&self) -> bool {
        self.imperial_xp.is_none() || self.influence.is_none()
    }
}

/// One correction of the proposed rewards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RewardEdit {
    Credits(i32),
    HeroXp(i32),
    ImperialXp(i32),
    Influence(i32),
    /// An index into the bonuses that are left.
    ClaimBonus(usize),
    Card(String),
    Ally(String),
    Villain(String),
    /// Drops the cards, allies and villains.
    Clear,
    /// Takes the guess for what is not known.
    Usual,
}

impl Mission {
    /// Under this key the Imperial rewards are remembered, once they have been read from the book.
    fn reward_key(&self, winner: Seat, what: &str) -> String {
        format!("{what}:{}:{winner}-win{}", self.script.id, if self.in_mini_campaign { ":mini" } else { "" })
    }

    /// What this game has added to one reward, which must not be remembered as the book's.
    fn earned(&self, part: fn(&Earning) -> &Option<Amount>) -> i32 {
        self.earnings
            .iter()
            .filter_map(|earning| part(earning).as_ref())
            .map(|amount| self.scene().value(amount))
            .sum()
    }

    pub(super) fn finish(&mut self, winner: Seat, reason: String, cx: &mut Context) {
        cx.needs_approval(Seat::Imperial, "ends the mission");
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
            cx.library
                .remembered
                .get(&self.reward_key(winner, what))
                .and_then(|amount| number(amount, 0).ok())
        };
        let mut outcome = Outcome {
            winner,
            reason,
            credits: heroes * each + self.crates * CREDITS_PER_CRATE,
            working: format!("{heroes} heroes x {each}{crates}"),
            hero_xp: reward.hero_xp,
            imperial_xp: reward.imperial_xp.or(remembered("imperial-xp")),
            influence: reward.influence.or(remembered("influence")),
            allies: reward.allies,
            villains: reward.villains,
            cards: reward.cards,
            bonuses: reward.bonuses,
            ..Outcome::default()
        };
        if self.script.is_adapted() && reward.ends_campaign {
            // Nothing is left to spend them on.
            (outcome.imperial_xp, outcome.influence) =
                (outcome.imperial_xp.or(Some(0)), outcome.influence.or(Some(0)));
        }
        let has_a_guess = outcome.is_incomplete() && self.script.is_adapted();
        outcome.guess = has_a_guess.then(|| self.script.usual_imperial_reward(winner));
        self.earnings.iter().for_each(|earning| outcome.add(earning.clone(), heroes));

        cx.emit(Event::MissionEnded { winner, reason: outcome.reason.clone() });
        if self.field.rivals_side().is_some() {
            cx.emit(Notice::HandShown(self.hand.iter().map(|id| self.card_title(id)).collect()));
        }
        self.field.remind(Moment::MissionEnd, cx);
        cx.emit(Notice::RewardsProposed(outcome.clone().into()));
        self.outcome = Some(outcome);
        self.phase = Phase::Over;
        self.steps.clear();
        self.questions.clear();
        self.field.clear_pending();
    }

    pub fn edit_rewards(&mut self, edits: Vec<RewardEdit>, cx: &mut Context) -> Ruling {
        cx.require_seat(Seat::Imperial, "correct the rewards from the book")?;
        let Some(mut outcome) = self.outcome.clone() else {
            return Refusal::input("The mission has not ended.");
        };
        for edit in edits {
            match edit {
                RewardEdit::Credits(credits) => {
                    outcome.credits = credits;
                    outcome.working = "set by hand".into();
                }
                RewardEdit::HeroXp(xp) => outcome.hero_xp = xp,
                RewardEdit::ImperialXp(xp) => {
                    outcome.imperial_xp = Some(xp);
                    let base = xp - self.earned(|earning| &earning.imperial_xp);
                    cx.remember(self.reward_key(outcome.winner, "imperial-xp"), base.max(0).to_string());
                }
                RewardEdit::Influence(influence) => {
                    outcome.influence = Some(influence);
                    let base = influence - self.earned(|earning| &earning.influence);
                    cx.remember(self.reward_key(outcome.winner, "influence"), base.max(0).to_string());
                }
                RewardEdit::Usual => {
                    let (xp, influence) =
                        outcome.guess.unwrap_or(self.script.usual_imperial_reward(outcome.winner));
                    (outcome.imperial_xp, outcome.influence) =
                        (outcome.imperial_xp.or(Some(xp)), outcome.influence.or(Some(influence)));
                }
                RewardEdit::ClaimBonus(index) if index >= outcome.bonuses.len() && self.is_lenient(cx) => {
                    cx.emit(Notice::AlreadyDone("worked out its bonuses".into()))
                }
                RewardEdit::ClaimBonus(index) if index >= outcome.bonuses.len() => {
                    return Refusal::input("There is no such bonus left to claim.");
                }
                RewardEdit::ClaimBonus(index) => {
                    let (each, _) = outcome.bonuses.remove(index);
                    let bonus = each * self.field.hero_figures().count() as i32;
                    outcome.credits += bonus;
                    outcome.working += &format!(" + {bonus} bonus");
                }
                RewardEdit::Card(name) => outcome.cards.push(name),
                RewardEdit::Ally(id) => outcome.allies.push(id),
                RewardEdit::Villain(id) => outcome.villains.push(id),
                RewardEdit::Clear => {
                    outcome.cards.clear();
                    outcome.losers_cards.clear();
                    outcome.allies.clear();
                    outcome.villains.clear();
                }
            }
        }
        cx.emit(Notice::RewardsCorrected(outcome.clone().into()));
        self.outcome = Some(outcome);
        Ok(())
    }
}
