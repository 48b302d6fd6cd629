//! `holotable odds`.

mod assault;
mod legion;
mod report;

use crate::base::{Refusal, Ruling};
use crate::content::Library;
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};
use color_eyre::eyre::Result;

const EXAMPLES: &str = "Examples:
  holotable odds --attack blue,green --defense black --surge damage=2 --surge cost=2,pierce=3 --distance 3
  holotable odds stormtrooper gaarkhan --distance 3 --attack-rerolls 1
  holotable odds --weapon dl-44 --with marksman-barrel --against assault-armor --defense black --distance 4
  holotable odds --game legion --attack red,4black --defense red --aim 1 --cover 1";

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Game {
    #[value(alias = "imperial-assault")]
    Assault,
    Legion,
}

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
struct Flags {
    /// Whose dice and flags to use
    #[arg(long, value_enum, ignore_case = true, default_value = "assault")]
    game: Game,
    /// Attack dice, separated by commas: red, blue, green, yellow. In Legion: red, black, white, or counts such as 3black
    #[arg(long, value_name = "DICE", value_delimiter = ',', required_unless_present_any = ["attacker", "weapon"])]
    attack: Vec<String>,
    /// Defense dice, separated by commas: black, white. In Legion, one colour: red or white
    #[arg(long, value_name = "DICE", value_delimiter = ',')]
    defense: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "Imperial Assault")]
    assault: assault::AssaultFlags,
    #[command(flatten, next_help_heading = "Legion")]
    legion: legion::LegionFlags,
}

#[derive(Debug)]
enum Attack {
    Assault(Box<assault::Query>),
    Legion(crate::dice::legion::Volley),
}

/// What the dice mean depends on `--game`, so clap's traits are written out to read them after it.
#[derive(Debug)]
pub struct OddsQuery {
    attack: Attack,
    json: bool,
}

impl OddsQuery {
    fn read(flags: Flags, matches: &ArgMatches) -> Ruling<OddsQuery> {
        let attack = match flags.game {
            Game::Assault => {
                refuse_any::<legion::LegionFlags>(matches, "Legion", "legion")?;
                Attack::Assault(Box::new(flags.assault.query(&flags.attack, &flags.defense)?))
            }
            Game::Legion => {
                refuse_any::<assault::AssaultFlags>(matches, "Imperial Assault", "assault")?;
                Attack::Legion(flags.legion.volley(&flags.attack, &flags.defense)?)
            }
        };
        Ok(OddsQuery { attack, json: flags.json })
    }
}

/// Refuses the flags of the game that was not chosen.
fn refuse_any<Other: Args>(matches: &ArgMatches, title: &str, game: &str) -> Ruling {
    let other = Other::augment_args(Command::new("odds"));
    let typed =
        |flag: &&clap::Arg| matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine);
    let Some(flag) = other.get_arguments().find(typed) else { return Ok(()) };
    let name = flag.get_long().map_or("A card's name".into(), |long| format!("--{long}"));
    Refusal::input(format!("{name} is for {title}. Leave it out, or use --game {game}."))
}

impl FromArgMatches for OddsQuery {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        OddsQuery::read(Flags::from_arg_matches(matches)?, matches).map_err(|refusal| {
            let message = crate::base::text::clean(&refusal.to_string());
            Flags::augment_args(Command::new("holotable odds")).error(ErrorKind::InvalidValue, message)
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|query| *self = query)
    }
}

impl Args for OddsQuery {
    fn augment_args(command: Command) -> Command {
        Flags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Flags::augment_args_for_update(command)
    }
}

fn amount() -> clap::builder::RangedI64ValueParser<i32> {
    clap::value_parser!(i32).range(0..=i64::from(crate::base::MAX_AMOUNT))
}

pub fn print(query: OddsQuery, library: &Library) -> Result<()> {
    let report = match query.attack {
        Attack::Assault(attack) => assault::report(*attack, library)?,
        Attack::Legion(volley) => legion::report(&volley)?,
    };
    report.print(query.json)
}
