//! Conditions, power tokens and style tokens (CON, PWR, STY).

use super::questions::Query;
use super::{Field, Kind, Notice};
use crate::assault::{Context, Event};
use crate::base::{Id, Refusal, Ruling};
use crate::content::abilities::{Moment, Perk};
use crate::content::cards::{Condition, PowerToken};
use crate::engine::Named;

/// PWR-1.
const TOKEN_LIMIT: usize = 2;

impl Field {
    pub fn gain_condition(&mut self, id: Id, condition: Condition, cx: &mut Context) -> Ruling {
        if condition.is_harmful() && self.is_kept_by(id, Perk::NoHarmful, cx) {
            return Ok(());
        }
        let figure = self.figure_mut(id)?;
        cx.require_rule(
            figure.kind != Kind::Object,
            format!("{} is an object, and objects take no conditions.", figure.title),
        )?;
        if figure.conditions.insert(condition) {
            cx.emit(Event::ConditionGained { figure: Named(id, figure.title.clone()), condition });
            self.arise(Moment::Becomes(condition), Some(id));
        } else {
            cx.emit(Notice::AlreadyHasCondition { figure: figure.title.clone(), condition });
        }
        Ok(())
    }

    /// Does nothing to a figure that lacks the condition, or is gone.
    pub fn discard_condition(&mut self, id: Id, condition: Condition, cx: &mut Context) {
        let is_hidden = condition == Condition::Hidden
            && self.figures.get(&id).is_some_and(|figure| figure.has(condition));
        if is_hidden && self.is_kept_by(id, Perk::StaysHidden, cx) {
            return;
        }
        if let Some(figure) = self.figures.get_mut(&id)
            && figure.conditions.remove(&condition)
        {
            cx.emit(Event::ConditionDiscarded { figure: Named(id, figure.title.clone()), condition });
        }
    }

    pub(super) fn token_limit(&self, id: Id) -> usize {
        TOKEN_LIMIT + usize::from(self.has_perk(id, Perk::ThirdToken))
    }

    /// At the limit, the figure's player is asked which token goes, unless `drop` already says.
    pub fn gain_token(
        &mut self,
        id: Id,
        token: PowerToken,
        drop: Option<PowerToken>,
        cx: &mut Context,
    ) -> Ruling {
        let limit = self.token_limit(id);
        let figure = self.figure_mut(id)?;
        cx.require_rule(
            figure.kind != Kind::Object,
            format!("{} is an object, and holds no power tokens.", figure.title),
        )?;
        let full = figure.tokens.len() >= limit;
        // With three of a kind there is nothing to choose.
        let drop = drop.or((full && figure.tokens.iter().all(|held| *held == token)).then_some(token));
        if full && drop.is_none() && !cx.forced {
            cx.emit(Notice::TooManyTokens { figure: figure.title.clone(), gained: token });
            let owner = figure.side;
            self.queue_question(owner, Query::DropToken { figure: id, gained: token }, cx);
            return Ok(());
        }
        cx.require_rule(!full || drop.is_some(), format!("A figure holds at most {limit} power tokens."))?;
        figure.tokens.push(token);
        figure.tokens.sort();
        cx.emit(Event::TokenGained { figure: Named(id, figure.title.clone()), token });
        drop.map_or(Ok(()), |drop| self.discard_token(id, drop, cx))
    }

    pub fn discard_token(&mut self, id: Id, token: PowerToken, cx: &mut Context) -> Ruling {
        cx.emit(Event::TokenDiscarded { figure: self.named(id)?, token });
        self.take_token(id, token)
    }

    pub fn spend_token(&mut self, id: Id, token: PowerToken, cx: &mut Context) -> Ruling {
        cx.emit(Event::TokenSpent { figure: self.named(id)?, token });
        self.take_token(id, token)
    }

    fn take_token(&mut self, id: Id, token: PowerToken) -> Ruling {
        let figure = self.figure_mut(id)?;
        let Some(index) = figure.tokens.iter().position(|held| *held == token) else {
            return Refusal::input(format!("{} has no {token} token.", figure.title));
        };
        figure.tokens.remove(index);
        Ok(())
    }

    pub fn style_supply(&self, id: Id) -> i32 {
        self.figures.get(&id).and_then(|figure| self.hero_of(figure)).map_or(0, |hero| hero.style_tokens)
    }

    pub fn stylish_hero(&self) -> Option<Id> {
        self.figures.keys().copied().find(|id| self.style_supply(*id) > 0)
    }

    pub fn change_style(&mut self, id: Id, change: i32, cx: &mut Context) -> Ruling {
        let supply = self.style_supply(id);
        let hero = self.figure_mut(id)?;
        let (before, after) = (hero.style, hero.style + change);
        cx.require_rule(
            after >= 0,
            format!("{} holds {before} style, and cannot spend {}.", hero.title, -change),
        )?;
        cx.require_rule(
            after <= supply || change < 0,
            format!("There are only {supply} style tokens, and {} holds {before}.", hero.title),
        )?;
        hero.style = after.clamp(0, crate::base::MAX_AMOUNT);
        cx.emit(Notice::StyleChanged { hero: hero.title.clone(), before, change, after: hero.style });
        Ok(())
    }
}
