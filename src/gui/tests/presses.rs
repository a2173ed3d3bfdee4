//! The kill key on a route, beside a followed log.

use super::following::LOG;
use super::rig::{Pc, Window, hunt};
use crate::app::{Action, App, HotkeyAction};
use crate::commands::{Command, NewHunt};
use crate::model::{Itinerary, Leg};

const NAMES: [&str; 4] = ["Ant", "Bat", "Cat", "Chest"];

/// On a plan of those four, in this order. The log can't count the chest.
fn on_a_plan() -> Pc {
    let pc = Pc::new();
    for (npc, name) in (1..).zip(NAMES) {
        pc.execute(Command::Add(NewHunt { npcs: Vec::from_iter((npc < 4).then_some(npc)), ..hunt(name, "1%") }));
    }
    pc.follow("game/Logs");
    let leg =
        Leg { targets: NAMES.map(|name| pc.id_of(name)).to_vec(), character: None, difficulty: None, laps: Some(1) };
    let plan = Itinerary::new("A plan".to_owned(), vec![leg], pc.clock().now());
    App::open(pc.folder(), pc.clock()).change_settings(|settings| settings.itinerary = Some(plan)).unwrap();
    pc
}

/// A number is seconds, `press` the kill key, and a name its kill. The game writes at `write`.
fn play<'a>(pc: &'a Pc, script: &str) -> Window<'a> {
    let mut window = pc.open();
    window.waits_for("no log yet");
    let app = window.service.handle().clone();
    let mut unwritten = String::new();
    for word in format!("60 {script}").split(' ') {
        match (word, word.parse(), NAMES.iter().position(|name| *name == word)) {
            (_, Ok(seconds), _) => pc.pass(seconds),
            (.., Some(place)) => unwritten += &pc.slays(0, "Main", place as u32 + 1),
            ("press", ..) => drop(app.submit(HotkeyAction::Kill.action(&app.settings()))),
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
fn what_the_player_did_at_the_kill_before_says_what_a_press_is_for() {
    for (script, counted) in [
        // Whoever presses for each kill may be minutes late, and may have come to a stop that no log counts.
        ("Ant 2 press 200 Bat write 200 press", [1, 1, 0, 0]),
        ("Ant 2 press 200 Bat 200 press write", [1, 1, 0, 0]),
        ("Ant 2 press 60 Bat 2 press 60 Cat write 2 press 20 press", [1, 1, 1, 1]),
        ("Ant 2 press 60 Bat write 2 press 60 Cat 2 press write", [1, 1, 1, 0]),
        // Whoever leaves it to the log presses for what the log misses.
        ("Ant 200 Bat write 60 press", [1, 1, 1, 0]),
        ("Ant 200 Bat 200 Cat write 5 press", [1, 1, 1, 1]),
        // A press whose drop is named stays.
        ("Cat 2 press drop write", [1, 0, 1, 0]),
    ] {
        let pc = on_a_plan();
        play(&pc, script);
        assert_eq!(kills(&pc), counted, "{script}");
    }
}

#[test]
fn a_close_call_is_told_and_one_click_takes_it_the_other_way() {
    for (script, before, answer, after) in [
        ("Ant write 60 press", [1, 0, 0, 0], "Count it too", [1, 1, 0, 0]),
        ("Cat 60 press write", [0, 0, 1, 0], "Count it too", [1, 0, 1, 0]),
        ("Ant write 2 press 1 press 60 write", [1, 1, 0, 0], "Take it back", [1, 0, 0, 0]),
        ("Ant write 150 press 60 write", [1, 1, 0, 0], "Take it back", [1, 0, 0, 0]),
        ("Cat write 20 press", [0, 0, 1, 1], "Take it back", [0, 0, 1, 0]),
    ] {
        let pc = on_a_plan();
        let mut window = play(&pc, script);
        window.waits_for(answer);
        assert_eq!(kills(&pc), before, "{script}");
        window.click(answer);
        assert_eq!(kills(&pc), after, "{script}");
        window.lacks("Your press");
    }
}

#[test]
fn nothing_is_asked_while_the_log_may_be_late_or_once_it_has_settled_the_matter() {
    for script in ["Ant write 2 press 200 Bat 2 press 100", "Ant write 60 press 100 Bat write", "Ant write 5 press"] {
        let pc = on_a_plan();
        play(&pc, script).lacks("Your press");
    }
}
