//! The cards that figures, groups and sides hold, and what each does.

use crate::assault::field::abilities::{Automation, Holder};
use crate::assault::field::edits::reminder_key;
use crate::assault::field::{CardState, Field, Figure, HeldCard};
use crate::base::text::{counted, joined, only_if, slug, title_case};
use crate::base::{Seat, Viewer};
use crate::content::Library;
use crate::content::abilities::CardText;
use crate::view::{Panel, Rich, Tone, heading};
use serde_json::Value;

impl Field {
    fn switch_note(&self, name: &str) -> &'static str {
        if self.abilities.off.contains(&slug(name)) { " (switched off)" } else { "" }
    }

    /// What is printed on a figure's own card or sheet. A player's own reminder takes a summary's place.
    pub(super) fn ability_lines(&self, figure: &Figure, library: &Library) -> Vec<Rich> {
        let (printed, text) = (self.abilities_of(figure), self.text_of(figure));
        let other_side = self.hero_of(figure).into_iter().flat_map(|hero| [&hero.healthy, &hero.wounded]);
        let on_a_side: Vec<&String> =
            other_side.flat_map(|side| &side.abilities).map(|ability| &ability.name).collect();
        let mut names: Vec<&str> = printed.iter().map(|ability| ability.name.as_str()).collect();
        for name in text.iter().flat_map(|text| text.abilities.iter().map(|ability| text.name_of(ability))) {
            if !names.contains(&name) && on_a_side.iter().all(|other| *other != name) {
                names.push(name);
            }
        }
        let line = |name: &str| {
            let key = reminder_key(name);
            let own = self
                .reminders
                .get(&key)
                .or(library.remembered.get(&key))
                .filter(|text| !text.is_empty())
                .cloned();
            let summary = text.map(|text| summary_named(text, name)).filter(|summary| !summary.is_empty());
            let ability = printed.iter().find(|ability| ability.name == name);
            let actions =
                ability.filter(|_| own.is_some() || summary.is_none()).map_or(0, |ability| ability.actions);
            let words =
                own.or(summary).or(ability.map(|ability| ability.reminder.clone())).unwrap_or_default();
            let note =
                only_if(actions > 0, format!(" ({})", counted(actions, "action"))) + self.switch_note(name);
            vec![Tone::Strong.of(name), Tone::Muted.of(note), Tone::Plain.of(format!(" {words}"))]
        };
        names.into_iter().map(line).collect()
    }

    pub(super) fn card_line(&self, card: &HeldCard) -> Rich {
        let (state, tone) = match (card.until, card.state) {
            (Some(until), _) => (format!("for {until}"), Tone::Info),
            (None, CardState::Ready) => (card.state.to_string(), Tone::Good),
            (None, _) => (card.state.to_string(), Tone::Warning),
        };
        let on = card.on.as_ref().map(|weapon| format!(" on {weapon}")).unwrap_or_default();
        let counters = only_if(card.counters > 0, format!(" {}", counted(card.counters, "counter")));
        let summary = self.text_held(card).map(|text| text.summary()).unwrap_or_default();
        vec![
            if card.secret { Tone::Secret } else { Tone::Strong }.of(&card.name),
            Tone::Muted.of(format!("{on}{counters}{} ", self.switch_note(&card.name))),
            tone.of(format!("[{state}]")),
            Tone::Plain.of(format!(" {summary}")),
        ]
    }

    /// A side's cards by name. The exhausted ones come first, since a short panel loses its last lines.
    pub fn side_cards_panel(&self, side: Seat) -> Option<Panel> {
        let names = |state: CardState| {
            let cards = self
                .face_up_cards(Holder::Side(side))
                .filter(|(.., card)| card.state == state && !self.is_granted(card));
            joined(cards.map(|(.., card)| &card.name), ", ")
        };
        let states = [
            (CardState::Exhausted, "Exhausted: "),
            (CardState::Ready, ""),
            (CardState::Depleted, "Depleted: "),
        ];
        let lines = states
            .into_iter()
            .map(|(state, lead)| (names(state), lead))
            .filter(|(names, _)| !names.is_empty());
        let tone = |lead: &str| if lead.is_empty() { Tone::Side(side) } else { Tone::Muted };
        let lines: Vec<Rich> =
            lines.map(|(names, lead)| vec![tone(lead).of(format!("{lead}{names}"))]).collect();
        (!lines.is_empty()).then(|| Panel::new(format!("{}'s cards", side.title()), lines))
    }

    /// Each side's cards in full, and how much of what cards do is applied.
    pub fn side_card_lines(&self, viewer: Viewer) -> Vec<Rich> {
        let mut lines = Vec::new();
        for side in self.sides() {
            let groups =
                self.groups.iter().filter(|(_, group)| group.side == side).map(|(id, _)| Holder::Group(*id));
            let cards =
                std::iter::once(Holder::Side(side)).chain(groups).flat_map(|holder| self.cards_of(holder));
            let cards: Vec<Rich> = cards
                .filter(|card| (!card.secret || viewer.knows(side)) && !self.is_granted(card))
                .map(|card| self.card_line(card))
                .collect();
            if !cards.is_empty() {
                lines.extend(
                    [
                        Rich::new(),
                        heading(format!("Cards of {}{}", only_if(!self.plays_cards(), "the "), side.title())),
                    ]
                    .into_iter()
                    .chain(cards),
                );
            }
        }
        let note = match self.abilities.automation {
            Automation::Unknown => {
                "This game does not know what its cards do. `refresh` brings that in.".into()
            }
            Automation::Reminders => {
                "Abilities are reminders only. `automate all` applies them again.".into()
            }
            Automation::Full => only_if(
                !self.abilities.off.is_empty(),
                format!(
                    "Switched off: {}.",
                    joined(self.abilities.off.iter().map(|id| title_case(id)), ", ")
                ),
            ),
        };
        lines.extend((!note.is_empty()).then(|| vec![Tone::Muted.of(note)]));
        lines
    }

    pub fn upgrades_json(&self, side: Seat) -> Value {
        self.upgrades(side).map(|card| (slug(&card.name), Value::from(card.state.to_string()))).collect()
    }

    /// What a player has in play besides the mission's rules: upgrades, and Command cards that last.
    pub fn upgrades(&self, side: Seat) -> impl Iterator<Item = &HeldCard> {
        let lasts = |card: &&HeldCard| card.until != Some(crate::content::abilities::Until::Attack);
        self.cards_of(Holder::Side(side))
            .iter()
            .filter(lasts)
            .filter(|card| card.until.is_some() || !self.is_granted(card))
    }

    pub fn cards_json(&self, holder: Holder) -> Value {
        self.face_up_cards(holder)
            .map(|(.., card)| (slug(&card.name), Value::from(card.state.to_string())))
            .collect()
    }
}

fn summary_named(text: &CardText, name: &str) -> String {
    let abilities = text.abilities.iter().filter(|ability| text.name_of(ability) == name);
    joined(abilities.map(|ability| text.summary_of(ability)), " ")
}
