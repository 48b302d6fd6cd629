//! The abilities on offer, as a seat is shown them.

use crate::assault::field::Field;
use crate::assault::field::abilities::{Case, Holder, Offered, Surroundings};
use crate::assault::field::attack::{Attack, Stage};
use crate::base::text::capitalised;
use crate::base::text::{only_if, slug};
use crate::base::{Id, Viewer};
use crate::content::abilities::{AbilityKind, Deck, Does, costs_text};
use crate::view::{AbilityOffer, AbilityOffers, Forecast, Gain};
use serde_json::{Value, json};

impl Field {
    /// The command that takes an offer, with a blank for whatever it asks.
    pub fn offer_template(&self, offer: &Offered) -> String {
        let (case, source) = (offer.case(), &offer.case().source);
        let way = only_if(source.text.abilities.len() > 1, format!(" way {}", source.index + 1));
        let verb = match source.is_played() {
            true => format!("play {} {}{way}", source.side, source.text.id),
            false => format!("ability {}", source.full_id()),
        };
        // What a player does as a group's activation starts or ends is the same for each of its figures.
        let is_the_players = source.owner.is_none()
            && self.plays_cards()
            && source.text.deck != Deck::Mission
            && offer.cases.iter().all(|other| {
                self.group_of(other.that) == self.group_of(case.that) && other.occurrence.is_some()
            });
        // Figures of a group are alike in what they add to another's attack.
        let has_a_choice = offer.cases.len() > 1
            && !is_the_players
            && !(case.is_in_attack() && case.ability().cost.is_empty());
        match case.you {
            _ if has_a_choice => format!("{verb} by {{ability-user}} {{ability-choice}}"),
            Some(figure) if self.figures.contains_key(&figure) => {
                format!("{verb} by {figure} {{ability-choice}}")
            }
            _ => format!("{verb} {{ability-choice}}"),
        }
    }

    fn offer_view(&self, offer: &Offered) -> AbilityOffer {
        let (case, source) = (offer.case(), &offer.case().source);
        let group = case.you.and_then(|id| self.groups.get(&self.figures.get(&id)?.group?));
        let by = group
            .filter(|_| offer.cases.len() > 1 && source.owner.is_some())
            .map(|group| group.title.clone());
        let has_a_sequel =
            self.applies_abilities() && source.text.sequels_of(case.ability()).next().is_some();
        let is_by_hand = self.kind_of(case.ability()) == AbilityKind::Reminder && !has_a_sequel;
        let summary = source.text.offer_of(case.ability(), self.checks_that(None, case));
        let summary = if offer.cases.iter().all(|other| other.that == case.that) {
            self.with_names(&summary, case)
        } else {
            summary.replace("that group", "a group")
        };
        AbilityOffer {
            side: if source.is_the_attackers_to_enter() { source.side.opponent() } else { source.side },
            name: source.name().into(),
            by: by.unwrap_or_else(|| self.user_of(case)),
            cost: only_if(!case.follows_a_surge(), costs_text(&case.ability().cost)),
            summary: summary + &only_if(is_by_hand, " By hand."),
            template: self.offer_template(offer),
            is_due: offer.is_due,
            is_secret: source.is_secret() || source.is_played(),
        }
    }

    /// Until the range is given it is not known what fits, and nobody pays for a reroll before seeing the dice.
    fn is_premature(&self, case: &Case) -> bool {
        self.attack().is_ok_and(|attack| {
            let only_rerolls = case.ability().does.iter().all(Does::is_reroll);
            self.stage_of(attack) == Stage::Range
                || (only_rerolls && attack.rolled().is_none() && case.moment.lasts_past_the_roll())
        })
    }

    fn gains(&self, attack: &Attack, offers: &[Offered]) -> Option<Forecast> {
        let is_rolled = attack.rolled().is_some();
        let prospect = |attack: &Attack| Some(attack.prospect(&self.pool(attack).ok()?, is_rolled));
        let now = prospect(attack)?;
        let gain = |offer: &Offered| {
            let ways = self.ways_to_take(attack, offer.case());
            let mut prospects: Vec<_> = ways.iter().filter_map(prospect).collect();
            prospects.dedup();
            if prospects.iter().all(|prospect| *prospect == now) {
                prospects.clear();
            }
            let by_attacker = self
                .figures
                .get(&attack.target)
                .is_none_or(|target| target.side != Some(offer.case().source.side));
            Gain { by_attacker, prospects }
        };
        let offers = offers.iter().map(gain).collect();
        Some(Forecast::Gains { now, offers })
    }

    /// Those that abilities have given, to figures that have a square to start from.
    fn moves_on_offer(&self) -> impl Iterator<Item = AbilityOffer> {
        self.board.leeway.iter().filter(|leeway| self.board.bases.contains_key(&leeway.figure)).filter_map(
            |leeway| {
                Some(AbilityOffer {
                    side: leeway.side,
                    name: leeway.name.clone(),
                    by: self.figures.get(&leeway.figure)?.title.clone(),
                    summary: format!("{}.", capitalised(leeway.describe())),
                    template: format!("move {} {{destination}}", leeway.figure),
                    is_due: true,
                    ..AbilityOffer::default()
                })
            },
        )
    }

    /// Attacks that abilities have given, and Supply cards that are yet to be drawn.
    fn follow_ups(&self) -> Vec<AbilityOffer> {
        let offer = |id: Id, name: &str, summary: &str, template: String| {
            let figure = self.figures.get(&id)?;
            let (name, by, summary) = (name.into(), figure.title.clone(), summary.into());
            Some(AbilityOffer {
                side: figure.side?,
                name,
                by,
                summary,
                template,
                is_due: true,
                ..AbilityOffer::default()
            })
        };
        let attacks = self.abilities.grants.iter().filter_map(|grant| {
            let target = grant.target.map_or("{target}".into(), |target| target.to_string());
            let template = format!("attack {} {target}", grant.figure);
            Some(AbilityOffer {
                side: grant.side,
                ..offer(grant.figure, &grant.name, "Make its attack.", template)?
            })
        });
        let draws = self.abilities.draws.iter().take(1).flat_map(|(hero, _)| {
            [
                offer(*hero, "Supply", "Holotable draws the card.", format!("give {hero} supply")),
                offer(
                    *hero,
                    "Supply, drawn at the table",
                    "Name the card.",
                    format!("give {hero} {{supply-card}}"),
                ),
            ]
        });
        let mut offers: Vec<AbilityOffer> =
            attacks.chain(draws.flatten()).filter(|_| !self.is_waiting()).collect();
        offers.dedup();
        offers
    }

    fn offers_for(&self, viewer: Viewer, around: Surroundings, untimely: bool) -> Vec<Offered> {
        let mut offers = self.offers(around, untimely);
        offers.retain(|offer| !offer.case().source.is_secret() || viewer.knows(offer.case().source.side));
        let is_the_rivals = |offer: &Offered| {
            self.rivals_side() == Some(offer.case().source.side)
                && !offer.case().source.is_the_attackers_to_enter()
        };
        offers.retain(|offer| !is_the_rivals(offer) || self.is_the_tables_to_take(offer));
        offers.iter_mut().for_each(|offer| offer.is_due |= is_the_rivals(offer));
        offers
    }

    pub fn offers_view(&self, viewer: Viewer, around: Surroundings) -> AbilityOffers {
        let mut offers = self.offers_for(viewer, around, false);
        offers.retain(|offer| !self.is_premature(offer.case()));
        let gains =
            self.attack().ok().filter(|_| !offers.is_empty()).and_then(|attack| self.gains(attack, &offers));
        let is_a_players = |offer: &AbilityOffer| self.rivals_side() != Some(offer.side);
        let mut now: Vec<AbilityOffer> = self.follow_ups().into_iter().filter(is_a_players).collect();
        now.extend(offers.iter().map(|offer| self.offer_view(offer)));
        // In an attack, the others keep the places of their gains.
        let place = if self.is_waiting() { now.len() } else { 0 };
        now.splice(place..place, self.moves_on_offer().filter(is_a_players));
        let has_secrets = |side: &_| {
            !viewer.knows(*side) && self.cards_of(Holder::Side(*side)).iter().any(|card| card.secret)
        };
        AbilityOffers {
            now,
            gains,
            withheld_by: self
                .sides()
                .into_iter()
                .find(has_secrets)
                .filter(|side| self.rivals_side() != Some(*side)),
        }
    }

    /// Those of the viewer's own side, whose moment is now or is any time.
    pub fn offers_json(&self, viewer: Viewer, around: Surroundings) -> Value {
        let offers = self.offers_for(viewer, around, true);
        let open = offers.iter().filter(|offer| {
            offer.is_timely || offer.case().moment == crate::content::abilities::Moment::AnyTime
        });
        let cases = open.flat_map(|offer| &offer.cases).filter(|case| viewer.knows(case.source.side));
        let describe = |case: &Case| {
            let figure = case.source.owner.and(case.you).and_then(|id| self.present_or_fallen(id));
            json!({
                "ability": slug(case.source.name()),
                "id": case.source.full_id(),
                "by": figure.map_or(case.source.side.to_string(), |figure| figure.name.clone()),
                "cost": costs_text(&case.ability().cost),
                "summary": case.source.text.summary_of(case.ability()),
            })
        };
        let mut described: Vec<Value> = cases.map(describe).collect();
        described.dedup();
        described.into()
    }
}
