//! Runs, days and a month's figures.

use super::*;
use crate::journal::Faction;
use crate::odds::Ramp;
use crate::report::month::{Figures, Month};
use crate::report::outings::outings;
use crate::report::overall::Tally;
use crate::testing::assert_close;
use crate::time::local;

/// `19 20:15` is 19 February 2026, local time.
fn february(day_and_time: &str) -> Time {
    local::parse(&format!("2026-02-{day_and_time}")).unwrap()
}

fn kill_at(desk: &mut Desk, target: Id, count: u32, time: Time, who: Who) {
    desk.now = time;
    desk.run(Command::Kill { target, count, at: None, who, difficulty: None, force: false });
}

/// A raid of two bosses, a boss that stands alone, and two characters.
fn raider() -> (Desk, [Id; 3], [Who; 2]) {
    let mut desk = Desk::new("desktop");
    desk.now = february("01 12:00");
    let bosses: [Id; 3] = ["First", "Last", "Onyxia"].map(|name| desk.add(weekly(name)));
    desk.run(Command::SetRoute {
        replacing: None,
        name: "Raid".to_owned(),
        targets: bosses[..2].into(),
        minutes: None,
    });
    let characters: [Who; 2] = ["Main", "Alt"].map(|name| {
        desk.run(character(name, Region::Us));
        Who::Character(desk.state().character_named(name).unwrap().id())
    });
    (desk, bosses, characters)
}

/// Each as its name, its kills and its minutes.
fn listed(desk: &Desk) -> Vec<(&str, usize, Option<i64>)> {
    let minutes = |(start, end): (Time, Time)| end.since(start) / MINUTE;
    let all = outings(desk.state(), Time::FIRST, Time::LAST);
    all.iter().map(|outing| (outing.name, outing.kills.len(), outing.span.map(minutes))).collect()
}

fn kills_and_minutes(figures: &Figures) -> (u64, i64) {
    (figures.kills, figures.millis / MINUTE)
}

fn newest_month(desk: &Desk) -> Month {
    Month::new(desk.state(), None, None).unwrap()
}

#[test]
fn a_raid_night_is_a_few_runs_each_timed_from_the_one_before() {
    let (mut desk, [first, last, onyxia], [main, alt]) = raider();
    for (boss, time, who) in [
        (first, "19 20:00", main),
        (last, "19 20:20", main),
        (onyxia, "19 20:28", main),
        (first, "19 20:40", alt),
        (last, "19 20:58", alt),
        // After a break.
        (onyxia, "19 22:00", alt),
    ] {
        kill_at(&mut desk, boss, 1, february(time), who);
    }
    desk.run(drop_on(onyxia, None));
    let runs = [("Raid", 2, Some(20)), ("Onyxia", 1, Some(8)), ("Raid", 2, Some(30)), ("Onyxia", 1, Some(0))];
    assert_eq!(listed(&desk), runs);

    let month: Month = newest_month(&desk);
    assert_eq!((kills_and_minutes(&month.total), month.total.drops, month.untimed_runs), ((6, 58), 1, 1));
    assert_close(month.total.expected, 0.06, 1e-12);
    let places = month.by_place.iter().map(|(name, sum)| (name.as_str(), kills_and_minutes(sum), sum.drops));
    assert_eq!(Vec::from_iter(places), [("Raid", (4, 50), 0), ("Onyxia", (2, 8), 1)]);
    let mut characters: Vec<(Option<&str>, (u64, i64), u64)> = Vec::new();
    for (id, sum) in &month.by_character {
        characters.push((desk.state().character_name(*id), kills_and_minutes(sum), sum.drops));
    }
    characters.sort();
    assert_eq!(characters, [(Some("Alt"), (3, 30), 1), (Some("Main"), (3, 28), 0)]);

    let of_onyxia: Month = Month::new(desk.state(), Some(desk.target(onyxia)), None).unwrap();
    assert_eq!(kills_and_minutes(&of_onyxia.total), (2, 8));
    assert_close(of_onyxia.total.expected, 0.02, 1e-12);
}

#[test]
fn ticked_boxes_give_a_run_no_time_until_the_log_has_its_kills() {
    let (mut desk, [first, last, _], [main, alt]) = raider();
    for (who, time) in [(main, "19 21:00"), (alt, "19 21:10")] {
        desk.now = february(time);
        desk.run(Command::Run { name: "Raid".to_owned(), targets: vec![first, last], at: None, who, difficulty: None });
    }
    assert_eq!(listed(&desk), [("Raid", 2, None), ("Raid", 2, None)]);

    let mut fights: Vec<Event> = Vec::new();
    for (boss, time) in [(first, "19 20:05"), (last, "19 20:22")] {
        let (_, tick) = desk.target(boss).dated_kills().next().unwrap();
        let origin = Some(Id::of(&[time]));
        fights.push(Event::Kill(Kill { at: february(time), witness: Witness::Encounter, origin, ..tick }));
    }
    desk.log(fights);
    assert_eq!(listed(&desk), [("Raid", 2, Some(17)), ("Raid", 2, None)]);
}

#[test]
fn start_times_the_first_run_of_a_night() {
    let (mut desk, [_, _, onyxia], [main, alt]) = raider();
    desk.now = february("19 20:00");
    desk.run(Command::Start { target: onyxia, at: None });
    kill_at(&mut desk, onyxia, 1, february("19 20:09"), main);
    kill_at(&mut desk, onyxia, 1, february("19 20:16"), alt);
    assert_eq!(listed(&desk), [("Onyxia", 1, Some(9)), ("Onyxia", 1, Some(7))]);
}

#[test]
fn a_circuit_is_one_outing() {
    let mut desk = Desk::new("desktop");
    let rares: Vec<Id> = (0..3).map(|number| desk.add(hunt(&format!("Rare {number}"), "2%"))).collect();
    desk.run(Command::SetRoute { replacing: None, name: "Rares".to_owned(), targets: rares.clone(), minutes: None });
    for step in 0..6 {
        kill_at(&mut desk, rares[step % 3], 1, at(240 * step as i64), Who::Unnamed);
    }
    assert_eq!(listed(&desk), [("Rares", 6, Some(20))]);
}

#[test]
fn midnight_splits_a_session_between_months_and_shared_time_counts_once() {
    let mut desk = Desk::new("desktop");
    let (start, end) = (local::parse("2026-01-31 23:50").unwrap(), february("01 00:20"));
    for name in ["Foxes", "Wolves"] {
        let target: Id = desk.add(hunt(name, "1%"));
        // One a minute: 23:50 to 23:59, and 00:00 to 00:20.
        desk.run(Command::AddSession { target, start, end, kills: 31 });
    }
    let later: Month = newest_month(&desk);
    let earlier: Month = Month::new(desk.state(), None, later.earlier).unwrap();
    assert_eq!([&earlier, &later].map(|month| kills_and_minutes(&month.total)), [(20, 10), (42, 20)]);
    assert_eq!((earlier.earlier, earlier.later, later.later), (None, Some(later.first_day), None));
    let days = earlier.days.iter().map(|(date, day)| (date.to_string(), kills_and_minutes(&day.figures)));
    assert_eq!(Vec::from_iter(days), [("2026-01-31".to_owned(), (20, 10))]);
}

#[test]
fn expected_drops_follow_a_rate_change_and_stop_at_the_win() {
    let (mut desk, eggs) = Desk::farming(NewHunt { kills: 500, ..hunt("Eggs", "1%") });
    kill_at(&mut desk, eggs, 30, at(60), Who::Unnamed);
    desk.run(Command::EditItem(ItemSpec { rule: rule("10%"), ..desk.item(eggs).spec.clone() }, RateEdit::FromNow));
    kill_at(&mut desk, eggs, 4, at(120), Who::Unnamed);
    desk.run(drop_on(eggs, None));
    kill_at(&mut desk, eggs, 100, at(180), Who::Unnamed);
    desk.run(Command::EditItem(ItemSpec { collected: true, ..desk.item(eggs).spec.clone() }, RateEdit::Keep));
    assert_close(newest_month(&desk).total.expected, 30.0 * 0.01 + 4.0 * 0.1, 1e-12);
}

#[test]
fn expected_drops_at_a_rising_rate_go_on_from_last_months_streak() {
    let ramp = Some(Ramp { step: "10%".parse().unwrap(), from: 2 });
    let rising: Option<DropRule> = rule("10%").map(|rule| DropRule { ramp, ..rule });
    let (mut desk, boars) = Desk::farming(NewHunt { rule: rising, ..hunt("Boars", "10%") });
    kill_at(&mut desk, boars, 2, february("10 12:00"), Who::Unnamed);
    kill_at(&mut desk, boars, 2, at(0), Who::Unnamed);
    desk.run(drop_on(boars, None));
    kill_at(&mut desk, boars, 1, at(60), Who::Unnamed);
    // The third and fourth kills of one streak, and the first of the next.
    assert_close(newest_month(&desk).total.expected, 0.3 + 0.4 + 0.1, 1e-12);
}

#[test]
fn a_kill_is_worth_only_one_factions_form_of_an_item() {
    let mut desk = Desk::new("desktop");
    let [archavon, _] = ["Alliance", "Horde"].map(|faction| {
        let sources = crate::catalogue::item_named(&format!("Grand Black War Mammoth ({faction})")).unwrap();
        desk.add(sources[0].hunt())
    });
    kill_at(&mut desk, archavon, 1, at(60), Who::Unnamed);
    for (name, faction) in [("Ann", Faction::Alliance), ("Hob", Faction::Horde)] {
        let new = NewCharacter { name: name.to_owned(), faction: Some(faction), ..NewCharacter::default() };
        let who = Who::Character(new.future_id());
        desk.run(Command::AddCharacters(vec![new]));
        kill_at(&mut desk, archavon, 1, at(120), who);
    }
    assert!(desk.state().hunts().map(|(_, hunt)| hunt.kills).eq([2, 2]));
    assert_close(newest_month(&desk).total.expected, 0.03, 1e-12);
    assert_close(Tally::of_state(desk.state()).expected, 0.03, 1e-12);
}
