use serde_json::json;

use crate::player::{Player, assert_has};

#[test]
fn a_kill_is_corrected_moved_and_deleted() {
    let player = Player::circling();
    player.run("character add Main");
    player.run("kill A --at 2026-03-04T20:00:00Z");
    player.run("kill A --at 2026-03-04T20:01:00Z");
    let id = player.entry_id("A", 0);
    player.run(&format!("entry edit {id} --count 3 --character main --difficulty 15 --at 2026-03-04T20:02:00Z"));
    let kill = json!({"id": id, "kind": "kill", "time": "2026-03-04T20:02:00Z", "text": "3 kills by Main on Heroic"});
    assert_has(&player.json("entry list A --last 1")["entries"], &json!([kill]));
    player.is_refused(&format!("entry edit {id} --text x"), "--text is for a note");
    player.is_refused(&format!("entry edit {id}"), "changes nothing");
    player.run(&format!("entry edit {id} --target B --character none"));
    assert_eq!(player.kills(), [1, 3, 0]);
    player.is_refused(&format!("entry delete {id}"), "there is no entry");
    player.is_refused("entry delete 3", "expected an id");
    player.run(&format!("entry delete {}", player.entry_id("A", 0)));
    assert_eq!(player.kills(), [0, 3, 0]);
}

#[test]
fn a_drop_moves_to_another_kill_or_item_or_goes() {
    let player = Player::farming();
    player.run("add Foxes --item Pelt --rate 5%");
    player.run("kill Foxes --count 10 --at 2026-03-04T20:00:00Z");
    player.run("drop Foxes --item Foxes");
    let has_streaks = |foxes: u64, pelt: u64| {
        assert_has(&player.target("Foxes")["items"], &json!([{"streak": foxes}, {"streak": pelt}]));
    };
    player.run(&format!("entry edit {} --item pelt", player.entry_id("Foxes", 1)));
    has_streaks(10, 0);
    player.run(&format!("entry edit {} --on 4", player.entry_id("Foxes", 1)));
    has_streaks(10, 6);
    player.run(&format!("entry edit {} --item foxes", player.entry_id("Foxes", 1)));
    has_streaks(6, 10);
    player.is_refused(&format!("entry edit {} --on 11", player.entry_id("Foxes", 1)), "kills 1 to 10");
    player.run(&format!("entry edit {} --new-kill", player.entry_id("Foxes", 1)));
    has_streaks(0, 11);
    player.run(&format!("entry delete {}", player.entry_id("Foxes", 2)));
    has_streaks(11, 11);
}

#[test]
fn a_correction_can_only_be_deleted() {
    let player = Player::farming();
    player.run("total Foxes 9");
    let id = player.entry_id("Foxes", 0);
    player.is_refused(&format!("entry edit {id} --at 2026-03-04T20:00:00Z"), "delete this entry instead");
    player.run(&format!("entry delete {id}"));
    assert_eq!(player.kills(), [0]);
}

#[test]
fn a_drop_moves_to_a_hunt_of_another_target() {
    let player = Player::circling();
    for line in ["add C --item Pelt --rate 5%", "kill A --count 3", "kill B --count 5", "kill C --count 8", "drop A"] {
        player.run(line);
    }
    player.run(&format!("entry edit {} --target B", player.entry_id("A", 1)));
    assert_has(&player.json("export drops"), &json!([{"target": "B", "kills": 5}]));
    assert_eq!(player.target("A")["items"][0]["streak"], 3);
    let id = player.entry_id("B", 1);
    player.is_refused(&format!("entry edit {id} --target C"), "no item named \"B\"");
    player.run(&format!("entry edit {id} --target C --item Pelt"));
    assert_has(&player.json("export drops"), &json!([{"target": "C", "item": "Pelt", "kills": 8}]));
    assert_eq!(player.kills(), [3, 5, 8]);
}
