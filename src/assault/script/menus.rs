//! Options that run out or depend on a test, and facts that only a campaign knows.

use super::{Host, Interpreter, Notice, Query, Question};
use crate::assault::Context;
use crate::base::Seat;
use crate::base::text::title_case;
use crate::content::script::{Chooser, Effect, Fact, Focus, MenuOption};
use rand::seq::IndexedRandom;

/// A table can report this many Boons or Banes.
const MOST_RECALLED: i32 = 4;

/// What an effect comes to: more effects, or a question.
pub(super) enum Lead {
    Effects(Vec<Effect>),
    Question(Query),
}

/// An open question from the same menu as this effect.
pub(super) fn question_from_menu<'a>(host: &'a mut dyn Host, effect: &Effect) -> Option<&'a mut Question> {
    let Effect::Options { prompt, .. } = effect else { return None };
    host.memory()
        .questions
        .iter_mut()
        .find(|question| matches!(&question.query, Query::Choice(_, asked, _) if asked == prompt))
}

impl Interpreter {
    pub(super) fn open_menu(
        &self,
        host: &mut dyn Host,
        prompt: String,
        by: Chooser,
        options: Vec<MenuOption>,
        cx: &mut Context,
    ) -> Lead {
        let key = |option: &MenuOption| format!("{prompt}: {}", option.label);
        let taken = host.memory().occurrences.clone();
        let left = |option: &MenuOption| {
            option.times.map_or(1, |times| times - taken.get(&key(option)).unwrap_or(&0))
        };
        let scene = self.scene(host);
        let open: Vec<&MenuOption> = options
            .iter()
            .filter(|option| left(option) > 0 && option.only_if.as_ref().is_none_or(|test| scene.holds(test)))
            .collect();
        let effects = |option: &MenuOption| -> Vec<Effect> {
            let count = option.times.map(|_| Effect::Taken(key(option)));
            count.into_iter().chain(option.effects.iter().cloned()).collect()
        };
        let mut choices: Vec<(String, Vec<Effect>)> =
            open.iter().map(|option| (option.label.clone(), effects(option))).collect();
        let seat = match (by, &open[..]) {
            (_, []) => return Lead::Effects(Vec::new()),
            (Chooser::Imperial | Chooser::Rebel, [only]) => return Lead::Effects(effects(only)),
            (Chooser::Chance, _) | (Chooser::Tokens, [_]) => {
                let Ok(drawn) = open.choose_weighted(cx.dice(), |option| left(option)) else {
                    return Lead::Effects(Vec::new());
                };
                cx.emit(Notice::Drawn(drawn.label.clone()));
                return Lead::Effects(effects(drawn));
            }
            (Chooser::Tokens, _) => {
                let draw =
                    Effect::Options { prompt: prompt.clone(), by: Chooser::Chance, options: options.clone() };
                choices.push(("Holotable draws it".into(), vec![draw]));
                Seat::Rebel
            }
            (Chooser::Imperial, _) => Seat::Imperial,
            (Chooser::Rebel, _) => Seat::Rebel,
        };
        Lead::Question(Query::Choice(seat, prompt, choices))
    }

    pub(super) fn recall(&self, host: &dyn Host, fact: Fact, cx: &mut Context) -> Lead {
        let answer = |result: i32| vec![Effect::Resume(Focus { result, ..self.focus })];
        if let Some(known) = host.recall(&fact) {
            cx.emit(Notice::Recalled(fact, known));
            return Lead::Effects(answer(known));
        }
        let counts = || {
            (0..=MOST_RECALLED)
                .map(|count| {
                    (if count == 0 { "none".into() } else { format!("{count} in play") }, answer(count))
                })
                .collect()
        };
        let (prompt, options) = match fact {
            Fact::Boons => ("How many Boon cards have the heroes earned?".into(), counts()),
            Fact::Banes => ("How many Bane cards has the Empire?".into(), counts()),
            Fact::Won(id) => (
                format!("Have the Rebels won {}?", title_case(&id)),
                vec![("no".into(), answer(0)), ("yes".into(), answer(1))],
            ),
        };
        Lead::Question(Query::Choice(Seat::Rebel, prompt, options))
    }
}
