//! The board: its geometry, its maps, whole games on it, and its pane. `tests/cases/board.txt` has its other rules.

mod geometry;
mod maps;
mod paths;
mod play;
mod screens;

#[test]
fn every_rule_of_the_board_has_a_case() {
    let read = |path| std::fs::read_to_string(path).unwrap();
    let (page, cases) = (read("docs/rule-ids.md"), read("tests/cases/board.txt"));
    let named: Vec<&str> = cases
        .lines()
        .filter(|line| line.starts_with("case "))
        .flat_map(|line| line.split([' ', ',']))
        .collect();
    let tests = read("src/tests/board/geometry.rs");
    let tests: Vec<&str> = tests.lines().filter(|line| line.starts_with("fn ")).collect();
    let section = page.split_once("## The board").unwrap().1.split_once("## Legion").unwrap().0;
    let ids: Vec<&str> = section
        .lines()
        .filter_map(|line| line.strip_prefix("| ")?.split(' ').next())
        .filter(|id| *id != "Id")
        .collect();
    assert_eq!(ids.len(), 71);
    let has_a_test = |id: &str| {
        tests.iter().any(|name| name.contains(&format!("{}_", id.to_lowercase().replace('-', "_"))))
    };
    assert_eq!(
        Vec::from_iter(ids.into_iter().filter(|id| !named.contains(id) && !has_a_test(id))),
        Vec::<&str>::new()
    );
}
