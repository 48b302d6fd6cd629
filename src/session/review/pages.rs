//! A review's charts and tables, as lines that the dashboard, the command line and the export all use.

use super::Review;
use super::sums::{Chapter, Roll, Standing, Tally, fighters, tally_of};
use crate::base::text::{counted, joined, only_if};
use crate::view::chart::{self, Bar};
use crate::view::{Gauge, Rich, Tone, heading, line, meter, plain};
use unicode_width::UnicodeWidthStr;

const CHART_GAP: usize = 3;
const ROLLS_LISTED: usize = 3;
/// A roll this near its mean was neither lucky nor unlucky.
const PAR: f64 = 0.05;
/// What the text has for a window.
const TEXT_SIZE: (usize, usize) = (76, 20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Charts,
    Figures,
    Luck,
}

impl Page {
    pub const ALL: [Page; 3] = [Page::Charts, Page::Figures, Page::Luck];

    pub fn title(self) -> &'static str {
        match self {
            Page::Charts => "By round",
            Page::Figures => "Figures",
            Page::Luck => "Luck",
        }
    }
}

fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

fn note(text: impl Into<String>) -> Rich {
    vec![Tone::Muted.of(text)]
}

/// One chart for each of the gauges, to the same scale. A long game shows its latest rounds.
fn charts(
    chapter: &Chapter,
    gauges: fn(&Standing) -> &[Gauge],
    (width, height): (usize, usize),
) -> Vec<Vec<Rich>> {
    let rounds = chapter.rounds.iter().map(|round| (round.number.to_string(), gauges(&round.after)));
    let points: Vec<(String, &[Gauge])> =
        std::iter::once(("0".into(), gauges(&chapter.opening))).chain(rounds).collect();
    let most = points.iter().flat_map(|(_, gauges)| *gauges).map(|gauge| gauge.value).max().unwrap_or(0);
    let needed = points.iter().map(|(label, _)| label.len()).fold(most.to_string().len(), usize::max) + 1;
    let pitch = ((width - CHART_GAP) / 2 / points.len()).clamp(needed, needed.max(8));
    let shown = &points[points.len().saturating_sub(width / pitch)..];
    let chart = |(index, Gauge { side, name, .. }): (usize, &Gauge)| {
        let bar = |(label, gauges): &(String, &[Gauge])| {
            let value = gauges.get(index).map_or(0, |gauge| gauge.value);
            Bar {
                share: f64::from(value) / f64::from(most.max(1)),
                value: value.to_string(),
                label: label.clone(),
                tone: Tone::Side(*side),
            }
        };
        let title = vec![Tone::Side(*side).of(side.title()), Tone::Strong.of(format!(": {name}"))];
        [vec![title], chart::upright(&shown.iter().map(bar).collect::<Vec<Bar>>(), height, pitch)].concat()
    };
    gauges(&chapter.opening).iter().enumerate().map(chart).collect()
}

/// Sets blocks of one height beside each other, if there is room.
fn abreast(blocks: Vec<Vec<Rich>>, width: usize) -> Vec<Rich> {
    let column = (width + CHART_GAP) / 2;
    match &blocks[..] {
        [left, right] if left.iter().chain(right).all(|line| plain(line).width() + CHART_GAP <= column) => {
            let join = |(left, right): (&Rich, &Rich)| {
                [left.clone(), line(" ".repeat(column - plain(left).width())), right.clone()].concat()
            };
            left.iter().zip(right).map(join).collect()
        }
        _ => blocks.concat(),
    }
}

fn outcome(chapter: &Chapter) -> String {
    let round = chapter.rounds.last().map_or(0, |round| round.number);
    match chapter.winner {
        Some(winner) => format!("won by {} in round {round}", winner.title()),
        None if round == 0 => "not yet begun".into(),
        None => format!("in round {round}"),
    }
}

fn by_round(chapters: &[Chapter], (width, height): (usize, usize)) -> Vec<Rich> {
    // Two rows of charts share the page, and each has three lines of words.
    let size = (width.max(2 * CHART_GAP), (height.saturating_sub(10) / 2).clamp(3, 12));
    let mut lines = Vec::new();
    for chapter in chapters {
        lines.push(vec![Tone::Strong.of(&chapter.title), Tone::Plain.of(format!(", {}", outcome(chapter)))]);
        lines.extend(abreast(charts(chapter, |standing| &standing.scores, size), width));
        lines.push(Rich::new());
        lines.extend(abreast(charts(chapter, |standing| &standing.health, size), width));
        lines.push(Rich::new());
    }
    lines.pop();
    lines.push(note("Each bar is the end of its round, and 0 is the start."));
    lines.push(note("Health rises with each newcomer, and as a wounded hero's sheet is turned."));
    lines
}

fn roll_line(roll: &Roll, mission: &str) -> Rich {
    let tone = if roll.luck() > 0.0 { Tone::Good } else { Tone::Bad };
    vec![
        tone.of(format!("{:+5.1} ", roll.luck())),
        roll.side.map_or(Tone::Plain, Tone::Side).of(&roll.attacker),
        Tone::Plain.of(format!(" at {}: rolled {}, expected {:.1}", roll.target, roll.rolled, roll.expected)),
        Tone::Muted.of(format!(" ({mission}R{}, entry {})", roll.round, roll.position)),
    ]
}

impl Review {
    fn figure_table(&self, chapters: &[Chapter], width: usize) -> Vec<Rich> {
        let mut fighters = fighters(chapters);
        let count = fighters.len();
        fighters.retain(|fighter| fighter.tally.attacks + fighter.tally.dealt + fighter.tally.taken > 0);
        let names = fighters.iter().map(|fighter| fighter.title.width()).fold(8, usize::max) + 2;
        let most =
            fighters.iter().map(|fighter| fighter.tally.dealt.max(fighter.tally.taken)).fold(1, i64::max);
        let bar = (width.saturating_sub(names + 24) / 2).min(30);
        let numbers = |tally: Tally, has_bars: bool| {
            let amount = |amount: i64, tone: Tone| {
                let [filled, _] = meter((amount * 1000 / most) as i32 * i32::from(has_bars), 1000, bar, tone);
                [Tone::Plain.of(format!(" {amount:>6} ")), tone.of(padded(&filled.text, bar))]
            };
            [
                &[Tone::Plain.of(format!("{:>7}", tally.attacks))][..],
                &amount(tally.dealt, Tone::Good),
                &amount(tally.taken, Tone::Bad),
            ]
            .concat()
        };
        let mut lines = vec![note(format!("{:names$}Attacks  Dealt {:bar$}  Taken", "", ""))];
        for own in fighters.chunk_by(|a, b| a.side == b.side) {
            lines.push(match own[0].side {
                Some(side) => [
                    vec![Tone::SideName(side).of(padded(side.title(), names))],
                    numbers(tally_of(side, chapters), false),
                ]
                .concat(),
                None => heading("Objects"),
            });
            let tone = own[0].side.map_or(Tone::Plain, Tone::Side);
            lines.extend(own.iter().map(|fighter| {
                [vec![tone.of(padded(&format!(" {}", fighter.title), names))], numbers(fighter.tally, true)]
                    .concat()
            }));
        }
        let idle = count - fighters.len();
        lines.extend(
            (idle > 0).then(|| note(format!("Neither attacked nor hurt: {}.", counted(idle, "figure")))),
        );
        lines.push(note("Damage entered by hand counts as taken, and as dealt by nobody."));
        if chapters.len() > 1 {
            lines.extend([Rich::new(), heading("Damage dealt in each mission")]);
            lines.extend(chapters.iter().map(|chapter| {
                let dealt = self.view().sides().map(|side| {
                    format!("{} {}", side.title(), tally_of(side, std::slice::from_ref(chapter)).dealt)
                });
                line(format!("{}, {}: {}", chapter.title, outcome(chapter), joined(dealt, ", ")))
            }));
        }
        lines
    }

    fn luck(&self, chapters: &[Chapter]) -> Vec<Rich> {
        let (mut lines, mut unknown) = (Vec::new(), 0);
        for side in self.view().sides() {
            let Tally { attacks, with_odds, rolled, expected, .. } = tally_of(side, chapters);
            unknown += attacks - with_odds;
            let luck = rolled as f64 - expected;
            let text = match with_odds {
                0 => ": no attack with known odds.".into(),
                _ => format!(
                    ": {} rolled {rolled} damage, and the odds expected {expected:.1}. ",
                    counted(with_odds, "attack")
                ),
            };
            let verdict = if luck >= 0.0 { Tone::Good } else { Tone::Bad }
                .of(only_if(with_odds > 0, format!("{luck:+.1}")));
            lines.push(vec![Tone::Side(side).of(side.title()), Tone::Plain.of(text), verdict]);
        }
        let mut rolls: Vec<(&Roll, &Chapter)> = chapters
            .iter()
            .flat_map(|chapter| chapter.rolls.iter().map(move |roll| (roll, chapter)))
            .collect();
        for (title, sign) in [("Luckiest rolls", 1.0), ("Unluckiest rolls", -1.0)] {
            rolls.sort_by(|(a, _), (b, _)| (sign * b.luck()).total_cmp(&(sign * a.luck())));
            let listed: Vec<Rich> = rolls
                .iter()
                .take(ROLLS_LISTED)
                .filter(|(roll, _)| sign * roll.luck() > PAR)
                .map(|(roll, chapter)| {
                    roll_line(roll, &only_if(chapters.len() > 1, format!("{}, ", chapter.title)))
                })
                .collect();
            if !listed.is_empty() {
                lines.extend([Rich::new(), heading(title)].into_iter().chain(listed));
            }
        }
        lines.extend([
            Rich::new(),
            note("A roll counts in full here, even past its target's Health."),
            note("What was expected includes every ability that was used in the attack."),
        ]);
        lines.extend((unknown > 0).then(|| {
            note(format!("Left out: {} for which the save holds no odds.", counted(unknown, "attack")))
        }));
        lines
    }

    fn page_of(&self, chapters: &[Chapter], page: Page, size: (usize, usize)) -> Vec<Rich> {
        match page {
            _ if chapters.is_empty() => vec![line("No mission has been played yet.")],
            Page::Charts => by_round(chapters, size),
            Page::Figures => self.figure_table(chapters, size.0),
            Page::Luck => self.luck(chapters),
        }
    }

    /// For a window of so many columns and lines. It may be longer than that.
    pub fn page(&self, page: Page, size: (usize, usize)) -> Vec<Rich> {
        self.page_of(&self.chapters, page, size)
    }

    /// Each page, with its title. `mission` keeps to the latest of that name.
    pub fn text(&self, mission: Option<&str>) -> [(&'static str, Vec<String>); 3] {
        let chapters = match mission.map(|name| self.chapters.iter().rfind(|chapter| chapter.title == name)) {
            Some(one) => one.map_or(&[][..], std::slice::from_ref),
            None => &self.chapters,
        };
        Page::ALL.map(|page| {
            let lines = self.page_of(chapters, page, TEXT_SIZE);
            (page.title(), lines.iter().map(|line| plain(line).trim_end().into()).collect())
        })
    }
}
