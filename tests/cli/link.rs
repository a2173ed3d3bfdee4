use serde_json::json;

use crate::player::{Player, assert_has};

#[test]
fn linking_fills_in_what_is_missing_and_is_one_undo() {
    let player = Player::farming();
    player.run("add Kael --item «Ashes of Al'ar» --rate 1/77 --kills 40");
    player.run("add «Invincible's Reins» --rate unknown");
    let before = player.json("status");
    let links = json!([{"target": "Kael", "item_id": 32458}, {"item_id": 50818}]);
    assert_has(&player.json("link --dry-run"), &json!({"saved": false, "links": links}));
    assert_eq!(player.json("status"), before);

    assert_has(&player.json("link"), &json!({"saved": true, "links": links}));
    assert_has(&player.target("Kael"), &json!({"kills": 40, "items": [{"rate": 1.0 / 77.0, "streak": 40}]}));
    assert!(player.target("Kael")["lockout"].is_object());
    assert!(player.target("Invincible's Reins")["items"][0]["rate"].is_number());
    assert_has(&player.json("link"), &json!({"saved": false, "links": []}));
    player.run("undo");
    assert_eq!(player.json("status"), before);
}

#[test]
fn one_target_can_be_linked_and_a_second_hunt_of_its_item_is_pointed_out() {
    let player = Player::new();
    for target in ["Kael", "Tempest"] {
        player.run(&format!("add {target} --item «Ashes of Al'ar» --rate 2%"));
    }
    player.is_refused("link Kale", "Did you mean \"Kael\"");
    assert_has(&player.json("link tempest")["links"], &json!([{"target": "Tempest"}]));
    assert!(player.run("link").contains("merge \"Kael\" --into \"Tempest\""));
}

#[test]
fn a_linked_hunt_is_killed_and_listed_by_its_boss() {
    let player = Player::new();
    for item in ["Ashes of Al'ar", "Reins of the Blazing Drake", "Life-Binder's Handmaiden"] {
        player.run(&format!("add «{item}» --rate 1%"));
    }
    player.run("link");
    player.run("kill «madness of deathwing»");
    player.run("kill «Kael'thas Sunstrider»");
    let targets = json!([
        {"name": "Kael'thas Sunstrider (Tempest Keep: The Eye)", "kills": 1, "items": [{"streak": 1}]},
        {"name": "Madness of Deathwing", "kills": 1, "items": [{"streak": 1}, {"streak": 1}]},
    ]);
    assert_has(&player.json("status")["targets"], &targets);
    assert!(player.run("route list").contains("Dragon Soul: Madness of Deathwing"));
    player.is_refused("drop «Madness of Deathwing»", "Life-Binder's Handmaiden (use --item)");
    player.run("target use «Reins of the Blazing Drake»");
    assert!(player.run("drop --item «Life-Binder's Handmaiden»").contains("Handmaiden dropped on kill 1"));
    player.run("add «Swift White Hawkstrider»");
    player.is_refused("kill «Kael'thas Sunstrider»", "no target named");
}

#[test]
fn a_hunt_of_several_sources_is_listed_under_each_with_one_streak() {
    let player = Player::new();
    player.run("add «Armored Razorback» --kills 9");
    assert_eq!(player.json("plan --hours 1")["hunts"].as_array().unwrap().len(), 4);
    player.run("kill Doomroller");
    player.run("kill Vengeance");
    // The first nine were on no target in particular.
    let target = |name: &str, kills: u64| json!({"name": name, "kills": kills, "items": [{"streak": 11}]});
    let targets = [target("Deathtalon", 0), target("Doomroller", 1), target("Terrorfist", 0), target("Vengeance", 1)];
    assert_has(&player.json("status")["targets"], &json!(targets));
}
