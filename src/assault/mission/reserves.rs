//! Reserved groups, handled by hand where no script does it (THR-8).

use super::{Mission, Reserve};
use crate::base::{Ruling, Seat, names};
use crate::engine::Call;

impl Mission {
    pub(super) fn edit_reserves(&mut self, call: &mut Call) -> Ruling {
        // Before any name is looked up, since even a suggestion would give a group away.
        call.own(Seat::Imperial, "handle its reserved groups")?;
        let change = call.words.one_of("change", &["deploy", "add", "remove"])?;
        let typed = call.words.word("a card")?;
        if change == "add" {
            let card = self.field.find_card(typed, call.library)?;
            self.field.learn(&card);
            self.reserves.push(Reserve { role: card.id.clone(), card: card.id.clone(), deployed: false });
            call.whisper(Seat::Imperial, format!("{} is now reserved.", card.title()));
            return Ok(());
        }
        let waiting = self.reserves.iter().enumerate().filter(|(_, reserve)| !reserve.deployed);
        let index =
            names::resolve(typed, "reserved group", waiting.map(|(index, reserve)| (&reserve.card, index)))?;
        let reserve = self.reserves.remove(index);
        if change == "remove" {
            call.whisper(
                Seat::Imperial,
                format!("{} is no longer reserved.", self.card_title(&reserve.card)),
            );
            return Ok(());
        }
        // To the front, so that it is the one called up of all that play its role.
        let role = reserve.role.clone();
        self.reserves.insert(0, reserve);
        call.effects.reveals = true;
        self.deploy_by_script(&role, None, [None, None, None], call)
    }
}
