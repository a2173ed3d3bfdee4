//! One kill or one drop, recorded in two ways or edited afterwards, still counts as the player would count it.

use serde_json::json;

use crate::player::Player;

/// Seconds after 20:00 on 4 March 2026.
fn clock(second: u32) -> String {
    format!("{}:{:02}:{:02}", 20 + second / 3600, second / 60 % 60, second % 60)
}

fn at(second: u32) -> String {
    format!("--at 2026-03-04T{}Z", clock(second))
}

fn with_a_log(seconds: impl Iterator<Item = u32>) -> Player {
    let player = Player::new();
    player.run("add Mob --rate 1% --npc 7");
    let killer = "Player-1-1,\"Main-Realm-EU\",0x511,0x0";
    let line = |second: u32| {
        format!(
            "3/4/2026 {}.0000  PARTY_KILL,{killer},Creature-0-1-1-1-7-{second:010},\"Mob\",0xa48,0x0,0\n",
            clock(second)
        )
    };
    player.write("log.txt", &seconds.map(line).collect::<String>());
    player
}

fn save(player: &Player, name: &str, fields: &str) {
    player.write(name, &format!("RarityDB = {{profiles={{Default={{groups={{pets={{[\"Kit\"]={{{fields}}}}}}}}}}}}}"));
    player.run(&format!("import {name}"));
}

#[test]
fn presses_that_go_on_after_the_log_has_stopped_are_kills_of_their_own() {
    // With no end, the first press may be for the last kill of the log.
    for (ends, kills) in [(true, 16), (false, 15)] {
        let player = with_a_log((0..10).map(|kill| kill * 5));
        player.run("import log.txt");
        if ends {
            player.run(&format!("end Mob {}", at(50)));
        }
        for press in 0..6 {
            player.run(&format!("kill Mob {}", at(100 + press * 5)));
        }
        assert_eq!(player.kills(), [kills]);
    }
}

#[test]
fn quick_presses_after_a_long_pull_are_its_kills() {
    let player = with_a_log([0, 40, 80].into_iter());
    for second in [120, 121, 122] {
        player.run(&format!("kill Mob {}", at(second)));
    }
    player.run("import log.txt");
    assert_eq!(player.kills(), [3]);
}

#[test]
fn a_longer_cutoff_moves_no_count() {
    let player = with_a_log(0..4);
    player.run("import log.txt");
    player.run(&format!("kill Mob {}", at(3000)));
    player.run(&format!("kill Mob --count 3 {}", at(3010)));
    player.run("target edit Mob --idle 85");
    assert_eq!(player.kills(), [8]);
}

#[test]
fn an_exported_bonus_roll_is_not_imported_as_a_third_kill() {
    let player = Player::new();
    player.run("add Boss --rate 1% --lockout weekly");
    player.run("character add Main");
    player.run(&format!("kill Boss {}", at(0)));
    player.run(&format!("kill Boss --force {}", at(10)));
    player.write("kills.csv", &player.run("export kills"));
    player.run("import kills.csv");
    assert_eq!(player.kills(), [2]);
}

#[test]
fn moving_one_kill_of_a_batch_leaves_the_others() {
    for entry in [0, 3] {
        let player = with_a_log([0, 10, 20].into_iter());
        player.run(&format!("kill Mob --count 5 {}", at(25)));
        player.run("import log.txt");
        player.run(&format!("entry edit {} --at 2026-03-03T10:00:00Z", player.entry_id("Mob", entry)));
        assert_eq!(player.kills(), [5], "entry {entry}");
    }
}

#[test]
fn an_older_backup_of_a_save_adds_nothing() {
    let player = Player::new();
    let dated = |attempts: u32| format!("attempts={attempts},dates={{[20260304]={{attempts=20}}}}");
    for (fields, kills) in [(dated(200), 200), ("attempts=50".to_owned(), 200), (dated(201), 201)] {
        save(&player, "Rarity.lua", &fields);
        assert_eq!(player.kills(), [kills]);
    }
}

#[test]
fn two_accounts_on_two_pcs_add_up() {
    let desktop = Player::new();
    let laptop = desktop.laptop();
    for (pc, account, attempts) in [(&desktop, "A", 100), (&laptop, "B", 30)] {
        let fields = format!("attempts={attempts},dates={{[20260304]={{attempts={attempts}}}}}");
        save(pc, &format!("WTF/Account/{account}/SavedVariables/Rarity.lua"), &fields);
    }
    desktop.sync(&laptop);
    assert_eq!(desktop.kills(), [130]);
}

#[test]
fn a_merged_starting_count_adds_to_the_other_targets_save() {
    let player = Player::new();
    player.run("add Den --rate 1% --kills 40");
    save(&player, "Rarity.lua", "attempts=100");
    player.run("merge Den --into Kit");
    assert_eq!(player.kills(), [140]);
}

#[test]
fn a_total_from_format_2_holds_when_a_log_brings_its_kills() {
    let player = with_a_log(0..40);
    let target = r#"{"target":{"id":"00000000000000a1","name":"Old","npcs":[7],"complete":true}}"#;
    let item = r#"{"item":{"id":"00000000000000a2","target":"00000000000000a1","name":"Old","complete":true}}"#;
    let total = r#"{"adjust":{"target":"00000000000000a1","at":1780000000000,"kills":100}}"#;
    let action = format!(
        r#"{{"v":2,"id":"00000000000000b1","pc":"old","n":1,"t":1780000000000,"e":[{target},{item},{total}]}}"#
    );
    player.write("old.json", &format!(r#"{{"format":"lootluck","v":2,"actions":[{action}]}}"#));
    player.run("import old.json");
    player.run("import log.txt");
    assert_eq!(
        (player.target("Old")["kills"].as_u64(), player.target("Old")["items"][0]["streak"].as_u64()),
        (Some(100), Some(100))
    );
}

#[test]
fn deleting_the_target_of_a_drop_key_gives_no_other_hunt_its_drop() {
    let player = Player::new();
    for line in [
        "add Warden --rate 1%",
        "add Fox --rate 1%",
        "route add Loop Warden Fox",
        "route use Loop",
        "kill",
        "kill",
        "drop",
    ] {
        player.run(line);
    }
    assert_eq!(player.target("Fox")["items"][0]["drops"], 1);
    player.run("target delete Fox");
    assert_eq!(player.target("Warden")["items"][0]["drops"], 0);
}

#[test]
fn a_list_that_format_2_imported_can_be_corrected() {
    let player = Player::new();
    let (snake, fang, onyx) = ("00000000000000a1", "00000000000000a2", "00000000000000a3");
    let hunt = |id: &str, name: &str| json!({"item": {"id": id, "target": snake, "name": name, "complete": true}});
    let count = |id: &str, name: &str, kills: u64| json!({"item": id, "name": name, "kills": kills, "streak": kills});
    let reading = json!({"reading": {
        "target": snake, "at": 1780000000000_u64, "source": "lists/list.csv", "hash": "00", "name": "Snake",
        "kills": 2200, "paced": true, "items": [count(fang, "Fang", 2200), count(onyx, "Onyx", 40)],
    }});
    let target = json!({"target": {"id": snake, "name": "Snake", "complete": true}});
    let events = json!([target, hunt(fang, "Fang"), hunt(onyx, "Onyx"), reading]);
    let action = json!({"v": 2, "id": "00000000000000b1", "pc": "old", "n": 1, "t": 1780000000000_u64, "e": events});
    player.write("old.json", &json!({"format": "lootluck", "v": 2, "actions": [action]}).to_string());
    player.run("import old.json");
    player.run("kill Snake --count 3");
    for (rows, flag, fangs, onyxes) in
        [("Snake,Fang,220", "--corrected", 223, 43), ("Snake,Fang,230\nSnake,Onyx,50", "", 233, 53)]
    {
        player.write("list.csv", &format!("Boss,Item,Kills\n{rows}\n"));
        player.run(&format!("import list.csv --source list.csv {flag}"));
        let snake = player.target("Snake");
        assert_eq!(
            [&snake["kills"], &snake["items"][0]["streak"], &snake["items"][1]["streak"]],
            [fangs, fangs, onyxes]
        );
    }
}

#[test]
fn an_edit_of_earlier_play_gives_a_later_hunt_nothing_from_a_total() {
    let player = Player::new();
    for line in
        ["add Fox --item Kit --kills 100 --rate 1%", "add Fox --item Pelt --rate 1%", "kill Fox", "total Fox 102"]
    {
        player.run(line);
    }
    player.run("target edit Fox --start 50");
    let fox = player.target("Fox");
    assert_eq!([&fox["kills"], &fox["items"][0]["streak"], &fox["items"][1]["streak"]], [102, 102, 2]);
}

#[test]
fn a_total_from_format_2_on_a_merged_target_makes_no_further_hunt() {
    let player = Player::new();
    let (fox, kit, merged) = ("00000000000000a1", "00000000000000a2", "00000000000000a3");
    let events = json!([
        {"target": {"id": fox, "name": "Fox", "complete": true}},
        {"item": {"id": kit, "target": fox, "name": "Kit", "complete": true}},
        {"target": {"id": merged, "name": "Fox", "complete": true}},
        {"adjust": {"target": merged, "at": 1780000000000_u64, "kills": 62}},
    ]);
    let action = json!({"v": 2, "id": "00000000000000b1", "pc": "old", "n": 1, "t": 1780000000000_u64, "e": events});
    player.write("old.json", &json!({"format": "lootluck", "v": 2, "actions": [action]}).to_string());
    player.run("import old.json");
    let items = player.target("Fox")["items"].as_array().unwrap().clone();
    assert_eq!((items.len(), &items[0]["streak"]), (1, &json!(62)));
}

#[test]
fn a_total_from_format_2_shows_even_if_its_target_is_lost() {
    let player = Player::new();
    let total = json!({"adjust": {"target": "00000000000000a1", "at": 1780000000000_u64, "kills": 62}});
    let action = json!({"v": 2, "id": "00000000000000b1", "pc": "old", "n": 2, "t": 1780000000000_u64, "e": [total]});
    player.write("old.json", &json!({"format": "lootluck", "v": 2, "actions": [action]}).to_string());
    player.run("import old.json");
    let recovered = player.target("Recovered target 000000");
    assert_eq!([&recovered["kills"], &recovered["items"][0]["streak"]], [62, 62]);
}

#[test]
fn a_drop_logs_character_is_one_although_another_pc_imports_its_old_name() {
    let log = |name: &str, last: u32| {
        format!("Date,Character,Boss,KC,Drop\n2026-03-01,{name},Vork,10,Pup\n2026-03-02,{name},Vork,{last},\n")
    };
    let desktop = Player::new();
    desktop.write("a.csv", &log("Ann", 10));
    desktop.run("import a.csv --column KC=running-total");
    let laptop = desktop.laptop();
    for (player, name, last) in [(&desktop, "Anne", 40), (&laptop, "Ann", 35)] {
        player.write("a.csv", &log(name, last));
        player.run("import a.csv --column KC=running-total --source a.csv");
    }
    desktop.write("laptop.json", &laptop.run("export all"));
    desktop.run("import laptop.json");
    let vork = desktop.target("Vork");
    assert_eq!([&vork["kills"], &vork["items"][0]["drops"], &vork["items"][0]["streak"]], [40, 1, 30]);
}
