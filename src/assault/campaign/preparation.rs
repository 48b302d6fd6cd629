//! Getting a mission ready from the campaign: open groups, the ally, and what each hero carries (SET-7, SET-9, ALY).

use super::{Campaign, FORCED, IN_ROW, Member, Notice, Stage};
use crate::assault::field::Outfit;
use crate::assault::mission::{
    self, AllyRule, Mission, MissionSetup, Past, bar_on_copy, bar_on_open_group, can_be_ally, open_slots,
};
use crate::assault::{Context, Event};
use crate::base::text::capitalised;
use crate::base::{Refusal, Ruling, Seat, number, record};
use crate::content::Library;
use crate::content::cards::Card;
use crate::content::script::{MissionKind, Script, SpectreRule};
use crate::engine::set_number;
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
        /// The guess that is proposed until then. A released save has none.
        pub usual_count: Option<i32>,
        pub open: Vec<String>,
        /// Groups that an Agenda adds, on top of the count.
        pub extra_open: Vec<String>,
        pub ally: Option<String>,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum PreparationEdit {
    Open(Arc<Card>),
    /// An index into the open groups.
    Drop(usize),
    Count(i32),
    Ally(Option<Arc<Card>>),
    ThreatLevel(i32),
    /// Takes the usual number of open groups, where none is known.
    UsualCount,
    Outline(bool),
}

pub const START_THE_MISSION: &str = "start the mission, once its open groups are picked";

fn count_key(script: &Script) -> String {
    format!("open-groups:{}", script.id)
}

impl Campaign {
    pub(super) fn prepare(&mut self, script: &Arc<Script>, forced: bool, cx: &mut Context) {
        let last = self.played.last().map(|played| played.threat_level).filter(|_| forced);
        let threat_level = last.or(self.current_row().map(|row| row.threat_level)).unwrap_or(0);
        let open_count = cx
            .library
            .remembered
            .get(&count_key(script))
            .and_then(|count| number(count, 0).ok())
            .or(script.open_groups);
        cx.emit(Event::MissionChosen {
            mission: script.id.clone(),
            name: script.name.clone(),
            page: script.page,
            threat_level,
        });
        if let Some(row) = self.current_row().filter(|row| !forced && !row.note.is_empty()) {
            cx.emit(Notice::RowNote(row.note.clone()));
        }
        if self.needs_spectre(script) && self.possible_allies(script, cx.library).is_empty() {
            cx.emit(Notice::NoSpectreAvailable);
        }
        self.choices.clear();
        self.preparation = Some(Preparation {
            script: cx.library.whole(script),
            forced,
            threat_level,
            open_count,
            usual_count: open_count.is_none().then(|| script.usual_open_groups(cx.library)),
            ..Preparation::default()
        });
        self.enter(Stage::Mission, cx);
    }

    pub(super) fn needs_spectre(&self, script: &Script) -> bool {
        script.spectre == SpectreRule::Borrowed || (script.spectre == SpectreRule::Fresh && self.is_mini())
    }

    pub(super) fn possible_allies<'a>(&self, script: &Script, library: &'a Library) -> Vec<&'a Arc<Card>> {
        let allowed = |card: &&Arc<Card>| can_be_ally(card) && !script.bars_ally(&card.id);
        let earned = self.allies.iter().filter_map(|id| library.cards().get(id)).filter(allowed);
        if !self.needs_spectre(script) {
            return earned.collect();
        }
        let is_fresh = |card: &&Arc<Card>| {
            script.spectre != SpectreRule::Fresh || !self.allies_brought.contains(&card.id)
        };
        let spectres: Vec<&Arc<Card>> = earned.filter(|card| card.spectre).filter(is_fresh).collect();
        if spectres.is_empty() && script.spectre == SpectreRule::Borrowed {
            return library
                .cards()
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
            .filter_map(|id| library.cards().get(id).cloned())
            .collect();
        let unowned = (!self.collection.owns_any(&card.products))
            .then(|| format!("{} is not in this campaign's collection.", card.title()));
        let unearned = (card.unique && !self.villains.contains(&card.id))
            .then(|| format!("{} is a villain who has not been earned.", card.name));
        bar_on_open_group(script, card).or(unowned).or(unearned).or_else(|| bar_on_copy(card, &used))
    }

    pub(super) fn preparation(&self) -> Ruling<&Preparation> {
        self.preparation.as_ref().ok_or(Refusal::Input("The mission has already started.".into()))
    }

    pub(super) fn edit_preparation(&mut self, edit: PreparationEdit, cx: &mut Context) -> Ruling {
        let mut preparation = self.preparation()?.clone();
        let owner = if matches!(edit, PreparationEdit::Ally(_)) { Seat::Rebel } else { Seat::Imperial };
        cx.require_seat(owner, "prepare that")?;
        match edit {
            PreparationEdit::Open(card) => {
                cx.in_secret(owner, |cx| self.pick_open_group(&mut preparation, &card, cx))?
            }
            PreparationEdit::Drop(index) if index >= preparation.open.len() => {
                return Refusal::input("There is no such open group.");
            }
            PreparationEdit::Drop(index) => {
                cx.whisper(owner, Notice::OpenGroupDropped { id: preparation.open.remove(index) })
            }
            PreparationEdit::Count(count) => {
                preparation.open_count = Some(count);
                cx.remember(count_key(&preparation.script), count.to_string());
                cx.emit(Notice::OpenGroupsAllowed(count));
            }
            PreparationEdit::UsualCount => {
                let count = preparation.script.usual_open_groups(cx.library);
                preparation.open_count = Some(count);
                cx.emit(Notice::OpenGroupsAllowed(count));
            }
            PreparationEdit::Outline(outlines) => {
                self.outlines = outlines;
                cx.emit(Notice::OutlinesSet(outlines));
            }
            PreparationEdit::Ally(ally) => {
                if let Some(card) = &ally {
                    self.check_ally(&preparation.script, card, cx)?;
                }
                cx.emit(Notice::AllyPicked(ally.as_ref().map(|card| card.title())));
                preparation.ally = ally.map(|card| card.id.clone());
            }
            PreparationEdit::ThreatLevel(level) => {
                set_number("threat level", &mut preparation.threat_level, level, 0..=20, cx)?
            }
        }
        self.preparation = Some(preparation);
        Ok(())
    }

    fn pick_open_group(&self, preparation: &mut Preparation, card: &Card, cx: &mut Context) -> Ruling {
        cx.require_no_bar(self.bar_on_open(preparation, card, cx.library))?;
        preparation.open.push(card.id.clone());
        let slots =
            open_slots(preparation.open.iter().filter_map(|id| cx.library.cards().get(id)), cx.library);
        match preparation.open_count.filter(|count| slots > *count) {
            // A list of commands may be older than our count, which only a fan source gives.
            Some(limit)
                if preparation.script.is_adapted()
                    && !cx.actor.at_dashboard
                    && preparation.script.open_groups == Some(limit) =>
            {
                cx.emit(mission::Notice::ManyOpenGroups { limit })
            }
            excess => {
                cx.require_rule(excess.is_none(), "That is more open groups than the mission allows.")?
            }
        }
        cx.emit(Notice::OpenGroupPicked { card: card.title() });
        Ok(())
    }

    fn check_ally(&self, script: &Script, card: &Arc<Card>, cx: &mut Context) -> Ruling {
        let rule = if self.needs_spectre(script) {
            "a Spectre ally that this mission accepts"
        } else {
            "an earned ally that this mission allows"
        };
        cx.require_rule(
            self.possible_allies(script, cx.library).contains(&card),
            format!("{} is not {rule}.", card.title()),
        )
    }

    /// Where a hero owns more than may be carried, the latest cards go along.
    fn outfit(&self, member: &Member, cx: &mut Context) -> Outfit {
        let (mut outfit, mut room, mut left) = (Outfit::default(), LOAD_LIMITS, Vec::new());
        for card in member.cards.iter().rev() {
            let weapon = self.weapon_of(member, card, cx.library);
            let kind = match (weapon, self.item_of(card)) {
                (Some(_), _) => "Weapon".into(),
                (None, Some(item)) => item.kind.clone(),
                (None, None) => self
                    .text_of(member, &card.name, cx.library)
                    .and_then(|text| text.gear)
                    .map(capitalised)
                    .unwrap_or_default(),
            };
            match room.iter_mut().find(|(limited, _)| *limited == kind) {
                _ if card.stowed => left.push(card.name.clone()),
                Some((_, 0)) => left.push(card.name.clone()),
                slot => {
                    if let Some((_, room)) = slot {
                        *room -= 1;
                    }
                    outfit.weapons.extend(weapon.cloned());
                    outfit.mounts.extend(card.on.clone().map(|weapon| (card.name.clone(), weapon)));
                    outfit.cards.push((card.name.clone(), card.effect.clone()));
                }
            }
        }
        if !left.is_empty() {
            cx.emit(Notice::LeftBehind { hero: member.hero.name.clone(), cards: left });
        }
        outfit
    }

    /// A threat mission gives the Empire a Bane while it is in play, and the heroes a Boon if they win it.
    fn past(&self, library: &Library) -> Past {
        let is_threat =
            |id: &String| library.missions().get(id).is_some_and(|script| script.kind == MissionKind::Threat);
        let won = self.played.iter().filter(|played| played.winner == Seat::Rebel);
        let won: Vec<String> = won.map(|played| played.mission.id.clone()).collect();
        Past {
            boons: won.iter().filter(|id| is_threat(id)).count() as i32,
            banes: self.active.iter().filter(|active| is_threat(&active.id)).count() as i32,
            won,
        }
    }

    pub(super) fn start_mission(&mut self, cx: &mut Context) -> Ruling {
        cx.require_seat(Seat::Imperial, START_THE_MISSION)?;
        let Some(preparation) = self.preparation.take() else { return Ok(()) };
        let (library, script) = (cx.library, &preparation.script);
        let compulsory =
            self.possible_allies(script, library).into_iter().find(|_| self.needs_spectre(script)).cloned();
        if let (None, Some(spectre)) = (&preparation.ally, &compulsory) {
            cx.needs_consent(Seat::Rebel, "picks the Spectre ally for the Rebels");
            cx.emit(Notice::SpectreChosen { ally: spectre.name.clone() });
        }
        let cards = |ids: &[String]| ids.iter().map(|id| library.card(id)).collect::<Ruling<Vec<_>>>();
        let setup = MissionSetup {
            script: self.with_earnable_allies(script, library),
            heroes: self.team.values().map(|member| member.hero.clone()).collect(),
            threat_level: preparation.threat_level,
            open: [cards(&preparation.open)?, cards(&preparation.extra_open)?].concat(),
            ally: preparation.ally.as_ref().map(|id| library.card(id)).transpose()?.or(compulsory),
            ally_rule: if self.log.staged_allies { AllyRule::Lothal } else { AllyRule::Standard },
            outfits: self.team.values().map(|member| self.outfit(member, cx)).collect(),
            in_mini_campaign: self.is_mini(),
            side_cards: self.side_cards(library),
            upgrades: Vec::new(),
            is_format_1: !self.knows_abilities,
            past: Some(self.past(library)),
            is_outline: self.outlines,
            difficulty: None,
            // A mission of the table's own may have no map.
            has_board: self.has_board && library.map(&script.id).is_some(),
        };
        self.allies_brought.extend(setup.ally.iter().map(|card| card.id.clone()));
        let key = if preparation.forced { FORCED } else { IN_ROW };
        self.missions.insert(key, Mission::begin(&setup, self.rival, cx)?);
        self.stage_id = cx.fresh_id();
        Ok(())
    }
}
