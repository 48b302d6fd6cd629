//! How the blanks in the commands about abilities and cards are filled.

use crate::assault::field::Field;
use crate::assault::field::abilities::{Ask, Case, Hearing, Holder, Request, Surroundings};
use crate::base::text::{joined, only_if, slug, spaced};
use crate::base::{Actor, Args, Id, Seat};
use crate::content::Library;
use crate::content::abilities::{CardText, Deck, Does};
use crate::view::{BlankPrompt, Choice, Input};
use std::collections::BTreeMap;

const NEXT: &str = "{ability-choice}";

pub fn text_choice(text: &CardText, library: &Library) -> Choice {
    let mut classes = library.classes().values().filter(|_| text.deck == Deck::ImperialClass);
    let class = classes.find(|class| class.cards.iter().any(|card| slug(&card.name) == slug(&text.name)));
    let deck = class.map_or(spaced(text.deck), |class| class.name.clone());
    let kind = text.gear.map_or(deck, |gear| gear.to_string());
    let weapon = library.weapon_of(text).map(|weapon| format!("{}. ", weapon.describe())).unwrap_or_default();
    Choice::new(&text.id, &text.name).detail(kind).about(weapon + &text.summary())
}

fn option(word: impl std::fmt::Display, label: impl Into<String>) -> Choice {
    Choice::new(format!("option {word} {NEXT}"), label)
}

impl Field {
    pub fn ability_blank_prompt(
        &self,
        name: &str,
        words: &[String],
        around: Surroundings,
        library: &Library,
    ) -> Option<BlankPrompt> {
        let named = words.get(1).map_or("", String::as_str);
        Some(match name {
            "any-ability" => {
                BlankPrompt::new("which ability?", Input::Search(self.ability_choices(false, around)))
            }
            "secret-ability" => {
                BlankPrompt::pick("which card?", self.ability_choices(true, around)).kept_by(Seat::Imperial)
            }
            "ability-user" => {
                let offers = self.offers(around, true);
                let offer = offers.iter().find(|offer| offer.case().source.full_id() == named)?;
                let users =
                    offer.cases.iter().filter_map(|case| self.labelled(case.you?, |id| id.to_string()));
                let mut users: Vec<Choice> = users.collect();
                users.sort_by_key(|user| user.key);
                BlankPrompt::new(
                    if offer.case().source.owner.is_some() { "by whom?" } else { "for whom?" },
                    Input::Keys(users),
                )
            }
            "ability-choice" => self.next_choice(words, around).unwrap_or(BlankPrompt::then("")),
            "picks" => self.picks_prompt(words, around)?,
            "switch" => BlankPrompt::menu(
                "what?",
                [
                    ("off {ability-in-play}", "switch an ability off"),
                    ("on {ability-in-play}", "switch one on again"),
                    ("reminders", "reminders only"),
                    ("all", "apply abilities"),
                ],
            ),
            "ability-in-play" => {
                let sources = self.all_sources(&|_| true).into_iter().filter(|source| !source.is_secret());
                let sources = sources.filter(|source| self.is_switched_off(source) == (named == "on"));
                let choices: BTreeMap<String, Choice> = sources
                    .map(|source| {
                        let choice = Choice::new(slug(source.name()), source.name());
                        (choice.template.clone(), choice.about(source.text.summary_of(source.ability())))
                    })
                    .collect();
                BlankPrompt::new("which ability?", Input::Search(choices.into_values().collect()))
            }
            "hero-card" => {
                let cards = self.find_figure(named).into_iter().flat_map(|id| self.cards_at(id));
                let cards = cards
                    .chain(self.face_up_cards(Holder::Side(Seat::Imperial)).filter(|_| named == "imperial"));
                BlankPrompt::pick(
                    "which card?",
                    cards.map(|(.., card)| {
                        Choice::new(slug(&card.name), &card.name).detail(card.state.to_string())
                    }),
                )
            }
            "holder" => {
                let heroes = self.figures.values().filter(|figure| figure.is_hero());
                let heroes = heroes.map(|hero| Choice::new(&hero.name, &hero.title));
                let others =
                    [Choice::new("imperial", "the Empire"), Choice::new("{group}", "an Imperial group")];
                BlankPrompt::pick("to whom?", heroes.chain(others))
            }
            "card-to-give" | "supply-card" => {
                let holder = match self.find_figure(named).ok().and_then(|id| self.figures.get_key_value(&id))
                {
                    _ if named == "imperial" => Holder::Side(Seat::Imperial),
                    Some((id, figure)) if figure.is_hero() => Holder::Figure(*id),
                    _ => Holder::Group(self.find_group(named).unwrap_or_default()),
                };
                let texts = library.texts().values().filter(|text| self.suits(holder, text));
                let texts = texts.filter(|text| name == "card-to-give" || text.deck == Deck::Supply);
                let mut texts: Vec<_> = texts.collect();
                texts.sort_by_key(|text| text.deck);
                let choice = |text: &CardText| {
                    let fits = text.gear.is_some_and(|gear| gear.is_modification());
                    let choice = text_choice(text, library);
                    Choice { template: format!("{}{}", text.id, only_if(fits, " {on-weapon}")), ..choice }
                };
                BlankPrompt::new(
                    "which card?",
                    Input::Search(texts.into_iter().map(|text| choice(text)).collect()),
                )
            }
            "on-weapon" => {
                let part = library.card_to_give(words.get(2)?, |_| true).ok()?.gear?;
                let weapons = self.figures.get(&self.find_figure(named).ok()?)?.weapons.iter();
                let weapons = weapons.filter(|weapon| part.goes_on(weapon));
                let choices: Vec<Choice> = weapons
                    .map(|weapon| Choice::new(format!("on {}", slug(&weapon.name)), &weapon.name))
                    .collect();
                if choices.len() < 2 {
                    BlankPrompt::then("")
                } else {
                    BlankPrompt::pick("on which weapon?", choices)
                }
            }
            _ => return None,
        })
    }

    /// All that can be used, whether or not its moment has the table's eye.
    fn ability_choices(&self, secret: bool, around: Surroundings) -> Vec<Choice> {
        let offers =
            self.offers(around, true).into_iter().filter(|offer| offer.case().source.is_secret() == secret);
        let choices = offers.map(|offer| {
            let (case, template) = (offer.case(), self.offer_template(&offer));
            let choice = Choice::new(template.trim_start_matches("ability "), case.source.name());
            choice.detail(self.user_of(case)).about(case.source.text.summary_of(case.ability()))
        });
        choices.collect()
    }

    /// A figure, on the key of its label.
    pub fn labelled(&self, id: Id, template: impl Fn(Id) -> String) -> Option<Choice> {
        let figure = self.figures.get(&id)?;
        Some(Choice::new(template(id), &figure.title).on(figure.label?))
    }

    /// How far the words of an `ability` command go. Where Holotable is to roll, each face has its hearing, so that
    /// whatever some result would ask for is asked beforehand.
    fn hearings(&self, words: &[String], around: Surroundings) -> Option<(Case, Vec<Hearing>)> {
        let line = joined(words.get(2..)?, " ");
        let request = self.read_request(words.get(1)?.clone(), &mut Args::new(&line)).ok()?;
        let (case, _) = self.case_for(&request, Actor::default(), around).ok()?;
        let hearings = (0..6).filter_map(|face| self.hear(&case, &request, &mut |_| face).ok()).collect();
        Some((case, hearings))
    }

    fn next_choice(&self, words: &[String], around: Surroundings) -> Option<BlankPrompt> {
        let (case, hearings) = self.hearings(words, around)?;
        let prompt = match hearings.iter().find_map(|hearing| hearing.ask.as_ref()) {
            Some(ask) => self.ask_prompt(ask),
            None => {
                let hearing = hearings.first()?;
                // A move may come first, so the attack then waits on offer.
                let moves = self.board.is_on && hearing.steps.iter().any(|step| step.does.is_a_move());
                let attack =
                    hearing.steps.iter().find(|step| matches!(step.does, Does::Attack { .. }) && !moves);
                self.last_prompt(&case, attack.map(|step| &step.does), &hearing.rest)?
            }
        };
        Some(if case.source.is_secret() { prompt.kept_by(case.source.side) } else { prompt })
    }

    fn ask_prompt(&self, ask: &Ask) -> BlankPrompt {
        let rolled = || option("roll", "roll for me").on('r');
        match ask {
            Ask::Figures { among, place, .. }
                if among.is_empty() || (among.len() == 1 && place.is_empty()) =>
            {
                BlankPrompt::then(format!("on {} {NEXT}", among.first().map_or("none".into(), Id::to_string)))
            }
            Ask::Figures { most: 1, among, place } => {
                let figures =
                    among.iter().filter_map(|id| self.labelled(*id, |id| format!("on {id} {NEXT}")));
                let nobody = Choice::new(format!("on none {NEXT}"), "nobody").on('0');
                BlankPrompt::new(
                    format!("{}?", format!("which figure {place}").trim()),
                    Input::Keys(figures.chain([nobody]).collect()),
                )
            }
            Ask::Figures { .. } => BlankPrompt::then(format!("on {{picks}} {NEXT}")),
            Ask::Option { options, .. } if options.len() == 1 && options[0].1.parse::<i32>().is_err() => {
                BlankPrompt::then(option(1, "").template)
            }
            Ask::Option { prompt, options } => {
                let choices = (1..).zip(options).map(|(place, (_, label)): (u32, _)| {
                    let number = label.parse().unwrap_or(place);
                    Choice {
                        key: char::from_digit(number, 36),
                        ..option(number, only_if(label.parse::<u32>().is_err(), label))
                    }
                });
                BlankPrompt::new(prompt, Input::Keys(choices.collect()))
            }
            Ask::Face(die) => {
                let faces =
                    ('1'..='6').zip(die.faces()).map(|(key, face)| option(key, face.describe()).on(key));
                BlankPrompt::new(
                    format!("which face does the {die} die show?"),
                    Input::Keys(faces.chain([rolled()]).collect()),
                )
            }
            Ask::Surges { prompt, dice } => {
                let counts = ('0'..='9').take(2 * dice.len() + 1).map(|key| option(key, "").on(key));
                BlankPrompt::new(
                    format!("{prompt} Roll {}.", joined(dice, ", ")),
                    Input::Keys(counts.chain([rolled()]).collect()),
                )
            }
        }
    }

    /// The target of an attack that it gives, or the die that it rerolls.
    fn last_prompt(&self, case: &Case, attack: Option<&Does>, rest: &Request) -> Option<BlankPrompt> {
        if !case.is_in_attack() {
            let attack = attack.filter(|_| rest.on.is_empty() && !self.is_waiting())?;
            return match case.fixed_target(attack) {
                Some(target) => {
                    self.has_figure_on_map(target).then(|| BlankPrompt::then(format!("on {target}")))
                }
                None => Some(BlankPrompt::then("on {target}")),
            };
        }
        let attack = self.attack().ok().filter(|attack| attack.has_faces() && rest.options.is_empty())?;
        let has_other_choices =
            case.ability().has(|does| matches!(does, Does::Either(_) | Does::ReplaceDie(..)));
        let dice = attack
            .dice
            .iter()
            .zip('1'..='9')
            .filter(|(thrown, _)| case.rerolls(thrown) && !has_other_choices);
        let dice = dice.map(|(thrown, key)| {
            let face = thrown.symbols().map(|face| face.describe()).unwrap_or_default();
            Choice::new(format!("option {key}"), thrown.die.to_string()).detail(face).on(key)
        });
        match dice.collect::<Vec<Choice>>() {
            dice if dice.len() > 1 => Some(BlankPrompt::new("reroll which die?", Input::Keys(dice))),
            dice => dice.first().map(|only| BlankPrompt::then(&only.template)),
        }
    }

    /// `words` ends in `on`.
    fn picks_prompt(&self, words: &[String], around: Surroundings) -> Option<BlankPrompt> {
        let (_, hearings) = self.hearings(words.split_last()?.1, around)?;
        let Ask::Figures { most, place, .. } = hearings.into_iter().find_map(|hearing| hearing.ask)? else {
            return None;
        };
        let count = if most < 9 { format!("up to {most}") } else { "each".into() };
        Some(BlankPrompt::new(format!("press the label of {count} {place}"), Input::RowList))
    }
}
