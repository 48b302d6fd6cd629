//! Reading the answers to a script's questions.

use super::{Answer, Query};
use crate::assault::field::commands::HasField;
use crate::base::text::slug;
use crate::base::{Ruling, number};
use crate::command::Parser;

impl<S: HasField> Parser<'_, S> {
    /// Reads words that are known to be there. Some questions take none.
    pub fn answer_to_script(&mut self, query: &Query) -> Ruling<Option<Answer>> {
        Ok(Some(match query {
            Query::OptionalDeployment
            | Query::LimitedDeployment(_)
            | Query::ByTheBook(_)
            | Query::Correction(_) => return Ok(None),
            Query::Roll { .. } if self.args.accept("roll") => return Ok(None),
            Query::Pick { .. } if self.args.accept_whole("nobody") => Answer::Figures(Vec::new()),
            Query::Pick { .. } => Answer::Figures(self.figures()?),
            Query::Choice(_, _, options) => {
                let word = self.args.word("an option")?;
                let labelled = options.iter().position(|(label, _)| slug(label) == slug(word));
                Answer::Option(match number(word, 1) {
                    Ok(number) => number as usize - 1,
                    Err(refusal) => labelled.ok_or(refusal)?,
                })
            }
            Query::Number { .. } | Query::Roll { .. } => Answer::Number(self.amount()?),
            Query::Carrier { .. } => Answer::Carrier(self.figure()?),
            Query::Test { .. } => {
                Answer::Passed(self.args.one_of("result", &[("pass", true), ("fail", false)])?)
            }
        }))
    }
}
