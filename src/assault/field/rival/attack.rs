//! Its part in an attack, on either side, and the questions about figures.

use super::lookups::is_light;
use super::shots::usual_picks;
use super::worth::{THREAT, TOKEN};
use super::{Mind, ranked};
use crate::assault::field::attack::{Attack, Stage};
use crate::assault::field::questions::{Decision, Query};
use crate::base::Id;
use crate::base::text::joined;
use crate::content::cards::{PlayMode, PowerToken};
use crate::dice::assault::Die;
use crate::dice::odds::{Matchup, best_reroll};

/// For each condition, Blast or Cleave that an attack carries.
const KEYWORD: f64 = 0.3;

impl Mind<'_> {
    /// To the attacker, as it stands.
    pub(super) fn worth_of_attack(&self, attack: &Attack) -> f64 {
        let Some(pool) = self.field.pool(attack).ok().filter(|pool| !pool.deals_none && !attack.missed)
        else {
            return 0.0;
        };
        let (stake, bonus) = (self.stake(attack.target, Some(attack.attacker)), pool.bonus());
        let prospect = attack.prospect(&pool, attack.rolled().is_some());
        let left = self.field.figures.get(&attack.target).map_or(0, |target| target.health_left());
        let most = if pool.survives.is_some() { f64::from(left - 1) } else { f64::MAX };
        let as_rolled = || {
            let roll = self.field.roll_of(attack, attack.rolled()?).ok()?;
            Some(f64::from(roll.outcome(&roll.chosen()).verdict.damage.unwrap_or(0)))
        };
        let harm = if prospect.rolled.is_empty() {
            stake.expected_harm(&self.lookups.odds(&prospect.matchup)).min(stake.harm(most))
        } else {
            let mean = is_light(&prospect.matchup).then(|| prospect.mean().ok()).flatten().or_else(as_rolled);
            stake.harm(mean.unwrap_or(0.0).min(most))
        };
        let keywords = bonus.conditions.len() as f64 + f64::from(bonus.blast + bonus.cleave);
        harm + if harm > 0.0 { KEYWORD * keywords } else { 0.0 }
    }

    /// The decision that the figures wait for, if it is its own.
    pub fn settle(&self, decision: Decision) -> bool {
        let (field, is_own) =
            (self.field, self.field.pending().is_some_and(|pending| pending.owner == Some(self.side())));
        match decision {
            Decision::Attack(attack, stage) => self.in_attack(attack, stage),
            Decision::Question(_) if !is_own => false,
            Decision::Question(Query::Blast { .. }) => field.mode == PlayMode::Skirmish && self.enter("done"),
            Decision::Question(Query::Cleave { target, damage, attacker, among }) => {
                self.cleave(*target, *damage, *attacker, among)
            }
            Decision::Question(Query::DropToken { .. }) => self.enter("done"),
            Decision::Question(Query::Test(_)) => self.enter("roll"),
        }
    }

    fn cleave(&self, target: Id, damage: i32, attacker: Option<Id>, among: &[Id]) -> bool {
        let others =
            self.field.figures_where(|figure| figure.is_on_map() && figure.side != Some(self.side()));
        let open =
            others.into_iter().filter(|id| *id != target && (!self.has_positions() || among.contains(id)));
        let mut victims = ranked(open.map(|id| (self.stake(id, attacker).harm(damage.into()), id)));
        victims.retain(|(worth, _)| *worth > 0.0);
        match victims.first() {
            Some((_, id)) if self.has_positions() => self.enter(format!("answer {id}")),
            Some(_) => self.order_a_pick(
                &format!("Cleave {damage}"),
                "It hits the first of these that the attack could have targeted.",
                victims.into_iter().map(|(_, id)| id),
                "done",
            ),
            None => self.enter("done"),
        }
    }

    fn in_attack(&self, attack: &Attack, stage: Stage) -> bool {
        let field = self.field;
        let attacks = field.attacking_side(attack) == Some(self.side());
        let defends = !attacks && self.sign(attack.target) > 0.0;
        // With no board, the table rolls, or has Holotable roll.
        let rolls = (attack.app_rolled || attacks && attack.aim.is_some())
            && (field.awaited_in(attack, stage) == Some(self.side())
                || attacks && field.mode == PlayMode::Campaign);
        let declare = || self.use_in_attack(attack) || self.spend_a_token(attack, true);
        match stage {
            Stage::Demand if defends => self.meet_demand(attack),
            Stage::PickDice if attacks => self.pick_a_die(attack),
            Stage::HandOver if attacks => declare() || self.enter("done"),
            Stage::HandOver | Stage::DefenderToken if defends => {
                self.use_in_attack(attack)
                    || self.follow_up()
                    || self.spend_a_token(attack, false)
                    || self.enter("declare resist none")
            }
            Stage::Dice if attacks && attack.missed && !attack.has_begun_rolling() => self.enter("done"),
            Stage::Dice if attacks && !attack.has_begun_rolling() => {
                declare() || rolls && self.show("roll", "")
            }
            Stage::Dice => rolls && self.enter("roll"),
            Stage::Results if attacks => {
                self.reroll(attack, true) || self.use_in_attack(attack) || self.show("done", "")
            }
            Stage::DefenderReroll if defends => {
                self.reroll(attack, false) || self.use_in_attack(attack) || self.enter("done")
            }
            Stage::Resolving(_) => attacks && self.enter("done"),
            _ => false,
        }
    }

    fn meet_demand(&self, attack: &Attack) -> bool {
        let price = self.field.demand(attack).map_or(0.0, |demand| f64::from(demand.price) * THREAT);
        let [paid, suffered] =
            [true, false].map(|pays| self.worth_of_attack(&Attack { pays: Some(pays), ..attack.clone() }));
        self.enter(if suffered - paid > price { "declare pay" } else { "declare suffer" })
    }

    fn pick_a_die(&self, attack: &Attack) -> bool {
        let with = |die: Die| {
            // With no board, the range is asked next.
            let mut after = Attack { range: attack.range.or(Some(4)), ..attack.clone() };
            after.extra.add.push(die);
            let rest = usual_picks(&attack.weapon).take(after.dice_to_pick() as usize);
            after.extra.add.extend(rest);
            self.worth_of_attack(&after)
        };
        // No card allows three of a colour.
        let is_open = |die: &Die| attack.extra.add.iter().filter(|picked| *picked == die).count() < 2;
        let dice = [Die::Red, Die::Green, Die::Blue, Die::Yellow].into_iter().filter(is_open);
        ranked(dice.map(|die| (with(die), die)))
            .iter()
            .any(|(_, die)| self.enter(format!("modify add {die}")))
    }

    fn spend_a_token(&self, attack: &Attack, attacks: bool) -> bool {
        let (holder, spent) =
            if attacks { (attack.attacker, attack.spend) } else { (attack.target, attack.resist) };
        let Some(figure) =
            self.field.figures.get(&holder).filter(|figure| spent.is_none() && !figure.tokens.is_empty())
        else {
            return false;
        };
        let now = self.worth_of_attack(attack);
        let gain = |token: PowerToken| match attacks {
            true => self.worth_of_attack(&Attack { spend: Some(token), ..attack.clone() }) - now,
            false => now - self.worth_of_attack(&Attack { resist: Some(token), ..attack.clone() }),
        };
        let tokens =
            figure.tokens.iter().filter(|token| token.is_attack() == attacks && !self.overlooks(holder.0));
        // A token that is kept is often lost with its figure.
        ranked(tokens.map(|token| (gain(*token), token))).iter().any(|(gain, token)| {
            *gain > TOKEN / 5.0
                && self.enter(format!("declare {} {token}", if attacks { "spend" } else { "resist" }))
        })
    }

    fn reroll(&self, attack: &Attack, attacks: bool) -> bool {
        let Some((pool, faces)) =
            self.field.pool(attack).ok().zip(attack.faces()).filter(|_| self.habits().rerolls)
        else {
            return false;
        };
        let mut matchup = attack.matchup_now(&pool);
        if !is_light(&matchup) {
            (matchup.rerolls, matchup.turns) = Default::default();
            (matchup.attack_rerolls, matchup.defense_rerolls) =
                (matchup.attack_rerolls.min(2), matchup.defense_rerolls.min(1));
        }
        // More damage than the target can take is no use.
        if attack.missed || attacks && self.field.is_lethal() {
            return false;
        }
        let line_for = |matchup: &Matchup| {
            let own = if attacks { matchup.attack_rerolls } else { matchup.defense_rerolls };
            let advice =
                (own + matchup.rerolls.len() > 0).then(|| best_reroll(matchup, &faces, attacks))?.ok()?;
            (!advice.dice.is_empty())
                .then(|| format!("reroll {}", joined(advice.dice.iter().map(|index| index + 1), ",")))
        };
        let doubts: Vec<_> = pool.assumed.iter().filter(|assumed| assumed.by_attacker == attacks).collect();
        let mut sure = matchup.clone();
        if !doubts.is_empty() {
            let own = if attacks { &mut sure.attack_rerolls } else { &mut sure.defense_rerolls };
            *own = own.saturating_sub(doubts.len());
            sure.rerolls.clear();
        }
        line_for(&sure).is_some_and(|line| self.enter(line))
            || doubts.first().filter(|_| !self.has_positions()).is_some_and(|doubt| {
                let figure = if attacks { attack.attacker } else { attack.target };
                let words = format!("{} lets it reroll, if {}. Is that so?", doubt.name, doubt.condition);
                line_for(&matchup).is_some_and(|line| self.order_if(figure, words, line))
            })
    }
}
