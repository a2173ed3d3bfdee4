use egui::Key;

use super::rig::{Pc, hunt};
use crate::commands::{Command, NewHunt};
use crate::time::local;

#[test]
fn a_total_set_by_hand_is_previewed_and_counted_on_from() {
    let pc = Pc::farming("Foxes", "1%", 0);
    pc.kill("Foxes", 1);
    pc.pass(120);
    pc.kill("Foxes", 10);
    let mut window = pc.open();
    window.click("More");
    window.click("Set the total…");
    window.fill("Kills in all", "271");
    window.shows(&["Foxes, kills: 11 → 271"]);
    window.lacks("kills an hour:");
    assert_eq!(pc.saved("Foxes").kills, 11);
    window.press(Key::Enter);
    window.shows(&["12 s\naverage kill", "2 min\nfarmed in all"]);
    window.press(Key::Space);
    window.shows(&["272\nkills"]);
}

#[test]
fn a_rate_changes_from_now_on_or_for_all_time() {
    let pc = Pc::farming("Shiny", "1/4096", 1000);
    let mut window = pc.open();
    window.click("More");
    window.click("Edit item and rate…");
    window.fill("Drop rate", "1/512");
    window.click("Save");
    window.shows(&["You have 1,000 kills at the old rate", "Choose when the new rate starts"]);
    assert_eq!(pc.saved("Shiny").items[0].rule().unwrap().rate.get(), 1.0 / 4096.0);
    window.click("From now on: the rate has changed");
    window.click("Save");
    pc.kill("Shiny", 200);
    window.settle();
    window.shows(&["47.0%"]);
    ["More", "Edit item and rate…", "Use this rate for my earlier kills too"]
        .into_iter()
        .for_each(|name| window.click(name));
    window.shows(&["Shiny, chance: 47.0% → 90.4%"]);
    window.click("Save");
    window.shows(&["1,200\nkills\n90.4%"]);
}

#[test]
fn a_session_is_added_noted_moved_and_deleted() {
    let pc = Pc::farming("Foxes", "1%", 0);
    pc.execute(Command::Add(hunt("Whelps", "1%")));
    let mut window = pc.open();
    ["History", "Add", "A session…"].into_iter().for_each(|name| window.click(name));
    window.fill("Kills", "61");
    window.click("Save");
    window.shows(&["61\nkills", "60 an hour"]);

    ["Edit", "Add a note…"].into_iter().for_each(|name| window.click(name));
    window.fill("Note", "Crowded camp");
    ["Save", "Cancel"].into_iter().for_each(|name| window.click(name));
    window.shows(&["Crowded camp"]);

    window.click("Edit");
    window.fill("Starts", "2026-02-01 10:00");
    ["Target", "Whelps", "Save"].into_iter().for_each(|name| window.click(name));
    let session = pc.saved("Whelps").sessions[0];
    assert_eq!(
        (pc.saved("Foxes").kills, session.kills, local::exact(session.end).as_str()),
        (0, 61, "2026-02-01 11:00:00")
    );

    ["Earlier month", "Edit", "Delete…"].into_iter().for_each(|name| window.click(name));
    window.shows(&["Whelps, kills: 61 → 0"]);
    window.click("Delete");
    assert_eq!(pc.saved("Whelps").kills, 0);
    window.click("Undo deleting a session of Whelps");
    assert_eq!(pc.saved("Whelps").kills, 61);
}

#[test]
fn an_impossible_edit_names_its_cause() {
    let pc = Pc::farming("Foxes", "1%", 0);
    pc.kill("Foxes", 3);
    let mut window = pc.open();
    ["History", "List the session's kills", "Edit"].into_iter().for_each(|name| window.click(name));
    window.fill("When", "2026-02-30 10:00");
    window.click("Save");
    window.shows(&["Edit kill", "When: there is no such date or time as \"2026-02-30 10:00\""]);
}

#[test]
fn one_item_from_two_sources_has_a_combined_chance() {
    let pc = Pc::new();
    for (source, rate) in [("Boss", "1/100"), ("Chest", "1/50")] {
        pc.execute(Command::Add(NewHunt { item: Some("Drake".to_owned()), kills: 50, ..hunt(source, rate) }));
    }
    pc.open().shows(&["78.0% from all sources together (Boss 39.5%, Chest 63.6%)"]);
}

#[test]
fn luck_overall_counts_open_streaks_and_doubts_an_unlikely_rate() {
    let pc = Pc::farming("Foxes", "1%", 50);
    pc.execute(Command::Add(NewHunt { kills: 700, ..hunt("Whelps", "1%") }));
    let mut window = pc.open();
    ["It dropped!", "History", "Luck"].into_iter().for_each(|name| window.click(name));
    // With no drop in 700, the interval ends at 1 − 0.025^(1/700) = 1 in 190.
    window.shows(&[
        "1 drop against 7.5 expected",
        "1 in 190 or rarer",
        "Whelps. The stated rate doesn't fit your record: the item may be rarer",
    ]);
    window.lacks("Foxes. The stated rate");
}

#[test]
fn a_hunt_is_copied_as_one_line() {
    let pc = Pc::farming("Fox\nKit", "1/1000", 500);
    let mut window = pc.open();
    ["More", "Share…"].into_iter().for_each(|name| window.click(name));
    window.control("Copy as one line").click_accesskit();
    window.harness.step();
    let line = "Fox Kit (1 in 1,000): 500 kills dry. 39.4% of players would have it by now.";
    assert_eq!(window.harness.output().platform_output.commands, [egui::OutputCommand::CopyText(line.to_owned())]);
}

#[test]
fn a_total_cannot_go_below_the_kills_of_past_drops() {
    let pc = Pc::farming("Foxes", "1%", 73);
    let mut window = pc.open();
    ["It dropped!", "Keep farming", "+5", "More", "Set the total…"].into_iter().for_each(|name| window.click(name));
    window.type_text("40");
    window.shows(&["Past drops account for 73 kills"]);
}
