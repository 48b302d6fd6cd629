//! A script's questions, with the keys that each offers.

use crate::assault::field::present::dice_line;
use crate::assault::script::{Host, Query};
use crate::base::text::{capitalised, counted, spaced};
use crate::base::{Id, Viewer};
use crate::content::script::{Effect, ScriptEvent};
use crate::view::{BlankPrompt, Choice, Dialog, Offer};

fn is_public(host: &dyn Host, prompt: &str) -> bool {
    let asks = |effect: &Effect| matches!(effect, Effect::Choose(_, asked, _) | Effect::Options { prompt: asked, .. } if asked == prompt);
    let is_open = |event: &&ScriptEvent| event.public || event.is_a_public_offer();
    host.program().events().iter().filter(is_open).any(|event| event.all_effects().into_iter().any(asks))
}

fn figure_offers(host: &dyn Host, among: &[Id]) -> Vec<Offer> {
    let figures = among.iter().filter_map(|id| host.scene().field.figures.get(id));
    let mut offers =
        Offer::numbered(figures.map(|figure| (&figure.title, format!("answer {}", figure.name))));
    offers.push(Offer::key('0', "by its label", "answer {figure}"));
    offers
}

/// It has no title yet. `None` for a question whose keys only the host knows.
pub fn dialog(host: &dyn Host, query: &Query, viewer: Viewer) -> Option<Dialog> {
    Some(match query {
        Query::OptionalDeployment
        | Query::LimitedDeployment(_)
        | Query::ByTheBook(_)
        | Query::Correction(_) => return None,
        Query::Roll { dice, symbol, purpose } => {
            let mut offers = Offer::digits(9, &format!("{symbol} rolled"), "answer #");
            offers.extend([
                Offer::key('+', "more", "answer {number}"),
                Offer::key('r', "roll for me", "answer roll"),
            ]);
            let mut dialog = Dialog::asking("mission-roll", "", purpose, offers).or("", "answer {number}");
            dialog.lines.push(dice_line("Roll", dice, &[]));
            dialog
        }
        Query::Pick { prompt, among, is_single: true, .. } => {
            Dialog::asking("pick", "", prompt, figure_offers(host, among)).or("", "answer {figure}")
        }
        Query::Pick { prompt, .. } => {
            Dialog::asking("pick", "", prompt, Offer::numbered([("pick them", "answer {picked}")]))
                .or("nobody", "done")
        }
        // Its words may give away a trigger or a reserved group (THR-14).
        Query::Choice(owner, prompt, _)
            if host.program().keeper() == Some(*owner)
                && !viewer.knows(*owner)
                && host.scene().field.rivals_side().is_none()
                && !is_public(host, prompt) =>
        {
            let text = format!("The mission has a question for the {} player.", capitalised(owner));
            Dialog::asking("choice", "", text, Vec::new()).or("see it", "answer {option}")
        }
        Query::Choice(_, prompt, options) => {
            let offers = options.iter().zip('1'..='9');
            let offers = offers.map(|((label, _), key)| Offer::key(key, label, format!("answer {key}")));
            Dialog::asking("choice", "", prompt, offers.collect())
        }
        Query::Number { prompt, .. } => {
            let label = |digit: char| if digit == '0' { "to 9" } else { "" };
            let digits = ('0'..='9').map(|digit| Offer::key(digit, label(digit), format!("answer {digit}")));
            Dialog::asking(
                "number",
                "",
                prompt,
                digits.chain([Offer::key('+', "more", "answer {number}")]).collect(),
            )
        }
        Query::Carrier { token, among, .. } => {
            let offers = figure_offers(host, &host.scene().targets(among));
            Dialog::asking("carrier", "", format!("Who takes the {} token?", spaced(token)), offers)
        }
        Query::Test { attribute, need, .. } => {
            let offers = Offer::numbered([
                ("passed", "answer pass"),
                ("failed", "answer fail"),
                ("roll it here first", &format!("test {{figure}} {attribute} need {need}")),
            ]);
            let text = format!("Test {}. It takes {}.", capitalised(attribute), counted(*need, "surge"));
            Dialog::asking("mission-test", "", text, offers)
        }
    })
}

/// A choice, for its owner to make in secret on a shared screen.
pub fn options_prompt(query: &Query) -> Option<BlankPrompt> {
    let Query::Choice(owner, prompt, options) = query else { return None };
    let choices = options.iter().zip('1'..='9').map(|((label, _), key)| Choice::new(key, label));
    Some(BlankPrompt::pick(prompt, choices).in_the_book_of(*owner))
}
