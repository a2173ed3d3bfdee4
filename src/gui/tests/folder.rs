//! Choosing another data folder.

use super::rig::Pc;
use crate::app::{App, ThisPc};
use crate::gui::dialogs::chosen_switch;

#[test]
fn the_history_moves_to_a_typed_folder() {
    let pc = Pc::farming("Foxes", "1%", 12);
    let mut window = pc.open();
    window.click("Settings");
    window.click("Your data");
    window.click("Change the folder…");
    window.fill("Folder", pc.path("data").to_str().unwrap());
    window.shows(&["That is the folder in use"]);
    window.fill("Folder", pc.path("synced").to_str().unwrap());
    window.click("Move my history there");
    let switch = loop {
        match chosen_switch(&window.harness.ctx) {
            Some(switch) => break switch,
            None => window.harness.step(),
        }
        window.lacks("stays in its folder");
    };
    drop(window);

    let this_pc = ThisPc::in_home(&pc.path("user"), "desktop");
    switch.finish(&this_pc).unwrap();
    let app = App::open(this_pc.locate(None).unwrap(), pc.clock());
    assert_eq!(app.store.folder().root(), pc.path("synced"));
    assert_eq!(app.ledger().state().target_named("Foxes").unwrap().kills, 12);
}
