use serde_json::json;

use crate::player::Player;

#[test]
fn each_region_unlocks_at_its_own_reset() {
    let player = Player::new();
    player.run("add Onyxia --rate 1% --lockout weekly");
    player.run("character add Main");
    player.run("character add Ælfa --region EU");
    player.is_refused("character add « æLFA»", "already there");
    player.is_refused("kill Onyxia", "Main, Ælfa (use --character)");
    for name in ["main", "ælfa"] {
        player.run(&format!("kill Onyxia --character {name} --at 2026-03-05T02:00:00Z"));
    }
    let lockout = |at: &str| player.json(&format!("status --at {at}"))["targets"][0]["lockout"].take();
    assert_eq!(
        lockout("2026-03-10T14:59:59Z")["locked"],
        json!([{"name": "Main", "until": "2026-03-10T15:00:00Z"}, {"name": "Ælfa", "until": "2026-03-11T04:00:00Z"}])
    );
    assert_eq!(lockout("2026-03-10T15:00:00Z")["ready"], json!(["Main"]));
}

#[test]
fn a_second_kill_in_a_lockout_needs_force_once_there_is_a_character() {
    let player = Player::new();
    player.run("add Rare --rate 1% --lockout daily");
    player.run("kill Rare --count 2 --at 2026-03-01T16:00:00Z");
    player.run("character add Main");
    player.run("kill Rare --at 2026-03-04T16:00:00Z");
    player.is_refused("kill Rare --at 2026-03-05T14:59:59Z", "Main is locked");
    player.is_refused("kill Rare --at 2026-03-04T15:00:00Z", "--force");
    player.is_refused("kill Rare --count 2 --at 2026-03-08T15:00:00Z", "one kill, not 2");
    player.run("kill Rare --force --at 2026-03-04T16:01:00Z");
    player.run("kill Rare --at 2026-03-05T15:00:00Z");
    let target = player.target("Rare");
    assert_eq!((&target["kills"], &target["items"][0]["hours_to_median"]), (&json!(5), &json!(null)));
}
