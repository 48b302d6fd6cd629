//! A script's questions, with the keys that each offers.

use crate::assault::script::{Host, Query};
use crate::base::Viewer;
use crate::base::text::{capitalised, counted, spaced};
use crate::content::script::{Effect, flattened};
use crate::view::{BlankPrompt, Choice, Dialog, Offer};

fn is_public(host: &dyn Host, prompt: &str) -> bool {
    let asks = |effect: &Effect| matches!(effect, Effect::Choose(_, asked, _) if asked == prompt);
    host.program()
        .events()
        .iter()
        .any(|event| event.public && flattened(&event.effects).into_iter().any(asks))
}

/// It has no title yet. `None` for a question whose keys only the host knows.
pub fn dialog(host: &dyn Host, query: &Query, viewer: Viewer) -> Option<Dialog> {
    Some(match query {
        Query::OptionalDeployment | Query::ByTheBook(_) => return None,
        // Its words may give away a trigger or a reserved group (THR-14).
        Query::Choice(owner, prompt, _)
            if host.program().keeper() == Some(*owner)
                && !viewer.knows(*owner)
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
            let scene = host.scene();
            let figures = scene.targets(among).into_iter().filter_map(|id| scene.field.figures.get(&id));
            let mut offers =
                Offer::numbered(figures.map(|figure| (&figure.title, format!("answer {}", figure.name))));
            offers.push(Offer::key('0', "by its label", "answer {figure}"));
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
    Some(BlankPrompt::pick(prompt, choices).kept_by(*owner))
}
