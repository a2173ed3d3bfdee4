use egui::{Key, Modifiers, Rect, Role};
use egui_kittest::kittest::Queryable;

use super::rig::{Pc, Window, hunt};
use super::week::click_all;
use crate::catalogue;
use crate::commands::{Command, NewHunt, Who};
use crate::model::NewCharacter;

fn field_places(window: &Window) -> Vec<Rect> {
    window.harness.query_all_by_role(Role::TextInput).map(|field| field.rect()).collect()
}

#[track_caller]
fn assert_fields_stay(window: &mut Window, typed: &[(&str, &str)]) {
    let before: Vec<Rect> = field_places(window);
    for (label, text) in typed {
        window.fill(label, text);
        let after: Vec<Rect> = field_places(window);
        assert_eq!(after, before, "after \"{text}\" in {label}");
    }
    window.press(Key::Escape);
}

#[test]
fn no_field_moves_while_the_player_types() {
    for (width, height) in [(420.0, 640.0), (1920.0, 1080.0)] {
        let pc = Pc::farming("Foxes", "1%", 30);
        let mut window = pc.open_sized(width, height);
        window.press_with(Modifiers::COMMAND, Key::N);
        window.click("More options");
        let rates = ["1/", "1/5.333", "no idea at all what it could be, really", "unknown", "2%"];
        let mut typed: Vec<(&str, &str)> = vec![("Item", "dra"), ("Item", "Invincible"), ("Target", "Foxes")];
        typed.extend(rates.map(|rate| ("Drop rate", rate)));
        assert_fields_stay(&mut window, &typed);

        click_all(&mut window, &["More", "Edit item and rate…", "Rising rate and pity"]);
        let typed = [("Drop rate", "1/"), ("Drop rate", "1/5.333"), ("Rises per kill by", "1/5.333"), ("Name", "")];
        assert_fields_stay(&mut window, &typed);

        click_all(&mut window, &["More", "Set the total…"]);
        assert_fields_stay(&mut window, &[("Kills in all", "x"), ("Kills in all", "500")]);
    }
}

#[test]
fn a_character_can_be_deleted_in_the_narrowest_window() {
    let pc = Pc::farming("Foxes", "1%", 0);
    pc.execute(Command::AddCharacters(vec![NewCharacter { name: "Main".to_owned(), ..NewCharacter::default() }]));
    let mut window = pc.open_sized(420.0, 640.0);
    click_all(&mut window, &["Playing anyone", "Characters…"]);
    // The dialog's content ends at its gap and its margin.
    assert!(window.control("Delete Main").rect().right() <= 420.0 - 12.0 - 16.0);
}

#[test]
fn a_rate_needs_no_answer_with_no_kills_or_in_another_spelling() {
    let pc = Pc::farming("Foxes", "1%", 0);
    let mut window = pc.open();
    click_all(&mut window, &["More", "Edit item and rate…"]);
    window.fill("Drop rate", "2%");
    window.press(Key::Enter);
    assert_eq!(pc.saved("Foxes").items[0].rule().unwrap().rate.get(), 0.02);

    click_all(&mut window, &["+5", "More", "Edit item and rate…"]);
    window.fill("Drop rate", "1/50");
    window.lacks("When does the new one start?");
    window.fill("Drop rate", "1/20");
    click_all(&mut window, &["From the first kill: the old rate was wrong", "Save"]);
    assert_eq!(pc.saved("Foxes").items[0].spec.rule.unwrap().rate.get(), 0.05);
}

#[test]
fn an_added_item_starts_from_its_targets_kills_and_takes_past_drops_in_any_order() {
    let pc = Pc::farming("Zulrah", "1/512", 800);
    pc.kill("Zulrah", 3);
    let mut window = pc.open();
    click_all(&mut window, &["More", "Add another item…"]);
    window.fill("Item", "Magic fang");
    window.fill("Drop rate", "1/512");
    window.click("Start farming");
    assert_eq!(pc.saved("Zulrah").items[1].streak, 803);

    window.click("History");
    for total in ["640", "312"] {
        click_all(&mut window, &["Add", "A drop…", "At a kill count"]);
        window.type_text(total);
        window.press(Key::Enter);
    }
    let target = pc.saved("Zulrah");
    let streaks: Vec<u64> = target.items[1].drops.iter().map(|drop| drop.kills).collect();
    assert_eq!((streaks, target.items[1].streak, target.kills), (vec![312, 328], 163, 803));
}

#[test]
fn a_typed_count_is_kept_and_a_new_target_gets_none() {
    let pc = Pc::farming("Zulrah", "1/512", 800);
    let mut window = pc.open();
    for (target, typed, streak) in [("Zulrah", Some("5"), 5), ("Zulrah's twin", None, 0)] {
        window.press_with(Modifiers::COMMAND, Key::N);
        for (label, text) in [("Item", "Fang"), ("Target", "Zulrah"), ("Drop rate", "1%"), ("Target", target)] {
            window.fill(label, text);
        }
        if let Some(count) = typed {
            (0..2).for_each(|_| window.press(Key::Tab));
            window.type_text(count);
        }
        window.click("Start farming");
        assert_eq!(pc.saved(target).items.last().unwrap().streak, streak);
    }
}

#[test]
fn a_tracked_item_starts_from_the_kills_that_could_have_dropped_it() {
    let pc = Pc::new();
    pc.execute(Command::Add(NewHunt { item: Some("Sword".to_owned()), kills: 7, ..hunt("The Lich King", "1%") }));
    let heroic = catalogue::sources_of(50818)[0].hunt().difficulties[0];
    let other = catalogue::difficulty::all().iter().find(|named| named.id != heroic).unwrap().id;
    for (count, difficulty) in [(2, heroic), (4, other)] {
        let (target, difficulty) = (pc.id_of("The Lich King"), Some(difficulty));
        pc.execute(Command::Kill { target, count, at: None, who: Who::Unnamed, difficulty, force: false });
    }
    let mut window = pc.open();
    click_all(&mut window, &["Collection", "Browse the World of Warcraft catalogue"]);
    window.fill("Search the collection", "invincible");
    window.click("Track Invincible's Reins");
    let target = pc.saved("The Lich King");
    assert_eq!((target.kills, target.items[1].streak), (13, 9));
}

#[test]
fn a_player_of_another_game_finds_the_week_in_settings() {
    let pc = Pc::farming("Zulrah", "1/512", 800);
    let mut window = pc.open();
    window.lacks("Week");
    click_all(&mut window, &["Settings", "Window", "Plan raids and routes"]);
    window.shows(&["Nothing with a lockout yet"]);
}
