use std::time::{Duration, Instant};

use super::rig::{Pc, Window};
use crate::commands::{Command, Who};

fn open_tool<'a>(pc: &'a Pc, tool: &str) -> Window<'a> {
    let mut window = pc.open();
    window.click("Lab");
    window.click(tool);
    window
}

/// Like `shows`, once the page's run has finished.
#[track_caller]
fn answers(window: &mut Window, texts: &[&str]) {
    let deadline = Instant::now() + Duration::from_secs(60);
    window.settle();
    while ["Progress", "Working it out"].iter().any(|text| window.text().contains(text)) && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(10));
        window.settle();
    }
    window.shows(texts);
}

fn log_kills(pc: &Pc, target: &str, count: u32) {
    pc.execute(Command::Kill {
        target: pc.id_of(target),
        count,
        at: None,
        who: Who::Unnamed,
        difficulty: None,
        force: false,
    });
}

#[test]
fn every_tool_opens_on_a_worked_example_and_saves_nothing() {
    let pc = Pc::new();
    for (width, height) in [(1080.0, 900.0), (420.0, 1400.0)] {
        let mut window = pc.open_sized(width, height);
        window.click("Lab");
        for (tool, text) in [
            ("Odds", "63.4%"),
            ("Drop trials", "exact 6,932"),
            ("Loot tables", "0 repeats in 10,000 picks"),
            ("Dice", "12.24"),
            ("Dice", "16 possible results"),
            ("Hit points", "Hit Points 27 (5d8+5)"),
            ("Survival", "made-up games"),
            ("Endings per turn", "Games per turn"),
            ("Alive or ended", "Games, by turn"),
        ] {
            window.click(tool);
            answers(&mut window, &[text, "Plot: ", "Export CSV…"]);
        }
    }
    assert!(!pc.path("data/journal/desktop.jsonl").exists() && !pc.path("data/tables").exists());
}

#[test]
fn odds_follow_what_is_typed() {
    let pc = Pc::new();
    let mut window = open_tool(&pc, "Odds");
    window.fill("Copies", "3");
    window.fill("Kills", "300");
    answers(&mut window, &["3 drops at 1 in 100", "57.8%", "268"]);
    window.fill("Copies", "5000");
    answers(&mut window, &["from 1 to 1,000"]);
    window.lacks("Export CSV…");
}

#[test]
fn a_hunt_is_simulated_with_its_streak_and_hours() {
    let pc = Pc::farming("Fox Kit", "1/1000", 298);
    log_kills(&pc, "Fox Kit", 1);
    pc.pass(120);
    log_kills(&pc, "Fox Kit", 1);
    let mut window = pc.open();
    window.click("More");
    window.click("Simulate this hunt");
    // At 30 kills an hour.
    answers(&mut window, &["Your hunt: Fox Kit", "exact 693", "25.9% have it by then · 10.0 h"]);
    window.click("Clear");
    window.lacks("Your streak");
}

#[test]
fn a_long_run_can_be_cancelled_and_started_again() {
    let pc = Pc::new();
    let mut window = open_tool(&pc, "Loot tables");
    window.fill("Test picks", "1,000,000,000");
    window.click("Cancel");
    window.shows(&["Cancelled."]);
    window.click("Start again");
    window.shows(&["Progress"]);
    window.fill("Test picks", "1,000,000,001");
    answers(&mut window, &["from 1 to 1,000,000,000"]);
}

#[test]
fn a_loot_table_is_rolled_saved_and_opened_again() {
    let pc = Pc::new();
    let mut window = open_tool(&pc, "Loot tables");
    window.fill("Table", "Crate");
    window.fill("Name of item 1", "Rusty key");
    window.click("Enable item 2");
    window.fill("Weight of item 3", "0");
    window.click("Roll 10");
    window.click("Save");
    drop(window);

    let mut window = open_tool(&pc, "Loot tables");
    window.click("Open");
    window.click("Crate");
    answers(&mut window, &["90%", "50%", "Saved"]);
    // Two items that never repeat take turns.
    assert_eq!(["Pick: Rusty key", "Pick: Dragon egg"].map(|pick| window.text().matches(pick).count()), [5, 5]);
    window.click("Delete");
    window.click("Open");
    assert_eq!(window.text().matches("Crate").count(), 1, "only the name's field is left");
}

#[test]
fn opening_another_table_asks_about_unsaved_edits() {
    let pc = Pc::new();
    let mut window = open_tool(&pc, "Loot tables");
    let open = |window: &mut Window, table| ["Open", table].into_iter().for_each(|label| window.click(label));
    window.fill("Name of item 1", "Rusty key");
    open(&mut window, "A new table");
    window.click("Keep editing");
    window.lacks("unsaved edits");
    answers(&mut window, &["Rusty key"]);

    open(&mut window, "A new table");
    window.click("Save");
    answers(&mut window, &["Item 2"]);
    window.lacks("Rusty key");

    window.fill("Weight of item 1", "lots");
    open(&mut window, "Goblin chest");
    window.click("Discard and open");
    answers(&mut window, &["Rusty key"]);

    window.click("Roll");
    open(&mut window, "A new table");
    window.lacks("unsaved edits");
}

#[test]
fn tracking_an_item_makes_a_target_with_its_long_run_share() {
    let pc = Pc::new();
    let mut window = open_tool(&pc, "Loot tables");
    window.click("More for item 4");
    window.click("Track this item");
    let item = &pc.saved("Goblin chest").items[0];
    assert_eq!(item.name(), "Dragon egg");
    // Under repick, 5 × 95 out of 45 × 55 + 30 × 70 + 20 × 80 + 5 × 95.
    crate::testing::assert_close(item.rule().unwrap().rate.get(), 475.0 / 6650.0, 1e-12);
}

#[test]
fn an_items_menu_closes_without_a_mouse() {
    let pc = Pc::new();
    let mut window = open_tool(&pc, "Loot tables");
    window.click("More for item 1");
    window.click("Remove");
    window.lacks("Remove");
}

#[test]
fn dice_are_compared_mended_and_exported() {
    let pc = Pc::new();
    let mut window = open_tool(&pc, "Dice");
    window.click("Remove expression 3");
    window.fill("Expression 1", "d4kh2");
    answers(&mut window, &["how many dice to keep, from 1 to 1"]);
    window.fill("Expression 1", "d2");
    window.fill("Expression 2", "-1+d2");
    answers(&mut window, &["beats -1+d2", "75%"]);
    window.click("Export CSV…");
    window.fill("Path", &pc.path("dice.csv").to_string_lossy());
    window.click("Save");
    assert_eq!(
        std::fs::read_to_string(pc.path("dice.csv")).unwrap(),
        "\u{feff}dice,value,exactly,at_least,at_most\nd2,1,0.5,1,0.5\nd2,2,0.5,0.5,1\n'-1+d2,0,0.5,1,0.5\n'-1+d2,1,0.5,0.5,1\n"
    );
}

#[test]
fn an_xlogfile_is_opened_and_read_again_when_chosen_again() {
    let pc = Pc::new();
    let mut window = open_tool(&pc, "Survival");
    for (lines, text) in [
        ("nothing here", "not a NetHack xlogfile"),
        ("turns=1:death=quit", "leave out 1 game"),
        ("turns=9:death=ascended\nturns=5:death=quit\nturns=7:death=quit\nold", "33.3%"),
    ] {
        std::fs::write(pc.path("xlogfile"), lines).unwrap();
        window.click("Open an xlogfile…");
        window.fill("Path", &pc.path("xlogfile").to_string_lossy());
        window.click("Open");
        answers(&mut window, &[text]);
    }
}

#[test]
fn own_hunts_count_drops_and_open_streaks() {
    let pc = Pc::farming("Fox Kit", "1/100", 0);
    let mut window = open_tool(&pc, "Survival");
    window.click("My hunts");
    window.shows(&["No streaks yet"]);
    drop(window);

    log_kills(&pc, "Fox Kit", 37);
    pc.execute(Command::Drop { target: pc.id_of("Fox Kit"), item: None, on: None, at: None, who: Who::Unnamed });
    log_kills(&pc, "Fox Kit", 80);
    let mut window = open_tool(&pc, "Survival");
    window.click("My hunts");
    window.shows(&["Drops\n1\nOpen streaks\n1\nYour median\n0.37"]);
    window.click("Hunt");
    window.click("Fox Kit");
    window.shows(&["Your median\n37\nkills"]);
}
