//! A game's record as Markdown.

use super::Logged;
use super::review::Review;
use crate::base::text::{clean, slug};
use crate::base::{Refusal, Ruling};
use crate::engine::LogKind;
use crate::view::plain;

/// Escapes whatever Markdown or HTML could read as markup, so that players' text stays text.
fn escaped(text: &str) -> String {
    let text = clean(text);
    let text = text.trim();
    let first_after_digits = text.find(|c: char| !c.is_ascii_digit());
    let mut out = String::new();
    for (index, c) in text.char_indices() {
        let opens_block = matches!(c, '-' | '+' | '=' | '.' | ')') && first_after_digits == Some(index);
        let after = &text[index + c.len_utf8()..];
        // Some renderers make a link of anything like `example.com` or `//host`.
        let makes_link = match c {
            '.' => {
                after.starts_with(char::is_alphabetic)
                    || out.ends_with(['w', 'W']) && after.starts_with(char::is_numeric)
            }
            ':' => after.starts_with("//"),
            '/' => after.starts_with('/'),
            _ => false,
        };
        if opens_block || makes_link || "\\`*_[]<>#|~&$@!".contains(c) {
            out.push('\\');
        }
        out.push(c);
    }
    out
}

/// An indented block keeps its columns, and nothing in it is markup.
fn verbatim(line: &str) -> String {
    format!("    {}", clean(line)).trim_end().into()
}

impl super::SeatView<'_> {
    pub fn slip(&self) -> Ruling<String> {
        let Some(slip) = self.present().slip() else {
            return Refusal::input("Only a skirmish has a result slip.");
        };
        let lines = slip.lines.iter().map(|line| verbatim(&plain(line)));
        Ok(format!("# {}\n\n{}\n", escaped(&slip.title), crate::base::text::joined(lines, "\n")))
    }
}

impl Review {
    /// The standing, the log and the sums. `mission` picks one mission of a campaign by name, or the latest if it is empty.
    pub fn markdown(&self, mission: Option<&str>) -> Ruling<String> {
        let view = self.view();
        let log: Vec<&Logged> = view.log().collect();
        let mut chapters: Vec<&[&Logged]> =
            log.chunk_by(|_, next| next.line.kind != LogKind::Chapter).collect();
        let mut out = Vec::new();
        if let Some(name) = mission {
            let is_wanted = |chapter: &&[&Logged]| {
                let own = chapter.first().map(|first| first.chapter.as_deref().unwrap_or_default());
                own.is_some_and(|own| slug(own).starts_with(&slug(name)))
            };
            chapters = vec![
                chapters
                    .into_iter()
                    .rfind(is_wanted)
                    .ok_or(Refusal::Input(format!("No mission in this game is named \"{name}\".").into()))?,
            ];
        } else {
            let briefing = view.briefing();
            out.extend([format!("# {}", escaped(&briefing.title)), String::new()]);
            out.extend(briefing.lines.iter().map(|line| verbatim(&plain(line))));
        }
        let only = mission.and(chapters.first()).and_then(|chapter| chapter.first()?.chapter.as_deref());
        for chapter in chapters {
            let head = chapter.first().filter(|first| first.line.kind == LogKind::Chapter);
            out.extend([
                String::new(),
                format!("## {}", head.map_or("Log".into(), |head| escaped(&head.line.text))),
                String::new(),
            ]);
            out.extend(chapter.iter().skip(usize::from(head.is_some())).map(|logged| {
                let round =
                    if logged.line.round > 0 { format!("R{} ", logged.line.round) } else { String::new() };
                format!(
                    "- {round}{}{}",
                    if logged.line.only.is_some() { "(secret) " } else { "" },
                    escaped(&logged.text())
                )
            }));
        }
        out.extend([String::new(), "## Review".into()]);
        for (title, lines) in self.text(only) {
            out.extend([String::new(), format!("### {title}"), String::new()]);
            out.extend(lines.iter().map(|line| verbatim(line)));
        }
        Ok(out.join("\n").trim_start().to_string() + "\n")
    }
}
