use egui::{Key, Modifiers};

use super::rig::{Pc, hunt};
use super::week::click_all;
use crate::catalogue::{self, difficulty};
use crate::commands::{Command, NewHunt};
use crate::journal::Lockout;

const LICH_KING: &str = "The Lich King";
const CATALOGUE: &str = "Browse the World of Warcraft catalogue";
const GAME_FACTS: &str = "Place, difficulties, holiday and catalogue";

#[test]
fn an_item_is_found_tracked_and_owned_without_changing_the_active_hunt() {
    let pc = Pc::farming("Twisted bow", "1%", 3);
    let mut window = pc.open_sized(420.0, 700.0);
    window.click("Collection");
    window.shows(&["items collected", "Twisted bow: 3 kills · 3.0%", "vs 0.03"]);
    ["Mounts", "Any source", "By expansion", "Week"].into_iter().for_each(|text| window.lacks(text));
    window.click(CATALOGUE);
    window.press_with(Modifiers::COMMAND, Key::F);
    window.type_text("lich king");
    window.click("Track Invincible's Reins");
    assert_eq!(pc.saved(LICH_KING).spec.encounters, [1106]);
    assert_eq!(window.service.handle().settings().active_target, Some(pc.id_of("Twisted bow")));
    window.click("Invincible's Reins, The Lich King · weekly: 0 kills · 0%");
    window.shows(&["You are hunting this", "Icecrown Citadel", "an estimate", "Week"]);
    window.click("I own it");
    window.shows(&["Invincible's Reins, The Lich King · weekly: Owned"]);
    window.click("Invincible's Reins, The Lich King · weekly: Owned");
    window.shows(&["In your collection"]);
}

#[test]
fn many_items_are_tracked_or_owned_in_one_undo() {
    let pc = Pc::new();
    let mut window = pc.open();
    click_all(&mut window, &["Collection", CATALOGUE]);
    window.fill("Search the collection", "dragon soul");
    click_all(&mut window, &["Mounts", "Select", "Select all shown", "Track 3"]);
    window.shows(&["Undo adding 3 hunts"]);
    click_all(&mut window, &["Select", "Select Found · 0 of 3", "Mark 3 as owned"]);
    window.shows(&["Found · 3 of 3"]);
    window.click("Undo marking 3 items as owned");
    window.click("Collected");
    window.shows(&["No mounts match"]);
}

#[test]
fn the_keyboard_reaches_cards_that_start_out_of_view() {
    let pc = Pc::new();
    let mut window = pc.open_sized(420.0, 480.0);
    click_all(&mut window, &["Collection", CATALOGUE]);
    window.lacks("Track Raven Lord");
    window.control("Track Deathcharger's Reins").focus();
    for _ in 0..90 {
        window.press(Key::Tab);
        if window.text().contains("Track Invincible's Reins") {
            return window.lacks("Track Deathcharger's Reins");
        }
    }
    window.shows(&["Track Invincible's Reins"]);
}

#[test]
fn an_older_history_is_offered_linking_once() {
    for (answer, is_linked) in [("Link to the catalogue", true), ("No thanks", false)] {
        let pc = Pc::farming("Invincible", "2%", 7);
        pc.open().lacks("The catalogue knows");
        pc.execute(Command::Add(hunt("Ashes of Al'ar", "1%")));
        let mut window = pc.open();
        window.shows(&["The catalogue knows 2 hunts"]);
        window.click(answer);
        drop(window);
        pc.open().lacks("The catalogue knows");
        assert_eq!((pc.saved("Invincible").spec.lockout.is_some(), pc.saved("Invincible").kills), (is_linked, 7));
    }
}

#[test]
fn a_typed_name_that_the_catalogue_knows_is_linked_unless_the_player_declines() {
    for links in [true, false] {
        let pc = Pc::new();
        let mut window = pc.open();
        window.fill("Item", "invincible");
        window.fill("Target", "Arthas");
        window.fill("Drop rate", "2%");
        if !links {
            window.click("Link to the catalogue");
        }
        window.click("Start farming");
        let target = pc.saved("Arthas");
        assert_eq!((target.spec.place.is_some(), target.spec.lockout.is_some()), (links, links));
        assert_eq!(
            (target.items[0].spec.difficulties.is_empty(), target.items[0].rule().unwrap().rate.get()),
            (!links, 0.02)
        );
    }
}

#[test]
fn the_facts_of_a_linked_hunt_can_be_corrected() {
    let pc = Pc::new();
    pc.execute(Command::Add(catalogue::sources_of(50818)[0].hunt()));
    let mut window = pc.open();
    window.press_with(Modifiers::COMMAND, Key::E);
    window.lacks("Encounter ids");
    window.click(GAME_FACTS);
    window.fill("Place", "ICC");
    window.fill("Encounter ids", "1106, 856");
    click_all(&mut window, &["Each has its own", "Holiday", "Brewfest", "At any time", "Save"]);
    let spec = pc.saved(LICH_KING).spec;
    assert_eq!((spec.place.as_deref(), spec.encounters), (Some("ICC"), vec![1106, 856]));
    assert_eq!(
        (spec.holiday.as_deref(), spec.any_season, spec.lockout.unwrap().per_difficulty),
        (Some("Brewfest"), true, true)
    );

    click_all(
        &mut window,
        &["More", "Edit item and rate…", "Difficulties and catalogue", "Remove 25 Player (Heroic) raid"],
    );
    click_all(&mut window, &["Drops on: add", "10 Player raid", "Save"]);
    assert_eq!(difficulty::names(&pc.saved(LICH_KING).items[0].spec.difficulties), "10 Player");
}

#[test]
fn a_hunt_of_any_name_is_linked_unlinked_and_merged() {
    let pc = Pc::farming("Horse", "2%", 7);
    pc.execute(Command::Add(NewHunt { kills: 5, ..hunt("Pony", "2%") }));
    let mut window = pc.open();
    window.press_with(Modifiers::COMMAND, Key::E);
    click_all(&mut window, &[GAME_FACTS, "Link Horse…"]);
    window.fill("Find", "invincible");
    window.click("Link");
    window.fill("Starting count", "8");
    window.click("Save");
    let horse = pc.saved("Horse");
    assert_eq!((horse.kills, horse.items[0].spec.catalogue_id, horse.spec.encounters), (8, Some(50818), vec![1106]));

    window.press_with(Modifiers::COMMAND, Key::E);
    click_all(&mut window, &["Unlink Horse", "Merge into another target…", "Pony", "Merge"]);
    let merged = pc.saved("Horse");
    assert_eq!((merged.name(), merged.kills, merged.items[0].spec.catalogue_id), ("Pony", 13, None));
}

#[test]
fn a_typed_item_leaves_its_targets_own_lockout_alone() {
    let pc = Pc::new();
    pc.execute(Command::Add(NewHunt { lockout: Some(Lockout::daily()), ..hunt("Arthas", "1%") }));
    let mut window = pc.open();
    window.press_with(Modifiers::COMMAND, Key::N);
    for (field, text) in [("Item", "Invincible"), ("Target", "Arthas"), ("Drop rate", "1%")] {
        window.fill(field, text);
    }
    window.click("Start farming");
    let target = pc.saved("Arthas");
    assert_eq!((target.spec.lockout.unwrap().days, target.items[1].spec.catalogue_id), (1, Some(50818)));
}
