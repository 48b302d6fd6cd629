//! Setting a game of Legion up (LEG-SET, LEG-ARMY-5).

use super::army::Army;
use super::flow::{Query, Step};
use super::{Legion, SIDES};
use crate::base::names::Keyword;
use crate::base::text::listed;
use crate::base::{Id, Refusal, Ruling};
use crate::content::legion::{BattleCard, BattleKind};
use crate::engine::{Call, LogKind};
use rand::seq::SliceRandom;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

const DECK_OF_EACH_KIND: usize = 4;

#[derive(Clone, Debug, Default)]
pub struct LegionSetup {
    /// Blue's, then red's.
    pub armies: [Army; 2],
    /// Cards that are played without being dealt.
    pub named: Vec<Arc<BattleCard>>,
    /// Blue's battle deck. If it is empty, one is drawn from all the cards.
    pub deck: Vec<Arc<BattleCard>>,
    /// Deal all four cards of each kind, as the later rules do, and not three.
    pub long_rows: bool,
    /// Token placement and deployment only go to the log.
    pub quick: bool,
}

impl LegionSetup {
    pub fn save_name(&self) -> &str {
        "legion"
    }

    fn row(&self, kind: BattleKind, call: &mut Call) -> Ruling<Vec<Arc<BattleCard>>> {
        if let Some(card) = self.named.iter().find(|card| card.kind == kind) {
            return Ok(vec![card.clone()]);
        }
        let pool: Vec<&Arc<BattleCard>> = if self.deck.is_empty() {
            call.library.battle_cards.values().collect()
        } else {
            self.deck.iter().collect()
        };
        let mut row: Vec<Arc<BattleCard>> =
            pool.into_iter().filter(|card| card.kind == kind).cloned().collect();
        let different = row.iter().map(|card| &card.id).collect::<BTreeSet<_>>().len();
        call.rule(
            self.deck.is_empty() || (different, row.len()) == (DECK_OF_EACH_KIND, DECK_OF_EACH_KIND),
            format!(
                "A battle deck has {DECK_OF_EACH_KIND} different {kind} cards, and this one has {different}."
            ),
        )?;
        row.shuffle(call.dice());
        row.truncate(if self.long_rows { DECK_OF_EACH_KIND } else { DECK_OF_EACH_KIND - 1 });
        Ok(row)
    }
}

impl Legion {
    pub fn start(setup: &LegionSetup, call: &mut Call) -> Ruling<Legion> {
        call.round = 1;
        let rows = BattleKind::ALL.iter().map(|kind| setup.row(*kind, call)).collect::<Ruling<_>>()?;
        let mut legion = Legion { round: 1, rows, next_side: SIDES[0], ..Legion::default() };
        call.log(
            LogKind::Event,
            "Legion, by the original rules: six rounds and 800 points, not the 2024 edition.",
        );
        let mut by_hand: BTreeMap<&String, Vec<Id>> = BTreeMap::new();
        for (side, army) in SIDES.into_iter().zip(&setup.armies) {
            if army.units.is_empty() {
                return Refusal::input(format!("The {side} army has no units."));
            }
            for unit in &army.units {
                let id = legion.enlist(unit.card.as_ref().clone(), unit.upgrades.clone(), side, call)?;
                if unit.by_hand {
                    by_hand.entry(&unit.card.name).or_default().push(id);
                }
            }
            (legion.side_mut(side).army, legion.side_mut(side).hand) = (army.name.clone(), army.hand.clone());
            call.say(format!(
                "{} fields {} points before upgrades: {}.",
                side.title(),
                army.points(),
                listed(army.units.iter().map(|unit| &unit.card.name), "and")
            ));
            let partial = army.units.iter().filter(|unit| unit.card.partial && !unit.by_hand).map(|unit| {
                format!(
                    "Some numbers of {} are not known. Enter them from its card with `set` and `weapon`.",
                    unit.card.name
                )
            });
            army.warnings()
                .into_iter()
                .chain(partial)
                .for_each(|warning| call.log(LogKind::Warning, format!("{} list: {warning}", side.title())));
        }
        for (name, ids) in by_hand {
            legion.put(Query::Numbers(name.clone(), ids), call);
        }
        let upgrades: BTreeSet<String> =
            legion.units.values().flat_map(|unit| unit.upgrades.clone()).collect();
        for upgrade in upgrades {
            legion.introduce_upgrade(upgrade, None, call)?;
        }
        legion.check_points(call);
        call.instruct("To give a unit an upgrade that its list lacks, use the `upgrade` command.");
        legion.steps.extend(SIDES.into_iter().cycle().take(4).map(|side| Step::Ask(Query::Veto(side))));
        legion.steps.push(Step::Battlefield { quick: setup.quick });
        if setup.quick {
            // Round 1 starts at once, with any questions about the armies still open.
            let open = std::mem::take(&mut legion.questions);
            legion.settle(call)?;
            legion.questions = open;
        } else {
            legion.settle(call)?;
        }
        Ok(legion)
    }
}
