use super::*;

const YEAR: i64 = 365 * 24 * 3600;

#[test]
fn kills_after_a_drop_stay_after_it_when_the_clock_goes_back_an_hour() {
    let (mut desk, foxes) = Desk::farming(hunt("Foxes", "1/100"));
    desk.run_at(0, kill(foxes, 1));
    desk.run_at(60, kill(foxes, 1));
    desk.run(drop_on(foxes, None));
    for second in [120, 150, 180] {
        desk.run_at(second - 3600, kill(foxes, 1));
    }
    let drop = desk.item(foxes).drops[0];
    assert_eq!((desk.streaks(foxes), drop.time(), drop.farm_millis), (vec![2, 3], Some(at(60)), Some(60_000)));
    assert_eq!((desk.target(foxes).farm_millis, desk.item(foxes).streak_farm_millis), (120_000, 60_000));
    assert_eq!(desk.target(foxes).live_session(desk.now).unwrap().kills, 3);
}

#[test]
fn streaks_go_on_as_usual_after_a_visit_to_next_year() {
    let (mut desk, foxes) = Desk::farming(hunt("Foxes", "1/100"));
    desk.run_at(0, kill(foxes, 1));
    desk.run_at(YEAR, kill(foxes, 1));
    desk.run(drop_on(foxes, None));
    desk.run_at(60, kill(foxes, 4));
    desk.run_at(70, drop_on(foxes, None));
    desk.run_at(120, kill(foxes, 5));
    desk.run_at(130, drop_on(foxes, Some(2)));
    desk.run_at(180, kill(foxes, 1));
    assert_eq!((desk.streaks(foxes), desk.target(foxes).farm_millis), (vec![2, 4, 2, 4], 180_000));
    assert!(desk.item(foxes).drops.iter().map(DropRecord::time).eq([YEAR, 60, 120].map(|second| Some(at(second)))));
}

#[test]
fn a_rate_change_holds_for_later_kills_whatever_the_clock_says() {
    let (mut desk, chest) = Desk::farming(hunt("Chest", "10%"));
    desk.run(kill(chest, 1));
    desk.run(Command::EditItem(ItemSpec { rule: rule("50%"), ..desk.item(chest).spec.clone() }, RateEdit::FromNow));
    desk.run_at(-3600, kill(chest, 2));
    assert_eq!(desk.percent(chest), "77.50");
}

#[test]
fn a_lowered_total_swallows_no_later_kill_whatever_the_clock_says() {
    let (mut desk, foxes) = Desk::farming(hunt("Foxes", "1/100"));
    for command in [kill(foxes, 5), Command::SetTotal { target: foxes, total: 0 }] {
        desk.run(command);
    }
    desk.run(Command::DeleteKills { target: foxes, pick: desk.nth_kill(foxes, 0) });
    desk.run_at(-3600, kill(foxes, 2));
    assert_eq!((desk.target(foxes).kills, desk.streaks(foxes)), (2, vec![2]));
}

#[test]
fn undo_follows_the_order_logged_and_not_the_clock() {
    let (mut desk, foxes) = Desk::farming(hunt("Foxes", "1/100"));
    desk.run_at(YEAR, kill(foxes, 10));
    desk.run_at(0, kill(foxes, 1));
    desk.run_at(-3600, Command::Undo);
    assert_eq!(desk.target(foxes).kills, 10);
}
