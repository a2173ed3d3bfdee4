//! Sheets as players keep them.

use super::*;
use crate::store::DataFolder;

fn hunter() -> Player {
    let mut player = Player::new();
    for item in ["Blade", "Pup", "Jar"] {
        player.run(Command::Add(NewHunt {
            target: "Warden".to_owned(),
            item: Some(item.to_owned()),
            ..NewHunt::default()
        }));
    }
    player
}

fn name_columns(player: &mut Player, answers: &[(&str, Column)]) {
    player.options.columns = answers.iter().map(|(title, meaning)| ((*title).to_owned(), *meaning)).collect();
}

/// Each item's streak, and the streaks that its drops ended.
fn streaks(player: &Player) -> Vec<(u64, Vec<u64>)> {
    let items = player.target("Warden").items.iter();
    items.map(|item| (item.streak, item.drops.iter().map(|drop| drop.kills).collect())).collect()
}

#[test]
fn a_drop_log_gives_its_last_count_and_its_drops_in_either_order() {
    let mut rows = ["2026-01-05,Warden,300,Pup\n", "2026-02-11,Warden,800,Blade\n", "2026-02-11,Warden,1000,Blade\n"];
    for is_newest_first in [false, true] {
        let (mut player, log) = (hunter(), format!("Date,Boss,KC,Drop\n{}", rows.concat()));
        player.import("log.csv", &log);
        assert_eq!(streaks(&player), [(0, vec![800, 200]), (700, vec![300]), (1000, vec![])]);
        assert!(!player.import("log.csv", &log).has_news(&player.choices));
        let mut longer = rows.to_vec();
        longer.insert(if is_newest_first { 0 } else { rows.len() }, "2026-03-01,Warden,1100,Pup\n");
        player.import("log.csv", format!("Date,Boss,KC,Drop\n{}", longer.concat()));
        assert_eq!(streaks(&player), [(100, vec![800, 200]), (0, vec![300, 800]), (1100, vec![])]);
        rows.reverse();
    }
}

#[test]
fn a_running_total_holds_the_kills_logged_by_its_date_and_no_later_ones() {
    let mut player = hunter();
    player.kill("Warden", 10, time("2026-03-02 12:00:00"));
    player.kill("Warden", 3, time("2026-04-01 12:00:00"));
    player.import("a.csv", "Date,Boss,Total kills\n2026-03-01,Warden,100\n2026-03-02,Warden,140\n");
    assert_eq!(streaks(&player), [(143, vec![]), (143, vec![]), (143, vec![])]);
}

#[test]
fn the_running_totals_of_characters_add_up() {
    let mut player = hunter();
    let rows = "2026-03-01,Warden,A,50,\n2026-03-02,Warden,B,20,Pup\n2026-03-03,Warden,A,60,-\n";
    player.import("a.csv", format!("Date,Boss,Alt,KC,Drop\n{rows}"));
    assert_eq!(streaks(&player), [(80, vec![]), (10, vec![70]), (80, vec![])]);
}

#[test]
fn numbers_that_contradict_their_title_are_a_question() {
    for (title, counts, running) in [("Kills", [10, 20, 35], 35), ("KC", [10, 35, 20], 35)] {
        let rows: String = (1..).zip(counts).map(|(day, count)| format!("2026-03-0{day},Warden,{count}\n")).collect();
        let table = format!("Date,Boss,{title}\n{rows}");
        hunter().is_refused(&table, "own kills, or a running total");
        for (meaning, kills) in [(Column::Kills, 65), (Column::RunningTotal, running)] {
            let mut player = hunter();
            name_columns(&mut player, &[(title, meaning)]);
            player.import("a.csv", &table);
            assert_eq!(player.target("Warden").kills, kills);
        }
    }
    hunter().is_refused("Boss,KC,Drop\nWarden,300,Pup\n", "drops that you got");
}

#[test]
fn counts_under_unknown_titles_are_a_question_and_named_columns_of_kills_add_up() {
    let (mut player, table) = (Player::new(), "Mount,Odds,Item ID,Ann,Bo\nDrake,1%,777,20,25\nRam,1%,778,?,4\n");
    player.is_refused(table, "there are counts under \"Ann\", \"Bo\"");
    name_columns(&mut player, &[("Cy", Column::Kills)]);
    player.is_refused(table, "no column titled \"Cy\"");
    name_columns(&mut player, &[("ann", Column::Kills), ("Bo", Column::Kills)]);
    player.import("a.csv", table);
    assert_eq!((player.target("Drake").kills, player.target("Ram").kills), (45, 4));
}

#[test]
fn answers_are_remembered_for_the_same_titles() {
    let home = tempfile::tempdir().unwrap();
    let folder = DataFolder::new(home.path().to_owned(), "desktop");
    let mut player = Player::new();
    name_columns(&mut player, &[("Tier", Column::Item), ("Läufe", Column::Kills)]);
    player.import("a.csv", "Tier;Läufe\nDrache;57\n").remarks.columns.unwrap().remember(&folder).unwrap();
    player.options = Options { remembered: Remembered::load(&folder), ..Options::default() };
    player.import("a.csv", "TIER;Läufe\nDrache;60\n");
    assert_eq!(player.target("Drache").kills, 60);
    player.is_refused("Tier;Läufe;Ort\nDrache;61;Höhle\n", "no table with a header");
}

#[test]
fn a_column_says_what_is_obtained_also_later() {
    let mut player = Player::new();
    let collected = |player: &Player| ["Drake", "Ram"].map(|name| player.item(name).spec.collected);
    player.import("a.csv", "Mount,Attempts,Obtained\nDrake,57,Yes\nRam,112,No\n");
    assert_eq!((collected(&player), player.target("Ram").kills, player.rate("Ram")), ([true, false], 112, None));
    player.import("a.csv", "Mount,Attempts,Obtained\nDrake,57,\nRam,112,2026-03-04\n");
    assert_eq!(collected(&player), [true, true]);
}

#[test]
fn one_bad_cell_costs_only_its_field() {
    let mut player = Player::new();
    let plan = player.import("a.csv", "Mount,Odds,Tries,Hours\nA,1%,1204,#DIV/0!\nB,<1%,37,\nC,1-2%,41,\nD,1%,100+,\n");
    let figures = ["A", "B", "C", "D"].map(|name| (player.target(name).kills, player.rate(name)));
    assert_eq!(figures, [(1204, Some(0.01)), (37, None), (41, None), (100, Some(0.01))]);
    assert_eq!((plan.remarks.notes.len(), plan.remarks.skipped_count), (3, 0));
}

#[test]
fn a_blank_boss_is_explained() {
    let plan = Player::new().import("a.csv", "Boss,Mount,Tries\nMalygos,Azure,5\n,Blue,5\n");
    assert_eq!(plan.remarks.notes, ["Where \"Boss\" is blank, the item is a target of its own: Blue."]);
}

/// Each line has its count, its time on 4 March and its loot.
fn loot_log(lines: &[(u32, &str, &str)]) -> String {
    let line = |(count, time, loot): &(u32, &str, &str)| {
        let drops = format!(r#""drops":[{{"name":"{loot}"}}]"#);
        format!(r#"{{"name":"Warden","killCount":{count},{drops},"date":"Mar 4, 2026, {time} PM"}}"#) + "\n"
    };
    lines.iter().map(line).collect()
}

#[test]
fn the_games_kill_count_adds_the_kills_that_a_log_lacks() {
    let lines =
        [(2901, "1:00:00", "Pup"), (2902, "1:05:00", "Blade"), (3000, "5:00:00", "Blade"), (3001, "5:05:00", "Ash")];
    for first_part in 1..=lines.len() {
        let mut player = hunter();
        player.import("a.log", loot_log(&lines[..first_part]));
        player.import("copy.log", loot_log(&lines));
        assert_eq!(streaks(&player), [(1, vec![2902, 98]), (100, vec![2901]), (3001, vec![])]);
        assert_eq!((player.target("Warden").kills, player.kill_times("Warden").len()), (3001, 4));
        assert!(!player.import("a.log", loot_log(&lines)).has_news(&player.choices));
    }
}

#[test]
fn loot_in_two_parts_is_one_kill() {
    let mut player = hunter();
    player.import("a.log", loot_log(&[(25, "1:00:00", "Ash"), (25, "1:00:01", "Blade"), (26, "1:04:00", "Ash")]));
    assert_eq!((player.counts("Warden"), player.kill_times("Warden").len()), ((26, 1, vec![25]), 2));
}

#[test]
fn of_two_histories_the_latest_is_taken_unless_the_player_wants_both() {
    let log = loot_log(&[(50, "1:00:00", "Blade"), (51, "1:05:00", "Ash"), (7, "5:00:00", "Ash")]);
    for (all_histories, counts) in [(false, (7, 7, vec![])), (true, (58, 8, vec![50]))] {
        let mut player = hunter();
        player.options.all_histories = all_histories;
        assert_eq!(player.import("a.log", &log).remarks.earlier_kills, 2);
        assert_eq!(player.counts("Warden"), counts);
    }
}

#[test]
fn a_followed_kill_whose_loot_comes_in_two_batches_counts_once() {
    let (mut player, npcs, options) = (hunter(), &Default::default(), &Options::default());
    let input = Input { path: Path::new("a.log"), modified: player.now, options, npcs, is_followed: true };
    let mut log = lines::Lines::new(&crate::import::runelite::LOOT_LOGGER, b'\n');
    for line in [(25, "1:00:00", "Ash"), (25, "1:00:01", "Blade"), (26, "1:04:00", "Ash")] {
        player.submit(&log.read(loot_log(&[line]).as_bytes(), &input).unwrap()).unwrap();
    }
    assert_eq!(player.counts("Warden"), (26, 1, vec![25]));
}

#[test]
fn a_list_with_the_day_of_each_last_run_is_a_question_and_then_never_adds_up() {
    for titles in ["Boss,Kills,Date", "Mount,Kills,Date"] {
        let mut player = Player::new();
        player.is_refused(format!("{titles}\nOnyxia,100,2026-03-01\n"), "own kills, or a running total");
        name_columns(&mut player, &[("Kills", Column::RunningTotal)]);
        player.import("a.csv", format!("{titles}\nOnyxia,100,2026-03-01\n"));
        player.import("a.csv", format!("{titles}\nOnyxia,120,2026-03-20\n"));
        assert_eq!(player.target("Onyxia").kills, 120);
    }
    // Counts that fall are no running total, and nor are ones.
    for (rows, kills) in [("2026-03-02,5\nWarden,2026-03-01,9", 14), ("2026-03-01,1", 1), ("2026-03-01 20:15,30", 30)] {
        let mut player = hunter();
        player.import("a.csv", format!("Boss,Date,Kills\nWarden,{rows}\n"));
        assert_eq!(player.target("Warden").kills, kills);
    }
}

#[test]
fn an_items_several_rows_are_a_question_and_then_add_up_or_run_on() {
    let table = "Week,Mount,Attempts\n1,Drake,5\n2,Drake,8\n2,Ram,3\n";
    Player::new().is_refused(table, "own kills, or a running total");
    for (meaning, drake) in [(Column::Kills, 13), (Column::RunningTotal, 8)] {
        let mut player = Player::new();
        name_columns(&mut player, &[("Attempts", meaning)]);
        player.import("a.csv", table);
        assert_eq!(["Drake", "Ram"].map(|name| player.target(name).kills), [drake, 3]);
    }
}

#[test]
fn items_beside_running_totals_are_drops_or_hunts_as_the_player_says() {
    for table in [
        "Boss,Item,KC\nWarden,Pup,300\nWarden,Blade,800\n",
        "Boss,Item,KC,Date\nWarden,Pup,300,2026-03-01\nWarden,Blade,800,2026-03-02\n",
    ] {
        let mut player = hunter();
        player.is_refused(table, "drops that you got");
        name_columns(&mut player, &[("Item", Column::Drop)]);
        player.import("a.csv", table);
        assert_eq!(streaks(&player), [(0, vec![800]), (500, vec![300]), (800, vec![])]);
    }
    let mut player = hunter();
    player.import("a.csv", "Date,Boss,Item,KC,Obtained\n2026-03-01,Warden,Pup,300,yes\n2026-03-01,Warden,Jar,300,no\n");
    let collected: Vec<bool> = player.target("Warden").items.iter().map(|item| item.spec.collected).collect();
    assert_eq!((collected, player.target("Warden").drops().count()), (vec![false, true, false], 0));
}

#[test]
fn a_logs_boss_holds_for_the_rows_below_and_its_cells_are_read_as_people_write_them() {
    let mut player = hunter();
    let rows = "2026-03-01,Warden,100,dry\n2026-03-02,,200,Blade x2\n2026-03-03,,300,\"Pup, 2x Blade\"\n\
                2026-03-04,,400,\"Ash, Bone\"\n,,1000,\n";
    let plan = player.import("a.csv", format!("Date,Boss,KC,Drop\n{rows}"));
    assert_eq!(
        streaks(&player),
        [(100, vec![200, 100]), (100, vec![300]), (400, vec![]), (0, vec![400]), (0, vec![400])]
    );
    assert_eq!(plan.remarks.notes, ["A blank day, boss or character, as in row 3, means the one above."]);

    let mut player = hunter();
    player.import("a.csv", "Time,Boss,Drop\n2026-03-01 10:00,Warden,\n2026-03-01 11:00,,Pup + Jar\n");
    assert_eq!(streaks(&player), [(2, vec![]), (0, vec![2]), (0, vec![2])]);
}

#[test]
fn a_later_copy_of_a_drop_log_can_add_move_or_leave_out_earlier_drops() {
    let log = |rows: &[(u32, &str)]| {
        let rows = rows.iter().map(|(count, drop)| format!("2026-03-{:02},Warden,{count},{drop}\n", count / 100));
        format!("Date,Boss,KC,Drop\n{}", rows.collect::<String>())
    };
    let first: String = log(&[(300, "Blade"), (800, "Pup"), (1000, "Blade")]);
    for (rows, blade, pup) in [
        (
            &[(100, "Blade"), (300, "Blade"), (800, "Pup"), (1000, "Blade")][..],
            (0, vec![100, 200, 700]),
            (200, vec![800]),
        ),
        (&[(330, "Blade"), (800, "Pup"), (1000, "Blade")], (0, vec![330, 670]), (200, vec![800])),
        (&[(300, "Blade"), (800, "Pup"), (1010, "Blade")], (0, vec![300, 710]), (210, vec![800])),
        (&[(300, "Blade"), (800, "Blade"), (1000, "Blade")], (0, vec![300, 500, 200]), (1000, vec![])),
        (&[(1200, "Blade")], (0, vec![300, 700, 200]), (400, vec![800])),
    ] {
        let mut player = hunter();
        player.import("a.csv", &first);
        // Only a drop that has gone is a question.
        let is_a_question: bool = player.import("a.csv", log(rows)).unsettled.is_some();
        assert_eq!(is_a_question, pup.1.is_empty(), "{rows:?}");
        player.options.is_corrected = is_a_question.then_some(true);
        player.import("a.csv", log(rows));
        assert_eq!(streaks(&player)[..2], [blade, pup], "{rows:?}");
        assert!(!player.import("a.csv", log(rows)).has_news(&player.choices));
    }
    let mut player = hunter();
    player.import("a.csv", &first);
    let older = player.import("a.csv", log(&[(300, "Blade")]));
    assert_eq!(older.lowered, ["Warden"]);
    assert_eq!(streaks(&player)[..2], [(0, vec![300, 700]), (200, vec![800])]);
}

#[test]
fn a_running_total_with_no_dates_reaches_a_hunt_that_was_added_later() {
    let mut player = hunter();
    name_columns(&mut player, &[("Drop", Column::Drop)]);
    player.import("a.csv", "Boss,KC,Drop\nWarden,300,Pup\n");
    player.run(Command::Add(NewHunt {
        target: "Warden".to_owned(),
        item: Some("Cape".to_owned()),
        ..NewHunt::default()
    }));
    player.import("a.csv", "Boss,KC,Drop\nWarden,300,Pup\nWarden,350,\n");
    assert_eq!(streaks(&player)[3], (350, vec![]));
}
