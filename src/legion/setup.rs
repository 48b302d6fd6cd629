//! Setting a game of Legion up (LEG-SET, LEG-ARMY-5).

use super::army::Army;
use super::flow::Step;
use super::questions::Query;
use super::{Context, Legion, Notice, SIDES};
use crate::base::names::Keyword;
use crate::base::{Id, Refusal, Ruling};
use crate::content::legion::{BattleCard, BattleKind};
use crate::content::lists::public_and_secret;
use crate::engine::Flow;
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

    fn row(&self, kind: BattleKind, cx: &mut Context) -> Ruling<Vec<Arc<BattleCard>>> {
        if let Some(card) = self.named.iter().find(|card| card.kind == kind) {
            return Ok(vec![card.clone()]);
        }
        let pool: Vec<&Arc<BattleCard>> = if self.deck.is_empty() {
            cx.library.battle_cards().values().collect()
        } else {
            self.deck.iter().collect()
        };
        let mut row: Vec<Arc<BattleCard>> =
            pool.into_iter().filter(|card| card.kind == kind).cloned().collect();
        let different = row.iter().map(|card| &card.id).collect::<BTreeSet<_>>().len();
        cx.require_rule(
            self.deck.is_empty() || (different, row.len()) == (DECK_OF_EACH_KIND, DECK_OF_EACH_KIND),
            format!(
                "A battle deck has {DECK_OF_EACH_KIND} different {kind} cards, and this one has {different}."
            ),
        )?;
        row.shuffle(cx.dice());
        row.truncate(if self.long_rows { DECK_OF_EACH_KIND } else { DECK_OF_EACH_KIND - 1 });
        Ok(row)
    }
}

impl Legion {
    pub fn start(setup: &LegionSetup, cx: &mut Context) -> Ruling<Legion> {
        cx.round = 1;
        let rows = BattleKind::ALL.iter().map(|kind| setup.row(*kind, cx)).collect::<Ruling<_>>()?;
        let mut legion = Legion { round: 1, rows, next_side: SIDES[0], ..Legion::default() };
        cx.emit(Notice::Begun);
        let mut by_hand: BTreeMap<&String, Vec<Id>> = BTreeMap::new();
        for (side, army) in SIDES.into_iter().zip(&setup.armies) {
            if army.units.is_empty() {
                return Refusal::input(format!("The {side} army has no units."));
            }
            for unit in &army.units {
                let id = legion.enlist(unit.card.as_ref().clone(), unit.upgrades.clone(), side, cx)?;
                if unit.by_hand {
                    by_hand.entry(&unit.card.name).or_default().push(id);
                }
            }
            (legion.side_mut(side).army, legion.side_mut(side).hand) = (army.name.clone(), army.hand.clone());
            let units = army.units.iter().map(|unit| unit.card.name.clone()).collect();
            cx.emit(Notice::Fielded { side, points: army.points(), units });
            let [public, secret] = public_and_secret(army.remarks());
            public.into_iter().for_each(|warning| cx.emit(Notice::ListWarning { side, warning }));
            secret.into_iter().for_each(|warning| cx.whisper(side, Notice::ListWarning { side, warning }));
            for unit in army.units.iter().filter(|unit| unit.card.partial && !unit.by_hand) {
                cx.emit(Notice::PartialNumbers { side, unit: unit.card.name.clone() });
            }
        }
        for (name, ids) in by_hand {
            legion.queue_question(Query::Numbers(name.clone(), ids), cx);
        }
        let upgrades: BTreeSet<String> =
            legion.units.values().flat_map(|unit| unit.upgrades.clone()).collect();
        for upgrade in upgrades {
            legion.introduce_upgrade(upgrade, None, cx);
        }
        legion.check_points(cx);
        cx.emit(Notice::UpgradeHint);
        legion.steps.extend(SIDES.into_iter().cycle().take(4).map(|side| Step::Ask(Query::Veto(side))));
        legion.steps.push(Step::Battlefield { quick: setup.quick });
        if setup.quick {
            // Round 1 starts at once, with any questions about the armies still open.
            let open = std::mem::take(&mut legion.questions);
            legion.advance(cx)?;
            legion.questions = open;
        } else {
            legion.advance(cx)?;
        }
        Ok(legion)
    }
}
