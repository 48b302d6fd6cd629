//! A skirmish mission's aims, which follow from its scoring and its rules.

use crate::assault::field::rival::{Aims, Post, PostKind};
use crate::assault::field::{Figure, Kind};
use crate::assault::skirmish::Skirmish;
use crate::base::{Id, Seat};
use crate::content::abilities::{CardAbility, Check, Cost, Count, Does, Fit, Moment, Party};
use crate::content::maps::SpotKind;
use crate::geometry::Control;

/// The share of a place's VPs that being there now is worth, since a foe may yet contest it.
const LIKELY: f64 = 0.6;
const TERMINAL: f64 = 0.5;
/// Of a mission's action, and of one that hands a token in.
const ACTION: f64 = 2.0;
const DELIVERY: f64 = 5.0;

/// The name of some spots, and how near to one a figure must be, if not simply in control.
type Place<'a> = (&'a str, Option<i32>);

fn places_in_fit<'a>(fit: &'a Fit, found: &mut Vec<Place<'a>>) {
    match fit {
        Fit::Near(most, name) => found.push((name, Some(*most))),
        Fit::Any(fits) => fits.iter().for_each(|fit| places_in_fit(fit, found)),
        _ => {}
    }
}

fn places_in_count<'a>(count: &'a Count, found: &mut Vec<Place<'a>>) {
    match count {
        Count::Controls(name) => found.push((name, None)),
        Count::Figures(fits) | Count::Groups(fits) => fits.iter().for_each(|fit| places_in_fit(fit, found)),
        Count::Board(.., inner) => places_in_count(inner, found),
        _ => count.inner().iter().for_each(|inner| places_in_count(inner, found)),
    }
}

fn places_in_check<'a>(check: &'a Check, found: &mut Vec<Place<'a>>) {
    match check {
        Check::Is(_, fit) => places_in_fit(fit, found),
        Check::Exists(fits) => fits.iter().for_each(|fit| places_in_fit(fit, found)),
        Check::AtLeast(count, _) => places_in_count(count, found),
        Check::Board(_, checks) | Check::Any(checks) => {
            checks.iter().for_each(|check| places_in_check(check, found))
        }
        _ => {}
    }
}

/// The token that a figure must carry to use it.
fn token_for(ability: &CardAbility) -> Option<&String> {
    let paid =
        ability.cost.iter().find_map(|cost| if let Cost::Marker(token) = cost { Some(token) } else { None });
    paid.or_else(|| {
        ability
            .only_if
            .iter()
            .find_map(|check| if let Check::Is(_, Fit::Marked(token)) = check { Some(token) } else { None })
    })
}

fn scores(does: &Does) -> bool {
    matches!(
        does,
        Does::Score(_) | Does::Vps(Party::Us, 1..) | Does::Tally(Party::Us, ..) | Does::Mark(_, _, 1..)
    )
}

impl Skirmish {
    fn posts_at(
        &self,
        places: Vec<Place>,
        side: Seat,
        worth: f64,
        actions: i32,
        by: Option<Vec<Id>>,
    ) -> Vec<Post> {
        let survey = self.field.survey();
        let at = |(name, most): Place| {
            let by = by.clone();
            survey.spots(name, side).map(move |(_, spot)| Post {
                kind: PostKind::Score,
                words: spot.name.clone(),
                squares: spot.squares(),
                reach: most.unwrap_or(i32::from(spot.kind.control() == Control::OnOrBeside)),
                worth,
                actions,
                by: by.clone(),
            })
        };
        places.into_iter().flat_map(at).collect()
    }

    pub(super) fn aims(&self, side: Seat) -> Aims {
        let (field, mut posts) = (&self.field, Vec::new());
        for scoring in &self.scoring {
            let mut places = Vec::new();
            scoring.on_board.iter().for_each(|count| places_in_count(count, &mut places));
            posts.extend(self.posts_at(places, side, LIKELY * f64::from(scoring.vps.unwrap_or(2)), 0, None));
        }
        let rules = self.mission.as_ref().map(|mission| mission.card().abilities).unwrap_or_default();
        let own = |fits: &dyn Fn(&Figure) -> bool| {
            Some(field.figures_where(|figure| figure.side == Some(side) && fits(figure)))
        };
        for ability in rules
            .iter()
            .filter(|ability| ability.has(scores) && !ability.when.iter().any(Moment::is_in_attack))
        {
            let mut places = Vec::new();
            ability.only_if.iter().for_each(|check| places_in_check(check, &mut places));
            let actions = ability
                .cost
                .iter()
                .map(|cost| if let Cost::Actions(actions) = cost { *actions } else { 0 })
                .sum();
            posts.extend(match token_for(ability) {
                Some(token) => self.posts_at(
                    places,
                    side,
                    DELIVERY,
                    actions,
                    own(&|figure| figure.markers.contains_key(token)),
                ),
                None => {
                    self.posts_at(places, side, ACTION, actions, own(&|figure| figure.markers.is_empty()))
                }
            });
        }
        if !self.player(side).deck.is_empty() {
            posts.extend(self.posts_at(
                vec![(&SpotKind::Terminal.to_string(), None)],
                side,
                TERMINAL,
                0,
                None,
            ));
        }
        let objects = field.figures_where(|figure| figure.kind == Kind::Object && figure.owner != Some(side));
        let is_a_prize =
            rules.iter().any(|ability| ability.when.contains(&Moment::Destroyed) && ability.has(scores));
        let is_a_door = |id: &Id| field.board.door_objects.contains_key(id);
        let is_locked =
            |index: usize| objects.iter().any(|id| field.board.door_objects.get(id) == Some(&(index as i32)));
        Aims {
            posts,
            hunted: objects.iter().filter(|id| is_a_prize && !is_a_door(id)).map(|id| (*id, None)).collect(),
            doors: field.shut_doors().map(|(index, _)| index).filter(|index| !is_locked(*index)).collect(),
            obstacles: objects.iter().copied().filter(is_a_door).collect(),
            ..Aims::default()
        }
    }
}
