//! The abilities on offer: the strip that shows them, and the menu that takes one.

use super::draft::CommandDraft;
use super::{Dashboard, Mode};
use crate::base::text::{joined, listed, only_if};
use crate::ui::draw::text;
use crate::view::{AbilityOffer, Choice, Piece, Readiness, Rich, Row, Tone, plain};

/// The strip never takes more lines than this from the figures and the log.
const MOST_LINES: usize = 2;

pub type OfferName = (String, String);

/// How much of its summary tells an offer from another of the same name.
const WORDS_FOR_A_TWIN: usize = 4;

fn name_of(offer: &AbilityOffer) -> OfferName {
    (offer.template.clone(), offer.name.clone())
}

fn keys() -> impl Iterator<Item = char> {
    ('1'..='9').chain('a'..='z')
}

impl Dashboard {
    /// An offer keeps its key for as long as an attack lasts, so that taking one does not move the next.
    pub(super) fn number_offers(&mut self, was_in_attack: bool) {
        if !(was_in_attack && self.scene.view.is_in_sequence) {
            self.offer_order.clear();
        }
        let actor = self.actor();
        for offer in self.scene.view.offers.now.iter().filter(|offer| actor.acts_for(offer.side)) {
            if !self.offer_order.contains(&name_of(offer)) {
                self.offer_order.push(name_of(offer));
            }
        }
    }

    /// This player's, each with its key and with what it would add, once that is worked out.
    fn own_offers(&self) -> impl Iterator<Item = (char, &AbilityOffer, &[Piece])> {
        let offers = &self.scene.view.offers;
        let gains = offers
            .gains
            .as_ref()
            .and_then(|gains| self.odds.gains.outlook(gains))
            .map_or(&[][..], |outlook| &outlook.lines);
        keys().zip(&self.offer_order).filter_map(move |(key, (template, name))| {
            let index =
                offers.now.iter().position(|offer| (&offer.template, &offer.name) == (template, name))?;
            Some((key, &offers.now[index], gains.get(index).map_or(&[][..], Vec::as_slice)))
        })
    }

    pub(super) fn due_offers(&self) -> Vec<String> {
        let due = self.own_offers().filter(|(_, offer, _)| offer.is_due && self.scene.view.dialog.is_none());
        due.map(|(_, offer, _)| offer.name.clone()).collect()
    }

    /// An offer never holds the game up, so this comes after the fact.
    pub(super) fn tell_of_offers_passed_over(&mut self) {
        let mut lapsed = std::mem::take(&mut self.passed_over);
        lapsed.retain(|name| self.scene.view.offers.now.iter().all(|offer| offer.name != *name));
        if !lapsed.is_empty() && self.notice.is_none() {
            self.notice = Some(
                Tone::Warning.of(format!("Passed over: {}. `undo` goes back to it.", listed(lapsed, "and"))),
            );
        }
    }

    /// The figure whose offers need not say whose they are: the attacker, or else the one that is acting.
    fn protagonist(&self) -> Option<String> {
        let view = &self.scene.view;
        let row = match view.fight() {
            Some(fight) => view.rows.iter().find(|row| Some(row.id) == fight.attacker),
            None => view.rows.iter().find(|row| row.readiness == Readiness::Acting),
        };
        row.map(Row::full_title)
    }

    /// In as much detail as fits.
    pub(super) fn offer_lines(&self, room: usize) -> Vec<Rich> {
        let Some(opener) = self.key_for("ability") else { return Vec::new() };
        let protagonist = &self.protagonist();
        let items = |detail: usize| {
            self.own_offers().map(move |(key, offer, gain)| {
                let tone = match (offer.is_secret, offer.is_due) {
                    (true, _) => Tone::Secret,
                    (_, true) => Tone::Warning,
                    _ => Tone::Side(offer.side),
                };
                let name = format!(" {}{}", offer.name, only_if(offer.is_due, "!"));
                let mut item = vec![Tone::Key.of(format!("{opener}{key}")), tone.of(name)];
                item.extend(gain.iter().map(|piece| piece.tone.of(format!(" {}", piece.text))));
                let by = Some(&offer.by).filter(|by| protagonist.as_ref() != Some(by) && **by != offer.name);
                let notes = joined(
                    by.into_iter().chain([&offer.cost]).filter(|note| detail > 0 && !note.is_empty()),
                    "; ",
                );
                item.extend((!notes.is_empty()).then(|| Tone::Muted.of(format!(" ({notes})"))));
                let has_a_twin =
                    || self.own_offers().filter(|(_, other, _)| other.name == offer.name).count() > 1;
                if offer.summary.is_empty() {
                    return item;
                }
                if detail > 1 {
                    item.push(Tone::Plain.of(format!(": {}", offer.summary)));
                } else if has_a_twin() {
                    item.push(
                        Tone::Plain.of(format!(
                            ": {}…",
                            joined(offer.summary.split(' ').take(WORDS_FOR_A_TWIN), " ")
                        )),
                    );
                }
                item
            })
        };
        let in_full: Vec<Rich> = items(2).flat_map(|item| text::wrap(&item, room)).collect();
        let mut layouts = [in_full, text::flow(items(1), room)].into_iter();
        layouts.find(|lines| lines.len() <= MOST_LINES).unwrap_or_else(|| {
            let fitting = |count: usize| {
                let more = self.own_offers().count() - count;
                let rest = (more > 0)
                    .then(|| vec![Tone::Key.of(opener.to_string()), Tone::Muted.of(format!(" {more} more"))]);
                Some(text::flow(items(0).take(count).chain(rest), room))
                    .filter(|lines| lines.len() <= MOST_LINES)
            };
            (0..=self.own_offers().count()).rev().find_map(fitting).unwrap_or_default()
        })
    }

    pub(super) fn open_offers(&mut self) {
        let mut choices: Vec<Choice> = self
            .own_offers()
            .map(|(key, offer, gain)| {
                let gain = plain(gain);
                let details =
                    [offer.by.as_str(), &offer.cost, &only_if(!gain.is_empty(), format!("{gain} damage"))];
                let details: Vec<&str> = details.into_iter().filter(|detail| !detail.is_empty()).collect();
                Choice::new(&offer.template, &offer.name)
                    .detail(details.join("; "))
                    .about(&offer.summary)
                    .on(key)
            })
            .collect();
        let secrets = self.scene.view.offers.withheld_by.filter(|side| self.may_see(*side));
        if choices.is_empty() && secrets.is_none() {
            return self.begin(CommandDraft::new("Ability", "ability {any-ability}", None));
        }
        choices.push(Choice::new("ability {any-ability}", "any other ability").on('0'));
        choices.extend(secrets.map(|_| Choice::new("ability {secret-ability}", "a secret Agenda").on('-')));
        self.mode =
            Mode::Draft(Box::new(CommandDraft::among_commands("On offer", "which ability?", choices)));
    }
}
