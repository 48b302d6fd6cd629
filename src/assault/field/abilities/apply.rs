//! Carrying an ability's steps out.

use super::{Case, Errand, Grant, Holder, Step};
use crate::assault::event::Successes;
use crate::assault::field::hero_cards::CardState;
use crate::assault::field::{Field, Figure, Kind, Notice};
use crate::assault::{Cause, Context, Event};
use crate::base::text::slug;
use crate::base::{Id, Ruling};
use crate::content::abilities::{AbilityKind, Does, Gear, Moment, Party, Whose, Wielding};
use crate::content::cards::{Condition, Weapon};

/// No card gives more attacks or tokens than this at once.
const MAX_REPEATS: i32 = 9;

impl Field {
    pub(in crate::assault::field) fn announce(&self, case: &Case, cx: &mut Context) {
        let (source, is_reminder) = (&case.source, self.kind_of(case.ability()) == AbilityKind::Reminder);
        if source.is_secret() {
            cx.reveal();
        }
        if !source.is_from_format_1() {
            let (by, ability) = (self.user_of(case), source.name().into());
            cx.emit(Notice::AbilityUsed {
                by,
                ability,
                summary: self.with_names(&source.text.outcome_of(case.ability()), case),
                is_reminder,
            });
        }
    }

    /// A summary that names the figure whose moment it is.
    pub(in crate::assault::field) fn with_names(&self, summary: &str, case: &Case) -> String {
        let Some(figure) = case.that.and_then(|id| self.present_or_fallen(id)) else { return summary.into() };
        let group =
            figure.group.and_then(|group| self.groups.get(&group)).map_or("that group", |group| &group.title);
        summary
            .replace("that figure", &figure.title)
            .replace("That figure", &figure.title)
            .replace("that group", group)
    }

    /// The title of the figure that uses it, or else of its side.
    pub(in crate::assault::field) fn user_of(&self, case: &Case) -> String {
        let is_a_figures = case.source.owner.is_some()
            || self.plays_cards()
                && case.moment == Moment::Activation
                && case.ability().whose == Whose::Friend;
        let figure = case.you.filter(|_| is_a_figures).and_then(|id| self.present_or_fallen(id));
        figure.map_or(case.source.side.title().into(), |figure| figure.title.clone())
    }

    /// Pays for an ability, and does all of it that is not a change to an attack's numbers.
    pub(in crate::assault::field) fn carry_out(
        &mut self,
        case: &Case,
        steps: &[Step],
        cx: &mut Context,
    ) -> Ruling {
        self.count_use(case);
        self.pay(case, cx)?;
        for step in steps {
            self.take_step(case, step, cx)?;
        }
        self.arise(Moment::AfterUsing(slug(case.source.name())), case.you);
        Ok(())
    }

    /// Whether a step would change nothing.
    pub(super) fn is_idle(&self, case: &Case, step: &Step) -> bool {
        let none = |changes: &dyn Fn(&Figure) -> bool| {
            !step.figures.iter().filter_map(|id| self.figures.get(id)).any(changes)
        };
        match &step.does {
            Does::Heal(..) => none(&|figure| figure.damage > 0),
            Does::Recover(..) => none(&|figure| figure.is_hero() && figure.damage + figure.strain > 0),
            Does::Apply(_, condition) => none(&|figure| !figure.has(*condition)),
            Does::Discard(_, condition) => none(&|figure| figure.has(*condition)),
            Does::DiscardHarmful(_) => {
                none(&|figure| figure.conditions.iter().any(|condition| condition.is_harmful()))
            }
            Does::Mark(_, marker, ..0) => none(&|figure| figure.markers.contains_key(marker)),
            Does::Style(change) => {
                *change > 0
                    && case.you.is_none_or(|id| {
                        self.figures.get(&id).is_none_or(|hero| hero.style >= self.style_supply(id))
                    })
            }
            does if case.fixed_target(does).is_some_and(|target| !self.has_figure_on_map(target)) => true,
            Does::ReadyThis => case.source.card.as_ref().is_none_or(|card| card.state == CardState::Ready),
            Does::Companion(id) => self.has_companion(id, case.source.side),
            Does::Form(id) => case.you.is_some_and(|you| self.holds_form(you, id)),
            Does::Perk(_) => true,
            Does::Arrive => {
                !self.figures.values().any(|figure| figure.is_away && figure.side == Some(case.source.side))
            }
            does => does.who().is_some() && none(&|_| true),
        }
    }

    pub(super) fn take_step(&mut self, case: &Case, step: &Step, cx: &mut Context) -> Ruling {
        let (source, times) = (&case.source, step.times);
        let ability = || source.name().to_string();
        match &step.does {
            does if does.changes_attack() => self.change_test(case, does, times),
            Does::Style(change) => {
                if let Some((id, hero)) = case.you.and_then(|id| Some((id, self.figures.get(&id)?))) {
                    let change = (change * times).min(self.style_supply(id) - hero.style).max(-hero.style);
                    if change != 0 {
                        self.change_style(id, change, cx)?;
                    }
                }
            }
            Does::Companion(id) => {
                let added = self.added_by(|field| field.summon(id, source.side, cx))?;
                self.send_to_figure(&added, case.you, cx)?
            }
            Does::Return => self.return_fallen(case.that, cx)?,
            Does::Counters(change) => self.change_counters(source, change * times, cx),
            Does::ReadyThis => self.turn_own_card(source, CardState::Ready),
            Does::ExhaustThis => self.turn_own_card(source, CardState::Exhausted),
            Does::DepleteThis => self.turn_own_card(source, CardState::Depleted),
            Does::DiscardThis => self.discard_card(source),
            Does::ReadyCard | Does::ExhaustImperialCard => {
                let state =
                    if step.does == Does::ReadyCard { CardState::Ready } else { CardState::Exhausted };
                step.card.map_or(Ok(()), |(holder, index)| self.turn_card(holder, index, state, cx))?
            }
            Does::Attach => self
                .group_of(case.that)
                .map_or(Ok(()), |group| self.attach(&source.text, source.side, group, cx))?,
            Does::PutInPlay => self.reveal_card(source.side, &source.text.key()),
            Does::Form(id) => case.you.map_or(Ok(()), |you| self.take_form(you, id, cx))?,
            Does::DrawSupply(kind) => {
                let hero = [case.you, case.that]
                    .into_iter()
                    .flatten()
                    .find(|id| self.figures.get(id).is_some_and(Figure::is_hero));
                let hero = hero.or(self.figures_where(Figure::is_hero).first().copied());
                self.abilities.draws.extend(hero.map(|hero| (hero, kind.clone())));
            }
            Does::Threat(change) => {
                cx.emit(Notice::ThreatMoved { ability: ability(), change: change * times })
            }
            Does::Discount(amount) => {
                self.abilities.discount = (self.abilities.discount + amount * times).clamp(-99, 99)
            }
            Does::OpenGroup(card) => cx.emit(Notice::OpenGroupGained(card.clone())),
            Does::Script(effects) => cx.emit(Notice::ScriptRun(effects.clone())),
            Does::Tally(party, name, change) => {
                let count = self.abilities.ledger.add_to_tally(*party, source.side, name, change * times);
                let side = (*party != Party::Table).then(|| party.seat(source.side));
                cx.emit(Notice::Tallied { side, name: name.clone(), count });
            }
            Does::Keep(until, abilities) => {
                drop(self.lend(Holder::Side(source.side), &source.text, source.name(), *until, abilities))
            }
            Does::Arrive => {
                for id in self.figures_where(|figure| figure.is_away && figure.side == Some(source.side)) {
                    self.set_away(id, false)?;
                }
            }
            does if does.is_for_a_skirmish() => {
                let that = step.figures.first().copied().or(case.that);
                cx.emit(Notice::Errand(Errand::of(case, does.clone(), that, times).into()))
            }
            _ => step.figures.iter().try_for_each(|id| self.step_on(*id, case, step, cx))?,
        }
        Ok(())
    }

    /// What a figure cannot take, it is spared, so that no ability is refused half way.
    fn step_on(&mut self, id: Id, case: &Case, step: &Step, cx: &mut Context) -> Ruling {
        let Some(figure) = self.figures.get(&id).filter(|figure| figure.is_on_map()) else { return Ok(()) };
        let (times, group) = (step.times, figure.group);
        let is_idle = self.is_idle(case, &Step { figures: vec![id], ..step.clone() });
        match &step.does {
            Does::Damage(_, amount) => {
                self.suffer_damage(id, amount * times, Cause::Ability(case.you), cx).map(drop)?
            }
            _ if figure.kind == Kind::Object
                && !matches!(
                    step.does,
                    Does::Mark(..) | Does::Defeat(_) | Does::Remove(_) | Does::Push(..)
                )
                || is_idle => {}
            Does::Strain(_, amount) => self.suffer_strain(id, amount * times, cx)?,
            Does::Heal(_, amount) => self.recover_damage(id, amount * times, cx)?,
            Does::Recover(_, amount) => self.recover_strain(id, amount * times, cx)?,
            Does::Apply(_, condition) => {
                self.gain_condition(id, *condition, cx)?;
                if *condition == Condition::Focused && self.open_test().is_some_and(|test| test.figure == id)
                {
                    self.change_test(case, &Does::AddDie(Some(crate::dice::assault::Die::Green)), 1);
                }
            }
            Does::Discard(_, condition) => self.discard_condition(id, *condition, cx),
            Does::DiscardHarmful(_) => {
                let harmful: Vec<Condition> =
                    figure.conditions.iter().copied().filter(|condition| condition.is_harmful()).collect();
                harmful.into_iter().for_each(|condition| self.discard_condition(id, condition, cx));
            }
            Does::Token(_, Some(token)) => {
                for _ in 0..times.min(MAX_REPEATS) {
                    // What happens by itself asks nothing, so a token that does not fit is the one to go.
                    let is_full = self.figure(id)?.tokens.len() >= self.token_limit(id);
                    let is_unasked = self.kind_of(case.ability()) == AbilityKind::Automatic
                        || case.ability().surge_cost().is_some();
                    self.gain_token(id, *token, (is_full && is_unasked).then_some(*token), cx)?;
                }
            }
            Does::Mark(_, marker, change) => self.change_markers(id, marker, change * times, cx)?,
            Does::Defeat(_) => self.defeat(id, Cause::Ability(case.you), cx)?,
            Does::Ready(_) | Does::Exhaust(_) => {
                let Some((&key, group)) = group.and_then(|group| self.groups.get_key_value(&group)) else {
                    return Ok(());
                };
                match step.does {
                    Does::Ready(_) if group.ready < group.allowance => self.ready(key, cx)?,
                    Does::Exhaust(_) if group.ready > 0 => {
                        cx.emit(Notice::GroupExhausted { group: group.title.clone() });
                        self.group_mut(key)?.ready -= 1;
                    }
                    _ => {}
                }
            }
            Does::ExtraAction(_) => (0..times.min(MAX_REPEATS)).for_each(|_| self.add_action(id)),
            Does::Rest(_) if figure.is_hero() => self.rest(id, cx)?,
            Does::Test(_, attribute, ..) => {
                let successes = match self.card_of(figure).map(|card| card.elite) {
                    None => Successes::Rolled(times),
                    Some(elite) => {
                        if elite {
                            Successes::Elite
                        } else {
                            Successes::Regular
                        }
                    }
                };
                cx.emit(Event::Tested {
                    figure: self.named(id)?,
                    attribute: *attribute,
                    successes,
                    banked: 0,
                    total: times,
                    needed: 1,
                });
                if !case.is_in_attack() {
                    self.discard_condition(id, Condition::Focused, cx);
                }
            }
            Does::Attack { .. } if self.is_idle(case, step) => {}
            Does::Attack { with, .. } => {
                let (name, weapon) = (case.source.name().into(), self.granted_weapon(figure, case, step));
                let (side, target) = (case.source.side, case.fixed_target(&step.does));
                let grant = Grant { figure: id, name, side, weapon, with: with.clone(), target };
                self.abilities.grants.extend(std::iter::repeat_n(grant, times.min(MAX_REPEATS) as usize));
            }
            Does::Lend(_, until, abilities) => {
                drop(self.lend(Holder::Figure(id), &case.source.text, case.source.name(), *until, abilities))
            }
            does if does.is_a_move() => self.give_move(id, case, step),
            Does::Remove(_) => self.remove(id, cx)?,
            Does::SetAside(_) => self.set_away(id, true)?,
            Does::Retarget(_) => self.retarget(id, cx)?,
            Does::ActivateNext(_) | Does::Activations(..) | Does::Reinforce(_) => {
                let Some(group) = group else { return Ok(()) };
                match step.does {
                    Does::Activations(_, count) => self.set_allowance(group, count)?,
                    Does::Reinforce(_) => {
                        let id = self.add_member(group, cx)?;
                        cx.emit(Notice::FigureReturned {
                            figure: self.figure(id)?.title.clone(),
                            card_from_hand: None,
                        });
                    }
                    _ => {
                        self.end_activation(cx)?;
                        self.next_side = self.group(group)?.side;
                        self.activate(group, cx)?
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// `None` leaves the choice to the attacker.
    pub(in crate::assault::field) fn granted_weapon(
        &self,
        figure: &Figure,
        case: &Case,
        step: &Step,
    ) -> Option<Weapon> {
        let Does::Attack { using, dice, .. } = &step.does else { return None };
        // A figure keeps its own surges in a special attack, but a hero's are on a weapon that is not in use.
        let own =
            || self.weapons_of(figure).next().filter(|_| !figure.is_hero()).cloned().unwrap_or_default();
        if let Some(model) = step.like.and_then(|id| self.weapons_of(self.present_or_fallen(id)?).next()) {
            return Some(Weapon {
                ranged: model.ranged,
                dice: model.dice.clone(),
                chosen_dice: model.chosen_dice,
                ..own()
            });
        } else if !dice.is_empty() {
            return Some(Weapon {
                ranged: *using == Wielding::Ranged,
                dice: dice.clone(),
                chosen_dice: 0,
                ..own()
            });
        }
        let source = &case.source;
        let this = if source.text.gear == Some(Gear::Weapon) {
            Some(&source.text.name)
        } else {
            source.card.as_ref().and_then(|card| card.on.as_ref())
        };
        let this = this.or(case.attack.as_ref().map(|attack| &attack.weapon));
        let is_wanted = |weapon: &&Weapon| match using {
            Wielding::Any => false,
            Wielding::Melee | Wielding::Ranged => weapon.ranged == (*using == Wielding::Ranged),
            Wielding::This => Some(&weapon.name) == this,
        };
        self.weapons_of(figure).find(is_wanted).cloned()
    }

    fn return_fallen(&mut self, fallen: Option<Id>, cx: &mut Context) -> Ruling {
        let Some(figure) =
            fallen.filter(|id| !self.figures.contains_key(id)).and_then(|id| self.present_or_fallen(id))
        else {
            return Ok(());
        };
        let (Some(card), Some(group), Some(side)) =
            (self.card_of(figure).cloned(), figure.group, figure.side)
        else {
            return Ok(());
        };
        let was_last = !self.groups.contains_key(&group);
        let id = self.bring_back(group, &card, side, cx)?;
        cx.emit(Notice::FigureReturned {
            figure: self.figure(id)?.title.clone(),
            card_from_hand: was_last.then(|| card.id.clone()),
        });
        Ok(())
    }

    pub fn change_markers(&mut self, id: Id, marker: &str, change: i32, cx: &mut Context) -> Ruling {
        (0..change.min(MAX_REPEATS)).for_each(|_| self.lift_token(id, marker, 1));
        let figure = self.figure_mut(id)?;
        let count = (figure.markers.remove(marker).unwrap_or(0) + change).clamp(0, 99);
        figure.markers.extend((count > 0).then(|| (marker.to_string(), count)));
        cx.emit(Notice::MarkersChanged {
            holder: figure.title.clone(),
            marker: format!("{marker} token"),
            count,
        });
        Ok(())
    }
}
