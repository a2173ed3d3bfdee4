use egui::{Key, Modifiers};

use super::rig::{Pc, Window};

const NEWS: &str = "Set the total of Foxes to 12.";

fn set_the_total(pc: &Pc) -> Window<'_> {
    let mut window = pc.open();
    ["More", "Set the total…"].into_iter().for_each(|name| window.click(name));
    window.type_text("12");
    window.press(Key::Enter);
    window.shows(&[NEWS]);
    window
}

#[test]
fn a_message_goes_with_time_and_so_does_the_last_action() {
    let pc = Pc::farming("Foxes", "1%", 3);
    let mut window = set_the_total(&pc);
    pc.pass(11);
    window.settle();
    window.lacks(NEWS);
    window.shows(&["Saved ", "Undo takes back setting the total"]);
    pc.pass(300);
    window.settle();
    window.lacks("Saved ");
    window.lacks("Undo takes back");
}

#[test]
fn a_message_goes_with_its_page() {
    let pc = Pc::farming("Foxes", "1%", 3);
    let mut window = set_the_total(&pc);
    window.press_with(Modifiers::COMMAND, Key::Num5);
    window.lacks(NEWS);
}

#[test]
fn a_message_goes_with_a_change_from_outside() {
    let pc = Pc::farming("Foxes", "1%", 3);
    let mut window = set_the_total(&pc);
    pc.kill("Foxes", 1);
    window.settle();
    window.shows(&["Undo takes back 1 kill of Foxes"]);
    window.lacks(NEWS);
}
