//! The board as a seat sees it. Deployment points and the parts that are not laid are Imperial secrets (DPL-3).

use crate::assault::field::board::Board;
use crate::assault::field::{Field, Figure};
use crate::base::text::{capitalised, counted, title_case};
use crate::base::{Id, Seat, Viewer};
use crate::content::maps::{Colour, Spot, SpotKind};
use crate::geometry::{Body, Patch};
use crate::view::map::{Area, DoorView, MapView, Miniature, TileView, Token, TokenSign};
use crate::view::{Paint, Rich, Tone};
use serde_json::{Value, json};

fn tone_of(colour: Colour) -> Tone {
    match colour {
        Colour::Gray => Tone::Strong,
        Colour::Red => Tone::Paint(Paint::Red),
        Colour::Blue => Tone::Paint(Paint::Blue),
        Colour::Green => Tone::Paint(Paint::Green),
        Colour::Yellow => Tone::Paint(Paint::Yellow),
    }
}

fn name_of(spot: &Spot) -> String {
    // A script tells like tokens apart by a number, which a player has no use for.
    let stem = spot.name.trim_end_matches(|sign: char| sign.is_ascii_digit());
    let is_plain = spot.kind == SpotKind::Point || stem.eq_ignore_ascii_case(&spot.kind.to_string());
    let name = if is_plain { spot.kind.to_string() } else { spot.name.clone() };
    let says_colour = spot.colour == Colour::Gray || name.to_lowercase().contains(&spot.colour.to_string());
    if says_colour { capitalised(name) } else { format!("{} ({})", capitalised(name), spot.colour) }
}

fn sign_of(kind: SpotKind) -> Option<TokenSign> {
    Some(match kind {
        SpotKind::Token => TokenSign::Token,
        SpotKind::Terminal => TokenSign::Terminal,
        SpotKind::Crate => TokenSign::Crate,
        SpotKind::Entrance => TokenSign::Entrance,
        SpotKind::Point => TokenSign::Point,
        SpotKind::Rubble => TokenSign::Rubble,
        SpotKind::Shield => TokenSign::Shield,
        SpotKind::Mark | SpotKind::Room | SpotKind::Zone => return None,
    })
}

impl Board {
    /// With nobody on it.
    pub fn view(&self, viewer: Viewer) -> MapView {
        let knows_all = viewer.knows(Seat::Imperial);
        let grid = if knows_all { self.whole_grid() } else { self.grid() };
        let is_shown =
            |patches: &[Patch]| patches.iter().any(|patch| patch.squares().any(|square| grid.has(square)));
        let spots =
            || self.spots.values().filter(|spot| (knows_all || !spot.is_secret()) && is_shown(&spot.at));
        let tokens = spots().filter_map(|spot| {
            Some(Token {
                name: name_of(spot),
                at: *spot.at.first()?,
                sign: sign_of(spot.kind)?,
                tone: tone_of(spot.colour),
            })
        });
        let areas =
            spots().filter(|spot| matches!(spot.kind, SpotKind::Room | SpotKind::Zone)).map(|spot| Area {
                name: spot.name.clone(),
                at: spot.at.clone(),
                tone: (spot.kind == SpotKind::Zone).then(|| tone_of(spot.colour)),
            });
        let shut = self.map.doors.iter().enumerate().filter(|(index, _)| !self.open_doors.contains(index));
        let doors = shut.filter(|(_, door)| door.squares().into_iter().any(|square| grid.has(square)));
        let tiles =
            self.map.tiles.iter().filter(|tile| knows_all || !self.hidden.contains(&tile.part)).map(|tile| {
                let number = tile.tile.rsplit('-').next().unwrap_or_default().to_uppercase();
                TileView { name: title_case(&tile.tile), number, at: tile.at.clone(), turn: tile.turn }
            });
        MapView {
            title: self.map.name.clone(),
            unlaid: if knows_all { self.hidden_squares() } else { Vec::new() },
            tokens: tokens.collect(),
            areas: areas.collect(),
            doors: doors
                .map(|(_, door)| DoorView { name: door.name.clone(), edges: door.edges.clone(), label: None })
                .collect(),
            tiles: tiles.collect(),
            trail: self.trail.clone(),
            doubts: if knows_all || self.spots.values().any(|spot| spot.kind == SpotKind::Zone) {
                self.map.doubts.clone()
            } else {
                Vec::new()
            },
            grid: if knows_all || self.hidden.is_empty() { grid } else { grid.without_unseen_lines() },
            ..MapView::default()
        }
    }
}

impl Field {
    fn miniature(&self, id: Id, figure: &Figure, body: Body) -> Miniature {
        Miniature {
            id,
            label: figure.label,
            title: figure.title.clone(),
            side: figure.side,
            body,
            blocks_sight: self.takes_room(figure),
        }
    }

    /// For figures that are not there yet.
    pub fn miniatures_at(&self, places: Vec<(Id, Patch)>) -> Vec<Miniature> {
        let miniature = |(id, base): (Id, Patch)| {
            Some(self.miniature(id, self.figures.get(&id)?, Body { base, ..base.at.into() }))
        };
        places.into_iter().filter_map(miniature).collect()
    }

    /// The fight, or else whoever acts, or else whoever moved last.
    fn focus(&self) -> Option<Patch> {
        let survey = self.survey();
        if let Some((from, to)) = self
            .attacks
            .values()
            .find_map(|attack| survey.base(attack.attacker).zip(survey.base(attack.target)))
        {
            return Some(from.around(to));
        }
        let due = self.board.leeway.iter().map(|leeway| leeway.figure).chain(self.acting_figures(false));
        let moved = self.board.trail.last().copied();
        let is_acting =
            |base: &Patch| survey.placed().any(|(id, _, own)| own == *base && self.is_activating(id));
        moved.filter(is_acting).or_else(|| due.into_iter().find_map(|id| survey.base(id))).or(moved)
    }

    fn movement_status(&self) -> Rich {
        // One that has used its actions may still have points to spend.
        let moving = self.board.points.iter().filter(|(id, points)| **points > 0 && !self.has_finished(**id));
        let acting =
            moving.map(|(id, _)| *id).chain(self.acting_figures(false)).find(|id| self.is_activating(*id));
        let Some((id, figure)) = acting.and_then(|id| self.figures.get_key_value(&id)) else {
            return Rich::new();
        };
        let actions = counted(self.actions_left(*id), "action");
        let left = format!(": {actions}, {}, Speed {}", counted(self.points_of(*id), "point"), figure.speed);
        // A label leaves room, on a narrow map, for the arrows beside it.
        let name = figure.label.map_or(figure.title.clone(), String::from);
        vec![figure.side.map_or(Tone::Plain, Tone::SideName).of(name), Tone::Plain.of(left)]
    }

    /// `proposed` are the figures whose places the viewer is being asked for.
    pub fn map_view(&self, viewer: Viewer, proposed: &[Id]) -> Option<MapView> {
        let (survey, mut view) = (self.survey(), self.board.is_on.then(|| self.board.view(viewer))?);
        let miniatures =
            survey.placed().filter_map(|(id, figure, _)| Some(self.miniature(id, figure, survey.body(id)?)));
        view.miniatures = miniatures.collect();
        for (id, index) in &self.board.door_objects {
            let edges = self.board.map.doors.get(*index as usize).map(|door| &door.edges);
            let doors = view.doors.iter_mut().filter(|door| Some(&door.edges) == edges);
            doors.for_each(|door| door.label = self.figures.get(id).and_then(|object| object.label));
        }
        view.proposed =
            if proposed.is_empty() { Vec::new() } else { self.miniatures_at(self.proposals(proposed)) };
        let first = view.proposed.iter().chain(&view.miniatures).map(|own| own.body.base).next();
        view.focus =
            view.proposed.iter().map(|own| own.body.base).reduce(Patch::around).or(self.focus()).or(first);
        view.status = self.movement_status();
        Some(view)
    }

    /// `null` with no board.
    pub fn board_json(&self, viewer: Viewer) -> Value {
        let Some(view) = self.board.is_on.then(|| self.board.view(viewer)) else { return Value::Null };
        let name = |id: &Id| self.figures.get(id).map(|figure| &figure.name);
        let doors = self.laid_doors().map(|(index, door)| {
            json!({ "name": door.name, "edges": door.edges, "open": self.board.open_doors.contains(&index) })
        });
        let moves = self.board.leeway.iter().map(|leeway| {
            json!({ "figure": name(&leeway.figure), "kind": leeway.stride.to_string(), "amount": leeway.amount })
        });
        let tokens = view.tokens.iter().map(|token| json!({ "name": token.name, "at": token.at }));
        let zones =
            self.board.zones.iter().map(|(side, colour)| (side.to_string(), colour.to_string().into()));
        json!({
            "map": self.board.map.id,
            "squares": view.grid.squares().count(),
            "doors": doors.collect::<Vec<Value>>(),
            "tokens": tokens.collect::<Vec<Value>>(),
            "zones": zones.collect::<crate::view::Json>(),
            "unplaced": self.survey().unplaced().map(|(_, figure)| &figure.name).collect::<Vec<&String>>(),
            "moves": moves.collect::<Vec<Value>>(),
            "last_move": self.board.trail,
        })
    }
}
