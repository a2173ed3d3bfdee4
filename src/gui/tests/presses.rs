//! The kill key on a route, beside a followed log.

use super::following::LOG;
use super::rig::{Pc, Window, hunt};
use crate::app::{Action, App, HotkeyAction};
use crate::commands::{Command, NewHunt};
use crate::journal::{Id, Lockout};
use crate::ledger::Ledger;
use crate::model::{Itinerary, Leg, NewCharacter};

const NAMES: [&str; 4] = ["Ant", "Bat", "Cat", "Chest"];

/// On a plan of those four, in this order. The log can't count the chest.
fn on_a_plan() -> Pc {
    let pc = Pc::new();
    for (npc, name) in (1..).zip(NAMES) {
        let lockout = Some(Lockout::weekly());
        pc.execute(Command::Add(NewHunt {
            npcs: Vec::from_iter((npc < 4).then_some(npc)),
            lockout,
            ..hunt(name, "1%")
        }));
    }
    pc.follow("game/Logs");
    follow_a_plan(&pc, &NAMES, &[None]);
    pc
}

/// Each character runs these bosses in turn.
fn follow_a_plan(pc: &Pc, bosses: &[&str], characters: &[Option<Id>]) {
    let targets: Vec<Id> = bosses.iter().map(|name| pc.id_of(name)).collect();
    let leg = |who: &Option<Id>| Leg { targets: targets.clone(), character: *who, difficulty: None, laps: Some(1) };
    let plan = Itinerary::new("A plan".to_owned(), characters.iter().map(leg).collect(), pc.clock().now());
    App::open(pc.folder(), pc.clock()).change_settings(|settings| settings.itinerary = Some(plan)).unwrap();
}

/// The log is always Main's.
fn with_alts(bosses: &[&str], order: [&str; 3]) -> Pc {
    let pc = on_a_plan();
    let characters = order.map(|name| NewCharacter { name: name.to_owned(), ..NewCharacter::default() });
    pc.execute(Command::AddCharacters(characters.to_vec()));
    follow_a_plan(&pc, bosses, &characters.map(|character| Some(character.future_id())));
    pc
}

fn killers(pc: &Pc, boss: &str) -> Vec<String> {
    let app = App::open(pc.folder(), pc.clock());
    let name = |character| app.ledger().state().character_name(character).unwrap_or("?").to_owned();
    pc.saved(boss).dated_kills().map(|(_, kill)| name(kill.character)).collect()
}

/// A number is seconds, `press` the kill key, `key` the drop key, and a name its kill. The game writes at `write`.
fn play<'a>(pc: &'a Pc, script: &str) -> Window<'a> {
    let mut window = pc.open();
    window.waits_for("no log yet");
    let app = window.service.handle().clone();
    let mut unwritten = String::new();
    for word in format!("60 {script}").split(' ') {
        match (word, word.parse(), NAMES.iter().position(|name| *name == word)) {
            (_, Ok(seconds), _) => pc.pass(seconds),
            (.., Some(place)) => unwritten += &pc.slays(0, "Main", place as u32 + 1),
            ("press", ..) => app.submit(HotkeyAction::Kill.action(&app.settings())),
            ("key", ..) => app.submit(HotkeyAction::Drop.action(&app.settings())),
            ("drop", ..) => {
                let item =
                    app.ledger().state().targets().iter().rfind(|own| own.kills > 0).map(|own| own.name().to_owned());
                app.submit(Action::Drop { item, on: None, at: None, character: None });
            }
            _ => {
                pc.game_writes(LOG, &(std::mem::take(&mut unwritten) + &pc.line(0, "SPELL_CAST_START")));
                let written = pc.clock().now();
                window.waits_until(|_| app.following().grew == Some(written));
            }
        }
        window.settle();
    }
    window
}

fn kills(pc: &Pc) -> [u64; 4] {
    NAMES.map(|name| pc.saved(name).kills)
}

#[test]
fn a_press_is_the_logs_last_kill_unless_the_log_cannot_have_it() {
    for (script, counted) in [
        ("Ant write 100 press 200 Bat write 150 press", [1, 1, 0, 0]),
        ("Ant 2 press 200 Bat 100 press write", [1, 1, 0, 0]),
        // One slow or forgotten press leaves no trace.
        ("Ant write 40 press 100 Bat write 110 press 100 Cat write 40 press 60 press", [1, 1, 1, 1]),
        ("Ant 200 Bat write 40 press", [1, 1, 0, 0]),
        // No log counts the chest.
        ("Cat write 40 press 360 press", [0, 0, 1, 1]),
        ("Cat write 3 press 1 press 100 press", [0, 0, 1, 1]),
        ("Ant 200 Bat 200 Cat write 5 press", [1, 1, 1, 1]),
        // The log has stopped.
        ("Ant write 150 press 150 press", [1, 1, 1, 0]),
        // A press whose drop is named stays.
        ("Cat 2 press drop write", [1, 0, 1, 0]),
    ] {
        let pc = on_a_plan();
        play(&pc, script);
        assert_eq!(kills(&pc), counted, "{script}");
    }
}

/// Each script, the kills that it leaves, an answer, and the kills after that.
const CLOSE_CALLS: [(&str, [u64; 4], &str, [u64; 4]); 13] = [
    ("Ant write 60 press", [1, 0, 0, 0], "Yes, count it", [1, 1, 0, 0]),
    ("Ant write 60 press", [1, 0, 0, 0], "No", [1, 0, 0, 0]),
    ("Cat 60 press write", [0, 0, 1, 0], "Yes, count it", [1, 0, 1, 0]),
    ("Ant write 2 press 99 Bat write 100 press", [1, 1, 0, 0], "Yes, count it", [1, 1, 1, 0]),
    ("Ant write 60 press 100 press", [1, 1, 0, 0], "Yes, count it", [1, 1, 1, 0]),
    ("Ant 100 press 100 Cat write", [1, 0, 1, 0], "Yes, count it", [1, 1, 1, 0]),
    ("Ant 100 press 100 Cat write", [1, 0, 1, 0], "No", [1, 0, 1, 0]),
    ("Cat write 20 press", [0, 0, 1, 0], "Yes, count it", [0, 0, 1, 1]),
    ("Ant write 2 press 1 press", [1, 0, 0, 0], "Yes, count it", [1, 1, 0, 0]),
    ("Ant 2 press 1 press write", [1, 0, 0, 0], "Yes, count it", [1, 1, 0, 0]),
    ("Ant write 2 press 60 press 60 write", [1, 1, 0, 0], "Nobody did: take it back", [1, 0, 0, 0]),
    ("Ant write 400 press 400", [1, 1, 0, 0], "Yes", [1, 1, 0, 0]),
    ("Ant write 60 press 100 press 100 press", [1, 1, 1, 0], "Yes, count it", [1, 1, 1, 1]),
];

#[test]
fn a_close_call_is_a_question_with_one_click_for_either_answer() {
    for (script, before, answer, after) in CLOSE_CALLS {
        let pc = on_a_plan();
        let mut window = play(&pc, &format!("{script} 300"));
        window.waits_for("Your press");
        assert_eq!(kills(&pc), before, "{script}");
        window.click(answer);
        assert_eq!(kills(&pc), after, "{script}");
        window.lacks("Your press");
    }
}

#[test]
fn a_question_outlasts_the_plan_the_lockout_and_the_cache() {
    for (script, before, answer, after) in CLOSE_CALLS {
        let pc = on_a_plan();
        drop(play(&pc, script));
        App::open(pc.folder(), pc.clock()).change_settings(|settings| settings.itinerary = None).unwrap();
        for _ in 0..3 {
            pc.pass(8 * 24 * 3600);
            NAMES.iter().for_each(|name| pc.kill(name, 1));
        }
        let app = App::open(pc.folder(), pc.clock());
        let short = Ledger::from_short(app.ledger().pc().clone(), app.ledger().shortened(app.now()).unwrap());
        assert_eq!(short.doubted_presses(), app.ledger().doubted_presses(), "{script}");
        drop(app);

        let mut window = pc.open();
        window.shows(&["on 4 Mar 2026"]);
        assert!(window.service.handle().overlay_content().unwrap().spoken().contains("Question in the window"));
        assert_eq!(kills(&pc), before.map(|kills| kills + 3), "{script}");
        window.click(answer);
        assert_eq!(kills(&pc), after.map(|kills| kills + 3), "{script}");
        window.lacks("Your press");
    }
}

#[test]
fn the_cache_raises_no_question_that_the_log_has_settled() {
    let pc = on_a_plan();
    drop(play(&pc, "Ant write 60 press 100 Bat write"));
    for _ in 0..3 {
        pc.pass(8 * 24 * 3600);
        NAMES.iter().for_each(|name| pc.kill(name, 1));
    }
    let app = App::open(pc.folder(), pc.clock());
    let short = Ledger::from_short(app.ledger().pc().clone(), app.ledger().shortened(app.now()).unwrap());
    assert!(short.state().target_named("Bat").unwrap().dated_kills().count() < 4);
    assert_eq!(short.doubted_presses(), []);
}

#[test]
fn presses_on_an_alt_with_no_log_go_to_it_together() {
    let pc = on_a_plan();
    let named = |name: &str| NewCharacter { name: name.to_owned(), ..NewCharacter::default() };
    pc.execute(Command::AddCharacters(vec![named("Main"), named("Zed")]));
    let mut window = play(&pc, "Ant write 1200 press 200 press 400");
    window.waits_for("Did Main kill Bat?");
    window.click("Another character did ▾");
    window.click("Zed");
    let app = App::open(pc.folder(), pc.clock());
    let ledger = app.ledger();
    let killer = |name: &str| ledger.state().character_name(pc.saved(name).dated_kills().next().unwrap().1.character);
    assert_eq!(["Ant", "Bat", "Cat"].map(killer), ["Main", "Zed", "Zed"].map(Some));
    window.shows(&["Playing Zed"]);
    window.lacks("Your press");
}

#[test]
fn a_drop_key_goes_back_to_the_logs_kill_with_its_false_press() {
    let pc = on_a_plan();
    let mut window = play(&pc, "Ant write 2 press 60 press 2 key 60 write");
    window.press(egui::Key::Escape);
    window.waits_for("Your press");
    window.click("Nobody did: take it back");
    assert_eq!(["Ant", "Bat"].map(|name| pc.saved(name).items[0].drops.len()), [1, 0]);
}

#[test]
fn nothing_is_asked_while_the_log_may_be_late_or_once_it_has_settled_the_matter() {
    for script in [
        "Ant write 2 press 200 Bat 2 press 100",
        "Ant write 60 press 100 Bat write",
        "Ant write 5 press 400",
        "Ant write 60 press 100",
        "Ant write 60 press 100 Bat write 70 press",
    ] {
        let pc = on_a_plan();
        play(&pc, script).lacks("Your press");
    }
}

#[test]
fn presses_that_came_before_their_characters_logged_kills_stay_a_question() {
    for (answers, of_ant, of_bat) in [
        (&["Yes, by ▾", "Zed"][..], &["Zed", "Main"][..], ["Zed"]),
        (&["Yes, by ▾", "Someone else"], &["?", "Main"], ["?"]),
        (&["No"], &["Main"], ["Main"]),
    ] {
        let pc = with_alts(&["Ant", "Bat"], ["Main", "Yan", "Zed"]);
        let mut window = play(&pc, "press 100 press 300 Ant write");
        window.waits_for("came before Main killed Ant");
        answers.iter().for_each(|answer| window.click(answer));
        assert_eq!(killers(&pc, "Ant"), of_ant);
        assert_eq!(killers(&pc, "Bat"), of_bat);
        window.lacks("Your press");
        window.shows(&["Playing Main"]);
    }
}

#[test]
fn the_key_goes_on_with_the_alt_that_the_answer_names() {
    let pc = with_alts(&["Ant", "Bat"], ["Main", "Yan", "Zed"]);
    let mut window = play(&pc, "Ant 100 Bat write 1200 press 300");
    window.waits_for("Did Yan kill Ant?");
    window.click("Another character did ▾");
    window.click("Zed");
    let app = window.service.handle().clone();
    app.submit(HotkeyAction::Kill.action(&app.settings()));
    window.settle();
    assert_eq!([killers(&pc, "Ant"), killers(&pc, "Bat")], [["Main", "Zed"]; 2]);
}

#[test]
fn a_key_that_is_one_behind_stays_a_question_from_one_character_to_the_next() {
    let pc = with_alts(&["Ant"], ["Main", "Yan", "Zed"]);
    let mut window = play(&pc, "Ant write 240 press 240 press 300");
    window.waits_for("Did Zed kill Ant?");
    window.click("Yes, count it");
    assert_eq!(killers(&pc, "Ant"), ["Main", "Yan", "Zed"]);
    window.lacks("Your press");
}

#[test]
fn looting_before_the_press_is_no_time_to_change_character() {
    let pc = with_alts(&["Ant"], ["Main", "Yan", "Zed"]);
    play(&pc, "Ant write 55 press 400").lacks("Your press");
    assert_eq!(killers(&pc, "Ant"), ["Main"]);
}

#[test]
fn an_alts_short_visit_is_a_question_and_keeps_its_drop() {
    let pc = with_alts(&["Ant", "Bat"], ["Main", "Yan", "Zed"]);
    let mut window = play(&pc, "Ant write 2 press 400 press 15 key 360 Bat write");
    window.press(egui::Key::Escape);
    window.waits_for("came before Main killed Bat");
    let drops = || ["Ant", "Bat"].map(|name| pc.saved(name).items[0].drops.len());
    assert_eq!(drops(), [0, 1]);
    window.click("Yes, by ▾");
    window.click("Zed");
    assert_eq!(killers(&pc, "Bat"), ["Zed", "Main"]);
    assert_eq!((drops(), pc.saved("Bat").items[0].streak), ([0, 1], 1));
}

#[test]
fn a_stray_press_gives_its_drop_back_once_it_is_answered() {
    let pc = with_alts(&["Ant", "Bat"], ["Main", "Yan", "Zed"]);
    let mut window = play(&pc, "Ant write 140 press 5 key 200 Bat write");
    window.press(egui::Key::Escape);
    window.waits_for("came before Main killed Bat");
    window.click("No");
    assert_eq!((kills(&pc), ["Ant", "Bat"].map(|name| pc.saved(name).items[0].drops.len())), ([1, 1, 0, 0], [1, 0]));
    window.lacks("Your press");
}

#[test]
fn the_cache_keeps_the_logged_kill_that_a_late_press_is_doubted_for() {
    let pc = with_alts(&["Ant"], ["Main", "Yan", "Zed"]);
    drop(play(&pc, "Ant 7200 press write"));
    for _ in 0..3 {
        pc.pass(8 * 24 * 3600);
        pc.execute(Command::Kill {
            target: pc.id_of("Ant"),
            count: 1,
            at: None,
            who: crate::commands::Who::NextReady,
            difficulty: None,
            force: false,
        });
    }
    let app = App::open(pc.folder(), pc.clock());
    let short = Ledger::from_short(app.ledger().pc().clone(), app.ledger().shortened(app.now()).unwrap());
    assert_eq!(app.ledger().doubted_presses().len(), 1);
    assert_eq!(short.doubted_presses(), app.ledger().doubted_presses());
}
