use egui::{Key, Modifiers};

use super::rig::{Pc, hunt};
use crate::commands::{Command, NewHunt};
use crate::gui::sound::Cue;

#[test]
fn a_new_player_creates_logs_drops_undoes_exports_and_restarts() {
    let pc = Pc::new();
    let mut window = pc.open();
    window.fill("Item", "Pocket Murloc");
    window.fill("Target", "Tidehunters");
    window.fill("Drop rate", "1 in 1k");
    window.shows(&["Read as 1 in 1,000 = 0.1%. Half have it by kill 693."]);
    window.fill("Kills so far", "405");
    window.click("Start farming");

    window.press(Key::Space);
    pc.pass(60);
    window.click("+5");
    window.click("+1 Kill");
    window.shows(&["412\nkills", "33.8%", "Early", "0.1%\ndrop on next kill", "Undo kill", "360\nan hour"]);
    window.click("It dropped!");
    window.shows(&["Dropped on kill 412. A little lucky: 66 in 100 need more.", "Undo the drop of Pocket"]);
    assert_eq!(window.cues(), [Cue::Tick, Cue::Tick, Cue::Tick, Cue::Chime]);

    window.press_with(Modifiers::COMMAND, Key::Z);
    window.shows(&["412\nkills", "Redo the drop"]);
    window.lacks("Keep farming");
    window.press_with(Modifiers::COMMAND, Key::Y);

    window.click("History");
    window.click("Drops");
    window.click("Export…");
    window.click("Save as…");
    window.fill("Path", pc.path("drops.csv").to_str().unwrap());
    window.click("Save");
    let exported = std::fs::read_to_string(pc.path("drops.csv")).unwrap();
    assert!(exported.starts_with(
        "\u{feff}target,item,time,utc_offset,kills,farm_seconds,chance,luck,character,difficulty\nTidehunters,"
    ));
    assert!(exported.contains(",412,60,0.3378") && exported.ends_with(",lucky,,\n"), "{exported}");

    drop(window);
    let mut window = pc.open();
    window.click("Keep farming");
    window.shows(&["Pocket Murloc", "0\nsince the last drop", "412 · 1 min\nkills in all"]);
}

#[test]
fn the_first_hunt_needs_only_the_keyboard() {
    let pc = Pc::new();
    let mut window = pc.open();
    window.type_text("ash");
    window.press(Key::Enter);
    window.shows(&["Ashes of Al'ar", "1 in 60", "weekly lockout", "community estimates"]);
    window.press(Key::Enter);
    window.press(Key::Space);
    let boss = pc.saved("Kael'thas Sunstrider (Tempest Keep: The Eye)");
    assert_eq!((boss.kills, boss.spec.npcs), (1, vec![19622]));
}

#[test]
fn a_form_with_a_bad_rate_says_why_and_saves_nothing() {
    let pc = Pc::new();
    let mut window = pc.open();
    window.fill("Item", "Murloc");
    window.fill("Drop rate", "0.5");
    window.click("Start farming");
    window.shows(&["Drop rate: \"0.5\" alone is ambiguous as a rate: write 0.5% or 50%", "Murloc"]);
    assert!(!pc.path("data/journal").exists());
}

#[test]
fn eleven_hours_of_pirates_read_as_worked_out_by_hand() {
    let pc = Pc::farming("Pirates", "1/10000", 0);
    let start = pc.clock().now();
    pc.pass(3599 * 11);
    pc.execute(Command::AddSession { target: pc.id_of("Pirates"), start, end: pc.clock().now(), kills: 3600 });
    pc.open().shows(&[
        "3,600\nkills\n30.2%",
        "10.2 h\nto the median, of 21.2 h",
        // 1 − 0.9999^327
        "3,600\nbest session",
        "11 s\naverage kill\n3.2%\ndrop in next hour",
        "0.01%\ndrop on next kill\n11.0 h\nfarmed in all",
        "Median 6,932 · 21.2 h. Mean 10,000 · 30.6 h",
    ]);
}

#[test]
fn a_long_dry_streak_is_never_due() {
    let pc = Pc::farming("Drake", "1%", 189);
    pc.kill("Drake", 1);
    pc.pass(240);
    pc.kill("Drake", 10);
    pc.open().shows(&["86.6%", "Unlucky", "1%\ndrop on next kill", "12 min\nto the 90% mark"]);
}

#[test]
fn a_held_space_counts_once_even_with_a_button_in_focus() {
    let pc = Pc::farming("Foxes", "1%", 0);
    let mut window = pc.open();
    window.control("It dropped!").focus();
    for _ in 0..20 {
        window.harness.key_down(Key::Space);
    }
    window.harness.key_up(Key::Space);
    window.settle();
    let foxes = pc.saved("Foxes");
    assert_eq!((foxes.kills, foxes.items[0].drops.len()), (1, 0));
}

#[test]
fn a_space_typed_into_the_search_is_no_kill() {
    let pc = Pc::farming("Foxes", "1%", 0);
    pc.execute(Command::Add(hunt("Dark Whelps", "1%")));
    let mut window = pc.open();
    window.press_with(Modifiers::COMMAND, Key::F);
    window.type_text("dark");
    window.press(Key::Space);
    window.lacks("Foxes: ");
    window.press(Key::Enter);
    window.press(Key::Space);
    assert_eq!([pc.saved("Foxes").kills, pc.saved("Dark Whelps").kills], [0, 1]);
}

#[test]
fn the_search_finds_a_name_with_a_curly_apostrophe() {
    let pc = Pc::farming("Foxes", "1%", 0);
    pc.execute(Command::Add(hunt("Kael’s\u{a0}Guard", "1%")));
    let mut window = pc.open();
    window.press_with(Modifiers::COMMAND, Key::F);
    window.type_text("kael's guard");
    window.press(Key::Enter);
    window.press(Key::Space);
    assert_eq!([pc.saved("Foxes").kills, pc.saved("Kael’s\u{a0}Guard").kills], [0, 1]);
}

#[test]
fn the_timer_runs_warns_and_goes_idle() {
    let pc = Pc::farming("Foxes", "1%", 0);
    let mut window = pc.open();
    window.press(Key::Space);
    for (seconds, texts) in [
        (30, ["0:00:30\nthis session", "1\nkill"]),
        (228, ["0:04:18\nidle in 0:42", "Farming now"]),
        (43, ["Last session: 1 kill", "Hunts · 1"]),
    ] {
        pc.pass(seconds);
        window.settle();
        window.shows(&texts);
    }
}

#[test]
fn frames_are_asked_for_once_a_second_while_live_and_never_at_rest() {
    let pc = Pc::farming("Foxes", "1%", 0);
    pc.kill("Foxes", 1);
    let mut window = pc.open();
    let mut next_frame_after = |seconds| {
        pc.pass(seconds);
        window.settle();
        window.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay
    };
    assert_eq!(next_frame_after(10).as_secs_f32().round(), 1.0);
    assert_eq!(next_frame_after(300), std::time::Duration::MAX);
}

#[test]
fn a_kill_from_another_program_appears() {
    let pc = Pc::farming("Foxes", "1%", 0);
    let mut window = pc.open();
    pc.kill("Foxes", 7);
    window.settle();
    window.shows(&["7\nkills"]);
}

#[test]
fn slow_runs_get_an_explanation_and_a_longer_cutoff() {
    let pc = Pc::farming("Stonecore", "1%", 0);
    for _ in 0..3 {
        pc.kill("Stonecore", 1);
        pc.pass(12 * 60);
    }
    let mut window = pc.open();
    window.shows(&["No pace yet: your kills are up to 12 minutes apart"]);
    window.click("Use a 15-minute cutoff");
    window.shows(&["12:00\naverage kill"]);
}

#[test]
fn a_collected_hunt_keeps_its_story_after_a_restart() {
    let pc = Pc::farming("Dark Whelpling", "1/1000", 411);
    let mut window = pc.open();
    window.press(Key::Space);
    window.press_with(Modifiers::COMMAND, Key::D);
    window.click("Add to collection");
    drop(window);
    let window = pc.open();
    window.shows(&[
        "Collected",
        "412\nkills",
        "A little lucky\n66 in 100 need more",
        "Dropped 4 Mar 2026",
        "Copy picture",
    ]);
    ["+1 Kill", "Keep farming"].into_iter().for_each(|text| window.lacks(text));
}

#[test]
fn the_kill_of_a_drop_can_be_corrected() {
    let pc = Pc::farming("Banner", "1%", 0);
    pc.kill("Banner", 10);
    let mut window = pc.open();
    window.click("It dropped!");
    window.click("Wrong kill or item?");
    window.fill("Kill number", "4");
    window.shows(&["Banner, streak: 0 → 6"]);
    window.click("Save");
    window.shows(&["Dropped on kill 4", "6 kills since"]);
}

#[test]
fn a_streak_past_its_pity_asks_which_kill_dropped_it() {
    let pc = Pc::new();
    let mut banner = NewHunt { kills: 93, ..hunt("Banner", "0.6%") };
    banner.rule.as_mut().unwrap().pity = Some(90);
    pc.execute(Command::Add(banner));
    let mut window = pc.open();
    window.shows(&["100%", "Kill 90\nwas certain to drop it", "It was guaranteed by kill 90. Which kill dropped it?"]);
    window.click("Say which…");
    window.click("Save");
    assert_eq!(pc.saved("Banner").items[0].streak, 3);
}

#[test]
fn one_kill_feeds_every_item_and_a_drop_asks_which() {
    let pc = Pc::farming("Malygos", "1%", 30);
    let mut window = pc.open();
    window.click("More");
    window.click("Add another item…");
    window.fill("Item", "Blue Whelp");
    window.fill("Drop rate", "2%");
    window.click("Start farming");
    window.press(Key::Space);
    window.click("Blue Whelp dropped");
    let items = pc.saved("Malygos").items;
    assert_eq!([items[0].streak, items[1].streak, items[1].drops[0].kills], [31, 0, 31]);
}

#[test]
fn a_deleted_target_comes_back_whole_with_undo() {
    let pc = Pc::farming("Foxes", "1%", 40);
    pc.kill("Foxes", 2);
    let before = pc.saved("Foxes");
    let mut window = pc.open();
    window.click("More");
    window.click("Delete target…");
    window.click("Delete");
    window.shows(&["What are you farming?"]);
    window.click("Undo deleting Foxes");
    assert_eq!(pc.saved("Foxes"), before);
}

#[test]
fn the_target_and_the_text_size_are_remembered() {
    let pc = Pc::farming("Foxes", "1%", 0);
    pc.execute(Command::Add(hunt("Whelps", "unknown")));
    let mut window = pc.open();
    window.click("Whelps: 0");
    window.click("Count this one");
    window.click("Settings");
    window.click("Window");
    window.click("125%");
    drop(window);
    let mut window = pc.open();
    window.press(Key::Space);
    window.shows(&["No drop in 1 kill"]);
    assert_eq!(window.harness.ctx.zoom_factor(), 1.25);
}

#[test]
fn a_drop_logged_past_the_pity_is_still_questioned_and_the_rate_is_not() {
    let pc = Pc::new();
    let mut banner = NewHunt { kills: 100, ..hunt("Banner", "0.6%") };
    banner.rule.as_mut().unwrap().pity = Some(90);
    pc.execute(Command::Add(banner));
    let mut window = pc.open();
    window.lacks("The stated rate");
    window.click("It dropped!");
    window.click("Correct it…");
    window.type_text("84");
    window.press(Key::Enter);
    window.lacks("guaranteed by kill");
    assert_eq!(pc.saved("Banner").items[0].streak, 16);
}

#[test]
fn undoing_a_second_drop_uncovers_the_first_card() {
    let pc = Pc::farming("Foxes", "1%", 57);
    let mut window = pc.open();
    ["Ctrl+F11", "F7", "Ctrl+F11", "Alt+End", "Alt+End"].into_iter().for_each(|key| window.press_globally(key));
    window.press_with(Modifiers::COMMAND, Key::O);
    window.shows(&["Keep farming", "Overlay: Foxes, Dropped on kill 57"]);
}
