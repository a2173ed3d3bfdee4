use std::fs;

use egui::{Key, ViewportCommand, ViewportEvent, ViewportId};

use super::rig::{Pc, hunt};
use crate::app::{App, DataFolder};
use crate::commands::Command;
use crate::gui::sound::Cue;
use crate::gui::{Dialog, Flow, ViewContext};
use crate::journal::TargetSpec;
use crate::ledger::tests::kill;

#[test]
fn kills_that_the_disk_refuses_are_told_kept_and_saved_later() {
    let pc = Pc::farming("Foxes", "1%", 0);
    let mut window = pc.open();
    // A file in place of the lock folder makes every write fail, even for root.
    fs::remove_dir_all(pc.path("data/locks")).unwrap();
    fs::write(pc.path("data/locks"), "").unwrap();
    for _ in 0..3 {
        window.press(Key::Space);
        pc.pass(30);
    }
    window.shows(&["3 kills not saved: ", "0\nkills"]);
    assert_eq!(window.cues(), [Cue::Buzz; 3]);

    window.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    window.harness.step();
    assert!(
        window.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::CancelClose)
    );
    window.settle();
    window.shows(&["Not everything is saved"]);

    fs::remove_file(pc.path("data/locks")).unwrap();
    window.settle();
    window.lacks("not saved");
    let foxes = pc.saved("Foxes");
    assert_eq!((foxes.kills, foxes.farm_millis), (3, 60_000));
}

#[test]
fn a_damaged_line_is_told_and_restored_from_the_backup() {
    let pc = Pc::farming("Foxes", "1%", 0);
    pc.open().click("+5");
    let journal = pc.path("data/journal/desktop.jsonl");
    fs::write(&journal, fs::read_to_string(&journal).unwrap().replace("\"kill\"", "\0\0\0\0\0\0")).unwrap();

    let mut window = pc.open();
    window.shows(&[
        "The history is missing 5 kills of Foxes",
        "desktop.jsonl, line 2: the line is damaged",
        "0\nkills",
    ]);
    window.click("Restore from backups");
    window.shows(&["Restored 5 kills of Foxes.", "5\nkills"]);
    window.lacks("damaged");
    drop(window);
    pc.open().lacks("damaged");
}

#[test]
fn data_that_cannot_be_read_is_told_and_never_overwritten() {
    let pc = Pc::new();
    let journal = pc.path("data/journal/desktop.jsonl");
    fs::create_dir_all(pc.path("data/journal")).unwrap();
    fs::write(&journal, b"\xff\x00\xfe not a journal").unwrap();
    let mut window = pc.open();
    window.press_globally("F7");
    window.settle();
    window.shows(&["desktop.jsonl, line 1", "Not done: there is no target yet"]);
    assert_eq!(window.cues(), [Cue::Buzz]);
    window.lacks("Restore from backups");
    window.click("Dismiss");
    window.lacks("desktop.jsonl");
    assert_eq!(fs::read(&journal).unwrap(), b"\xff\x00\xfe not a journal");
}

#[test]
fn an_export_that_cannot_be_written_says_why_and_asks_again() {
    let pc = Pc::farming("Foxes", "1%", 3);
    let mut window = pc.open();
    ["History", "Export…", "Save as…"].into_iter().for_each(|name| window.click(name));
    window.fill("Path", pc.path("nowhere/sessions.csv").to_str().unwrap());
    window.click("Save");
    window.shows(&["no such file or folder"]);
    window.fill("Path", pc.path("data/journal/desktop.jsonl").to_str().unwrap());
    window.click("Replace the file");
    window.shows(&["that folder holds your history"]);
    assert_eq!(pc.saved("Foxes").kills, 3);
}

#[test]
fn a_panic_while_drawing_is_told_and_the_hotkeys_go_on() {
    struct Broken;
    impl Dialog for Broken {
        fn title(&self) -> String {
            "Broken".to_owned()
        }

        fn ui(&mut self, _: &mut egui::Ui, _: &mut ViewContext) -> Flow {
            panic!("a bug in a view")
        }
    }
    let pc = Pc::farming("Foxes", "1%", 0);
    let mut window = pc.open();
    window.harness.state_mut().main_window.open(Broken);
    window.settle();
    window.shows(&["This page can't be shown"]);
    window.press_globally("F7");
    assert_eq!(pc.saved("Foxes").kills, 1);
    window.click("Try again");
    window.shows(&["1\nkill"]);
}

#[test]
fn a_deleted_target_with_another_pcs_kills_comes_back_and_is_offered_a_merge() {
    let pc = Pc::farming("Fox", "1%", 0);
    let (old, journal) = (pc.saved("Fox").spec, pc.path("data/journal/desktop.jsonl"));
    let shared = fs::read(&journal).unwrap();
    pc.execute(Command::EditTarget(TargetSpec { deleted: true, ..old.clone() }));
    pc.execute(Command::Add(hunt("Fox", "1%")));
    pc.kill("Fox", 7);
    let ahead = fs::read(&journal).unwrap();
    fs::write(&journal, shared).unwrap();
    App::open(DataFolder::new(pc.path("data"), "laptop"), pc.clock()).execute(kill(old.id, 300)).unwrap();
    fs::write(&journal, ahead).unwrap();

    let mut window = pc.open();
    window.shows(&["Two targets are named Fox", "Fox: 300 ", "Fox: 7 "]);
    window.click("Merge them");
    window.shows(&["307\nkills"]);
    window.lacks("Two targets");
    window.service.handle().submit(Command::Undo);
    window.settle();
    window.click("Keep both");
    drop(window);
    let window = pc.open();
    window.lacks("Two targets");
    window.shows(&["Fox: 300 ", "Fox: 7 "]);
}
