//! Getting a mission ready from the campaign: open groups, the ally, and what each hero carries (SET-7, SET-9, ALY).

use super::{Campaign, Member, Owned, Source, Stage};
use crate::assault::field::Outfit;
use crate::assault::mission::{
    AllyRule, Mission, MissionSetup, bar_on_copy, bar_on_open_group, can_be_ally, open_slots,
};
use crate::base::text::listed;
use crate::base::{Refusal, Ruling, Seat, names, record};
use crate::content::Library;
use crate::content::cards::{Card, Weapon};
use crate::content::script::{Script, SpectreRule};
use crate::engine::{Call, LogKind};
use std::sync::Arc;

/// The most of each kind of item that a hero takes into a mission.
const LOAD_LIMITS: [(&str, usize); 3] = [("Weapon", 2), ("Armor", 1), ("Equipment", 3)];

record! {
    pub struct Preparation {
        pub script: Arc<Script>,
        pub forced: bool,
        pub threat_level: i32,
        /// `None` until the Imperial player has read it from the book.
        pub open_count: Option<i32>,
        pub open: Vec<String>,
        /// Groups that an Agenda adds, on top of the count.
        pub extra_open: Vec<String>,
        pub ally: Option<String>,
    }
}

fn count_key(script: &Script) -> String {
    format!("open-groups:{}", script.id)
}

impl Campaign {
    pub(super) fn prepare(&mut self, script: &Arc<Script>, forced: bool, call: &mut Call) {
        let last = self.played.last().map(|played| played.threat_level).filter(|_| forced);
        let threat_level = last.or(self.current_row().map(|row| row.threat_level)).unwrap_or(0);
        let open_count = call
            .library
            .remembered
            .get(&count_key(script))
            .and_then(|count| crate::engine::number(count, 0).ok())
            .or(script.open_groups);
        let page = script.page.map(|page| format!(", page {page}")).unwrap_or_default();
        call.log(LogKind::Chapter, format!("{}{page}, at threat level {threat_level}.", script.name));
        self.current_row()
            .filter(|row| !forced && !row.note.is_empty())
            .into_iter()
            .for_each(|row| call.instruct(&row.note));
        if self.needs_spectre(script) && self.possible_allies(script, call.library).is_empty() {
            call.log(
                LogKind::Warning,
                "This mission asks for a Spectre ally, but the heroes have none that it accepts. They may go without, or `force` one.",
            );
        }
        self.choices.clear();
        self.preparation = Some(Preparation {
            script: script.clone(),
            forced,
            threat_level,
            open_count,
            ..Preparation::default()
        });
        self.enter(Stage::Mission, call);
    }

    pub(super) fn needs_spectre(&self, script: &Script) -> bool {
        script.spectre == SpectreRule::Borrowed || (script.spectre == SpectreRule::Fresh && self.is_mini())
    }

    pub(super) fn possible_allies<'a>(&self, script: &Script, library: &'a Library) -> Vec<&'a Arc<Card>> {
        let allowed = |card: &&Arc<Card>| can_be_ally(card) && !script.bars_ally(&card.id);
        let earned = self.allies.iter().filter_map(|id| library.cards.get(id)).filter(allowed);
        if !self.needs_spectre(script) {
            return earned.collect();
        }
        let is_fresh = |card: &&Arc<Card>| {
            script.spectre != SpectreRule::Fresh || !self.allies_brought.contains(&card.id)
        };
        let spectres: Vec<&Arc<Card>> = earned.filter(|card| card.spectre).filter(is_fresh).collect();
        if spectres.is_empty() && script.spectre == SpectreRule::Borrowed {
            return library
                .cards
                .values()
                .filter(|card| card.spectre && self.collection.owns_any(&card.products))
                .filter(allowed)
                .collect();
        }
        spectres
    }

    /// Why a card cannot be one more open group.
    pub(super) fn bar_on_open(
        &self,
        preparation: &Preparation,
        card: &Card,
        library: &Library,
    ) -> Option<String> {
        let script = &preparation.script;
        let used: Vec<Arc<Card>> = script
            .initial
            .iter()
            .chain(&script.reserved)
            .chain(&preparation.open)
            .filter_map(|id| library.cards.get(id).cloned())
            .collect();
        let unowned = (!self.collection.owns_any(&card.products))
            .then(|| format!("{} is not in this campaign's collection.", card.title()));
        let unearned = (card.unique && !self.villains.contains(&card.id))
            .then(|| format!("{} is a villain who has not been earned.", card.name));
        bar_on_open_group(script, card).or(unowned).or(unearned).or_else(|| bar_on_copy(card, &used))
    }

    /// The `prepare` command.
    pub(super) fn change_preparation(&mut self, call: &mut Call) -> Ruling {
        let mut preparation =
            self.preparation.clone().ok_or(Refusal::Input("The mission has already started.".into()))?;
        let what =
            call.words.one_of("thing to prepare", &["open", "drop", "count", "ally", "threat-level"])?;
        call.own(if what == "ally" { Seat::Rebel } else { Seat::Imperial }, "prepare that")?;
        call.audience = matches!(what, "open" | "drop").then_some(Seat::Imperial);
        match what {
            "open" => {
                let card = call.library.card(call.words.word("a card")?)?;
                let bar = self.bar_on_open(&preparation, &card, call.library);
                call.rule(bar.is_none(), bar.unwrap_or_default())?;
                preparation.open.push(card.id.clone());
                let slots = open_slots(preparation.open.iter().filter_map(|id| call.library.cards.get(id)));
                call.rule(
                    preparation.open_count.is_none_or(|count| slots <= count),
                    "That is more open groups than the mission allows.",
                )?;
                call.say(format!("Open group: {}.", card.title()));
            }
            "drop" => {
                let index = names::resolve(
                    call.words.word("a card")?,
                    "open group",
                    preparation.open.iter().zip(0..),
                )?;
                call.say(format!("Put back: {}.", preparation.open.remove(index)));
            }
            "count" => {
                let count = call.words.amount()?;
                preparation.open_count = Some(count);
                call.effects.remember.push((count_key(&preparation.script), count.to_string()));
                call.say(format!("This mission allows {count} open groups."));
            }
            "ally" if call.words.peek().is_some_and(|word| word.eq_ignore_ascii_case("none")) => {
                call.words.next();
                preparation.ally = None;
                call.say("The Rebels bring no ally.");
            }
            "ally" => {
                let card = call.library.card(call.words.word("an ally")?)?;
                let rule = if self.needs_spectre(&preparation.script) {
                    "a Spectre ally that this mission accepts"
                } else {
                    "an earned ally that this mission allows"
                };
                call.rule(
                    self.possible_allies(&preparation.script, call.library).contains(&&card),
                    format!("{} is not {rule}.", card.title()),
                )?;
                call.say(format!("The Rebels will bring {}.", card.title()));
                preparation.ally = Some(card.id.clone());
            }
            _ => crate::engine::common::set_number(what, &mut preparation.threat_level, 0..=20, call)?,
        }
        call.audience = None;
        self.preparation = Some(preparation);
        Ok(())
    }

    pub(super) fn weapon_of<'a>(&'a self, member: &'a Member, card: &Owned) -> Option<&'a Weapon> {
        match card.source {
            Source::Starting => member.hero.weapons.iter().find(|weapon| weapon.name == card.name),
            _ => self.item_of(card)?.weapon.as_ref(),
        }
    }

    /// Where a hero owns more than may be carried, the latest cards go along.
    fn outfit(&self, member: &Member, call: &mut Call) -> Outfit {
        let (mut outfit, mut room, mut left) = (Outfit::default(), LOAD_LIMITS, Vec::new());
        for card in member.cards.iter().rev() {
            let weapon = self.weapon_of(member, card);
            let kind =
                if weapon.is_some() { "Weapon" } else { self.item_of(card).map_or("", |item| &item.kind) };
            match room.iter_mut().find(|(limited, _)| *limited == kind) {
                _ if card.stowed => left.push(&card.name),
                Some((_, 0)) => left.push(&card.name),
                slot => {
                    slot.into_iter().for_each(|(_, room)| *room -= 1);
                    outfit.weapons.extend(weapon.cloned());
                    outfit.cards.push((card.name.clone(), card.effect.clone()));
                }
            }
        }
        if !left.is_empty() {
            call.say(format!("{} leaves {} behind.", member.hero.name, listed(left, "and")));
        }
        outfit
    }

    pub(super) fn start_mission(&mut self, call: &mut Call) -> Ruling {
        call.own(Seat::Imperial, "start the mission, once its open groups are picked")?;
        let Some(preparation) = self.preparation.take() else { return Ok(()) };
        let (library, script) = (call.library, &preparation.script);
        let compulsory =
            self.possible_allies(script, library).into_iter().find(|_| self.needs_spectre(script)).cloned();
        if let (None, Some(spectre)) = (&preparation.ally, &compulsory) {
            call.needs_consent(Seat::Rebel, "picks the Spectre ally for the Rebels");
            call.say(format!(
                "This mission needs a Spectre ally, and none was picked, so {} comes.",
                spectre.name
            ));
        }
        let cards = |ids: &[String]| ids.iter().map(|id| library.card(id)).collect::<Ruling<Vec<_>>>();
        let setup = MissionSetup {
            script: self.with_earnable_allies(script, library),
            heroes: self.team.values().map(|member| member.hero.clone()).collect(),
            threat_level: preparation.threat_level,
            open: [cards(&preparation.open)?, cards(&preparation.extra_open)?].concat(),
            ally: preparation.ally.as_ref().map(|id| library.card(id)).transpose()?.or(compulsory),
            ally_rule: if self.log.staged_allies { AllyRule::Lothal } else { AllyRule::Standard },
            outfits: self.team.values().map(|member| self.outfit(member, call)).collect(),
            in_mini_campaign: self.is_mini(),
        };
        self.allies_brought.extend(setup.ally.iter().map(|card| card.id.clone()));
        self.missions.insert(i32::from(preparation.forced), Mission::begin(&setup, call)?);
        self.stage_id = call.fresh_id();
        Ok(())
    }
}
