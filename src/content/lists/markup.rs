//! Undoes what builders, forums, chats and spreadsheets do to a list.

use super::table::Table;
use crate::base::text::{clean, joined, with_line_feeds};

const HTML_TAGS: &str = "html body p div span ul ol li b i u em strong pre code blockquote h1 h2 h3 h4";
const FORUM_TAGS: &str = "b u list quote url code size color font center spoiler";
const ENTITIES: [(&str, &str); 9] = [
    ("&nbsp;", " "),
    ("&#x200B;", ""),
    ("\u{200b}", ""),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&quot;", "\""),
    ("&#39;", "'"),
    ("&times;", "×"),
    ("&amp;", "&"),
];

/// The text with a line end wherever something else stands for one.
pub fn unfolded(text: &str) -> String {
    let text = with_line_feeds(text.trim_start_matches('\u{feff}'));
    let is_one_line = !text.trim().contains('\n');
    // A tournament site stores a list as one line, with two bars for each line end.
    let breaks = ["<br>\n", "<br>", "<br/>", "<br />"].into_iter().chain(is_one_line.then_some("||"));
    breaks.fold(text, |text, mark| text.replace(mark, "\n"))
}

/// The list as JSON, if it is that. Comment lines and a chat's code fence are blanked, so lines keep their numbers.
pub fn json(text: &str) -> Option<String> {
    let is_wrapping = |line: &str| ["```", "//", "#"].iter().any(|mark| line.trim_start().starts_with(mark));
    let lines = text.trim_start_matches('\u{feff}').lines();
    let json = joined(lines.map(|line| if is_wrapping(line) { "" } else { line }), "\n");
    let body = json.trim_start().strip_prefix('{')?;
    let json = if body.trim_start().starts_with("||") { json.replace("||", "\n") } else { json };
    // A word processor curls every quotation mark.
    Some(if json.contains('"') { json } else { json.replace(['“', '”'], "\"") })
}

/// One line without its markup.
pub struct Plain {
    pub text: String,
    pub had_link: bool,
}

/// Reads the lines of a list in turn.
pub struct Stripper {
    /// Most lines are quoted, as in a reply.
    is_quoted: bool,
    table: Option<Table>,
}

impl Stripper {
    /// `is_card` tells a card, below which `>` marks an upgrade, from the words around a quotation.
    pub fn new(text: &str, is_card: impl Fn(&str) -> bool) -> Stripper {
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let (quoted, others): (Vec<&str>, Vec<&str>) = lines.partition(|line| line.starts_with('>'));
        Stripper { is_quoted: quoted.len() > others.len() && !others.into_iter().any(is_card), table: None }
    }

    pub fn strip(&mut self, raw: &str) -> Plain {
        let mut line = raw;
        while let Some(rest) = line.trim_start().strip_prefix('>').filter(|_| self.is_quoted) {
            line = rest.strip_prefix(' ').unwrap_or(rest);
        }
        // A chat's code fence, or Excel's note of its separator.
        if line.trim_start().starts_with("```") || line.starts_with("sep=") {
            return Plain { text: String::new(), had_link: false };
        }
        let line = without_tags(&line.replace("[*]", "- ").replace("<li>", "- "));
        let line = ENTITIES.iter().fold(line, |line, (entity, plain)| line.replace(entity, plain));
        let (line, had_link) = without_links(&without_emphasis(&line));
        let line = if let Some(table) = Table::with_header(&line) {
            self.table = Some(table);
            String::new()
        } else {
            self.table.as_ref().and_then(|table| table.row(&line)).unwrap_or(line)
        };
        Plain { text: clean(&line.replace('\t', "    ")), had_link }
    }
}

fn without_tags(line: &str) -> String {
    // `[i]` alone may mark an Imperial card.
    let line = if line.contains("[/i]") { line.replace("[i]", "").replace("[/i]", "") } else { line.into() };
    [('<', '>', HTML_TAGS), ('[', ']', FORUM_TAGS)].into_iter().fold(line, |line, (open, close, tags)| {
        let mut pieces = line.split(open);
        let mut plain = pieces.next().unwrap_or_default().to_string();
        for piece in pieces {
            let is_tag = |inside: &str| {
                let name = inside.trim_start_matches('/').split([' ', '=']).next().unwrap_or_default();
                tags.split(' ').any(|tag| tag.eq_ignore_ascii_case(name))
            };
            match piece.split_once(close) {
                Some((inside, after)) if is_tag(inside) => plain += after,
                _ => plain += &format!("{open}{piece}"),
            }
        }
        plain
    })
}

fn without_emphasis(line: &str) -> String {
    // What is struck out is no longer in the list.
    let line: String = line.split("~~").step_by(2).collect();
    let line = ["**", "__", "`", "\\"].iter().fold(line, |line, mark| line.replace(mark, ""));
    // A star that stands alone is a bullet or a count, and one with no partner is a bullet.
    let is_marked = |word: &&str| *word != "*";
    if line.split(' ').filter(is_marked).map(|word| word.matches('*').count()).sum::<usize>() % 2 == 1 {
        return line;
    }
    joined(
        line.split(' ').map(|word| if is_marked(&word) { word.replace('*', "") } else { word.into() }),
        " ",
    )
}

fn without_links(line: &str) -> (String, bool) {
    let (mut plain, mut rest) = (String::new(), line);
    while let Some(scheme) = rest.find("://") {
        let before = rest[..scheme].trim_end_matches(char::is_alphabetic);
        // `[text](address)` keeps its text.
        plain += &before.strip_suffix("](").map_or(before.into(), |text| text.replacen('[', "", 1));
        let end = rest[scheme..].find([' ', ')', '\t', '|']).map_or(rest.len(), |end| scheme + end);
        rest = rest[end..].strip_prefix(')').unwrap_or(&rest[end..]);
    }
    (plain + rest, rest.len() < line.len())
}
