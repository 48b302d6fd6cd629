//! Runs one guest's dashboard.

use super::link::Link;
use crate::session::SharedSession;
use crate::ui::terminal::{self, Decoder, ENTER, LEAVE, Painter};
use crate::ui::{self, Dashboard, Event, Key, Keymap, Place};
use ratatui::layout::Rect;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A guest's events are slowed to 200 a second, after a burst of 1,000.
const EVENT_COST: Duration = Duration::from_millis(5);
const BURST: Duration = Duration::from_secs(5);

const FAREWELL: &[u8] = b"The game is saved. The same command rejoins it while it is hosted.\r\n";

struct Throttle {
    /// When the events so far will have been paid for.
    paid_until: Instant,
}

impl Throttle {
    fn admit(&mut self) {
        let now = Instant::now();
        self.paid_until = self.paid_until.max(now) + EVENT_COST;
        std::thread::sleep((self.paid_until - now).saturating_sub(BURST));
    }

    fn is_exhausted(&self) -> bool {
        self.paid_until.saturating_duration_since(Instant::now()) >= BURST - EVENT_COST
    }
}

pub fn run(session: &SharedSession, link: Link) {
    let inbox = link.inbox.clone();
    let place = Place {
        seat: Some(link.seat),
        home: None,
        keymap: Keymap::default(),
        waker: Some(Arc::new(move || inbox.stir())),
    };
    let mut dashboard = Dashboard::new(session.clone(), place);
    let (mut decoder, mut painter, mut area) = (Decoder::default(), Painter::default(), Rect::ZERO);
    let mut throttle = Throttle { paid_until: Instant::now() };
    link.send(ENTER.into());
    'playing: loop {
        let mail = link.receive(decoder.patience().into_iter().chain(dashboard.next_tick()).min());
        let events = if mail.bytes.is_empty() { decoder.overdue() } else { decoder.feed(&mail.bytes) };
        // Keys go first, since they were typed at the frame before whatever else has happened.
        for event in &events {
            throttle.admit();
            if *event == Event::Key(Key::Ctrl('l')) {
                painter.forget();
            } else if (throttle.is_exhausted() && link.inbox.is_closed()) || dashboard.handle(event).is_some()
            {
                break 'playing;
            }
        }
        if mail.closed {
            break;
        }
        if let Some(size) = mail.size {
            throttle.admit();
            area = terminal::window(size, area);
            painter.forget();
        }
        // Its own entries have stirred the inbox too, which would cost a second frame.
        if link.inbox.calm() || events.is_empty() || mail.stirred {
            dashboard.refresh();
        }
        let mut frame = Painter::blank(area);
        let cursor = ui::frame(&mut frame, link.theme, |canvas, area| dashboard.draw(canvas, area));
        let Ok(mut bytes) = painter.paint(frame, cursor) else { break };
        bytes.extend(dashboard.take_bell().then_some(7));
        if !bytes.is_empty() && !link.send(bytes) {
            painter.forget();
        }
    }
    link.send([LEAVE, FAREWELL].concat());
}
