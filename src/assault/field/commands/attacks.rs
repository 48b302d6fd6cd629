//! The commands of attacks, tests and actions.

use crate::assault::field::abilities::Request;
use crate::assault::field::attack::{AttackAction, Detail, SurgePick};
use crate::assault::field::attribute_test::Test;
use crate::assault::field::{Action, Field, FigureAction, Quantity};
use crate::base::names::{self, Keyword};
use crate::base::text::slug;
use crate::base::{Id, MAX_AMOUNT, Ruling, number};
use crate::command::Topic::Attacks;
use crate::command::{Parser, commands, common, details, one_form, verb};
use crate::content::cards::{Attribute, PowerToken, Weapon};
use crate::dice::assault::Symbols;

commands! {
    pub static COMMANDS: Field => Action;

    verb(Attacks, "attack", "Declare an attack").key("a"),
        {attacker} {figure as "target"} (details(attacker): DETAILS)
        => Action::Attack(AttackAction::Declare { attacker, target: figure, details });
    verb(Attacks, "declare", "Change the attack's range, target, weapon or tokens")
        .called("change the attack"),
        {declaration} => Action::Attack(AttackAction::Redeclare(declaration));
    verb(Attacks, "face", "Enter the faces of the next real dice, by their numbers"),
        {faces as "face"} => Action::Attack(AttackAction::EnterFaces(faces));
    common::ROLLED,
        {totals} => Action::EnterTotals(totals);
    common::ROLL,
        => Action::Roll;
    verb(Attacks, "reroll", "Reroll dice, by their numbers"),
        {rolled_dice as "rolled-die"} [with {ability_name as "any-ability"}]
        => reroll(rolled_dice, with);
    verb(Attacks, "surge", "Spend surges: best, none, N, or -N to take one back"),
        {surges as "surge"} => Action::Attack(AttackAction::PickSurges(surges));
    verb(Attacks, "modify", "Add or remove dice, symbols or rerolls for this attack"),
        {changes as "adjustment"} => Action::Modify(changes);
    verb(Attacks, "miss", "The target has moved out of sight or reach, or back"),
        => Action::Attack(AttackAction::ToggleMiss);
    common::ABANDON,
        => Action::Abandon;
    verb(Attacks, "test", "Take an attribute test, and bank its successes").key("T"),
        {figure} {attribute} {test(figure, attribute) as "successes"} => Action::StartTest(test);
    verb(Attacks, "action", "Count an action, or take strain to move").key("w"),
        {figure} {action} => Action::Act { figure, action };
    verb(Attacks, "modifier", "Give a figure a standing bonus; no changes removes it").key("B"),
        {figure} {name as "modifier"} {changes} => Action::SetModifier { figure, name, changes };
    verb(Attacks, "equip", "Give a hero a weapon").key("K"),
        {hero} {new_weapon(hero) as "weapon"} {instead(hero)}
        => Action::Equip { hero, weapon: new_weapon, drop: instead };
}

fn reroll(dice: Vec<i32>, ability: Option<String>) -> Action {
    let options = dice.iter().map(i32::to_string).collect();
    ability.map_or(Action::Attack(AttackAction::Reroll(dice)), |name| {
        Action::UseAbility(Request { name, options, ..Request::default() })
    })
}

details! {
    const DETAILS; fn detail(attacker: Id) for Field => Detail, "detail";
    listed {
        "range" {amount as "number"} => Detail::Range(amount),
        "weapon" {weapon(attacker)} => Detail::Weapon(weapon.into()),
        "spend" {token_or_none as "type"} => Detail::Spend(token_or_none),
        "resist" {token_or_none as "type"} => Detail::Resist(token_or_none),
        "free" => Detail::Free,
    }
    unlisted {
        "target" {figure} => Detail::Target(figure),
        "pay" => Detail::Pays(true),
        "suffer" => Detail::Pays(false),
    }
}

impl Parser<'_, Field> {
    fn attacker(&mut self) -> Ruling<Id> {
        self.figure()
    }

    fn details(&mut self, attacker: Id) -> Ruling<Vec<Detail>> {
        self.any_number_of(|parser| parser.detail(attacker))
    }

    fn declaration(&mut self) -> Ruling<Vec<Detail>> {
        self.details(self.state.attack()?.attacker)
    }

    /// A carried weapon, or else any in the Item decks.
    fn weapon(&mut self, attacker: Id) -> Ruling<Weapon> {
        let (typed, carried) = (self.args.word("a weapon")?, &self.state.figure(attacker)?.weapons);
        let own = carried.iter().map(|weapon| (slug(&weapon.name), weapon));
        names::resolve(typed, "weapon", own).cloned().or_else(|_| self.weapon_or_item(typed, carried))
    }

    /// A hero's starting weapon, or any in the Item decks.
    fn new_weapon(&mut self, hero: Id) -> Ruling<Weapon> {
        let typed = self.args.word("a weapon")?;
        self.weapon_or_item(
            typed,
            self.state.hero_of(self.state.figure(hero)?).map_or(&[], |hero| &hero.weapons),
        )
    }

    fn weapon_or_item(&self, typed: &str, own: &[Weapon]) -> Ruling<Weapon> {
        let own = own.iter().map(|weapon| (slug(&weapon.name), weapon));
        let items =
            self.library.items().values().filter_map(|item| Some((item.id.clone(), item.weapon.as_ref()?)));
        names::resolve(typed, "weapon", own.chain(items)).cloned()
    }

    fn instead(&mut self, hero: Id) -> Ruling<Option<usize>> {
        if !self.args.accept("drop") {
            return Ok(None);
        }
        let carried = self.state.figure(hero)?.weapons.iter().map(|weapon| slug(&weapon.name));
        names::resolve(self.args.word("a weapon")?, "carried weapon", carried.zip(0..)).map(Some)
    }

    fn token_or_none(&mut self) -> Ruling<Option<PowerToken>> {
        if self.args.accept("none") { Ok(None) } else { self.power_token().map(Some) }
    }

    fn faces(&mut self) -> Ruling<Vec<i32>> {
        self.one_or_more(Self::positive)
    }

    fn rolled_dice(&mut self) -> Ruling<Vec<i32>> {
        self.args.list("a die's number", |word| number(word, 1))
    }

    fn totals(&mut self) -> Ruling<Symbols> {
        use Quantity::{Accuracy, Block, Damage, Dodge, Evade, Surge};
        let symbols = [Damage, Surge, Accuracy, Block, Evade, Dodge];
        let [damage, surge, accuracy, block, evade, dodge] =
            self.args.counts(symbols, |word| Quantity::parse_among(word, "symbol", &symbols))?;
        Ok(Symbols { damage, surge, accuracy, pierce: 0, block, evade, dodge })
    }

    fn surges(&mut self) -> Ruling<Vec<SurgePick>> {
        self.one_or_more(|parser| {
            if parser.args.accept("best") {
                return Ok(SurgePick::Best);
            } else if parser.args.accept("none") {
                return Ok(SurgePick::Nothing);
            }
            let signed = number(parser.args.word("`best`, `none` or an ability's number")?, -MAX_AMOUNT)?;
            let ability = signed.unsigned_abs() as usize;
            Ok(if signed < 0 { SurgePick::TakeBack(ability) } else { SurgePick::Add(ability) })
        })
    }

    fn attribute(&mut self) -> Ruling<Attribute> {
        self.args.keyword("attribute")
    }

    fn test(&mut self, figure: Id, attribute: Attribute) -> Ruling<Test> {
        let mut test = Test { figure, attribute, needed: 1, ..Test::default() };
        while !self.args.is_empty() {
            test = one_form!(self, "detail";
                "need" {positive} => Test { needed: positive, ..test },
                "on" {new_id} => Test { object: Some(new_id), ..test },
            )?;
        }
        Ok(test)
    }

    fn action(&mut self) -> Ruling<FigureAction> {
        self.args.keyword("action")
    }
}
