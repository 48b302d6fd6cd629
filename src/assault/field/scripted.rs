//! What only a mission's script does to figures: lasting abilities, leaving the map, and the order of play.

use super::abilities::{Grant, Holder};
use super::{Field, HeldCard, Notice};
use crate::assault::Context;
use crate::base::text::slug;
use crate::base::{Id, Ruling};
use crate::content::abilities::{CardText, Deck};
use std::sync::Arc;

impl Field {
    /// Whoever already has it is not given it twice.
    pub fn grant(&mut self, holder: Holder, text: CardText, cx: &mut Context) -> Ruling {
        let key = text.key();
        if self.cards_of(holder).iter().any(|card| card.text.as_ref() == Some(&key)) {
            return Ok(());
        }
        let side = if let Holder::Side(side) = holder { Some(side) } else { None };
        // The script's own rule says what it does, in better words than a summary.
        cx.in_silence(|cx| self.hold(holder, &Arc::new(CardText { side, ..text }), None, cx))
    }

    /// Whether it is a mission's rule, which the rules page words better.
    pub fn is_granted(&self, card: &HeldCard) -> bool {
        self.text_held(card).is_some_and(|text| text.deck == Deck::Mission)
    }

    pub fn revoke(&mut self, name: &str) {
        let key = Some(Deck::Mission.key(&slug(name)));
        let held = self.figures.values_mut().map(|figure| &mut figure.cards);
        held.chain(self.abilities.side_cards.values_mut())
            .for_each(|cards| cards.retain(|card| card.text != key));
    }

    /// Takes a figure off the map with all that it has, or brings it back.
    pub fn set_away(&mut self, id: Id, is_away: bool) -> Ruling {
        if !is_away && self.figure(id)?.is_away {
            self.lift_figure(id);
        }
        let figure = self.figure_mut(id)?;
        figure.is_away = is_away;
        let Some(group) = figure.group else { return Ok(()) };
        if self.is_on_map(group) {
            let group = self.group_mut(group)?;
            group.ready = group.ready.max(group.allowance - group.activated);
        } else {
            self.cut_activation_short(group);
            self.group_mut(group)?.ready = 0;
        }
        Ok(())
    }

    /// Readies or exhausts a group, unless it already is so.
    pub fn turn_group(&mut self, id: Id, is_ready: bool, cx: &mut Context) -> Ruling {
        let group = self.group_mut(id)?;
        if is_ready && group.ready < group.allowance {
            self.ready(id, cx)?;
        } else if !is_ready && group.ready > 0 {
            group.ready = 0;
            cx.emit(Notice::GroupExhausted { group: group.title.clone() });
        }
        Ok(())
    }

    pub fn set_allowance(&mut self, id: Id, allowance: i32) -> Ruling {
        let group = self.group_mut(id)?;
        group.ready = (group.ready + allowance - group.allowance).clamp(0, allowance.max(0));
        group.allowance = allowance;
        Ok(())
    }

    /// An attack that costs no action, on offer under this name.
    pub fn offer_attack(&mut self, id: Id, name: &str) -> Ruling {
        let figure = self.figure(id)?;
        if let Some(side) = figure.side.filter(|_| self.weapons_of(figure).next().is_some()) {
            self.abilities.grants.push(Grant { figure: id, name: name.into(), side, ..Grant::default() });
        }
        Ok(())
    }
}
