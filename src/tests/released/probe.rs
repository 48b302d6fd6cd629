//! Asks a type's own `Deserialize` what it accepts, so that the schema cannot drift from the code.
//!
//! A probe builds a value out of zeros, steering along one path of indices, and notes what it finds at the end.

use serde::de::value::{Error, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};
use std::any::type_name;
use std::cell::Cell;

type Names = &'static [&'static str];

#[derive(Clone, Copy, Debug)]
pub enum Found {
    Plain(&'static str),
    Option,
    List,
    Map,
    Tuple(usize),
    /// With the Rust type, unless these are the fields of a variant.
    Struct(Option<&'static str>, Names),
    Enum(&'static str, Names),
}

/// Builds a `T` that reaches `path`. A struct at the end of it is given no field at the index `omit`.
pub fn probe<T: DeserializeOwned>(path: &[usize], omit: Option<usize>) -> (Found, Option<T>) {
    let found = Cell::new(None);
    let value = T::deserialize(Probe { path: Some(path), omit, found: &found });
    (found.get().unwrap(), value.ok())
}

#[derive(Clone, Copy)]
struct Probe<'a> {
    /// `None` off the path.
    path: Option<&'a [usize]>,
    omit: Option<usize>,
    found: &'a Cell<Option<Found>>,
}

impl<'a> Probe<'a> {
    fn note(self, found: Found) {
        if self.path == Some(&[]) {
            self.found.set(Some(found));
        }
    }

    fn turn(self) -> Option<usize> {
        self.path?.first().copied()
    }

    fn child(self, index: usize) -> Probe<'a> {
        Probe { path: self.path.and_then(|path| path.strip_prefix(&[index])), ..self }
    }

    fn children(self, indices: impl Iterator<Item = usize>, names: Names) -> Children<'a> {
        Children { parent: self, indices: indices.collect::<Vec<_>>().into_iter(), names, current: 0 }
    }

    fn fields<'de, V: Visitor<'de>>(self, names: Names, visitor: V) -> Result<V::Value, Error> {
        let omit = self.omit.filter(|_| self.path == Some(&[]));
        visitor.visit_map(self.children((0..names.len()).filter(|index| Some(*index) != omit), names))
    }
}

macro_rules! plain {
    ($($method:ident $name:literal $visit:ident($($zero:expr)?),)*) => {
        $(fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            self.note(Found::Plain($name));
            visitor.$visit($($zero)?)
        })*
    };
}

impl<'de> de::Deserializer<'de> for Probe<'_> {
    type Error = Error;

    plain! {
        deserialize_bool "bool" visit_bool(false),
        deserialize_u8 "u8" visit_u8(0),
        deserialize_i32 "i32" visit_i32(0),
        deserialize_u32 "u32" visit_u32(0),
        deserialize_u64 "u64" visit_u64(0),
        deserialize_f64 "f64" visit_f64(0.0),
        deserialize_char "char" visit_char('a'),
        deserialize_string "text" visit_str(""),
        deserialize_unit "nothing" visit_unit(),
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i64 u16 f32 str bytes byte_buf unit_struct newtype_struct tuple_struct identifier ignored_any
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        panic!("the probe does not know how {} is stored", type_name::<V::Value>())
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.note(Found::Option);
        if self.turn().is_some() { visitor.visit_some(self.child(0)) } else { visitor.visit_none() }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.note(Found::List);
        visitor.visit_seq(self.children(self.turn().into_iter(), &[]))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.note(Found::Map);
        visitor.visit_map(self.children(self.turn().map(|_| 1).into_iter(), &[]))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.note(Found::Tuple(length));
        visitor.visit_seq(self.children(0..length, &[]))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.note(Found::Struct(Some(type_name::<V::Value>()), names));
        self.fields(names, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, names: Names, visitor: V) -> Result<V::Value, Error> {
        self.note(Found::Enum(type_name::<V::Value>(), names));
        visitor.visit_enum(self.children(std::iter::empty(), names))
    }
}

/// The parts of a list, tuple, struct or enum. Those of a map, which has no `names`, are its key and its value.
struct Children<'a> {
    parent: Probe<'a>,
    indices: std::vec::IntoIter<usize>,
    names: Names,
    current: usize,
}

impl<'de> de::SeqAccess<'de> for Children<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.indices.next().map(|index| seed.deserialize(self.parent.child(index))).transpose()
    }
}

impl<'de> de::MapAccess<'de> for Children<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        let Some(index) = self.indices.next() else { return Ok(None) };
        self.current = index;
        match self.names.get(index) {
            Some(name) => seed.deserialize(StrDeserializer::new(name)).map(Some),
            None => seed.deserialize(self.parent.child(0)).map(Some),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self.parent.child(self.current))
    }
}

impl<'de, 'a> de::EnumAccess<'de> for Children<'a> {
    type Error = Error;
    type Variant = Probe<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Probe<'a>), Error> {
        let index = self.parent.turn().unwrap_or(0);
        Ok((seed.deserialize(StrDeserializer::<Error>::new(self.names[index]))?, self.parent.child(index)))
    }
}

impl<'de> de::VariantAccess<'de> for Probe<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        self.note(Found::Plain("nothing"));
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        self.note(Found::Tuple(1));
        seed.deserialize(self.child(0))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        de::Deserializer::deserialize_tuple(self, length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, names: Names, visitor: V) -> Result<V::Value, Error> {
        self.note(Found::Struct(None, names));
        self.fields(names, visitor)
    }
}
