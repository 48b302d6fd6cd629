//! `holotable do`.

use super::output;
use crate::base::{Actor, Refusal, Viewer};
use crate::home::Home;
use crate::session::{Failure, Session, Submission};
use color_eyre::eyre::{Result, bail, eyre};
use std::io::{self, BufRead, Read};

/// Longer than any command, so that an endless line is refused without being held.
const MAX_INPUT_LINE: u64 = 1 << 16;

pub fn run(session: &mut Session, seat: Option<String>, commands: Vec<String>, home: &Home) -> Result<()> {
    session.take_notices().iter().for_each(output::warn);
    let seat = seat.map(|seat| session.view(Viewer::PUBLIC).seat(&seat)).transpose()?;
    let actor = Actor { seat, ..Actor::default() };
    if !commands.is_empty() {
        return commands.iter().try_for_each(|line| run_one(session, actor, line, home));
    }
    loop {
        let mut bytes = Vec::new();
        if io::stdin().lock().take(MAX_INPUT_LINE).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(());
        }
        if bytes.contains(&0) {
            bail!("Standard input looks like UTF-16 or binary data. Save the commands as UTF-8.");
        }
        for line in crate::base::text::decode(&bytes)
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
        {
            run_one(session, actor, line, home)?;
        }
    }
}

fn run_one(session: &mut Session, actor: Actor, line: &str, home: &Home) -> Result<()> {
    let viewer = Viewer::from(actor.seat);
    let version = session.view(viewer).version();
    let outcome = session.submit(Submission { actor, line, answers: None });
    session.take_notices().iter().for_each(output::warn);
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
    // Even a closed pipe is an error here, since the commands after this one will not run.
    output::print(report)
        .map_err(|error| eyre!("The command is saved, but its report could not be printed: {error}"))
}
