//! Subcommands and flags.

use clap::{Args, Parser, ValueEnum};
use std::path::PathBuf;

/// The part of a help page that follows the flags.
macro_rules! examples {
    ($($line:literal),+ $(,)?) => { concat!("Examples:", $("\n  ", $line),+) };
}

/// An unofficial terminal dashboard that runs beside a tabletop game of Star Wars: Imperial Assault or Legion.
#[derive(Debug, Parser)]
// Help is not wrapped, since an example broken over two lines could not be pasted.
#[command(name = "holotable", version, term_width = 0)]
#[command(after_help = examples!(
    "holotable   # the start screen, which can set up any game",
    "holotable new mission strength-of-command --heroes gaarkhan,jyn-odan --threat-level 3 --save game.ron",
    "holotable new legion --blue blue.txt --red red.txt --save legion.ron",
    "holotable play game.ron",
    "holotable do game.ron done \"damage gaarkhan 2\"",
    "holotable show game.ron --json --seat rebel",
    "holotable help new mission   # each subcommand has its own examples",
))]
pub struct Arguments {
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    pub ascii: bool,
    #[command(subcommand)]
    pub subcommand: Option<Subcommand>,
}

#[derive(Debug, clap::Subcommand)]
pub enum Subcommand {
    /// Create a save and exit
    #[command(subcommand)]
    #[command(after_help = examples!(
        "holotable new mission strength-of-command --heroes gaarkhan,jyn-odan --threat-level 3 --save game.ron",
        "holotable new campaign core --heroes gaarkhan,jyn-odan --class military-might --save campaign.ron",
        "holotable new skirmish random --army p1.txt --army p2.txt --save skirmish.ron",
        "holotable new legion --blue blue.txt --red red.txt --save legion.ron",
    ))]
    New(NewGame),
    /// Open a save in the dashboard
    #[command(after_help = examples!(
        "holotable play game.ron",
        "holotable play game.ron --seat imperial",
    ))]
    Play {
        /// The save
        file: PathBuf,
        /// Start with this seat's secrets shown; `watch` is read-only
        #[arg(long)]
        seat: Option<String>,
    },
    /// Host a save over SSH, with a seat for each side
    #[command(after_help = examples!(
        "holotable serve game.ron   # this machine only",
        "holotable serve game.ron --listen 0.0.0.0:2222   # open to the network",
        "holotable serve game.ron --keys rebel=friends.pub",
    ))]
    Serve(super::serve::ServeArguments),
    /// Run commands on a save: each argument, or else each line of standard input
    #[command(after_help = examples!(
        "holotable do game.ron done \"damage gaarkhan 2\" undo",
        "holotable do game.ron --seat imperial \"threat +2\"",
        "holotable do game.ron < commands.txt",
    ))]
    Do {
        /// The save
        file: PathBuf,
        /// Act for this seat only
        #[arg(long)]
        seat: Option<String>,
        /// Commands as typed after `:` in the dashboard; quote any that has spaces
        commands: Vec<String>,
    },
    /// Print the state of a save, without changing it
    #[command(after_help = examples!(
        "holotable show game.ron",
        "holotable show game.ron --json --seat rebel",
    ))]
    Show {
        /// The save
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// Leave out what this seat may not know
        #[arg(long)]
        seat: Option<String>,
    },
    /// Print a game in figures: its rounds, each figure's attacks and damage, and the luck of the dice
    #[command(after_help = examples!(
        "holotable review game.ron",
        "holotable review game.ron --json --seat rebel",
    ))]
    Review {
        /// The save
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// Leave out what this seat may not know
        #[arg(long)]
        seat: Option<String>,
    },
    /// Work out the exact odds of an attack
    Odds(super::odds::OddsQuery),
    /// Draw a mission's map, or ask it about sight and distance
    Map(super::map::MapQuery),
    /// Play whole skirmishes between two armies, to see how they compare
    Simulate(super::simulate::SimulateArguments),
    /// Print a game's record as Markdown
    #[command(after_help = examples!(
        "holotable export game.ron > record.md",
        "holotable export game.ron --secrets",
        "holotable export skirmish.ron --slip",
    ))]
    Export {
        /// The save
        file: PathBuf,
        /// Include every seat's secrets
        #[arg(long)]
        secrets: bool,
        /// Only this mission of a campaign
        #[arg(long, value_name = "NAME")]
        mission: Option<String>,
        /// Only a skirmish's result slip
        #[arg(long, conflicts_with_all = ["secrets", "mission"])]
        slip: bool,
    },
    /// List what can be played with, one a line, id first
    #[command(after_help = examples!(
        "holotable list missions",
        "holotable list units",
    ))]
    List {
        /// What to list
        what: Listing,
        /// With the skirmish cards of this set, such as iacp
        #[arg(long, value_name = "SET")]
        cards: Option<String>,
    },
    /// Check mission files, data files, key files and army lists
    #[command(after_help = examples!(
        "holotable check my-mission.ron my-cards.ron",
        "holotable check blue.txt",
    ))]
    Check {
        /// Files that are checked together may name each other's cards
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Print a completion script for a shell
    #[command(after_help = examples!(
        "holotable completions bash > ~/.local/share/bash-completion/completions/holotable",
        "holotable completions fish > ~/.config/fish/completions/holotable.fish",
    ))]
    Completions {
        /// The shell that will read the script
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(after_help = examples!(
        "holotable man | man -l -",
        "holotable man > ~/.local/share/man/man1/holotable.1",
    ))]
    Man,
}

#[derive(Debug, Args)]
pub struct NewSave {
    /// The file to create; an existing one is never overwritten
    #[arg(long, value_name = "FILE")]
    pub save: PathBuf,
    /// Make dice and shuffles repeatable
    #[arg(long)]
    pub seed: Option<u64>,
    /// Set the game up even where a rule forbids it
    #[arg(long)]
    pub force: bool,
}

#[derive(Debug, Args)]
pub struct Empire {
    /// With auto, Holotable plays the Empire
    #[arg(long, value_parser = ["player", "auto"], ignore_case = true)]
    pub empire: Option<String>,
    /// How well it plays; normal unless you say
    #[arg(long, requires = "empire", value_parser = ["easy", "normal", "hard"], ignore_case = true)]
    pub difficulty: Option<String>,
}

#[derive(Debug, clap::Subcommand)]
pub enum NewGame {
    /// An Imperial Assault campaign mission on its own
    #[command(after_help = examples!(
        "holotable new mission strength-of-command --heroes gaarkhan,jyn-odan --threat-level 3 --save game.ron",
        "holotable new mission aftermath --heroes gaarkhan,jyn-odan --threat-level 2 --empire auto --save solo.ron",
        "holotable new mission my-mission.ron --heroes gaarkhan,jyn-odan --threat-level 2 --save mine.ron",
    ))]
    Mission {
        /// A mission's id, or a mission file
        mission: String,
        /// The heroes, separated by commas
        #[arg(long, required = true, value_delimiter = ',')]
        heroes: Vec<String>,
        /// The threat level, from the campaign log
        #[arg(long, value_name = "N")]
        threat_level: u32,
        /// The Imperial player's open groups, separated by commas
        #[arg(long, value_delimiter = ',')]
        open: Vec<String>,
        /// The ally that the Rebels bring
        #[arg(long)]
        ally: Option<String>,
        /// How the Empire gains threat for the ally
        #[arg(long, value_parser = ["standard", "lothal"], default_value = "standard", ignore_case = true)]
        ally_rule: String,
        /// Cards to start with, separated by commas: fenn=rebel-elite,imperial=shock-troopers
        #[arg(long, value_name = "HOLDER=CARD", value_delimiter = ',')]
        give: Vec<String>,
        /// Play by the book: events are only named, and you enter what they do
        #[arg(long)]
        outline: bool,
        /// Play on Holotable's own board, with positions
        #[arg(long)]
        board: bool,
        #[command(flatten)]
        empire: Empire,
        #[command(flatten)]
        save: NewSave,
    },
    /// An Imperial Assault campaign
    #[command(after_help = examples!(
        "holotable new campaign core --heroes gaarkhan,jyn-odan --class military-might --save campaign.ron",
    ))]
    Campaign {
        /// Such as tyrants-of-lothal or core; `list campaigns` has them all
        campaign: String,
        /// The heroes, separated by commas
        #[arg(long, required = true, value_delimiter = ',')]
        heroes: Vec<String>,
        /// The Imperial class, such as military-might; with --empire auto, Holotable can pick it
        #[arg(long, required_unless_present = "empire")]
        class: Option<String>,
        /// The boxes and packs that you own; otherwise those set on the start screen, or all
        #[arg(long, value_delimiter = ',')]
        collection: Vec<String>,
        /// Agenda sets; any not named are drawn from the collection
        #[arg(long, value_delimiter = ',')]
        agendas: Vec<String>,
        /// Green side missions; any not named are drawn
        #[arg(long, value_delimiter = ',')]
        green: Vec<String>,
        /// Begin by entering a paper log
        #[arg(long)]
        join: bool,
        /// Play its missions by the book: events are only named, and you enter what they do
        #[arg(long)]
        outline: bool,
        /// Play on Holotable's own board, with positions
        #[arg(long)]
        board: bool,
        #[command(flatten)]
        empire: Empire,
        #[command(flatten)]
        save: NewSave,
    },
    /// A game of Legion, by the original six-round rules
    #[command(after_help = examples!(
        "holotable new legion --blue blue.txt --red red.txt --save legion.ron",
    ))]
    Legion {
        /// Blue's army list, as text or Tabletop Simulator JSON
        #[arg(long, value_name = "FILE")]
        blue: PathBuf,
        /// Red's army list
        #[arg(long, value_name = "FILE")]
        red: PathBuf,
        /// Play this objective card; with all three cards named, the game starts at round 1
        #[arg(long, value_name = "ID")]
        objective: Option<String>,
        /// Play this deployment card
        #[arg(long, value_name = "ID")]
        deployment: Option<String>,
        /// Play this condition card
        #[arg(long, value_name = "ID")]
        condition: Option<String>,
        /// Deal rows of four battle cards, as the later rules do
        #[arg(long)]
        long_rows: bool,
        #[command(flatten)]
        save: NewSave,
    },
    /// An Imperial Assault skirmish
    #[command(after_help = examples!(
        "holotable new skirmish random --army p1.txt --army p2.txt --save skirmish.ron",
        "holotable new skirmish --army p1.txt --army p2.txt --decks --save tracker.ron",
    ))]
    Skirmish {
        /// A mission's id, a mission file, or `random`; without one, a plain tracker
        mission: Option<String>,
        /// An army list, as text or iaspec JSON; give p1's, then p2's
        #[arg(long, required = true, value_name = "FILE")]
        army: Vec<PathBuf>,
        /// Who has the initiative in round 1; otherwise the game asks
        #[arg(long, value_parser = ["p1", "p2"], ignore_case = true)]
        initiative: Option<String>,
        /// Let Holotable hold the Command decks
        #[arg(long)]
        decks: bool,
        /// The card set; otherwise the official one, unless a list marks cards as IACP
        #[arg(long, value_name = "official|iacp")]
        cards: Option<String>,
        /// Draw the mission from these maps or missions, separated by commas
        #[arg(long, value_delimiter = ',', value_name = "MAPS")]
        rotation: Vec<String>,
        /// The players' names, p1's and then p2's, separated by a comma
        #[arg(long, value_delimiter = ',', value_name = "NAMES")]
        players: Vec<String>,
        /// Play on Holotable's own board, with positions
        #[arg(long)]
        board: bool,
        /// Holotable plays this side; it needs --board
        #[arg(long, value_parser = ["p1", "p2"], ignore_case = true)]
        auto: Option<String>,
        /// How well it plays; normal unless you say
        #[arg(long, requires = "auto", value_parser = ["easy", "normal", "hard"], ignore_case = true)]
        difficulty: Option<String>,
        #[command(flatten)]
        save: NewSave,
    },
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Listing {
    Missions,
    Skirmishes,
    Campaigns,
    Classes,
    Items,
    Products,
    Cards,
    Heroes,
    /// What each Imperial Assault card does
    Abilities,
    /// Legion units, original edition
    Units,
    /// Legion upgrades
    Upgrades,
    /// What each Legion keyword does
    Keywords,
}
