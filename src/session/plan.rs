//! Turns a command into the journal entry that records it. Planning changes nothing.

use super::clock::{ClockAction, Moment};
use super::commands::{COMMANDS, CommandLine, SessionAction};
use super::entry::{EntryKind, JournalEntry, Request, Start, UndoRole};
use super::{History, Receipt};
use crate::base::text::{capitalised, clean};
use crate::base::tracked::Tracked;
use crate::base::{Actor, Id, Refusal, Ruling, Seat};
use crate::command::{Parser, common};
use crate::content::Library;
use crate::engine::{LogKind, LogLine, Occasion};
use crate::game::{Account, Addressed, Game, Report, Setup};

const MAX_LINE: usize = 2000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Submission<'a> {
    pub actor: Actor,
    pub line: &'a str,
    /// The question that the command answers, as its sender saw it; `Some(None)` if they saw none.
    pub answers: Option<Option<Id>>,
}

type Plan = (JournalEntry, Receipt);

pub fn start(setup: &Setup, seed: u64, forced: bool, at: u64, library: &Library) -> Ruling<Start> {
    let occasion = Occasion {
        library,
        actor: Actor::default(),
        forced,
        time_is_up: false,
        last_id: Id(0),
        seed,
        entry: 0,
    };
    let (game, report) = Game::start(setup, occasion)?;
    let account = Account { command: None, events: report.events };
    Ok(Start { at, seed, serial: 0, last_id: report.consequences.last_id, game, log: report.log, account })
}

struct Planner<'a> {
    history: &'a History,
    library: &'a Library,
    moment: Moment,
}

impl History {
    pub(crate) fn plan(&self, submission: Submission, moment: Moment, library: &Library) -> Ruling<Plan> {
        if submission.actor.seat == Some(Seat::Watch) {
            return Err(Refusal::Seat("The watch seat is read-only.".into()));
        }
        if submission.actor.seat.is_some() && submission.actor.seat == self.rivals_side() {
            return Err(Refusal::Seat("Holotable plays that side.".into()));
        }
        if submission.line.len() > MAX_LINE {
            return Refusal::input(format!("A command may be at most {MAX_LINE} bytes long."));
        }
        // A dialog that is no question of the game's has the id 0, and cannot go stale.
        if submission.answers.is_some_and(|seen| seen != self.open_question() && seen != Some(Id(0))) {
            return Refusal::input("The question changed before your answer arrived, so nothing was done.");
        }
        // Holotable agrees to whatever the table enters.
        Planner { history: self, library, moment }.plan(
            submission.actor,
            &clean(submission.line),
            self.rivals_side().is_some(),
        )
    }

    fn open_question(&self) -> Option<Id> {
        let rivals_turn = self.holdup.map(|_| super::rival::RIVALS_TURN);
        self.request.as_ref().map(|request| request.id).or(rivals_turn).or_else(|| self.game.pending_id())
    }

    /// For the table, at the next entry.
    pub(super) fn occasion<'a>(&self, moment: &Moment, library: &'a Library) -> Occasion<'a> {
        let time_is_up = moment.running.as_ref().unwrap_or(&self.clock).is_up();
        Occasion {
            library,
            actor: Actor::default(),
            forced: false,
            time_is_up,
            last_id: self.last_id,
            seed: self.seed,
            entry: self.length(),
        }
    }

    /// The entry that turns the game into `draft`. With `drops_work`, it does not close the sequence that it ends.
    pub(super) fn record(
        &self,
        draft: &Game,
        report: Report,
        line: Option<&str>,
        by: Option<Seat>,
        moment: &Moment,
        drops_work: bool,
    ) -> Plan {
        let undo = match (self.game.standing().is_in_sequence(), draft.standing().is_in_sequence()) {
            (false, true) => UndoRole::Opens,
            (true, false) if !drops_work => UndoRole::Closes,
            _ => UndoRole::Alone,
        };
        let mut changes = Vec::new();
        self.game.diff(draft, &mut |change| changes.push(change));
        // A spare `done` must not stand between an entry and its undo.
        let is_done = |line: &str| self.parse(line).is_ok_and(|line| line.spec.name == "done");
        let is_spare = changes.is_empty() && report.log.is_empty() && line.is_some_and(is_done);
        let undo = if is_spare { UndoRole::Outside } else { undo };
        let consequences = report.consequences;
        let kind = EntryKind::Play {
            changes: changes.into(),
            log: report.log.into(),
            reveals: consequences.reveals,
            undo,
        };
        let entry = JournalEntry {
            last_id: Some(consequences.last_id).filter(|id| *id != self.last_id),
            account: Account {
                command: line.map(|line| Addressed { only: report.keeper, is: line.into() }),
                events: report.events,
            },
            ..JournalEntry::new(moment, by, kind)
        };
        (entry, Receipt { remember: consequences.remember, ..Receipt::default() })
    }
}

impl Planner<'_> {
    fn entry(&self, actor: Actor, kind: EntryKind) -> Plan {
        (JournalEntry::new(&self.moment, actor.seat, kind), Receipt::default())
    }

    /// `approved` is set when the line is that of a request which has just been agreed to.
    fn plan(&self, actor: Actor, text: &str, approved: bool) -> Ruling<Plan> {
        let line = self.history.parse(text)?;
        let mut parser = Parser::new(self.history, self.library, line.args, actor);
        if let Some(request) = self.history.request.as_ref().filter(|_| !approved) {
            let agreed = match line.spec.name {
                "done" => Some(true),
                "answer" => Some(parser.args.one_of("answer", &[("yes", true), ("no", false)])?),
                "undo" if actor.seat.is_none() || actor.seat == request.from.seat => Some(false),
                _ => None,
            };
            if let Some(agreed) = agreed {
                parser.args.finish()?;
                return self.resolve_request(request, actor, agreed);
            }
        }
        let Some(action) = parser.try_command(&[COMMANDS], line.spec.name).transpose()? else {
            return self.play(actor, line, approved);
        };
        parser.args.finish()?;
        let (entry, receipt) = match action {
            SessionAction::Undo => return self.undo_or_redo(true, actor, approved),
            SessionAction::Redo => return self.undo_or_redo(false, actor, approved),
            SessionAction::Note(note) => self.note(actor, note),
            SessionAction::Clock(action) => {
                let (entry, receipt, summary) = self.adjust_clock(actor, action);
                if let Some(seat) = actor.seat.filter(|_| actor.at_dashboard && !approved) {
                    return self.request_approval(
                        actor,
                        seat.opponent(),
                        text,
                        summary,
                        "changes the clock",
                        false,
                    );
                }
                (entry, receipt)
            }
        };
        let account =
            Account { command: Some(Addressed { only: None, is: text.into() }), events: Vec::new() };
        Ok((JournalEntry { account, ..entry }, receipt))
    }

    fn public_line(&self, kind: LogKind, text: String) -> Vec<LogLine> {
        vec![LogLine { round: self.history.game.standing().round(), kind, only: None, text }]
    }

    fn note(&self, actor: Actor, text: String) -> Plan {
        // As table chat, it must not stand between a seat and its own undo.
        let undo = if self.moment.hosted { UndoRole::Outside } else { UndoRole::Alone };
        let log = self.public_line(LogKind::Note, text);
        self.entry(actor, EntryKind::Play { changes: Box::default(), log: log.into(), reveals: false, undo })
    }

    /// Also returns what the log says of it.
    fn adjust_clock(&self, actor: Actor, action: ClockAction) -> (JournalEntry, Receipt, String) {
        let mut clock = self.moment.running.clone().unwrap_or(self.history.clock.clone());
        let (runs, text) = clock.adjust(action, self.moment.running.is_some());
        let (entry, receipt) =
            self.entry(actor, EntryKind::aside(self.public_line(LogKind::Plain, text.clone())));
        (JournalEntry { clock: Some(clock), ..entry }, Receipt { clock_runs: Some(runs), ..receipt }, text)
    }

    /// Runs a command on a copy of the game, and records the difference.
    fn play(&self, actor: Actor, line: CommandLine, approved: bool) -> Ruling<Plan> {
        let history = self.history;
        // Against Holotable, each seat acts for the table, which must enter some of the Empire's side too.
        let table = Actor { seat: None, shared_screen: false, ..actor };
        let acting = if history.rivals_side().is_some() { table } else { actor };
        let occasion =
            Occasion { actor: acting, forced: line.forced, ..history.occasion(&self.moment, self.library) };
        let mut draft = history.game.clone();
        let report = draft.run(line.spec.name, line.args, occasion)?;
        if let Some(approval) = report.consequences.approval.filter(|_| !approved) {
            let summary = report.headline().map_or(capitalised(line.spec.title()), |line| line.text.clone());
            return self.request_approval(actor, approval.seat, line.text, summary, approval.reason, false);
        }
        // Esc may be a slip, so its undo brings back what had been entered. A script's takes back the whole attack.
        let drops_work = line.spec.name == common::ABANDON.name
            && actor.at_dashboard
            && history.done.last().is_some_and(|latest| !latest.opens);
        Ok(history.record(&draft, report, Some(line.text), actor.seat, &self.moment, drops_work))
    }

    /// A seat needs the other side's consent unless the entry is its own and harmless.
    fn undo_or_redo(&self, back: bool, actor: Actor, approved: bool) -> Ruling<Plan> {
        let history = self.history;
        let (verb, groups) = if back { ("undo", &history.done) } else { ("redo", &history.undone) };
        let Some(group) = groups.last().filter(|_| !back || history.can_undo()) else {
            return Refusal::input(format!("There is nothing to {verb}."));
        };
        let reason = match actor.seat {
            Some(seat) if group.by != Some(seat) => Some("is not that seat's own entry"),
            Some(_) if back && group.reveals => Some("has already shown a secret or rolled dice"),
            _ => None,
        };
        let (Some(reason), Some(seat), false) = (reason, actor.seat, approved) else {
            return Ok(self.entry(actor, if back { EntryKind::Undo } else { EntryKind::Redo }));
        };
        let mut lines = history.latest_lines().filter(|_| back).chain(&group.log);
        let what = lines
            .find(|logged| logged.line.only.is_none())
            .map_or("a secret entry.", |logged| &logged.line.text);
        self.request_approval(
            actor,
            seat.opponent(),
            verb,
            format!("{}: {what}", capitalised(verb)),
            reason,
            true,
        )
    }

    fn request_approval(
        &self,
        from: Actor,
        approver: Seat,
        line: &str,
        summary: String,
        reason: &str,
        lapses: bool,
    ) -> Ruling<Plan> {
        if let Some(waiting) = &self.history.request {
            return Refusal::input(format!(
                "An earlier entry still waits for the {} seat. That must be answered first.",
                waiting.approver
            ));
        }
        let id = Id(self.history.last_id.0.wrapping_add(1));
        let request =
            Request { id, from, approver, line: line.into(), summary, reason: reason.into(), lapses };
        let (entry, _) = self.entry(from, EntryKind::Request(request));
        Ok((JournalEntry { last_id: Some(id), ..entry }, Receipt::default()))
    }

    fn resolve_request(&self, request: &Request, actor: Actor, agreed: bool) -> Ruling<Plan> {
        let withdrawing = !agreed && actor.seat == request.from.seat;
        if !actor.acts_for(request.approver) && !withdrawing {
            return Err(Refusal::Seat(
                format!("This waits for the {} seat. `answer no` withdraws it.", request.approver).into(),
            ));
        }
        let declined = |reason: String| self.entry(actor, EntryKind::Decline(reason));
        let (entry, receipt) = match agreed {
            // The game may have moved on. The reason stays unsaid, since it could be its sender's secret.
            true => self
                .plan(request.from, &request.line, true)
                .unwrap_or_else(|_| declined("That entry no longer applies".into())),
            false if request.lapses => declined(format!("The {} was not agreed to", request.line)),
            false => declined("That entry was not made".into()),
        };
        Ok((JournalEntry { closes_request: true, ..entry }, receipt))
    }
}
