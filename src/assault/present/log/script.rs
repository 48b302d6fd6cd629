//! The wording of a script's notices.

use crate::assault::script::Notice;
use crate::base::text::{capitalised, counted, listed, spaced, title_case};
use crate::content::script::Fact;
use crate::view::{Log, Wording};

impl Wording for Notice {
    fn word(&self, log: &mut Log) {
        match self {
            Notice::Instruction(text) => log.instruct(text),
            Notice::ObjectPlaced { name, health, count: ..=1 } => {
                log.instruct(format!("{name} can be attacked, and has Health {health}."))
            }
            Notice::ObjectPlaced { name, health, count } => log.instruct(format!(
                "Each {name} can be attacked, and has Health {health}. There are {count}."
            )),
            Notice::FigurePlaced { name, health, place, count } => {
                let place = place.as_deref().unwrap_or("where the mission says");
                let who = if *count > 1 { format!("Each of the {count}") } else { "It".into() };
                log.instruct(format!("Place {name} {place}. {who} has Health {health}."))
            }
            Notice::BroughtBack { figure } => log.instruct(format!("{figure} is back on the map.")),
            Notice::HealthChanged { figure, before, after } => {
                log.say(format!("{figure}: Health {before} {:+} = {after}.", after - before))
            }
            Notice::Drawn(label) => log.instruct(format!("Drawn: {label}.")),
            Notice::RollReported { symbol, count } => log.say(format!("Rolled: {count} {symbol}.")),
            Notice::Recalled(fact, count) => log.say(match fact {
                Fact::Boons => format!(
                    "The heroes have {}, for the threat missions that they won.",
                    counted(count, "Boon")
                ),
                Fact::Banes => format!(
                    "The Empire has {}, for the threat missions still in play.",
                    counted(count, "Bane")
                ),
                Fact::Won(id) => format!(
                    "The Rebels have {} {}.",
                    if *count > 0 { "won" } else { "not won" },
                    title_case(id)
                ),
            }),
            Notice::Pushed { figures, spaces } => {
                log.instruct(format!("Push {} up to {}.", listed(figures, "and"), counted(spaces, "space")))
            }
            Notice::TakenOff { figure } => log.instruct(format!("Take {figure} off the map.")),
            Notice::CounterSet { counter, before, after } => {
                log.say(format!("Counter {}: {before} {:+} = {after}.", spaced(counter), after - before))
            }
            Notice::TokenCarried { token, figure } => {
                log.instruct(format!("{figure} carries the {} token.", spaced(token)))
            }
            Notice::TokenDropped { token } => {
                log.instruct(format!("The {} token is dropped in its carrier's space.", spaced(token)))
            }
            Notice::DeploymentGranted => log.say("The Empire may make an optional deployment."),
            Notice::DeploymentEnded { threat } => {
                log.say(format!("The optional deployment ends, with {threat} threat left."))
            }
            Notice::ChoseInSecret(seat) => {
                log.say(format!("The {} answers the mission's question.", seat.title()))
            }
            Notice::Chose { seat, option } => log.say(format!("{}: {option}.", seat.title())),
            Notice::TestReported { attribute, passed } => {
                let result = if *passed { "passed" } else { "failed" };
                log.say(format!("The {} test is {result}.", capitalised(attribute)));
            }
            Notice::EffectSkipped(refusal) => {
                log.warn(format!("One step of the script was skipped: {refusal}"))
            }
            Notice::LoopStopped { event } => log.warn(format!(
                "The script is stopped at \"{event}\": its events trigger each other in a loop. \
                 Play on by hand."
            )),
        }
    }
}
