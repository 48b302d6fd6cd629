//! How the blanks in commands about figures are filled.

use crate::assault::field::{Distributed, Field, HeroState, Stat};
use crate::base::Id;
use crate::base::names::Keyword;
use crate::base::text::{capitalised, slug};
use crate::content::Library;
use crate::content::cards::{Card, Condition, PlayMode, PowerToken};
use crate::view::{BlankPrompt, Choice, Input, Known, Paint};

pub fn card_choice(card: &Card) -> Choice {
    let traits = if card.traits.is_empty() { card.affiliation.to_string() } else { card.traits.join(", ") };
    Choice::new(&card.id, card.full_title()).detail(format!("cost {}, {traits}", card.cost))
}

/// The first letter of a keyword, which is its key.
pub fn initial(keyword: impl Keyword) -> char {
    keyword.word().chars().next().unwrap_or(' ')
}

impl Field {
    /// The values of a figure that `set` offers.
    pub fn settable(&self) -> Vec<Choice> {
        let with_heroes = !self.heroes.is_empty();
        let choice = |stat: &Stat| {
            let blank = if *stat == Stat::State { "state" } else { "number" };
            Choice::new(format!("{stat} {{figures}} {{{blank}}}"), format!("a figure's {stat}"))
        };
        Stat::ALL.iter().filter(|stat| with_heroes || !stat.is_for_heroes()).map(choice).collect()
    }

    /// Who a command is most likely for, while somebody is acting.
    fn known_actor(&self, words: &[String]) -> Option<Known> {
        let [verb] = words else { return None };
        let acting = self.acting_figures(false);
        match verb.as_str() {
            "action" => Some(Known::OnlyActing(acting)),
            "use" | "test" | "rest" | "crate" | "boon" => Some(Known::Acting(acting)),
            _ => None,
        }
    }

    pub fn blank_prompt(&self, name: &str, words: &[String], library: &Library) -> Option<BlankPrompt> {
        // `modify add red` names no figure, however its words may be read.
        let named = words
            .get(1)
            .filter(|_| !matches!(words[0].as_str(), "modify" | "declare"))
            .map_or("", String::as_str);
        let figures: Vec<Id> = named.split(',').filter_map(|typed| self.find_figure(typed).ok()).collect();
        let figures = || figures.iter().filter_map(|id| self.figures.get(id));
        Some(match name {
            "figures" => BlankPrompt::new("which figure?", Input::MarkedRows),
            "groups" => BlankPrompt::new("which group?", Input::MarkedRows),
            "figure" | "group" | "hero" => {
                BlankPrompt::new(format!("which {name}?"), Input::Row).knowing(self.known_actor(words))
            }
            "shares" => BlankPrompt::new("press a label once for each that it gets", Input::RowList),
            "condition" => {
                let choices = Condition::ALL.iter().map(|condition| {
                    let held = figures().next().is_some() && figures().all(|figure| figure.has(*condition));
                    let (sign, label) = if held {
                        ('-', format!("end {}", capitalised(condition)))
                    } else {
                        ('+', capitalised(condition))
                    };
                    Choice::new(format!("{sign}{condition}"), label).on(initial(*condition))
                });
                BlankPrompt::new("which condition?", Input::Keys(choices.collect()))
            }
            "token" => {
                let gains = PowerToken::ALL
                    .iter()
                    .map(|token| Choice::new(format!("+{token}"), token.word()).on(initial(*token)));
                let held = PowerToken::ALL
                    .iter()
                    .filter(|token| figures().any(|figure| figure.tokens.contains(token)));
                let drops = held.map(|token| {
                    Choice::new(format!("-{token}"), format!("discard {token}"))
                        .on(initial(*token).to_ascii_uppercase())
                });
                BlankPrompt::new("which token?", Input::Keys(gains.chain(drops).collect()))
            }
            "card-use" => BlankPrompt::new(
                "how?",
                Input::Keys(vec![
                    Choice::word("exhaust").on('e'),
                    Choice::word("deplete").on('d'),
                    Choice::word("ready").on('r'),
                ]),
            ),
            "type" => BlankPrompt::keywords("which token?", PowerToken::ALL),
            "state" => BlankPrompt::keywords("which side of the sheet?", HeroState::ALL),
            "thing" => BlankPrompt::keywords("of what?", Distributed::ALL),
            "sticker" => {
                let colours = Paint::ALL.iter().map(|paint| Choice::word(paint.word()));
                BlankPrompt::pick(
                    "which sticker?",
                    colours.chain([Choice::new("{text}", "a number or word"), Choice::new("", "none")]),
                )
            }
            "mark" => BlankPrompt::new("what marks it? (nothing removes the mark)", Input::Text),
            "reminder" => BlankPrompt::new("your reminder (nothing removes it)", Input::Text),
            "ability" => BlankPrompt::new(
                "which ability?",
                Input::Search(
                    self.ability_names().into_iter().map(|name| Choice::new(slug(name), name)).collect(),
                ),
            ),
            "addition" => BlankPrompt::pick(
                "what?",
                [
                    Choice::new("card {card} {side}", "a Deployment card"),
                    Choice::new(
                        "figure {name} {side} {health} defense {defense} {attack-dice}",
                        "a custom figure",
                    ),
                    Choice::new("object {name} {health} defense {defense} block {blocks}", "an object"),
                ]
                .into_iter()
                .chain((self.mode == PlayMode::Campaign).then(|| {
                    Choice::new(
                        "object Door {health} defense {defense} block {blocks} door {any-door}",
                        "a door that can be attacked",
                    )
                })),
            ),
            "health" => BlankPrompt::new("its Health", Input::Word),
            "blocks" => BlankPrompt::digit("fixed blocks?", 0..=9),
            "defense" => BlankPrompt::pick(
                "defense dice?",
                ["none", "black", "white", "black,white", "black,black"].map(Choice::word),
            ),
            "attack-dice" => BlankPrompt::pick(
                "its attack?",
                [
                    Choice::new("", "none"),
                    Choice::new("melee {dice}", "melee"),
                    Choice::new("ranged {dice}", "ranged"),
                ],
            ),
            "dice" => BlankPrompt::new("dice, such as blue,green", Input::Word),
            "card" => {
                let owned = library.collection();
                let cards = library.cards().values().filter(|card| {
                    owned.owns_any(&card.products) && card.figures.is_some() && card.serves_in(self.mode)
                });
                BlankPrompt::new("which card?", Input::Search(cards.map(|card| card_choice(card)).collect()))
            }
            "target" if words.first().is_some_and(|verb| verb == "attack") => {
                let shortlist = self.find_figure(named).ok().and_then(|attacker| self.targets_of(attacker));
                let nearest = shortlist.iter().flatten().find_map(|choice| Id::parse(&choice.template));
                BlankPrompt {
                    shortlist,
                    ..self.attack_blank_prompt(name, None, library)?.knowing(nearest.map(Known::Likely))
                }
            }
            _ => {
                return self
                    .board_blank_prompt(name, words)
                    .or_else(|| self.attack_blank_prompt(name, figures().next(), library));
            }
        })
    }
}
