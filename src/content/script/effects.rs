//! What an event can do.

use super::{Amount, Target, Test};
use crate::base::{Id, Seat, is_default, keywords, record};
use crate::content::abilities::{CardAbility, Does};
use crate::content::cards::{Attribute, Bonus, Condition, PowerToken, Surge};
use crate::dice::assault::{Die, Symbol};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Effect {
    /// An instruction for the table.
    Say(String),
    /// A mission rule, which stays on the rules page.
    Rule(String),
    Objective(String),
    Threat(Amount),
    OptionalDeployment,
    Deploy {
        card: String,
        #[serde(default, skip_serializing_if = "is_default")]
        at: Option<String>,
        /// Replaces the printed Health.
        #[serde(default, skip_serializing_if = "is_default")]
        health: Option<Amount>,
        #[serde(default, skip_serializing_if = "is_default")]
        extra_health: Option<Amount>,
        #[serde(default, skip_serializing_if = "is_default")]
        damage: Option<Amount>,
        /// It is a character of its own, with the card's numbers and abilities.
        #[serde(default, skip_serializing_if = "is_default")]
        name: Option<String>,
        /// How many figures a named group has, if not all.
        #[serde(default, skip_serializing_if = "is_default")]
        figures: Option<i32>,
        /// Whose it is, if not its own affiliation's.
        #[serde(default, skip_serializing_if = "is_default")]
        side: Option<Seat>,
        /// Where it goes, in words, if not at a point.
        #[serde(default, skip_serializing_if = "is_default")]
        place: Option<String>,
        /// What the board calls the places.
        #[serde(default, skip_serializing_if = "is_default")]
        spots: Vec<String>,
    },
    Object {
        name: String,
        health: Amount,
        #[serde(default, skip_serializing_if = "is_default")]
        defense: Vec<Die>,
        #[serde(default, skip_serializing_if = "is_default")]
        block: i32,
        /// The door that opens when this object is destroyed.
        #[serde(default, skip_serializing_if = "is_default")]
        door: Option<String>,
        /// How many there are; one if absent.
        #[serde(default, skip_serializing_if = "is_default")]
        count: Option<Amount>,
        /// What the board calls the places.
        #[serde(default, skip_serializing_if = "is_default")]
        spots: Vec<String>,
    },
    /// A figure with no Deployment card.
    Figure {
        name: String,
        side: Seat,
        health: Amount,
        #[serde(default, skip_serializing_if = "is_default")]
        speed: i32,
        #[serde(default, skip_serializing_if = "is_default")]
        defense: Vec<Die>,
        #[serde(default, skip_serializing_if = "is_default")]
        attack: Vec<Die>,
        #[serde(default, skip_serializing_if = "is_default")]
        ranged: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        innate: Box<Bonus>,
        #[serde(default, skip_serializing_if = "is_default")]
        surges: Vec<Surge>,
        #[serde(default, skip_serializing_if = "is_default")]
        armor: Box<Bonus>,
        #[serde(default, skip_serializing_if = "is_default")]
        traits: Vec<String>,
        #[serde(default, skip_serializing_if = "is_default")]
        keywords: Vec<String>,
        /// How many are in its group; one if absent.
        #[serde(default, skip_serializing_if = "is_default")]
        figures: Option<i32>,
        /// It is the only one, so it needs no number.
        #[serde(default, skip_serializing_if = "is_default")]
        unique: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        elite: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        place: Option<String>,
        /// What the board calls the places.
        #[serde(default, skip_serializing_if = "is_default")]
        spots: Vec<String>,
    },
    /// Gives a token to one of the targets. The seat picks, if there are several.
    Carry(String, Seat, Target),
    Drop(String),
    /// Tells the table to push something up to so many spaces.
    Push(Target, Amount),
    /// From now on a hero who would withdraw stays on the map, incapacitated.
    Incapacitation,
    ReplaceTiles {
        #[serde(default, skip_serializing_if = "is_default")]
        remove: Vec<String>,
        #[serde(default, skip_serializing_if = "is_default")]
        add: Vec<String>,
    },
    AttributeTest {
        attribute: Attribute,
        /// The successes needed; one if absent.
        #[serde(default, skip_serializing_if = "is_default")]
        need: Option<Amount>,
        #[serde(default, skip_serializing_if = "is_default")]
        pass: Vec<Effect>,
        #[serde(default, skip_serializing_if = "is_default")]
        fail: Vec<Effect>,
    },
    /// Asks a seat for a number, and keeps it in a counter.
    AskNumber(Seat, String, String),
    /// Opens the quick panel, where the Imperial player does what the book says.
    ByTheBook,
    ActivatePoint(String),
    DeactivatePoint(String),
    Lock(String, Vec<Seat>),
    Unlock(String, Vec<Seat>),
    Open(String),
    Close(String),
    Damage(Target, Amount),
    Strain(Target, Amount),
    Heal(Target, Amount),
    Apply(Target, Condition),
    /// Takes figures off the map without defeating them.
    Remove(Target),
    Set(String, Amount),
    Add(String, Amount),
    RoundLimit(Option<i32>),
    If(Test, Vec<Effect>, Vec<Effect>),
    /// Asks a seat to pick one of the labelled lists of effects.
    Choose(Seat, String, Vec<(String, Vec<Effect>)>),
    Fire(String),
    /// Ends the mission, and says why.
    Win(Seat, String),

    Test(Box<Trial>),
    /// Counts a symbol on these dice. The text says what they are rolled for.
    Roll(Vec<Die>, Symbol, String),
    Ask(Seat, String),
    Recall(Fact),
    Options {
        prompt: String,
        by: Chooser,
        options: Vec<MenuOption>,
    },
    PickOne(Seat, String, Target, Vec<Effect>),
    PickAny(Seat, String, Target, Vec<Effect>),
    ForEach(Target, Vec<Effect>),

    /// Lasting abilities, under a name, for figures or for a whole side.
    Grant(String, Target, Vec<CardAbility>),
    /// A companion joins this side.
    Companion(Seat, String),
    Revoke(String),
    AddHealth(Target, Amount),
    Recover(Target, Amount),
    Cure(Target, Condition),
    Token(Target, PowerToken),
    Mark(Target, String, Amount),
    Defeat(Target),
    /// Makes a hero healthy again.
    Restore(Target),
    /// Off the map, as an escape or for a while, with everything kept for `Return`.
    Leave(Target),
    Return(Target),
    Ready(Target),
    Exhaust(Target),
    /// How many times its group activates in a round.
    Activations(Target, i32),
    FreeAttack(Target),
    /// The token is used up, and not left on the map.
    Discard(String),

    Deployment(Terms),
    /// Its group is neither reinforced nor deployed again.
    NoReturn(Target),
    AddToHand(String),
    /// Which steps the Status Phase has from now on.
    StatusPhase {
        threat: bool,
        deployment: bool,
    },
    FirstTurn(Seat),
    SetThreatLevel(Amount),
    MoveLimit(Amount),
    AddDoor(String),
    /// Takes a rule that starts with these words off the rules page.
    Repeal(String),
    Earn(Box<super::Earning>),

    /// The interpreter's own two: what an event had in mind when it paused, and an option that has been taken.
    Resume(Focus),
    Taken(String),
    /// Movement points, which only a board counts. A `Say` tells the table.
    Move(Target, Amount),
    /// The same, for a move of so many spaces.
    Go(Target, Amount),
}

record! {
    /// What `That` and `Result` stand for.
    #[derive(Copy)]
    pub struct Focus {
        pub that: Option<Id>,
        pub result: i32,
    }
}

record! {
    /// An attribute test that `That` rolls.
    pub struct Trial {
        /// Any one of these.
        pub attributes: Vec<Attribute>,
        /// The successes needed; one if absent.
        pub need: Option<Amount>,
        /// What the successes of a failed attempt stay on.
        pub bank: Option<String>,
        pub pass: Vec<Effect>,
        pub fail: Vec<Effect>,
    }
}

keywords! {
    pub enum Chooser {
        Imperial = "imperial",
        Rebel = "rebel",
        // Shuffled tokens: the table says which one it turned, or Holotable draws.
        Tokens = "tokens",
        Chance = "chance",
    }
}

record! {
    pub struct MenuOption {
        pub label: String,
        /// How often it can be taken in a mission; any number of times if absent.
        pub times: Option<i32>,
        pub only_if: Option<Test>,
        pub effects: Vec<Effect>,
    }
}

record! {
    /// The limits of an optional deployment.
    pub struct Terms {
        pub at: Option<String>,
        /// Off each group.
        pub discount: i32,
        /// It costs no threat, up to this.
        pub budget: Option<Amount>,
    }
}

/// Something that a campaign knows. A lone mission asks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fact {
    Boons,
    Banes,
    /// 1 if the Rebels have won this mission.
    Won(String),
}

impl Effect {
    /// A plain deployment of a card.
    pub fn deploy(card: &str) -> Effect {
        Effect::Deploy {
            card: card.into(),
            at: None,
            health: None,
            extra_health: None,
            damage: None,
            name: None,
            figures: None,
            side: None,
            place: None,
            spots: Vec::new(),
        }
    }

    /// The figures that it is done to, or picks among.
    pub fn target(&self) -> Option<&Target> {
        use Effect::*;
        match self {
            Carry(_, _, target)
            | PickOne(_, _, target, _)
            | PickAny(_, _, target, _)
            | Grant(_, target, _)
            | Push(target, _)
            | Move(target, _)
            | Go(target, _)
            | Damage(target, _)
            | Strain(target, _)
            | Heal(target, _)
            | Recover(target, _)
            | AddHealth(target, _)
            | Apply(target, _)
            | Cure(target, _)
            | Token(target, _)
            | Mark(target, ..)
            | ForEach(target, _)
            | Activations(target, _)
            | Remove(target)
            | Defeat(target)
            | Restore(target)
            | Leave(target)
            | Return(target)
            | Ready(target)
            | Exhaust(target)
            | FreeAttack(target)
            | NoReturn(target) => Some(target),
            _ => None,
        }
    }

    /// The lists of effects that this one holds.
    pub fn branches(&self) -> Vec<&[Effect]> {
        match self {
            Effect::If(_, then, otherwise) | Effect::AttributeTest { pass: then, fail: otherwise, .. } => {
                vec![then, otherwise]
            }
            Effect::Test(trial) => vec![&trial.pass, &trial.fail],
            Effect::Choose(_, _, options) => options.iter().map(|(_, list)| &list[..]).collect(),
            Effect::Options { options, .. } => options.iter().map(|option| &option.effects[..]).collect(),
            Effect::PickOne(.., each) | Effect::PickAny(.., each) | Effect::ForEach(_, each) => vec![each],
            Effect::Grant(_, _, abilities) => {
                abilities.iter().flat_map(|ability| &ability.does).flat_map(scripts_in).collect()
            }
            _ => Vec::new(),
        }
    }
}

fn scripts_in(does: &Does) -> Vec<&[Effect]> {
    match does {
        Does::Script(effects) => vec![effects],
        _ => does.inner().into_iter().flat_map(scripts_in).collect(),
    }
}

/// These effects and all that are nested in them.
pub fn flattened(effects: &[Effect]) -> Vec<&Effect> {
    let (mut pending, mut found): (Vec<&Effect>, Vec<&Effect>) = (effects.iter().rev().collect(), Vec::new());
    while let Some(effect) = pending.pop() {
        pending.extend(effect.branches().into_iter().flatten().rev());
        found.push(effect);
    }
    found
}
