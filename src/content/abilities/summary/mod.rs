//! An ability in words. They are made from its data, so that the two cannot drift apart.

mod checks;
mod effects;
mod figures;
mod skirmish;

pub use checks::checks_text;
pub use effects::effects_text;

use super::{AbilityKind, CardAbility, CardText, Check, Cost, Deck, Limit, Moment, Whose};
use crate::base::text::{capitalised, counted, joined, only_if, slug, title_case};

impl CardText {
    pub fn summary_of(&self, ability: &CardAbility) -> String {
        ability.summary(self.is_a_sides() || self.deck == Deck::Mission)
            + &only_if(self.unchecked, " (unchecked)")
    }

    /// What it costs and does, for when its moment and its conditions go without saying.
    pub fn outcome_of(&self, ability: &CardAbility) -> String {
        let cost = bracketed(&ability.cost);
        format!("{}{cost}{}", effects_text(&ability.does), only_if(self.unchecked, " (unchecked)"))
    }

    /// What is left to say of it once it is on offer. `unknown` holds the checks that only the table can make.
    pub fn offer_of<'a>(&self, ability: &CardAbility, unknown: impl Iterator<Item = &'a Check>) -> String {
        let checks = checks_text(unknown);
        let text = only_if(!checks.is_empty(), format!("if {checks}: ")) + &effects_text(&ability.does);
        let sequels = self.sequels_of(ability).map(|sequel| {
            let checks = checks_text(sequel.only_if.iter().filter(|check| !matches!(check, Check::Used(_))));
            let checks = only_if(!checks.is_empty(), format!(", if {checks}"));
            format!(" Afterwards{checks}: {}.", effects_text(&sequel.does))
        });
        format!("{}.{}{}", capitalised(text), joined(sequels, ""), only_if(self.unchecked, " (unchecked)"))
    }

    /// What the same card does by itself after an attack in which `ability` was used.
    pub fn sequels_of(&self, ability: &CardAbility) -> impl Iterator<Item = &CardAbility> {
        let used = Check::Used(slug(self.name_of(ability)));
        self.abilities.iter().filter(move |sequel| {
            matches!(sequel.when[..], [Moment::AfterAttacking | Moment::AfterDefending])
                && sequel.kind() == AbilityKind::Automatic
                && sequel.only_if.contains(&used)
        })
    }

    /// All of its abilities in a row.
    pub fn summary(&self) -> String {
        joined(self.abilities.iter().map(|ability| self.summary_of(ability)), " ")
    }
}

impl CardAbility {
    /// A card that a whole side holds has no figure of its own to be told from its friends.
    fn summary(&self, is_a_sides: bool) -> String {
        let whose = match self.whose {
            Whose::Yours => "",
            Whose::Friend | Whose::OtherFriend if is_a_sides => "a friend",
            whose => crate::base::names::Keyword::word(whose),
        };
        let mut lead = vec![joined(self.when.iter().map(|moment| moment_text(moment, whose)), " or ")];
        lead.push(only_if(self.when.is_empty() && !whose.is_empty(), format!("for {whose}")));
        lead.push(only_if(self.shared, "as its own ability"));
        lead.push(only_if(!self.only_if.is_empty(), format!("if {}", checks_text(&self.only_if))));
        lead.retain(|part| !part.is_empty());
        let cost = bracketed(&self.cost);
        let lead = format!("{}{cost}{}", lead.join(", "), only_if(self.may, ", optionally"));
        let lead = lead.trim_start_matches([' ', ',']);
        let limit = self.limit.map(limit_text).unwrap_or_default();
        let colon = only_if(!lead.is_empty(), ": ");
        let (mut lead, mut effects) = (lead.to_string(), effects_text(&self.does));
        if self.when == [Moment::Testing] {
            effects = effects.replace("attack di", "di");
        } else if self.when == [Moment::AfterDefending] && self.whose == Whose::Yours {
            lead = lead
                .replace("damage suffered by the target", "damage was suffered")
                .replace("the target suffered", "you suffered");
        }
        capitalised(format!("{lead}{colon}{effects}{limit}."))
    }
}

fn bracketed(costs: &[Cost]) -> String {
    let text = costs_text(costs);
    only_if(!text.is_empty(), format!(" ({text})"))
}

fn limit_text(limit: Limit) -> String {
    let (times, span) = match limit {
        Limit::Attack(times) => (times, "an attack"),
        Limit::Activation(times) => (times, "an activation"),
        Limit::Round(times) => (times, "a round"),
        Limit::Mission(times) => (times, "a mission"),
    };
    match times {
        1 => format!("; once {span}"),
        9.. => format!("; any number of times {span}"),
        _ => format!("; {times} times {span}"),
    }
}

/// `whose` is empty for the holder's own moment.
fn moment_text(moment: &Moment, whose: &str) -> String {
    let either =
        |own: &str, others: &str| if whose.is_empty() { own.into() } else { others.replace('_', whose) };
    match moment {
        Moment::Declaring => either("declaring an attack", "as _ declares an attack"),
        Moment::Attacking => either("attacking", "while _ attacks"),
        Moment::AfterAttacking => either("after attacking", "after _ attacks"),
        Moment::Targeted => either("when targeted", "when _ is targeted"),
        Moment::Defending => either("defending", "while _ defends"),
        Moment::AfterDefending => either("after defending", "after _ is attacked"),
        Moment::Testing => either("in a test", "while _ tests"),
        Moment::ActivationStart => either("as your activation starts", "as _ starts activating"),
        Moment::Activation => either("in your activation", "while _ activates"),
        Moment::ActivationEnd => either("as your activation ends", "as _ finishes activating"),
        Moment::RoundStart => "as a round starts".into(),
        Moment::StatusPhase => "as the Status Phase starts".into(),
        Moment::RoundEnd => "as a round ends".into(),
        Moment::MissionStart => "as a mission starts".into(),
        Moment::MissionEnd => "as a mission ends".into(),
        Moment::Upgrade => "between missions".into(),
        Moment::Deploying => "paying for a group".into(),
        Moment::Deployed => either("when deployed", "when _ is deployed"),
        Moment::Defeated => either("when defeated", "when _ is defeated"),
        Moment::GroupDefeated => either("when your group is wiped out", "when the group of _ is wiped out"),
        Moment::Rested => either("after resting", "after _ rests"),
        Moment::CrateClaimed => either("claiming a crate", "when _ claims a crate"),
        Moment::Becomes(condition) => either("on becoming ", "when _ becomes ") + &capitalised(condition),
        Moment::Gained => "when drawn".into(),
        Moment::AfterUsing(name) => either("after ", "after _ uses ") + &title_case(name),
        Moment::AnyTime => "at any time".into(),
        Moment::Setup => "before deployment".into(),
        Moment::Scoring => "before a round is scored".into(),
        Moment::CardPlayed => either("when you play a card", "when _ plays a card"),
        Moment::Damaged => either("after suffering damage", "after _ suffers damage"),
        Moment::Strained => either("suffering strain", "when _ suffers strain"),
        Moment::Destroyed => "when an object is destroyed".into(),
        Moment::Revealed(marker) => either("when your", "when _'s") + &format!(" {marker} group falls"),
    }
}

pub fn costs_text(costs: &[Cost]) -> String {
    let text = |cost: &Cost| match cost {
        Cost::Actions(actions) => counted(actions, "action"),
        Cost::Strain(strain) => format!("{strain} strain"),
        Cost::Damage(damage) => format!("suffer {damage} damage"),
        Cost::Threat(threat) => format!("{threat} threat"),
        Cost::Surges(surges) => counted(surges, "surge"),
        Cost::Exhaust => "exhaust".into(),
        Cost::Deplete => "deplete".into(),
        Cost::Discard => "discard".into(),
        Cost::ExhaustMeleeWeapon => "exhaust a melee weapon".into(),
        Cost::Token(token) => format!("1 {token} token"),
        Cost::Style(style) => format!("{style} style"),
        Cost::Counters(counters) => counted(counters, "counter"),
        Cost::Marker(marker) => format!("1 {marker} token"),
        Cost::Condition(condition) => format!("lose {}", capitalised(condition)),
        Cost::Table(text) => format!("by hand: {text}"),
        Cost::Points(points) => counted(points, "movement point"),
        Cost::Vps(vps) => counted(vps, "VP"),
        Cost::CommandCard => "discard a Command card".into(),
        Cost::Play => String::new(),
    };
    let (by_hand, paid): (Vec<&Cost>, Vec<&Cost>) =
        costs.iter().filter(|cost| **cost != Cost::Play).partition(|cost| matches!(cost, Cost::Table(_)));
    joined(paid.into_iter().chain(by_hand).map(text), ", ")
}
