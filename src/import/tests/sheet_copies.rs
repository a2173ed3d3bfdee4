//! Later copies of a sheet: grown, trimmed, corrected, or begun again.

use super::sheet_logs::{day_log, hunting_fang, keeping_a_log, play, sheet};
use super::*;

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
fn a_drop_logs_new_item_adds_no_kills_in_the_preview() {
    let mut player = hunting_fang();
    player.import("a.csv", sheet("Date,Boss,KC,Drop|d1,Snake,200,Fang"));
    let plan: Plan = player.import("a.csv", sheet("Date,Boss,KC,Drop|d1,Snake,200,Fang|d2,Snake,240,Onyx"));
    assert_eq!((plan.rows[0].change(), plan.questions), ("+40 kills, 1 drop".to_owned(), vec![]));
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
        ("d2,Cy,Snake,5,|d2,Bob,Snake,20,Fang|d3,Ann,Snake,60,", true, (85, 20, vec![40, 25])),
        ("d3,Anne,Snake,60,|d8,Bob,Snake,30,", false, (90, 30, vec![40, 20])),
        ("d6,Cy,Snake,70,|d8,Bob,Snake,30,", true, (160, 100, vec![40, 20])),
    ] {
        let mut player = hunting_fang();
        player.import("a", log("d1,Ann,Snake,40,Fang|d2,Bob,Snake,20,Fang|d3,Ann,Snake,60,"));
        assert_eq!(player.import("a", log(later)).unsettled.is_some(), is_a_question, "{later}");
        (player.options.is_corrected, player.options.character_totals) =
            (Some(false), Some(CharacterTotals::Groups(Vec::new())));
        player.import("a", log(later));
        assert_eq!(player.counts("Snake"), counts, "{later}");
        assert!(player.target("Snake").items.iter().all(|item| item.kills == counts.0), "{later}");
    }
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
    player.options.character_totals = Some(CharacterTotals::Groups(Vec::new()));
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
fn a_drop_logs_mended_count_leaves_no_trace() {
    for (slipped, mended, counts) in [
        // A drop that moves, beside an alt whose rows have gone.
        ("d1,Ann,6,|d2,Bob,13,Fang|d2,Bob,17,", "d2,Bob,10,Fang|d2,Bob,17,|d3,Ann,19,", (36, 20, vec![16])),
        // A slip that a later count happens to repeat.
        ("d1,Bob,32,|d2,Bob,19,", "d1,Bob,12,|d2,Bob,19,|d2,Bob,32,", (32, 32, vec![])),
        // The first row was too low, or too high.
        ("d1,Bob,11,Fang", "d1,Bob,12,Fang|d3,Bob,20,", (20, 8, vec![12])),
        ("d1,Bob,120,Fang", "d1,Bob,12,Fang|d3,Bob,20,", (20, 8, vec![12])),
        // The rows before the slip were trimmed.
        ("d1,Bob,5,Fang|d2,Ann,9,Fang|d2,Bob,220,", "d2,Bob,22,|d3,Ann,10,", (32, 18, vec![5, 9])),
    ] {
        let log = |rows: &str| sheet(&format!("Date,Character,KC,Drop,Boss|{},Snake", rows.replace('|', ",Snake|")));
        let mut player = hunting_fang();
        player.options.columns = vec![("KC".to_owned(), Column::RunningTotal)];
        player.options.character_totals = Some(CharacterTotals::Groups(Vec::new()));
        player.now = time("2026-03-02 21:00:00");
        player.import("a", log(slipped));
        (player.now, player.options.is_corrected) = (time("2026-03-04 21:00:00"), Some(true));
        player.import("a", log(mended));
        assert_eq!(player.counts("Snake"), counts, "{slipped}");
    }
}

#[test]
fn a_drop_log_can_gain_or_lose_its_characters_and_an_older_copy_changes_nothing() {
    let mut player = hunting_fang();
    let first: String = sheet("Date,Boss,KC,Drop|d1,Snake,10,Fang|d2,Snake,30,");
    player.import("a", &first);
    player.import("a", sheet("Date,Character,Boss,KC,Drop|d3,Ann,Snake,35,|d4,Bob,Snake,7,Fang"));
    assert_eq!(player.counts("Snake"), (42, 0, vec![10, 32]));
    for later in [sheet("Date,Boss,KC,Drop|d5,Snake,50,"), first] {
        player.import("a", later);
        assert_eq!(player.counts("Snake"), (50, 8, vec![10, 32]));
    }
}

#[test]
fn a_mended_row_may_be_later_in_its_day_than_the_slip_was_imported() {
    let mut player = hunting_fang();
    play(&mut player, 6, "12 12:00");
    player.import("a", sheet("Date,Boss,KC|d12,Snake,26"));
    play(&mut player, 13, "12 16:00");
    (player.now, player.options.is_corrected) = (time("2026-03-13 16:00:00"), Some(true));
    player.import("a", sheet("Date,Boss,KC|d12,Snake,6|d12,Snake,19"));
    assert_eq!(player.counts("Snake"), (19, 19, vec![]));
}

#[test]
fn a_drop_that_a_later_copy_lacks_stays_unless_it_was_a_mistake() {
    for (later, is_a_question) in [
        ("Date,Boss,KC,Drop|d6,Snake,30,|d7,Snake,40,", false),
        ("Date,Boss,KC,Drop|d1,Snake,0,|d7,Snake,40,", true),
        ("Date,Boss,KC|d1,Snake,10|d2,Snake,30|d7,Snake,40", true),
        ("Date,Boss,KC,Drop|d1,Snake,10,|d2,Snake,#REF!,Fang|d7,Snake,40,", true),
    ] {
        for is_corrected in [false, true] {
            let mut player = hunting_fang();
            player.import("a", sheet("Date,Boss,KC,Drop|d1,Snake,10,|d2,Snake,30,Fang"));
            assert_eq!(player.import("a", sheet(later)).unsettled.is_some(), is_a_question, "{later}");
            player.options.is_corrected = Some(is_corrected);
            player.import("a", sheet(later));
            let counts = if is_corrected && is_a_question { (40, 40, vec![]) } else { (40, 10, vec![30]) };
            assert_eq!(player.counts("Snake"), counts, "{later}");
            player.options.is_corrected = None;
            assert_eq!(player.import("a", sheet(&later.replace(",40", ",50"))).unsettled, None, "{later}");
        }
    }
}

#[test]
fn a_drop_logs_characters_count_once_each_and_in_the_rows_order() {
    for (titles, copies, counts) in [
        ("Date,", &["d1,Ann,100,|d2,Anm,105,Fang", "d1,Ann,100,|d2,Ann,105,Fang"][..], (105, 0, vec![105])),
        ("Date,", &["d1,,100,Fang", "d1,,100,Fang|d6,Bob,5,|d7,Ann,105,"], (110, 10, vec![100])),
        ("Date,", &["d1,Ann,10,", "d9,Ann,90,", "d5,Ann,50,Fang"], (90, 40, vec![50])),
        ("", &["Ann,500,|Bob,20,Fang"], (520, 0, vec![520])),
    ] {
        let mut player = hunting_fang();
        player.options.character_totals = Some(CharacterTotals::Groups(Vec::new()));
        player.options.columns = vec![("KC".to_owned(), Column::RunningTotal), ("Drop".to_owned(), Column::Drop)];
        for rows in copies {
            let log: String = sheet(&format!("{titles}Character,KC,Drop,Boss|{},Snake", rows.replace('|', ",Snake|")));
            player.options.is_corrected = player.import("a", &log).unsettled.map(|_| rows.contains("Ann,105,Fang"));
            player.import("a", &log);
            player.options.is_corrected = None;
        }
        assert_eq!(player.counts("Snake"), counts, "{copies:?}");
    }
}

#[test]
fn a_keyed_drop_is_no_row_of_another_time() {
    for (rows, drops) in [
        ("d1,Snake,100,Fang|d21,Snake,510,", 2),
        ("d22,Snake,120,|d25,Snake,510,Fang", 2),
        ("d2,Snake,9,|d25,Snake,510,Fang", 1),
    ] {
        let mut player = hunting_fang();
        play(&mut player, 10, "20 20:00");
        play(&mut player, 0, "20 20:01");
        player.now = time("2026-03-26 12:00:00");
        player.import("a", sheet(&format!("Date,Boss,KC,Drop|{rows}")));
        assert_eq!((player.counts("Snake").0, player.counts("Snake").2.len()), (510, drops), "{rows}");
    }
}

#[test]
fn a_renamed_items_drops_count_under_both_names() {
    let mut player = hunting_fang();
    let mut log: String = "Date,Boss,KC,Drop|d1,Snake,10,Fang".to_owned();
    player.import("a", sheet(&log));
    let renamed = crate::journal::ItemSpec { name: "Eyetooth".to_owned(), ..player.item("Snake").spec.clone() };
    player.run(Command::EditItem(renamed, crate::commands::RateEdit::Keep));
    for row in ["|d2,Snake,40,Eyetooth", "|d3,Snake,45,"] {
        log += row;
        assert_eq!(player.import("a", sheet(&log)).unsettled, None);
    }
    assert_eq!((player.target("Snake").items.len(), player.counts("Snake")), (1, (45, 5, vec![10, 30])));
}

#[test]
fn a_correction_leaves_a_drop_that_was_keyed_between_two_imports_one_drop() {
    let mut player = hunting_fang();
    play(&mut player, 12, "09 12:00");
    player.import("a", sheet("Date,Boss,KC,Drop|d5,Snake,9,|d9,Snake,21,"));
    play(&mut player, 6, "09 16:00");
    play(&mut player, 0, "09 16:01");
    player.import("a", sheet("Date,Boss,KC,Drop|d5,Snake,9,|d9,Snake,21,|d9,Snake,47,Fang"));
    (player.now, player.options.is_corrected) = (time("2026-03-11 16:00:00"), Some(true));
    player.import("a", sheet("Date,Boss,KC,Drop|d5,Snake,9,|d9,Snake,21,|d9,Snake,27,Fang|d11,Snake,30,"));
    assert_eq!(player.counts("Snake"), (30, 3, vec![27]));
}

#[test]
fn a_drop_logs_row_that_had_the_wrong_boss_is_a_question() {
    let mut player = hunting_fang();
    player.import("a", sheet("Date,Boss,KC,Drop|d1,Zul,7,|d2,Snake,10,|d3,Vork,30,Fang"));
    let mended: String = sheet("Date,Boss,KC,Drop|d2,Snake,10,|d3,Snake,30,Fang");
    assert_eq!(player.import("a", &mended).lowered, ["Vork"]);
    player.options.is_corrected = Some(true);
    player.import("a", &mended);
    assert_eq!([player.counts("Snake"), player.counts("Vork")], [(30, 0, vec![30]), (0, 0, vec![])]);
    assert_eq!(player.target("Zul").kills, 7);
}

#[test]
fn a_copy_that_begins_with_the_obtained_row_has_its_drop() {
    for (titles, dry, obtained) in [
        ("KC", "d1,Snake,Fang,10,no|d2,Snake,Fang,30,no", "d7,Snake,Fang,45,yes"),
        ("Kills", "d1,Snake,Fang,20,no|d2,Snake,Fang,10,no", "d7,Snake,Fang,15,yes"),
    ] {
        let log = |rows: &str| sheet(&format!("Date,Boss,Item,{titles},Obtained|{rows}"));
        for copies in [[dry, obtained, obtained], [dry, &format!("{dry}|{obtained}"), obtained]] {
            let mut player = keeping_a_log();
            player.options.columns.retain(|(title, _)| title == titles);
            for rows in copies {
                assert_eq!(player.import("a", log(rows)).unsettled, None);
            }
            assert_eq!((player.counts("Snake"), player.item("Snake").spec.collected), ((45, 0, vec![45]), true));
        }
        // With nothing before it, the item may have dropped long ago.
        let mut player = hunting_fang();
        player.import("a", log(obtained));
        assert_eq!((player.item("Snake").drops.len(), player.item("Snake").spec.collected), (0, true));
    }
}

#[test]
fn deleting_a_logs_entry_takes_that_copy_from_every_hunt() {
    let first: &str = "Date,Boss,KC,Drop|d1,Snake,10,Fang|d2,Snake,30,Onyx";
    let mut player = hunting_fang();
    player.import("a", sheet(first));
    player.import("a", sheet(&format!("{first}|d7,Snake,400,Fang")));
    let (entry, _) = player.target("Snake").markers().next_back().unwrap();
    player.run(Command::DeleteMarker(entry));
    assert_eq!((player.counts("Snake"), player.target("Snake").items[1].kills), ((30, 20, vec![10]), 30));
}
