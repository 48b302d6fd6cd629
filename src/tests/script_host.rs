//! The script interpreter runs without a mission, on whatever lends it a field.

use super::harness::LIBRARY;
use crate::assault::field::Field;
use crate::assault::script::{Answer, Host, Interpreter, Memory, Notice, Program, Question, Scene};
use crate::assault::{Cause, Context, Message};
use crate::base::{Actor, Id, Seat};
use crate::content::cards::PlayMode;
use crate::content::files;
use crate::content::script::ScriptEvent;
use crate::engine::Occasion;
use std::collections::BTreeMap;
use std::sync::Arc;

struct Events(Vec<ScriptEvent>);

impl Program for Events {
    fn events(&self) -> &[ScriptEvent] {
        &self.0
    }
}

#[derive(Default)]
struct Arena {
    field: Field,
    counters: BTreeMap<String, i32>,
    carried: BTreeMap<String, Id>,
    occurrences: BTreeMap<String, i32>,
    happened: BTreeMap<String, i32>,
    delayed: Vec<String>,
    questions: Vec<Question>,
}

impl Host for Arena {
    fn program(&self) -> Arc<dyn Program> {
        let text = r#"[(id: "revenge", when: [Defeated("imperial-officer")], effects: [
            Choose(P1, "Strike back?", [("No", []), ("Yes", [Damage(Side(P2), Fixed(2))])]),
            Threat(Fixed(1)),
            Add("grudge", Round),
        ])]"#;
        Arc::new(Events(files::parse(text).unwrap()))
    }

    fn scene(&self) -> Scene<'_> {
        let Arena { field, counters, carried, happened, .. } = self;
        let (open_doors, round_is_ending, is_over) = (Vec::new(), false, false);
        Scene {
            field,
            counters,
            carried,
            happened,
            open_doors,
            round: 3,
            threat: 0,
            threat_level: 0,
            crates: 0,
            focus: Default::default(),
            round_is_ending,
            is_over,
        }
    }

    fn memory(&mut self) -> Memory<'_> {
        let Arena { field, counters, carried, occurrences, happened, delayed, questions } = self;
        Memory { field, counters, carried, occurrences, happened, delayed, questions }
    }
}

#[test]
fn a_script_reacts_asks_and_goes_on_over_a_skirmish_field() {
    let actor = Actor::default();
    let occasion = Occasion {
        library: &LIBRARY,
        actor,
        forced: false,
        time_is_up: false,
        last_id: Id(0),
        seed: 0,
        entry: 0,
    };
    let mut cx = Context::new(occasion, 1);
    let mut arena = Arena { field: Field::new(PlayMode::Skirmish, Seat::P1), ..Arena::default() };
    let [officer, nexu] = [("imperial-officer", Seat::P1), ("nexu", Seat::P2)].map(|(card, side)| {
        let group = arena.field.add_group(&LIBRARY.card(card).unwrap(), side, &mut cx).unwrap();
        arena.field.members(group)[0]
    });
    arena.field.defeat(officer, Cause::Table, &mut cx).unwrap();
    Interpreter::default().run(&mut arena, &mut cx).unwrap();
    let question = arena.questions.pop().unwrap();
    Interpreter::resume(&mut arena, question, Some(Answer::Option(1)), &mut cx).unwrap();
    assert_eq!((arena.field.figures[&nexu].damage, arena.counters["grudge"]), (2, 3));
    let skipped = cx
        .finish()
        .0
        .into_iter()
        .filter(|emitted| matches!(emitted.message, Message::Script(Notice::EffectSkipped(_))));
    assert_eq!(skipped.count(), 1, "there is no threat here");
}
