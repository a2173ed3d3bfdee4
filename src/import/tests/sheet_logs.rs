//! Logs that players keep by hand: one row for each day, run or drop.

use super::*;
use crate::journal::Lockout;

/// `|` divides rows, and `d5` is 5 March.
pub(super) fn sheet(text: &str) -> String {
    let mut text: String = text.replace('|', "\n");
    for day in (1..=28).rev() {
        text = text.replace(&format!("d{day},"), &format!("2026-03-{day:02},"));
    }
    text
}

pub(super) fn hunting_fang() -> Player {
    let mut player = Player::new();
    player.now = time("2026-02-01T12:00:00Z");
    player.run(Command::Add(NewHunt {
        target: "Snake".to_owned(),
        item: Some("Fang".to_owned()),
        ..NewHunt::default()
    }));
    player.now = time("2026-06-15T12:00:00Z");
    player
}

#[test]
fn counts_that_could_be_misread_are_a_question() {
    let sum_or_running = "own kills, or a running total";
    for (text, question) in [
        ("Date,Boss,Kill #,Drop|d1,Snake,312,Fang|d2,Snake,845,Fang", "there are counts under \"Kill #\""),
        ("Mount,Attempts,Alt attempts|Ram,22,9", "there are counts under \"Alt attempts\""),
        ("Date,Boss,Kills today|d1,Snake,30|d2,Snake,12", "there are counts under"),
        ("Date,Boss,Kills|d1,Snake,500|d2,Snake,560|d1,Vork,120|d2,Vork,120", sum_or_running),
        ("Date,Boss,Count,Drop|d1,Snake,312,Fang|d2,Snake,845,Fang", sum_or_running),
        ("Date,Boss,Kills,Drop|d1,Snake,312,Fang|d2,,845,|d3,Vork,100,|d4,,150,", sum_or_running),
        ("Date,Mount,Attempts|d1,Ram,8|d2,Ram,16|d3,Ram,16|d4,Ram,24", sum_or_running),
        ("Date,Boss,Kills|d1,Snake,500|d2,Snake,540|d3,Snake,57|d4,Snake,610", sum_or_running),
        ("Date,Boss,KC|d1,Snake,30|d2,Snake,25|d3,Snake,12", sum_or_running),
        ("Date,Boss,Kills,Item|d1,Snake,30,|d2,Snake,12,Fang", "drops that you got"),
        ("Date,Boss,KC,Drop,Drop rate|d1,Snake,100,Fang,1/512", "drops that you got"),
    ] {
        hunting_fang().is_refused(sheet(text), question);
    }
}

#[test]
fn each_gives_its_kills_its_streak_and_its_drops() {
    for (text, counts) in [
        ("Date,Boss,KC|d1,Vork,100|d2,Snake,150|Total,,250", (150, 150, vec![])),
        ("Date,Character,Boss,KC,Drop|d1,Mira,Snake,100,Fang|d2,,,150,|Total,,,150,1", (150, 50, vec![100])),
        ("Date,Boss,Kills|d1,Snake,30|d2,Snake,12|d3,Snake,|d4,,", (42, 42, vec![])),
        ("Date,Boss,Kills|d1,Vork,30|,Snake,10|d2,Vork,12|,Snake,8", (18, 18, vec![])),
        ("Date,Boss,Drop|d1,Snake,|d2,Snake,Fang|d4,,|d5,,", (2, 0, vec![2])),
        ("Date,Boss,KC,Drop|d1,Vork,100,Pup|d2,Snake,150,|,,250,2", (150, 150, vec![])),
        ("Character,Mount,Attempts|Mira,Vork,20|,Fang,10|Tolv,Vork,30|,Fang,7", (17, 17, vec![])),
        ("Date,Boss,Kills,Drop|d1,Snake,30,|d2,Snake,12,Fang|d3,Snake,5,", (47, 5, vec![42])),
        ("Date,Boss,Kills,Drop|d1,Snake,30,|d2,Snake,12,Fang|d2,Snake,,Fang", (42, 0, vec![41, 1])),
        ("Date,Boss,Mount,Runs,Obtained|d1,Snake,Fang,10,no|d2,Snake,Fang,7,yes", (17, 0, vec![17])),
        ("Date,Boss,Mount,Rate,Runs|d1,Snake,Fang,1%,10|d2,Snake,Fang,1%,7", (17, 17, vec![])),
        ("Date,Mount,Dropped|d1,Fang,no|d2,Fang,no|d3,Fang,yes", (3, 0, vec![3])),
        ("Date,Boss,Mount,Drop rate|d1,Snake,Fang,1%|d2,Snake,Fang,1%", (2, 2, vec![])),
        ("Date,Boss,Drop?|d1,Snake,no|d2,Snake,yes|d3,Snake,no", (3, 1, vec![2])),
        ("Date,Boss,KC,Got it|d1,Snake,10,no|d2,Snake,25,yes|d3,Snake,30,yes", (30, 5, vec![25])),
        ("Boss,KC,Pet|Snake,70,Yes|Subtotal,70,|Average,70,", (70, 70, vec![])),
    ] {
        let mut player = hunting_fang();
        for _ in 0..2 {
            player.import("a.csv", sheet(text));
            assert_eq!((player.counts("Snake"), player.target("Snake").items.len()), (counts.clone(), 1), "{text}");
        }
        assert!(player.ledger.state().targets().iter().all(|target| ["Snake", "Vork"].contains(&target.name())));
    }
}

pub(super) fn keeping_a_log() -> Player {
    let mut player = hunting_fang();
    player.options.columns = vec![("Kills".to_owned(), Column::Kills)];
    player
}

pub(super) fn day_log(rows: &str) -> String {
    sheet(&format!("Date,Boss,Kills,Drop|{rows}"))
}

#[test]
fn a_days_rows_for_two_items_are_the_same_kills() {
    let mut player = keeping_a_log();
    player
        .import("a", sheet("Date,Boss,Item,Kills|d1,Snake,Fang,20|d1,Snake,Onyx,20|d2,Snake,Fang,12|d2,Snake,Onyx,12"));
    assert_eq!(player.target("Snake").kills, 32);
}

#[test]
fn a_days_row_holds_that_days_presses_and_adds_to_an_earlier_start() {
    let mut player = Player::new();
    player.now = time("2026-02-01T12:00:00Z");
    player.run(Command::Add(NewHunt { target: "Snake".to_owned(), kills: 500, ..NewHunt::default() }));
    player.now = time("2026-06-15T12:00:00Z");
    player.kill("Snake", 12, time("2026-03-10 15:00:00"));
    player.kill("Snake", 3, time("2026-03-20 15:00:00"));
    player.kill("Snake", 5, time("2026-02-28 22:00:00"));
    player.import("a.csv", sheet("Date,Boss,Kills|d1,Snake,30|d10,Snake,12"));
    assert_eq!(player.target("Snake").kills, 550);
    assert_eq!(player.days().iter().map(|(_, kills)| *kills).collect::<Vec<u64>>(), [5, 30, 12, 3]);
}

#[test]
fn a_list_that_is_grouped_by_boss_gives_each_item_its_bosss_kills() {
    let mut player = Player::new();
    player.import("a.csv", sheet("Boss,Item,Rate,Kills|Snake,Fang,1%,300|,Onyx,1%,|,Turtle,1%,40|,Ram,1%,"));
    let streaks: Vec<u64> = player.target("Snake").items.iter().map(|item| item.streak).collect();
    assert_eq!((streaks, player.target("Turtle").kills, player.target("Ram").kills), (vec![300, 300], 40, 0));
}

/// Logs kills at that time in March, or a drop if there are none.
pub(super) fn play(player: &mut Player, kills: u32, day_and_time: &str) {
    player.now = time(&format!("2026-03-{day_and_time}:00"));
    let target = player.target("Snake").id();
    match kills {
        0 => player.run(Command::Drop { target, item: None, on: None, at: None, who: Who::Unnamed }),
        _ => player.kill("Snake", kills, player.now),
    }
    player.now = player.now.plus(60_000);
}

#[test]
fn a_days_row_holds_the_whole_evening_and_its_drop() {
    for evening in [["02 20:00", "02 20:01", "02 21:00"], ["02 23:30", "02 23:31", "03 00:20"]] {
        let mut player = keeping_a_log();
        for (kills, at) in [10, 0, 12].into_iter().zip(evening) {
            play(&mut player, kills, at);
        }
        player.now = time("2026-06-15T12:00:00Z");
        player.import("a", day_log("d1,Snake,30,|d2,Snake,22,Fang|d4,Snake,12,"));
        assert_eq!(player.counts("Snake"), (64, 24, vec![40]), "{evening:?}");
    }
}

#[test]
fn a_drop_that_was_keyed_some_kills_late_doubles_none() {
    let mut player = hunting_fang();
    for (kills, at) in [(12, "04 19:00"), (0, "04 20:00"), (8, "07 20:00")] {
        play(&mut player, kills, at);
    }
    player.import("a", sheet("Date,Boss,KC,Drop|d4,Snake,10,Fang|d7,Snake,20,"));
    assert_eq!(player.counts("Snake"), (20, 8, vec![12]));
}

#[test]
fn a_row_with_only_a_date_is_a_kill_of_that_day() {
    for is_drop_keyed in [true, false] {
        let mut player = hunting_fang();
        for at in ["02 20:00", "03 20:00", "05 20:00"] {
            play(&mut player, 1, at);
        }
        if is_drop_keyed {
            play(&mut player, 0, "05 20:01");
        }
        player.import("a", day_log("d2,Snake,1,|d3,Snake,1,|d4,Snake,1,|d5,Snake,1,Fang"));
        assert_eq!(player.counts("Snake"), (4, 0, vec![4]), "{is_drop_keyed}");
    }
}

#[test]
fn a_keyed_drop_is_the_nearest_of_its_days_two() {
    let mut player = keeping_a_log();
    for (kills, at) in [(1, "20 12:00"), (0, "20 12:01"), (12, "20 14:00")] {
        play(&mut player, kills, at);
    }
    player.import("a", day_log("d20,Snake,1,Fang|d20,Snake,12,Fang"));
    assert_eq!(player.counts("Snake"), (13, 0, vec![1, 12]));
}

#[test]
fn a_row_with_only_the_date_of_a_reset_is_no_kill_of_another_day() {
    // The reset is at noon on the 10th. A press on the 11th shows that the row was from before it.
    for (keyed, kills) in [("05 20:00", 2), ("10 09:00", 1), ("10 20:00", 1), ("11 00:30", 1), ("11 20:00", 2)] {
        let mut player = Player::new();
        player.now = time("2026-02-01T12:00:00Z");
        let lockout = Lockout { reset: Some(time("2026-03-10 12:00:00")), ..Lockout::weekly() };
        player.run(Command::Add(NewHunt { target: "Snake".to_owned(), lockout: Some(lockout), ..NewHunt::default() }));
        player.add_characters(&["Ann"]);
        play(&mut player, 1, keyed);
        player.now = time("2026-03-12 12:00:00");
        player.import("a", sheet("Date,Boss,Character,Drop|d10,Snake,Ann,yes"));
        assert_eq!(player.counts("Snake").0, kills, "{keyed}");
        assert_eq!(player.locked("Snake", player.now).is_empty(), keyed == "10 09:00", "{keyed}");
        assert_eq!(player.counts("Snake").2, [if keyed == "05 20:00" { 2 } else { 1 }], "{keyed}");
    }
}

#[test]
fn a_row_with_only_a_date_stops_no_kill_after_its_import() {
    // A morning player, whose daily reset is at 15:00.
    for (imported, keyed) in [("04 19:00", "04 20:00"), ("05 09:00", "05 10:00")] {
        let mut player = Player::new();
        player.now = time("2026-02-01T12:00:00Z");
        let lockout = Some(Lockout { reset: Some(time("2026-03-01 15:00:00")), ..Lockout::daily() });
        player.run(Command::Add(NewHunt { target: "Snake".to_owned(), lockout, ..NewHunt::default() }));
        player.add_characters(&["Ann", "Bob"]);
        player.now = time(&format!("2026-03-{imported}:00"));
        player.import("a", sheet("Date,Boss,Character|d3,Snake,Ann|d4,Snake,Ann|d4,Snake,Bob"));
        player.now = time(&format!("2026-03-{keyed}:00"));
        let target = player.target("Snake").id();
        let press = Command::Kill { target, count: 1, at: None, who: Who::NextReady, difficulty: None, force: false };
        player.run(press.clone());
        player.run(press.clone());
        assert_eq!(player.target("Snake").kills, 5);
        assert!(player.ledger.decide(&press, player.now).is_err());
    }
}
