//! The questions that a mission asks: how each is shown, and what its answer does.

use super::asks::reinforcements;
use super::events::Agenda;
use super::{Mission, Phase, Query, Question};
use crate::base::text::{capitalised, counted, listed, slug};
use crate::base::{Refusal, Ruling, Seat, Viewer};
use crate::content::script::Effect;
use crate::engine::{Call, number};
use crate::view::{Ask, Choice, Dialog, Offer, line};

impl Mission {
    /// Asks ahead of any open question, which comes back afterwards.
    pub(super) fn interject(&mut self, query: Query, call: &mut Call) {
        self.questions.insert(0, Question { id: call.fresh_id(), query, then: Vec::new() });
    }

    pub(super) fn own_dialog(&self, viewer: Viewer) -> Option<Dialog> {
        let question = self.questions.first()?;
        let dialog = |kind, owner, title: &str, text: String, offers| Dialog {
            id: question.id,
            kind,
            owner,
            title: title.into(),
            lines: vec![line(text)],
            offers,
            ..Dialog::default()
        };
        let imperial = Some(Seat::Imperial);
        Some(match &question.query {
            Query::OptionalDeployment => {
                let points = listed(&self.points, "and");
                let text =
                    format!("The Empire may spend up to {} threat. Active points: {points}.", self.threat);
                dialog("optional-deployment", imperial, "Optional deployment", text, self.deployment_offers())
            }
            Query::ByTheBook(section) => {
                let title = match section.as_str() {
                    "" if self.phase == Phase::Setup => "Mission setup",
                    "" => "By the book",
                    name => name,
                };
                let text = format!("See {}, and enter here what it changes.", self.page());
                dialog("quick-panel", imperial, title, text, self.quick_offers())
            }
            // Its words may give away a trigger or a reserved group (THR-14).
            Query::Choice(Seat::Imperial, ..) if !viewer.knows(Seat::Imperial) => {
                let text = "The mission has a question for the Imperial player.".into();
                dialog("choice", imperial, "Choice", text, vec![Offer::enter("see it", "answer {option}")])
            }
            Query::Choice(owner, prompt, options) => {
                let offers = options.iter().zip('1'..='9');
                let offers = offers.map(|((label, _), key)| Offer::key(key, label, format!("answer {key}")));
                dialog("choice", Some(*owner), "Choice", prompt.clone(), offers.collect())
            }
            Query::Number { owner, prompt, .. } => {
                let label = |digit| if digit == '0' { "to 9" } else { "" };
                let digits =
                    ('0'..='9').map(|digit| Offer::key(digit, label(digit), format!("answer {digit}")));
                let offers = digits.chain([Offer::key('+', "more", "answer {number}")]);
                dialog("number", Some(*owner), "Number", prompt.clone(), offers.collect())
            }
            Query::Carrier { owner, token, among } => {
                let figures = self.targets(among).into_iter().filter_map(|id| self.field.figures.get(&id));
                let offers = figures
                    .zip('1'..='9')
                    .map(|(figure, key)| Offer::key(key, &figure.title, format!("answer {}", figure.name)));
                let offers = offers.chain([Offer::key('0', "by its label", "answer {figure}")]);
                dialog(
                    "carrier",
                    Some(*owner),
                    "Token",
                    format!("Who takes the {token} token?"),
                    offers.collect(),
                )
            }
            Query::Test { attribute, need, .. } => {
                let offers = vec![
                    Offer::key('1', "passed", "answer pass"),
                    Offer::key('2', "failed", "answer fail"),
                    Offer::key('3', "roll it here first", format!("test {{figure}} {attribute} need {need}")),
                ];
                let text = format!("Test {}. It takes {}.", capitalised(attribute), counted(*need, "surge"));
                dialog("mission-test", None, "Attribute test", text, offers)
            }
        })
    }

    fn deployment_offers(&self) -> Vec<Offer> {
        let mut offers = vec![Offer::key('1', "deploy from hand", "deploy {hand}")];
        offers.extend(reinforcements(self).zip('2'..='9').map(|(group, key)| {
            let label = format!("reinforce {} ({})", group.label, group.detail);
            Offer::key(key, label, format!("reinforce {}", group.template))
        }));
        offers.extend(
            (self.phase == Phase::Setup).then(|| Offer::key('0', "correct the setup", "{correction}")),
        );
        offers.push(Offer::enter("done", "done"));
        offers
    }

    /// The same for every event, so that the panel tells the Rebels nothing.
    fn quick_offers(&self) -> Vec<Offer> {
        vec![
            Offer::key('1', "deploy reserved", "reserve deploy {reserve}"),
            Offer::key(
                '2',
                format!("threat +{}", self.threat_level),
                format!("threat +{}", self.threat_level),
            ),
            Offer::key('3', "other threat", "threat {change}"),
            Offer::key('4', "optional deployment", "deployment"),
            Offer::key('5', "doors", "door {door-change}"),
            Offer::key('6', "object or figure", "add {addition}"),
            Offer::key('7', "deployment point", "point {point-change}"),
            Offer::key('8', "tiles", "tiles {tile-change}"),
            Offer::key('9', "set a value", "set {value}"),
            Offer::key('0', "correct the mission", "{correction}"),
            Offer::enter("done", "done"),
        ]
    }

    /// The open choice, for its owner to make in secret on a shared screen.
    pub(super) fn ask_option(&self) -> Option<Ask> {
        let Query::Choice(owner, prompt, options) = &self.questions.first()?.query else { return None };
        let choices = options.iter().zip('1'..='9').map(|((label, _), key)| Choice::new(key, label));
        Some(Ask::pick(prompt, choices).kept_by(*owner))
    }

    /// Answers the first question from the call's words. With no words, takes the default.
    pub(super) fn answer(&mut self, call: &mut Call) -> Ruling {
        if self.field.is_waiting() || self.questions.is_empty() {
            return self.field.answer(call);
        }
        let question = self.questions.remove(0);
        let mut agenda = Agenda::default();
        let mut effects = self.settle_query(question.query, &mut agenda, call)?;
        effects.extend(question.then);
        // The event that asked finishes before any that the answer set off.
        self.run_effects(effects, &mut agenda, call)?;
        self.resolve(agenda, call)
    }

    fn settle_query(&mut self, query: Query, agenda: &mut Agenda, call: &mut Call) -> Ruling<Vec<Effect>> {
        match query {
            Query::OptionalDeployment => {
                call.own(Seat::Imperial, "end its deployment")?;
                call.say(format!("The optional deployment ends, with {} threat left.", self.threat));
            }
            Query::ByTheBook(_) => call.own(Seat::Imperial, "close the quick panel")?,
            Query::Choice(owner, _, options) => {
                call.own(owner, "make this choice")?;
                let named = |word: &str| {
                    let index = options.iter().position(|(label, _)| slug(label) == slug(word));
                    number(word, 1).or_else(|refusal| index.map(|index| index as i32 + 1).ok_or(refusal))
                };
                let pick = call.words.next().map_or(Ok(1), named)?;
                let Some((label, effects)) = options.get(pick as usize - 1) else {
                    return Refusal::input(format!("Answer with a number from 1 to {}.", options.len()));
                };
                let answer = format!("{}: {label}.", owner.title());
                if owner == Seat::Imperial {
                    call.say("The Empire answers the mission's question.");
                    call.whisper(owner, answer)
                } else {
                    call.say(answer)
                }
                return Ok(effects.clone());
            }
            Query::Number { owner, counter, .. } => {
                call.own(owner, "give this number")?;
                let value = call.words.next().map_or(Ok(0), |word| number(word, 0))?;
                self.set_counter(&counter, value, agenda, call);
            }
            Query::Carrier { owner, token, among } => {
                call.own(owner, "choose who takes the token")?;
                let candidates = self.targets(&among);
                let named = call.words.peek().map(|_| self.field.read_figure(call)).transpose()?;
                if let Some(id) = named.or(candidates.first().copied()) {
                    call.rule(
                        candidates.contains(&id),
                        "The mission does not let that figure take the token.",
                    )?;
                    self.pick_up(&token, id, agenda, call)?;
                }
            }
            Query::Test { attribute, pass, fail, .. } => {
                let passed =
                    call.words.peek().is_some() && call.words.one_of("result", &["pass", "fail"])? == "pass";
                call.say(format!(
                    "The {} test is {}.",
                    capitalised(attribute),
                    if passed { "passed" } else { "failed" }
                ));
                return Ok(if passed { pass } else { fail });
            }
        }
        Ok(Vec::new())
    }
}
