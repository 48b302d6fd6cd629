//! The box under the figures that holds the open question, or a short menu.

use super::draft::DraftStage;
use super::keys::key_of;
use super::{Dashboard, Mode};
use crate::ui::draw::{hint, text};
use crate::view::{Choice, Dialog, Face, Rich, Tone, line};

pub struct QuestionPane {
    pub title: String,
    pub tone: Tone,
    pub lines: Vec<Rich>,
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

/// The faces side by side in boxes, or as plain choices where those do not fit.
fn face_lines(faces: &[Face], room: usize) -> Vec<Rich> {
    const INSIDE: usize = 10;
    if faces.is_empty() || faces.len() * (INSIDE + 2) > room {
        return text::flow(
            faces.iter().map(|face| hint(face.key, format!("{} {}", face.text, face.foot).trim())),
            room,
        );
    }
    let mut lines = vec![Rich::new(); 3];
    for face in faces {
        lines[0].extend([
            face.tone.of("╭─"),
            Tone::Key.of(format!(" {} ", face.key)),
            face.tone.of(format!("{}╮", "─".repeat(INSIDE - 4))),
        ]);
        lines[1].extend([
            face.tone.of("│"),
            Tone::Strong.of(format!("{:^INSIDE$}", face.text)),
            face.tone.of("│"),
        ]);
        lines[2].push(face.tone.of(format!("╰{:─^INSIDE$}╯", face.foot)));
    }
    lines
}

impl Dashboard {
    /// `room` is the width inside the box, and `height` the most lines that it could have.
    pub(super) fn question_pane(&self, room: usize, height: usize) -> Option<QuestionPane> {
        // A question waits behind an announcement, whose Enter it would seem to share.
        if matches!(self.mode, Mode::Reader(_)) {
            return None;
        }
        if let Mode::Draft(draft) = &self.mode {
            let is_long = text::columns(&draft.prompt) > room;
            match &draft.stage {
                DraftStage::Warning(keeper) => {
                    let warning = format!("The next choices are {keeper} secrets. Everyone else, look away.");
                    let lines = text::wrap_all(
                        &[line(warning), line("They are hidden again once the choice is made.")],
                        room,
                    );
                    return Some(QuestionPane { title: "Secret".into(), tone: Tone::Secret, lines });
                }
                DraftStage::Keys(choices) if is_long || !self.choices_fit_in_bar(choices, room) => {
                    let mut lines = if is_long { text::wrap(&line(&draft.prompt), room) } else { Vec::new() };
                    lines.extend(menu_lines(choices, room, height.saturating_sub(lines.len())));
                    let tone = if draft.peeking.is_some() { Tone::Secret } else { Tone::Key };
                    return Some(QuestionPane { title: draft.shown.join(" "), tone, lines });
                }
                _ => {}
            }
        }
        self.game_view.dialog.as_ref().map(|dialog| self.question(dialog, room)).or_else(|| {
            let lines = self.offer_lines(room);
            (!lines.is_empty()).then(|| QuestionPane { title: "On offer".into(), tone: Tone::Muted, lines })
        })
    }

    pub(super) fn choices_fit_in_bar(&self, choices: &[Choice], room: usize) -> bool {
        choices.iter().all(|choice| choice.about.is_empty() && text::width(&choice_hint(choice)) < room)
            && text::flow(choices.iter().map(choice_hint).chain([hint("Esc", "cancel")]), room).len() <= 1
    }

    fn question(&self, dialog: &Dialog, room: usize) -> QuestionPane {
        let mut lines = text::wrap_all(&dialog.lines, room);
        if let Some(forecast) = &dialog.forecast {
            let waiting = || vec![vec![Tone::Muted.of("…")]; forecast.height()];
            lines.extend(self.odds.lines(forecast).map_or_else(waiting, |odds| text::wrap_all(odds, room)));
        }
        lines.extend(face_lines(&dialog.faces, room));
        let offers = dialog.offers.iter().filter(|offer| !offer.label.is_empty());
        lines.extend(text::flow(offers.map(|offer| hint(key_of(offer.key), &offer.label)), room));
        if self.own_question().is_none() {
            let keys = lines.iter_mut().flatten().filter(|piece| piece.tone == Tone::Key);
            keys.for_each(|piece| piece.tone = Tone::Muted);
        }
        lines.extend(self.offer_lines(room));
        let title =
            dialog.owner.map_or(dialog.title.clone(), |owner| format!("{}: {}", owner.title(), dialog.title));
        QuestionPane { title, tone: Tone::Key, lines }
    }
}
