//! How the blanks in the board's commands are filled, and what the board adds to an attack's.

use crate::assault::field::board::{Fare, Stride, Travel, Way};
use crate::assault::field::{Field, Figure};
use crate::assault::present::fare_text;
use crate::base::text::{counted, only_if, slug};
use crate::base::{Id, Seat};

use crate::dice::odds;
use crate::geometry::Patch;
use crate::view::map::{SquarePrompt, Stop};
use crate::view::{BlankPrompt, Choice, Input, Known, Tone, percent};

fn digit(cost: i32) -> char {
    char::from_digit(cost as u32, 10).unwrap_or('+')
}

fn square_prompt(prompt: &str, figure: Option<Id>, stops: Vec<Stop>) -> BlankPrompt {
    BlankPrompt::new(prompt, Input::Square(SquarePrompt { figure, stops }))
}

impl Field {
    /// With strain in place of an action, a walk has a second stop on its square.
    fn stops_of(&self, id: Id, way: &Way, is_counted: bool, shoved: &[Patch]) -> Vec<Stop> {
        let Some(base) = way.end() else { return Vec::new() };
        let path: Vec<_> = way.path.iter().map(|step| step.at).collect();
        let is_shoving = shoved.iter().any(|other| other.gap(base) == 0);
        let stop = |note: String, mark: Option<(char, Tone)>| Stop {
            base,
            words: base.to_string(),
            path: path.clone(),
            note: note + &only_if(is_shoving, ", pushing others aside"),
            mark,
        };
        let cost = match way.travel {
            Travel::Walked { cost, .. } => cost,
            Travel::Given { ref ability, stride, cost } => {
                let unit = if stride == Stride::Points { "point" } else { "space" };
                return vec![stop(
                    format!("{} of {ability}", counted(cost, unit)),
                    Some((digit(cost), Tone::Good)),
                )];
            }
            Travel::Forced | Travel::Displaced => return Vec::new(),
        };
        let points = counted(cost, "point");
        if !is_counted {
            let is_near = self.figures.get(&id).is_some_and(|figure| cost <= figure.speed);
            return vec![stop(format!("{points}, out of turn"), is_near.then(|| (digit(cost), Tone::Info)))];
        }
        let paid = |fare: Fare| {
            let tone = match fare {
                Fare { strain: 1.., .. } => Tone::Secret,
                Fare { actions, .. } if actions >= self.actions_left(id) && actions > 0 => Tone::Warning,
                _ => Tone::Good,
            };
            let stop = stop(format!("{points} ({})", fare_text(fare)), Some((digit(cost), tone)));
            Stop { words: format!("{base}{}", only_if(fare.strain > 0, " strain")), ..stop }
        };
        let mut fares: Vec<Fare> = self.fares(id, cost).into_iter().flatten().collect();
        fares.dedup();
        match fares.is_empty() {
            true => vec![stop(format!("{points}, too far"), None)],
            false => fares.into_iter().map(paid).collect(),
        }
    }

    fn destination_prompt(&self, id: Id) -> BlankPrompt {
        let is_counted =
            self.is_activating(id) || self.group_woken_by(id).is_some() && self.leeway_of(id).is_none();
        let survey = self.survey();
        let shoved = survey.liable_to_be_shoved_by(id);
        let mut stops: Vec<Stop> =
            survey.ways(id).iter().flat_map(|way| self.stops_of(id, way, is_counted, &shoved)).collect();
        if let Some(bar) = self.bar_on_moving(id) {
            stops.iter_mut().for_each(|stop| (stop.mark, stop.note) = (None, bar.clone()));
        }
        stops.sort_by_key(|stop| (stop.mark.is_none(), stop.path.len()));
        // The cursor starts here, where Enter must not turn a large base unasked.
        let stay = |base: Patch| Stop {
            base,
            words: base.to_string(),
            path: Vec::new(),
            note: String::new(),
            mark: None,
        };
        stops.splice(..0, survey.base(id).map(stay));
        square_prompt(
            if self.leeway_of(id).is_some_and(|own| own.stride == Stride::Push) {
                "push it where?"
            } else {
                "to where?"
            },
            Some(id),
            stops,
        )
    }

    /// A zone is marked, and a large base can be turned.
    fn placing_prompt(&self, id: Id, figure: &Figure) -> BlankPrompt {
        let (survey, zone) = (self.survey(), figure.side.map(|side| self.zone_of(side)).unwrap_or_default());
        let walker = survey.walker(id, figure);
        let stop = |base: Patch| {
            let is_in_zone = survey.base(id).is_none() && base.squares().all(|square| zone.contains(&square));
            Stop {
                base,
                words: base.to_string(),
                path: Vec::new(),
                note: String::new(),
                mark: is_in_zone.then_some(('+', Tone::Good)),
            }
        };
        let mut stops: Vec<Stop> = walker.stops_for(survey.footprint(id, figure)).map(stop).collect();
        stops.sort_by_key(|stop| stop.mark.is_none());
        square_prompt("on which square?", Some(id), stops)
    }

    /// A figure that an ability lets move comes first. One that is alone in its activation goes without asking.
    fn likely_mover(&self) -> Option<Known> {
        let members = self.active_group().map(|group| self.members(group)).unwrap_or_default();
        match (self.board.leeway.first(), &members[..]) {
            (Some(leeway), _) if members != [leeway.figure] => Some(Known::Likely(leeway.figure)),
            (_, [_]) => Some(Known::OnlyActing(members)),
            _ => self.acting_figures(false).first().copied().map(Known::Likely),
        }
    }

    /// Each with its range and odds, the nearest first. `None` if the table must say.
    pub(super) fn targets_of(&self, attacker: Id) -> Option<Vec<Choice>> {
        let mut attacks = self.legal_attacks(attacker)?;
        attacks.sort_by_key(|attack| attack.range);
        let choices = attacks.iter().filter_map(|attack| {
            let left = self.figures.get(&attack.target)?.health_left();
            let pool =
                self.pool(attack).ok().filter(|pool| attack.weapon.chosen_dice == 0 && !pool.deals_none);
            let odds = pool.and_then(|pool| odds::quick(&pool.matchup(attack.distance())));
            let chances = odds.map(|odds| {
                format!(", {:.1} damage, {} to defeat", odds.mean(), percent(odds.at_least(left)))
            });
            let detail = format!("range {}{}", attack.range.unwrap_or(1), chances.unwrap_or_default());
            Some(self.labelled(attack.target, |id| id.to_string())?.detail(detail))
        });
        Some(choices.collect())
    }

    pub fn is_anyone_at_a_door(&self) -> bool {
        let (survey, acting) = (self.survey(), self.acting_figures(false));
        self.shut_doors().any(|(_, door)| acting.iter().any(|id| survey.is_at_door(*id, door) == Some(true)))
    }

    /// The shut doors that an acting figure stands at, or else all of them.
    pub fn door_choices(&self) -> Vec<(usize, Choice)> {
        let (survey, acting) =
            (self.survey(), self.active_group().map(|group| self.members(group)).unwrap_or_default());
        let able: Vec<Id> = self.acting_figures(false).into_iter().chain(acting).collect();
        let choices = self.shut_doors().map(|(index, door)| {
            let opener = able.iter().find(|id| survey.is_at_door(**id, door) == Some(true));
            let by = opener.or(able.first()).map(|id| format!(" by {id}")).unwrap_or_default();
            (
                opener.is_some(),
                (index, Choice::new(format!("{}{by}", slug(&door.name)), &door.name).detail(door.place())),
            )
        });
        let (at_hand, others): (Vec<_>, Vec<_>) = choices.partition(|(is_at_hand, _)| *is_at_hand);
        if at_hand.is_empty() { others } else { at_hand }.into_iter().map(|(_, choice)| choice).collect()
    }

    fn amendment_prompt(&self) -> BlankPrompt {
        let mut choices = vec![
            Choice::new("edge {square} {neighbour} {edge-kind}", "a wall or edge"),
            Choice::new("square {square} {square-kind}", "a square's terrain"),
            Choice::new("add {token-kind} {square}", "add a token"),
            Choice::new("shift {square} {neighbour}", "move one"),
            Choice::new("remove {square}", "remove one"),
        ];
        if self.sides().contains(&Seat::Imperial) {
            choices.push(Choice::new("point {colour} {square}", "add a deployment point"));
            choices.push(Choice::new("reveal {hidden-part}", "lay a hidden part"));
        } else {
            choices.push(Choice::new("shut {open-door}", "shut a door"));
        }
        BlankPrompt::pick("what?", choices)
    }

    pub(super) fn board_blank_prompt(&self, name: &str, words: &[String]) -> Option<BlankPrompt> {
        let named = words.get(1).and_then(|typed| self.figures.get_key_value(&self.find_figure(typed).ok()?));
        let words_for = |prompt: &str, words: &[&str]| {
            BlankPrompt::pick(prompt, words.iter().map(|word| Choice::word(word)))
        };
        Some(match (name, named) {
            ("on-or-off", _) => words_for("the board?", &["on", "off"]),
            ("colour", _) => words_for(
                "which colour?",
                if self.sides().contains(&Seat::Imperial) {
                    &["green", "red", "blue", "yellow"]
                } else {
                    &["red", "blue"]
                },
            ),
            // The rules say that there is no board.
            ("mover", _) if !self.board.is_on => BlankPrompt::then(self.figures.keys().next()?.to_string()),
            ("destination" | "square" | "amendment" | "door", _) if !self.board.is_on => {
                BlankPrompt::then("")
            }
            ("mover", _) => BlankPrompt::new("who moves?", Input::Row).knowing(self.likely_mover()),
            ("destination", Some((id, _))) if self.survey().base(*id).is_some() => {
                self.destination_prompt(*id)
            }
            ("destination", _) => BlankPrompt::then("a1"),
            ("square", Some((id, figure))) if words.len() == 2 && words[0] == "place" => {
                self.placing_prompt(*id, figure)
            }
            ("square", _) => square_prompt("which square?", None, Vec::new()),
            ("neighbour", _) => square_prompt("and the other square?", None, Vec::new()),
            ("amendment", _) => self.amendment_prompt(),
            ("edge-kind", _) => {
                words_for("what is between them?", &["wall", "open", "blocking", "impassable"])
            }
            ("square-kind", _) => {
                words_for("what is it?", &["plain", "difficult", "impassable", "blocking", "off"])
            }
            ("token-kind", _) => {
                words_for("which kind?", &["token", "terminal", "crate", "entrance", "rubble", "shield"])
            }
            ("hidden-part", _) => BlankPrompt::pick(
                "which part?",
                self.board.hidden.iter().map(|part| Choice::new(slug(part), part)),
            )
            .in_the_book_of(Seat::Imperial),
            ("door", _) => {
                BlankPrompt::pick("which door?", self.door_choices().into_iter().map(|(_, choice)| choice))
                    .unless_alone()
            }
            ("open-door", _) => {
                let open = self.laid_doors().filter(|(index, _)| self.board.open_doors.contains(index));
                BlankPrompt::pick(
                    "which door?",
                    open.map(|(_, door)| Choice::new(slug(&door.name), &door.name).detail(door.place())),
                )
            }
            _ => return None,
        })
    }
}
