//! The same play, recorded in two ways or on two PCs, counts once.

use chrono::{DateTime, TimeDelta, Utc};
use serde_json::json;

use crate::player::{Player, assert_has};

const MAMMOTH: &str = "Reins of the Grand Black War Mammoth Alliance";

/// A Rarity save of one item, as Main's account writes it.
fn save(item: &str, fields: &str) -> String {
    format!(
        "RarityDB = {{ profileKeys = {{ [\"Main - Realm\"] = \"A\" }},
            profiles = {{ A = {{ groups = {{ mounts = {{ [\"{item}\"] = {{ {fields} }} }} }} }} }} }}"
    )
}

/// A combat log in which Main kills a fox at each of these times.
fn log(times: &[DateTime<Utc>]) -> String {
    let line = |time: &DateTime<Utc>| {
        let (stamp, fox) = (time.format("%m/%d/%Y %H:%M:%S.0000"), time.timestamp());
        format!("{stamp}  PARTY_KILL,Player-1-1,\"Main\",0x511,0x0,Creature-0-1-1-1-47676-{fox},\"Fox\",0xa48,0x0,0\n")
    };
    times.iter().map(line).collect()
}

fn ago(seconds: i64) -> DateTime<Utc> {
    Utc::now() - TimeDelta::seconds(seconds)
}

fn key_at(player: &Player, time: DateTime<Utc>) {
    player.run(&format!("kill Foxes --at {}", time.to_rfc3339()));
}

fn hunting_foxes() -> Player {
    let player = Player::new();
    player.run("add Foxes --item «Fox Kit» --rate 1% --npc 47676");
    player.run("link");
    player
}

#[test]
fn a_save_that_knows_more_puts_a_keyed_drop_on_its_true_attempt() {
    let player = hunting_foxes();
    for seconds in [300, 240, 180] {
        key_at(&player, ago(seconds));
    }
    player.run(&format!("drop Foxes --at {}", ago(170).to_rfc3339()));
    let fields =
        "attempts = 203, lastAttempts = 203, found = true, finds = { { attempts = 203, totalAttempts = 203 } }";
    player.write("Rarity.lua", &save("Fox Kit", fields));
    player.run("import Rarity.lua");
    assert_has(&player.json("export drops"), &json!([{"kills": 203, "luck": "unlucky"}]));
    assert_has(&player.target("Foxes"), &json!({"kills": 203, "items": [{"streak": 0}]}));
}

#[test]
fn a_later_copy_of_a_save_from_another_folder_adds_only_its_increase() {
    let player = Player::new();
    player.write("game/Rarity.lua", &save("Fox Kit", "attempts = 513"));
    player.write("stick/Rarity.lua", &save("Fox Kit", "attempts = 514"));
    for folder in ["game", "stick", "game"] {
        player.run(&format!("import {folder}/Rarity.lua"));
    }
    assert_eq!(player.kills(), [514]);
    assert!(!player.run("export all").contains("stick"), "an export holds no path");
}

#[test]
fn a_drop_from_one_source_ends_the_streak_of_them_all() {
    let player = Player::new();
    player.write("Rarity.lua", &save(MAMMOTH, "attempts = 300"));
    player.run("import Rarity.lua --link");
    player.run("kill «Emalon the Storm Watcher»");
    player.run("drop «Emalon the Storm Watcher»");
    let drop = json!({"target": "Emalon the Storm Watcher", "kills": 301, "luck": "unlucky"});
    assert_has(&player.json("export drops"), &json!([drop]));
    assert_has(&player.target("Archavon the Stone Watcher")["items"], &json!([{"drops": 1, "streak": 0}]));
}

#[test]
fn two_pcs_that_edit_different_fields_keep_both_edits() {
    for (here, there) in [("--start 2500", "--pinned"), ("--pinned", "--start 2500")] {
        let desktop = Player::farming();
        let laptop = desktop.laptop();
        desktop.run(&format!("target edit Foxes {here}"));
        // The laptop's edit comes later in the order logged.
        laptop.run("kill Foxes");
        laptop.run(&format!("target edit Foxes {there}"));
        desktop.sync(&laptop);
        for pc in [desktop, laptop] {
            assert_has(&pc.json("target list")["targets"], &json!([{"start": 2500, "pinned": true}]));
            assert_eq!(pc.kills(), [2501]);
        }
    }
}

#[test]
fn every_press_is_saved_while_a_log_is_followed_and_counts_once_if_the_log_brings_it() {
    let player = hunting_foxes();
    player.write("Logs/WoWCombatLog.txt", "");
    player.run("setting edit followed_logs Logs");
    let before = ago(2);
    for _ in 0..10 {
        player.run("kill Foxes");
    }
    assert_eq!(player.kills(), [10]);

    // The log saw two of the ten, and one of an hour ago.
    player.write("Logs/WoWCombatLog.txt", &log(&[ago(3600), before - TimeDelta::seconds(1), before]));
    player.run("import Logs/WoWCombatLog.txt");
    assert_eq!(player.kills(), [11]);
}

#[test]
fn a_forced_kill_is_never_the_logs() {
    let player = hunting_foxes();
    player.run("kill Foxes --force");
    player.write("log.txt", &log(&[ago(10)]));
    player.run("import log.txt");
    assert_eq!(player.kills(), [2]);
}

#[test]
fn keys_a_log_and_a_save_give_the_true_count_in_any_order_on_one_pc_or_two() {
    // The truth: 40 kills long ago, then six a minute apart. The log has the first four, the keys have the last four,
    // and the save has all 46.
    let times = [0, 1, 2, 3, 4, 5].map(|minute| ago(3600) + TimeDelta::minutes(minute));
    let record = |player: &Player, witness: char| match witness {
        'k' => times[2..].iter().for_each(|time| key_at(player, *time + TimeDelta::seconds(5))),
        'l' => {
            player.write("log.txt", &log(&times[..4]));
            player.run("import log.txt");
        }
        _ => {
            player.write("Rarity.lua", &save("Fox Kit", "attempts = 46"));
            player.run("import Rarity.lua");
        }
    };
    let truth = json!({"kills": 46, "sessions": 1, "items": [{"streak": 46}]});
    // What the desktop records, and what the laptop does before they sync.
    let orders = ["kls ", "ksl ", "lks ", "lsk ", "skl ", "slk ", "k ls", "l sk", "s kl", "kls ls"];
    for (here, there) in orders.map(|order| order.split_once(' ').unwrap()) {
        let desktop = hunting_foxes();
        let laptop = desktop.laptop();
        here.chars().for_each(|witness| record(&desktop, witness));
        there.chars().for_each(|witness| record(&laptop, witness));
        desktop.sync(&laptop);
        assert_eq!([desktop.kills(), laptop.kills()], [[46], [46]], "{here} {there}");
        assert_has(&desktop.target("Foxes"), &truth);
    }
}

#[test]
fn a_total_that_is_lowered_after_another_targets_drop_shortens_that_drops_streak() {
    let player = Player::new();
    for command in ["add «Biletooth Gnasher»", "total Puscilla 30", "kill Vrax'thul", "drop Vrax'thul"] {
        player.run(command);
    }
    player.run("total Puscilla 20");
    assert_has(&player.json("export drops"), &json!([{"kills": 21}]));
    assert_has(&player.target("Puscilla"), &json!({"kills": 20, "items": [{"streak": 0}]}));
}

#[test]
fn only_a_timewalking_fight_is_a_timewalking_boss() {
    let player = Player::new();
    player.run("add «Infinite Timereaver»");
    let fight = |minute: u32, difficulty: u32| {
        let line = |event: &str| format!("3/4/2026 20:{minute}:00.0000  {event}\n");
        line(&format!("ENCOUNTER_START,1059,\"Slabhide\",{difficulty},5,725"))
            + &line(&format!("ENCOUNTER_END,1059,\"Slabhide\",{difficulty},5,1"))
    };
    player.write("log.txt", &(fight(10, 1) + &fight(30, 24)));
    player.run("import log.txt");
    assert_eq!(player.kills(), [1]);
}

#[test]
fn a_sessions_streak_leaves_out_the_next_boss() {
    let player = Player::new();
    player.run("add «Grand Black War Mammoth (Horde)»");
    for (boss, minute) in [("Archavon the Stone Watcher", 10), ("Emalon the Storm Watcher", 11)] {
        player.run(&format!("kill «{boss}» --at 2026-03-04T20:{minute}:00Z"));
    }
    let sessions = player.json("export sessions");
    assert_eq!([&sessions[0]["streak"], &sessions[1]["streak"]], [1, 2]);
}

#[test]
fn status_asks_about_a_doubted_press_until_it_is_answered() {
    for (answer, counted) in [("yes", [1, 1, 0]), ("no", [0, 1, 0])] {
        let player = Player::circling();
        player.run("target edit B --npc 47676");
        player.write("Logs/WoWCombatLog.txt", &log(&[ago(60)]));
        player.run("setting edit followed_logs Logs");
        player.run("import Logs/WoWCombatLog.txt");
        player.run("route use Circuit");
        player.run("kill");
        assert_eq!(player.kills(), [0, 1, 0]);

        let status = format!("status --at {}", ago(-400).to_rfc3339());
        let asked = player.json(&status)["doubted_presses"][0].clone();
        assert!(asked["question"].as_str().unwrap().ends_with("was taken for B. Did you kill A?"), "{asked}");
        let id = asked["id"].as_str().unwrap();
        player.is_refused(&format!("entry answer {id} no --character Main"), "--character goes with yes");
        player.run(&format!("entry answer {id} {answer}"));
        assert_eq!(player.kills(), counted);
        assert!(player.json(&status)["doubted_presses"].is_null());
        player.is_refused(&format!("entry answer {id} yes"), "question");
    }
}

#[test]
fn a_press_long_after_its_characters_logged_kill_is_a_question() {
    for (seconds, kills) in [(3400, 1), (600, 2)] {
        let player = hunting_foxes();
        player.run("target edit Foxes --lockout weekly");
        player.run("character add Main Alt");
        player.run("character use Main");
        player.run("kill Foxes --at 2026-03-05T21:00:00Z");
        let killed = "2026-03-05T20:00:00Z".parse::<DateTime<Utc>>().unwrap() + TimeDelta::seconds(seconds);
        player.write("log.txt", &log(&[killed]));
        player.run("import log.txt");
        if let Some(id) = player.json("status")["doubted_presses"][0]["id"].as_str() {
            player.run(&format!("entry answer {id} yes --character Alt"));
        }
        assert_eq!(player.kills(), [kills]);
    }
}

#[test]
fn an_import_tells_each_boss_of_one_hunt_only_its_own_kills() {
    let player = Player::new();
    player.run("add «Grand Black War Mammoth (Alliance)»");
    let kills =
        [(31125, 900), (33993, 600)].map(|(npc, seconds)| log(&[ago(seconds)]).replace("47676", &npc.to_string()));
    player.write("log.txt", &kills.concat());
    assert_has(&player.json("import log.txt"), &json!({"new": 2, "targets": [{"new_kills": 1}, {"new_kills": 1}]}));
}
