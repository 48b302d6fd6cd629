//! `holotable serve`.

use super::output;
use crate::base::Viewer;
use crate::home::Home;
use crate::session::{Session, SharedSession};
use crate::system::signals::{self, Reach, Signal};
use crate::ui::{FREEZES_GUESTS, SECOND_THOUGHTS};
use color_eyre::eyre::{Result, eyre};
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::Instant;

#[derive(Debug, clap::Args)]
pub struct ServeArguments {
    /// The save
    pub file: PathBuf,
    /// Where to listen; 127.0.0.1:2222 unless told. 0.0.0.0:2222 opens it to the network
    #[arg(long, value_name = "ADDR:PORT", value_parser = address)]
    listen: Option<SocketAddr>,
    /// Let a seat in by the public keys in a file, in place of a passphrase
    #[arg(long, value_name = "SEAT=AUTHORIZED_KEYS", value_parser = seat_and_file)]
    keys: Vec<(String, PathBuf)>,
    /// The host's private key; it is made if the file is not there
    #[arg(long, value_name = "FILE")]
    host_key: Option<PathBuf>,
}

fn address(text: &str) -> Result<SocketAddr, String> {
    text.to_socket_addrs()
        .ok()
        .and_then(|mut found| found.next())
        .ok_or("write an address and a port, such as 127.0.0.1:2222".into())
}

fn seat_and_file(text: &str) -> Result<(String, PathBuf), String> {
    text.split_once('=')
        .map(|(seat, file)| (seat.into(), file.into()))
        .ok_or("write a seat and a file, such as rebel=friends.pub".into())
}

pub fn run(mut session: Session, arguments: ServeArguments, home: &Home) -> Result<()> {
    output::notices(&mut session);
    let seats = arguments
        .keys
        .into_iter()
        .map(|(seat, file)| session.view(Viewer::PUBLIC).seat_to_play(&seat).map(|seat| (seat, file)));
    let keys = seats.collect::<Result<Vec<_>, _>>()?;
    home.note_recent(session.path());
    session.set_hosted(true);
    let (sender, wakes) = mpsc::channel();
    let signalled = sender.clone();
    signals::watch(move |signal| drop(signalled.send(Wake::Signal(signal))))?;
    session.presence.join(Some(Arc::new(move || drop(sender.send(Wake::Played)))), None);
    let session = SharedSession::new(session);
    let address = arguments.listen.unwrap_or((Ipv4Addr::LOCALHOST, crate::ssh::usual_port()).into());
    let (server, invitations) =
        crate::ssh::host(&session, home, address, &keys, arguments.host_key.as_deref())
            .map_err(|problem| eyre!(problem))?;
    let hosting = format!("Hosting {}. Ctrl-C stops; the game is saved.", session.lock().path().display());
    let outcome = output::print(invitations.into_iter().chain([hosting]));
    let outcome = outcome.and_then(|()| wait_for_the_end(&session, &wakes));
    drop(server);
    output::close(&mut session.lock())?;
    Ok(outcome?)
}

enum Wake {
    Signal(Signal),
    Played,
}

fn wait_for_the_end(session: &SharedSession, wakes: &mpsc::Receiver<Wake>) -> std::io::Result<()> {
    let mut warned: Option<Instant> = None;
    for wake in wakes {
        match wake {
            Wake::Played => {
                // A terminal that is slow to take them must not hold the game up.
                let notices = session.lock().take_notices();
                notices.iter().for_each(output::warn);
            }
            Wake::Signal(Signal::End(_)) => break,
            Wake::Signal(Signal::Suspend)
                if warned.take().is_some_and(|at| at.elapsed() < SECOND_THOUGHTS) =>
            {
                signals::suspend(Reach::Process)?
            }
            Wake::Signal(Signal::Suspend) => {
                warned = Some(Instant::now());
                output::warn(FREEZES_GUESTS);
            }
            Wake::Signal(Signal::Resume) => {}
        }
    }
    Ok(())
}
