//! What an army's own cards say about building it: guests of other affiliations, deck points, and who can play what.

use super::Army;
use super::rules::leading_affiliation;
use crate::content::Library;
use crate::content::abilities::{Building, Does, Guests};
use crate::content::cards::{Affiliation, Card};
use crate::content::command_cards::CommandCard;
use crate::content::lists::{Remark, Weight};
use std::sync::Arc;

/// ARM-4.
const DECK_POINTS: i32 = 15;

/// How one of an army's cards bends the rules of building it.
#[derive(Clone, Debug, PartialEq)]
pub struct Bend {
    pub card: String,
    pub rule: Building,
}

impl Army {
    pub(super) fn learn_bends(&mut self, library: &Library) {
        let (mut bends, mut gained_traits) = (Vec::new(), Vec::new());
        for card in self.deployment_cards() {
            let abilities = library.text(card.deck(), &card.id).into_iter().flat_map(|text| &text.abilities);
            for does in abilities.flat_map(|ability| &ability.does) {
                match does {
                    Does::Army(rule) => bends.push(Bend { card: card.id.clone(), rule: rule.clone() }),
                    Does::GainTrait(name) => gained_traits.push((card.id.clone(), name.clone())),
                    _ => {}
                }
            }
        }
        (self.bends, self.gained_traits) = (bends, gained_traits);
    }

    /// Those of cards that are still in it, and that an army of this affiliation could take by right.
    fn bends_in(&self, faction: Option<Affiliation>) -> impl Iterator<Item = &Bend> {
        self.bends.iter().filter(move |bend| {
            let is_at_home = |card: &Card| {
                faction.is_none_or(|own| [own, Affiliation::Neutral].contains(&card.affiliation))
            };
            self.deployment_cards().any(|card| card.id == bend.card && is_at_home(card))
        })
    }

    /// The affiliation under which the fewest of its cards are barred. Of equals, that of the most.
    pub fn affiliation(&self) -> Option<Affiliation> {
        let leading = leading_affiliation(self.deployment_cards())?;
        let others =
            self.deployment_cards().map(|card| card.affiliation).filter(|own| *own != Affiliation::Neutral);
        std::iter::once(leading).chain(others).min_by_key(|faction| self.intruders(*faction).len())
    }

    pub(super) fn intruder_count(&self) -> usize {
        self.affiliation().map_or(0, |faction| self.intruders(faction).len())
    }

    /// The cards of other affiliations that nothing lets in.
    pub(super) fn intruders(&self, faction: Affiliation) -> Vec<&Arc<Card>> {
        let mut foreign: Vec<&Arc<Card>> = self
            .deployment_cards()
            .filter(|card| ![faction, Affiliation::Neutral].contains(&card.affiliation))
            .collect();
        let mut invitations = self.invitations(faction);
        // The choosiest go first, so that one that takes anybody is not used up on their guests.
        invitations.sort_by_key(|guests| (guests.with_trait.is_none(), !guests.groups_only));
        for guests in invitations {
            let mut left = guests.most;
            foreign.retain(|card| {
                let is_let_in = left > 0 && admits(guests, card);
                left -= i32::from(is_let_in);
                !is_let_in
            });
        }
        foreign
    }

    fn invitations(&self, faction: Affiliation) -> Vec<&Guests> {
        let all = self
            .bends_in(Some(faction))
            .filter_map(|bend| if let Building::Allows(guests) = &bend.rule { Some(guests) } else { None });
        all.filter(|guests| guests.in_army.is_none_or(|only| only == faction)).collect()
    }

    /// Whether a card is of its affiliation, or of one that it lets in.
    pub(super) fn welcomes(&self, card: &Card) -> bool {
        self.affiliation().is_none_or(|faction| {
            [faction, Affiliation::Neutral].contains(&card.affiliation)
                || self.invitations(faction).iter().any(|guests| admits(guests, card))
        })
    }

    pub(super) fn can_play(&self, card: &CommandCard) -> bool {
        let mut groups = self.cards.iter().filter(|fielded| fielded.card.figures.is_some());
        groups.any(|fielded| {
            let own = |id: &String| {
                std::iter::once(&fielded.card).chain(&fielded.attachment).any(|card| card.id == *id)
            };
            let gained: Vec<String> =
                self.gained_traits.iter().filter(|(id, _)| own(id)).map(|(_, name)| name.clone()).collect();
            card.requires.is_met_by(&fielded.card, &gained)
        })
    }

    /// Such a card is legal, and another card may give a figure the trait for it.
    pub(super) fn unplayable(&self) -> impl Iterator<Item = Remark> {
        let mut cards: Vec<&Arc<CommandCard>> =
            self.commands.iter().filter(|card| !self.cards.is_empty() && !self.can_play(card)).collect();
        cards.dedup();
        cards.into_iter().map(|card| {
            Remark::new(
                Weight::Caution,
                format!("No figure of this army can play {} ({}).", card.name, card.restriction),
            )
            .secret_if(true)
        })
    }

    pub(super) fn deck_points(&self) -> i32 {
        let extra = self
            .bends_in(None)
            .map(|bend| if let Building::DeckPoints(points) = bend.rule { points } else { 0 });
        DECK_POINTS + extra.sum::<i32>()
    }

    pub(super) fn bend_faults(&self) -> impl Iterator<Item = String> {
        self.bends_in(None).filter_map(|bend| {
            let is_barred = |card: &&Arc<Card>| match bend.rule {
                Building::AllUnique => !card.unique,
                Building::AllSpectres => !card.spectre,
                _ => false,
            };
            let barred = self.deployment_cards().filter(|card| card.figures.is_some()).find(is_barred)?;
            let card = self.deployment_cards().find(|card| card.id == bend.card)?;
            Some(format!("With {}, {}, and {} is not.", card.name, bend.rule.summary(), barred.title()))
        })
    }
}

fn admits(guests: &Guests, card: &Card) -> bool {
    guests.affiliation.is_none_or(|only| only == card.affiliation)
        && guests.with_trait.as_ref().is_none_or(|wanted| card.has_trait(wanted))
        && !(guests.groups_only && card.figures.is_none())
}
