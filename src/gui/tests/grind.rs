//! The session's figures, a drop's page and a set's page.

use egui::Key;

use super::rig::{Pc, hunt};
use crate::commands::{Command, NewHunt};
use crate::journal::{TargetSpec, Unit};

#[test]
fn start_times_the_first_run_and_the_end_sums_the_session_up() {
    let pc = Pc::farming("Stonecore", "1%", 0);
    let unit: Unit = "runs".parse().unwrap();
    pc.execute(Command::EditTarget(TargetSpec { unit, ..pc.saved("Stonecore").spec }));
    let mut window = pc.open();
    window.click("Start");
    pc.pass(240);
    window.settle();
    window.shows(&["0:04:00"]);
    window.click("+1 Run");
    pc.pass(120);
    window.press(Key::Space);
    // 1 − 0.99^20
    window.shows(&[
        "2 · 6 min\nruns today\n2\nbest session\n2:00\nlast run\n3:00\naverage run\n18.2%\ndrop in next hour",
    ]);
    window.click("End");
    window.shows(&["Last session: 2 runs in 6 min, 20 an hour"]);
}

#[test]
fn a_win_keeps_the_page_through_further_kills_and_counts_its_sessions_and_days() {
    let pc = Pc::farming("Macaw", "1%", 0);
    for days in [2, 5, 0] {
        pc.kill("Macaw", 30);
        pc.pass(days * 86_400);
    }
    let mut window = pc.open();
    ["Ctrl+F11", "F7", "F7"].into_iter().for_each(|key| window.press_globally(key));
    window.settle();
    // 0.99^90 is 0.405.
    window.shows(&["90\nkills\n3\nsessions over 8 days\nA little unlucky\n40 in 100 need more", "2 kills since"]);
    window.lacks("+1 Kill");
    window.click("Keep farming");
    window.shows(&["2\nsince the last drop", "+1 Kill"]);
}

#[test]
fn a_target_with_several_hunts_is_one_row_and_one_page() {
    let pc = Pc::new();
    for (item, rate) in [("Fang", "1/512"), ("Visage", "1/512"), ("Pet", "1/4000"), ("Onyx", "1/512")] {
        pc.execute(Command::Add(NewHunt { item: Some(item.to_owned()), ..hunt("Zulrah", rate) }));
    }
    pc.kill("Zulrah", 312);
    let mut window = pc.open();
    window.lacks("Fang: ");
    ["Onyx dropped", "Add to collection"].into_iter().for_each(|name| window.click(name));
    // The figures of the design's worked example.
    window.shows(&["312\nkills\n1 of 4\ncollected\n1 in 241", "2,806\nmore", "Mean +4,101 kills", "got on kill 312"]);
    window.click("Zulrah: 312 · 1 of 4");
    window.click("Pet: 312 · 7.5%");
    window.shows(&["Pet\nZulrah · 1 in 4,000"]);
    window.click("All 4");
    window.shows(&["1 of 4\ncollected"]);
}

#[test]
fn a_past_drop_shows_on_its_row_and_is_no_fresh_win() {
    let pc = Pc::new();
    for item in ["Fang", "Pet"] {
        pc.execute(Command::Add(NewHunt { item: Some(item.to_owned()), kills: 803, ..hunt("Zulrah", "1/512") }));
    }
    let mut window = pc.open();
    ["More", "Add a past drop…"].into_iter().for_each(|name| window.click(name));
    window.fill("Kill count", "640");
    window.click("Save");
    window.shows(&["163 dry", "got on kill 640", "Fang dropped", "Counting Zulrah"]);
    window.lacks("Keep farming");
}
