//! How the army builder looks.

use super::{Builder, Page, Purpose};
use crate::base::text::capitalised;
use crate::setup::RowPlace;
use crate::ui::draw::{Canvas, hint, row, text, window_start};
use crate::view::{Rich, Tone, line};
use ratatui::layout::{Constraint, Layout, Rect};

impl Builder {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let name = if self.army.name().is_empty() { "New army" } else { self.army.name() };
        let state = self.notice.as_deref().unwrap_or(if self.is_unsaved() { "not saved" } else { "" });
        let mut head =
            vec![vec![Tone::Strong.of(name), Tone::Muted.of(format!("  {state}"))], line(self.army.totals())];
        let title = match &self.page {
            Page::Search | Page::Army => {
                if let Some((filter, set)) = self.army.filters().get(self.filter).zip(self.army.card_set()) {
                    head.push(
                        [
                            hint("Ctrl-F", format!("listing {filter}  ")),
                            hint("Ctrl-T", format!("{set} cards")),
                        ]
                        .concat(),
                    );
                }
                head.extend(self.army.guidance().map(|guidance| vec![Tone::Muted.of(guidance)]));
                "Army builder"
            }
            Page::Name(_) => "Name",
            Page::Import(_) => {
                head.push(line("Type or paste a list, JSON or a file's path. It replaces this army."));
                "Import"
            }
            Page::Settle(settling) => {
                head = vec![
                    vec![Tone::Strong.of(capitalised(settling.question()))],
                    vec![
                        Tone::Muted.of(format!("{} to settle.  ", settling.left())),
                        Tone::Info.of(settling.line.trim()),
                    ],
                ];
                "Settle the list"
            }
            Page::Export { file, .. } => {
                head.extend(file.iter().map(|file| line(format!("This list is in {}", file.display()))));
                "Export"
            }
        };
        let inner = crate::ui::start::page(canvas, area, title, &head, &self.problems, self.keys());
        match &self.page {
            Page::Search | Page::Army => self.draw_panes(canvas, inner),
            Page::Name(editor) => {
                canvas.editor(row(inner, 0), &[Tone::Muted.of(" The army's name: ")], editor)
            }
            Page::Import(draft) => draft.draw(canvas, inner),
            Page::Settle(settling) => canvas.picker(inner, &settling.picker, |_| Tone::Plain.of(" ")),
            Page::Export { scroll, .. } => {
                canvas.lines(inner, &self.army.export().lines().skip(*scroll).map(line).collect::<Vec<_>>());
            }
        }
    }

    fn keys(&self) -> Vec<Rich> {
        let mut keys = match &self.page {
            Page::Search => vec![hint("Enter", "add"), hint("Tab", "to the army")],
            Page::Army => {
                vec![hint("Del", "remove"), hint("Enter", "move attachment"), hint("Tab", "search")]
            }
            Page::Settle(settling) => {
                let rest = settling.with_rest_by_hand().map(|_| hint("Tab", "keep all unknown units"));
                return [hint("↑↓", "move"), hint("Enter", "choose")]
                    .into_iter()
                    .chain(rest)
                    .chain([hint("Esc", "edit the text")])
                    .collect();
            }
            Page::Name(_) => return vec![hint("Enter", "keep"), hint("Esc", "back")],
            Page::Import(_) => {
                return vec![
                    hint("Tab", "import"),
                    hint("Enter", "new line"),
                    hint("↑↓", "move"),
                    hint("Esc", "back"),
                ];
            }
            Page::Export { .. } => return vec![hint("↑↓", "scroll"), hint("Esc", "back")],
        };
        keys.extend((self.purpose == Purpose::Play).then(|| hint("Ctrl-D", "play this army")));
        keys.extend([
            hint("Ctrl-S", "save"),
            hint("Ctrl-R", "name"),
            hint("Ctrl-O", "import"),
            hint("Ctrl-X", "export"),
            hint("Esc", "back"),
        ]);
        keys
    }

    fn draw_panes(&self, canvas: &mut Canvas, area: Rect) {
        let mut checks: Vec<Rich> =
            self.army.checks().into_iter().map(|check| vec![Tone::Warning.of(capitalised(check))]).collect();
        let title =
            if checks.is_empty() { "Checks".into() } else { format!("Checks: {} to look at", checks.len()) };
        if checks.is_empty() {
            checks.push(vec![Tone::Good.of("No building rule is broken.")]);
        }
        let checks = text::wrap_all(&checks, area.width.into());
        let height = checks.len().min(usize::from(area.height) / 3) as u16;
        let [panes, rule, foot] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1), Constraint::Length(height)])
                .areas(area);
        let [search, army] =
            Layout::horizontal([Constraint::Fill(3), Constraint::Fill(2)]).spacing(1).areas(panes);
        canvas.divider(rule, &title);
        canvas.lines(foot, &checks);
        canvas.picker(search, &self.picker, |_| Tone::Plain.of(""));
        let focused = matches!(self.page, Page::Army);
        let list = canvas.boxed(army, "Army", if focused { Tone::Key } else { Tone::Muted });
        let rows = self.army.rows();
        let digits = if rows.iter().any(|card| card.cost >= Some(100)) { 3 } else { 2 };
        let first = window_start(self.row, rows.len(), list.height.into());
        for (index, card) in rows.iter().enumerate().skip(first).take(list.height.into()) {
            let (mark, tone) = match card.place {
                RowPlace::Unit => ("", Tone::Plain),
                RowPlace::Attached => (" + ", Tone::Plain),
                RowPlace::Command => ("Cmd ", Tone::Info),
            };
            let cost = card.cost.map(|cost| cost.to_string()).unwrap_or_default();
            let pointer = Tone::Key.of(if index == self.row { "›" } else { " " });
            let place = row(list, index - first);
            canvas.line(
                place,
                &[pointer, Tone::Muted.of(format!("{cost:>digits$} {mark}")), tone.of(&card.label)],
            );
            if focused && index == self.row {
                canvas.highlight(place);
            }
        }
    }
}
