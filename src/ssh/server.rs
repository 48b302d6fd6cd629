//! Listening, and the limits on who may connect for how long.

use super::Credentials;
use super::connection::Connection;
use super::link::Link;
use russh::{MethodKind, MethodSet, Preferred, kex};
use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, Shutdown, SocketAddr};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::{Semaphore, watch};
use tokio::time::{sleep, timeout};

const MAX_CONNECTIONS: usize = 64;
/// How many of those one address may hold without a seat, so that it cannot shut the others out.
const MAX_UNSEATED: usize = 40;
/// An agent offers each key that it holds, and each counts as an attempt.
const MAX_ATTEMPTS: usize = 30;
const LOGIN_TIME: Duration = Duration::from_secs(60);
const LONGEST_PENALTY: Duration = Duration::from_secs(8);
/// How many addresses' failures are remembered at once.
const MAX_SUSPECTS: usize = 1024;
/// How long clients get to put their terminals right when hosting stops.
const FAREWELL: Duration = Duration::from_millis(500);

/// Runs one client's screen, on a thread of its own, until its link closes.
pub type RunScreen = Arc<dyn Fn(Link) + Send + Sync>;

/// What all connections share.
pub struct House {
    pub credentials: Arc<Credentials>,
    pub run_screen: RunScreen,
    pub closing: watch::Receiver<bool>,
    failures: Mutex<HashMap<IpAddr, u32>>,
}

impl House {
    /// Records a failed login, and returns how long its answer is held back.
    pub fn penalty(&self, peer: IpAddr) -> Duration {
        let mut failures = self.failures.lock().unwrap_or_else(PoisonError::into_inner);
        if failures.len() >= MAX_SUSPECTS {
            failures.clear();
        }
        let count = failures.entry(peer).and_modify(|count| *count = count.saturating_add(1)).or_insert(1);
        (Duration::from_millis(125) * (1 << (*count).min(10))).min(LONGEST_PENALTY)
    }

    pub fn forgive(&self, peer: IpAddr) {
        self.failures.lock().unwrap_or_else(PoisonError::into_inner).remove(&peer);
    }
}

/// Dropping it stops the server and disconnects everyone.
pub struct Server {
    runtime: Runtime,
    address: SocketAddr,
    closing: watch::Sender<bool>,
    places: Arc<Semaphore>,
}

impl Server {
    pub fn start(
        address: SocketAddr,
        credentials: Arc<Credentials>,
        run_screen: RunScreen,
    ) -> io::Result<Server> {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
        let listener = runtime.block_on(TcpListener::bind(address))?;
        let config = Arc::new(russh::server::Config {
            methods: MethodSet::from(&[MethodKind::PublicKey, MethodKind::Password][..]),
            keys: vec![credentials.host_key.clone()],
            // Clients that are limited to the NIST curves are common in companies and on phones.
            preferred: Preferred {
                kex: [
                    &Preferred::DEFAULT.kex[..],
                    &[kex::ECDH_SHA2_NISTP256, kex::ECDH_SHA2_NISTP384, kex::ECDH_SHA2_NISTP521],
                ]
                .concat()
                .into(),
                ..Preferred::DEFAULT
            },
            max_auth_attempts: MAX_ATTEMPTS,
            auth_rejection_time: Duration::from_millis(50),
            auth_rejection_time_initial: Some(Duration::ZERO),
            // A long turn is not a dead client: keepalives find those.
            inactivity_timeout: None,
            keepalive_interval: Some(Duration::from_secs(10)),
            nodelay: true,
            ..Default::default()
        });
        let (closing, closed) = watch::channel(false);
        let house = Arc::new(House { credentials, run_screen, closing: closed, failures: Mutex::default() });
        let (address, places) = (listener.local_addr()?, Arc::new(Semaphore::new(MAX_CONNECTIONS)));
        runtime.spawn(accept(listener, config, house, places.clone()));
        Ok(Server { runtime, address, closing, places })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.closing.send_replace(true);
        self.runtime.block_on(async {
            drop(timeout(FAREWELL, self.places.acquire_many(MAX_CONNECTIONS as u32)).await)
        });
    }
}

/// The connections that have no seat yet. Each leaves by being seated or by ending.
#[derive(Default)]
struct Lobby(Vec<(IpAddr, Weak<AtomicBool>)>);

impl Lobby {
    /// The flag that a new connection raises once seated, unless its address has too many waiting.
    fn enter(&mut self, peer: IpAddr) -> Option<Arc<AtomicBool>> {
        self.0.retain(|(_, seated)| seated.upgrade().is_some_and(|seated| !seated.load(Ordering::Relaxed)));
        (self.0.iter().filter(|(other, _)| *other == peer).count() < MAX_UNSEATED).then(|| {
            let seated = Arc::default();
            self.0.push((peer, Arc::downgrade(&seated)));
            seated
        })
    }
}

async fn accept(
    listener: TcpListener,
    config: Arc<russh::server::Config>,
    house: Arc<House>,
    places: Arc<Semaphore>,
) {
    let mut lobby = Lobby::default();
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // Out of file handles, most likely, which trying again at once will not cure.
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        if let Ok(place) = places.clone().try_acquire_owned()
            && let Some(seated) = lobby.enter(peer.ip())
        {
            let (config, house) = (config.clone(), house.clone());
            tokio::spawn(async move { drop((serve(stream, peer.ip(), seated, config, house).await, place)) });
        }
    }
}

async fn serve(
    stream: TcpStream,
    peer: IpAddr,
    seated: Arc<AtomicBool>,
    config: Arc<russh::server::Config>,
    house: Arc<House>,
) -> io::Result<()> {
    stream.set_nodelay(true)?;
    // A second handle, with which a stalled connection can be cut whatever its task is waiting for.
    let stream = stream.into_std()?;
    let socket = Arc::new(stream.try_clone()?);
    let connection = Connection::new(house, peer, socket.clone(), seated.clone());
    let session =
        async { russh::server::run_stream(config, TcpStream::from_std(stream)?, connection).await?.await };
    let deadline = async {
        sleep(LOGIN_TIME).await;
        if seated.load(Ordering::Relaxed) {
            std::future::pending::<()>().await;
        }
    };
    tokio::select! {
        _ = session => {}
        () = deadline => {}
    }
    socket.shutdown(Shutdown::Both)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::net::{Ipv4Addr, Ipv6Addr};

    #[test]
    fn one_address_cannot_take_every_place_without_logging_in() {
        let (crowd, other) = (Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into());
        let mut lobby = Lobby::default();
        let mut waiting: Vec<_> = (0..MAX_CONNECTIONS).filter_map(|_| lobby.enter(crowd)).collect();
        assert_eq!(waiting.len(), MAX_UNSEATED);
        assert!(lobby.enter(other).is_some());

        // One is seated and one hangs up, which makes room for two.
        waiting[0].store(true, Ordering::Relaxed);
        waiting.pop();
        let late: Vec<_> = (0..3).filter_map(|_| lobby.enter(crowd)).collect();
        assert_eq!(late.len(), 2);
    }
}
