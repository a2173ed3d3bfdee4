use super::*;
use crate::odds::Luck;
use crate::report::farming;
use crate::report::projection::{self, CutoffAdvice};
use crate::report::streak::StreakSummary;

#[test]
fn the_chance_is_of_the_streak_and_the_lifetime_count_is_shown_apart() {
    let (mut desk, foxes) = Desk::farming(hunt("Foxes", "1/100"));
    for command in [kill(foxes, 70), drop_on(foxes, None), kill(foxes, 30)] {
        desk.run(command);
    }
    assert_eq!((desk.streaks(foxes), desk.percent(foxes).as_str()), (vec![70, 30], "26.03"));
    let target = desk.target(foxes);
    let in_all = farming::stats(desk.ledger.state(), target, &[&target.items[0]], desk.now).pop().unwrap();
    assert_eq!([in_all.value, in_all.caption], ["100", "kills in all"]);
}

#[test]
fn a_finished_hunt_keeps_its_drop_over_a_restart() {
    let (mut desk, whelps) = Desk::farming(NewHunt { kills: 410, ..hunt("Whelps", "1/1000") });
    desk.run_at(0, kill(whelps, 1));
    desk.run_at(40, kill(whelps, 1));
    desk.run_at(55, drop_on(whelps, None));
    desk.run(Command::EditItem(ItemSpec { collected: true, ..desk.item(whelps).spec.clone() }, RateEdit::Keep));

    let desk = desk.restarted();
    let drop = desk.item(whelps).drops[0];
    assert_eq!((drop.kills, drop.time(), drop.farm_millis), (412, Some(at(40)), Some(40_000)));
    assert_eq!(drop.odds.unwrap().luck, Luck::Lucky);
    assert!(!desk.target(whelps).is_open());
}

#[test]
fn a_sleeping_pc_starts_a_new_session_and_adds_no_time() {
    let (mut desk, foxes) = Desk::farming(hunt("Foxes", "1/100"));
    desk.run_at(0, kill(foxes, 1));
    desk.run_at(3 * 3600, kill(foxes, 1));
    assert_eq!((desk.target(foxes).sessions.len(), desk.target(foxes).farm_millis), (2, 0));
}

#[test]
fn far_past_the_median_no_drop_is_due_and_no_hours_are_negative() {
    let (mut desk, foxes) = Desk::farming(NewHunt { kills: 198, ..hunt("Foxes", "1/100") });
    desk.run_at(0, kill(foxes, 1));
    desk.run_at(120, kill(foxes, 1));
    let summary = StreakSummary::new(desk.item(foxes));
    assert!(summary.headline().contains("86.6%"));
    assert!(summary.meaning().ends_with("The next kill is still 1%."));
    // At 30 an hour, a whole median of 69 kills and a whole mean of 100.
    let sentence = projection::sentence(desk.state(), desk.target(foxes), desk.item(foxes), desk.now).unwrap();
    assert!(sentence.ends_with("an even chance in 2.3 h, 3.3 h on average"), "{sentence}");
}

#[test]
fn slow_runs_get_an_offer_of_a_longer_cutoff_which_recomputes_their_history() {
    let (mut desk, dungeon) = Desk::farming(hunt("Dungeon", "1%"));
    for run in 0..4 {
        desk.run_at(run * 12 * 60, kill(dungeon, 1));
    }
    let advice = CutoffAdvice::new(desk.target(dungeon)).unwrap();
    assert!(advice.sentence().contains("12 minutes apart"));

    let idle_seconds = Some(advice.suggested_minutes * 60);
    desk.run(Command::EditTarget(TargetSpec { idle_seconds, ..desk.target(dungeon).spec.clone() }));
    assert_eq!(desk.target(dungeon).pace.per_hour(), Some(5.0));
    assert_eq!(CutoffAdvice::new(desk.target(dungeon)), None);
}

#[test]
fn undo_brings_a_deleted_target_back_whole() {
    let (mut desk, foxes) = Desk::farming(hunt("Foxes", "1/100"));
    for command in [kill(foxes, 7), drop_on(foxes, None), kill(foxes, 2)] {
        desk.run(command);
    }
    let before = desk.target(foxes).clone();
    desk.run(Command::EditTarget(TargetSpec { deleted: true, ..before.spec.clone() }));
    assert!(desk.state().targets().is_empty());
    desk.run(Command::Undo);
    assert_eq!(desk.state().targets(), [before]);
}

#[test]
fn only_a_drop_on_an_empty_streak_logs_a_kill() {
    let (mut desk, foxes) = Desk::farming(hunt("Foxes", "1/100"));
    for command in [kill(foxes, 3), drop_on(foxes, None), drop_on(foxes, None)] {
        desk.run(command);
    }
    assert_eq!((desk.target(foxes).kills, desk.streaks(foxes)), (4, vec![3, 1, 0]));
}

#[test]
fn a_counter_at_its_limit_still_gives_readable_lines() {
    let (mut desk, foxes) = Desk::farming(hunt("Foxes", "1/100"));
    desk.absorb(vec![Transaction {
        counter: (1 << 53) - 1,
        ..desk.ledger.next_transaction(action(ActionKind::Edit, Vec::new()), at(0))
    }]);
    desk.run(kill(foxes, 1));
    assert!(desk.lines().iter().all(|transaction| transaction.check().is_ok()));
    assert_eq!(desk.target(foxes).kills, 1);
}

#[test]
fn with_no_target_chosen_the_one_killed_last_is_active() {
    let (mut desk, foxes) = Desk::farming(hunt("Foxes", "1%"));
    let [whelps, _] = ["Whelps", "Pirates"].map(|name| desk.add(hunt(name, "1%")));
    assert_eq!(desk.state().active_target(None, |_| true).unwrap().id(), foxes);
    desk.run_at(0, kill(foxes, 1));
    desk.run_at(10, kill(whelps, 1));
    assert_eq!(
        [None, Some(foxes)].map(|chosen| desk.state().active_target(chosen, |_| true).unwrap().id()),
        [whelps, foxes]
    );
}

#[test]
fn a_kill_past_the_highest_total_is_refused() {
    let (mut desk, foxes) = Desk::farming(NewHunt { kills: 999_999_999_999_999, ..hunt("Foxes", "1%") });
    desk.run(kill(foxes, 1));
    assert!(matches!(desk.attempt(kill(foxes, 1)), Err(Refusal::OutOfRange { .. })));
}
