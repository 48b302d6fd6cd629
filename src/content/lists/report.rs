//! What a reader says of a list: what it could not settle, and what it noticed.

use super::{Name, Names, key, title};
use crate::base::names::did_you_mean;
use crate::base::text::{counted, listed};
use std::collections::BTreeMap;

/// Reading stops here, since nobody mends more at once and each costs a search.
const MAX_FAULTS: usize = 30;

/// Why a list gives no army.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub text: String,
    /// Set if a choice would settle it.
    pub doubt: Option<Doubt>,
}

impl Fault {
    /// The line of a text list that it starts by naming.
    pub fn line(&self) -> Option<u16> {
        self.text.strip_prefix("line ")?.split(':').next()?.parse().ok()
    }

    pub fn texts(faults: Vec<Fault>) -> Vec<String> {
        faults.into_iter().map(|fault| fault.text).collect()
    }
}

impl From<String> for Fault {
    fn from(text: String) -> Fault {
        Fault { text, doubt: None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Doubt {
    /// Where its answer goes in `Picks`.
    pub key: String,
    pub question: String,
    /// No card has the name. Otherwise it could mean several things.
    pub is_unknown: bool,
    /// The likeliest first.
    pub options: Vec<PickOption>,
    /// How many of those are worth showing unasked.
    pub likely: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PickOption {
    pub pick: Pick,
    pub label: String,
    pub detail: String,
}

/// How a player settles a doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// By its place in the game's `Names`.
    Card(usize),
    LeaveOut,
    /// A unit whose numbers the players enter.
    ByHand,
    /// An upgrade of the unit above.
    Upgrade,
    Count,
    Cost,
}

pub type Picks = BTreeMap<String, Pick>;

/// Something to say of a list that does give an army.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub text: String,
    pub weight: Weight,
    /// It may name a Command card, which the other side must not learn.
    pub is_secret: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// How a short name was read.
    Reading,
    /// Players should know, but nothing need be wrong.
    Caution,
    /// A building rule is broken, or the list disagrees with itself.
    Fault,
}

impl Remark {
    pub fn new(weight: Weight, text: String) -> Remark {
        Remark { text, weight, is_secret: false }
    }

    pub fn is_warning(&self) -> bool {
        self.weight > Weight::Reading
    }

    pub fn secret_if(self, is_secret: bool) -> Remark {
        Remark { is_secret, ..self }
    }
}

/// The warnings for a game's log: those for everyone, and those for the list's owner.
pub fn public_and_secret(remarks: Vec<Remark>) -> [Vec<String>; 2] {
    let warnings = remarks.into_iter().filter(Remark::is_warning);
    let (secret, mut public): (Vec<Remark>, Vec<Remark>) = warnings.partition(|remark| remark.is_secret);
    if !secret.is_empty() {
        let count = counted(secret.len(), "warning");
        let text = format!(
            "{count} that could name a Command card, for its owner's eyes: see that seat's log, or `holotable check`."
        );
        public.push(Remark::new(Weight::Caution, text));
    }
    [public, secret].map(|remarks| remarks.into_iter().map(|remark| remark.text).collect())
}

/// Gathers all that while a list is read.
pub struct Findings<'a, T> {
    pub names: &'a Names<T>,
    picks: &'a Picks,
    pub faults: Vec<Fault>,
    pub remarks: Vec<Remark>,
}

fn suggestion<T>(near: &[&Name<T>]) -> String {
    let mut labels: Vec<&String> = near.iter().map(|name| &name.label).take(3).collect();
    labels.dedup();
    did_you_mean(&labels)
}

fn option(pick: Pick, label: impl Into<String>) -> PickOption {
    PickOption { pick, label: label.into(), detail: String::new() }
}

impl<'a, T> Findings<'a, T> {
    pub fn new(names: &'a Names<T>, picks: &'a Picks) -> Findings<'a, T> {
        Findings { names, picks, faults: Vec::new(), remarks: Vec::new() }
    }

    pub fn has_enough_faults(&self) -> bool {
        self.faults.len() >= MAX_FAULTS
    }

    pub fn fault(&mut self, place: &str, text: &str) {
        self.faults.push(format!("{place}: {text}").into());
    }

    pub fn remark(&mut self, weight: Weight, place: &str, text: &str, is_secret: bool) {
        self.remarks.push(Remark::new(weight, format!("{place}: {text}")).secret_if(is_secret));
    }

    pub fn read_as(&mut self, place: &str, typed: &str, name: &Name<T>) {
        let text = format!("\"{}\" is read as {}.", title(typed), name.label);
        self.remark(Weight::Reading, place, &text, name.is_command);
    }

    /// The remarks, or every fault.
    pub fn finish(mut self) -> Result<Vec<Remark>, Vec<Fault>> {
        if self.has_enough_faults() {
            self.faults.push("Reading stops there. Mend these first.".to_string().into());
        }
        if self.faults.is_empty() { Ok(self.remarks) } else { Err(self.faults) }
    }

    pub fn picked_card(&self, pick: Pick) -> Option<&'a Name<T>> {
        if let Pick::Card(index) = pick { self.names.get(index) } else { None }
    }

    fn option_of(&self, name: &Name<T>) -> PickOption {
        PickOption {
            pick: Pick::Card(self.names.index_of(name)),
            label: name.label.clone(),
            detail: name.detail.clone(),
        }
    }

    /// The player's answer about a name that no card has. Without one, it is a fault.
    ///
    /// `advice` ends the message, and `ways` are what else the game could make of it.
    pub fn unknown(&mut self, place: &str, typed: &str, advice: &str, ways: &[(Pick, &str)]) -> Option<Pick> {
        // One answer serves every line that has the name.
        let typed = title(typed);
        let key = key(&typed);
        if let Some(pick) = self.picks.get(&key) {
            return Some(*pick);
        } else if self.has_enough_faults() {
            return None;
        }
        let near = self.names.nearest(&typed);
        let text = format!("{place}: there is no card \"{typed}\".{}{advice}", suggestion(&near));
        let mut options: Vec<PickOption> = near.iter().map(|name| self.option_of(name)).collect();
        options.extend(ways.iter().map(|(pick, label)| option(*pick, *label)));
        options.push(option(Pick::LeaveOut, "Leave it out"));
        let likely = options.len();
        let others =
            self.names.offered().filter(|name| !near.iter().any(|other| std::ptr::eq(*other, *name)));
        options.extend(others.map(|name| self.option_of(name)));
        let question = format!("{place}: there is no card \"{typed}\". Which is meant?");
        self.faults
            .push(Fault { text, doubt: Some(Doubt { key, question, is_unknown: true, options, likely }) });
        None
    }

    /// The one card of several that is meant, or `None` if it is left out or still in doubt.
    pub fn one_of(&mut self, place: &str, typed: &str, cards: &[&'a Name<T>]) -> Option<&'a Name<T>> {
        if let [card] = cards {
            return Some(card);
        }
        let is_twin = |name: &Name<T>| cards.iter().filter(|other| other.label == name.label).count() > 1;
        let labels = cards.iter().map(|name| {
            if is_twin(name) {
                format!("{} ({})", name.label, name.detail.trim())
            } else {
                name.label.clone()
            }
        });
        let typed = title(typed);
        let text = format!("\"{typed}\" could be {}.", listed(labels, "or"));
        let options =
            cards.iter().map(|name| self.option_of(name)).chain([option(Pick::LeaveOut, "Leave it out")]);
        let pick = self.ask(
            place,
            &text,
            format!("\"{typed}\" could be several cards. Which is meant?"),
            options.collect(),
        )?;
        self.picked_card(pick)
    }

    /// Whether a bare number before a name is a count, or `None` if that is still in doubt.
    pub fn is_count(&mut self, place: &str, number: i32, name: &Name<T>) -> Option<bool> {
        let label = &name.label;
        let text = format!(
            "{number} could be a count or a cost. Write \"{number}x {label}\" or \"{label} ({number})\"."
        );
        let options = vec![
            option(Pick::Count, format!("{number} copies of {label}")),
            option(Pick::Cost, format!("One, at {number} points")),
        ];
        Some(
            self.ask(place, &text, format!("is the {number} before {label} a count or a cost?"), options)?
                == Pick::Count,
        )
    }

    fn ask(&mut self, place: &str, text: &str, question: String, options: Vec<PickOption>) -> Option<Pick> {
        let question = format!("{place}: {question}");
        let pick = self.picks.get(&question).copied();
        if pick.is_none() {
            let doubt =
                Doubt { key: question.clone(), question, is_unknown: false, likely: options.len(), options };
            self.faults.push(Fault { text: format!("{place}: {text}"), doubt: Some(doubt) });
        }
        pick
    }
}

/// Says that a list has nothing to play with, and what may have gone wrong.
pub fn has_no<T>(what: &str, title: &str, has_link: bool, names: &Names<T>) -> String {
    let why = if has_link {
        " Holotable cannot follow a link: export the list from its builder as text or JSON.".into()
    } else if title.is_empty() {
        String::new()
    } else {
        format!(" \"{title}\" is taken as its title.{}", suggestion(&names.nearest(title)))
    };
    format!("The list has no {what}.{why}")
}
