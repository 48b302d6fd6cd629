//! Why a command was not carried out.

use std::fmt;

/// A refused command changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// A game rule forbids it. `force` overrides this kind, and only this kind.
    #[error("{0}")]
    Rule(Reason),
    /// The words make no sense, or name something that is not there.
    #[error("{0}")]
    Input(Reason),
    /// It is another seat's to do.
    #[error("{0}")]
    Seat(Reason),
}

pub type Ruling<T = ()> = Result<T, Refusal>;

impl Refusal {
    pub fn input<T>(reason: impl Into<Reason>) -> Ruling<T> {
        Err(Refusal::Input(reason.into()))
    }
}

/// A sentence that knows which commands it recommends, so that a dashboard can add their keys.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reason(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Command(&'static str),
}

impl Reason {
    /// Goes on with the name of a command, and then with more text.
    pub fn command(mut self, name: &'static str, then: &str) -> Reason {
        self.0.extend([Part::Command(name), Part::Text(then.into())]);
        self
    }

    /// The sentence, with each command's key after its name.
    pub fn with_keys(&self, key_for: impl Fn(&str) -> Option<String>) -> String {
        let parts = self.0.iter().map(|part| match part {
            Part::Text(text) => text.clone(),
            Part::Command(name) => match key_for(name) {
                Some(key) => format!("`{name}` ({key})"),
                None => format!("`{name}`"),
            },
        });
        parts.collect()
    }
}

impl From<String> for Reason {
    fn from(text: String) -> Reason {
        Reason(vec![Part::Text(text)])
    }
}

impl From<&str> for Reason {
    fn from(text: &str) -> Reason {
        Reason::from(text.to_string())
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.with_keys(|_| None))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_recommended_command_gets_its_key() {
        let reason = Reason::from("There is no figure \"`next`\". Use ").command("next", ".");
        assert_eq!(reason.with_keys(|_| Some("n".into())), "There is no figure \"`next`\". Use `next` (n).");
    }
}
