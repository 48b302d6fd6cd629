//! The Imperial upgrade stage, and Agenda cards (UPG-4, AGN).

use super::questions::Query;
use super::{Campaign, Listed, Notice, Stage};
use crate::assault::{Context, Phase};
use crate::base::{Refusal, Ruling, Seat, keywords};
use crate::content::abilities::Deck;
use crate::content::abilities::format_1::AgendaRule;
use crate::content::campaigns::Agenda;
use crate::content::heroes::ClassCard;
use crate::content::script::MissionKind;
use rand::seq::IteratorRandom;

const AGENDAS_DRAWN: usize = 4;

keywords! {
    pub enum AgendaUse {
        Buy = "buy",
        Play = "play",
        Discard = "discard",
        Shuffle = "shuffle",
        // It was drawn at the table.
        Drawn = "drawn",
        // At no cost.
        Take = "take",
    }
}

impl Campaign {
    pub(super) fn agenda_names<'a>(&self, ids: impl IntoIterator<Item = &'a String>) -> Vec<String> {
        ids.into_iter().filter_map(|id| self.agendas.get(id)).map(|agenda| agenda.name.clone()).collect()
    }

    pub(super) fn unbought_class_cards(&self) -> impl Iterator<Item = &ClassCard> {
        self.class.cards.iter().filter(|card| !self.imperial_cards.contains(&card.name))
    }

    pub(super) fn begin_imperial_upgrade(&mut self, cx: &mut Context) {
        self.offer.clear();
        cx.emit(Notice::ImperialUpgradeBegun);
        self.enter(Stage::ImperialUpgrade, cx);
        // The upgrade before the first mission has no Agendas (MIN-2).
        if !self.played.is_empty() {
            self.agenda_offer = self.agenda_deck.iter().cloned().sample(cx.dice(), AGENDAS_DRAWN);
            cx.whisper(Seat::Imperial, Notice::AgendasDrawn(self.agenda_names(&self.agenda_offer)));
        }
    }

    pub(super) fn end_imperial_upgrade(&mut self, cx: &mut Context) -> Ruling {
        self.agenda_offer.clear();
        if self.log.agenda_limit.is_some_and(|limit| self.held_agendas().count() as i32 > limit) {
            self.queue_question(Query::AgendaLimit, cx);
            return Ok(());
        }
        self.move_on(cx)
    }

    pub(super) fn held_agendas(&self) -> impl Iterator<Item = &String> {
        self.agenda_hand.iter().chain(&self.agendas_in_play)
    }

    pub(super) fn buy_class_card(&mut self, card: ClassCard, free: bool, cx: &mut Context) -> Ruling {
        cx.require_seat(Seat::Imperial, "buy its Class cards")?;
        let (before, cost) = (self.imperial_xp, if free { 0 } else { card.xp });
        cx.require_rule(
            free || self.stage == Stage::ImperialUpgrade,
            "That is done in the Imperial Upgrade Stage.",
        )?;
        cx.require_rule(
            cost <= before,
            format!("{} costs {cost} XP, and the Empire has {before}.", card.name),
        )?;
        self.imperial_xp = (before - cost).max(0);
        cx.emit(Notice::ClassCardBought { card: card.name.clone(), before, cost, after: self.imperial_xp });
        self.imperial_cards.push(card.name);
        Ok(())
    }

    /// The Agendas that can be used in this way.
    pub(super) fn agendas_for(&self, how: AgendaUse) -> Vec<&String> {
        match how {
            AgendaUse::Buy => self.agenda_offer.iter().collect(),
            // A card that went into play as it was bought may still be "played", as it had to be in format 1.
            AgendaUse::Play if self.knows_abilities => self
                .held_agendas()
                .filter(|id| self.agendas.get(*id).is_some_and(|agenda| agenda.mission.is_none()))
                .collect(),
            AgendaUse::Play => self.agenda_hand.iter().collect(),
            AgendaUse::Discard | AgendaUse::Shuffle => self.held_agendas().collect(),
            AgendaUse::Drawn | AgendaUse::Take => self.agenda_deck.iter().collect(),
        }
    }

    /// Every use is the Imperial seat's, so no refusal can name a secret to another.
    pub(super) fn use_agenda(&mut self, how: AgendaUse, agenda: &Agenda, cx: &mut Context) -> Ruling {
        cx.require_seat(Seat::Imperial, "handle Agendas")?;
        if !self.agendas_for(how).contains(&&agenda.id) {
            return Refusal::input(format!("{} is not where it would have to be.", agenda.name));
        }
        match how {
            AgendaUse::Buy => {
                let (before, cost) = (self.influence, agenda.influence);
                let reason = format!("{} costs {cost} influence, and the Empire has {before}.", agenda.name);
                cx.in_secret(Seat::Imperial, |cx| cx.require_rule(cost <= before, reason))?;
                self.influence = (before - cost).max(0);
                cx.emit(Notice::AgendaBought { before, cost, after: self.influence });
                self.take_agenda(agenda, cx);
            }
            AgendaUse::Take => self.take_agenda(agenda, cx),
            AgendaUse::Drawn => {
                // Four in a row replace the app's whole draw.
                self.agenda_offer.retain(|id| *id != agenda.id);
                self.agenda_offer.insert(0, agenda.id.clone());
                self.agenda_offer.truncate(AGENDAS_DRAWN);
                cx.whisper(Seat::Imperial, Notice::AgendasDrawn(self.agenda_names(&self.agenda_offer)));
            }
            AgendaUse::Play => self.play_agenda(agenda, cx)?,
            AgendaUse::Discard => self.retire_agenda(&agenda.id, false, cx),
            AgendaUse::Shuffle => self.retire_agenda(&agenda.id, true, cx),
        }
        Ok(())
    }

    /// A mission is revealed at once. Only the card says whether it stays secret (AGN-2), so an unknown one does.
    fn take_agenda(&mut self, agenda: &Agenda, cx: &mut Context) {
        self.agenda_offer.retain(|id| *id != agenda.id);
        self.agenda_deck.retain(|id| *id != agenda.id);
        let Some(script) = agenda.mission.as_ref().and_then(|id| cx.library.missions().get(id)) else {
            match self.agenda_text(&agenda.id, cx.library).filter(|text| !text.secret) {
                Some(text) => {
                    cx.reveal();
                    cx.emit(Notice::AgendaPlayed { agenda: agenda.name.clone(), reminder: text.summary() });
                    self.agendas_in_play.push(agenda.id.clone());
                }
                None => {
                    cx.whisper(Seat::Imperial, Notice::AgendaInHand { agenda: agenda.name.clone() });
                    self.agenda_hand.push(agenda.id.clone());
                }
            }
            return self.send_side_cards(cx.library, |text| text.key() == Deck::Agenda.key(&agenda.id));
        };
        cx.reveal();
        self.agendas_in_play.push(agenda.id.clone());
        let forced = script.kind == MissionKind::Forced;
        cx.emit(Notice::AgendaMissionRevealed { mission: script.name.clone(), forced });
        if forced {
            self.forced.push(script.id.clone());
        } else {
            self.active.push(Listed::of(script));
        }
    }

    fn play_agenda(&mut self, agenda: &Agenda, cx: &mut Context) -> Ruling {
        cx.reveal();
        let text = self.agenda_text(&agenda.id, cx.library);
        let reminder = text.map_or(agenda.reminder.clone(), |text| text.summary());
        cx.emit(Notice::AgendaPlayed { agenda: agenda.name.clone(), reminder });
        self.agenda_hand.retain(|id| *id != agenda.id);
        self.agendas_in_play.retain(|id| *id != agenda.id);
        self.agendas_in_play.push(agenda.id.clone());
        self.missions
            .values_mut()
            .for_each(|mission| mission.field.reveal_card(Seat::Imperial, &Deck::Agenda.key(&agenda.id)));
        let rule = agenda.rule.clone().or_else(|| AgendaRule::of(text?));
        match (&rule, self.missions.values_mut().next(), &mut self.preparation) {
            (None, ..) => return Ok(()),
            (Some(AgendaRule::ExtraOpenGroup(card)), None, Some(preparation)) => {
                preparation.extra_open.push(card.clone())
            }
            (Some(AgendaRule::ExtraOpenGroup(card)), Some(mission), _) => {
                cx.require_rule(mission.phase == Phase::Setup, "This is played in a mission's setup.")?;
                mission.field.learn(&cx.library.card(card)?, cx.library);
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
                let needed = format!("a {wanted} of reinforcement cost {most} or less");
                cx.require_rule(
                    fits,
                    format!("The last figure to fall was {}, and not {needed}.", card.title()),
                )?;
                if !mission.field.groups.contains_key(&group) {
                    // It was the last of its group, whose card has gone to the hand.
                    if let Some(index) = mission.hand.iter().rposition(|id| *id == card.id) {
                        mission.hand.remove(index);
                    }
                }
                let figure = mission.field.bring_back(group, &card, Seat::Imperial, cx)?;
                cx.emit(Notice::FigureReturned { figure: mission.field.figure(figure)?.title.clone() });
            }
            _ => return Refusal::input(format!("{} is played in a mission.", agenda.name)),
        }
        self.withdraw_from_mission(&agenda.id);
        self.queue_question(Query::UsedAgenda(agenda.id.clone()), cx);
        Ok(())
    }

    pub(super) fn retire_agenda(&mut self, id: &String, shuffled: bool, cx: &mut Context) {
        if self.agenda_hand.contains(id) {
            cx.emit(Notice::AgendaRetired { agenda: None, shuffled });
        } else if self.agendas_in_play.contains(id) {
            cx.emit(Notice::AgendaRetired { agenda: self.agenda_names([id]).pop(), shuffled });
        } else {
            return;
        }
        self.withdraw_from_mission(id);
        self.agenda_hand.retain(|held| held != id);
        self.agendas_in_play.retain(|held| held != id);
        let mission = self.agendas.get(id).and_then(|agenda| agenda.mission.as_ref());
        self.active.retain(|active| Some(&active.id) != mission);
        self.forced.retain(|forced| Some(forced) != mission);
        self.agenda_deck.extend(shuffled.then(|| id.clone()));
    }

    fn withdraw_from_mission(&mut self, id: &str) {
        for mission in self.missions.values_mut() {
            mission.field.take_side_card(Seat::Imperial, &Deck::Agenda.key(id));
        }
    }

    /// SID-2: the heroes have played another side mission, and the Empire collects on its own.
    pub(super) fn pass_over_agenda_missions(&mut self, cx: &mut Context) {
        for id in self.agendas_in_play.clone() {
            let Some(script) =
                self.agendas.get(&id).and_then(|agenda| cx.library.missions().get(agenda.mission.as_ref()?))
            else {
                continue;
            };
            cx.emit(Notice::PassedOver { mission: script.name.clone() });
            if script.reward_if_skipped {
                self.retire_agenda(&id, false, cx);
                let reward = &script.rewards.imperial_win;
                reward.villains.iter().for_each(|villain| self.earn_villain(villain, cx));
                reward.cards.iter().for_each(|card| self.gain_imperial_reward(card, cx));
            }
        }
    }
}
