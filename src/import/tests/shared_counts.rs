//! Drop logs in which several names may have one running total.

use super::sheet_logs::{hunting_fang, sheet};
use super::*;
use crate::journal::CharacterSpec;

fn log(rows: &str) -> String {
    sheet(&format!("Date,Character,Boss,KC,Drop|{rows}"))
}

fn doubted(plan: Plan) -> String {
    match plan.unsettled {
        Some(Unsettled::SharedCount(names)) => names.join(" "),
        _ => String::new(),
    }
}

#[test]
fn counts_that_rise_as_one_are_a_question_with_two_right_answers() {
    for (rows, names, same, separate) in [
        ("d1,Ann,Snake,50,Fang|d2,Ann,Snake,100,|d7,Anne,Snake,110,", "ann anne", (110, 60), (210, 160)),
        ("d1,Ann,Snake,10,|d2,Bob,Snake,30,Fang|d3,Cid,Snake,35,|d7,Ann,Snake,40,", "ann bob cid", (40, 10), (105, 65)),
        // A slip of the pen, and a new name, beside an alt.
        ("d1,Ann,Snake,90,|d1,Bob,Snake,7,|d2,Anm,Snake,95,Fang|d3,Ann,Snake,99,", "ann anm", (106, 4), (201, 9)),
        ("d1,Ann,Snake,50,|d2,Ann,Snake,90,|d3,Bob,Snake,7,|d4,Zed,Snake,95,Fang", "ann zed", (102, 0), (192, 0)),
    ] {
        for (answer, (kills, streak)) in [(Overlap::Same, same), (Overlap::Separate, separate)] {
            let mut player = hunting_fang();
            assert_eq!(doubted(player.import("a", log(rows))), names);
            assert_eq!(player.target("Snake").kills, 0);
            player.options.character_totals = Some(answer);
            player.import("a", log(rows));
            player.options.character_totals = None;
            assert_eq!(player.import("a", log(rows)).unsettled, None, "{rows}");
            assert_eq!((player.target("Snake").kills, player.item("Snake").streak), (kills, streak), "{rows}");
        }
    }
}

#[test]
fn alts_that_count_for_themselves_are_no_question() {
    for (rows, kills) in [
        ("d1,Ann,Snake,100,|d2,Anne,Snake,20,|d3,Ann,Snake,110,", 130),
        ("d1,Ann,Snake,10,|d2,Bob,Snake,10,", 20),
        ("d1,Ann,Snake,10,|d2,Bob,Snake,30,|d3,Ann,Vork,9,|d4,Bob,Vork,5,", 40),
        ("d1,Ann,Snake,10,|d2,Ann,Snake,15,|d3,Bob,Snake,300,|d4,Cid,Snake,5,", 320),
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
        player.options.character_totals = Some(Overlap::Same);
        assert_eq!(player.import("a", log(&second)).unsettled, None);
        player.options.character_totals = None;
        assert_eq!(player.import("a", log("d9,Zed,Snake,120,Fang|d10,Bob,Snake,4,")).unsettled, None);
        assert_eq!(player.counts("Snake"), (124, 4, vec![50, 70]));
    }
}

#[test]
fn a_rename_in_lootluck_is_a_sign() {
    let rows: String = log("d1,Ann,Snake,50,|d2,Bob,Snake,7,|d3,Zed,Snake,400,");
    let mut player = hunting_fang();
    player.add_characters(&["Ann"]);
    let ann: CharacterSpec = player.ledger.state().character_named("Ann").unwrap().spec.clone();
    player.run(Command::EditCharacter(CharacterSpec { name: "Zed".to_owned(), ..ann }));
    assert_eq!(doubted(player.import("a", &rows)), "ann zed");
    assert_eq!(doubted(hunting_fang().import("a", &rows)), "");
}
