//! Works out a question's odds on another thread, so that no key ever waits for them.

use crate::session::Waker;
use crate::view::{Forecast, Rich};
use std::sync::mpsc::{self, Receiver, TryRecvError};

#[derive(Default)]
pub struct OddsWorker {
    known: Option<(Forecast, Vec<Rich>)>,
    /// One at a time, so that fast typing cannot pile threads up.
    working: Option<Receiver<(Forecast, Vec<Rich>)>>,
}

impl OddsWorker {
    /// Without a `waker` nobody would learn of the result, so it is worked out on the spot.
    pub fn want(&mut self, forecast: Option<&Forecast>, waker: Option<&Waker>) {
        match self.working.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(result)) => self.known = Some(result),
            _ => {}
        }
        self.working = None;
        let Some(forecast) = forecast.filter(|forecast| self.lines(forecast).is_none()).cloned() else {
            return;
        };
        let work = move || (forecast.clone(), forecast.work_out());
        let Some(waker) = waker.cloned() else {
            self.known = Some(work());
            return;
        };
        let (sender, receiver) = mpsc::channel();
        self.working = Some(receiver);
        // If no thread can be had, the question goes without odds.
        let _ = std::thread::Builder::new().spawn(move || sender.send(work()).map(|()| waker()).is_ok());
    }

    pub fn lines(&self, forecast: &Forecast) -> Option<&[Rich]> {
        self.known.as_ref().filter(|(known, _)| known == forecast).map(|(_, lines)| lines.as_slice())
    }
}
