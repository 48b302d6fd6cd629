//! `holotable new`.

use super::args::{NewGame, NewSave};
use super::output;
use crate::assault::army::Army;
use crate::assault::campaign::CampaignSetup;
use crate::assault::field::rival::Difficulty;
use crate::assault::mission::{AllyRule, MissionSetup};
use crate::assault::skirmish::{MissionChoice, SkirmishSetup};
use crate::base::names::{self, Keyword};
use crate::base::{Refusal, Ruling, Seat, Viewer};
use crate::content::Library;
use crate::content::collection::Collection;
use crate::content::legion::BattleKind;
use crate::game::Setup;
use crate::home;
use crate::legion::LegionSetup;
use crate::session::{Failure, Logged, Session};
use color_eyre::eyre::{Result, bail};
use std::sync::Arc;

fn each<T>(names: &[String], find: impl Fn(&str) -> Ruling<T>) -> Ruling<Vec<T>> {
    names.iter().map(|name| name.trim()).filter(|name| !name.is_empty()).map(find).collect()
}

fn faults_of(path: &std::path::Path, faults: Vec<String>) -> Refusal {
    Refusal::Input(
        crate::base::text::joined(faults.iter().map(|fault| format!("{}: {fault}", path.display())), "\n")
            .into(),
    )
}

fn read_text(path: &std::path::Path) -> Ruling<String> {
    home::read_text(path).map_err(|fault| faults_of(path, vec![fault]))
}

pub(super) fn armies(
    files: &[std::path::PathBuf],
    cards: Option<&str>,
    library: &Library,
) -> Ruling<[Army; 2]> {
    let [first, second] = files else {
        return Refusal::input("A skirmish takes --army twice: p1's list, then p2's.");
    };
    let [own, other] = Army::parse_pair([&read_text(first)?, &read_text(second)?], cards, library)?;
    Ok([own.map_err(|faults| faults_of(first, faults))?, other.map_err(|faults| faults_of(second, faults))?])
}

fn named_difficulty(typed: Option<&str>) -> Ruling<Difficulty> {
    typed.map_or(Ok(Difficulty::default()), |typed| Difficulty::parse(typed, "difficulty"))
}

impl super::args::Empire {
    /// `None` if a person plays the Empire.
    fn difficulty(&self) -> Ruling<Option<Difficulty>> {
        match (self.empire.as_ref().is_some_and(|who| who.eq_ignore_ascii_case("auto")), &self.difficulty) {
            (true, typed) => named_difficulty(typed.as_deref()).map(Some),
            (false, None) => Ok(None),
            (false, Some(_)) => Refusal::input("--difficulty is for --empire auto."),
        }
    }
}

fn setup(game: NewGame, library: &Library) -> Ruling<(Setup, NewSave)> {
    Ok(match game {
        NewGame::Mission {
            mission,
            heroes,
            threat_level,
            open,
            ally,
            ally_rule,
            give,
            outline,
            board,
            empire,
            save,
        } => {
            let mut setup = MissionSetup {
                script: home::find_mission(&mission, library)?,
                heroes: each(&heroes, |name| library.hero(name))?,
                threat_level: i32::try_from(threat_level).unwrap_or(i32::MAX),
                open: each(&open, |name| library.card(name))?,
                ally: ally.map(|name| library.card(&name)).transpose()?,
                ally_rule: AllyRule::parse(&ally_rule, "ally rule")?,
                is_outline: outline,
                has_board: board,
                difficulty: empire.difficulty()?,
                ..MissionSetup::default()
            };
            for gift in give.iter().map(|gift| gift.trim()).filter(|gift| !gift.is_empty()) {
                let Some((holder, card)) = gift.split_once('=') else {
                    return Refusal::input(format!(
                        "Say who gets \"{gift}\": --give HERO={gift}, or imperial={gift}."
                    ));
                };
                setup.add_card(holder, card, library)?;
            }
            (Setup::Mission(setup), save)
        }
        NewGame::Campaign {
            campaign,
            heroes,
            class,
            collection,
            agendas,
            green,
            join,
            outline,
            board,
            empire,
            save,
        } => {
            let named = Collection(each(&collection, |name| library.product(name))?.into_iter().collect());
            let setup = CampaignSetup {
                log: names::resolve(&campaign, "campaign", library.campaigns())?.clone(),
                heroes: each(&heroes, |name| library.hero(name))?,
                class: class
                    .map(|class| names::resolve(&class, "Imperial class", library.classes()).cloned())
                    .transpose()?,
                collection: if named.0.is_empty() { library.collection() } else { named },
                agenda_sets: agendas,
                green,
                joining: join,
                outlines: outline,
                has_board: board,
                difficulty: empire.difficulty()?,
            };
            (Setup::Campaign(setup), save)
        }
        NewGame::Legion { blue, red, objective, deployment, condition, long_rows, save } => {
            let read = |path| {
                crate::legion::army::Army::parse(&read_text(path)?, library)
                    .map_err(|faults| faults_of(path, faults))
            };
            let named =
                BattleKind::ALL.iter().zip([objective, deployment, condition]).filter_map(|(kind, typed)| {
                    Some(
                        names::resolve(
                            &typed?,
                            &format!("{kind} card"),
                            library.battle_cards().iter().filter(|(_, card)| card.kind == *kind),
                        )
                        .cloned(),
                    )
                });
            let named = named.collect::<Ruling<Vec<_>>>()?;
            let quick = named.len() == BattleKind::ALL.len();
            (
                Setup::Legion(LegionSetup {
                    is_scripted: true,
                    armies: [read(&blue)?, read(&red)?],
                    named,
                    deck: Vec::new(),
                    long_rows,
                    quick,
                }),
                save,
            )
        }
        NewGame::Skirmish {
            mission,
            army,
            initiative,
            decks,
            cards,
            rotation,
            players,
            board,
            auto,
            difficulty,
            save,
        } => {
            let armies = armies(&army, cards.as_deref(), library)?;
            let mission = match MissionChoice::named(&mission.unwrap_or_default(), |typed| {
                home::find_skirmish(typed, library)
            })? {
                mission if rotation.is_empty() => mission,
                MissionChoice::Named(_) => {
                    return Refusal::input("Name a mission, or give --rotation, but not both.");
                }
                _ => MissionChoice::rotation(&rotation, library)?,
            };
            let players = match &players[..] {
                [] => Default::default(),
                [first, second] => [first, second].map(|name| crate::content::lists::title(name)),
                _ => return Refusal::input("--players takes two names, as in --players Ana,Ben."),
            };
            let setup = SkirmishSetup {
                mission,
                armies,
                players,
                initiative: initiative.map(|side| Seat::parse(&side, "side")).transpose()?,
                holds_decks: decks,
                has_board: board,
                rival: auto
                    .map(|side| Ok((Seat::parse(&side, "side")?, named_difficulty(difficulty.as_deref())?)))
                    .transpose()?,
            };
            (Setup::Skirmish(setup), save)
        }
    })
}

pub fn create(game: NewGame, library: Arc<Library>) -> Result<()> {
    library.problems().for_each(output::warn);
    let (setup, save) = setup(game, &library)?;
    let session = match Session::create(
        &save.save,
        &setup,
        save.seed.unwrap_or_else(rand::random),
        save.force,
        library,
    ) {
        Err(Failure::Refused(Refusal::Rule(reason))) => bail!("{reason} Add --force to start anyway."),
        outcome => outcome?,
    };
    let (warnings, log): (Vec<&Logged>, Vec<&Logged>) = session
        .view(Viewer::PUBLIC)
        .log()
        .partition(|logged| logged.line.kind == crate::engine::LogKind::Warning);
    warnings.into_iter().for_each(|logged| output::warn(format!("Warning: {}", logged.text())));
    let log = log.into_iter().map(Logged::text);
    Ok(output::print(log.chain([format!("Saved as {}.", save.save.display())]))?)
}

/// The setup that a `holotable new` command line describes, less its first two words and its save.
#[cfg(test)]
pub fn parse_setup(line: &str, library: &Library) -> Ruling<(Setup, bool)> {
    use super::args::{Arguments, Subcommand};
    let words =
        ["holotable", "new"].into_iter().chain(crate::base::Args::new(line)).chain(["--save", "unused"]);
    match <Arguments as clap::Parser>::try_parse_from(words).map(|arguments| arguments.subcommand) {
        Ok(Some(Subcommand::New(game))) => setup(game, library).map(|(setup, save)| (setup, save.force)),
        other => Refusal::input(format!("{other:?}")),
    }
}
