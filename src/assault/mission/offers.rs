//! The actions that a mission offers, which are taken as a card's abilities are.

use super::{Mission, Notice};
use crate::assault::event::ThreatCause;
use crate::assault::field::abilities::Request;
use crate::assault::script::{Host, Interpreter};
use crate::assault::{Context, Phase};
use crate::base::text::slug;
use crate::base::{Id, Refusal, Ruling, Seat};
use crate::content::script::{Effect, Focus, Offering, ScriptEvent, Target, Trial};

impl Mission {
    /// The offers that the script has opened. The others are still its secret.
    pub(super) fn open_offers(&self) -> impl Iterator<Item = (&ScriptEvent, &Offering)> {
        let scene = self.scene();
        let offers = self.script.events.iter().filter_map(|event| Some((event, event.offer.as_deref()?)));
        offers.filter(move |(event, _)| self.outcome.is_none() && scene.is_due(event))
    }

    pub(super) fn names_an_offer(&self, typed: &str) -> bool {
        let id = slug(typed);
        self.open_offers().any(|(event, _)| event.id == id)
    }

    /// The figures that could take it. `None` if it is no figure's doing.
    pub(super) fn takers(&self, offer: &Offering) -> Option<Vec<Id>> {
        let mut takers = self.scene().targets(offer.by.as_ref()?);
        takers.retain(|id| !self.is_too_far(offer, *id));
        Some(takers)
    }

    /// The one figure among these that is activating.
    pub(super) fn lone_actor(&self, among: Option<&Target>) -> Option<Id> {
        let mut figures =
            among.map_or_else(|| self.field.figures_where(|_| true), |among| self.scene().targets(among));
        figures.retain(|id| self.field.is_activating(*id));
        figures.first().copied().filter(|_| figures.len() == 1)
    }

    /// Why an open offer cannot be taken now.
    pub(super) fn bar_on_offer(&self, event: &ScriptEvent, offer: &Offering) -> Option<String> {
        let (label, taken) = (&offer.label, self.offers_taken.get(&event.id).copied().unwrap_or(0));
        if self.phase == Phase::Setup {
            Some("The mission has not begun.".into())
        } else if offer.per_round.is_some_and(|most| taken >= most) {
            Some(format!("{label}: no more of that this round."))
        } else if offer.threat > self.threat {
            Some(format!("{label} costs {} threat, and there is only {}.", offer.threat, self.threat))
        } else {
            self.takers(offer).is_some_and(|takers| takers.is_empty()).then(|| {
                format!(
                    "{label}: no figure {} that now.",
                    if offer.within.is_some() && self.field.board.is_on {
                        "is in place to do"
                    } else {
                        "can do"
                    }
                )
            })
        }
    }

    pub(super) fn take_offer(
        &mut self,
        request: &Request,
        interpreter: &mut Interpreter,
        cx: &mut Context,
    ) -> Ruling {
        let script = self.script.clone();
        let named = script.event(&slug(&request.name));
        let Some((event, offer)) = named.and_then(|event| Some((event, event.offer.as_deref()?))) else {
            return Refusal::input("The mission has no such offer.");
        };
        if !request.on.is_empty() || !request.options.is_empty() {
            return Refusal::input(format!(
                "{} takes no `on` or `option`. It asks for what it needs.",
                offer.label
            ));
        }
        cx.require_seat(offer.side, "do that")?;
        cx.require_no_bar(self.bar_on_offer(event, offer))?;
        self.field.require_no_attack(cx)?;
        cx.require_rule(!self.field.is_in_scripted_test(), "A test is open. Finish it first.")?;
        let taker = self.taker(offer, request.by, cx)?;
        // The Imperial player's own entry is go-ahead enough.
        cx.actor.shared_screen &= !(cx.actor.at_dashboard && offer.side == Seat::Imperial);
        let by = taker
            .and_then(|id| self.field.figures.get(&id))
            .map_or(offer.side.title(), |figure| &figure.title);
        cx.emit(Notice::OfferTaken { by: by.into(), label: offer.label.clone() });
        self.pay_for_offer(event, offer, taker, cx)?;
        let happen = Effect::Fire(event.id.clone());
        let first = if offer.test.is_empty() {
            happen
        } else {
            let Offering { test, need, bank, fail, .. } = offer.clone();
            Effect::Test(Trial { attributes: test, need, bank, pass: vec![happen], fail }.into())
        };
        interpreter.queue_effects(vec![Effect::Resume(Focus { that: taker, result: 0 }), first]);
        Ok(())
    }

    fn taker(&self, offer: &Offering, named: Option<Id>, cx: &mut Context) -> Ruling<Option<Id>> {
        let Some(takers) = self.takers(offer) else { return Ok(named) };
        let only = takers.first().copied().filter(|_| takers.len() == 1);
        let Some(taker) = named.or(self.lone_actor(offer.by.as_ref())).or(only) else {
            return Refusal::input(format!("{}: say who does it, with `by FIGURE`.", offer.label));
        };
        let title = &self.field.figure(taker)?.title;
        let why = if self.is_too_far(offer, taker) { "is too far away" } else { "cannot do that" };
        cx.require_rule(takers.contains(&taker), format!("{}: {title} {why}.", offer.label))?;
        Ok(Some(taker))
    }

    fn pay_for_offer(
        &mut self,
        event: &ScriptEvent,
        offer: &Offering,
        taker: Option<Id>,
        cx: &mut Context,
    ) -> Ruling {
        if offer.per_round.is_some() {
            *self.offers_taken.entry(event.id.clone()).or_default() += 1;
        }
        if offer.threat > 0 {
            self.change_threat(vec![(-offer.threat, ThreatCause::Ability(offer.label.clone()))], cx);
        }
        let Some(taker) = taker else { return Ok(()) };
        if offer.actions > 0 {
            self.field.check_action(taker, offer.actions, false, cx)?;
            self.field.lapse_where(|_| true, cx);
            self.field.count_action(taker, offer.actions, false, cx)?;
        }
        cx.require_no_bar(self.field.bar_on_points(taker, offer.points, false))?;
        self.field.pay_points(taker, offer.points, cx)?;
        if offer.strain > 0 && self.field.has_figure_on_map(taker) {
            self.field.suffer_strain(taker, offer.strain, cx)?;
        }
        Ok(())
    }
}
