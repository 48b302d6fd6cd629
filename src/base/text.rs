//! Text from players and files: decoding it, disarming it and wording it.

use std::fmt::Display;

/// True of characters that steer a terminal or reorder the text around them.
pub fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// One line that is safe to print: line breaks and tabs become spaces, other controls vanish.
pub fn clean(text: &str) -> String {
    text.chars().map(|c| if c.is_whitespace() { ' ' } else { c }).filter(|c| !is_unsafe(*c)).collect()
}

/// The id form of a name: `Rebel Trooper (élite)` is `rebel-trooper-elite`.
pub fn slug(name: &str) -> String {
    let plain = deunicode::deunicode(name).to_lowercase().replace('\'', "");
    plain
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("-")
}

/// Reads text as editors save it: UTF-8 or UTF-16, with or without a mark, or else Windows-1252.
pub fn decode(bytes: &[u8]) -> String {
    let encoding = match bytes {
        [first, 0, ..] if *first != 0 => encoding_rs::UTF_16LE,
        [0, second, ..] if *second != 0 => encoding_rs::UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    // `decode` lets a byte-order mark overrule the guess.
    encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ")
}

/// The words of a list of symbols or changes, however they are set apart.
pub fn loose_words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '=', ',', '"']).filter(|word| !word.is_empty())
}

pub fn capitalised(text: impl Display) -> String {
    let text = text.to_string();
    let mut chars = text.chars();
    chars.next().map(|first| first.to_uppercase().chain(chars).collect()).unwrap_or_default()
}

/// `kayn-somos` as `Kayn Somos`, and `ig-88` as `IG-88`.
pub fn title_case(id: &str) -> String {
    let has_digit = |word: &str| word.contains(|c: char| c.is_ascii_digit());
    let (mut words, mut title) = (id.split('-').peekable(), String::new());
    while let Some(word) = words.next() {
        let opens_code = words
            .peek()
            .is_some_and(|next| (word.len() <= 2 && has_digit(next)) || (has_digit(word) && next.len() == 1));
        title += &if opens_code || has_digit(word) { word.to_uppercase() } else { capitalised(word) };
        title.extend(words.peek().map(|_| if opens_code { '-' } else { ' ' }));
    }
    title
}

pub fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// `a, b and c`, with the given last word.
pub fn listed<T: Display>(items: impl IntoIterator<Item = T>, last_word: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => "none".into(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} {last_word} {last}", rest.join(", ")),
    }
}

/// A part of a sentence that may not apply.
pub fn only_if(applies: bool, text: impl Into<String>) -> String {
    if applies { text.into() } else { String::new() }
}

/// `1 crate`, `2 crates`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cleaning_leaves_no_control_sequence() {
        assert_eq!(clean("a\u{1b}[2J\u{9b}b\n\u{202e}c\u{7}"), "a[2Jb c");
    }

    #[test]
    fn a_droids_code_keeps_its_hyphen() {
        let titles = ["hera-syndulla", "c1-10p", "c-3po", "ig-88", "return-to-hoth"].map(title_case);
        assert_eq!(titles, ["Hera Syndulla", "C1-10P", "C-3PO", "IG-88", "Return To Hoth"]);
    }

    #[test]
    fn every_common_encoding_gives_the_same_text() {
        let text = "Padmé\r\n2 × x";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            text.as_bytes().to_vec(),
            [b"\xef\xbb\xbf", text.as_bytes()].concat(),
            [b"\xff\xfe", &little[..]].concat(),
            [b"\xfe\xff", &big[..]].concat(),
            little,
            b"Padm\xe9\r2 \xd7 x".to_vec(),
        ] {
            assert_eq!(decode(&bytes), "Padmé\n2 × x");
        }
    }
}
