//! The one way out for information about a game. Whatever passes here is fit for its viewer.

use super::rival::{Holdup, RIVALS_TURN};
use super::{History, Logged};
use crate::base::names::Keyword;
use crate::base::text::spaced;
use crate::base::{Id, Ruling, Seat, Viewer};
use crate::command::Spec;
use crate::content::Library;
use crate::content::guide::Reminder;
use crate::engine::LogLine;
use crate::view::{
    BlankPrompt, Choice, Dialog, GameView, Input, Json, Known, Offer, Panel, Present, Tone, fields, line,
};
use serde_json::json;

#[derive(Clone, Copy)]
pub struct SeatView<'a> {
    history: &'a History,
    library: &'a Library,
    viewer: Viewer,
}

impl<'a> SeatView<'a> {
    pub fn new(history: &'a History, library: &'a Library, viewer: Viewer) -> SeatView<'a> {
        SeatView { history, library, viewer }
    }

    pub(super) fn present(&self) -> &'a dyn Present {
        self.history.game.present()
    }

    pub fn viewer(&self) -> Viewer {
        self.viewer
    }

    pub fn sides(&self) -> [Seat; 2] {
        self.history.game.standing().sides()
    }

    /// The side that Holotable plays, for as long as its secrets are kept.
    pub fn rival(&self) -> Option<Seat> {
        self.history.rivals_side().filter(|_| !self.history.game.standing().is_over())
    }

    /// The sides that people may play.
    pub fn open_sides(&self) -> Vec<Seat> {
        self.sides().into_iter().filter(|side| self.history.rivals_side() != Some(*side)).collect()
    }

    /// Whose secrets are shown for a seat. With none named, that is everybody's but the rival's.
    pub fn viewer_for(&self, seat: Option<Seat>) -> Viewer {
        seat.or(self.rival().map(Seat::opponent)).into()
    }

    /// The same as `seat`, for one that is to be played.
    pub fn seat_to_play(&self, typed: &str) -> Ruling<Seat> {
        match self.seat(typed)? {
            seat if self.history.rivals_side() == Some(seat) => crate::base::Refusal::input(format!(
                "Holotable plays the {seat} seat in this game. Take {} or watch.",
                seat.opponent()
            )),
            seat => Ok(seat),
        }
    }

    /// Reads the name of one of this game's seats.
    pub fn seat(&self, typed: &str) -> Ruling<Seat> {
        let [first, second] = self.sides();
        Seat::parse_among(typed, "seat", &[first, second, Seat::Watch])
    }

    pub fn commands(&self) -> Vec<&'static Spec> {
        self.history.commands()
    }

    /// Those that a key may begin. One that would first start a mission has to be typed out.
    pub fn commands_at_hand(&self) -> Vec<&'static Spec> {
        let of_game =
            self.history.game.specs().into_iter().filter(|spec| !self.history.game.implies_more(spec.name));
        of_game.chain(super::session_specs()).collect()
    }

    /// Whether an undo would lead back into an attack that was dropped.
    pub fn undo_resumes(&self) -> bool {
        !self.history.game.standing().is_in_sequence()
            && self.history.done.last().is_some_and(|latest| latest.folded.is_empty())
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn command_of(&self, line: &str) -> Option<&'static Spec> {
        self.history.parse(line).ok().map(|line| line.spec)
    }

    /// Whether the players have yet to make an entry.
    pub fn is_unplayed(&self) -> bool {
        self.history.undone.is_empty()
            && !self.history.can_undo()
            && (self.version() == 1 || self.history.rivals_side().is_some())
    }

    /// Changes whenever the view may have, even with no entry.
    pub fn moment(&self) -> u64 {
        self.version() * 3 + self.history.holdup.map_or(0, |holdup| 1 + holdup as u64)
    }

    /// Grows with every entry.
    pub fn version(&self) -> u64 {
        self.history.length()
    }

    pub fn game_view(&self) -> GameView {
        let mut view = self.present().game_view(self.viewer);
        if let Some(rival) = self.history.rivals_side() {
            (view.rival, view.dialog) = (self.rival(), self.beside_the_rival(view.dialog));
            view.keepers.retain(|keeper| view.rival != Some(*keeper));
            // Those of its offers that are shown are the table's to take.
            view.offers.now.iter_mut().for_each(|offer| offer.side = rival.opponent());
            view.hints.retain(|hint| self.history.holdup.is_none() || *hint == "rules");
        }
        let is_in_sequence = self.history.game.standing().is_in_sequence();
        match self.request() {
            // Nothing else is called for until that is answered.
            Some(request) => GameView {
                dialog: Some(request),
                hints: Vec::new(),
                offers: Default::default(),
                is_in_sequence,
                ..view
            },
            None => GameView { is_in_sequence, ..view },
        }
    }

    /// The same with short names, which a script has no need to load.
    pub fn game_view_for_a_screen(&self) -> GameView {
        let mut view = self.game_view();
        for row in &mut view.rows {
            row.short.extend(
                self.library.short_names().get(row.rank_and_name().1).map(|name| name.short.as_str()),
            );
        }
        view
    }

    pub fn dialog(&self) -> Option<Dialog> {
        self.request().or_else(|| self.beside_the_rival(self.present().dialog(self.viewer)))
    }

    /// Whatever the rival leaves open is a fact, for the table to give.
    fn beside_the_rival(&self, dialog: Option<Dialog>) -> Option<Dialog> {
        let Some(rival) = self.history.rivals_side() else { return dialog };
        let Some(holdup) = self.history.holdup else {
            let mut dialog = dialog?;
            dialog.offers.iter_mut().for_each(|offer| offer.side = None);
            return Some(Dialog { owner: dialog.owner.map(|_| rival.opponent()), ..dialog });
        };
        let (prompt, enter) = match holdup {
            Holdup::Pause => {
                (format!("Holotable is playing the {rival} side. Enter skips ahead."), "skip ahead")
            }
            Holdup::Offer => {
                ("Holotable waits, in case you want an offer. Enter lets it go on.".into(), "let it go on")
            }
        };
        // An attack may hide the log, and with it the reason. Otherwise the log says all, and there is no box.
        let reason = || {
            let first = self.history.done.iter().rfind(|group| group.opens)?.first_entry;
            Some(
                self.log()
                    .rfind(|logged| logged.entry == first && logged.by == Some(rival))?
                    .line
                    .text
                    .clone(),
            )
        };
        let shown = match dialog.filter(|dialog| dialog.fight.is_some()) {
            Some(dialog) => Dialog { prompt: reason().unwrap_or(prompt), faces: Vec::new(), ..dialog },
            None => Dialog { prompt, ..Dialog::default() },
        };
        Some(Dialog {
            id: RIVALS_TURN,
            kind: "rivals-turn",
            owner: None,
            offers: vec![Offer::enter(enter, "done")],
            ..shown
        })
    }

    fn request(&self) -> Option<Dialog> {
        let request = self.history.request.as_ref()?;
        let from = request.from.seat.map_or(String::new(), |seat| format!("{}: ", seat.title()));
        // What the table is to do about it must wait too.
        let entered = request
            .summary
            .split_inclusive(". ")
            .next()
            .filter(|_| !request.lapses)
            .unwrap_or(&request.summary)
            .trim_end();
        // The reason may be that a secret event would follow.
        let why = match request.lapses || self.viewer.knows(request.approver) {
            true => format!("That {}, so the {} player must agree.", request.reason, request.approver),
            false => format!("Leave the table as it is until the {} player confirms this.", request.approver),
        };
        let agree = if request.lapses { "allow" } else { "go ahead" };
        Some(Dialog {
            id: request.id,
            kind: if request.lapses { "consent" } else { "go-ahead" },
            owner: Some(request.approver),
            title: if request.lapses { "Consent" } else { "Go-ahead" }.into(),
            lines: vec![line(format!("{from}{entered}")), vec![Tone::Warning.of(why)]],
            offers: vec![Offer::enter(agree, "answer yes"), Offer::esc("no", "answer no")],
            ..Dialog::default()
        })
    }

    pub fn card(&self, row: Id) -> Option<Panel> {
        self.present().card(row, self.library)
    }

    pub fn reminders(&self) -> Vec<Reminder> {
        let sides = self.sides();
        let rules = self
            .library
            .reminders()
            .iter()
            .filter(|reminder| reminder.seats.iter().any(|seat| sides.contains(seat)));
        rules.cloned().chain(self.present().glossary(self.library)).collect()
    }

    pub fn setup_map(&self) -> Option<crate::view::map::MapView> {
        self.present().setup_map(self.viewer, self.library)
    }

    pub fn briefing(&self) -> Panel {
        self.present().briefing(self.viewer, self.library)
    }

    /// How to fill a blank. `Err` names the seat whose secret the choices are.
    pub fn blank_prompt(&self, name: &str, words: &[String]) -> Result<BlankPrompt, Seat> {
        let ask = self.present().blank_prompt(name, words, self.library).unwrap_or_else(|| match name {
            "amount" => BlankPrompt::new("how much?", Input::Amount),
            "change" => BlankPrompt::new("by how much?", Input::Change),
            "side" | "own-side" => {
                let own = self
                    .sides()
                    .into_iter()
                    .find(|side| name == "own-side" && self.viewer == Viewer::Seat(*side));
                BlankPrompt::pick(
                    "which side?",
                    self.sides().map(|side| Choice::new(side.word(), side.title())),
                )
                .knowing(own.map(|side| Known::Choice(side.word().into())))
            }
            "number" => BlankPrompt::new("what number?", Input::Word),
            "name" => BlankPrompt::new("what name?", Input::Word),
            _ => name.strip_prefix("count:").map_or(BlankPrompt::new("type it", Input::Text), |what| {
                let digits = ('0'..='9').map(|digit| Choice::new(digit, "").on(digit));
                BlankPrompt::new(
                    format!("how many {}?", spaced(what)),
                    Input::Keys(digits.chain([Choice::new("{number}", "more").on('+')]).collect()),
                )
            }),
        });
        match ask.keeper {
            // The table keeps the book for the rival, and is shown no more of its side than that takes.
            Some(keeper) if self.rival() == Some(keeper) && ask.is_from_the_book => Ok(ask),
            Some(keeper) if !self.viewer.knows(keeper) => Err(keeper),
            _ => Ok(ask),
        }
    }

    pub fn log(&self) -> impl DoubleEndedIterator<Item = &'a Logged> + use<'a> {
        let viewer = self.viewer;
        self.history.log.iter().filter(move |logged| logged.line.is_for(viewer))
    }

    /// The lines added since the game was at `version`, oldest first.
    pub fn log_since(&self, version: u64) -> Vec<&'a Logged> {
        let mut fresh: Vec<&Logged> = self.log().rev().take_while(|logged| logged.entry >= version).collect();
        fresh.reverse();
        fresh
    }

    /// What the latest entry did, where the log does not show it: an undo, for instance.
    pub fn recap(&self) -> Option<String> {
        let recap = self.history.recap.as_ref()?;
        let first: Option<&LogLine> = recap.lines.iter().find(|line| line.is_for(self.viewer));
        Some(first.map_or(format!("{}.", recap.lead), |line| format!("{}: {}", recap.lead, line.text)))
    }

    pub fn json(&self) -> Json {
        let prompt = self.dialog().map(|dialog| {
            let text = crate::base::text::joined(dialog.lines.iter().map(|line| crate::view::plain(line)), " ");
            json!({ "kind": dialog.kind, "seat": dialog.owner.map(Seat::word), "title": dialog.title, "text": text })
        });
        let log: Vec<String> = self.log().map(Logged::text).collect();
        let mut json =
            fields(json!({ "round": self.history.game.standing().round(), "prompt": prompt, "log": log }));
        json.extend(self.present().json(self.viewer));
        json
    }
}

impl Logged {
    /// The line as plain text, with the seat that entered it, if any.
    pub fn text(&self) -> String {
        let note = if self.line.kind == crate::engine::LogKind::Note { "Note: " } else { "" };
        self.by.map_or_else(
            || format!("{note}{}", self.line.text),
            |seat| format!("[{seat}] {note}{}", self.line.text),
        )
    }
}
