use serde_json::json;

use crate::player::{Player, assert_has};

#[test]
fn it_takes_one_kill_of_a_batch_and_then_the_kill_before() {
    let player = Player::farming();
    player.is_refused("uncount Foxes", "no kill to take back");
    player.run("kill --at 2026-03-04T09:00:00Z");
    player.run("kill --count 2 --at 2026-03-04T09:01:00Z");
    for (line, kills, seconds) in [("uncount", 2, 60), ("uncount Foxes", 1, 0), ("undo --press", 2, 60)] {
        player.run(line);
        assert_has(&player.target("Foxes"), &json!({"kills": kills, "farm_seconds": seconds}));
    }
}

#[test]
fn it_lowers_a_starting_count_and_a_total_that_was_set() {
    let player = Player::farming();
    player.run("add Bats --rate 1% --kills 10");
    for (line, kills) in [("uncount Bats", 9), ("kill Bats", 10), ("total Bats 50", 50), ("uncount Bats", 49)] {
        player.run(line);
        assert_has(&player.target("Bats"), &json!({"kills": kills}));
    }
}

#[test]
fn it_leaves_the_kill_that_has_a_drop() {
    let player = Player::farming();
    for line in ["kill --count 3", "drop", "kill", "uncount"] {
        player.run(line);
    }
    player.is_refused("uncount", "dropped on the newest kill");
}

#[test]
fn the_undo_keys_command_refuses_an_edit() {
    let player = Player::farming();
    player.is_refused("undo --press", "only presses");
}

#[test]
fn a_drop_within_a_batch_or_a_starting_count_stays_on_its_kill() {
    for lines in [&["add Bats --rate 1%", "kill Bats --count 10"][..], &["add Bats --rate 1% --kills 10"]] {
        let player = Player::new();
        for line in lines.iter().chain(&["drop Bats --on 8", "uncount Bats", "uncount Bats"]) {
            player.run(line);
        }
        assert_eq!(player.target("Bats")["items"][0]["streak"], 0);
        assert!(player.run("entry list Bats").contains("dropped on kill 8"));
        player.is_refused("uncount Bats", "dropped on the newest kill");
    }
}

#[test]
fn a_lowered_starting_count_takes_in_no_imported_kill() {
    let player = Player::new();
    player.run("add Bats --rate 1% --kills 100");
    player.run("uncount Bats");
    player.write("kills.csv", "target,time,count\nBats,2026-03-04 10:00,20\n");
    player.run("import kills.csv");
    assert_eq!(player.kills(), [119]);
}

#[test]
fn it_leaves_the_drop_of_a_hunt_with_its_own_start() {
    let player = Player::new();
    for line in [
        "add Den --item Kit --rate 1% --kills 100",
        "add Den --item Pelt --rate 10% --kills 10",
        "drop Den --item Pelt",
    ] {
        player.run(line);
    }
    player.is_refused("uncount Den", "Pelt dropped on the newest kill");
}
