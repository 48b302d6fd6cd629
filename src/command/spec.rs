//! What players are told of a command. Keys, the bottom bar, help, completion and the manual all read it.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Figures,
    Attacks,
    Board,
    Round,
    Mission,
    Campaign,
    Score,
    Table,
    Screen,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Spec {
    pub name: &'static str,
    /// The words after the name, as `commands!` writes them down.
    pub grammar: [&'static str; 2],
    /// Default keys, separated by spaces.
    pub keys: &'static str,
    pub topic: Topic,
    pub help: &'static str,
    /// What a screen calls it, where its name would not say.
    pub called: &'static str,
    /// It came after the first release, whose abbreviations keep their meaning.
    pub is_newer: bool,
}

/// A command with no key and no words after its name.
pub const fn verb(topic: Topic, name: &'static str, help: &'static str) -> Spec {
    Spec { name, grammar: ["", ""], keys: "", topic, help, called: "", is_newer: false }
}

impl Spec {
    pub const fn newer(self) -> Spec {
        Spec { is_newer: true, ..self }
    }

    pub const fn key(self, keys: &'static str) -> Spec {
        Spec { keys, ..self }
    }

    pub const fn called(self, called: &'static str) -> Spec {
        Spec { called, ..self }
    }

    /// What a screen calls it.
    pub fn title(&self) -> &'static str {
        if self.called.is_empty() { self.name } else { self.called }
    }

    /// The words after the name: blanks in braces, optional parts in brackets.
    pub fn arguments(&self) -> String {
        self.grammar.concat().replace('_', "-")
    }

    /// The command with its required blanks, which its key asks for one by one.
    pub fn template(&self) -> String {
        format!("{}{}", self.name, self.arguments().split('[').next().unwrap_or_default().trim_end())
    }

    /// `damage FIGURES AMOUNT`.
    pub fn synopsis(&self) -> String {
        synopsis(&format!("{}{}", self.name, self.arguments()))
    }
}

impl std::fmt::Display for Spec {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.synopsis())
    }
}

/// A template with its blanks in capitals.
pub fn synopsis(template: &str) -> String {
    template
        .split(['{', '}'])
        .enumerate()
        .map(|(index, part)| if index % 2 == 1 { part.to_uppercase() } else { part.into() })
        .collect()
}

impl Topic {
    pub fn title(self) -> &'static str {
        match self {
            Topic::Figures => "Figures",
            Topic::Attacks => "Attacks and actions",
            Topic::Board => "The board",
            Topic::Round => "The round",
            Topic::Mission => "The mission",
            Topic::Campaign => "The campaign",
            Topic::Score => "Scores and cards",
            Topic::Table => "Corrections and notes",
            Topic::Screen => "The screen",
        }
    }
}
