//! Data folders of each format, which every later release must read the same. Never edit them.

use serde_json::json;

use crate::player::{Player, assert_has};

#[test]
fn a_plain_folder_keeps_its_figures_and_its_undo() {
    // 400 to start; 1, 5, 1 and 1 kills at 0, 60, 120 and 420 s; a drop; 1 and 2 at 721 and 781 s; 1 undone.
    let player = Player::with_folder("format-1/plain");
    let item = json!({"name": "Fox Kit", "drops": 1, "streak": 3, "chance": 1.0 - 0.999_f64.powi(3)});
    let target = json!({"kills": 411, "sessions": 2, "farm_seconds": 480, "kills_per_hour": 67.5, "items": [item]});
    assert_has(&player.target("Baradin Fox"), &target);
    let drop = json!({"time": "2026-03-04T19:07:00Z", "kills": 408, "farm_seconds": 420, "luck": "lucky"});
    assert_has(&player.json("export drops"), &json!([drop]));
    player.run("redo");
    assert_eq!(player.json("kill")["target"]["kills"], 413);
}

#[test]
fn a_folder_with_every_kind_of_event_keeps_its_figures() {
    let player = Player::with_folder("format-1/every-event");
    let eggs_dry = (4095.0_f64 / 4096.0).powi(1000) * (511.0_f64 / 512.0).powi(200);
    let targets = json!([
        // Main's kill was given to Alt, whose reset was moved to 07:00. Bank is excluded, Retired deleted.
        {"name": "Onyxia", "kills": 1, "lockout": {
            "ready": ["Main"], "locked": [{"name": "Alt", "until": "2026-03-11T07:00:00Z"}], "attempts_per_reset": 2}},
        // A drop 5 back from the end of a starting count of 20. A reset every 3 days from 4 March, 18:00.
        {"name": "Rare spawn", "kills": 20, "archived": true,
            "lockout": {"next_reset": "2026-03-07T18:00:00Z", "attempts_per_reset": 1},
            "items": [{"rate": null, "drops": 1, "streak": 5, "collected": true}]},
        // 73, then ten with a drop on the fifth; a second item from 4; two with the clock an hour behind.
        {"name": "Banner", "kills": 85, "sessions": 2, "items": [
            {"name": "Hero", "drops": 1, "streak": 7, "median_kills": 76, "mean_kills": 62.297_332_039_630_97},
            {"name": "Weapon", "streak": 6, "chance": 63.0 / 64.0}]},
        // 990, 1 logged twice from one origin, 4, 50 removed, +8, -3, a new rate, 200 redone, 7 undone.
        {"name": "Eggs", "kills": 1200, "sessions": 1, "farm_seconds": 1200, "kills_per_hour": 612,
            "items": [{"rate": 1.0 / 512.0, "streak": 1200, "chance": 1.0 - eggs_dry}]},
        // One source read at 1,500 and at 1,600 kills of 12 s, with drops on its kills 400 and 1,100.
        {"name": "Whelps", "kills": 1600, "sessions": 0, "farm_seconds": 19_200, "kills_per_hour": 300,
            "items": [{"drops": 2, "streak": 500}]},
        // Starting counts of 10 and 30; 3 merged in; 2 and 1 from the laptop and its conflicted copy.
        {"name": "Slimes", "kills": 36, "sessions": 2, "farm_seconds": 100, "items": [{"name": "Ooze", "streak": 36}]},
    ]);
    assert_has(&player.json("status --at 2026-03-05T00:00:00Z")["targets"], &targets);
    let drops =
        json!([{"kills": 15}, {"kills": 400}, {"kills": 700, "farm_seconds": 9000}, {"kills": 78, "luck": "unlucky"}]);
    assert_has(&player.json("export drops"), &drops);

    assert_eq!(player.run("undo"), "Undid importing old-pc.json.\n");
    assert_eq!(player.target("Slimes")["kills"], 13);
    assert_eq!(player.json("kill")["target"]["name"], "Eggs", "the settings name the active target");
}

#[test]
fn a_folder_of_format_2_keeps_its_figures() {
    let player = Player::with_folder("format-2");
    // Main-Near ran Dragon Soul with 10 players, and Main-Far with 25 on Heroic. Korea's reset was moved to 22:00.
    let lockout = json!({"ready": [], "locked": [
        {"name": "Main-Near", "until": "2026-03-11T04:00:00Z"}, {"name": "Main-Far", "until": "2026-03-04T22:00:00Z"}]});
    let targets = json!([
        // Two old targets of one boss. The second one's item drops only on Heroic.
        {"name": "Madness of Deathwing", "kills": 2, "lockout": lockout, "items": [
            {"streak": 2, "chance": 0.0199}, {"name": "Life-Binder's Handmaiden", "streak": 1, "chance": 0.01}]},
        {"name": "Ultraxion", "kills": 2, "items": [{"name": "Experiment 12-B", "streak": 2}]},
        // Two difficulties with a lockout each, of which Main-Near has used one.
        {"name": "Jaina", "kills": 1, "lockout": {"ready": ["Main-Near", "Main-Far"], "attempts_per_reset": 4}},
        {"name": "Kodo"},
        {"name": "Horseman"},
        // A at 0 and 4 minutes, B at 2 and 6, and an end at 3.
        {"name": "A", "kills": 2, "sessions": 2, "farm_seconds": 0},
        {"name": "B", "kills": 2, "sessions": 2, "farm_seconds": 0},
        // Starting counts of 10 and 30, merged, and a kill. Lines of format 1 then added an item, set a cutoff of
        // 9 minutes and logged a kill 8 minutes later.
        {"name": "Foxes", "kills": 42, "farm_seconds": 480, "items": [{"streak": 42}, {"name": "Pelt", "streak": 1}]},
        // A save's total of 50, of which 3 are logged with their time.
        {"name": "Whelps", "kills": 50, "sessions": 1, "items": [{"streak": 50}]},
    ]);
    let routes = json!([
        {"name": "Dragon Soul", "targets": ["Ultraxion", "Madness of Deathwing"], "kills": 4, "minutes": 25},
        {"name": "Circuit", "targets": ["A", "B"], "kills": 4, "sessions": 2, "farm_seconds": 240, "laps_per_hour": 15},
    ]);
    assert_has(&player.json("status --at 2026-03-04T12:00:00Z"), &json!({"targets": targets, "routes": routes}));

    // Both holidays are off, but the Horseman is farmed in any season.
    let plan = player.run("plan --hours 1 --at 2026-03-04T12:00:00Z");
    assert!(plan.contains("Horseman") && !plan.contains("Kodo"), "{plan}");
    let owned = ["hyacinth", "green wing macaw"]
        .map(|name| player.json(&format!("catalogue {name}"))["items"][0]["owned"].take());
    assert_eq!(owned, [true, false]);
}

#[test]
fn a_folder_of_format_2_keeps_what_the_player_set_up() {
    let player = Player::with_folder("format-2");
    let targets = player.json("target list")["targets"].take();
    assert_has(&targets[0], &json!({"place": "Dragon Soul", "boss": "Madness of Deathwing", "encounters": [1299]}));
    assert_has(&targets[7], &json!({"aliases": ["Fox"], "pinned": true, "idle_seconds": 540}));
    assert_eq!(player.target("Life-Binder's Handmaiden")["name"], "Madness of Deathwing");
    assert_eq!(player.target("Experiment 12-B")["name"], "Ultraxion");
    let items = player.json("item list")["items"].take();
    assert_has(&items[0], &json!({"item_id": 77067, "difficulties": [3, 4, 5, 6]}));
    assert_has(&items[8], &json!({"icon": "wolf", "colour": "legendary", "picture": "2adadb7911e1fec9.png"}));
    let characters = json!([
        {"name": "Main", "realm": "Near", "class": "Mage", "region": "eu", "current": false},
        {"name": "Main", "realm": "Far", "class": null, "region": "kr", "current": true},
    ]);
    assert_has(&player.json("character list")["characters"], &characters);
    assert_eq!(player.json("setting list")["settings"]["hunt_order"], "name");
    assert!(player.run("kill").starts_with("+1 B by Main-Far"), "the circuit is being followed, and A was passed over");
}

#[test]
fn a_folder_of_format_3_keeps_its_figures() {
    let player = Player::with_folder("format-3");
    // A save's 300 attempts, a kill of Archavon, a kill of Emalon, and the drop key. Europe's reset was moved to 05:00.
    let mammoth = json!([{"drops": 1, "streak": 0}]);
    let locked = json!({"ready": ["Alt"], "locked": [{"name": "Main", "until": "2026-03-11T05:00:00Z"}]});
    let targets = json!([
        // 100 to start; 1 and 5 a minute apart; the drop; 1 and an end; 1; 7 undone; 3 redone; 1 deleted. Then a rate
        // of 2%, a total of 120, and 2 from the laptop.
        {"name": "Foxes", "kills": 122, "sessions": 3, "farm_seconds": 180,
            "items": [{"drops": 1, "streak": 16, "chance": 1.0 - 0.99_f64.powi(5) * 0.98_f64.powi(11)}]},
        // Starting counts of 4 and 6, merged. A log's 2 kills a minute apart, one of them keyed too. 1 edited to 3.
        {"name": "Pups", "kills": 15, "sessions": 2, "farm_seconds": 60, "items": [{"streak": 15}]},
        {"name": "Archavon the Stone Watcher", "kills": 1, "lockout": locked, "items": mammoth},
        {"name": "Emalon the Storm Watcher", "kills": 1, "lockout": locked, "items": mammoth},
        {"name": "Koralon the Flame Watcher", "kills": 0, "items": mammoth},
        {"name": "Toravon the Ice Watcher", "kills": 0, "items": mammoth},
    ]);
    let mut status = player.json("status --at 2026-03-06T00:00:00Z");
    // From an export of format 2: 10 to start, and a key and a log's kill that were then said to be one.
    let whelps = status["targets"].as_array_mut().unwrap().remove(0);
    assert_has(&whelps, &json!({"name": "Whelps", "kills": 11, "items": [{"streak": 11}]}));
    // The drop key was pressed again an hour after the last kill.
    assert_has(&status, &json!({"targets": targets, "unnamed_drops": [{}], "offers": null}));
    let drops = json!([{"item": "Kit", "kills": 106}, {"target": "Emalon the Storm Watcher", "kills": 302}]);
    assert_has(&player.json("export drops"), &drops);

    assert!(player.run("entry list Foxes").contains("By the lake"));
    assert_has(&player.json("target list")["targets"][1], &json!({"name": "Foxes", "pinned": true, "npcs": [47676]}));
    let owned = ["hyacinth", "green wing macaw"]
        .map(|name| player.json(&format!("catalogue {name}"))["items"][0]["owned"].take());
    assert_eq!(owned, [true, false]);
    assert_has(&player.json("setting list")["settings"], &json!({"batch": 8, "hotkeys.drop": "Ctrl+F11"}));
    assert!(player.run("status").contains("Playing Main. Following Vault of Archavon."));
}
