use serde_json::Value;

use crate::player::{Player, assert_near};

#[test]
fn a_starting_count_gives_a_chance_but_no_pace() {
    let player = Player::new();
    player.run("add Foxes --item «Fox Kit» --rate «1 in 1k» --kills 1,204");
    let target = player.target(" FOXES ");
    assert_eq!((&target["kills"], &target["kills_per_hour"]), (&1204.into(), &Value::Null));
    assert_near(&target["items"][0]["chance"], 1.0 - 0.999_f64.powi(1204));
}

#[test]
fn a_later_item_has_only_the_kills_logged_after_it() {
    let player = Player::new();
    player.run("add Malygos --item Azure --rate 1% --kills 40");
    player.run("kill Malygos --count 10");
    player.run("add malygos --item Blue --rate 1% --kills 3");
    player.run("kill Malygos --at 2020-01-01T00:00:00Z");
    let target = player.target("Malygos");
    assert_eq!([&target["kills"], &target["items"][0]["streak"], &target["items"][1]["streak"]], [51, 51, 4]);
}

#[test]
fn an_unknown_rate_leaves_its_figures_null() {
    let player = Player::new();
    player.run("add Chest --rate unknown --kills 50");
    let item = &player.target("Chest")["items"][0];
    for figure in ["rate", "chance", "next_kill_chance", "luck", "median_kills", "mean_kills", "hours_to_median"] {
        assert_eq!(item.get(figure), Some(&Value::Null), "{figure}");
    }
    assert!(player.run("status").contains("No drop in 50 kills (95% interval: 1 in 14.1 or rarer)"));
}

#[test]
fn the_catalogue_fills_in_a_missing_rate() {
    let player = Player::new();
    player.run("add «ashes of al'ar»");
    player.run("add Onyxia");
    assert_eq!(player.target("Ashes of Al'ar")["lockout"]["attempts_per_reset"], 1);
    let drake = &player.target("Onyxia")["items"][0];
    assert_eq!((&drake["name"], &drake["rate"]), (&"Reins of the Onyxian Drake".into(), &(1.0 / 67.0).into()));
    assert_eq!(player.run("add invinc"), "Added Invincible's Reins from The Lich King (1 in 100).\n");
    player.is_refused("add Malygos", "Reins of the Azure Drake; Reins of the Blue Drake");
    player.is_refused("add hy", "Hyacinth Macaw; Hyjal Wisp");
    player.is_refused("add Murlocs", "not in the catalogue");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let player = Player::new();
    player.run("add Straße --rate 1%");
    for (line, cause) in [
        ("add STRASSE --rate 2%", "already there"),
        ("add Foxes --rate 0.5", "0.5% or 50%"),
        ("add Foxes --rate 150%", "above 100%"),
        ("add « » --rate 1%", "needs a name"),
        (&format!("add {} --rate 1%", "狐".repeat(201)), "the limit is 200"),
        ("add Foxes --rate 1% --kills -3", "whole number"),
        ("add Foxes --rate 1% --idle 0", "above 0"),
        ("add Foxes --rate 1% --idle 1441", "1440 minutes"),
        ("add Foxes --rate 1% --pity 0", "pity"),
        ("add Foxes --rate 1% --step-from 5", "--step"),
        ("add Foxes --rate unknown --pity 90", "known --rate"),
    ] {
        player.is_refused(line, cause);
    }
}
