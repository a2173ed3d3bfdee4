//! Difficulties, hunts that share a boss, and merged targets.

use super::*;
use crate::journal::Entity;

fn ids(numbers: &[u16]) -> Vec<Difficulty> {
    numbers.iter().map(|number| Difficulty::new(*number).unwrap()).collect()
}

fn kill_on(target: Id, difficulty: u16) -> Command {
    Command::Kill {
        target,
        count: 1,
        at: None,
        who: Who::Unnamed,
        difficulty: Difficulty::new(difficulty),
        force: false,
    }
}

/// A boss with an item that always drops, and one that drops only on `only`.
fn boss(per_difficulty: bool, difficulties: &[u16], only: u16) -> (Desk, Id) {
    let lockout = Some(Lockout { per_difficulty, difficulties: ids(difficulties), ..Lockout::weekly() });
    let (mut desk, target) = Desk::farming(NewHunt { lockout, ..hunt("Boss", "1%") });
    desk.add(NewHunt { item: Some("Rare".to_owned()), difficulties: ids(&[only]), ..hunt("Boss", "1%") });
    desk.run(character("Main", Region::Us));
    (desk, target)
}

fn streaks(desk: &Desk, target: Id) -> Vec<u64> {
    desk.target(target).items.iter().map(|item| item.streak).collect()
}

#[test]
fn a_kill_on_the_wrong_difficulty_is_no_attempt_but_spends_a_shared_lockout() {
    let (mut desk, target) = boss(false, &[6, 5, 4, 3], 6);
    desk.run(kill_on(target, 4));
    assert_eq!(streaks(&desk, target), [1, 0]);
    assert!(matches!(desk.attempt(kill_on(target, 6)), Err(Refusal::Locked { .. })));
    assert!(desk.state().locks(desk.target(target), at(0)).unwrap().ready.is_empty());
    // Raid Finder is not among those that share it.
    desk.run(kill_on(target, 7));
}

#[test]
fn separate_lockouts_give_an_attempt_for_each_difficulty_that_an_item_drops_on() {
    let (mut desk, target) = boss(true, &[14, 15, 16], 16);
    let left = |desk: &Desk| {
        let boss = desk.target(target);
        boss.items
            .iter()
            .map(|item| desk.state().item_locks(boss, item, at(0)).unwrap().attempts_left)
            .collect::<Vec<_>>()
    };
    assert_eq!(left(&desk), [3, 1]);
    let runs = desk.state().runs(&[desk.target(target)], at(0));
    assert_eq!(runs.iter().map(|run| run.difficulty.unwrap().get()).collect::<Vec<_>>(), [16, 14, 15]);
    desk.run(kill_on(target, 16));
    desk.run(kill_on(target, 14));
    assert!(desk.attempt(kill_on(target, 16)).is_err());
    assert_eq!((left(&desk), streaks(&desk, target)), (vec![1, 0], vec![2, 1]));
}

#[test]
fn a_drop_belongs_to_the_latest_kill_that_could_drop_it() {
    let (mut desk, target) = boss(true, &[14, 16], 16);
    desk.run_at(0, kill_on(target, 16));
    desk.run_at(900, kill_on(target, 14));
    let item = Some(desk.target(target).items[1].id());
    desk.run(Command::Drop { target, item, on: None, at: None, who: Who::Unnamed });
    assert_eq!(desk.target(target).items[1].drops[0].time(), Some(at(0)));
}

#[test]
fn the_hunts_of_one_boss_share_its_target_its_kills_and_its_lockout() {
    let mut desk = Desk::new("desktop");
    let [boss, same] =
        ["Drake", "Handmaiden"].map(|name| desk.add(NewHunt { boss: Some("Deathwing".to_owned()), ..weekly(name) }));
    assert_eq!((desk.state().targets().len(), desk.state().target_named("Handmaiden").unwrap().id()), (1, boss));
    desk.run(character("Main", Region::Us));
    desk.run(kill(same, 1));
    assert!(desk.attempt(kill(boss, 1)).is_err());
    let change = KillChange { start: Some(at(-60)), ..KillChange::default() };
    desk.run(Command::EditKills { target: boss, pick: desk.nth_kill(boss, 0), change });
    assert_eq!((desk.target(boss).sessions[0].start, streaks(&desk, boss)), (at(-60), vec![1, 1]));
    desk.run(Command::DeleteKills { target: boss, pick: desk.nth_kill(boss, 0) });
    assert_eq!((desk.target(boss).kills, streaks(&desk, boss)), (0, vec![0, 0]));
}

#[test]
fn merged_hunts_add_up_and_the_old_name_still_finds_them() {
    let mut desk = Desk::new("desktop");
    let from = desk.add(NewHunt { kills: 100, ..hunt("Foxes", "1%") });
    let into = desk.add(NewHunt { kills: 30, ..hunt("Baradin Fox", "2%") });
    for (seconds, target) in [(0, from), (60, from), (9000, into), (9120, into)] {
        desk.run_at(seconds, kill(target, 1));
    }
    desk.run(drop_on(into, None));
    desk.run(Command::Merge { target: from, into });
    let [merged] = desk.state().targets() else { panic!() };
    assert_eq!((merged.name(), merged.kills, merged.farm_millis, merged.items.len()), ("Baradin Fox", 134, 180_000, 1));
    assert_eq!((desk.streaks(into), desk.item(into).rule()), (vec![134, 0], rule("2%")));
    assert_eq!(desk.state().target_named("foxes").unwrap().name(), "Baradin Fox");
    desk.run(Command::Undo);
    assert_eq!([from, into].map(|id| desk.target(id).kills), [102, 32]);
}

#[test]
fn quotes_and_spacing_find_a_target_but_never_join_two() {
    let (mut desk, straight) = Desk::farming(hunt("Al'ar the Phoenix", "1%"));
    assert_eq!(desk.state().target_named("al’ar\u{a0} the  phoenix").unwrap().id(), straight);
    assert!(matches!(desk.attempt(Command::Add(hunt("Al’ar the Phoenix", "1%"))), Err(Refusal::NameTaken { .. })));
    // Two PCs can each make one.
    let curly = Id::random();
    desk.log(vec![Event::Add(Box::new(Entity::Target(TargetSpec::new(curly, "Al’ar the Phoenix".to_owned()))))]);
    assert_eq!(
        ["Al'ar the Phoenix", "Al’ar the Phoenix"].map(|name| desk.state().target_named(name).unwrap().id()),
        [straight, curly]
    );
}
