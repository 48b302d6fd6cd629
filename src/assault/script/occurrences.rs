//! What a message amounts to, in a script's triggers.

use super::{Host, Scene};
use crate::assault::field::{self, Figure, HeroState};
use crate::assault::{Event, Message};
use crate::base::{Id, Seat};
use crate::content::script::{Focus, Happening, Trigger};

/// One thing that has happened, with each trigger that describes it.
pub(super) struct Occurrence {
    pub focus: Focus,
    pub triggers: Vec<Trigger>,
}

impl Occurrence {
    fn of(that: Option<Id>, triggers: Vec<Trigger>) -> Occurrence {
        Occurrence { focus: Focus { that, result: 0 }, triggers }
    }

    /// Something that happens to a figure. A fallen one may be known only from its event.
    fn to_figure(host: &dyn Host, id: Id, figure: &Figure, happening: Happening) -> Occurrence {
        let (program, scene) = (host.program(), host.scene());
        let is_met = |trigger: &&Trigger| matches!(trigger, Trigger::On(target, wanted) if *wanted == happening && scene.fits(id, figure, target));
        Occurrence::of(
            Some(id),
            program.events().iter().flat_map(|event| &event.when).filter(is_met).cloned().collect(),
        )
    }

    pub fn to(host: &dyn Host, id: Id, happening: Happening) -> Option<Occurrence> {
        Some(Occurrence::to_figure(host, id, host.scene().field.present_or_fallen(id)?, happening))
    }
}

pub(super) fn occurrences(message: &Message, host: &dyn Host) -> Vec<Occurrence> {
    let scene = host.scene();
    let (field, to) = (scene.field, |id: Id, happening: Happening| Occurrence::to(host, id, happening));
    let to_group = |group: Id, happening: Happening| {
        Vec::from_iter(field.members(group).first().and_then(|id| to(*id, happening)))
    };
    let event = match message {
        Message::Event(event) => event.clone(),
        Message::Field(field::Notice::Rested { hero }) => {
            let heroes = field.figures_where(|figure| figure.is_hero() && figure.title == *hero);
            return heroes.into_iter().filter_map(|id| to(id, Happening::Rests)).collect();
        }
        _ => return Vec::new(),
    };
    match event {
        Event::Deployed { group, .. } => {
            let (first, group) = (field.members(group.0).first().copied(), field.groups.get(&group.0));
            group
                .iter()
                .map(|group| Occurrence::of(first, vec![Trigger::Deployed(group.role().into())]))
                .collect()
        }
        Event::ActivationStarted { group, .. } => to_group(group.0, Happening::Activates),
        Event::ActivationEnded { group, .. } => to_group(group.0, Happening::EndsActivation),
        Event::AttackResolved(attack) => {
            [to(attack.attacker.0, Happening::Attacks), to(attack.target.0, Happening::IsAttacked)]
                .into_iter()
                .flatten()
                .collect()
        }
        Event::Damaged { figure, suffered: result @ 1.., left, .. } => {
            let happenings = std::iter::once(Happening::IsDamaged)
                .chain((left <= 0).then_some(Happening::RunsOutOfHealth));
            let found = happenings.filter_map(|happening| to(figure.0, happening));
            found.map(|found| Occurrence { focus: Focus { result, ..found.focus }, ..found }).collect()
        }
        Event::Defeated { figure, group, side, card, .. } => {
            let fallen = Figure { card, group: Some(group), side: Some(side), ..Figure::default() };
            vec![Occurrence::to_figure(
                host,
                figure.0,
                field.present_or_fallen(figure.0).unwrap_or(&fallen),
                Happening::Falls,
            )]
        }
        Event::GroupDefeated { role, side, .. } => {
            let was_last = side == Seat::Imperial
                && !field.figures.values().any(|figure| figure.side == Some(side) && figure.is_on_map());
            let triggers = std::iter::once(Trigger::Defeated(role))
                .chain(was_last.then_some(Trigger::AllImperialsDefeated));
            vec![Occurrence::of(None, triggers.collect())]
        }
        Event::Destroyed { object, card, .. } => {
            let mut found = to(object.0, Happening::Falls).unwrap_or(Occurrence::of(None, Vec::new()));
            found.triggers.push(Trigger::Destroyed(card));
            vec![found]
        }
        Event::HeroStateChanged { figure, hero, before, after, .. } => {
            let fall = |triggers: Vec<Trigger>| {
                let mut found = to(figure.0, Happening::Falls)?;
                found.triggers.extend(triggers);
                Some(found)
            };
            hero_falls(&scene, &hero, before, after).into_iter().filter_map(fall).collect()
        }
        _ => Vec::new(),
    }
}

/// The triggers of each step from one state to the other.
fn hero_falls(scene: &Scene, hero: &str, before: HeroState, after: HeroState) -> Vec<Vec<Trigger>> {
    let falls = [
        (HeroState::Wounded, Trigger::HeroWounded, Trigger::AllHeroesWounded),
        (HeroState::Withdrawn, Trigger::HeroWithdrawn, Trigger::AllHeroesWithdrawn),
    ];
    let passed = falls.into_iter().filter(|(state, ..)| before < *state && *state <= after);
    let triggers = passed.map(|(state, one, all)| {
        let mut triggers = vec![one, Trigger::Defeated(hero.into())];
        triggers.extend(scene.all_heroes_are_at_least(state).then_some(all));
        triggers
    });
    triggers.collect()
}
