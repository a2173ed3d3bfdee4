//! Totals count once for each source.

use super::saves::bunnyhunter;
use super::*;
use crate::commands::RateEdit;
use crate::journal::{ItemSpec, TargetSpec};
use crate::report::export::{self, Export};
use crate::time::HOUR;

pub(super) fn export_all(player: &Player) -> Vec<u8> {
    let mut bytes = Vec::new();
    Export::new(&player.ledger, export::Subject::All, export::Format::Json, export::Filter::default(), &[(); 0])
        .unwrap()
        .write_stream(&mut bytes)
        .unwrap();
    bytes
}

#[test]
fn a_later_copy_adds_what_is_new_and_an_older_one_nothing() {
    let mut player = Player::new();
    player.import("a.lua", bunnyhunter(500, "400"));
    player.import("a.lua", bunnyhunter(900, "400, 850"));
    assert_eq!(player.counts("Fox Kit"), (900, 50, vec![400, 450]));
    for (path, foxes, finds) in [("a.lua.bak", 700, "400"), ("a.lua", 10, ""), ("copy.lua", 500, "400")] {
        let plan = player.import(path, bunnyhunter(foxes, finds));
        assert_eq!(plan.summary(&player.choices), "Targets: 0 new, 1 already there");
    }
    assert_eq!(player.target("Fox Kit").pace.per_hour(), Some(300.0));
}

#[test]
fn a_copy_is_known_even_for_targets_that_its_original_did_not_change() {
    let mut player = Player::new();
    player.import("a.csv", "Boss,Odds,Kills\nA,1%,5\nB,1%,7\n");
    for path in ["a.csv", "copy.csv"] {
        player.import(path, "Boss,Odds,Kills\nA,1%,6\nB,1%,7\n");
    }
    assert_eq!((player.target("A").kills, player.target("B").kills), (6, 7));
}

#[test]
fn a_second_character_adds_and_a_name_overrules_path_and_content() {
    let mut player = Player::new();
    player.import("main.lua", bunnyhunter(500, "400"));
    assert_eq!(unknown_source(player.import("alt.lua", bunnyhunter(30, ""))).unwrap().0, ["main.lua"]);
    assert_eq!(player.counts("Fox Kit"), (500, 100, vec![400]));
    for (source, foxes, total) in [("alt.lua", 30, 530), ("alt.lua", 40, 540), ("Twin", 40, 580), ("twin", 41, 581)] {
        player.options.source = Some(source.to_owned());
        player.import("moved.lua", bunnyhunter(foxes, ""));
        assert_eq!(player.counts("Fox Kit"), (total, total - 400, vec![400]));
    }
}

#[test]
fn a_drop_logged_by_hand_stands_and_only_a_find_puts_attempts_after_it() {
    for (finds, counts) in [("", (560, 0, vec![560])), ("500", (560, 60, vec![500])), ("520", (560, 40, vec![520]))] {
        let mut player = Player::new();
        player.import("a.lua", bunnyhunter(500, ""));
        player.now = player.now.plus(HOUR);
        player.drop("Fox Kit");
        player.now = player.now.plus(HOUR);
        player.import("a.lua", bunnyhunter(560, finds));
        assert_eq!(player.counts("Fox Kit"), counts);
    }
}

#[test]
fn a_total_holds_a_starting_count_unless_the_player_says_that_it_is_separate() {
    let table = "Boss,Odds,Kills\nfoxes,1%,120\n";
    for (overlap, kills) in [(None, 120), (Some(Overlap::Separate), 220)] {
        let mut player = Player::with_foxes(100);
        player.options.overlap = overlap;
        player.import("a.csv", table);
        assert_eq!(player.counts("Foxes"), (kills, kills, vec![]));
    }
    // Attempts with no time lie as early as they can, so they raise the drop's number.
    let mut player = Player::with_foxes(100);
    player.drop("Foxes");
    assert_eq!(player.import("a.csv", table).rows[0].starting_count, Some(100));
    assert_eq!(player.counts("Foxes"), (120, 0, vec![120]));
}

#[test]
fn a_later_copy_finds_what_was_renamed() {
    let mut player = Player::new();
    player.import("a.csv", "Boss,Pet,Odds,Kills\nFox,Kit,1%,5\n");
    player.run(Command::EditItem(
        ItemSpec { name: "Fox Kit".to_owned(), ..player.item("Fox").spec.clone() },
        RateEdit::Keep,
    ));
    player.run(Command::EditTarget(TargetSpec { name: "Foxes".to_owned(), ..player.target("Fox").spec.clone() }));
    player.import("a.csv", "Boss,Pet,Odds,Kills\nFox,Kit,1%,8\n");
    assert_eq!((player.ledger.state().targets().len(), player.target("Foxes").items.len()), (1, 1));
    assert_eq!(player.counts("Foxes"), (8, 8, vec![]));
}

#[test]
fn hours_that_are_filled_in_later_pace_all_the_kills() {
    let mut player = Player::new();
    player.import("a.csv", "Boss,Odds,Kills,Hours\nFox,1%,500,\n");
    player.import("a.csv", "Boss,Odds,Kills,Hours\nFox,1%,600,2\n");
    assert_eq!(player.target("Fox").pace.per_hour(), Some(300.0));
}

#[test]
fn one_file_imported_on_two_pcs_counts_once_and_stays_one_source() {
    let (mut desktop, mut laptop) = (Player::new(), Player::new());
    desktop.import("C:/a.lua", bunnyhunter(500, "400"));
    laptop.now = laptop.now.plus(60_000);
    laptop.import("D:/a.lua", bunnyhunter(500, "400"));
    laptop.import("all.json", export_all(&desktop));
    laptop.import("D:/a.lua", bunnyhunter(520, "400"));
    assert_eq!(laptop.counts("Fox Kit"), (520, 120, vec![400]));
}

#[test]
fn a_broken_or_foreign_export_is_refused() {
    let export = String::from_utf8(export_all(&Player::with_foxes(3))).unwrap();
    let mut player = Player::new();
    player.is_refused(&export[..80], "line 2: the file is cut off");
    player.is_refused(export.replacen("\"v\":3", "\"v\":99", 1), "a newer lootluck");
    player.is_refused(export.replace("\"start\":3", "\"start\":9999999999999999"), "action 1");
    player.is_refused("[{\"target\": \"Foxes\"}]", "not what `lootluck export all` or `export kills` writes");
}

#[test]
fn naming_or_renaming_characters_adds_only_the_increase() {
    let mut player = Player::new();
    for (rows, kills) in [("A,1%,7,\n", 7), ("A,1%,5,Main\nA,1%,3,Alt\n", 8), ("A,1%,6,Mage\nA,1%,3,Alt\n", 9)] {
        player.import("a.csv", format!("Mount,Odds,Kills,Character\n{rows}"));
        assert_eq!(player.counts("A"), (kills, kills, vec![]));
    }
}

#[test]
fn a_column_of_bosses_can_come_and_go() {
    let without = |kills| format!("Mount,Odds,Kills\nDrake,1%,{kills}\n");
    let with = |kills| format!("Boss,Mount,Odds,Kills\nOnyxia,Drake,1%,{kills}\n");
    for (tables, name) in [([without(5), with(6), with(8)], "Drake"), ([with(5), without(6), with(8)], "Onyxia")] {
        let mut player = Player::new();
        for table in tables {
            player.import("a.csv", table);
        }
        assert_eq!((player.ledger.state().targets().len(), player.counts(name)), (1, (8, 8, vec![])));
    }
}

#[test]
fn an_item_under_another_boss_is_counted_apart_with_a_warning() {
    let mut player = Player::new();
    player.import("a.csv", "Boss,Item,Odds,Kills\nA,Gem,1%,5\n");
    let plan = player.import("a.csv", "Boss,Item,Odds,Kills\nB,Gem,1%,3\n");
    assert_eq!(plan.rows[0].warning.as_deref(), Some("A has the same item, and is counted apart"));
    assert_eq!((player.target("A").kills, player.target("B").kills), (5, 3));
}

#[test]
fn a_table_of_kills_imported_on_two_pcs_counts_once() {
    let table = |rows| format!("target,time\n{}", "Foxes,2026-03-14T19:15:30Z\n".repeat(rows));
    let (mut desktop, mut laptop) = (Player::with_foxes(0), Player::with_foxes(0));
    desktop.import("kills.csv", table(3));
    laptop.import("kills.csv", table(2));
    laptop.import("all.json", export_all(&desktop));
    desktop.import("all.json", export_all(&laptop));
    assert_eq!((desktop.target("Foxes").kills, laptop.target("Foxes").kills), (3, 3));
}
