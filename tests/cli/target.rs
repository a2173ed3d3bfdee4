use serde_json::json;

use crate::player::{Player, assert_has};

#[test]
fn one_edit_changes_several_things_and_is_one_undo() {
    let player = Player::farming();
    let before = player.json("target list");
    player.run("target edit foxes --name Pups --pinned --start 40 --idle 15 --npc 7 --npc 9 --alias Kits --place Tol");
    let edited =
        json!({"name": "Pups", "pinned": true, "start": 40, "idle_seconds": 900, "npcs": [7, 9], "place": "Tol"});
    assert_has(&player.json("target list")["targets"], &json!([edited]));
    assert_eq!(player.target("kits")["kills"], 40);
    player.run("target edit Pups --pinned no --npc none --place none --archived yes");
    let cleared = json!({"pinned": false, "npcs": [], "place": null, "archived": true, "start": 40});
    assert_has(&player.json("target list")["targets"], &json!([cleared]));
    assert_eq!(player.run("target list"), "Pups: idle after 15 min · active · archived\n");
    player.run("undo");
    player.run("undo");
    assert_eq!(player.json("target list"), before);
}

#[test]
fn a_lockout_is_given_changed_and_taken_away() {
    let player = Player::farming();
    player.run("character add Main Alt");
    player.is_refused("target edit Foxes --account", "need a --lockout");
    player.is_refused("target edit Foxes --lockout 3", "needs the time of one reset");
    let lockout = || player.json("status --at 2026-03-05T00:00:00Z")["targets"][0]["lockout"].take();
    player.run("target edit Foxes --lockout 3 --reset 2026-03-01T05:00:00Z --account");
    assert_has(&lockout(), &json!({"next_reset": "2026-03-07T05:00:00Z", "attempts_per_reset": 1}));
    player.run("target edit Foxes --lockout weekly --account no --per-difficulty --difficulty 14 --difficulty 15");
    assert_has(&lockout(), &json!({"next_reset": "2026-03-10T15:00:00Z", "attempts_per_reset": 4}));
    player.run("target edit Foxes --lockout none");
    assert_eq!(lockout(), json!(null));
}

#[test]
fn a_holiday_can_be_overridden() {
    let player = Player::farming();
    let is_planned = || player.json("plan --hours 1 --at 2026-03-05T00:00:00Z")["hunts"] != json!([]);
    player.is_refused("target edit Foxes --holiday Yule", "one of Brewfest");
    player.run("target edit Foxes --holiday brewfest");
    assert!(!is_planned());
    player.run("target edit Foxes --any-season");
    assert!(is_planned());
}

#[test]
fn a_target_is_made_active_and_deleted() {
    let player = Player::circling();
    player.run("add C --item Second --rate 1%");
    player.run("target use c --item second");
    player.run("kill");
    assert!(player.run("drop").starts_with("Second dropped"));
    player.run("target delete B");
    assert_eq!(player.kills(), [0, 1]);
    player.is_refused("target edit A --name c", "already there");
    player.is_refused("target edit A --alias c", "already there");
    player.is_refused("target edit A --place « »", "needs a name");
    player.is_refused("target edit A --pinned maybe", "yes or no");
    player.is_refused("target edit A", "changes nothing");
    player.is_refused("target use B", "no target named");
}

#[test]
fn a_hunts_name_never_takes_its_bosss_other_hunts_along() {
    let player = Player::new();
    player.run("add «Reins of the Azure Drake» --kills 5");
    player.run("add «Reins of the Blue Drake» --kills 9");
    player.is_refused("target edit «Reins of the Blue Drake» --archived", "is a hunt of Malygos");
    player.is_refused("target edit «Reins of the Blue Drake» --start 20", "item edit --start");
    player.run("target delete «Reins of the Blue Drake»");
    let boss = json!({"name": "Malygos", "items": [{"name": "Reins of the Azure Drake", "streak": 5}]});
    assert_has(&player.json("status")["targets"], &json!([boss]));
    player.run("target delete «Reins of the Azure Drake»");
    assert_eq!(player.json("status")["targets"], json!([]));
}

#[test]
fn a_hunt_of_several_sources_is_deleted_at_them_all() {
    let player = Player::new();
    player.run("add «Armored Razorback»");
    player.run("add Doomroller --item Gem --rate 1%");
    player.run("target delete «Armored Razorback»");
    assert_has(&player.json("status")["targets"], &json!([{"name": "Doomroller", "items": [{"name": "Gem"}]}]));
}

#[test]
fn a_target_counts_in_its_own_word_and_fishing_in_casts() {
    let player = Player::farming();
    player.run("target edit Foxes --unit box");
    assert!(player.run("kill Foxes --count 2").contains("2 boxes"));
    assert!(!player.run("status Foxes").contains("kill"));
    player.is_refused("target edit Foxes --unit =1", "expected a word");
    player.run("add «Sea Turtle»");
    assert!(player.run("status «Sea Turtle»").contains("0 casts"));
}
