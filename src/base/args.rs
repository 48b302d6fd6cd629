//! Reads the words of a command or of a stored answer, one at a time.

use super::names::{self, Keyword};
use super::text::{joined, loose_words, slug};
use super::{MAX_AMOUNT, Refusal, Ruling, Seat, number, number_up_to};
use std::fmt::Display;

const MAX_NAME: usize = 40;

#[derive(Clone, Copy, Default)]
pub struct Args<'a> {
    rest: &'a str,
    /// Shown when words are missing or left over.
    usage: Option<&'static dyn Display>,
}

impl<'a> Iterator for Args<'a> {
    type Item = &'a str;

    /// Double quotes keep a name with spaces together.
    fn next(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_start();
        let (word, rest) = match text.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
            None => text.split_once(char::is_whitespace).unwrap_or((text, "")),
        };
        self.rest = rest;
        (!text.is_empty()).then_some(word)
    }
}

impl<'a> Args<'a> {
    pub fn new(line: &'a str) -> Args<'a> {
        Args { rest: line, usage: None }
    }

    pub fn follow(&mut self, usage: &'static dyn Display) {
        self.usage = Some(usage);
    }

    fn misuse<T>(&self, problem: String) -> Ruling<T> {
        Refusal::input(match self.usage {
            Some(usage) => format!("{problem} Write: {usage}"),
            None => problem,
        })
    }

    pub fn peek(&self) -> Option<&'a str> {
        { *self }.next()
    }

    pub fn is_empty(&self) -> bool {
        self.peek().is_none()
    }

    /// The next word, which must be there. `what` describes it: "a figure".
    pub fn word(&mut self, what: &str) -> Ruling<&'a str> {
        self.next().map_or_else(|| self.misuse(format!("This needs {what}.")), Ok)
    }

    /// Takes the next word if it is `keyword` or the start of it.
    pub fn accept(&mut self, keyword: &str) -> bool {
        let found =
            self.peek().is_some_and(|word| !word.is_empty() && keyword.starts_with(&word.to_lowercase()));
        if found {
            self.next();
        }
        found
    }

    /// Takes the next word if it is all of `keyword`.
    pub fn accept_whole(&mut self, keyword: &str) -> bool {
        self.peek().is_some_and(|word| word.eq_ignore_ascii_case(keyword)) && self.accept(keyword)
    }

    /// Reads names separated by commas. One that is named twice counts once.
    pub fn list<T: PartialEq>(&mut self, what: &str, find: impl Fn(&str) -> Ruling<T>) -> Ruling<Vec<T>> {
        let mut found = Vec::new();
        for typed in self.word(what)?.split(',') {
            let item = find(typed)?;
            if !found.contains(&item) {
                found.push(item);
            }
        }
        Ok(found)
    }

    pub fn keyword<K: Keyword>(&mut self, what: &str) -> Ruling<K> {
        K::parse(self.word(&format!("a {what}"))?, what)
    }

    /// One of a few words that only this command knows, as what it stands for.
    pub fn one_of<T: Copy>(&mut self, what: &str, meanings: &[(&'static str, T)]) -> Ruling<T> {
        let typed = self.word(&format!("one of {}", joined(meanings.iter().map(|(word, _)| word), ", ")))?;
        names::resolve(typed, what, meanings.iter().copied())
    }

    pub fn seat(&mut self, seats: [Seat; 2]) -> Ruling<Seat> {
        let typed = self.word(&format!("{} or {}", seats[0], seats[1]))?;
        let by_title = seats.into_iter().find(|seat| seat.title().eq_ignore_ascii_case(typed));
        by_title.map_or_else(|| Seat::parse_among(typed, "side", &seats), Ok)
    }

    /// A number from 0 up.
    pub fn amount(&mut self) -> Ruling<i32> {
        number(self.word("a number")?, 0)
    }

    /// A number from 1 up.
    pub fn positive(&mut self) -> Ruling<i32> {
        number(self.word("a number")?, 1)
    }

    pub fn within(&mut self, least: i32, most: i32) -> Ruling<i32> {
        number_up_to(self.word("a number")?, least, most)
    }

    /// `+N` or `-N`. A bare number adds.
    pub fn change(&mut self) -> Ruling<i32> {
        number(self.word("a change such as +2 or -1")?, -MAX_AMOUNT)
    }

    /// `+word` or `-word`, as whether it adds. A bare word adds.
    pub fn signed_keyword<K: Keyword>(&mut self, what: &str) -> Ruling<(bool, K)> {
        let word = self.word(&format!("a {what} with + or - before it"))?;
        Ok((!word.starts_with(['-', '−']), K::parse(word, what)?))
    }

    /// The name of something that the player is making up, as an id and as typed.
    pub fn new_name(&mut self) -> Ruling<(String, String)> {
        let name = short(self.word("a name")?)?;
        let id = slug(&name);
        if id.is_empty() { Refusal::input("The name needs a letter or digit in it.") } else { Ok((id, name)) }
    }

    /// Everything that is left, as a short label. It may be empty.
    pub fn label(&mut self) -> Ruling<String> {
        short(self.rest())
    }

    /// Everything that is left, as typed.
    pub fn rest(&mut self) -> &'a str {
        std::mem::take(&mut self.rest).trim()
    }

    /// Everything that is left, as a count for each of `keys`: `damage=3 surge 1`. `find` reads a key.
    pub fn counts<K: Display + PartialEq, const N: usize>(
        &mut self,
        keys: [K; N],
        find: impl Fn(&str) -> Ruling<K>,
    ) -> Ruling<[i32; N]> {
        let (mut words, mut counts) = (loose_words(self.rest()), [0; N]);
        while let Some(word) = words.next() {
            let key = find(word)?;
            let Some(count) = words.next() else { return Refusal::input(format!("Say how many: {key}=2.")) };
            if let Some(index) = keys.iter().position(|known| *known == key) {
                counts[index] = number(count, 0)?;
            }
        }
        Ok(counts)
    }

    pub fn finish(&mut self) -> Ruling {
        self.next().map_or(Ok(()), |extra| self.misuse(format!("\"{extra}\" is one word too many.")))
    }
}

fn short(text: &str) -> Ruling<String> {
    let text = text.trim_matches('"').trim();
    if text.chars().count() > MAX_NAME {
        Refusal::input(format!("Keep it to {MAX_NAME} characters."))
    } else {
        Ok(text.into())
    }
}
