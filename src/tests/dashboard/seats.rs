//! Two dashboards on one game: deployment, consent, chat and a dropped connection.

use crate::base::{Seat, Viewer};
use crate::session::{Session, SharedSession, Submission};
use crate::tests::harness::{LIBRARY, SUPPLIES, THEME, keys, text_of};
use crate::ui::{self, Dashboard, Event, Keymap, Place};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde_json::Value;
use std::rc::Rc;

const HELD: &str = "skirmish fluctuations --initiative p1 --decks --players Ana,Ben \
    --army tests/armies/vader.txt --army tests/armies/han.txt";

struct Guest {
    dashboard: Dashboard,
    folder: Rc<tempfile::TempDir>,
}

impl Guest {
    fn join(session: &SharedSession, seat: Seat, folder: Rc<tempfile::TempDir>) -> Guest {
        let place = Place { seat: Some(seat), home: None, keymap: Keymap::default(), waker: None };
        Guest { dashboard: Dashboard::new(session.clone(), place), folder }
    }

    /// Takes in what the other has done, and then waits as long as a player would need to see it.
    fn look(&mut self) -> &mut Guest {
        self.dashboard.refresh();
        self.dashboard.take_time();
        self
    }

    fn press(&mut self, text: &str) -> &mut Guest {
        keys(text).into_iter().for_each(|key| assert!(self.dashboard.handle(&Event::Key(key)).is_none()));
        self
    }

    fn text(&self) -> String {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
        ui::frame(&mut buffer, THEME, |canvas, area| self.dashboard.draw(canvas, area));
        text_of(&buffer)
    }

    #[track_caller]
    fn shows(&mut self, wanted: &str) -> &mut Guest {
        assert!(self.text().contains(wanted), "no \"{wanted}\" in\n{}", self.text());
        self
    }

    #[track_caller]
    fn hides(&mut self, unwanted: &str) -> &mut Guest {
        assert!(!self.text().contains(unwanted), "\"{unwanted}\" in\n{}", self.text());
        self
    }

    fn at(&self, path: &str) -> Value {
        let json = Value::from(self.dashboard.session().lock().view(Viewer::Everything).json());
        json.pointer(&format!("/{path}")).cloned().unwrap_or_default()
    }
}

fn seats(setup: &str, commands: &str, sides: [Seat; 2]) -> [Guest; 2] {
    let (folder, (setup, _)) =
        (Rc::new(tempfile::tempdir().unwrap()), crate::cli::parse_setup(setup, &LIBRARY).unwrap());
    let mut session =
        Session::create(&folder.path().join("game.ron"), &setup, 7, false, LIBRARY.clone()).unwrap();
    for line in commands.split(';') {
        session.submit(Submission { line, ..Submission::default() }).unwrap();
    }
    session.set_hosted(true);
    let session = SharedSession::new(session);
    sides.map(|side| Guest::join(&session, side, folder.clone()))
}

fn skirmish(commands: &str) -> [Guest; 2] {
    seats(HELD, commands, [Seat::P1, Seat::P2])
}

#[test]
fn no_hand_is_seen_until_both_agree_that_they_have_deployed() {
    let [mut first, mut second] = skirmish("note hello");
    let card = crate::base::text::title_case(first.at("players/p2/hand/0").as_str().unwrap());
    let card = card.split(' ').next().unwrap();
    second.shows("Deployment").hides(card).press("m").hides(card).press("<esc><enter>").hides(card);
    first.look().press("<enter>");
    second.look().shows(card);
}

#[test]
fn a_round_starts_once_each_seat_has_had_its_moment() {
    let [mut first, mut second] = skirmish("done;next;done;done");
    first.press("n");
    second.look().shows("activations left").press("<enter>");
    first.look().press("<enter>").shows("Round-end scoring").press("<enter>");
    // The initiative is P2's in round 2.
    first.press("<esc>").shows("P2: End of the round");
    second.look().press("<esc><enter>");
    first
        .look()
        .shows("Driven by Hatred")
        .press("<enter>")
        .shows("P1: Start of the round")
        .press("va")
        .shows("played their cards");
    assert_eq!(first.at("round"), 3);
}

#[test]
fn a_seat_cannot_end_the_others_activation_or_round_or_change_the_clock_alone() {
    for keys in ["<enter>", "n", "Z", ":clock set 5<enter>"] {
        let [mut first, mut second] = skirmish("done;activate darth");
        second.press(keys).shows("Waiting for the p1 seat");
        first.look().press("<esc>").hides(" left ").hides("paused");
        assert_eq!(first.at("active"), "darth-vader.1", "{keys}");
    }
    let [mut blue, mut red] = seats(SUPPLIES, "note hello", [Seat::Blue, Seat::Red]);
    red.press("n").shows("Waiting for the blue seat");
    assert_eq!(blue.look().press("<enter>").at("round"), 2);
}

#[test]
fn the_defender_is_not_shown_the_attackers_keys() {
    let [mut first, mut second] = skirmish("done;activate darth");
    first.press("ag").shows("abandon").press("<enter>");
    second.look().shows("before the roll").hides("abandon").hides("f target");
}

#[test]
fn chat_has_a_pane_and_is_marked_until_it_is_read() {
    let [mut first, mut second] = skirmish("done");
    first.press("NHan to J7<enter>").hides("unread");
    second.look().shows("1 unread").shows("Chat: 1 new").shows("P1: Han to J7").hides("Note:");
    second.press("@<esc>").hides("unread");
}

#[test]
fn a_dropped_seat_is_shown_and_stops_the_clock_until_it_is_back() {
    let [mut first, second] = skirmish("done;clock start");
    drop(second);
    first.look().shows("P2 DISCONNECTED").shows(" paused");
    let _second = Guest::join(first.dashboard.session(), Seat::P2, first.folder.clone());
    first.look().hides("DISCONNECTED").shows(" left");
}
