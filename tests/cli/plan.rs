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

fn collector(items: &[&str], characters: &str) -> Player {
    let player = Player::new();
    items.iter().for_each(|item| drop(player.run(&format!("add «{item}»"))));
    player.run(&format!("character add {characters}"));
    player
}

#[test]
fn an_instance_takes_its_estimate_then_the_median_of_the_players_runs_then_what_they_set() {
    let player = collector(&["Invincible's Reins"], "A B C D E");
    let assert_length = |minutes: u32, basis: &str| {
        assert_has(&player.json("route list")["routes"][0], &json!({"minutes": minutes, "minutes_from": basis}));
        let stop = &player.json("plan --hours 1")["stops"][0];
        assert_near(&stop["hours"], f64::from(minutes) / 60.0);
        assert_eq!(stop["length_from"], basis);
    };
    assert_length(3 + 2 * 12, "estimate");
    // Runs of 18, 40 and 20 minutes. Nothing shows when the first began.
    let evening = chrono::Utc::now() - chrono::TimeDelta::days(10);
    for (who, minute) in [("A", 0), ("B", 18), ("C", 58), ("D", 78)] {
        let at = (evening + chrono::TimeDelta::minutes(minute)).format("%FT%TZ");
        player.run(&format!("kill «The Lich King» --character {who} --at {at}"));
    }
    assert_length(20, "own_runs");
    player.run("route edit «Icecrown Citadel» --minutes 35");
    assert_length(35, "set");
}

#[test]
fn a_rare_joins_once_it_has_a_length_and_is_never_certain() {
    let player = collector(&["Fallen Charger"], "A B");
    assert_has(&player.json("plan --hours 2"), &json!({"stops": [], "chance": 0.0}));
    let rare: String = player.json("status")["targets"][0]["name"].as_str().unwrap().to_owned();
    player.run(&format!("target edit «{rare}» --minutes 10"));
    assert_eq!(player.json("plan --hours 2")["stops"].as_array().unwrap().len(), 2);

    let player = collector(&["Time-Lost Proto-Drake"], "A B");
    player.run("target edit «Time-Lost Proto-Drake» --lockout daily --minutes 60");
    assert_near(&player.json("plan --hours 2")["chance"], 1.0 - (-1.0_f64).exp());
}

#[test]
fn stops_go_by_character_in_travel_order_after_a_holiday_and_can_be_skipped() {
    let player = collector(&["Mimiron's Head", "Invincible's Reins", "The Horseman's Reins"], "A B");
    player.run("character use B");
    let stops = |flags: &str| -> Vec<String> {
        let plan = player.json(&format!("plan --hours 3 --at 2026-10-20T18:00:00Z {flags}"));
        let stops = plan["stops"].as_array().unwrap().iter();
        stops.map(|stop| format!("{} {}", stop["characters"][0], stop["items"][0]).replace('"', "")).collect()
    };
    let (horse, citadel, ulduar) = ("The Horseman's Reins", "Invincible's Reins", "Mimiron's Head");
    let expected = |items: &[&str]| -> Vec<String> {
        ["B", "A"].iter().flat_map(|who| items.iter().map(move |item| format!("{who} {item}"))).collect()
    };
    assert_eq!(stops(""), expected(&[horse, citadel, ulduar]));
    assert_eq!(stops("--skip ulduar --skip Invincible"), expected(&[horse]));
    assert!(player.run("plan --hours 3 --at 2026-10-20T18:00:00Z").contains("Hallow's End ends 1 Nov."));
    player.is_refused("plan --hours 1 --skip Ulduur", "is named \"Ulduur\"");
}

#[test]
fn a_forecast_counts_only_the_resets_of_a_season() {
    let player = Player::new();
    player.run("add Brewer --rate 1% --lockout daily");
    player.run("target edit Brewer --holiday Brewfest");
    player.run("character add A B");
    // Today's two attempts, and two at each reset from 1 to 6 October. The median, kill 69, needs 34 resets:
    // those 6, the 17 of 2027, and 20 to 30 September 2028.
    let in_season = "status Brewer --at 2026-09-30T18:00:00Z";
    assert_near(&player.json(in_season)["targets"][0]["items"][0]["season_chance"], 1.0 - 0.99_f64.powi(14));
    let text: String = player.run(in_season);
    assert!(text.contains("in the 14 attempts before Brewfest ends 6 Oct"), "{text}");
    assert!(text.contains("in 34 resets (30 Sep 2028)"), "{text}");

    let away = &player.json("status Brewer --at 2026-11-03T12:00:00Z")["targets"][0];
    assert_has(away, &json!({"lockout": {"ready": []}, "holiday": {"is_on": false}}));
    assert_near(&away["items"][0]["season_chance"], 1.0 - 0.99_f64.powi(34));
    assert!(!player.run("status Brewer --at 2026-11-03T12:00:00Z").contains("attempts left"));
}

#[test]
fn a_dungeon_with_no_lockout_is_run_again_and_again() {
    let player = collector(&["Reins of the Vitreous Stone Drake"], "A");
    // Slabhide is the second boss, so 8 runs of 7 minutes fit.
    assert_has(&player.json("plan --hours 1")["stops"], &json!([{"name": "The Stonecore", "attempts": 8}]));
}

#[test]
fn a_followed_plan_gives_the_key_to_the_character_who_is_playing() {
    let player = Player::new();
    player.run("add Onyxia --rate 1% --lockout weekly");
    for name in ["A", "B", "C"] {
        player.run(&format!("character add {name}"));
    }
    player.run("plan --hours 2 --follow");
    player.run("character use C");
    player.run("kill");
    assert_eq!(player.target("Onyxia")["lockout"]["ready"], json!(["A", "B"]));
}

#[test]
fn a_boss_whose_items_drop_on_different_difficulties_is_run_for_the_rarest() {
    let player = Player::new();
    for line in ["character add Main", "add «Drudge Ghoul»", "add Invincible"] {
        player.run(line);
    }
    let stop = &player.json("plan --hours 2")["stops"][0];
    assert_eq!((&stop["items"], &stop["difficulty"]), (&json!(["Invincible's Reins"]), &json!(6)));
    player.run("run «Icecrown Citadel»");
    let items = &player.target("The Lich King")["items"];
    assert_eq!([&items[0]["streak"], &items[1]["streak"]], [0, 1]);
    assert_eq!(player.target("The Lich King")["set"]["any_next_kill"], json!(null));

    for line in ["undo", "setting edit collects.mounts false"] {
        player.run(line);
    }
    assert_eq!(player.json("plan --hours 2")["stops"][0]["items"], json!(["Drudge Ghoul"]));
    player.run("run «Icecrown Citadel»");
    let items = &player.target("The Lich King")["items"];
    assert_eq!([&items[0]["streak"], &items[1]["streak"]], [1, 0]);
}

#[test]
fn a_forecast_counts_every_boss_of_its_item() {
    let player = Player::new();
    for line in ["character add A", "character add B", "add «Grand Black War Mammoth (Alliance)»"] {
        player.run(line);
    }
    // The median is kill 69. Four bosses on two characters give 8 now, and 8 more at each reset.
    assert_eq!(player.json("status")["targets"][0]["items"][0]["resets_to_median"], 8);
}
