//! Taking an offer: finding the ability that was named, and hearing its choices.

use super::{Ask, Automation, Case, Choices, Source, Step, Surroundings, Taken};
use crate::assault::Context;
use crate::assault::field::{Field, Notice, throw};
use crate::base::text::{joined, slug};
use crate::base::{Actor, Id, Refusal, Ruling, names, number};
use crate::content::abilities::{AbilityKind, Cost, Does};
use crate::dice::assault::Die;
use crate::engine::Switch;

/// The words of the `ability` command.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    pub name: String,
    pub by: Option<Id>,
    pub on: Vec<Vec<Id>>,
    pub options: Vec<String>,
    /// It names a Command card by its id, which an ability in play may share.
    pub is_a_command_card: bool,
}

/// How far a request's words go towards carrying an ability out.
pub struct Hearing {
    pub choices: Choices,
    pub steps: Vec<Step>,
    /// What they leave open.
    pub ask: Option<Ask>,
    /// What is left of them.
    pub rest: Request,
}

impl Source {
    /// The name that no other ability has, as `holotable list abilities` gives it.
    pub fn full_id(&self) -> String {
        format!("{}/{}", self.text.id, self.text.id_of(self.index))
    }

    fn names(&self) -> [String; 4] {
        [
            slug(&self.full_id()),
            self.text.id_of(self.index),
            slug(self.name()),
            if self.card.is_some() { self.text.id.clone() } else { slug(self.name()) },
        ]
    }
}

impl Field {
    /// The abilities that a name stands for, the closest first. No other side's secret is among them.
    fn named_sources(&self, typed: &str, actor: Actor) -> Ruling<Vec<Source>> {
        let mut sources = self.all_sources(&|_| true);
        sources.retain(|source| !source.is_secret() || actor.acts_for(source.side));
        let is_full = typed.contains('/');
        let known = sources.iter().flat_map(|source| {
            source.names().into_iter().skip(usize::from(!is_full)).take(if is_full { 1 } else { 3 })
        });
        let name = names::resolve(typed, "ability in play", known.map(|name| (name.clone(), name)))?;
        sources.retain(|source| source.names().contains(&name));
        sources.sort_by_key(|source| source.names().iter().position(|own| *own == name));
        Ok(sources)
    }

    /// The abilities of a Command card that has been dealt, by its id or by the full id of one of them.
    fn ways_to_play(&self, name: &str) -> Vec<Source> {
        let mut sources = self.all_sources(&|ability| ability.cost.contains(&Cost::Play));
        sources.retain(|source| source.text.id == name || source.full_id() == name);
        sources
    }

    /// The case that a request means, and why it cannot be used, if it cannot.
    pub(in crate::assault::field) fn case_for(
        &self,
        request: &Request,
        actor: Actor,
        around: Surroundings,
    ) -> Ruling<(Case, Option<String>)> {
        let sources = match request.is_a_command_card {
            true => self.ways_to_play(&request.name),
            false => self.named_sources(&request.name, actor)?,
        };
        let owed = self.attack().map(|attack| self.owed_in(attack)).unwrap_or_default();
        let mut cases = self.cases(&sources, around);
        cases
            .retain(|case| request.by.is_none_or(|by| case.you == Some(by) || case.source.owner == Some(by)));
        let in_force = self.sources(&|ability| sources.iter().any(|source| source.ability() == ability));
        let judged = cases.into_iter().map(|case| {
            let is_lost = !in_force.iter().any(|source| source.is(&case.source.id()));
            let bar = self
                .bar_on_source(&case.source)
                .or_else(|| is_lost.then(|| format!("{} has been lost.", case.source.name())));
            (bar.or_else(|| self.bar_on(&case, &owed, around)), case)
        });
        let named = request.on.first().and_then(|figures| self.group_of(figures.first().copied()));
        let best = judged.min_by_key(|(bar, case)| {
            let is_elsewhere = named.is_some() && self.group_of(case.that) != named;
            let is_idle = case.that.is_none_or(|id| !self.is_activating(id))
                && case.occurrence.is_none()
                && !case.is_in_attack();
            (
                bar.is_some(),
                self.bar_on_source(&case.source).is_some(),
                !actor.acts_for(case.source.side),
                is_idle,
                is_elsewhere,
            )
        });
        best.map(|(bar, case)| (case, bar)).ok_or_else(|| {
            let summaries =
                sources.first().map(|source| (source.name(), source.text.summary_of(source.ability())));
            let (name, summary) = summaries.unwrap_or_default();
            let whose = request
                .by
                .and_then(|by| self.figures.get(&by))
                .map_or(String::new(), |by| format!(" for {}", by.title));
            Refusal::Input(format!("This is not the moment{whose} to use {name}. {summary}").into())
        })
    }

    /// Goes through a request's words. `roll` gives the face of a die that Holotable is to roll.
    pub(in crate::assault::field) fn hear(
        &self,
        case: &Case,
        request: &Request,
        roll: &mut dyn FnMut(Die) -> usize,
    ) -> Ruling<Hearing> {
        let (mut rest, mut choices, pool) = (request.clone(), Choices::default(), self.dice_in_pool());
        let is_by_hand = self.kind_of(case.ability()) == AbilityKind::Reminder;
        loop {
            let (steps, ask) =
                self.plan(case, if is_by_hand { &[] } else { &case.ability().does }, &choices, &pool);
            let word = match &ask {
                Some(Ask::Figures { most, .. }) if !rest.on.is_empty() => {
                    let figures = rest.on.remove(0);
                    if *most < 9 && figures.len() > *most as usize {
                        return Refusal::input(format!("{} picks at most {most} there.", case.source.name()));
                    }
                    choices.figures.push(figures);
                    continue;
                }
                Some(Ask::Option { .. } | Ask::Face(_) | Ask::Surges { .. }) if !rest.options.is_empty() => {
                    rest.options.remove(0)
                }
                _ => return Ok(Hearing { choices, steps, ask, rest }),
            };
            let is_rolled = word.eq_ignore_ascii_case("roll");
            choices.options.push(match ask {
                Some(Ask::Face(die)) if is_rolled => roll(die) as i32,
                Some(Ask::Face(_)) if number(&word, 1)? > 6 => {
                    return Refusal::input("A die has faces 1 to 6.");
                }
                Some(Ask::Face(_)) => number(&word, 1)? - 1,
                Some(Ask::Surges { dice, .. }) if is_rolled => {
                    dice.iter().map(|die| die.faces()[roll(*die)].surge).sum()
                }
                Some(Ask::Option { options, .. }) => option_named(&word, &options)?,
                _ => number(&word, 0)?,
            });
        }
    }

    pub fn use_ability(&mut self, request: Request, around: Surroundings, cx: &mut Context) -> Ruling {
        let (case, bar) = self.case_for(&request, cx.actor, around)?;
        if !case.source.is_the_attackers_to_enter() {
            cx.require_seat(case.source.side, "use that ability")?;
        }
        cx.require_no_bar(bar)?;
        let (hearing, rolled) = self.hear_in_full(&case, request, cx)?;
        self.announce(&case, cx);
        if !rolled.is_empty() {
            cx.emit(Notice::DiceRolled(rolled));
        }
        let Hearing { choices, steps, mut rest, .. } = hearing;
        // Naming the figure whose moment it is does no harm.
        let is_implied = |id: &Id| {
            self.group_of(Some(*id)) == self.group_of(case.that)
                || case.attack.as_ref().is_some_and(|attack| attack.target == *id)
        };
        let attack = steps.iter().find(|step| matches!(step.does, Does::Attack { .. }));
        let target = attack.filter(|_| !case.is_in_attack()).and_then(|step| {
            let attacker = *step.figures.first()?;
            Some((attacker, *rest.on.pop()?.first()?))
        });
        let rerolls = case.is_in_attack() && steps.iter().any(|step| step.does.is_reroll());
        let dice = if rerolls { std::mem::take(&mut rest.options) } else { Vec::new() };
        let is_all_heard = rest.on.iter().flatten().all(is_implied) && rest.options.is_empty();
        if !is_all_heard && !hearing_was_rolled(&case) {
            return Refusal::input(format!("{} has fewer choices than that.", case.source.name()));
        }
        // Whoever takes the attack over is no longer a bystander, so that cannot wait for the results.
        if case.is_in_attack() && !steps.iter().any(|step| matches!(step.does, Does::Retarget(_))) {
            let dice = dice.iter().map(|word| number(word, 1)).collect::<Ruling<Vec<i32>>>()?;
            // A move may take a figure out of sight, so that cannot wait either.
            for step in steps.iter().filter(|step| step.does.is_a_move()) {
                step.figures.iter().for_each(|id| self.give_move(*id, &case, step));
            }
            return self.take_in_attack(
                Taken { ability: case.source.id(), you: case.you, that: case.that, choices },
                &dice,
                cx,
            );
        }
        let case = match case.actions() {
            Some(_) if case.occurrence.is_none() => {
                self.lapse(cx);
                case
            }
            _ => case,
        };
        self.carry_out(&case, &steps, cx)?;
        target.map_or(Ok(()), |(attacker, target)| self.start_attack(attacker, target, Vec::new(), cx))
    }

    /// Holotable rolls what has not been entered, and takes a choice that is no choice.
    fn hear_in_full(
        &self,
        case: &Case,
        mut request: Request,
        cx: &mut Context,
    ) -> Ruling<(Hearing, Vec<(Die, usize)>)> {
        let mut rolled: Vec<(Die, usize)> = Vec::new();
        loop {
            let mut thrown = 0;
            let hearing = self.hear(case, &request, &mut |die| {
                if thrown == rolled.len() {
                    rolled.push((die, throw(cx)));
                }
                thrown += 1;
                rolled[thrown - 1].1
            })?;
            match &hearing.ask {
                None => {
                    self.check_picks(case, &hearing.choices, cx)?;
                    return Ok((hearing, rolled));
                }
                Some(Ask::Face(_) | Ask::Surges { .. }) => request.options.push("roll".into()),
                Some(Ask::Option { options, .. }) if options.len() == 1 => {
                    request.options.push(options[0].1.clone())
                }
                Some(Ask::Figures { among, place, .. })
                    if among.is_empty() || (among.len() == 1 && place.is_empty()) =>
                {
                    request.on.push(among.clone())
                }
                Some(ask) => return Refusal::input(format!("{} needs {}.", case.source.name(), ask.needs())),
            }
        }
    }

    fn check_picks(&self, case: &Case, choices: &Choices, cx: &mut Context) -> Ruling {
        for (index, picked) in choices.figures.iter().enumerate() {
            let before =
                Choices { figures: choices.figures[..index].to_vec(), options: choices.options.clone() };
            let (_, Some(Ask::Figures { among, .. })) = self.plan(case, &case.ability().does, &before, &[])
            else {
                continue;
            };
            let wrong = picked.iter().filter(|id| !among.contains(id)).filter_map(|id| self.figures.get(id));
            let wrong = joined(wrong.map(|figure| &figure.title), ", ");
            cx.require_rule(
                wrong.is_empty(),
                format!(
                    "{} cannot pick {wrong}. {}",
                    case.source.name(),
                    case.source.text.summary_of(case.ability())
                ),
            )?;
        }
        Ok(())
    }

    pub(in crate::assault::field) fn switch(&mut self, switch: Switch, cx: &mut Context) -> Ruling {
        self.require_known_cards()?;
        self.sides().into_iter().for_each(|side| cx.needs_consent(side, "changes which abilities apply"));
        match switch {
            Switch::All(automation) => {
                self.abilities.automation = automation;
                cx.emit(Notice::AutomationSet { reminders_only: automation == Automation::Reminders });
            }
            Switch::One { name, on } => {
                let sources = self.named_sources(
                    &name,
                    Actor { seat: Some(crate::base::Seat::Watch), ..Actor::default() },
                )?;
                let ability = sources.first().map(|source| source.name().to_string()).unwrap_or_default();
                self.abilities.off.retain(|off| *off != slug(&ability));
                self.abilities.off.extend((!on).then(|| slug(&ability)));
                cx.emit(Notice::AbilitySwitched { ability, on });
            }
        }
        Ok(())
    }
}

/// What a roll leads to is not known as it is entered, so words for the other outcome may be left over.
fn hearing_was_rolled(case: &Case) -> bool {
    case.ability().has(|does| matches!(does, Does::Roll(..) | Does::Test(..)))
}

/// An option by its label, or else by its place from 1.
fn option_named(word: &str, options: &[(i32, String)]) -> Ruling<i32> {
    let labelled = options.iter().find(|(_, label)| label.eq_ignore_ascii_case(word));
    let is_count = options.iter().all(|(_, label)| label.parse::<i32>().is_ok());
    let placed = || options.get(word.parse::<usize>().ok().filter(|_| !is_count)?.checked_sub(1)?);
    match labelled.or_else(placed) {
        Some((number, _)) => Ok(*number),
        None => names::resolve(word, "option", options.iter().map(|(number, label)| (slug(label), *number))),
    }
}
