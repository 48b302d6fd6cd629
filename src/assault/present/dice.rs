//! Dice, bonuses and the arithmetic of an attack, in words.

use crate::assault::field::{BonusSource, Modifier, Verdict};
use crate::base::text::{capitalised, joined};
use crate::content::cards::Bonus;
use crate::dice::assault::Die;

pub fn dice_text(faces: &[(Die, usize)]) -> String {
    joined(
        faces.iter().map(|(die, face)| {
            format!("{die} ({})", die.faces().get(*face).copied().unwrap_or_default().describe())
        }),
        ", ",
    )
}

/// `+1 surge (Hidden), +1 block (token)`.
pub fn bonuses_text(bonuses: &[(BonusSource, Bonus)]) -> String {
    let text = |(source, bonus): &(BonusSource, Bonus)| {
        let source = match source {
            BonusSource::Weapon => "weapon".into(),
            BonusSource::Card => "card".into(),
            BonusSource::Target => "target".into(),
            BonusSource::Condition(condition) => capitalised(condition),
            BonusSource::TargetCondition(condition) => format!("target {}", capitalised(condition)),
            BonusSource::Token => "token".into(),
            BonusSource::PaidOff => "paid off".into(),
            BonusSource::Added => "added".into(),
            BonusSource::Named(name) => name.clone(),
        };
        format!("{} ({source})", joined(bonus.phrases(), ", "))
    };
    joined(bonuses.iter().map(text), ", ")
}

/// The sum behind the damage, or the reason for the miss.
pub fn working(verdict: &Verdict) -> String {
    let (totals, accuracy) = (verdict.totals, verdict.totals.accuracy.max(0));
    match verdict.damage {
        None if verdict.out_of_reach => "Miss: the target has moved out of sight or reach".into(),
        None if verdict.foiled => "Miss: an ability makes it miss".into(),
        None if totals.dodge > 0 => "Miss: dodged".into(),
        None => format!("Miss: Accuracy {accuracy} is short of range {}", verdict.range.unwrap_or(0)),
        Some(damage) => {
            let block = totals.block.max(0);
            let blocks = match totals.pierce.clamp(0, block) {
                0 => format!("{block} block"),
                pierce => format!("({block} block - {pierce} Pierce)"),
            };
            let range = verdict
                .range
                .map(|range| format!(" (Accuracy {accuracy}, range {range})"))
                .unwrap_or_default();
            format!("Hit{range}: {} damage - {blocks} = {damage}", totals.damage.max(0))
        }
    }
}

impl Modifier {
    pub fn describe(&self) -> String {
        let numbers = [
            ("Health", self.health),
            ("Endurance", self.endurance),
            ("Speed", self.speed),
            ("attack reroll", self.rerolls),
            ("defense reroll", self.defense_rerolls),
            ("style", -self.style),
        ];
        let mut parts: Vec<String> = numbers
            .iter()
            .filter(|(_, value)| *value != 0)
            .map(|(word, value)| format!("{value:+} {word}"))
            .collect();
        parts.extend(
            self.add
                .iter()
                .map(|die| format!("+{die} die"))
                .chain(self.remove.iter().map(|die| format!("-{die} die"))),
        );
        parts.extend(self.bonus.phrases());
        parts.extend(self.surges.iter().map(|surge| format!("surge for {}", surge.describe())));
        parts.extend(self.weapon.iter().map(|weapon| format!("with {weapon} only")));
        if parts.is_empty() { "nothing".into() } else { joined(parts, ", ") }
    }
}
