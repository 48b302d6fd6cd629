//! How the blanks in a skirmish's commands are filled.

use crate::assault::skirmish::flow::Query;
use crate::assault::skirmish::{SIDES, Skirmish};
use crate::base::Seat;
use crate::base::names::Keyword;
use crate::content::Library;
use crate::content::command_cards::{CommandCard, CommandRule};
use crate::content::skirmishes::Scoring;
use crate::view::{BlankPrompt, Choice, Input};

pub fn rate(scoring: &Scoring) -> String {
    scoring.vps.map_or("see the card".into(), |vps| format!("{} each", crate::base::text::counted(vps, "VP")))
}

fn playable(card: &CommandCard) -> Choice {
    let blank = match card.rule {
        Some(CommandRule::SameNameFollows(_) | CommandRule::ReadyOther(_)) => " {group}",
        Some(CommandRule::PayOffDamage) => " {amount}",
        _ => "",
    };
    Choice::new(format!("{}{blank}", card.id), &card.name).detail(&card.restriction)
}

pub fn blank_prompt(
    skirmish: &Skirmish,
    name: &str,
    words: &[String],
    library: &Library,
) -> Option<BlankPrompt> {
    let asked = skirmish.questions.first().and_then(|question| match question.query {
        Query::Discard(side) | Query::Veteran(side) => Some(side),
        _ => None,
    });
    let side = words
        .get(1)
        .and_then(|word| Seat::parse_among(word, "side", &SIDES).ok())
        .or(asked)
        .unwrap_or(SIDES[0]);
    let hand = || skirmish.player(side).hand.iter().filter_map(|id| skirmish.command_cards.get(id));
    Some(match name {
        "amount" if words.first().is_some_and(|verb| verb == "draw") => {
            let counts = ('1'..='9').map(|digit| Choice::new(digit, format!("draw {digit}")).on(digit));
            BlankPrompt::new(
                "how many?",
                Input::Keys(counts.chain([Choice::new("{number}", "more").on('0')]).collect()),
            )
        }
        "payee" => BlankPrompt::then(side.opponent().word()),
        "boon" => BlankPrompt::pick(
            "which boon?",
            [Choice::new("move", "movement"), Choice::new("pierce", "Pierce on its next attack")],
        ),
        "award" => {
            let template = |number: usize, scoring: &Scoring| {
                format!("{number}{}", if scoring.vps.is_some() { "" } else { " {amount}" })
            };
            BlankPrompt::pick(
                "for what?",
                skirmish.scoring.iter().zip(1..).map(|(scoring, number)| {
                    Choice::new(template(number, scoring), &scoring.what).detail(rate(scoring))
                }),
            )
        }
        "command-card" if skirmish.holds_decks => {
            BlankPrompt::pick("which card?", hand().map(|card| playable(card))).kept_by(side)
        }
        "command-card" => {
            let owned = library.collection();
            let mut cards: Vec<_> =
                library.command_cards().values().filter(|card| owned.owns_any(&card.products)).collect();
            cards.sort_by_key(|card| card.rule.is_none());
            BlankPrompt::new(
                "which card?",
                Input::Search(cards.into_iter().map(|card| playable(card)).collect()),
            )
        }
        "held-card" => BlankPrompt::pick("which card?", hand().map(|card| Choice::new(&card.id, &card.name)))
            .kept_by(side),
        "own-group" => {
            let groups = skirmish.field.groups.values().filter(|group| group.side == side);
            BlankPrompt::pick("which group?", groups.map(|group| Choice::new(&group.name, &group.title)))
                .kept_by(side)
        }
        "value" => {
            let rates = skirmish
                .scoring
                .iter()
                .map(|scoring| format!("VPs for {}", scoring.what))
                .chain(["a new round-end scoring".into()]);
            let rates = rates.zip(1..).map(|(label, number): (String, i32)| {
                Choice::new(format!("rate {number} {{amount}}"), label)
            });
            let own = [
                Choice::new("round {number}", "round"),
                Choice::new("goal {number}", "VPs to win"),
                Choice::new("initiative {side}", "initiative"),
            ];
            BlankPrompt::pick("which value?", skirmish.field.settable().into_iter().chain(own).chain(rates))
        }
        _ => return None,
    })
}
