//! The commands of a campaign. In a mission, that mission's commands join them.

use super::action::{Action, Value};
use super::agendas::AgendaUse;
use super::preparation::PreparationEdit;
use super::questions::{Answer, Decision, Query};
use super::rewards::Gift;
use super::upgrades::{CardEffect, OwnedCard};
use super::{Campaign, MemberKey, Stage};
use crate::assault::mission::{Mission, RewardEdit};
use crate::base::names::{self, Keyword};
use crate::base::text::slug;
use crate::base::{Ruling, Seat};
use crate::command::Topic::Campaign as Topic;
use crate::command::{Commands, Parser, Spec, commands, common, one_form, specs, verb};
use crate::content::campaigns::Agenda;
use crate::content::cards::{Card, PlayMode};
use crate::content::heroes::ClassCard;
use crate::content::items::Item;
use crate::content::script::Script;
use std::sync::Arc;

commands! {
    static ANSWERS: Campaign => Action;

    common::DONE, (answer) => Action::Answer(answer);
    common::ANSWER, {answer as "text"} => Action::Answer(answer);
}

commands! {
    static BETWEEN_MISSIONS: Campaign => Action;
    crate::assault::field::commands::BOARD, {on_or_off} => Action::SwitchBoard(on_or_off);

    common::SET, {value} => value;
    common::REFRESH, => Action::Refresh;
    verb(Topic, "buy", "Buy an item that is on sale, for a hero"),
        {item as "offered"} {member} => Action::Buy { item, member };
    verb(Topic, "sell", "Sell an item for half its price"),
        {member} {owned(member)} => Action::Sell(owned);
    verb(Topic, "learn", "Spend a hero's XP on a Class card").called("spend XP"),
        {member} {class_card(member)} => Action::Learn { member, card: class_card };
    verb(Topic, "offer", "Enter the items drawn at the table, in place of the app's draw")
        .called("items on sale"),
        {offer_change} => offer_change;
    verb(Topic, "class", "Spend the Empire's XP on a Class card").called("Imperial Class card"),
        {imperial_card} => Action::BuyClassCard(imperial_card);
    verb(Topic, "choose", "Choose the next mission").called("choose a mission"),
        {next_mission as "any-mission"} => Action::Choose(next_mission);
    verb(Topic, "skip", "Skip an optional mission, and its upgrades"),
        => Action::SkipRow;
    verb(Topic, "record", "Enter a mission played on paper, and its winner"),
        {any_mission} {side} => Action::Record { mission: any_mission, winner: side };
}

commands! {
    static BEFORE_A_MISSION: Campaign => Action;

    verb(Topic, "grant", "Give any card, ally or villain at no cost").key("A"),
        {gift} => Action::Grant(gift);
}

commands! {
    static ANY_TIME: Campaign => Action;

    verb(Topic, "agenda", "Buy, play, discard or shuffle back an Agenda").key("Y"),
        {agenda_use as "agenda-deed"} => agenda_use;
    verb(Topic, "trade", "Pass an item to another hero, between missions"),
        {member} {owned(member)} {taker} => Action::Trade { card: owned, taker };
    verb(Topic, "mount", "Move a modification to another weapon, or to none")
        .called("move a modification").newer(),
        {member} {owned(member) as "modification"} {weapon(member) as "mount"} => Action::Mount { card: owned, weapon };
    verb(Topic, "stow", "Leave a card out of the next missions, or take it again")
        .called("leave a card behind"),
        {member} {owned(member)} => Action::Stow(owned);
    verb(Topic, "effect", "Say what a hero's card does to the numbers, for later missions")
        .called("a card's effect"),
        {member} {owned(member)} {effect as "changes"} => Action::SetEffect { card: owned, effect };
}

commands! {
    static ON_THE_MAP: Campaign => Action;

    verb(Topic, "prepare", "Before a mission, pick open groups and the ally").called("get ready"),
        {preparation} => Action::Prepare(preparation);
    verb(Topic, "reward", "Correct a finished mission's rewards, before they are paid")
        .called("correct rewards"),
        {rewards as "reward"} => Action::EditRewards(rewards);
}

impl Commands for Campaign {
    fn specs(&self) -> Vec<&'static Spec> {
        if self.is_on_the_map() {
            // These come first, so that their keys outrank those of a mission that has not begun.
            let before = if self.preparation.is_some() { BEFORE_A_MISSION } else { &[] };
            [specs(&[before]), Mission::default().specs(), specs(&[ANY_TIME, ON_THE_MAP])].concat()
        } else {
            specs(&[ANSWERS, BETWEEN_MISSIONS, BEFORE_A_MISSION, ANY_TIME])
        }
    }

    fn all_specs(&self) -> Vec<&'static Spec> {
        specs(&[ANSWERS, BETWEEN_MISSIONS, BEFORE_A_MISSION, ANY_TIME, ON_THE_MAP])
    }

    /// Any command of a mission starts it, with what has been chosen so far.
    fn implied_by(&self, verb: &str) -> Option<Action> {
        let is_own = || {
            verb == common::REFRESH.name
                || specs(&[ANSWERS, BEFORE_A_MISSION, ANY_TIME, ON_THE_MAP])
                    .iter()
                    .any(|spec| spec.name == verb)
        };
        (self.preparation.is_some() && !is_own()).then_some(Action::StartMission)
    }

    fn parse(verb: &str, parser: &mut Parser<Campaign>) -> Ruling<Action> {
        let Some(mission) = parser.state.mission() else {
            return parser
                .command(&[ANSWERS, BETWEEN_MISSIONS, BEFORE_A_MISSION, ANY_TIME, ON_THE_MAP], verb);
        };
        let answers = if parser.state.own_pending().is_some() { ANSWERS } else { &[] };
        parser.try_command(&[answers, ANY_TIME, ON_THE_MAP], verb).unwrap_or_else(|| {
            parser.within(mission, |parser| Mission::parse(verb, parser)).map(Action::Mission)
        })
    }
}

impl Parser<'_, Campaign> {
    fn answer(&mut self) -> Ruling<Option<Answer>> {
        let Some(pending) = self.state.own_pending().filter(|_| !self.args.is_empty()) else {
            return self.no_answer();
        };
        self.answering(&pending)?;
        Ok(match pending.decision {
            Decision::Question(Query::StartingXp) => Some(Answer::Xp(self.amount()?)),
            Decision::Question(Query::Effect(..)) => self.effect()?.map(Answer::Effect),
            Decision::Question(Query::Mount(member, ..)) => Some(Answer::Weapon(self.weapon(*member)?)),
            Decision::Question(Query::Holder(_)) => Some(Answer::Holder(self.member()?)),
            Decision::Question(Query::Ally(options)) => {
                let ids = options.iter().map(|(id, _)| (id, id.clone()));
                Some(Answer::Ally(names::resolve(self.args.word("an ally")?, "ally", ids)?))
            }
            Decision::Question(Query::UsedAgenda(_)) => {
                Some(Answer::Shuffle(self.args.one_of("answer", &[("discard", false), ("shuffle", true)])?))
            }
            Decision::Question(Query::AgendaLimit) => {
                Some(Answer::Discard(self.agenda(AgendaUse::Discard)?.id.clone()))
            }
            Decision::Stage(Stage::Mission) => Some(Answer::Mission(self.next_mission()?)),
            Decision::Stage(_) | Decision::Preparation(_) | Decision::Rewards(_) | Decision::Mission(_) => {
                None
            }
        })
    }

    fn value(&mut self) -> Ruling<Action> {
        one_form!(self, "value to set";
            "credits" {change} => Action::Set(Value::Credits, change),
            "xp" {member} {change} => Action::Set(Value::Xp(member), change),
            "imperial-xp" {change} => Action::Set(Value::ImperialXp, change),
            "influence" {change} => Action::Set(Value::Influence, change),
        )
    }

    fn member(&mut self) -> Ruling<MemberKey> {
        let team = self.state.team.iter().map(|(key, member)| (&member.hero.id, *key));
        names::resolve(self.args.word("a hero")?, "hero in this campaign", team)
    }

    fn taker(&mut self) -> Ruling<MemberKey> {
        self.member()
    }

    fn owned(&mut self, member: MemberKey) -> Ruling<OwnedCard> {
        Ok(OwnedCard { member, index: self.state.member(member)?.find_card(self.args.word("a card")?)? })
    }

    fn weapon(&mut self, member: MemberKey) -> Ruling<Option<String>> {
        if self.args.accept_whole("none") {
            return Ok(None);
        }
        let member = self.state.member(member)?;
        let weapons = member.cards.iter().filter_map(|card| self.state.weapon_of(member, card, self.library));
        let weapons = weapons.map(|weapon| (slug(&weapon.name), Some(weapon.name.clone())));
        names::resolve(self.args.word("a weapon, or `none`")?, "weapon of this hero", weapons)
    }

    /// An Item card that nobody holds.
    fn item(&mut self) -> Ruling<Arc<Item>> {
        let (campaign, typed) = (self.state, self.args.word("an item")?);
        let among = |ids: &[String]| {
            let items = ids.iter().filter_map(|id| campaign.items.get_key_value(id));
            names::resolve(typed, "item in the decks", items).cloned()
        };
        among(&campaign.item_deck).or_else(|refusal| among(&campaign.offer).map_err(|_| refusal))
    }

    fn items(&mut self) -> Ruling<Vec<Arc<Item>>> {
        self.one_or_more(Self::item)
    }

    fn class_card_among<'c>(&mut self, cards: impl Iterator<Item = &'c ClassCard>) -> Ruling<ClassCard> {
        let cards = cards.map(|card| (slug(&card.name), card));
        names::resolve(self.args.word("a Class card")?, "Class card left to buy", cards).cloned()
    }

    fn class_card(&mut self, member: MemberKey) -> Ruling<ClassCard> {
        self.class_card_among(self.state.member(member)?.unlearned())
    }

    fn imperial_card(&mut self) -> Ruling<ClassCard> {
        self.class_card_among(self.state.unbought_class_cards())
    }

    fn effect(&mut self) -> Ruling<Option<CardEffect>> {
        self.if_given(|parser| CardEffect::parse(parser.args.rest()))
    }

    fn offer_change(&mut self) -> Ruling<Action> {
        one_form!(self, "change";
            "add" {item} => Action::PutOnSale(item),
            "clear" => Action::ClearOffer,
            "drawn" {items} => Action::ReplaceOffer(items),
        )
    }

    fn any_mission(&mut self) -> Ruling<Arc<Script>> {
        names::resolve(self.args.word("a mission")?, "mission", self.library.missions()).cloned()
    }

    /// One of those on offer if it fits, or else any.
    fn next_mission(&mut self) -> Ruling<Arc<Script>> {
        let typed = self.args.word("a mission")?;
        let choices = self.state.choices.iter().map(|choice| (&choice.id, choice.id.as_str()));
        let id = names::resolve(typed, "mission", choices).unwrap_or(typed);
        names::resolve(id, "mission", self.library.missions()).cloned()
    }

    fn any_card(&mut self, what: &str) -> Ruling<Arc<Card>> {
        let typed = self.args.word(what)?;
        // A name that a skirmish card shares means the campaign's.
        let own = || self.library.cards().iter().filter(|(_, card)| card.serves_in(PlayMode::Campaign));
        self.library
            .card(typed)
            .or_else(|refusal| names::resolve(typed, "card", own()).cloned().map_err(|_| refusal))
    }

    fn gift(&mut self) -> Ruling<Gift> {
        one_form!(self, "thing to grant";
            "item" {item} {member} => Gift::Item { item, member },
            "class" {member} {class_card(member)} => Gift::ClassCard { member, card: class_card },
            "reward" {member} {name} => Gift::RewardCard { member, name },
            "imperial-class" {imperial_card} => Gift::ImperialClassCard(imperial_card),
            "imperial-reward" {name} => Gift::ImperialRewardCard(name),
            "ally" {any_card("an ally")} => Gift::Ally(any_card),
            "villain" {any_card("a villain")} => Gift::Villain(any_card),
            "side-mission" {any_mission} => Gift::SideMission(any_mission),
        )
    }

    fn agenda(&mut self, how: AgendaUse) -> Ruling<Arc<Agenda>> {
        let agendas =
            self.state.agendas_for(how).into_iter().filter_map(|id| self.state.agendas.get_key_value(id));
        names::resolve(self.args.word("an Agenda")?, "such Agenda here", agendas).cloned()
    }

    fn agenda_use(&mut self) -> Ruling<Action> {
        self.secret_of(Seat::Imperial, "handle Agendas")?;
        let how = self.args.one_of("thing to do", &AgendaUse::meanings())?;
        Ok(Action::UseAgenda(how, self.agenda(how)?))
    }

    fn open_group(&mut self) -> Ruling<Arc<Card>> {
        self.secret_of(Seat::Imperial, "prepare that")?;
        self.any_card("a card")
    }

    fn picked_group(&mut self) -> Ruling<usize> {
        self.secret_of(Seat::Imperial, "prepare that")?;
        names::resolve(
            self.args.word("a card")?,
            "open group",
            self.state.preparation()?.open.iter().zip(0..),
        )
    }

    fn ally(&mut self) -> Ruling<Option<Arc<Card>>> {
        if self.args.accept_whole("none") { Ok(None) } else { self.any_card("an ally").map(Some) }
    }

    fn preparation(&mut self) -> Ruling<PreparationEdit> {
        self.state.preparation()?;
        one_form!(self, "thing to prepare";
            "open" {open_group} => PreparationEdit::Open(open_group),
            "drop" {picked_group} => PreparationEdit::Drop(picked_group),
            "count" {amount} => PreparationEdit::Count(amount),
            "ally" {ally} => PreparationEdit::Ally(ally),
            "threat-level" {change} => PreparationEdit::ThreatLevel(change),
            "usual-count" => PreparationEdit::UsualCount,
            "by-the-book" => PreparationEdit::Outline(true),
            "scripted" => PreparationEdit::Outline(false),
        )
    }

    fn rewards(&mut self) -> Ruling<Vec<RewardEdit>> {
        self.one_or_more(|parser| {
            one_form!(parser, "reward";
                "credits" {amount} => RewardEdit::Credits(amount),
                "hero-xp" {amount} => RewardEdit::HeroXp(amount),
                "imperial-xp" {amount} => RewardEdit::ImperialXp(amount),
                "influence" {amount} => RewardEdit::Influence(amount),
                "bonus" {index} => RewardEdit::ClaimBonus(index),
                "card" {name} => RewardEdit::Card(name),
                "ally" {any_card("an ally")} => RewardEdit::Ally(any_card.id.clone()),
                "villain" {any_card("a villain")} => RewardEdit::Villain(any_card.id.clone()),
                "clear" => RewardEdit::Clear,
                "usual" => RewardEdit::Usual,
            )
        })
    }
}
