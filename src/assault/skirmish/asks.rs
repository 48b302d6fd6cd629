//! How the blanks in a skirmish's commands are filled, and its open questions.

use super::flow::Query;
use super::{SIDES, Skirmish};
use crate::base::Seat;
use crate::base::names::Keyword;
use crate::content::Library;
use crate::content::command_cards::{CommandCard, CommandRule};
use crate::content::skirmishes::Scoring;
use crate::view::{Ask, Choice, Dialog, Input, Offer, line};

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

pub fn ask(skirmish: &Skirmish, name: &str, words: &[String], library: &Library) -> Option<Ask> {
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
        "payee" => Ask::then(side.opponent().word()),
        "boon" => Ask::pick(
            "which boon?",
            [Choice::new("move", "movement"), Choice::new("pierce", "Pierce on its next attack")],
        ),
        "award" => {
            let template = |number: usize, scoring: &Scoring| {
                format!("{number}{}", if scoring.vps.is_some() { "" } else { " {amount}" })
            };
            Ask::pick(
                "for what?",
                skirmish.scoring.iter().zip(1..).map(|(scoring, number)| {
                    Choice::new(template(number, scoring), &scoring.what).detail(rate(scoring))
                }),
            )
        }
        "command-card" if skirmish.holds_decks => {
            Ask::pick("which card?", hand().map(|card| playable(card))).kept_by(side)
        }
        "command-card" => {
            let owned = library.collection();
            let mut cards: Vec<_> =
                library.command_cards.values().filter(|card| owned.owns_any(&card.products)).collect();
            cards.sort_by_key(|card| card.rule.is_none());
            Ask::new("which card?", Input::Search(cards.into_iter().map(|card| playable(card)).collect()))
        }
        "held-card" => {
            Ask::pick("which card?", hand().map(|card| Choice::new(&card.id, &card.name))).kept_by(side)
        }
        "own-group" => {
            let groups = skirmish.field.groups.values().filter(|group| group.side == side);
            Ask::pick("which group?", groups.map(|group| Choice::new(&group.name, &group.title)))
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
            Ask::pick("which value?", skirmish.field.settable().into_iter().chain(own).chain(rates))
        }
        _ => return None,
    })
}

/// Digits that answer for the first player, and go on to ask about the second.
fn count_offers(most: i32) -> Vec<Offer> {
    [
        Offer::digits(most, "P1's count, then P2's", "answer # {count:for-P2}"),
        vec![Offer::enter("none for either", "done")],
    ]
    .concat()
}

impl Skirmish {
    pub(super) fn own_dialog(&self) -> Option<Dialog> {
        let question = self.questions.first()?;
        let (kind, owner, title, text, offers) = match question.query {
            Query::Initiative(side) => {
                let offers = SIDES.iter().zip('1'..).map(|(side, key)| {
                    Offer::key(key, format!("{} has it", side.title()), format!("answer {side}"))
                });
                (
                    "initiative",
                    Some(side),
                    "Initiative",
                    "The cheaper army chooses who has the initiative in round 1.".into(),
                    offers.collect(),
                )
            }
            Query::Veteran(side) => (
                "veteran",
                Some(side),
                "Veteran",
                "Pick one of your groups in secret. Both picks are shown together.".into(),
                vec![Offer::enter("pick", "answer {own-group}")],
            ),
            Query::Discard(side) => (
                "discard",
                Some(side),
                "Discard",
                "Discard one Command card from your hand.".into(),
                vec![Offer::enter("pick", "answer {held-card}")],
            ),
            Query::Terminals => (
                "terminals",
                None,
                "Command cards",
                "How many terminals does each side control? Each draws 1 card, and 1 for each.".into(),
                count_offers(9),
            ),
            Query::Scoring(index) => {
                let scoring = self.scoring.get(index)?;
                let outline = if self.mission.as_ref().is_some_and(|mission| mission.outline) {
                    " This is an outline: the card decides."
                } else {
                    ""
                };
                let mut offers = count_offers(scoring.of.unwrap_or(9));
                offers.push(Offer::key('=', "change the VPs", format!("set rate {} {{amount}}", index + 1)));
                (
                    "scoring",
                    None,
                    "Round-end scoring",
                    format!("How many {} ({})?{outline}", scoring.what, rate(scoring)),
                    offers,
                )
            }
            Query::Strain { figure, side, amount } => {
                let keys = ('1'..='9').take(self.cancellable(side, amount) as usize);
                let offers = keys
                    .map(|key| Offer::key(key, format!("discard {key}"), format!("answer {key}")))
                    .chain([Offer::enter("all as damage", "done")]);
                let text = format!(
                    "{} suffers {amount} strain. Each card off the top of the Command deck cancels 1; the rest is damage.",
                    self.field.figures.get(&figure)?.title
                );
                ("strain", Some(side), "Strain", text, offers.collect())
            }
        };
        Some(Dialog {
            id: question.id,
            kind,
            owner,
            title: title.into(),
            lines: vec![line(text)],
            offers,
            ..Dialog::default()
        })
    }
}
