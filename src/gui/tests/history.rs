use egui::Role;
use egui_kittest::kittest::{NodeT, Queryable};

use super::rig::{Pc, Window, hunt};
use crate::commands::{Command, NewHunt, Who};
use crate::journal::{Lockout, Region};
use crate::ledger::tests::character;
use crate::time::local;

/// Main clears a raid of two bosses in 20 minutes. A day later come 61 foxes in an hour.
fn player() -> Pc {
    let pc = Pc::farming("Foxes", "1%", 0);
    pc.execute(character("Main", Region::Us));
    for boss in ["Ultraxion", "Deathwing"] {
        pc.execute(Command::Add(NewHunt { lockout: Some(Lockout::weekly()), ..hunt(boss, "2%") }));
    }
    let targets = vec![pc.id_of("Ultraxion"), pc.id_of("Deathwing")];
    pc.execute(Command::SetRoute { replacing: None, name: "Dragon Soul".to_owned(), targets, minutes: None });
    pc.pass(local::parse("2026-03-05 20:00").unwrap().since(pc.clock().now()) / 1000);
    pc.kill("Ultraxion", 1);
    pc.pass(20 * 60);
    pc.kill("Deathwing", 1);
    pc.pass(86_400);
    let (start, end) = (pc.clock().now().plus(-3_600_000), pc.clock().now());
    pc.execute(Command::AddSession { target: pc.id_of("Foxes"), start, end, kills: 61 });
    pc
}

const RAID_NIGHT: &str = "Thu 5 Mar: 20 min · 2 kills. Dragon Soul · Main";

fn history_of(pc: &Pc, width: f32, height: f32) -> Window<'_> {
    let mut window = pc.open_sized(width, height);
    window.click("History");
    window
}

#[test]
fn history_opens_on_the_days_of_all_hunts_and_a_run_is_edited_kill_by_kill() {
    let pc = player();
    let mut window = history_of(&pc, 1080.0, 720.0);
    // 61 kills at 1% and two at 2%.
    window.shows(&["March 2026", "1.3 h\nplayed\n63\nkills\n0\ndrops, 0.65 expected", "61 kills · 1.0 h · 60 an hour"]);
    window.click("Summary");
    window.shows(&["Main\n20 min\n2\n0\n0.04", "Foxes\n1.0 h\n61\n0\n0.61\nDragon Soul\n20 min\n2\n0\n0.04"]);

    ["Days", RAID_NIGHT].into_iter().for_each(|name| window.click(name));
    window.shows(&["20:00\nDragon Soul · Main\n2 kills · 20 min"]);
    window.click("Edit");
    window.shows(&["20:20:00\nDeathwing\nMain", "20:00:00\nUltraxion\nMain"]);
    ["Edit", "Delete…", "Delete", "‹ Back"].into_iter().for_each(|name| window.click(name));
    assert_eq!(["Ultraxion", "Deathwing"].map(|boss| pc.saved(boss).kills), [0, 1]);
    window.shows(&["played, and 1 run with no time"]);
}

#[test]
fn one_hunt_can_be_looked_at_alone() {
    let pc = player();
    let mut window = history_of(&pc, 1080.0, 720.0);
    window.click("Only Foxes");
    window.shows(&["1.0 h\nplayed\n61\nkills"]);
    window.lacks("Thu 5 Mar");
    window.click("Only Foxes");
    window.shows(&[RAID_NIGHT]);
}

#[test]
fn a_note_and_a_sessions_end_can_be_deleted() {
    let pc = player();
    pc.execute(Command::End { target: pc.id_of("Foxes"), at: None });
    let mut window = history_of(&pc, 1080.0, 720.0);
    ["List the session's kills", "Delete", "Delete", "‹ Back"].into_iter().for_each(|name| window.click(name));
    assert_eq!(pc.saved("Foxes").sessions[0].ended, None);

    ["Add", "A note…"].into_iter().for_each(|name| window.click(name));
    window.fill("Note", "Crowded");
    window.fill("When", "2026-01-10 12:00");
    ["Save", "Earlier month"].into_iter().for_each(|name| window.click(name));
    window.shows(&["January 2026", "Sat 10 Jan. 1 note", "Crowded"]);
    ["Edit", "Delete…", "Delete"].into_iter().for_each(|name| window.click(name));
    assert_eq!(pc.saved("Foxes").notes().count(), 0);
    window.shows(&["March 2026"]);
}

#[test]
fn edit_is_in_view_and_near_its_row_at_every_size() {
    let pc = player();
    pc.execute(Command::Drop { target: pc.id_of("Foxes"), item: None, on: None, at: None, who: Who::Unnamed });
    for width in [420.0, 1080.0, 1920.0] {
        let mut window = history_of(&pc, width, 720.0);
        let left: f32 = window.control("Days").rect().left();
        for click in ["Days", "List the session's kills", "Drops"] {
            window.click(click);
            let buttons = window.harness.query_all_by_role(Role::Button);
            let edits = buttons.filter(|button| button.accesskit_node().label().as_deref() == Some("Edit"));
            let right: f32 = edits.map(|edit| edit.rect().right()).reduce(f32::max).unwrap();
            assert!(right <= (width - 24.0).min(left + 800.0), "{click} at {width}: {right}");
        }
    }
}

#[test]
fn a_long_day_draws_only_the_rows_in_view() {
    let pc = Pc::farming("Foxes", "1%", 0);
    pc.pass(local::parse("2026-03-05 08:00").unwrap().since(pc.clock().now()) / 1000);
    for _ in 0..60 {
        pc.kill("Foxes", 1);
        pc.pass(600);
    }
    let window = history_of(&pc, 1080.0, 720.0);
    window.shows(&["60 sessions"]);
    let rows: usize = window.text().lines().filter(|line| *line == "Edit").count();
    assert!((10..=22).contains(&rows), "{rows} rows");
}

#[test]
fn several_doubtful_rates_get_one_warning() {
    let pc = Pc::new();
    for (name, kills) in [("Ants", 800), ("Bees", 900), ("Cats", 1000), ("Dogs", 1100)] {
        pc.execute(Command::Add(NewHunt { kills, ..hunt(name, "1%") }));
    }
    let mut window = history_of(&pc, 420.0, 720.0);
    window.click("Luck");
    window.shows(&["Dogs, Cats, Bees and the next 1 in the table. The stated rates don't fit"]);
    assert_eq!(window.text().matches("fit your record").count(), 1);
}

#[test]
fn an_empty_history_leads_to_the_first_hunt() {
    let pc = Pc::new();
    let mut window = history_of(&pc, 1080.0, 720.0);
    window.shows(&["No history yet"]);
    window.lacks("Drop rate");
    window.click("Start a hunt");
    window.shows(&["What are you farming?"]);
}
