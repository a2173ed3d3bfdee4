//! The loot toast, and a drop on the overlay.

use std::time::Duration;

use egui::{Key, Modifiers};

use super::rig::{Pc, Window, hunt};
use crate::commands::{Command, NewHunt, Who};
use crate::gui::sound::Cue;
use crate::model::{Itinerary, NewCharacter};

fn drop_by_command(pc: &Pc, name: &str) {
    pc.execute(Command::Drop { target: pc.id_of(name), item: None, on: None, at: None, who: Who::Unnamed });
}

fn change_settings(window: &mut Window, change: impl FnOnce(&mut crate::app::Settings)) {
    let before = window.service.handle().settings();
    let mut settings = before.clone();
    change(&mut settings);
    window.service.handle().update_settings(&before, settings);
    window.settle();
}

#[test]
fn the_toast_shows_on_any_tab_and_kills_go_on_counting_under_it() {
    let pc = Pc::farming("Fox Kit", "1/1000", 0);
    pc.kill("Fox Kit", 1);
    pc.pass(240);
    pc.kill("Fox Kit", 411);
    let mut window = pc.open();
    window.click("Lab");
    window.press_globally("Ctrl+F11");
    window.settle();
    // 0.999^412 is 0.662.
    window.shows(&[
        "412\nkills\n4 min\nof farming\nA little lucky\n66 in 100 need more",
        "1 in 1,000 · ",
        "Undo this drop",
    ]);
    window.press_globally("F7");
    window.settle();
    window.shows(&["412\nkills"]);
    window.lacks("Undo this drop");
    window.press(Key::Escape);
    window.lacks("Keep farming");
    assert_eq!(pc.saved("Fox Kit").items[0].streak, 1);
}

#[test]
fn the_flare_asks_for_frames_and_then_stops() {
    let pc = Pc::farming("Foxes", "1%", 57);
    let mut window = pc.open();
    drop_by_command(&pc, "Foxes");
    let mut next_frame_after = |seconds| {
        pc.pass(seconds);
        window.settle();
        window.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay
    };
    assert!(next_frame_after(0) < Duration::from_millis(50));
    // One more frame takes the drop out of the status bar.
    assert!(next_frame_after(2) > Duration::from_secs(200));
    assert_eq!(next_frame_after(300), Duration::MAX);
    window.shows(&["Keep farming"]);
}

#[test]
fn a_second_press_buzzes_and_logs_nothing_until_the_player_insists() {
    let pc = Pc::farming("Foxes", "1%", 57);
    let mut window = pc.open();
    window.press_globally("Ctrl+F11");
    window.settle();
    window.click("Keep farming");
    window.click("It dropped!");
    assert_eq!((window.cues(), pc.saved("Foxes").kills), (vec![Cue::Chime, Cue::Buzz], 57));
    window.click("It dropped again");
    window.lacks("The second press");
    assert_eq!(Vec::from_iter(pc.saved("Foxes").drops().map(|(_, drop)| drop.kills)), [57, 1]);
}

#[test]
fn a_drop_after_a_break_can_be_put_on_a_new_kill() {
    let pc = Pc::farming("Foxes", "1%", 0);
    pc.kill("Foxes", 9);
    pc.pass(3600);
    let mut window = pc.open();
    window.click("It dropped!");
    window.click("It was a new kill");
    window.shows(&["Foxes: Dropped on kill 10"]);
    window.lacks("It was a new kill");
}

#[test]
fn a_past_drop_shows_its_card_only_when_asked() {
    let pc = Pc::farming("Foxes", "1%", 57);
    drop_by_command(&pc, "Foxes");
    let mut window = pc.open();
    ["History", "Drops", "Edit"].into_iter().for_each(|name| window.click(name));
    window.fill("Kill number", "50");
    window.click("Save");
    window.lacks("Copy picture");
    window.click("Card");
    // 0.99^50 is 0.605.
    window.shows(&["50\nkills", "61 in 100 need more", "Copy picture"]);
    window.lacks("Add to collection");
    window.click("Close");
    window.lacks("Copy picture");
}

#[test]
fn a_drop_waits_for_the_kill_that_a_followed_log_brings() {
    let pc = Pc::new();
    pc.execute(Command::Add(NewHunt { npcs: vec![47676], ..hunt("Foxes", "1%") }));
    let (target, before_the_drop) = (pc.id_of("Foxes"), pc.clock().now());
    std::fs::create_dir(pc.path("Logs")).unwrap();
    let log = std::fs::File::create(pc.path("Logs/WoWCombatLog.txt")).unwrap();
    log.set_modified(before_the_drop.utc().into()).unwrap();
    let mut window = pc.open();
    change_settings(&mut window, |settings| settings.followed_logs = Some(pc.path("Logs")));
    pc.pass(5);
    window.press_with(Modifiers::COMMAND, Key::D);
    window.shows(&["Something dropped (", "Which item was it?"]);
    let at = Some(before_the_drop);
    pc.execute(Command::Kill { target, count: 3, at, who: Who::Unnamed, difficulty: None, force: true });
    window.settle();
    window.shows(&["Foxes: Dropped on kill 3"]);
    ["It was a new kill", "Something dropped"].into_iter().for_each(|text| window.lacks(text));

    // A kill that the log brings between two presses doesn't show that the second is meant.
    pc.pass(1);
    pc.execute(Command::Kill { target, count: 1, at: None, who: Who::Unnamed, difficulty: None, force: true });
    window.press_with(Modifiers::COMMAND, Key::D);
    window.shows(&["The second press was not logged."]);
    assert_eq!(pc.saved("Foxes").items[0].drops.len(), 1);
}

#[test]
fn on_a_route_the_drop_is_of_the_last_kill_and_the_overlay_names_the_next_step() {
    let pc = Pc::farming("First", "1%", 20);
    pc.execute(Command::Add(hunt("Second", "1%")));
    pc.execute(Command::AddCharacters(vec![NewCharacter { name: "Main".to_owned(), ..NewCharacter::default() }]));
    let targets = vec![pc.id_of("First"), pc.id_of("Second")];
    pc.execute(Command::SetRoute { replacing: None, name: "Lap".to_owned(), targets, minutes: None });
    let mut window = pc.open();
    let (route, main) = {
        let ledger = window.service.handle().ledger();
        let state = ledger.state();
        (state.route_of(&pc.saved("First")).unwrap().clone(), state.character_named("Main").unwrap().id())
    };
    change_settings(&mut window, |settings| {
        settings.itinerary = Some(Itinerary::of_route(&route, pc.clock().now()));
        (settings.current_character, settings.overlay.open) = (Some(main), true);
    });
    ["F7", "Ctrl+F11"].into_iter().for_each(|key| window.press_globally(key));
    window.settle();
    // 0.99^21 is 0.810.
    let story = "Dropped on kill 21. Lucky: 81 in 100 need more";
    window.shows(&[&format!("First: {story}."), &format!("Overlay: First, {story} · Next: Second · Main")]);
    pc.pass(15);
    window.settle();
    window.shows(&["Overlay: Second, 0 kills"]);
}

#[test]
fn the_toast_offers_the_targets_other_hunts() {
    let pc = Pc::farming("Foxes", "1%", 0);
    pc.execute(Command::Add(NewHunt { item: Some("Tail".to_owned()), ..hunt("Foxes", "1%") }));
    pc.kill("Foxes", 9);
    let mut window = pc.open();
    window.press_globally("Ctrl+F11");
    pc.pass(20);
    window.press_globally("F7");
    window.settle();
    window.click("It was Tail");
    window.shows(&["Tail: Dropped on kill 9", "It was Foxes"]);
    assert_eq!(
        Vec::from_iter(pc.saved("Foxes").items.iter().map(|item| (item.drops.len(), item.streak))),
        [(0, 10), (1, 1)]
    );
}

#[test]
fn a_drop_moves_to_another_targets_hunt_with_its_time() {
    let pc = Pc::farming("Foxes", "1%", 0);
    pc.execute(Command::Add(hunt("Wolves", "1%")));
    pc.kill("Wolves", 4);
    pc.pass(20);
    pc.kill("Foxes", 9);
    let mut window = pc.open();
    window.click("It dropped!");
    pc.pass(120);
    pc.kill("Wolves", 2);
    ["Wrong kill or item?", "Target", "Wolves", "Save"].into_iter().for_each(|name| window.click(name));
    window.shows(&["Wolves: Dropped on kill 4"]);
    assert_eq!(["Foxes", "Wolves"].map(|name| pc.saved(name).items[0].streak), [9, 2]);
}
