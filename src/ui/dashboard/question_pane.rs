//! The box under the figures that holds the open question, or a short menu.

use super::draft::DraftStage;
use super::keys::key_of;
use super::layout::PaneRoom;
use super::{Dashboard, Mode};
use crate::ui::draw::{Canvas, Hit, hint, text};
use crate::ui::input::Key;
use crate::view::{Choice, Dialog, Lettering, Offer, OfferKey, Rich, Tone, line};
use ratatui::layout::Rect;

#[derive(Default)]
pub struct QuestionPane {
    pub title: String,
    pub tone: Tone,
    pub lines: Vec<Rich>,
    /// It stands on the top border, at the right.
    pub corner: Rich,
    /// Keys that stand on the bottom border.
    pub footer: Rich,
    /// Keys that a click presses from a larger place than their own, counted from the first line's start.
    pub buttons: Vec<(Rect, Key)>,
}

impl QuestionPane {
    pub fn new(title: impl Into<String>, tone: Tone, lines: Vec<Rich>) -> QuestionPane {
        QuestionPane { title: title.into(), tone, lines, ..QuestionPane::default() }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        canvas.clear(area);
        let inner = canvas.boxed(area, &self.title, self.tone);
        if !self.corner.is_empty() {
            canvas.line_right(
                Rect { y: area.y, height: area.height.min(1), ..inner },
                &[line(" "), self.corner.clone(), line(" ")].concat(),
            );
        }
        // The keys are at the end, and matter most.
        let hidden = self.lines.len().saturating_sub(inner.height.into());
        canvas.keys(inner, &self.lines[hidden..]);
        for (place, key) in self.buttons.iter().filter(|_| hidden == 0) {
            canvas.hotspot(
                Rect { x: inner.x + place.x, y: inner.y + place.y, ..*place },
                Hit::Keys(vec![*key]),
            );
        }
        if !self.footer.is_empty() {
            let border = Rect { y: inner.bottom(), height: area.height.min(1), ..inner };
            canvas.keys(border, &[[line(" "), self.footer.clone(), line(" ")].concat()]);
        }
    }

    /// For keys that do nothing just now.
    fn dimmed(mut self) -> QuestionPane {
        let keys = self.lines.iter_mut().flatten().filter(|piece| piece.tone == Tone::Key);
        keys.for_each(|piece| piece.tone = Tone::Muted);
        QuestionPane { footer: Rich::new(), buttons: Vec::new(), ..self }
    }
}

pub fn choice_hint(choice: &Choice) -> Rich {
    let mut item = hint(choice.key.unwrap_or(' '), &choice.label);
    item.extend((!choice.detail.is_empty()).then(|| Tone::Muted.of(format!(" ({})", choice.detail))));
    item
}

/// Each choice with all that it says of itself, or with as much of that as there is height for.
fn menu_lines(choices: &[Choice], room: usize, height: usize) -> Vec<Rich> {
    let brief = text::wrap_all(&text::flow(choices.iter().map(choice_hint), room), room);
    let (told, plain): (Vec<&Choice>, Vec<&Choice>) =
        choices.iter().partition(|choice| !choice.about.is_empty());
    if told.is_empty() {
        return brief;
    }
    let told: Vec<Rich> = told
        .into_iter()
        .map(|choice| [choice_hint(choice), line(format!(" {}", choice.about))].concat())
        .collect();
    let plain = text::flow(plain.into_iter().map(choice_hint), room);
    let up_to = |most: usize| {
        let lines = told.iter().flat_map(|item| {
            let mut lines = text::wrap(item, room);
            let rest = lines.split_off((most - 1).min(lines.len())).concat();
            lines.into_iter().chain((!rest.is_empty()).then(|| text::fit(&rest, room).into_owned()))
        });
        lines.chain(plain.iter().cloned()).collect::<Vec<Rich>>()
    };
    [9, 3, 2, 1].into_iter().map(up_to).find(|lines| lines.len() <= height).unwrap_or(brief)
}

impl Dashboard {
    pub(super) fn question_pane(&self, pane_room: PaneRoom, lettering: Lettering) -> Option<QuestionPane> {
        let (room, height) = (pane_room.width, pane_room.most_lines);
        // A question waits behind an announcement, whose Enter it would seem to share.
        if matches!(self.mode, Mode::Reader(_)) {
            return None;
        }
        if let Mode::Draft(draft) = &self.mode {
            let is_long = text::columns(&draft.prompt) > room;
            match &draft.stage {
                DraftStage::Warning(keeper) => {
                    let warning = format!("The next choices are {keeper} secrets. Everyone else, look away.");
                    let lines = text::wrap_all(&[line(warning), line(self.secret_step_text(*keeper))], room);
                    return Some(QuestionPane::new("Secret", Tone::Secret, lines));
                }
                // The map says all that there is to say.
                DraftStage::Square(_) => return None,
                DraftStage::Row if let Some(targets) = &draft.shortlist => {
                    let none = || {
                        vec![line(
                            "Nothing is in sight or in reach. Move first, or name a target to overrule that.",
                        )]
                    };
                    let mut lines =
                        if targets.is_empty() { none() } else { targets.iter().map(choice_hint).collect() };
                    if lines.len() > height {
                        lines = text::flow(
                            targets.iter().map(|choice| {
                                choice_hint(&Choice { label: String::new(), ..choice.clone() })
                            }),
                            room,
                        );
                    }
                    return Some(QuestionPane::new("Targets", Tone::Key, text::wrap_all(&lines, room)));
                }
                DraftStage::Keys(choices) if is_long || !self.choices_fit_in_bar(choices, room) => {
                    let fight = self.scene.view.fight();
                    let mut lines = fight.map(|fight| self.fighters(fight, room)).unwrap_or_default();
                    lines.extend(if is_long { text::wrap(&line(&draft.prompt), room) } else { Vec::new() });
                    lines.extend(menu_lines(choices, room, height.saturating_sub(lines.len())));
                    let tone = if draft.peeking.is_some() { Tone::Secret } else { Tone::Key };
                    return Some(QuestionPane::new(draft.so_far(), tone, lines));
                }
                _ => {}
            }
        }
        let offers = self.offer_lines(room);
        let pane = match &self.scene.view.dialog {
            Some(dialog @ Dialog { fight: Some(fight), .. }) => {
                self.attack_pane(dialog, fight, offers, pane_room, lettering)
            }
            Some(dialog) if !dialog.title.is_empty() => self.question(dialog, offers, room),
            _ if offers.is_empty() => return None,
            _ => QuestionPane::new("On offer", Tone::Muted, offers),
        };
        Some(if matches!(self.mode, Mode::Idle) { pane } else { pane.dimmed() })
    }

    pub(super) fn choices_fit_in_bar(&self, choices: &[Choice], room: usize) -> bool {
        choices.iter().all(|choice| choice.about.is_empty() && text::width(&choice_hint(choice)) < room)
            && text::flow(choices.iter().map(choice_hint).chain([hint("Esc", "cancel")]), room).len() <= 1
    }

    /// The keys that the question's own lines do not show. A run of digits is spelt out, so that each can be clicked.
    pub(super) fn offer_hints(&self, dialog: &Dialog) -> Vec<Rich> {
        let tone = if self.own_question().is_some() { Tone::Key } else { Tone::Muted };
        let is_digit = |offer: &Offer| matches!(offer.key, OfferKey::Char('0'..='9'));
        let is_run = |first: &Offer| is_digit(first) && first.label.starts_with("to ");
        let hints = dialog.offers.iter().enumerate().filter(|(_, offer)| !offer.label.is_empty()).map(
            |(index, offer)| {
                let (rest, label) = match is_run(offer) {
                    true => (
                        &dialog.offers[index + 1..],
                        offer.label.split_once(": ").map_or("", |(_, label)| label),
                    ),
                    false => (&[][..], offer.label.as_str()),
                };
                let run = std::iter::once(offer)
                    .chain(rest.iter().take_while(|next| is_digit(next) && next.label.is_empty()));
                let keys = run.map(|offer| tone.of(format!("{} ", self.unshadowed(key_of(offer.key)))));
                keys.chain([Tone::Plain.of(label)]).collect()
            },
        );
        hints.collect()
    }

    fn question(&self, dialog: &Dialog, offers: Vec<Rich>, room: usize) -> QuestionPane {
        let lines = [
            text::wrap_all(&dialog.lines, room),
            text::wrap_all(&text::flow(self.offer_hints(dialog), room), room),
            offers,
        ]
        .concat();
        let title =
            dialog.owner.map_or(dialog.title.clone(), |owner| format!("{}: {}", owner.title(), dialog.title));
        QuestionPane::new(title, Tone::Key, lines)
    }
}
