//! Printing. Everything passes through here, so that no text can steer the terminal.

use crate::base::text::{clean, is_unsafe};
use crate::session::Session;
use std::fmt::Display;
use std::io::{self, Write};

pub fn print(lines: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
    let text: String =
        lines.into_iter().map(|line| clean(line.as_ref()).trim_end().to_string() + "\n").collect();
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}

pub fn print_json(value: &serde_json::Value) -> io::Result<()> {
    // JSON itself escapes only the ASCII controls.
    let escape = |c: char| {
        if c != ' ' && (is_unsafe(c) || c.is_whitespace()) {
            format!("\\u{:04x}", u32::from(c))
        } else {
            c.into()
        }
    };
    print(format!("{value:#}").split('\n').map(|line| line.chars().map(escape).collect::<String>()))
}

pub fn warn(message: impl Display) {
    for line in message.to_string().lines() {
        // With standard error closed there is nobody left to tell.
        let _ = writeln!(io::stderr(), "{}", clean(line));
    }
}

/// Says what has happened to the save.
pub fn notices(session: &mut Session) {
    session.take_notices().iter().for_each(warn);
}

/// Closes the save, and says what that took.
pub fn close(session: &mut Session) -> color_eyre::Result<()> {
    let closed = session.close();
    notices(session);
    Ok(closed?)
}
