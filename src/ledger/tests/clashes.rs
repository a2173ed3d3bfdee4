//! What two PCs did before they synced.

use super::*;

/// Both have Fox, with this many kills.
fn two_desks(kills: u32) -> (Desk, Desk, Id) {
    let (mut a, fox) = Desk::farming(hunt("Fox", "1/1000"));
    if kills > 0 {
        a.run(kill(fox, kills));
    }
    let mut b = Desk::new("laptop");
    b.absorb(a.lines());
    (a, b, fox)
}

/// Line by line, so that whatever can go without a replay does.
fn sync(a: &mut Desk, b: &mut Desk) {
    let lines = [a.lines(), b.lines()].concat();
    for desk in [&mut *a, &mut *b] {
        lines.iter().for_each(|line| desk.absorb(vec![line.clone()]));
    }
    assert_eq!(a.state(), b.state());
    assert_eq!(a.state(), a.restarted().state());
    let short = a.ledger.shortened(Time::LAST).expect("the figures are the same");
    assert_eq!(Ledger::from_short(Pc::new("desktop"), short).state().clashes(), a.state().clashes());
}

fn delete(desk: &mut Desk, target: Id) {
    desk.run(Command::EditTarget(TargetSpec { deleted: true, ..desk.target(target).spec.clone() }));
}

fn settle(desk: &mut Desk) {
    desk.run(Command::Settle(desk.state().clashes().iter().map(Clash::key).collect()));
    assert_eq!(desk.state().clashes(), []);
}

fn offered(desk: &Desk) -> Vec<String> {
    desk.state().clashes().iter().map(|clash| clash.key().split(':').next().unwrap().to_owned()).collect()
}

#[test]
fn a_deleted_target_comes_back_only_for_a_record_that_its_deletion_had_not_seen() {
    for is_seen in [true, false] {
        let (mut a, mut b, fox) = two_desks(7);
        // Earlier than the deletion by both the clock and the counter.
        b.run_at(20, kill(fox, 100));
        if is_seen {
            sync(&mut a, &mut b);
        }
        (40..50).for_each(|second| a.run_at(second, kill(fox, 1)));
        delete(&mut a, fox);
        sync(&mut a, &mut b);
        assert_eq!(a.state().target(fox).ok().map(|target| target.kills), (!is_seen).then_some(117));
        if !is_seen {
            delete(&mut a, fox);
            sync(&mut a, &mut b);
        }
        assert_eq!(b.state().targets(), []);
    }
}

#[test]
fn a_target_that_comes_back_beside_its_namesake_is_offered_a_merge() {
    let (mut a, mut b, fox) = two_desks(7);
    b.run_at(20, kill(fox, 100));
    b.run_at(30, drop_on(fox, None));
    b.run_at(60, kill(fox, 200));
    delete(&mut a, fox);
    let new = a.add(hunt("fox", "1/500"));
    a.run_at(9000, kill(new, 1));
    sync(&mut a, &mut b);
    assert_eq!((offered(&a), [fox, new].map(|id| a.target(id).kills)), (vec!["namesakes".to_owned()], [307, 1]));

    settle(&mut a);
    a.run(Command::Undo);
    assert_eq!((offered(&a).len(), a.target(new).kills), (1, 1));
    settle(&mut a);
    settle(&mut b);
    sync(&mut a, &mut b);
    assert_eq!((a.state().targets().len(), a.target(new).kills, a.streaks(new)), (1, 308, vec![107, 201]));
}

#[test]
fn targets_that_two_pcs_gave_one_name_both_stay_until_they_are_merged() {
    let (mut a, mut b, fox) = two_desks(7);
    a.run(Command::EditTarget(TargetSpec { name: "Vixen".to_owned(), ..a.target(fox).spec.clone() }));
    let vixen = b.add(NewHunt { kills: 30, ..hunt("vixen", "1/1000") });
    sync(&mut a, &mut b);
    assert_eq!((offered(&a), [fox, vixen].map(|id| a.target(id).kills)), (vec!["namesakes".to_owned()], [7, 30]));
    settle(&mut a);
    assert_eq!((a.state().targets().len(), a.streaks(vixen)), (1, vec![37]));
}

#[test]
fn merged_targets_come_back_as_one() {
    let (mut a, mut b, fox) = two_desks(7);
    let kit = a.add(hunt("Kit", "1/1000"));
    sync(&mut a, &mut b);
    a.run(Command::Merge { target: kit, into: fox });
    delete(&mut a, fox);
    b.run(kill(fox, 10));
    b.run(kill(kit, 100));
    sync(&mut a, &mut b);
    assert_eq!((b.state().targets().len(), b.target(kit).kills), (1, 117));
}

#[test]
fn a_pc_that_deletes_its_own_kills_is_offered_nothing() {
    let (mut a, mut b, fox) = two_desks(7);
    b.run(kill(fox, 10));
    a.run(kill(fox, 1));
    delete(&mut a, fox);
    delete(&mut b, fox);
    sync(&mut a, &mut b);
    assert_eq!(a.state().clashes(), []);
}

#[test]
fn a_deleted_hunt_comes_back_for_a_drop_that_its_deletion_had_not_seen() {
    let (mut a, mut b, fox) = two_desks(0);
    a.add(NewHunt { item: Some("Tail".to_owned()), ..hunt("Fox", "1%") });
    sync(&mut a, &mut b);
    let spec = a.target(fox).items[1].spec.clone();
    b.run(Command::Drop { target: fox, item: Some(spec.id), on: None, at: None, who: Who::Unnamed });
    a.run(Command::EditItem(ItemSpec { deleted: true, ..spec }, RateEdit::Keep));
    sync(&mut a, &mut b);
    assert_eq!(a.target(fox).items.iter().map(|item| item.drops.len()).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn merged_namesakes_keep_every_hunt_and_a_logged_kill_counts_once() {
    let (mut a, mut b, fox) = two_desks(0);
    b.add(NewHunt { item: Some("Tail".to_owned()), ..hunt("Fox", "1%") });
    b.log(vec![logged(fox, 1), logged(fox, 2)]);
    let item = Some(b.target(fox).items[1].id());
    b.run_at(3, Command::Drop { target: fox, item, on: None, at: None, who: Who::Unnamed });
    delete(&mut a, fox);
    let new = a.add(hunt("Fox", "1%"));
    a.log(vec![logged(new, 1)]);
    sync(&mut a, &mut b);
    settle(&mut a);
    a.log(vec![logged(new, 2)]);
    assert_eq!((a.target(new).kills, a.target(new).item_named("Tail").unwrap().drops[0].kills), (2, 2));
}

#[test]
fn one_drop_on_two_pcs_leaves_one_drop_and_one_kill_for_it() {
    // The kills that both had, those that only a had, and when each pressed.
    for (shared, own, [first, second]) in [(0, 0, [10, 15]), (40, 0, [10, 3600]), (0, 40, [10, 15]), (0, 40, [15, 10])]
    {
        let (mut a, mut b, fox) = two_desks(shared);
        if own > 0 {
            a.run(kill(fox, own));
        }
        a.run_at(first, drop_on(fox, None));
        b.run_at(second, drop_on(fox, None));
        sync(&mut a, &mut b);
        // Two drops on one kill are one drop. Where a press logged a kill of its own, only the player can tell.
        if shared == 0 {
            assert_eq!((offered(&a), a.item(fox).drops.len()), (vec!["twins".to_owned()], 2), "{own} {first}");
            settle(&mut a);
            settle(&mut b);
            sync(&mut a, &mut b);
        }
        let kills = u64::from(shared + own).max(1);
        assert_eq!((a.target(fox).kills, a.streaks(fox), offered(&a)), (kills, vec![kills, 0], vec![]));
    }
}

#[test]
fn two_real_drops_are_not_offered() {
    // The laptop had seen the first; or it farmed long enough for its own; or it was days later.
    for (is_synced, kills, second) in [(true, 1, 20), (false, 500, 3600), (false, 1, 200_000)] {
        let (mut a, mut b, fox) = two_desks(40);
        a.run_at(10, drop_on(fox, None));
        if is_synced {
            sync(&mut a, &mut b);
        }
        b.run_at(second, kill(fox, kills));
        b.run(drop_on(fox, None));
        sync(&mut a, &mut b);
        assert_eq!((offered(&a), a.item(fox).drops.len()), (vec![], 2));
    }
}

#[test]
fn kills_that_arrive_between_two_drops_end_the_offer() {
    let (mut a, mut b, fox) = two_desks(40);
    a.run_at(10, drop_on(fox, None));
    b.run_at(3600, kill(fox, 1));
    b.run(drop_on(fox, None));
    sync(&mut a, &mut b);
    assert_eq!(offered(&a), ["twins"]);
    a.run_at(
        1800,
        Command::Kill {
            target: fox,
            count: 500,
            at: Some(at(1800)),
            who: Who::Unnamed,
            difficulty: None,
            force: false,
        },
    );
    assert_eq!(a.state().clashes(), []);
}
