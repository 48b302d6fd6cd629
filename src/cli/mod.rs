//! The command line.

mod args;
mod catalogue;
mod map;
mod new;
mod odds;
mod output;
mod reference;
mod script;
mod serve;
mod show;
mod simulate;

#[cfg(test)]
pub use new::parse_setup;

use crate::base::Viewer;
use crate::home::Home;
use crate::session::Session;
use crate::ui::{self, App, Theme};
use args::{Arguments, Subcommand};
use clap::Parser;
use color_eyre::eyre::Result;
use std::process::ExitCode;
use std::sync::Arc;

/// Runs Holotable with the process's arguments.
///
/// The exit code is 0 when done, 1 for a refusal or a bad file, and 2 for wrong usage.
pub fn run() -> ExitCode {
    // This fails only if the caller has installed a report hook of its own, which is as good.
    let _ = color_eyre::install();
    crate::system::signals::survive_file_size_limit();
    match execute(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading, such as `head`, has seen enough.
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            output::warn(error);
            ExitCode::FAILURE
        }
    }
}

fn execute(arguments: Arguments) -> Result<()> {
    let home = Home::locate();
    let library = Arc::new(home.library());
    let detected = Theme::detect(|name| std::env::var(name).ok());
    let theme = Theme { ascii: detected.ascii || arguments.ascii, ..detected };
    let dashboard = |game| {
        ui::run(|waker| {
            App::new(home.clone(), library.clone(), theme, Some(waker), game)
                .with_hosting(crate::ssh::host_in_play)
        })?
        .iter()
        .for_each(output::warn);
        Ok(())
    };
    match arguments.subcommand {
        None => dashboard(None),
        Some(Subcommand::Play { file, seat }) => {
            let session = Session::open(&file, library.clone())?;
            let seat = seat.map(|seat| session.view(Viewer::PUBLIC).seat_to_play(&seat)).transpose()?;
            dashboard(Some((session, seat)))
        }
        Some(Subcommand::Serve(serve)) => serve::run(Session::open(&serve.file, library)?, serve, &home),
        Some(Subcommand::New(new)) => new::create(new, library),
        Some(Subcommand::Do { file, seat, commands }) => {
            script::run(Session::open(&file, library)?, seat, commands, &home)
        }
        Some(Subcommand::Show { file, json, seat }) => show::print(&file, seat, json, &library),
        Some(Subcommand::Map(query)) => map::print(query, &library, theme.ascii),
        Some(Subcommand::Simulate(arguments)) => simulate::run(arguments, &library),
        Some(Subcommand::Odds(query)) => odds::print(query, &library),
        Some(Subcommand::Export { file, slip: true, .. }) => show::slip(&file, &library),
        Some(Subcommand::Export { file, secrets, mission, .. }) => {
            show::export(&file, secrets, mission.as_deref(), library)
        }
        Some(Subcommand::Review { file, json, seat }) => show::review(&file, seat, json, library),
        Some(Subcommand::List { what, cards }) => catalogue::list(what, cards.as_deref(), &library),
        Some(Subcommand::Check { files }) => catalogue::check(&files, &library),
        Some(Subcommand::Completions { shell }) => Ok(reference::completions(shell)?),
        Some(Subcommand::Man) => Ok(reference::man_page()?),
    }
}
