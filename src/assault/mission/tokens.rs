//! Mission tokens that figures carry.

use super::Mission;
use super::events::Agenda;
use crate::assault::field::Figure;
use crate::base::{Id, Refusal, Ruling};
use crate::content::script::Trigger;
use crate::engine::Call;

impl Mission {
    pub(super) fn carriers(&self) -> impl Iterator<Item = (&String, &Figure)> {
        self.carried.iter().filter_map(|(token, id)| Some((token, self.field.figures.get(id)?)))
    }

    pub(super) fn pick_up(&mut self, token: &str, id: Id, agenda: &mut Agenda, call: &mut Call) -> Ruling {
        let figure = self.field.figure(id)?;
        if !figure.is_on_map() {
            return Refusal::input(format!("{} can carry nothing now.", figure.title));
        }
        call.instruct(format!("{} carries the {token} token.", figure.title));
        // Handing a token on is not picking it up.
        if self.carried.insert(token.into(), id).is_none() {
            self.signal(&[Trigger::PickedUp(token.into())], agenda);
        }
        Ok(())
    }

    pub(super) fn put_down(&mut self, token: &str, agenda: &mut Agenda, call: &mut Call) {
        if self.carried.remove(token).is_some() {
            call.instruct(format!("The {token} token is dropped in its carrier's space."));
            self.signal(&[Trigger::Dropped(token.into())], agenda);
        }
    }

    pub(super) fn drop_tokens_of_the_fallen(&mut self, agenda: &mut Agenda, call: &mut Call) {
        for (token, id) in self.carried.clone() {
            if !self.field.figures.get(&id).is_some_and(Figure::is_on_map) {
                self.put_down(&token, agenda, call);
            }
        }
    }

    pub(super) fn carry(&mut self, call: &mut Call) -> Ruling {
        let (token, _) = call.words.new_name()?;
        let mut agenda = Agenda::default();
        if call.words.accept("nobody") {
            if !self.carried.contains_key(&token) {
                return Refusal::input(format!("Nobody carries a token called {token}."));
            }
            self.put_down(&token, &mut agenda, call);
        } else {
            let figure = self.field.read_figure(call)?;
            self.pick_up(&token, figure, &mut agenda, call)?;
        }
        self.resolve(agenda, call)
    }
}
