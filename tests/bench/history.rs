//! What a long history costs: a key press, a load, and memory. See docs/development/performance.md.
//!
//! It needs the crate's insides, so it is built as an ignored unit test:
//! `cargo test --release --lib bench::history_costs -- --ignored --nocapture`

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::mpsc;
use std::time::Instant;

use tempfile::TempDir;

use crate::app::{App, Clock, DataFolder, HotkeyAction, Service, Signal};
use crate::commands::{Command, Outcome};
use crate::journal::{ActionKind, Event, FORMAT_VERSION, Id, Kill, Transaction};
use crate::ledger::tests::{at, hunt};

const SIZES: [u64; 3] = [1000, 100_000, 1_000_000];
const PRESSES: usize = 500;
const LOADS: usize = 5;

/// Tell a child process what to measure, and where.
const TASK: &str = "LOOTLUCK_BENCH_TASK";
const ROOT: &str = "LOOTLUCK_BENCH_ROOT";

fn folder(root: &Path) -> DataFolder {
    DataFolder::new(root.to_owned(), "desktop-4f2k9")
}

fn journal(root: &Path) -> PathBuf {
    root.join("journal/desktop-4f2k9.jsonl")
}

/// One target and one line per kill, 11 s apart, in sessions of 500 that end before `at(0)`.
fn history(kills: u64) -> TempDir {
    let root = TempDir::new().unwrap();
    let added = App::open(folder(root.path()), Clock::system()).execute(Command::Add(hunt("Pirates", "1/10000")));
    let Outcome::Added { target, .. } = added.unwrap().outcome else { unreachable!() };
    let pc = folder(root.path()).pc().clone();
    let mut file = BufWriter::new(File::options().append(true).open(journal(root.path())).unwrap());
    for kill in 0..kills {
        let left = (kills - kill) as i64;
        let logged = at(-11 * left - left / 500 * 3600);
        let events = vec![Event::Kill(Kill::new(target, logged, 1))].into();
        let transaction = Transaction {
            version: FORMAT_VERSION,
            id: Id::random(),
            pc: pc.clone(),
            counter: kill + 2,
            logged,
            kind: ActionKind::Press,
            events,
            seen: None,
            brought: None,
        };
        let mut bytes = Vec::new();
        crate::store::line::write(&transaction, &mut bytes).unwrap();
        file.write_all(&bytes).unwrap();
    }
    file.into_inner().unwrap().sync_all().unwrap();
    root
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn open_window(root: &Path) -> Service {
    let service = Service::start(folder(root), Clock::system());
    service.handle().settle_fully();
    service
}

/// The medians of a press and of a bare append, taken in turns, then one undo and one redo, which replays.
fn time_presses(root: &Path) -> [f64; 4] {
    let window = open_window(root);
    let (sender, signals) = mpsc::channel();
    window.handle().listen(move |signal, _| sender.send((signal, Instant::now())).unwrap_or_default());
    let until = |saved: Signal, ask: &dyn Fn()| {
        let asked = Instant::now();
        ask();
        (signals.iter().find(|(signal, _)| *signal == saved).unwrap().1 - asked).as_secs_f64()
    };
    let press = |hotkey: HotkeyAction, saved: Signal| until(saved, &|| window.handle().press(hotkey));
    // The backup follows the first kill.
    press(HotkeyAction::Kill, Signal::KillSaved);
    window.handle().settle_fully();

    let mut bare = File::options().create(true).append(true).open(root.join("bare")).unwrap();
    let mut append = || seconds(|| bare.write_all(&[b'x'; 140]).and_then(|()| bare.sync_data()).unwrap());
    let (presses, appends) = (0..PRESSES).map(|_| (press(HotkeyAction::Kill, Signal::KillSaved), append())).unzip();
    let undo = press(HotkeyAction::Undo, Signal::Stepped);
    let redo = until(Signal::Stepped, &|| window.handle().submit(Command::Redo));
    [median(presses), median(appends), undo, redo]
}

/// In a fresh process, so that no task finds memory ready that another had to ask for.
fn in_child(task: &str, root: &Path) -> f64 {
    let mut child = process::Command::new(std::env::current_exe().unwrap());
    child.args(["bench::history_costs", "--ignored", "--nocapture"]).env(TASK, task).env(ROOT, root);
    String::from_utf8(child.output().unwrap().stderr).unwrap().trim().parse().unwrap()
}

fn measure(task: &str, root: &Path) -> f64 {
    match task {
        "load" => seconds(|| std::mem::forget(App::open(folder(root), Clock::system()))),
        "values" => seconds(|| {
            let (mut reader, mut line) = (BufReader::new(File::open(journal(root)).unwrap()), String::new());
            while reader.read_line(&mut line).unwrap() > 0 {
                black_box(serde_json::from_str::<serde_json::Value>(&line).unwrap());
                line.clear();
            }
        }),
        _ => {
            let _ = fs::remove_dir_all(root.join("cache"));
            let before = peak_megabytes();
            let window = open_window(root);
            let app = window.handle();
            for hotkey in [HotkeyAction::Kill, HotkeyAction::Undo].repeat(10) {
                app.press(hotkey);
                app.settle();
            }
            if task == "memory with a replay" {
                app.submit(Command::Redo);
                app.settle();
            }
            peak_megabytes() - before
        }
    }
}

/// Not a number, except on Linux.
fn peak_megabytes() -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse().ok());
    kibibytes.unwrap_or(f64::NAN) * 1024.0 / 1e6
}

#[test]
#[ignore = "a benchmark"]
fn history_costs() {
    if let (Ok(task), Some(root)) = (std::env::var(TASK), std::env::var_os(ROOT)) {
        return eprintln!("{}", measure(&task, Path::new(&root)));
    }
    let roots = SIZES.map(history);
    let [_, middle, large] = roots.each_ref().map(TempDir::path);

    let tasks = [("load", middle), ("load", large), ("values", large)];
    let rounds: Vec<[f64; 3]> = (0..LOADS).map(|_| tasks.map(|(task, root)| in_child(task, root))).collect();
    let [small_load, load, values] =
        [0, 1, 2].map(|task| median(rounds.iter().map(|round| round[task] * 1e3).collect()));
    println!("\nload 1,000,000: {load:.0} ms, {:.1}x 100,000 ({small_load:.0} ms)", load / small_load);
    println!("load 1,000,000: {:.2}x parsing into Values ({values:.0} ms)", load / values);
    for task in ["memory for kills and undos", "memory with a replay"] {
        println!(
            "peak {task}: {:.1} MB at 100,000, {:.0} MB at 1,000,000",
            in_child(task, middle),
            in_child(task, large)
        );
    }
    for (kills, root) in SIZES.iter().zip(&roots) {
        let [press, append, undo, redo] = time_presses(root.path()).map(|seconds| seconds * 1e3);
        println!(
            "press at {kills}: {press:.3} ms, {:.2}x a bare append ({append:.3} ms); undo {undo:.1} ms; replay {redo:.1} ms",
            press / append
        );
    }
}
