use serde_json::json;

use crate::player::{Player, assert_has};

#[test]
fn a_drop_ends_only_its_own_streak() {
    let player = Player::new();
    player.run("add Malygos --item Azure --rate 1%");
    player.run("add Malygos --item Blue --rate 1%");
    player.run("kill Malygos --count 57");
    player.is_refused("drop Malygos", "Azure, Blue (use --item)");
    player.is_refused("drop Malygos --item Blu", "Did you mean \"Blue\"?");
    // 0.99^57 is 0.564.
    assert_eq!(
        player.run("drop Malygos --item blue"),
        "Blue dropped on kill 57. A little lucky: 56 in 100 need more.\n"
    );
    let target = player.target("Malygos");
    assert_eq!([&target["kills"], &target["items"][0]["streak"], &target["items"][1]["streak"]], [57, 57, 0]);
}

#[test]
fn a_drop_with_no_streak_logs_its_kill() {
    let target = &Player::farming().json("drop")["target"];
    assert_eq!([&target["kills"], &target["items"][0]["drops"], &target["items"][0]["streak"]], [1, 1, 0]);
}

#[test]
fn the_kills_after_the_named_one_start_the_next_streak() {
    let player = Player::new();
    player.run("add Banner --rate 1% --kills 70");
    player.run("kill Banner --count 10");
    player.is_refused("drop Banner --on 81", "kills 1 to 80");
    player.is_refused("drop Banner --on 0", "kills 1 to 80");
    player.run("drop Banner --on 69");
    player.run("drop Banner --on 6");
    let drops = player.json("export drops");
    assert_eq!(
        (&drops[0]["kills"], &drops[0]["luck"], &drops[0]["time"]),
        (&json!(69), &json!("average"), &json!(null))
    );
    assert_eq!([&drops[1]["kills"], &player.target("Banner")["items"][0]["streak"]], [6, 5]);
}

#[test]
fn a_drop_logged_late_belongs_to_the_latest_kill_at_its_time() {
    let player = Player::farming();
    player.run("kill Foxes --count 3 --at 2026-03-04T20:00:00Z");
    player.run("kill Foxes --count 4 --at 2026-03-04T20:02:00Z");
    player.run("drop Foxes --at 2026-03-04T20:01:00Z");
    assert_eq!(player.json("export drops")[0]["time"], "2026-03-04T20:00:00Z");
    assert_eq!(player.target("Foxes")["items"][0]["streak"], 4);
}

#[test]
fn a_back_dated_drop_does_not_take_the_kill_of_another() {
    let player = Player::new();
    player.run("add Foxes --rate 1%");
    player.run("kill Foxes --at 2020-12-24T20:00:00Z");
    player.run("drop Foxes");
    player.is_refused("drop Foxes --at 2020-12-24T20:30:00Z", "has its drop of Foxes already");
}

#[test]
fn a_drop_run_twice_is_refused_unless_it_names_its_target_or_its_time() {
    let player = Player::farming();
    player.run("drop");
    player.is_refused("drop", "was logged a moment ago (`drop TARGET` logs another)");
    assert_eq!(player.target("Foxes")["kills"], 1);
    player.run("drop Foxes");
    player.run("drop --at 2999-01-01T00:00:00Z");
    let target = player.target("Foxes");
    assert_eq!([&target["kills"], &target["items"][0]["drops"]], [3, 3]);
}

#[test]
fn on_a_route_the_drop_goes_to_the_target_killed_last() {
    let player = Player::circling();
    player.run("target use C");
    player.run("route use Circuit");
    player.run("kill");
    player.run("kill");
    assert!(player.run("drop").starts_with("B dropped on kill 1"));
    let target = |kills: u64, drops: u64| json!({"kills": kills, "items": [{"drops": drops}]});
    assert_has(&player.json("status")["targets"], &json!([target(1, 0), target(1, 1), target(0, 0)]));
    player.is_refused("drop", "a moment ago");
}

/// Who follows Circuit, and has pressed the drop key after a kill of A, which has two open hunts.
fn with_an_unnamed_drop() -> (Player, String) {
    let player = Player::circling();
    for line in ["add A --item Pelt --rate 5%", "kill B --count 7", "route use Circuit", "kill A --count 4"] {
        player.run(line);
    }
    assert!(player.run("drop").contains("Which item was it?"));
    let id = player.json("status")["unnamed_drops"][0]["id"].as_str().expect("an id").to_owned();
    (player, id)
}

#[test]
fn a_drop_from_a_target_with_two_hunts_waits_in_status_until_it_is_named() {
    let (player, id) = with_an_unnamed_drop();
    assert_has(&player.target("A")["items"], &json!([{"drops": 0, "streak": 4}, {"drops": 0, "streak": 4}]));
    assert!(player.run("status").contains(&format!("`lootluck entry edit {id} --item NAME` (A; Pelt)")));
    player.is_refused("drop", "say first which item");
    player.is_refused(&format!("entry edit {id}"), "--item");
    player.is_refused(&format!("entry edit {id} --item Plet"), "Pelt");

    // A later kill does not move it.
    player.run("kill A");
    player.run(&format!("entry edit {id} --item pelt"));
    assert_has(&player.target("A")["items"], &json!([{"drops": 0, "streak": 5}, {"drops": 1, "streak": 1}]));
    assert_eq!(player.json("status").get("unnamed_drops"), None);
}

#[test]
fn an_unnamed_drop_goes_to_another_target_or_is_deleted() {
    let (player, id) = with_an_unnamed_drop();
    for flag in ["--target B", "--item B"] {
        player.run(&format!("entry edit {id} {flag}"));
        assert_has(&player.json("export drops"), &json!([{"target": "B", "kills": 7}]));
        player.run("undo");
    }
    player.run(&format!("entry delete {id}"));
    assert_eq!((player.json("export drops"), player.json("status").get("unnamed_drops")), (json!([]), None));
    assert_eq!(player.kills(), [4, 7, 0]);
}

#[test]
fn past_drops_go_by_the_targets_count_in_any_order() {
    let player = Player::new();
    player.run("add Snake --item Fang --rate 1/512 --kills 800");
    player.run("kill Snake --count 100 --at 2026-03-04T12:00:00Z");
    player.run("add Snake --item Pet --rate 1/4000");
    player.run("kill Snake --count 100 --at 2026-03-05T12:00:00Z");
    for total in [950, 640, 1000, 312, 800, 910, 801] {
        player.run(&format!("drop Snake --item Fang --at-total {total}"));
    }
    player.run("drop Snake --item Pet --at-total 930");
    let rows = player.json("export drops");
    let streaks: Vec<u64> = rows.as_array().unwrap().iter().map(|row| row["kills"].as_u64().unwrap()).collect();
    assert_eq!(streaks, [312, 328, 160, 1, 109, 40, 50, 30]);
    player.is_refused("drop Snake --item Fang --at-total 640", "already");
    player.is_refused("drop Snake --item Fang --at-total 1001", "from 1 to 1,000");
    player.is_refused("drop Snake --item Pet --at-total 900", "from 901 to 1,000");
}
