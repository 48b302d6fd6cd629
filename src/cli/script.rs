//! `holotable do`.

use super::output;
use crate::base::{Actor, Refusal, Viewer, text};
use crate::home::Home;
use crate::session::{Failure, Session, SharedSession, Submission};
use crate::system::signals::{self, Reach, Signal};
use color_eyre::eyre::{Result, bail, eyre};
use std::io::{self, BufRead, Read};

/// Longer than any command, so that an endless line is refused without being held.
const MAX_INPUT_LINE: usize = 1 << 16;

pub fn run(mut session: Session, seat: Option<String>, commands: Vec<String>, home: &Home) -> Result<()> {
    output::notices(&mut session);
    let seat = seat.map(|seat| session.view(Viewer::PUBLIC).seat_to_play(&seat)).transpose()?;
    // The signal thread keeps the game to the end, and the exit frees it quicker than piece by piece.
    let (actor, shared) = (Actor { seat, ..Actor::default() }, SharedSession::new(session));
    close_on_signal(shared.clone())?;
    let run_line = |line: &str| {
        // The session is free again while the report waits for its reader, so that a signal can close it.
        let report = submit(&mut shared.lock(), actor, line, home)?;
        // Even a closed pipe is an error here, since the commands after this one will not run.
        output::print(report)
            .map_err(|error| eyre!("The command is saved, but its report could not be printed: {error}"))
    };
    let outcome = if commands.is_empty() {
        read_input(run_line)
    } else {
        commands.iter().try_for_each(|line| run_line(line))
    };
    let closed = output::close(&mut shared.lock());
    outcome.and(closed)
}

fn close_on_signal(shared: SharedSession) -> io::Result<()> {
    signals::watch(move |signal| match signal {
        Signal::End(number) => {
            // The lock is kept to the end, so that no further command begins.
            let mut session = shared.lock();
            output::close(&mut session).unwrap_or_else(output::warn);
            signals::die_of(number)
        }
        Signal::Suspend => drop(signals::suspend(Reach::Process)),
        Signal::Resume => {}
    })
}

fn read_input(run_line: impl Fn(&str) -> Result<()>) -> Result<()> {
    loop {
        let mut bytes = Vec::new();
        match io::stdin().lock().take(MAX_INPUT_LINE as u64 + 1).read_until(b'\n', &mut bytes)? {
            0 => return Ok(()),
            1..=MAX_INPUT_LINE => {}
            _ => bail!("A line of standard input may be at most {} KB long.", MAX_INPUT_LINE >> 10),
        }
        // A line of UTF-16 would be cut in the middle of its line end.
        if bytes.contains(&0) {
            bail!("Standard input looks like UTF-16 or binary data. Save the commands as UTF-8.");
        }
        let text = text::decode(&bytes).map_err(|fault| eyre!("Standard input {fault}"))?;
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        lines.try_for_each(&run_line)?;
    }
}

/// Carries out one command, and returns its report.
fn submit(session: &mut Session, actor: Actor, line: &str, home: &Home) -> Result<Vec<String>> {
    let viewer = session.view(Viewer::PUBLIC).viewer_for(actor.seat);
    let version = session.view(viewer).version();
    let outcome = session.submit(Submission { actor, line, answers: None });
    output::notices(session);
    let receipt = match outcome {
        Err(Failure::Refused(Refusal::Rule(reason))) => {
            bail!("{reason} Put `force` before the command to do it anyway.")
        }
        outcome => outcome?,
    };
    home.remember(&receipt.remember).unwrap_or_else(output::warn);
    let view = session.view(viewer);
    let mut report: Vec<String> = match view.recap() {
        Some(recap) => vec![recap],
        // Only the acknowledgement may read `ok`, whatever a mission file says.
        None => view
            .log_since(version)
            .into_iter()
            .map(|logged| Some(logged.text()).filter(|text| text.trim() != "ok").unwrap_or("ok.".into()))
            .collect(),
    };
    report.extend(view.dialog().iter().flat_map(super::show::question));
    report.push("ok".into());
    Ok(report)
}
