//! What a skirmish's cards can ask about its players. The skirmish copies most of it in as it changes.

use super::{Case, Holder};
use crate::assault::field::Field;
use crate::base::Seat;
use crate::base::tracked::tracked;
use crate::content::abilities::{Party, Perk};
use crate::content::cards::Affiliation;
use std::collections::BTreeMap;

tracked! {
    pub struct Ledger / LedgerChange {
        /// False outside a skirmish, and in one from format 1 until it is refreshed.
        pub is_kept: bool,
        pub round: i32,
        pub initiative: Seat,
        pub accounts: BTreeMap<Seat, Account>,
        pub tallies: BTreeMap<String, i32>,
        /// How many cards the latest move took, and the cost of the card that was last moved or played.
        pub cards_moved: i32,
        pub card_cost: i32,
    }
}

tracked! {
    pub struct Account / AccountChange {
        pub vps: i32,
        /// Those that can be spent.
        pub banked: i32,
        /// `None` with the cards at the table.
        pub hand: Option<i32>,
        pub affiliation: Affiliation,
        /// How many discards have each name, or are for each trait.
        pub discarded: BTreeMap<String, i32>,
        pub tallies: BTreeMap<String, i32>,
        /// Its seat is asked only where something on the table gives it a choice.
        pub passes_by_itself: bool,
    }
}

impl Party {
    pub fn seat(self, us: Seat) -> Seat {
        if self == Party::Them { us.opponent() } else { us }
    }
}

impl Ledger {
    pub fn account_mut(&mut self, side: Seat) -> &mut Account {
        self.accounts.entry(side).or_default()
    }

    pub fn tally(&self, party: Party, us: Seat, name: &str) -> i32 {
        let tallies = match party {
            Party::Table => Some(&self.tallies),
            _ => self.accounts.get(&party.seat(us)).map(|account| &account.tallies),
        };
        tallies.and_then(|tallies| tallies.get(name)).copied().unwrap_or(0)
    }

    /// Returns what it comes to.
    pub fn add_to_tally(&mut self, party: Party, us: Seat, name: &str, change: i32) -> i32 {
        let tallies = match party {
            Party::Table => &mut self.tallies,
            _ => &mut self.account_mut(party.seat(us)).tallies,
        };
        let count = (tallies.remove(name).unwrap_or(0) + change).clamp(0, 999);
        tallies.extend((count > 0).then(|| (name.to_string(), count)));
        count
    }
}

impl Field {
    pub fn ledger(&self) -> &Ledger {
        &self.abilities.ledger
    }

    /// Whether Command cards, upgrades and missions act by their texts.
    pub fn plays_cards(&self) -> bool {
        self.ledger().is_kept
    }

    pub(super) fn account_for(&self, party: Party, case: &Case) -> Option<&Account> {
        self.ledger().accounts.get(&party.seat(case.source.side))
    }

    /// Whether a seat elsewhere gets every chance to answer, since it might hold a card that does.
    pub fn is_always_asked(&self, side: Seat) -> bool {
        self.plays_cards()
            && self.ledger().accounts.get(&side).is_some_and(|account| !account.passes_by_itself)
    }

    pub fn side_has_perk(&self, side: Seat, perk: Perk) -> bool {
        self.plays_cards()
            && self
                .figures_with_perk(perk)
                .into_iter()
                .any(|id| self.side_holding(Holder::Figure(id)) == Some(side))
    }

    pub fn side_holding(&self, holder: Holder) -> Option<Seat> {
        match holder {
            Holder::Figure(id) => self.present_or_fallen(id)?.side,
            Holder::Group(id) => self.groups.get(&id).map(|group| group.side),
            Holder::Side(side) => Some(side),
        }
    }
}
