use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::*;
use crate::journal::Refusal;

const PATIENCE: Duration = Duration::from_secs(60);

fn signals(window: &Service) -> mpsc::Receiver<Signal> {
    let (sender, receiver) = mpsc::channel();
    window.handle().listen(move |signal, _| sender.send(signal).unwrap_or_default());
    receiver
}

#[test]
fn a_kill_is_on_disk_when_its_tick_plays() {
    let home = Home::with_kills(&[]);
    let window = home.window();
    let signals = signals(&window);
    for presses in 1..=3 {
        window.handle().press(HotkeyAction::Kill);
        while signals.recv_timeout(PATIENCE).unwrap() != Signal::KillSaved {}
        assert_eq!(home.saved_kills(), presses);
    }
}

#[test]
fn presses_made_while_the_history_loads_all_count() {
    let home = Home::with_kills(&[10]);
    let window = Service::start(home.folder("desktop"), home.clock());
    press(&window, &[HotkeyAction::Kill, HotkeyAction::Kill, HotkeyAction::Undo, HotkeyAction::KillBatch]);
    drop(window);
    assert_eq!(home.saved_kills(), 16);
}

#[test]
fn another_programs_kill_shows_unasked() {
    let home = Home::with_kills(&[]);
    let window = home.window();
    let signals = signals(&window);
    home.kill(3);
    assert_eq!((signals.recv_timeout(PATIENCE), kills(&window.handle().ledger())), (Ok(Signal::Changed), 3));
}

#[test]
fn eight_writers_beside_a_window_lose_and_double_nothing() {
    let home = Home::with_kills(&[]);
    let window = home.window();
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| (0..10).for_each(|_| home.kill(1)));
        }
        (0..40).for_each(|_| window.handle().press(HotkeyAction::Kill));
    });
    assert_eq!((shown_kills(&window), shown_faults(&window), home.saved_kills()), (120, vec![], 120));
    let counters: Vec<u64> =
        home.open().ledger().history().lines().iter().map(|transaction| transaction.counter).collect();
    assert_eq!(counters, Vec::from_iter(counters[0]..counters[0] + 121));
}

#[test]
fn a_second_window_does_not_start_and_raises_the_first() {
    let home = Home::with_kills(&[]);
    let first = WindowLock::take(&home.folder("desktop")).unwrap();
    let window = home.window();
    let signals = signals(&window);
    assert!(WindowLock::take(&home.folder("desktop")).is_none());
    assert_eq!(signals.recv_timeout(PATIENCE), Ok(Signal::Raise));
    assert!(WindowLock::take(&home.folder("laptop")).is_some());
    drop(first);
    assert!(WindowLock::take(&home.folder("desktop")).is_some());
}

#[test]
fn a_press_goes_to_the_target_that_was_active_then() {
    let home = Home::with_kills(&[]);
    home.open().execute(Command::Add(hunt("Whelps", "1%"))).unwrap();
    let window = home.window();
    press(&window, &[HotkeyAction::Kill, HotkeyAction::NextTarget, HotkeyAction::KillBatch]);
    window.handle().settle_fully();
    assert!(window.handle().ledger().state().targets().iter().map(|target| target.kills).eq([1, 5]));
}

#[test]
fn each_caller_gets_its_own_replies_and_a_refusal_holds_nothing_up() {
    let home = Home::with_kills(&[]);
    let window = home.window();
    let [(one, to_one), (other, to_other)] = [(); 2].map(|()| window.handle().with_replies());
    one.submit(Command::Redo);
    other.press(HotkeyAction::NextTarget);
    one.submit(kill(home.foxes, 1));
    one.settle_fully();
    let [to_one, to_other] = [to_one, to_other].map(|replies| Vec::from_iter(replies.try_iter()));
    assert!(matches!(to_one[..], [Err(SubmitError::Refused(Refusal::NothingToRedo)), Ok(Done::Saved(_))]));
    assert!(matches!(to_other[..], [Ok(Done::Switched)]), "{to_other:?}");
}

#[test]
fn clock_jumps_lose_no_kill_and_add_no_time() {
    let home = Home::with_kills(&[]);
    let window = home.window();
    for second in [0, 30, 60 - 3600, 90 - 3600, 365 * DAY_IN_SECONDS, 150] {
        home.set_clock(second);
        window.handle().press(HotkeyAction::Kill);
    }
    drop(window);
    let foxes = home.open().ledger().state().targets()[0].clone();
    assert_eq!((foxes.kills, foxes.sessions.len(), foxes.farm_millis), (6, 3, 180_000));
}

#[test]
fn a_second_press_of_the_drop_key_counts_only_after_a_kill_or_half_a_minute() {
    let home = Home::with_kills(&[57]);
    let window = home.window();
    let (handle, replies) = window.handle().with_replies();
    let drops_after = |second: i64, keys: &[HotkeyAction]| {
        home.set_clock(second);
        keys.iter().for_each(|key| handle.press(*key));
        handle.settle_fully();
        Vec::from_iter(home.open().ledger().state().targets()[0].drops().map(|(_, drop)| drop.kills))
    };
    assert_eq!(drops_after(100, &[HotkeyAction::Drop; 2]), [57]);
    assert!(matches!(replies.try_iter().last(), Some(Err(SubmitError::RepeatedDrop { .. }))));
    assert_eq!((drops_after(129, &[HotkeyAction::Drop]), home.saved_kills()), (vec![57], 57));
    assert_eq!(drops_after(130, &[HotkeyAction::Drop]), [57, 1]);
    assert_eq!(drops_after(131, &[HotkeyAction::KillBatch, HotkeyAction::Drop]), [57, 1, 5]);
    assert_eq!(drops_after(132, &[HotkeyAction::Undo, HotkeyAction::Kill, HotkeyAction::Drop]), [57, 1, 6]);
}
