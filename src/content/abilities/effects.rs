//! What an ability can do.

use super::{Building, CardAbility, CardMove, Check, Fit, Party, Pile, Who};
use crate::base::names::Keyword as _;
use crate::base::{is_default, keywords};
use crate::content::cards::{Attribute, Bonus, Condition, PowerToken};
use crate::content::script::Effect;
use crate::dice::assault::{Die, Symbol};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Does {
    // To the attack or test under way.
    Add(Bonus),
    /// A surge ability, with its cost.
    Surge(i32, Bonus),
    /// The surge abilities of that figure's weapons with this trait, or of all if it is empty.
    SurgesOf(Who, String),
    SurgesTwice,
    /// The attack goes without the plain surge ability that gives this.
    LoseSurge(Bonus),
    /// `None` lets the player pick an attack die.
    AddDie(Option<Die>),
    RemoveDie(Dice),
    RemoveDice(Dice),
    ReplaceDie(Dice, Option<Die>),
    Reroll(Dice, i32),
    /// All of them, or none.
    RerollAll(Dice),
    TurnDie(Dice),
    /// Up to so many of a symbol, each into the bonus, as far as that helps.
    Convert(Symbol, Bonus, i32),
    ConvertAll(Symbol, Bonus),
    ForEach(Symbol, Bonus),
    IfNoneRolled(Symbol, Bonus),
    /// If a die of this colour shows this face, numbered from 1.
    IfShown(Die, usize, Bonus),
    /// Every result but Accuracy gives way to these.
    OnlyResults(Bonus),
    Ignore(Keyword),
    PierceAsDamage,
    /// Even a melee attack needs this much.
    NeedsAccuracy(i32),
    Miss,
    /// The attack's damage is worked out, but not suffered.
    NoDamage,
    /// The defender is not defeated by the attack's damage, and then recovers so much.
    Survive(i32),
    /// The defending side pays this much threat or VPs, or the attack gains this much damage.
    Demand(i32, i32),
    /// Within `Attack`: it is ranged whatever the weapon, or it uses no abilities.
    AsRanged,
    NoAbilities,

    // For as long as the ability is in force.
    Health(i32),
    Endurance(i32),
    Speed(i32),
    Perk(Perk),
    /// The ability of this name.
    Lose(String),
    GainTrait(String),
    Army(Building),

    // To figures.
    Damage(Who, i32),
    Strain(Who, i32),
    Heal(Who, i32),
    Recover(Who, i32),
    Apply(Who, Condition),
    Discard(Who, Condition),
    DiscardHarmful(Who),
    DiscardOneHarmful(Who),
    /// `None` lets the player pick its kind.
    Token(Who, Option<PowerToken>),
    Mark(Who, String, i32),
    Style(i32),
    Defeat(Who),
    Ready(Who),
    Exhaust(Who),
    ExtraAction(Who),
    Rest(Who),
    /// An attack that costs no action. With `dice`, it is a special attack of the type `using`.
    Attack {
        #[serde(default, skip_serializing_if = "is_default")]
        by: Who,
        #[serde(default, skip_serializing_if = "is_default")]
        using: Wielding,
        #[serde(default, skip_serializing_if = "is_default")]
        dice: Vec<Die>,
        /// It has this figure's attack type and dice.
        #[serde(default, skip_serializing_if = "is_default")]
        like: Option<Who>,
        #[serde(default, skip_serializing_if = "is_default")]
        with: Vec<Does>,
        /// It must be at the target of the attack that it follows.
        #[serde(default, skip_serializing_if = "is_default")]
        same_target: bool,
    },
    Lend(Who, Until, Vec<CardAbility>),
    Companion(String),
    /// The figure that has just been defeated comes back.
    Return,

    // To cards.
    Counters(i32),
    ReadyThis,
    ExhaustThis,
    DepleteThis,
    DiscardThis,
    /// One that the player picks, of `You` or of the Empire's Class cards.
    ReadyCard,
    ExhaustImperialCard,
    /// This card goes on the group of `That`.
    Attach,
    /// This secret card goes face up, and stays.
    PutInPlay,
    /// `You` takes the Form card with this id, in place of any other.
    Form(String),
    /// A Supply card with this trait, or any if it is empty.
    DrawSupply(String),

    // To the mission.
    Threat(i32),
    /// Off the cost of the group being deployed.
    Discount(i32),
    /// A Deployment card joins the Imperial hand.
    OpenGroup(String),
    Script(Vec<Effect>),

    // In a skirmish.
    Vps(Party, i32),
    /// The mission's scoring of this number, once.
    Score(i32),
    /// A count that the mission keeps, under this name.
    Tally(Party, String, i32),
    Draw(Party, i32),
    /// The player's next draw is so many cards short.
    DrawFewer(i32),
    Cards(CardMove),
    /// At the top so many, or at all with 99.
    Look(Party, Pile, i32),
    Shuffle,
    /// The Command card that has just been played has no effect.
    Cancel,
    /// These come up as an ability of their own once the cards have moved, and the opponent's as theirs.
    Then(Vec<Does>),
    Theirs(Vec<Does>),
    /// The player has these abilities, whatever becomes of the figure.
    Keep(Until, Vec<CardAbility>),
    Initiative(Party),
    ActivateNext(Who),
    /// How often its group activates in a round.
    Activations(Who, i32),
    /// A fallen figure of its group comes back.
    Reinforce(Who),
    /// The attack is at this figure instead.
    Retarget(Who),
    /// Off the strain that has just been dealt.
    LessStrain(i32),
    /// This attachment goes on that figure's group.
    PassOn(Who),
    SetAside(Who),
    /// The player's figures that were set aside are deployed.
    Arrive,
    /// One more of the mission's objects with this id.
    Place(String),
    /// Off the map, with no defeat.
    Remove(Who),

    // By the table, though a board counts the movement points.
    Move(Who, i32),
    Say(String),

    // Choices and conditions.
    /// Up to so many figures that fit, and where they must be, in words.
    Choose(i32, Vec<Fit>, String, Vec<Does>),
    Either(Vec<Vec<Does>>),
    Roll(Vec<Die>, Vec<Does>),
    /// What follows from one success or more, and from none.
    Test(Who, Attribute, Vec<Does>, Vec<Does>),
    /// Multiplies the amounts in the effects.
    Times(Count, Vec<Does>),
    If(Check, Vec<Does>, Vec<Does>),
    // With a board.
    /// As `Say`, unless there is a board, on which these happen. They are not among its `inner` effects.
    OnBoard(String, Vec<Does>),
    /// It moves up to so many spaces, is pushed so far, or is put on a square so far away.
    Go(Who, i32),
    Push(Who, i32),
    Jump(Who, i32),
}

keywords! {
    pub enum Dice {
        Attack = "attack",
        Defense = "defense",
        // Those that the figure whose moment it is rolls.
        Own = "own",
        Any = "attack or defense",
        SingleIcon = "single-icon attack",
        Red = "red",
        Blue = "blue",
        Green = "green",
        Yellow = "yellow",
        Black = "black",
        White = "white",
    }
}

impl Dice {
    pub fn of(die: Die) -> Dice {
        Dice::ALL.iter().copied().find(|dice| dice.die() == Some(die)).unwrap_or_default()
    }

    /// The colour, if it names one.
    pub fn die(self) -> Option<Die> {
        Die::ALL.iter().copied().find(|die| die.word() == self.word())
    }

    /// `attacking` says which dice are `Own`.
    pub fn covers(self, die: Die, attacking: bool) -> bool {
        match self {
            Dice::Attack | Dice::SingleIcon => die.is_attack(),
            Dice::Defense => !die.is_attack(),
            Dice::Own => die.is_attack() == attacking,
            Dice::Any => true,
            colour => colour.die() == Some(die),
        }
    }
}

keywords! {
    pub enum Keyword {
        Pierce = "Pierce",
        Blast = "Blast",
        Cleave = "Cleave",
        Conditions = "condition keywords",
    }
}

keywords! {
    pub enum Wielding {
        Any = "any",
        Melee = "melee",
        Ranged = "ranged",
        // The weapon that the card is, or is on.
        This = "this",
    }
}

keywords! {
    pub enum Until {
        Activation = "this activation",
        Round = "this round",
        Mission = "this mission",
        NextAttack = "its next attack",
        // Until something new begins, so that it can follow the attack in which it was lent.
        Attack = "this attack",
    }
}

keywords! {
    /// A rule that a figure is excused from, or held to.
    pub enum Perk {
        ManyAttacks = "may attack with each action",
        NoAttack = "cannot attack",
        NoAdjacentAttack = "cannot attack at range 1",
        NoHarmful = "cannot gain harmful conditions",
        NoHealing = "cannot recover damage",
        NoDefeat = "cannot be defeated",
        StaysHidden = "cannot lose Hidden",
        ThirdToken = "may hold 3 power tokens",
        ExtraSlot = "each weapon takes 1 more modification",
        SharesOpenSlot = "all cards of this name count as one open group",
        Invulnerable = "cannot suffer damage",
        NoTarget = "cannot be attacked",
        NoSurges = "cannot use surges or special actions",
        RepeatsSpecial = "may take one special action twice",
        // These hold for the player of the figure.
        NoDraws = "no Command card is drawn",
        NoCards = "no Command card is played",
        CostlyStrain = "it takes 2 cards to cancel 1 strain",
        NoVictory = "no VPs end the game or win it",
        // Only a board can use these.
        Nimble = "pays no extra movement",
        Mobile = "is Mobile",
        SeesPast = "has its sight blocked by no figure",
        SwaysControl = "changes who controls what",
        Emplaced = "cannot both move and attack in its activation",
        NoInteract = "cannot interact",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Count {
    RolledDamage,
    /// On the dice of the `Roll` or `Test` that this is in.
    RolledSurges,
    /// What the attack came to, and how much of it the defender suffered.
    Dealt,
    Suffered,
    Strain(Who),
    Endurance(Who),
    HealthLeft(Who),
    ActivationTokens(Who),
    Counters,
    /// A number up to this that the table gives, with the words that follow "for each".
    Asked(String, i32),
    AtMost(i32, Box<Count>),
    Number(i32),
    Sum(Vec<Count>),
    Least(Vec<Count>),
    /// Rounded up.
    Half(Box<Count>),
    /// The first of these for 1, the second for 2, and so on.
    Steps(Box<Count>, Vec<i32>),
    RolledAccuracy,
    Damage(Who),
    FigureCost(Who),
    /// In the attack on its card.
    Dice(Who),
    Conditions(Who),
    /// On all of those figures together.
    Markers(Who, String),
    Figures(Vec<Fit>),
    Groups(Vec<Fit>),
    /// The damage or strain that `That` has just suffered.
    Amount,
    Round,
    Vps(Party),
    Tally(Party, String),
    /// The table gives it, unless Holotable holds the decks.
    Hand(Party),
    /// The player's discards that have this name, or are for this trait.
    Discarded(String),
    /// How many cards the latest move took, and the cost of the card that was last moved or played.
    CardsMoved,
    CardCost,
    Speed(Who),
    /// How many of the map's spots of this name the player controls.
    Controls(String),
    /// As `Asked`, unless a board can tell what this comes to.
    Board(String, i32, Box<Count>),
}

impl Does {
    /// The effects that this one holds, apart from those of an attack or ability that it gives.
    pub fn inner(&self) -> Vec<&Does> {
        match self {
            Does::Choose(.., inner) | Does::Roll(_, inner) | Does::Times(_, inner) => inner.iter().collect(),
            Does::Either(options) => options.iter().flatten().collect(),
            Does::Test(_, _, first, second) | Does::If(_, first, second) => {
                first.iter().chain(second).collect()
            }
            _ => Vec::new(),
        }
    }

    /// This effect and every other that it holds, in abilities that it gives too.
    pub fn all_within(&self) -> Vec<&Does> {
        let inner = match self {
            Does::Then(later) | Does::Theirs(later) => later.iter().collect(),
            Does::Lend(.., given) | Does::Keep(_, given) => given.iter().flat_map(|own| &own.does).collect(),
            _ => self.inner(),
        };
        std::iter::once(self).chain(inner.into_iter().flat_map(Does::all_within)).collect()
    }

    /// Whether this effect, or any within it, is as wanted.
    pub fn has(&self, wanted: &impl Fn(&Does) -> bool) -> bool {
        wanted(self) || self.inner().into_iter().any(|inner| inner.has(wanted))
    }

    /// The figures that it is done to.
    pub fn who(&self) -> Option<&Who> {
        use Does::*;
        match self {
            SurgesOf(who, _)
            | Damage(who, _)
            | Strain(who, _)
            | Heal(who, _)
            | Recover(who, _)
            | Apply(who, _)
            | Discard(who, _)
            | DiscardHarmful(who)
            | DiscardOneHarmful(who)
            | Token(who, _)
            | Mark(who, ..)
            | Defeat(who)
            | Ready(who)
            | Exhaust(who)
            | ExtraAction(who)
            | Rest(who)
            | Attack { by: who, .. }
            | Lend(who, ..)
            | Move(who, _)
            | Go(who, _)
            | Push(who, _)
            | Jump(who, _)
            | Test(who, ..)
            | ActivateNext(who)
            | Activations(who, _)
            | Reinforce(who)
            | Retarget(who)
            | PassOn(who)
            | SetAside(who)
            | Remove(who) => Some(who),
            _ => None,
        }
    }

    pub fn asks_for_a_die(&self) -> bool {
        matches!(self, Does::RemoveDie(dice) | Does::ReplaceDie(dice, _) if dice.die().is_none())
    }

    pub fn is_reroll(&self) -> bool {
        matches!(self, Does::Reroll(..) | Does::RerollAll(_))
    }

    /// Whether it only means something in an attack.
    pub fn changes_attack(&self) -> bool {
        self.is_reroll()
            || matches!(
                self,
                Does::Add(_)
                    | Does::Surge(..)
                    | Does::SurgesOf(..)
                    | Does::SurgesTwice
                    | Does::LoseSurge(_)
                    | Does::AddDie(_)
                    | Does::RemoveDie(_)
                    | Does::RemoveDice(_)
                    | Does::ReplaceDie(..)
                    | Does::TurnDie(_)
                    | Does::Convert(..)
                    | Does::ConvertAll(..)
                    | Does::ForEach(..)
                    | Does::IfNoneRolled(..)
                    | Does::IfShown(..)
                    | Does::OnlyResults(_)
                    | Does::Ignore(_)
                    | Does::PierceAsDamage
                    | Does::NeedsAccuracy(_)
                    | Does::Miss
                    | Does::NoDamage
                    | Does::Survive(_)
                    | Does::Demand(..)
                    | Does::AsRanged
                    | Does::NoAbilities
            )
    }

    pub fn is_standing(&self) -> bool {
        matches!(
            self,
            Does::Health(_)
                | Does::Endurance(_)
                | Does::Speed(_)
                | Does::Perk(_)
                | Does::Lose(_)
                | Does::GainTrait(_)
                | Does::Army(_)
        )
    }

    /// Whether it is done to the players, their cards or the mission, which only a skirmish can carry out.
    pub fn is_for_a_skirmish(&self) -> bool {
        use Does::*;
        matches!(
            self,
            Vps(..)
                | Score(_)
                | Draw(..)
                | DrawFewer(_)
                | Cards(_)
                | Look(..)
                | Shuffle
                | Cancel
                | Then(_)
                | Theirs(_)
                | Initiative(_)
                | LessStrain(_)
                | PassOn(_)
                | Place(_)
        )
    }

    /// Whether it only holds other effects.
    pub fn is_frame(&self) -> bool {
        matches!(
            self,
            Does::Choose(..)
                | Does::Either(_)
                | Does::Roll(..)
                | Does::Test(..)
                | Does::Times(..)
                | Does::If(..)
        )
    }
}
