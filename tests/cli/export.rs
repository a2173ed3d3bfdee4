use std::fs;

use calamine::{Data, Reader, Xlsx};
use chrono::{Local, TimeZone, Utc};
use serde_json::{Value, json};

use crate::player::{Player, assert_has, assert_near, make_read_only};

fn one_evening() -> Player {
    let player = Player::new();
    for line in [
        "add Coins --item Heads --rate 50% --kills 1",
        "add Chest --rate unknown",
        "character add Ælfa",
        "kill Coins --at 2026-03-04T20:00:00.750Z",
        "kill Coins --at 2026-03-04T20:02:00.750Z --character Ælfa",
        "drop Coins",
        "drop Chest --at 2026-03-04T19:00:00Z",
    ] {
        player.run(line);
    }
    player
}

#[test]
fn each_table_has_its_columns_oldest_row_first() {
    let player = one_evening();
    let local = |hour, minute| Utc.with_ymd_and_hms(2026, 3, 4, hour, minute, 0).unwrap().with_timezone(&Local);
    let [chest, first, last] = [local(19, 0), local(20, 0), local(20, 2)].map(|time| time.naive_local());
    let offset = local(20, 0).offset().to_string();
    assert_eq!(
        player.run("export sessions"),
        format!(
            "target,start,end,utc_offset,kills,farm_seconds,kills_per_hour,drops,total_kills,item,streak,chance,notes\n\
             Chest,{chest},{chest},UTC{offset},1,0,,1,1,Chest,1,,\n\
             Coins,{first},{last},UTC{offset},2,120,30,1,3,Heads,3,0.875,\n"
        )
    );
    assert_eq!(
        player.run("export drops"),
        format!(
            "target,item,time,utc_offset,kills,farm_seconds,chance,luck,character,difficulty\n\
             Chest,Chest,{chest},UTC{offset},1,0,,,,\n\
             Coins,Heads,{last},UTC{offset},3,120,0.875,unlucky,Ælfa,\n"
        )
    );
    assert_eq!(
        player.run("export kills --target coins"),
        format!(
            "target,time,utc_offset,count,character,difficulty,place\n\
             Coins,{first},UTC{offset},1,,,\nCoins,{last},UTC{offset},1,Ælfa,,\n"
        )
    );
}

#[test]
fn json_has_times_in_utc_and_no_offset() {
    let player = one_evening();
    let rows: Value = serde_json::from_str(&player.run("export kills --format json")).unwrap();
    assert_eq!(
        rows[2],
        json!({"target": "Coins", "time": "2026-03-04T20:02:00.750Z", "count": 1, "character": "Ælfa", "difficulty": null, "place": null})
    );
    let everything: Value = serde_json::from_str(&player.run("export all --format csv")).unwrap();
    assert_eq!((&everything["format"], everything["actions"].as_array().unwrap().len()), (&json!("lootluck"), 7));
}

#[test]
fn only_a_csv_file_gets_a_byte_order_mark() {
    let player = one_evening();
    player.run("export kills --output kills.csv");
    player.run("export kills --output kills.json");
    assert_eq!(
        fs::read_to_string(player.path("kills.csv")).unwrap(),
        format!("\u{feff}{}", player.run("export kills"))
    );
    assert_eq!(fs::read(player.path("kills.json")).unwrap()[0], b'[');
}

#[test]
fn a_name_that_a_spreadsheet_would_run_stays_text() {
    for (name, cell) in [
        ("=1+1", "'=1+1"),
        ("+5 Sword", "'+5 Sword"),
        ("-2", "'-2"),
        ("@home, \"x\"", "\"'@home, \"\"x\"\"\""),
        ("'=1", "''=1"),
        ("'Tis", "'Tis"),
    ] {
        let player = Player::new();
        player.run(&format!("add --rate 1% -- «{name}»"));
        player.run(&format!("character add -- «{name}»"));
        player.run(&format!("drop «--character={name}»"));
        assert!(player.run("export drops").contains(&format!("\n{cell},{cell},")), "{name}");
        assert!(player.run("export kills").ends_with(&format!(",{cell},,\n")), "{name}");
        assert_eq!(player.json("export sessions")[0]["target"], name);
    }
}

#[cfg(unix)]
#[test]
fn a_clock_change_moves_local_times_and_not_farm_time() {
    let mut player = Player::farming();
    player.zone = Some(crate::player::BERLIN);
    for time in ["03-29T00:58", "03-29T01:02", "10-25T00:58", "10-25T01:02"] {
        player.run(&format!("kill Foxes --at 2026-{time}:00Z"));
    }
    let table = player.run("export sessions");
    assert!(table.lines().skip(1).map(|row| row.rsplitn(6, ',').last().unwrap()).eq([
        "Foxes,2026-03-29 01:58:00,2026-03-29 03:02:00,UTC+01:00,2,240,15,0",
        "Foxes,2026-10-25 02:58:00,2026-10-25 02:02:00,UTC+02:00,2,240,15,0",
    ]));
}

#[test]
fn bad_input_is_refused_and_the_history_is_never_overwritten() {
    let player = Player::farming();
    for (line, cause) in [
        ("export all --output data/journal/desktop.jsonl", "holds your history"),
        ("export all --output data/backups/../journal/new.jsonl", "holds your history"),
        ("export kills --output nowhere/kills.csv", "no such file or folder"),
        ("export kills --target Fox", "Did you mean"),
        ("export all --target Foxes", "leave out --target"),
        ("export kills --format csv --json", "leave one out"),
        ("export kills --format xlsx --json", "leave one out"),
        ("export kills --separator tab --output kills.xlsx", "only CSV has a separator"),
        ("export all --from 2026-03-04", "leave out --from"),
        ("export kills --from 4-3-26", "write it as 2026-03-04"),
        ("export kills --from 2026-03-05 --to 2026-03-04", "is after the last"),
    ] {
        player.is_refused(line, cause);
    }
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let player = Player::farming();
    let file = player.path("kills.csv");
    fs::write(&file, "mine").unwrap();
    make_read_only(&file);
    assert!(player.told("export kills --output kills.csv", 1).contains("read-only"));
    assert_eq!(fs::read(&file).unwrap(), b"mine");
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;

    let player = Player::farming();
    let file = player.path("kills.csv");
    fs::write(&file, "mine").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    player.run("export kills --output kills.csv");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn semicolons_come_with_decimal_commas_and_tabs_do_not() {
    let player = one_evening();
    let last_row = |separator: &str| {
        player.run(&format!("export drops --separator {separator}")).lines().last().unwrap().to_owned()
    };
    assert!(last_row("semicolon").ends_with(";3;120;\"0,875\";unlucky;Ælfa;"));
    assert!(last_row("tab").ends_with("\t3\t120\t0.875\tunlucky\tÆlfa\t"));
}

#[test]
fn a_name_with_any_separator_is_quoted_and_guarded_and_keeps_its_control_characters_in_a_pipe() {
    for (name, cell) in [
        ("a;=1+1", "a;'=1+1"),
        ("a,+1,@b, c", "a,'+1,'@b, c"),
        ("a\t-1\n=2", "a\t'-1\n'=2"),
        ("a;'=1;'b", "a;''=1;'b"),
        ("a;\"=1", "a;'\"\"=1"),
        ("a\n\u{1b}[2J\u{9b}b", "a\n\u{1b}[2J\u{9b}b"),
    ] {
        let player = Player::new();
        player.run(&format!("add «{name}» --rate 1%"));
        player.run("kill");
        for separator in ["comma", "semicolon", "tab"] {
            let table = player.run(&format!("export kills --separator {separator}"));
            assert!(table.contains(&format!("\n\"{cell}\"")), "{table}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_range_of_dates_holds_whole_local_days() {
    let mut player = Player::farming();
    player.zone = Some(crate::player::BERLIN);
    for (count, time) in (1..).zip(["03T22:59:59", "03T23:00:00", "05T22:59:59", "05T23:00:00"]) {
        player.run(&format!("kill Foxes --count {count} --at 2026-03-{time}Z"));
    }
    let column = |line: &str, key: &str| -> Value {
        player.json(line).as_array().unwrap().iter().map(|row| row[key].clone()).collect()
    };
    assert_eq!(column("export kills --from 2026-03-04 --to 2026-03-05", "count"), json!([2, 3]));
    assert_eq!(column("export kills --to 2026-03-03", "count"), json!([1]));
    // A session belongs to the day on which it began.
    assert_eq!(column("export sessions --from 2026-03-04", "kills"), json!([7]));
}

fn workbook(player: &Player, arguments: &str) -> Xlsx<std::io::BufReader<fs::File>> {
    player.run(&format!("export {arguments} --output book.XLSX"));
    calamine::open_workbook(player.path("book.XLSX")).unwrap()
}

#[test]
fn a_workbook_has_a_sheet_for_each_table_with_real_dates_durations_and_numbers() {
    let mut book = workbook(&one_evening(), "all --target Coins");
    assert_eq!(book.sheet_names(), ["Sessions", "Drops", "Kills", "Days"]);
    let drops = book.worksheet_range("Drops").unwrap();
    let (Data::DateTime(time), Data::DateTime(farm_time)) = (&drops[1][2], &drops[1][5]) else { panic!("{drops:?}") };
    let dropped = Utc.with_ymd_and_hms(2026, 3, 4, 20, 2, 0).unwrap().with_timezone(&Local);
    assert_eq!(time.as_datetime(), Some(dropped.naive_local()));
    assert_eq!((farm_time.is_duration(), farm_time.as_duration().unwrap().num_seconds()), (true, 120));
    assert_eq!((&drops[1][4], &drops[1][6], drops.height()), (&Data::Float(3.0), &Data::Float(0.875), 2));
    let days = book.worksheet_range("Days").unwrap();
    let Data::DateTime(date) = &days[days.height() - 1][0] else { panic!("{days:?}") };
    assert_eq!(date.as_datetime(), dropped.date_naive().and_hms_opt(0, 0, 0));
}

#[test]
fn a_name_in_a_workbook_is_whole_and_is_text() {
    for name in ["=1+1", "'=1", "007", "a\u{1b}[2J\rb", "_x0041_", "<r>&</r>", "<b>\"Æ\" & 龙</b>"] {
        let player = Player::new();
        player.run(&format!("add --rate 1% -- «{name}»"));
        player.run("kill");
        let mut book = workbook(&player, "kills");
        assert_eq!(book.worksheet_range("Kills").unwrap()[1][0], Data::String(name.to_owned()));
        assert!(book.worksheet_formula("Kills").unwrap().is_empty());
    }
}

#[test]
fn every_export_of_kills_imports_again_with_nothing_new() {
    let player = one_evening();
    for name in ["=Boss;=1+1;'-2,\t@3;\"=4", "'=1", "a,\"b\"\tc|d", "Two\nlines\u{1b}", "007", "Kael’s\u{a0} 龙"] {
        player.run(&format!("add --rate 1% -- «{name}»"));
        player.run(&format!("kill --count 1204 --at 2026-10-25T00:59:59.900Z -- «{name}»"));
    }
    for (arguments, file) in [
        ("kills", "comma.csv"),
        ("kills --separator semicolon", "semicolon.csv"),
        ("kills --separator tab", "tab.csv"),
        ("kills", "kills.xlsx"),
        ("all", "all.xlsx"),
        ("kills", "kills.json"),
    ] {
        player.run(&format!("export {arguments} --output {file}"));
        let report = player.json(&format!("import {file}"));
        let counts = ["new", "already_there", "skipped_count"].map(|key| report[key].clone());
        assert_eq!(counts, [0, 3 + 6 * 1204, 0], "{file}: {report}");
    }
    for table in ["sessions", "drops", "days"] {
        player.run(&format!("export {table} --output report.xlsx"));
        player.is_refused("import report.xlsx", "is only a report");
    }
}

#[test]
fn loot_tables_travel_with_everything_and_replace_no_other_table() {
    let (one, other) = (Player::new(), Player::new());
    one.run("lab table --weights 3,1 --save Chest");
    one.run("lab table --weights 1,1 --save Urn");
    other.run("lab table --weights 1,9 --save chest");
    let own = std::fs::read(other.path("data/tables/table-chest.json")).unwrap();
    let send = |from: &Player, to: &Player, flags: &str| {
        std::fs::write(to.path("all.json"), from.run("export all")).unwrap();
        to.json(&format!("import all.json {flags}"))["loot_tables"].take()
    };
    assert_eq!(send(&one, &other, "--dry-run"), json!(["Chest (2)", "Urn"]));
    assert_eq!(send(&one, &other, ""), json!(["Chest (2)", "Urn"]));
    assert_eq!(send(&one, &other, ""), json!([]));
    assert_eq!(std::fs::read(other.path("data/tables/table-chest.json")).unwrap(), own);
    assert_eq!(other.json("export all")["tables"][1]["items"], one.json("export all")["tables"][0]["items"]);
    assert_eq!(send(&other, &one, ""), json!(["chest (2)"]));
    assert_eq!(send(&one, &other, ""), json!([]));

    std::fs::write(other.path("all.json"), one.run("export all").replacen("\"version\":1", "\"version\":9", 1))
        .unwrap();
    assert!(other.run("import all.json").contains("Loot table 1 is left out: a newer lootluck wrote it."));
}

#[test]
fn a_session_has_the_total_and_the_open_hunt_of_its_own_day() {
    let player = Player::new();
    for line in [
        "add Foxes --item Kit --rate 1% --kills 60",
        "add Foxes --item Tail --rate 10% --kills 60",
        "kill Foxes --count 2 --at 2026-03-04T12:00:00Z",
        "kill Foxes --count 3 --at 2026-03-05T12:00:00Z",
        "drop Foxes --item Kit --at 2026-03-05T12:00:10Z",
        "item edit Kit --collected",
        "kill Foxes",
        "total Foxes 100",
        "note Foxes Rainy",
    ] {
        player.run(line);
    }
    let rows = player.json("export sessions");
    let expected = json!([
        {"total_kills": 62, "item": "Kit", "streak": 62, "notes": null},
        {"total_kills": 65, "item": "Kit", "streak": 65},
        {"total_kills": 100, "item": "Tail", "streak": 100, "notes": "Rainy"},
    ]);
    assert_has(&rows, &expected);
    assert_near(&rows[0]["chance"], 1.0 - 0.99_f64.powi(62));
}

#[cfg(unix)]
#[test]
fn days_split_at_local_midnight_and_count_shared_time_once() {
    let mut player = Player::new();
    player.zone = Some(crate::player::BERLIN);
    for target in ["Foxes", "Wolves"] {
        player.run(&format!("add {target} --rate 1%"));
        player.run(&format!("kill {target} --at 2026-03-04T22:59:00Z"));
        player.run(&format!("kill {target} --count 2 --at 2026-03-04T23:02:00Z"));
    }
    player.run("drop Wolves");
    assert_eq!(
        player.run("export days"),
        "date,kills,farm_seconds,targets,characters,drops\n\
         2026-03-04,2,60,Foxes | Wolves,,0\n2026-03-05,4,120,Foxes | Wolves,,1\n"
    );
    assert_has(&player.json("export days --target Foxes --from 2026-03-05"), &json!([{"kills": 2, "drops": 0}]));
}

#[test]
fn an_import_reads_the_difficulty_back() {
    let player = Player::new();
    player.run("add Foxes --rate 1% --difficulty 2");
    player.run("kill Foxes --difficulty 1 --at 2026-03-04T12:00:00Z");
    player.run("kill Foxes --difficulty 2 --at 2026-03-04T12:01:00Z");
    for file in ["kills.csv", "kills.json", "kills.xlsx"] {
        player.run(&format!("export kills --output {file}"));
        let other = Player::new();
        other.run("add Foxes --rate 1% --difficulty 2");
        fs::copy(player.path(file), other.path(file)).unwrap();
        assert!(!other.run(&format!("import {file}")).contains("not read"), "{file}");
        assert_has(&other.target("Foxes"), &json!({"kills": 2, "items": [{"streak": 1}]}));
    }
}
