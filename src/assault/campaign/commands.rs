//! The commands of a campaign. In a mission, that mission's commands join them.

use super::Campaign;
use crate::base::{MAX_AMOUNT, Ruling};
use crate::engine::Topic::Campaign as Topic;
use crate::engine::{Call, Command, command, common, spec};

const RANGE: std::ops::RangeInclusive<i32> = 0..=MAX_AMOUNT;

pub static BETWEEN_MISSIONS: &[Command<Campaign>] = &[
    command(common::DONE, Campaign::done),
    command(common::ANSWER, Campaign::answer),
    command(common::SET, set),
    command(
        spec(Topic, "", "buy", "{offered} {member}", "Buy an item that is on sale, for a hero"),
        Campaign::buy,
    ),
    command(spec(Topic, "", "sell", "{member} {owned}", "Sell an item for half its price"), Campaign::sell),
    command(
        spec(Topic, "", "learn", "{member} {class-card}", "Spend a hero's XP on a Class card"),
        |campaign, call| campaign.learn(false, call),
    ),
    command(
        spec(
            Topic,
            "",
            "offer",
            "{offer-change}",
            "Enter the items drawn at the table: clear, then add each",
        ),
        Campaign::edit_offer,
    ),
    command(
        spec(Topic, "", "class", "{imperial-card}", "Spend the Empire's XP on a Class card"),
        |campaign, call| campaign.buy_class_card(false, call),
    ),
    command(spec(Topic, "", "choose", "{any-mission}", "Choose the next mission"), Campaign::choose),
    command(spec(Topic, "", "skip", "", "Skip an optional mission, and its upgrades"), Campaign::skip),
    command(
        spec(Topic, "", "record", "{any-mission} {side}", "Enter a mission played on paper, and its winner"),
        Campaign::record,
    ),
    command(
        spec(Topic, "A", "grant", "{gift}", "Give any card, ally or villain at no cost"),
        Campaign::grant,
    ),
];

pub static ANY_TIME: &[Command<Campaign>] = &[
    command(
        spec(Topic, "Y", "agenda", "{agenda-deed}", "Buy, play, discard or shuffle back an Agenda"),
        Campaign::handle_agenda,
    ),
    command(
        spec(
            Topic,
            "",
            "trade",
            "{member} {owned} {taker}",
            "Pass an item to another hero, between missions",
        ),
        |campaign, call| {
            call.rule(campaign.missions.is_empty(), "Items are never traded during a mission.")?;
            campaign.trade(call)
        },
    ),
    command(
        spec(
            Topic,
            "",
            "stow",
            "{member} {owned}",
            "Leave a card out of the next missions, or take it again",
        ),
        |campaign, call| {
            let (key, index) = campaign.read_owned(call)?;
            for card in campaign.member_mut(key)?.cards.iter_mut().skip(index).take(1) {
                card.stowed = !card.stowed;
                call.say(format!(
                    "{} {}.",
                    card.name,
                    if card.stowed { "stays behind" } else { "goes along" }
                ));
            }
            Ok(())
        },
    ),
    command(
        spec(
            Topic,
            "",
            "effect",
            "{member} {owned} {changes}",
            "Say what a hero's card does to the numbers, for later missions",
        ),
        |campaign, call| {
            let (key, index) = campaign.read_owned(call)?;
            let name = campaign.member_mut(key)?.cards.get(index).map(|card| card.name.clone());
            campaign.set_effect(key, &name.unwrap_or_default(), call)
        },
    ),
];

pub static ON_THE_MAP: &[Command<Campaign>] = &[
    command(
        spec(Topic, "", "prepare", "{preparation}", "Before a mission, pick open groups and the ally"),
        Campaign::change_preparation,
    ),
    command(
        spec(Topic, "", "reward", "{reward}", "Correct a finished mission's rewards, before they are paid"),
        Campaign::edit_rewards,
    ),
];

fn set(campaign: &mut Campaign, call: &mut Call) -> Ruling {
    match call.words.one_of("value to set", &["credits", "xp", "imperial-xp", "influence"])? {
        "credits" => common::set_number("credits", &mut campaign.credits, RANGE, call),
        "imperial-xp" => common::set_number("imperial XP", &mut campaign.imperial_xp, RANGE, call),
        "influence" => common::set_number("influence", &mut campaign.influence, RANGE, call),
        _ => {
            let key = campaign.read_member(call)?;
            let member = campaign.member_mut(key)?;
            common::set_number(&format!("XP of {}", member.hero.name), &mut member.xp, RANGE, call)
        }
    }
}
