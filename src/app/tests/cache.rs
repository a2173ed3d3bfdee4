//! The cache changes no result, whatever state it is in.

use super::*;
use crate::journal::TargetSpec;
use crate::store::line;

const KILLS: u64 = 2400;

/// Sessions of 300 kills, long ago, and a cache of them.
fn long_history() -> Home {
    let home = Home::with_kills(&[]);
    let (app, mut bytes) = (home.open(), Vec::new());
    for number in 0..KILLS {
        let time = at(11 * number as i64 + number as i64 / 300 * 3600);
        let press = app.ledger().decide(&kill(home.foxes, 1), time).unwrap();
        let mut line = app.ledger().next_transaction(press, time);
        line.counter += number;
        line::write(&line, &mut bytes).unwrap();
    }
    home.append(&bytes);
    home.set_clock(30 * DAY_IN_SECONDS);
    home.open().back_up();
    home
}

fn quickly(home: &Home) -> App {
    App::open_quickly(home.folder("desktop"), home.clock())
}

fn figures(app: &App) -> (serde_json::Value, Vec<Damage>) {
    let ledger = app.ledger();
    let status = |target| crate::report::status::TargetStatus::new(ledger.state(), target, app.now());
    (serde_json::to_value(ledger.state().targets().iter().map(status).collect::<Vec<_>>()).unwrap(), app.damage())
}

#[test]
fn kills_drops_and_undos_need_only_the_short_history_and_edits_load_the_rest() {
    let home = long_history();
    assert!(quickly(&home).ledger().history().lines().len() < 130);
    for hotkey in [HotkeyAction::Kill, HotkeyAction::Drop, HotkeyAction::KillBatch, HotkeyAction::Undo] {
        let mut app = quickly(&home);
        app.submit(hotkey.action(&app.settings())).unwrap();
        app.back_up();
        assert!(!app.ledger().is_whole());
        assert_eq!(figures(&app), figures(&home.open()));
    }
    assert_eq!(home.saved_kills(), KILLS + 1);
    let spec = TargetSpec { idle_seconds: Some(10), ..home.open().ledger().state().targets()[0].spec.clone() };
    let long_ago = Command::Kill {
        target: home.foxes,
        count: 1,
        at: Some(at(16)),
        who: crate::commands::Who::Unnamed,
        difficulty: None,
        force: false,
    };
    for command in [long_ago, Command::EditTarget(spec)] {
        let mut app = quickly(&home);
        app.execute(command).unwrap();
        assert!(app.ledger().is_whole());
        assert_eq!(figures(&quickly(&home)), figures(&app));
        app.back_up();
    }
}

#[test]
fn a_cache_with_a_right_checksum_and_an_impossible_number_is_not_used() {
    let home = long_history();
    let path = home.path("cache/desktop.history");
    let text = String::from_utf8(fs::read(&path).unwrap().split_off(4)).unwrap();
    for (right, wrong, is_used) in [
        ("\"n\":", "\"n\":", true),
        ("\"n\":", "\"n\":99999", false),
        ("\"count\":600", "\"count\":4294967295", false),
        ("\"counter\":", "\"counter\":99999", false),
    ] {
        assert!(text.contains(right));
        let content = text.replacen(right, wrong, 1).into_bytes();
        fs::write(&path, [&crc32fast::hash(&content).to_le_bytes(), &content[..]].concat()).unwrap();
        assert_eq!(quickly(&home).ledger().is_whole(), !is_used, "{wrong}");
    }
}

#[test]
fn a_stale_cut_or_foreign_cache_changes_no_result() {
    let (home, other) = (long_history(), long_history());
    let (cache, journal) = (home.path("cache/desktop.history"), home.bytes());
    let whole = fs::read(&cache).unwrap();
    let flipped = whole.iter().enumerate().map(|(index, byte)| byte ^ u8::from(index == whole.len() / 2)).collect();
    let true_figures = figures(&home.open());
    for content in
        [Vec::new(), whole[..whole.len() - 1].to_vec(), flipped, fs::read(other.path("cache/desktop.history")).unwrap()]
    {
        fs::write(&cache, content).unwrap();
        assert_eq!(figures(&quickly(&home)), true_figures);
    }
    fs::write(&cache, whole).unwrap();
    let text = String::from_utf8(journal.clone()).unwrap();
    let edited = text.replacen(&format!("\"at\":{}", at(11).millis()), &format!("\"at\":{}", at(-999).millis()), 1);
    for content in [edited.into_bytes(), journal[..journal.len() / 2].to_vec(), Vec::new()] {
        fs::write(home.journal(), content).unwrap();
        assert_eq!(figures(&quickly(&home)), figures(&home.open()));
        assert_ne!(figures(&quickly(&home)), true_figures);
    }
}

#[test]
fn old_lines_from_another_pc_load_the_whole_history() {
    let home = long_history();
    let window = home.window();
    assert!(!window.handle().ledger().is_whole());
    fs::write(home.path("journal/desktop (conflicted copy).jsonl"), home.bytes()).unwrap();
    assert_eq!((shown_kills(&window), kills(&quickly(&home).ledger())), (KILLS, KILLS));
}

#[test]
fn a_window_on_the_short_history_writes_back_new_lines_and_reports_the_old_ones() {
    let home = long_history();
    let window = home.window();
    press(&window, &[HotkeyAction::KillBatch]);
    window.handle().settle_fully();
    fs::write(home.journal(), home.lines()[..1001].concat()).unwrap();
    assert!(matches!(shown_faults(&window)[..], [Fault::Missing { transactions: 1400, .. }, Fault::WrittenBack(1)]));
    window.handle().submit(Action::Restore);
    assert_eq!((shown_kills(&window), home.saved_kills()), (KILLS + 5, KILLS + 5));
}

#[test]
fn clashes_are_found_and_settled_from_the_short_history() {
    let home = long_history();
    let (mut laptop, drop) = (App::open(home.folder("laptop"), home.clock()), HotkeyAction::Drop);
    let apart = |on_desktop: &dyn Fn(), on_laptop: &mut dyn FnMut()| {
        let shared = home.bytes();
        on_desktop();
        let ahead = home.bytes();
        fs::write(home.journal(), shared).unwrap();
        on_laptop();
        fs::write(home.journal(), ahead).unwrap();
    };
    let press = |app: &mut App| app.submit(drop.action(&app.settings())).map(|_| ()).unwrap();
    apart(&|| press(&mut quickly(&home)), &mut || {
        home.set_clock(30 * DAY_IN_SECONDS + 60);
        laptop.execute(kill(home.foxes, 1)).unwrap();
        press(&mut laptop);
    });
    let settle = || {
        let mut app = quickly(&home);
        assert!(!app.ledger().is_whole());
        let keys: Vec<String> = app.ledger().state().clashes().iter().map(|clash| clash.key()).collect();
        assert_eq!(keys.len(), 1);
        app.execute(Command::Settle(keys)).unwrap();
    };
    settle();
    assert_eq!(home.open().ledger().state().targets()[0].drops().count(), 1);

    let add_again = || {
        let spec = TargetSpec { deleted: true, ..home.open().ledger().state().targets()[0].spec.clone() };
        home.open().execute(Command::EditTarget(spec)).unwrap();
        home.open().execute(Command::Add(hunt("Foxes", "1%"))).unwrap();
    };
    let mut laptop = App::open(home.folder("laptop"), home.clock());
    apart(&add_again, &mut || _ = laptop.execute(kill(home.foxes, 300)).unwrap());
    home.open().back_up();
    settle();
    let app = quickly(&home);
    assert_eq!((app.ledger().state().targets().len(), kills(&app.ledger())), (1, KILLS + 301));
}
