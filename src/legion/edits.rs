//! How the table corrects or adds a unit.

use super::unlisted::Profile;
use super::{Context, Legion, Notice, ROUNDS};
use crate::base::text::slug;
use crate::base::{Id, Reason, Refusal, Ruling, Seat, keywords};
use crate::content::legion::{Rank, UnitCard, UnitKind, UnitWeapon};
use crate::dice::legion::{DefenseDie, Face};
use crate::engine::set_number;

pub const MAX_COUNT: i32 = 99;
const MAX_KEYWORDS: usize = 40;

keywords! {
    /// What `set` can change.
    pub enum Value {
        Round = "round",
        Priority = "priority",
        Rank = "rank",
        Kind = "type",
        Minis = "minis",
        Wounds = "wounds",
        Courage = "courage",
        Resilience = "resilience",
        Speed = "speed",
        Points = "points",
        Defense = "defense",
        Surge = "surge",
        DefenseSurge = "defense-surge",
        Keyword = "keyword",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    SetRound(i32),
    SetPriority(Seat),
    /// The log repeats which value it is, and the player's word for it.
    SetOnCard {
        unit: Id,
        edit: CardEdit,
        value: Value,
        as_typed: String,
    },
    AddUnit {
        side: Seat,
        card: Box<UnitCard>,
    },
    AddCustom {
        side: Seat,
        name: String,
        profile: Profile,
    },
    AddUpgrade {
        unit: Id,
        name: String,
    },
    AddWeapon {
        unit: Id,
        weapon: UnitWeapon,
    },
    Sticker {
        unit: Id,
        text: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CardEdit {
    Rank(Rank),
    Kind(UnitKind),
    Minis(i32),
    Wounds(i32),
    Courage(Option<i32>),
    Resilience(Option<i32>),
    Speed(i32),
    Points(i32),
    Defense(DefenseDie),
    Surge(Option<Face>),
    SurgesToBlock(bool),
    ToggleKeyword(String),
}

pub fn defeated_by_edit() -> Ruling {
    Refusal::input(Reason::from("Its wounds would defeat it. Heal it first, or use ").command("defeat", "."))
}

fn edit_card(card: &mut UnitCard, edit: CardEdit) -> Ruling {
    match edit {
        CardEdit::Rank(rank) => card.rank = rank,
        CardEdit::Kind(kind) => card.kind = kind,
        CardEdit::Minis(minis) => card.minis = minis,
        CardEdit::Wounds(wounds) => card.wounds = wounds,
        CardEdit::Courage(courage) => card.courage = courage,
        CardEdit::Resilience(resilience) => card.resilience = resilience,
        CardEdit::Speed(speed) => card.speed = speed,
        CardEdit::Points(points) => card.points = points,
        CardEdit::Defense(die) => card.defense = die,
        CardEdit::Surge(face) => card.surge = face,
        CardEdit::SurgesToBlock(blocks) => card.surges_to_block = blocks,
        CardEdit::ToggleKeyword(keyword) => {
            let count = card.keywords.len();
            card.keywords.retain(|held| !held.eq_ignore_ascii_case(&keyword));
            if card.keywords.len() == count && !keyword.is_empty() {
                if count >= MAX_KEYWORDS {
                    return Refusal::input(format!("A unit has at most {MAX_KEYWORDS} keywords."));
                }
                card.keywords.push(keyword);
            }
        }
    }
    Ok(())
}

impl Legion {
    pub(super) fn edit(&mut self, edit: Edit, cx: &mut Context) -> Ruling {
        match edit {
            Edit::SetRound(round) => set_number("round", &mut self.round, round, 1..=ROUNDS, cx)?,
            Edit::SetPriority(side) => self.give_priority(side, None, cx),
            Edit::SetOnCard { unit, edit, value, as_typed } => {
                let unit = self.unit_mut(unit)?;
                edit_card(&mut unit.card, edit)?;
                if unit.minis() <= 0 {
                    return defeated_by_edit();
                }
                cx.emit(Notice::UnitValueSet { unit: unit.title(), value, as_typed });
            }
            Edit::AddUnit { side, card } => self.add_unit(side, *card, cx)?,
            Edit::AddCustom { side, name, profile: Profile { rank, kind, minis, wounds } } => {
                cx.emit(Notice::OtherNumbersHint);
                self.add_unit(
                    side,
                    UnitCard { rank, kind, minis, wounds, ..UnitCard::by_hand(slug(&name), name) },
                    cx,
                )?;
            }
            Edit::AddUpgrade { unit: id, name } => {
                let unit = self.unit_mut(id)?;
                unit.upgrades.push(name.clone());
                cx.emit(Notice::UpgradeTaken { unit: unit.title(), upgrade: name.clone() });
                self.introduce_upgrade(name, Some(id), cx);
            }
            Edit::AddWeapon { unit, weapon } => self.add_weapon(unit, weapon, cx)?,
            Edit::Sticker { unit, text } => {
                let unit = self.unit_mut(unit)?;
                unit.sticker.clone_from(&text);
                cx.emit(Notice::StickerSet { unit: unit.title(), text });
            }
        }
        Ok(())
    }

    fn add_unit(&mut self, side: Seat, card: UnitCard, cx: &mut Context) -> Ruling {
        cx.require_seat(side, "add to its army")?;
        let id = self.enlist(card, Vec::new(), side, cx)?;
        cx.emit(Notice::UnitAdded { unit: self.unit(id)?.title(), side });
        Ok(())
    }

    /// An attack that the unit has begun without a weapon takes this one.
    fn add_weapon(&mut self, id: Id, weapon: UnitWeapon, cx: &mut Context) -> Ruling {
        let unit = self.unit_mut(id)?;
        unit.card.weapons.retain(|other| slug(&other.name) != slug(&weapon.name));
        unit.card.weapons.insert(0, weapon.clone());
        cx.emit(Notice::WeaponAdded { unit: unit.title(), weapon: weapon.name.clone() });
        let minis = unit.minis();
        let mut attacks = self.attacks.values_mut();
        if let Some(attack) = attacks.find(|attack| {
            attack.attacker == Some(id) && attack.weapons.is_empty() && attack.rolled.is_none()
        }) {
            attack.melee = weapon.melee;
            attack.weapons = vec![(weapon, minis)];
        }
        Ok(())
    }
}
