//! Hosts a game on loopback, and joins it through a real SSH client and a terminal emulator.

use crate::support::{PROGRAM, SAVE, Sandbox, Size, eventually, text_of};
use russh::client::{self, Handle, Msg};
use russh::keys::{HashAlg, PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg, ChannelWriteHalf};
use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::num::NonZeroU16;
use std::process::Child;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;
use tokio::runtime::Runtime;
use tokio::sync::watch;

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

/// Runs a client's request. A server that never answers fails the test instead of hanging it.
pub fn finish<T>(request: impl Future<Output = T>) -> T {
    RUNTIME
        .block_on(async { tokio::time::timeout(Duration::from_secs(30), request).await })
        .expect("an answer")
}

/// What a host shows to say how to join.
pub struct Invitation(pub String);

impl Invitation {
    #[track_caller]
    fn word_after(&self, line_with: &str, label: &str) -> &str {
        let line = self.0.lines().find(|line| line.contains(line_with));
        let word = line.and_then(|line| line.split_once(label)?.1.split([' ', '│']).next());
        word.unwrap_or_else(|| panic!("No {label:?} beside {line_with:?} in:\n{}", self.0))
    }

    pub fn fingerprint(&self) -> &str {
        self.word_after("SHA256:", "Host key fingerprint: ")
    }

    pub fn passphrase(&self, seat: &str) -> &str {
        self.word_after(&format!(" {seat}@127.0.0.1 "), "# passphrase: ")
    }

    pub fn port(&self) -> u16 {
        self.word_after("@127.0.0.1", "ssh -p ").parse().unwrap()
    }

    /// Connects without logging in. The host key must be the one that was announced.
    pub fn connect(&self) -> Connection {
        self.connect_preferring(russh::Preferred::DEFAULT)
    }

    pub fn connect_preferring(&self, preferred: russh::Preferred) -> Connection {
        // With so small a window, a client that stops reading soon blocks the server's writes.
        let config = client::Config {
            preferred,
            nodelay: true,
            window_size: 8192,
            channel_buffer_size: 1,
            ..Default::default()
        };
        let known = KnownHost(self.fingerprint().into());
        Connection(finish(client::connect(Arc::new(config), ("127.0.0.1", self.port()), known)).unwrap())
    }

    #[track_caller]
    pub fn log_in(&self, seat: &str) -> Connection {
        let mut connection = self.connect();
        assert!(connection.try_passphrase(seat, self.passphrase(seat)));
        connection
    }

    /// Takes a seat, and waits for its dashboard.
    #[track_caller]
    pub fn join(&self, seat: &str, size: Size) -> Guest {
        let guest = self.log_in(seat).shell((size.0.into(), size.1.into()), size);
        guest.wait_for("On: ");
        guest
    }
}

/// A running `holotable serve`. Dropping this kills it without warning.
pub struct Host {
    pub child: Child,
    pub invitation: Invitation,
}

impl Host {
    pub fn serve(sandbox: &Sandbox, flags: &[&str]) -> Host {
        let mut command = sandbox.command(PROGRAM);
        let mut child = command.args(["serve", SAVE, "--listen", "127.0.0.1:0"]).args(flags).spawn().unwrap();
        let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let lines: Vec<String> = lines.take_while(|line| !line.starts_with("Hosting")).collect();
        assert!(!lines.is_empty(), "{:?}", child.wait_with_output());
        Host { child, invitation: Invitation(lines.join("\n")) }
    }
}

impl std::ops::Deref for Host {
    type Target = Invitation;

    fn deref(&self) -> &Invitation {
        &self.invitation
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct KnownHost(String);

impl client::Handler for KnownHost {
    type Error = russh::Error;

    async fn check_server_key(&mut self, key: &PublicKeyOrCertificate) -> Result<bool, russh::Error> {
        Ok(key.public_key().fingerprint(HashAlg::Sha256).to_string() == self.0)
    }
}

pub struct Connection(pub Handle<KnownHost>);

impl Connection {
    pub fn try_passphrase(&mut self, user: &str, passphrase: &str) -> bool {
        finish(self.0.authenticate_password(user, passphrase)).unwrap().success()
    }

    pub fn try_key(&mut self, user: &str, key: &PrivateKey) -> bool {
        let key = PrivateKeyWithHashAlg::new(Arc::new(key.clone()), Some(HashAlg::Sha256));
        finish(self.0.authenticate_publickey(user, key)).unwrap().success()
    }

    pub fn channel(&self) -> Channel<Msg> {
        finish(self.0.channel_open_session()).unwrap()
    }

    /// Asks for a terminal of the `claimed` size, and emulates one of the `actual` size.
    pub fn shell(self, claimed: (u32, u32), actual: Size) -> Guest {
        let (mut output, keyboard) = self.channel().split();
        let parser = vt100::Parser::new(cells(actual.1), cells(actual.0), 0);
        let received =
            Received { parser, raw: Vec::new(), rows: BTreeSet::new(), status: None, closed: false };
        let received = Arc::new(Mutex::new(received));
        let (reading, mut may_read) = watch::channel(true);
        let sink = received.clone();
        RUNTIME.spawn(async move {
            while may_read.wait_for(|reading| *reading).await.is_ok() {
                match output.wait().await {
                    Some(ChannelMsg::Data { data }) => sink.lock().unwrap().show(&data),
                    Some(ChannelMsg::ExitStatus { exit_status }) => {
                        sink.lock().unwrap().status = Some(exit_status)
                    }
                    Some(ChannelMsg::Close) | None => break,
                    Some(_) => {}
                }
            }
            sink.lock().unwrap().closed = true;
        });
        finish(async {
            keyboard.request_pty(true, "xterm-256color", claimed.0, claimed.1, 0, 0, &[]).await.unwrap();
            keyboard.set_env(true, "LANG", "C.UTF-8").await.unwrap();
            keyboard.request_shell(true).await.unwrap();
        });
        Guest { _connection: self, keyboard, received, reading }
    }
}

fn cells(count: u16) -> NonZeroU16 {
    NonZeroU16::new(count).unwrap()
}

struct Received {
    parser: vt100::Parser,
    raw: Vec<u8>,
    /// Every row that has been on the screen, however briefly.
    rows: BTreeSet<String>,
    status: Option<u32>,
    closed: bool,
}

impl Received {
    fn show(&mut self, bytes: &[u8]) {
        self.raw.extend(bytes);
        self.parser.process(bytes);
        let screen = self.parser.screen();
        self.rows.extend(screen.rows(0, screen.size().1.get()));
    }
}

/// A client at a seat. Dropping this hangs up without a goodbye.
pub struct Guest {
    _connection: Connection,
    keyboard: ChannelWriteHalf<Msg>,
    received: Arc<Mutex<Received>>,
    reading: watch::Sender<bool>,
}

impl Guest {
    /// Types all of `keys` at once. Enter is `\r`.
    pub fn send(&self, keys: &str) {
        finish(self.keyboard.data_bytes(keys.as_bytes().to_vec())).unwrap();
    }

    /// Types `keys` over and over, until the server hangs up.
    pub fn flood(&self, keys: &str) {
        let burst = keys.repeat(4096).into_bytes();
        // A write that is waiting for room does not wake when its connection ends.
        let write = || async {
            tokio::time::timeout(Duration::from_millis(100), self.keyboard.data_bytes(burst.clone())).await
        };
        finish(async {
            while !self.is_closed() {
                let _ = write().await;
                tokio::task::yield_now().await;
            }
        });
    }

    /// Tells the server of a new size. The emulated screen stays as it is.
    pub fn claim_size(&self, width: u32, height: u32) {
        finish(self.keyboard.window_change(width, height, 0, 0)).unwrap();
    }

    /// A client that is not reading takes nothing more from its socket, as if it were suspended.
    pub fn set_reading(&self, reading: bool) {
        self.reading.send_replace(reading);
    }

    pub fn screen(&self) -> vt100::Screen {
        self.received.lock().unwrap().parser.screen().clone()
    }

    pub fn text(&self) -> String {
        text_of(&self.screen())
    }

    pub fn raw(&self) -> Vec<u8> {
        self.received.lock().unwrap().raw.clone()
    }

    pub fn is_closed(&self) -> bool {
        self.received.lock().unwrap().closed
    }

    /// Checks every screen so far, and the bytes that drew them, without regard to case.
    #[track_caller]
    pub fn assert_never_saw(&self, secrets: &[&str]) {
        let mut seen: Vec<String> = self.received.lock().unwrap().rows.iter().cloned().collect();
        seen.push(String::from_utf8_lossy(&self.raw()).into());
        for secret in secrets {
            let leak = seen.iter().find(|text| text.to_lowercase().contains(&secret.to_lowercase()));
            assert_eq!(leak, None, "{secret:?} was shown.");
        }
    }

    #[track_caller]
    pub fn wait_for(&self, text: &str) {
        self.wait_until(text, |screen| screen.contains(text));
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, mut condition: impl FnMut(&str) -> bool) {
        assert!(eventually(|| condition(&self.text())), "Waited in vain for {what:?}:\n{}", self.text());
    }

    /// Waits for the server to close the channel. Returns the exit status, if it sent one.
    #[track_caller]
    pub fn wait_for_close(&self) -> Option<u32> {
        assert!(eventually(|| self.is_closed()), "The channel is still open:\n{}", self.text());
        self.received.lock().unwrap().status
    }

    /// Leaves the dashboard, which first deals with every key sent so far.
    #[track_caller]
    pub fn quit(&self) {
        self.send("q");
        assert_eq!(self.wait_for_close(), Some(0));
    }
}
