//! The rules of army building, ARM-1 to ARM-5.

use super::Army;
use crate::base::text::{capitalised, counted, listed};
use crate::content::Library;
use crate::content::abilities::{Building, Does, Guests};
use crate::content::cards::{Affiliation, Card, PlayMode};
use crate::content::command_cards::CommandCard;
use crate::content::lists::{Remark, Weight};
use std::collections::BTreeMap;
use std::sync::Arc;

pub const ARMY_POINTS: i32 = 40;
pub const DECK_CARDS: usize = 15;
const DECK_POINTS: i32 = 15;

/// How one of an army's cards bends the rules of building it.
#[derive(Clone, Debug, PartialEq)]
pub struct Bend {
    pub card: String,
    pub rule: Building,
}

impl Army {
    /// All that there is to say of it: what was noticed in its list, and the building rules that it breaks.
    pub fn remarks(&self) -> Vec<Remark> {
        let broken = |text| Remark::new(Weight::Fault, text);
        let secret = self.command_copy_faults().into_iter().map(|text| broken(text).secret_if(true));
        self.remarks
            .iter()
            .cloned()
            .chain(self.faults().into_iter().map(broken))
            .chain(secret)
            .chain(self.unplayable())
            .collect()
    }

    /// A list without Command cards is no fault, since most players keep their deck on the table.
    pub fn note(&self) -> Option<String> {
        self.commands.is_empty().then(|| "No Command deck is listed, so it is not checked.".into())
    }

    fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        if self.cost() > ARMY_POINTS {
            faults.push(format!(
                "The army costs {} points, and the limit is {ARMY_POINTS} (ARM-1).",
                self.cost()
            ));
        }
        faults.extend(self.affiliation_faults());
        faults.extend(self.bend_faults());
        faults.extend(self.copy_faults());
        faults.extend(self.deck_faults());
        faults.extend(self.attachment_faults());
        faults.dedup();
        faults
    }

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
    fn intruders(&self, faction: Affiliation) -> Vec<&Arc<Card>> {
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
    fn unplayable(&self) -> impl Iterator<Item = Remark> {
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

    fn bend_faults(&self) -> impl Iterator<Item = String> {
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

    fn affiliation_faults(&self) -> Vec<String> {
        let barred = self.deployment_cards().filter(|card| !card.serves_in(PlayMode::Skirmish));
        let mut faults: Vec<String> =
            barred.map(|card| format!("{} is for campaigns only (ARM-2).", card.title())).collect();
        if let Some(faction) = self.affiliation() {
            let mut names: Vec<String> = self.intruders(faction).iter().map(|card| card.title()).collect();
            names.sort();
            names.dedup();
            if !names.is_empty() {
                faults.push(format!(
                    "{} cannot join this {} army, unless a card allows it (ARM-2).",
                    listed(names, "and"),
                    capitalised(faction)
                ));
            }
        }
        faults
    }

    fn copy_faults(&self) -> Vec<String> {
        let mut copies: BTreeMap<(String, usize), usize> = BTreeMap::new();
        for card in self.deployment_cards() {
            let limit = if card.unique {
                1
            } else if card.elite {
                2
            } else {
                4
            };
            *copies.entry((card.title(), limit)).or_default() += 1;
        }
        let excess = copies.into_iter().filter(|((_, limit), count)| count > limit);
        excess
            .map(|((name, limit), count)| {
                format!("{count} copies of {name}, and the limit is {limit} (ARM-3).")
            })
            .collect()
    }

    fn deck_faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        if ![0, DECK_CARDS].contains(&self.commands.len()) {
            faults.push(format!(
                "The Command deck has {}, and needs exactly {DECK_CARDS} (ARM-4).",
                counted(self.commands.len(), "card")
            ));
        }
        let deck_points = self.deck_points();
        if self.command_cost() > deck_points {
            faults.push(format!(
                "The Command deck costs {} points, and the limit is {deck_points} (ARM-4).",
                self.command_cost()
            ));
        }
        faults
    }

    fn command_copy_faults(&self) -> Vec<String> {
        let mut copies: BTreeMap<(&str, i32), i32> = BTreeMap::new();
        self.commands.iter().for_each(|card| *copies.entry((&card.name, card.limit)).or_default() += 1);
        let excess = copies.into_iter().filter(|((_, limit), count)| count > limit);
        excess
            .map(|((name, limit), count)| {
                format!("{count} copies of {name}, and the limit is {limit} (ARM-4).")
            })
            .collect()
    }

    fn attachment_faults(&self) -> impl Iterator<Item = String> {
        self.cards.iter().filter_map(|fielded| match &fielded.attachment {
            Some(card) if fits(card, &fielded.card) => None,
            Some(card) => Some(format!(
                "{} cannot go on {}; it attaches to: {} (ARM-5).",
                card.name,
                fielded.card.title(),
                card.attaches_to.as_deref().unwrap_or("nothing")
            )),
            None => Some(format!(
                "{} has no free group to go on; it attaches to: {} (ARM-5).",
                fielded.card.name,
                fielded.card.attaches_to.as_ref()?
            )),
        })
    }

    /// The places in `cards` of the groups that could take this attachment now.
    pub(super) fn free_hosts(&self, attachment: &Card) -> Vec<usize> {
        let free = self
            .cards
            .iter()
            .enumerate()
            .filter(|(_, host)| host.attachment.is_none() && fits(attachment, &host.card));
        free.map(|(place, _)| place).collect()
    }
}

fn admits(guests: &Guests, card: &Card) -> bool {
    guests.affiliation.is_none_or(|only| only == card.affiliation)
        && guests.with_trait.as_ref().is_none_or(|wanted| card.has_trait(wanted))
        && !(guests.groups_only && card.figures.is_none())
}

/// ARM-5. In the printed limit, every `non-` term must hold, and one of the others.
pub fn fits(attachment: &Card, host: &Card) -> bool {
    let (Some(limit), Some(stats)) = (&attachment.attaches_to, &host.figures) else { return false };
    let is = |term: &str| match term {
        "any" => true,
        "unique" | "unique figure" => host.unique,
        _ => {
            host.has_trait(term)
                || stats
                    .keywords
                    .iter()
                    .chain([&host.name, &host.full_title()])
                    .any(|word| word.eq_ignore_ascii_case(term))
        }
    };
    let terms = limit.split(", ").flat_map(|terms| terms.split(" or "));
    let (barred, wanted): (Vec<&str>, Vec<&str>) = terms.partition(|term| term.starts_with("non-"));
    !barred.iter().any(|term| is(term.trim_start_matches("non-")))
        && (wanted.is_empty() || wanted.into_iter().any(is))
}

/// The affiliation that most of the cards have. Of equals, the one listed first.
pub fn leading_affiliation<'a>(cards: impl Iterator<Item = &'a Arc<Card>>) -> Option<Affiliation> {
    let sides: Vec<Affiliation> =
        cards.map(|card| card.affiliation).filter(|side| *side != Affiliation::Neutral).collect();
    sides.iter().rev().max_by_key(|side| sides.iter().filter(|other| other == side).count()).copied()
}
