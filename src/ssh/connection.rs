//! One client's side of the SSH protocol. Whatever is not granted here, russh refuses.

use super::link::{Inbox, Link};
use super::server::House;
use crate::base::Seat;
use crate::ui::Theme;
use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, ChannelWriteHalf, Error, MethodKind, MethodSet, Pty};
use std::collections::BTreeMap;
use std::net::{IpAddr, Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use tokio::sync::{mpsc, watch};
use tokio::time::{sleep, timeout};

/// Frames that may wait for a slow client. Past that it misses some, and is then painted afresh.
const QUEUED_FRAMES: usize = 16;
const WRITE_TIME: Duration = Duration::from_secs(30);
/// The variables that say what the client's terminal can show.
const VARIABLES: [&str; 5] = ["NO_COLOR", "HOLOTABLE_ASCII", "LANG", "LC_ALL", "LC_CTYPE"];

pub struct Connection {
    house: Arc<House>,
    peer: IpAddr,
    socket: Arc<TcpStream>,
    seat: Option<Seat>,
    channel: Option<ChannelWriteHalf<Msg>>,
    variables: BTreeMap<&'static str, String>,
    inbox: Arc<Inbox>,
    /// Its dashboard has started, which ends the time limit on logging in.
    seated: Arc<AtomicBool>,
}

impl Connection {
    pub fn new(
        house: Arc<House>,
        peer: IpAddr,
        socket: Arc<TcpStream>,
        seated: Arc<AtomicBool>,
    ) -> Connection {
        Connection {
            house,
            peer,
            socket,
            seat: None,
            channel: None,
            variables: BTreeMap::new(),
            inbox: Arc::default(),
            seated,
        }
    }

    async fn admit(&mut self, user: &str, seat: Option<Seat>) -> Result<Auth, Error> {
        self.seat = seat;
        if seat.is_some() {
            self.house.forgive(self.peer);
            return Ok(Auth::Accept);
        }
        sleep(self.house.penalty(self.peer)).await;
        Ok(self.try_again(user))
    }

    /// Names the one method that can open this seat. A plain rejection would stop the client from trying it again.
    fn try_again(&self, user: &str) -> Auth {
        let method = if self.house.credentials.takes_keys(user) {
            MethodKind::PublicKey
        } else {
            MethodKind::Password
        };
        Auth::Reject { proceed_with_methods: Some(MethodSet::from(&[method][..])), partial_success: false }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.inbox.close();
    }
}

impl Handler for Connection {
    type Error = Error;

    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        Ok(self.try_again(user))
    }

    async fn auth_password(&mut self, user: &str, password: &str) -> Result<Auth, Error> {
        self.admit(user, self.house.credentials.check_passphrase(user, password)).await
    }

    /// This only asks the client to prove the key. It grants nothing.
    async fn auth_publickey_offered(&mut self, user: &str, offer: PublicKeyOffer<'_>) -> Result<Auth, Error> {
        Ok(self
            .house
            .credentials
            .check_key(user, offer.public_key)
            .map_or_else(|| self.try_again(user), |_| Auth::Accept))
    }

    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        self.admit(user, self.house.credentials.check_key(user, key.public_key)).await
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if self.channel.is_none() && !self.seated.load(Ordering::Relaxed) {
            // Input comes through `data`. A read half that was kept unread would stall the connection.
            self.channel = Some(channel.split().1);
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        width: u32,
        height: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.variables.insert("TERM", term.chars().take(64).collect());
        self.inbox.resize(width, height);
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.variables.extend(
            VARIABLES
                .into_iter()
                .find(|known| *known == name)
                .map(|name| (name, value.chars().take(64).collect())),
        );
        session.channel_success(channel)
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        width: u32,
        height: u32,
        _: u32,
        _: u32,
        _: &mut Session,
    ) -> Result<(), Error> {
        self.inbox.resize(width, height);
        Ok(())
    }

    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Result<(), Error> {
        let (Some(seat), Some(writer)) = (self.seat, self.channel.take()) else {
            return session.channel_failure(channel);
        };
        session.channel_success(channel)?;
        if !self.variables.contains_key("TERM") {
            session.extended_data(
                channel,
                1,
                &b"Holotable needs a terminal. Connect with ssh -t.\r\n"[..],
            )?;
            session.exit_status_request(channel, 1)?;
            return session.close(channel);
        }
        let (frames, queued) = mpsc::channel(QUEUED_FRAMES);
        let link = Link::new(
            seat,
            Theme::detect(|name| self.variables.get(name).cloned()),
            self.inbox.clone(),
            frames,
        );
        let run_screen = self.house.run_screen.clone();
        std::thread::Builder::new().spawn(move || run_screen(link))?;
        tokio::spawn(write_frames(
            writer,
            queued,
            self.inbox.clone(),
            self.socket.clone(),
            self.house.closing.clone(),
        ));
        self.seated.store(true, Ordering::Relaxed);
        Ok(())
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        _: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn data(&mut self, _: ChannelId, data: &[u8], _: &mut Session) -> Result<(), Error> {
        if self.inbox.push(data) { Ok(()) } else { Err(Error::Disconnect) }
    }

    async fn channel_eof(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.inbox.close();
        Ok(())
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.inbox.close();
        Ok(())
    }
}

/// Each client has its own writer, so one that stalls holds up nobody else.
async fn write_frames(
    writer: ChannelWriteHalf<Msg>,
    mut queued: mpsc::Receiver<Vec<u8>>,
    inbox: Arc<Inbox>,
    socket: Arc<TcpStream>,
    mut closing: watch::Receiver<bool>,
) {
    let mut told = false;
    let finished = loop {
        let frame = tokio::select! {
            frame = queued.recv() => frame,
            _ = closing.changed(), if !told => {
                told = true;
                inbox.close();
                continue;
            }
        };
        let Some(frame) = frame else { break true };
        if !matches!(timeout(WRITE_TIME, writer.data_bytes(frame)).await, Ok(Ok(()))) {
            break false;
        }
        if queued.is_empty() {
            inbox.drained();
        }
    };
    inbox.close();
    if finished {
        let _ = timeout(WRITE_TIME, async {
            (writer.exit_status(0).await, writer.eof().await, writer.close().await)
        })
        .await;
        // The client normally hangs up by itself, once it has read that.
        let socket = Arc::downgrade(&socket);
        tokio::spawn(async move {
            sleep(WRITE_TIME).await;
            socket.upgrade().map(|socket| socket.shutdown(Shutdown::Both))
        });
    } else {
        let _ = socket.shutdown(Shutdown::Both);
    }
}
