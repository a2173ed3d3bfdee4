use super::rig::{Pc, hunt};
use crate::commands::{Command, NewHunt};
use crate::journal::{Lockout, Region};

fn raider(lockout: Lockout, kills: u64) -> Pc {
    let pc = Pc::new();
    pc.execute(Command::Add(NewHunt { kills, lockout: Some(lockout), ..hunt("Onyxia", "1%") }));
    for alt in 'A'..='L' {
        pc.execute(crate::ledger::tests::character(&format!("Alt{alt}"), Region::Us));
    }
    pc
}

#[test]
fn twelve_alts_all_done_are_projected_in_resets_and_freed_by_the_reset() {
    let pc = raider(Lockout::weekly(), 40);
    let mut window = pc.open();
    (0..13).for_each(|_| window.press_globally("F7"));
    window.settle();
    window.shows(&["52\nkills", "2 resets\nto the median, 1", "very character is locked"]);

    // From Wednesday 12:00 to a second before Tuesday 15:00.
    pc.pass(6 * 86_400 + 3 * 3600 - 1);
    window.click("Week");
    window.click("Show Done (1)");
    window.shows(&["12 of 12 runs done · resets in 0:01", "AltA on Onyxia: done"]);
    pc.pass(1);
    window.settle();
    window.lacks(": done");
}

#[test]
fn only_the_assigned_alts_count_and_those_left_are_named() {
    let pc = raider(Lockout::weekly(), 0);
    let mut window = pc.open();
    window.press_with(egui::Modifiers::COMMAND, egui::Key::E);
    ["AltJ", "AltK", "AltL", "Save", "Week"].into_iter().for_each(|name| window.click(name));
    ["A", "C", "E", "G"].into_iter().for_each(|alt| window.click(&format!("Alt{alt} on Onyxia: ready")));
    window.click("Farm");
    window.shows(&[
        "5\nattempts left",
        "9\nattempts a week",
        "AltA: locked\nAltB: ready\nAltC: locked\nAltD: ready",
        "AltH: ready\nAltI: ready",
        "7 resets\nto the median",
    ]);
}

#[test]
fn an_account_wide_boss_gives_one_attempt_a_day() {
    let pc = raider(Lockout { account: true, ..Lockout::daily() }, 0);
    let mut window = pc.open();
    (0..12).for_each(|_| window.press_globally("F7"));
    window.settle();
    window.shows(&["1\nkill\n", "0\nattempts left", "1\nattempts a day", "68 resets\nto the median"]);
}

#[test]
fn a_kill_ticked_for_the_wrong_alt_is_moved() {
    let pc = raider(Lockout::weekly(), 0);
    let mut window = pc.open();
    window.click("Week");
    window.click("AltA on Onyxia: ready");
    window.right_click("AltA on Onyxia: done");
    ["Move or edit Onyxia…", "Character", "AltB"].into_iter().for_each(|name| window.click(name));
    window.shows(&["Onyxia, locked: AltA → AltB"]);
    window.click("Save");
    window.shows(&["AltA on Onyxia: ready", "AltB on Onyxia: done"]);
}

#[test]
fn tonight_runs_the_boss_first_and_gives_the_rest_to_the_grind() {
    let pc = raider(Lockout { run_minutes: 5, ..Lockout::weekly() }, 0);
    pc.execute(Command::Add(hunt("Pirates", "1/10000")));
    pc.kill("Pirates", 1);
    pc.pass(240);
    pc.kill("Pirates", 20);
    let mut window = pc.open_sized(1080.0, 1400.0);
    window.click("Week");
    // 1 − 0.99^12 = 11.4%; 1 − 0.9999^300 = 3.0%; together 14.0%.
    window.shows(&[
        "14.0%\nchance of a drop in 2.0 h",
        "1. Onyxia on AltA for Onyxia: 5 min, 1.0%",
        "12. Onyxia on AltL",
        "13. Pirates on Any character for Pirates: 300 kills · 1.0 h, 3.0%",
    ]);
}

#[test]
fn an_edit_cannot_put_two_kills_in_one_lockout() {
    let pc = raider(Lockout::weekly(), 0);
    let mut window = pc.open();
    window.click("AltA: ready");
    pc.pass(7 * 86_400);
    window.settle();
    // The last Edit button is the older kill's.
    ["AltA: ready", "History", "Wed 4 Mar: 1 kill. AltA", "Edit"].into_iter().for_each(|name| window.click(name));
    window.fill("Kills", "5");
    window.shows(&["A lockout gives loot for one kill, not 5"]);
    window.fill("Kills", "1");
    window.fill("When", "2026-03-14 12:00");
    window.shows(&["AltA is locked to Onyxia", "14 Mar 2026, 12:00 is in the future"]);
    window.fill("When", "2026-02-20 12:00");
    window.shows(&["→ 20 Feb 2026, 12:00"]);
}
