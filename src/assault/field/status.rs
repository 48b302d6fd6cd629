//! Conditions, power tokens and style tokens (CON, PWR, STY).

use super::questions::Query;
use super::{Field, Kind};
use crate::base::text::capitalised;
use crate::base::{Id, Refusal, Ruling};
use crate::content::cards::{Condition, PowerToken};
use crate::engine::Call;

/// PWR-1.
pub const TOKEN_LIMIT: usize = 2;

impl Field {
    pub fn gain_condition(&mut self, id: Id, condition: Condition, call: &mut Call) -> Ruling {
        let figure = self.figure_mut(id)?;
        call.rule(
            figure.kind != Kind::Object,
            format!("{} is an object, and objects take no conditions.", figure.title),
        )?;
        let (title, name) = (&figure.title, capitalised(condition));
        if figure.conditions.insert(condition) {
            call.say(format!("{title} is {name}: {}.", condition.reminder()));
        } else {
            call.say(format!("{title} is already {name}; conditions do not stack."));
        }
        Ok(())
    }

    /// Does nothing to a figure that lacks the condition, or is gone.
    pub fn discard_condition(&mut self, id: Id, condition: Condition, call: &mut Call) {
        if let Some(figure) = self.figures.get_mut(&id)
            && figure.conditions.remove(&condition)
        {
            call.say(format!("{} is no longer {}.", figure.title, capitalised(condition)));
        }
    }

    /// At the limit, the figure's player is asked which token goes, unless `drop` already says.
    pub fn gain_token(
        &mut self,
        id: Id,
        token: PowerToken,
        drop: Option<PowerToken>,
        call: &mut Call,
    ) -> Ruling {
        let figure = self.figure_mut(id)?;
        call.rule(
            figure.kind != Kind::Object,
            format!("{} is an object, and holds no power tokens.", figure.title),
        )?;
        let full = figure.tokens.len() >= TOKEN_LIMIT;
        // With three of a kind there is nothing to choose.
        let drop = drop.or((full && figure.tokens.iter().all(|held| *held == token)).then_some(token));
        if full && drop.is_none() && !call.forced {
            call.say(format!(
                "{} would hold a third power token ({token}), and must discard one.",
                figure.title
            ));
            let owner = figure.side;
            self.ask_player(owner, Query::DropToken { figure: id, gained: token }, call);
            return Ok(());
        }
        call.rule(!full || drop.is_some(), format!("A figure holds at most {TOKEN_LIMIT} power tokens."))?;
        figure.tokens.push(token);
        figure.tokens.sort();
        call.say(format!("{} gains a power token: {token}.", figure.title));
        drop.map_or(Ok(()), |drop| self.discard_token(id, drop, "discards", call))
    }

    pub fn discard_token(&mut self, id: Id, token: PowerToken, verb: &str, call: &mut Call) -> Ruling {
        let figure = self.figure_mut(id)?;
        let Some(index) = figure.tokens.iter().position(|held| *held == token) else {
            return Refusal::input(format!("{} has no {token} token.", figure.title));
        };
        figure.tokens.remove(index);
        call.say(format!("{} {verb} a power token: {token}.", figure.title));
        Ok(())
    }

    pub fn style_supply(&self, id: Id) -> i32 {
        self.figures.get(&id).and_then(|figure| self.hero_of(figure)).map_or(0, |hero| hero.style_tokens)
    }

    pub fn stylish_hero(&self) -> Option<Id> {
        self.figures.keys().copied().find(|id| self.style_supply(*id) > 0)
    }

    pub fn change_style(&mut self, id: Id, change: i32, call: &mut Call) -> Ruling {
        let supply = self.style_supply(id);
        let hero = self.figure_mut(id)?;
        let (before, after) = (hero.style, hero.style + change);
        call.rule(after >= 0, format!("{} holds {before} style, and cannot spend {}.", hero.title, -change))?;
        call.rule(
            after <= supply || change < 0,
            format!("There are only {supply} style tokens, and {} holds {before}.", hero.title),
        )?;
        hero.style = after.clamp(0, crate::base::MAX_AMOUNT);
        call.say(format!("{}: style {before} {change:+} = {}.", hero.title, hero.style));
        Ok(())
    }
}
