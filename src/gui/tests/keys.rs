use egui::{Key, Modifiers};

use super::rig::{Pc, hunt};
use crate::app::Hotkeys;
use crate::commands::{Command, NewHunt};
use crate::gui::sound::Cue;

#[test]
fn every_hotkey_works_with_no_frame_running() {
    let pc = Pc::farming("Foxes", "1%", 0);
    pc.execute(Command::Add(hunt("Whelps", "1%")));
    let window = pc.open();
    for key in ["F7", "F7", "F6", "F7", "Alt+End", "Ctrl+F11", "Alt+PageDown", "F7"] {
        window.press_globally(key);
    }
    assert_eq!([pc.saved("Foxes").items[0].drops[0].kills, pc.saved("Whelps").kills], [7, 1]);
    assert_eq!(
        window.cues(),
        [Cue::Tick, Cue::Tick, Cue::Tick, Cue::Tick, Cue::Step, Cue::Chime, Cue::Switch, Cue::Tick]
    );
}

#[test]
fn a_key_that_reaches_both_the_system_and_the_window_counts_once() {
    let pc = Pc::farming("Foxes", "1%", 0);
    let mut window = pc.open();
    window.press_globally("F7");
    window.press(Key::F7);
    assert_eq!(pc.saved("Foxes").kills, 1);
}

#[test]
fn a_shift_held_for_the_game_costs_no_kill() {
    let pc = Pc::farming("Foxes", "1%", 0);
    let mut window = pc.open();
    window.press_globally("Shift+F7");
    window.press_with(Modifiers::SHIFT, Key::Space);
    assert_eq!(pc.saved("Foxes").kills, 2);

    let Hotkeys { kill, kill_batch, drop, undo, next_target, .. } = Hotkeys::default();
    assert!(
        [kill, kill_batch, drop, undo, next_target].iter().all(|key| !key.contains("Shift") && !key.contains("Num"))
    );
}

#[test]
fn shift_with_the_kill_key_can_be_bound_to_undo() {
    let pc = Pc::farming("Foxes", "1%", 0);
    let mut window = pc.open();
    window.click("Settings");
    for (button, held) in [("Log a kill: F7", Modifiers::NONE), ("Undo: Alt+End", Modifiers::SHIFT)] {
        window.click(button);
        window.press_with(held, Key::F9);
        window.click("Done");
    }
    (0..10).for_each(|_| window.press_globally("F9"));
    window.press_globally("F7");
    window.press_globally("Shift+F9");
    assert_eq!(pc.saved("Foxes").kills, 9);
}

#[test]
fn the_key_is_changed_and_tried_from_the_kill_button() {
    let pc = Pc::farming("Foxes", "1%", 0);
    let mut window = pc.open();
    window.click("Change the kill key, now F7");
    window.press(Key::K);
    window.shows(&["would stop working in every other program"]);
    window.press(Key::F6);
    window.press_globally("F6");
    window.settle();
    window.shows(&["It works."]);
    window.click("Done");
    assert_eq!(pc.saved("Foxes").kills, 0);

    drop(window);
    let mut window = pc.open();
    window.press_globally("F6");
    assert_eq!(pc.saved("Foxes").kills, 1);
    window.click("Settings");
    window.shows(&["Log a kill: F6", "Log several kills: No key"]);
}

#[test]
fn a_taken_key_is_reported_and_the_others_still_work() {
    let pc = Pc::farming("Foxes", "1%", 0);
    pc.keys.lock().unwrap().owned_by_others.push("F7".parse().unwrap());
    let mut window = pc.open();
    window.press_globally("F6");
    window.click("F7 is not available");
    window.shows(&["Another program has that key", " kill --data-dir "]);
    assert_eq!(pc.saved("Foxes").kills, 5);
}

#[test]
fn under_wayland_the_window_gives_the_commands_and_the_keys_work_inside_it() {
    let pc = Pc::farming("Foxes", "1%", 0);
    pc.keys.lock().unwrap().is_wayland = true;
    let mut window = pc.open();
    window.press(Key::F7);
    window.click("No global hotkeys here");
    window.shows(&["Wayland", " kill --count 5 --data-dir ", " drop --data-dir "]);
    assert_eq!(pc.saved("Foxes").kills, 1);
}

#[test]
fn hotkeys_and_sounds_can_be_switched_off() {
    let pc = Pc::farming("Foxes", "1%", 0);
    let mut window = pc.open();
    window.click("Settings");
    window.click("Play sounds for kills, drops and failures");
    window.press_globally("F7");
    window.click("Hotkeys work while the game has focus");
    window.press_globally("F7");
    assert_eq!((pc.saved("Foxes").kills, window.cues()), (1, vec![]));
}

#[test]
fn the_overlay_and_the_stream_file_follow_the_kills() {
    let pc = Pc::farming("Foxes", "1%", 68);
    let mut window = pc.open();
    window.click("Settings");
    window.click("Overlay and streaming");
    window.click("Keep files of the counted hunt, for OBS");
    window.click("Show the overlay");
    window.press_globally("F7");
    window.settle();
    window.shows(&["Overlay: Foxes, 69 kills · 50.0% · Average"]);
    let snapshot = serde_json::to_value(window.service.handle().overlay_content().unwrap().hunt).unwrap();
    assert_eq!(snapshot["verdict"]["luck"], "average");
    crate::testing::assert_close(snapshot["chance"].as_f64().unwrap(), 1.0 - 0.99_f64.powi(69), 1e-9);
    assert_eq!(std::fs::read_to_string(pc.folder().stream_file()).unwrap(), "Foxes\n69 kills · 50.0% · Average\n");
    window.click("Close the overlay");
    window.lacks("Overlay: Foxes");
}

#[test]
fn the_drop_key_passes_over_an_item_that_is_collected() {
    let pc = Pc::farming("First", "1%", 13);
    pc.execute(Command::Add(NewHunt { item: Some("Second".to_owned()), ..hunt("First", "1%") }));
    let mut window = pc.open();
    window.press_globally("Ctrl+F11");
    window.settle();
    window.click("Add to collection");
    ["All 2", "Open First"].into_iter().for_each(|name| window.click(name));
    ["F7", "F7", "Ctrl+F11"].into_iter().for_each(|key| window.press_globally(key));
    let drops: Vec<u64> = pc.saved("First").drops().map(|(_, drop)| drop.kills).collect();
    assert_eq!((drops, pc.saved("First").items[1].drops.len()), (vec![13, 2], 1));
}

#[test]
fn the_undo_key_takes_back_only_presses_and_the_overlay_says_what() {
    let pc = Pc::farming("Foxes", "1%", 1389);
    let mut window = pc.open();
    window.press_with(Modifiers::COMMAND, Key::O);
    window.press_globally("F6");
    for (key, notice, kills) in [
        ("Alt+Home", "Session ended", 1394),
        ("Alt+End", "Undid ending the session of Foxes", 1394),
        ("Alt+Delete", "Took back a kill of Foxes", 1393),
        ("Alt+End", "Undid taking back a kill", 1394),
        ("Alt+End", "Undid 5 kills of Foxes", 1389),
        ("Alt+End", "No press to undo", 1389),
    ] {
        window.press_globally(key);
        window.settle();
        window.shows(&[&format!("· {notice}")]);
        assert_eq!(pc.saved("Foxes").kills, kills);
    }
    window.shows(&["Not done: "]);
    pc.pass(20);
    window.settle();
    ["No press to undo", "Not done: ", "ounting"].into_iter().for_each(|stale| window.lacks(stale));
}

#[test]
fn looking_at_a_hunt_does_not_move_the_keys() {
    let pc = Pc::farming("Foxes", "1%", 0);
    pc.execute(Command::Add(hunt("Whelps", "1%")));
    let kills = || ["Foxes", "Whelps"].map(|name| pc.saved(name).kills);
    let mut window = pc.open();
    window.click("History");
    window.click("Whelps: 0 · 0%");
    window.press_globally("F7");
    window.settle();
    window.shows(&["Counting Foxes", "Foxes: 1 · 1.0% · counting"]);
    window.click("Count this one");
    window.press_globally("F6");
    assert_eq!(kills(), [1, 5]);

    window.click("Farm");
    window.click("Foxes: 1 · 1.0%");
    window.click("−1");
    window.shows(&["Counting Whelps"]);
    window.click("+1 Kill");
    window.press_globally("F7");
    assert_eq!(kills(), [2, 5]);
    window.lacks("Count this one");
}

#[test]
fn the_kill_key_counts_with_ctrl_or_alt_unless_the_chord_is_taken() {
    let pc = Pc::farming("Foxes", "1%", 0);
    pc.keys.lock().unwrap().owned_by_others.push("Alt+F7".parse().unwrap());
    let mut window = pc.open();
    for key in ["F7", "Ctrl+F7", "Ctrl+Shift+F7", "Alt+Shift+F7", "Alt+F7", "Ctrl+Alt+F7"] {
        window.press_globally(key);
    }
    assert_eq!(pc.saved("Foxes").kills, 4);
    window.click("Hotkeys on");
    window.click("Undo: Alt+End");
    window.press_with(Modifiers::CTRL, Key::F7);
    window.click("Done");
    window.press_globally("Ctrl+F7");
    assert_eq!(pc.saved("Foxes").kills, 3);
}

#[test]
fn a_click_on_the_count_edits_the_streak() {
    let pc = Pc::farming("Foxes", "1%", 30);
    let mut window = pc.open();
    ["Ctrl+F11", "F6"].into_iter().for_each(|key| window.press_globally(key));
    window.settle();
    window.press(Key::Escape);
    window.click("Edit the count");
    window.fill("Kills", "12");
    window.press(Key::Enter);
    assert_eq!((pc.saved("Foxes").kills, pc.saved("Foxes").items[0].streak), (42, 12));
}
