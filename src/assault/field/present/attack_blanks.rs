//! How the blanks in the commands of attacks and tests are filled.

use super::blanks::initial;
use crate::assault::field::abilities::Surroundings;
use crate::assault::field::attack::Attack;
use crate::assault::field::{Field, Figure, FigureAction};
use crate::base::names::Keyword;
use crate::base::text::{joined, slug, spaced};
use crate::content::Library;
use crate::content::abilities::costs_text;
use crate::content::cards::{Attribute, Condition, Weapon};
use crate::dice::assault::Die;
use crate::dice::assault::Symbols;
use crate::view::{BlankPrompt, Choice, Input, Known};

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

/// The menu of changes. A standing modifier takes several in a row; one for an attack takes one.
fn changes_menu(standing: bool) -> BlankPrompt {
    let more = if standing { " {changes}" } else { "" };
    let item =
        |key: char, label: &str, template: &str| Choice::new(format!("{template}{more}"), label).on(key);
    let amount = |(key, word): (char, &str)| item(key, &spaced(word), &format!("{word} {{change}}"));
    let symbols = [
        ('d', "damage"),
        ('s', "surge"),
        ('a', "accuracy"),
        ('p', "pierce"),
        ('b', "block"),
        ('e', "evade"),
        ('o', "dodge"),
        ('B', "blast"),
        ('C', "cleave"),
        ('R', "recover"),
    ];
    let mut choices: Vec<Choice> =
        symbols.into_iter().chain([('r', "rerolls"), ('f', "defense-rerolls")]).map(amount).collect();
    choices.extend([
        item('+', "add a die", "add {die}"),
        item('-', "remove a die", "remove {die}"),
        item('c', "condition", "condition {keyword}"),
        item('l', "Reach", "reach"),
    ]);
    if standing {
        choices.extend([('h', "health"), ('n', "endurance"), ('m', "speed")].map(amount));
        choices.extend([
            item('w', "one weapon only", "weapon {carried}"),
            item('u', "surge ability (its cost, then what it gives)", "ability {amount}"),
        ]);
        choices.push(Choice::new("", "finished").on('.'));
    } else {
        choices.push(item('u', "surge ability", "ability {amount} {adjustment}"));
    }
    BlankPrompt::new("what changes?", Input::Keys(choices))
}

impl Field {
    /// A die that no free reroll covers is rerolled with the offer that does.
    fn reroll_choices(&self, attack: &Attack) -> Vec<Choice> {
        let (pool, offers) = (self.pool(attack).unwrap_or_default(), self.offers(Surroundings::RICH, false));
        let left = attack.matchup_now(&pool);
        let dice = attack.dice.iter().zip(1..).map(|(thrown, number): (_, i32)| {
            let face = thrown.symbols().map(Symbols::describe).unwrap_or_default();
            let is_free = (if thrown.die.is_attack() { left.attack_rerolls } else { left.defense_rerolls })
                > 0
                || left.rerolls.iter().any(|reroll| {
                    reroll.most.is_some() && thrown.shown().is_some_and(|face| reroll.scope.covers(face))
                });
            match self.offer_to_reroll(thrown, &offers).filter(|_| !is_free) {
                Some(case) => Choice::new(
                    format!("{number} with {}", case.source.full_id()),
                    thrown.die.word(),
                )
                .detail(format!(
                    "{face}; {}",
                    [case.source.name(), &costs_text(&case.ability().cost)].join(", ").trim_end_matches(", ")
                )),
                None => Choice::new(number.to_string(), thrown.die.word()).detail(face),
            }
        });
        let together = pool.particular.iter().enumerate().filter_map(|(index, (_, name))| {
            Some(Choice::new(joined(attack.all_for(&pool, index)?, ","), "all").detail(name))
        });
        dice.chain(together).collect()
    }

    /// `named` is the first figure in the command so far.
    pub(super) fn attack_blank_prompt(
        &self,
        name: &str,
        named: Option<&Figure>,
        library: &Library,
    ) -> Option<BlankPrompt> {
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
            // With one kind of token, the key spends it, and then keeps it after all.
            let is_spent =
                attack.is_some_and(|attack| if attacking { attack.spend } else { attack.resist }.is_some());
            let only = held
                .first()
                .filter(|_| held.len() == 1)
                .map(|token| if is_spent { "none" } else { token.word() });
            let choices = held.into_iter().map(|token| Choice::word(token.word()).on(initial(*token)));
            BlankPrompt::new(
                "which token?",
                Input::Keys(choices.chain([Choice::word("none").on('n')]).collect()),
            )
            .knowing(only.map(|word| Known::Choice(word.into())))
        };
        Some(match name {
            "attacker" => BlankPrompt::new("who attacks?", Input::Row)
                .knowing(Some(Known::Acting(self.acting_figures(true)))),
            "target" => BlankPrompt::new("against whom?", Input::Row),
            "picked" => BlankPrompt::new("press the label of each", Input::RowList),
            "victims" => BlankPrompt::new("press the label of each that is hit", Input::RowList),
            "attack-token" => token(true),
            "defense-token" => token(false),
            "declaration" => BlankPrompt::pick(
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
            "carried" => BlankPrompt::pick("which weapon?", carried(figure)),
            "weapon" => {
                let owned = library.collection();
                let items = library
                    .items()
                    .values()
                    .filter(|item| owned.owns(&item.product))
                    .filter_map(|item| Some(weapon_choice(item.id.clone(), item.weapon.as_ref()?)));
                let starting =
                    figure.and_then(|figure| self.hero_of(figure)).into_iter().flat_map(|hero| &hero.weapons);
                BlankPrompt::new(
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
                BlankPrompt::pick("and the old one?", drops.chain([Choice::new("", "as well")]))
            }
            "face" => BlankPrompt::digit("which face?", 1..=6),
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
                BlankPrompt::then(joined(
                    symbols.iter().map(|symbol| format!("{symbol} {{count:{symbol}}}")),
                    " ",
                ))
            }
            "rolled-die" => BlankPrompt::pick(
                "which die?",
                attack.map(|attack| self.reroll_choices(attack)).unwrap_or_default(),
            ),
            "surge" => BlankPrompt::pick(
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
                BlankPrompt::pick("spend a style token on what?", uses.map(choice))
            }
            "adjustment" => changes_menu(false),
            "changes" => changes_menu(true),
            "modifier" => {
                let held = figure.into_iter().flat_map(|figure| &figure.modifiers);
                let held: Vec<Choice> = held
                    .map(|modifier| {
                        Choice::new(slug(&modifier.name), format!("replace or remove {}", modifier.name))
                    })
                    .collect();
                if held.is_empty() {
                    BlankPrompt::new("the card's name", Input::Word)
                } else {
                    BlankPrompt::pick(
                        "which?",
                        std::iter::once(Choice::new("{name}", "a new one")).chain(held),
                    )
                }
            }
            "die" => BlankPrompt::keywords("which die?", Die::ALL),
            "keyword" => BlankPrompt::keywords("which condition?", Condition::ALL),
            "attribute" => BlankPrompt::new(
                "which attribute?",
                Input::Keys(
                    Attribute::ALL
                        .iter()
                        .map(|attribute| Choice::word(attribute.word()).on(initial(*attribute)))
                        .collect(),
                ),
            ),
            "successes" => BlankPrompt::pick(
                "how many successes are needed?",
                (1..=9).map(|count| {
                    Choice::new(if count == 1 { String::new() } else { format!("need {count} {{bank}}") }, "")
                }),
            ),
            "bank" => {
                let known = self.banked.iter().map(|(object, count)| {
                    Choice::new(format!("on {object}"), spaced(object)).detail(format!("{count} banked"))
                });
                BlankPrompt::pick(
                    "on an object?",
                    known.chain([Choice::new("on {name}", "name the object"), Choice::new("", "no object")]),
                )
            }
            "action" => BlankPrompt::new(
                "which action?",
                Input::Keys(
                    FigureAction::ALL
                        .iter()
                        .zip("mipdbus".chars())
                        .filter(|(action, _)| named.is_none_or(|figure| action.is_open_to(figure)))
                        .map(|(action, key)| Choice::word(action.word()).on(key))
                        .collect(),
                ),
            ),
            _ => return None,
        })
    }
}
