//! A mission's own offers, beside those of the cards.

use crate::assault::Phase;
use crate::assault::mission::Mission;
use crate::assault::script::Host;
use crate::base::text::{capitalised, joined, listed, only_if};
use crate::base::{Id, Seat, Viewer};
use crate::content::abilities::{Cost, costs_text};
use crate::content::script::{Offering, ScriptEvent};
use crate::engine::Flow;
use crate::view::{AbilityOffer, AbilityOffers, BlankPrompt, Choice, Input, Rich, Tone};
use serde_json::{Value, json};

fn cost(offer: &Offering) -> String {
    let costs = [
        (offer.actions, Cost::Actions(offer.actions)),
        (offer.strain, Cost::Strain(offer.strain)),
        (offer.threat, Cost::Threat(offer.threat)),
    ];
    costs_text(&Vec::from_iter(costs.into_iter().filter(|(amount, _)| *amount > 0).map(|(_, cost)| cost)))
}

impl Mission {
    fn summary(&self, offer: &Offering) -> String {
        let need = offer.need.as_ref().map_or(1, |need| self.scene().value(need));
        let (attributes, banks) =
            (listed(offer.test.iter().map(capitalised), "or"), only_if(offer.bank.is_some(), " in all"));
        let test =
            format!("Test {attributes}{}.", only_if(need > 1, format!(", for {need} successes{banks}")));
        let parts = [only_if(!offer.test.is_empty(), test), self.scene().worded(&offer.note)];
        joined(parts.into_iter().filter(|part| !part.is_empty()), " ")
    }

    fn usable_offers(&self) -> impl Iterator<Item = (&ScriptEvent, &Offering)> {
        self.open_offers().filter(|(event, offer)| {
            self.bar_on_offer(event, offer).is_none()
                && !self.watches_for(event)
                && !self.is_the_rivals_offer(&event.id)
        })
    }

    /// Those who would take it now: the figures that are activating, or anyone between activations.
    fn likely_takers(&self, offer: &Offering) -> Option<Vec<Id>> {
        let mut takers = self.takers(offer)?;
        if offer.actions > 0 && self.field.activation.is_some() {
            takers.retain(|id| self.field.is_activating(*id));
        }
        Some(takers)
    }

    fn offer_view(&self, event: &ScriptEvent, offer: &Offering) -> Option<AbilityOffer> {
        let takers = self.likely_takers(offer);
        let only = self.lone_actor(offer.by.as_ref()).map(|id| vec![id]);
        let (by, title) = match takers.map(|takers| only.unwrap_or(takers)).as_deref() {
            None => (String::new(), String::new()),
            Some([]) => return None,
            Some([only]) => (format!(" by {only}"), self.field.figures.get(only)?.title.clone()),
            Some(_) => (" by {doer}".into(), String::new()),
        };
        Some(AbilityOffer {
            side: offer.side,
            name: offer.label.clone(),
            // Both sides may have an offer of one name.
            by: if title.is_empty() && offer.side == Seat::Imperial {
                offer.side.title().into()
            } else {
                title
            },
            cost: cost(offer),
            summary: self.summary(offer),
            template: format!("ability {}{by}", event.id),
            ..AbilityOffer::default()
        })
    }

    /// The mission's come after whatever is due. They come before the cards', unless the other side is activating.
    pub(super) fn offers_view(&self, viewer: Viewer) -> AbilityOffers {
        if self.outcome.is_some() {
            return AbilityOffers::default();
        }
        let mut offers = self.field.offers_view(viewer, self.surroundings());
        if self.phase == Phase::Activation && !self.is_waiting() {
            let place = offers.now.iter().take_while(|offer| offer.is_due).count();
            let own = self.usable_offers().filter_map(|(event, offer)| self.offer_view(event, offer));
            let (timely, others): (Vec<_>, Vec<_>) = own
                .partition(|offer| self.field.activation.is_none() || self.field.turn() == Some(offer.side));
            offers.now.splice(place..place, timely);
            offers.now.extend(others);
        }
        offers
    }

    pub(super) fn offers_json(&self, viewer: Viewer) -> Value {
        let own = self.usable_offers().filter(|(_, offer)| viewer.knows(offer.side)).map(|(event, offer)| {
            let summary = format!("{}. {}", offer.label, self.summary(offer));
            json!({
                "ability": event.id,
                "id": event.id,
                "by": offer.side.to_string(),
                "cost": cost(offer),
                "summary": summary.trim_end(),
            })
        });
        let of_cards = self.field.offers_json(viewer, self.surroundings());
        of_cards.as_array().into_iter().flatten().cloned().chain(own).collect()
    }

    /// For the rules page.
    pub(super) fn offer_lines(&self) -> impl Iterator<Item = Rich> {
        self.open_offers().map(|(_, offer)| {
            let cost = cost(offer);
            let rest =
                format!("{}. {}", only_if(!cost.is_empty(), format!(" ({cost})")), self.summary(offer));
            vec![Tone::Plain.of("• "), Tone::Side(offer.side).of(&offer.label), Tone::Plain.of(rest)]
        })
    }

    /// Every ability in play, with the mission's offers first, for when one is wanted out of its turn.
    pub(super) fn with_offers(&self, mut prompt: BlankPrompt) -> BlankPrompt {
        let choice = |(event, offer): (&ScriptEvent, &Offering)| {
            let by = only_if(offer.by.is_some(), " by {figure}");
            Choice::new(format!("{}{by}", event.id), &offer.label)
                .detail(offer.side.title())
                .about(self.summary(offer))
        };
        if let Input::Search(choices) = &mut prompt.input {
            choices.splice(..0, self.open_offers().map(choice));
        }
        prompt
    }

    /// Who takes the offer that these words name.
    pub(super) fn taker_prompt(&self, words: &[String]) -> Option<BlankPrompt> {
        let (_, offer) = self.open_offers().find(|(event, _)| words.get(1) == Some(&event.id))?;
        let takers = self.likely_takers(offer)?.into_iter();
        let choices: Vec<Choice> =
            takers.filter_map(|id| self.field.labelled(id, |id| id.to_string())).collect();
        Some(BlankPrompt::new("by whom?", Input::Keys(choices)))
    }
}
