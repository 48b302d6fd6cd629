//! The faults of the effects that only a skirmish has.

use super::{Checker, Scope};
use crate::content::abilities::{Building, CardAbility, CardFit, Deck, Does, Moment, Party, Pile, Whose};

impl Checker<'_> {
    pub(super) fn player(&mut self, party: Party) {
        self.require(party != Party::Table, "Only a tally can be the `Table`'s. Say `Us` or `Them`.");
    }

    /// Cards are taken from, or looked at in, one of three piles.
    fn pile(&mut self, party: Party, pile: Pile) {
        self.player(party);
        self.require(pile <= Pile::Discards, "Cards come from `Hand`, `Deck` or `Discards`.");
    }

    pub(super) fn skirmish_effect(&mut self, does: &Does, scope: Scope) {
        match does {
            Does::GainTrait(name) => self.among("trait", name, &self.names.traits),
            Does::Army(Building::Allows(guests)) => self.faults.within("most", guests.most, 1..=9),
            Does::Army(Building::DeckPoints(amount)) | Does::Tally(.., amount) => {
                self.faults.within("its amount", *amount, -99..=99)
            }
            Does::Vps(party, amount) => {
                self.player(*party);
                self.faults.within("its amount", *amount, -99..=99);
            }
            Does::Draw(party, count) => {
                self.player(*party);
                self.faults.within("Draw", *count, 1..=9);
            }
            Does::DrawFewer(amount) | Does::LessStrain(amount) | Does::Activations(_, amount) => {
                self.faults.within("its amount", *amount, 1..=9)
            }
            Does::Initiative(party) => self.player(*party),
            Does::Look(party, pile, count) => {
                self.pile(*party, *pile);
                self.faults.within("Look", *count, 1..=99);
            }
            Does::Cards(cards) => {
                self.pile(cards.of, cards.from);
                self.faults.within("count", cards.count, 0..=99);
                self.faults.within("among", cards.among, 0..=99);
                match &cards.fit {
                    CardFit::Named(name) => self.among("Command card", name, &self.names.command_cards),
                    CardFit::Trait(name) => self.among("trait", name, &self.names.traits),
                    _ => {}
                }
            }
            Does::Then(later) | Does::Theirs(later) => self.effects(later, Scope::default()),
            Does::Keep(_, abilities) => {
                let is_personal =
                    |own: &CardAbility| own.when.is_empty() || own.when.iter().any(Moment::has_a_figure);
                self.require(
                    !abilities.iter().any(|own| is_personal(own) && own.whose == Whose::Yours),
                    "A whole side holds what `Keep` gives, so say `whose: Friend`, `Foe` or `Anyone`.",
                );
                self.given(abilities);
            }
            Does::Retarget(_) => self.require(scope.open_attack, "`Retarget` belongs to `Targeted`."),
            Does::Score(_) | Does::Place(_) => self
                .require(self.text.deck == Deck::Mission, "Only a skirmish mission has `Score` and `Place`."),
            _ => {}
        }
        does.who().into_iter().for_each(|who| self.who(who, scope));
    }
}
