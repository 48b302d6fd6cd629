//! The macros in which a command's grammar is stated, once, for both the parser and the help.
//!
//! | Part | Reads | Is listed as |
//! |---|---|---|
//! | `{hero_card}` | `parser.hero_card()`, into a variable of that name | `{hero-card}` |
//! | `{hero_card(hero)}` | the same, given what was read before | `{hero-card}` |
//! | `{count as "amount"}` | `parser.count()` | `{amount}` |
//! | `[by {figure}]` | `by` and a figure, if they are there, into the `Option` `by` | `[by {figure}]` |
//! | `[forced]` | that word, if it is there, into the `bool` `forced` | `[forced]` |
//! | `(answer)` | `parser.answer()` | nothing |
//! | `(details: DETAILS)` | `parser.details()` | the constant that `details!` made |

/// Declares a table of commands: for each its [`Spec`](super::Spec), its grammar, and the action that it means.
macro_rules! commands {
    ($vis:vis static $table:ident: $state:ty => $action:ty; $(
        $spec:expr,
        $({$blank:ident $(($($given:expr),*))? $(as $listed:literal)?})*
        $([$word:ident $({$($optional:tt)*})?])*
        $(($tail:ident $(($($tail_given:expr),*))? $(: $details:expr)?))?
        => $meaning:expr;
    )*) => {
        $vis static $table: &[$crate::command::Command<$state, $action>] = &[$($crate::command::Command {
            spec: $crate::command::Spec {
                grammar: [
                    concat!(
                        $($crate::command::listed!($blank $(as $listed)?),)*
                        $(" [", stringify!($word), $($crate::command::listed!($($optional)*),)? "]",)*
                    ),
                    $crate::command::listed!(or_nothing $($($details)?)?),
                ],
                ..$spec
            },
            parse: |_parser: &mut $crate::command::Parser<$state>| {
                $(let $blank = _parser.$blank($($($given),*)?)?;)*
                $(let $word = $crate::command::optional!(_parser, $word $($($optional)*)?);)*
                $(let $tail = _parser.$tail($($($tail_given),*)?)?;)?
                Ok($meaning)
            },
        }),*];
    };
}

/// Reads one of several forms, each of which starts with a word of its own. `what` is a singular noun.
macro_rules! one_form {
    ($parser:ident, $what:literal; $(
        $word:literal $({$blank:ident $(($($given:expr),*))? $(as $listed:literal)?})* => $meaning:expr,
    )*) => {
        match $parser.args.one_of($what, &[$(($word, $word)),*])? {
            $($word => {
                $(let $blank = $parser.$blank($($($given),*)?)?;)*
                let meaning = $meaning;
                Ok(meaning)
            })*
            other => $crate::base::Refusal::input(format!("\"{other}\" has no meaning here.")),
        }
    };
}

/// Declares a parser method that reads one of several forms, and a constant that lists them as optional parts.
macro_rules! details {
    (
        const $list:ident; fn $method:ident($($name:ident: $type:ty),*) for $state:ty => $value:ty, $what:literal;
        listed { $($word:literal $({$($blank:tt)*})* => $meaning:expr,)* }
        unlisted { $($unlisted:tt)* }
    ) => {
        const $list: &str = concat!($(" [", $word, $($crate::command::listed!($($blank)*),)* "]",)*);

        impl $crate::command::Parser<'_, $state> {
            fn $method(&mut self, $($name: $type),*) -> $crate::base::Ruling<$value> {
                $crate::command::one_form!(self, $what; $($word $({$($blank)*})* => $meaning,)* $($unlisted)*)
            }
        }
    };
}

macro_rules! listed {
    (or_nothing) => {
        ""
    };
    (or_nothing $text:expr) => {
        $text
    };
    ($blank:ident $(($($given:expr),*))? as $listed:literal) => {
        concat!(" {", $listed, "}")
    };
    ($blank:ident $(($($given:expr),*))?) => {
        concat!(" {", stringify!($blank), "}")
    };
}

macro_rules! optional {
    ($parser:ident, $word:ident) => {
        $parser.args.accept(stringify!($word))
    };
    ($parser:ident, $word:ident $blank:ident $(as $listed:literal)?) => {
        if $parser.args.accept(stringify!($word)) { Some($parser.$blank()?) } else { None }
    };
}

pub(crate) use {commands, details, listed, one_form, optional};
