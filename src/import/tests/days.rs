//! Rarity's days.

use super::saves::rarity;
use super::*;
use crate::time::DAY;

/// An item of a Rarity save, with its days as numbers such as 20260105.
pub(super) fn item(name: &str, attempts: u64, days: &[(u32, u64)]) -> String {
    let days: Vec<String> =
        days.iter().map(|(day, count)| format!(r#"[{day}] = {{ ["attempts"] = {count} }},"#)).collect();
    format!(r#"["{name}"] = {{ ["attempts"] = {attempts}, ["dates"] = {{ {} }} }},"#, days.concat())
}

fn june(day: u32) -> NaiveDate {
    NaiveDate::from_ymd_opt(2026, 6, day).unwrap()
}

#[test]
fn a_day_has_each_attempt_once_and_no_session_of_its_own() {
    let mut player = Player::with_foxes(0);
    player.kill("Foxes", 4, time("2026-06-01 20:00"));
    player.kill("Foxes", 9, time("2026-06-05 20:00"));
    player.import("Rarity.lua", rarity(&item("Foxes", 60, &[(20260601, 7), (20260602, 30), (20260605, 9)])));
    assert_eq!(player.days(), [(june(1), 7), (june(2), 30), (june(5), 9)]);
    assert_eq!((player.target("Foxes").kills, player.target("Foxes").sessions.len()), (60, 2));
}

#[test]
fn one_kill_for_several_items_is_one_kill_of_its_day() {
    let mut player = Player::new();
    player.options.links = true;
    let drakes = ["Reins of the Azure Drake", "Reins of the Blue Drake"];
    let items: String = item(drakes[0], 5, &[(20260601, 2), (20260608, 3)]) + &item(drakes[1], 3, &[(20260608, 3)]);
    player.import("Rarity.lua", rarity(&items));
    assert_eq!(player.days(), [(june(1), 2), (june(8), 3)]);
}

#[test]
fn a_later_save_stores_only_the_hunts_and_days_that_have_changed() {
    let mut player = Player::new();
    let mut days: Vec<(u32, u64)> = vec![(20260601, 7), (20260615, 2)];
    let parrot: String = item("Parrot", 5, &[(20260603, 5)]);
    player.import("Rarity.lua", rarity(&(item("Foxes", 9, &days) + &parrot)));
    player.now = player.now.plus(2 * DAY);
    days.splice(1.., [(20260615, 3), (20260616, 10)]);
    player.import("Rarity.lua", rarity(&(item("Foxes", 20, &days) + &parrot)));
    assert_eq!(player.target("Parrot").readings().count(), 1);
    assert_eq!(player.target("Foxes").readings().next_back().unwrap().days, [(june(15), 3), (june(16), 10)]);

    // A copy is still known by the days of all the readings.
    days.push((20260617, 1));
    player.import("New disk.lua", rarity(&(item("Foxes", 21, &days) + &parrot)));
    assert_eq!(player.days(), [(june(1), 7), (june(3), 5), (june(15), 3), (june(16), 10), (june(17), 1)]);
    assert_eq!(player.target("Foxes").kills, 21);
}
