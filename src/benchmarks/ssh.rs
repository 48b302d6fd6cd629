//! A real server and real clients on loopback, with one key press to time.

use super::{Outcome, game};
use crate::base::Seat;
use crate::content::Library;
use crate::home::Home;
use crate::session::{GameId, SharedSession};
use crate::ssh::{self, Credentials, Server};
use russh::client::{self, Handle, Msg};
use russh::keys::PublicKeyOrCertificate;
use russh::{Channel, ChannelMsg};
use std::fs::File;
use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use tempfile::TempDir;
use tokio::runtime::Runtime;
use tokio::time::timeout;

const LOOPBACK: SocketAddr = SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::LOCALHOST, 0));
/// Silence for this long means that a step's frames have all come. It also keeps typing under the rate limit.
const QUIET: Duration = Duration::from_millis(15);
const PATIENCE: Duration = Duration::from_secs(10);

/// Trusts any host key, since the server is in this process.
struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, russh::Error> {
        Ok(true)
    }
}

struct Guest {
    channel: Channel<Msg>,
    _connection: Handle<Trusting>,
}

impl Guest {
    async fn join(address: SocketAddr, seat: Seat, invitations: &[String]) -> Outcome<Guest> {
        let line = invitations.iter().find(|line| line.contains(&format!(" {seat}@")));
        let passphrase = line.and_then(|line| line.rsplit(' ').next()).ok_or("no invitation")?;
        let config = client::Config { nodelay: true, ..Default::default() };
        let mut connection = client::connect(Arc::new(config), address, Trusting).await?;
        connection.authenticate_password(seat.to_string(), passphrase).await?;
        let channel = connection.channel_open_session().await?;
        channel.request_pty(false, "xterm-256color", 80, 24, 0, 0, &[]).await?;
        channel.set_env(false, "LANG", "C.UTF-8").await?;
        channel.request_shell(false).await?;
        Ok(Guest { channel, _connection: connection })
    }

    async fn frame(&mut self) -> Outcome<()> {
        while !matches!(
            timeout(PATIENCE, self.channel.wait()).await?.ok_or("hung up")?,
            ChannelMsg::Data { .. }
        ) {}
        Ok(())
    }

    /// Throws away what has arrived. Returns whether there was anything.
    async fn drain(&mut self) -> bool {
        let mut any = false;
        while let Some(Some(_)) =
            tokio::select! { biased; message = self.channel.wait() => Some(message), () = async {} => None }
        {
            any = true;
        }
        any
    }
}

/// A server and its guests, of whom the first types.
pub struct Table {
    guests: Vec<Guest>,
    /// How many guests have had their frame since the last timed key.
    served: usize,
    runtime: Runtime,
    _server: Server,
    _folder: TempDir,
}

impl Table {
    /// Strength of Command with four heroes, at its first activation, saved under `parent`.
    pub fn game(parent: &Path, seats: usize) -> Outcome<Table> {
        let folder = tempfile::tempdir_in(parent)?;
        let mut session = game::mission(&folder.path().join("game.ron"), Arc::new(Library::shipped()))?;
        game::enter(&mut session, "damage jyn-odan 1")?;
        session.set_hosted(true);
        let (server, invitations) =
            ssh::host(&SharedSession::new(session), &Home::at(folder.path()), LOOPBACK, &[], None)?;
        Table::seat(server, &invitations, seats, folder)
    }

    /// The same server with no game: each key is appended to a file, synced and sent back.
    pub fn echo(parent: &Path) -> Outcome<Table> {
        let folder = tempfile::tempdir_in(parent)?;
        let path = folder.path().join("echo");
        let file = File::create(&path)?;
        let credentials = Arc::new(Credentials::load(
            &Home::at(folder.path()),
            GameId::Serial(1),
            &path,
            &[Seat::Rebel],
            &[],
            None,
        )?);
        let server = Server::start(
            LOOPBACK,
            credentials.clone(),
            Arc::new(move |link| {
                link.send(b"ready".to_vec());
                loop {
                    let mail = link.receive(None);
                    if mail.closed {
                        break;
                    }
                    if !mail.bytes.is_empty()
                        && (&file).write_all(&mail.bytes).and_then(|()| file.sync_data()).is_ok()
                    {
                        link.send(mail.bytes);
                    }
                }
            }),
        )?;
        let invitations = ssh::invitation::lines(&credentials, server.address());
        Table::seat(server, &invitations, 1, folder)
    }

    fn seat(server: Server, invitations: &[String], seats: usize, folder: TempDir) -> Outcome<Table> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let mut guests = Vec::new();
        for index in 0..seats {
            let seat = if index == 1 { Seat::Imperial } else { Seat::Rebel };
            let mut guest = runtime.block_on(Guest::join(server.address(), seat, invitations))?;
            runtime.block_on(guest.frame())?;
            guests.push(guest);
        }
        Ok(Table { guests, served: 0, runtime, _server: server, _folder: folder })
    }

    /// Undoes the last damage, types all but the last key of the next, and waits for every screen to be still.
    pub fn prepare(&mut self) -> Outcome<()> {
        self.runtime.block_on(async {
            if self.served > 0 {
                for guest in &mut self.guests[self.served..] {
                    guest.frame().await?;
                }
                settle(&mut self.guests).await;
                // A seat that slept through the undo would find nothing to draw after the next damage.
                press(&mut self.guests, "u").await?;
            }
            settle(&mut self.guests).await;
            press(&mut self.guests[..1], "da").await?;
            settle(&mut self.guests).await;
            Ok(())
        })
    }

    pub fn press_until_typist_sees(&mut self) -> Outcome<()> {
        self.press_until(1)
    }

    pub fn press_until_all_see(&mut self) -> Outcome<()> {
        self.press_until(self.guests.len())
    }

    fn press_until(&mut self, guests: usize) -> Outcome<()> {
        self.served = guests;
        self.runtime.block_on(press(&mut self.guests[..guests], "1"))
    }
}

/// The first guest types, and each waits for a frame.
async fn press(guests: &mut [Guest], keys: &'static str) -> Outcome<()> {
    guests.first().ok_or("nobody to type")?.channel.data_bytes(keys).await?;
    for guest in guests {
        guest.frame().await?;
    }
    Ok(())
}

async fn settle(guests: &mut [Guest]) {
    let mut busy = true;
    while std::mem::take(&mut busy) {
        tokio::time::sleep(QUIET).await;
        for guest in &mut *guests {
            busy |= guest.drain().await;
        }
    }
}
