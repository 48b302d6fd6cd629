//! Cards as they are shown to someone who is choosing among them.

use crate::assault::campaign::{Campaign, Member};
use crate::assault::field::{Fighter, Trial};
use crate::base::text::{joined, only_if};
use crate::content::Library;
use crate::content::abilities::Deck;
use crate::content::cards::Weapon;
use crate::content::items::Item;
use crate::dice::assault::Die;
use crate::dice::odds::odds;
use crate::view::Choice;

/// Of the weapon alone, against one black die, and near enough that Accuracy does not count.
fn mean(weapon: &Weapon, member: &Member, library: &Library) -> Option<f64> {
    let mut weapon = weapon.clone();
    weapon
        .dice
        .extend(weapon.attribute.take().iter().flat_map(|attribute| member.hero.healthy.dice(*attribute)));
    let trial =
        Trial { attacker: Fighter::Anyone, weapon: Some(weapon), dice: vec![Die::Black], ..Trial::default() };
    Some(odds(&trial.matchup(library).ok()?).ok()?.mean())
}

impl Campaign {
    /// Of the hero's best weapon.
    fn present_mean(&self, member: &Member, library: &Library) -> f64 {
        let weapons = member.cards.iter().filter_map(|card| self.weapon_of(member, card, library));
        weapons.filter_map(|weapon| mean(weapon, member, library)).fold(0.0, f64::max)
    }

    pub(super) fn item_choices(&self, ids: &[String], library: &Library) -> Vec<Choice> {
        let now = self
            .team
            .values()
            .map(|member| format!("{} {:.1}", member.hero.name, self.present_mean(member, library)));
        let now = joined(now, ", ");
        let choice = |item: &Item| {
            let text = library.text(Deck::Item, &item.id);
            let summary = text.map(|text| text.summary()).unwrap_or_default();
            let (what, about) = match &item.weapon {
                None => (item.kind.to_lowercase(), summary),
                Some(weapon) => {
                    let means = self.team.values().filter_map(|member| mean(weapon, member, library));
                    let best = means
                        .take(if weapon.attribute.is_some() { usize::MAX } else { 1 })
                        .fold(0.0, f64::max);
                    let dice = weapon
                        .attribute
                        .map_or(joined(&weapon.dice, " "), |attribute| format!("{attribute} dice"));
                    let slots = text.map(|text| format!("; slots: {}", text.slots)).unwrap_or_default();
                    (
                        format!("{} {dice}, mean {best:.1}", if weapon.ranged { "ranged" } else { "melee" }),
                        format!(
                            "Mean damage against a black die: {best:.1}. Now: {now}. {}{slots}. {summary}",
                            weapon.describe()
                        ),
                    )
                }
            };
            Choice::new(&item.id, &item.name)
                .detail(format!("tier {}, {:>4} cr, {what}", item.tier, item.credits))
                .about(about)
        };
        ids.iter().filter_map(|id| self.items.get(id)).map(|item| choice(item)).collect()
    }

    /// A hero, with what the item that is being bought would do for them.
    pub(super) fn member_choice(&self, member: &Member, item: Option<&Item>, library: &Library) -> Choice {
        let with_it = item.and_then(|item| mean(item.weapon.as_ref()?, member, library));
        let change = with_it
            .map(|mean| format!("mean {:.1} now, {mean:.1} with it", self.present_mean(member, library)));
        Choice::new(&member.hero.id, &member.hero.name).detail(change.unwrap_or_default())
    }

    /// What a hero's card does, if Holotable knows.
    pub(super) fn summary_for(&self, member: &Member, name: &str, library: &Library) -> String {
        let Some(text) = library.text_for_hero(name, &member.hero.id).or(self.text_of(member, name, library))
        else {
            return String::new();
        };
        let weapon =
            library.weapon_of(text).map(|weapon| format!("{}.", weapon.describe())).unwrap_or_default();
        format!("{weapon}{}{}", only_if(!weapon.is_empty(), " "), text.summary())
    }
}
