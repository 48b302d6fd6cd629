//! How the blanks in the commands of attacks and tests are filled.

use super::roll::symbols_text;
use crate::assault::field::actions::Action;
use crate::assault::field::asks::initial;
use crate::assault::field::modifier::ask_changes;
use crate::assault::field::{Field, Figure};
use crate::base::names::Keyword;
use crate::base::text::{joined, slug};
use crate::content::Library;
use crate::content::cards::{Attribute, Condition, Weapon};
use crate::dice::assault::Die;
use crate::view::{Ask, Choice, Input};

fn weapon_choice(id: String, weapon: &Weapon) -> Choice {
    Choice::new(id, &weapon.name).detail(format!(
        "{} {}",
        if weapon.ranged { "ranged" } else { "melee" },
        joined(&weapon.dice, " ")
    ))
}

fn carried(figure: Option<&Figure>) -> impl Iterator<Item = Choice> {
    figure
        .into_iter()
        .flat_map(|figure| &figure.weapons)
        .map(|weapon| weapon_choice(slug(&weapon.name), weapon))
}

impl Field {
    /// `named` is the first figure in the command so far.
    pub(in crate::assault::field) fn ask_in_attack(
        &self,
        name: &str,
        named: Option<&Figure>,
        library: &Library,
    ) -> Option<Ask> {
        let attack = self.attack().ok();
        let figure = named.or(attack.and_then(|attack| self.figures.get(&attack.attacker)));
        let token = |attacking: bool| {
            let holder = attack.and_then(|attack| {
                self.figures.get(if attacking { &attack.attacker } else { &attack.target })
            });
            let mut held: Vec<_> = holder
                .iter()
                .flat_map(|figure| &figure.tokens)
                .filter(|token| token.is_attack() == attacking)
                .collect();
            held.dedup();
            let choices = held.into_iter().map(|token| Choice::word(token.word()).on(initial(*token)));
            Ask::new("which token?", Input::Keys(choices.chain([Choice::word("none").on('n')]).collect()))
        };
        Some(match name {
            "attacker" => Ask::new("who attacks?", Input::Row),
            "target" => Ask::new("against whom?", Input::Row),
            "victims" => Ask::new("press the label of each that is hit", Input::RowList),
            "attack-token" => token(true),
            "defense-token" => token(false),
            "declaration" => Ask::pick(
                "what?",
                [
                    ("range {amount}", "range"),
                    ("target {target}", "target"),
                    ("weapon {weapon}", "weapon"),
                    ("spend {attack-token}", "attacker's token"),
                    ("resist {defense-token}", "defender's token"),
                    ("free", "costs no action"),
                ]
                .map(|(template, label)| Choice::new(template, label)),
            ),
            "carried" => Ask::pick("which weapon?", carried(figure)),
            "weapon" => {
                let owned = library.collection();
                let items = library
                    .items
                    .values()
                    .filter(|item| owned.owns(&item.product))
                    .filter_map(|item| Some(weapon_choice(item.id.clone(), item.weapon.as_ref()?)));
                let starting =
                    figure.and_then(|figure| self.hero_of(figure)).into_iter().flat_map(|hero| &hero.weapons);
                Ask::new(
                    "which weapon?",
                    Input::Search(
                        starting
                            .map(|weapon| weapon_choice(slug(&weapon.name), weapon))
                            .chain(items)
                            .collect(),
                    ),
                )
            }
            "instead" => {
                let drops = carried(figure).map(|choice| {
                    Choice::new(format!("drop {}", choice.template), format!("in place of {}", choice.label))
                });
                Ask::pick("and the old one?", drops.chain([Choice::new("", "as well")]))
            }
            "face" => Ask::digit("which face?", 1..=6),
            "totals" => {
                let pool = attack.and_then(|attack| self.pool(attack).ok()).unwrap_or_default();
                let mut symbols = vec!["damage", "surge"];
                symbols.extend(attack.is_some_and(|attack| attack.weapon.ranged).then_some("accuracy"));
                symbols.extend(
                    pool.dice
                        .iter()
                        .any(|die| !die.is_attack())
                        .then_some(["block", "evade"])
                        .into_iter()
                        .flatten(),
                );
                symbols.extend(pool.dice.contains(&Die::White).then_some("dodge"));
                Ask::then(joined(symbols.iter().map(|symbol| format!("{symbol} {{count:{symbol}}}")), " "))
            }
            "rolled-die" => {
                let dice = attack.into_iter().flat_map(|attack| &attack.dice).zip(1..);
                Ask::pick(
                    "which die?",
                    dice.map(|(thrown, number): (_, i32)| {
                        Choice::new(number.to_string(), thrown.die.word())
                            .detail(thrown.symbols().map(symbols_text).unwrap_or_default())
                    }),
                )
            }
            "surge" => Ask::pick(
                "which?",
                [Choice::word("best"), Choice::word("none"), Choice::new("{amount}", "by number")],
            ),
            "style-use" => {
                let uses = self.style_uses(attack?).into_iter();
                let choice = |style: &crate::content::heroes::StyleUse| {
                    let changes = style
                        .gives
                        .amounts()
                        .into_iter()
                        .filter(|(_, amount)| *amount != 0)
                        .map(|(word, amount)| format!("{word} {amount}"));
                    Choice::new(
                        format!("style 1 {}", joined(changes, " ")),
                        joined(style.gives.phrases(), ", "),
                    )
                    .detail(&style.card)
                };
                Ask::pick("spend a style token on what?", uses.map(choice))
            }
            "adjustment" => ask_changes(false),
            "changes" => ask_changes(true),
            "modifier" => {
                let held = figure.into_iter().flat_map(|figure| &figure.modifiers);
                let held: Vec<Choice> = held
                    .map(|modifier| {
                        Choice::new(slug(&modifier.name), format!("replace or remove {}", modifier.name))
                    })
                    .collect();
                if held.is_empty() {
                    Ask::new("the card's name", Input::Word)
                } else {
                    Ask::pick("which?", std::iter::once(Choice::new("{name}", "a new one")).chain(held))
                }
            }
            "die" => Ask::keywords("which die?", Die::ALL),
            "keyword" => Ask::keywords("which condition?", Condition::ALL),
            "attribute" => Ask::new(
                "which attribute?",
                Input::Keys(
                    Attribute::ALL
                        .iter()
                        .map(|attribute| Choice::word(attribute.word()).on(initial(*attribute)))
                        .collect(),
                ),
            ),
            "successes" => Ask::pick(
                "how many successes are needed?",
                (1..=9).map(|count| {
                    Choice::new(if count == 1 { String::new() } else { format!("need {count} {{bank}}") }, "")
                }),
            ),
            "bank" => {
                let known = self.banked.iter().map(|(object, count)| {
                    Choice::new(format!("on {object}"), object).detail(format!("{count} banked"))
                });
                Ask::pick(
                    "on an object?",
                    known.chain([Choice::new("on {name}", "name the object"), Choice::new("", "no object")]),
                )
            }
            "action" => Ask::new(
                "which action?",
                Input::Keys(
                    Action::ALL
                        .iter()
                        .zip("mipdbus".chars())
                        .map(|(action, key)| Choice::word(action.word()).on(key))
                        .collect(),
                ),
            ),
            _ => return None,
        })
    }
}
