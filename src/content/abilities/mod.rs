//! The part of the script language in which cards say what they do. `docs/writing-cards.md` is its manual.
//!
//! Saves hold copies of these values, so they grow as `docs/saves.md` says.

mod board;
mod effects;
pub mod format_1;
mod kind;
mod skirmish;

mod summary;

pub use effects::{Count, Dice, Does, Keyword, Perk, Until, Wielding};
pub use kind::AbilityKind;
pub use skirmish::{Building, CardFit, CardMove, Guests, Party, Picker, Pile};

pub use summary::{checks_text, costs_text, effects_text};

use super::cards::{Affiliation, Attribute, Condition, PowerToken, Stats, Weapon};
use crate::base::text::slug;
use crate::base::{Seat, keywords, record};
use serde::{Deserialize, Serialize};

keywords! {
    pub enum Deck {
        Deployment = "deployment",
        Hero = "hero",
        Class = "class",
        ImperialClass = "imperial-class",
        Item = "item",
        Reward = "reward",
        Supply = "supply",
        Agenda = "agenda",
        Companion = "companion",
        Form = "form",
        // What a mission's script grants.
        Mission = "mission",
        Command = "command",
        // A Skirmish Upgrade that the whole army has, and one that goes on a group.
        Upgrade = "upgrade",
        Attachment = "attachment",
    }
}

impl Deck {
    /// An id is unique only within its deck.
    pub fn key(self, id: &str) -> String {
        format!("{self}:{id}")
    }
}

keywords! {
    pub enum Gear {
        Weapon = "weapon",
        MeleeModification = "melee modification",
        RangedModification = "ranged modification",
        Armor = "armor",
        Equipment = "equipment",
    }
}

impl Gear {
    pub fn is_modification(self) -> bool {
        matches!(self, Gear::MeleeModification | Gear::RangedModification)
    }

    pub fn goes_on(self, weapon: &Weapon) -> bool {
        self == if weapon.ranged { Gear::RangedModification } else { Gear::MeleeModification }
    }
}

record! {
    /// All that one card, or one hero sheet, does.
    pub struct CardText {
        pub id: String,
        pub name: String,
        pub deck: Deck,
        /// The one hero who can own it.
        pub hero: Option<String>,
        /// The side that holds it as a whole, for a Reward card that is no one hero's.
        pub side: Option<Seat>,
        pub gear: Option<Gear>,
        pub traits: Vec<String>,
        /// How many modifications a weapon takes.
        pub slots: i32,
        /// A Class or Reward card's weapon. Items and starting weapons have theirs elsewhere.
        pub weapon: Option<Weapon>,
        /// A companion's figure.
        pub figure: Option<Stats>,
        /// An Agenda that is kept in hand until it is played.
        pub secret: bool,
        /// An Agenda that may go back into the deck when it is used up.
        pub reshuffles: bool,
        /// An Agenda that is used up by the end of a mission in which it is in play.
        pub one_mission: bool,
        /// Its source is weak, and the player is told so.
        pub unchecked: bool,
        pub abilities: Vec<CardAbility>,
    }
}

impl CardText {
    /// The abilities that a mission's script grants, as a card.
    pub fn granted(name: &str, abilities: &[CardAbility]) -> CardText {
        CardText {
            id: slug(name),
            name: name.into(),
            deck: Deck::Mission,
            abilities: abilities.to_vec(),
            ..CardText::default()
        }
    }

    pub fn key(&self) -> String {
        self.deck.key(&self.id)
    }

    pub fn has_trait(&self, wanted: &str) -> bool {
        self.traits.iter().any(|own| own.eq_ignore_ascii_case(wanted))
    }

    pub fn name_of<'a>(&'a self, ability: &'a CardAbility) -> &'a str {
        if ability.name.is_empty() { &self.name } else { &ability.name }
    }

    /// The slug of an ability's name, numbered from 2 where the card has several of that name.
    pub fn id_of(&self, index: usize) -> String {
        let names: Vec<&str> = self.abilities.iter().take(index + 1).map(|own| self.name_of(own)).collect();
        let name = names.last().copied().unwrap_or_default();
        match names.iter().filter(|other| **other == name).count() {
            ..=1 => slug(name),
            nth => format!("{}-{nth}", slug(name)),
        }
    }

    /// Whether a whole side holds it, and no one figure, unless it is attached.
    pub fn is_a_sides(&self) -> bool {
        self.side.is_some() || matches!(self.deck, Deck::ImperialClass | Deck::Agenda | Deck::Upgrade)
    }

    pub fn holding_side(&self) -> Option<Seat> {
        (self.is_a_sides() && self.deck != Deck::Upgrade).then(|| self.side.unwrap_or(Seat::Imperial))
    }

    /// Whether it is a card of its own, and not what is printed on a figure's.
    pub fn can_be_given(&self) -> bool {
        matches!(
            self.deck,
            Deck::Class | Deck::ImperialClass | Deck::Item | Deck::Reward | Deck::Supply | Deck::Agenda
        )
    }

    pub fn suits_hero(&self, hero: &str) -> bool {
        self.can_be_given()
            && self.holding_side() != Some(Seat::Imperial)
            && self.hero.as_ref().is_none_or(|only| only == hero)
    }

    /// Whether it does nothing until it is put on a group.
    pub fn is_attachment(&self) -> bool {
        self.abilities.iter().any(|ability| ability.has(|does| *does == Does::Attach))
    }
}

record! {
    pub struct CardAbility {
        /// Empty for one that goes by its card's name.
        pub name: String,
        /// Any one of these. With none, it is always in force.
        pub when: Vec<Moment>,
        pub whose: Whose,
        /// Each figure that `whose` covers has it as its own, and is `You`.
        pub shared: bool,
        pub only_if: Vec<Check>,
        pub cost: Vec<Cost>,
        /// It costs nothing, but a player might not want it.
        pub may: bool,
        pub limit: Option<Limit>,
        pub does: Vec<Does>,
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moment {
    /// The attacker's: before the roll, until the results are final, and afterwards.
    Declaring,
    Attacking,
    AfterAttacking,
    /// The same three, of the defender.
    Targeted,
    Defending,
    AfterDefending,
    Testing,
    ActivationStart,
    Activation,
    ActivationEnd,
    RoundStart,
    StatusPhase,
    RoundEnd,
    MissionStart,
    MissionEnd,
    Upgrade,
    /// While groups are being paid for.
    Deploying,
    Deployed,
    Defeated,
    GroupDefeated,
    Rested,
    CrateClaimed,
    Becomes(Condition),
    /// The card comes into its holder's hands during a mission.
    Gained,
    AfterUsing(String),
    AnyTime,
    /// The rest are a skirmish's. These two come before deployment, and between the draws and the scoring.
    Setup,
    Scoring,
    /// `That` is the figure that plays it, or else any of its player's.
    CardPlayed,
    Damaged,
    Strained,
    /// An object's.
    Destroyed,
    /// The group that was secretly picked for this marker has been wiped out.
    Revealed(String),
}

impl Moment {
    pub fn is_in_attack(&self) -> bool {
        matches!(self, Moment::Declaring | Moment::Attacking | Moment::Targeted | Moment::Defending)
    }

    pub fn lasts_past_the_roll(&self) -> bool {
        matches!(self, Moment::Attacking | Moment::Defending)
    }

    /// Whether it is some figure's moment, and not the whole table's.
    pub fn has_a_figure(&self) -> bool {
        use Moment::*;
        !matches!(
            self,
            RoundStart
                | StatusPhase
                | RoundEnd
                | MissionStart
                | MissionEnd
                | Upgrade
                | Deploying
                | Gained
                | AnyTime
                | Setup
                | Scoring
        )
    }
}

keywords! {
    /// Whose moment it must be, as the card's holder sees it.
    pub enum Whose {
        Yours = "you",
        Friend = "you or a friend",
        OtherFriend = "another friend",
        Foe = "a foe",
        Anyone = "anyone",
        Object = "an object",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Who {
    #[default]
    You,
    /// The figure whose moment it is.
    That,
    /// Every figure in its group.
    Group,
    Attacker,
    Defender,
    Chosen,
    Every(Vec<Fit>),
    /// Every figure in the groups of these.
    GroupOf(Box<Who>),
    /// The figure that did the damage, or brought the defeat about.
    Cause,
}

/// Something that Holotable knows of a figure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fit {
    Friendly,
    Hostile,
    /// Not `You`.
    Other,
    /// Not `That`, nor the attacker or the defender.
    Third,
    SameGroup,
    Hero,
    Object,
    Trait(String),
    Affiliation(Affiliation),
    /// The id of its card or hero sheet.
    Card(String),
    Unique,
    Elite,
    Wounded,
    Has(Condition),
    HasHarmful,
    Holds(PowerToken),
    Marked(String),
    Damaged(i32),
    Strained(i32),
    /// It has less strain than Endurance.
    CanStrain,
    CostsAtMost(i32),
    RangedAttack,
    HasAttachment,
    /// Its card is for one figure.
    Single,
    /// Its group is short of figures.
    Depleted,
    /// The healthy hero who has suffered the least damage.
    LeastDamaged,
    Activating,
    /// Its group has finished an activation this round.
    Activated,
    /// Since its last activation ended.
    Attacked,
    Rested,
    Defeated,
    Not(Box<Fit>),
    Any(Vec<Fit>),
    /// Such as Massive, Mobile or Large.
    Keyword(String),
    /// Its group has an activation left.
    Ready,
    GroupCostsAtMost(i32),
    /// Its group and that of `That` together.
    PairCostsAtMost(i32),
    /// Its card has the name of that of `That`.
    SameName,
    /// Its figure cost is below that of `You`; no figure of its side has a higher one.
    Cheaper,
    Costliest,
    /// An object that is one player's.
    Owned(Party),
    /// The rest are about where it stands, which only a board knows. It is within 0 of itself, but not beside itself.
    Within(i32, Who),
    Beside(Who),
    SeenBy(Who),
    Sees(Who),
    /// It is at most so far from one of the map's spots of this name.
    Near(i32, String),
    Exterior,
    /// The words of a `Choose` say more than its fits do, so a player still picks.
    Unsure,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Check {
    Is(Who, Fit),
    Exists(Vec<Fit>),
    /// The attack's range is at most, or at least, this.
    Within(i32),
    Beyond(i32),
    Melee,
    Ranged,
    /// The attacker's weapon has this trait, or Reach of its own.
    Weapon(String),
    HasReach,
    /// The ability of this name is part of the attack.
    Used(String),
    /// One of these power tokens was spent on the attack, or any if none is named.
    Spent(Who, Vec<PowerToken>),
    /// The results as they stand would defeat the defender.
    Lethal,
    Missed,
    AtLeast(Count, i32),
    Tests(Attribute),
    /// Something that only the table can see, in words that follow "if".
    Table(String),
    Not(Box<Check>),
    Any(Vec<Check>),
    /// The first is at least the second.
    NoLess(Count, Count),
    HasInitiative,
    /// The army has this affiliation.
    ArmyIs(Affiliation),
    /// That player has the Skirmish Upgrade with this id.
    Fields(Party, String),
    /// As `Table`, unless a board can tell whether all of these hold.
    Board(String, Vec<Check>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cost {
    Actions(i32),
    Strain(i32),
    Damage(i32),
    Threat(i32),
    /// It is one of the attack's surge abilities.
    Surges(i32),
    Exhaust,
    Deplete,
    Discard,
    ExhaustMeleeWeapon,
    Token(PowerToken),
    Style(i32),
    /// From this card.
    Counters(i32),
    Marker(String),
    Condition(Condition),
    /// Something that the table pays by hand.
    Table(String),
    /// It is a way to play this Command card.
    Play,
    Vps(i32),
    /// One from the hand is discarded.
    CommandCard,
    /// Movement points, which the table pays by hand unless there is a board.
    Points(i32),
}

/// How many times it can be used in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Attack(i32),
    Activation(i32),
    Round(i32),
    Mission(i32),
}
