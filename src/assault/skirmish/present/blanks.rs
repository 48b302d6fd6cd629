//! How the blanks in a skirmish's commands are filled.

use crate::assault::skirmish::flow::Query;
use crate::assault::skirmish::{SIDES, Skirmish};
use crate::base::Seat;
use crate::base::names::Keyword;
use crate::content::Library;

use crate::content::skirmishes::Scoring;
use crate::view::{BlankPrompt, Choice, Input};

pub fn rate(scoring: &Scoring) -> String {
    scoring.vps.map_or("see the card".into(), |vps| format!("{} each", crate::base::text::counted(vps, "VP")))
}

pub fn blank_prompt(
    skirmish: &Skirmish,
    name: &str,
    words: &[String],
    library: &Library,
) -> Option<BlankPrompt> {
    let asked = skirmish.questions.first().and_then(|question| match question.query {
        Query::Discard(side) | Query::Veteran(side) | Query::Move(side) => Some(side),
        _ => None,
    });
    let side = words
        .get(1)
        .and_then(|word| Seat::parse_among(word, "side", &SIDES).ok())
        .or(asked)
        .unwrap_or(SIDES[0]);
    let is_playing = words.first().is_some_and(|verb| verb == "play" || verb == "announce");
    let hand = || {
        skirmish
            .player(side)
            .hand
            .iter()
            .filter(|_| !skirmish.is_deploying)
            .filter_map(|id| skirmish.command_cards.get(id))
    };
    Some(match name {
        "amount" if words.first().is_some_and(|verb| verb == "draw") => {
            let counts = ('1'..='9').map(|digit| Choice::new(digit, format!("draw {digit}")).on(digit));
            BlankPrompt::new(
                "how many?",
                Input::Keys(counts.chain([Choice::new("{number}", "more").on('0')]).collect()),
            )
        }
        "count:for-P2" => {
            let most = skirmish.most_left_for_second(words.get(1)?.parse().ok()?)?.min(9);
            let digits = ('0'..='9').take(most as usize + 1).map(|digit| Choice::new(digit, "").on(digit));
            BlankPrompt::new(
                "how many for P2?",
                Input::Keys(digits.chain([Choice::new("{number}", "more").on('+')]).collect()),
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
        "command-card" => skirmish.card_prompt(side, library),
        "card-way" | "ability-user" | "ability-choice" | "picks" if is_playing => {
            skirmish.playing_prompt(name, side, words, library)?
        }
        "moved-card" => {
            let among = skirmish
                .moving
                .iter()
                .flat_map(|moving| &moving.among)
                .filter_map(|id| skirmish.command_cards.get(id));
            let choices = among.map(|card| {
                Choice::new(&card.id, &card.name)
                    .detail(format!("cost {}", card.cost))
                    .about(skirmish.about(card))
            });
            let prompt = BlankPrompt::pick("which card?", choices);
            if skirmish.holds_decks { prompt.kept_by(side) } else { prompt }
        }
        "handling" => BlankPrompt::menu(
            "what?",
            [
                ("show", "show the hand"),
                ("look {amount}", "look at the top"),
                ("search", "search the deck"),
                ("return", "discard to hand"),
                ("recycle", "discard to deck"),
                ("top", "hand to top"),
                ("bottom", "hand to bottom"),
                ("shuffle", "shuffle"),
            ],
        ),
        "picked-group" => {
            let groups = skirmish.field.groups.values().filter(|group| group.side == side);
            let none = skirmish
                .open_pick(side)
                .filter(|(_, pick)| pick.optional)
                .map(|_| Choice::new("none", "none"));
            BlankPrompt::pick(
                "which group?",
                groups.map(|group| Choice::new(&group.name, &group.title)).chain(none),
            )
            .kept_by(side)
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
