//! The harness itself fails on a control with no accessible name, and on a glyph that the fonts lack.

use egui::{Key, Role};
use egui_kittest::kittest::{NodeT, Queryable};

use super::rig::{Pc, Window, hunt};
use crate::commands::{Command, NewHunt};
use crate::journal::{Lockout, Region};

/// The clicks from the Farm tab to a screen, and some text on it.
const SCREENS: &[(&[&str], &str)] = &[
    (&["On exactly this kill", "Hours"], "Chance curve"),
    (&["It dropped!"], "Keep farming"),
    (&["Kills per batch"], "+20"),
    (&["Overlay"], "Let clicks pass through it"),
    (&["Change the kill key, now F7"], "Press the key"),
    (&["More", "Share…"], "Save as PNG…"),
    (&["More", "Edit item and rate…", "Rising rate and pity"], "Certain on kill"),
    (&["More", "Edit target… Ctrl+E", "Other"], "Days per reset"),
    (&["More", "Add another item…", "More options"], "Idle cutoff"),
    (&["More", "Add kills…"], "Character"),
    (&["History", "Summary"], "Expected"),
    (&["History", "Days", "List the session's kills"], "Back"),
    (&["History", "Drops", "Edit", "At a time"], "Edit drop"),
    (&["History", "Luck"], "Attempts"),
    (&["Week", "Characters", "Reset times…"], "Weekly on"),
    (&["Week", "Menu of Main", "Edit character…"], "Realm"),
    (&["Week", "Characters", "Add many…"], "one character a line"),
    (&["Week", "+ Raid or route"], "Track Black Temple"),
    (&["Week", "+ Raid or route", "Make a route of your own…"], "New route"),
    (&["Playing anyone"], "Characters…"),
    (&["More", "Edit target… Ctrl+E", "Place, difficulties, holiday and catalogue"], "Encounter ids"),
    (&["Collection", "Mounts", "Select"], "0 selected"),
    (&["Settings", "Window"], "Ctrl+Z"),
    (&["Settings", "Game"], "use the hotkeys"),
    (&["Settings", "About"], "game-icons.net"),
    (&["Icon and colour…"], "A picture of your own…"),
];

#[track_caller]
fn assert_buttons_fit(window: &Window, width: f32) {
    let scrolls_sideways = |label: &str| ["Farm ", "Open ", "Main on"].iter().any(|start| label.starts_with(start));
    for button in window.harness.query_all_by_role(Role::Button) {
        let label = button.accesskit_node().label().unwrap_or_default();
        assert!(
            button.rect().right() <= width || scrolls_sideways(&label),
            "\"{label}\" ends at {}",
            button.rect().right()
        );
    }
}

#[test]
fn every_screen_opens_wide_and_narrow_with_long_names() {
    for width in [1080.0, 420.0] {
        let name = "Ölschleim Голубой ".repeat(11);
        let pc = Pc::farming(&name, "1/3", 2);
        pc.execute(Command::Add(NewHunt { lockout: Some(Lockout::daily()), ..hunt(&"W".repeat(200), "1%") }));
        pc.execute(Command::AddCharacters(vec![crate::model::NewCharacter {
            name: "Main".to_owned(),
            region: Some(Region::Eu),
            ..Default::default()
        }]));
        pc.kill(&name, 1);
        pc.pass(90);
        pc.kill(&name, 1);
        let mut window = pc.open_sized(width, 900.0);
        for (clicks, text) in SCREENS {
            clicks.iter().for_each(|name| window.click(name));
            window.shows(&[text]);
            assert_buttons_fit(&window, width);
            (0..2).for_each(|_| window.press(Key::Escape));
            window.press_with(egui::Modifiers::COMMAND, Key::Num1);
        }
    }
}
