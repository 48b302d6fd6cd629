//! Activations, and whose turn it is (RND, FEW-3).

use super::{Field, Notice};
use crate::assault::{Context, Event, Phase};
use crate::base::{Id, MAX_AMOUNT, Reason, Refusal, Ruling, Seat, labels, record};
use crate::content::abilities::{Moment, Until};
use crate::content::cards::Condition;
use crate::engine::Named;

record! {
    pub struct Activation {
        pub group: Id,
        pub tallies: Vec<super::activation::Tally>,
    }
}

impl Field {
    pub fn ready_count(&self, side: Seat) -> i32 {
        self.groups.values().filter(|group| group.side == side).map(|group| group.ready).sum()
    }

    /// Whether nobody has activated in this round.
    pub fn is_untouched(&self) -> bool {
        self.activation.is_none() && self.last_activated.is_none()
    }

    pub fn active_group(&self) -> Option<Id> {
        self.activation.as_ref().map(|activation| activation.group)
    }

    /// Whose turn it is. A side with nothing ready is skipped (RND-3); `None` once nobody is left.
    pub fn turn(&self) -> Option<Seat> {
        let acting = self.active_group().and_then(|id| self.groups.get(&id)).map(|group| group.side);
        acting.or_else(|| {
            [self.next_side, self.next_side.opponent()].into_iter().find(|side| self.ready_count(*side) > 0)
        })
    }

    /// The same as `activate`, for a player who asks for it in this phase.
    pub fn activate_in(&mut self, phase: Phase, id: Id, cx: &mut Context) -> Ruling {
        let reason = "Groups activate in the Activation Phase. Close the open question first.";
        cx.require_rule(phase == Phase::Activation, reason)?;
        let is_rivals = |side: Seat| self.is_left_to_the_rival(side, cx.actor);
        let is_in_its_way = is_rivals(self.group(id)?.side)
            || self.activation.is_some() && self.turn().is_some_and(is_rivals);
        cx.require_rule(!is_in_its_way, "Holotable takes that side's turns itself.")?;
        // The rival goes between two of the other side's activations.
        if self.activation.is_some()
            && self.rivals_side().is_some_and(|side| self.ready_count(side) > 0)
            && !cx.forced
        {
            return crate::base::Refusal::input(
                Reason::from("End this activation first, with ").command("done", ". Holotable goes next."),
            );
        }
        self.activate(id, cx)
    }

    /// Starts an activation, ending any that is under way.
    pub fn activate(&mut self, id: Id, cx: &mut Context) -> Ruling {
        cx.require_rule(!self.is_in_attack(), "An attack is under way. Finish it first.")?;
        self.lapse(cx);
        self.end_activation(cx)?;
        let group = self.group(id)?;
        let title = &group.title;
        cx.require_no_bar(self.bar_of_absence(id, title))?;
        let state = if group.allowance == 0 {
            "takes no turn of its own. Enter what it does as it happens"
        } else {
            "is exhausted"
        };
        cx.require_rule(group.ready > 0, format!("{title} {state}."))?;
        if let Some(turn) = self.turn() {
            cx.require_rule(
                turn == group.side,
                format!("Sides take turns, and this one is for the {turn} side."),
            )?;
        }
        if group.hero && group.activated > 0 {
            let waiting =
                self.groups.values().find(|other| other.hero && other.activated == 0 && other.ready > 0);
            let name = waiting.map_or("", |other| &other.title);
            cx.require_rule(
                waiting.is_none(),
                format!("No hero activates twice before all have activated once, and {name} has not."),
            )?;
        }
        cx.emit(Event::ActivationStarted { group: Named(id, title.clone()), hero: group.hero });
        self.ready_cards(id);
        self.activation = Some(Activation { group: id, tallies: Vec::new() });
        self.rival.forget_what_figures_could_not_do();
        self.forget_movement();
        self.forget_the_fallen();
        self.expire(Until::Activation);
        let members = self.figures.values_mut().filter(|figure| figure.group == Some(id));
        members.for_each(|figure| (figure.attacked, figure.rested) = (false, false));
        self.arise_for_group(Moment::ActivationStart, id);
        Ok(())
    }

    /// What `done` does when no question is open. Returns true if it is the round that should end.
    pub fn finish_turn(&mut self, cx: &mut Context) -> Ruling<bool> {
        if self.activation.is_none() && self.turn().is_some() {
            let reason = Reason::from("No question is open and nobody is activating. ")
                .command("next", " ends the round.");
            // A script's spare `done` does no harm.
            return if cx.actor.at_dashboard || cx.forced { Refusal::input(reason) } else { Ok(false) };
        }
        let was_idle = self.activation.is_none();
        self.end_activation(cx)?;
        Ok(was_idle)
    }

    /// Does nothing if no activation is under way.
    pub fn end_activation(&mut self, cx: &mut Context) -> Ruling {
        self.active_group().map_or(Ok(()), |id| self.exhaust(id, cx))
    }

    /// Records a whole activation as taken, and hands the turn over.
    pub fn exhaust(&mut self, id: Id, cx: &mut Context) -> Ruling {
        self.lapse(cx);
        if self.active_group() != Some(id) {
            self.ready_cards(id);
            self.arise_for_group(Moment::ActivationStart, id);
        }
        self.arise_for_group(Moment::ActivationEnd, id);
        self.fire(cx)?;
        self.carry_limits_over();
        self.spend_activation(id);
        if let Some(group) = self.groups.get(&id) {
            cx.emit(Event::ActivationEnded { group: Named(id, group.title.clone()), left: group.ready });
        }
        self.upkeep(id, cx);
        Ok(())
    }

    pub(super) fn cut_activation_short(&mut self, id: Id) {
        if self.active_group() == Some(id) {
            self.spend_activation(id);
        }
    }

    fn spend_activation(&mut self, id: Id) {
        if self.activation.take_if(|activation| activation.group == id).is_some() {
            self.forget_movement();
        }
        self.expire(Until::Activation);
        if let Some(group) = self.groups.get_mut(&id) {
            group.ready = (group.ready - 1).max(0);
            group.activated = (group.activated + 1).min(MAX_AMOUNT);
            self.next_side = group.side.opponent();
            self.last_activated = Some(id);
        }
    }

    /// What happens by itself when a group has had its activation (CON-3).
    fn upkeep(&mut self, id: Id, cx: &mut Context) {
        for figure in self.members(id) {
            self.discard_condition(figure, Condition::Weakened, cx);
        }
    }

    pub fn ready(&mut self, id: Id, cx: &mut Context) -> Ruling {
        cx.require_no_bar(self.bar_of_absence(id, &self.group(id)?.title))?;
        let group = self.group_mut(id)?;
        cx.require_rule(group.ready < group.allowance, format!("{} is already ready.", group.title))?;
        group.ready = (group.ready + 1).min(MAX_AMOUNT);
        cx.emit(Notice::Readied { group: group.title.clone() });
        Ok(())
    }

    fn bar_of_absence(&self, group: Id, title: &str) -> Option<String> {
        let is_away = self.figures.values().any(|figure| figure.group == Some(group) && figure.is_away);
        let state = if is_away { "is off the map" } else { "has withdrawn" };
        (!self.is_on_map(group)).then(|| format!("{title} {state}, and takes no more activations."))
    }

    /// It is on the map, if only as an incapacitated hero.
    pub fn can_act(&self, figure: &super::Figure) -> bool {
        figure.is_on_map() || (self.incapacitates && !figure.is_away)
    }

    pub fn is_on_map(&self, group: Id) -> bool {
        self.figures.values().any(|figure| figure.group == Some(group) && self.can_act(figure))
    }

    /// Ends the Activation Phase, with the upkeep of every group whose activation was not entered.
    pub fn end_activation_phase(&mut self, cx: &mut Context) -> Ruling {
        self.lapse(cx);
        self.end_activation(cx)?;
        self.skip_activations(None, cx)?;
        self.rival.ends_the_round = false;
        self.rival.ruled_out.clear();
        self.begin_status_phase();
        Ok(())
    }

    /// Those of one side, or of both. Only one side's leave its groups exhausted, since the round then goes on.
    pub(super) fn skip_activations(&mut self, side: Option<Seat>, cx: &mut Context) -> Ruling {
        let is_skipped = |group: &super::Group| group.ready > 0 && side.is_none_or(|side| group.side == side);
        let skipped: Vec<Id> =
            self.groups.iter().filter(|(_, group)| is_skipped(group)).map(|(id, _)| *id).collect();
        if skipped.iter().filter_map(|id| self.groups.get(id)).any(|group| group.hero) {
            cx.emit(Notice::SkippedHeroesReadyCards);
        }
        for id in skipped {
            let group = self.group_mut(id)?;
            group.activated += 1;
            group.ready = if side.is_some() { 0 } else { group.ready };
            self.ready_cards(id);
            self.upkeep(id, cx);
        }
        Ok(())
    }

    pub fn ready_all(&mut self) {
        let on_map: Vec<bool> = self.groups.keys().map(|id| self.is_on_map(*id)).collect();
        for (group, on_map) in self.groups.values_mut().zip(on_map) {
            group.ready = if on_map { group.allowance } else { 0 };
            group.activated = 0;
        }
        self.ready_side_cards();
        self.forget_movement();
        labels::note_round_end(&mut self.freed_labels);
        self.last_activated = None;
    }
}
