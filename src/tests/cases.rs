//! Runs the rule cases of `tests/cases`.

use super::harness::{LIBRARY, Table};
use std::path::Path;

/// Returns how many cases ran, and each failure with its file and line.
fn run(file: &str, text: &str, only: &str) -> (usize, Vec<String>) {
    run_and_inspect(file, text, only, &mut |_| {})
}

/// `inspect` is shown the table as each case leaves it.
pub fn run_and_inspect(
    file: &str,
    text: &str,
    only: &str,
    inspect: &mut dyn FnMut(&Table),
) -> (usize, Vec<String>) {
    let (mut count, mut failures, mut has_begun) = (0, Vec::new(), false);
    // What each case starts from, once its steps are over; and the table in play, unless a step has failed.
    let (mut given, mut table): (Option<Option<Table>>, Option<Table>) = (None, None);
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        let outcome = match line.split_once(' ').unwrap_or((line, "")) {
            _ if line.is_empty() || line.starts_with('#') => Ok(()),
            ("new", setup) => {
                table.iter().for_each(&mut *inspect);
                (has_begun, given) = (true, None);
                Table::with(setup, LIBRARY.clone(), 7)
                    .map(|new| table = Some(new))
                    .map_err(|refusal| refusal.to_string())
            }
            _ if !has_begun => Err("start with a `new` line".into()),
            ("case", name) => {
                table.iter().for_each(&mut *inspect);
                table = given.get_or_insert(table).clone().filter(|_| name.contains(only));
                count += usize::from(table.is_some());
                Ok(())
            }
            _ => table.as_mut().map_or(Ok(()), |table| table.step(line)),
        };
        if let Err(fault) = outcome {
            failures.push(format!("{file}:{number}: {fault}"));
            table = None;
        }
    }
    table.iter().for_each(inspect);
    (count, failures)
}

/// `HOLOTABLE_CASE=KEY-4 cargo test rule_cases` runs only the cases with that in their name.
#[test]
fn rule_cases() {
    let only = std::env::var("HOLOTABLE_CASE").unwrap_or_default();
    let (mut count, mut failures) = (0, Vec::new());
    for path in Path::new("tests/cases").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|extension| extension == "txt") {
            let (ran, failed) =
                run(&path.display().to_string(), &std::fs::read_to_string(&path).unwrap(), &only);
            count += ran;
            failures.extend(failed);
        }
    }
    assert!(
        count > 0 && failures.is_empty(),
        "{} of {count} cases failed:\n{}",
        failures.len(),
        failures.join("\n\n")
    );
}

#[test]
fn a_failure_names_its_file_and_line_and_spares_the_next_case() {
    let text = "new mission aftermath --heroes gaarkhan,jyn --threat-level 2
        threat +3

        case first
        threat +1
        ? threat = 5
        ? threat = 6

        case second
        ? threat = 3";
    let (count, failures) = run("x.txt", text, "");
    assert_eq!((count, failures.len()), (2, 1));
    assert!(failures[0].starts_with("x.txt:6: ? threat = 5\nit is 4"), "{}", failures[0]);
    assert!(run("x.txt", "# A note.\ncase early\n? threat = 1", "").1[0].starts_with("x.txt:2: start with"));
}
