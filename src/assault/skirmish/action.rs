//! What players can do in a skirmish.

use super::flow::{Answer, Decision};
use super::moves::Handling;
use super::playing::Playing;
use super::{Notice, Skirmish};
use crate::assault::event::ScoreCause;
use crate::assault::field::board::{Leeway, Stride};
use crate::assault::field::{self, Change, Changes, Quantity};
use crate::assault::{Context, Message, Phase};
use crate::base::{Id, MAX_AMOUNT, Refusal, Ruling, Seat};
use crate::content::abilities::format_1::AbilityRule;

use crate::content::skirmishes::{Scoring, Timing};
use crate::engine::{Ending, Flow, Pending, Rules, set_number};

/// Each has a digit for its key.
const MAX_SCORINGS: usize = 9;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Field(field::Action),
    Activate(Id),
    /// Closes the open question, or else ends the activation, or else the round.
    Done(Option<Answer>),
    Answer(Option<Answer>),
    EndRound,
    End(Ending),
    Pass,
    CallTime,

    ChangeVps {
        side: Seat,
        change: i32,
    },
    /// `scoring` is an index. `vps` is given where the mission has no fixed rate.
    Award {
        side: Seat,
        scoring: usize,
        vps: Option<i32>,
    },
    SetProvisional {
        side: Seat,
        vps: i32,
    },
    Spend {
        side: Seat,
        vps: i32,
    },
    /// A payer who is `forced` gives what they have. Anyone else must have it all.
    Pay {
        from: Seat,
        vps: i32,
        forced: bool,
    },
    Seize(Id),
    UseBoon {
        figure: Id,
        boon: Boon,
    },

    Play(Playing),
    HandleDeck(Seat, Handling),
    /// Whether a seat passes by itself. `None` switches that over.
    SetPassing(Seat, Option<bool>),
    NamePlayer(Seat, String),
    Pick(Seat, Option<Id>),
    Deployed,
    Draw {
        side: Seat,
        count: i32,
    },
    /// `card` is an index into the hand. Without it, the card drawn last goes.
    Discard {
        side: Seat,
        card: Option<usize>,
    },

    SetRound(i32),
    SetGoal(i32),
    SetInitiative(Seat),
    /// The index after the last adds a scoring.
    SetRate {
        scoring: usize,
        vps: i32,
    },
    SwitchBoard(bool),
    ChooseZone(Seat, crate::content::maps::Colour),
    /// By its index on the map.
    OpenDoor {
        door: usize,
        by: Option<Id>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boon {
    Move,
    Pierce,
}

impl Action {
    /// Whether it would overtake a card that has yet to take effect.
    fn moves_play_on(&self) -> bool {
        use field::Action::*;
        matches!(
            self,
            Action::Activate(_)
                | Action::EndRound
                | Action::Pass
                | Action::Field(
                    Attack(_)
                        | Roll
                        | EnterTotals(_)
                        | Abandon
                        | UseAbility(_)
                        | Act { .. }
                        | ToGroups(..)
                        | Refresh
                        | Board(_)
                )
        )
    }

    /// Whether it can only be meant once both armies are deployed.
    fn needs_hands(&self) -> bool {
        matches!(
            self,
            Action::Deployed
                | Action::Activate(_)
                | Action::EndRound
                | Action::Pass
                | Action::Play(_)
                | Action::Draw { .. }
                | Action::Discard { .. }
                | Action::HandleDeck(..)
                | Action::Field(
                    field::Action::Attack(_) | field::Action::Board(field::board::BoardAction::Move { .. })
                )
        )
    }
}

impl Rules for Skirmish {
    type Action = Action;
    type Decision<'a> = Decision<'a>;
    type Message = Message;

    const NOUN: &'static str = "skirmish";

    fn pending(&self) -> Option<Pending<Decision<'_>>> {
        if let Some(play) = self.plays.last()
            && let Some(id) = play.asking
        {
            return Some(Pending::only_for(
                id,
                play.side.opponent(),
                "let that card take effect",
                Decision::Play(play),
            ));
        }
        let own = self.own_pending().map(|pending| pending.map(Decision::Skirmish));
        own.or_else(|| Some(self.field.pending()?.map(Decision::Field)))
    }

    fn apply(&mut self, action: Action, cx: &mut Context) -> Ruling {
        cx.library = cx.library.in_set(&self.card_set);
        // The screen asks about deployment, and hides any question behind that.
        let is_shown_deployment =
            self.is_deploying && self.phase == Phase::Activation && cx.actor.at_dashboard;
        let action = if is_shown_deployment && matches!(action, Action::Done(_) | Action::Answer(_)) {
            Action::Deployed
        } else {
            action
        };
        if action.moves_play_on() {
            self.require_no_play()?;
        }
        // A script that is still placing its armies has not deployed them.
        let is_placing = self.field.survey().unplaced().next().is_some();
        if self.phase == Phase::Activation && (action.needs_hands() || !cx.actor.at_dashboard && !is_placing)
        {
            self.finish_deployment(cx);
        }
        if let Action::Field(action) = &action
            && let Some(group) = self.field.group_woken_for(action, cx)
            && self.phase == Phase::Activation
            && !self.is_waiting()
        {
            self.apply(Action::Activate(group), cx)?;
        }
        if matches!(action, Action::Activate(_) | Action::Pass) {
            self.require_no_pause(cx)?;
            self.require_picks(cx)?;
        }
        let ends_the_activation = matches!(action, Action::Activate(_) | Action::Pass)
            || action == Action::Done(None) && !self.is_waiting();
        // Enter also passes, so one too many must not end the other seat's turn.
        if let Some(side) = self
            .field
            .turn()
            .filter(|_| ends_the_activation && self.field.activation.is_some() && cx.actor.at_dashboard)
        {
            cx.needs_consent(side, "ends its activation");
        }
        match action {
            Action::Field(field::Action::Refresh) => self.refresh(cx)?,
            Action::Field(action) => self.field.apply_action(action, Default::default(), cx)?,
            Action::Activate(group) => self.field.activate_in(self.phase, group, cx)?,
            Action::Done(None) if !self.is_waiting() => {
                if self.field.finish_turn(cx)? {
                    self.end_round(cx)?;
                }
            }
            Action::Done(answer) | Action::Answer(answer) => self.answer(answer, cx)?,
            Action::EndRound => self.end_round(cx)?,
            Action::End(ending) => {
                let (winner, reason) = ending.agreed(cx)?;
                self.finish(winner, reason, cx);
            }
            Action::Pass => self.pass(cx)?,
            Action::CallTime => {
                self.last_round = true;
                cx.emit(Notice::TimeCalled);
            }

            Action::ChangeVps { side, change } => self.change_vps(side, change, ScoreCause::Table, cx),
            Action::Award { side, scoring, vps } => self.award(side, scoring, vps, cx)?,
            Action::SetProvisional { side, vps } => {
                self.player_mut(side).provisional = vps;
                cx.emit(Notice::ProvisionalSet {
                    side,
                    banked: self.player(side).banked(),
                    provisional: vps,
                });
            }
            Action::Spend { side, vps } => {
                self.check_funds(side, vps, cx)?;
                self.change_vps(side, -vps, ScoreCause::Spent, cx);
            }
            Action::Pay { from, vps, forced } => {
                if !forced {
                    self.check_funds(from, vps, cx)?;
                }
                self.pay(from, vps, cx);
            }
            Action::Seize(figure) => self.seize(figure, cx)?,
            Action::UseBoon { figure, boon } => self.use_boon(figure, boon, cx)?,

            Action::Play(playing) => self.play_card(playing, cx)?,
            Action::HandleDeck(side, handling) => self.handle_deck(side, handling, cx)?,
            Action::SetPassing(side, passes) => self.set_passing(side, passes, cx)?,
            Action::NamePlayer(side, name) => {
                cx.require_seat(side, "name its player")?;
                cx.emit(Notice::PlayerNamed { side, name: name.clone() });
                self.player_mut(side).name = name;
            }
            Action::Pick(side, group) => self.make_pick(side, group, cx)?,
            Action::Deployed => {}
            Action::SwitchBoard(is_on) => {
                field::board::agree_to_switch(self.field.sides(), cx);
                self.switch_board(is_on, cx)?
            }
            Action::ChooseZone(side, colour) => {
                cx.needs_consent(self.initiative, "chooses the deployment zones");
                self.field.choose_zone(side, colour, cx)?
            }
            Action::OpenDoor { door, by } => {
                self.field.require_no_attack(cx)?;
                self.field.open_map_door(door, by, cx)?
            }
            Action::Draw { side, count } => {
                cx.require_seat(side, "draw its cards")?;
                self.draw(side, count, cx);
            }
            Action::Discard { side, card } => {
                self.require_hand(side)?;
                cx.require_seat(side, "discard its cards")?;
                self.discard(side, card, cx);
            }

            Action::SetRound(round) => set_number("round", &mut self.round, round, 1..=MAX_AMOUNT, cx)?,
            Action::SetGoal(goal) => set_number("goal", &mut self.goal, goal, 1..=MAX_AMOUNT, cx)?,
            Action::SetInitiative(side) => self.give_initiative(side, false, cx),
            Action::SetRate { scoring, vps } => self.set_rate(scoring, vps, cx)?,
        }
        self.advance(cx)
    }
}

impl Skirmish {
    /// It is worded as a loss and a gain, so the gain is whole even where the loss is not.
    fn seize(&mut self, id: Id, cx: &mut Context) -> Ruling {
        let figure = self.field.figure(id)?;
        let found = self.field.abilities_of(figure).iter().find_map(|ability| match ability.rule {
            Some(AbilityRule::TakeVps(vps)) => Some((ability.name.clone(), i32::from(vps))),
            _ => None,
        });
        let (Some((name, vps)), Some(side)) = (found, figure.side) else {
            return Refusal::input(format!("{} has no ability that takes VPs.", figure.title));
        };
        let has_a_use_left = self.field.count_use_by_hand(id, &name);
        cx.require_rule(
            has_a_use_left && !self.player(side).used_abilities.contains(&name),
            format!("{name} is used once a game."),
        )?;
        self.change_vps(side.opponent(), -vps, ScoreCause::Ability(name.clone()), cx);
        self.change_vps(side, vps, ScoreCause::Ability(name.clone()), cx);
        self.player_mut(side).used_abilities.push(name);
        Ok(())
    }

    fn use_boon(&mut self, id: Id, boon: Boon, cx: &mut Context) -> Ruling {
        let figure = self.field.figure(id)?;
        let boons = self.mission.as_ref().and_then(|mission| mission.boons.clone());
        let (Some(boons), Some(side)) = (boons, figure.side) else {
            return Refusal::input("That needs a figure, and a mission with tokens to hand over.");
        };
        let title = figure.title.clone();
        cx.require_rule(
            self.field.is_activating(id) || self.field.activation.is_none(),
            format!("{title} is not activating."),
        )?;
        cx.require_rule(self.player(side).boons > 0, format!("{} has no mission token left.", side.title()))?;
        let given = self.player(side).boons.min(1);
        self.player_mut(side).boons -= given;
        self.player_mut(side.opponent()).boons += given;
        cx.emit(Notice::BoonHandedOver(side));
        match boon {
            Boon::Move => {
                cx.emit(Notice::MovementGained { figure: title, points: boons.movement });
                let leeway = Leeway {
                    figure: id,
                    stride: Stride::Points,
                    amount: boons.movement,
                    name: "Boon".into(),
                    side,
                };
                self.field.allow_move(leeway, true);
            }
            Boon::Pierce => {
                let changes = Changes(vec![Change::Add(Quantity::Pierce, boons.pierce)]);
                self.field.modify_next_attack(id, "Boon", &changes, cx)?;
            }
        }
        Ok(())
    }

    fn set_rate(&mut self, index: usize, vps: i32, cx: &mut Context) -> Ruling {
        if index >= self.scoring.len().max(MAX_SCORINGS) {
            return Refusal::input(format!("A mission has at most {MAX_SCORINGS} ways to score."));
        } else if index == self.scoring.len() {
            self.scoring.push(Scoring {
                when: Timing::RoundEnd,
                what: "objectives held".into(),
                ..Scoring::default()
            });
        }
        let Some(scoring) = self.scoring.get_mut(index) else {
            return Refusal::input("The mission has no scoring of that number.");
        };
        set_number(&format!("VPs for {}", scoring.what), scoring.vps.get_or_insert(0), vps, 0..=99, cx)
    }
}
