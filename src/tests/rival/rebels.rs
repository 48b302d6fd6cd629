//! A seeded player for the side that people play.

use crate::base::{Seat, Viewer};
use crate::tests::harness::{Table, fill, seeded};
use crate::view::{Dialog, GameView, OfferKey};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

pub struct Rebels {
    pub table: Table,
    pub side: Seat,
    dice: ChaCha8Rng,
}

impl Rebels {
    pub fn new(table: Table, seed: u64) -> Rebels {
        let side = table.history.rivals_side().unwrap().opponent();
        Rebels { table, side, dice: seeded(seed) }
    }

    pub fn view(&self) -> GameView {
        self.table.view(Viewer::Seat(self.side)).game_view()
    }

    fn enter(&mut self, template: &str) -> bool {
        let line = fill(&self.table, Viewer::Seat(self.side), template, &mut self.dice);
        line.is_some_and(|line| self.table.run(&format!("screen> {line}")).is_ok())
    }

    fn answer(&mut self, dialog: &Dialog) {
        assert_ne!(dialog.owner, Some(self.side.opponent()), "{dialog:?}");
        let keyed =
            |key| dialog.offers.iter().find(|offer| offer.key == key).map(|offer| offer.template.clone());
        let digits: Vec<_> = ('1'..='3').filter_map(|key| keyed(OfferKey::Char(key))).collect();
        let usual = match dialog.kind {
            "attack" if !dialog.faces.is_empty() => keyed(OfferKey::Char('r')),
            "attribute-test" | "mission-roll" => keyed(OfferKey::Char('r')),
            "order" if self.dice.random_bool(0.25) => keyed(OfferKey::Char('0')),
            "attack" | "place" | "mission-setup" | "rewards" | "rebel-upgrade" | "quick-panel"
                if keyed(OfferKey::Enter).is_some() =>
            {
                None
            }
            _ => digits.choose(&mut self.dice).cloned(),
        };
        let _ = usual.or(keyed(OfferKey::Enter)).is_some_and(|template| self.enter(&template))
            || dialog.kind == "place"
                && self.dice.random_bool(0.1)
                && keyed(OfferKey::Char('0')).is_some_and(|template| self.enter(&template))
            || dialog.kind != "place" && (self.enter("done") || self.enter("force done"));
    }

    /// One entry, or an attempt at one.
    pub fn act(&mut self) {
        let view = self.view();
        if let Some(dialog) = &view.dialog {
            return self.answer(dialog);
        }
        let field = self.table.history.game().field().unwrap();
        assert_ne!(field.turn(), Some(self.side.opponent()), "The rival has left its turn to the players.");
        let Some(group) = field.active_group() else {
            let ready: Vec<_> = field
                .groups
                .iter()
                .filter(|(_, group)| group.side == self.side && group.ready > 0)
                .map(|(id, _)| *id)
                .collect();
            let line = ready.choose(&mut self.dice).map_or("next".into(), |id| format!("activate {id}"));
            let offer = view
                .offers
                .now
                .first()
                .filter(|offer| offer.template.starts_with("pick"))
                .map(|offer| offer.template.clone());
            let _ = offer.is_some_and(|offer| self.enter(&offer))
                || self.enter(&line)
                || self.dice.random_bool(0.1) && self.enter("next");
            return;
        };
        let figure = *field.members(group).choose(&mut self.dice).unwrap();
        let foes = field.figures_where(|other| other.side != Some(self.side));
        let attack =
            foes.choose(&mut self.dice).map_or("done".into(), |foe| format!("attack {figure} {foe}"));
        let offer =
            view.offers.now.choose(&mut self.dice).map_or(attack.clone(), |offer| offer.template.clone());
        let step = format!("move {figure} {{destination}}");
        let lines = [&attack, &attack, &attack, &offer, &offer, &step, &step, "open {door}", "done", "done"];
        let line =
            if self.dice.random_bool(0.03) { "event {event}" } else { lines.choose(&mut self.dice).unwrap() };
        self.enter(line);
    }

    pub fn is_over(&self) -> bool {
        self.table.history.game().standing().is_over()
    }

    #[track_caller]
    pub fn play_to_the_end(&mut self, most: usize) {
        for _ in 0..most {
            if self.is_over() {
                return;
            }
            self.act();
        }
        let log: Vec<String> =
            self.table.view(Viewer::Everything).log().rev().take(40).map(|logged| logged.text()).collect();
        panic!("No ending. {:?}\nThe log, latest first: {log:#?}", self.view().dialog);
    }
}
