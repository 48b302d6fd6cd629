//! The attacks whose odds are timed.

use crate::assault::field::{Fighter, Trial};
use crate::content::Library;
use crate::dice::assault::Die::{self, Black, Blue, Green, Red, White, Yellow};
use crate::dice::assault::Symbols;
use crate::dice::odds::{self, Matchup, SurgeOption, enumeration};

/// An attack with three surge abilities: +2 damage, Pierce 2 and +2 Accuracy.
pub struct Case(Matchup);

impl Case {
    fn new(attack: &[Die], defense: &[Die], distance: i32, rerolls: (usize, usize)) -> Case {
        let none = Symbols::default();
        let gains =
            [Symbols { damage: 2, ..none }, Symbols { pierce: 2, ..none }, Symbols { accuracy: 2, ..none }];
        Case(Matchup {
            attack: attack.to_vec(),
            defense: defense.to_vec(),
            bonus: none,
            surges: gains.map(|gives| SurgeOption { cost: 1, gives }).to_vec(),
            distance,
            attack_rerolls: rerolls.0,
            defense_rerolls: rerolls.1,
            ..Matchup::default()
        })
    }

    pub fn three_dice() -> Case {
        Case::new(&[Blue, Green], &[Black], 3, (0, 0))
    }

    pub fn four_dice() -> Case {
        Case::new(&[Blue, Green, Yellow], &[White], 4, (1, 1))
    }

    pub fn six_dice() -> Case {
        Case::new(&[Red, Yellow, Green, Blue], &[Black, White], 4, (1, 0))
    }

    pub fn nine_dice() -> Case {
        Case::new(&[Red, Yellow, Yellow, Green, Blue, Blue], &[Black, White, White], 6, (2, 2))
    }

    /// The heaviest found among those that four heroes' cards can make together: seven dice with four rerolls, one of
    /// them particular, against three with one.
    pub fn heaviest_from_cards() -> super::Outcome<Case> {
        let library = Library::shipped();
        let cards = |ids: &[&str]| {
            ids.iter().map(|id| library.card_to_give(id, |_| true)).collect::<Result<Vec<_>, _>>()
        };
        let trial = Trial {
            attacker: Fighter::Hero(library.hero("onar-koma")?),
            defender: Fighter::Card(library.card("darth-vader")?),
            weapon: library.items().get("t-21").and_then(|item| item.weapon.clone()),
            with: cards(&[
                "dont-make-me-hurt-you",
                "mandalorian-helmet",
                "combat-vambrace",
                "extra-ammunition",
                "force-adept",
                "adrenal-vapor",
                "coordinated-attack",
            ])?,
            against: cards(&["cloaking-device"])?,
            dice: vec![Green],
            range: 5,
        };
        Ok(Case(trial.matchup(&library)?))
    }

    pub fn distribution(&self) -> Option<Vec<f64>> {
        odds::odds(&self.0).ok().map(|odds| odds.distribution)
    }

    pub fn enumerated_distribution(&self) -> Vec<f64> {
        enumeration::odds(&self.0).distribution
    }
}
