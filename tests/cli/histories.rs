//! Histories that the release of format 2 wrote, each with the figures that it showed in `figures.json`.

use std::fs;

use serde_json::{Value, json};

use crate::player::{Player, assert_has, fixture};

const HISTORIES: [&str; 5] = ["merged-boss", "shared-bosses", "split-hunt", "synced-pcs", "undo-and-redo"];
/// In `split-hunt`, the hunts of this item become one.
const JOINED_ITEM: u64 = 152_903;

fn list(value: &Value) -> &[Value] {
    value.as_array().expect("a list")
}

fn fields(value: &Value, names: &[&str]) -> Value {
    names.iter().map(|name| (*name, value[*name].clone())).collect()
}

fn named<'a>(values: &'a Value, name: &Value) -> &'a Value {
    list(values).iter().find(|value| value["name"] == *name).unwrap_or_else(|| panic!("no {name} in {values}"))
}

/// In the form of `figures.json`.
fn lockout(target: &Value) -> Value {
    let locks = &target["lockout"];
    if locks.is_null() {
        return Value::Null;
    }
    let mut ready = list(&locks["ready"]).to_vec();
    let mut locked: Vec<Value> =
        list(&locks["locked"]).iter().map(|lock| json!([lock["name"], lock["until"]])).collect();
    ready.sort_by_key(Value::to_string);
    locked.sort_by_key(Value::to_string);
    json!({"ready": ready, "locked": locked})
}

fn assert_figures(player: &Player, history: &str) {
    println!("{history}");
    let recorded = fs::read(fixture(&format!("histories/{history}/figures.json"))).expect("a fixture");
    let recorded: Value = serde_json::from_slice(&recorded).expect("JSON");
    let drops = player.json("export drops");
    for old in list(&recorded["targets"]) {
        let name = old["name"].as_str().expect("a name");
        let target = player.target(name);
        // The old targets of one boss are one now, with one total.
        let fellows = list(&recorded["targets"]).iter().filter(|other| other["boss"] == old["boss"]);
        if old["boss"].is_null() || fellows.count() == 1 {
            assert_has(&target, &fields(old, &["kills", "farm_seconds", "sessions", "archived"]));
        }
        for (at, locks) in old["lockouts"].as_object().expect("lockouts").iter().filter(|(_, locks)| !locks.is_null()) {
            assert_eq!(lockout(&player.json(&format!("status «{name}» --at {at}"))["targets"][0]), *locks, "{name}");
        }
        for old in list(&old["items"]).iter().filter(|item| item["catalogue_id"] != JOINED_ITEM) {
            let item = named(&target["items"], &old["name"]);
            assert_has(item, &fields(old, &["streak", "rate", "chance", "collected"]));
            // The interval follows from the attempts and the drops of the hunt's whole life.
            assert_has(&item["observed_rate"]["high"], &old["observed_high"]);
            let own =
                list(&drops).iter().filter(|drop| drop["target"] == target["name"] && drop["item"] == old["name"]);
            assert_has(&own.cloned().collect(), &old["drops"]);
        }
    }
    let routes = player.json("status")["routes"].take();
    for old in list(&recorded["routes"]) {
        assert_has(named(&routes, &old["name"]), old);
    }
}

#[test]
fn an_old_folder_keeps_its_figures_and_its_files() {
    for history in HISTORIES {
        let player = Player::with_folder(&format!("histories/{history}"));
        assert_figures(&player, history);
        player.run("add Newcomer --rate 1%");
        assert_figures(&player, history);
        let frozen = fs::read(fixture(&format!("histories/{history}/journal/desktop.jsonl"))).unwrap();
        assert!(fs::read(player.journal()).unwrap().strip_prefix(&*frozen).unwrap().starts_with(b"{\"v\":3,"));
    }
}

#[test]
fn an_old_folders_export_holds_no_path_and_imports_to_the_same_figures() {
    for history in HISTORIES {
        let (home, away) = (Player::with_folder(&format!("histories/{history}")), Player::new());
        let export = home.run("export all");
        assert!(!export.contains("Games"), "{history}: the journal's paths all start with C:\\Games");
        away.write("all.json", &export);
        away.run("import all.json");
        assert_figures(&away, history);
        home.write("all.json", &away.run("export all"));
        assert_eq!(home.json("import all.json")["new"], 0, "{history}");
    }
}

#[test]
fn an_old_export_imports_to_the_same_figures_and_its_paths_go_no_further() {
    for history in ["merged-boss", "synced-pcs"] {
        let import = format!("import «{}»", fixture(&format!("histories/{history}/export.json")).display());
        let player = Player::new();
        player.run(&import);
        player.decline_corrections();
        assert_figures(&player, history);
        assert!(!player.run("export all").contains("Games"), "{history}");
        assert_eq!(Player::with_folder(&format!("histories/{history}")).json(&import)["new"], 0);
    }
}

#[test]
fn the_parts_of_a_split_hunt_become_one_streak() {
    // A save's two attempts, and then the drop after the one kill of Vrax'thul, which the release called kill 1.
    let player = Player::with_folder("histories/split-hunt");
    assert_has(&player.json("export drops"), &json!([{"target": "Vrax'thul", "kills": 3}]));
    for target in ["Puscilla", "Vrax'thul"] {
        assert_has(&player.target(target)["items"][0], &json!({"name": "Biletooth Gnasher", "drops": 1, "streak": 0}));
    }
}

#[test]
fn the_catalogues_corrections_come_once_and_move_no_count() {
    let counts = |player: &Player| {
        let mut counts: Vec<String> = Vec::new();
        for target in list(&player.json("status")["targets"]) {
            counts.extend(
                list(&target["items"]).iter().map(|item| fields(item, &["name", "streak", "drops"]).to_string()),
            );
        }
        counts.sort();
        counts.dedup();
        (counts, player.json("export drops").as_array().map(Vec::len))
    };
    for history in ["merged-boss", "shared-bosses", "split-hunt"] {
        let folder = format!("histories/{history}");
        let (declined, corrected) = (Player::with_folder(&folder), Player::upgrading(&folder));
        assert!(corrected.told("status", 0).contains("from the catalogue"), "{history}");
        assert_eq!(corrected.told("status", 0), "");
        assert_eq!(counts(&corrected), counts(&declined), "{history}");
        assert!(declined.run("link").starts_with("Corrected"), "{history}");
    }
}
