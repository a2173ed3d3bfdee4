//! What the command line can't show of the frozen folder. Its figures are in tests/cli/frozen.rs.

use super::*;

fn every_event() -> App {
    let root = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1/every-event");
    App::open(DataFolder::new(root, "desktop"), Clock::new(|| at(0)))
}

#[test]
fn every_field_is_read_and_written_as_it_was_frozen() {
    let root = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-3");
    let (app, mut written) = (App::open(DataFolder::new(root, "desktop"), Clock::new(|| at(0))), Vec::new());
    for line in app.ledger().history().lines() {
        crate::store::line::write(line, &mut written).unwrap();
    }
    let written = String::from_utf8(written).unwrap();
    for line in fs::read_to_string(app.store.folder().journal().join("desktop.jsonl")).unwrap().lines() {
        assert!(written.lines().any(|written| written == line), "{line}");
    }
}

#[test]
fn the_frozen_settings_and_note_are_read() {
    let app = every_event();
    let settings = app.settings();
    assert_eq!((settings.batch, settings.text_scale, settings.hotkeys.kill.as_str()), (12, 1.25, "Alt+F9"));
    assert_eq!((settings.overlay.position, settings.sounds), (Some([40.0, 60.0]), false));
    let ledger = app.ledger();
    let eggs = ledger.state().active_target(settings.active_target, |_| true).unwrap();
    assert!(eggs.notes().map(|(_, note)| note.text.as_str()).eq(["Neuer Ort:\n\"Tol Barad\" 狐"]));
}
