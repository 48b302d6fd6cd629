//! What a save holds of the side that Holotable plays, and the few rules that bear on it.

use super::{Habits, Order, Player};
use crate::assault::Context;
use crate::assault::field::{Field, Notice};
use crate::base::text::joined;
use crate::base::tracked::tracked;
use crate::base::{Actor, Id, Refusal, Ruling, Seat, keywords, record};
use rand::RngExt;

keywords! {
    pub enum Difficulty {
        Normal = "normal",
        Easy = "easy",
        Hard = "hard",
    }
}

record! {
    #[derive(Copy)]
    pub struct Rival {
        pub side: Seat,
        pub difficulty: Difficulty,
        pub temper: u32,
    }
}

record! {
    pub struct OrderChoice {
        pub label: String,
        /// The commands that then follow.
        pub lines: Vec<String>,
    }
}

tracked! {
    pub struct RivalState / RivalStateChange {
        pub player: Option<Rival>,
        /// How many entries of its turns have rolled dice. Undo takes this back too, so the same dice come again.
        pub rolls: i32,
        /// The other side has ended the round, which waits for its last activations.
        pub ends_the_round: bool,
        pub order: Option<Order>,
        /// What is left to do of the order that was answered last.
        pub settled: Vec<String>,
        /// The tasks that an order has found to be out of the question, in this round.
        pub ruled_out: Vec<String>,
    }
}

impl RivalState {
    /// What names no figure stays ruled out for the round.
    pub fn forget_what_figures_could_not_do(&mut self) {
        self.ruled_out.retain(|task| task.split(' ').all(|word| Id::parse(word).is_none()));
    }
}

impl Rival {
    pub fn new(side: Seat, difficulty: Difficulty, cx: &mut Context) -> Rival {
        cx.emit(Notice::RivalSeated { side, difficulty });
        Rival { side, difficulty, temper: cx.dice().random() }
    }

    pub fn player(self) -> Player {
        Player { side: self.side, habits: Habits::of(self.difficulty), temper: self.temper }
    }
}

impl Field {
    pub fn rivals_side(&self) -> Option<Seat> {
        self.rival.player.map(|rival| rival.side)
    }

    /// Whether a side is Holotable's, and somebody else is acting.
    pub fn is_left_to_the_rival(&self, side: Seat, actor: Actor) -> bool {
        self.rivals_side() == Some(side) && actor.seat != Some(side)
    }

    /// The stream of the seed that an entry draws from, if it is part of the rival's turn.
    pub fn rivals_dice(&self, actor: Actor) -> Option<u64> {
        let side = self.rivals_side()?;
        let is_attacking = self.attacks.values().any(|attack| self.attacking_side(attack) == Some(side));
        // No two missions of a campaign share a group's id.
        let mission = u64::from(self.groups.keys().next().map_or(0, |id| id.0));
        (actor.seat == Some(side) || is_attacking)
            .then_some((1 << 63) | (mission << 24) | self.rival.rolls as u64)
    }

    /// Lets the rival have its activations before the round ends. Returns false if it has none to wait for.
    pub fn leave_the_round_to_the_rival(&mut self, cx: &mut Context) -> Ruling<bool> {
        let waits = |side: &Seat| {
            self.is_left_to_the_rival(*side, cx.actor) && self.ready_count(*side) > 0 && !cx.forced
        };
        let Some(side) = self.rivals_side().filter(waits) else { return Ok(false) };
        if self.turn() != Some(side) {
            self.end_activation(cx)?;
        }
        self.skip_activations(Some(side.opponent()), cx)?;
        self.rival.ends_the_round = true;
        cx.emit(Notice::RoundLeftToTheRival(side));
        Ok(true)
    }

    pub fn give_order(&mut self, order: Order, id: Id) {
        self.rival.order = Some(Order { id, ..order });
    }

    /// `choice` is an index. Without one, none of the choices could be carried out.
    pub fn answer_order(&mut self, choice: Option<usize>, cx: &mut Context) -> Ruling {
        let Some(mut order) = self.rival.order.take() else { return Refusal::input("No order is open.") };
        self.rival.settled = match choice {
            Some(index) if index >= order.choices.len() => {
                return Refusal::input(format!(
                    "Answer with {}, or with nothing if none can be done.",
                    joined(1..=order.choices.len(), ", ")
                ));
            }
            Some(index) => order.choices.remove(index).lines,
            None => {
                cx.emit(Notice::OrderFellThrough {
                    title: order.title,
                    words: order.words,
                    instead: order.otherwise.label,
                });
                self.rival.ruled_out.extend(order.task);
                order.otherwise.lines
            }
        };
        Ok(())
    }

    /// The rules have refused what an order came to, so it is not given again this round.
    pub fn drop_what_was_settled(&mut self) {
        self.rival.ruled_out.append(&mut self.rival.settled);
    }

    /// An order goes when its figure or its question does, and a blind one when the board has every figure again.
    pub fn drop_stale_order(&mut self, question: Option<Id>) {
        let is_stale = |order: &Order| {
            order.figure.is_some_and(|id| !self.has_figure_on_map(id))
                || order.group.is_some_and(|group| self.active_group() != Some(group))
                || order.question.is_some_and(|own| question != Some(own))
                || order.is_blind && self.survey().knows_every_figure()
        };
        if self.rival.order.as_ref().is_some_and(is_stale) {
            self.rival.order = None;
        }
    }
}
