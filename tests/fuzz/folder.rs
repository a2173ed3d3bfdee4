//! The data folder's files. Whatever opens must give its figures and take a kill.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::app::{App, Clock, DataFolder, HotkeyAction, LootTableStore, Pictures};
use crate::journal::Pc;
use crate::ledger::Ledger;
use crate::report::export::{Export, Filter, Format, Subject};
use crate::report::lengths::Lengths;
use crate::report::snapshot::Snapshot;
use crate::report::status::{RouteStatus, TargetStatus};
use crate::store::settings;
use crate::time::{Time, local};

pub(super) fn now() -> Time {
    local::parse("2027-06-15T12:00:00Z").unwrap()
}

/// A scratch folder with one file.
pub(super) fn holding(name: &str, bytes: &[u8]) -> (TempDir, DataFolder) {
    let root = TempDir::new().unwrap();
    let (path, folder) = (root.path().join(name), DataFolder::new(root.path().to_owned(), "desktop"));
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
    (root, folder)
}

pub(super) fn ledger_of(journal: &[u8]) -> Ledger {
    let (_root, folder) = holding("journal/desktop.jsonl", journal);
    let lines = App::open(folder, Clock::new(now)).ledger().history().lines().to_vec();
    Ledger::with_lines(Pc::new("desktop"), lines)
}

pub(super) fn exported(ledger: &Ledger, subject: Subject, format: Format) -> Vec<u8> {
    let table: Value = serde_json::from_str(include_str!("../fixtures/loot-table-v1.json")).unwrap();
    let mut bytes = Vec::new();
    Export::new(ledger, subject, format, Filter::default(), &[table]).unwrap().write_stream(&mut bytes).unwrap();
    bytes
}

pub(super) fn show(ledger: &Ledger) {
    let state = ledger.state();
    for target in state.targets() {
        TargetStatus::new(state, target, now());
        target.items.iter().for_each(|item| drop(Snapshot::new(state, target, item, now())));
    }
    state.routes().iter().for_each(|route| drop(RouteStatus::new(state, route, &Lengths::learn(state, now()))));
}

fn play(mut app: App) -> bool {
    let is_undamaged = app.damage().is_empty();
    for hotkey in [HotkeyAction::Kill, HotkeyAction::Drop, HotkeyAction::Undo] {
        let _ = app.submit(hotkey.action(&app.settings()));
    }
    show(&app.ledger());
    is_undamaged
}

pub(super) fn journal(bytes: &[u8]) -> bool {
    let (_root, folder) = holding("journal/desktop.jsonl", bytes);
    let app = App::open(folder, Clock::new(now));
    app.ledger().shortened(now());
    for subject in [Subject::Sessions, Subject::Drops, Subject::Kills, Subject::Days] {
        exported(&app.ledger(), subject, Format::Json);
    }
    play(app)
}

/// With the right checksum, which the fuzzer could not guess.
pub(super) fn cache(bytes: &[u8]) -> bool {
    let (_root, folder) = holding("cache/desktop.history", &[&crc32fast::hash(bytes).to_le_bytes(), bytes].concat());
    let app = App::open_quickly(folder, Clock::new(now));
    let is_used = !app.ledger().is_whole();
    play(app) && is_used
}

/// What was read must be read again once it is saved.
pub(super) fn settings(bytes: &[u8]) -> bool {
    let (_root, folder) = holding("settings/desktop.json", bytes);
    let Ok(read) = settings::load(&folder) else { return false };
    settings::save(&folder, &read).unwrap();
    settings::load(&folder).unwrap();
    true
}

pub(super) fn loot_table(bytes: &[u8]) -> bool {
    let (_root, folder) = holding("tables/table.json", bytes);
    LootTableStore::read(&folder).tables.into_iter().any(|mut saved| saved.table.roll(3, 1).is_ok())
}

pub(super) fn picture(bytes: &[u8]) -> bool {
    let (root, folder) = holding("picture", bytes);
    let pictures = Pictures::new(&folder);
    pictures.import(&root.path().join("picture")).map(|name| pictures.read(&name, 8).unwrap()).is_ok()
}
