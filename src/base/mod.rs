//! The vocabulary that every other module shares.

mod args;
pub mod labels;
pub mod names;
mod numbers;
mod refusal;
mod seat;
pub mod text;
pub mod tracked;

pub use args::Args;
pub use numbers::{number, number_up_to};
pub use refusal::{Reason, Refusal, Ruling};
pub use seat::{Actor, Seat, Viewer};

use serde::{Deserialize, Serialize};

/// The largest number that a player or a file may give for any amount.
pub const MAX_AMOUNT: i32 = 9999;
/// The most figures and objects in play.
pub const MAX_FIGURES: usize = 200;

/// Names a figure, group or question for good. Not even an undo frees an id for reuse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Id(pub u32);

impl Id {
    /// Reads the `#12` form, in which the dashboard names what its player saw.
    pub fn parse(word: &str) -> Option<Id> {
        word.strip_prefix('#')?.parse().ok().map(Id)
    }
}

impl std::fmt::Display for Id {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// Lets serde leave out a field that holds its default, which keeps journal lines short.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares a value that RON files hold: unknown fields are errors, and absent ones take their default.
/// `pub name as "stored": Type` keeps a stored name that the Rust name has left behind.
macro_rules! record {
    ($(#[$meta:meta])* pub struct $name:ident {
        $($(#[$field_meta:meta])* pub $field:ident $(as $stored:literal)?: $type:ty,)*
    }) => {
        #[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        $(#[$meta])*
        pub struct $name {
            $(
                $(#[$field_meta])*
                $(#[serde(rename = $stored)])?
                #[serde(skip_serializing_if = "crate::base::is_default")]
                pub $field: $type,
            )*
        }
    };
}
pub(crate) use record;

/// Declares an enum whose variants players type and read as words. The first is the default.
/// `Name as "Stored" = "word"` keeps a stored name that the Rust name has left behind.
macro_rules! keywords {
    ($(#[$meta:meta])* pub enum $name:ident {
        $first:ident $(as $first_stored:literal)? = $first_word:literal,
        $($variant:ident $(as $stored:literal)? = $word:literal,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            #[default]
            $(#[serde(rename = $first_stored)])?
            $first,
            $($(#[serde(rename = $stored)])? $variant,)*
        }

        impl $crate::base::names::Keyword for $name {
            const ALL: &'static [Self] = &[Self::$first, $(Self::$variant,)*];

            fn word(self) -> &'static str {
                match self { Self::$first => $first_word, $(Self::$variant => $word,)* }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::base::names::Keyword::word(*self))
            }
        }

        $crate::base::tracked::tracked_whole!($name);
    };
}
pub(crate) use keywords;
