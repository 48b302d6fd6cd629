//! The Item cards that heroes buy in a campaign.

use super::cards::Weapon;
use crate::base::record;

record! {
    pub struct Item {
        pub id: String,
        pub name: String,
        pub tier: i32,
        pub credits: i32,
        /// As printed: `Armor`, `Ranged Weapon Modification`.
        pub kind: String,
        pub product: String,
        pub weapon: Option<Weapon>,
    }
}
