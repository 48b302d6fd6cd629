//! The bridge between a client's connection and the thread that runs its screen. Neither waits for the other.

use crate::base::Seat;
use crate::ui::Theme;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use tokio::sync::mpsc;

/// A client with more input than this waiting is flooding, and is dropped.
const MAX_WAITING_BYTES: usize = 64 << 10;

/// What has happened since the screen last looked.
#[derive(Default)]
pub struct Mail {
    pub bytes: Vec<u8>,
    /// Columns and rows, as the client claims them.
    pub size: Option<(u32, u32)>,
    /// The game has changed, or the screen can be painted again.
    pub stirred: bool,
    pub closed: bool,
    /// A frame was missed, so the screen wants to know when there is room for another.
    behind: bool,
}

#[derive(Default)]
pub struct Inbox {
    mail: Mutex<Mail>,
    arrived: Condvar,
}

impl Inbox {
    fn lock(&self) -> MutexGuard<'_, Mail> {
        self.mail.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn deliver<T>(&self, change: impl FnOnce(&mut Mail) -> T) -> T {
        let outcome = change(&mut self.lock());
        self.arrived.notify_one();
        outcome
    }

    /// Returns false if the client is flooding.
    pub fn push(&self, bytes: &[u8]) -> bool {
        self.deliver(|mail| {
            let fits = mail.bytes.len() + bytes.len() <= MAX_WAITING_BYTES;
            if fits {
                mail.bytes.extend(bytes)
            } else {
                mail.bytes.clear()
            }
            fits
        })
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.deliver(|mail| {
            // A zero means that the client does not know, and must not wipe out a size that is still unread.
            let (old_width, old_height) = mail.size.unwrap_or_default();
            let known = |new: u32, old: u32| if new == 0 { old } else { new };
            mail.size = Some((known(width, old_width), known(height, old_height)));
        });
    }

    pub fn stir(&self) {
        self.deliver(|mail| mail.stirred = true);
    }

    /// Returns whether it had been stirred.
    pub fn calm(&self) -> bool {
        std::mem::take(&mut self.lock().stirred)
    }

    pub fn drained(&self) {
        if std::mem::take(&mut self.lock().behind) {
            self.stir();
        }
    }

    pub fn close(&self) {
        self.deliver(|mail| mail.closed = true);
    }

    pub fn is_closed(&self) -> bool {
        self.lock().closed
    }
}

pub struct Link {
    pub seat: Seat,
    pub theme: Theme,
    pub inbox: Arc<Inbox>,
    frames: mpsc::Sender<Vec<u8>>,
}

impl Link {
    pub fn new(seat: Seat, theme: Theme, inbox: Arc<Inbox>, frames: mpsc::Sender<Vec<u8>>) -> Link {
        Link { seat, theme, inbox, frames }
    }

    /// Sleeps until there is mail, or for at most `patience`.
    pub fn receive(&self, patience: Option<Duration>) -> Mail {
        let is_empty =
            |mail: &mut Mail| mail.bytes.is_empty() && mail.size.is_none() && !mail.stirred && !mail.closed;
        let mut mail = match patience {
            Some(patience) => {
                self.inbox
                    .arrived
                    .wait_timeout_while(self.inbox.lock(), patience, is_empty)
                    .unwrap_or_else(PoisonError::into_inner)
                    .0
            }
            None => self
                .inbox
                .arrived
                .wait_while(self.inbox.lock(), is_empty)
                .unwrap_or_else(PoisonError::into_inner),
        };
        let kept = Mail { closed: mail.closed, behind: mail.behind, ..Mail::default() };
        std::mem::replace(&mut mail, kept)
    }

    /// Returns false if the client is too far behind to take it. The inbox is stirred once it has caught up.
    pub fn send(&self, frame: Vec<u8>) -> bool {
        let mut mail = self.inbox.lock();
        let sent = self.frames.try_send(frame).is_ok();
        mail.behind |= !sent;
        sent
    }
}
