mod correcting;
mod doubting;

use std::collections::{HashMap, HashSet};

use super::*;
use crate::commands::{Command, NewHunt};
use crate::journal::{Lockout, TargetSpec, name_key};
use crate::ledger::tests::{Desk, at, hunt, kill};
use crate::time::{Time, local};

fn rows_of(table: &str) -> usize {
    table.lines().count() - 1
}

#[test]
fn every_row_of_every_file_is_read() {
    assert_eq!(entries().len(), rows_of(include_str!("../../../assets/catalogue/items.csv")));
    assert_eq!(corrections::former_entries().len(), rows_of(include_str!("../../../assets/catalogue/former.csv")));
    assert_eq!(place::places().len(), rows_of(include_str!("../../../assets/catalogue/places.csv")));
    assert_eq!(difficulty::raids().len(), rows_of(include_str!("../../../assets/catalogue/raids.csv")));
    assert_eq!(difficulty::all().len() + 1, rows_of(include_str!("../../../assets/catalogue/difficulties.csv")));
}

#[test]
fn each_row_of_game_ids_is_that_of_its_item_and_source() {
    let table = include_str!("../../../assets/catalogue/game-ids.csv");
    assert_eq!(data::rows::<entry::GameIds>(table).len(), entries().len());
    for (row, entry) in csv::Reader::from_reader(table.as_bytes()).records().flatten().zip(entries()) {
        assert_eq!((&row[0], &row[3]), (&*entry.item_id.to_string(), &*entry.source_name));
    }
}

#[test]
fn the_files_agree_with_each_other() {
    let is_known = |id| difficulty::all().iter().any(|named| named.id == id);
    let mut ids = HashSet::new();
    for sources in items() {
        let first = &sources[0];
        assert!(ids.insert(first.item_id), "the rows of {} are apart", first.item_name);
        assert_eq!(item_named(&first.item_name).unwrap()[0].item_id, first.item_id, "{first:?}");
        assert_eq!(item_named(&first.rarity_key).unwrap()[0].item_id, first.item_id, "{first:?}");
        assert!(!is_token_item(&first.rarity_key), "{first:?}");
        assert_eq!(sources.iter().map(|entry| &entry.target_name).collect::<HashSet<_>>().len(), sources.len());
        for entry in sources {
            assert_eq!(
                (&entry.item_name, entry.kind, &entry.rarity_key),
                (&first.item_name, first.kind, &first.rarity_key)
            );
            assert!(entry.rate().is_some(), "{entry:?}");
            assert!(entry.difficulties.iter().all(|id| is_known(*id)), "{entry:?}");
            assert!(entry.holiday.iter().all(|holiday| !holiday::seasons(holiday, 2026).is_empty()), "{entry:?}");
        }
    }
    for raid in difficulty::raids() {
        assert!(entries().iter().any(|entry| entry.place == raid.place), "{}", raid.place);
        assert!(raid.difficulties.iter().all(|id| is_known(*id)), "{}", raid.place);
    }
    let (mut bosses, mut names) = (HashMap::new(), HashMap::new());
    for entry in entries() {
        let facts = (&entry.source_name, &entry.place, &entry.encounter_ids, entry.lockout_word(), &entry.source_key);
        assert_eq!(*bosses.entry(name_key(&entry.target_name)).or_insert(facts), facts);
        assert_eq!(*names.entry(&entry.source_key).or_insert(&entry.target_name), &entry.target_name);
        assert!(entry.place.is_empty() || place(&entry.place).is_some(), "{entry:?}");
    }
}

#[test]
fn the_whole_catalogue_can_be_tracked_in_one_action() {
    let mut desk = Desk::new("desktop");
    let ids: Vec<u32> = items().map(|sources| sources[0].item_id).collect();
    desk.run(track(desk.state(), &ids));
    assert_eq!(desk.state().targets().iter().map(|target| target.items.len()).sum::<usize>(), entries().len());
    assert!(desk.attempt(track(desk.state(), &ids)).is_err());
}

#[test]
fn search_finds_an_item_by_any_word_of_its_name_key_boss_or_place() {
    for (typed, item) in [
        ("ash", "Ashes of Al'ar"),
        ("al’ar", "Ashes of Al'ar"),
        ("pureblood", "Smoldering Egg of Millagazor"),
        ("rocket love", "Big Love Rocket"),
        ("parrot cage hyacinth", "Hyacinth Macaw"),
    ] {
        assert_eq!(search(typed)[0].item_name, item);
    }
    for typed in ["lich", "icecrown citadel"] {
        assert!(search(typed).iter().any(|entry| entry.item_id == 50818));
    }
}

#[test]
fn one_boss_name_in_two_places_makes_two_targets() {
    let target = |item| item_named(item).unwrap()[0].hunt().target;
    assert_eq!(target("Ashes of Al'ar"), "Kael'thas Sunstrider (Tempest Keep: The Eye)");
    assert_eq!(target("Swift White Hawkstrider"), "Kael'thas Sunstrider (Magisters' Terrace)");
    assert_eq!(target("Blazing Drake"), target("Life-Binder's Handmaiden"));
}

#[test]
fn linking_fills_in_what_is_lacking_and_makes_one_boss_of_a_target_for_each_item() {
    let mut desk = Desk::new("desktop");
    let drake = desk.add(NewHunt { kills: 31, ..hunt("Reins of the Blazing Drake", "1/50") });
    let handmaiden = desk.add(NewHunt { kills: 20, rule: None, ..hunt("Life-Binder's Handmaiden", "1%") });
    desk.add(hunt("blazing drake", "1%"));
    desk.add(hunt("Twisted bow", "1%"));
    let linking = Linking::new(desk.state(), desk.state().targets());
    assert_eq!((linking.links.len(), linking.twice.len()), (2, 1));
    desk.run(linking.command());
    let figures = |desk: &Desk| {
        let hunts =
            ["Reins of the Blazing Drake", "Life-Binder's Handmaiden"].map(|name| desk.state().hunt_named(name));
        hunts.map(|hunt| hunt.map(|(_, item)| (item.streak, item.rule().map(|rule| rule.rate.get()))).unwrap())
    };
    assert_eq!(figures(&desk), [(31, Some(0.02)), (20, Some(0.01))]);
    assert_eq!((desk.target(handmaiden).id(), desk.target(drake).kills), (drake, 31));
    assert_eq!(desk.target(drake).spec.lockout.as_ref().unwrap().days, Lockout::weekly().days);
    assert_eq!(desk.state().route_named("Dragon Soul").unwrap().targets, [drake]);
    desk.run(kill(handmaiden, 1));
    assert_eq!(figures(&desk).map(|(streak, _)| streak), [32, 21]);
    desk.run(Command::Undo);
    desk.run(Command::Undo);
    assert_eq!(figures(&desk), [(31, Some(0.02)), (20, None)]);
}

#[test]
fn an_owned_item_needs_no_hunt_and_closes_those_that_it_has() {
    let mut desk = Desk::new("desktop");
    desk.run(track(desk.state(), &[43959]));
    desk.run(own(desk.state(), &[43959, 8494], true));
    assert!(desk.state().is_owned(8494));
    assert_eq!(
        desk.state().targets().iter().map(|target| (target.is_open(), target.drops().count())).collect::<Vec<_>>(),
        [(false, 0); 4]
    );
    desk.run(own(desk.state(), &[43959], false));
    assert!(!desk.state().is_owned(43959) && desk.state().targets().iter().all(|target| target.is_open()));
}

#[test]
fn a_holidays_target_says_when_it_returns_unless_the_player_overrides_that() {
    let day = |text: &str| local::parse(&format!("{text}T12:00:00Z")).unwrap();
    for (holiday, today, back) in [
        ("Feast of Winter Veil", "2027-01-02", None),
        ("Feast of Winter Veil", "2027-01-03", Some("2027-12-16")),
        ("Brewfest", "2026-10-06", None),
        ("Hallow's End", "2026-10-17", Some("2026-10-18")),
        // Easter Sunday was 31 March 2024 and 20 April 2025, and is 5 April 2026.
        ("Noblegarden", "2024-01-01", Some("2024-04-01")),
        ("Noblegarden", "2025-01-01", Some("2025-04-21")),
        ("Noblegarden", "2026-01-01", Some("2026-04-06")),
        ("Pilgrim's Bounty", "2026-11-26", None),
        ("Darkmoon Faire", "2026-03-08", Some("2026-04-05")),
    ] {
        let (mut desk, id) = Desk::farming(NewHunt { holiday: Some(holiday.to_owned()), ..hunt("Boss", "1%") });
        let date = |time: Time| time.utc().date_naive().to_string();
        assert_eq!(returns(desk.target(id), day(today)).map(date).as_deref(), back, "{holiday} on {today}");
        desk.run(Command::EditTarget(TargetSpec { any_season: true, ..desk.target(id).spec.clone() }));
        assert_eq!(returns(desk.target(id), at(0)), None);
    }
}

#[test]
fn linking_gives_each_source_its_own_ids_and_difficulties_and_changes_no_count() {
    let (mut desk, gmod) = Desk::farming(NewHunt { kills: 7, ..hunt("G.M.O.D.", "1/50") });
    let before = desk.target(gmod).spec.clone();
    desk.run(Linking::new(desk.state(), desk.state().targets()).command());
    let (targets, sources) = (desk.state().targets(), item_named("G.M.O.D.").unwrap());
    assert_eq!(Vec::from_iter(targets.iter().map(|target| (target.kills, target.items[0].streak))), [(7, 7), (0, 7)]);
    for (target, source) in targets.iter().zip(sources) {
        let (spec, item) = (&target.spec, &target.items[0]);
        assert_eq!((&spec.npcs, &spec.encounters), (&source.npc_ids, &source.encounter_ids));
        assert_eq!((&item.spec.difficulties, item.rule().unwrap().rate.get()), (&source.difficulties, 0.02));
        assert_eq!(spec.lockout.as_ref().unwrap().days, 7);
    }
    assert_eq!(desk.state().route_named("Battle of Dazar'alor").unwrap().targets.len(), 2);
    assert!(Linking::new(desk.state(), targets).links.is_empty());
    desk.run(Command::Undo);
    assert_eq!((desk.state().targets().len(), &desk.target(gmod).spec), (1, &before));
}

#[test]
fn a_boss_takes_time_in_a_run_while_any_of_its_targets_is_open() {
    let mut desk = Desk::new("desktop");
    for item in ["Reins of the Blazing Drake", "Life-Binder's Handmaiden", "Experiment 12-B"] {
        desk.add(hunt(item, "1%"));
    }
    desk.run(Linking::new(desk.state(), desk.state().targets()).command());
    for (item, minutes) in [("Blazing Drake", 15), ("Life-Binder's Handmaiden", 10)] {
        desk.run(own(desk.state(), &[item_named(item).unwrap()[0].item_id], true));
        assert_eq!(desk.state().routes()[0].minutes, Some(minutes));
    }
}
