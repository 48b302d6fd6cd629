//! Asking the players for what no table holds: what an upgrade adds, and the numbers of an unknown unit.

use super::army::ARMY_POINTS;
use super::edits::{DEFEATED_BY_EDIT, MAX_COUNT, read_profile, read_weapon};
use super::flow::Query;
use super::{Legion, SIDES};
use crate::base::text::{counted, listed, slug};
use crate::base::{Id, MAX_AMOUNT, Refusal, Ruling};
use crate::content::legion::UnitCard;
use crate::engine::{Call, LogKind, Words};

fn upgrade_key(name: &str) -> String {
    format!("upgrade:{}", slug(name))
}

impl Legion {
    /// Applies what is remembered of an upgrade, or else asks.
    pub(super) fn introduce_upgrade(&mut self, name: String, only: Option<Id>, call: &mut Call) -> Ruling {
        if call
            .library
            .remembered
            .get(&upgrade_key(&name))
            .is_none_or(|text| self.apply_upgrade(&name, only, text).is_err())
        {
            self.put(Query::Upgrade(name, only), call);
        }
        Ok(())
    }

    /// `text` is `points N [minis N] [weapon PROFILE]`. Returns what that adds, in words.
    fn apply_upgrade(&mut self, name: &str, only: Option<Id>, text: &str) -> Ruling<String> {
        let (mut words, mut points, mut minis, mut weapon) = (Words::new(text), 0, 0, None);
        while words.peek().is_some() {
            match words.one_of("detail", &["points", "minis", "weapon"])? {
                "points" => points = words.change()?,
                "minis" => minis = words.amount()?,
                _ => weapon = Some(read_weapon(name, &mut words)?),
            }
        }
        for (_, unit) in self.units.iter_mut().filter(|(id, unit)| {
            only.is_none_or(|only| only == **id) && unit.upgrades.iter().any(|held| held == name)
        }) {
            unit.card.points = (unit.card.points + points).clamp(0, MAX_AMOUNT);
            unit.card.minis = (unit.card.minis + minis).min(MAX_COUNT);
            unit.special_weapons.extend(weapon.clone());
        }
        let weapon = weapon.map(|weapon| format!("a weapon ({})", super::view::profile(&weapon)));
        let minis = (minis > 0).then(|| counted(minis, "miniature"));
        Ok(listed([counted(points, "point")].into_iter().chain(minis).chain(weapon), "and"))
    }

    pub(super) fn answer_upgrade(&mut self, name: &str, only: Option<Id>, call: &mut Call) -> Ruling {
        match call.words.rest() {
            "" => call.say(format!("{name} is skipped.")),
            "skip-all" => {
                self.questions.retain(|question| !matches!(question.query, Query::Upgrade(..)));
                call.say("The remaining upgrades are skipped.");
            }
            text => {
                let added = self.apply_upgrade(name, only, text)?;
                call.say(format!("{name} adds {added}."));
                call.effects.remember.push((upgrade_key(name), text.into()));
                self.check_points(call);
            }
        }
        Ok(())
    }

    /// Reads `RANK TYPE MINIS WOUNDS POINTS COURAGE DEFENSE`.
    pub(super) fn answer_numbers(&mut self, name: &str, ids: &[Id], call: &mut Call) -> Ruling {
        if call.words.peek().is_none() {
            call.instruct(format!("{name} is skipped. Enter its numbers with `set`."));
            return Ok(());
        }
        let UnitCard { rank, kind, minis, wounds, .. } = read_profile(UnitCard::default(), call)?;
        let (points, courage) = (call.words.amount()?, call.words.amount()?);
        let defense = call.words.keyword("defense die")?;
        for (_, unit) in self.units.iter_mut().filter(|(id, _)| ids.contains(id)) {
            let card = &mut unit.card;
            (card.rank, card.kind, card.wounds, card.defense) = (rank, kind, wounds, defense);
            card.courage = (courage > 0).then_some(courage);
            // Remembered upgrades have already added theirs to a card of one miniature and no points.
            card.minis = (card.minis - 1 + minis).min(MAX_COUNT);
            card.points = (card.points + points).min(MAX_AMOUNT);
            if unit.minis() <= 0 {
                return Refusal::input(DEFEATED_BY_EDIT);
            }
        }
        let size = format!("{} of {}", counted(minis, "miniature"), counted(wounds, "wound"));
        call.say(format!("{name}: {rank} {kind}, {size}, {points} points."));
        self.check_points(call);
        Ok(())
    }

    pub(super) fn check_points(&self, call: &mut Call) {
        for side in SIDES {
            let points: i32 = self.units_of(side).map(|(_, unit)| unit.card.points).sum();
            if points > ARMY_POINTS && self.units_of(side).any(|(_, unit)| !unit.upgrades.is_empty()) {
                call.log(
                    LogKind::Warning,
                    format!(
                        "{} list: {points} points with upgrades, over this edition's {ARMY_POINTS}.",
                        side.title()
                    ),
                );
            }
        }
    }
}
