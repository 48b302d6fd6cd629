//! The shipped data.

use super::harness::LIBRARY;

#[test]
fn every_shipped_file_loads_and_passes_its_checks() {
    assert_eq!(LIBRARY.problems, Vec::<String>::new());
    let mut checked = LIBRARY.as_ref().clone();
    checked.add_folder(std::path::Path::new("data"));
    assert_eq!(checked.problems, Vec::<String>::new());
    assert_eq!((LIBRARY.heroes.len(), LIBRARY.cards.len()), (21, 184));
}
