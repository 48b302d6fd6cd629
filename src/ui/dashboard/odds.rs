//! Works out a question's odds on another thread, so that no key ever waits for them.

use crate::session::Waker;
use crate::view::{Forecast, GameView, Outlook};
use std::sync::mpsc::{self, Receiver, TryRecvError};

#[derive(Default)]
pub struct OddsWorker {
    known: Option<(Forecast, Outlook)>,
    /// One at a time, so that fast typing cannot pile threads up.
    working: Option<Receiver<(Forecast, Outlook)>>,
}

impl OddsWorker {
    /// Without a `waker` nobody would learn of the result, so it is worked out on the spot.
    fn want(&mut self, forecast: Option<&Forecast>, waker: Option<&Waker>) {
        match self.working.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(result)) => self.known = Some(result),
            _ => {}
        }
        self.working = None;
        let Some(forecast) = forecast.filter(|forecast| self.outlook(forecast).is_none()).cloned() else {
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

    pub fn outlook(&self, forecast: &Forecast) -> Option<&Outlook> {
        self.known.as_ref().filter(|(known, _)| known == forecast).map(|(_, outlook)| outlook)
    }
}

#[derive(Default)]
pub struct Odds {
    pub attack: OddsWorker,
    pub advice: OddsWorker,
    pub gains: OddsWorker,
    /// The latest forecast of the whole attack, which the game stops giving at the first die.
    opening: Option<Forecast>,
}

impl Odds {
    pub fn follow(&mut self, view: &GameView, waker: Option<&Waker>) {
        let attack = view.dialog.as_ref().filter(|dialog| dialog.fight.is_some());
        let forecast = attack.and_then(|dialog| dialog.forecast.as_ref());
        let advice = forecast.filter(|forecast| matches!(forecast, Forecast::Reroll { .. }));
        if attack.is_none() || forecast != advice {
            self.opening = forecast.cloned();
        }
        self.attack.want(self.opening.as_ref(), waker);
        self.advice.want(advice, waker);
        self.gains.want(view.offers.gains.as_ref(), waker);
    }

    pub fn before_the_roll(&self) -> Option<&Outlook> {
        self.attack.outlook(self.opening.as_ref()?)
    }
}
