//! The figures as rows. Everything about a figure on the map is public.

use super::blanks::initial;
use crate::assault::field::HeldCard;
use crate::assault::field::abilities::Holder;
use crate::assault::field::activation::ACTIONS;
use crate::assault::field::hero_cards::CardState;
use crate::assault::field::{Field, Figure, HeroState};
use crate::base::Id;
use crate::base::text::{capitalised, spaced};
use crate::view::{Paint, Readiness, Rich, Row, Tag, Tone, line};

impl Field {
    /// Heroes first, then each side's groups in order of arrival, then objects, likewise.
    pub fn rows(&self) -> Vec<Row> {
        let mut figures: Vec<(&Id, &Figure)> = self.figures.iter().collect();
        figures.sort_by_key(|(_, figure)| {
            (
                figure.side.is_none(),
                figure.side != Some(self.first_side),
                !figure.is_hero(),
                figure.group,
                figure.group.map(|_| &figure.name),
            )
        });
        figures.into_iter().map(|(id, figure)| self.row(*id, figure)).collect()
    }

    fn row(&self, id: Id, figure: &Figure) -> Row {
        let group = figure.group.and_then(|group| self.groups.get(&group));
        let numbered = figure
            .name
            .rsplit_once('.')
            .and_then(|(_, number)| Some((figure.title.strip_suffix(number)?.strip_suffix(' ')?, number)));
        let (title, number) = numbered.unwrap_or((&figure.title, ""));
        let readiness = match group.map(|group| group.ready) {
            _ if !self.can_act(figure) => Readiness::Never,
            None => Readiness::Never,
            Some(_) if figure.group == self.active_group() => Readiness::Acting,
            Some(0) if group.is_some_and(|group| group.allowance == 0) => Readiness::Never,
            Some(0) => Readiness::Exhausted,
            Some(1) => Readiness::Ready,
            Some(_) => Readiness::ReadyTwice,
        };
        Row {
            id,
            label: figure.label,
            name: figure.name.clone(),
            title: title.into(),
            number: number.into(),
            short: String::new(),
            side: figure.side,
            group: figure.group,
            readiness,
            health: (figure.health_left(), figure.health),
            strain: figure.is_hero().then_some((figure.strain, figure.endurance)),
            tags: self.tags(figure).into_iter().chain(self.actions_tag(id)).collect(),
        }
    }

    fn actions_tag(&self, id: Id) -> Option<Tag> {
        let left = (ACTIONS - self.tally(id).actions).max(0);
        self.is_activating(id)
            .then(|| Tag::new(crate::base::text::counted(left, "action"), format!("a{left}"), Tone::Key))
    }

    /// Successes that wait on objects for the next attempt.
    pub fn banked_lines(&self) -> impl Iterator<Item = Rich> {
        self.banked
            .iter()
            .map(|(object, count)| line(format!("{}: {count} banked", capitalised(spaced(object)))))
    }

    pub(super) fn tags(&self, figure: &Figure) -> Vec<Tag> {
        let mut tags =
            Vec::from_iter(figure.owner.map(|side| Tag::new(side.title(), side.title(), Tone::Side(side))));
        if let Some(group) =
            figure.group.and_then(|group| self.groups.get(&group)).filter(|group| !group.sticker.is_empty())
        {
            tags.push(Tag::sticker(&group.sticker));
        }
        if !figure.mark.is_empty() {
            tags.push(Tag::mark(&figure.mark));
        }
        let badges = figure
            .group
            .and_then(|group| self.groups.get(&group))
            .into_iter()
            .flat_map(|group| &group.badges);
        let attached = || figure.group.into_iter().flat_map(|group| self.cards_of(Holder::Group(group)));
        let badges = badges.filter(|badge| attached().all(|card| card.name != **badge));
        tags.extend(badges.map(|badge| Tag::new(badge, "^", Tone::Muted).shared()));
        match figure.state {
            HeroState::Healthy => {}
            HeroState::Wounded => tags.push(Tag::new("WOUNDED", "WND", Tone::Bad)),
            HeroState::Withdrawn => tags.push(Tag::new("WITHDRAWN", "OUT", Tone::Bad)),
        }
        tags.extend(figure.is_away.then(|| Tag::new("OFF THE MAP", "OFF", Tone::Info)));
        for condition in &figure.conditions {
            let tone = if condition.is_harmful() { Tone::Warning } else { Tone::Good };
            tags.push(Tag::new(capitalised(condition), initial(*condition).to_ascii_uppercase(), tone));
        }
        tags.extend(
            figure
                .tokens
                .iter()
                .map(|token| Tag::new(format!("[{token}]"), format!("+{}", initial(*token)), Tone::Info)),
        );
        tags.extend(attached().map(|card| match card.state {
            CardState::Ready => Tag::new(&card.name, "^", Tone::Muted).shared(),
            state => Tag::new(format!("{} {state}", card.name), "x", Tone::Muted).shared(),
        }));
        let lent = figure
            .cards
            .iter()
            .filter(|card| card.until.is_some_and(|until| until != crate::content::abilities::Until::Attack));
        tags.extend(lent.map(|card| Tag::new(&card.name, "~", Tone::Info)));
        tags.extend(
            figure.markers.iter().map(|(marker, count)| {
                Tag::new(format!("{marker} {count}"), format!("m{count}"), Tone::Info)
            }),
        );
        let spent: Vec<&HeldCard> = figure
            .cards
            .iter()
            .filter(|card| card.state != CardState::Ready && !card.is_a_command_card())
            .collect();
        match spent[..] {
            [] => {}
            [card] => tags.push(Tag::new(format!("{} {}", card.name, card.state), "x", Tone::Muted)),
            _ => tags.push(Tag::new(
                format!("{} cards used", spent.len()),
                format!("x{}", spent.len()),
                Tone::Muted,
            )),
        }
        if figure.style > 0 {
            tags.push(Tag::new(
                format!("style {}", figure.style),
                format!("y{}", figure.style),
                Tone::Paint(Paint::Purple),
            ));
        }
        tags
    }
}
