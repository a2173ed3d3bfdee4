//! What a frame costs in each view, as the history grows and as the collection does.
//! See docs/development/performance.md.
//!
//! It needs the window's insides, so it is built as ignored unit tests:
//! `cargo test --release --lib frame_costs -- --ignored --nocapture`, and likewise `collector_costs` and `plan_costs`.

use std::cell::Cell;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::time::Instant;

use super::rig::{Pc, Window, hunt};
use crate::app::{Action, App, HotkeyAction};
use crate::catalogue::{self, Class, Entry};
use crate::commands::{Command, NewHunt, Who};
use crate::gui::{Tab, WindowAction};
use crate::journal::{ActionKind, Event, FORMAT_VERSION, Id, Kill, Lockout, Region, Transaction};
use crate::model::{NewCharacter, Target};

const SIZES: [u64; 3] = [1000, 500_000, 1_000_000];
const ROUNDS: usize = 41;
/// Each is reached from the one before.
const VIEWS: [&str; 8] = ["Farm", "History", "Summary", "Drops", "Luck", "Week", "Lab", "Settings"];

/// Half the kills go to the target on show, and the rest round the others, in sessions of a
/// 200th of that half. So even the small history fills every table with rows.
fn player(kills: u64) -> Pc {
    let pc = Pc::new();
    let mut app = App::open(pc.folder(), pc.clock());
    for number in 0..200 {
        let lockout = (number >= 192).then(Lockout::weekly);
        app.execute(Command::Add(NewHunt { lockout, ..hunt(&format!("Target {number}"), "1/10000") })).unwrap();
    }
    for number in 0..12 {
        app.execute(crate::ledger::tests::character(&format!("Alt {number}"), Region::Us)).unwrap();
    }
    let targets: Vec<Id> = app.ledger().state().targets().iter().map(|target| target.id()).collect();
    let mut file = BufWriter::new(File::options().append(true).open(pc.path("data/journal/desktop.jsonl")).unwrap());
    let (session, gap) = (kills / 400, if kills > 10_000 { 11_000 } else { 90_000 });
    for kill in 0..kills {
        let (left, number) = ((kills - kill) as i64, kill / session);
        let at = pc.clock().now().plus(-left * gap - (500 - number as i64) * 3_600_000);
        let target = targets[if number % 2 == 0 { 0 } else { (number / 2 % 200) as usize }];
        let events = vec![Event::Kill(Kill::new(target, at, 1))].into();
        let action = Transaction {
            seen: None,
            version: FORMAT_VERSION,
            id: Id::random(),
            pc: pc.folder().pc().clone(),
            counter: 300 + kill,
            logged: at,
            kind: ActionKind::Press,
            events,
            brought: None,
        };
        writeln!(file, "{}", serde_json::to_string(&action).unwrap()).unwrap();
    }
    pc
}

/// Layout and tessellation: all but the graphics card's part.
pub(super) fn frame_millis(window: &mut Window) -> f64 {
    let started = Instant::now();
    window.harness.step();
    std::hint::black_box(window.harness.ctx.tessellate(window.harness.output().shapes.clone(), 1.0));
    started.elapsed().as_secs_f64() * 1e3
}

/// The median for each window, measured in turns.
fn medians(windows: &mut [Window], before_each: impl Fn(&Window)) -> Vec<f64> {
    let mut samples = vec![Vec::new(); windows.len()];
    for _ in 0..ROUNDS {
        for (window, samples) in windows.iter_mut().zip(&mut samples) {
            before_each(window);
            samples.push(frame_millis(window));
        }
    }
    samples.into_iter().map(median).collect()
}

fn median(mut samples: Vec<f64>) -> f64 {
    *samples.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1
}

/// A bonus roll, so that no lockout refuses it.
fn force_a_kill(window: &Window) {
    window.service.handle().submit(Action::Kill { count: 1, at: None, character: None, difficulty: None, force: true });
    window.service.handle().settle_fully();
}

/// The medians of a steady frame, the frame after a kill, the wait for the worker, and the frame with its results.
fn costs_of_a_kill(window: &mut Window) -> [f64; 4] {
    let [mut steady, mut after_kill, mut waits, mut renewed]: [Vec<f64>; 4] = Default::default();
    for _ in 0..ROUNDS {
        steady.push(frame_millis(window));
        force_a_kill(window);
        after_kill.push(frame_millis(window));
        let started: Instant = Instant::now();
        window.harness.state().worker.settle();
        waits.push(started.elapsed().as_secs_f64() * 1e3);
        renewed.push(frame_millis(window));
    }
    [steady, after_kill, waits, renewed].map(median)
}

fn log_a_kill(window: &Window) {
    window.service.handle().press(HotkeyAction::Kill);
    window.service.handle().settle_fully();
}

#[test]
#[ignore = "a benchmark"]
fn frame_costs() {
    let players = SIZES.map(player);
    let mut windows = players.each_ref().map(|pc| pc.open_sized(1080.0, 720.0));

    println!("\nms with 1,000 kills, then the ratios with 500,000 and 1,000,000");
    for one_target in [false, true] {
        for view in if one_target { &["Days", "Drops"][..] } else { &VIEWS } {
            for window in &mut windows {
                if one_target && *view == "Days" {
                    ["History", "Days"].into_iter().for_each(|name| window.click(name));
                    let text: String = window.text();
                    window.click(text.lines().find(|line| line.starts_with("Only ")).unwrap());
                }
                window.click(view);
            }
            let [plain, after_kill] =
                [medians(&mut windows, |_| {}), medians(&mut windows, log_a_kill)].map(|millis| {
                    format!("{:.2} ms, {:.2}x, {:.2}x", millis[0], millis[1] / millis[0], millis[2] / millis[0])
                });
            println!(
                "{view:<9}{:<5} any frame: {plain}   after a kill: {after_kill}",
                if one_target { "(one)" } else { "" }
            );
        }
    }
}

/// A weekly boss on show, and hunts from all over the catalogue. Every other character has done the week.
pub(super) fn collector(targets: usize, characters: usize) -> Pc {
    let pc = Pc::new();
    let mut app = App::open(pc.folder(), pc.clock());
    let entries = catalogue::entries();
    let spread = entries.iter().step_by((entries.len() / targets).max(1)).map(Entry::hunt);
    let own_target =
        |(number, hunt): (usize, NewHunt)| NewHunt { target: format!("{} {number}", hunt.target), boss: None, ..hunt };
    let first = NewHunt { lockout: Some(Lockout::weekly()), ..hunt("Onyxia", "1%") };
    app.execute(Command::AddAll([first].into_iter().chain(spread).take(targets).enumerate().map(own_target).collect()))
        .unwrap();
    let character = |(number, class): (usize, &Class)| NewCharacter {
        name: format!("Alt{number}"),
        class: Some(class.name.to_owned()),
        ..NewCharacter::default()
    };
    app.execute(Command::AddCharacters(
        Class::ALL.iter().cycle().take(characters).enumerate().map(character).collect(),
    ))
    .unwrap();

    let ids: Vec<Id> = app.ledger().state().targets().iter().map(Target::id).collect();
    assert_eq!(ids.len(), targets);
    let runners: Vec<Id> = app.ledger().state().characters().step_by(2).map(|character| character.id()).collect();
    for runner in runners {
        pc.pass(600);
        let who = Who::Character(runner);
        app.execute(Command::Run { name: "all".to_owned(), targets: ids.clone(), at: None, who, difficulty: None })
            .unwrap();
    }
    app.change_settings(|settings| settings.activate(ids[0], None)).unwrap();
    pc
}

#[test]
#[ignore = "a benchmark"]
fn collector_costs() {
    let players = [collector(10, 2), collector(900, 50)];
    let mut windows = players.each_ref().map(|pc| pc.open_sized(1080.0, 720.0));
    let compared =
        |millis: Vec<f64>| format!("{:.2} ms, {:.2} ms, {:.2}x", millis[0], millis[1], millis[1] / millis[0]);
    println!("\nWith 10 targets and 2 characters, with 900 and 50, and the ratio (goal for any frame: under 4x)");
    for tab in Tab::MAIN.into_iter().chain([Tab::Settings]).map(|tab| WindowAction::Show(tab).label()) {
        windows.iter_mut().for_each(|window| window.click(tab));
        println!("{tab:<11} any frame: {}", compared(medians(&mut windows, |_| {})));
    }

    println!("\nWith 900 hunts and 30 characters (goal for the frame after a kill: at most 2x)");
    let pc: Pc = collector(900, 30);
    let mut window: Window = pc.open_sized(1080.0, 720.0);
    for tab in Tab::MAIN.into_iter().chain([Tab::Settings]).map(|tab| WindowAction::Show(tab).label()) {
        window.click(tab);
        let [steady, after_kill, wait, renewed]: [f64; 4] = costs_of_a_kill(&mut window);
        println!(
            "{tab:<11} steady: {steady:.2} ms   after a kill: {after_kill:.2} ms, {:.2}x   \
             renewed {wait:.2} ms later: {renewed:.2} ms, {:.2}x",
            after_kill / steady,
            renewed / steady
        );
    }

    for window in &mut windows {
        window.click("Collection");
        window.fill("Search the collection", "r");
    }
    // A letter that keeps most items in the list, typed and deleted in turn.
    let presses = Cell::new(0);
    let press_a_key = |window: &Window| match presses.replace(presses.get() + 1) / players.len() % 2 {
        0 => window.harness.event(egui::Event::Text("e".to_owned())),
        _ => window.harness.event(egui::Event::Key {
            key: egui::Key::Backspace,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: egui::Modifiers::NONE,
        }),
    };
    println!("A keystroke in the collection's search: {}", compared(medians(&mut windows, press_a_key)));
}

/// Every item of the catalogue, with the hours changed before each measured frame.
#[test]
#[ignore = "a benchmark"]
fn plan_costs() {
    let pc: Pc = collector(1, 50);
    pc.execute(Command::AddAll(catalogue::entries().iter().map(Entry::hunt).collect()));
    let mut window: Window = pc.open_sized(1080.0, 720.0);
    window.click("Week");
    let [mut steady, mut asked, mut waits, mut renewed]: [Vec<f64>; 4] = Default::default();
    for round in 0..ROUNDS {
        steady.push(frame_millis(&mut window));
        window.control(["1 h", "3 h"][round % 2]).click_accesskit();
        asked.push(frame_millis(&mut window));
        let started: Instant = Instant::now();
        window.harness.state().worker.settle();
        waits.push(started.elapsed().as_secs_f64() * 1e3);
        renewed.push(frame_millis(&mut window));
        window.settle();
    }
    let [steady, asked, wait, renewed]: [f64; 4] = [steady, asked, waits, renewed].map(median);
    println!("\nWith {} hunts and 50 characters (goal for each frame: at most 2x)", catalogue::items().count());
    println!(
        "steady: {steady:.2} ms   asking for a plan: {asked:.2} ms, {:.2}x   \
         shown {wait:.2} ms later: {renewed:.2} ms, {:.2}x",
        asked / steady,
        renewed / steady
    );
}

#[test]
fn a_new_plan_is_made_off_the_windows_thread() {
    let pc: Pc = collector(1, 26);
    let mut window: Window = pc.open();
    window.click("Week");
    let paused = window.harness.state().worker.pause();
    window.control("1 h").click_accesskit();
    window.harness.run();
    window.shows(&["chance of a drop in 2.0 h"]);
    drop(paused);
    window.settle();
    window.shows(&["chance of a drop in 1.0 h"]);
}

/// What keeps a frame cheap, with no timing.
#[test]
fn a_large_week_draws_only_what_is_in_view() {
    let pc = collector(300, 50);
    let mut window = pc.open_sized(1080.0, 720.0);
    window.click("Week");
    let is_box = |line: &&str| line.starts_with("Alt") && line.contains(" on ");
    // At most 18 rows of 37 points and 12 columns of 48 fit.
    let boxes = window.text().lines().filter(is_box).count();
    assert!((50..=18 * 12).contains(&boxes), "{boxes} boxes");
    window.fill("Search the week", "onyxia 0");
    window.shows(&["Alt0 on Onyxia 0: done", "Alt1 on Onyxia 0: ready"]);
    window.lacks("Alt49");
    window.click("Playing anyone");
    window.click("Alt49");
    window.shows(&["Alt49 on Onyxia 0: ready"]);
}

#[test]
fn a_box_is_ticked_at_once_and_the_totals_follow() {
    let pc: Pc = collector(1, 2);
    let mut window: Window = pc.open();
    window.click("Week");
    let paused = window.harness.state().worker.pause();
    window.control("Alt1 on Onyxia 0: ready").click_accesskit();
    window.harness.run();
    window.service.handle().settle_fully();
    window.harness.run();
    window.shows(&["Alt1 on Onyxia 0: done", "1 of 2 runs done"]);

    // The old week has no cells for this column.
    window.service.handle().submit(crate::ledger::tests::character("Late", Region::Us));
    window.service.handle().settle_fully();
    window.harness.run();
    window.shows(&["Late on Onyxia 0: ready", "1 of 2 runs done"]);

    drop(paused);
    window.settle();
    window.shows(&["2 of 3 runs done"]);
}

#[test]
#[ignore = "a benchmark"]
fn set_costs() {
    let pc = Pc::new();
    for number in 1..=50 {
        let rate: String = format!("1/{}", 20_000 * number);
        pc.execute(Command::Add(NewHunt { item: Some(format!("Item {number}")), ..hunt("Boss", &rate) }));
    }
    let (boss, mut window) = (pc.saved("Boss"), pc.open_sized(1080.0, 720.0));
    let [mut forecasts, mut frames]: [Vec<f64>; 2] = Default::default();
    for _ in 0..ROUNDS {
        let started: Instant = Instant::now();
        std::hint::black_box(crate::report::set::SetCurve::new(&boss));
        forecasts.push(started.elapsed().as_secs_f64() * 1e3);
        frames.push(frame_millis(&mut window));
    }
    let (forecast, frame) = (median(forecasts), median(frames));
    println!(
        "\nThe forecast of 50 items: {forecast:.2} ms, {:.2}x a frame of its page ({frame:.2} ms)",
        forecast / frame
    );
}
