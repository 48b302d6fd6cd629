//! The wording of notices about figures.

use crate::assault::field::{FigureAction, Notice};
use crate::assault::present::dice::{bonuses_text, dice_text};
use crate::base::text::{capitalised, counted, joined, only_if};
use crate::view::{Log, Wording};

impl Wording for Notice {
    fn word(&self, log: &mut Log) {
        match self {
            Notice::ActionTaken { figure, action, speed } => match action {
                FigureAction::Move => log.say(format!("{figure} moves: {speed} movement points.")),
                FigureAction::StrainMove => log.say(format!("{figure} gains 1 movement point.")),
                FigureAction::Interact => log.say(format!("{figure} interacts.")),
                FigureAction::Special | FigureAction::LongSpecial => {
                    log.say(format!("{figure} uses a special action."))
                }
                // The condition's going says it.
                FigureAction::EndBleeding | FigureAction::EndStunned => {}
            },
            Notice::RivalSeated { side, difficulty } => {
                log.say(format!("Holotable plays the {side} side, on {difficulty}."))
            }
            Notice::RoundLeftToTheRival(side) => {
                log.say(format!("The round ends once the {side} side has had its activations."))
            }
            Notice::OrderFellThrough { title, words, instead } => {
                log.say(match instead.strip_prefix("none: ") {
                    Some(instead) => format!("{title} has no target: {instead}."),
                    None => format!("{title}: {words} {}.", capitalised(instead)),
                })
            }
            Notice::Bled { figure } => log.say(format!("{figure} is Bleeding, and has taken an action.")),
            Notice::Rested { hero } => log.say(format!("{hero} rests.")),
            Notice::Readied { group } => log.say(format!("{group} is ready.")),
            Notice::SkippedHeroesReadyCards => {
                log.say("Heroes whose activations were not entered ready their exhausted cards.")
            }

            Notice::AlreadyHasCondition { figure, condition } => {
                log.say(format!("{figure} is already {}; conditions do not stack.", capitalised(condition)));
            }
            Notice::LackedCondition { figure, condition } => {
                log.say(format!("{figure} was not {}.", capitalised(condition)))
            }
            Notice::TooManyTokens { figure, gained } => {
                log.say(format!("{figure} would hold a third power token ({gained}), and must discard one."));
            }
            Notice::StyleChanged { hero, before, change, after } => {
                log.say(format!("{hero}: style {before} {change:+} = {after}."))
            }
            Notice::Distributed { what, given, total } => {
                log.say(format!("{given} of {total} distributed ({what})."))
            }

            Notice::DiceRolled(faces) => log.say(format!("Rolled: {}.", dice_text(faces))),
            Notice::DieRerolled(die) => log.say(format!("The {die} die is rerolled.")),
            Notice::AttackModified(change) => log.say(format!("This attack gets {}.", change.describe())),
            Notice::TargetOutOfReach(true) => log.say("The target is out of sight or reach."),
            Notice::TargetOutOfReach(false) => log.say("The target can be hit after all."),
            Notice::DiceTotalled { rolled, bonuses } => {
                let bonuses = only_if(!bonuses.is_empty(), format!("; {}", bonuses_text(bonuses)));
                log.say(format!("Dice: {}{bonuses}.", rolled.describe()));
            }
            Notice::SurgesSpent { spent, available, abilities } => {
                let abilities = joined(abilities.iter().map(|surge| surge.describe()), "; ");
                log.say(format!("Surges ({spent} of {available}): {abilities}."));
            }
            Notice::AbilityToResolve { name, reminder } => log.instruct(format!("{name}. {reminder}")),
            Notice::BlastDealt { damage, victims } => {
                log.say(format!("Blast {damage}{}.", only_if(*victims == 0, " hits nobody")))
            }
            Notice::CleaveDealt { damage, victims } => {
                log.say(format!("Cleave {damage}{}.", only_if(*victims == 0, " hits nobody")))
            }
            // The mode's reaction says it.
            Notice::PaymentDue { .. } | Notice::BargainOff(_) => {}

            Notice::TestStarted { figure, attribute } => {
                log.say(format!("{figure} tests {}.", capitalised(attribute)))
            }
            Notice::TestModified(change) => log.say(format!("The test gets {}.", change.describe())),
            Notice::TestDeclined { figure } => {
                log.say(format!("{figure} declines the test, which counts as failing it."))
            }
            Notice::TestAbandoned => log.say("The test is abandoned."),
            Notice::SuccessesBanked { object, count } => {
                log.instruct(format!(
                    "Leave {} on {}, for the next attempt.",
                    counted(count, "strain token"),
                    crate::base::text::spaced(object)
                ));
            }

            Notice::CardStateChanged { hero, card, state } => log.say(format!("{hero}: {card} is {state}.")),
            Notice::CardLeftOut { card, why } => log.say(format!("{card} is left out: {why}")),
            Notice::ModifierGained { figure, modifier } if modifier.next_attack_only => {
                log.say(format!("{figure} has {} on its next attack.", modifier.describe()));
            }
            Notice::ModifierGained { figure, modifier } => {
                log.say(format!("{figure} has {}: {}.", modifier.name, modifier.describe()))
            }
            Notice::ModifierLost { figure, name } => log.say(format!("{figure} loses {name}.")),
            Notice::WeaponDropped { hero, weapon } => log.say(format!("{hero} puts {weapon} away.")),
            Notice::WeaponEquipped { hero, weapon } => log.say(format!("{hero} now attacks with {weapon}.")),

            Notice::GroupAdded { group, side } => log.say(format!("{group} joins the {side} side.")),
            Notice::ObjectAdded { object, health } => {
                log.say(format!("{object} is added, with Health {health}."))
            }
            Notice::Removed { figure } => log.say(format!("{figure} is taken off the table.")),
            Notice::StatSet { figure, stat, number } => log.say(format!("{figure}: {stat} set to {number}.")),
            Notice::StickerSet { group, text } => {
                log.say(format!("{group}: sticker {}.", or(text, "removed")))
            }
            Notice::MarkSet { figure, text } => log.say(format!("{figure}: mark {}.", or(text, "removed"))),
            Notice::AbilityUsed { by, ability, summary, is_reminder } => {
                let text = format!("{by}, {ability}: {}.", summary.trim_end_matches('.'));
                if *is_reminder { log.instruct(text) } else { log.say(text) }
            }
            Notice::AbilityLapsed { by, ability } => {
                log.warn(format!("{by}, {ability}: it was due, and was passed over."))
            }
            Notice::AbilitiesLooped => {
                log.warn("Abilities keep setting each other off, so the rest are dropped.")
            }
            Notice::OfferGivenBack { ability } => {
                log.say(format!("{ability} no longer fits this attack, and is not used."))
            }
            Notice::PerkApplied { figure, perk } => log.say(format!("{figure} {perk}.")),
            Notice::ThreatMoved { .. }
            | Notice::OpenGroupGained(_)
            | Notice::ScriptRun(_)
            | Notice::Errand(_) => {}
            Notice::Tallied { side: None, name, count } => {
                log.say(format!("{}: {count}.", capitalised(name)))
            }
            Notice::Tallied { side: Some(side), name, count } => {
                log.say(format!("{}'s {name}: {count}.", side.title()))
            }
            Notice::GroupExhausted { group } => log.say(format!("{group} is exhausted.")),
            Notice::FigureReturned { figure, .. } => log.instruct(format!("Put {figure} back on the map.")),
            Notice::MarkersChanged { holder, marker, count } => {
                log.say(format!("{holder} has {}.", counted(count, marker)))
            }
            Notice::CardGiven { holder, card, on, summary } => {
                let on = on.as_ref().map(|weapon| format!(", on {weapon}")).unwrap_or_default();
                log.say(format!("{holder} takes {card}{on}. {summary}").trim_end());
            }
            Notice::AutomationSet { reminders_only: true } => {
                log.say("Abilities now only remind. The table applies them.")
            }
            Notice::AutomationSet { reminders_only: false } => log.say("Abilities now apply."),
            Notice::AbilitySwitched { ability, on } => {
                log.say(format!("{ability} is switched {}.", if *on { "on" } else { "off" }))
            }
            Notice::Refreshed => log.say("The cards now do what this release knows of them."),
            Notice::ModifierRetired { figure, card } => {
                log.say(format!("{figure}: {card} takes over from what was typed for it."))
            }
            Notice::ReminderSet { ability, text } => {
                log.say(format!("Reminder for {ability}: {}", or(text, "removed.")))
            }
        }
    }
}

fn or<'a>(text: &'a str, if_empty: &'a str) -> &'a str {
    if text.is_empty() { if_empty } else { text }
}
