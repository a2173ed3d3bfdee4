use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use egui::{Key, Modifiers};
use egui_kittest::kittest::NodeT;

use super::rig::{Pc, Window, hunt};
use crate::commands::{Command, NewHunt};
use crate::gui::sound::Cue;
use crate::import::tests::log::party_kill;
use crate::import::tests::saves::rarity;
use crate::journal::Region;
use crate::ledger::tests::{character, weekly};

fn append(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::File::options().create(true).append(true).open(path).unwrap().write_all(text.as_bytes()).unwrap();
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Window<'_> {
    /// For what another thread brings.
    #[track_caller]
    pub(super) fn waits_for(&mut self, text: &str) {
        self.waits_until(|window| window.text().contains(text));
        self.shows(&[text]);
    }

    /// Gives up after ten seconds.
    pub(super) fn waits_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..2000 {
            self.settle();
            if is_done(self) {
                break;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn drop_file(&mut self, path: PathBuf, content: &str) {
        append(&path, content);
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
    }
}

#[test]
fn a_dropped_table_is_previewed_and_only_the_ticked_rows_come_in() {
    let pc = Pc::farming("Onyxia", "1%", 50);
    let mut window = pc.open();
    window.drop_file(pc.path("list.csv"), "Boss,Odds,Tries\nOnyxia,1%,57\nKael,2%,9\nMalygos,1%,3\nAttumen,soon,\n");
    window.waits_for("Targets: 2 new, 1 updated, 0 already there, 1 skipped");
    window.click("Untick all");
    window.shows(&["Targets: 0 new, 0 already"]);
    window.click("Tick all");
    window.click("Import Kael");
    window.click("Skipped");
    window.shows(&["Targets: 1 new, 1 updated", "Row 5: \"soon\" is not a rate"]);
    assert_eq!(pc.saved("Onyxia").kills, 50);
    window.click("Import");
    window.shows(&["Undo importing list.csv"]);
    window.lacks("Kael");
    assert_eq!((pc.saved("Onyxia").kills, pc.saved("Malygos").kills), (57, 3));
}

#[test]
fn the_player_says_what_a_column_means_once() {
    let pc = Pc::new();
    let mut window = pc.open();
    window.drop_file(pc.path("list.csv"), "Boss;Versuche\nOnyxia;57\n");
    window.waits_for("What does each column mean?");
    window.click("Meaning of Versuche");
    window.click("kills");
    window.waits_for("+57 kills");
    window.click("Import");
    window.drop_file(pc.path("list.csv"), "Anzu;9\n");
    window.waits_for("+9 kills");
    assert_eq!(pc.saved("Onyxia").kills, 57);
}

#[test]
fn a_file_that_may_be_a_copy_is_not_saved_until_the_player_says() {
    for (answer, change, kills) in [
        ("The same attempts as in list.csv: count them once", "+3 kills", 60),
        ("Separate attempts, such as another account's: add them", "+60 kills", 117),
    ] {
        let pc = Pc::new();
        let mut window = pc.open();
        window.drop_file(pc.path("list.csv"), "Boss,Odds,Tries\nOnyxia,1%,57\n");
        window.waits_for("+57 kills");
        window.click("Import");
        window.drop_file(pc.path("list (2).csv"), "Boss,Odds,Tries\nOnyxia,1%,60\n");
        window.waits_for("Which is it?");
        assert!(window.control("Import").accesskit_node().is_disabled());
        window.press(Key::Enter);
        assert_eq!(pc.saved("Onyxia").kills, 57);
        window.click(answer);
        window.waits_for(change);
        window.click("Import");
        assert_eq!(pc.saved("Onyxia").kills, kills);
    }
}

#[test]
fn a_tick_that_the_save_had_counted_says_so_and_can_be_counted_anyway() {
    let pc = Pc::new();
    pc.execute(Command::Add(weekly("King")));
    pc.execute(character("Main", Region::Us));
    let mut window = pc.open();
    window.drop_file(
        pc.path("Rarity.lua"),
        &rarity("King = { attempts = 12, dates = { [20260304] = { attempts = 1 } } },"),
    );
    window.waits_for("+12 kills");
    window.click("Import");
    pc.pass(600);
    window.click("Week");
    window.click("Main on King: ready");
    window.shows(&["The game's save had counted this kill of King already.", "Main on King: done"]);
    assert_eq!(pc.saved("King").kills, 12);
    window.click("Count it anyway");
    window.lacks("had counted this kill");
    window.shows(&["Main on King: done"]);
    assert_eq!(pc.saved("King").kills, 13);
}

#[test]
fn a_chosen_file_is_refused_with_its_cause_or_asks_what_its_dates_mean() {
    let pc = Pc::farming("Foxes", "1%", 0);
    let mut window = pc.open();
    window.drop_file(pc.path("Rarity.lua"), "RarityDB = {\n[\"profiles\"] = {");
    window.waits_for("Can't import Rarity.lua: line 2: the file is cut off");
    window.click("Close");

    append(&pc.path("kills.csv"), "target,time\nFoxes,03/02/2026 20:15Z\n");
    window.press_with(Modifiers::COMMAND, Key::I);
    window.click("Choose a file…");
    window.fill("Path", pc.path("kills.csv").to_str().unwrap());
    window.click("Open");
    window.waits_for("could have the day or the month first");
    window.click("03/04 is 3 April");
    window.waits_for("Kills: 1 new");
    window.click("Import");
    assert_eq!(pc.saved("Foxes").sessions[0].start.rfc3339(), "2026-02-03T20:15:00Z");
}

#[test]
fn a_creature_in_a_log_becomes_a_target_with_its_kills() {
    let pc = Pc::new();
    let mut window = pc.open();
    window.drop_file(pc.path("log.txt"), &(party_kill(0, 1) + &party_kill(9, 2)).replace("Fox, the \"Sly\"", "Fox"));
    window.waits_for("47676");
    window.click("Add as target: Fox");
    window.waits_for("Kills: 2 new");
    window.click("Import");
    assert_eq!(pc.saved("Fox").kills, 2);
}

/// A pipe stands in for a file that takes long. Writing to it fails once the reader has let go.
#[cfg(unix)]
#[test]
fn cancel_stops_the_reading() {
    let pc = Pc::farming("Foxes", "1%", 0);
    let mut window = pc.open();
    assert!(std::process::Command::new("mkfifo").arg(pc.path("log")).status().unwrap().success());
    window.harness.input_mut().dropped_files.push(Arc::new(Dropped(pc.path("log"))));
    window.waits_for("Reading log");
    let mut pipe = fs::File::options().write(true).open(pc.path("log")).unwrap();
    window.click("Cancel");
    assert!(pipe.write_all(party_kill(0, 1).repeat(20_000).as_bytes()).is_err());
    window.lacks("Reading log");
}

#[test]
fn the_followed_log_counts_kills_from_when_it_is_chosen() {
    let pc = Pc::new();
    pc.execute(Command::Add(NewHunt { npcs: vec![47676], ..hunt("Foxes", "1/1000") }));
    let log = pc.path("game/_retail_/Logs/WoWCombatLog.txt");
    append(&log, &party_kill(0, 1));
    let mut window = pc.open();
    window.press_with(Modifiers::COMMAND, Key::I);
    window.click("Let the game count for you…");
    window.waits_for("folder…");
    window.click(
        ["Choose another folder…", "Choose the game's folder…"]
            .into_iter()
            .find(|name| window.text().contains(name))
            .unwrap(),
    );
    window.fill("Path", pc.path("game").to_str().unwrap());
    window.click("Open");
    window.waits_for("Only follow the combat log");
    window.click("Only follow the combat log");
    window.waits_for("Last grew");

    append(&log, &(party_kill(10, 2) + &party_kill(20, 3)));
    window.waits_for("Undo 2 kills of Foxes");
    assert_eq!(window.cues(), [Cue::Tick]);
    assert_eq!(pc.saved("Foxes").kills, 2);
}

fn save(attempts: u32) -> String {
    format!(
        r#"RarityDB = {{ profileKeys = {{ ["Main - Realm"] = "A", ["Bank - Realm"] = "A" }}, profiles = {{ A = {{ groups = {{
        mounts = {{ ["Ashes of Al'ar"] = {{ attempts = {attempts} }}, ["Invincible's Reins"] = {{ found = true }} }} }} }} }} }}"#
    )
}

fn characters(window: &Window) -> Vec<String> {
    let ledger = window.service.handle().ledger();
    ledger.state().characters().map(|one| format!("{} {}", one.label(), one.spec.region.label())).collect()
}

#[test]
fn a_save_is_linked_and_offers_its_characters_and_later_what_it_gains() {
    let pc = Pc::new();
    let mut window = pc.open();
    window.drop_file(pc.path("Rarity.lua"), &save(12));
    window.waits_for("1 hunt linked, 1 item owned, 2 characters");
    for control in ["Characters", "Add Bank of Realm", "EU", "Import"] {
        window.click(control);
    }
    assert_eq!(characters(&window), ["Main EU"]);
    assert!(pc.saved("Ashes of Al'ar").spec.lockout.is_some());
    drop(window);

    let mut window = pc.open();
    // The game logs out until the watcher, which starts on a thread, has seen the save before and after.
    for padding in 1..30 {
        fs::write(pc.path("Rarity.lua"), save(15) + &" ".repeat(padding)).unwrap();
        std::thread::sleep(Duration::from_millis(1600));
        window.settle();
        if window.text().contains("3 new attempts") {
            break;
        }
    }
    window.click("Open the preview");
    window.waits_for("+3 kills");
    window.click("Import");
    assert_eq!((pc.saved("Ashes of Al'ar").kills, characters(&window).len()), (15, 1));
}

#[test]
fn one_button_sets_up_from_the_game_at_the_first_start() {
    let pc = Pc::new();
    append(&pc.path("game/_retail_/WTF/Account/1/SavedVariables/Rarity.lua"), &save(12));
    append(&pc.path("game/_retail_/WTF/Account/1/Realm/Gone/AddOns.txt"), "");
    append(&pc.path("game/_retail_/WTF/Config.wtf"), "SET portal \"KR\"\n");
    let app = crate::app::App::open(pc.folder(), pc.clock());
    app.change_settings(|settings| settings.game_folder = Some(pc.path("game"))).unwrap();
    let mut window = pc.open();
    window.waits_for("Set up from the game");
    window.click("Set up from the game");
    window.waits_for("Undo importing Rarity.lua");
    window.waits_for("Imported Rarity.lua. Targets: 1 new, 0 already there.");
    window.shows(&["This week", "Tonight"]);
    assert_eq!(characters(&window), ["Bank KR", "Main KR"]);
    assert_eq!(window.service.handle().settings().followed_logs, Some(pc.path("game").join("_retail_").join("Logs")));
}

#[test]
fn a_pasted_drop_table_gives_a_target_the_ticked_items() {
    let pc = Pc::farming("Beast", "1/100", 40);
    let mut window = pc.open();
    window.press_with(Modifiers::COMMAND, Key::I);
    window.click("Paste a wiki's drop table…");
    window.fill("Table", "Item,Quantity,Rarity\nBones,1,Always\nBeast pup,1,1/5000\nNothing,,1/2");
    window.shows(&["1 in 5,000", "1 row skipped"]);
    window.fill("Dropped by", "beast");
    window.click("Beast pup");
    window.click("Add 1 item");
    let beast = pc.saved("Beast");
    let hunts: Vec<(&str, u64)> = beast.items.iter().map(|item| (item.name(), item.streak)).collect();
    assert_eq!(hunts, [("Beast", 40), ("Beast pup", 40)]);

    window.drop_file(pc.path("drops.csv"), "Item,Quantity,Rarity\nFang,1,1/50\nBeast pup,1,1/5000\n");
    window.waits_for("1 in 50");
    window.fill("Dropped by", "Beast");
    window.click("Tick all");
    window.shows(&["already tracked", "Add 1 item"]);
    window.fill("Dropped by", "Cub");
    window.click("Add 1 item");
    assert_eq!(pc.saved("Cub").items[0].name(), "Fang");
}

#[test]
fn after_a_first_import_the_window_opens_on_the_hunt_with_the_most_kills() {
    let pc = Pc::new();
    let mut window = pc.open();
    window.drop_file(pc.path("list.csv"), "Boss,Odds,Tries\nAnts,1%,3\nBats,1%,57\nCrabs,1%,9\n");
    window.waits_for("3 new");
    window.click("Import");
    window.shows(&["57\nkills"]);
}
