//! One command's way through a game: words to an action, the action to messages, and those to lines and events.

use super::account::{Addressed, GameEvent, MaybeEvent};
use crate::base::text::clean;
use crate::base::{Args, Ruling, Seat};
use crate::command::{Commands, Parser};
use crate::engine::{Consequences, Context, Emitted, LogKind, LogLine, Notice, Occasion};
use crate::view::{Log, Wording};

/// What a command came to, besides its changes to the state.
#[derive(Debug, Default)]
pub struct Report {
    pub log: Vec<LogLine>,
    pub events: Vec<Addressed<GameEvent>>,
    pub consequences: Consequences,
    /// The one seat that may read the command's words, if they can name a secret.
    pub keeper: Option<Seat>,
    /// How many of the lines come before any spoiler.
    harmless: usize,
}

pub fn run<G>(game: &mut G, verb: &str, args: Args, occasion: Occasion) -> Ruling<Report>
where
    G: Commands<Message: Wording + MaybeEvent>,
{
    let mut cx = Context::new(occasion, game.round());
    if let Some(action) = game.implied_by(verb) {
        game.play(action, &mut cx)?;
    }
    let mut parser = Parser::new(game, occasion.library, args, occasion.actor);
    let parsed = G::parse(verb, &mut parser).and_then(|action| parser.args.finish().map(|()| action));
    if parsed.is_err() {
        // That the game is over explains more than any fault in the words.
        game.require_not_over(&mut cx)?;
    }
    let keeper = parser.keeper;
    game.play(parsed?, &mut cx)?;
    Ok(Report { keeper, ..Report::of(cx) })
}

impl Report {
    pub(super) fn of<M: From<Notice> + Wording + MaybeEvent>(cx: Context<M>) -> Report {
        let (emitted, consequences) = cx.finish();
        let spoiler = consequences.approval.and_then(|approval| approval.spoiler_from).unwrap_or(usize::MAX);
        let mut report = Report { consequences, ..Report::default() };
        for (index, Emitted { round, only, message }) in emitted.into_iter().enumerate() {
            let mut log = Log::default();
            message.word(&mut log);
            report.log.extend(log.0.into_iter().map(|(kind, text)| LogLine {
                round,
                kind,
                only,
                text: clean(&text),
            }));
            report.events.extend(message.into_event().map(|is| Addressed { only, is }));
            if index < spoiler {
                report.harmless = report.log.len();
            }
        }
        report
    }

    /// The line that tells an approver what was entered, and gives nothing away.
    pub fn headline(&self) -> Option<&LogLine> {
        let harmless = self.log.iter().take(self.harmless);
        let mut public = harmless.take_while(|line| line.only.is_none() && line.kind != LogKind::Event);
        // The end of a round opens with tidying up, which would not say what is being agreed to.
        public.clone().take(2).find(|line| line.kind == LogKind::Round).or(public.next())
    }
}
