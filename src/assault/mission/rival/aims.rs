//! What a mission's aims come to, as the mission stands.

use crate::assault::Context;
use crate::assault::field::rival::{Aims, Post, PostKind, Task};
use crate::assault::field::{Figure, Kind};
use crate::assault::mission::{Mission, Notice};
use crate::assault::script::Host;
use crate::base::text::{listed, only_if, slug, spaced};
use crate::base::{Id, Seat};
use crate::content::maps::SpotKind;
use crate::content::script::{MissionAim, Offering, ScriptEvent, Trigger};
use crate::geometry::{Control, Square};

const GUARD: f64 = 1.0;
const ERRAND: f64 = 6.0;
/// How many figures leave the fight to run an errand.
const RUNNERS: usize = 2;

/// An aim that holds now, and the figures that it is for, if not all.
pub(super) type LiveAim<'a> = (&'a MissionAim, Option<Vec<Id>>);

impl Mission {
    fn gather_aims<'a>(&self, aims: &'a [MissionAim], by: &Option<Vec<Id>>, live: &mut Vec<LiveAim<'a>>) {
        for aim in aims {
            match aim {
                MissionAim::While(test, inner) if self.scene().holds(test) => {
                    self.gather_aims(inner, by, live)
                }
                MissionAim::While(..) => {}
                MissionAim::For(target, inner) => {
                    let mut figures = self.scene().targets(target);
                    figures.retain(|id| by.as_ref().is_none_or(|by| by.contains(id)));
                    if !figures.is_empty() {
                        self.gather_aims(inner, &Some(figures), live);
                    }
                }
                _ => live.push((aim, by.clone())),
            }
        }
    }

    pub(super) fn live_aims(&self) -> Vec<LiveAim<'_>> {
        let mut live = Vec::new();
        self.gather_aims(&self.script.aims, &None, &mut live);
        live
    }

    /// Makes a mission rule of each policy that has come into force.
    pub(in crate::assault::mission) fn tell_of_policies(&mut self, cx: &mut Context) {
        if self.field.rivals_side().is_none()
            || self.outcome.is_some()
            // Until then, a policy for a game with no board would seem to hold.
            || self.field.survey().unplaced().any(|(_, figure)| figure.kind != Kind::Object)
            || !self.script.all_aims().any(|aim| matches!(aim, MissionAim::Tell(_)))
        {
            return;
        }
        let told = self.live_aims().into_iter().filter_map(|(aim, _)| {
            if let MissionAim::Tell(words) = aim { Some(words.clone()) } else { None }
        });
        for words in told.collect::<Vec<String>>() {
            if !self.rules.contains(&words) {
                self.rules.push(words.clone());
                cx.emit(Notice::RuleRevealed(words));
            }
        }
    }

    /// Whether the aims name an offer, which is then the Empire's own to take.
    pub(in crate::assault::mission) fn is_the_rivals_offer(&self, id: &str) -> bool {
        let names =
            |aim: &MissionAim| matches!(aim, MissionAim::Take(own) | MissionAim::Try(own) if own == id);
        self.field.rivals_side().is_some() && self.script.all_aims().any(names)
    }

    /// The squares of each spot or door of these names, and how near to them counts as being there.
    fn places(&self, names: &[String]) -> Vec<(Vec<Square>, i32)> {
        let survey = self.field.survey();
        let spots = names.iter().flat_map(|name| survey.spots(name, Seat::Imperial));
        let spots = spots.map(|(_, spot)| {
            (
                spot.squares(),
                i32::from(spot.kind.control() == Control::OnOrBeside && spot.kind != SpotKind::Mark),
            )
        });
        let doors =
            self.field.laid_doors().filter(|(_, door)| names.iter().any(|name| door.answers_to(name)));
        spots.chain(doors.map(|(_, door)| (door.squares(), 0))).collect()
    }

    /// With no board, there is one, for its words. On a board, none is left once its spots have gone.
    fn posts(&self, like: Post, places: Vec<(Vec<Square>, i32)>) -> Vec<Post> {
        match self.field.board.is_on {
            true => {
                places.into_iter().map(|(squares, reach)| Post { squares, reach, ..like.clone() }).collect()
            }
            false => vec![like],
        }
    }

    fn add_task(
        &self,
        event: &ScriptEvent,
        offer: &Offering,
        asks: bool,
        by: Option<Vec<Id>>,
        aims: &mut Aims,
    ) {
        let (survey, has_board) = (self.field.survey(), self.field.survey().knows_every_figure());
        let task = |figure: Option<Id>| Task {
            figure,
            line: format!("ability {}{}", event.id, figure.map(|id| format!(" by {id}")).unwrap_or_default()),
            label: offer.label.clone(),
            note: self.scene().worded(&offer.note),
            actions: offer.actions,
            is_unsure: asks || !(offer.spots.is_empty() || has_board && offer.within.is_some()),
        };
        let is_used_up = offer
            .per_round
            .is_some_and(|most| self.offers_taken.get(&event.id).is_some_and(|taken| *taken >= most));
        if is_used_up || offer.threat > self.threat {
            return;
        }
        let Some(takers) = &offer.by else { return aims.tasks.push(task(None)) };
        let mut takers = self.scene().targets(takers);
        let interacts = offer.actions > 0 && !offer.spots.is_empty();
        takers.retain(|id| {
            by.as_ref().is_none_or(|by| by.contains(id)) && (!interacts || self.field.may_interact(*id))
        });
        let places = self.places(&offer.spots);
        let gap = |id: &Id| {
            survey.base(*id).and_then(|base| {
                places.iter().flat_map(|(squares, _)| squares).map(|at| base.gap((*at).into())).min()
            })
        };
        takers.sort_by_key(gap);
        let is_there = |id: &Id| {
            offer.spots.iter().any(|spot| {
                survey.is_near(*id, spot, Seat::Imperial, offer.within.unwrap_or(1)) == Some(true)
            })
        };
        // With no board, only the table knows who is near, so it is asked of one figure in each group.
        let is_a_leader = |id: &Id| {
            takers.iter().find(|other| {
                self.field.figures.get(other).map(|own| own.group)
                    == self.field.figures.get(id).map(|own| own.group)
            }) == Some(id)
        };
        let able = takers
            .iter()
            .filter(|id| offer.spots.is_empty() || if has_board { is_there(id) } else { is_a_leader(id) });
        aims.tasks.extend(able.map(|id| task(Some(*id))));
        if !offer.spots.is_empty() {
            let runners = takers
                .iter()
                .copied()
                .filter(|id| has_board || is_a_leader(id))
                .take(if has_board { RUNNERS } else { usize::MAX });
            let words = format!("where it can {}", uncapitalised(&offer.label));
            let like = Post {
                kind: PostKind::Errand,
                words,
                squares: Vec::new(),
                reach: 0,
                worth: ERRAND,
                actions: offer.actions.max(1),
                by: Some(runners.collect()),
            };
            let places = places
                .into_iter()
                .map(|(squares, reach)| (squares, if reach == 0 { 0 } else { offer.within.unwrap_or(1) }))
                .collect();
            aims.posts.extend(self.posts(like, places));
        }
    }

    /// The shut doors that are not locked to it, and that it would not be opening for the Rebels' story.
    fn doors_for_the_empire(&self) -> Vec<usize> {
        let is_free = |id: &String| {
            self.doors
                .get(id)
                .is_some_and(|door| door.can_open() && !door.locked_to.contains(&Seat::Imperial))
        };
        let is_an_object = |index: usize| {
            self.field
                .board
                .door_objects
                .iter()
                .any(|(id, own)| *own as usize == index && self.field.figures.contains_key(id))
        };
        self.field
            .shut_doors()
            .filter(|(index, door)| is_free(&door.script_id()) && !is_an_object(*index))
            .map(|(index, _)| index)
            .collect()
    }

    pub(super) fn aims(&self) -> Aims {
        let wounds_win = self
            .script
            .events
            .iter()
            .any(|event| event.when.contains(&Trigger::AllHeroesWounded) && self.scene().is_due(event));
        let mut aims =
            Aims { wants_withdrawals: !wounds_win, doors: self.doors_for_the_empire(), ..Aims::default() };
        let (scene, survey) = (self.scene(), self.field.survey());
        for (aim, by) in self.live_aims() {
            let post = |kind: PostKind, words: &str| {
                let worth = if kind == PostKind::Guard { GUARD } else { ERRAND };
                Post {
                    kind,
                    words: words.into(),
                    squares: Vec::new(),
                    reach: 0,
                    worth,
                    actions: 0,
                    by: by.clone(),
                }
            };
            match aim {
                MissionAim::Guard(words, names) => {
                    aims.posts.extend(self.posts(post(PostKind::Guard, words), self.places(names)))
                }
                MissionAim::Reach(words, names) => {
                    let places = self.places(names).into_iter().map(|(squares, _)| (squares, 0)).collect();
                    aims.posts.extend(self.posts(post(PostKind::Errand, words), places))
                }
                MissionAim::Escort(target) => {
                    let wards: Vec<_> = scene
                        .targets(target)
                        .into_iter()
                        .filter_map(|id| self.field.figures.get_key_value(&id))
                        .collect();
                    let others = || {
                        self.field
                            .figures
                            .keys()
                            .copied()
                            .filter(|id| wards.iter().all(|(ward, _)| *ward != id))
                            .filter(|id| by.as_ref().is_none_or(|by| by.contains(id)))
                    };
                    for (id, ward) in &wards {
                        let is_one_of_a_kind =
                            wards.iter().all(|(other, figure)| other == id || figure.card != ward.card);
                        let words = match (self.field.board.is_on, is_one_of_a_kind) {
                            (true, _) => name_of(ward),
                            (false, true) => listed(wards.iter().map(|(_, ward)| name_of(ward)), "or"),
                            (false, false) => format!("a {}", spaced(slug(&ward.card))),
                        };
                        let place = survey
                            .door_of(**id)
                            .map(|door| (door.squares(), 0))
                            .or_else(|| Some((survey.base(**id)?.squares().collect(), 1)));
                        aims.posts.extend(self.posts(
                            Post { by: Some(others().collect()), ..post(PostKind::Guard, &words) },
                            Vec::from_iter(place),
                        ));
                    }
                }
                MissionAim::Hunt(target) => {
                    aims.hunted.extend(scene.targets(target).into_iter().map(|id| (id, by.clone())))
                }
                MissionAim::Spare(target) => aims.spared.extend(scene.targets(target)),
                MissionAim::Shun(target) => aims.shunned.extend(scene.targets(target)),
                MissionAim::Idle(target) => aims.idle.extend(scene.targets(target)),
                MissionAim::Take(id) | MissionAim::Try(id) => {
                    if let Some((event, offer)) = self.open_offers().find(|(event, _)| event.id == *id) {
                        self.add_task(event, offer, matches!(aim, MissionAim::Try(_)), by, &mut aims);
                    }
                }
                _ => {}
            }
        }
        aims
    }
}

/// "Terminal 2", but "the Door".
fn name_of(figure: &Figure) -> String {
    let is_a_thing =
        figure.kind == Kind::Object && !figure.title.ends_with(|last: char| last.is_ascii_digit());
    format!("{}{}", only_if(is_a_thing, "the "), figure.title)
}

fn uncapitalised(label: &str) -> String {
    let mut letters = label.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
