//! The boxes and packs that a group owns.

use super::Library;
use crate::base::{Ruling, names};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Its key among the things that Holotable remembers.
pub const COLLECTION_KEY: &str = "collection";

/// With no product named, everything is owned.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Collection(pub BTreeSet<String>);

crate::base::tracked::tracked_whole!(Collection);

impl Collection {
    /// Content that names no product, such as a user's own, is always owned.
    pub fn owns(&self, product: &str) -> bool {
        self.0.is_empty() || product.is_empty() || self.0.contains(product)
    }

    pub fn owns_any(&self, products: &[String]) -> bool {
        products.is_empty() || products.iter().any(|product| self.owns(product))
    }
}

impl Library {
    pub fn collection(&self) -> Collection {
        let products =
            self.remembered.get(COLLECTION_KEY).into_iter().flat_map(|products| products.split(','));
        Collection(
            products
                .map(|product| product.trim().to_string())
                .filter(|product| !product.is_empty())
                .collect(),
        )
    }

    pub fn owned_skirmishes(
        &self,
    ) -> impl Iterator<Item = &std::sync::Arc<super::skirmishes::SkirmishMission>> {
        let owned = self.collection();
        self.skirmishes().values().filter(move |mission| owned.owns(&mission.product))
    }

    /// Every box and pack that any content names, the boxes first.
    pub fn products(&self) -> Vec<&str> {
        let named = self
            .cards()
            .values()
            .flat_map(|card| &card.products)
            .chain(self.missions().values().map(|mission| &mission.product));
        let all: BTreeSet<&str> = named.map(String::as_str).filter(|product| !product.is_empty()).collect();
        let mut products: Vec<&str> = all.into_iter().collect();
        products.sort_by_key(|product| !self.campaigns().contains_key(*product));
        products
    }

    pub fn product(&self, typed: &str) -> Ruling<String> {
        names::resolve(typed, "product", self.products().into_iter().map(|product| (product, product.into())))
    }
}

/// The box that every game needs.
pub const BASE_PRODUCT: &str = "core";
