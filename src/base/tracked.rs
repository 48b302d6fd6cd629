//! Reversible changes to game state.
//!
//! Rules edit a copy of the state. The difference between copy and original is a list of typed
//! changes, which the journal records. Applying a change yields its inverse, which undo applies.
//! A save therefore holds outcomes, and opens the same whatever later happens to the rules.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::sync::Arc;

/// What the journal can hold.
pub trait Stored: Clone + Debug + PartialEq + Serialize + DeserializeOwned {}
impl<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned> Stored for T {}

pub trait Tracked: Stored {
    type Change: Stored;

    /// Reports the changes that turn `self` into `after`.
    fn diff(&self, after: &Self, report: &mut dyn FnMut(Self::Change));

    /// Makes a change and returns its inverse, or `None` if it edits something that is not there.
    fn apply(&mut self, change: Self::Change) -> Option<Self::Change>;
}

/// Tracks values that change as a whole.
macro_rules! tracked_whole {
    ($type:ty $(, where $($bounds:tt)*)?) => {
        impl$(<$($bounds)*>)? $crate::base::tracked::Tracked for $type {
            type Change = Self;

            fn diff(&self, after: &Self, report: &mut dyn FnMut(Self)) {
                if self != after {
                    report(after.clone());
                }
            }

            fn apply(&mut self, change: Self) -> Option<Self> {
                Some(std::mem::replace(self, change))
            }
        }
    };
}
pub(crate) use tracked_whole;

tracked_whole!(bool);
tracked_whole!(i32);
tracked_whole!(String);
tracked_whole!(super::Id);
tracked_whole!(Option<T>, where T: Stored);
tracked_whole!(Vec<T>, where T: Stored);
tracked_whole!(BTreeSet<T>, where T: Stored + Ord);
// `Eq` lets an `Arc` compare by address, so an untouched definition costs nothing to diff.
tracked_whole!(Arc<T>, where T: Stored + Eq);

/// Declares a struct that changes field by field, and the enum of its changes. A stored name holds for both.
macro_rules! tracked {
    ($(#[$meta:meta])* pub struct $name:ident / $change:ident {
        $($(#[$field_meta:meta])* pub $field:ident $(as $stored:literal)?: $type:ty,)*
    }) => {
        $crate::base::record! {
            $(#[$meta])* pub struct $name { $($(#[$field_meta])* pub $field $(as $stored)?: $type,)* }
        }

        // Variants are named after the fields, so a journal line reads as a path into the state.
        #[allow(non_camel_case_types, clippy::large_enum_variant)]
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub enum $change {
            $($(#[serde(rename = $stored)])? $field(<$type as $crate::base::tracked::Tracked>::Change),)*
        }

        impl $crate::base::tracked::Tracked for $name {
            type Change = $change;

            fn diff(&self, after: &Self, report: &mut dyn FnMut($change)) {
                $(self.$field.diff(&after.$field, &mut |change| report($change::$field(change)));)*
            }

            fn apply(&mut self, change: $change) -> Option<$change> {
                match change { $($change::$field(change) => self.$field.apply(change).map($change::$field),)* }
            }
        }
    };
}
pub(crate) use tracked;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum MapChange<K, V, C> {
    Put(K, Box<V>),
    Remove(K),
    Edit(K, C),
}

impl<K: Stored + Ord, V: Tracked> Tracked for BTreeMap<K, V> {
    type Change = MapChange<K, V, V::Change>;

    fn diff(&self, after: &Self, report: &mut dyn FnMut(Self::Change)) {
        for key in self.keys().filter(|key| !after.contains_key(key)) {
            report(MapChange::Remove(key.clone()));
        }
        for (key, new) in after {
            match self.get(key) {
                Some(old) => old.diff(new, &mut |change| report(MapChange::Edit(key.clone(), change))),
                None => report(MapChange::Put(key.clone(), Box::new(new.clone()))),
            }
        }
    }

    fn apply(&mut self, change: Self::Change) -> Option<Self::Change> {
        Some(match change {
            MapChange::Put(key, value) => match self.insert(key.clone(), *value) {
                Some(old) => MapChange::Put(key, Box::new(old)),
                None => MapChange::Remove(key),
            },
            MapChange::Remove(key) => {
                let old = self.remove(&key)?;
                MapChange::Put(key, Box::new(old))
            }
            MapChange::Edit(key, change) => {
                let inverse = self.get_mut(&key)?.apply(change)?;
                MapChange::Edit(key, inverse)
            }
        })
    }
}
