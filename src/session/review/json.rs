//! A review as JSON.

use super::Review;
use super::sums::{Chapter, Standing, Tally, fighters, tally_of};
use crate::base::Seat;
use crate::base::names::Keyword;
use crate::base::text::slug;
use crate::view::{Gauge, Json, fields};
use serde_json::{Value, json};

fn rounded(mean: f64) -> f64 {
    (mean * 1e4).round() / 1e4
}

fn tally(tally: Tally) -> Json {
    let is_known = tally.attacks == 0 || tally.with_odds > 0;
    fields(json!({
        "attacks": tally.attacks,
        "attacks_with_odds": tally.with_odds,
        "damage_dealt": tally.dealt,
        "damage_rolled": is_known.then_some(tally.rolled),
        "damage_expected": is_known.then(|| rounded(tally.expected)),
        "damage_taken": tally.taken,
    }))
}

fn standing(round: i32, standing: &Standing) -> Value {
    let mut all = json!({ "round": round });
    for Gauge { side, name, value } in standing.scores.iter().chain(&standing.health) {
        all[slug(name).replace('-', "_")][side.word()] = (*value).into();
    }
    all
}

impl Review {
    fn sums(&self, chapters: &[Chapter]) -> Json {
        let figures = fighters(chapters).into_iter().map(|fighter| {
            let mut details = tally(fighter.tally);
            details.extend(fields(json!({ "title": fighter.title, "side": fighter.side.map(Seat::word) })));
            (fighter.name, details.into())
        });
        let sides =
            self.view().sides().map(|side| (side.word().into(), tally(tally_of(side, chapters)).into()));
        fields(json!({ "figures": figures.collect::<Json>(), "sides": Json::from_iter(sides) }))
    }

    fn chapter(&self, chapter: &Chapter) -> Json {
        let rounds = chapter.rounds.iter().map(|round| standing(round.number, &round.after));
        let rolls = chapter.rolls.iter().map(|roll| {
            json!({
                "entry": roll.position,
                "round": roll.round,
                "attacker": roll.attacker,
                "target": roll.target,
                "rolled": roll.rolled,
                "expected": rounded(roll.expected),
            })
        });
        let mut json = self.sums(std::slice::from_ref(chapter));
        json.extend(fields(json!({
            "title": chapter.title,
            "winner": chapter.winner.map(Seat::word),
            "rounds": std::iter::once(standing(0, &chapter.opening)).chain(rounds).collect::<Value>(),
            "rolls": rolls.collect::<Value>(),
        })));
        json
    }

    pub fn json(&self) -> Json {
        let mut json = self.sums(&self.chapters);
        let missions: Value = self.chapters.iter().map(|chapter| self.chapter(chapter)).collect();
        json.extend(fields(json!({ "entries": self.replay.end(), "missions": missions })));
        json
    }
}
