//! The result of a skirmish, as a tournament wants it.

use crate::assault::skirmish::{SIDES, Skirmish};
use crate::base::Seat;
use crate::base::text::only_if;
use crate::view::{Panel, Rich, line};

impl Skirmish {
    /// `Ana (P1)`, or `P1` for a player with no name.
    pub(super) fn player_title(&self, side: Seat) -> String {
        match &self.player(side).name {
            name if name.is_empty() => side.title().into(),
            name => format!("{name} ({})", side.title()),
        }
    }

    pub(super) fn card_set_title(&self) -> String {
        if self.card_set.is_empty() {
            "official".into()
        } else {
            format!("{} (unchecked)", self.card_set.to_uppercase())
        }
    }
}

pub fn slip(skirmish: &Skirmish) -> Panel {
    let mission =
        skirmish.mission.as_ref().map_or("none".into(), |own| format!("{}, on {}", own.name, own.map));
    let mut lines = vec![
        line(format!("Mission: {mission}")),
        line(format!("Cards: {}", skirmish.card_set_title())),
        line(format!("Rounds: {}", skirmish.round)),
    ];
    for side in SIDES {
        let player = skirmish.player(side);
        let army = only_if(!player.army.is_empty(), format!("{}, ", player.army));
        let provisional = only_if(player.provisional > 0, format!(", provisional {}", player.provisional));
        // TRN-2.
        let points = skirmish.outcome.as_ref().map(|outcome| i32::from(outcome.winner == side));
        lines.extend([
            Rich::new(),
            line(skirmish.player_title(side)),
            line(format!("  Army: {army}{} points", player.cost)),
            line(format!(
                "  VPs: {} (kills {}, objectives {}{provisional})",
                player.total(),
                player.kills,
                player.objectives
            )),
        ]);
        lines.extend(points.map(|points| line(format!("  Tournament points: {points}"))));
    }
    lines.push(Rich::new());
    match &skirmish.outcome {
        Some(outcome) => lines.extend([
            line(format!("Winner: {}", skirmish.player_title(outcome.winner))),
            line(&outcome.reason),
        ]),
        None => lines.push(line("The game is not finished.")),
    }
    Panel::new("Result slip", lines)
}
