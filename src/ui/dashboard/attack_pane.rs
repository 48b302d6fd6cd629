//! An attack: its two figures in full, its dice, its odds and its offers.

use super::Dashboard;
use super::figures::{Role, in_full};
use super::layout::{ATTACK_WIDTH, PaneRoom};
use super::question_pane::QuestionPane;
use crate::base::text::listed;
use crate::ui::draw::{hint, text};
use crate::ui::input::Key;
use crate::view::{Dialog, Face, Fight, Forecast, Lettering, Rich, Tone, line};
use ratatui::layout::Rect;

/// The inside of a face's box, which is three lines high.
const FACE_WIDTH: usize = 10;
/// So many of the last keys are the same at every step, and stay in the bottom bar.
const STEADY_KEYS: usize = 3;
/// A histogram needs this many lines, and takes no more than that many.
const HISTOGRAM: (usize, usize) = (5, 11);

fn boxed_faces(faces: &[Face], lettering: Lettering) -> Vec<Rich> {
    let mut lines = vec![Rich::new(); 3];
    for face in faces {
        let rule = "─".repeat(FACE_WIDTH - 4);
        lines[0].extend([
            face.tone.of("╭─"),
            Tone::Key.of(format!(" {} ", face.key)),
            face.tone.of(format!("{rule}╮")),
        ]);
        lines[1].extend([
            face.tone.of("│"),
            Tone::Strong.of(format!("{:^FACE_WIDTH$}", lettering.spell(face.symbols))),
            face.tone.of("│"),
        ]);
        let accuracy =
            if face.symbols.accuracy > 0 { format!(" {} ", face.accuracy()) } else { String::new() };
        let rest = FACE_WIDTH - accuracy.len();
        lines[2].extend([
            face.tone.of(format!("╰{}", "─".repeat(rest / 2))),
            Tone::Plain.of(accuracy),
            face.tone.of(format!("{}╯", "─".repeat(rest - rest / 2))),
        ]);
    }
    lines
}

fn listed_faces(faces: &[Face], lettering: Lettering, room: usize) -> Vec<Rich> {
    let item = |face: &Face| {
        let accuracy =
            if face.symbols.accuracy > 0 { format!(" {}acc", face.symbols.accuracy) } else { String::new() };
        let shown = match lettering {
            Lettering::Icons => lettering.spell(face.symbols).replace(' ', ""),
            Lettering::Words => lettering.spell(face.symbols),
        };
        [
            hint(face.key, ""),
            vec![face.tone.of("["), Tone::Strong.of(shown), Tone::Plain.of(accuracy), face.tone.of("]")],
        ]
        .concat()
    };
    text::flow(faces.iter().map(item), room)
}

impl Dashboard {
    /// The keys of an attack: those for the border of its box, and those for the bottom bar.
    pub(super) fn attack_keys(&self, dialog: &Dialog, window: usize) -> (Rich, Vec<Rich>) {
        let room = window.min(ATTACK_WIDTH.into()) - 2;
        let mut hints = self.offer_hints(dialog);
        let mut used = 0;
        // A defender's screen lacks the last of them, which abandons the attack.
        let lacking = usize::from(dialog.offers.iter().all(|offer| offer.key != crate::view::OfferKey::Esc));
        let own = hints.iter().take(hints.len().saturating_sub(STEADY_KEYS - lacking)).take_while(|hint| {
            used += text::width(hint) + 2;
            used <= room
        });
        let rest = hints.split_off(own.count());
        (text::flow(hints, room).concat(), rest)
    }

    pub(super) fn fighters(&self, fight: &Fight, room: usize) -> Vec<Rich> {
        let lines = [(Role::Attacker, fight.attacker), (Role::Target, Some(fight.target))]
            .into_iter()
            .filter_map(|(role, id)| {
                let row = &self.scene.view.rows[self.scene.index_of(id?)?];
                Some([vec![Tone::Strong.of(role.sign().text + " ")], in_full(row)].concat())
            });
        text::wrap_all(&lines.collect::<Vec<Rich>>(), room)
    }

    pub(super) fn attack_pane(
        &self,
        dialog: &Dialog,
        fight: &Fight,
        offers: Vec<Rich>,
        room: PaneRoom,
        lettering: Lettering,
    ) -> QuestionPane {
        let width = room.width;
        let icons = fight.dice_in_icons.as_ref().filter(|_| lettering == Lettering::Icons);
        let said = icons.into_iter().chain(dialog.lines.iter().skip(icons.iter().count()));
        let mut lines = self.fighters(fight, width);
        lines.extend(said.flat_map(|line| text::wrap(line, width)));
        let (title, mut corner) = (fight.how.clone(), Rich::new());
        if let Some(forecast) = &dialog.forecast {
            let is_advice = matches!(forecast, Forecast::Reroll { .. });
            let outlook = if is_advice { &self.odds.advice } else { &self.odds.attack }.outlook(forecast);
            let said = outlook.map_or(vec![vec![Tone::Muted.of("…")]], |outlook| outlook.lines.clone());
            // On the border, the odds leave one more line to the faces.
            match &said[..] {
                [summary] if !is_advice && text::columns(&title) + text::width(summary) + 5 <= width => {
                    corner.clone_from(summary)
                }
                _ => lines.extend(text::wrap_all(&said, width)),
            }
        }
        let mut foot = offers;
        // What can be played is among the offers, so the rest of the hand gives way to the figures.
        if !self.scene.view.hand.is_empty()
            && (foot.is_empty() || lines.len() + foot.len() + 2 < room.attack_lines)
        {
            foot.extend(text::wrap(
                &[Tone::Plain.of("In hand: "), Tone::Secret.of(listed(&self.scene.view.hand, "and"))],
                width,
            ));
        }

        let spare = room.attack_lines.saturating_sub(lines.len() + foot.len());
        let is_boxed =
            spare >= 3 && !dialog.faces.is_empty() && dialog.faces.len() * (FACE_WIDTH + 2) <= width;
        let faces = if is_boxed {
            boxed_faces(&dialog.faces, lettering)
        } else {
            listed_faces(&dialog.faces, lettering, width)
        };
        let spare = spare.saturating_sub(faces.len());
        let mut spread = self.spread(dialog, width, spare);
        // The faces and the offers keep their places from one step to the next.
        spread.resize(spare, Rich::new());
        lines.extend(spread);

        let button = |(index, face): (usize, &Face)| {
            let width = FACE_WIDTH as u16 + 2;
            (Rect::new(index as u16 * width, lines.len() as u16, width, 3), Key::Char(face.key))
        };
        let buttons = dialog.faces.iter().enumerate().filter(|_| is_boxed).map(button).collect();
        lines.extend(faces.into_iter().chain(foot));
        let (footer, _) = self.attack_keys(dialog, width + 2);
        QuestionPane { title, corner, tone: Tone::Key, lines, footer, buttons }
    }

    /// The chance of each result, as far as there are lines for it. It stays up while the dice come in.
    fn spread(&self, dialog: &Dialog, width: usize, spare: usize) -> Vec<Rich> {
        let Some(outlook) = self.odds.before_the_roll() else { return Vec::new() };
        let is_current = matches!(dialog.forecast, Some(Forecast::Attack { .. } | Forecast::Volley { .. }));
        let mut lines = Vec::new();
        if !is_current && spare > HISTOGRAM.0 {
            let summary = outlook.lines.iter().flatten().map(|piece| Tone::Muted.of(&piece.text));
            lines.push(vec![Tone::Muted.of("Before the roll. ")].into_iter().chain(summary).collect());
        }
        match spare - lines.len() {
            height if height >= HISTOGRAM.0 && (is_current || !lines.is_empty()) => lines.extend(
                outlook
                    .histogram(width - 1, height.min(HISTOGRAM.1))
                    .into_iter()
                    .map(|bars| [line(" "), bars].concat()),
            ),
            _ => lines.extend(outlook.sparkline().filter(|_| is_current)),
        }
        lines
    }
}
