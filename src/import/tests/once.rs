//! Two ways to one kill.

use super::log::party_kill;
use super::saves::bunnyhunter;
use super::sources::export_all;
use super::*;
use crate::commands::KillPick;
use crate::journal::TargetSpec;

/// Ten kills, a minute apart.
fn log() -> String {
    (0..10).map(|fox| party_kill(fox * 60, fox)).collect()
}

/// That long after the log's first kill.
fn at(second: i64) -> Time {
    time("2026-03-04T19:00:00Z").plus(second * 1000)
}

/// As `export kills` has them.
pub(super) fn table_of(player: &Player, name: &str) -> String {
    let row =
        |(_, kill): (_, crate::journal::Kill)| format!("{name},{},{}\n", kill.at.utc().format("%FT%TZ"), kill.count);
    "target,time,count\n".to_owned() + &player.target(name).dated_kills().map(row).collect::<String>()
}

fn keyed(entries: &[(i64, u32)]) -> Player {
    let mut player = Player::with_foxes(0);
    entries.iter().for_each(|(second, count)| player.kill("Foxes", *count, at(*second)));
    player
}

fn with_fox_kit() -> Player {
    let mut player = Player::new();
    player.run(Command::Add(NewHunt { target: "Fox Kit".to_owned(), npcs: vec![47676], ..NewHunt::default() }));
    player
}

#[test]
fn a_batch_by_hand_is_as_many_of_the_logs_kills() {
    for (entries, kills) in [
        (&[(550, 10)][..], 10),
        (&[(250, 5), (550, 5)], 10),
        (&[(550, 4)], 10),
        (&[(550, 12)], 12),
        // A late press can only be the very last kill, and none reaches forward.
        (&[(-5, 1), (600, 1), (660, 1), (900, 1)], 13),
        (&[(640, 10)], 10),
        (&[(550, 10), (2000, 10)], 20),
    ] {
        let mut player = keyed(entries);
        player.import("log", log());
        assert_eq!(player.target("Foxes").kills, kills, "{entries:?}");
        assert!(!player.import("log", log()).has_news(&Choices::default()));
    }
}

#[test]
fn a_late_key_is_a_question_whose_answer_holds() {
    for (answer, kills) in [(None, 10), (Some(Overlap::Same), 10), (Some(Overlap::Separate), 11)] {
        let mut player = keyed(&[(640, 1)]);
        player.options.overlap = answer;
        let asked = player.import("log", log()).questions;
        assert_eq!((asked.len(), asked[0].kills, asked[0].counted_once), (1, 1, kills == 10));
        player.options.overlap = None;
        player.import("log", log());
        assert_eq!(player.target("Foxes").kills, kills);
    }
}

#[test]
fn a_drop_within_a_batch_keeps_its_kill() {
    let mut player = keyed(&[(550, 10)]);
    player.run(Command::Drop {
        target: player.target("Foxes").id(),
        item: None,
        on: Some(4),
        at: None,
        who: Who::Unnamed,
    });
    player.import("log", log());
    assert_eq!(player.counts("Foxes"), (10, 6, vec![4]));
    assert_eq!(player.item("Foxes").drops[0].time(), Some(at(180).plus(250)));
}

#[test]
fn a_log_and_another_pcs_keys_are_the_same_kills_both_ways() {
    let mut laptop = keyed(&Vec::from_iter((0..10).map(|fox| (fox * 60 + 4, 1))));
    let mut desktop = Player::with_foxes(0);
    desktop.import("log", log());
    assert_eq!(desktop.summary_of("kills.csv", table_of(&laptop, "Foxes")), "Kills: 0 new, 10 already there");
    for _ in 0..2 {
        let [from_laptop, from_desktop] = [&laptop, &desktop].map(export_all);
        desktop.import("all.json", from_laptop);
        laptop.import("all.json", from_desktop);
        assert_eq!([desktop.target("Foxes").kills, laptop.target("Foxes").kills], [10, 10]);
    }
}

#[test]
fn exported_kills_and_then_everything_count_once_and_undo_whole() {
    let desktop = keyed(&[(10, 2), (10, 2), (70, 1)]);

    let mut laptop = Player::with_foxes(0);
    laptop.import("kills.csv", table_of(&desktop, "Foxes"));
    let plan = laptop.import("all.json", export_all(&desktop));
    assert_eq!((laptop.target("Foxes").kills, plan.rows[0].new_kills, plan.questions.len()), (5, 0, 0));
    laptop.run(Command::Undo);
    assert_eq!(laptop.target("Foxes").kills, 5);
}

#[test]
fn a_deleted_row_stays_deleted_and_is_listed() {
    let table = table_of(&keyed(&[(10, 1), (10, 1), (500, 1)]), "Foxes");
    let mut player = Player::with_foxes(0);
    player.import("kills.csv", &table);
    let (kill, _) = player.target("Foxes").dated_kills().next().unwrap();
    player.run(Command::DeleteKills { target: player.target("Foxes").id(), pick: KillPick::One(kill) });
    assert_eq!(skipped(&player.import("kills.csv", &table)), ["row 2: you deleted this kill, so it stays deleted"]);
    assert_eq!(player.target("Foxes").kills, 2);
}

#[test]
fn a_later_save_holds_the_kills_and_the_drop_since_the_last() {
    for is_drop_keyed in [true, false] {
        let mut player = with_fox_kit();
        player.now = at(-3600);
        player.import("a.lua", bunnyhunter(100, ""));
        player.now = at(600);
        player.import("log", log());
        if is_drop_keyed {
            let target = player.target("Fox Kit").id();
            player.run(Command::Drop { target, item: None, on: Some(104), at: None, who: Who::Unnamed });
        }
        player.import("a.lua", bunnyhunter(110, "104"));
        assert_eq!(player.counts("Fox Kit"), (110, 6, vec![104]));
        player.now = at(9000);
        player.import("a.lua", bunnyhunter(125, "104"));
        assert_eq!(player.counts("Fox Kit"), (125, 21, vec![104]));
    }
}

#[test]
fn a_first_save_holds_a_logs_kills_in_either_order_unless_the_player_says_not() {
    let files = [("a.lua", bunnyhunter(110, "40")), ("log", log())];
    for (answer, counts) in [(None, (110, 70, vec![40])), (Some(Overlap::Separate), (120, 80, vec![40]))] {
        for order in [[0, 1], [1, 0]] {
            let mut player = with_fox_kit();
            player.options.overlap = answer;
            let asked = order.map(|file| player.import(files[file].0, &files[file].1).questions.len());
            // The save's preview is where the player can say so.
            assert_eq!((asked, player.counts("Fox Kit")), ([0, order[0]], counts.clone()));
        }
    }
}

#[test]
fn a_kill_is_in_one_characters_save_only() {
    let mut player = with_fox_kit();
    player.import("log", log());
    player.import("WTF/Account/1/Realm/Main/SavedVariables/BunnyHunter.lua", bunnyhunter(6, ""));
    player.import("WTF/Account/1/Realm/Alt/SavedVariables/BunnyHunter.lua", bunnyhunter(30, ""));
    assert_eq!(player.counts("Fox Kit"), (36, 36, vec![]));
}

#[test]
fn a_boss_renamed_in_a_table_keeps_its_kills() {
    for (head, old, new) in [("Boss,Mount", "Ony,Drake", "Broodmother,Drake"), ("Boss", "Onyxia", "Onyxia (25)")] {
        let mut player = Player::new();
        for (name, kills) in [(old, 50), (new, 52), (new, 55)] {
            player.import("a.csv", format!("{head},Odds,Kills\n{name},1%,{kills}\n"));
            assert_eq!(Vec::from_iter(player.ledger.state().targets().iter().map(|target| target.kills)), [kills]);
        }
    }
    let mut player = Player::new();
    player.import("a.csv", "Boss,Odds,Kills\nFox,1%,5\n");
    player.run(Command::EditTarget(TargetSpec { name: "Vixen".to_owned(), ..player.target("Fox").spec.clone() }));
    assert_eq!(player.import("a.csv", "Boss,Odds,Kills\nVixen,1%,8\n").questions, []);
    assert_eq!(player.counts("Vixen"), (8, 8, vec![]));
    player.import("a.csv", "Boss,Odds,Kills\nKael,1%,9\n");
    assert_eq!((player.target("Kael").kills, player.target("Vixen").kills), (9, 8));
}

fn table_at(seconds: &[i64]) -> String {
    table_of(&keyed(&Vec::from_iter(seconds.iter().map(|second| (*second, 1)))), "Foxes")
}

#[test]
fn two_tables_of_one_play_count_once_and_a_table_that_grows_or_goes_on_loses_nothing() {
    let cases: [(&[&[i64]], u64); 10] = [
        (&[&[0, 600, 1200], &[40, 640, 1240]], 3),
        (&[&[0], &[120], &[240]], 3),
        (&[&[0, 10, 20, 30], &[4, 14, 24, 34]], 4),
        (&[&[0, 10, 20, 30], &[4, 10, 24, 30, 44]], 5),
        (&[&[0], &[4]], 1),
        (&[&[0, 10, 20], &[330, 340, 350]], 6),
        (&[&[0, 10, 20], &[0, 10, 20, 30]], 4),
        (&[&[0, 10, 20], &[0, 10, 15, 20]], 4),
        (&[&[10, 20], &[0, 10, 20, 30], &[0, 10, 20, 30, 40]], 5),
        (&[&[0, 10, 20], &[3, 13, 23], &[0, 10, 20, 30], &[3, 13, 23, 33]], 4),
    ];
    for (tables, kills) in cases {
        let (mut forwards, mut backwards) = (Player::with_foxes(0), Player::with_foxes(0));
        for (early, late) in tables.iter().zip(tables.iter().rev()) {
            forwards.import("kills.csv", table_at(early));
            backwards.import("kills.csv", table_at(late));
        }
        assert_eq!([forwards.target("Foxes").kills, backwards.target("Foxes").kills], [kills; 2], "{tables:?}");
    }
}

#[test]
fn two_pcs_that_each_import_a_table_of_one_play_count_it_once() {
    let (mut laptop, mut desktop) = (Player::with_foxes(0), Player::with_foxes(0));
    laptop.import("keys.csv", table_of(&keyed(&[(25, 3), (34, 1)]), "Foxes"));
    desktop.import("log.csv", table_at(&[0, 10, 20, 30]));
    desktop.import("all.json", export_all(&laptop));
    assert_eq!(desktop.target("Foxes").kills, 4);
}

#[test]
fn a_second_table_of_the_same_time_is_a_question_whose_answer_holds() {
    for (answer, kills) in [(None, 2), (Some(Overlap::Separate), 4)] {
        let mut player = Player::with_foxes(0);
        player.import("log.csv", table_at(&[0, 60]));
        player.options.overlap = answer;
        assert_eq!(player.import("keys.csv", table_at(&[4, 64])).questions[0].kills, 2);
        assert_eq!(player.target("Foxes").kills, kills);
    }
}

#[test]
fn presses_that_go_on_after_a_table_ends_are_kills_of_their_own() {
    let table = table_at(&[0, 10, 20, 30]);
    let mut imported_first = Player::with_foxes(0);
    imported_first.now = at(35);
    imported_first.import("kills.csv", &table);
    [40, 50, 60].into_iter().for_each(|second| imported_first.kill("Foxes", 1, at(second)));
    assert_eq!(imported_first.target("Foxes").kills, 7);

    // The first press can still be a late one for the last row.
    for (presses, kills) in [([100, 120, 140], 6), ([100, 101, 102], 4)] {
        let mut keyed_first = keyed(&presses.map(|second| (second, 1)));
        keyed_first.import("kills.csv", &table);
        assert_eq!(keyed_first.target("Foxes").kills, kills, "{presses:?}");
    }
}

#[test]
fn tables_that_meet_wait_for_an_answer_which_then_holds() {
    let log = table_at(&[0, 60, 120, 180, 240]);
    // The keys' first row is one kill or a batch of three, and two more kills follow it.
    for (first, same, separate) in [((245, 1), 7, 8), ((400, 1), 7, 8), ((245, 3), 7, 10)] {
        let keys = table_of(&keyed(&[first, (410, 1), (430, 1)]), "Foxes");
        for tables in [[&log, &keys], [&keys, &log]] {
            for (answer, kills) in [(Overlap::Same, same), (Overlap::Separate, separate)] {
                let mut player = Player::with_foxes(0);
                player.import("one.csv", tables[0]);
                let before = player.target("Foxes").kills;
                assert!(matches!(player.import("other.csv", tables[1]).unsettled, Some(Unsettled::Row { .. })));
                assert_eq!(player.target("Foxes").kills, before);

                player.options.boundary = Some(answer);
                assert_eq!(player.import("other.csv", tables[1]).questions, []);
                player.options.boundary = None;
                for table in tables {
                    assert_eq!(player.import("again.csv", table).unsettled, None);
                }
                assert_eq!(player.target("Foxes").kills, kills, "{first:?} {answer:?}");
                player.run(Command::Undo);
                assert_eq!(player.target("Foxes").kills, before);
            }
        }
    }
}

#[test]
fn two_pcs_that_both_say_that_a_row_is_in_two_tables_take_it_off_once() {
    let [laptop, mut desktop] = [(); 2].map(|()| {
        let mut player = Player::with_foxes(0);
        player.import("log.csv", table_at(&[0, 60]));
        player.options.boundary = Some(Overlap::Same);
        player.import("keys.csv", table_of(&keyed(&[(65, 3), (90, 1)]), "Foxes"));
        player
    });
    desktop.import("all.json", export_all(&laptop));
    assert_eq!(desktop.target("Foxes").kills, 4);
}

#[test]
fn the_answer_on_a_boundary_leaves_presses_and_a_later_log_to_the_rule() {
    let mut player = Player::with_foxes(0);
    player.import("a.csv", table_at(&[11, 71, 131]));
    [254, 314, 374, 434].into_iter().for_each(|second| player.kill("Foxes", 1, at(second)));
    assert_eq!(player.target("Foxes").kills, 7);
    player.options.boundary = Some(Overlap::Separate);
    player.import("b.csv", table_at(&[191, 251, 311, 371, 431]));
    assert_eq!(player.target("Foxes").kills, 8);

    for (answer, kills) in [(Overlap::Same, 5), (Overlap::Separate, 6)] {
        let mut player = Player::with_foxes(0);
        player.import("a.csv", table_at(&[0, 60, 120]).replace(":00Z", "Z"));
        player.options.boundary = Some(answer);
        player.import("b.csv", table_at(&[207, 271, 344]));
        assert_eq!(player.target("Foxes").kills, kills);
        let seconds = [5, 65, 125, 270, 343, 206].into_iter().take(kills as usize);
        player.import("log", seconds.map(|second| party_kill(second, second)).collect::<String>());
        assert_eq!(player.target("Foxes").kills, kills);
    }
}
