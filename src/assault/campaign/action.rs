//! What players can do in a campaign.

use super::agendas::AgendaUse;
use super::preparation::PreparationEdit;
use super::questions::{Answer, Decision};
use super::rewards::Gift;
use super::upgrades::{CardEffect, OwnedCard};
use super::{Campaign, MemberKey};
use crate::assault::mission::{self, RewardEdit};
use crate::assault::{Context, Message};
use crate::base::{MAX_AMOUNT, Refusal, Ruling, Seat};
use crate::content::campaigns::Agenda;
use crate::content::heroes::ClassCard;
use crate::content::items::Item;
use crate::content::script::Script;
use crate::engine::{Pending, Rules, set_number};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// In the mission that is being played.
    Mission(mission::Action),
    /// Closes the campaign's own question or stage. `None` takes the default.
    Answer(Option<Answer>),
    Choose(Arc<Script>),
    SkipRow,
    /// For the missions to come.
    SwitchBoard(bool),
    Record {
        mission: Arc<Script>,
        winner: Seat,
    },
    Prepare(PreparationEdit),
    StartMission,
    EditRewards(Vec<RewardEdit>),

    Buy {
        item: Arc<Item>,
        member: MemberKey,
    },
    Sell(OwnedCard),
    Learn {
        member: MemberKey,
        card: ClassCard,
    },
    Trade {
        card: OwnedCard,
        taker: MemberKey,
    },
    Stow(OwnedCard),
    Mount {
        card: OwnedCard,
        weapon: Option<String>,
    },
    Refresh,
    SetEffect {
        card: OwnedCard,
        effect: Option<CardEffect>,
    },
    PutOnSale(Arc<Item>),
    ClearOffer,
    ReplaceOffer(Vec<Arc<Item>>),
    BuyClassCard(ClassCard),
    UseAgenda(AgendaUse, Arc<Agenda>),
    Grant(Gift),
    Set(Value, i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Credits,
    Xp(MemberKey),
    ImperialXp,
    Influence,
}

impl Rules for Campaign {
    type Action = Action;
    type Decision<'a> = Decision<'a>;
    type Message = Message;

    const NOUN: &'static str = "campaign";

    fn pending(&self) -> Option<Pending<Decision<'_>>> {
        self.own_pending().or_else(|| Some(self.mission()?.pending()?.map(Decision::Mission)))
    }

    fn apply(&mut self, action: Action, cx: &mut Context) -> Ruling {
        match action {
            Action::Mission(action) => {
                if let mission::Action::SwitchBoard(is_on) = action {
                    self.has_board = is_on;
                }
                self.play_in_mission(action, cx)
            }
            Action::SwitchBoard(is_on) => {
                crate::assault::field::board::agree_to_switch(super::SIDES, cx);
                self.has_board = is_on;
                cx.emit(crate::assault::field::board::Notice::Switched(is_on));
                Ok(())
            }
            Action::Refresh => self.refresh(cx),
            Action::Mount { card, weapon } => self.mount(card, weapon, cx),
            Action::Answer(answer) => self.answer(answer, cx),
            Action::Choose(mission) => self.choose(&mission, cx),
            Action::SkipRow => self.skip(cx),
            Action::Record { mission, winner } => self.record(&mission, winner, cx),
            Action::Prepare(edit) => self.edit_preparation(edit, cx),
            Action::StartMission => self.start_mission(cx),
            Action::EditRewards(edits) => match self.missions.values_mut().next() {
                Some(mission) => mission.edit_rewards(edits, cx),
                None => Refusal::input("No mission has ended."),
            },

            Action::Buy { item, member } => self.buy(&item, member, cx),
            Action::Sell(card) => self.sell(card, cx),
            Action::Learn { member, card } => self.learn(member, card, cx),
            Action::Trade { card, taker } => self.trade(card, taker, cx),
            Action::Stow(card) => self.stow(card, cx),
            Action::SetEffect { card, effect } => {
                let name = self.handle_card(card, cx)?.name.clone();
                self.set_effect(card.member, &name, effect, cx)
            }
            Action::PutOnSale(item) => self.put_on_sale(&item, cx),
            Action::ClearOffer => self.clear_offer(cx),
            Action::ReplaceOffer(items) => {
                self.clear_offer(cx)?;
                items.iter().try_for_each(|item| self.put_on_sale(item, cx))
            }

            Action::BuyClassCard(card) => self.buy_class_card(card, false, cx),
            Action::UseAgenda(how, agenda) => self.use_agenda(how, &agenda, cx),
            Action::Grant(gift) => self.grant(gift, cx),
            Action::Set(value, number) => self.set_value(value, number, cx),
        }
    }
}

impl Campaign {
    fn set_value(&mut self, value: Value, number: i32, cx: &mut Context) -> Ruling {
        let (name, slot) = match value {
            Value::Credits => ("credits".into(), &mut self.credits),
            Value::ImperialXp => ("imperial XP".into(), &mut self.imperial_xp),
            Value::Influence => ("influence".into(), &mut self.influence),
            Value::Xp(key) => {
                let member = self.member_mut(key)?;
                (format!("XP of {}", member.hero.name), &mut member.xp)
            }
        };
        set_number(&name, slot, number, 0..=MAX_AMOUNT, cx)
    }
}
