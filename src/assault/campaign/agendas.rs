//! The Imperial upgrade stage, and Agenda cards (UPG-4, AGN).

use super::flow::Query;
use super::{Campaign, Listed, Stage};
use crate::assault::Phase;
use crate::base::text::{listed, slug};
use crate::base::{Refusal, Ruling, Seat, names};
use crate::content::campaigns::{Agenda, AgendaRule};
use crate::content::heroes::ClassCard;
use crate::content::script::MissionKind;
use crate::engine::Call;
use rand::seq::IteratorRandom;
use std::sync::Arc;

const AGENDAS_DRAWN: usize = 4;

impl Campaign {
    pub(super) fn agenda_names<'a>(&'a self, ids: impl IntoIterator<Item = &'a String>) -> String {
        listed(ids.into_iter().filter_map(|id| self.agendas.get(id)).map(|agenda| &agenda.name), "and")
    }

    pub(super) fn unbought_class_cards(&self) -> impl Iterator<Item = &ClassCard> {
        self.class.cards.iter().filter(|card| !self.imperial_cards.contains(&card.name))
    }

    pub(super) fn begin_imperial_upgrade(&mut self, call: &mut Call) {
        self.end_rebel_upgrade(call);
        self.enter(Stage::ImperialUpgrade, call);
        // The upgrade before the first mission has no Agendas (MIN-2).
        if !self.played.is_empty() {
            self.agenda_offer = self.agenda_deck.iter().cloned().sample(call.dice(), AGENDAS_DRAWN);
            call.whisper(
                Seat::Imperial,
                format!("Agendas drawn: {}.", self.agenda_names(&self.agenda_offer)),
            );
        }
    }

    pub(super) fn end_imperial_upgrade(&mut self, call: &mut Call) -> Ruling {
        call.own(Seat::Imperial, "end its upgrades")?;
        self.agenda_offer.clear();
        if self.log.agenda_limit.is_some_and(|limit| self.held_agendas().count() as i32 > limit) {
            self.put(Query::AgendaLimit, call);
            return Ok(());
        }
        self.advance(call)
    }

    pub(super) fn held_agendas(&self) -> impl Iterator<Item = &String> {
        self.agenda_hand.iter().chain(&self.agendas_in_play)
    }

    /// AGN-3. Without a name, the oldest goes.
    pub(super) fn discard_to_limit(&mut self, call: &mut Call) -> Ruling {
        call.own(Seat::Imperial, "discard its Agendas")?;
        let held: Vec<String> = self.held_agendas().cloned().collect();
        let named = call.words.peek().map(|_| self.read_agenda(&held, call)).transpose()?;
        if let Some(id) = named.as_ref().map(|agenda| &agenda.id).or(held.first()) {
            self.retire_agenda(id, false, call);
        }
        self.end_imperial_upgrade(call)
    }

    pub(super) fn buy_class_card(&mut self, free: bool, call: &mut Call) -> Ruling {
        call.own(Seat::Imperial, "buy its Class cards")?;
        let cards = self.unbought_class_cards().map(|card| (slug(&card.name), card));
        let card = names::resolve(call.words.word("a Class card")?, "Class card left to buy", cards)?.clone();
        let (before, cost) = (self.imperial_xp, if free { 0 } else { card.xp });
        call.rule(
            free || self.stage == Stage::ImperialUpgrade,
            "That is done in the Imperial Upgrade Stage.",
        )?;
        call.rule(cost <= before, format!("{} costs {cost} XP, and the Empire has {before}.", card.name))?;
        self.imperial_xp = (before - cost).max(0);
        call.say(format!("The Empire gains {}: XP {before} - {cost} = {}.", card.name, self.imperial_xp));
        self.imperial_cards.push(card.name);
        Ok(())
    }

    fn read_agenda(&self, among: &[String], call: &mut Call) -> Ruling<Arc<Agenda>> {
        names::resolve(
            call.words.word("an Agenda")?,
            "such Agenda here",
            among.iter().filter_map(|id| self.agendas.get_key_value(id)),
        )
        .cloned()
    }

    /// The `agenda` command. Every branch is the Imperial seat's, so no refusal can name a secret to another.
    pub(super) fn handle_agenda(&mut self, call: &mut Call) -> Ruling {
        call.own(Seat::Imperial, "handle Agendas")?;
        let held: Vec<String> = self.held_agendas().cloned().collect();
        match call.words.one_of("thing to do", &["buy", "play", "discard", "shuffle", "drawn", "take"])? {
            "buy" => {
                let agenda = self.read_agenda(&self.agenda_offer, call)?;
                call.audience = Some(Seat::Imperial);
                call.rule(
                    agenda.influence <= self.influence,
                    format!(
                        "{} costs {} influence, and the Empire has {}.",
                        agenda.name, agenda.influence, self.influence
                    ),
                )?;
                call.audience = None;
                let before = self.influence;
                self.influence = (before - agenda.influence).max(0);
                call.say(format!(
                    "The Empire buys an Agenda: influence {before} - {} = {}.",
                    agenda.influence, self.influence
                ));
                self.take_agenda(&agenda, call);
            }
            "take" => {
                let agenda = self.read_agenda(&self.agenda_deck, call)?;
                self.take_agenda(&agenda, call);
            }
            "drawn" => {
                let agenda = self.read_agenda(&self.agenda_deck, call)?;
                // Four in a row replace the app's whole draw.
                self.agenda_offer.retain(|id| *id != agenda.id);
                self.agenda_offer.insert(0, agenda.id.clone());
                self.agenda_offer.truncate(AGENDAS_DRAWN);
                call.whisper(
                    Seat::Imperial,
                    format!("Agendas drawn: {}.", self.agenda_names(&self.agenda_offer)),
                );
            }
            "play" => {
                let agenda = self.read_agenda(&self.agenda_hand, call)?;
                self.play_agenda(&agenda, call)?;
            }
            how => {
                let agenda = self.read_agenda(&held, call)?;
                self.retire_agenda(&agenda.id, how == "shuffle", call);
            }
        }
        Ok(())
    }

    /// A mission is revealed at once. Any other card is kept secret until it is played (AGN-2).
    fn take_agenda(&mut self, agenda: &Agenda, call: &mut Call) {
        self.agenda_offer.retain(|id| *id != agenda.id);
        self.agenda_deck.retain(|id| *id != agenda.id);
        let Some(script) = agenda.mission.as_ref().and_then(|id| call.library.missions.get(id)) else {
            call.whisper(
                Seat::Imperial,
                format!("{} is in hand. Unless the card says to keep it secret, play it now.", agenda.name),
            );
            return self.agenda_hand.push(agenda.id.clone());
        };
        call.effects.reveals = true;
        self.agendas_in_play.push(agenda.id.clone());
        if script.kind == MissionKind::Forced {
            call.say(format!("{} is a forced mission.", script.name));
            self.forced.push(script.id.clone());
        } else {
            call.say(format!("{} is now an active side mission.", script.name));
            self.active.push(Listed::of(script));
        }
    }

    fn play_agenda(&mut self, agenda: &Agenda, call: &mut Call) -> Ruling {
        call.effects.reveals = true;
        call.say(format!("The Empire plays the Agenda {}. {}", agenda.name, agenda.reminder));
        self.agenda_hand.retain(|id| *id != agenda.id);
        self.agendas_in_play.push(agenda.id.clone());
        match (&agenda.rule, self.missions.values_mut().next(), &mut self.preparation) {
            (None, ..) => return Ok(()),
            (Some(AgendaRule::ExtraOpenGroup(card)), None, Some(preparation)) => {
                preparation.extra_open.push(card.clone())
            }
            (Some(AgendaRule::ExtraOpenGroup(card)), Some(mission), _) => {
                call.rule(mission.phase == Phase::Setup, "This is played in a mission's setup.")?;
                mission.field.learn(&call.library.card(card)?);
                mission.hand.push(card.clone());
            }
            (Some(AgendaRule::ReturnFallen(wanted, most)), Some(mission), _) => {
                let Some((group, card)) = mission
                    .field
                    .last_fallen
                    .take()
                    .and_then(|(group, card)| Some((group, mission.field.cards.get(&card)?.clone())))
                else {
                    return Refusal::input("This is played when an Imperial figure has just been defeated.");
                };
                let fits = card.has_trait(wanted) && card.reinforce.is_some_and(|cost| cost <= *most);
                call.rule(fits, format!("The last figure to fall was {}, and not a {wanted} of reinforcement cost {most} or less.", card.title()))?;
                if !mission.field.groups.contains_key(&group) {
                    // It was the last of its group, whose card has gone to the hand.
                    mission
                        .hand
                        .iter()
                        .rposition(|id| *id == card.id)
                        .map(|index| mission.hand.remove(index));
                }
                let figure = mission.field.bring_back(group, &card, Seat::Imperial, call)?;
                call.instruct(format!(
                    "Place {} at any active deployment point.",
                    mission.field.figure(figure)?.title
                ));
            }
            _ => return Refusal::input(format!("{} is played in a mission.", agenda.name)),
        }
        self.put(Query::UsedAgenda(agenda.id.clone()), call);
        Ok(())
    }

    pub(super) fn retire_agenda(&mut self, id: &String, shuffled: bool, call: &mut Call) {
        let fate = if shuffled { "is shuffled into the deck" } else { "is discarded" };
        if self.agenda_hand.contains(id) {
            call.say(format!("A secret Agenda {fate}."));
        } else if self.agendas_in_play.contains(id) {
            call.say(format!("{} {fate}.", self.agenda_names([id])));
        } else {
            return;
        }
        self.agenda_hand.retain(|held| held != id);
        self.agendas_in_play.retain(|held| held != id);
        let mission = self.agendas.get(id).and_then(|agenda| agenda.mission.as_ref());
        self.active.retain(|active| Some(&active.id) != mission);
        self.forced.retain(|forced| Some(forced) != mission);
        self.agenda_deck.extend(shuffled.then(|| id.clone()));
    }

    /// SID-2: the heroes have played another side mission, and the Empire collects on its own.
    pub(super) fn pass_over_agenda_missions(&mut self, call: &mut Call) {
        for id in self.agendas_in_play.clone() {
            let Some(script) =
                self.agendas.get(&id).and_then(|agenda| call.library.missions.get(agenda.mission.as_ref()?))
            else {
                continue;
            };
            call.instruct(format!(
                "The heroes have passed {} over. Follow the text on its Agenda card.",
                script.name
            ));
            if script.reward_if_skipped {
                self.retire_agenda(&id, false, call);
                script
                    .rewards
                    .imperial_win
                    .villains
                    .iter()
                    .for_each(|villain| self.earn_villain(villain, call));
            }
        }
    }
}
