//! Every field and variant that a save can hold, and the check that none of format 1's has moved.

use super::FORMAT_1;
use super::probe::{Found, probe};
use crate::base::names::Keyword;
use crate::content::files::dialect;
use crate::dice::assault::{Die, Symbols};
use crate::session::{JournalEntry, Start};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// A field that released code declared but emptied before every write.
pub const NEVER_WRITTEN: &str = "news";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Plain(String),
    Option(Box<Shape>),
    List(Box<Shape>),
    Map(Box<Shape>, Box<Shape>),
    Tuple(Vec<Shape>),
    /// A key of `Schema::types`. It is only a label: no save holds the name of a type.
    Type(String),
    /// A field that may be left out. It is then 0, empty, false or its first variant.
    Defaulted(Box<Shape>),
    Struct(Vec<(String, Shape)>),
    Enum(Vec<(String, Shape)>),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Schema {
    /// The first entry, and any later one.
    pub roots: Shape,
    /// A save holds a face as its index here.
    pub faces: BTreeMap<Die, [Symbols; 6]>,
    pub types: BTreeMap<String, Shape>,
}

type Roots = (Start, JournalEntry);

impl Schema {
    pub fn current() -> Schema {
        let faces = Die::ALL.iter().map(|die| (*die, die.faces())).collect();
        let mut schema = Schema { roots: Shape::Tuple(Vec::new()), faces, types: BTreeMap::new() };
        schema.roots = schema.trace(&[]);
        schema
    }

    pub fn frozen() -> Schema {
        dialect().from_str(&std::fs::read_to_string(format!("{FORMAT_1}/schema.ron")).unwrap()).unwrap()
    }

    fn trace(&mut self, path: &[usize]) -> Shape {
        let found = probe::<Roots>(path, None).0;
        let label = match found {
            Found::Struct(Some(name), _) | Found::Enum(name, _) => name.replace("holotable::", ""),
            _ => return self.trace_parts(path, found),
        };
        // The label goes in first, since a type may contain itself.
        if !self.types.contains_key(&label) {
            self.types.insert(label.clone(), Shape::Tuple(Vec::new()));
            let shape = self.trace_parts(path, found);
            self.types.insert(label.clone(), shape);
        }
        Shape::Type(label)
    }

    fn trace_parts(&mut self, path: &[usize], found: Found) -> Shape {
        let mut part = |index| self.trace(&[path, &[index]].concat());
        match found {
            Found::Plain(name) => Shape::Plain(name.into()),
            Found::Option => Shape::Option(part(0).into()),
            Found::List => Shape::List(part(0).into()),
            Found::Map => Shape::Map(part(0).into(), part(1).into()),
            Found::Tuple(length) => Shape::Tuple((0..length).map(part).collect()),
            Found::Enum(_, names) => Shape::Enum(
                names.iter().zip(0..).map(|(name, index)| (name.to_string(), part(index))).collect(),
            ),
            Found::Struct(_, names) => {
                let text =
                    |omit| probe::<Roots>(path, omit).1.map(|roots| dialect().to_string(&roots).unwrap());
                let zeros = text(None);
                let fields = names.iter().zip(0..).map(|(name, index)| {
                    let Some(without) = text(Some(index)) else { return (name.to_string(), part(index)) };
                    assert_eq!(Some(without), zeros, "{name} has a default other than zero");
                    (name.to_string(), Shape::Defaulted(part(index).into()))
                });
                Shape::Struct(fields.collect())
            }
        }
    }

    /// Each way in which `new` fails to read what this schema wrote.
    fn breaks(&self, new: &Schema) -> Vec<String> {
        let mut faults = Vec::new();
        if self.faces != new.faces {
            faults.push("the faces of the dice have changed".into());
        }
        let (mut pairs, mut seen) = (vec![(String::new(), &self.roots, &new.roots)], BTreeSet::new());
        while let Some((place, old, now)) = pairs.pop() {
            match (old, now) {
                (Shape::Type(old), Shape::Type(now)) => {
                    if seen.insert((old, now)) {
                        pairs.push((old.clone(), &self.types[old], &new.types[now]));
                    }
                }
                (Shape::Option(old), Shape::Option(now))
                | (Shape::List(old), Shape::List(now))
                | (Shape::Defaulted(old), Shape::Defaulted(now)) => pairs.push((place, old, now)),
                (old, Shape::Defaulted(now)) => pairs.push((place, old, now)),
                (Shape::Map(old_key, old), Shape::Map(key, now)) => {
                    pairs.extend([(place.clone(), &**old_key, &**key), (place, old, now)]);
                }
                (Shape::Tuple(old), Shape::Tuple(now)) if old.len() == now.len() => {
                    pairs.extend(old.iter().zip(now).map(|(old, now)| (place.clone(), old, now)));
                }
                (Shape::Struct(old_parts), Shape::Struct(parts))
                | (Shape::Enum(old_parts), Shape::Enum(parts)) => {
                    for (name, old) in old_parts.iter().filter(|(name, _)| name != NEVER_WRITTEN) {
                        match parts.iter().find(|(found, _)| found == name) {
                            Some((_, now)) => pairs.push((format!("{place}.{name}"), old, now)),
                            None => faults.push(format!("{place}.{name} is gone")),
                        }
                    }
                    faults.extend(bad_growth(old, now).map(|fault| format!("{place}: {fault}")));
                }
                (old, now) if old == now => {}
                (old, now) => faults.push(format!("{place} was {old:?}, and is {now:?}")),
            }
        }
        faults
    }
}

fn bad_growth(old: &Shape, now: &Shape) -> Option<String> {
    match (old, now) {
        (Shape::Struct(old), Shape::Struct(now)) => {
            let mut added = now.iter().filter(|(name, _)| old.iter().all(|(known, _)| known != name));
            let required = added.find(|(_, shape)| !matches!(shape, Shape::Defaulted(_)));
            required.map(|(name, _)| format!("the new field {name} has no default"))
        }
        // The order of bare words decides the default, how they sort, and what an index means.
        (Shape::Enum(old), Shape::Enum(now))
            if old.iter().all(|(_, shape)| matches!(shape, Shape::Plain(_))) =>
        {
            (!now.starts_with(old)).then(|| "new variants go last, and the old keep their order".into())
        }
        _ => None,
    }
}

#[test]
fn everything_that_format_1_can_hold_is_still_read_the_same() {
    assert_eq!(Schema::frozen().breaks(&Schema::current()), Vec::<String>::new());
}

#[test]
fn a_rename_a_reordering_and_a_required_field_are_each_noticed() {
    let text = std::fs::read_to_string(format!("{FORMAT_1}/schema.ron")).unwrap();
    for (from, to, fault) in [
        (r#"("rolled_for_damage","#, r#"("has_rolled","#, "Unit.rolled_for_damage is gone"),
        (r#"("Blasted","#, r#"("Hit","#, "Query.Blasted is gone"),
        (r#"("Healthy","#, r#"("Fresh", Plain("nothing")), ("Healthy","#, "HeroState: new variants go last"),
        (r#"("seed","#, r#"("salt", Plain("u64")), ("seed","#, "the new field salt has no default"),
        (r#"("threat", Defaulted(Plain("i32")))"#, r#"("threat", Plain("i32"))"#, "Mission.threat was"),
    ] {
        let changed = dialect().from_str(&text.replace(from, to)).unwrap();
        let faults = Schema::frozen().breaks(&changed).join("\n");
        assert!(faults.contains(fault), "{to}: {faults}");
    }
}
