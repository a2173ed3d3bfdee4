use serde_json::json;

use crate::player::{Player, assert_near};

#[test]
fn an_empty_folder_has_no_targets_and_is_not_created() {
    let player = Player::new();
    assert_eq!(player.json("status"), json!({"targets": [], "routes": []}));
    assert!(player.run("status").starts_with("No targets yet"));
    assert!(!player.path("data").exists());
}

#[test]
fn projections_come_from_the_pace() {
    let player = Player::new();
    player.run("add Pirates --item Macaw --rate 1/10000 --kills 3579");
    player.run("kill Pirates --at 2026-03-04T20:00:00Z");
    player.run("kill Pirates --count 20 --at 2026-03-04T20:03:40Z");
    let item = &player.target("Pirates")["items"][0];
    assert_eq!((&item["streak"], &item["median_kills"], &item["luck"]), (&json!(3600), &json!(6932), &json!("early")));
    for (field, kills) in [("hours_to_median", 6932.0), ("hours_to_median_left", 3332.0), ("hours_to_mean", 10_000.0)] {
        assert_near(&item[field], kills * 11.0 / 3600.0);
    }
    let text = player.run("status");
    for figure in ["30.2%", "327 an hour", "Median in 10.2 h (21.2 h in all) · mean at 30.6 h", "Next kill: 0.01%"] {
        assert!(text.contains(figure), "{figure} in {text}");
    }
}

#[test]
fn the_time_asked_about_ends_a_session_but_hides_no_kill() {
    let player = Player::farming();
    player.run("kill Foxes --at 2026-03-04T20:00:00Z");
    player.run("kill Foxes --at 2026-03-04T20:00:59Z");
    let live = json!({"kills": 2, "farm_seconds": 59});
    for (time, session) in [("20:05:59", live), ("20:06:00", json!(null)), ("19:00:00", json!(null))] {
        let target = &player.json(&format!("status --at 2026-03-04T{time}Z"))["targets"][0];
        assert_eq!(
            (&target["live_session"], &target["kills"], &target["kills_per_hour"]),
            (&session, &json!(2), &json!(null))
        );
    }
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let player = Player::new();
    player.run("add «Fox\u{1b}[2J\nKit» --rate 1%");
    assert!(!player.run("status").contains('\u{1b}') && !player.told("status Fox", 2).contains('\u{1b}'));
    assert_eq!(player.json("status")["targets"][0]["name"], "Fox\u{1b}[2J\nKit");
}

#[test]
fn a_refused_argument_cannot_steer_the_terminal() {
    for line in ["kill --count 5\u{7}", "lab odds --rate 1/100\u{1b}[2J]", "kill --\u{9b}2J", "a\u{1b}]0;title\u{7}"] {
        // With this, clap prints as it does on a terminal.
        let output = Player::new().command(line).env("CLICOLOR_FORCE", "1").output().unwrap();
        let told = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && told.starts_with("error: "), "{told:?}");
        assert!(!told.replace('\n', "").contains(char::is_control), "{told:?}");
    }
}

#[test]
fn past_the_median_the_next_landmark_is_the_mean() {
    let player = Player::new();
    player.run("add Pirates --rate 1/10000 --kills 7979");
    player.run("kill Pirates --at 2026-03-04T20:00:00Z");
    player.run("kill Pirates --count 20 --at 2026-03-04T20:03:20Z");
    let landmark = &player.target("Pirates")["items"][0]["next_landmark"];
    assert_eq!((&landmark["name"], &landmark["kills"]), (&json!("mean"), &json!(10_000)));
    assert_near(&landmark["hours_left"], 2000.0 / 360.0);
    let text = player.run("status");
    assert!(text.contains("A little unlucky") && text.contains("0.8× the rate · mean in 5.6 h"), "{text}");
}

#[test]
fn a_rate_is_doubted_after_three_drops_or_a_streak_that_one_in_a_thousand_reach() {
    let is_doubted = |player: &Player| player.run("status").contains("doesn't fit");
    let lucky = Player::new();
    lucky.run("add Onyxia --rate 1%");
    for drops in 1..=3 {
        lucky.run("kill Onyxia");
        lucky.run("drop Onyxia");
        assert_eq!(is_doubted(&lucky), drops == 3);
    }
    // 0.99^687 = 0.001003 and 0.99^688 = 0.000993.
    let dry = Player::new();
    dry.run("add Onyxia --rate 1% --kills 687");
    assert!(!is_doubted(&dry));
    dry.run("kill");
    assert!(is_doubted(&dry));
}

#[test]
fn a_set_needs_two_hunts_and_its_forecast_every_rate() {
    let player = Player::new();
    player.run("add Coin --item Heads --rate 50%");
    assert_eq!(player.target("Coin")["set"], json!(null));
    player.run("add Coin --item Tails --rate 50%");
    // Two waits of 2 each, less the 4/3 until the first of them.
    assert_near(&player.target("Coin")["set"]["mean_kills"], 8.0 / 3.0);
    assert!(player.run("status").contains("all of the rest: median 2 more"));
    player.run("add Coin --item Edge --rate unknown");
    let unknown = json!({"have": 0, "of": 3, "any_next_kill": null, "median_kills": null, "mean_kills": null});
    assert_eq!(player.target("Coin")["set"], unknown);
}
