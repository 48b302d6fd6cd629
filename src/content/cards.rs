//! Imperial Assault's Deployment cards, and the weapons and abilities printed on cards.

use super::abilities::format_1::AbilityRule;
use crate::base::{keywords, record};
use crate::dice::assault::{Die, Symbols};

keywords! {
    pub enum Affiliation {
        Neutral = "neutral",
        Rebel = "rebel",
        Imperial = "imperial",
        Mercenary = "mercenary",
    }
}

keywords! {
    pub enum PlayMode {
        Campaign = "campaign",
        Skirmish = "skirmish",
    }
}

keywords! {
    pub enum Condition {
        Bleeding = "bleeding",
        Stunned = "stunned",
        Weakened = "weakened",
        Focused = "focused",
        Hidden = "hidden",
    }
}

impl Condition {
    pub fn is_harmful(self) -> bool {
        !matches!(self, Condition::Focused | Condition::Hidden)
    }

    pub fn reminder(self) -> &'static str {
        match self {
            Condition::Bleeding => "1 strain after each of its actions; an action discards it",
            Condition::Stunned => "cannot attack or leave its space; an action discards it",
            Condition::Weakened => "-1 surge attacking, -1 evade defending, until its activation ends",
            Condition::Focused => "a green die on its next attack or test",
            Condition::Hidden => "+1 surge on its next attack; -2 Accuracy against it until then",
        }
    }
}

keywords! {
    pub enum PowerToken {
        Damage = "damage",
        Surge = "surge",
        Block = "block",
        Evade = "evade",
    }
}

impl PowerToken {
    pub fn is_attack(self) -> bool {
        matches!(self, PowerToken::Damage | PowerToken::Surge)
    }
}

keywords! {
    pub enum Attribute {
        Strength = "strength",
        Insight = "insight",
        Tech = "tech",
    }
}

record! {
    /// Symbols and keywords that an innate bonus or a surge ability adds to an attack.
    pub struct Bonus {
        pub damage: i32,
        pub surge: i32,
        pub accuracy: i32,
        pub pierce: i32,
        pub blast: i32,
        pub cleave: i32,
        pub recover: i32,
        pub block: i32,
        pub evade: i32,
        pub dodge: i32,
        pub conditions: Vec<Condition>,
        pub tokens: Vec<PowerToken>,
        pub reach: bool,
    }
}

impl Bonus {
    pub fn of(symbols: Symbols) -> Bonus {
        let Symbols { damage, surge, accuracy, pierce, block, evade, dodge } = symbols;
        Bonus { damage, surge, accuracy, pierce, block, evade, dodge, ..Bonus::default() }
    }

    /// The part that bears on the damage dealt to the target.
    pub fn symbols(&self) -> Symbols {
        let Bonus { damage, surge, accuracy, pierce, block, evade, dodge, .. } = *self;
        Symbols { damage, surge, accuracy, pierce, block, evade, dodge }
    }

    /// Each amount with the word that names it.
    pub fn amounts(&self) -> [(&'static str, i32); 10] {
        [
            ("damage", self.damage),
            ("surge", self.surge),
            ("accuracy", self.accuracy),
            ("pierce", self.pierce),
            ("blast", self.blast),
            ("cleave", self.cleave),
            ("recover", self.recover),
            ("block", self.block),
            ("evade", self.evade),
            ("dodge", self.dodge),
        ]
    }

    pub fn plus(mut self, other: &Bonus) -> Bonus {
        self.damage += other.damage;
        self.surge += other.surge;
        self.accuracy += other.accuracy;
        self.pierce += other.pierce;
        self.blast += other.blast;
        self.cleave += other.cleave;
        self.recover += other.recover;
        self.block += other.block;
        self.evade += other.evade;
        self.dodge += other.dodge;
        self.conditions.extend(&other.conditions);
        self.tokens.extend(&other.tokens);
        self.reach |= other.reach;
        self
    }

    pub fn phrases(&self) -> Vec<String> {
        let amounts = self.amounts().into_iter().filter(|(_, amount)| *amount != 0);
        let amounts = amounts.map(|(word, amount)| match word {
            "pierce" | "blast" | "cleave" | "recover" => {
                format!("{} {amount}", crate::base::text::capitalised(word))
            }
            _ => format!("{amount:+} {word}"),
        });
        let conditions = self.conditions.iter().map(crate::base::text::capitalised);
        let tokens = self.tokens.iter().map(|token| format!("a {token} token"));
        amounts.chain(conditions).chain(tokens).chain(self.reach.then(|| "Reach".into())).collect()
    }
}

record! {
    pub struct Surge {
        pub cost: i32,
        pub gives: Bonus,
        /// Cleave and Recover are multiplied by the number of surges rolled.
        pub per_surge_rolled: bool,
        /// An ability that the table resolves by hand.
        pub ability: Option<String>,
    }
}

impl Surge {
    pub fn describe(&self) -> String {
        let text = crate::base::text::joined(self.gives.phrases().iter().chain(&self.ability), ", ");
        let scale = if self.per_surge_rolled { " per surge rolled" } else { "" };
        if self.cost == 1 {
            format!("{text}{scale}")
        } else {
            format!("{text}{scale} ({} surges)", self.cost)
        }
    }
}

record! {
    pub struct Weapon {
        /// Empty for the attack printed on a Deployment card.
        pub name: String,
        pub ranged: bool,
        pub dice: Vec<Die>,
        /// How many more dice the attacker picks for each attack.
        pub chosen_dice: i32,
        /// The weapon rolls its wielder's dice for this attribute.
        pub attribute: Option<Attribute>,
        pub innate: Bonus,
        pub surges: Vec<Surge>,
        /// The card has further text, which the table applies.
        pub more_text: bool,
    }
}

impl Weapon {
    /// `Ranged blue green, +1 accuracy; surge: +1 damage / Pierce 2`.
    pub fn describe(&self) -> String {
        use crate::base::text::{joined, only_if};
        let dice = self.attribute.map_or(joined(&self.dice, " "), |attribute| format!("{attribute} dice"));
        let innate: String = self.innate.phrases().iter().map(|phrase| format!(", {phrase}")).collect();
        let surges = format!("; surge: {}", joined(self.surges.iter().map(Surge::describe), " / "));
        format!(
            "{} {dice}{innate}{}",
            if self.ranged { "Ranged" } else { "Melee" },
            only_if(!self.surges.is_empty(), surges)
        )
    }
}

record! {
    pub struct Ability {
        pub name: String,
        pub actions: i32,
        pub reminder: String,
        pub rule: Option<AbilityRule>,
    }
}

record! {
    /// What each figure of a group is like.
    pub struct Stats {
        pub count: i32,
        pub health: i32,
        pub speed: i32,
        pub defense: Vec<Die>,
        /// Symbols added to every defense roll.
        pub armor: Bonus,
        pub attack: Option<Weapon>,
        pub keywords: Vec<String>,
        /// The squares across and down that a Large figure covers.
        pub base: Option<(i32, i32)>,
    }
}

record! {
    pub struct Card {
        pub id: String,
        pub name: String,
        pub subname: Option<String>,
        pub affiliation: Affiliation,
        pub elite: bool,
        pub unique: bool,
        /// `None` if the card serves in both modes.
        pub only: Option<PlayMode>,
        pub traits: Vec<String>,
        pub products: Vec<String>,
        pub cost: i32,
        pub reinforce: Option<i32>,
        /// How many of this card one box gives a campaign.
        pub copies: Option<i32>,
        /// How many groups of this name, regular and elite together, one box has figures for.
        pub groups_in_box: Option<i32>,
        /// A tile type that the map must have.
        pub habitat: Option<String>,
        pub spectre: bool,
        /// Its key in iaspec files.
        pub iaspec: Option<String>,
        /// What an attachment may go on, as printed, or `any`. `None` on every other card.
        pub attaches_to: Option<String>,
        /// `None` on a Skirmish Upgrade.
        pub figures: Option<Stats>,
        pub abilities: Vec<Ability>,
        /// Its source is weak, and the player is told so.
        pub unchecked: bool,
    }
}

impl Card {
    /// The name that tells a regular card from its elite version.
    pub fn title(&self) -> String {
        if self.elite && !self.unique && self.figures.is_some() {
            format!("Elite {}", self.name)
        } else {
            self.name.clone()
        }
    }

    pub fn full_title(&self) -> String {
        self.subname.as_ref().map_or_else(|| self.title(), |subname| format!("{} ({subname})", self.title()))
    }

    pub fn size(&self) -> i32 {
        self.figures.as_ref().map_or(0, |stats| stats.count)
    }

    /// GEN-5.
    pub fn figure_cost(&self) -> i32 {
        if self.size() == 1 { self.cost } else { self.reinforce.unwrap_or(0) }
    }

    /// Where its text is kept.
    pub fn deck(&self) -> super::abilities::Deck {
        use super::abilities::Deck;
        match (&self.figures, &self.attaches_to) {
            (Some(_), _) => Deck::Deployment,
            (None, Some(_)) => Deck::Attachment,
            (None, None) => Deck::Upgrade,
        }
    }

    pub fn has_keyword(&self, wanted: &str) -> bool {
        self.figures.iter().flat_map(|stats| &stats.keywords).any(|own| own.eq_ignore_ascii_case(wanted))
    }

    pub fn serves_in(&self, mode: PlayMode) -> bool {
        self.only.is_none_or(|only| only == mode)
    }

    pub fn has_trait(&self, wanted: &str) -> bool {
        self.traits.iter().any(|own| own.eq_ignore_ascii_case(wanted))
    }
}
