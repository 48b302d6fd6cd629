//! Setting a campaign up (CMP-1, AGN-1, SID-1, MIN-1, MIN-2).

use super::{Campaign, Listed, Member, Owned, Source, Stage};
use crate::assault::mission::check_heroes;
use crate::base::text::{listed, slug};
use crate::base::{Refusal, Ruling, Seat};
use crate::content::Library;
use crate::content::campaigns::{CampaignLog, ImperialClass};
use crate::content::collection::Collection;
use crate::content::heroes::Hero;
use crate::content::script::{MissionKind, Script};
use crate::engine::{Call, LogKind};
use rand::seq::SliceRandom;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub const AGENDA_SETS: usize = 6;
/// The box that every campaign needs.
const BASE_PRODUCT: &str = "core";

#[derive(Clone, Debug, Default)]
pub struct CampaignSetup {
    pub log: Arc<CampaignLog>,
    pub heroes: Vec<Arc<Hero>>,
    pub class: Arc<ImperialClass>,
    pub collection: Collection,
    /// Agenda sets and green side missions, by id. Any that are lacking are drawn.
    pub agenda_sets: Vec<String>,
    pub green: Vec<String>,
    /// The group has played part of it already, on paper.
    pub joining: bool,
}

impl Listed {
    pub fn of(script: &Script) -> Listed {
        Listed { id: script.id.clone(), name: script.name.clone(), page: script.page }
    }
}

impl CampaignSetup {
    pub fn save_name(&self) -> &str {
        &self.log.id
    }

    /// The group's collection, with the boxes that this campaign cannot be played without.
    pub fn owned(&self) -> Collection {
        let mut owned = self.collection.clone();
        if !owned.0.is_empty() {
            owned.0.extend([BASE_PRODUCT.into(), self.log.id.clone()]);
        }
        owned
    }

    fn is_in_period(&self, script: &Script) -> bool {
        self.log
            .period
            .zip(script.period)
            .is_none_or(|(period, (first, last))| (first..=last).contains(&period))
    }

    /// Each Agenda set by id, with its name and what bars it, if anything.
    pub fn agenda_sets(&self, library: &Library) -> BTreeMap<String, (String, Option<String>)> {
        let (owned, mut sets) = (self.owned(), BTreeMap::new());
        for agenda in library.agendas.values() {
            let lacking = agenda
                .products
                .iter()
                .find(|product| !owned.owns(product))
                .map(|product| format!("needs {product}"));
            let mission = agenda.mission.as_ref().and_then(|id| library.missions.get(id));
            let bar = lacking.or(mission
                .filter(|script| !self.is_in_period(script))
                .map(|_| "is set in another time period".into()));
            let (_, known) = sets.entry(slug(&agenda.set)).or_insert((agenda.set.clone(), None));
            *known = known.take().or(bar);
        }
        sets
    }

    pub fn side_missions<'a>(&self, kind: MissionKind, library: &'a Library) -> Vec<&'a Arc<Script>> {
        let owned = self.owned();
        library
            .missions
            .values()
            .filter(|script| script.kind == kind && owned.owns(&script.product) && self.is_in_period(script))
            .collect()
    }
}

/// The allies that a green mission rewards. A free choice clashes with nothing, which is the Spectre exception.
fn named_allies<'a>(script: &'a Script, library: &Library) -> BTreeSet<&'a String> {
    script.rewards.rebel_win.allies.iter().filter(|ally| library.cards.contains_key(*ally)).collect()
}

impl Campaign {
    pub fn start(setup: &CampaignSetup, call: &mut Call) -> Ruling<Campaign> {
        check_heroes(&setup.heroes, call)?;
        let collection = setup.owned();
        let items: BTreeMap<_, _> = call
            .library
            .items
            .iter()
            .filter(|(_, item)| collection.owns(&item.product))
            .map(|(id, item)| (id.clone(), item.clone()))
            .collect();
        let member = |hero: &Arc<Hero>| {
            let weapons = hero.weapons.iter().map(|weapon| Owned {
                name: weapon.name.clone(),
                source: Source::Starting,
                ..Owned::default()
            });
            Member { hero: hero.clone(), xp: 0, cards: weapons.collect() }
        };
        let mut campaign = Campaign {
            log: setup.log.clone(),
            team: (0..).zip(setup.heroes.iter().map(member)).collect(),
            item_deck: items.keys().cloned().collect(),
            items,
            collection,
            class: setup.class.clone(),
            imperial_cards: setup
                .class
                .cards
                .iter()
                .filter(|card| card.xp == 0)
                .map(|card| card.name.clone())
                .collect(),
            ..Campaign::default()
        };
        call.log(LogKind::Chapter, format!("{}: the campaign begins.", setup.log.name));
        call.say(format!(
            "Heroes: {}. Imperial class: {}.",
            listed(setup.heroes.iter().map(|hero| &hero.name), "and"),
            setup.class.name
        ));
        campaign.build_agenda_deck(setup, call)?;
        if !campaign.is_mini() {
            campaign.build_side_deck(setup, call)?;
        }
        if setup.joining {
            campaign.enter(Stage::PaperLog, call);
            return Ok(campaign);
        }
        if let Some(start) = &setup.log.head_start {
            campaign.team.values_mut().for_each(|member| member.xp = start.hero_xp);
            campaign.credits = start.credits_per_hero * setup.heroes.len() as i32;
            campaign.imperial_xp = start.imperial_xp.unwrap_or(0);
            campaign.upgrade_due = Some(start.tiers.clone());
            call.say(format!(
                "Each hero starts with {} XP. Credits: {} x {} = {}.",
                start.hero_xp,
                setup.heroes.len(),
                start.credits_per_hero,
                campaign.credits
            ));
            if start.imperial_xp.is_none() {
                campaign.put(super::flow::Query::StartingXp, call);
            }
        }
        campaign.advance(call)?;
        Ok(campaign)
    }

    fn build_agenda_deck(&mut self, setup: &CampaignSetup, call: &mut Call) -> Ruling {
        call.audience = Some(Seat::Imperial);
        let sets = setup.agenda_sets(call.library);
        let mut chosen = BTreeSet::new();
        for typed in &setup.agenda_sets {
            let (id, (name, bar)) =
                crate::base::names::resolve(typed, "Agenda set", sets.iter().map(|set| (set.0, set)))?;
            call.rule(bar.is_none(), format!("{name} {}.", bar.as_deref().unwrap_or_default()))?;
            chosen.insert(id);
        }
        call.rule(chosen.len() <= AGENDA_SETS, format!("The Agenda deck has {AGENDA_SETS} sets."))?;
        let mut rest: Vec<&String> = sets
            .iter()
            .filter(|(id, (_, bar))| bar.is_none() && !chosen.contains(id))
            .map(|(id, _)| id)
            .collect();
        rest.shuffle(call.dice());
        chosen.extend(rest.into_iter().take(AGENDA_SETS.saturating_sub(chosen.len())));
        call.say(format!(
            "Agenda sets: {}.",
            listed(chosen.iter().filter_map(|id| sets.get(*id)).map(|(name, _)| name), "and")
        ));
        call.audience = None;
        let mini = self.is_mini();
        let cards =
            call.library.agendas.iter().filter(|(_, agenda)| {
                chosen.contains(&slug(&agenda.set)) && !(mini && agenda.mission.is_some())
            });
        self.agendas = cards.map(|(id, agenda)| (id.clone(), agenda.clone())).collect();
        self.agenda_deck = self.agendas.keys().cloned().collect();
        Ok(())
    }

    fn build_side_deck(&mut self, setup: &CampaignSetup, call: &mut Call) -> Ruling {
        let library = call.library;
        let shuffled = |kind: MissionKind, call: &mut Call| {
            let mut missions = setup.side_missions(kind, library);
            missions.shuffle(call.dice());
            missions
        };
        let (wanted, offered) = (setup.log.green as usize, shuffled(MissionKind::Ally, call));
        let clashes = |script: &Script, green: &[&Arc<Script>]| {
            green.iter().any(|other| {
                other.id == script.id
                    || !named_allies(other, library).is_disjoint(&named_allies(script, library))
            })
        };
        let mut green: Vec<&Arc<Script>> = Vec::new();
        for typed in &setup.green {
            let script = crate::base::names::resolve(
                typed,
                "green side mission for this campaign",
                offered.iter().map(|script| (&script.id, *script)),
            )?;
            call.rule(
                !clashes(script, &green),
                format!("{} rewards the same ally as another green mission.", script.name),
            )?;
            green.push(script);
        }
        if green.len() > wanted {
            return Refusal::input(format!("This campaign takes {wanted} green side missions."));
        }
        for script in offered {
            if green.len() < wanted && !clashes(script, &green) {
                green.push(script);
            }
        }
        call.say(format!("Green side missions: {}.", listed(green.iter().map(|script| &script.name), "and")));
        let is_for_team =
            |script: &&Arc<Script>| setup.heroes.iter().any(|hero| script.hero.as_ref() == Some(&hero.id));
        let red = library
            .missions
            .values()
            .filter(|script| script.kind == MissionKind::Personal)
            .filter(is_for_team);
        let gray = shuffled(MissionKind::General, call).into_iter().take(setup.log.gray as usize);
        self.side_deck = red.chain(green).chain(gray).map(|script| Listed::of(script)).collect();
        self.side_deck.shuffle(call.dice());
        Ok(())
    }
}
