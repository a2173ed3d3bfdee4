use serde_json::json;

use crate::player::{Player, assert_has, assert_near};

#[test]
fn hunts_are_ranked_by_their_chance_in_the_time_and_unknown_ones_come_last() {
    let player = Player::farming();
    player.run("add Onyxia --rate 1% --lockout weekly");
    player.run("add Whelps --rate 1/1000");
    player.run("kill Whelps --at 2026-03-04T20:00:00Z");
    player.run("kill Whelps --count 20 --at 2026-03-04T20:04:00Z");
    for name in ["A", "B", "C", "D"] {
        player.run(&format!("character add {name}"));
    }
    player.run("kill Onyxia --character A --at 2026-03-04T21:00:00Z");

    for (hours, whelps, bosses) in [("2", 600, 3), ("0,4", 120, 2)] {
        let hunts = &player.json(&format!("plan --hours {hours} --at 2026-03-05T00:00:00Z"))["hunts"];
        assert_eq!([&hunts[0]["attempts"], &hunts[1]["attempts"]], [whelps, bosses]);
        assert_near(&hunts[0]["chance"], 1.0 - 0.999_f64.powi(whelps));
        assert_near(&hunts[1]["chance"], 1.0 - 0.99_f64.powi(bosses));
        assert_eq!(hunts[2], json!({"target": "Foxes", "item": "Foxes", "attempts": null, "chance": null}));
    }
}

#[test]
fn bad_hours_are_refused() {
    let player = Player::farming();
    for (hours, cause) in [("0", "above 0"), ("-2", "above 0"), ("NaN", "above 0"), ("721", "at most 720")] {
        player.is_refused(&format!("plan --hours {hours}"), cause);
    }
}

#[test]
fn the_kill_key_follows_the_plan_from_one_character_to_the_next() {
    Player::farming().is_refused("plan --hours 1 --follow", "no stops to follow");
    let player = Player::raiding();
    assert!(player.run("plan --hours 1 --follow").ends_with("The kill key logs First for Main.\n"));
    for kill in ["First by Main", "Last by Main", "First by Alt", "Last by Alt"] {
        assert!(player.run("kill").contains(kill), "{kill}");
    }
    player.is_refused("kill", "is done");
}

#[test]
fn a_linked_hunts_stop_is_named_after_its_boss() {
    let player = Player::new();
    player.run("add «Solar Spirehawk» --rate 1% --lockout weekly");
    player.run("link");
    assert_has(&player.json("plan --hours 1")["stops"], &json!([{"name": "Rukhmar", "target": "Rukhmar"}]));
}

#[test]
fn the_one_kill_of_an_account_goes_to_the_character_who_is_playing() {
    let player = Player::new();
    player.run("add Chest --rate 1% --lockout daily");
    player.run("target edit Chest --account");
    player.run("character add Main Alt");
    player.run("character use Alt");
    assert_has(&player.json("plan --hours 1")["stops"], &json!([{"characters": ["Alt"], "attempts": 1}]));
}

#[test]
fn a_plan_for_mounts_leaves_out_a_likelier_pet() {
    let player = Player::new();
    player.run("add «Solar Spirehawk» --rate 1% --lockout weekly");
    player.run("add «Fox Kit» --rate 10% --lockout weekly");
    assert_near(&player.json("plan --hours 1")["chance"], 1.0 - 0.99 * 0.9);
    let plan =
        json!({"hunts": [{"item": "Solar Spirehawk"}], "stops": [{"target": "Solar Spirehawk"}], "chance": 0.01});
    assert_has(&player.json("plan --hours 1 --mounts"), &plan);
}
