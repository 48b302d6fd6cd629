//! What screens call things, where an id or a card's own name will not do.

use super::Library;
use crate::base::record;
use crate::base::text::title_case;

/// With a rank and a number, it still fits the narrowest row.
pub const LONGEST_SHORT_NAME: usize = 10;

record! {
    pub struct ShortName {
        /// As printed on the card, without its rank.
        pub name: String,
        pub short: String,
    }
}

record! {
    /// A box or pack.
    pub struct Product {
        pub id: String,
        pub name: String,
    }
}

impl Library {
    pub fn product_title(&self, id: &str) -> String {
        self.printed_products().get(id).map_or_else(|| title_case(id), |product| product.name.clone())
    }
}
