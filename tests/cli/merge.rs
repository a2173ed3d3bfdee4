use serde_json::json;

use crate::player::{Player, assert_has};

#[test]
fn kills_time_and_drops_add_up_and_the_old_name_still_finds_the_hunt() {
    let player = Player::new();
    for (target, start, day) in [("Foxes", 100, 4), ("Fox", 20, 5)] {
        player.run(&format!("add {target} --item Kit --rate 1/1000 --kills {start}"));
        player.run(&format!("kill {target} --at 2026-03-0{day}T20:00:00Z"));
        player.run(&format!("kill {target} --at 2026-03-0{day}T20:01:00Z"));
    }
    player.run("drop Fox --at 2026-03-05T20:00:30Z");
    let before = player.json("status");
    player.run("merge fox --into foxes");
    let merged = json!({"name": "Foxes", "kills": 124, "farm_seconds": 120, "items": [{"drops": 1, "streak": 1}]});
    assert_has(&player.json("status")["targets"], &json!([merged]));
    assert_has(&player.target("Fox"), &merged);
    player.is_refused("merge Fox --into Foxes", "both names mean Foxes");
    player.run("undo");
    assert_eq!(player.json("status"), before);
}

#[test]
fn drops_within_the_starting_counts_keep_their_kills() {
    let player = Player::new();
    for (target, start, on) in [("Kept", 100, 90), ("Other", 50, 20)] {
        player.run(&format!("add {target} --rate 1% --kills {start}"));
        player.run(&format!("drop {target} --on {on}"));
    }
    player.run("merge Other --into Kept");
    // The 10 kills after the first drop lead up to the second.
    assert_has(&player.json("export drops"), &json!([{"kills": 90}, {"kills": 30}]));
    assert_eq!(player.target("Kept")["items"][0]["streak"], 30);
}

#[test]
fn two_targets_of_one_boss_become_one_and_each_hunt_keeps_its_count() {
    let player = Player::new();
    for (target, item, kills) in [("Kael", "Ashes", 1), ("Tempest", "Orb", 3)] {
        player.run(&format!("add {target} --item {item} --rate 1%"));
        player.run(&format!("kill {target} --count {kills}"));
        player.run(&format!("target edit {target} --boss Kael"));
    }
    // Only this kill is made while they are one boss.
    player.run("kill Tempest");
    let boss = json!({"name": "Kael", "items": [{"name": "Ashes", "streak": 2}, {"name": "Orb", "streak": 4}]});
    assert_has(&player.json("status")["targets"], &json!([boss]));
    player.is_refused("merge Tempest --into Kael", "both names mean Kael");
}
