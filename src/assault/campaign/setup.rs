//! Setting a campaign up (CMP-1, AGN-1, SID-1, MIN-1, MIN-2).

use super::questions::Query;
use super::{Campaign, Listed, Member, Notice, Owned, Source, Stage};
use crate::assault::Context;
use crate::assault::field::rival::{Difficulty, Rival};
use crate::assault::mission::check_heroes;
use crate::base::text::slug;
use crate::base::{Refusal, Ruling, Seat};
use crate::content::Library;
use crate::content::campaigns::{CampaignLog, ImperialClass};
use crate::content::collection::{BASE_PRODUCT, Collection};
use crate::content::heroes::Hero;
use crate::content::script::{MissionKind, Script};
use rand::seq::{IteratorRandom, SliceRandom};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub const AGENDA_SETS: usize = 6;

#[derive(Clone, Debug, Default)]
pub struct CampaignSetup {
    pub log: Arc<CampaignLog>,
    pub heroes: Vec<Arc<Hero>>,
    /// `None` leaves it to Holotable, if that plays the Empire.
    pub class: Option<Arc<ImperialClass>>,
    pub collection: Collection,
    /// Agenda sets and green side missions, by id. Any that are lacking are drawn.
    pub agenda_sets: Vec<String>,
    pub green: Vec<String>,
    /// The group has played part of it already, on paper.
    pub joining: bool,
    pub outlines: bool,
    pub has_board: bool,
    /// Holotable plays the Empire.
    pub difficulty: Option<Difficulty>,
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
        for agenda in library.agendas().values() {
            let lacking = agenda
                .products
                .iter()
                .find(|product| !owned.owns(product))
                .map(|product| format!("needs {product}"));
            let mission = agenda.mission.as_ref().and_then(|id| library.missions().get(id));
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
            .missions()
            .values()
            .filter(|script| script.kind == kind && owned.owns(&script.product) && self.is_in_period(script))
            .collect()
    }
}

/// The allies that a green mission rewards. A free choice clashes with nothing, which is the Spectre exception.
fn named_allies<'a>(script: &'a Script, library: &Library) -> BTreeSet<&'a String> {
    script.rewards.rebel_win.allies.iter().filter(|ally| library.cards().contains_key(*ally)).collect()
}

impl Campaign {
    pub fn start(setup: &CampaignSetup, cx: &mut Context) -> Ruling<Campaign> {
        check_heroes(&setup.heroes, cx)?;
        let collection = setup.owned();
        let items: BTreeMap<_, _> = cx
            .library
            .items()
            .iter()
            .filter(|(_, item)| collection.owns(&item.product))
            .map(|(id, item)| (id.clone(), item.clone()))
            .collect();
        let owned = cx
            .library
            .classes()
            .values()
            .filter(|class| setup.difficulty.is_some() && collection.owns(&class.product));
        let Some(class) = setup.class.clone().or_else(|| owned.choose(cx.dice()).cloned()) else {
            return Refusal::input("Name the Imperial class, with --class.");
        };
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
            class: class.clone(),
            knows_abilities: true,
            outlines: setup.outlines,
            has_board: setup.has_board,
            imperial_cards: class
                .cards
                .iter()
                .filter(|card| card.xp == 0)
                .map(|card| card.name.clone())
                .collect(),
            ..Campaign::default()
        };
        let heroes = setup.heroes.iter().map(|hero| hero.name.clone()).collect();
        cx.emit(Notice::Begun { name: setup.log.name.clone(), heroes, class: class.name.clone() });
        campaign.rival = setup.difficulty.map(|difficulty| Rival::new(Seat::Imperial, difficulty, cx));
        cx.in_secret(Seat::Imperial, |cx| campaign.build_agenda_deck(setup, cx))?;
        if !campaign.is_mini() {
            campaign.build_side_deck(setup, cx)?;
        }
        if setup.joining {
            campaign.enter(Stage::PaperLog, cx);
            return Ok(campaign);
        }
        if let Some(start) = &setup.log.head_start {
            campaign.team.values_mut().for_each(|member| member.xp = start.hero_xp);
            campaign.credits = start.credits_per_hero * setup.heroes.len() as i32;
            campaign.imperial_xp = start.imperial_xp.unwrap_or(0);
            campaign.upgrade_due = Some(start.tiers.clone());
            cx.emit(Notice::HeadStart {
                xp: start.hero_xp,
                heroes: setup.heroes.len(),
                credits_each: start.credits_per_hero,
                credits: campaign.credits,
            });
            if start.imperial_xp.is_none() {
                campaign.queue_question(Query::StartingXp, cx);
            }
        }
        campaign.move_on(cx)?;
        Ok(campaign)
    }

    fn build_agenda_deck(&mut self, setup: &CampaignSetup, cx: &mut Context) -> Ruling {
        let sets = setup.agenda_sets(cx.library);
        let mut chosen = BTreeSet::new();
        for typed in &setup.agenda_sets {
            let (id, (name, bar)) =
                crate::base::names::resolve(typed, "Agenda set", sets.iter().map(|set| (set.0, set)))?;
            cx.require_rule(bar.is_none(), format!("{name} {}.", bar.as_deref().unwrap_or_default()))?;
            chosen.insert(id);
        }
        cx.require_rule(chosen.len() <= AGENDA_SETS, format!("The Agenda deck has {AGENDA_SETS} sets."))?;
        let mut rest: Vec<&String> = sets
            .iter()
            .filter(|(id, (_, bar))| bar.is_none() && !chosen.contains(id))
            .map(|(id, _)| id)
            .collect();
        rest.shuffle(cx.dice());
        chosen.extend(rest.into_iter().take(AGENDA_SETS.saturating_sub(chosen.len())));
        cx.emit(Notice::AgendaSets(
            chosen.iter().filter_map(|id| sets.get(*id)).map(|(name, _)| name.clone()).collect(),
        ));
        let mini = self.is_mini();
        let cards =
            cx.library.agendas().iter().filter(|(_, agenda)| {
                chosen.contains(&slug(&agenda.set)) && !(mini && agenda.mission.is_some())
            });
        self.agendas = cards.map(|(id, agenda)| (id.clone(), agenda.clone())).collect();
        self.agenda_deck = self.agendas.keys().cloned().collect();
        Ok(())
    }

    fn build_side_deck(&mut self, setup: &CampaignSetup, cx: &mut Context) -> Ruling {
        let library = cx.library;
        let shuffled = |kind: MissionKind, cx: &mut Context| {
            let mut missions = setup.side_missions(kind, library);
            missions.shuffle(cx.dice());
            missions
        };
        let (wanted, offered) = (setup.log.green as usize, shuffled(MissionKind::Ally, cx));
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
            cx.require_rule(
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
        cx.emit(Notice::GreenMissions(green.iter().map(|script| script.name.clone()).collect()));
        let is_for_team =
            |script: &&Arc<Script>| setup.heroes.iter().any(|hero| script.hero.as_ref() == Some(&hero.id));
        let red = library
            .missions()
            .values()
            .filter(|script| script.kind == MissionKind::Personal)
            .filter(is_for_team);
        let gray = shuffled(MissionKind::General, cx).into_iter().take(setup.log.gray as usize);
        self.side_deck = red.chain(green).chain(gray).map(|script| Listed::of(script)).collect();
        self.side_deck.shuffle(cx.dice());
        Ok(())
    }
}
