//! A mission's open question, with the keys that it offers.

use super::blanks::reinforcements;
use crate::assault::Phase;
use crate::assault::field::rival::Order;
use crate::assault::mission::{Decision, Mission};
use crate::assault::present::page_text;
use crate::assault::script::{self, Query};
use crate::base::Viewer;
use crate::base::text::{listed, only_if};
use crate::engine::Rules;
use crate::view::{Dialog, Offer};

pub fn dialog(mission: &Mission, viewer: Viewer) -> Option<Dialog> {
    let pending = mission.pending()?;
    Some(mission.dialog_for(pending.decision, viewer)?.of(&pending))
}

fn order_dialog(order: &Order) -> Dialog {
    let choices = order
        .choices
        .iter()
        .zip(1..)
        .map(|(choice, number): (_, i32)| (&choice.label, format!("answer {number}")));
    let (dialog, label) =
        (Dialog::asking("order", "", &order.words, Offer::numbered(choices)), &order.otherwise.label);
    if order.choices.is_empty() {
        return dialog.or(label, "done");
    }
    // One order follows another so fast that a spare Enter would throw an attack away.
    let offers = [dialog.offers.clone(), vec![Offer::key('0', label, "done")]].concat();
    Dialog { offers, caution: Some("Press a number for this order.".into()), ..dialog }
}

impl Mission {
    pub fn dialog_for(&self, decision: Decision, viewer: Viewer) -> Option<Dialog> {
        let dialog = match decision {
            Decision::Field(decision) => self.field.dialog(decision)?,
            Decision::Order(order) => order_dialog(order),
            Decision::Script(Query::OptionalDeployment | Query::LimitedDeployment(_)) => {
                let means = match self.budget() {
                    Some(budget) => format!("deploy up to {budget} points' worth, for no threat"),
                    None => format!("spend up to {} threat", self.threat),
                };
                let discount = self.terms().map_or(0, |terms| terms.discount);
                let discount = only_if(discount != 0, format!(" Each group costs {discount} less."));
                let text = format!(
                    "The Empire may {means}.{discount} Active points: {}.",
                    listed(self.open_points(), "and")
                );
                Dialog::asking("optional-deployment", "", text, self.deployment_offers())
            }
            Decision::Script(Query::Correction(section)) => self.correction_dialog(section, viewer),
            Decision::Script(Query::ByTheBook(_)) => {
                let text = format!("See {}, and enter here what it changes.", page_text(self.script.page));
                Dialog::asking("quick-panel", "", text, self.quick_offers())
            }
            Decision::Script(query) => script::present::dialog(self, query, viewer)?,
        };
        Some(Dialog { title: self.subject(decision), ..dialog })
    }

    fn deployment_offers(&self) -> Vec<Offer> {
        let mut offers = Vec::from_iter(
            (!self.hand.is_empty()).then(|| Offer::key('1', "deploy from hand", "deploy {hand}")),
        );
        offers.extend(reinforcements(self).zip('2'..='9').map(|(group, key)| {
            let label = format!("reinforce {} ({})", group.label, group.detail);
            Offer::key(key, label, format!("reinforce {}", group.template))
        }));
        offers.extend(
            (self.phase == Phase::Setup).then(|| Offer::key('0', "correct the setup", "{correction}")),
        );
        offers.push(Offer::enter("done", "done"));
        offers
    }

    /// The same for every event, so that the panel tells the Rebels nothing.
    fn quick_offers(&self) -> Vec<Offer> {
        vec![
            Offer::key('1', "deploy reserved", "reserve deploy {reserve}"),
            Offer::key(
                '2',
                format!("threat +{}", self.threat_level),
                format!("threat +{}", self.threat_level),
            ),
            Offer::key('3', "other threat", "threat {change}"),
            Offer::key('4', "optional deployment", "deployment"),
            Offer::key('5', "doors", "door {door-change}"),
            Offer::key('6', "object or figure", "add {addition}"),
            Offer::key('7', "deployment point", "point {point-change}"),
            Offer::key('8', "tiles", "tiles {tile-change}"),
            Offer::key('9', "set a value", "set {value}"),
            Offer::key('0', "correct the mission", "{correction}"),
            Offer::enter("done", "done"),
        ]
    }
}
