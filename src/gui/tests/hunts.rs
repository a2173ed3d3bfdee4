//! The list of hunts.

use egui::Key;

use super::rig::{Pc, Window, hunt};
use crate::commands::{Command, NewHunt};
use crate::journal::Lockout;

fn player() -> Pc {
    let pc = Pc::new();
    for (name, rate, kills) in [("Bats", "1%", 30), ("Crabs", "50%", 5), ("Ants", "0.1%", 90)] {
        pc.execute(Command::Add(NewHunt { kills, ..hunt(name, rate) }));
    }
    pc
}

/// The first letters of the hunts, from the top.
fn order(window: &Window) -> String {
    let is_row = |line: &&str| ["Ants: ", "Bats: ", "Crabs: ", "Drake: "].iter().any(|start| line.starts_with(start));
    window.text().lines().filter(is_row).flat_map(|line| line.chars().next()).collect()
}

#[test]
fn the_order_is_chosen_and_remembered_and_a_pin_comes_first() {
    let pc = player();
    pc.kill("Bats", 1);
    pc.pass(301);
    let mut window = pc.open();
    assert_eq!(order(&window), "BAC");
    for (from, to, expected) in [("Recent", "Name", "ABC"), ("Name", "Chance", "CBA"), ("Chance", "Kills", "ABC")] {
        window.click(&format!("Order: {from}"));
        window.click(to);
        assert_eq!(order(&window), expected);
    }
    window.click("More");
    window.click("Pin to the top");
    drop(window);
    let window = pc.open();
    assert_eq!(order(&window), "BAC");
    window.shows(&["Order: Kills", "Pinned\nBats: 31 · 26.8% · counting\nOther hunts · 2"]);
}

#[test]
fn a_boss_leaves_the_ready_group_when_killed_and_is_back_at_the_reset() {
    let pc = player();
    pc.execute(Command::Add(NewHunt { lockout: Some(Lockout::daily()), ..hunt("Drake", "1%") }));
    let mut window = pc.open();
    window.click("Drake: 0 · 0% · 1 left");
    window.shows(&["Ready · 1\nDrake"]);
    window.press(Key::Space);
    window.shows(&["Hunts · 4\nDrake: 1 · 1.0% · locked"]);
    pc.pass(24 * 3600);
    window.settle();
    window.shows(&["Ready · 1\nDrake: 1"]);
}

#[test]
fn of_900_hunts_only_those_in_view_are_drawn_and_the_active_one_is_among_them() {
    let pc = Pc::new();
    pc.execute(Command::AddAll((0..900).map(|number| hunt(&format!("Hunt {number}"), "1%")).collect()));
    let mut window = pc.open();
    window.fill("Search hunts", "hunt 777");
    window.press(Key::Enter);
    window.shows(&["Hunt 776: ", "Hunt 777: "]);
    assert!(window.text().matches(": 0 · ").count() < 25);
    // Its first kill moves it to the top.
    window.press(Key::Space);
    window.settle();
    window.shows(&["Hunt 777: 1 · "]);
}

#[test]
fn the_live_hunt_stands_first_in_any_order_until_its_session_is_over() {
    let pc = player();
    pc.kill("Crabs", 1);
    let mut window = pc.open();
    ["Order: Recent", "Name"].into_iter().for_each(|name| window.click(name));
    assert_eq!(order(&window), "CAB");
    pc.pass(301);
    window.settle();
    assert_eq!(order(&window), "ABC");
}
