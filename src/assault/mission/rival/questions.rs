//! The Empire's answers to a script.

use crate::assault::Context;
use crate::assault::field::rival::{Mind, THREAT, ranked};
use crate::assault::mission::{Action, Answer, Mission};
use crate::assault::script::{self, Host, Query};
use crate::base::text::joined;
use crate::base::{Actor, Id};
use crate::content::script::{MissionAim, starts_as};
use crate::engine::{Occasion, Rules};

/// How far its whim can sway a choice whose effects it cannot weigh.
const WHIM: f64 = 1.5;

/// Far above any id of the game itself.
const SPARE_IDS: Id = Id(1 << 30);

impl Mission {
    /// What the mission would be worth to it after an answer, with dice of its own imagining.
    fn worth_after(&self, answer: Option<script::Answer>, mind: &Mind) -> Option<f64> {
        let actor = Actor { seat: Some(mind.side()), shared_screen: false, at_dashboard: true };
        let seed = mind.player.temper.into();
        let occasion = Occasion {
            library: mind.library,
            actor,
            forced: false,
            time_is_up: false,
            last_id: SPARE_IDS,
            seed,
            entry: 0,
        };
        // What the round has yet to bring is the same whatever it answers.
        let mut after = Mission { steps: Vec::new(), ..self.clone() };
        after
            .play(Action::Answer(answer.map(Answer::Script)), &mut Context::new(occasion, self.round))
            .ok()?;
        let ending = after
            .outcome
            .as_ref()
            .map_or(0.0, |outcome| if outcome.winner == mind.side() { 999.0 } else { -999.0 });
        let deployment =
            if after.is_deploying() { 1.0 + f64::from(after.budget().unwrap_or(0)) * THREAT } else { 0.0 };
        Some(ending + deployment + mind.worth_of(&after.field) + THREAT * f64::from(after.threat))
    }

    fn is_named_as(&self, prompt: &str, kind: impl Fn(&MissionAim) -> Option<&String>) -> bool {
        self.live_aims().iter().filter_map(|(aim, _)| kind(aim)).any(|start| starts_as(prompt, start))
    }

    pub(super) fn answer_the_script(&self, query: &Query, mind: &Mind) -> bool {
        match query {
            Query::Choice(_, prompt, _) | Query::Pick { prompt, .. }
                if self.is_named_as(prompt, |aim| {
                    if let MissionAim::Fact(start) = aim { Some(start) } else { None }
                }) =>
            {
                false
            }
            Query::OptionalDeployment | Query::LimitedDeployment(_) => self.spend_threat(mind),
            Query::Choice(_, prompt, options) => {
                self.choose(prompt, options.iter().map(|(label, _)| label.as_str()), mind)
            }
            Query::Pick { prompt, among, is_single, .. } => self.pick(prompt, among, *is_single, mind),
            Query::Carrier { among, .. } => {
                let toughness = |id: Id| {
                    f64::from(
                        self.field.figures.get(&id).map_or(0, |figure| figure.health_left() + figure.speed),
                    )
                };
                let carriers =
                    self.scene().targets(among).into_iter().map(|id| (mind.sign(id) * toughness(id), id));
                ranked(carriers).iter().any(|(_, id)| mind.enter(format!("answer {id}")))
                    || mind.enter("done")
            }
            Query::ByTheBook(_)
            | Query::Number { .. }
            | Query::Test { .. }
            | Query::Correction(_)
            | Query::Roll { .. } => false,
        }
    }

    fn choose<'a>(&self, prompt: &str, labels: impl Iterator<Item = &'a str>, mind: &Mind) -> bool {
        let live = self.live_aims();
        let worth = |index: usize, label: &str| {
            let preferred = live
                .iter()
                .position(|(aim, _)| matches!(aim, MissionAim::Prefer(start) if starts_as(label, start)));
            let whim = WHIM * (1.0 + 3.0 * mind.habits().error) * mind.whim((prompt, label, self.round));
            Some(
                preferred.map_or(0.0, |place| 500.0 - 5.0 * place as f64)
                    + self.worth_after(Some(script::Answer::Option(index)), mind)?
                    + if preferred.is_some() { 0.0 } else { whim },
            )
        };
        let options = labels.enumerate().filter_map(|(index, label)| Some((worth(index, label)?, index + 1)));
        ranked(options).iter().any(|(_, number)| mind.enter(format!("answer {number}")))
    }

    fn pick(&self, prompt: &str, among: &[Id], is_single: bool, mind: &Mind) -> bool {
        let worth = |picked: Vec<Id>| {
            self.worth_after(Some(script::Answer::Figures(picked)), mind).unwrap_or(f64::MIN)
        };
        // Where the effect is only in words, it leans to the figure that matters more.
        let figures = ranked(
            among
                .iter()
                .map(|id| (worth(vec![*id]) + 0.01 * mind.judged(mind.stake(*id, None).worth, id.0), *id)),
        );
        let most = self.live_aims().iter().find_map(|(aim, _)| match aim {
            MissionAim::Most(start, most) if starts_as(prompt, start) => Some((*most).max(1) as usize),
            _ => None,
        });
        if self.is_named_as(prompt, |aim| if let MissionAim::Rank(start) = aim { Some(start) } else { None })
        {
            let words = format!("{prompt} It is the first of these that qualifies.");
            return mind.order_a_pick(
                "Choice",
                &words,
                figures.into_iter().map(|(_, id)| id),
                "answer nobody",
            );
        }
        let least = if is_single { f64::MIN } else { worth(Vec::new()) };
        let picked = figures.iter().filter(|(worth, _)| *worth >= least).take(if is_single {
            1
        } else {
            most.unwrap_or(usize::MAX)
        });
        let picked = joined(picked.map(|(_, id)| id), ",");
        !picked.is_empty() && mind.enter(format!("answer {picked}")) || mind.enter("done")
    }
}
