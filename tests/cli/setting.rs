use serde_json::json;

use crate::player::{Player, assert_has};

#[test]
fn each_kind_of_setting_is_saved_and_put_back() {
    let player = Player::farming();
    let usual = player.json("setting list")["settings"].take();
    for (name, typed, value) in [
        ("sounds", "off", json!(false)),
        ("batch", "20", json!(20)),
        ("text_scale", "0,85", json!(0.85)),
        ("hotkeys.kill", "Ctrl+K", json!("Ctrl+K")),
        ("hotkeys.undo", "Mouse5", json!("Mouse5")),
        ("hotkeys.drop", "none", json!("")),
        ("overlay.position", "-40,12", json!([-40.0, 12.0])),
    ] {
        player.run(&format!("setting edit {name} {typed}"));
        assert_eq!(player.json("setting list")["settings"][name], value);
        assert_eq!(player.json(&format!("setting edit {name} default")), json!({"settings": {name: usual[name]}}));
    }
    let folder = player.json("setting edit game_folder data")["settings"]["game_folder"].take();
    assert!(std::path::Path::new(folder.as_str().unwrap()).join("journal").is_dir());
}

#[test]
fn what_the_list_shows_can_be_typed_back() {
    let player = Player::new();
    let listed = player.run("setting list");
    for (name, value) in listed.lines().map(|line| line.split_once(": ").unwrap()) {
        assert_eq!(player.run(&format!("setting edit {name} {value}")), format!("{name}: {value}\n"));
    }
    assert_eq!(player.run("setting list"), listed);
}

#[test]
fn a_bad_value_is_refused_with_its_cause_and_nothing_is_saved() {
    let player = Player::new();
    for (words, cause) in [
        ("volume 3", "no setting named"),
        ("itinerary none", "no setting named"),
        ("counter_files none", "no setting named"),
        ("sounds loud", "can't be \"loud\""),
        ("hunt_order colour", "can't be \"colour\""),
        ("batch 1", "nearest allowed is 2"),
        ("text_scale 9", "nearest allowed is 2"),
        ("hotkeys.kill Ctrl+Banana", "is no key"),
        ("hotkeys.kill Shift+K", "every other program"),
        ("hotkeys.kill f6", "hotkeys.kill_batch has f6"),
        ("hotkeys.kill Ctrl+Mouse4", "is no key or button"),
        ("followed_logs nowhere", "no folder"),
    ] {
        player.is_refused(&format!("setting edit {words}"), cause);
    }
    assert!(!player.path("data/settings").exists());
}

#[test]
fn a_new_player_gets_keys_that_the_game_leaves_free_and_old_settings_keep_theirs() {
    let player = Player::farming();
    let keys = || {
        let settings = player.json("setting list")["settings"].take();
        ["kill", "kill_batch", "drop", "undo", "next_target"].map(|name| settings[format!("hotkeys.{name}")].clone())
    };
    player.run("setting edit sounds no");
    assert_eq!(keys(), ["F7", "F6", "Ctrl+F11", "Alt+End", "Alt+PageDown"]);

    let file = player.path("data/settings").read_dir().unwrap().next().unwrap().unwrap().path();
    for (stored, kill) in [(r#"{"v": 1}"#, "F7"), (r#"{"v": 1, "hotkeys": {"kill": "F6"}}"#, "F6")] {
        std::fs::write(&file, stored).unwrap();
        player.run("setting edit sounds no");
        assert_eq!(keys(), [kill, "F8", "Ctrl+F10", "Ctrl+F9", "Ctrl+F6"]);
    }
}

#[test]
fn old_settings_keep_their_values_when_they_are_saved_again() {
    let player = Player::with_folder("format-2");
    let stored = || -> serde_json::Value {
        serde_json::from_slice(&std::fs::read(player.path("data/settings/desktop.json")).unwrap()).unwrap()
    };
    let mut old = stored();
    assert_eq!(old["v"], 1);
    player.run("setting edit batch 17");
    (old["v"], old["batch"]) = (json!(2), json!(17));
    assert_has(&stored(), &old);
}
