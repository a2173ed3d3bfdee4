//! A followed log, as the Farm tab, the status bar and the overlay show it.

use std::fs;
use std::io::Write;
use std::time::{Duration, SystemTime};

use egui::{Key, Modifiers};

use super::rig::{Pc, Window, hunt};
use crate::app::App;
use crate::catalogue::{self, Kinds};
use crate::commands::{Command, NewHunt};
use crate::journal::{Difficulty, Lockout};
use crate::model::NewCharacter;
use crate::time::local;

pub(super) const LOG: &str = "game/Logs/WoWCombatLog.txt";

impl Pc {
    pub(super) fn follow(&self, folder: &str) {
        fs::create_dir_all(self.path(folder)).unwrap();
        let app = App::open(self.folder(), self.clock());
        app.change_settings(|settings| settings.followed_logs = Some(self.path(folder))).unwrap();
    }

    /// The file gets its text and the test's time together, so that the follower never sees the real time.
    pub(super) fn game_writes(&self, name: &str, text: &str) {
        let (path, draft) = (self.path(name), self.path("draft"));
        let mut file = fs::File::create(&draft).unwrap();
        file.write_all(&[&fs::read(&path).unwrap_or_default(), text.as_bytes()].concat()).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_millis(self.clock().now().millis() as u64)).unwrap();
        drop(file);
        fs::rename(draft, path).unwrap();
    }

    pub(super) fn line(&self, seconds_ago: i64, event: &str) -> String {
        format!("{}  {event}\r\n", self.clock().now().plus(-seconds_ago * 1000).utc().format("%-m/%-d/%Y %T%.3f0"))
    }

    /// Each time gives another creature.
    pub(super) fn slays(&self, seconds_ago: i64, who: &str, npc: u32) -> String {
        let spawn = self.clock().now().millis() / 1000 - seconds_ago;
        let victim = format!("Creature-0-1-1-1-{npc}-{spawn:010X},\"Mob\",0xa48,0x0");
        self.line(seconds_ago, &format!("PARTY_KILL,Player-1-{who},\"{who}-Realm-US\",0x511,0x0,{victim},0"))
    }

    /// A login, and a fight against boss 1106.
    pub(super) fn fights(&self, seconds_ago: i64, who: &str, difficulty: u32, success: u32) -> String {
        self.line(seconds_ago + 2, "COMBAT_LOG_VERSION,22")
            + &self.slays(seconds_ago + 1, who, 5)
            + &self.line(seconds_ago, &format!("ENCOUNTER_END,1106,\"King\",{difficulty},25,{success},9"))
    }

    fn minute(&self) -> String {
        local::clock(self.clock().now())[..5].to_owned()
    }
}

fn fox_hunter() -> Pc {
    let pc = Pc::new();
    pc.execute(Command::Add(NewHunt { npcs: vec![111], ..hunt("Foxes", "1/1000") }));
    pc.follow("game/Logs");
    pc
}

fn raider(characters: &[&str]) -> Pc {
    let pc = fox_hunter();
    App::open(pc.folder(), pc.clock()).change_settings(|settings| settings.log_starts_hunts = false).unwrap();
    let (lockout, difficulties) = (Some(Lockout::weekly()), Vec::from_iter(Difficulty::new(6)));
    pc.execute(Command::Add(NewHunt { encounters: vec![1106], difficulties, lockout, ..hunt("King", "1%") }));
    for name in characters {
        pc.execute(Command::AddCharacters(vec![NewCharacter { name: (*name).to_owned(), ..NewCharacter::default() }]));
    }
    pc
}

/// Once the follower has started, since what is in the log before that is history.
fn open(pc: &Pc, width: f32) -> Window<'_> {
    let mut window = pc.open_sized(width, 900.0);
    window.waits_for("The game has written no log yet.");
    window
}

fn overlay(window: &Window) -> String {
    window.text().lines().find(|line| line.starts_with("Overlay: ")).unwrap().to_owned()
}

fn killers(window: &Window) -> Vec<String> {
    let ledger = window.service.handle().ledger();
    let kills = ledger.state().target_named("King").unwrap().dated_kills();
    kills.map(|(_, kill)| ledger.state().character_name(kill.character).unwrap_or("nobody").to_owned()).collect()
}

#[test]
fn the_farm_tab_the_status_bar_and_the_overlay_say_how_the_log_stands() {
    let pc = fox_hunter();
    let mut window = open(&pc, 1080.0);
    window.press_with(Modifiers::COMMAND, Key::O);
    window.shows(&["no log yet. Type /combatlog in the game", "\nNo log yet\n"]);
    assert!(overlay(&window).ends_with("No log yet"));

    pc.game_writes(LOG, &pc.slays(1, "Main", 111));
    let grew = pc.minute();
    window.waits_for(&format!("Following Main's log, which last grew at {grew}."));
    window.shows(&[&format!("\nFollowing Main · {grew}\n"), "Overlay: Foxes, 1 kill"]);
    assert!(overlay(&window).ends_with(&format!("Following Main · {grew}")));

    pc.pass(360);
    window.press_globally("F7");
    window.waits_for(&format!("The log last grew at {grew}, so /combatlog may be off."));
    window.shows(&["\nLog silent: /combatlog may be off\n", "Overlay: Foxes, 2 kills"]);
    assert!(overlay(&window).ends_with("/combatlog may be off"));

    pc.pass(2 * 24 * 3600);
    window.waits_for("The log last grew on 4 Mar 2026. Type /combatlog in the game");

    fs::remove_dir_all(pc.path("game")).unwrap();
    window.waits_for("is not there.");
    assert!(overlay(&window).ends_with("Can't follow the log"));
}

#[test]
fn a_narrow_status_bar_is_brief_and_nothing_shows_with_no_log_followed() {
    let pc = fox_hunter();
    let mut window = open(&pc, 420.0);
    pc.game_writes(LOG, &pc.slays(1, "Main", 111));
    window.waits_for(&format!("\nMain · log {}\n", pc.minute()));

    let pc = Pc::farming("Foxes", "1%", 0);
    let mut window = pc.open();
    window.press_with(Modifiers::COMMAND, Key::O);
    ["log yet", "Following", "/combatlog"].into_iter().for_each(|text| window.lacks(text));
}

#[test]
fn an_evening_ticks_the_week_and_the_reason_for_no_attempt_outlasts_the_next_batch() {
    let pc = raider(&["Main", "Alt", "Bank"]);
    let mut window = open(&pc, 1080.0);
    let evening = pc.fights(900, "Bank", 6, 0) + &pc.fights(600, "Main", 6, 1);
    let (first, rest) = evening.split_at(evening.len() - 9);
    pc.game_writes(LOG, first);
    window.waits_for("Following Main's log");
    assert_eq!(killers(&window), [""; 0]);
    pc.game_writes(LOG, rest);
    pc.pass(1);
    let second_log = "game/Logs/WoWCombatLog-030426_120000.txt";
    pc.game_writes(second_log, &pc.fights(300, "Alt", 4, 1));
    window.waits_for("was no attempt for King, which drops only on 25 Player (Heroic)");
    pc.game_writes(second_log, &pc.slays(1, "Alt", 111));
    window.waits_for("Undo 1 kill of Foxes");
    assert_eq!(killers(&window), ["Main", "Alt"]);
    window.shows(&["was no attempt for King"]);
    window.click("Week");
    window.shows(&["2 of 3 runs done"]);
}

#[test]
fn each_unknown_character_with_a_kill_stays_offered_after_logging_out() {
    let pc = raider(&["Main"]);
    let mut window = open(&pc, 1080.0);
    pc.game_writes(LOG, &(pc.fights(600, "Ann", 6, 1) + &pc.fights(300, "Bob", 6, 1) + &pc.fights(9, "Main", 6, 1)));
    window.waits_for("· new character");
    assert_eq!(killers(&window), ["nobody", "nobody", "Main"]);
    window.click("Add Ann");
    window.click("Add Bob");
    window.waits_for(&format!("\nFollowing Main · {}\n", pc.minute()));
    assert_eq!(killers(&window), ["Ann", "Bob", "Main"]);
}

#[test]
fn a_key_press_beside_the_log_is_saved_at_once_and_counts_once() {
    let pc = fox_hunter();
    let mut window = open(&pc, 1080.0);
    pc.game_writes(LOG, &pc.slays(1, "Main", 111));
    window.waits_for("Undo 1 kill of Foxes");
    // The first press is the log's kill. The game is yet to write the second's, and it misses the third's.
    for kills in [1, 2, 3] {
        window.press_globally("F7");
        assert_eq!(pc.saved("Foxes").kills, kills);
        pc.pass(60);
    }
    pc.game_writes(LOG, &(pc.slays(122, "Main", 111) + &pc.slays(1, "Main", 111)));
    window.waits_for("Foxes: 4 ");
    assert_eq!(pc.saved("Foxes").dated_kills().filter(|(_, kill)| kill.witness.is_a_log()).count(), 3);
}

#[test]
fn the_drop_key_means_the_target_killed_last_even_if_the_log_brings_that_kill_later() {
    let pc = fox_hunter();
    pc.execute(Command::Add(NewHunt { npcs: vec![222], ..hunt("Wolves", "1%") }));
    let mut window = open(&pc, 1080.0);
    let drops = || ["Foxes", "Wolves"].map(|name| Vec::from_iter(pc.saved(name).drops().map(|(_, drop)| drop.kills)));
    pc.game_writes(LOG, &pc.slays(90, "Main", 111));
    window.waits_for("Undo 1 kill of Foxes");
    window.press_globally("Ctrl+F11");
    window.settle();
    assert_eq!(drops(), [vec![1], vec![]]);
    pc.pass(120);
    pc.game_writes(LOG, &[(150, 222), (125, 222), (60, 111)].map(|(ago, npc)| pc.slays(ago, "Main", npc)).concat());
    window.waits_for("Wolves: Dropped on kill 2");
    assert_eq!(drops(), [vec![], vec![2]]);
}

#[test]
fn with_several_open_hunts_the_banner_and_the_overlay_ask_and_one_click_answers() {
    let pc = fox_hunter();
    pc.execute(Command::Add(NewHunt { item: Some("Tail".to_owned()), ..hunt("Foxes", "1%") }));
    let mut window = open(&pc, 1080.0);
    window.press_with(Modifiers::COMMAND, Key::O);
    let drops = || Vec::from_iter(pc.saved("Foxes").items.iter().map(|item| (item.drops.len(), item.streak)));
    pc.game_writes(LOG, &pc.slays(5, "Main", 111));
    window.waits_for("Undo 1 kill of Foxes");
    window.press_globally("Ctrl+F11");
    pc.pass(60);
    pc.game_writes(LOG, &(pc.slays(20, "Main", 111) + &pc.slays(5, "Main", 111)));
    window.waits_for("Overlay: Foxes, 3 kills");
    window.shows(&["Something dropped from Foxes"]);
    assert!(overlay(&window).contains("Drop saved: say in the window which item"));
    assert_eq!(drops(), [(0, 3), (0, 3)]);

    window.click("Tail");
    window.shows(&["Tail: Dropped on kill 1"]);
    ["Something dropped", "Drop saved"].into_iter().for_each(|text| window.lacks(text));
    assert_eq!(drops(), [(0, 3), (1, 2)]);
}

#[test]
fn a_loot_logger_offers_its_monsters_from_the_first_page_on() {
    let (pc, log) = (Pc::new(), include_str!("../../../tests/fixtures/loot-logger.log"));
    fs::create_dir_all(pc.path("loots/1/npc")).unwrap();
    pc.game_writes("loots/1/npc/test beast.log", log);
    pc.follow("loots");
    let mut window = pc.open();
    window.waits_for("Track Test Beast…");
    window.fill("Item", "Left on the page");
    window.click("Track Test Beast…");
    window.fill("Item", "Beast's claw");
    window.fill("Drop rate", "1/50");
    window.press(Key::Enter);
    window.waits_for("+5 kills, 2 drops");
    window.click("Import");
    assert_eq!(pc.saved("Test Beast").kills, 5);
    window.lacks("Left on the page");

    window.waits_for("Following the log");
    let with_a_claw = log.lines().nth(1).unwrap().replace("Jan 5, 2024", "Mar 4, 2026") + "\n";
    pc.game_writes("loots/1/npc/test beast.log", &format!("\n{with_a_claw}"));
    window.waits_for("Keep farming");
    window.lacks("The count still rises");
    window.click("Keep farming");
    pc.game_writes("loots/1/npc/imp.log", &log.replace("Test Beast", "Imp"));
    window.waits_for("You have no hunt for Imp yet.");
}

#[test]
fn a_first_kill_starts_the_hunts_that_the_player_collects_and_one_click_counts_it() {
    let pc = fox_hunter();
    App::open(pc.folder(), pc.clock()).change_settings(|settings| settings.collects = Kinds::MOUNTS).unwrap();
    let mut window = open(&pc, 1080.0);
    pc.game_writes(LOG, &pc.fights(60, "Main", 4, 1));
    window.waits_for("Your kills started a hunt for Invincible's Reins.");
    window.waits_for("was no attempt for Invincible's Reins");
    window.click("Count it");
    window.waits_for("Undo correcting The Lich King");
    window.lacks("was no attempt");
    let streaks: Vec<u64> = pc.saved("The Lich King").items.iter().map(|item| item.streak).collect();
    assert_eq!(streaks, [1]);
}

#[test]
fn a_switch_keeps_the_log_from_starting_hunts() {
    let pc = fox_hunter();
    App::open(pc.folder(), pc.clock()).change_settings(|settings| settings.log_starts_hunts = false).unwrap();
    let mut window = open(&pc, 1080.0);
    pc.game_writes(LOG, &(pc.fights(60, "Main", 6, 1) + &pc.slays(1, "Main", 111)));
    window.waits_for("Undo 1 kill of Foxes");
    assert_eq!(window.service.handle().ledger().state().targets().len(), 1);
}

#[test]
fn a_press_that_the_catalogues_lockout_refuses_can_be_counted() {
    let pc = Pc::new();
    pc.execute(Command::Add(catalogue::sources_of(32458)[0].hunt()));
    pc.execute(Command::AddCharacters(vec![NewCharacter { name: "Main".to_owned(), ..NewCharacter::default() }]));
    let mut window = pc.open();
    window.press_globally("F7");
    pc.pass(24 * 3600);
    window.press_globally("F7");
    window.waits_for("but Main was locked already");
    window.click("Count it");
    window.waits_for("so that its kill counts");
    let boss = pc.saved("Ashes of Al'ar");
    assert_eq!((boss.kills, boss.spec.lockout.map(|lockout| lockout.days)), (2, Some(1)));
}
