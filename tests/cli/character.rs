use serde_json::json;

use crate::player::{Player, assert_has};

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

#[test]
fn a_name_needs_its_realm_only_while_two_fit() {
    let player = Player::new();
    player.run("character add Main Alt --realm «Far Realm» --class deathknight --region kr");
    player.run("character use «main - far realm»");
    player.run("character add Main --realm Near");
    player.is_refused("character use Main", "Main-Far Realm, Main-Near");
    player.is_refused("character add Other --class wizard", "expected one of Death Knight");
    let characters = json!([
        {"name": "Main", "realm": "Far Realm", "class": "Death Knight", "region": "kr", "current": true},
        {"name": "Alt", "realm": "Far Realm", "class": "Death Knight", "region": "kr", "current": false},
        {"name": "Main", "realm": "Near", "class": null, "region": "kr", "current": false},
    ]);
    assert_has(&player.json("character list"), &json!({"characters": characters}));
}

#[test]
fn the_current_character_gets_the_kill_or_the_refusal() {
    let player = Player::raiding();
    player.run("character use Alt");
    player.run("kill First --at 2026-03-04T09:00:00Z");
    player.is_refused("kill First --at 2026-03-04T10:00:00Z", "Alt is locked");
    player.run("character use --none");
    player.is_refused("kill First --at 2026-03-04T10:00:00Z", "use --character");
}

#[test]
fn a_character_is_edited_and_deleted_and_its_kills_stay() {
    let player = Player::raiding();
    player.run("kill First --character Alt");
    player.run("character edit alt --name Bank --realm Near --class mage --region eu");
    player.run("character edit Bank-Near --realm none");
    let bank = json!({"name": "Bank", "realm": null, "class": "Mage", "region": "eu"});
    assert_has(&player.json("character list")["characters"], &json!([{}, bank]));
    player.is_refused("character edit Bank --name main", "already there");
    player.run("character delete Bank");
    assert_has(&player.json("character list")["characters"], &json!([{"name": "Main"}]));
    assert_has(&player.json("export kills"), &json!([{"character": "Bank"}]));
}

#[test]
fn a_character_is_assigned_to_everything_or_nothing_in_one_step() {
    let player = Player::raiding();
    player.run("add Foxes --rate 1%");
    let ready = || ["First", "Last"].map(|boss| player.target(boss)["lockout"]["ready"].as_array().unwrap().len());
    for (line, counts) in [
        ("character unassign Alt --all", [1, 1]),
        ("character assign Alt Last", [1, 2]),
        ("character assign Alt Raid", [2, 2]),
        ("undo", [1, 2]),
    ] {
        player.run(line);
        assert_eq!(ready(), counts, "{line}");
    }
    player.is_refused("character assign Alt Foxes", "Foxes has no lockout");
}

#[test]
fn many_are_added_from_a_list_or_the_games_folder_in_one_undo() {
    let player = Player::new();
    std::fs::write(player.path("alts.txt"), "Name,Class\r\nMain-Near,paladin,kr\r\nÆlfa\r\n").unwrap();
    std::fs::write(player.path("empty.txt"), "\n").unwrap();
    std::fs::write(player.path("alts.png"), include_bytes!("../../assets/icon.png")).unwrap();
    std::fs::create_dir_all(player.path("game/WTF/Account/1#1/Far/Bank")).unwrap();
    player.is_refused("character add --from missing.txt", "missing.txt: it can't be read");
    player.is_refused("character add --from empty.txt", "names no characters");
    player.is_refused("character add --from alts.png", "not a list of characters");
    player.run("character add --from game");
    player.run("character add --from alts.txt --region eu");
    let bank = json!({"name": "Bank", "realm": "Far"});
    let listed = json!([bank, {"realm": "Near", "class": "Paladin", "region": "kr"}, {"name": "Ælfa", "region": "eu"}]);
    assert_has(&player.json("character list")["characters"], &listed);
    player.run("undo");
    assert_has(&player.json("character list")["characters"], &json!([bank]));
}

#[test]
fn the_first_character_takes_the_games_region_and_a_later_one_that_of_the_others() {
    let player = Player::new();
    player.write("game/WTF/Config.wtf", "SET portal \"EU\"\n");
    player.write("game/WTF/Account/1/SavedVariables/Rarity.lua", "");
    player.run("setting edit game_folder game");
    player.run("character add Main");
    player.run("setting edit game_folder none");
    player.run("character add Alt");
    player.run("character add Far --region us");
    let regions = json!([{"region": "eu"}, {"region": "eu"}, {"region": "us"}]);
    assert_has(&player.json("character list")["characters"], &regions);
}

#[test]
fn a_character_is_offered_only_for_what_it_can_enter_and_loot() {
    let player = Player::new();
    player.run("character add Orc Troll --faction HORDE --level 80");
    player.run("character add Human --faction alliance");
    player.run("character add Bank --faction horde --level 5");
    player.run("add «Grand Black War Mammoth (Horde)»");
    let ready = || player.target("Emalon the Storm Watcher")["lockout"]["ready"].take();
    assert_eq!(ready(), json!(["Orc", "Troll"]));
    player.run("character edit Bank --level 30");
    player.run("character hide Orc Troll");
    assert_eq!(ready(), json!(["Bank"]));
    player.run("character hide Bank");
    assert_has(&player.target("Emalon the Storm Watcher")["lockout"], &json!({"ready": [], "locked": []}));

    assert!(player.run("kill «Emalon the Storm Watcher»").contains("though it is only for the Horde"));
    player.run("kill «Emalon the Storm Watcher» --character Orc");
    assert_eq!(player.target("Emalon the Storm Watcher")["items"][0]["streak"], 2);
    player.run("character show Orc Troll");
    assert_eq!(ready(), json!(["Troll"]));
    player.is_refused("character edit Orc --level 0", "from 1 to 200");
    player.is_refused("character add Panda --faction neutral", "alliance or horde");
}

#[test]
fn a_kill_is_an_attempt_for_the_killers_own_factions_mount_only() {
    let player = Player::new();
    player.run("character add Orc Troll --faction horde");
    player.run("character add Human --faction alliance");
    player.run("add «Grand Black War Mammoth (Alliance)»");
    player.run("add «Grand Black War Mammoth (Horde)»");
    for name in ["Orc", "Troll", "Human"] {
        player.run(&format!("kill «Emalon the Storm Watcher» --character {name}"));
    }
    let items = json!([{"streak": 1}, {"streak": 2}]);
    assert_has(&player.target("Emalon the Storm Watcher"), &json!({"kills": 3, "items": items}));
    assert!(player.run("character hide Orc").starts_with("Hid "));
}

#[test]
fn each_region_has_its_own_daily_try_for_the_account() {
    let player = Player::new();
    player.run("character add First Third --region us");
    player.run("character add Second --region eu");
    player.run("add «Brewfest Bomber»");
    for (name, minute) in [("First", 10), ("Second", 20), ("Third", 30)] {
        let said = player.run(&format!("kill «Brewfest Bomber» --character {name} --at 2026-09-25T20:{minute}:00Z"));
        assert_eq!(said.contains("no attempt"), name == "Third", "{said}");
    }
    assert_eq!(player.target("Brewfest Bomber")["items"][0]["streak"], 2);
}
