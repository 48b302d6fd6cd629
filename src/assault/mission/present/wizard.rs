//! The questions with which the start screen sets up a mission.

use crate::assault::field::present::card_choice;
use crate::assault::field::present::text_choice;
use crate::assault::mission::setup::{bar_on_copy, bar_on_open_group, can_be_ally};
use crate::assault::mission::{AllyRule, MissionSetup};
use crate::assault::present::rival;
use crate::base::Ruling;
use crate::base::Seat;
use crate::base::names::Keyword;
use crate::base::number;
use crate::content::Library;
use crate::content::abilities::CardText;
use crate::content::cards::Card;
use crate::content::collection::BASE_PRODUCT;
use crate::content::heroes::Hero;
use crate::content::script::{Script, Sourcing};
use crate::setup::{Answers, WizardPage};
use crate::view::Choice;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

/// The most open groups offered where a mission's own number is not known.
const UNKNOWN_OPEN_GROUPS: usize = 12;
const BY_THE_BOOK: &str = "by-the-book";
const ON_THE_BOARD: &str = "on-the-board";
const MOST_CARDS: usize = 30;
const UPGRADE: &str = "upgrade";
const CARD_PAGES: [&str; 4] = ["cards-1", "cards-2", "cards-3", "cards-4"];

pub fn heroes_page(library: &Library) -> WizardPage {
    let owned = library.collection();
    let heroes = library
        .heroes()
        .values()
        .filter(|hero| owned.owns(&hero.product))
        .map(|hero| Choice::new(&hero.id, &hero.name).detail(&hero.title));
    WizardPage::one(
        "heroes",
        "Heroes",
        "Pick 2 to 4. Smaller teams get their extra Health and activations.",
        heroes,
    )
    .taking(2..=4)
}

fn open_groups_step(script: &Script, library: &Library) -> WizardPage {
    let scripted = script.initial.iter().chain(&script.reserved);
    let used: Vec<Arc<Card>> = scripted.filter_map(|id| library.cards().get(id).cloned()).collect();
    let owned = library.collection();
    let legal = library
        .cards()
        .values()
        .filter(|card| owned.owns_any(&card.products))
        .filter(|card| bar_on_open_group(script, card).or_else(|| bar_on_copy(card, &used)).is_none());
    let (villains, troops): (Vec<_>, Vec<_>) = legal.partition(|card| card.unique);
    let villains = villains
        .into_iter()
        .map(|card| card_choice(card).detail(format!("cost {}, a villain: only if earned", card.cost)));
    let choices = troops.into_iter().map(|card| card_choice(card)).chain(villains);
    let (most, help) = match script.open_groups {
        Some(count) => (count as usize, format!("The Imperial player picks up to {count}, in secret.")),
        None => (
            UNKNOWN_OPEN_GROUPS,
            format!(
                "The Imperial player picks as many as the book says, in secret. Our guess: {}.",
                script.usual_open_groups(library)
            ),
        ),
    };
    WizardPage {
        repeats: true,
        hidden_from: Some("Rebel players"),
        ..WizardPage::one("open", "Open groups", help, choices).taking(0..=most)
    }
}

fn level_page(name: &'static str, others: Vec<Choice>) -> WizardPage {
    let levels = (1..=9).map(|level| Choice::word(&level.to_string()));
    WizardPage::one(
        name,
        "Threat level",
        "The campaign log gives it, on this mission's row.",
        levels.chain(others),
    )
}

/// Without a hero, it is the Empire's.
fn cards_page(name: &'static str, hero: Option<&Arc<Hero>>, library: &Library) -> WizardPage {
    let suits = |text: &&Arc<CardText>| match hero {
        Some(hero) => text.suits_hero(&hero.id) && hero.weapons.iter().all(|weapon| weapon.name != text.name),
        None => text.holding_side() == Some(Seat::Imperial) && !text.secret,
    };
    let mut texts: Vec<&Arc<CardText>> = library.texts().values().filter(suits).collect();
    texts.sort_by_key(|text| text.deck);
    let title = format!("Cards for {}", hero.map_or("the Empire", |hero| &hero.name));
    let choices = texts.into_iter().map(|text| text_choice(text, library));
    WizardPage::one(name, &title, "Type a few letters of each, then Enter.", choices).taking(0..=MOST_CARDS)
}

/// The next question, or the finished setup.
pub fn next(answers: &Answers, library: &Library) -> Ruling<ControlFlow<MissionSetup, WizardPage>> {
    let owned = library.collection();
    let Some(mission) = answers.one("mission") else {
        let mut missions: Vec<_> =
            library.missions().values().filter(|script| owned.owns(&script.product)).collect();
        missions.sort_by_key(|script| (script.outline, script.product != BASE_PRODUCT));
        let choices = missions.into_iter().map(|script| {
            Choice::new(&script.id, &script.name).detail(format!(
                "{}, {}",
                library.product_title(&script.product),
                match script.sourcing {
                    Sourcing::Unstated => script.coverage(),
                    sourcing => sourcing.to_string(),
                }
            ))
        });
        return Ok(Continue(WizardPage::one(
            "mission",
            "Mission",
            "Most scripts come from fans' apps. Where the book differs, the book wins.",
            choices,
        )));
    };
    let script = library.mission(mission)?;
    let Some(heroes) = answers.all("heroes") else { return Ok(Continue(heroes_page(library))) };
    let heroes: Vec<Arc<Hero>> = heroes.iter().map(|id| library.hero(id)).collect::<Ruling<_>>()?;
    let difficulty = match rival::difficulty(answers)? {
        Continue(page) => return Ok(Continue(page)),
        Break(difficulty) => difficulty,
    };
    let has_a_map = library.map(&script.id).is_some();
    if answers.has_a_rival && has_a_map && answers.one("board").is_none() {
        return Ok(Continue(rival::board_page()));
    }
    let mut setup = MissionSetup {
        script: script.clone(),
        heroes: heroes.clone(),
        difficulty,
        ..MissionSetup::default()
    };
    let upgrade =
        || Choice::new(UPGRADE, "Upgrades first").detail("pick cards for the heroes and the Empire");
    let by_the_book = Choice::new(BY_THE_BOOK, "By the book").detail("no script: events are only named");
    setup.is_outline = answers.one("level") == Some(BY_THE_BOOK);
    setup.has_board = answers.one("level") == Some(ON_THE_BOARD) || answers.one("board") == Some("yes");
    let on_the_board = (has_a_map && !answers.has_a_rival).then(|| {
        Choice::new(ON_THE_BOARD, "On Holotable's board")
            .detail("with positions, for play from different places")
    });
    let (page, how) = match (setup.is_outline, setup.has_board) {
        (true, _) => ("outline-level", "by the book"),
        (_, true) => ("board-level", "on the board"),
        _ => ("level", ""),
    };
    let level = match answers.one(page) {
        None if !how.is_empty() => {
            return Ok(Continue(WizardPage {
                title: format!("Threat level, {how}"),
                ..level_page(page, vec![upgrade()])
            }));
        }
        None => {
            return Ok(Continue(level_page(
                page,
                [upgrade(), by_the_book].into_iter().chain(on_the_board).collect(),
            )));
        }
        Some(UPGRADE) => {
            let holders = heroes.iter().map(Some).zip(CARD_PAGES).chain([(None, "imperial-cards")]);
            for (hero, name) in holders {
                let Some(cards) = answers.all(name) else {
                    return Ok(Continue(cards_page(name, hero, library)));
                };
                cards.iter().try_for_each(|card| {
                    setup.add_card(hero.map_or("imperial", |hero| &hero.id), card, library)
                })?;
            }
            let Some(level) = answers.one("upgraded-level") else {
                return Ok(Continue(level_page("upgraded-level", Vec::new())));
            };
            level
        }
        Some(level) => level,
    };
    // There is nothing to pick in a mission that has no open groups.
    let Some(open) =
        answers.all("open").or((script.open_groups == Some(0) || answers.has_a_rival).then_some(&[]))
    else {
        return Ok(Continue(open_groups_step(&script, library)));
    };
    let Some(ally) = answers.one("ally") else {
        let allies = library
            .cards()
            .values()
            .filter(|card| can_be_ally(card) && owned.owns_any(&card.products) && !script.bars_ally(&card.id))
            .map(|card| card_choice(card));
        let choices = std::iter::once(Choice::new("", "No ally")).chain(allies);
        return Ok(Continue(WizardPage::one(
            "ally",
            "Ally",
            "The Rebels may bring one earned ally. The Empire gains threat for it.",
            choices,
        )));
    };
    let ally = (!ally.is_empty()).then(|| library.card(ally)).transpose()?;
    let ally_rule = match answers.one("ally-rule") {
        Some(rule) => AllyRule::parse(rule, "ally rule")?,
        None if ally.is_none() => AllyRule::Standard,
        None => {
            let rules = [
                Choice::new("standard", "Standard").detail("its whole cost as threat, at once"),
                Choice::new("lothal", "Tyrants of Lothal")
                    .detail("half at once, then 2 threat a round for a while"),
            ];
            return Ok(Continue(WizardPage::one(
                "ally-rule",
                "Ally rule",
                "How does the Empire gain threat for the ally?",
                rules,
            )));
        }
    };
    Ok(Break(MissionSetup {
        threat_level: number(level, 0)?,
        open: open.iter().map(|id| library.card(id)).collect::<Ruling<_>>()?,
        ally,
        ally_rule,
        ..setup
    }))
}
