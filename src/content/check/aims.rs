//! Checks that a mission's aims name what its script has.

use super::mission::MissionCheck;
use crate::base::Seat;
use crate::content::script::{Chooser, Effect, MissionAim, starts_as};
use std::collections::BTreeSet;

const MOST_AIMS: i32 = 60;

fn question_to_the_empire(effect: &Effect) -> Option<&str> {
    match effect {
        Effect::Choose(Seat::Imperial, prompt, _) | Effect::Options { by: Chooser::Imperial, prompt, .. } => {
            Some(prompt)
        }
        _ => pick_by_the_empire(effect),
    }
}

fn pick_by_the_empire(effect: &Effect) -> Option<&str> {
    match effect {
        Effect::PickOne(Seat::Imperial, prompt, ..) | Effect::PickAny(Seat::Imperial, prompt, ..) => {
            Some(prompt)
        }
        _ => None,
    }
}

fn imperial_options(effect: &Effect) -> Vec<&str> {
    match effect {
        Effect::Choose(Seat::Imperial, _, options) => {
            options.iter().map(|(label, _)| label.as_str()).collect()
        }
        Effect::Options { by: Chooser::Imperial, options, .. } => {
            options.iter().map(|option| option.label.as_str()).collect()
        }
        _ => Vec::new(),
    }
}

impl MissionCheck<'_> {
    pub(super) fn aims(&mut self) {
        let script = self.script;
        self.faults.place = "aims".into();
        self.faults.within("the number of aims", script.all_aims().count().min(999) as i32, 0..=MOST_AIMS);
        let imperial = script
            .events
            .iter()
            .filter(|event| event.offer.as_ref().is_some_and(|offer| offer.side == Seat::Imperial));
        let offers: BTreeSet<&str> = imperial.map(|event| event.id.as_str()).collect();
        for aim in script.all_aims() {
            match aim {
                MissionAim::Guard(words, _) | MissionAim::Reach(words, _) | MissionAim::Tell(words)
                    if words.trim().is_empty() =>
                {
                    self.faults.add("`Guard`, `Reach` and `Tell` need words for the players.")
                }
                MissionAim::Guard(..) | MissionAim::Reach(..) | MissionAim::Tell(_) => {}
                MissionAim::Escort(target)
                | MissionAim::Hunt(target)
                | MissionAim::Spare(target)
                | MissionAim::Shun(target)
                | MissionAim::Idle(target) => self.target(target),
                MissionAim::For(target, _) => {
                    self.target(target);
                    if aim.all_within().iter().any(|inner| {
                        matches!(inner, MissionAim::Shun(_) | MissionAim::Spare(_) | MissionAim::Idle(_))
                    }) {
                        self.faults.add(
                            "`Shun`, `Spare` and `Idle` hold for the whole side. Move them out of `For`.",
                        );
                    }
                }
                MissionAim::While(test, _) => self.test(test),
                MissionAim::Take(offer) | MissionAim::Try(offer) => {
                    self.faults.known("Imperial offer", offer, &offers)
                }
                MissionAim::Prefer(start) => {
                    self.start_of("option", start, script.all_effects().flat_map(imperial_options))
                }
                MissionAim::Fact(start) => {
                    self.start_of("question", start, script.all_effects().filter_map(question_to_the_empire))
                }
                MissionAim::Rank(start) | MissionAim::Most(start, _) => {
                    self.start_of("pick", start, script.all_effects().filter_map(pick_by_the_empire))
                }
            }
        }
    }

    fn start_of<'a>(&mut self, what: &str, start: &str, mut texts: impl Iterator<Item = &'a str>) {
        if !texts.any(|text| starts_as(text, start)) {
            self.faults.add(format!(
                "No {what} of the Empire's starts with \"{start}\". Copy its first words, up to any brace."
            ));
        }
    }
}
