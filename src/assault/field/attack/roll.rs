//! Dice: faces read off the table, totals, the app's own rolls, and rerolls (ATK-2, ATK-3).

use super::{Attack, Say, Thrown};
use crate::assault::field::Field;
use crate::base::text::joined;
use crate::base::{Refusal, Ruling, names};
use crate::content::cards::{Bonus, Condition};
use crate::content::heroes::StyleUse;
use crate::dice::assault::{Die, Symbols};
use crate::engine::{Call, number};
use rand::RngExt;

/// The index of a random face.
pub fn throw(call: &mut Call) -> usize {
    call.dice().random_range(0..6)
}

pub fn symbols_text(symbols: Symbols) -> String {
    let Symbols { damage, surge, accuracy, block, evade, dodge, .. } = symbols;
    let shown = [
        (damage, "damage"),
        (surge, "surge"),
        (accuracy, "accuracy"),
        (block, "block"),
        (evade, "evade"),
        (dodge, "dodge"),
    ];
    let text = joined(
        shown.iter().filter(|(count, _)| *count != 0).map(|(count, word)| format!("{count} {word}")),
        ", ",
    );
    if text.is_empty() { "blank".into() } else { text }
}

pub fn dice_text(faces: &[(Die, usize)]) -> String {
    joined(
        faces.iter().map(|(die, face)| {
            format!("{die} ({})", symbols_text(die.faces().get(*face).copied().unwrap_or_default()))
        }),
        ", ",
    )
}

/// Reads `damage=3 surge=1`, with or without the signs.
pub fn read_totals(call: &mut Call) -> Ruling<Symbols> {
    let mut totals = Bonus::default();
    let mut words = call.words.rest().split([' ', '=', ',', '"']).filter(|word| !word.is_empty());
    while let Some(word) = words.next() {
        let word = names::resolve(
            word,
            "symbol",
            ["damage", "surge", "accuracy", "block", "evade", "dodge"].map(|word| (word, word)),
        )?;
        let count =
            number(words.next().ok_or_else(|| Refusal::Input(format!("Say how many: {word}=2.")))?, 0)?;
        totals.amount_mut(word).into_iter().for_each(|slot| *slot = count);
    }
    Ok(totals.symbols())
}

impl Attack {
    pub(super) fn rerolls_used(&self, attacking: bool) -> i32 {
        self.dice.iter().filter(|thrown| thrown.rerolled && thrown.die.is_attack() == attacking).count()
            as i32
    }

    /// Rolls every die that has no face yet.
    fn throw_rest(&mut self, call: &mut Call) {
        let faces: Vec<(Die, usize)> = self
            .dice
            .iter_mut()
            .filter(|thrown| thrown.face.is_none())
            .map(|thrown| (thrown.die, *thrown.face.insert(throw(call))))
            .collect();
        call.say(format!("Rolled: {}.", dice_text(&faces)));
        self.app_rolled = true;
    }
}

impl Field {
    /// Fixes the pool, if no result is in yet.
    fn begin_rolling(&self, attack: &mut Attack, call: &mut Call) -> Ruling {
        attack.surges = None;
        if attack.has_begun_rolling() {
            return Ok(());
        }
        if attack.token_say != Say::None && self.own(attack.target, "", call).is_err() {
            return Err(Refusal::Seat(
                "The defender may spend a power token first. `done` asks them.".into(),
            ));
        }
        if self.demand(attack).is_some() && attack.pays.is_none() {
            self.own(attack.target, "answer the attacker's demand, which comes first", call)?;
        }
        attack.token_say = Say::None;
        attack.focused = self.figure(attack.attacker)?.has(Condition::Focused);
        attack.dice =
            self.pool(attack)?.dice.into_iter().map(|die| Thrown { die, ..Thrown::default() }).collect();
        attack.totals = attack.dice.is_empty().then(Symbols::default);
        Ok(())
    }

    pub(super) fn enter_faces(&self, attack: &mut Attack, call: &mut Call) -> Ruling {
        self.begin_rolling(attack, call)?;
        loop {
            let face = call.words.positive()?;
            let next = attack
                .dice
                .iter_mut()
                .find(|thrown| thrown.face.is_none())
                .filter(|_| attack.totals.is_none());
            match next {
                None => return Refusal::input("Every die is in. To change one, reroll it."),
                Some(_) if face > 6 => return Refusal::input("A die has faces 1 to 6."),
                Some(thrown) => thrown.face = Some(face as usize - 1),
            }
            if call.words.peek().is_none() {
                return Ok(());
            }
        }
    }

    pub(super) fn enter_totals(&self, attack: &mut Attack, call: &mut Call) -> Ruling {
        call.rule(!attack.app_rolled, "Holotable has rolled these dice, so its roll stands.")?;
        self.begin_rolling(attack, call)?;
        attack.totals = Some(read_totals(call)?);
        Ok(())
    }

    pub(super) fn roll(&self, attack: &mut Attack, call: &mut Call) -> Ruling {
        if attack.rolled().is_some() {
            return Refusal::input("The dice are already rolled.");
        }
        self.begin_rolling(attack, call)?;
        attack.throw_rest(call);
        Ok(())
    }

    pub(super) fn reroll(&self, attack: &mut Attack, call: &mut Call) -> Ruling {
        if attack.totals.is_some() || attack.rolled().is_none() {
            return Refusal::input(
                "Rerolls need every die's face. With totals, reroll on the table and enter the new totals.",
            );
        }
        let pool = self.pool(attack)?;
        for position in call.words.list("a die's number", |word| number(word, 1))? {
            let Some(thrown) = attack.dice.get(position as usize - 1) else {
                return Refusal::input(format!("The dice are numbered 1 to {}.", attack.dice.len()));
            };
            let attacking = thrown.die.is_attack();
            let (owner, allowed) = if attacking {
                (attack.attacker, pool.rerolls)
            } else {
                (attack.target, pool.defense_rerolls)
            };
            self.own(owner, "reroll that die", call)?;
            call.rule(!thrown.rerolled, "Each die is rerolled at most once in an attack.")?;
            call.rule(
                attack.rerolls_used(attacking) < allowed,
                format!("{} has no reroll left that Holotable knows of.", self.figure(owner)?.title),
            )?;
            call.rule(
                !attacking || attack.rerolls_used(false) == 0,
                "The attacker rerolls before the defender does.",
            )?;
            call.say(format!("The {} die is rerolled.", thrown.die));
            attack.dice[position as usize - 1] = Thrown { die: thrown.die, face: None, rerolled: true };
        }
        attack.surges = None;
        if attack.app_rolled {
            attack.throw_rest(call);
        }
        Ok(())
    }

    /// The `modify` command. A die that is added after the roll is rolled by itself.
    pub(super) fn modify(&self, attack: &mut Attack, call: &mut Call) -> Ruling {
        let mut change = crate::assault::field::modifier::Modifier::default();
        let text = call.words.rest();
        change.change(text)?;
        if text.is_empty()
            || (change.health, change.endurance, change.speed, &change.weapon) != (0, 0, 0, &None)
        {
            return Refusal::input(
                "Name dice, symbols or rerolls, as in `modify add red damage +1`. For Health and the like, use `modifier`.",
            );
        }
        attack.extra.change(text)?;
        match (std::mem::take(&mut attack.extra.bonus.cleave), attack.cleaves.last_mut()) {
            (less @ ..0, Some(latest)) => *latest += less,
            (cleave, _) => attack.cleaves.push(cleave),
        }
        attack.cleaves.retain(|cleave| *cleave > 0);
        let style =
            self.style_spender(attack).and_then(|id| self.figures.get(&id)).map_or(0, |hero| hero.style);
        call.rule(
            change.style == 0 || (0..=style).contains(&attack.extra.style),
            format!("There is {style} style to spend."),
        )?;
        if attack.has_begun_rolling() && attack.totals.is_none() {
            attack.dice.extend(change.add.iter().map(|die| Thrown { die: *die, ..Thrown::default() }));
            for die in &change.remove {
                if let Some(index) = attack.dice.iter().rposition(|thrown| thrown.die == *die) {
                    attack.dice.remove(index);
                }
            }
        }
        attack.surges = None;
        call.say(format!("This attack gets {}.", change.describe()));
        Ok(())
    }

    /// What a style token could buy in this attack, if there is one left to spend.
    pub(super) fn style_uses(&self, attack: &Attack) -> Vec<&StyleUse> {
        let Some(id) = self.style_spender(attack) else { return Vec::new() };
        let spender = self.figures.get(&id).filter(|hero| hero.style > attack.extra.style);
        let uses = spender.and_then(|hero| self.hero_of(hero)).into_iter().flat_map(|hero| &hero.style_uses);
        uses.filter(|style| (style.defending, style.ranged) == (id == attack.target, attack.weapon.ranged))
            .collect()
    }

    pub(super) fn style_spender(&self, attack: &Attack) -> Option<crate::base::Id> {
        [attack.attacker, attack.target].into_iter().find(|id| self.style_supply(*id) > 0)
    }
}
