//! A sheet that is read as another kind than its earlier copies were.

use super::sheet_logs::{hunting_fang, keeping_a_log, sheet};
use super::*;

#[test]
fn a_drop_log_that_was_summed_comes_right_when_it_is_read_as_one() {
    for rows in [
        "Time,Boss,Kills|2026-03-01 20:00,Snake,312|2026-03-02 20:00,Snake,845|2026-03-03 20:00,Snake,1200",
        "Date,Boss,Kills|d1,Snake,312|d2,Snake,845|d3,Snake,1200",
    ] {
        let mut player = hunting_fang();
        for (meaning, kills) in [(Column::Kills, 2357), (Column::RunningTotal, 1200), (Column::RunningTotal, 1200)] {
            player.options.columns = vec![("Kills".to_owned(), meaning)];
            player.import("a", sheet(rows));
            assert_eq!(player.target("Snake").kills, kills, "{rows}");
        }
    }
}

#[test]
fn a_dated_list_that_takes_a_day_logs_place_is_no_further_day() {
    let mut player = keeping_a_log();
    player.import("a", sheet("Date,Boss,Item,Kills|d1,Snake,Fang,10|d2,Snake,Fang,7"));
    player.options.columns.clear();
    player.import("a", sheet("Item,Boss,Rate,Kills,Date|Fang,Snake,1%,35,d7"));
    assert_eq!(player.target("Snake").kills, 35);
}

#[test]
fn a_summed_drop_log_keeps_its_trimmed_drops_when_it_comes_right() {
    let mut player = hunting_fang();
    for (meaning, rows) in [
        (Column::Kills, "d1,Snake,100,Fang|d2,Snake,150,|d3,Snake,170,"),
        (Column::RunningTotal, "d3,Snake,170,|d4,Snake,190,"),
    ] {
        player.options.columns = vec![("KC".to_owned(), meaning)];
        player.import("a", sheet(&format!("Date,Boss,KC,Drop|{rows}")));
    }
    assert_eq!(player.counts("Snake"), (190, 90, vec![100]));
}
