//! The wording of a skirmish's notices.

use crate::assault::skirmish::Notice;
use crate::base::Seat;
use crate::base::text::{counted, listed, only_if};
use crate::content::abilities::{CardMove, Pile};
use crate::content::skirmishes::SkirmishMission;
use crate::engine::LogKind;
use crate::view::{Log, Wording};

impl Wording for Notice {
    fn word(&self, log: &mut Log) {
        match self {
            Notice::Begun(None) => log.add(LogKind::Event, "A skirmish, with no mission."),
            Notice::Begun(Some(mission)) => {
                log.add(LogKind::Event, format!("{}, on the {} map.", mission.name, mission.map))
            }
            Notice::Fielded { side, cost, cards } => {
                log.say(format!("{} fields {cost} points: {}.", side.title(), listed(cards, "and")))
            }
            Notice::ListWarning { side, warning } => log.warn(format!("{} list: {warning}", side.title())),
            Notice::Initiative { side, by_lot } => {
                let why = only_if(*by_lot, " The armies cost the same, so it was drawn by lot.");
                log.say(format!("{} has the initiative.{why}", side.title()));
            }
            Notice::VeteranPicked(side) => log.say(format!("{} has picked a veteran.", side.title())),
            Notice::VeteranRevealed { side, group } => {
                log.say(format!("The veteran of {} is {group}.", side.title()))
            }
            Notice::Deployment { mission, first } => deployment(mission.as_deref(), *first, log),

            Notice::Passed { side, ready, opponents } => {
                log.say(format!("{} passes, with {ready} ready to {opponents}.", side.title()))
            }
            Notice::TimeCalled => {
                log.instruct("Time is called. Finish this round; the higher total then wins.")
            }
            Notice::AllReadied => log.say("All cards are readied."),
            Notice::RoundEndRules(mission) => {
                log.add(LogKind::Event, format!("{}: end of the round.", mission.name));
                mission.round_end.iter().for_each(|text| log.instruct(text));
            }
            Notice::ProvisionalSet { side, banked, provisional } => {
                let total = banked + provisional;
                log.say(format!(
                    "{} VPs: {banked} banked + {provisional} provisional = {total}.",
                    side.title()
                ));
            }
            Notice::NothingScored { what } => log.say(format!("No VPs for {what}.")),
            Notice::BoonHandedOver(side) => {
                log.say(format!("{} hands {} a mission token.", side.title(), side.opponent().title()))
            }
            Notice::MovementGained { figure, points } => {
                log.instruct(format!("{figure} gains {points} movement points."))
            }

            Notice::DrawAtTable { side, count } => {
                log.instruct(format!("{} draws {}.", side.title(), counted(count, "Command card")))
            }
            Notice::TerminalsControlled([first, second]) => {
                log.say(format!("Terminals controlled: {first} by P1, and {second} by P2."))
            }
            Notice::RoundDrawAtTable => {
                log.instruct("Each player draws 1 Command card, and 1 more for each terminal controlled.")
            }
            Notice::DiscardTopAtTable { side, count } => {
                log.instruct(format!(
                    "{} discards the top {} of the Command deck.",
                    side.title(),
                    counted(count, "card")
                ));
            }
            Notice::Drew { side, count, left } => {
                log.say(format!(
                    "{} draws {}; {left} left in the deck.",
                    side.title(),
                    counted(count, "Command card")
                ));
            }
            Notice::CardsDrawn(cards) => log.say(format!("Drawn: {}.", listed(cards, "and"))),
            Notice::DiscardedTop { side, cards } => {
                log.say(format!(
                    "{} discards {} from the top of the deck.",
                    side.title(),
                    listed(cards, "and")
                ));
            }
            Notice::Discarded { side, card } => log.say(format!("{} discards {card}.", side.title())),
            Notice::OpeningDraw { ability, side, draws, discards } => {
                log.instruct(format!(
                    "{ability}: {} draws {draws} more, then discards {discards}.",
                    side.title()
                ));
            }
            Notice::TakenBack { side, card } => log.instruct(format!("{} takes {card} back.", side.title())),
            Notice::NoDraw(side) => log.say(format!("{} cannot draw cards this round.", side.title())),
            Notice::Shuffled { side, is_at_table } => {
                log.add(kind(*is_at_table), format!("{} shuffles the Command deck.", side.title()))
            }
            Notice::Looks { viewer, owner, pile, count, is_at_table } => {
                let part = only_if(*count < CardMove::ALL, format!("the top {count} of "));
                log.add(
                    kind(*is_at_table),
                    format!("{} looks at {part}{}'s {pile}.", viewer.title(), owner.title()),
                )
            }
            Notice::CardsSeen { owner, pile, cards } => {
                let order = only_if(*pile == Pile::Deck, ", from the top");
                log.say(format!("{}'s {pile}{order}: {}.", owner.title(), listed(cards, "and")))
            }
            Notice::MoveAtTable { side, cards } => {
                log.instruct(format!("{}: {}.", side.title(), cards.summary()))
            }
            Notice::CardsMoved { owner, from, to, count, cards } => {
                let cards = if cards.is_empty() { counted(count, "card") } else { listed(cards, "and") };
                log.say(moved(owner.title(), *from, *to, &cards))
            }
            Notice::SeenInSecret(side) => {
                log.instruct(format!("{} reads it in the log, after `secrets`.", side.title()))
            }
            Notice::TokenDropped { figure, token, count } => log.instruct(format!(
                "{figure} drops {} in its space.",
                counted(count, &format!("{token} token"))
            )),
            Notice::NothingMoved(name) => log.say(format!("{name}: no card moves.")),
            Notice::NotCarriedOut { card, why } => {
                log.warn(format!("{card} is left to the table to carry out. {why}"))
            }
            Notice::Cancelled(card) => log.say(format!("{card} is cancelled, and has no effect.")),
            Notice::PassedOn { card, group } => log.say(format!("{card} goes on {group}.")),
            Notice::PassingSet { side, passes: true } => {
                log.say(format!("{} now passes by itself on cards and attacks.", side.title()))
            }
            Notice::PassingSet { side, .. } => {
                log.say(format!("{} is asked about every card and attack.", side.title()))
            }
            Notice::PlayerNamed { side, name } => log.say(format!("{} is {name}.", side.title())),
            Notice::CardSetChosen(note) => log.warn(note),
            Notice::Deployed => log.say("Both armies are deployed, and the players take up their hands."),
            Notice::ByHand(text) => log.instruct(text),
            Notice::PiecePlaced(title) => log.instruct(format!("Put {title} on the map.")),
            Notice::NoPieceLeft(name) => log.say(format!("No {name} is left to place.")),
            Notice::Picked(side) => log.say(format!("{} has made a secret pick.", side.title())),
            Notice::PickRevealed(marker) => {
                log.say(format!("Its face-down token is turned up: {}.", crate::base::text::spaced(marker)))
            }
            Notice::GroupMovement { points } => {
                log.instruct(format!(
                    "That figure, and each friend like it beside it, gains {}.",
                    counted(points, "movement point")
                ));
            }
        }
    }
}

fn kind(is_at_table: bool) -> LogKind {
    if is_at_table { LogKind::Instruction } else { LogKind::Plain }
}

fn moved(owner: &str, from: Pile, to: Pile, cards: &str) -> String {
    match (from, to) {
        (Pile::Hand, Pile::Discards) => format!("{owner} discards {cards}."),
        (Pile::Hand, Pile::Hand) => format!("Picked out in {owner}'s hand: {cards}."),
        (Pile::Deck, Pile::Deck) => format!("On top of {owner}'s deck: {cards}."),
        (_, Pile::Borrowed | Pile::Copied) => {
            format!("{cards} can be played once this round, from {owner}'s {from}.")
        }
        (_, Pile::Hand | Pile::Discards) => format!("From {owner}'s {from} to the {to}: {cards}."),
        (_, Pile::Deck) => format!("From {owner}'s {from} to the top of the deck: {cards}."),
        (_, Pile::Shuffled) => format!("From {owner}'s {from} into the deck: {cards}."),
        (_, Pile::Bottom | Pile::Box) => format!("From {owner}'s {from} to {to}: {cards}."),
    }
}

fn deployment(mission: Option<&SkirmishMission>, first: Seat, log: &mut Log) {
    for text in mission.iter().flat_map(|mission| mission.setup.iter().chain(&mission.rules)) {
        log.instruct(text);
    }
    if mission.is_some_and(|mission| mission.outline) {
        log.instruct("This mission is an outline: Holotable offers its scoring, and the card decides.");
    }
    let (first, second) = (first.title(), first.opponent().title());
    log.instruct(match mission.and_then(|mission| mission.deployment.as_ref()) {
        Some(text) => format!("{first} picks a deployment zone and starts. {text}"),
        None => format!(
            "{first} picks a deployment zone and deploys everything; then {second} deploys in the other."
        ),
    });
}
