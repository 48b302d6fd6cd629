//! The side that Holotable plays, in any kind of game that can have one.

use super::{Game, Report};
use crate::assault::field::Field;
use crate::assault::field::rival::{Deed, Lookups, Player, Rival, Step, Thinker};
use crate::base::text::clean;
use crate::base::{Actor, Args, Id, Refusal, Ruling};
use crate::content::Library;
use crate::engine::{LogKind, LogLine, Occasion};
use std::cell::RefCell;

/// A step that the rules have accepted, and the game after it.
pub struct Taken {
    pub step: Step,
    /// The command that it came to. An order has none.
    pub line: Option<String>,
    pub game: Game,
    pub report: Report,
}

impl Game {
    pub fn rival(&self) -> Option<Rival> {
        if let Game::Campaign(campaign) = self { campaign.rival } else { self.field()?.rival.player }
    }

    pub fn field(&self) -> Option<&Field> {
        match self {
            Game::Mission(mission) => Some(&mission.field),
            Game::Campaign(campaign) => Some(&campaign.mission()?.field),
            Game::Skirmish(skirmish) => Some(&skirmish.field),
            Game::Legion(_) => None,
        }
    }

    fn field_mut(&mut self) -> Option<&mut Field> {
        match self {
            Game::Mission(mission) => Some(&mut mission.field),
            Game::Campaign(campaign) => Some(&mut campaign.missions.values_mut().next()?.field),
            Game::Skirmish(skirmish) => Some(&mut skirmish.field),
            Game::Legion(_) => None,
        }
    }

    /// Carries out the command `verb`. After a refusal the game must be thrown away.
    pub fn run(&mut self, verb: &str, args: Args, occasion: Occasion) -> Ruling<Report> {
        let stream = self.field().and_then(|field| field.rivals_dice(occasion.actor));
        let report =
            self.run_verb(verb, args, Occasion { entry: stream.unwrap_or(occasion.entry), ..occasion })?;
        if let Some(field) = self.field_mut().filter(|_| stream.is_some() && report.consequences.reveals) {
            field.rival.rolls = field.rival.rolls.wrapping_add(1);
        }
        Ok(report)
    }

    pub fn run_line(&mut self, line: &str, occasion: Occasion) -> Ruling<Report> {
        let mut args = Args::new(line);
        self.run(args.word("a command")?, args, occasion)
    }

    /// Has a player propose its steps, from what its seat knows, until `propose` accepts one.
    pub fn think(
        &self,
        player: Player,
        library: &Library,
        lookups: &Lookups,
        propose: &dyn Fn(Step) -> bool,
    ) -> bool {
        let thinker = Thinker { player, library, lookups, propose };
        match self {
            Game::Mission(mission) => mission.think(thinker),
            Game::Campaign(campaign) => campaign.known_to_the_empire().think(thinker),
            Game::Skirmish(skirmish) => skirmish.known_to(player.side).think(thinker),
            Game::Legion(_) => false,
        }
    }

    /// The player's next step, if it has one. `occasion` has the dice, which only the rules get to see.
    pub fn step_of(&self, player: Player, occasion: Occasion, lookups: &Lookups) -> Option<Taken> {
        let occasion = Occasion {
            actor: Actor { seat: Some(player.side), shared_screen: false, at_dashboard: true },
            ..occasion
        };
        let taken = RefCell::new(None);
        self.think(player, occasion.library, lookups, &|step| {
            taken.replace(self.clone().take(step, occasion).ok());
            taken.borrow().is_some()
        });
        taken.into_inner()
    }

    fn take(mut self, step: Step, occasion: Occasion) -> Ruling<Taken> {
        let mut report = Report::default();
        report.consequences.last_id = occasion.last_id;
        let line = match (step.deed.clone(), self.field_mut()) {
            (Deed::Command(line), _) => Some(line),
            (Deed::Order(order), Some(field)) => {
                report.consequences.last_id = Id(occasion.last_id.0.wrapping_add(1));
                field.give_order(order, report.consequences.last_id);
                None
            }
            (Deed::FollowOrder, Some(field)) => {
                field.rival.settled.drain(..field.rival.settled.len().min(1)).next()
            }
            (Deed::DropOrder, Some(field)) => {
                field.drop_what_was_settled();
                None
            }
            (_, None) => return Refusal::input("No mission is being played."),
        };
        let round = self.standing().round();
        if let Some(line) = &line {
            report = self.run_line(line, occasion)?;
        }
        let reason = (!step.reason.is_empty()).then(|| LogLine {
            round,
            kind: LogKind::Plain,
            only: None,
            text: clean(&step.reason),
        });
        report.log.splice(..0, reason);
        Ok(Taken { step, line, game: self, report })
    }
}
