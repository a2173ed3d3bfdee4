use super::*;

/// A kill and a backup on each of those days.
fn play_on(home: &Home, days: impl IntoIterator<Item = i64>) {
    for day in days {
        home.set_clock(day * DAY_IN_SECONDS);
        home.kill(1);
        home.open().back_up_daily(&Settings::default());
    }
}

fn backup_days(home: &Home) -> Vec<i64> {
    home.open().backups().iter().map(|backup| backup.made.since(at(0)) / 1000 / DAY_IN_SECONDS).collect()
}

fn keep_lines(home: &Home, count: usize) {
    fs::write(home.journal(), home.lines()[..count].concat()).unwrap();
}

#[test]
fn there_is_one_backup_a_day_and_the_newest_fourteen_are_kept() {
    let home = Home::with_kills(&[]);
    Tracker::open(home.folder("laptop"), home.clock()).back_up_daily(&Settings::default());
    play_on(&home, (1..=16).chain([16]));
    assert_eq!(backup_days(&home), Vec::from_iter([0].into_iter().chain(3..=16)), "the laptop's is its own to prune");
    assert_eq!(fs::read(home.open().backups()[14].path.join("desktop.jsonl")).unwrap(), home.lines()[..17].concat());
}

#[test]
fn a_wrong_clock_neither_stops_backups_nor_prunes_the_one_just_made() {
    let home = Home::with_kills(&[]);
    play_on(&home, [365].into_iter().chain(1..=13).chain([-900]));
    assert_eq!(backup_days(&home), Vec::from_iter([-900].into_iter().chain(2..=13).chain([365])));
}

#[test]
fn nothing_is_pruned_while_there_is_damage() {
    let home = Home::with_kills(&[]);
    home.append(b"garbage\n");
    play_on(&home, 1..=16);
    assert_eq!(backup_days(&home).len(), 16);
}

#[test]
fn a_backup_with_the_only_copy_of_a_kill_or_an_unreadable_file_is_never_pruned() {
    let home = Home::with_kills(&[]);
    play_on(&home, 1..=3);
    fs::create_dir(home.open().backups()[0].path.join("laptop.jsonl")).unwrap();
    keep_lines(&home, 3);
    let mut settings = Settings::default();
    home.open().dismiss_damage(&mut settings);
    for day in 4..=18 {
        home.set_clock(day * DAY_IN_SECONDS);
        home.open().back_up_daily(&settings);
    }
    assert_eq!(backup_days(&home), Vec::from_iter([1, 3].into_iter().chain(5..=18)));
}

#[test]
fn a_loss_that_looks_sound_is_told_until_it_is_restored() {
    let home = Home::with_kills(&[1, 2, 4]);
    play_on(&home, [0]);
    keep_lines(&home, 3);
    // The journal outgrows the backup, and is backed up again.
    play_on(&home, 1..=4);

    let window = home.window();
    assert!(matches!(shown_faults(&window)[..], [Fault::Missing { actions: 2, .. }]));
    window.remote().restore();
    assert_eq!((shown_kills(&window), shown_faults(&window)), (12, vec![]));
    assert!(matches!(window.remote().take_replies()[..], [Reply::Restored(Ok(2))]));
    assert_eq!((home.saved_kills(), faults(&home.open()), home.open().restore().unwrap()), (12, vec![], 0));
}

#[test]
fn a_restore_does_not_bring_back_what_was_undone() {
    let home = Home::with_kills(&[1, 2]);
    play_on(&home, [0]);
    home.open().execute(Command::Undo).unwrap();
    let lines = home.lines();
    fs::write(home.journal(), [&lines[0][..], &lines[4]].concat()).unwrap();
    assert_eq!((home.open().restore().unwrap(), home.saved_kills()), (3, 3));
}

#[test]
fn a_backup_that_arrives_before_its_journal_is_a_loss_only_until_then() {
    let home = Home::with_kills(&[]);
    let mut laptop = Tracker::open(home.folder("laptop"), home.clock());
    laptop.execute(kill(home.foxes, 5)).unwrap();
    laptop.back_up_daily(&Settings::default());
    fs::rename(home.path("journal/laptop.jsonl"), home.path("on its way")).unwrap();
    let window = home.window();
    assert!(matches!(shown_faults(&window)[..], [Fault::Missing { actions: 1, .. }]));
    fs::rename(home.path("on its way"), home.path("journal/laptop.jsonl")).unwrap();
    assert_eq!((shown_faults(&window), shown_kills(&window)), (vec![], 5));
}

#[test]
fn a_window_backs_up_after_its_first_kill_and_again_on_closing() {
    let home = Home::with_kills(&[]);
    drop(home.window());
    assert_eq!(home.open().backups().len(), 0);
    let window = home.window();
    for second in [0, 7200] {
        home.set_clock(second);
        window.remote().press(Quick::Kill);
        window.remote().settle_fully();
        assert_eq!(home.open().backups().len(), 1);
    }
    drop(window);
    fs::remove_dir_all(home.path("journal")).unwrap();
    assert_eq!((home.open().restore().unwrap(), home.saved_kills()), (3, 2));
}

#[test]
fn a_failed_backup_is_told_and_costs_no_kill() {
    let home = Home::with_kills(&[]);
    let window = home.window();
    fs::write(home.path("backups"), "").unwrap();
    window.remote().press(Quick::Kill);
    assert!(matches!(shown_faults(&window)[..], [Fault::NotWritten(_)]));
    drop(window);
    assert_eq!(home.saved_kills(), 1);
}
