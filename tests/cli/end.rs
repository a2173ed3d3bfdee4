use serde_json::json;

use crate::player::{Player, assert_has};

#[test]
fn the_gap_after_an_end_adds_no_time() {
    let player = Player::farming();
    player.is_refused("end Foxes", "no session of Foxes is running");
    for line in ["kill --at T00:00Z", "kill --at T01:40Z", "end --at T01:50Z", "kill --at T05:00Z", "kill --at T05:20Z"]
    {
        player.run(&line.replace('T', "2026-03-04T09:"));
    }
    assert_has(&player.target("Foxes"), &json!({"kills": 4, "sessions": 2, "farm_seconds": 120}));
}

#[test]
fn a_routes_session_ends_by_its_name() {
    let player = Player::circling();
    player.run("kill B --at 2026-03-04T09:00:00Z");
    player.run("kill C --at 2026-03-04T09:01:00Z");
    player.run("end Circuit --at 2026-03-04T09:02:00Z");
    player.run("kill A --at 2026-03-04T09:03:00Z");
    assert_has(&player.json("status")["routes"], &json!([{"sessions": 2, "farm_seconds": 60}]));
}

#[test]
fn a_start_times_the_first_kill_unless_a_break_or_an_end_comes_between() {
    let player = Player::farming();
    let run = |line: &str| player.run(&line.replace('T', "2026-03-04T"));
    for line in ["start --at T09:00:00Z", "kill --at T09:04:00Z", "kill --at T09:08:00Z"] {
        run(line);
    }
    player.is_refused("start --at 2026-03-04T09:08:30Z", "a session of Foxes is running");
    assert!(run("end --at T09:09:00Z").contains("Session ended: 2 kills in 8 min, 15 an hour."));
    for line in ["start --at T10:00:00Z", "kill --at T10:05:01Z"] {
        run(line);
    }
    for line in ["start --at T11:00:00Z", "end --at T11:01:00Z", "kill --at T11:02:00Z", "start --at T12:00:00Z"] {
        run(line);
    }
    assert_has(&player.target("Foxes"), &json!({"kills": 4, "sessions": 3, "farm_seconds": 480}));
}

#[test]
fn a_start_on_a_route_times_its_first_kill_whichever_target_that_is() {
    let player = Player::circling();
    player.run("start Circuit --at 2026-03-04T09:00:00Z");
    player.run("kill C --at 2026-03-04T09:01:30Z");
    assert_has(&player.json("status")["routes"], &json!([{"sessions": 1, "farm_seconds": 90}]));
    assert_has(&player.target("C"), &json!({"farm_seconds": 90}));
}
