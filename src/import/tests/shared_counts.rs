//! Drop logs in which several names may have one running total.

use super::sheet_logs::{hunting_fang, sheet};
use super::*;

fn log(rows: &str) -> String {
    sheet(&format!("Date,Character,Boss,KC,Drop|{rows}"))
}

fn doubted(plan: Plan) -> String {
    match plan.unsettled {
        Some(Unsettled::SharedCount(_)) => plan.shared_counts.yes.concat().join(" "),
        _ => String::new(),
    }
}

/// Imports with the answer that these names have one count, and no others.
fn answer(player: &mut Player, rows: &str, names: &str) {
    let group: Vec<String> = names.split_whitespace().map(str::to_owned).collect();
    player.options.character_totals = Some(CharacterTotals::Groups(vec![group]));
    assert_eq!(player.import("a", log(rows)).unsettled, None, "{rows}");
    player.options.character_totals = None;
    assert_eq!(player.import("a", log(rows)).unsettled, None, "{rows}");
}

#[test]
fn counts_that_may_be_one_are_a_question_whose_answer_can_change() {
    for (rows, names, same, separate) in [
        ("d1,Ann,Snake,50,Fang|d2,Ann,Snake,100,|d7,Anne,Snake,110,", "ann anne", (110, 60), (210, 160)),
        ("d1,Ann,Snake,10,|d2,Bob,Snake,30,Fang|d3,Cid,Snake,35,|d7,Ann,Snake,40,", "ann bob cid", (40, 10), (105, 65)),
        // A slip of the pen, and a new name, beside an alt.
        ("d1,Ann,Snake,90,|d2,Bob,Snake,7,|d3,Anm,Snake,95,Fang|d4,Ann,Snake,99,", "anm ann", (106, 4), (201, 9)),
        ("d1,Ann,Snake,50,|d2,Ann,Snake,60,|d3,Bob,Snake,7,|d4,Zed,Snake,400,Fang", "ann zed", (407, 0), (467, 0)),
        // No kill since the rename, a day's rows out of order, and a slip in the account's count.
        ("d1,Ann,Snake,300,|d9,Zed,Snake,300,", "ann zed", (300, 300), (600, 600)),
        ("d1,Ann,Snake,41,|d1,Bob,Snake,42,|d8,Ann,Snake,44,|d8,Bob,Snake,43,Fang", "ann bob", (44, 1), (87, 0)),
        ("d1,Ann,Snake,41,|d1,Bob,Snake,42,|d8,Ann,Snake,44,|d8,Bob,Snake,44,", "ann bob", (44, 44), (88, 88)),
        // One day alone, and a row that carries the count over to a new name.
        ("d1,Ann,Snake,120,|d1,Bob,Snake,100,", "ann bob", (120, 120), (220, 220)),
        ("d1,Ann,Snake,150,|d1,Zed,Snake,150,|d2,Zed,Snake,180,", "ann zed", (180, 180), (330, 330)),
    ] {
        for answers in [[(names, same), ("", separate)], [("", separate), (names, same)]] {
            let mut player = hunting_fang();
            assert_eq!(doubted(player.import("a", log(rows))), names);
            assert_eq!(player.target("Snake").kills, 0);
            for (names, counts) in answers {
                answer(&mut player, rows, names);
                assert_eq!((player.target("Snake").kills, player.item("Snake").streak), counts, "{rows}: {names}");
            }
        }
    }
}

#[test]
fn alts_that_count_for_themselves_are_no_question() {
    for (rows, kills) in [
        ("d1,Ann,Snake,100,|d2,Anne,Snake,20,|d3,Ann,Snake,110,", 130),
        ("d1,Ann,Snake,41,|d1,Bob,Snake,12,|d8,Ann,Snake,42,|d8,Bob,Snake,13,", 55),
        ("d1,Ann,Snake,10,|d2,Bob,Snake,30,|d3,Ann,Vork,9,|d4,Bob,Vork,5,", 40),
    ] {
        let mut player = hunting_fang();
        assert_eq!(player.import("a", log(rows)).unsettled, None, "{rows}");
        assert_eq!(player.target("Snake").kills, kills, "{rows}");
    }
}

#[test]
fn a_new_name_goes_on_from_the_old_in_every_later_copy() {
    let first: &str = "d1,Ann,Snake,50,Fang|d2,Ann,Snake,100,";
    for second in [format!("{first}|d7,Zed,Snake,110,"), "d7,Zed,Snake,110,".to_owned()] {
        let mut player = hunting_fang();
        player.import("a", log(first));
        assert_eq!(doubted(player.import("a", log(&second))), "ann zed");
        answer(&mut player, &second, "Zed Ann");
        let replaced: String = format!("{}|d7,Zed,Snake,110,", first.replace("Ann", "Zed"));
        for later in [&*replaced, "d9,Zed,Snake,120,Fang|d10,Bob,Snake,4,"] {
            assert_eq!(player.import("a", log(later)).unsettled, None);
        }
        assert_eq!(player.counts("Snake"), (124, 4, vec![50, 70]));
    }
}

#[test]
fn the_player_can_name_fewer_than_were_doubted() {
    let (mut player, rows) = (hunting_fang(), "d1,Mira,Snake,120,|d2,Mirabel,Snake,150,|d3,Tolv,Snake,900,");
    assert_eq!(doubted(player.import("a", log(rows))), "mira mirabel tolv");
    answer(&mut player, rows, "Mira Mirabel");
    assert_eq!(player.target("Snake").kills, 1050);
}

#[test]
fn a_shared_count_that_falls_is_a_question_again() {
    let (mut player, first) = (hunting_fang(), "d1,Ann,Snake,50,|d2,Bob,Snake,200,");
    answer(&mut player, first, "Ann Bob");
    let later: String = format!("{first}|d8,Ann,Snake,90,Fang");
    assert_eq!(doubted(player.import("a", log(&later))), "ann bob");
    answer(&mut player, &later, "");
    assert_eq!(player.counts("Snake"), (290, 0, vec![290]));
}

#[test]
fn an_answer_that_changes_no_count_is_kept() {
    let (mut player, first) = (hunting_fang(), "d1,Ann,Snake,100,|d2,Bob,Snake,150,");
    answer(&mut player, first, "Ann Bob");
    answer(&mut player, &format!("{first}|d3,Ann,Snake,116,"), "Ann Bob");
    assert_eq!(player.target("Snake").kills, 150);
}
