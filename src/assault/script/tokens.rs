//! Tokens that figures carry.

use super::{Host, Interpreter, Notice};
use crate::assault::field::HeroState;
use crate::assault::{Context, Event, Message};
use crate::base::{Id, Refusal, Ruling};
use crate::content::script::Trigger;

impl Interpreter {
    pub fn pick_up(&mut self, host: &mut dyn Host, token: &str, id: Id, cx: &mut Context) -> Ruling {
        let memory = host.memory();
        let figure = memory.field.figure(id)?;
        if !figure.is_on_map() {
            return Refusal::input(format!("{} can carry nothing now.", figure.title));
        }
        cx.emit(Notice::TokenCarried { token: token.into(), figure: figure.title.clone() });
        if !memory.carried.contains_key(token) {
            memory.field.lift_token(id, token, i32::MAX);
        }
        let trigger = match memory.carried.insert(token.into(), id) {
            None => Trigger::PickedUp,
            Some(_) => Trigger::HandedOn,
        };
        self.signal_about(host, Some(id), &[trigger(token.into())]);
        Ok(())
    }

    pub fn put_down(&mut self, host: &mut dyn Host, token: &str, cx: &mut Context) {
        if let Some(carrier) = host.memory().carried.remove(token) {
            cx.emit(Notice::TokenDropped { token: token.into() });
            host.memory().field.drop_token(carrier, token);
            self.signal_about(host, Some(carrier), &[Trigger::Dropped(token.into())]);
        }
    }

    /// DMG-3.
    pub(super) fn drop_tokens_of_the_wounded(
        &mut self,
        message: &Message,
        host: &mut dyn Host,
        cx: &mut Context,
    ) {
        let Message::Event(Event::HeroStateChanged {
            figure,
            before: HeroState::Healthy,
            after: HeroState::Wounded,
            ..
        }) = message
        else {
            return;
        };
        for (token, _) in
            host.memory().carried.clone().into_iter().filter(|(_, carrier)| *carrier == figure.0)
        {
            self.put_down(host, &token, cx);
        }
    }

    pub(super) fn drop_tokens_of_the_fallen(&mut self, host: &mut dyn Host, cx: &mut Context) {
        for (token, id) in host.memory().carried.clone() {
            if !host.memory().field.has_figure_on_map(id) {
                self.put_down(host, &token, cx);
            }
        }
    }
}
