//! The rules of the board that need no cards, each on a small map.

use crate::content::maps::Map;
use crate::geometry::{
    Body, Control, Crowd, Gait, Grid, Line, Pace, Patch, Sight, Square, SquareSet, Walker,
};
use crate::tests::harness::LIBRARY;

/// Rows with spaces between them; then edges, as walls unless `#`, `:` or `=` (a door) comes first.
fn grid(rows: &str, edges: &str) -> Grid {
    let mut grid = Map { rows: rows.split(' ').map(String::from).collect(), ..Map::default() }.grid(|_| true);
    for edge in edges.split_whitespace() {
        let kinds = [('#', Line::Blocking), (':', Line::Impassable), ('=', Line::Door)];
        let (name, line) = kinds
            .iter()
            .find_map(|(sign, line)| Some((edge.strip_prefix(*sign)?, *line)))
            .unwrap_or((edge, Line::Wall));
        grid.set_line(name.parse().unwrap(), line);
    }
    grid
}

fn patch(name: &str) -> Patch {
    name.parse().unwrap()
}

fn squares(names: &str) -> Vec<Square> {
    names.split_whitespace().flat_map(|name| patch(name).squares()).collect()
}

fn count(grid: &Grid, from: &str, to: &str) -> Option<i32> {
    grid.distance(&squares(from), &squares(to))
}

fn body(name: &str) -> Body {
    Body { base: patch(name), is_massive: false, sees_past: false }
}

fn sees(grid: &Grid, from: &str, to: &str, figures: &str) -> bool {
    Sight::new(grid, figures.split_whitespace().chain([from, to]).map(patch)).sees(body(from), body(to))
}

fn cost_among(grid: &Grid, (gait, pace): (Gait, Pace), foes: &str, from: &str, to: &str) -> Option<i32> {
    let foes = SquareSet::from_iter(squares(foes));
    let walker =
        Walker { grid, gait, crowd: Crowd { hostile: foes.clone(), taken: foes, ..Crowd::default() } };
    walker.routes(patch(from), pace, 99).ends().find(|(end, _)| *end == patch(to)).map(|(_, cost)| cost)
}

const WALK: (Gait, Pace) = (Gait::Plain, Pace::Points);
const FLY: (Gait, Pace) = (Gait::Mobile, Pace::Points);
const GO: (Gait, Pace) = (Gait::Plain, Pace::Spaces);

fn cost(grid: &Grid, from: &str, to: &str) -> Option<i32> {
    cost_among(grid, WALK, "", from, to)
}

/// Moving, counting and sight, from one end of a corridor to the other.
fn passes(row: &str, edges: &str) -> (Option<i32>, Option<i32>, bool) {
    let grid = grid(&format!("{row} .-."), edges);
    (cost(&grid, "a1", "c1"), count(&grid, "a1", "c1"), sees(&grid, "a1", "c1", ""))
}

#[test]
fn brd_1_adj_1_cnt_1_a_diagonal_is_one_step() {
    let floor = grid("... ... ...", "");
    assert_eq!(["a1", "b1", "b2", "c2", "c3"].map(|to| count(&floor, "a1", to)), [0, 1, 1, 2, 2].map(Some));
}

#[test]
fn brd_2_brd_6_dor_1_ter_3_every_barrier_stops_everything() {
    for (row, edge) in [("...", "a1/b1"), ("...", "=a1/b1"), ("...", "#a1/b1"), (".#.", ""), (".-.", "")] {
        assert_eq!(passes(row, edge), (None, None, false), "{row} {edge}");
    }
    assert_eq!(cost_among(&grid("...", "a1/b1"), FLY, "", "a1", "c1"), None);
}

#[test]
fn brd_3_ter_4_a_line_is_only_on_its_own_edge() {
    for line in ["a1/b1", "#a1/b1", ":a1/b1"] {
        let grid = grid(".. ..", line);
        assert_eq!(
            [cost(&grid, "a1", "b1"), cost(&grid, "a2", "b2"), cost(&grid, "b2", "b1")],
            [Some(2), Some(1), Some(1)]
        );
    }
}

#[test]
fn ter_1_ter_2_cnt_2_other_terrain_hinders_only_movement() {
    assert_eq!(passes(".~.", ""), (Some(3), Some(2), true));
    assert_eq!(passes("~..", ""), (Some(2), Some(2), true));
    assert_eq!(passes(".:.", ""), (None, Some(2), true));
    assert_eq!(passes("...", ":a1/b1"), (None, Some(2), true));
}

#[test]
fn ter_8_a_ring_of_both_lines_keeps_its_blocking_sides() {
    let grid = grid(".:.", "#b1/c1");
    assert_eq!([sees(&grid, "a1", "b1", ""), sees(&grid, "c1", "b1", "")], [true, false]);
    assert_eq!(cost(&grid, "a1", "b1"), None);
}

#[test]
fn ter_6_a_shield_stops_only_sight_through_it() {
    let mut row = grid(".....", "");
    row.shields = squares("c1");
    assert_eq!(
        [("a1", "e1"), ("a1", "c1"), ("c1", "e1")].map(|(from, to)| sees(&row, from, to, "")),
        [false, true, true]
    );
    assert_eq!((cost(&row, "a1", "e1"), count(&row, "a1", "e1")), (Some(4), Some(4)));
    let mut corner = grid(".#. ... ...", "");
    assert!(sees(&corner, "a1", "c3", ""));
    corner.shields = squares("a2");
    assert!(!sees(&corner, "a1", "c3", ""));
}

#[test]
fn ter_7_the_spire_looks_over_its_sides() {
    let wastes = LIBRARY.map("lothal-wastes").unwrap().grid(|_| true);
    assert!(
        sees(&wastes, "l17", "h17", "")
            && sees(&wastes, "h17", "l17", "")
            && !sees(&wastes, "h17", "n17", "")
    );
    assert_eq!([count(&wastes, "l17", "j17"), count(&wastes, "j17", "l17")], [Some(2), Some(2)]);
    assert_eq!(cost(&wastes, "j17", "l17"), None);
}

#[test]
fn adj_2_adj_3_barriers_part_neighbours() {
    let steps = |edges: &str, to: &str| count(&grid(".. ..", edges), "a1", to);
    assert_eq!(
        [steps("a1/b1", "b1"), steps(":a1/b1", "b1"), steps("a1/b1", "b2")],
        [Some(2), Some(1), Some(1)]
    );
    assert_eq!(
        [steps("a1/b1 a1/a2", "b2"), steps("a1/b1 a2/b2", "b2"), steps("a1/b1 b1/b2", "b2")],
        [None, None, Some(1)]
    );
    assert_eq!(count(&grid("..#- -#..", ""), "b1", "c2"), None);
}

#[test]
fn adj_4_cnt_3_mob_2_only_the_ends_of_a_count_may_be_blocking() {
    let row = grid(".##. .--.", "");
    assert_eq!(
        [count(&row, "a1", "b1"), count(&row, "b1", "c1"), count(&row, "a1", "c1")],
        [Some(1), Some(1), None]
    );
    assert_eq!(row.counts_from(&squares("a1")).to(patch("b1").at), None);
    assert_eq!(count(&grid(".#", "#a1/b1"), "a1", "b1"), None);
    let far = grid("...##.", "");
    assert_eq!(
        [sees(&far, "a1", "d1", ""), sees(&far, "d1", "a1", ""), sees(&far, "a1", "e1", "")],
        [true, true, false]
    );
}

#[test]
fn adj_6_a_large_figure_counts_from_its_nearest_square() {
    assert_eq!(count(&grid(".... ....", ""), "a1:c2", "d1"), Some(1));
}

#[test]
fn mov_1_mov_4_extras_add_up_and_nobody_stops_on_a_figure() {
    let row = grid(".~.", "");
    assert_eq!(
        [cost_among(&row, WALK, "b1", "a1", "c1"), cost_among(&row, WALK, "b1", "a1", "b1")],
        [Some(4), None]
    );
}

#[test]
fn mov_2_mov_3_a_diagonal_brushes_one_obstacle_but_not_two() {
    assert_eq!(
        [".# ..", ".: ..", ".: #.", ".: :."].map(|rows| cost(&grid(rows, ""), "a1", "b2")),
        [Some(1), Some(1), None, None]
    );
    assert_eq!(cost(&grid(".. ..", ":a1/b1 a1/a2"), "a1", "b2"), None);
    assert_eq!(cost_among(&grid(".~ ~.", ""), WALK, "a2 b1", "a1", "b2"), Some(1));
}

#[test]
fn mov_6_a_move_of_spaces_pays_no_extras() {
    assert_eq!(cost_among(&grid(".~.", ""), GO, "b1", "a1", "c1"), Some(2));
    assert_eq!(cost_among(&grid(".:.", ""), GO, "", "a1", "c1"), None);
}

#[test]
fn big_1_big_2_big_3_a_large_figure_steps_straight_and_turns_for_a_point() {
    let floor = grid(".... .... .... ....", "");
    assert_eq!(cost(&floor, "a1:b2", "b2:c3"), Some(2));
    assert_eq!(["a1:b1", "a2:b2", "b1:c1"].map(|to| cost(&floor, "a1:a2", to)), [1, 1, 2].map(Some));
    assert_eq!(["a1:c2", "a2:c3", "b1:d2"].map(|to| cost(&floor, "a1:b3", to)), [1, 1, 2].map(Some));
    assert_eq!(cost_among(&floor, GO, "", "a1:a2", "a1:b1"), None);
}

#[test]
fn big_4_each_step_pays_each_extra_once() {
    let grid = grid("..~.. ..~..", "");
    assert_eq!(["b1:c2", "c1:d2", "d1:e2"].map(|to| cost(&grid, "a1:b2", to)), [2, 4, 5].map(Some));
}

#[test]
fn big_5_mas_1_mob_1_only_a_mobile_base_lies_across_terrain() {
    for (edge, flies) in [(":c1/c2", true), ("#c1/c2", true), ("c1/c2", false), ("=c1/c2", false)] {
        let grid = grid("... ...", edge);
        assert_eq!(cost(&grid, "a1:b2", "b1:c2"), None);
        for gait in [Gait::Mobile, Gait::Massive] {
            assert_eq!(
                cost_among(&grid, (gait, Pace::Points), "", "a1:b2", "b1:c2"),
                flies.then_some(1),
                "{edge}"
            );
        }
    }
    assert_eq!(
        ["d1", "e1"].map(|to| cost_among(&grid(".~:#.", ""), FLY, "b1", "a1", to)),
        [Some(3), Some(4)]
    );
}

#[test]
fn los_1_los_2_los_3_a_figure_between_blocks_and_the_two_ends_do_not() {
    let row = grid(".....", "");
    assert!(sees(&row, "a1", "e1", "") && !sees(&row, "a1", "e1", "c1") && sees(&row, "a1:b1", "d1:e1", ""));
}

#[test]
fn los_4_a_line_may_graze_an_obstacle() {
    assert!(sees(&grid("#### .... ####", ""), "a2", "d2", ""));
}

#[test]
fn los_5_no_line_passes_where_barriers_meet() {
    assert!(!sees(&grid("..## -#.. -#..", ""), "b1", "d3", ""));
    assert!(sees(&grid("... ... ...", ""), "a1", "c3", "a2 b1"));
}

#[test]
fn los_6_only_a_barrier_in_front_of_the_target_blocks() {
    assert_eq!(["b1/c1", "c1/d1"].map(|edge| sees(&grid("....", edge), "a1", "c1", "")), [false, true]);
}

#[test]
fn los_7_sight_is_one_way_for_240_pairs_on_tython() {
    let tython = LIBRARY.map("tython-meditation-field").unwrap().grid(|_| true);
    let (sight, open) = (
        Sight::new(&tython, []),
        tython.squares().filter(|square| tython.ground(*square) != crate::geometry::Ground::Blocking),
    );
    let pairs = open.clone().flat_map(|first| {
        open.clone().filter(move |second| first < *second).map(move |second| (first, second))
    });
    let ways: Vec<usize> = pairs
        .map(|(a, b)| {
            usize::from(sight.sees(a.into(), b.into())) + usize::from(sight.sees(b.into(), a.into()))
        })
        .collect();
    assert_eq!(
        (ways.iter().filter(|ways| **ways > 0).count(), ways.iter().filter(|ways| **ways == 1).count()),
        (5097, 240)
    );
}

#[test]
fn los_8_a_figure_sees_itself_and_its_neighbours() {
    let grid = grid(".. ..", "");
    assert!(sees(&grid, "a1", "a1", "") && sees(&grid, "a1", "b2", "a2 b1"));
}

#[test]
fn los_9_los_10_sight_goes_round_the_end_of_a_wall_but_not_its_middle() {
    let grid = grid(".. .. ..", "a1/b1 a2/b2");
    assert!(
        sees(&grid, "a2", "b2", "") && sees(&grid, "b2", "a2", "") && count(&grid, "a2", "b2") == Some(2)
    );
    assert!(!sees(&grid, "a1", "b1", "") && !sees(&grid, "a1", "b2", ""));
}

#[test]
fn los_11_sight_agrees_with_two_other_calculators() {
    let text = std::fs::read_to_string("tests/sight.txt").unwrap();
    let cases: Vec<Vec<&str>> =
        text.lines().filter(|line| !line.starts_with('#')).map(|line| line.split(' ').collect()).collect();
    assert_eq!(cases.len(), 300);
    for case in cases {
        let grid = LIBRARY
            .map(case[0])
            .unwrap()
            .grid(|door| case[4].split(',').any(|open| open == (door + 1).to_string()));
        assert_eq!(
            sees(&grid, case[1], case[2], &case[3].replace([',', '-'], " ")),
            case[5] == "yes",
            "{case:?}"
        );
    }
}

#[test]
fn mas_5_no_figure_blocks_sight_to_or_from_a_massive_one() {
    let sight = Sight::new(&grid(".....", ""), ["a1", "c1", "e1"].map(patch));
    let giant = Body { is_massive: true, ..body("e1") };
    assert!(
        sight.sees(body("a1"), giant) && sight.sees(giant, body("a1")) && !sight.sees(body("a1"), body("e1"))
    );
    let keen = Body { sees_past: true, ..body("e1") };
    assert!(sight.sees(keen, body("a1")) && !sight.sees(body("a1"), keen));
}

#[test]
fn ctl_1_ctl_2_ctl_3_control_takes_one_side_alone() {
    let held = |rows: &str, edges: &str, control: Control, first: &str, second: &str| {
        grid(rows, edges).controller(&squares("b1"), control, [&squares(first), &squares(second)])
    };
    assert_eq!(held("....", "", Control::OnOrBeside, "a1", "d1"), Some(0));
    assert_eq!(held("....", "", Control::OnOrBeside, "b1", "c1"), None);
    assert_eq!(held("....", "a1/b1", Control::OnOrBeside, "a1", "c1"), Some(1));
    assert_eq!(
        [held("....", "", Control::Inside, "b1", "c1"), held("....", "", Control::Inside, "a1", "d1")],
        [Some(0), None]
    );
    assert_eq!(held(".#..", "", Control::OnOrBeside, "a1", "d1"), Some(0));
}
