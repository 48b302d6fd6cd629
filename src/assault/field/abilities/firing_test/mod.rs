//! Fires every automatic and offered ability through the rules, and sees it change something.
//!
//! Tables are dealt at random, with whatever the ability names. Each is played twice: with the card as it is, and with
//! this one ability's effects struck out, so that paying its cost does not pass for a change.

mod skirmish;

use super::{Ask, Grant, Holder, Request, Surroundings};
use crate::assault::field::attack::{AttackAction, Detail, SurgePick};
use crate::assault::field::attribute_test::Test;
use crate::assault::field::{Action, CardState, Changes, Field, HeldCard, HeroState};
use crate::assault::{Cause, Context, Phase};
use crate::base::names::Keyword;
use crate::base::text::slug;
use crate::base::{Id, Ruling, Seat};
use crate::content::Library;
use crate::content::abilities::{AbilityKind, CardText, Check, Deck, Does, Moment, Perk, Whose};
use crate::content::cards::{Affiliation, Attribute, Card, Condition, PlayMode, PowerToken};
use crate::engine::Occasion;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::sync::Arc;

const TRIES: u64 = 3000;
const AROUND: Surroundings = Surroundings { threat: 20, deploying: true };

fn context(library: &Library, last_id: u32) -> Context<'_> {
    let actor = Default::default();
    Context::new(
        Occasion {
            library,
            actor,
            forced: false,
            time_is_up: false,
            last_id: Id(last_id),
            seed: 1,
            entry: 0,
        },
        1,
    )
}

/// Every word in quotes: traits, ids, markers and names.
fn mentions(text: &CardText, index: usize) -> Vec<String> {
    format!("{:?}", text.abilities[index]).split('"').skip(1).step_by(2).map(String::from).collect()
}

/// A table, the figure that holds the card if one does, and a card to deploy.
fn deal(
    text: &Arc<CardText>,
    index: usize,
    library: &Library,
    rng: &mut ChaCha8Rng,
) -> Ruling<(Field, Option<Id>, Arc<Card>)> {
    let (mut field, cx) = (Field::new(PlayMode::Campaign, Seat::Rebel), &mut context(library, 0));
    let named = mentions(text, index);
    let own = library
        .heroes()
        .get(text.hero.as_ref().unwrap_or(&text.id))
        .filter(|_| text.deck != Deck::Deployment);
    let mut others = library.heroes().values().filter(|hero| Some(*hero) != own).sample(rng, 2).into_iter();
    let hero = field.add_hero(own.or_else(|| others.next()).unwrap(), Seat::Rebel, cx)?;
    field.add_hero(others.next().unwrap(), Seat::Rebel, cx)?;
    let usable = || {
        library.cards().values().filter(|card| card.figures.is_some() && card.serves_in(PlayMode::Campaign))
    };
    let mut cards =
        Vec::from_iter(usable().filter(|card| card.affiliation != Affiliation::Rebel).choose(rng));
    cards.extend(usable().choose(rng).filter(|_| rng.random_bool(0.3)));
    for word in &named {
        cards.extend(usable().filter(|card| card.id == *word || card.has_trait(word)).choose(rng));
    }
    for (place, card) in cards.iter().enumerate() {
        let side = if place > 0 && rng.random_bool(0.35) { Seat::Rebel } else { Seat::Imperial };
        field.place_group(card, side, cx)?;
    }
    for companion in library
        .deck(Deck::Companion)
        .filter(|other| named.contains(&other.id) && rng.random())
        .collect::<Vec<_>>()
    {
        field.summon(
            &companion.id,
            text.holding_side().unwrap_or(*field.sides().choose(rng).unwrap()),
            cx,
        )?;
    }
    let is_named =
        |weapon: &&Arc<CardText>| named.iter().any(|word| weapon.has_trait(word) || weapon.id == slug(word));
    let weapons = || library.texts().values().filter(|weapon| library.weapon_of(weapon).is_some());
    let mut carried = Vec::from_iter(library.weapon_of(text).map(|_| text));
    carried.extend(weapons().filter(is_named).choose(rng).into_iter().chain(weapons().sample(rng, 2)));
    field.figure_mut(hero)?.weapons =
        carried.iter().take(2).filter_map(|weapon| library.weapon_of(weapon).cloned()).collect();
    field.link_cards(hero, cx)?;
    // Another card's ability may be named, or asked to be readied.
    let is_wanted = |other: &&Arc<CardText>| {
        other.suits_hero(&field.figures[&hero].card)
            && other.id != text.id
            && named.iter().any(|word| slug(word) == other.id)
    };
    let spare = library.deck(Deck::Class).find(|other| other.gear.is_none() && other.id != text.id).unwrap();
    for other in library.texts().values().filter(is_wanted).chain([spare]).collect::<Vec<_>>() {
        field.texts.insert(other.key(), other.clone());
        let state = if other == spare { CardState::Exhausted } else { CardState::Ready };
        field.figure_mut(hero)?.cards.push(HeldCard { state, ..HeldCard::of(other) });
    }
    let imperial = library.deck(Deck::ImperialClass).filter(|other| other.id != text.id).choose(rng).unwrap();
    field.add_side_card(Seat::Imperial, imperial, false);
    if rng.random() {
        field.turn_card(Holder::Side(Seat::Imperial), 0, CardState::Exhausted, cx)?;
    }

    field.texts.insert(text.key(), text.clone());
    let state = if text.abilities[index].has(|does| *does == Does::ReadyThis) {
        CardState::Exhausted
    } else {
        CardState::Ready
    };
    let on = Some(field.figure(hero)?.weapons[0].name.clone())
        .filter(|_| text.gear.is_some_and(|gear| gear.is_modification()));
    let card = HeldCard { state, on, counters: rng.random_range(0..7), ..HeldCard::of(text) };
    let group = *field.groups.iter().filter(|(_, group)| group.side == Seat::Imperial).choose(rng).unwrap().0;
    let owner = match (text.deck, text.holding_side()) {
        (Deck::Hero, _) => Some(hero),
        (Deck::Deployment, _) => {
            let card = &library.cards()[&text.id];
            let side = if card.affiliation == Affiliation::Rebel { Seat::Rebel } else { Seat::Imperial };
            let group = field.place_group(card, side, cx)?;
            field.members(group).first().copied()
        }
        (Deck::Companion, _) => {
            field.summon(&text.id, if rng.random() { Seat::Rebel } else { Seat::Imperial }, cx)?;
            field.figures_where(|figure| figure.card == text.id).pop()
        }
        (Deck::Form, _) => {
            let id = field.members(group)[0];
            field.figure_mut(id)?.cards.push(card);
            Some(id)
        }
        (_, Some(_)) if text.is_attachment() && !text.abilities[index].has(|does| *does == Does::Attach) => {
            field.group_mut(group)?.cards.push(card);
            field.members(group).first().copied()
        }
        (_, Some(side)) => {
            let secret = text.secret && rng.random();
            field.abilities.side_cards.entry(side).or_default().push(HeldCard { secret, ..card });
            if text.id != imperial.id && rng.random_bool(0.3) {
                field.group_mut(group)?.cards.push(HeldCard::of(imperial));
            }
            None
        }
        (_, None) => {
            let cards = &mut field.figure_mut(hero)?.cards;
            cards.retain(|held| held.name != text.name);
            cards.push(card);
            Some(hero)
        }
    };
    if format!("{:?}", text.abilities[index]).contains("Object") {
        field.add_object(
            crate::assault::field::Figure { title: "Terminal".into(), health: 5, ..Default::default() },
            cx,
        )?;
    }
    scatter(&mut field, &named, rng);
    Ok((field, owner, cards.choose(rng).copied().unwrap().clone()))
}

/// Gives the figures some of everything that an ability can ask about.
fn scatter(field: &mut Field, named: &[String], rng: &mut ChaCha8Rng) {
    for figure in field.figures.values_mut() {
        figure.damage = rng.random_range(0..figure.health);
        figure.strain =
            if rng.random() { figure.endurance.min(1) } else { rng.random_range(0..=figure.endurance) };
        figure.conditions = Condition::ALL
            .iter()
            .copied()
            .filter(|condition| rng.random_bool(if *condition == Condition::Stunned { 0.1 } else { 0.25 }))
            .collect();
        figure.tokens = (0..rng.random_range(0..3)).map(|_| *PowerToken::ALL.choose(rng).unwrap()).collect();
        figure.markers = named.iter().filter(|_| rng.random()).map(|word| (word.clone(), 2)).collect();
        (figure.attacked, figure.rested, figure.style) =
            (rng.random(), rng.random(), rng.random_range(0..=2));
        if figure.is_hero() && rng.random_bool(0.3) {
            figure.state = HeroState::Wounded;
        }
    }
    for group in field.groups.values_mut().filter(|group| group.allowance > 0) {
        group.allowance += i32::from(group.hero && rng.random_bool(0.3));
        (group.ready, group.activated) = if rng.random_bool(0.7) { (1, 0) } else { (0, 1) };
    }
    if let Some(last) = field
        .figures
        .iter()
        .rfind(|(_, figure)| figure.name.ends_with(['b', 'c']))
        .map(|(id, _)| *id)
        .filter(|_| rng.random())
    {
        field.figures.remove(&last);
    }
}

struct Run<'a> {
    field: Field,
    cx: Context<'a>,
    rng: ChaCha8Rng,
    key: String,
    index: usize,
    is_offered: bool,
    /// Whether the card's other offers, and those that the ability names, are taken first.
    takes_others: Option<Vec<String>>,
    /// An ability that this one names, and that has given the attack.
    given_by: Option<String>,
    is_taken: bool,
    seen: String,
}

impl Run<'_> {
    /// A refused action leaves the table as it was.
    fn attempt(&mut self, act: impl FnOnce(&mut Field, &mut Context) -> Ruling) -> bool {
        let mut field = self.field.clone();
        let is_done = act(&mut field, &mut self.cx).and_then(|()| field.settle(&mut self.cx)).is_ok();
        if is_done {
            self.field = field;
        }
        is_done
    }

    fn act(&mut self, action: Action) -> bool {
        self.attempt(|field, cx| field.apply_action(action, AROUND, cx))
    }

    fn take(&mut self, name: String, pick: usize) -> bool {
        let mut request = Request { name, ..Request::default() };
        let Ok((case, None)) = self.field.case_for(&request, self.cx.actor, AROUND) else { return false };
        while let Some(ask) =
            self.field.hear(&case, &request, &mut |_| 0).ok().and_then(|hearing| hearing.ask)
        {
            match ask {
                Ask::Figures { among, .. } => {
                    request.on.push(Vec::from_iter(among.get(pick % among.len().max(1)).copied()))
                }
                Ask::Option { options, .. } if options.is_empty() => return false,
                Ask::Option { options, .. } => request.options.push(options[pick % options.len()].1.clone()),
                Ask::Face(_) => request.options.push((pick % 6 + 1).to_string()),
                Ask::Surges { .. } => request.options.push((pick % 3).to_string()),
            }
        }
        self.act(Action::UseAbility(request))
    }

    fn take_offers(&mut self) {
        let pick = self.rng.random_range(0..360);
        let is_it =
            |source: &super::Source, run: &Run| source.text.key() == run.key && source.index == run.index;
        for _ in 0..2 {
            for source in self.field.all_sources(&|_| true) {
                let is_wanted = |named: &Vec<String>| {
                    source.text.key() == self.key
                        || named.iter().any(|word| slug(word) == slug(source.name()))
                };
                if !is_it(&source, self)
                    && !self.is_taken
                    && self.takes_others.as_ref().is_some_and(is_wanted)
                {
                    self.take(source.full_id(), pick);
                }
            }
            let source = self.field.all_sources(&|_| true).into_iter().find(|source| is_it(source, self));
            if let Some(source) = source.filter(|_| self.is_offered && !self.is_taken) {
                self.is_taken = self.take(source.full_id(), pick);
            }
        }
        self.seen += &format!(
            "{:?} {:?}",
            self.field.attack().and_then(|attack| self.field.pool(attack)),
            self.field.questions
        );
    }

    fn attack(&mut self, attacker: Id, target: Id, name: &str) {
        if [attacker, target].iter().any(|id| !self.field.figures.contains_key(id)) {
            return;
        }
        let token = |id: Id, attacking: bool| {
            self.field.figures[&id].tokens.iter().copied().find(|token| token.is_attack() == attacking)
        };
        let mut details = vec![Detail::Spend(token(attacker, true)), Detail::Resist(token(target, false))];
        let is_ranged =
            self.field.weapons_of(&self.field.figures[&attacker]).next().is_some_and(|weapon| weapon.ranged);
        details.push(Detail::Range(if is_ranged { self.rng.random_range(1..=6) } else { 1 }));

        let given = self.given_by.clone();
        let side = self.field.figures[&attacker].side.unwrap_or_default();
        self.field
            .abilities
            .grants
            .splice(..0, given.map(|name| Grant { figure: attacker, name, side, ..Grant::default() }));
        let faces: Vec<i32> = (0..20).map(|_| self.rng.random_range(1..=6)).collect();
        if !self.act(Action::Attack(AttackAction::Declare { attacker, target, details })) {
            return;
        }
        for _ in 0..self.field.attack().map_or(0, |attack| attack.weapon.chosen_dice) {
            self.act(Action::Modify(Changes::parse("add red").ok()));
        }
        self.take_offers();
        let mut faces = faces.into_iter();
        for _ in 0..2 {
            while self.field.attack().is_ok_and(|attack| attack.rolled().is_none()) {
                if !faces
                    .next()
                    .is_some_and(|face| self.act(Action::Attack(AttackAction::EnterFaces(vec![face]))))
                {
                    return;
                }
            }
            self.take_offers();
        }
        let roll =
            self.field.attack().ok().and_then(|attack| self.field.roll_of(attack, attack.rolled()?).ok());
        if let Some(place) = roll
            .and_then(|roll| roll.abilities.iter().position(|surge| surge.ability.as_deref() == Some(name)))
        {
            let is_bought = self.act(Action::Attack(AttackAction::PickSurges(vec![
                SurgePick::Nothing,
                SurgePick::Add(place + 1),
            ])));
            self.seen += &is_bought.to_string();
        }
        while self.field.is_waiting()
            && self.attempt(|field, cx| field.apply_answer(None, cx).and_then(|()| field.resume_attack(cx)))
        {
        }
    }

    /// Brings a moment about, for `figure`.
    fn play(&mut self, moment: &Moment, figure: Id, owner: Option<Id>, card: &Arc<Card>, name: &str) {
        let (side, group) =
            (self.field.figures[&figure].side, self.field.figures[&figure].group.unwrap_or_default());
        let foe = *self
            .field
            .figures
            .iter()
            .filter(|(_, other)| other.side != side)
            .choose(&mut self.rng)
            .unwrap()
            .0;
        let amount = self.rng.random_range(1..=4);
        let attribute = *Attribute::ALL.choose(&mut self.rng).unwrap();
        let acting = owner
            .filter(|_| self.rng.random_bool(0.3))
            .and_then(|id| self.field.figures.get(&id)?.group)
            .unwrap_or(group);
        let activate = |field: &mut Field, cx: &mut Context| {
            field.next_side = field.group(acting)?.side;
            field.activate_in(Phase::Activation, acting, cx)
        };
        if *moment == Moment::ActivationStart || self.rng.random() {
            self.attempt(activate);
        }
        if self.takes_others.is_some() && self.rng.random() {
            self.take_offers();
        }
        match moment {
            Moment::Declaring | Moment::Attacking | Moment::AfterAttacking => self.attack(figure, foe, name),
            Moment::Targeted | Moment::Defending | Moment::AfterDefending => self.attack(foe, figure, name),
            _ => drop(self.attempt(|field, cx| {
                match moment {
                    Moment::Testing => {
                        field.start_test(Test { figure, attribute, needed: 1, ..Test::default() }, cx)?
                    }
                    Moment::ActivationEnd => field.exhaust(group, cx)?,
                    Moment::RoundStart => field.begin_round(),
                    Moment::StatusPhase => field.begin_status_phase(),
                    Moment::Defeated => field.defeat(figure, Cause::Ability(Some(foe)), cx)?,
                    Moment::GroupDefeated => field
                        .members(group)
                        .into_iter()
                        .try_for_each(|id| field.defeat(id, Cause::Ability(Some(foe)), cx))?,
                    Moment::Rested => field.rest(figure, cx)?,
                    Moment::CrateClaimed => field.claim_supply(figure, cx),
                    Moment::Becomes(condition) => field.gain_condition(figure, *condition, cx)?,
                    Moment::Damaged => {
                        field.suffer_damage(figure, amount, Cause::Ability(Some(foe)), cx).map(drop)?
                    }
                    Moment::Strained => field.suffer_strain(figure, 2, cx)?,
                    Moment::Destroyed => field.defeat(foe, Cause::Ability(Some(figure)), cx)?,
                    Moment::Deployed | Moment::AfterUsing(_) | Moment::CardPlayed | Moment::Revealed(_) => {
                        field.arise(moment.clone(), Some(figure))
                    }
                    Moment::RoundEnd
                    | Moment::MissionStart
                    | Moment::Setup
                    | Moment::Scoring
                    | Moment::Gained => field.arise(moment.clone(), None),
                    _ => {}
                }
                Ok(())
            })),
        }
        self.take_offers();
        self.seen +=
            &format!("{:?}", [Seat::Imperial, Seat::Rebel].map(|side| self.field.discounts(card, side)));
    }

    fn outcome(self, owner: Option<Id>) -> String {
        let field = &self.field;
        let perks: Vec<Vec<Id>> = Perk::ALL.iter().map(|perk| field.figures_with_perk(*perk)).collect();
        let sources = field.sources(&|_| true).iter().filter(|source| source.owner == owner).count();
        let sides = field.sides().map(|side| field.cards_of(Holder::Side(side)));
        let (emitted, _) = self.cx.finish();
        let told = emitted.iter().map(|emitted| format!("{:?}", emitted.message));
        let told: String = told
            .filter(|line| {
                ["ThreatMoved", "OpenGroupGained", "ScriptRun", "Errand", "Tallied", "OwnerChooses"]
                    .iter()
                    .any(|kind| line.contains(kind))
            })
            .collect();
        let abilities = &field.abilities;
        format!(
            "{} {told} {perks:?} {sources} {sides:?} {:?}",
            self.seen,
            (&field.figures, &field.groups, &abilities.grants, &abilities.draws, &field.activation)
        )
    }
}

type Deal = fn(&Arc<CardText>, usize, &Library, &mut ChaCha8Rng) -> Ruling<(Field, Option<Id>, Arc<Card>)>;

fn changes_something(text: &Arc<CardText>, index: usize, seed: u64, deal: Deal, library: &Library) -> bool {
    let (ability, mut rng) = (&text.abilities[index], ChaCha8Rng::seed_from_u64(seed));
    let (field, owner, card) = deal(text, index, library, &mut rng).unwrap();
    let anyone =
        *field.figures.iter().filter(|(_, figure)| figure.side.is_some()).choose(&mut rng).unwrap().0;
    let figure = owner
        .filter(|owner| {
            field.figures.contains_key(owner)
                && rng.random_bool(match ability.whose {
                    Whose::Yours => 0.9,
                    Whose::Friend | Whose::Anyone => 0.5,
                    _ => 0.0,
                })
        })
        .unwrap_or(anyone);
    let object = field.figures_where(|figure| figure.side.is_none()).pop();
    let figure = object
        .filter(|_| ability.whose == Whose::Object && ability.when.contains(&Moment::Defending))
        .unwrap_or(figure);
    let moment = ability.when.choose(&mut rng).unwrap_or(&Moment::AnyTime);
    let takes_others = rng.random_bool(0.5).then(|| mentions(text, index));
    let is_used = |word: &String| ability.checks(|check| *check == Check::Used(word.clone()));
    let given_by =
        mentions(text, index).into_iter().filter(is_used).choose(&mut rng).filter(|_| rng.random());
    let play = |text: Arc<CardText>| {
        let (key, is_offered) = (text.key(), ability.kind() == AbilityKind::Offered);
        let (field, cx, takes_others) = (field.clone(), context(library, 999), takes_others.clone());
        let mut run = Run {
            field,
            cx,
            rng: rng.clone(),
            key,
            index,
            is_offered,
            takes_others,
            given_by: given_by.clone(),
            is_taken: false,
            seen: String::new(),
        };
        run.field.texts.insert(text.key(), text.clone());
        run.play(moment, figure, owner, &card, text.name_of(ability));
        run
    };
    let real = play(text.clone());
    let mut struck_out = CardText::clone(text);
    struck_out.abilities[index].does.clear();
    (real.is_taken || !real.is_offered || ability.surge_cost().is_some())
        && real.outcome(owner) != play(struck_out.into()).outcome(owner)
}

/// Army building has tests of its own.
fn assert_all_fire(texts: &[Arc<CardText>], deal: Deal, library: &Library) {
    let all = texts.iter().flat_map(|text| (0..text.abilities.len()).map(move |index| (text, index)));
    let acts = |(text, index): &(&Arc<CardText>, usize)| {
        let ability = &text.abilities[*index];
        ability.kind() != AbilityKind::Reminder && !ability.has(|does| matches!(does, Does::Army(_)))
    };

    let idle = |half: usize| -> Vec<String> {
        let own = all.clone().filter(acts).skip(half).step_by(2);
        let idle = own.filter(|(text, index)| {
            !(0..TRIES).any(|seed| changes_something(text, *index, seed, deal, library))
        });
        idle.map(|(text, index)| {
            format!("{}/{}: {}", text.id, text.id_of(index), text.summary_of(&text.abilities[index]))
        })
        .collect()
    };
    let idle = std::thread::scope(|scope| {
        [0, 1].map(|half| scope.spawn(move || idle(half))).map(|half| half.join().unwrap())
    });
    assert!(
        !texts.is_empty() && idle.iter().all(Vec::is_empty),
        "never seen to change anything:\n{}",
        idle.concat().join("\n")
    );
}

#[test]
fn every_automatic_and_offered_ability_changes_something() {
    let library = Library::shipped();
    let texts = library.texts().values().filter(|text| !skirmish::is_only_for_a_skirmish(text, &library));
    assert_all_fire(&texts.cloned().collect::<Vec<_>>(), deal, &library);
}

#[test]
fn so_does_every_one_of_a_skirmish_and_its_missions() {
    let library = Library::shipped();
    let texts =
        library.texts().values().filter(|text| skirmish::is_only_for_a_skirmish(text, &library)).cloned();
    let missions = library.skirmishes().values().map(|mission| mission.card().into());
    assert_all_fire(&texts.chain(missions).collect::<Vec<_>>(), skirmish::deal, &library);
}

#[test]
fn so_does_every_one_of_a_card_set() {
    let library = Library::shipped();
    for set in library.card_sets() {
        let texts: Vec<Arc<CardText>> = set.abilities.iter().cloned().map(Arc::new).collect();
        assert_all_fire(&texts, skirmish::deal, library.in_set(&set.id));
    }
}
