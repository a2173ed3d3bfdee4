//! Tonight's stops, the short grid, and the evening as a followed log tells it.

use super::following::LOG;
use super::rig::{Pc, Window};
use super::week::click_all;
use crate::catalogue::{self, Entry};
use crate::commands::Command;
use crate::journal::Region;
use crate::ledger::tests::character;

fn collector(items: &[&str]) -> Pc {
    let pc = Pc::new();
    ["Main", "Alt"].into_iter().for_each(|name| pc.execute(character(name, Region::Us)));
    let sources = items.iter().flat_map(|item| catalogue::item_named(item).unwrap());
    pc.execute(Command::AddAll(sources.map(Entry::hunt).collect()));
    pc
}

fn followed_week(pc: &Pc) -> Window<'_> {
    pc.follow("game/Logs");
    let mut window = pc.open();
    window.click("Week");
    window.waits_for("The game has written no log yet.");
    window
}

#[test]
fn a_stop_names_its_prize_is_left_out_and_put_back_and_opens_its_hunt() {
    let pc = collector(&["Invincible's Reins", "Mimiron's Head"]);
    let mut window = pc.open();
    window.click("Week");
    let citadel = "1. Icecrown Citadel on Main for Invincible's Reins: 25 Heroic · about 27 min, 1.0%";
    window.shows(&[citadel, "2. Ulduar on Main", "3. Icecrown Citadel on Alt"]);
    window.click("Not tonight: Icecrown Citadel");
    window.shows(&["1. Ulduar on Main", "2. Ulduar on Alt"]);
    click_all(&mut window, &["Put back Icecrown Citadel", citadel]);
    window.shows(&["The Lich King", "attempts left"]);
}

#[test]
fn a_drop_goes_on_the_kill_whose_button_was_pressed() {
    let pc = collector(&["Invincible's Reins"]);
    let mut window = followed_week(&pc);
    window.click("Follow this plan");
    pc.pass(1800);
    pc.game_writes(LOG, &pc.fights(1, "Main", 6, 1));
    window.waits_for("It dropped: Invincible's Reins for Main");
    window.waits_for("Done for tonight · 0 runs left until the reset");
    window.shows(&["Main is playing", "1. Icecrown Citadel on Alt"]);
    pc.pass(1200);
    pc.game_writes(LOG, &pc.fights(1, "Alt", 6, 1));
    window.waits_for("It dropped: Invincible's Reins for Alt");
    window.click("It dropped: Invincible's Reins for Main");
    let king = pc.saved("The Lich King");
    assert_eq!((king.items[0].drops[0].kills, king.items[0].streak), (1, 1));
    window.lacks("It dropped: Invincible's Reins for Main");
}

#[test]
fn leaving_out_a_stop_of_the_followed_plan_gives_its_time_to_another() {
    let pc = collector(&["Invincible's Reins", "Ashes of Al'ar"]);
    let mut window = followed_week(&pc);
    click_all(&mut window, &["Follow this plan", "Not tonight: Icecrown Citadel"]);
    window.shows(&["Stop following", "2. Tempest Keep: The Eye on Alt"]);
    assert_eq!(window.service.handle().settings().itinerary.unwrap().legs().len(), 2);
}

#[test]
fn a_raids_first_fight_on_the_wrong_difficulty_brings_a_warning() {
    let pc = collector(&["Invincible's Reins"]);
    let mut window = followed_week(&pc);
    let begins = |difficulty: u32| pc.line(0, &format!("ENCOUNTER_START,1101,\"Lord Marrowgar\",{difficulty},25,631"));
    pc.game_writes(LOG, &(pc.slays(1, "Main", 5) + &begins(4)));
    window.waits_for("Invincible's Reins drops only on 25 Player (Heroic), and this is 25 Player.");
    pc.pass(60);
    pc.game_writes(LOG, &(pc.line(2, "COMBAT_LOG_VERSION,22") + &pc.slays(1, "Alt", 5) + &begins(6)));
    window.waits_for("Alt is playing");
    window.lacks("drops only on");
}

#[test]
fn a_raid_of_one_boss_is_one_row_and_is_folded_away_once_done() {
    let pc = collector(&["Invincible's Reins"]);
    let mut window = pc.open();
    window.click("Week");
    window.shows(&["Icecrown Citadel: Invincible's Reins · 27 min · 25 Heroic · 0 kills"]);
    window.lacks("Main on The Lich King");
    click_all(&mut window, &["Main on Icecrown Citadel: ready", "Alt on Icecrown Citadel: ready"]);
    window.shows(&["Alt on Icecrown Citadel: done"]);
    pc.pass(360);
    window.settle();
    window.lacks("on Icecrown Citadel");
    window.click("Show Done (1)");
    window.shows(&["Alt on Icecrown Citadel: done"]);
}

#[test]
fn rares_stand_under_their_zone_and_a_holiday_above_all() {
    let pc = collector(&["Invincible's Reins", "Great Brewfest Kodo", "Rusty Mechanocrawler", "Junkheap Drifter"]);
    // 25 September.
    pc.pass(205 * 86_400);
    let mut window = pc.open();
    window.click("Week");
    let text: String = window.text();
    assert!(text.find("Brewfest ends 6 Oct").unwrap() < text.find("Icecrown Citadel").unwrap(), "{text}");
    window.lacks("Main on Rustfeather");
    window.click("Show Mechagon Island");
    window.shows(&["Main on Rustfeather: ready"]);
    window.click("Mounts");
    window.lacks("Mechagon Island");
}
