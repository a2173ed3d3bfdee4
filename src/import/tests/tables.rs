use encoding_rs::{GBK, WINDOWS_1251, WINDOWS_1252};

use super::*;

#[test]
fn every_way_to_save_a_table_of_targets_reads_like_the_clean_one() {
    let clean = "Boss,Mount,Drop chance,Attempts,Hours\nOnyxia,Drache für mich,1.5%,1204,12.5\n";
    let forms: Vec<Vec<u8>> = vec![
        clean.into(),
        clean.replace('\n', "\r").to_uppercase().replace("DRACHE FÜR MICH", "Drache fu\u{308}r mich").into(),
        utf16(&format!("\u{feff}{}", clean.replace(',', "\t")), u16::to_le_bytes),
        utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes),
        b"sep=;\r\nMy list;;\r\n\r\nBoss;Mount;Odds;Tries;Farm hours\r\n;;;\r\nOnyxia;Drache f\xFCr mich;1,5 %;1.204;12,5\r\nTotal;;;1.204;12,5".into(),
        "\u{feff}# of kills, Drop %, Time (h), Item name, Source, Notes\n\"1,204\", 1.5, 12:30, \"Drache für mich\", Onyxia\n".into(),
        "target|item|odds (1 in N)|kc|time spent\nOnyxia|Drache für mich|3/200|1204.0|12h 30m\n".into(),
    ];
    for (index, form) in forms.iter().enumerate() {
        let mut player = Player::new();
        assert_eq!(player.import("list.csv", form).rows.len(), 1, "{index}");
        let target = player.target("Onyxia");
        let figures = (target.items[0].name(), player.rate("Onyxia"), target.kills, target.farm_millis);
        assert_eq!(figures, ("Drache für mich", Some(0.015), 1204, 45_000_000), "{index}");
    }
}

#[test]
fn old_encodings_are_told_apart() {
    for (encoding, name) in
        [(WINDOWS_1252, "Kael’s Señor à l’œuf"), (WINDOWS_1251, "Поводья коня смерти"), (GBK, "奥的灰烬坐骑")]
    {
        let table = [&b"Mount,Odds\n"[..], &encoding.encode(name).0, b",1%\n"].concat();
        assert_eq!(Player::new().import("list.csv", table).rows[0].target, name);
    }
    Player::new().is_refused(&utf16("\u{feff}Mount,Odds\nA,1%", u16::to_le_bytes)[..31], "line 2: the file is cut off");
}

#[test]
fn a_bare_rate_takes_its_unit_from_the_header() {
    for (header, cell, rate) in
        [("1 in", "2.000", 0.0005), ("one_in", "50", 0.02), ("%", "0,5", 0.005), ("Chance (%)", "1/4", 0.25)]
    {
        let mut player = Player::new();
        player.import("list.csv", format!("Mount;{header}\nDrake;{cell}\n"));
        assert_eq!(player.rate("Drake"), Some(rate), "{header}");
    }
    Player::new().is_refused("Mount,Odds\nDrake,100\n", "row 2: \"100\" alone is ambiguous");
}

#[test]
fn hours_with_three_decimals_follow_the_rest_of_the_table() {
    for (rate, hours) in [("1,5%", 1250.0), ("1.5%", 1.25)] {
        let mut player = Player::new();
        player.import("list.csv", format!("Mount;Odds;Hours\nDrake;{rate};1.250\n"));
        assert_eq!(player.target("Drake").farm_millis as f64, hours * 3.6e6);
    }
    let plan = Player::new().import("list.csv", "Mount;Odds;Hours\nDrake;1%;1.250\n");
    assert!(plan.remarks.notes[0].contains("could be thousands or a fraction"));
}

#[test]
fn a_boss_with_several_items_is_killed_once_for_all() {
    let mut player = Player::new();
    player.import(
        "list.csv",
        "Boss,Mount,Odds,Kills,Alt\nMalygos,Azure,1%,57,A\nMalygos,Blue,?,40,A\nMalygos,Azure,1%,3,B\n",
    );
    let streaks: Vec<u64> = player.target("Malygos").items.iter().map(|item| item.streak).collect();
    assert_eq!((player.target("Malygos").kills, streaks), (60, vec![60, 43]));
}

#[test]
fn bad_rows_are_listed_by_their_lines() {
    let table = "Mount,Odds,Kills\n\n\"Two\nlines\",1%,5\nA,1%,1,204\nB,150%,\nC,1%,1.5\n\nD,1%,2\nRaids\n";
    let plan = Player::new().import("list.csv", table);
    let causes = ["5: it has more cells", "6: a rate can't be above", "7: \"1.5\" is not", "10: it has no rate"];
    assert_eq!((plan.rows.len(), plan.remarks.skipped.len()), (2, causes.len()));
    for (listed, cause) in skipped(&plan).iter().zip(causes) {
        assert!(listed.starts_with(&format!("row {cause}")), "{listed}");
    }
}

#[test]
fn what_is_no_usable_table_is_refused_with_the_cause() {
    let mut player = Player::with_foxes(0);
    for (content, cause) in [
        (" \n", "it is empty"),
        ("Dear diary", "no Rarity or BunnyHunter save"),
        ("PK\x03\x04", "damaged or cut off"),
        ("List\nBoss,Hours\nA,5\n", "line 2: the header has no column for the kills"),
        ("Boss,Odds\nA,1%\n\"B,1%\nC,1%\n", "line 3: a quote is never closed"),
        ("Boss,Odds,Kills\nA,1%,5\nB,1/10", "line 3: the file is cut off"),
        ("target,item,time,utc_offset,kills,farm_seconds,chance,luck\n", "a table of drops is only a report"),
        ("target,time\nFox,2026-03-04 20:15\n", "Did you mean \"Foxes\"?"),
    ] {
        player.is_refused(content, cause);
    }
    player.is_refused(format!("Boss,Odds\n{}", "x".repeat(1_100_000)), "line 2: it is longer than the limit");
    player.is_refused(format!("Boss,Odds\n\"{}\",1%\n", "a few words\n".repeat(100_000)), "line 2: it is longer than");
    player.is_refused((0..5001).fold("Boss,Odds\n".to_owned(), |text, n| text + &format!("{n},1%\n")), "5,000 items");
    player.is_refused(format!("Boss,Odds{}\nFox,1%\n", ",x".repeat(999)), "more than 1000 columns");
}

#[test]
fn every_spelling_of_a_time_gives_the_same_kill() {
    for (time, offset) in [
        ("2026-03-14 20:15:30", "UTC+01:00"),
        ("2026-03-14T19:15:30.000Z", "UTC+05:00"),
        ("2026/03/14 14:15:30 -0500", ""),
        ("14/03/2026 20:15:30", "+1"),
        ("3/14/26 8:15:30\u{202f}PM", "GMT+1"),
        ("14.03.2026 20:15:30", "utc+01:00"),
        ("14-Mar-26 20:15:30", "+01:00"),
        ("Saturday, March 14th, 2026 at 7:15:30 p.m.", "UTC"),
        ("46095,8440972222", "UTC+01:00"),
        ("1773515730", ""),
    ] {
        let mut player = Player::with_foxes(0);
        player.import("kills.csv", format!("Target;Time;UTC offset\nfoxes;{time};{offset}\n"));
        assert_eq!(player.kill_times("Foxes"), ["2026-03-14T19:15:30Z"], "{time}");
    }
    let mut player = Player::with_foxes(0);
    player.import("kills.csv", "Date,Time,Boss\n04.03.2026,12:05 AM +00:00,Foxes\n");
    assert_eq!(player.kill_times("Foxes"), ["2026-03-04T00:05:00Z"]);
}

#[test]
fn an_ambiguous_date_is_settled_by_another_row_or_by_the_player() {
    let table = |more: &str| format!("target,time\nFoxes,03/04/2026 12:00Z\n{more}");
    Player::with_foxes(0).is_refused(table(""), "row 2: the date in \"03/04/2026 12:00Z\" could have");
    Player::with_foxes(0).is_refused(table("Foxes,13/04/2026 12:00\nFoxes,04/13/2026 12:00\n"), "could have");
    for (more, order, day) in [
        ("Foxes,13/04/2026 12:00\n", None, "04-03"),
        ("Foxes,04/13/2026 12:00\n", None, "03-04"),
        ("", Some(DateOrder::MonthFirst), "03-04"),
    ] {
        let mut player = Player::with_foxes(0);
        player.options.dates = order;
        player.import("kills.csv", table(more));
        assert_eq!(player.kill_times("Foxes")[0], format!("2026-{day}T12:00:00Z"));
    }
}

#[test]
fn equal_rows_beyond_those_on_record_are_new() {
    let mut player = Player::with_foxes(0);
    player.kill("Foxes", 2, time("2026-03-14T19:15:30.400Z"));
    let rows = "Foxes,2026-03-14T19:15:30Z,2\n".repeat(3)
        + "Foxes,2026-03-14T19:15:30Z,\nFoxes,2026-03-14T19:15:30Z,0\nWolves,2026-03-14,1\n";
    let plan = player.import("kills.csv", format!("target,time,count\n{rows}"));
    assert_eq!(plan.summary(&player.choices), "Kills: 5 new, 2 already there, 2 skipped");
}

#[test]
fn an_export_that_lost_its_seconds_is_still_recognised() {
    let mut player = Player::new();
    player.run(Command::Add(NewHunt { target: "=Foxes".to_owned(), ..NewHunt::default() }));
    player.kill("=Foxes", 1, time("2026-03-14T19:15:30Z"));
    let plan =
        player.import("kills.csv", "target,time,utc_offset,count,character\n'=Foxes,3/14/2026 20:15,UTC+01:00,1,\n");
    assert_eq!(plan.summary(&player.choices), "Kills: 0 new, 1 already there");
}

#[test]
fn a_table_that_lost_its_seconds_matches_its_own_kills_and_no_others() {
    let mut player = Player::with_foxes(0);
    player.kill("Foxes", 1, time("2026-03-14T19:16:30Z"));
    player.import("kills.csv", "target,time\nFoxes,2026-03-14 19:15:30Z\n");
    let plan = player.import("kills.csv", "target,time\nFoxes,3/14/2026 19:15Z\nFoxes,3/14/2026 19:16Z\n");
    assert_eq!(plan.summary(&player.choices), "Kills: 1 new, 1 already there");
}

#[test]
fn dates_with_points_have_the_day_first_unless_a_row_or_the_player_says_otherwise() {
    for (more, order, day) in [
        ("", None, "04-03"),
        ("Foxes,04/13/2026 12:00\n", None, "04-03"),
        ("Foxes,04.13.2026 12:00\n", None, "03-04"),
        ("", Some(DateOrder::MonthFirst), "03-04"),
    ] {
        let mut player = Player::with_foxes(0);
        player.options.dates = order;
        player.import("kills.csv", format!("target,time\nFoxes,03.04.2026 12:00Z\n{more}"));
        assert_eq!(player.kill_times("Foxes")[0], format!("2026-{day}T12:00:00Z"), "{more}");
    }
}

#[test]
fn years_of_two_digits_and_dates_at_midnight_are_read_as_meant() {
    let mut player = Player::with_foxes(0);
    let plan = player.import("kills.csv", "boss,date,time\nFoxes,3/14/99,12:00Z\nFoxes,2026-03-04 00:00:00,20:15Z\n");
    assert_eq!(player.kill_times("Foxes"), ["1999-03-14T12:00:00Z", "2026-03-04T20:15:00Z"]);
    assert_eq!(plan.rows[0].warning, None);
    let plan = player.import("kills.csv", "boss,time\nFoxes,2062-03-04 20:15\n");
    assert!(plan.rows[0].warning.as_ref().unwrap().contains("in the future"));
}

#[test]
fn a_table_above_the_one_that_is_read_is_named() {
    let plan = Player::new().import("list.csv", "Pet,Odds\nKit,1%\n\nMount,Odds,Times killed\nDrake,1%,5\n");
    assert_eq!(plan.remarks.notes, ["The header is in line 4. The lines above it were not read."]);
    assert_eq!(plan.rows[0].new_kills, 5);
}

#[test]
fn an_hour_has_sixty_minutes() {
    let plan = Player::new().import("list.csv", "Mount,Odds,Hours\nDrake,1%,12:75\n");
    assert!(plan.remarks.notes[0].contains("is not a duration"));
}

#[test]
fn a_log_adds_nothing_to_a_table_of_its_own_kills() {
    let mut player = Player::with_foxes(0);
    player.import("kills.csv", "target,time\nFoxes,2026-03-04T19:00:01Z\n");
    player.import("log", log::party_kill(1, 1));
    assert_eq!(player.target("Foxes").kills, 1);
}
