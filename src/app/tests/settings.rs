use super::*;
use crate::journal::Region;
use crate::model::NewCharacter;

fn write_settings(home: &Home, content: &[u8]) {
    fs::create_dir_all(home.path("settings")).unwrap();
    fs::write(home.path("settings/desktop.json"), content).unwrap();
}

fn set_batch(window: &Service, batch: u32) {
    let before = window.handle().settings();
    let mut edited = before.clone();
    edited.batch = batch;
    window.handle().update_settings(&before, edited);
    window.handle().settle_fully();
}

#[test]
fn broken_settings_are_told_and_set_aside_and_stop_no_kill() {
    for broken in [&b""[..], b"{\"batch\": 7", b"[]", b"{\"batch\": \"seven\"}", b"\0\0\0", b"{\"\xff\": 1}"] {
        let home = Home::with_kills(&[]);
        write_settings(&home, broken);
        let window = home.window();
        window.handle().press(HotkeyAction::KillBatch);
        assert!(matches!(shown_faults(&window)[..], [Fault::BrokenSettings(_)]));
        assert_eq!(home.saved_kills(), 5);

        set_batch(&window, 9);
        assert_eq!(fs::read(home.path("settings/desktop.broken")).unwrap(), broken);
        assert_eq!(home.open().settings().batch, 9);
    }
}

#[test]
fn settings_edited_by_hand_or_by_a_newer_version_are_read() {
    let home = Home::with_kills(&[]);
    write_settings(&home, "\u{feff}{\r\n\"text_scale\": 1e30, \"batch\": 0, \"theme\": [\"moss\"]}\r\n".as_bytes());
    let window = home.window();
    assert_eq!((window.handle().settings().text_scale, window.handle().settings().batch), (2.0, 2));
    assert_eq!(shown_faults(&window), []);
}

#[test]
fn a_key_that_old_settings_leave_out_keeps_its_old_default_once_they_are_saved_anew() {
    for (version, batch_key, drop_key) in
        [("", "F8", "Ctrl+F10"), ("\"v\": 1,", "F8", "Ctrl+F10"), ("\"v\": 2,", "F6", "Ctrl+F11")]
    {
        let home = Home::with_kills(&[]);
        write_settings(&home, format!(r#"{{ {version} "hotkeys": {{"undo": "F2"}} }}"#).as_bytes());
        set_batch(&home.window(), 9);
        assert!(fs::read_to_string(home.path("settings/desktop.json")).unwrap().contains("\"v\": 2"));
        let keys = home.open().settings().hotkeys;
        assert_eq!([keys.kill, keys.kill_batch, keys.drop, keys.undo], ["F7", batch_key, drop_key, "F2"]);
    }
}

#[test]
fn a_first_character_takes_the_games_region_and_a_later_one_the_firsts() {
    let home = Home::with_kills(&[]);
    fs::create_dir_all(home.path("game/_retail_/WTF")).unwrap();
    let mut app = home.open();
    app.change_settings(|settings| settings.game_folder = Some(home.path("game"))).unwrap();
    for (name, portal) in [("Main", "EU"), ("Alt", "KR")] {
        fs::write(home.path("game/_retail_/WTF/Config.wtf"), format!("SET portal \"{portal}\"\n")).unwrap();
        let character = NewCharacter { name: name.to_owned(), ..NewCharacter::default() };
        app.execute(Command::AddCharacters(vec![character])).unwrap();
        assert_eq!(app.ledger().state().character_named(name).unwrap().spec.region, Region::Eu);
    }
}

#[test]
fn settings_that_could_not_be_saved_are_saved_once_they_can() {
    let home = Home::with_kills(&[]);
    let window = home.window();
    fs::write(home.path("settings"), "").unwrap();
    set_batch(&window, 9);
    assert!(matches!(shown_faults(&window)[..], [Fault::NotWritten(_)]));
    fs::remove_file(home.path("settings")).unwrap();
    assert_eq!((shown_faults(&window), home.open().settings().batch), (vec![], 9));
}

#[test]
fn settings_that_cannot_be_read_for_a_while_are_kept_and_come_back() {
    let home = Home::with_kills(&[]);
    let file = home.path("settings/desktop.json");
    fs::create_dir_all(&file).unwrap();
    fs::create_dir_all(home.path("follow")).unwrap();
    fs::write(home.path("follow/desktop.json"), "{}").unwrap();
    let (window, command) = (home.window(), home.open());
    drop(Follower::start(window.handle().clone()));
    set_batch(&window, 9);
    window.handle().submit(Action::DismissDamage);
    assert!(matches!(shown_faults(&window)[..], [Fault::UnreadSettings(_)]));
    assert!(file.is_dir() && home.path("follow/desktop.json").exists());
    drop(window);

    let window = home.window();
    set_batch(&window, 9);
    fs::create_dir(home.path("online")).unwrap();
    fs::write(home.path("online/desktop.json"), r#"{"v": 2, "hotkeys": {"kill": "F2"}}"#).unwrap();
    fs::remove_dir(&file).unwrap();
    window.handle().settle();
    fs::rename(home.path("online/desktop.json"), &file).unwrap();
    assert!(command.change_settings(|settings| settings.sounds = false).is_err());
    assert_eq!(shown_faults(&window), []);
    let saved = home.open().settings();
    assert_eq!((saved.hotkeys.kill.as_str(), saved.batch, saved.sounds), ("F2", 9, true));
    assert!(!window.handle().settings().are_unread && !home.path("settings/desktop.broken").exists());
}
