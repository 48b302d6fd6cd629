//! Victory points, and how a skirmish ends (VP).

use super::{Outcome, Player, SIDES, Skirmish};
use crate::assault::event::ScoreCause;
use crate::assault::field::throw;
use crate::assault::{Context, Event, Phase};
use crate::base::{Id, Reason, Refusal, Ruling, Seat};
use crate::content::abilities::Perk;
use crate::content::skirmishes::Scoring;
use crate::dice::assault::Die;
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
    /// A loss comes off objectives first, and then off kills. VPs stop at 0 (VP-3).
    pub(super) fn change_vps(&mut self, side: Seat, change: i32, cause: ScoreCause, cx: &mut Context) {
        let player = self.player_mut(side);
        let before = player.total();
        let made = change.clamp(-player.banked(), MAX_VPS - player.banked());
        let (first, second) = if cause.is_kill() {
            (&mut player.kills, &mut player.objectives)
        } else {
            (&mut player.objectives, &mut player.kills)
        };
        *second += (*first + made).min(0);
        *first = (*first + made).max(0);
        if cause.is_kill() {
            player.kills_ever = (player.kills_ever + change).clamp(0, MAX_VPS);
        }
        cx.emit(Event::Scored {
            side,
            before,
            change,
            after: player.total(),
            provisional: player.provisional,
            cause,
        });
    }

    /// The payer gives as much of it as they have.
    pub(super) fn pay(&mut self, from: Seat, amount: i32, cx: &mut Context) {
        let paid = amount.min(self.player(from).banked());
        self.change_vps(from, -amount, ScoreCause::PaidTo(from.opponent()), cx);
        self.change_vps(from.opponent(), paid, ScoreCause::PaidBy(from), cx);
    }

    pub(super) fn scoring_at(&self, index: usize) -> Ruling<&Scoring> {
        let missing = || Reason::from("This mission has no such award. ").command("vp", " gives any amount.");
        self.scoring.get(index).ok_or_else(|| Refusal::Input(missing()))
    }

    pub(super) fn check_funds(&self, side: Seat, amount: i32, cx: &mut Context) -> Ruling {
        let held = self.player(side).banked();
        cx.require_rule(
            amount <= held,
            format!("{} has {held} VPs, and cannot use an ability that costs {amount}.", side.title()),
        )
    }

    /// VP-1.
    pub(super) fn score_figure(
        &mut self,
        group: Id,
        title: String,
        side: Seat,
        card: &str,
        cx: &mut Context,
    ) {
        let cost = self.field.cards.get(card).map_or(0, |card| card.figure_cost());
        *self.scored.entry(group).or_default() += cost;
        self.change_vps(side.opponent(), cost, ScoreCause::Kill(title), cx);
    }

    /// VP-2, and a veteran's double worth.
    pub(super) fn score_group(&mut self, id: Id, side: Seat, cx: &mut Context) {
        let mut worth = self.scored.remove(&id).unwrap_or(0);
        if let Some(card) = self.attachments.remove(&id).and_then(|card| self.field.cards.get(&card).cloned())
        {
            worth += card.cost;
            self.change_vps(side.opponent(), card.cost, ScoreCause::Kill(card.name.clone()), cx);
        }
        if self.player(side).veteran == Some(id) && self.phase != Phase::Setup {
            self.change_vps(side.opponent(), worth, ScoreCause::Veteran, cx);
        }
    }

    /// VP-4.
    pub(super) fn check_victory(&mut self, cx: &mut Context) {
        let wiped_out: Vec<Seat> = SIDES
            .into_iter()
            .filter(|side| self.field.groups.values().all(|group| group.side != *side))
            .collect();
        match wiped_out[..] {
            _ if self.outcome.is_some() => {}
            [side] => self.finish(side.opponent(), format!("{} has no figures left.", side.title()), cx),
            [_, _] => self.finish_on_points("No figures are left", cx),
            _ if SIDES.into_iter().any(|side| {
                self.player(side).total() >= self.goal && !self.field.side_has_perk(side, Perk::NoVictory)
            }) =>
            {
                self.finish_on_points(&format!("{} VPs are reached", self.goal), cx)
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
    pub(super) fn finish_on_points(&mut self, cause: &str, cx: &mut Context) {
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
            let accuracy = SIDES.map(|_| Die::Blue.faces()[throw(cx)].accuracy);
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
                cx,
            );
        }
    }

    pub(super) fn finish(&mut self, winner: Seat, reason: String, cx: &mut Context) {
        cx.emit(Event::SkirmishEnded { winner, reason: reason.clone() });
        self.outcome = Some(Outcome { winner, reason });
        self.phase = Phase::Over;
        self.steps.clear();
        self.questions.clear();
        self.plays.clear();
        self.errands.clear();
        (self.moving, self.is_deploying) = (None, false);
        self.field.clear_pending();
    }
}
