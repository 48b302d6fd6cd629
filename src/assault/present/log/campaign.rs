//! The wording of a campaign's notices.

use crate::assault::campaign::Notice;
use crate::base::text::{listed, only_if, title_case};
use crate::engine::LogKind;
use crate::view::{Log, Wording};

impl Wording for Notice {
    fn word(&self, log: &mut Log) {
        match self {
            Notice::Begun { name, heroes, class } => {
                log.add(LogKind::Chapter, format!("{name}: the campaign begins."));
                log.say(format!("Heroes: {}. Imperial class: {class}.", listed(heroes, "and")));
            }
            Notice::HeadStart { xp, heroes, credits_each, credits } => {
                log.say(format!(
                    "Each hero starts with {xp} XP. Credits: {heroes} x {credits_each} = {credits}."
                ));
            }
            Notice::ImperialHeadStart { xp } => log.say(format!("The Empire starts with {xp} XP.")),
            Notice::AgendaSets(sets) => log.say(format!("Agenda sets: {}.", listed(sets, "and"))),
            Notice::GreenMissions(missions) => {
                log.say(format!("Green side missions: {}.", listed(missions, "and")))
            }

            Notice::MissionForced { mission } => {
                log.say(format!("{mission} is forced: it is played at once, at the last threat level."))
            }
            Notice::RowLacksPack { row } => {
                log.say(format!("Row {row} is skipped: its mission's pack is not in the collection."))
            }
            Notice::RowSkipped { row } => log.say(format!("Row {row} is skipped, and its upgrades with it.")),
            Notice::RowNote(note) => log.instruct(note),
            Notice::SideMissionsDrawn(missions) => {
                log.say(format!("Now active: {}.", listed(missions, "and")))
            }
            Notice::ActiveSideMissions(missions) => {
                log.say(format!("Active side missions: {}.", listed(missions, "and")))
            }
            Notice::Recorded { mission, winner } => {
                log.say(format!("Recorded: {mission}, won by the {}.", winner.title()))
            }

            Notice::NoSpectreAvailable => log.warn(
                "This mission asks for a Spectre ally, but the heroes have none that it accepts. \
                 They may go without, or `force` one.",
            ),
            Notice::SpectreChosen { ally } => {
                log.say(format!("This mission needs a Spectre ally, and none was picked, so {ally} comes."))
            }
            Notice::OpenGroupPicked { card } => log.say(format!("Open group: {card}.")),
            Notice::OpenGroupDropped { id } => log.say(format!("Put back: {}.", title_case(id))),
            Notice::OutlinesSet(true) => log.say("Missions are now played by the book, as outlines."),
            Notice::OutlinesSet(false) => log.say("Missions now follow their scripts."),
            Notice::OpenGroupsAllowed(count) => log.say(format!("This mission allows {count} open groups.")),
            Notice::AllyPicked(None) => log.say("The Rebels bring no ally."),
            Notice::AllyPicked(Some(ally)) => log.say(format!("The Rebels will bring {ally}.")),
            Notice::LeftBehind { hero, cards } => {
                log.say(format!("{hero} leaves {} behind.", listed(cards, "and")))
            }
            Notice::Stowed { card, stowed: true } => log.say(format!("{card} stays behind.")),
            Notice::Stowed { card, stowed: false } => log.say(format!("{card} goes along.")),

            Notice::Mounted { card, weapon: Some(weapon) } => log.say(format!("{card} goes on {weapon}.")),
            Notice::Mounted { card, weapon: None } => log.say(format!(
                "{card} is on no weapon. It takes a free slot as a mission starts, if one fits it."
            )),
            Notice::CardExplained { card, summary } => log.say(format!("{card}: {summary}")),
            Notice::ImperialRewardsMissing => {
                log.warn("The Empire's rewards were not entered from the book, and count as 0. `set` corrects them.");
            }
            Notice::RewardsPaid { hero_xp, imperial_xp, influence } => log.say(format!(
                "Each hero gains {hero_xp} XP. The Empire now has {imperial_xp} XP and {influence} influence."
            )),
            Notice::CreditsChanged { before, change, after, title, is_sale } => {
                log.say(format!(
                    "Credits {before} {change:+} ({title}{}) = {after}.",
                    only_if(*is_sale, " sold")
                ));
            }
            Notice::AllyEarned { card } => log.say(format!("{card} is now an ally.")),
            Notice::VillainEarned { card } => log.say(format!("{card} is now a villain.")),
            Notice::VillainUnearnable { card } => {
                log.say(format!("{card} cannot be earned in this campaign."))
            }

            Notice::RebelUpgradeBegun => log.add(LogKind::Round, "Rebel Upgrade Stage."),
            Notice::ItemsDrawn { tier, at_start, items } => {
                let (half, items) = (at_start.div_ceil(2), listed(items, "and"));
                log.say(format!("Tier {tier}: half of {at_start} cards is {half}. On sale: {items}."));
            }
            Notice::OfferCleared => {
                log.say("Nothing is on sale. Add the cards that were drawn at the table.")
            }
            Notice::PutOnSale { item } => log.say(format!("{item} is on sale.")),
            Notice::XpSpent { hero, before, cost, after } => {
                log.say(format!("{hero}: XP {before} - {cost} = {after}."))
            }
            Notice::CardGained { hero, card } => log.say(format!("{hero} gains {card}.")),
            Notice::CardTraded { hero, card } => log.say(format!("{hero} now has {card}.")),
            Notice::EffectSet { card, modifier: None } => {
                log.say(format!("{card} is not tracked: apply it from the card."))
            }
            Notice::EffectSet { card, modifier: Some(modifier) } => {
                log.say(format!("In missions, {card} gives {}.", modifier.describe()))
            }

            Notice::ImperialUpgradeBegun => log.add(LogKind::Round, "Imperial Upgrade Stage."),
            Notice::ClassCardBought { card, before, cost, after } => {
                log.say(format!("The Empire gains {card}: XP {before} - {cost} = {after}."))
            }
            Notice::ImperialRewardGained { card } => log.say(format!("The Empire gains {card}.")),
            Notice::AgendasDrawn(agendas) => log.say(format!("Agendas drawn: {}.", listed(agendas, "and"))),
            Notice::AgendaBought { before, cost, after } => {
                log.say(format!("The Empire buys an Agenda: influence {before} - {cost} = {after}."))
            }
            Notice::AgendaInHand { agenda } => {
                log.say(format!("{agenda} is in hand. Unless the card says to keep it secret, play it now."))
            }
            Notice::AgendaMissionRevealed { mission, forced: true } => {
                log.say(format!("{mission} is a forced mission."))
            }
            Notice::AgendaMissionRevealed { mission, forced: false } => {
                log.say(format!("{mission} is now an active side mission."))
            }
            Notice::AgendaPlayed { agenda, reminder } => {
                log.say(format!("The Empire plays the Agenda {agenda}. {reminder}"))
            }
            Notice::AgendaRetired { agenda, shuffled } => {
                let fate = if *shuffled { "is shuffled into the deck" } else { "is discarded" };
                log.say(format!("{} {fate}.", agenda.as_deref().unwrap_or("A secret Agenda")));
            }
            Notice::FigureReturned { figure } => {
                log.instruct(format!("Place {figure} at any active deployment point."))
            }
            Notice::PassedOver { mission } => log.instruct(format!(
                "The heroes have passed {mission} over. Follow the text on its Agenda card."
            )),
        }
    }
}
