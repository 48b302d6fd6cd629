//! Victory points, and how a skirmish ends (VP).

use super::{Outcome, Player, SIDES, Skirmish};
use crate::assault::Phase;
use crate::assault::field::{Group, throw};
use crate::base::{Id, Refusal, Ruling, Seat};
use crate::dice::assault::Die;
use crate::engine::{Call, LogKind};
use std::cmp::Ordering;

/// Far above any game, and low enough that no sum overflows.
const MAX_VPS: i32 = 1_000_000;

impl Player {
    pub fn banked(&self) -> i32 {
        self.kills + self.objectives
    }

    pub fn total(&self) -> i32 {
        self.banked() + self.provisional
    }
}

impl Skirmish {
    /// A loss comes off objectives first, then off kills, and stops at 0 (VP-3). Returns the change made.
    pub(super) fn change_vps(
        &mut self,
        side: Seat,
        change: i32,
        from_kill: bool,
        why: &str,
        call: &mut Call,
    ) -> i32 {
        let player = self.player_mut(side);
        let before = player.total();
        let made = change.clamp(-player.banked(), MAX_VPS - player.banked());
        let (first, second) = if from_kill {
            (&mut player.kills, &mut player.objectives)
        } else {
            (&mut player.objectives, &mut player.kills)
        };
        *second += (*first + made).min(0);
        *first = (*first + made).max(0);
        if from_kill {
            player.kills_ever = (player.kills_ever + change).clamp(0, MAX_VPS);
        }
        let floor = match player.provisional {
            _ if made == change => "",
            0 => ", as VPs stop at 0",
            _ => ", as only provisional VPs are left",
        };
        call.say(format!("{} VPs: {before} {change:+} ({why}) = {}{floor}.", side.title(), player.total()));
        made
    }

    /// A payer who is `forced` gives what they have. Anyone else must have it all.
    pub(super) fn pay(&mut self, from: Seat, amount: i32, forced: bool, call: &mut Call) -> Ruling {
        if !forced {
            self.check_funds(from, amount, call)?;
        }
        let paid =
            -self.change_vps(from, -amount, false, &format!("paid to {}", from.opponent().title()), call);
        self.change_vps(from.opponent(), paid, false, &format!("paid by {}", from.title()), call);
        Ok(())
    }

    pub(super) fn check_funds(&self, side: Seat, amount: i32, call: &mut Call) -> Ruling {
        let held = self.player(side).banked();
        call.rule(
            amount <= held,
            format!("{} has {held} VPs, and cannot use an ability that costs {amount}.", side.title()),
        )
    }

    /// VP-1.
    pub(super) fn score_figure(&mut self, group: Id, title: &str, side: Seat, card: &str, call: &mut Call) {
        let cost = self.field.cards.get(card).map_or(0, |card| card.figure_cost());
        *self.scored.entry(group).or_default() += cost;
        self.change_vps(side.opponent(), cost, true, title, call);
    }

    /// VP-2, and a veteran's double worth.
    pub(super) fn score_group(&mut self, id: Id, group: &Group, call: &mut Call) {
        let mut worth = self.scored.remove(&id).unwrap_or(0);
        if let Some(card) = self.attachments.remove(&id).and_then(|card| self.field.cards.get(&card).cloned())
        {
            worth += card.cost;
            self.change_vps(group.side.opponent(), card.cost, true, &card.name, call);
        }
        if self.player(group.side).veteran == Some(id) && self.phase != Phase::Setup {
            self.change_vps(group.side.opponent(), worth, true, "a veteran counts double", call);
        }
    }

    pub(super) fn score_round(&mut self, index: usize, held: [i32; 2], call: &mut Call) -> Ruling {
        let Some(scoring) = self.scoring.get(index).cloned() else {
            return Refusal::input("That scoring is gone.");
        };
        if let Some(all) = scoring.of {
            call.rule(held[0] + held[1] <= all, format!("There are only {all} on the map."))?;
        }
        if held == [0, 0] {
            call.say(format!("No VPs for {}.", scoring.what));
        }
        let each = scoring.vps.unwrap_or(1);
        for (side, count) in SIDES.into_iter().zip(held).filter(|(_, count)| *count > 0) {
            self.change_vps(side, count * each, false, &format!("{}: {count} x {each}", scoring.what), call);
        }
        Ok(())
    }

    /// VP-4.
    pub(super) fn check_victory(&mut self, call: &mut Call) {
        let wiped_out: Vec<Seat> = SIDES
            .into_iter()
            .filter(|side| self.field.groups.values().all(|group| group.side != *side))
            .collect();
        match wiped_out[..] {
            _ if self.outcome.is_some() => {}
            [side] => self.finish(side.opponent(), format!("{} has no figures left.", side.title()), call),
            [_, _] => self.finish_on_points("No figures are left", call),
            _ if SIDES.iter().any(|side| self.player(*side).total() >= self.goal) => {
                self.finish_on_points(&format!("{} VPs are reached", self.goal), call)
            }
            _ => {}
        }
    }

    /// The second tiebreak: damage on a side's figures, and the Health of the fallen whose cards are in play.
    fn losses(&self, side: Seat) -> i32 {
        let groups = self.field.groups.iter().filter(|(_, group)| group.side == side);
        let fallen = groups.filter_map(|(id, group)| {
            let stats = self.field.group_card(group)?.figures.as_ref()?;
            Some((stats.count - self.field.members(*id).len() as i32).max(0) * stats.health)
        });
        fallen
            .chain(
                self.field
                    .figures
                    .values()
                    .filter(|figure| figure.side == Some(side))
                    .map(|figure| figure.damage),
            )
            .sum()
    }

    /// The higher total wins, and VP-5 settles a tie.
    pub(super) fn finish_on_points(&mut self, cause: &str, call: &mut Call) {
        let measures = [
            ("VPs", SIDES.map(|side| self.player(side).total()), Ordering::Greater),
            (
                "level on VPs; VPs from kills",
                SIDES.map(|side| self.player(side).kills_ever),
                Ordering::Greater,
            ),
            ("level on VPs and kills; damage taken", SIDES.map(|side| self.losses(side)), Ordering::Less),
        ];
        let mut decider = measures.into_iter().find(|(_, [first, second], _)| first != second);
        while decider.is_none() {
            let accuracy = SIDES.map(|_| Die::Blue.faces()[throw(call)].accuracy);
            decider = (accuracy[0] != accuracy[1]).then_some((
                "level in all; Accuracy on a blue die",
                accuracy,
                Ordering::Greater,
            ));
        }
        if let Some((measure, [first, second], better)) = decider {
            self.finish(
                SIDES[usize::from(first.cmp(&second) != better)],
                format!("{cause}: {measure} {first} to {second}."),
                call,
            );
        }
    }

    pub(super) fn finish(&mut self, winner: Seat, reason: String, call: &mut Call) {
        call.log(LogKind::Event, format!("{} wins. {reason}", winner.title()));
        self.outcome = Some(Outcome { winner, reason });
        self.phase = Phase::Over;
        self.steps.clear();
        self.questions.clear();
        self.field.stand_down();
    }
}
