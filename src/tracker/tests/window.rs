use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::*;
use crate::ledger::Refusal;

const PATIENCE: Duration = Duration::from_secs(60);

fn signals(window: &Service) -> mpsc::Receiver<Signal> {
    let (sender, receiver) = mpsc::channel();
    window.remote().listen(move |signal, _| sender.send(signal).unwrap_or_default());
    receiver
}

#[test]
fn a_kill_is_on_disk_when_its_tick_plays() {
    let home = Home::with_kills(&[]);
    let window = home.window();
    let signals = signals(&window);
    for presses in 1..=3 {
        window.remote().press(Quick::Kill);
        while signals.recv_timeout(PATIENCE).unwrap() != Signal::KillSaved {}
        assert_eq!(home.saved_kills(), presses);
    }
}

#[test]
fn presses_made_while_the_history_loads_all_count() {
    let home = Home::with_kills(&[10]);
    let window = Service::start(home.folder("desktop"), home.clock());
    press(&window, &[Quick::Kill, Quick::Kill, Quick::Undo, Quick::KillBatch]);
    drop(window);
    assert_eq!(home.saved_kills(), 16);
}

#[test]
fn another_programs_kill_shows_unasked() {
    let home = Home::with_kills(&[]);
    let window = home.window();
    let signals = signals(&window);
    home.kill(3);
    assert_eq!((signals.recv_timeout(PATIENCE), kills(&window.remote().book())), (Ok(Signal::Changed), 3));
}

#[test]
fn eight_writers_beside_a_window_lose_and_double_nothing() {
    let home = Home::with_kills(&[]);
    let window = home.window();
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| (0..10).for_each(|_| home.kill(1)));
        }
        (0..40).for_each(|_| window.remote().press(Quick::Kill));
    });
    assert_eq!((shown_kills(&window), shown_faults(&window), home.saved_kills()), (120, vec![], 120));
    let counters: Vec<u64> = home.open().book().history().lines().iter().map(|action| action.counter).collect();
    assert_eq!(counters, Vec::from_iter(1..=121));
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
    press(&window, &[Quick::Kill, Quick::NextTarget, Quick::KillBatch]);
    window.remote().settle_fully();
    assert!(window.remote().book().ledger().targets().iter().map(|target| target.kills).eq([1, 5]));
}

#[test]
fn a_refusal_is_answered_and_holds_nothing_up() {
    let home = Home::with_kills(&[]);
    let window = home.window();
    window.remote().submit(Command::Redo);
    window.remote().submit(kill(home.foxes, 1));
    window.remote().settle_fully();
    let replies = window.remote().take_replies();
    assert!(matches!(replies[..], [Reply::Refused(Refusal::NothingToRedo), Reply::Saved(_)]), "{replies:?}");
}

#[test]
fn clock_jumps_lose_no_kill_and_add_no_time() {
    let home = Home::with_kills(&[]);
    let window = home.window();
    for second in [0, 30, 60 - 3600, 90 - 3600, 365 * DAY_IN_SECONDS, 150] {
        home.set_clock(second);
        window.remote().press(Quick::Kill);
    }
    drop(window);
    let foxes = home.open().book().ledger().targets()[0].clone();
    assert_eq!((foxes.kills, foxes.sessions.len(), foxes.farm_millis), (6, 3, 180_000));
}
