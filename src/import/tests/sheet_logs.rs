//! Logs that players keep by hand: one row for each day, run or drop.

use super::*;

/// `|` divides rows, and `d5` is 5 March.
fn sheet(text: &str) -> String {
    let mut text: String = text.replace('|', "\n");
    for day in (1..=28).rev() {
        text = text.replace(&format!("d{day},"), &format!("2026-03-{day:02},"));
    }
    text
}

fn hunting_fang() -> Player {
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

fn keeping_a_log() -> Player {
    let mut player = hunting_fang();
    player.options.columns = vec![("Kills".to_owned(), Column::Kills)];
    player
}

fn day_log(rows: &str) -> String {
    sheet(&format!("Date,Boss,Kills,Drop|{rows}"))
}

#[test]
fn a_log_by_the_day_can_be_cut_begun_again_or_joined() {
    let first: &str = "d1,Snake,30,Fang|d20,Snake,4,|d20,Snake,8,";
    let joined: &str = "d1,Snake,30,Fang|d20,Snake,12,|d25,Snake,50,|d26,Snake,7,Fang|d27,Snake,1,";
    for (later, counts) in [
        (
            &[("a", "d20,Snake,15,|d21,Snake,50,Fang"), ("a", "d21,Snake,50,Fang|d22,Snake,2,")][..],
            (97, 2, vec![30, 65]),
        ),
        (&[("a", "d20,Snake,8,|d21,Snake,50,")], (92, 62, vec![30])),
        (&[("a", "d1,Snake,30,")], (42, 12, vec![30])),
        (&[("a", "d1,Snake,9,|d20,Snake,12,|d21,Snake,5,")], (47, 17, vec![30])),
        (&[("a", "d25,Snake,50,|d26,Snake,7,Fang"), ("a", joined)], (100, 1, vec![30, 69])),
        (&[("b", "d25,Snake,50,|d26,Snake,7,Fang")], (99, 0, vec![30, 69])),
        (&[("b", "d25,Snake,50,|d26,Snake,7,Fang"), ("c", joined), ("c", joined)], (100, 1, vec![30, 69])),
        (
            &[("b", "d25,Snake,49,|d26,Snake,7,Fang"), ("a", joined), ("a", "d26,Snake,8,Fang|d27,Snake,1,")],
            (101, 1, vec![30, 70]),
        ),
    ] {
        let mut player = keeping_a_log();
        for (path, rows) in [("a", first)].iter().chain(later) {
            assert_eq!(player.import(path, day_log(rows)).unsettled, None);
        }
        assert_eq!(player.counts("Snake"), counts, "{later:?}");
    }
}

#[test]
fn a_row_that_may_have_moved_is_a_question() {
    for (later, corrected, trimmed) in [
        ("d1,Snake,30,Fang|d2,Snake,12,", (42, 12, vec![30]), 54),
        ("d5,Snake,30,Fang|d6,Snake,12,", (42, 12, vec![30]), 84),
        ("d1,Vork,30,|d20,Snake,12,", (12, 12, vec![]), 42),
        ("d1,Snake,30,Fang|d21,Snake,50,", (80, 50, vec![30]), 92),
        ("d1,Snake,30,Fang|d20,Snake,2,|d21,Snake,9,", (41, 11, vec![30]), 51),
    ] {
        for is_corrected in [true, false] {
            let mut player = keeping_a_log();
            player.import("a", day_log("d1,Snake,30,Fang|d20,Snake,12,"));
            assert_eq!(player.import("a", day_log(later)).unsettled, Some(Unsettled::MovedRows));
            player.options.is_corrected = Some(is_corrected);
            player.import("a", day_log(later));
            match is_corrected {
                true => assert_eq!(player.counts("Snake"), corrected, "{later}"),
                false => assert_eq!(player.target("Snake").kills, trimmed, "{later}"),
            }
            player.options.is_corrected = None;
            assert_eq!(player.import("a", day_log(&format!("{later}|d28,Snake,12,"))).unsettled, None, "{later}");
        }
    }
}

#[test]
fn another_file_with_other_kills_on_the_same_days_is_a_question() {
    let mut player = keeping_a_log();
    player.import("mira.csv", day_log("d1,Snake,20,|d2,Snake,12,|d3,Snake,2,"));
    let other: String = day_log("d1,Snake,40,|d2,Snake,3,");
    player.options.source = Some(unknown_source(player.import("tolv.csv", &other)).unwrap().1);
    player.import("tolv.csv", &other);
    assert_eq!(player.target("Snake").kills, 77);
}

#[test]
fn a_log_that_is_apart_from_the_starting_count_stays_so() {
    let mut player = keeping_a_log();
    player.run(Command::Add(NewHunt { target: "Vork".to_owned(), kills: 500, ..NewHunt::default() }));
    player.options.overlap = Some(Overlap::Separate);
    player.import("a", day_log("d1,Vork,20,"));
    player.options.overlap = None;
    player.import("a", day_log("d1,Vork,20,|d2,Vork,5,"));
    assert_eq!(player.target("Vork").kills, 525);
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
fn a_drop_logs_new_item_adds_no_kills_in_the_preview() {
    let mut player = hunting_fang();
    player.import("a.csv", sheet("Date,Boss,KC,Drop|d1,Snake,200,Fang"));
    let plan: Plan = player.import("a.csv", sheet("Date,Boss,KC,Drop|d1,Snake,200,Fang|d2,Snake,240,Onyx"));
    assert_eq!((plan.rows[0].change(), plan.questions), ("+40 kills, 1 drop".to_owned(), vec![]));
}

#[test]
fn a_list_that_is_grouped_by_boss_gives_each_item_its_bosss_kills() {
    let mut player = Player::new();
    player.import("a.csv", sheet("Boss,Item,Rate,Kills|Snake,Fang,1%,300|,Onyx,1%,|,Turtle,1%,40|,Ram,1%,"));
    let streaks: Vec<u64> = player.target("Snake").items.iter().map(|item| item.streak).collect();
    assert_eq!((streaks, player.target("Turtle").kills, player.target("Ram").kills), (vec![300, 300], 40, 0));
}

#[test]
fn a_count_that_the_player_says_is_corrected_is_lowered_and_goes_on_from_there() {
    for (title, slip, right, counts) in
        [("KC", "2200", "220", (300, 0, vec![100, 200])), ("Kills", "1200", "12", (412, 0, vec![100, 312]))]
    {
        let log = |count: &str| sheet(&format!("Date,Boss,{title},Drop|d1,Snake,100,Fang|d2,Snake,{count},"));
        let mut player = hunting_fang();
        player.options.columns = vec![("Kills".to_owned(), Column::Kills)];
        player.options.columns.retain(|(named, _)| named == title);
        player.import("a.csv", log(slip));
        let too_high: u64 = player.target("Snake").kills;
        assert_eq!(player.import("a.csv", log(right)).lowered, ["Snake"]);
        assert_eq!(player.target("Snake").kills, too_high);
        player.options.is_corrected = Some(true);
        player.import("a.csv", log(right));
        player.options.is_corrected = None;
        assert!(player.import("a.csv", log(right) + &sheet("|d3,Snake,300,Fang")).lowered.is_empty());
        assert_eq!(player.counts("Snake"), counts);
    }
}

#[test]
fn an_item_that_first_drops_in_a_second_file_has_the_kills_of_both() {
    let files = [("march.csv", "d1,Snake,20,Fang|d2,Snake,12,"), ("later.csv", "d11,Snake,20,Onyx|d12,Snake,5,")];
    for order in [[0, 1, 0, 1], [1, 0, 1, 0]] {
        let mut player = keeping_a_log();
        for (place, file) in order.into_iter().enumerate() {
            player.import(files[file].0, day_log(files[file].1));
            let onyx = player.target("Snake").items.last().filter(|_| place > 0);
            assert!(onyx.is_none_or(|onyx| (onyx.drops[0].kills, onyx.streak) == (52, 5)), "{order:?} {place}");
        }
        assert_eq!(player.counts("Snake"), (57, 37, vec![20]));
    }
}

/// Logs kills at that time in March, or a drop if there are none.
fn play(player: &mut Player, kills: u32, day_and_time: &str) {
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
fn a_drop_logs_next_row_holds_the_kills_after_its_last() {
    for titles in ["Date,Boss,KC,Drop", "Note,Boss,KC,Drop"] {
        let mut player = hunting_fang();
        player.options.columns = vec![("Drop".to_owned(), Column::Drop)];
        let mut log: String = format!("{titles}|d1,Snake,1200,Fang");
        player.now = time("2026-03-02 10:00:00");
        player.import("a", sheet(&log));
        play(&mut player, 35, "10 20:00");
        log += "|d10,Snake,1220,Fang";
        player.import("a", sheet(&log));
        assert_eq!(player.counts("Snake"), (1235, 15, vec![1200, 20]), "{titles}");
        play(&mut player, 10, "12 20:00");
        log += "|d12,Snake,1230,Fang|d12,Snake,1242,Onyx";
        player.import("a", sheet(&log));
        assert_eq!(player.counts("Snake"), (1245, 15, vec![1200, 20, 10]), "{titles}");
        assert_eq!(player.target("Snake").items[1].streak, 3);
    }
}

#[test]
fn an_alt_whose_rows_were_deleted_keeps_its_running_total() {
    let log = |rows: &str| sheet(&format!("Date,Character,Boss,KC,Drop|{rows}"));
    for (later, is_a_question, counts) in [
        ("d20,Bob,Snake,30,", false, (90, 30, vec![40, 20])),
        ("d2,Bob,Snake,20,Fang|d3,Ann,Snake,60,|d8,Bob,Snake,30,Fang", false, (90, 0, vec![40, 20, 30])),
        ("d8,Bob,Snake,30,Onyx", false, (90, 30, vec![40, 20])),
        ("d2,Cy,Snake,5,|d2,Bob,Snake,20,Fang|d3,Ann,Snake,60,", false, (85, 25, vec![40, 20])),
        ("d3,Anne,Snake,60,|d8,Bob,Snake,30,", false, (90, 30, vec![40, 20])),
        ("d6,Cy,Snake,70,|d8,Bob,Snake,30,", true, (160, 100, vec![40, 20])),
    ] {
        let mut player = hunting_fang();
        player.import("a", log("d1,Ann,Snake,40,Fang|d2,Bob,Snake,20,Fang|d3,Ann,Snake,60,"));
        assert_eq!(player.import("a", log(later)).unsettled.is_some(), is_a_question, "{later}");
        player.options.is_corrected = Some(false);
        player.import("a", log(later));
        assert_eq!(player.counts("Snake"), counts, "{later}");
        assert!(player.target("Snake").items.iter().all(|item| item.kills == counts.0), "{later}");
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
fn a_running_total_that_was_corrected_and_has_passed_its_slip_is_a_question() {
    let mut player = hunting_fang();
    player.now = time("2026-03-02 21:00:00");
    player.import("a", sheet("Date,Boss,KC|d1,Snake,100|d2,Snake,130"));
    play(&mut player, 40, "04 19:00");
    let later: String = sheet("Date,Boss,KC|d1,Snake,100|d2,Snake,110|d4,Snake,150");
    assert_eq!(player.import("a", &later).unsettled, Some(Unsettled::MovedRows));
    player.options.is_corrected = Some(true);
    player.import("a", &later);
    assert_eq!(player.target("Snake").kills, 150);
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
fn an_item_that_first_drops_after_the_log_was_trimmed_drops_once() {
    let mut player = keeping_a_log();
    player.import("a", day_log("d1,Snake,30,|d2,Snake,22,"));
    for rows in ["d11,Snake,40,Onyx", "d11,Snake,40,Onyx|d12,Snake,2,"] {
        player.import("a", day_log(rows));
    }
    let onyx = &player.target("Snake").items[1];
    assert_eq!((onyx.drops.len(), onyx.drops[0].kills, onyx.streak), (1, 92, 2));
}

#[test]
fn a_correction_leaves_the_rows_that_were_trimmed() {
    let mut player = keeping_a_log();
    player.import("a", day_log("d1,Snake,30,Fang|d2,Vork,57,"));
    player.import("a", day_log("d10,Snake,8,|d11,Snake,400,|d12,Snake,5,"));
    player.options.is_corrected = Some(true);
    player.import("a", day_log("d11,Snake,40,|d12,Snake,5,"));
    assert_eq!((player.counts("Snake"), player.target("Vork").kills), ((83, 53, vec![30]), 57));
}

#[test]
fn each_characters_days_are_its_own() {
    let log = |name: &str| sheet(&format!("Date,Character,Boss,Kills|d1,{name},Snake,10|d2,{name},Snake,5"));
    let mut player = keeping_a_log();
    player.import("mira.csv", log("Mira"));
    assert!(unknown_source(player.import("tolv.csv", log("Tolv"))).is_some());
    assert_eq!(player.import("mira.csv", log("Tolv")).unsettled, Some(Unsettled::MovedRows));
    player.options.is_corrected = Some(false);
    player.import("mira.csv", log("Tolv"));
    assert_eq!(player.target("Snake").kills, 30);
}

#[test]
fn a_list_that_grows_into_a_log_counts_its_first_row_once_and_has_hours() {
    let mut player = keeping_a_log();
    let mut log: String = "Date,Boss,Mount,Kills,Obtained,Hours".to_owned();
    for row in ["|d1,Snake,Fang,10,no,1.5", "|d2,Snake,Fang,7,no,0.5"] {
        log += row;
        player.import("a", sheet(&log));
    }
    assert_eq!((player.target("Snake").kills, player.target("Snake").farm_millis), (17, 2 * 3_600_000));
}

#[test]
fn a_drop_logs_next_file_or_next_character_is_a_question() {
    let log = |row: &str| sheet(&format!("Date,Character,Boss,KC,Drop|{row}"));
    let mut player = hunting_fang();
    player.import("a", log("d1,Ann,Snake,6,"));
    assert!(unknown_source(player.import("b", log("d9,Ann,Snake,14,Onyx"))).is_some());
    assert_eq!(player.import("a", log("d9,Bob,Snake,9,")).unsettled, Some(Unsettled::MovedRows));
    player.options.is_corrected = Some(false);
    player.import("a", log("d9,Bob,Snake,9,"));
    assert_eq!(player.target("Snake").kills, 15);
}

#[test]
fn a_table_that_gains_another_tables_hunt_is_a_question_once() {
    let list = |rows: &str| sheet(&format!("Boss,Kills|{rows}"));
    for (answer, snakes) in [("a", 30), ("b", 43)] {
        let mut player = hunting_fang();
        player.import("a", list("Snake,13"));
        player.import("b", list("Vork,6"));
        assert!(unknown_source(player.import("b", list("Vork,7|Snake,26"))).is_some());
        player.options.source = Some(answer.to_owned());
        player.import("b", list("Vork,7|Snake,26"));
        player.options.source = None;
        assert_eq!(player.import("b", list("Vork,9|Snake,30")).unsettled, None);
        assert_eq!([player.target("Snake").kills, player.target("Vork").kills], [snakes, 9], "{answer}");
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
