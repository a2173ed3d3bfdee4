//! The Week tab, its dialogs, and the kill key on a route or a plan.

use egui::{Key, Modifiers};

use super::rig::{Pc, Window, hunt};
use crate::commands::{Command, NewHunt};
use crate::journal::{Difficulty, Id, Lockout, Region};
use crate::ledger::tests::{character, weekly};

fn add_route(pc: &Pc, name: &str, hunts: Vec<NewHunt>, minutes: Option<u32>) {
    let names: Vec<String> = hunts.iter().map(|hunt| hunt.target.clone()).collect();
    pc.execute(Command::AddAll(hunts));
    let targets: Vec<Id> = names.iter().map(|name| pc.id_of(name)).collect();
    pc.execute(Command::SetRoute { replacing: None, name: name.to_owned(), targets, minutes });
}

fn with_alts() -> Pc {
    let pc = Pc::new();
    ["Main", "Alt"].into_iter().for_each(|name| pc.execute(character(name, Region::Us)));
    pc
}

/// Two bosses at 1%, in 25 minutes.
fn raider() -> Pc {
    let pc = with_alts();
    add_route(&pc, "Keep", vec![weekly("Guard"), weekly("King")], Some(25));
    pc
}

fn week_of(pc: &Pc) -> Window<'_> {
    let mut window = pc.open();
    window.press_with(egui::Modifiers::COMMAND, egui::Key::Num3);
    window
}

#[track_caller]
pub(super) fn click_all(window: &mut Window, names: &[&str]) {
    names.iter().for_each(|name| window.click(name));
}

fn kills<const N: usize>(pc: &Pc, names: [&str; N]) -> [u64; N] {
    names.map(|name| pc.saved(name).kills)
}

#[test]
fn a_click_ticks_a_run_or_a_boss_and_another_unticks_it() {
    let pc = raider();
    let mut window = week_of(&pc);
    click_all(&mut window, &["Main on Keep: ready", "Alt on Guard: ready"]);
    window.shows(&["1 of 2 runs done · resets in 6 d 3 h", "Main on King: done", "Alt on Keep: begun"]);
    assert_eq!(kills(&pc, ["Guard", "King"]), [2, 1]);
    click_all(&mut window, &["Alt on Keep: begun", "Main on Keep: done", "Alt on Guard: done"]);
    assert_eq!(kills(&pc, ["Guard", "King"]), [0, 1]);
}

#[test]
fn a_box_can_be_locked_with_no_attempt() {
    let pc = raider();
    let mut window = week_of(&pc);
    window.right_click("Main on Keep: ready");
    window.click("Locked, don't count");
    window.shows(&["1 of 2 runs done", "Main on King: locked, not counted", "Alt on King: ready"]);
    assert_eq!(kills(&pc, ["Guard", "King"]), [0, 0]);
    window.click("Main on King: locked, not counted");
    window.shows(&["Main on King: ready", "Main on Guard: locked, not counted"]);
}

#[test]
fn a_tracked_raid_has_one_row_and_one_kill_for_a_boss_with_several_items() {
    let pc = with_alts();
    let mut window = week_of(&pc);
    window.shows(&["Nothing with a lockout yet"]);
    click_all(&mut window, &["Track a raid…", "Mounts only"]);
    window.fill("Find a raid", "ultraxion");
    click_all(&mut window, &["Track Dragon Soul", "Close", "Main on Dragon Soul: ready"]);
    window.shows(&["Life-Binder's Handmaiden, Reins of the Blazing Drake: Madness of Deathwing · 25 Heroic · 1 kill"]);
    assert_eq!(pc.saved("Madness of Deathwing").items.iter().map(|item| item.streak).collect::<Vec<u64>>(), [1, 1]);
}

#[test]
fn separate_lockouts_are_counted_and_a_menu_picks_one() {
    let pc = with_alts();
    let difficulties: Vec<Difficulty> = [16, 15, 14].into_iter().filter_map(Difficulty::new).collect();
    let lockout = Some(Lockout { per_difficulty: true, difficulties, ..Lockout::weekly() });
    pc.execute(Command::Add(NewHunt { lockout, ..hunt("Queen", "1%") }));
    let mut window = week_of(&pc);
    window.right_click("Main on Queen: 0 of 3 done");
    click_all(&mut window, &["Tick on Heroic", "Main on Queen: 1 of 3 done"]);
    window.shows(&["Main on Queen: 2 of 3 done", "Alt on Queen: 0 of 3 done", "2 of 6 runs done"]);
    let logged: Vec<Option<u16>> =
        pc.saved("Queen").dated_kills().map(|(_, kill)| kill.difficulty.map(Difficulty::get)).collect();
    assert_eq!(logged, [Some(15), Some(16)]);
}

#[test]
fn an_account_wide_daily_has_one_box_which_clears_at_its_reset() {
    let pc = with_alts();
    pc.execute(Command::Add(NewHunt {
        lockout: Some(Lockout { account: true, ..Lockout::daily() }),
        ..hunt("Rare", "1%")
    }));
    let mut window = week_of(&pc);
    window.click("The account on Rare: ready");
    window.shows(&["1 of 1 run done · dailies reset in 3 h 0 min", "Rare: daily · 1 kill"]);
    window.lacks("Alt on Rare");
    pc.pass(3 * 3600);
    window.settle();
    window.shows(&["The account on Rare: ready"]);
}

#[test]
fn a_character_is_assigned_to_nothing_to_one_raid_or_to_everything() {
    let pc = raider();
    pc.execute(Command::Add(weekly("Dragon")));
    let mut window = week_of(&pc);
    click_all(&mut window, &["Menu of Alt", "Assign to nothing"]);
    window.shows(&["0 of 2 runs", "Alt on Dragon: not assigned"]);
    window.click("Alt on Keep: not assigned");
    window.shows(&["0 of 3 runs", "Alt on King: ready"]);
    window.right_click("Main on Dragon: ready");
    window.click("Take Main off Dragon");
    window.lacks(". Dragon");
    click_all(&mut window, &["Menu of Alt", "Assign to everything", "Menu of Alt", "Tick everything listed"]);
    assert_eq!(kills(&pc, ["Guard", "King", "Dragon"]), [1, 1, 1]);
}

#[test]
fn with_no_characters_there_is_one_column_and_no_menu_in_the_top_bar() {
    let pc = Pc::new();
    pc.execute(Command::Add(weekly("Dragon")));
    let mut window = week_of(&pc);
    window.lacks("Playing");
    click_all(&mut window, &["You on Dragon: ready", "You on Dragon: done", "Add characters…"]);
    assert_eq!(kills(&pc, ["Dragon"]), [0]);
    window.fill("List of characters", "Main-Silvermoon, mage");
    window.press(Key::Enter);
    window.type_text("Main, Draenor, KR");
    click_all(&mut window, &["EU", "Add", "Characters"]);
    window.shows(&["Silvermoon · Mage · EU", "Draenor · KR", "Main-Draenor on Dragon: ready", "Playing anyone"]);
}

#[test]
fn a_holiday_says_when_it_returns_and_can_be_farmed_anyway() {
    let pc = with_alts();
    let holiday = Some("Hallow's End".to_owned());
    pc.execute(Command::Add(NewHunt { holiday, lockout: Some(Lockout::daily()), ..hunt("Horseman", "1%") }));
    let mut window = week_of(&pc);
    window.click("Show Out of season (1)");
    window.shows(&["Horseman: Returns 18 Oct 2026 · Hallow's End"]);
    window.lacks("Main on Horseman");
    window.click("Farm it now: Horseman");
    window.shows(&["Main on Horseman: ready"]);
    click_all(&mut window, &["Horseman: daily · 0 kills", "Farm it only in its season"]);
    window.lacks("Main on Horseman");
}

#[test]
fn a_route_is_made_reordered_timed_renamed_and_deleted() {
    let pc = with_alts();
    pc.execute(Command::AddAll(vec![weekly("Guard"), weekly("King")]));
    let mut window = week_of(&pc);
    click_all(&mut window, &["+ Raid or route", "Make a route of your own…", "+ King", "+ Guard", "Up: Guard"]);
    window.fill("Name", "Keep");
    window.fill("Minutes a run", "40");
    click_all(&mut window, &["Save", "Keep: 40 min", "Edit route…"]);
    window.shows(&["1. Guard", "2. King"]);
    window.fill("Name", "Castle");
    click_all(&mut window, &["Save", "Castle: 40 min", "Edit route…", "Delete…", "Delete"]);
    window.lacks("on Castle");
    window.shows(&["Bosses and rares on no route", "Main on King: ready"]);
}

#[test]
fn deleting_the_followed_route_leaves_the_kill_key_on_one_hunt() {
    let pc = Pc::new();
    add_route(&pc, "Isle", vec![hunt("A", "1/50"), hunt("B", "1/50")], None);
    let mut window = week_of(&pc);
    click_all(
        &mut window,
        &["Start: Isle", "Week", "Isle: no pace yet · 2 targets", "Edit route…", "Delete…", "Delete"],
    );
    for _ in 0..2 {
        pc.pass(60);
        window.press_globally("F7");
    }
    window.settle();
    assert_eq!(kills(&pc, ["A", "B"]), [2, 0]);
}

#[test]
fn three_laps_of_six_rares_take_the_kill_key_alone() {
    let pc = Pc::new();
    let names = ["A", "B", "C", "D", "E", "F"];
    add_route(&pc, "Isle", names.map(|name| hunt(name, "1/50")).into(), None);
    let mut window = week_of(&pc);
    window.click("Start: Isle");
    for _ in 0..18 {
        pc.pass(240);
        window.press_globally("F7");
    }
    window.settle();
    assert_eq!(kills(&pc, names), [3; 6]);
    window.shows(&["F7 logs A", "Route session 1:08:00, running · 2.5 laps an hour · a drop goes to F"]);
    pc.pass(1);
    window.click("Skip");
    window.shows(&["F7 logs B"]);
    click_all(&mut window, &["Stop", "Week"]);
    // 1 − 0.98^30, for five laps in two hours.
    window.shows(&["45.5%", "Isle: 2.5 laps an hour · session running, 1.1 h", "Start: Isle"]);
}

#[test]
fn the_kill_button_follows_the_plan_from_one_character_to_the_next() {
    let pc = raider();
    let mut window = week_of(&pc);
    click_all(&mut window, &["Playing anyone", "Alt"]);
    // 1 − 0.99^4
    window.shows(&["3.9%", "1. Keep on Alt for Guard, King: 25 min", "2. Keep on Main"]);
    window.click("Follow this plan");
    for (boss, who) in [("Guard", "Alt"), ("King", "Alt"), ("Guard", "Main"), ("King", "Main")] {
        window.shows(&[&format!("F7 logs {boss} on {who}")]);
        pc.pass(60);
        window.click(&format!("+1 {who}"));
    }
    window.shows(&["All done"]);
    assert_eq!(kills(&pc, ["Guard", "King"]), [2, 2]);
}

#[test]
fn the_next_character_key_can_be_bound_and_says_whom_it_chose() {
    let pc = raider();
    let mut window = pc.open();
    click_all(&mut window, &["Settings", "Next character: No key"]);
    window.press_with(Modifiers::NONE, Key::F4);
    window.press(Key::Escape);
    for name in ["Main", "Alt", "Main"] {
        window.press_globally("F4");
        window.settle();
        window.shows(&[&format!("Now playing {name}."), &format!("Playing {name}")]);
    }
}

#[test]
fn a_narrow_window_shows_tonight_on_request() {
    let pc = raider();
    let mut window = pc.open_sized(420.0, 600.0);
    window.click("Week");
    assert!(window.control("Alt on King: ready").rect().right() < 420.0);
    click_all(&mut window, &["Tonight", "Other hours", "Compare single hunts…", "Farm King"]);
    window.shows(&["+1 Main"]);
}

#[test]
fn characters_come_from_the_games_folders_and_from_a_save() {
    let pc = Pc::new();
    std::fs::create_dir_all(pc.path("game/WTF/Account/ME/Silvermoon/Main")).unwrap();
    let save =
        r#"RarityDB = { profileKeys = { ["Alt - Draenor"] = "Default" }, profiles = { Default = { groups = {} } } }"#;
    std::fs::write(pc.path("Rarity.lua"), save).unwrap();
    let mut window = week_of(&pc);
    let mut settings = window.service.handle().settings();
    settings.game_folder = Some(pc.path("game"));
    window.service.handle().update_settings(&window.service.handle().settings(), settings);
    click_all(&mut window, &["Characters", "Add many…", "From the game's folders"]);
    window.waits_for("Main (Silvermoon)");
    window.click("From a save…");
    window.fill("Path", &pc.path("Rarity.lua").display().to_string());
    window.click("Open");
    window.waits_for("Alt (Draenor)");
    click_all(&mut window, &["Add", "Edit Alt", "Class", "Monk", "TW"]);
    window.fill("Name", "Twink");
    click_all(&mut window, &["Save", "Edit Main", "Delete…", "Delete"]);
    window.shows(&["Twink", "Draenor · Monk · TW"]);
    window.lacks("Silvermoon");
}

#[test]
fn a_followed_raid_waits_for_the_next_character_and_a_drop_goes_to_the_last_kill() {
    let pc = raider();
    let mut window = week_of(&pc);
    click_all(&mut window, &["Menu of Main", "Play Main", "Keep: 25 min", "Follow it with the kill key"]);
    pc.pass(60);
    click_all(&mut window, &["+1 Main", "It dropped!"]);
    assert_eq!(["Guard", "King"].map(|name| pc.saved(name).drops().count()), [1, 0]);
    pc.pass(60);
    window.press_globally("F7");
    window.settle();
    window.shows(&["Main has nothing left here"]);
    window.press_with(Modifiers::COMMAND, Key::P);
    window.shows(&[" on Alt"]);
}

#[test]
fn a_hunt_of_several_sources_says_that_it_has_no_lockout_and_one_click_links_it() {
    let pc = with_alts();
    let sources = crate::catalogue::item_named("Grand Black War Mammoth (Horde)").unwrap();
    // As format 2 had it: one target that stands for them all.
    pc.execute(Command::Add(NewHunt {
        catalogue_id: Some(sources[0].item_id),
        place: sources[0].hunt().place,
        ..hunt(&sources[0].item_name, "1%")
    }));
    let mut window = week_of(&pc);
    window.shows(&["Vault of Archavon · 4 sources in one target"]);
    click_all(&mut window, &["Link: Grand Black War Mammoth (Horde)", "Main on Vault of Archavon: ready"]);
    window.shows(&["Main on Archavon the Stone Watcher: done", "Main on Toravon the Ice Watcher: done"]);
    window.lacks("in one target");
}

#[test]
fn a_character_is_deleted_from_the_list_in_one_click() {
    let pc = raider();
    let mut window = week_of(&pc);
    click_all(&mut window, &["Characters", "Delete Alt", "Close"]);
    window.shows(&["0 of 1 run done"]);
}

#[test]
fn the_drop_button_asks_which_item_where_a_boss_has_several() {
    let pc = Pc::new();
    for item in ["Drake", "Whelp"] {
        pc.execute(Command::Add(NewHunt { boss: Some("Deathwing".to_owned()), ..hunt(item, "1%") }));
    }
    let mut window = pc.open_sized(420.0, 700.0);
    click_all(&mut window, &["+1 Kill", "Open Drake", "It dropped!", "Whelp"]);
    assert_eq!(Vec::from_iter(pc.saved("Drake").items.iter().map(|item| item.drops.len())), [0, 1]);
}

#[test]
fn a_hunt_of_several_targets_shows_its_one_streak_on_every_tab() {
    let pc = with_alts();
    let sources = crate::catalogue::item_named("Grand Black War Mammoth (Horde)").unwrap();
    pc.execute(Command::AddAll(sources.iter().map(crate::catalogue::Entry::hunt).collect()));
    let mut window = week_of(&pc);
    window.click("Main on Vault of Archavon: ready");
    for tab in ["Farm", "Collection", "History", "Drops", "Luck", "Week"] {
        window.click(tab);
        window.lacks("This page can't be shown");
    }
    window.click("Farm");
    window.shows(&["4\nkills"]);
}

#[test]
fn with_many_raids_their_bosses_are_folded_away() {
    let pc = raider();
    for number in 0..6 {
        let route = Some(crate::journal::RouteStop { name: format!("Raid {number}"), position: 1, minutes: None });
        let lockout = Some(crate::journal::Lockout::weekly());
        pc.execute(Command::Add(NewHunt { route, lockout, ..hunt(&format!("Boss {number}"), "1%") }));
    }
    let mut window = week_of(&pc);
    window.lacks("Main on Guard");
    window.click("Show Keep");
    window.shows(&["Main on Guard: ready"]);
}
