//! The embedded SSH server. A client gets a dashboard at its seat, and nothing else.

mod connection;
mod credentials;
pub mod invitation;
mod link;
mod passphrases;
mod screen;
mod server;

pub use credentials::Credentials;
pub use server::Server;

use crate::base::{Seat, Viewer};
use crate::home::Home;
use crate::session::SharedSession;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The port to listen on unless one is named: `HOLOTABLE_PORT`, or else 2222.
pub fn usual_port() -> u16 {
    std::env::var("HOLOTABLE_PORT").ok().and_then(|port| port.parse().ok()).unwrap_or(2222)
}

/// Starts to host a game. Returns the server, and the lines that tell players how to join.
pub fn host(
    session: &SharedSession,
    home: &Home,
    address: SocketAddr,
    keys: &[(Seat, PathBuf)],
    host_key: Option<&Path>,
) -> Result<(Server, Vec<String>), String> {
    let (game_id, save, sides) = {
        let session = session.lock();
        (session.game_id(), session.path().to_path_buf(), session.view(Viewer::PUBLIC).open_sides())
    };
    let credentials = Arc::new(Credentials::load(
        home,
        game_id,
        &save,
        &[sides, vec![Seat::Watch]].concat(),
        keys,
        host_key,
    )?);
    let game = session.clone();
    let server = Server::start(address, credentials.clone(), Arc::new(move |link| screen::run(&game, link))).map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => format!("Cannot listen on {address}: the port is in use. Name another with --listen or HOLOTABLE_PORT."),
        _ => format!("Cannot listen on {address}: {error}."),
    })?;
    let invitations = invitation::lines(&credentials, server.address());
    Ok((server, invitations))
}

/// Hosts from the dashboard, on loopback unless `open` to the network.
pub fn host_in_play(session: &SharedSession, home: &Home, open: bool) -> Result<crate::ui::Hosting, String> {
    let address =
        SocketAddr::from((if open { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST }, usual_port()));
    host(session, home, address, &[], None)
        .map(|(server, invitations)| crate::ui::Hosting::new(server, invitations))
}
