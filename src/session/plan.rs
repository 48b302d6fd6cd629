//! Turns a command into the journal entry that records it. Planning changes nothing.

use super::clock::Moment;
use super::entry::{Deed, Entry, Request, Start};
use super::{History, Receipt};
use crate::base::text::clean;
use crate::base::tracked::Tracked;
use crate::base::{Actor, Id, Refusal, Ruling, Seat, Viewer, names};
use crate::content::Library;
use crate::engine::Topic::Table;
use crate::engine::{Call, LogKind, Spec, UndoRole, Words, spec};
use crate::game::{Game, Setup};

const MAX_LINE: usize = 2000;

/// The commands that every game has.
pub static COMMANDS: &[Spec] = &[
    spec(Table, "u", "undo", "", "Take back the latest entry"),
    spec(Table, "U ctrl-r", "redo", "", "Restore what was undone"),
    spec(Table, "!", "force", "{command}", "Carry out a command although a rule forbids it"),
    spec(Table, "N", "note", "{text}", "Write in the log"),
    spec(
        Table,
        "Z",
        "clock",
        "[start] [pause] [set {number}] [off]",
        "Start or pause the game clock; 65 minutes unless set",
    ),
];

#[derive(Clone, Copy, Debug, Default)]
pub struct Order<'a> {
    pub actor: Actor,
    pub line: &'a str,
    /// The question that the command answers, as its sender saw it; `Some(None)` if they saw none.
    pub answers: Option<Option<Id>>,
}

type Plan = (Entry, Receipt);

pub fn start(setup: &Setup, seed: u64, forced: bool, at: u64, library: &Library) -> Ruling<Start> {
    let mut call = Call::new(library, Actor::default(), Id(0), seed, 0);
    call.forced = forced;
    let game = Game::start(setup, &mut call)?;
    Ok(Start { at, seed, last_id: call.effects.last_id, game, log: call.effects.log })
}

struct Planner<'a> {
    history: &'a History,
    library: &'a Library,
    moment: Moment,
}

impl History {
    pub fn commands(&self) -> Vec<&'static Spec> {
        self.game.rules().commands().into_iter().chain(COMMANDS).collect()
    }

    pub(crate) fn plan(&self, order: Order, moment: Moment, library: &Library) -> Ruling<Plan> {
        if order.actor.seat == Some(Seat::Watch) {
            return Err(Refusal::Seat("The watch seat is read-only.".into()));
        }
        if order.line.len() > MAX_LINE {
            return Refusal::input(format!("A command may be at most {MAX_LINE} bytes long."));
        }
        if order.answers.is_some_and(|seen| seen != self.open_question()) {
            return Refusal::input("The question changed before your answer arrived, so nothing was done.");
        }
        Planner { history: self, library, moment }.plan(order.actor, &clean(order.line), false)
    }

    fn open_question(&self) -> Option<Id> {
        let own = || self.game.rules().dialog(Viewer::PUBLIC).map(|dialog| dialog.id);
        self.request.as_ref().map(|request| request.id).or_else(own)
    }

    /// The command that a line names, whether it is forced, and the words after its name.
    pub fn parse<'a>(&self, line: &'a str) -> Ruling<(&'static Spec, bool, Words<'a>)> {
        let commands = self.commands();
        let (mut words, mut forced) = (Words::new(line), false);
        loop {
            let spec = names::resolve(
                words.word("a command")?,
                "command",
                commands.iter().map(|spec| (spec.name, *spec)),
            )?;
            words.follow(spec);
            if spec.name != "force" {
                return Ok((spec, forced, words));
            }
            forced = true;
        }
    }
}

impl Planner<'_> {
    fn entry(&self, actor: Actor, deed: Deed) -> Plan {
        (Entry::new(&self.moment, actor.seat, deed), Receipt::default())
    }

    /// `approved` is set when the line is that of a request which has just been agreed to.
    fn plan(&self, actor: Actor, line: &str, approved: bool) -> Ruling<Plan> {
        let history = self.history;
        let (spec, forced, mut words) = history.parse(line)?;
        match (spec.name, history.request.as_ref().filter(|_| !approved)) {
            ("done", Some(request)) => words.finish().and_then(|()| self.settle(request, actor, true)),
            ("answer", Some(request)) => {
                let agreed = words.one_of("answer", &["yes", "no"])? == "yes";
                words.finish().and_then(|()| self.settle(request, actor, agreed))
            }
            ("undo", Some(request)) if actor.seat.is_none() || actor.seat == request.from.seat => {
                words.finish().and_then(|()| self.settle(request, actor, false))
            }
            ("undo" | "redo", _) => words.finish().and_then(|()| self.travel(spec.name, actor, approved)),
            ("clock", _) => self.adjust_clock(actor, words),
            _ => self.play(spec, actor, (line, words), forced, approved),
        }
    }

    fn adjust_clock(&self, actor: Actor, mut words: Words) -> Ruling<Plan> {
        let mut clock = self.moment.running.clone().unwrap_or(self.history.clock.clone());
        let (runs, text) = clock.adjust(&mut words, self.moment.running.is_some())?;
        words.finish()?;
        let line =
            crate::engine::LogLine { round: self.history.game.rules().round(), text, ..Default::default() };
        let (entry, receipt) = self.entry(actor, Deed::aside(vec![line]));
        Ok((Entry { clock: Some(clock), ..entry }, Receipt { clock_runs: Some(runs), ..receipt }))
    }

    fn play(
        &self,
        spec: &Spec,
        actor: Actor,
        (line, words): (&str, Words),
        forced: bool,
        approved: bool,
    ) -> Ruling<Plan> {
        let history = self.history;
        let mut call = Call::new(self.library, actor, history.last_id, history.seed, history.length());
        (call.words, call.forced, call.round) = (words, forced, history.game.rules().round());
        call.time_is_up = self.moment.running.as_ref().unwrap_or(&history.clock).is_up();
        let mut changes = Vec::new();
        if spec.name == "note" {
            call.words.peek().ok_or(Refusal::Input("A note needs some text.".into()))?;
            let text = call.words.rest();
            call.log(LogKind::Note, text);
            // As table chat, it must not stand between a seat and its own undo.
            if self.moment.hosted {
                call.effects.undo = UndoRole::Outside;
            }
        } else {
            let mut draft = history.game.clone();
            draft.rules_mut().run(spec.name, &mut call)?;
            call.words.finish()?;
            match (history.game.rules().is_in_sequence(), draft.rules().is_in_sequence()) {
                (false, true) => call.effects.undo = UndoRole::Opens,
                (true, false) => call.effects.undo = UndoRole::Closes,
                _ => {}
            }
            history.game.diff(&draft, &mut |change| changes.push(change));
        }
        let effects = call.effects;
        if let Some((approver, reason)) = effects.needs_approval.filter(|_| !approved) {
            // The first line says what was entered. Those after it may be the spoiler.
            let public =
                effects.log.iter().take_while(|line| line.only.is_none() && line.kind != LogKind::Event);
            // The end of a round opens with tidying up, which would not say what is being agreed to.
            let first =
                public.clone().take(2).find(|line| line.kind == LogKind::Round).or(public.clone().next());
            let summary = first.map_or(format!("`{}`", spec.name), |line| line.text.clone());
            return self.ask(actor, approver, line, summary, reason, false);
        }
        let undo: UndoRole = effects.undo;
        let (entry, _) =
            self.entry(actor, Deed::Play { changes, log: effects.log, reveals: effects.reveals, undo });
        let last_id = Some(effects.last_id).filter(|id| *id != history.last_id);
        Ok((Entry { last_id, ..entry }, Receipt { remember: effects.remember, ..Receipt::default() }))
    }

    /// Undo and redo. A seat needs the other side's consent unless the step is its own and harmless.
    fn travel(&self, verb: &str, actor: Actor, approved: bool) -> Ruling<Plan> {
        let history = self.history;
        let back = verb == "undo";
        let Some(step) = if back { &history.done } else { &history.undone }.last() else {
            return Refusal::input(format!("There is nothing to {verb}."));
        };
        let reason = match actor.seat {
            Some(seat) if step.by != Some(seat) => Some("is not that seat's own entry"),
            Some(_) if back && step.reveals => Some("has already shown a secret or rolled dice"),
            _ => None,
        };
        let (Some(reason), Some(seat), false) = (reason, actor.seat, approved) else {
            return Ok(self.entry(actor, if back { Deed::Undo } else { Deed::Redo }));
        };
        let mut lines = history.latest_lines().filter(|_| back).chain(&step.log);
        let what = lines
            .find(|logged| logged.line.only.is_none())
            .map_or("a secret entry.", |logged| &logged.line.text);
        self.ask(
            actor,
            seat.opponent(),
            verb,
            format!("{}: {what}", crate::base::text::capitalised(verb)),
            reason,
            true,
        )
    }

    fn ask(
        &self,
        from: Actor,
        approver: Seat,
        line: &str,
        summary: String,
        reason: &str,
        fleeting: bool,
    ) -> Ruling<Plan> {
        if let Some(waiting) = &self.history.request {
            return Refusal::input(format!(
                "An earlier entry still waits for the {} seat. That must be answered first.",
                waiting.approver
            ));
        }
        let id = Id(self.history.last_id.0.wrapping_add(1));
        let request =
            Request { id, from, approver, line: line.into(), summary, reason: reason.into(), fleeting };
        let (entry, _) = self.entry(from, Deed::Ask(request));
        Ok((Entry { last_id: Some(id), ..entry }, Receipt::default()))
    }

    fn settle(&self, request: &Request, actor: Actor, agreed: bool) -> Ruling<Plan> {
        let withdrawing = !agreed && actor.seat == request.from.seat;
        if !actor.acts_for(request.approver) && !withdrawing {
            return Err(Refusal::Seat(format!(
                "This waits for the {} seat. `answer no` withdraws it.",
                request.approver
            )));
        }
        let declined = |reason: String| self.entry(actor, Deed::Decline(reason));
        let (entry, receipt) = match agreed {
            // The game may have moved on. The reason stays unsaid, since it could be its sender's secret.
            true => self
                .plan(request.from, &request.line, true)
                .unwrap_or_else(|_| declined("That entry no longer applies".into())),
            false if request.fleeting => declined(format!("The {} was not agreed to", request.line)),
            false => declined("That entry was not made".into()),
        };
        Ok((Entry { settles: true, ..entry }, receipt))
    }
}
