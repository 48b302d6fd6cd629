//! The wording of events.

use crate::assault::event::{Event, ScoreCause, StrainFate, Successes, ThreatCause};
use crate::assault::field::HeroState;
use crate::assault::present::dice::working;
use crate::assault::present::{page_text, victory};
use crate::base::text::{capitalised, counted, joined, only_if, with_full_stop};
use crate::content::script::Amount;
use crate::engine::LogKind;
use crate::view::{Log, Wording};

impl Wording for Event {
    fn word(&self, log: &mut Log) {
        match self {
            Event::RoundStarted(round) => log.add(LogKind::Round, format!("Round {round} begins.")),
            Event::StatusPhaseStarted(round) => {
                log.add(LogKind::Round, format!("Status Phase of round {round}."))
            }
            Event::ActivationStarted { group, hero } => {
                log.say(format!(
                    "{group} activates.{}",
                    only_if(*hero, " Ready this hero's exhausted cards.")
                ));
            }
            Event::ActivationEnded { group, left: 0 } => log.say(format!("{group} is exhausted.")),
            Event::ActivationEnded { group, left } => {
                log.say(format!("{group} has activated, with {left} to go."))
            }
            // Whatever brings a group in, or takes its last figure, has a line of its own.
            Event::Deployed { .. } | Event::GroupDefeated { .. } => {}

            Event::AttackDeclared { attacker, target } => log.say(format!("{attacker} attacks {target}.")),
            Event::AttackResolved(record) => log.say(format!("{}.", working(&record.verdict))),
            Event::Moved { figure, path, travel } => log.say(super::board::moved(figure, path, travel)),
            Event::Placed(places) => log.say(super::board::placed(places)),
            Event::AttackAbandoned => log.say("The attack is abandoned."),
            Event::Tested { figure, attribute, successes, banked, total, needed } => {
                let source = match successes {
                    Successes::Rolled(surges) => counted(surges, "surge"),
                    Successes::Elite => "elite, so 1 success".into(),
                    Successes::Regular => "regular, so no success".into(),
                };
                let (verdict, test) =
                    (if total >= needed { "passes" } else { "fails" }, capitalised(attribute));
                let earlier = only_if(*banked > 0, format!(" + {banked} banked"));
                log.say(format!(
                    "{figure} {verdict} the {test} test: {source}{earlier} = {total} of {needed} needed."
                ));
            }

            Event::Damaged { figure, amount, suffered, left, health, .. } => {
                let (before, spare) = (left + suffered, amount - suffered);
                log.say(match spare {
                    0 => format!("{figure} suffers {amount} damage: {before} - {amount} = {left} of {health} left."),
                    _ => format!("{figure} suffers {amount} damage: its last {before} of {health}, with {spare} to spare."),
                });
            }
            Event::Healed { figure, recovered, left, health } => {
                let sum = format!("{} + {recovered} = {left}", left - recovered);
                log.say(format!("{figure} recovers {recovered} damage: {sum} of {health} left."));
            }
            Event::Strained { figure, amount, fate } => log.say(match fate {
                StrainFate::Held { held, strain, endurance } => {
                    let sum = format!("{} + {held} = {strain}", strain - held);
                    let rest =
                        only_if(amount > held, format!("; {} over Endurance becomes damage", amount - held));
                    format!("{figure} suffers {amount} strain: {sum} of {endurance}{rest}.")
                }
                StrainFate::Damage => {
                    format!("{figure} has no Endurance, so {amount} strain becomes damage.")
                }
                StrainFate::OwnerChooses => format!("{figure} suffers {amount} strain."),
            }),
            Event::StrainRecovered { figure, recovered, strain, endurance, surplus, .. } => {
                let sum = match recovered {
                    0 => "has no strain to recover".into(),
                    _ => format!(
                        "recovers {recovered} strain: {} - {recovered} = {strain} of {endurance}",
                        strain + recovered
                    ),
                };
                let rest = only_if(*surplus > 0, format!("; the {surplus} left over goes to damage"));
                log.say(format!("{figure} {sum}{rest}."));
            }
            Event::ConditionGained { figure, condition } => {
                log.say(format!("{figure} is {}: {}.", capitalised(condition), condition.reminder()));
            }
            Event::ConditionDiscarded { figure, condition } => {
                log.say(format!("{figure} is no longer {}.", capitalised(condition)))
            }
            Event::TokenGained { figure, token } => {
                log.say(format!("{figure} gains a power token: {token}."))
            }
            Event::TokenSpent { figure, token } => {
                log.say(format!("{figure} spends a power token: {token}."))
            }
            Event::TokenDiscarded { figure, token } => {
                log.say(format!("{figure} discards a power token: {token}."))
            }

            Event::Defeated { figure, .. } => log.add(LogKind::Defeat, format!("{figure} is defeated.")),
            Event::Destroyed { object, .. } => log.add(LogKind::Defeat, format!("{object} is destroyed.")),
            Event::HeroStateChanged { figure, after, health, endurance, speed, stays_on_map, .. } => {
                let values = format!("Health {health}, Endurance {endurance}, Speed {speed}");
                let fate = match after {
                    HeroState::Healthy => format!("is healthy: {values}"),
                    HeroState::Wounded => {
                        format!("is wounded. Flip the sheet and clear its damage: {values}")
                    }
                    HeroState::Withdrawn if *stays_on_map => {
                        "is incapacitated. Leave the figure on the map".into()
                    }
                    HeroState::Withdrawn => "withdraws. Take the figure off the map".into(),
                };
                let kind = if *after == HeroState::Healthy { LogKind::Plain } else { LogKind::Defeat };
                log.add(kind, format!("{figure} {fate}."));
            }

            Event::ThreatChanged { before, parts, after } => {
                let sum = before + parts.iter().map(|(amount, _)| amount).sum::<i32>();
                let terms =
                    parts.iter().map(|(amount, cause)| format!("{amount:+} ({})", threat_cause(cause)));
                let bound = only_if(sum != *after, format!(", but the dial stops at {after}"));
                log.say(format!("Threat {before} {} = {sum}{bound}.", joined(terms, " ")));
            }
            Event::DoorOpened { one_of_many: true, .. } => log.say("A door opens. Take it off the map."),
            Event::DoorOpened { name, .. } => log.say(format!("{name}: the door opens.")),
            Event::ScriptEventFired { name, .. } if name.is_empty() => {}
            Event::ScriptEventFired { name, page, .. } => {
                log.add(
                    LogKind::Event,
                    format!("{} Read that section aloud from {}.", with_full_stop(name), page_text(*page)),
                );
            }
            Event::MissionEnded { winner, reason } => {
                log.add(LogKind::Event, format!("{} {reason}", victory(*winner)))
            }

            Event::Scored { side, before, change, after, provisional, cause } => {
                let floor = match provisional {
                    _ if before + change == *after => "",
                    0 => ", as VPs stop at 0",
                    _ => ", as only provisional VPs are left",
                };
                log.say(format!(
                    "{} VPs: {before} {change:+} ({}) = {after}{floor}.",
                    side.title(),
                    score_cause(cause)
                ));
            }
            Event::CommandCardPlayed { side, name, .. } => log.say(format!("{} plays {name}.", side.title())),
            Event::SkirmishEnded { winner, reason } => {
                log.add(LogKind::Event, format!("{} wins. {reason}", winner.title()))
            }

            Event::MissionChosen { name, page, threat_level, .. } => {
                let page = page.map(|page| format!(", page {page}")).unwrap_or_default();
                log.add(LogKind::Chapter, format!("{name}{page}, at threat level {threat_level}."));
            }
            Event::CampaignEnded { winner } => {
                log.add(LogKind::Event, format!("The campaign is over, and the {winner} side has won it."));
            }
        }
    }
}

fn threat_cause(cause: &ThreatCause) -> String {
    match cause {
        ThreatCause::Table => "by hand".into(),
        ThreatCause::ThreatLevel => "threat level".into(),
        ThreatCause::AllyStrain { left } => format!("ally strain, {left} left"),
        ThreatCause::AllyCost => "the ally's cost".into(),
        ThreatCause::HalfAllyCost { cost } => format!("half the ally's cost of {cost}"),
        ThreatCause::Deployment(card) | ThreatCause::Ability(card) => card.clone(),
        ThreatCause::Reinforcement(group) => format!("Reinforcing {group}"),
        ThreatCause::Bargain => "the heroes' bargain".into(),
        ThreatCause::Script(amount) => amount_source(amount),
    }
}

/// Where an amount comes from, for the log's arithmetic.
pub fn amount_source(amount: &Amount) -> String {
    match amount {
        Amount::ThreatLevel(1) => "threat level".into(),
        Amount::ThreatLevel(times) => format!("{times} x threat level"),
        Amount::PerHero(each) => format!("{each} per hero"),
        Amount::Round => "round number".into(),
        _ => "mission rule".into(),
    }
}

fn score_cause(cause: &ScoreCause) -> String {
    match cause {
        ScoreCause::Table => "by hand".into(),
        ScoreCause::Kill(name) | ScoreCause::Award(name) | ScoreCause::Ability(name) => name.clone(),
        ScoreCause::Veteran => "a veteran counts double".into(),
        ScoreCause::Held { what, count, each } => format!("{what}: {count} x {each}"),
        ScoreCause::Spent => "spent".into(),
        ScoreCause::PaidTo(side) => format!("paid to {}", side.title()),
        ScoreCause::PaidBy(side) => format!("paid by {}", side.title()),
    }
}
