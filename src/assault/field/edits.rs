//! How the table overrules the program: hand-set values, extra figures, and marks.

use super::{Field, Figure, HeroState, Notice};
use crate::assault::{Cause, Context};
use crate::base::text::slug;
use crate::base::{Id, Refusal, Ruling, Seat, keywords};
use crate::content::cards::Card;
use std::sync::Arc;

keywords! {
    /// What `set` can change on a figure.
    pub enum Stat {
        Health = "health",
        Damage = "damage",
        Endurance = "endurance",
        Strain = "strain",
        Speed = "speed",
        State = "state",
    }
}

impl Stat {
    pub fn is_for_heroes(self) -> bool {
        matches!(self, Stat::Endurance | Stat::Strain | Stat::State)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    AddGroup {
        card: Arc<Card>,
        side: Seat,
    },
    /// A figure with no card of its own. The id of this one is only a proposal.
    AddCustom {
        card: Box<Card>,
        side: Seat,
    },
    AddObject(Box<Figure>),
    SetNumber {
        figures: Vec<Id>,
        stat: Stat,
        number: i32,
    },
    SetState {
        heroes: Vec<Id>,
        state: HeroState,
    },
    /// An empty text removes each of these three.
    Sticker {
        group: Id,
        text: String,
    },
    Mark {
        figure: Id,
        text: String,
    },
    Remind {
        ability: String,
        text: String,
    },
}

pub fn reminder_key(ability: &str) -> String {
    format!("reminder:{}", slug(ability))
}

impl Field {
    pub(super) fn edit(&mut self, edit: Edit, cx: &mut Context) -> Ruling {
        match edit {
            Edit::AddGroup { card, side } => self.enlist(&card, side, cx)?,
            Edit::AddCustom { mut card, side } => {
                // An id that means another card would make the two share their numbers.
                while self
                    .cards
                    .get(&card.id)
                    .or(cx.library.cards().get(&card.id))
                    .is_some_and(|known| **known != *card)
                {
                    card.id.push_str("-custom");
                }
                self.enlist(&card.into(), side, cx)?;
            }
            Edit::AddObject(object) => {
                let id = self.add_object(*object, cx)?;
                let object = self.figure(id)?;
                cx.emit(Notice::ObjectAdded { object: object.title.clone(), health: object.health });
            }
            Edit::SetNumber { figures, stat, number } => {
                figures.into_iter().try_for_each(|id| self.set_stat(id, stat, number, cx))?
            }
            Edit::SetState { heroes, state } => {
                for hero in heroes {
                    self.require_stat(hero, Stat::State)?;
                    self.set_hero_state(hero, state, Cause::Table, cx)?;
                }
            }
            Edit::Sticker { group, text } => {
                let group = self.group_mut(group)?;
                group.sticker.clone_from(&text);
                cx.emit(Notice::StickerSet { group: group.title.clone(), text });
            }
            Edit::Mark { figure, text } => {
                let figure = self.figure_mut(figure)?;
                figure.mark.clone_from(&text);
                cx.emit(Notice::MarkSet { figure: figure.title.clone(), text });
            }
            Edit::Remind { ability, text } => {
                cx.remember(reminder_key(&ability), text.clone());
                self.reminders.insert(reminder_key(&ability), text.clone());
                cx.emit(Notice::ReminderSet { ability, text });
            }
        }
        Ok(())
    }

    fn enlist(&mut self, card: &Arc<Card>, side: Seat, cx: &mut Context) -> Ruling {
        cx.require_seat(side, "add to its forces")?;
        let id = self.add_group(card, side, cx)?;
        cx.emit(Notice::GroupAdded { group: self.group(id)?.title.clone(), side });
        Ok(())
    }

    pub(super) fn remove(&mut self, id: Id, cx: &mut Context) -> Ruling {
        let figure = self.figure(id)?;
        if figure.is_hero() {
            return Refusal::input("Heroes stay listed. To withdraw one, change its state with `set`.");
        }
        cx.emit(Notice::Removed { figure: figure.title.clone() });
        self.take_off(id);
        Ok(())
    }

    fn require_stat(&self, id: Id, stat: Stat) -> Ruling {
        let figure = self.figure(id)?;
        if stat.is_for_heroes() && !figure.is_hero() {
            return Refusal::input(format!("Only heroes have {stat}, and {} is not one.", figure.title));
        }
        Ok(())
    }

    fn set_stat(&mut self, id: Id, stat: Stat, number: i32, cx: &mut Context) -> Ruling {
        self.require_stat(id, stat)?;
        let figure = self.figure_mut(id)?;
        cx.emit(Notice::StatSet { figure: figure.title.clone(), stat, number });
        match stat {
            Stat::Health => self.set_health(id, number, Cause::Table, cx)?,
            Stat::Endurance => self.set_endurance(id, number)?,
            Stat::Damage => {
                figure.damage = number;
                let health = figure.health;
                self.set_health(id, health, Cause::Table, cx)?;
            }
            Stat::Strain if number > figure.endurance => {
                return Refusal::input(format!(
                    "{} holds at most {} strain. Set the Endurance first.",
                    figure.title, figure.endurance
                ));
            }
            Stat::Strain => figure.strain = number,
            Stat::Speed => figure.speed = number,
            Stat::State => return Refusal::input("A hero's state is not a number."),
        }
        Ok(())
    }
}
