//! Mangled army lists and data files.

use super::*;
use crate::content::proofread::proofread;

#[test]
fn fuzz_army_lists() {
    fuzz(|_, dice| {
        for list in LISTS {
            let text = mangled(list, dice);
            let new_builder = ListGame::of(&text, &LIBRARY).new_builder();
            let (mut army, mut again) = (new_builder(), new_builder());
            if army.import(&text, &LIBRARY).is_ok() {
                drop((army.totals(), army.checks()));
                assert_eq!(again.import(&army.export(), &LIBRARY), Ok(()), "{text:?}");
                assert_eq!(army.rows(), again.rows(), "{text:?}");
            }
        }
    });
}

#[test]
fn fuzz_the_text_of_data_files() {
    let texts = [
        include_str!("../../../data/assault/missions/packs/strength-of-command.ron"),
        include_str!("../../../data/legion/battle-cards.ron"),
        include_str!("../../../data/assault/campaigns.ron"),
    ];
    fuzz(|_, dice| {
        for text in texts {
            drop(proofread(&mangled(text, dice)).mended.map(|data| LIBRARY.faults(&data)));
        }
    });
}

/// The JSON pointer of every value in a tree, but for the tree's own.
fn pointers(value: &Value, path: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        Value::Object(fields) => fields.iter().map(|(name, field)| (name.clone(), field)).collect(),
        _ => Vec::new(),
    };
    let paths = children.into_iter().map(|(name, child)| (format!("{path}/{name}"), child));
    paths.flat_map(|(path, child)| pointers(child, &path).into_iter().chain([path])).collect()
}

/// A record with one value changed, if it still has the right shape.
fn altered<T: Serialize + DeserializeOwned>(record: &T, dice: &mut ChaCha8Rng) -> Option<T> {
    let mut tree = serde_json::to_value(record).unwrap();
    let mut paths = pointers(&tree, "");
    paths.retain(|path| path != "/id");
    let other = tree.pointer(paths.choose(dice)?)?.clone();
    match tree.pointer_mut(paths.choose(dice)?)? {
        value @ Value::Number(_) => *value = (*NUMBERS.choose(dice)?).into(),
        Value::Bool(flag) => *flag = !*flag,
        Value::String(text) if dice.random() => {
            *text = if dice.random() { garbage(dice) } else { String::new() }
        }
        Value::Array(items) if !items.is_empty() => match dice.random_range(0..3) {
            0 => items.clear(),
            1 => drop(items.remove(dice.random_range(0..items.len()))),
            _ => items.extend(vec![items.choose(dice)?.clone(); *[1, 30].choose(dice)?]),
        },
        Value::Object(fields) if dice.random() => drop(fields.remove(&fields.keys().choose(dice)?.clone())),
        value => *value = other,
    }
    serde_json::from_value(tree).ok()
}

/// Alters some of the records that a save names, and keeps each change that passes the checks.
fn alter_some<T: Clone + Serialize + DeserializeOwned>(
    records: &BTreeMap<String, Arc<T>>,
    file: fn(Vec<T>) -> DataFile,
    (library, names, dice): &mut (Library, BTreeSet<&str>, &mut ChaCha8Rng),
) {
    // A unit's key is its faction and then its id.
    let is_named =
        |key: &str| [key, key.split_once('-').map_or(key, |(_, id)| id)].iter().any(|id| names.contains(id));
    for (_, record) in records.iter().filter(|(key, _)| is_named(key)).sample(dice, 4) {
        let mut record = T::clone(record);
        for _ in 0..dice.random_range(0..6) {
            let is_sound = |changed: &T| library.faults(&file(vec![changed.clone()])).is_empty();
            record = altered(&record, dice).filter(is_sound).unwrap_or(record);
        }
        library.insert(file(vec![record]));
    }
}

#[test]
fn fuzz_play_with_whatever_data_passes_the_checks() {
    fuzz(|setup, dice| {
        let mission = &LIBRARY.whole(LIBRARY.missions().values().choose(dice).unwrap());
        let setup = match setup.starts_with("mission") {
            true => format!("mission {} --heroes gaarkhan,jyn,tress --threat-level 3 --force", mission.id),
            false => setup.into(),
        };
        let save = Table::new(&setup).save;
        let state = &mut (Library::clone(&LIBRARY), save.split('"').collect(), dice);
        alter_some(LIBRARY.missions(), DataFile::Missions, state);
        alter_some(LIBRARY.cards(), DataFile::Cards, state);
        alter_some(LIBRARY.heroes(), DataFile::Heroes, state);
        alter_some(LIBRARY.items(), DataFile::Items, state);
        alter_some(LIBRARY.campaigns(), DataFile::Campaigns, state);
        alter_some(LIBRARY.classes(), DataFile::Classes, state);
        alter_some(LIBRARY.agendas(), DataFile::Agendas, state);
        alter_some(LIBRARY.skirmishes(), DataFile::Skirmishes, state);
        alter_some(LIBRARY.command_cards(), DataFile::CommandCards, state);
        alter_some(LIBRARY.units(), DataFile::Units, state);
        alter_some(LIBRARY.order_cards(), DataFile::OrderCards, state);
        alter_some(LIBRARY.battle_cards(), DataFile::BattleCards, state);
        let (library, _, dice) = state;
        if let Ok(mut table) = Table::with(&setup, Arc::new(std::mem::take(library)), 7) {
            play(&mut table, 100, dice);
            assert_reloads(&table);
        }
    });
}

#[test]
fn an_offer_with_huge_costs_is_refused() {
    let text = r#"Mission((id: "dear", name: "Dear", events: [
        (id: "pay", offer: (label: "Pay", side: Rebel, actions: 2147483647, strain: 1), effects: [Win(Rebel, "Paid.")]),
    ]))"#;
    let faults = LIBRARY.faults(&proofread(text).mended.unwrap());
    assert!(
        faults.iter().any(|fault| fault.contains("actions") && fault.contains("2147483647")),
        "{faults:?}"
    );
}
