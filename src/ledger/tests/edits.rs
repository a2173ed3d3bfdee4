use super::*;

/// Kills at 0, 60 and 120 seconds, a drop on the third, and a second session of two kills.
fn two_sessions() -> (Desk, Id) {
    let (mut desk, foxes) = Desk::farming(hunt("Foxes", "1/100"));
    for second in [0, 60, 120] {
        desk.run_at(second, kill(foxes, 1));
    }
    desk.run_at(130, drop_on(foxes, None));
    for second in [5000, 5030] {
        desk.run_at(second, kill(foxes, 1));
    }
    (desk, foxes)
}

fn move_to(target: Id, pick: KillPick, destination: Id) -> Command {
    Command::EditKills { target, pick, change: KillChange { target: Some(destination), ..KillChange::default() } }
}

fn redate(target: Id, pick: KillPick, second: i64) -> Command {
    Command::EditKills { target, pick, change: KillChange { start: Some(at(second)), ..KillChange::default() } }
}

fn move_drop(desk: &Desk, target: Id, index: usize, place: DropPlace) -> Command {
    let item = desk.item(target);
    Command::MoveDrop { target, drop: item.drops[index].event.unwrap(), item: item.id(), place }
}

#[test]
fn setting_the_total_leaves_farm_time_and_pace_alone() {
    for (total, streak) in [(271, 268), (4, 1), (3, 0)] {
        let (mut desk, foxes) = two_sessions();
        desk.run(Command::SetTotal { target: foxes, total });
        let target = desk.target(foxes);
        assert_eq!((target.farm_millis, target.pace.per_hour()), (150_000, Some(72.0)));
        desk.run(kill(foxes, 1));
        assert_eq!((desk.target(foxes).kills, desk.streaks(foxes)), (total + 1, vec![3, streak + 1]));
    }
}

#[test]
fn a_session_added_by_hand_has_its_kills_and_its_length() {
    for kills in [61, 100_000] {
        let (mut desk, foxes) = Desk::farming(hunt("Foxes", "1/100"));
        desk.run(Command::AddSession { target: foxes, start: at(-3600), end: at(0), kills });
        let target = desk.target(foxes);
        assert_eq!((target.kills, target.sessions.len(), target.farm_millis), (kills.into(), 1, HOUR));
    }
}

#[test]
fn a_deleted_kill_leaves_its_drop_and_a_deleted_session_takes_it() {
    let (mut desk, foxes) = two_sessions();
    desk.run(Command::DeleteKills { target: foxes, pick: desk.nth_kill(foxes, 2) });
    assert_eq!((desk.streaks(foxes), desk.item(foxes).drops[0].time()), (vec![2, 2], Some(at(60))));
    desk.run(Command::DeleteKills { target: foxes, pick: KillPick::Session(at(0)) });
    assert_eq!(desk.streaks(foxes), [2]);
}

#[test]
fn a_session_takes_its_drop_to_another_day_or_target() {
    let (mut desk, foxes) = two_sessions();
    desk.run(redate(foxes, KillPick::Session(at(0)), 9000));
    assert_eq!((desk.streaks(foxes), desk.item(foxes).drops[0].time()), (vec![5, 0], Some(at(9120))));

    let whelps = desk.add(hunt("Whelps", "1/1000"));
    desk.run(move_to(foxes, KillPick::Session(at(9000)), whelps));
    assert_eq!((desk.streaks(foxes), desk.streaks(whelps)), (vec![2], vec![3, 0]));
}

#[test]
fn a_drop_stays_on_a_redated_kill_that_was_logged_after_it() {
    let (mut desk, foxes) = two_sessions();
    desk.run(Command::Kill {
        target: foxes,
        count: 1,
        at: Some(at(125)),
        who: Who::Unnamed,
        difficulty: None,
        force: false,
    });
    desk.run(redate(foxes, desk.nth_kill(foxes, 3), 200));
    assert_eq!((desk.streaks(foxes), desk.item(foxes).drops[0].time()), (vec![4, 2], Some(at(200))));
}

#[test]
fn a_kill_from_a_combat_log_survives_a_move_there_and_back() {
    let (mut desk, foxes) = Desk::farming(hunt("Foxes", "1/100"));
    let whelps = desk.add(hunt("Whelps", "1/1000"));
    desk.log(vec![logged(foxes, 0)]);
    desk.run(move_to(foxes, desk.nth_kill(foxes, 0), whelps));
    desk.run(move_to(whelps, desk.nth_kill(whelps, 0), foxes));
    desk.log(vec![logged(foxes, 0)]);
    assert_eq!((desk.target(foxes).kills, desk.target(whelps).kills), (1, 0));
}

#[test]
fn a_drop_can_be_put_on_any_kill_of_its_streak() {
    let (mut desk, foxes) = two_sessions();
    for (place, streaks) in [
        (DropPlace::Kill(1), [1, 4]),
        (DropPlace::Kill(5), [5, 0]),
        (DropPlace::Time(at(70)), [2, 3]),
        (DropPlace::NewKill, [6, 0]),
    ] {
        desk.run(move_drop(&desk, foxes, 0, place));
        assert_eq!(desk.streaks(foxes), streaks);
    }
    let too_far = move_drop(&desk, foxes, 0, DropPlace::Kill(7));
    assert_eq!(desk.attempt(too_far), Err(Refusal::NotInStreak { on: 7, streak: 6 }));
}

#[test]
fn moving_one_drop_of_a_ten_pull_leaves_the_other_on_its_pull() {
    let (mut desk, banner) = Desk::farming(hunt("Banner", "1%"));
    for command in [kill(banner, 10), drop_on(banner, Some(3)), drop_on(banner, Some(4))] {
        desk.run(command);
    }
    desk.run(move_drop(&desk, banner, 0, DropPlace::Kill(5)));
    assert_eq!(desk.streaks(banner), [5, 2, 3]);
    // The streak around the first drop ends where the second fell.
    let past_the_second = move_drop(&desk, banner, 0, DropPlace::Kill(9));
    assert_eq!(desk.attempt(past_the_second), Err(Refusal::NotInStreak { on: 9, streak: 7 }));
}

#[test]
fn a_drop_moved_between_two_others_changes_only_its_own_streak_and_the_next() {
    let (mut desk, foxes) = Desk::farming(hunt("Foxes", "1%"));
    for (second, count) in [(0, 4), (10, 6), (20, 10)] {
        desk.run_at(second, kill(foxes, count));
        desk.run(drop_on(foxes, None));
    }
    desk.run(move_drop(&desk, foxes, 1, DropPlace::Kill(9)));
    assert_eq!(desk.streaks(foxes), [4, 9, 7, 0]);
}

#[test]
fn a_note_can_be_rewritten_and_deleted() {
    let (mut desk, foxes) = two_sessions();
    let note = |text: &str, replacing| Command::Note { target: foxes, at: at(10), text: text.to_owned(), replacing };
    desk.run(note("crowded", None));
    let marker = desk.target(foxes).notes().next().unwrap().0;
    desk.run(note(" empty ", Some(marker)));
    assert!(desk.target(foxes).notes().map(|(_, note)| note.text.as_str()).eq(["empty"]));
    desk.run(Command::DeleteMarker(marker));
    assert_eq!(desk.attempt(note("again", Some(marker))), Err(Refusal::Gone("note")));
}

#[test]
fn a_drop_moves_to_another_targets_hunt() {
    let (mut desk, foxes) = two_sessions();
    let whelps = desk.add(hunt("Whelps", "1/1000"));
    for second in [100, 200] {
        desk.run(Command::AddSession { target: whelps, start: at(second), end: at(second), kills: 4 });
    }
    let (drop, item) = (desk.item(foxes).drops[0].event.unwrap(), desk.item(whelps).id());
    desk.run(Command::MoveDrop { target: whelps, drop, item, place: DropPlace::Same });
    assert_eq!((desk.streaks(foxes), desk.streaks(whelps)), (vec![5], vec![4, 4]));
    desk.run(Command::Undo);
    assert_eq!((desk.streaks(foxes), desk.streaks(whelps)), (vec![3, 2], vec![8]));
}
