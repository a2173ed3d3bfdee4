use std::fs;

use serde_json::json;

use crate::player::Player;

#[cfg(unix)]
fn kill_line(stamp: &str, fox: u32) -> String {
    format!("{stamp}  PARTY_KILL,Player-1-1,\"Main\",0x511,0x0,Creature-0-1-1-1-47676-{fox},\"Fox\",0xa48,0x0,0\n")
}

#[test]
fn a_table_is_previewed_saved_once_and_undone_whole() {
    let player = Player::new();
    player.write("list.csv", "Boss,Odds,Tries\nOnyxia,1%,57\nKael,2%,9\nMalygos,soon,\n");
    let preview = player.run("import list.csv --dry-run");
    assert!(
        preview.contains("New Onyxia: +57 kills (1 in 100)") && preview.contains("Skipped row 4: \"soon\""),
        "{preview}"
    );
    assert!(!player.journal().exists());

    assert_eq!(player.json("import list.csv --skip kael")["new"], 1);
    assert!(player.run("import ./list.csv").contains("Targets: 1 new, 1 already there, 1 skipped"));
    let again = player.json("import list.csv");
    assert_eq!(
        (&again["saved"], &again["already_there"], &again["format"]),
        (&json!(false), &json!(2), &json!("target_table"))
    );
    assert_eq!(player.run("undo"), "Undid importing list.csv.\n");
    player.is_refused("status Kael", "no target named");
    assert_eq!(player.target("Onyxia")["kills"], 57);
}

#[test]
fn a_log_that_two_pcs_import_before_they_sync_counts_each_day_once() {
    let desktop = Player::new();
    desktop.run("add Foxes --rate 1%");
    let laptop = desktop.laptop();
    desktop.sync(&laptop);
    for (pc, rows) in [(&desktop, ["01,Foxes,30", "02,Foxes,12"]), (&laptop, ["02,Foxes,12", "04,Foxes,3"])] {
        pc.write("days.csv", &format!("Date,Boss,Kills\n2026-03-{}\n2026-03-{}\n", rows[0], rows[1]));
        pc.run("import days.csv");
    }
    desktop.sync(&laptop);
    assert_eq!([desktop.kills(), laptop.kills()], [[45], [45]]);
}

#[test]
fn skip_finds_a_name_with_a_curly_apostrophe() {
    let player = Player::new();
    player.write("list.csv", "Boss,Odds,Tries\nOnyxia,1%,57\nKael’thas,2%,9\n");
    assert_eq!(player.json("import list.csv --skip kael'thas")["new"], 1);
}

#[test]
fn bad_input_names_its_cause_and_changes_nothing() {
    let player = Player::new();
    player.run("add Foxes --rate 1%");
    player.write("kills.csv", "target,time\nFoxes,03/04/2026 20:15Z\n");
    player.write("huge.lua", "RarityDB = {");
    fs::File::options().write(true).open(player.path("huge.lua")).unwrap().set_len(33 << 20).unwrap();
    player.is_refused("import missing.csv", "no such file");
    player.is_refused("import data", "it is a folder");
    player.is_refused("import huge.lua", "larger than the limit of 32 MB");
    player.is_refused("import kills.csv", "--dates day-first");
    player.is_refused("import kills.csv --dates day-first --skip Wolves", "nothing for a target named");
    player.run("import kills.csv --dates day-first");
    assert_eq!(player.json("export kills")[0]["time"], "2026-04-03T20:15:00Z");
}

#[test]
fn raritys_rates_come_from_the_addon_beside_the_save() {
    let player = Player::new();
    let save = "game/WTF/Account/1/SavedVariables/Rarity.lua";
    let content = |attempts: u32| {
        format!(
            "RarityDB = {{ profiles = {{ A = {{ groups = {{ pets = {{ Pet = {{ attempts = {attempts} }} }} }} }} }} }}"
        )
    };
    player.write(save, &content(12));
    player.write(&format!("{save}.bak"), &content(10));
    player.write("game/Interface/AddOns/Rarity/DB/Pets/Classic.lua", "local pets = { [\"Pet\"] = { chance = 40 } }");
    player.run(&format!("import {save}.bak"));
    player.run(&format!("import {save}"));
    let target = player.target("Pet");
    assert_eq!((&target["kills"], &target["items"][0]["rate"]), (&json!(12), &json!(0.025)));
}

#[test]
fn exported_kills_come_back_in_any_zone() {
    let (mut home, mut away) = (Player::new(), Player::new());
    (home.zone, away.zone) = (Some("Europe/Berlin"), Some("America/New_York"));
    for player in [&home, &away] {
        player.run("add «=Öl, \"Schleim\"» --rate 1%");
        player.run("character add Main");
    }
    for time in ["2026-10-25T00:30:00Z", "2026-10-25T01:30:00Z"] {
        home.run(&format!("kill --at {time} --count 1204 --character Main"));
    }
    home.run("export kills --output kills.csv");
    assert_eq!(home.json("import kills.csv")["new"], 0);
    away.run(&format!("import «{}»", home.path("kills.csv").display()));
    assert_eq!(away.json("export kills"), home.json("export kills"));
}

/// Only there does `TZ` set the zone.
#[cfg(unix)]
#[test]
fn a_log_in_local_time_runs_on_through_the_hour_that_comes_twice() {
    let mut player = Player::new();
    player.zone = Some(crate::player::BERLIN);
    player.run("add Foxes --rate 1% --npc 47676");
    player.write("log.txt", &(kill_line("10/25 02:59:00.000", 1) + &kill_line("10/25 02:01:00.000", 2)));
    player.run("import log.txt --year 2020");
    assert_eq!(player.target("Foxes")["farm_seconds"].as_f64(), Some(120.0));
}

#[cfg(unix)]
#[test]
fn a_log_by_the_day_keeps_to_summer_time_and_to_its_characters() {
    let mut player = Player::new();
    player.zone = Some(crate::player::BERLIN);
    player.run("add Foxes --rate 1%");
    player.run("character add Mira");
    player.run("character add Tolv");
    player.run("kill Foxes --count 10 --character Mira --at 2025-07-02T00:30:00+02:00");
    player.run("kill Foxes --count 7 --character Tolv --at 2025-07-02T12:00:00+02:00");
    player.write("days.csv", "Date,Character,Boss,Kills\n2025-07-02,Mira,Foxes,30\n2025-11-20,Mira,Foxes,12\n");
    player.run("import days.csv");
    assert_eq!(player.target("Foxes")["kills"], 49);
}

#[cfg(unix)]
#[test]
fn an_interrupt_cancels_the_import() {
    use std::io::Write;
    use std::process::{Command, Stdio};

    let player = Player::new();
    player.run("add Foxes --rate 1% --npc 47676");
    let mut import = player.command("import /dev/stdin").stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so the import is under way once this returns.
    let mut pipe = import.stdin.take().unwrap();
    pipe.write_all(kill_line("3/4/2026 20:00:00.0001", 1).repeat(5000).as_bytes()).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", import.id())]).status().unwrap();
    let output = import.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cancelled"));
    assert_eq!((output.status.code(), &player.target("Foxes")["kills"]), (Some(1), &json!(0)));
}

#[test]
fn a_file_that_may_be_a_later_copy_is_refused_until_a_flag_says_which() {
    let with_two_lists = || {
        let player = Player::new();
        player.write("old/list.csv", "Boss,Odds,Tries\nOnyxia,1%,57\n");
        player.write("new/list.csv", "Boss,Odds,Tries\nOnyxia,1%,60\n");
        assert_eq!(player.json("import old/list.csv")["source"], "list.csv");
        player
    };
    let player = with_two_lists();
    player.is_refused("import new/list.csv", "it counts Onyxia, as \"list.csv\" does");
    player.is_refused("import new/list.csv --dry-run", "--source \"list.csv\"");
    for (flags, kills) in
        [("--source list.csv", 60), ("--overlap same", 60), ("--source Alt", 117), ("--overlap separate", 117)]
    {
        let player = with_two_lists();
        player.run(&format!("import new/list.csv {flags}"));
        assert_eq!(player.kills(), [kills], "{flags}");
        // The answer is kept for the file's next copy.
        player.write("new/list.csv", "Boss,Odds,Tries\nOnyxia,1%,61\n");
        player.run("import new/list.csv");
        assert_eq!(player.kills(), [kills + 1], "{flags}");
    }
}

#[test]
fn the_path_of_an_earlier_copy_names_its_counter() {
    let player = Player::new();
    player.write("old/list.csv", "Boss,Odds,Tries\nOnyxia,1%,57\n");
    player.write("new/list.csv", "Boss,Odds,Tries\nOnyxia,1%,60\n");
    player.run("import old/list.csv");
    let earlier = player.path("old/list.csv").canonicalize().unwrap();
    player.run(&format!("import new/list.csv --source «{}»", earlier.display()));
    assert_eq!(player.kills(), [60]);
}

#[test]
fn a_total_holds_the_starting_count_unless_it_is_said_to_be_separate() {
    for (flags, kills) in [("", 57), ("--overlap separate", 77)] {
        let player = Player::new();
        player.run("add Onyxia --rate 1% --kills 20");
        player.write("list.csv", "Boss,Odds,Tries\nOnyxia,1%,57\n");
        player.run(&format!("import list.csv {flags}"));
        assert_eq!(player.kills(), [kills], "{flags}");
    }
}

#[test]
fn a_question_is_answered_by_a_flag() {
    let player = Player::new();
    player.run("add Foxes --rate 1%");
    player.run("kill Foxes --count 5");
    player.write("list.csv", "Boss,Odds,Kills\nFoxes,1%,20\n");
    assert!(player.run("import list.csv --dry-run").contains("--overlap same"));
    assert_eq!(player.json("import list.csv --overlap same")["questions"][0]["kills"], 5);
    assert_eq!(player.target("Foxes")["kills"], 20);
}

#[test]
fn a_save_is_linked_and_its_characters_are_added_only_when_asked() {
    let player = Player::new();
    player.write(
        "Rarity.lua",
        r#"RarityDB = { profileKeys = { ["Main - Realm"] = "A" }, profiles = { A = { groups = { mounts = {
            ["Ashes of Al'ar"] = { attempts = 12 }, ["Invincible's Reins"] = { found = true } } } } } }"#,
    );
    let set_up = |flags: &str| {
        let report = player.json(&format!("import Rarity.lua {flags}"));
        json!([report["saved"], report["linked"], report["owned"], report["characters"]])
    };
    assert_eq!(set_up(""), json!([true, 0, 0, []]));
    assert_eq!(set_up("--link --characters --dry-run"), json!([false, 1, 1, ["Main"]]));
    assert_eq!(set_up("--link --characters"), json!([true, 1, 1, ["Main"]]));
    assert_eq!(set_up("--link --characters"), json!([false, 0, 0, []]));
    assert_eq!(player.target("Ashes of Al'ar")["lockout"]["ready"], json!(["Main"]));
    player.run("export all --output all.json");
    player.is_refused("import all.json --link", "run `lootluck link`");
}

#[test]
fn a_sheet_that_was_behind_catches_up_and_adds_nothing_twice() {
    let sheet =
        |player: &Player, kills: u64| player.write("list.csv", &format!("Boss,Odds,Tries\nFox Kit,1%,{kills}\n"));
    for (known, flags) in
        [("total «Fox Kit» 50", ""), ("target edit «Fox Kit» --start 50", ""), ("import Rarity.lua", " --overlap same")]
    {
        let player = Player::new();
        player.write("Rarity.lua", r#"RarityDB = {profiles={Default={groups={pets={["Fox Kit"]={attempts=50}}}}}}"#);
        player.run("add «Fox Kit» --rate 1%");
        player.run(known);
        for (in_the_sheet, total) in [(40, 50), (48, 50), (60, 60)] {
            sheet(&player, in_the_sheet);
            player.run(&format!("import list.csv{flags}"));
            assert_eq!(player.kills(), [total], "{known}, then {in_the_sheet}");
        }
    }
}

#[test]
fn a_damaged_old_event_in_an_export_is_refused() {
    let player = Player::new();
    let target = r#"{"old":{"target":{"id":"00000000000000a1","name":"Fox","start":"many"}}}"#;
    let action = format!(r#"{{"v":3,"id":"00000000000000b1","pc":"laptop","n":1,"t":1,"e":[{target}]}}"#);
    player.write("all.json", &format!(r#"{{"format":"lootluck","v":3,"actions":[{action}]}}"#));
    player.is_refused("import all.json", "action 1: it holds a damaged event of an earlier format");
}

#[test]
fn a_sheet_that_could_be_misread_is_refused_with_its_question() {
    let player = Player::new();
    player.run("add Vork --item Pup --rate 1/3000");
    for (rows, question) in [
        ("Date,Boss,Kills;2026-03-01,Vork,100;2026-03-02,Vork,140;2026-03-03,Vork,140", "or a running total"),
        ("Date,Boss,Kills;2026-03-01,Vork,100;2026-03-02,Vork,140;2026-03-03,Vork,138", "or a running total"),
        ("Date,KC,Drop;2026-03-01,312,Pup;2026-03-02,845,Blade", "drops from one boss, which you then name"),
        ("Date,Boss,KC,Drop;2026-03-01,Vork,312,Pup;2026-03-02,Vork,845,yes", "says yes, but not to what"),
    ] {
        player.write("sheet.csv", &rows.replace(';', "\n"));
        player.is_refused("import sheet.csv", question);
    }
}

#[test]
fn a_named_column_of_kills_adds_to_the_known_one_and_a_german_total_is_no_hunt() {
    let player = Player::new();
    player.write("sheet.csv", "Mount,Attempts,Mira\nDrake,10,5\nSumme,10,5\n");
    player.run("import sheet.csv --column Mira=kills");
    assert_eq!(player.kills(), [15]);
}

#[test]
fn a_table_that_meets_another_is_refused_until_boundary_answers() {
    let player = Player::new();
    player.run("add Fox --rate 1%");
    player.write("log.csv", "target,time\nFox,2026-03-01T10:00:00Z\nFox,2026-03-01T10:01:00Z\n");
    player.write("keys.csv", "target,time\nFox,2026-03-01T10:01:05Z\nFox,2026-03-01T10:02:05Z\n");
    player.run("import log.csv");
    player.is_refused("import keys.csv", "use --boundary same. If not, use --boundary separate");
    player.run("import keys.csv --boundary same");
    player.run("import keys.csv");
    assert_eq!(player.kills(), [3]);
}
