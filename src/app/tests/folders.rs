//! The PC's name, and changing to another data folder.

use super::*;

fn open(pc: &ThisPc, home: &Home) -> App {
    App::open(pc.locate(None).unwrap(), home.clock())
}

fn moving(home: &Home, to: &std::path::Path) -> Switch {
    let mut switch = Switch::new(&home.folder("desktop"), to).unwrap();
    switch.moves_history = true;
    switch
}

#[test]
fn a_pc_keeps_its_name_its_settings_and_its_undo_on_another_network() {
    let (home, user) = (Home::with_kills(&[3, 4]), TempDir::new().unwrap());
    home.open().change_settings(|settings| settings.batch = 9).unwrap();
    let root = || Some(home.root.path().to_owned());
    let at_home = ThisPc::in_home(user.path(), "Desktop.local");
    at_home.keep_name(&at_home.locate(root()).unwrap());

    let away = ThisPc::in_home(user.path(), "dhcp-17.hotel.example");
    let mut app = App::open(away.locate(root()).unwrap(), home.clock());
    app.submit(Action::UndoPress).unwrap();
    assert_eq!((app.settings().batch, home.saved_kills()), (9, 3));
}

#[test]
fn a_move_brings_the_kills_made_during_it_and_leaves_the_old_folder() {
    let (home, user) = (Home::with_kills(&[3]), TempDir::new().unwrap());
    let pc = ThisPc::in_home(user.path(), "desktop");
    home.open().back_up();
    let switch = moving(&home, &user.path().join("synced"));
    switch.prepare().unwrap();
    assert_eq!(pc.locate(None).unwrap().root(), user.path().join("data"));
    home.kill(4);
    home.open().change_settings(|settings| settings.batch = 9).unwrap();
    std::fs::write(home.folder("desktop").column_answers(), "{}").unwrap();
    switch.finish(&pc).unwrap();
    assert!(pc.locate(None).unwrap().column_answers().exists());

    let mut app = open(&pc, &home);
    let moved: u64 = kills(&app.ledger());
    assert_eq!((moved, app.settings().batch, faults(&app), app.store.backups().len()), (7, 9, vec![], 1));
    app.submit(Action::UndoPress).unwrap();
    assert_eq!((kills(&app.ledger()), home.saved_kills()), (3, 7));
}

#[test]
fn a_move_into_a_history_with_the_same_file_name_keeps_the_kills_of_both() {
    let (home, other, user) = (Home::with_kills(&[3]), Home::with_kills(&[10, 20]), TempDir::new().unwrap());
    let switch = moving(&home, other.root.path());
    switch.prepare().unwrap();
    home.kill(4);
    switch.finish(&ThisPc::in_home(user.path(), "desktop")).unwrap();
    assert_eq!(other.saved_kills(), 37);
}

#[test]
fn a_move_that_fails_switches_nothing() {
    let (home, user) = (Home::with_kills(&[3]), TempDir::new().unwrap());
    let pc = ThisPc::in_home(user.path(), "desktop");
    let switch = moving(&home, &user.path().join("synced"));
    fs::create_dir_all(user.path().join("synced/journal/desktop.jsonl")).unwrap();
    assert!(switch.finish(&pc).unwrap_err().to_string().contains("desktop.jsonl"));
    assert!(pc.folders().unwrap().is_empty());
}

#[test]
fn another_folder_starts_empty_and_is_never_made_anew_once_it_has_gone() {
    let (home, user) = (Home::with_kills(&[3]), TempDir::new().unwrap());
    let (pc, second) = (ThisPc::in_home(user.path(), "desktop"), user.path().join("second"));
    Switch::new(&home.folder("desktop"), &second).unwrap().finish(&pc).unwrap();
    assert_eq!(kills(&open(&pc, &home).ledger()), 0);
    assert_eq!(pc.folders().unwrap(), [second.as_path(), home.root.path()]);
    fs::remove_dir_all(&second).unwrap();
    assert!(pc.locate(None).unwrap_err().to_string().contains("second is not there"));
}

#[test]
fn a_folder_of_other_things_gets_a_folder_inside_and_the_present_one_is_refused() {
    let (home, user) = (Home::with_kills(&[]), TempDir::new().unwrap());
    fs::write(user.path().join("letter.txt"), "").unwrap();
    assert_eq!(moving(&home, user.path()).destination(), user.path().join("lootluck"));
    for refused in [home.path(""), home.path("new/inside"), user.path().join("letter.txt")] {
        assert!(Switch::new(&home.folder("desktop"), &refused).is_err(), "{refused:?}");
    }
}
