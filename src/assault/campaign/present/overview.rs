//! A campaign's log, and what each side holds.

use crate::assault::campaign::{Campaign, FORCED, Listed, Member, Stage};
use crate::base::names::Keyword;
use crate::base::text::{capitalised, joined, listed, title_case};
use crate::base::{Seat, Viewer};
use crate::content::Library;
use crate::view::{GameView, Panel, Present, Rich, Tone, Tracker, heading, line};

impl Campaign {
    /// The mission that is being prepared or played, and its threat level.
    pub(super) fn current(&self) -> Option<(Listed, i32)> {
        let preparing = self
            .preparation
            .as_ref()
            .map(|preparation| (Listed::of(&preparation.script), preparation.threat_level));
        preparing.or(self.mission().map(|mission| (Listed::of(&mission.script), mission.threat_level)))
    }

    /// The rows of the printed log, each followed by any forced missions. Also returns the current line's index.
    fn log_lines(&self) -> (Vec<Rich>, usize) {
        let name = |mission: &Listed| {
            format!("{}{}", mission.name, mission.page.map(|page| format!(" p.{page}")).unwrap_or_default())
        };
        let entry = |lead: String, name: String, level: i32, tiers: &[i32], result: &str, tone: Tone| {
            vec![tone.of(format!("{lead:>3} {name:<32} {level:>2}  {:<5} {result}", joined(tiers, ",")))]
        };
        let (mut lines, mut focus) =
            (vec![vec![Tone::Muted.of(format!("    {:<32} TL  Tiers Won by", "Mission"))]], 0);
        // An upgrade stage belongs to the row that has just been played.
        let current =
            self.row - i32::from(matches!(self.stage, Stage::RebelUpgrade | Stage::ImperialUpgrade));
        let mut played = self.played.iter().peekable();
        for (row, index) in self.log.rows.iter().zip(0..) {
            let printed = if row.title.is_empty() { capitalised(row.kind) } else { row.title.clone() };
            let (text, result, tone) = match played.next_if(|played| played.row == Some(index)) {
                Some(played) => (name(&played.mission), played.winner.title(), Tone::Side(played.winner)),
                None if index < self.row => ("skipped".into(), "", Tone::Muted),
                None if index == current => {
                    let forced = self.preparation.as_ref().is_some_and(|preparation| preparation.forced)
                        || self.missions.contains_key(&FORCED);
                    (
                        self.current().filter(|_| !forced).map_or(printed, |(mission, _)| name(&mission)),
                        "",
                        Tone::Strong,
                    )
                }
                None => (printed, "", Tone::Muted),
            };
            focus = if index <= self.row { lines.len() } else { focus };
            lines.push(entry(
                format!("{}{}", if index == current { "›" } else { "" }, index + 1),
                text,
                row.threat_level,
                &row.tiers,
                result,
                tone,
            ));
            while let Some(forced) = played.next_if(|played| played.row.is_none()) {
                lines.push(entry(
                    "+".into(),
                    name(&forced.mission),
                    forced.threat_level,
                    &[],
                    forced.winner.title(),
                    Tone::Side(forced.winner),
                ));
            }
        }
        (lines, focus)
    }

    fn hero_line(member: &Member) -> Rich {
        let cards = member.cards.iter().map(|card| match &card.on {
            _ if card.stowed => format!("{} (left behind)", card.name),
            Some(weapon) => format!("{} (on {weapon})", card.name),
            None => card.name.clone(),
        });
        vec![
            Tone::Side(Seat::Rebel).of(&member.hero.name),
            Tone::Plain.of(format!(", {} XP: {}", member.xp, joined(cards, ", "))),
        ]
    }

    /// What each card does. In a mission, that is on the figures' own cards.
    fn card_lines(&self, viewer: Viewer, library: &Library) -> Vec<Rich> {
        if !self.knows_abilities {
            return vec![vec![
                Tone::Muted.of("This campaign does not know what its cards do. `refresh` brings that in."),
            ]];
        }
        let explained = |name: &str, tone: Tone, summary: String| {
            vec![tone.of(name), Tone::Plain.of(format!(" {summary}"))]
        };
        let mut lines = vec![Rich::new(), heading("Cards")];
        for member in self.team.values() {
            lines.extend(member.cards.iter().map(|card| {
                explained(&card.name, Tone::Side(Seat::Rebel), self.summary_for(member, &card.name, library))
            }));
        }
        let imperial = self.side_cards(library).into_iter().filter(|(text, secret)| {
            text.holding_side() == Some(Seat::Imperial) && (!secret || viewer.knows(Seat::Imperial))
        });
        lines.extend(imperial.map(|(text, secret)| {
            explained(
                &text.name,
                if secret { Tone::Secret } else { Tone::Side(Seat::Imperial) },
                text.summary(),
            )
        }));
        lines
    }

    /// Everything on the printed log besides its rows.
    fn holdings(&self, viewer: Viewer) -> Vec<Rich> {
        let mut lines: Vec<Rich> = self.team.values().map(Campaign::hero_line).collect();
        let titles = |ids: &[String]| listed(ids.iter().map(|id| title_case(id)), "and");
        lines.push(line(format!("Credits {}. Allies: {}.", self.credits, titles(&self.allies))));
        lines.push(vec![
            Tone::Side(Seat::Imperial).of(&self.class.name),
            Tone::Plain.of(format!(
                ", {} XP, {} influence: {}",
                self.imperial_xp,
                self.influence,
                joined(&self.imperial_cards, ", ")
            )),
        ]);
        lines.push(line(format!(
            "Villains: {}. Agendas in play: {}; secret: {}.",
            titles(&self.villains),
            listed(self.agenda_names(&self.agendas_in_play), "and"),
            self.agenda_hand.len()
        )));
        if viewer.knows(Seat::Imperial) && !self.agenda_hand.is_empty() {
            lines.push(vec![
                Tone::Secret
                    .of(format!("Secret Agendas: {}.", listed(self.agenda_names(&self.agenda_hand), "and"))),
            ]);
        }
        lines.extend((!self.is_mini()).then(|| {
            line(format!(
                "Active side missions: {}.",
                listed(self.active.iter().map(|active| &active.name), "and")
            ))
        }));
        lines
    }
}

pub fn game_view(campaign: &Campaign, viewer: Viewer) -> GameView {
    let dialog = campaign.dialog(viewer);
    if let Some(mission) = campaign.mission() {
        let view = mission.game_view(viewer);
        let dialog = view.dialog.filter(|own| own.kind == "place").or(dialog);
        return GameView { dialog, series: campaign.log.name.clone(), ..view };
    }
    let status = match (campaign.winner, campaign.stage) {
        (Some(winner), _) => Tone::Side(winner).of(format!("Won by the {}.", winner.title())),
        (_, Stage::Mission) => Tone::Plain.of("Mission Stage"),
        (_, stage) => Tone::Plain.of(title_case(stage.word())),
    };
    let mut rebels = vec![heading(format!("{} credits", campaign.credits))];
    rebels
        .extend(campaign.team.values().map(|member| line(format!("{} XP  {}", member.xp, member.hero.name))));
    let empire = vec![
        heading(format!("{} XP, {} influence", campaign.imperial_xp, campaign.influence)),
        line(format!(
            "Agendas: {} secret, {} in play",
            campaign.agenda_hand.len(),
            campaign.agendas_in_play.len()
        )),
    ];
    let (rows, current_row) = campaign.log_lines();
    // An upgrade stage is about what each side holds, so there that comes first.
    let (page, page_focus) = match campaign.stage {
        Stage::RebelUpgrade | Stage::ImperialUpgrade => {
            ([campaign.holdings(viewer), vec![Rich::new()], rows].concat(), 0)
        }
        _ => ([rows, campaign.holdings(viewer)].concat(), current_row),
    };
    let score = line(format!("{} credits, {} influence", campaign.credits, campaign.influence));
    let row = campaign.log.rows.len();
    GameView {
        wants_map: campaign.preparation.is_some(),
        title: campaign.log.name.clone(),
        tracker: Tracker {
            status: vec![status],
            ready: vec![
                Tone::Muted.of(format!("{} of {row} missions done. TL is the threat level.", campaign.row)),
            ],
            score,
            ..Tracker::default()
        },
        rows_title: "Campaign log",
        page,
        page_focus,
        panels: vec![Panel::new("Rebels", rebels), Panel::new("Empire", empire)],
        dialog,
        hints: GameView::hints_among([
            (true, "rules"),
            (campaign.winner.is_none(), "grant"),
            (campaign.winner.is_none(), "agenda"),
            (true, "secrets"),
            (campaign.winner.is_none(), "set"),
            (true, "export"),
        ]),
        is_over: campaign.winner.is_some(),
        keepers: vec![Seat::Imperial],
        ..GameView::default()
    }
}

pub fn briefing(campaign: &Campaign, viewer: Viewer, library: &Library) -> Panel {
    let mut panel = campaign
        .mission()
        .map_or(Panel::new(format!("{}: campaign log", campaign.log.name), Vec::new()), |mission| {
            mission.briefing(viewer, library)
        });
    if !panel.lines.is_empty() {
        panel.lines.extend([Rich::new(), heading("Campaign log")]);
    }
    panel
        .lines
        .extend(campaign.log_lines().0.into_iter().chain([Rich::new()]).chain(campaign.holdings(viewer)));
    if campaign.missions.is_empty() {
        panel.lines.extend(campaign.card_lines(viewer, library));
    }
    panel
}
