//! An ability that can be taken now. It is shown beside whatever is being asked, and never waits for an answer.

use crate::base::Seat;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AbilityOffer {
    pub side: Seat,
    pub name: String,
    /// Who would use it.
    pub by: String,
    pub cost: String,
    pub summary: String,
    pub template: String,
    /// It is compulsory, or passing it over costs a figure.
    pub is_due: bool,
    pub is_secret: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AbilityOffers {
    /// The most pressing first.
    pub now: Vec<AbilityOffer>,
    /// What each of those would add to the attack under way.
    pub gains: Option<super::Forecast>,
    /// The side that holds cards which this view does not show.
    pub withheld_by: Option<Seat>,
}
