//! Setting a mission up (SET, FEW-1, FEW-2, THR-11, THR-12).

use super::corrections::corrected;
use super::doors::DoorState;
use super::flow::Step;
use super::{Mission, Notice, Reserve};
use crate::assault::Context;
use crate::assault::field::abilities::{Automation, Giving, Holder};
use crate::assault::field::rival::{Difficulty, Lookups, Rival, Thinker};
use crate::assault::field::{Field, Outfit};
use crate::base::names;
use crate::base::{Id, Refusal, Ruling, Seat, keywords};
use crate::content::Library;
use crate::content::abilities::Gear;
use crate::content::abilities::{CardText, Deck, Does, Perk, format_1};
use crate::content::cards::{Affiliation, Card, PlayMode};
use crate::content::heroes::Hero;
use crate::content::script::Script;
use crate::engine::Flow;
use std::collections::BTreeMap;
use std::sync::Arc;

pub const MAX_THREAT_LEVEL: i32 = 20;
const LEGENDARY_HEALTH: i32 = 10;
const HEROIC_HEALTH: i32 = 3;

keywords! {
    pub enum AllyRule {
        Standard = "standard",
        Lothal = "lothal",
    }
}

#[derive(Clone, Debug, Default)]
pub struct MissionSetup {
    pub script: Arc<Script>,
    pub heroes: Vec<Arc<Hero>>,
    pub threat_level: i32,
    pub open: Vec<Arc<Card>>,
    pub ally: Option<Arc<Card>>,
    pub ally_rule: AllyRule,
    /// What each hero brings from a campaign.
    pub outfits: Vec<Outfit>,
    pub in_mini_campaign: bool,
    /// The cards that a side holds as a whole, each with whether it is a secret.
    pub side_cards: Vec<(Arc<CardText>, bool)>,
    /// Cards for the heroes of a lone mission, each with the id of its hero.
    pub upgrades: Vec<(String, Arc<CardText>)>,
    /// It belongs to a campaign that has not been refreshed.
    pub is_format_1: bool,
    pub past: Option<super::Past>,
    /// It is played by the book.
    pub is_outline: bool,
    pub has_board: bool,
    /// Holotable plays the Empire.
    pub difficulty: Option<Difficulty>,
}

/// Why a card can never be an open group in this mission (SET-9).
pub fn bar_on_open_group(script: &Script, card: &Card) -> Option<String> {
    let banned = script
        .banned
        .iter()
        .find(|ban| card.has_trait(ban) || ban.eq_ignore_ascii_case(&card.affiliation.to_string()));
    if !matches!(card.affiliation, Affiliation::Imperial | Affiliation::Mercenary) {
        Some(format!(
            "{} is {}, and open groups must be Imperial or Mercenary.",
            card.title(),
            card.affiliation
        ))
    } else if !card.serves_in(PlayMode::Campaign) || card.figures.is_none() {
        Some(format!("{} is for skirmish only.", card.title()))
    } else {
        banned
            .map(|ban| format!("{} is a {ban}, and this mission allows none as an open group.", card.title()))
    }
}

/// Why a card cannot join those that the mission already uses (THR-11, THR-12).
pub fn bar_on_copy(card: &Card, used: &[Arc<Card>]) -> Option<String> {
    let same_name = used.iter().filter(|other| other.name == card.name).count() as i32;
    let same_card = used.iter().filter(|other| other.id == card.id).count() as i32;
    if card.unique && same_name > 0 {
        Some(format!("{} is unique, and is already part of this mission.", card.name))
    } else if let Some(limit) = card.groups_in_box.filter(|limit| same_name >= *limit) {
        Some(format!("The box has figures for {limit} {} groups, and all are in use.", card.name))
    } else if card.copies.is_some_and(|limit| same_card >= limit) {
        Some(format!(
            "The box has {same_card} of the {} card, and this mission already uses that many.",
            card.title()
        ))
    } else {
        None
    }
}

/// How many of a mission's open groups these cards fill.
pub fn open_slots<'a>(cards: impl IntoIterator<Item = &'a Arc<Card>>, library: &Library) -> i32 {
    let cards: Vec<&Arc<Card>> = cards.into_iter().collect();
    let shares = |card: &Card| {
        let (written, translated) =
            (library.text(Deck::Deployment, &card.id), format_1::translated(&card.abilities));
        let mut abilities = written.into_iter().flat_map(|text| &text.abilities).chain(&translated);
        abilities.any(|ability| ability.does.contains(&Does::Perk(Perk::SharesOpenSlot)))
    };
    let (shared, own): (Vec<&Arc<Card>>, Vec<_>) =
        cards.iter().partition(|card| cards.iter().any(|other| other.name == card.name && shares(other)));
    (own.len() + shared.iter().map(|card| &card.name).collect::<std::collections::BTreeSet<_>>().len()) as i32
}

pub fn can_be_ally(card: &Card) -> bool {
    card.affiliation == Affiliation::Rebel && card.serves_in(PlayMode::Campaign) && card.figures.is_some()
}

impl MissionSetup {
    pub fn save_name(&self) -> &str {
        &self.script.id
    }

    /// Adds a card for one of the heroes, or for `imperial`.
    pub fn add_card(&mut self, holder: &str, card: &str, library: &Library) -> Ruling {
        let heroes = self.heroes.iter().map(|hero| (hero.id.as_str(), Some(&hero.id)));
        let hero = names::resolve(holder, "hero or side here", heroes.chain([("imperial", None)]))?.cloned();
        let suits = |text: &CardText| {
            hero.as_ref().map_or(text.holding_side() == Some(Seat::Imperial), |hero| text.suits_hero(hero))
        };
        let text = library.card_to_give(card, suits)?;
        match hero {
            _ if !suits(&text) => {
                return Refusal::input(format!("{} is not a card for {holder}.", text.name));
            }
            Some(hero) if !text.is_a_sides() => self.upgrades.push((hero, text)),
            _ if self.side_cards.iter().any(|(held, _)| *held == text) => {}
            _ => self.side_cards.push((text.clone(), text.secret)),
        }
        Ok(())
    }

    fn check(&self, cx: &mut Context) -> Ruling {
        if !(0..=MAX_THREAT_LEVEL).contains(&self.threat_level) {
            return Refusal::input(format!("The threat level must be from 0 to {MAX_THREAT_LEVEL}."));
        }
        check_heroes(&self.heroes, cx)?;
        if let Some(ally) = &self.ally {
            cx.require_rule(
                can_be_ally(ally),
                format!("{} cannot be an ally: allies are Rebel campaign cards.", ally.title()),
            )?;
        }
        if let Some(ally) = self.ally.as_ref().filter(|ally| self.script.bars_ally(&ally.id)) {
            cx.require_rule(false, format!("{} cannot be brought to this mission.", ally.title()))?;
        }
        cx.in_secret(Seat::Imperial, |cx| self.check_open_groups(cx))
    }

    fn check_open_groups(&self, cx: &mut Context) -> Ruling {
        let slots = open_slots(&self.open, cx.library);
        if let Some(limit) =
            self.script.open_groups.filter(|limit| slots > *limit && self.script.is_adapted())
        {
            cx.emit(Notice::ManyOpenGroups { limit });
        } else if let Some(limit) = self.script.open_groups {
            cx.require_rule(
                slots <= limit,
                format!("This mission allows {limit} open groups, not {slots}."),
            )?;
        }
        let scripted = self.script.initial.iter().chain(&self.script.reserved);
        let mut used = scripted.map(|id| cx.library.card(id)).collect::<Ruling<Vec<_>>>()?;
        for card in &self.open {
            let bar = bar_on_open_group(&self.script, card).or_else(|| bar_on_copy(card, &used));
            cx.require_no_bar(bar)?;
            if card.unique {
                cx.emit(Notice::VillainMustBeEarned { villain: card.name.clone() });
            }
            if let Some(habitat) = &card.habitat {
                cx.emit(Notice::NeedsHabitat { card: card.title(), habitat: habitat.clone() });
            }
            used.push(card.clone());
        }
        Ok(())
    }
}

pub fn check_heroes(heroes: &[Arc<Hero>], cx: &mut Context) -> Ruling {
    if let Some(twice) = heroes.iter().enumerate().find(|(index, hero)| heroes[..*index].contains(hero)) {
        return Refusal::input(format!("{} is named twice. Each hero can be played once.", twice.1.name));
    }
    if heroes.is_empty() {
        return Refusal::input("Name the heroes who play.");
    }
    cx.require_rule(
        (2..=4).contains(&heroes.len()),
        "The game is for 2 to 4 heroes; a lone Rebel player runs several.",
    )
}

impl Mission {
    pub fn start(setup: &MissionSetup, cx: &mut Context) -> Ruling<Mission> {
        cx.round = 1;
        setup.check(cx)?;
        let Some(rival) = setup.difficulty.map(|difficulty| Rival::new(Seat::Imperial, difficulty, cx))
        else {
            return Mission::begin(setup, None, cx);
        };
        let (library, script, collection) = (cx.library, &setup.script, cx.library.collection());
        let thinker =
            Thinker { player: rival.player(), library, lookups: &Lookups::default(), propose: &|_| false };
        let count = script.open_groups.unwrap_or_else(|| script.usual_open_groups(library)) as usize;
        // A villain must be earned, and a lone mission has no past.
        let owned =
            library.cards().values().filter(|card| !card.unique && collection.owns_any(&card.products));
        let open =
            super::pick_open_groups(script, setup.threat_level, setup.open.clone(), count, owned, thinker);
        Mission::begin(&MissionSetup { open, ..setup.clone() }, Some(rival), cx)
    }

    /// Starts a mission whose setup has been checked.
    pub fn begin(setup: &MissionSetup, rival: Option<Rival>, cx: &mut Context) -> Ruling<Mission> {
        cx.round = 1;
        let (script, corrections) = if setup.is_outline {
            (setup.script.as_outline().into(), BTreeMap::new())
        } else {
            corrected(&setup.script, cx)
        };
        let script: &Arc<Script> = &script;
        let mut mission = Mission {
            script: script.clone(),
            field: Field::new(PlayMode::Campaign, Seat::Rebel),
            round: 1,
            in_mini_campaign: setup.in_mini_campaign,
            round_limit: script.round_limit,
            threat_level: setup.threat_level,
            hand: setup.open.iter().map(|card| card.id.clone()).collect(),
            reserves: script
                .reserved
                .iter()
                .map(|id| Reserve { role: id.clone(), card: id.clone(), ..Reserve::default() })
                .collect(),
            past: setup.past.clone(),
            corrections,
            doors: script
                .doors
                .iter()
                .filter(|door| !door.absent)
                .map(|door| (door.id.clone(), DoorState::of(door)))
                .collect(),
            points: vec!["green".into()],
            counters: script.counters.iter().map(|counter| (counter.id.clone(), counter.start)).collect(),
            ..Mission::default()
        };
        mission.field.rival.player = rival;
        if setup.is_format_1 {
            mission.field.abilities.automation = Automation::Unknown;
        }
        for id in script.cards() {
            mission.field.learn(&cx.library.card(id)?, cx.library);
        }
        setup.open.iter().chain(&setup.ally).for_each(|card| mission.field.learn(card, cx.library));
        cx.emit(Notice::Begun { name: script.name.clone(), threat_level: setup.threat_level });
        if !mission.corrections.is_empty() {
            cx.whisper(Seat::Imperial, Notice::CorrectionsInUse(mission.corrections.len()));
        }
        mission.add_heroes(&setup.heroes, cx)?;
        for (hero, outfit) in
            mission.field.figures_where(|figure| figure.is_hero()).into_iter().zip(&setup.outfits)
        {
            mission.field.outfit(hero, outfit, cx)?;
        }
        mission.hand_out_cards(setup, cx)?;
        for id in &script.initial {
            mission.field.add_group(&cx.library.card(id)?, Seat::Imperial, cx)?;
        }
        let initial = mission.field.groups.values().filter(|group| !group.hero);
        cx.emit(Notice::InitialGroups(initial.map(|group| group.title.clone()).collect()));
        cx.whisper(Seat::Imperial, Notice::OpenGroups(setup.open.iter().map(|card| card.title()).collect()));
        if setup.has_board {
            mission.switch_board(true, cx)?;
        }
        mission.steps.push(Step::Effects(script.setup.clone()));
        mission.steps.extend(setup.ally.iter().map(|card| Step::Ally(card.id.clone(), setup.ally_rule)));
        mission.steps.push(Step::StartRound);
        mission.advance(cx)?;
        Ok(mission)
    }

    fn hand_out_cards(&mut self, setup: &MissionSetup, cx: &mut Context) -> Ruling {
        for (text, secret) in &setup.side_cards {
            self.field.add_side_card(text.holding_side().unwrap_or(Seat::Imperial), text, *secret);
        }
        // A modification needs its weapon to be there.
        let (weapons, others): (Vec<_>, Vec<_>) =
            setup.upgrades.iter().partition(|(_, text)| text.gear == Some(Gear::Weapon));
        let mut given: BTreeMap<Id, Vec<String>> = BTreeMap::new();
        for (hero, text) in weapons.into_iter().chain(others) {
            let id = self.field.find_figure(hero)?;
            // A bought weapon takes the place of the starting one, once there is no room for both.
            if text.gear == Some(Gear::Weapon) {
                let starting =
                    self.field.heroes.get(hero).map(|hero| hero.weapons.clone()).unwrap_or_default();
                let carried = &mut self.field.figure_mut(id)?.weapons;
                if carried.len() > 1 {
                    carried.pop_if(|last| starting.contains(last));
                }
            }
            let giving = Giving::Card { holder: Holder::Figure(id), text: text.clone(), on: None };
            cx.in_silence(|cx| self.field.give(giving, false, cx))?;
            given.entry(id).or_default().push(text.name.clone());
        }
        for (id, cards) in given {
            cx.emit(Notice::Upgrades { hero: self.field.figure(id)?.title.clone(), cards });
        }
        Ok(())
    }

    fn add_heroes(&mut self, heroes: &[Arc<Hero>], cx: &mut Context) -> Ruling {
        let (health, activations) = match heroes.len() {
            ..=2 => (LEGENDARY_HEALTH, 2),
            3 => (HEROIC_HEALTH, 1),
            _ => (0, 1),
        };
        for hero in heroes {
            let id = self.field.add_hero(hero, Seat::Rebel, cx)?;
            self.field.figure_mut(id)?.health += health;
        }
        self.field.groups.values_mut().for_each(|group| group.allowance = activations);
        self.field.ready_all();
        cx.emit(Notice::Heroes(heroes.iter().map(|hero| hero.name.clone()).collect()));
        match heroes.len() {
            ..=2 => cx.emit(Notice::Legendary { health }),
            3 => {
                cx.emit(Notice::Heroic { health });
                self.pass_heroic_token(cx)?;
            }
            _ => {}
        }
        Ok(())
    }
}
