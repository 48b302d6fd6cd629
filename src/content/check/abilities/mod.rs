//! The faults of a card's abilities: dangling names, numbers out of range, and parts that can never act.

mod skirmish;

use super::Faults;
use crate::base::names::Keyword;
use crate::base::text::slug;
use crate::content::Library;
use crate::content::abilities::{
    AbilityKind, CardAbility, CardText, Check, Cost, Count, Deck, Dice, Does, Fit, Limit, Moment, Who, Whose,
    Wielding,
};
use crate::content::script::Effect;
use std::collections::BTreeSet;

/// These bound the work that one key can set off.
const MAX_ABILITIES: usize = 20;
const MAX_EFFECTS: usize = 20;

/// The names that abilities may use.
struct Names {
    abilities: BTreeSet<String>,
    /// Of Deployment cards, heroes and companions.
    figures: BTreeSet<String>,
    traits: BTreeSet<String>,
    keys: BTreeSet<String>,
    keywords: BTreeSet<String>,
    command_cards: BTreeSet<String>,
}

pub fn texts(texts: &[CardText], library: &Library) -> Vec<String> {
    texts_among(texts, &[], library)
}

/// What a mission grants may also name its own figures and objects.
pub fn granted(text: &CardText, pieces: &[String], library: &Library) -> Vec<String> {
    texts_among(std::slice::from_ref(text), pieces, library)
}

fn texts_among(texts: &[CardText], pieces: &[String], library: &Library) -> Vec<String> {
    let all = || library.texts().values().map(|text| &**text).chain(texts);
    let companions = all().filter(|text| text.deck == Deck::Companion).map(|text| &text.id);
    let printed = library.cards().values().flat_map(|card| &card.traits);
    let figures = library.cards().values().filter_map(|card| card.figures.as_ref());
    let names = Names {
        abilities: all().flat_map(|text| text.abilities.iter().map(|own| slug(text.name_of(own)))).collect(),
        figures: library
            .cards()
            .keys()
            .chain(library.heroes().keys())
            .chain(companions)
            .chain(pieces)
            .cloned()
            .collect(),
        traits: printed.chain(all().flat_map(|text| &text.traits)).cloned().collect(),
        keys: all().map(CardText::key).collect(),
        keywords: figures.flat_map(|stats| &stats.keywords).cloned().collect(),
        command_cards: library.command_cards().values().map(|card| card.name.clone()).collect(),
    };
    let mut seen = BTreeSet::new();
    let check = |text: &CardText| {
        let mut checker = Checker { faults: Faults::of("card", &text.id, &text.name), names: &names, text };
        if !seen.insert(text.key()) {
            checker.faults.add("It is in this file twice. Put all of its abilities in one record.");
        }
        checker.card(library);
        checker.faults.found
    };
    texts.iter().flat_map(check).collect()
}

struct Checker<'a> {
    faults: Faults,
    names: &'a Names,
    text: &'a CardText,
}

/// What an effect can refer to, where it stands.
#[derive(Clone, Copy, Default)]
struct Scope {
    /// An attack is under way, or has just been resolved.
    attack: bool,
    resolved: bool,
    /// Its numbers can still be changed.
    open_attack: bool,
    test: bool,
    standing: bool,
    chosen: bool,
    rolled: bool,
    /// It is used only where there is a board.
    board: bool,
}

impl Checker<'_> {
    fn among(&mut self, what: &str, name: &str, known: &BTreeSet<String>) {
        if !known.contains(name) {
            self.faults.known(what, name, &known.iter().map(String::as_str).collect());
        }
    }

    fn in_deck(&mut self, deck: Deck, id: &str) {
        let prefix = deck.key("");
        let ids = self.names.keys.iter().filter_map(|key| key.strip_prefix(&prefix));
        self.faults.known(deck.word(), id, &ids.collect());
    }

    fn require(&mut self, holds: bool, fault: &str) {
        if !holds {
            self.faults.add(fault);
        }
    }

    fn card(&mut self, library: &Library) {
        let text = self.text;
        let (what, owners): (&str, Vec<&String>) = match text.deck {
            Deck::Deployment => ("Deployment card", library.cards().keys().collect()),
            Deck::Upgrade | Deck::Attachment => {
                let cards = library.cards().iter().filter(|(_, card)| card.deck() == text.deck);
                (text.deck.word(), cards.map(|(id, _)| id).collect())
            }
            Deck::Command => ("Command card", library.command_cards().keys().collect()),
            Deck::Hero => ("hero", library.heroes().keys().collect()),
            _ => ("card", vec![&text.id]),
        };
        self.faults.known(what, &text.id, &owners.into_iter().map(String::as_str).collect());
        if let Some(hero) = &text.hero {
            self.faults.known("hero", hero, &library.heroes().keys().map(String::as_str).collect());
        }
        self.require(
            text.deck != Deck::Companion || !library.cards().contains_key(&text.id),
            "A Deployment card has this id. Give the companion one of its own.",
        );
        self.faults.within("slots", text.slots, 0..=9);
        text.weapon.iter().for_each(|weapon| self.faults.weapon(weapon));
        text.figure.iter().for_each(|stats| self.faults.stats(stats));
        self.require(
            text.figure.is_some() == (text.deck == Deck::Companion),
            "A companion, and no other card, has a `figure`.",
        );
        self.faults.within("the number of abilities", text.abilities.len() as i32, 0..=MAX_ABILITIES as i32);
        for (index, ability) in text.abilities.iter().enumerate().take(MAX_ABILITIES) {
            self.faults.place = format!("card \"{}\", ability \"{}\"", text.id, text.id_of(index));
            let is_played = ability.cost.contains(&Cost::Play);
            self.require(
                is_played == (text.deck == Deck::Command),
                "Every ability of a Command card, and no other, costs `Play`. What lasts goes in `Lend` or `Keep`.",
            );
            let is_the_players =
                is_played && library.command_cards().get(&text.id).is_some_and(|card| card.is_the_players());
            let has_no_figure = (text.is_a_sides() || is_the_players)
                && (!text.is_attachment() || ability.has(|does| *does == Does::Attach));
            let is_personal = ability.when.iter().any(Moment::has_a_figure)
                || (ability.when.is_empty()
                    && ability.has(|does| does.is_standing() && !matches!(does, Does::Army(_))));
            self.require(
                !(has_no_figure && is_personal && ability.whose == Whose::Yours),
                "A whole side holds this card, so say `whose: Friend`, `Foe` or `Anyone`.",
            );
            self.ability(ability);
        }
    }

    fn ability(&mut self, ability: &CardAbility) {
        let all = |wanted: fn(&Moment) -> bool| !ability.when.is_empty() && ability.when.iter().all(wanted);
        let is_surge = ability.surge_cost().is_some();
        let resolved = all(|moment| matches!(moment, Moment::AfterAttacking | Moment::AfterDefending));
        let open_attack = all(Moment::is_in_attack);
        let scope = Scope {
            attack: open_attack || resolved,
            resolved: resolved || is_surge,
            open_attack,
            test: all(|moment| moment.is_in_attack() || *moment == Moment::Testing),
            standing: ability.when.is_empty(),
            ..Scope::default()
        };
        self.require(!ability.does.is_empty(), "It needs `does`.");
        self.require(
            !scope.standing || (ability.cost.is_empty() && ability.kind() != AbilityKind::Offered),
            "With a cost, a choice or a `Table` check, it needs a `when`.",
        );
        self.require(
            !is_surge || ability.when == [Moment::Attacking],
            "A surge ability has `when: [Attacking]`.",
        );
        self.require(
            ability.kind() == AbilityKind::Reminder
                || !ability.when.iter().any(|moment| matches!(moment, Moment::MissionEnd | Moment::Upgrade)),
            "At `MissionEnd` and `Upgrade`, an ability can only `Say`.",
        );
        for moment in &ability.when {
            if let Moment::AfterUsing(name) = moment {
                self.among("ability", name, &self.names.abilities);
            }
        }
        if let Some(
            Limit::Attack(times) | Limit::Activation(times) | Limit::Round(times) | Limit::Mission(times),
        ) = ability.limit
        {
            self.faults.within("limit", times, 1..=9);
        }
        ability.cost.iter().for_each(|cost| self.cost(cost));
        ability.only_if.iter().for_each(|check| self.check(check, Scope { resolved, ..scope }));
        self.effects(&ability.does, scope);
    }

    fn cost(&mut self, cost: &Cost) {
        match cost {
            Cost::Actions(amount) => self.faults.within("Actions", *amount, 1..=2),
            Cost::Strain(amount)
            | Cost::Damage(amount)
            | Cost::Threat(amount)
            | Cost::Surges(amount)
            | Cost::Style(amount)
            | Cost::Vps(amount)
            | Cost::Points(amount)
            | Cost::Counters(amount) => self.faults.within("cost", *amount, 1..=20),
            Cost::Exhaust | Cost::Deplete | Cost::Discard => self.require(
                !matches!(self.text.deck, Deck::Deployment | Deck::Hero | Deck::Companion),
                "A figure's own card or sheet is not exhausted, depleted or discarded. Give it a `limit`.",
            ),
            _ => {}
        }
    }

    fn who(&mut self, who: &Who, scope: Scope) {
        match who {
            Who::Attacker | Who::Defender => self.require(
                scope.attack,
                "`Attacker` and `Defender` need every `when` to be in or after an attack.",
            ),
            Who::Chosen => self.require(scope.chosen, "`Chosen` belongs inside `Choose`."),
            Who::Every(fits) => fits.iter().for_each(|fit| self.fit(fit, scope)),
            Who::GroupOf(who) => self.who(who, scope),
            Who::You | Who::That | Who::Group | Who::Cause => {}
        }
    }

    fn fit(&mut self, fit: &Fit, scope: Scope) {
        self.require(
            scope.board || !fit.needs_a_board(),
            "Where a figure stands is known only inside `Board` or `OnBoard`, and in the fits of a `Choose`.",
        );
        match fit {
            Fit::Within(_, who) | Fit::Beside(who) | Fit::SeenBy(who) | Fit::Sees(who) => {
                self.who(who, scope)
            }
            Fit::Trait(name) => self.among("trait", name, &self.names.traits),
            Fit::Card(id) => self.among("card", id, &self.names.figures),
            Fit::Marked(marker) => self.faults.id(marker),
            Fit::Keyword(name) => self.among("keyword", name, &self.names.keywords),
            Fit::Not(inner) => self.fit(inner, scope),
            Fit::Any(fits) => fits.iter().for_each(|fit| self.fit(fit, scope)),
            _ => {}
        }
    }

    fn check(&mut self, check: &Check, scope: Scope) {
        let needs_attack = "A check of the attack needs every `when` to be in or after an attack.";
        match check {
            Check::Is(who, fit) => {
                self.who(who, scope);
                self.fit(fit, scope);
            }
            Check::Exists(fits) => fits.iter().for_each(|fit| self.fit(fit, scope)),
            Check::Used(name) => {
                self.require(scope.attack, needs_attack);
                self.among("ability", name, &self.names.abilities);
            }
            Check::Weapon(name) => {
                self.require(scope.attack, needs_attack);
                self.among("trait", name, &self.names.traits);
            }
            Check::Within(_)
            | Check::Beyond(_)
            | Check::Melee
            | Check::Ranged
            | Check::HasReach
            | Check::Spent(..) => self.require(scope.attack, needs_attack),
            Check::Lethal => self.require(
                scope.open_attack && !scope.resolved,
                "`Lethal` is checked while attacking or defending.",
            ),
            Check::Missed => self.require(scope.resolved, "`Missed` is known only after an attack."),
            Check::AtLeast(count, _) => self.count(count, scope),
            Check::Not(inner) => self.check(inner, scope),
            Check::Any(checks) => checks.iter().for_each(|check| self.check(check, scope)),
            Check::NoLess(first, second) => {
                [first, second].into_iter().for_each(|count| self.count(count, scope))
            }
            Check::Board(_, checks) => {
                checks.iter().for_each(|check| self.check(check, Scope { board: true, ..scope }))
            }
            Check::Fields(_, id) => self.in_deck(Deck::Upgrade, id),
            Check::Tests(_) | Check::Table(_) | Check::HasInitiative | Check::ArmyIs(_) => {}
        }
    }

    fn count(&mut self, count: &Count, scope: Scope) {
        match count {
            Count::RolledDamage | Count::RolledSurges | Count::RolledAccuracy => {
                self.require(scope.rolled, "What is rolled is counted inside `Roll` or `Test`.")
            }
            Count::Dealt | Count::Suffered => {
                self.require(scope.resolved, "`Dealt` and `Suffered` are known only after an attack.")
            }
            Count::Board(_, most, known) => {
                self.faults.within("Board", *most, 1..=9);
                self.count(known, Scope { board: true, ..scope })
            }
            Count::Controls(_) => {
                self.require(scope.board, "`Controls` belongs inside `Board` or `OnBoard`.")
            }
            Count::Asked(_, most) => self.faults.within("Asked", *most, 1..=9),
            Count::Number(number) => self.faults.within("Number", *number, -99..=99),
            Count::Steps(_, steps) => {
                steps.iter().for_each(|step| self.faults.within("Steps", *step, 0..=99))
            }
            Count::Figures(fits) | Count::Groups(fits) => fits.iter().for_each(|fit| self.fit(fit, scope)),
            Count::Vps(party) | Count::Hand(party) => self.player(*party),
            Count::Discarded(tag) if !self.names.traits.contains(tag) => {
                self.among("Command card", tag, &self.names.command_cards)
            }
            _ => {}
        }
        count.who().into_iter().for_each(|who| self.who(who, scope));
        self.faults.within("the number of parts", count.inner().len() as i32, 0..=9);
        count.inner().iter().for_each(|inner| self.count(inner, scope));
    }

    fn given(&mut self, abilities: &[CardAbility]) {
        self.faults.within("the number of abilities", abilities.len() as i32, 1..=MAX_ABILITIES as i32);
        abilities.iter().for_each(|ability| self.ability(ability));
    }

    fn effects(&mut self, effects: &[Does], scope: Scope) {
        self.faults.within("the number of effects", effects.len() as i32, 0..=MAX_EFFECTS as i32);
        effects.iter().for_each(|does| self.effect(does, scope));
    }

    fn effect(&mut self, does: &Does, scope: Scope) {
        let suits_a_test = does.is_reroll() || matches!(does, Does::Add(_) | Does::AddDie(Some(_)));
        self.require(
            !does.changes_attack() || scope.open_attack || (scope.test && suits_a_test),
            "Dice and symbols change only at `Declaring`, `Attacking`, `Targeted`, `Defending` or `Testing`, or in an `Attack`'s `with`.",
        );
        self.require(
            does.is_standing() == scope.standing
                || matches!(does, Does::Say(_) | Does::OnBoard(..))
                || scope.board && matches!(does, Does::Perk(perk) if perk.needs_a_board()),
            "`Health`, `Endurance`, `Speed`, `Perk`, `Lose`, `GainTrait` and `Army` take no `when`, and all other effects need one.",
        );
        let adds_no_surge = matches!(does, Does::Add(bonus) if bonus.surge == 0);
        self.require(
            scope.open_attack || !(scope.test && adds_no_surge),
            "In a test, `Add` takes only `surge`.",
        );
        let mut inner = scope;
        match does {
            Does::Add(bonus)
            | Does::ConvertAll(_, bonus)
            | Does::ForEach(_, bonus)
            | Does::IfNoneRolled(_, bonus)
            | Does::OnlyResults(bonus) => self.faults.bonus(bonus),
            Does::Surge(count, bonus) | Does::Convert(_, bonus, count) => {
                self.faults.within("its number", *count, 1..=9);
                self.faults.bonus(bonus);
            }
            Does::IfShown(_, face, bonus) => {
                self.require((1..=6).contains(face), "A die has faces 1 to 6.");
                self.faults.bonus(bonus);
            }
            Does::Reroll(_, count) => self.faults.within("Reroll", *count, 1..=9),
            Does::TurnDie(dice) => self.require(
                matches!(dice, Dice::Attack | Dice::SingleIcon),
                "`TurnDie` takes `Attack` or `SingleIcon`.",
            ),
            Does::Health(amount)
            | Does::Endurance(amount)
            | Does::Speed(amount)
            | Does::Style(amount)
            | Does::Counters(amount)
            | Does::Threat(amount)
            | Does::Discount(amount) => self.faults.within("its amount", *amount, -99..=99),
            Does::NeedsAccuracy(amount) | Does::Survive(amount) => {
                self.faults.within("its amount", *amount, 0..=99)
            }
            Does::Demand(price, damage) => {
                [price, damage].into_iter().for_each(|amount| self.faults.within("Demand", *amount, 0..=99))
            }
            Does::Damage(who, amount)
            | Does::Strain(who, amount)
            | Does::Heal(who, amount)
            | Does::Recover(who, amount)
            | Does::Move(who, amount) => {
                self.who(who, scope);
                self.faults.within("its amount", *amount, 1..=99);
            }
            Does::Go(who, spaces) | Does::Push(who, spaces) | Does::Jump(who, spaces) => {
                self.require(scope.board, "`Go`, `Push` and `Jump` belong inside `OnBoard`.");
                self.who(who, scope);
                self.faults.within("its amount", *spaces, 1..=99);
            }
            Does::OnBoard(_, effects) => self.effects(effects, Scope { board: true, ..scope }),
            Does::Mark(who, marker, amount) => {
                self.who(who, scope);
                self.faults.id(marker);
                self.faults.within("its amount", *amount, -9..=9);
            }
            Does::SurgesOf(who, _)
            | Does::Apply(who, _)
            | Does::Discard(who, _)
            | Does::DiscardHarmful(who)
            | Does::DiscardOneHarmful(who)
            | Does::Token(who, _)
            | Does::Defeat(who)
            | Does::Ready(who)
            | Does::Exhaust(who)
            | Does::ExtraAction(who)
            | Does::Rest(who) => self.who(who, scope),
            Does::Lose(name) => self.among("ability", name, &self.names.abilities),
            Does::Attack { by, using, dice, like, with, same_target } => {
                self.require(
                    !same_target || scope.resolved,
                    "`same_target` needs every `when` to be after an attack.",
                );
                std::iter::once(by).chain(like).for_each(|who| self.who(who, scope));
                self.faults.within("the number of dice", dice.len() as i32, 0..=9);
                self.require(
                    dice.is_empty() || matches!(using, Wielding::Melee | Wielding::Ranged),
                    "With `dice`, say `using: Melee` or `using: Ranged`.",
                );
                self.require(
                    with.iter().all(|does| does.changes_attack() && !does.asks()),
                    "`with` holds only changes to the attack that need no choice.",
                );
                self.effects(with, Scope { attack: true, open_attack: true, ..Scope::default() });
            }
            Does::Lend(who, _, abilities) => {
                self.who(who, scope);
                self.given(abilities);
            }
            Does::Companion(id) => self.in_deck(Deck::Companion, id),
            Does::Form(id) => self.in_deck(Deck::Form, id),
            Does::DrawSupply(kind) if !kind.is_empty() => self.among("trait", kind, &self.names.traits),
            Does::OpenGroup(card) => self.among("card", card, &self.names.figures),
            Does::Script(effects) => effects.iter().for_each(|effect| match effect {
                // The mission's own check goes through these.
                _ if self.text.deck == Deck::Mission => {}
                Effect::Deploy { card, .. } => self.among("card", card, &self.names.figures),
                Effect::Threat(_)
                | Effect::OptionalDeployment
                | Effect::Object { .. }
                | Effect::Say(_)
                | Effect::Rule(_) => {}
                _ => self.faults.add(
                    "A card's `Script` holds only Threat, OptionalDeployment, Deploy, Object, Say and Rule.",
                ),
            }),
            Does::Choose(most, fits, ..) => {
                self.faults.within("Choose", *most, 1..=9);
                fits.iter().for_each(|fit| self.fit(fit, Scope { board: true, ..scope }));
                inner.chosen = true;
            }
            Does::Either(options) => self.faults.within("the number of options", options.len() as i32, 2..=9),
            Does::Roll(dice, _) => {
                self.faults.within("the number of dice", dice.len() as i32, 1..=9);
                inner.rolled = true;
            }
            Does::Test(who, ..) => {
                self.who(who, scope);
                inner.rolled = true;
            }
            Does::Times(count, _) => self.count(count, scope),
            Does::If(check, ..) => {
                self.require(!check.has(&|check| *check == Check::Lethal), "`Lethal` belongs in `only_if`.");
                self.check(check, scope);
            }
            _ => self.skirmish_effect(does, scope),
        }
        does.inner().into_iter().for_each(|does| self.effect(does, inner));
    }
}
