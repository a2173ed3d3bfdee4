use super::*;

const LOG: &str = include_str!("../../../tests/fixtures/loot-logger.log");

fn slayer() -> Player {
    let mut player = Player::new();
    for item in ["Beast’s claw", "Test bones"] {
        player.run(Command::Add(NewHunt {
            target: "test beast".to_owned(),
            item: Some(item.to_owned()),
            ..NewHunt::default()
        }));
    }
    player
}

#[test]
fn each_line_is_a_kill_and_its_loot_the_drops() {
    let mut player = slayer();
    let cut_off = player.import("a.log", &LOG[..LOG.find("Feb").unwrap()]);
    assert_eq!(skipped(&cut_off), ["line 4: it is cut off, or no Loot Logger line"]);
    assert_eq!(player.summary_of("a.log", LOG), "Kills: 2 new, 3 already there");
    assert_eq!(player.counts("Test Beast"), (5, 1, vec![2, 2]));
    assert_eq!(Vec::from_iter(player.target("Test Beast").items[1].drops.iter().map(|drop| drop.kills)), [1, 1, 3]);
    let times = player.target("Test Beast").dated_kills().map(|(_, kill)| local::exact(kill.at)[5..].to_owned());
    let expected = ["01-05 00:05:00", "01-05 12:07:30", "01-05 13:00:00", "02-10 21:15:00", "02-10 21:15:00"];
    assert_eq!(Vec::from_iter(times), expected);
}

#[test]
fn equal_lines_are_separate_kills_and_older_dates_are_read() {
    let line = LOG.lines().nth(2).unwrap().replace("2024, 1:00", "2024 1:00") + "\n";
    let mut player = slayer();
    player.import("a.log", line.repeat(2));
    let plan = player.import("b.log", line.repeat(3));
    assert_eq!((player.target("Test Beast").kills, plan.remarks.notes.len()), (3, 0));
}

#[test]
fn a_kill_and_a_drop_keyed_by_hand_count_once() {
    let mut player = slayer();
    player.now = time("2024-01-05 12:07:40");
    player.kill("Test Beast", 1, player.now);
    player.drop("Test Beast");
    player.import("a.log", LOG);
    assert_eq!(player.counts("Test Beast"), (5, 1, vec![2, 2]));
}

#[test]
fn a_monster_with_no_target_is_offered() {
    let plan = Player::with_foxes(0).import("a.log", LOG);
    assert_eq!(plan.unmatched, [Creature { id: None, name: "Test Beast".to_owned(), kills: 5 }]);
    assert_eq!((plan.rows.len(), plan.remarks.skipped_count), (0, 0));
    assert_eq!(slayer().import("a.log", LOG).unmatched, []);
}

#[test]
fn the_folder_is_found_from_above_and_inside_and_the_nearest_name_decides_its_format() {
    let home = tempfile::tempdir().unwrap();
    let loots = home.path().join(".runelite").join("loots");
    std::fs::create_dir_all(loots.join("1")).unwrap();
    let around = |chosen: &std::path::Path| LogFolder::around(format_in(&loots), chosen);
    for chosen in [home.path(), &home.path().join(".runelite"), &loots] {
        assert_eq!(around(chosen).as_ref(), Some(&loots));
    }
    assert_eq!((around(&loots.join("1")), around(&home.path().join("other"))), (Some(loots.join("1")), None));
    assert_eq!(format_in("/home/loots/WoW/_retail_/Logs".as_ref()).format.key, "combat_log");
}
