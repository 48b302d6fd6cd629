//! What the cards of a campaign do: how they go into a mission, and what comes back from it.

use super::questions::Query;
use super::upgrades::OwnedCard;
use super::{Campaign, Member, MemberKey, Notice, Owned, Source};
use crate::assault::field::abilities::bar_on_mounting;
use crate::assault::{Context, field, mission};
use crate::base::{Refusal, Ruling, Seat};
use crate::content::Library;
use crate::content::abilities::{CardText, Deck, Does, Gear, Moment, Perk};
use crate::content::cards::Weapon;
use crate::engine::Rules;
use std::sync::Arc;

type Text<'a> = Option<&'a Arc<CardText>>;

impl Campaign {
    pub(super) fn text_of<'a>(&self, member: &Member, name: &str, library: &'a Library) -> Text<'a> {
        let text = || {
            library.text_for_hero(name, &member.hero.id).or_else(|| library.text_for_side(name, Seat::Rebel))
        };
        self.knows_abilities.then(text).flatten()
    }

    pub(super) fn imperial_text<'a>(&self, name: &str, library: &'a Library) -> Text<'a> {
        self.knows_abilities.then(|| library.text_for_side(name, Seat::Imperial)).flatten()
    }

    pub(super) fn agenda_text<'a>(&self, id: &str, library: &'a Library) -> Text<'a> {
        self.knows_abilities.then(|| library.text(Deck::Agenda, id)).flatten()
    }

    pub(super) fn weapon_of<'a>(
        &'a self,
        member: &'a Member,
        card: &Owned,
        library: &'a Library,
    ) -> Option<&'a Weapon> {
        match card.source {
            Source::Starting => member.hero.weapons.iter().find(|weapon| weapon.name == card.name),
            Source::Item => self.item_of(card)?.weapon.as_ref(),
            Source::Class | Source::Reward => self.text_of(member, &card.name, library)?.weapon.as_ref(),
        }
    }

    fn heroes_texts<'a>(
        &'a self,
        library: &'a Library,
    ) -> impl Iterator<Item = (&'a Member, &'a Arc<CardText>)> {
        let cards = self.team.values().flat_map(|member| member.cards.iter().map(move |card| (member, card)));
        cards.filter_map(|(member, card)| Some((member, self.text_of(member, &card.name, library)?)))
    }

    /// What each side holds as a whole, with whether it is a secret.
    pub(super) fn side_cards(&self, library: &Library) -> Vec<(Arc<CardText>, bool)> {
        let rebel = self.heroes_texts(library).map(|(_, text)| text).filter(|text| text.is_a_sides());
        let imperial = self.imperial_cards.iter().filter_map(|name| self.imperial_text(name, library));
        let agendas = self
            .held_agendas()
            .filter_map(|id| Some((self.agenda_text(id, library)?, self.agenda_hand.contains(id))));
        let cards = rebel.chain(imperial).map(|text| (text, false)).chain(agendas);
        cards.map(|(text, secret)| (text.clone(), secret)).collect()
    }

    /// Puts into the mission under way whatever a side has gained since it began.
    pub(super) fn send_side_cards(&mut self, library: &Library, wanted: impl Fn(&CardText) -> bool) {
        let cards = self.side_cards(library);
        for mission in self.missions.values_mut() {
            for (text, secret) in cards.iter().filter(|(text, _)| wanted(text)) {
                let side = text.holding_side().unwrap_or(Seat::Imperial);
                if mission.field.side_card(side, &text.key()).is_none() {
                    mission.field.add_side_card(side, text, *secret);
                }
            }
        }
    }

    /// Plays in the mission, and follows what becomes of the Agendas there.
    pub(super) fn play_in_mission(&mut self, action: mission::Action, cx: &mut Context) -> Ruling {
        if matches!(action, mission::Action::Field(field::Action::Refresh)) {
            return self.refresh(cx);
        }
        let may_ask =
            cx.actor.at_dashboard || matches!(action, mission::Action::Field(field::Action::UseAbility(_)));
        let held: Vec<String> =
            self.held_agendas().filter(|id| self.is_secret_in_mission(id).is_some()).cloned().collect();
        match self.missions.values_mut().next() {
            Some(mission) => mission.play(action, cx)?,
            None => return Refusal::input("No mission is being played."),
        }
        for id in held {
            let is_secret = self.is_secret_in_mission(&id);
            if is_secret != Some(true) && self.agenda_hand.contains(&id) {
                self.agenda_hand.retain(|held| *held != id);
                self.agendas_in_play.push(id.clone());
            }
            if is_secret.is_none() {
                self.use_up_agenda(id, may_ask, cx);
            }
        }
        Ok(())
    }

    /// `None` if it is not there at all.
    fn is_secret_in_mission(&self, agenda: &str) -> Option<bool> {
        Some(self.mission()?.field.side_card(Seat::Imperial, &Deck::Agenda.key(agenda))?.1.secret)
    }

    fn use_up_agenda(&mut self, id: String, may_ask: bool, cx: &mut Context) {
        if may_ask && self.agenda_text(&id, cx.library).is_some_and(|text| text.reshuffles) {
            self.queue_question(Query::UsedAgenda(id), cx);
        } else {
            self.retire_agenda(&id, false, cx);
        }
    }

    pub(super) fn use_up_agendas_of_one_mission(&mut self, cx: &mut Context) {
        for id in self.agendas_in_play.clone() {
            if self.agenda_text(&id, cx.library).is_some_and(|text| text.one_mission) {
                self.use_up_agenda(id, cx.actor.at_dashboard, cx);
            }
        }
    }

    /// A Reward card that has been discarded in a mission is gone for good.
    pub(super) fn drop_spent_rewards(&mut self, field: &field::Field, library: &Library) {
        let is_spent = |text: Text| {
            let is_held = |text: &CardText| {
                field
                    .figures
                    .values()
                    .flat_map(|figure| &figure.cards)
                    .any(|card| card.text == Some(text.key()))
            };
            text.filter(|text| text.deck == Deck::Reward && field.texts.contains_key(&text.key()))
                .is_some_and(|text| match text.holding_side() {
                    Some(side) => field.side_card(side, &text.key()).is_none(),
                    None => !is_held(text),
                })
        };
        let before = self.clone();
        self.imperial_cards.retain(|name| !is_spent(before.imperial_text(name, library)));
        for (member, old) in self.team.values_mut().zip(before.team.values()) {
            member.cards.retain(|card| !is_spent(before.text_of(old, &card.name, library)));
        }
    }

    pub(super) fn remind_of_upgrade_cards(&self, cx: &mut Context) {
        let library = cx.library;
        let own = self.heroes_texts(library).filter(|(_, text)| !text.is_a_sides());
        let own = own.map(|(member, text)| (member.hero.name.clone(), text.clone(), false));
        let sides = self.side_cards(library).into_iter();
        let sides = sides
            .map(|(text, secret)| (text.holding_side().unwrap_or_default().title().into(), text, secret));
        for (by, text, secret) in own.chain(sides) {
            for ability in text.abilities.iter().filter(|ability| ability.when.contains(&Moment::Upgrade)) {
                let (by, summary) = (by.clone(), text.summary_of(ability));
                let notice =
                    field::Notice::AbilityUsed { by, ability: text.name.clone(), summary, is_reminder: true };
                if secret { cx.whisper(Seat::Imperial, notice) } else { cx.emit(notice) }
            }
        }
    }

    /// Each of a hero's weapons, and why a modification cannot go on it, if it cannot.
    pub(super) fn mounts_for(
        &self,
        member: &Member,
        part: &str,
        library: &Library,
    ) -> Vec<(String, Option<String>)> {
        let text = |name: &str| self.text_of(member, name, library);
        let Some(part_text) = text(part).filter(|text| text.gear.is_some_and(Gear::is_modification)) else {
            return Vec::new();
        };
        let sheet = library.text(Deck::Hero, &member.hero.id).into_iter();
        let mut abilities = sheet
            .chain(member.cards.iter().filter_map(|card| text(&card.name)))
            .flat_map(|text| &text.abilities);
        let extra = i32::from(abilities.any(|ability| ability.does.contains(&Does::Perk(Perk::ExtraSlot))));
        let weapons = member.cards.iter().rev().filter_map(|card| self.weapon_of(member, card, library));
        let judge = |weapon: &Weapon| {
            let mounted = member
                .cards
                .iter()
                .filter(|card| card.on.as_ref() == Some(&weapon.name) && card.name != part);
            let mounted: Vec<&CardText> = mounted.filter_map(|card| Some(&**text(&card.name)?)).collect();
            let slots = text(&weapon.name).map(|text| text.slots + extra);
            (weapon.name.clone(), bar_on_mounting(part_text, weapon, slots, &mounted))
        };
        weapons.map(judge).collect()
    }

    /// Puts a hero's latest card on a weapon, if it is a modification. A dashboard is asked where there is a choice.
    pub(super) fn mount_latest(&mut self, key: MemberKey, cx: &mut Context) -> Ruling {
        let member = self.member(key)?;
        let Some(name) = member.cards.last().map(|card| card.name.clone()) else { return Ok(()) };
        let (card, mounts) = (
            OwnedCard { member: key, index: member.cards.len() - 1 },
            self.mounts_for(member, &name, cx.library),
        );
        let free: Vec<&String> =
            mounts.iter().filter(|(_, bar)| bar.is_none()).map(|(weapon, _)| weapon).collect();
        match free[..] {
            [_, _, ..] if cx.actor.at_dashboard => {
                self.queue_question(Query::Mount(key, name, free.into_iter().cloned().collect()), cx)
            }
            [weapon, ..] => self.set_mount(card, Some(weapon.clone()), cx)?,
            [] if mounts.is_empty() => {}
            [] => self.set_mount(card, None, cx)?,
        }
        Ok(())
    }

    /// `None` takes a modification off its weapon.
    pub(super) fn mount(&mut self, card: OwnedCard, weapon: Option<String>, cx: &mut Context) -> Ruling {
        cx.require_rule(self.missions.is_empty(), "Modifications are moved between missions.")?;
        let name = self.handle_card(card, cx)?.name.clone();
        let mounts = self.mounts_for(self.member(card.member)?, &name, cx.library);
        if mounts.is_empty() {
            return Refusal::input(format!(
                "{name} is no modification that Holotable knows, or has no weapon to go on."
            ));
        }
        if let Some(weapon) = &weapon {
            let Some((_, bar)) = mounts.into_iter().find(|(own, _)| own == weapon) else {
                return Refusal::input(format!("{weapon} is no weapon."));
            };
            cx.require_no_bar(bar)?;
        }
        self.set_mount(card, weapon, cx)
    }

    fn set_mount(&mut self, card: OwnedCard, weapon: Option<String>, cx: &mut Context) -> Ruling {
        if let Some(card) = self.member_mut(card.member)?.cards.get_mut(card.index) {
            card.on.clone_from(&weapon);
            cx.emit(Notice::Mounted { card: card.name.clone(), weapon });
        }
        Ok(())
    }

    /// Brings in today's version of every card. What was typed in for a card gives way to the card's own text.
    pub(super) fn refresh(&mut self, cx: &mut Context) -> Ruling {
        let (library, knew) = (cx.library, std::mem::replace(&mut self.knows_abilities, true));
        self.items.iter_mut().for_each(|(id, item)| *item = library.items().get(id).unwrap_or(item).clone());
        for (key, mut member) in self.team.clone() {
            member.hero = library.heroes().get(&member.hero.id).unwrap_or(&member.hero).clone();
            let known: Vec<bool> = member
                .cards
                .iter()
                .map(|card| !knew && self.text_of(&member, &card.name, library).is_some())
                .collect();
            for (card, _) in
                member.cards.iter_mut().zip(known).filter(|(card, known)| *known && !card.effect.is_empty())
            {
                card.effect.clear();
                if self.missions.is_empty() {
                    cx.emit(field::Notice::ModifierRetired {
                        figure: member.hero.name.clone(),
                        card: card.name.clone(),
                    });
                }
            }
            self.team.insert(key, member);
        }
        let is_open =
            |id: &mut String| !knew && library.text(Deck::Agenda, id).is_some_and(|text| !text.secret);
        self.agendas_in_play.extend(self.agenda_hand.extract_if(.., is_open));
        self.send_side_cards(library, |_| !knew);
        match self.missions.values_mut().next().filter(|mission| mission.outcome.is_none()) {
            Some(mission) => mission.play(mission::Action::Field(field::Action::Refresh), cx)?,
            None => cx.emit(field::Notice::Refreshed),
        }
        Ok(())
    }
}
