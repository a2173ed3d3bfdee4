//! The large figures, the session's box and the buttons between them.

use egui::Key;

use super::rig::{Pc, hunt};
use crate::commands::{Command, NewHunt};
use crate::journal::{Lockout, TargetSpec};

/// At 1%, the median is kill 69: 0.99^68 = 0.505 and 0.99^69 = 0.4998.
#[test]
fn the_third_figure_is_in_kills_without_a_pace_and_moves_on_past_the_median() {
    for (kills, text) in [
        (0, "69 kills\nto the median\n"),
        (20, "49 kills\nto the median, of 69 kills"),
        (69, "31 kills\nto the mean, of 100 kills"),
        (100, "38 kills\nto the 75% mark, of 138 kills"),
        (700, "69 kills\nfor a 50% chance from here"),
    ] {
        Pc::farming("Drake", "1%", kills).open().shows(&[text]);
    }
}

#[test]
fn the_third_figure_is_in_hours_with_a_pace() {
    let pc = Pc::farming("Drake", "1%", 7);
    pc.kill("Drake", 1);
    pc.pass(120);
    pc.kill("Drake", 1);
    // 30 an hour, with 60 of 69 kills to go.
    pc.open().shows(&["2.0 h\nto the median, of 2.3 h"]);
}

#[test]
fn the_third_figure_is_in_resets_with_a_lockout() {
    // One attempt is left this week, and the next reset is on 10 March.
    for (kills, text) in [(60, "8 resets\nto the median, 2"), (68, "1 kill\nto the median, before the reset")] {
        let pc = Pc::new();
        pc.execute(Command::Add(NewHunt { kills, lockout: Some(Lockout::weekly()), ..hunt("Drake", "1%") }));
        pc.open().shows(&[text, "1\nattempt left"]);
    }
}

#[test]
fn an_unknown_rate_says_what_the_kills_can_show() {
    let few = Pc::farming("Murloc", "unknown", 2);
    let window = few.open();
    window.shows(&["Too soon\nto tell the rate", "No drop in 2 kills says almost nothing"]);
    window.lacks("interval");

    // 1 - 0.025^(1/100) = 1 in 27.6
    let many = Pc::farming("Murloc", "unknown", 100);
    let mut window = many.open();
    window.shows(&["1 in 28\nor rarer, very likely"]);
    ["It dropped!", "Keep farming"].into_iter().for_each(|name| window.click(name));
    window.shows(&["1 in 100\nyour own rate, from 1 drop"]);
}

#[test]
fn a_missing_rate_is_set_on_the_farm_tab_where_space_still_kills() {
    let pc = Pc::farming("Murloc", "unknown", 9);
    let mut window = pc.open();
    window.press(Key::Space);
    window.fill("Drop rate", "10%");
    window.press(Key::Enter);
    // 1 - 0.9^10
    window.shows(&["10\nkills\n65.1%", "Chance curve"]);
    window.press_with(egui::Modifiers::COMMAND, Key::Z);
    window.click("Use 1 in 100");
    window.shows(&["9.6%"]);
}

#[test]
fn end_stops_the_timer_and_the_next_gap_adds_no_time() {
    let pc = Pc::farming("Foxes", "1%", 0);
    let mut window = pc.open();
    window.press(Key::Space);
    pc.pass(60);
    window.press(Key::Space);
    window.click("End");
    window.shows(&["Last session: 2 kills in 1 min, 60 an hour"]);
    window.lacks("Farming now");
    pc.pass(60);
    window.press(Key::Space);
    let foxes = pc.saved("Foxes");
    assert_eq!((foxes.sessions.len(), foxes.farm_millis), (2, 60_000));
}

#[test]
fn in_the_smallest_window_nothing_wraps_or_moves_and_the_session_is_in_view() {
    let pc = Pc::farming("Foxes", "1%", 67);
    let mut window = pc.open_sized(420.0, 420.0);
    window.press(Key::Space);
    let undo = window.control("Undo kill").rect();
    window.click("+5");
    assert_eq!(window.control("Undo 5 kills").rect(), undo);
    assert_eq!(window.control("+1 Kill").rect().top(), undo.top());
    assert!(window.control("End").rect().bottom() < window.control("Hotkeys on").rect().top());
    assert!(window.control("Settings").rect().top() < window.control("Farm").rect().bottom());
    assert!(window.control("Lab").rect().right() <= window.control("Overlay").rect().left());
}

#[test]
fn in_the_smallest_window_a_notice_and_several_items_leave_the_kill_button_in_view() {
    let pc = Pc::farming("Fox Kit", "1/1000", 5);
    pc.execute(Command::Add(hunt("Hyacinth Macaw", "1/10000")));
    for item in ["A second item with a long name", "A third item with a long name"] {
        pc.execute(Command::Add(NewHunt { item: Some(item.to_owned()), ..hunt("Fox Kit", "1%") }));
    }
    let window = pc.open_sized(420.0, 420.0);
    window.shows(&["The catalogue knows", "0 of 3\ncollected"]);
    assert!(window.control("+1 Kill").rect().bottom() < window.control("Counting Fox Kit").rect().top());
}

#[test]
fn a_narrow_window_leaves_out_the_place_and_keeps_the_rate() {
    let pc = Pc::new();
    pc.execute(Command::Add(NewHunt { item: Some("Macaw".to_owned()), ..hunt("Pirates", "1/10000") }));
    let place = Some("The Cape of Stranglethorn".to_owned());
    pc.execute(Command::EditTarget(TargetSpec { place, ..pc.saved("Pirates").spec }));
    pc.open().shows(&["Pirates · The Cape of Stranglethorn · 1 in 10,000"]);
    pc.open_sized(420.0, 900.0).shows(&["Pirates · 1 in 10,000"]);
}

#[test]
fn an_item_that_is_owned_without_a_drop_shows_no_way_to_the_median() {
    let pc = Pc::farming("Drake", "1%", 20);
    let mut window = pc.open();
    ["More", "Mark as collected"].into_iter().for_each(|name| window.click(name));
    window.shows(&["20\nkills\nOwned\nwith no drop logged", "Drake: owned"]);
    ["to the median", "Early", "18.2%", "0 min"].into_iter().for_each(|text| window.lacks(text));
}

#[test]
fn collecting_another_hunt_from_the_list_keeps_the_item_on_show() {
    let pc = Pc::farming("Foxes", "1%", 9);
    for (target, item) in [("Foxes", "Tail"), ("Whelps", "Scale"), ("Whelps", "Egg")] {
        pc.execute(Command::Add(NewHunt { item: Some(item.to_owned()), ..hunt(target, "1/250") }));
    }
    let mut window = pc.open();
    ["Foxes: 9 · 0 of 2 · counting", "Open Tail"].into_iter().for_each(|name| window.click(name));
    window.fill("Search hunts", "Scale");
    window.right_click("Scale: 0 · 0%");
    window.click("Mark as collected");
    window.shows(&["Scale: owned", "Tail\nFoxes · 1 in 250"]);
}

#[test]
fn the_time_of_a_few_kills_is_not_given_as_that_of_a_long_streak() {
    for (start, is_shown) in [(0, true), (2, true), (3000, false)] {
        let pc = Pc::farming("Murloc", "unknown", start);
        pc.kill("Murloc", 1);
        pc.pass(240);
        pc.kill("Murloc", 20);
        let mut window = pc.open();
        assert_eq!(window.text().contains("4 min\nof farming"), is_shown, "{start}");
        window.click("It dropped!");
        window.shows(&["Keep farming"]);
        assert_eq!(window.text().contains("4 min\nof farming"), is_shown, "the toast, {start}");
    }
}
