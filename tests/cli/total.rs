use serde_json::json;

use crate::player::{Player, assert_has};

#[test]
fn the_streak_takes_the_difference_but_past_drops_keep_their_kills() {
    let player = Player::farming();
    player.run("kill --count 30");
    player.run("drop");
    player.run("total Foxes 1,000");
    assert_has(&player.target("Foxes"), &json!({"kills": 1000, "farm_seconds": 0, "items": [{"streak": 970}]}));
    player.is_refused("total Foxes 29", "past drops account for 30");
    player.is_refused("total Foxes -1", "a whole number");
    player.run("undo");
    assert_eq!(player.kills(), [30]);
}

#[test]
fn a_total_under_a_hunts_name_is_that_hunts() {
    let player = Player::new();
    player.run("add «Reins of the Azure Drake» --kills 50");
    player.run("add «Reins of the Blue Drake» --kills 9");
    player.run("total «Reins of the Blue Drake» 12");
    assert_has(&player.target("Malygos"), &json!({"kills": 53, "items": [{"streak": 53}, {"streak": 12}]}));

    player.run("add «Armored Razorback» --kills 9");
    player.run("total «Armored Razorback» 30");
    assert_eq!(player.target("Vengeance")["items"][0]["streak"], 30);
    player.is_refused("total «Armored Razorback» 2", "item edit --start");
}

#[test]
fn a_hunts_own_start_can_be_edited_after_a_total() {
    let player = Player::new();
    for line in ["add Foxes --item Kit --rate 1%", "kill --count 30", "add Foxes --item Pelt --rate 1% --kills 20"] {
        player.run(line);
    }
    player.run("total Foxes 28");
    for (start, streak) in [(5, 3), (25, 23), (20, 18)] {
        player.run(&format!("item edit Pelt --start {start}"));
        assert_has(&player.target("Foxes"), &json!({"kills": 28, "items": [{"streak": 28}, {"streak": streak}]}));
    }
}
