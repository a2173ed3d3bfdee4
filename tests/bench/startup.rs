//! The real window's first frame and memory, against an empty eframe window, and what a long history costs
//! the `kill` command and the backups. See docs/development/performance.md.
//!
//! `cargo bench --bench startup`, on an X11 display with a window manager and `xprop`.

mod collector_history;

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

type Outcome<T> = Result<T, Box<dyn Error>>;

const ROUNDS: usize = 9;
const SIZES: [u64; 3] = [1000, 100_000, 1_000_000];

fn main() -> Outcome<()> {
    if std::env::args().any(|argument| argument == "--empty-window") {
        let viewport = egui::ViewportBuilder::default().with_inner_size([1080.0, 720.0]);
        let options = eframe::NativeOptions { viewport, ..Default::default() };
        return Ok(eframe::run_ui_native("empty", options, |ui, _| drop(ui.label("empty")))?);
    }
    let mut empty = Command::new(std::env::current_exe()?);
    empty.arg("--empty-window");
    let mut programs = vec![empty];
    let folders = tempfile::tempdir()?;
    for kills in SIZES {
        let folder = folders.path().join(kills.to_string());
        write_history(&folder, kills)?;
        // The first kill makes the backup and the cache.
        println!("{kills} kills: the first kill command takes {:.0} ms", time_kill(&folder)?);
        programs.push(lootluck(&folder));
    }

    let collector = folders.path().join("collector");
    fs::create_dir_all(collector.join("journal"))?;
    fs::write(collector.join("journal/desktop.jsonl"), collector_history::history(3, 780_000)?)?;
    lootluck(&collector).args(["kill", "Boss 1", "--force", "--character", "Alt 1"]).output()?;
    programs.push(lootluck(&collector));

    let mut samples: Vec<Vec<[f64; 2]>> = vec![Vec::new(); programs.len()];
    for _ in 0..ROUNDS {
        for (program, samples) in programs.iter_mut().zip(&mut samples) {
            samples.push(start(program)?);
        }
    }
    let [base_millis, base_megabytes] = medians(&samples[0]);
    println!("an empty window: {base_millis:.0} ms, {base_megabytes:.0} MB");
    let names = SIZES.iter().map(u64::to_string).chain(["a collector's 780000".to_owned()]);
    for (kills, samples) in names.zip(&samples[1..]) {
        let [millis, megabytes] = medians(samples);
        println!(
            "{kills} kills: {:.2}x its time ({millis:.0} ms), {:+.0} MB",
            millis / base_millis,
            megabytes - base_megabytes
        );
    }
    compare_kill_commands(&SIZES.map(|kills| folders.path().join(kills.to_string())))
}

fn lootluck(folder: &Path) -> Command {
    let mut program = Command::new(env!("CARGO_BIN_EXE_lootluck"));
    program.arg("--data-dir").arg(folder).env("LOOTLUCK_PC", "desktop-4f2k9");
    program
}

fn time_kill(folder: &Path) -> Outcome<f64> {
    let started = Instant::now();
    let status = lootluck(folder).args(["kill", "Pirates"]).output()?.status;
    if status.success() { Ok(started.elapsed().as_secs_f64() * 1e3) } else { Err("a kill failed".into()) }
}

fn compare_kill_commands(folders: &[PathBuf]) -> Outcome<()> {
    let mut samples: Vec<Vec<[f64; 2]>> = vec![Vec::new(); folders.len()];
    for _ in 0..5 * ROUNDS {
        for (folder, samples) in folders.iter().zip(&mut samples) {
            samples.push([time_kill(folder)?, size_of(&folder.join("backups"))? / size_of(&folder.join("journal"))?]);
        }
    }
    for (kills, [millis, backups]) in SIZES.iter().zip(samples.iter().map(|samples| medians(samples))) {
        let ratio = millis / medians(&samples[0])[0];
        println!(
            "{kills} kills: the kill command {ratio:.2}x the first size's ({millis:.1} ms), backups {backups:.2}x the journal"
        );
    }
    Ok(())
}

fn size_of(path: &Path) -> Outcome<f64> {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| size_of(&entry?.path())).sum(),
        Err(_) => Ok(path.metadata()?.len() as f64),
    }
}

fn medians(samples: &[[f64; 2]]) -> [f64; 2] {
    [0, 1].map(|figure| {
        let mut values: Vec<f64> = samples.iter().map(|sample| sample[figure]).collect();
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    })
}

/// One line per kill, 11 s apart, in sessions of 500.
fn write_history(folder: &Path, kills: u64) -> Outcome<()> {
    lootluck(folder).args(["add", "Pirates", "--rate", "1/10000"]).output()?;
    let journal = folder.join("journal/desktop-4f2k9.jsonl");
    let first: serde_json::Value = serde_json::from_str(&fs::read_to_string(&journal)?)?;
    let target = &first["e"][0]["add"]["target"]["id"];
    let mut file = BufWriter::new(File::options().append(true).open(journal)?);
    for kill in 1..=kills {
        let (id, counter) = (kill.wrapping_mul(0x9E37_79B9_7F4A_7C15), first["n"].as_u64().unwrap_or(1) + kill);
        let at = 1_600_000_000_000 + kill * 11_000 + kill / 500 * 3_600_000;
        let event = format!(r#"{{"kill":{{"target":{target},"at":{at}}}}}"#);
        let line = format!(r#"{{"v":3,"id":"{id:016x}","pc":"desktop-4f2k9","n":{counter},"t":{at},"e":[{event}]"#);
        writeln!(file, r#"{line},"sum":"{:08x}"}}"#, crc32fast::hash(line.as_bytes()))?;
    }
    Ok(file.flush()?)
}

/// The milliseconds until the window appears, which eframe holds back until its first frame is
/// painted, and the peak memory in megabytes a second later.
fn start(program: &mut Command) -> Outcome<[f64; 2]> {
    let mut spy = Command::new("xprop").args(["-spy", "-root", "_NET_CLIENT_LIST"]).stdout(Stdio::piped()).spawn()?;
    let mut window_lists = BufReader::new(spy.stdout.take().ok_or("xprop has no output")?).lines();
    window_lists.next().ok_or("there is no X11 display")??;

    let started = Instant::now();
    let mut window = program.spawn()?;
    window_lists.next().ok_or("the display has gone")??;
    let millis = started.elapsed().as_secs_f64() * 1e3;

    std::thread::sleep(Duration::from_secs(1));
    let status = fs::read_to_string(format!("/proc/{}/status", window.id()))?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no peak memory is reported")?;
    window.kill().and_then(|()| window.wait())?;
    window_lists.next();
    spy.kill().and_then(|()| spy.wait())?;
    Ok([millis, peak.trim_end_matches("kB").trim().parse::<f64>()? * 1024.0 / 1e6])
}
