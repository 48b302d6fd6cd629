//! Subcommands and flags.

use clap::{Args, Parser, ValueEnum};
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  holotable                            open the start screen
  holotable new mission strength-of-command --heroes gaarkhan,jyn-odan --threat-level 3 --save game.ron
  holotable play game.ron
  holotable do game.ron done \"damage gaarkhan 2\" next
  holotable show game.ron --json --seat rebel";

/// A terminal dashboard that runs beside a tabletop game of Star Wars: Imperial Assault.
#[derive(Debug, Parser)]
#[command(name = "holotable", version, after_help = EXAMPLES)]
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
    New(NewGame),
    /// Open a save in the dashboard
    Play {
        file: PathBuf,
        /// Start with this seat's secrets shown; `watch` is read-only
        #[arg(long)]
        seat: Option<String>,
    },
    /// Host a save over SSH, with a seat for each side
    Serve(super::serve::ServeArguments),
    /// Run commands on a save: each argument, or else each line of standard input
    Do {
        file: PathBuf,
        /// Act for this seat only
        #[arg(long)]
        seat: Option<String>,
        commands: Vec<String>,
    },
    /// Print the state of a save, without changing it
    Show {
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
    /// Print a game's record as Markdown
    Export {
        file: PathBuf,
        /// Include every seat's secrets
        #[arg(long)]
        secrets: bool,
        /// Only this mission of a campaign
        #[arg(long, value_name = "NAME")]
        mission: Option<String>,
    },
    /// List what can be played with, one a line, id first
    List { what: Listing },
    /// Check mission files and data files
    Check {
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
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

#[derive(Debug, clap::Subcommand)]
pub enum NewGame {
    /// An Imperial Assault campaign mission on its own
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
        #[command(flatten)]
        save: NewSave,
    },
    /// An Imperial Assault campaign
    Campaign {
        /// Such as tyrants-of-lothal or core; `list campaigns` has them all
        campaign: String,
        /// The heroes, separated by commas
        #[arg(long, required = true, value_delimiter = ',')]
        heroes: Vec<String>,
        /// The Imperial class, such as military-might
        #[arg(long)]
        class: String,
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
        #[command(flatten)]
        save: NewSave,
    },
    /// A game of Legion, by the original six-round rules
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
    /// Legion units, original edition
    Units,
}
