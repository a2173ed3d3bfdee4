use std::fs;

use serde_json::json;

use crate::player::{Player, assert_has};

/// Three lines, all in the day's backup.
fn backed_up() -> Player {
    let player = Player::farming();
    player.run("kill Foxes --count 10");
    player.run("kill Foxes --count 20");
    player
}

fn rewrite(player: &Player, edit: impl Fn(String) -> String) {
    fs::write(player.journal(), edit(fs::read_to_string(player.journal()).unwrap())).unwrap();
}

#[test]
fn a_sound_folder_has_nothing_to_report() {
    let player = backed_up();
    assert!(player.run("doctor").ends_with("No damage to report.\n"));
    let report = player.json("doctor --restore");
    assert_eq!((&report["actions"], &report["restored"], &report["damage"]), (&json!(3), &json!(0), &json!([])));
}

#[test]
fn a_damaged_line_is_restored_and_later_kills_stay() {
    let player = backed_up();
    rewrite(&player, |text| text.replace("\"count\":10", "\0\0\0\0\0\0\0\0\0\0"));
    assert!(player.told("kill Foxes", 0).contains("desktop.jsonl, line 2: the line is damaged"));
    assert!(player.run("doctor").ends_with("`lootluck doctor --restore` brings back what only the backups have.\n"));
    assert_eq!(player.json("doctor")["damage"][1]["line"], 2);
    assert_eq!(player.target("Foxes")["kills"], 21);

    let report = player.json("doctor --restore");
    assert_eq!([&report["restored"], &report["restorable"], &report["damage"]], [&json!(1), &json!(0), &json!([])]);
    assert_eq!(player.target("Foxes")["kills"], 31);
    assert_eq!(player.told("status", 0), "");
}

#[test]
fn an_emptied_or_deleted_journal_is_reported_and_restored() {
    for is_deleted in [false, true] {
        let player = backed_up();
        if is_deleted { fs::remove_file(player.journal()) } else { fs::write(player.journal(), "") }.unwrap();
        assert!(player.told("status", 0).contains("the history is missing 30 kills of Foxes"));
        assert!(player.run("doctor --restore").contains("Restored 30 kills of Foxes.\n"));
        assert_eq!((player.target("Foxes")["kills"].take(), player.told("status", 0)), (json!(30), String::new()));
    }
}

#[test]
fn a_dismissed_loss_stays_quiet_but_can_still_be_restored() {
    let player = backed_up();
    rewrite(&player, |text| text.split_inclusive('\n').take(2).collect());
    player.run("doctor --dismiss");
    assert_eq!(player.told("status", 0), "");
    assert_eq!(player.json("doctor --restore")["restored"], 1);
}

#[test]
fn keeping_an_edit_does_not_advise_a_restore() {
    let player = backed_up();
    rewrite(&player, |text| text.replace("\"count\":10", "\"count\":12"));
    assert!(player.run("doctor --dismiss").ends_with("No damage to report.\n"));
    assert_eq!(player.target("Foxes")["kills"], 32);
}

#[test]
fn a_changed_line_in_a_backup_is_no_loss_and_one_dismissal_covers_every_command() {
    let player = backed_up();
    let whole = fs::read_to_string(player.journal()).unwrap();

    let older = player.path("data/backups/2020-01-01T000000Z_desktop");
    let first_id = &whole[whole.find("\"id\"").unwrap()..][..22];
    let kept: String = whole.split_inclusive('\n').take(2).collect();
    fs::create_dir(&older).unwrap();
    fs::write(older.join("desktop.jsonl"), kept.replacen(first_id, "\"id\":\"0000000000000001", 1)).unwrap();
    fs::write(player.journal(), kept).unwrap();
    assert!(player.told("status", 0).contains("missing 20 kills of Foxes"));

    let report = player.json("doctor --dismiss");
    assert_eq!([&report["restorable"], &report["damage"]], [&json!(1), &json!([])]);
    assert_eq!((player.told("status", 0), player.json("doctor")["damage"].take()), (String::new(), json!([])));
}

#[test]
fn a_loss_that_was_restored_is_reported_if_it_happens_again() {
    let player = backed_up();
    for _ in 0..2 {
        rewrite(&player, |text| text.split_inclusive('\n').take(2).collect());
        assert!(player.told("status", 0).contains("missing 20 kills of Foxes"));
        assert_eq!(player.json("doctor --restore --dismiss")["restored"], 1);
    }
}

#[test]
fn broken_settings_are_reported_and_set_aside() {
    let player = Player::farming();
    fs::create_dir(player.path("data/settings")).unwrap();
    fs::write(player.path("data/settings/desktop.json"), "{\"batch\":").unwrap();
    assert!(player.told("kill", 0).contains("desktop.json: the settings can't be read"));
    player.run("doctor --dismiss");
    assert_eq!(player.told("kill", 0), "");
    assert_eq!(fs::read(player.path("data/settings/desktop.broken")).unwrap(), b"{\"batch\":");
}

#[test]
fn a_restore_warns_of_a_count_that_was_typed_back_in() {
    for retyped in [&["add Foxes --rate 1% --kills 30"][..], &["add Foxes --rate 1%", "kill Foxes --count 30"]] {
        let player = backed_up();
        fs::remove_file(player.journal()).unwrap();
        retyped.iter().for_each(|line| assert!(player.told(line, 0).contains("missing 30 kills of Foxes")));
        assert!(player.run("doctor --restore").contains("they now count twice"));
    }
}

#[test]
fn a_folder_that_is_not_there_is_named_and_not_made() {
    let player = Player::new();
    assert!(player.run("doctor").contains("there is no such folder yet"));
    assert!(!player.path("data").exists());
}

#[test]
fn clashes_are_told_and_accepted_by_number_or_together_and_can_be_dismissed() {
    let player = backed_up();
    player.run("add Pups --rate 1% --kills 5");
    let laptop = player.laptop();
    // Each PC gives a target of its own the name Cubs, and logs the same drop a kill apart.
    for line in ["target edit Pups --name Cubs", "drop Foxes"] {
        player.run(line);
    }
    for line in ["add Cubs --rate 1% --kills 300", "kill Foxes", "drop Foxes"] {
        laptop.run(line);
    }
    player.sync(&laptop);
    let figures = || (player.kills(), player.target("Foxes")["items"][0]["drops"].take());
    assert_has(&player.json("status")["offers"], &json!([{"kind": "drop"}, {"kind": "namesakes"}]));
    assert!(player.run("doctor").contains("Merge them: `lootluck doctor --accept 2`"));
    player.is_refused("doctor --accept 3", "there is no offer 3");

    assert_eq!(player.json("doctor --accept")["accepted"], 2);
    assert_eq!(figures(), (vec![31, 305], json!(1)));
    player.run("undo");
    player.run("doctor --dismiss");
    assert!(!player.run("status").contains("Offer"));
    assert_eq!(player.json("doctor --accept")["accepted"], 0);
    assert_eq!(figures(), (vec![31, 5, 300], json!(2)));
    player.run("doctor --accept 2");
    assert_eq!(figures(), (vec![31, 305], json!(2)));
}

#[test]
fn a_deleted_target_comes_back_with_kills_that_its_deletion_had_not_seen() {
    let player = backed_up();
    let laptop = player.laptop();
    player.run("target delete Foxes");
    laptop.run("kill Foxes --count 300");
    player.sync(&laptop);
    assert_eq!([player.kills(), laptop.kills()], [[330], [330]]);
}

#[test]
fn tables_and_pictures_come_back_but_not_a_table_that_was_deleted() {
    let player = Player::farming();
    player.run("lab table --weights 3,1 --save Chest");
    player.run("lab table --weights 1,1 --save Urn");
    image::RgbaImage::new(8, 8).save(player.path("fox.png")).unwrap();
    player.run("item edit Foxes --picture fox.png");
    let picture = fs::read_dir(player.path("data/pictures")).unwrap().next().unwrap().unwrap().path();
    let (chest, urn) = (player.path("data/tables/table-chest.json"), player.path("data/tables/table-urn.json"));
    let contents = || [&chest, &picture].map(|file| fs::read(file).unwrap());
    let before = contents();
    fs::rename(&urn, urn.with_extension("deleted")).unwrap();

    for file in [&chest, &picture] {
        fs::write(file, "{").unwrap();
    }
    player.run("kill");
    assert_eq!(player.json("doctor")["restorable"], 2);
    assert!(player.run("doctor --restore").contains("\nRestored 1 loot table. Restored 1 picture.\nNo damage"));
    assert_eq!((contents(), fs::read(chest.with_extension("broken")).unwrap()), (before.clone(), b"{".to_vec()));

    for folder in ["data/tables", "data/pictures"] {
        fs::remove_dir_all(player.path(folder)).unwrap();
    }
    assert!(
        player.told("kill", 0).contains("tables: the folder is missing 1 loot table, which the backups can restore")
    );
    player.run("doctor --restore");
    assert_eq!((contents(), urn.exists(), player.told("status", 0)), (before, false, String::new()));
}

/// The kills and each hunt's streak, after some lines were lost, `retyped` was run, and the backup was restored.
fn streaks_after_a_restore(history: &[&str], lost: std::ops::Range<usize>, retyped: &[&str]) -> serde_json::Value {
    let player = Player::new();
    player.write("list.csv", "Boss,Item,Kills\nFoxes,Kit,30\n");
    for line in history {
        player.run(line);
    }
    rewrite(&player, |text| {
        text.lines().enumerate().filter(|(n, _)| !lost.contains(n)).map(|(_, line)| format!("{line}\n")).collect()
    });
    for line in retyped {
        player.told(line, 0);
    }
    player.run("doctor --restore");
    let foxes = player.target("Foxes");
    let streaks: Vec<_> = foxes["items"].as_array().unwrap().iter().map(|item| item["streak"].clone()).collect();
    json!([foxes["kills"], streaks])
}

#[test]
fn a_total_typed_before_a_restore_leaves_every_hunt_as_it_was() {
    let (kit, pelt) = ("add Foxes --item Kit --rate 1%", "add Foxes --item Pelt --rate 1%");
    let history = [kit, "kill Foxes --count 30", pelt, "kill Foxes --count 5"];
    assert_eq!(streaks_after_a_restore(&history, 1..2, &["total Foxes 35"]), json!([35, [35, 5]]));
    let twice = ["total Foxes 350", "total Foxes 35"];
    assert_eq!(streaks_after_a_restore(&history, 1..2, &twice), json!([35, [35, 5]]));
    assert_eq!(streaks_after_a_restore(&history, 0..4, &[kit, pelt, "total Foxes 35"]), json!([35, [35, 5]]));
    // Two of the typed kills were never logged, so they count for both.
    assert_eq!(streaks_after_a_restore(&history, 1..2, &["total Foxes 37"]), json!([37, [37, 7]]));

    let history = [kit, "total Foxes 30", pelt, "kill Foxes --count 5"];
    assert_eq!(streaks_after_a_restore(&history, 1..2, &["total Foxes 35"]), json!([35, [35, 5]]));
    let history = [kit, "kill Foxes --count 30", "undo", pelt, "kill Foxes --count 5"];
    assert_eq!(streaks_after_a_restore(&history, 2..3, &["total Foxes 5"]), json!([5, [5, 5]]));
    let history = [kit, "kill Foxes --count 30", pelt, "item edit Pelt --start 20", "kill Foxes --count 5"];
    assert_eq!(streaks_after_a_restore(&history, 3..4, &["total Foxes 36"]), json!([36, [36, 26]]));
    let history = [kit, pelt, "import list.csv", "kill Foxes --count 5"];
    assert_eq!(streaks_after_a_restore(&history, 2..3, &["total Foxes 35"]), json!([35, [35, 5]]));
    let history = ["add Foxes --item Kit --rate 1% --kills 30", pelt, "kill Foxes --count 5"];
    assert_eq!(streaks_after_a_restore(&history, 0..3, &[kit, pelt, "total Foxes 35"]), json!([35, [35, 5]]));
}
