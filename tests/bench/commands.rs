//! Each command's time with 5,000 targets, against its time with 500. See docs/development/performance.md.
//!
//! `cargo bench --bench commands`

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::{Value, json};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// A debug build is slow, and only good for a rough look.
const ROUNDS: usize = if cfg!(debug_assertions) { 1 } else { 5 };
const SIZES: [u64; 2] = [500, 5000];
const CHARACTERS: u64 = 10;
/// 2026-03-04T09:00:00Z
const START: u64 = 1_772_614_800_000;

/// Words are split at `|`. Each runs on a fresh copy of the history.
const COMMANDS: [&str; 27] = [
    "status",
    "status|--json",
    "status|Target 7",
    "plan|--hours|8",
    "plan|--hours|720|--follow",
    "catalogue",
    "link|--dry-run",
    "link",
    "export|sessions",
    "export|kills",
    "export|all",
    "import|export.json",
    "doctor",
    "add|New|--rate|1%",
    "kill|Target 1",
    "undo",
    "run|Circuit",
    "end|Circuit|--at|2026-03-04T09:02:00Z",
    "own|Gold",
    "merge|Target 1|--into|Target 3",
    "route|edit|Circuit|--name|Loop",
    "route|use|Circuit",
    "character|unassign|Alt 1|--all",
    "target|list",
    "target|edit|Target 1|--name|Renamed",
    "item|list",
    "item|edit|Item 1|--rate|2%",
];

fn main() -> Outcome<()> {
    let scratch = tempfile::tempdir()?;
    let catalogue: Value = serde_json::from_slice(&program(scratch.path(), "catalogue|--json").output()?.stdout)?;
    let known_items = catalogue["items"].as_array().ok_or("the catalogue has no items")?;
    let mut folders: Vec<PathBuf> = Vec::new();
    for targets in SIZES {
        let folder = folders.push_mut(scratch.path().join(targets.to_string()));
        fs::create_dir(&folder)?;
        fs::write(folder.join("history.jsonl"), history(targets, known_items))?;
        seconds(folder, "export|all|--output|export.json")?;
    }
    println!("{:<42}{:>9}{:>9}{:>7}", "ms with this many targets:", SIZES[0], SIZES[1], "ratio");
    for command in COMMANDS {
        let mut fastest = [f64::INFINITY; 2];
        for _ in 0..ROUNDS {
            for (folder, fastest) in folders.iter().zip(&mut fastest) {
                *fastest = fastest.min(seconds(folder, command)?);
            }
        }
        let [few, many] = fastest.map(|seconds| seconds * 1e3);
        println!("{:<42}{few:>9.0}{many:>9.0}{:>7.1}", command.replace('|', " "), many / few);
    }
    Ok(())
}

fn program(folder: &Path, words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lootluck"));
    command.args(["--data-dir", "data"]).args(words.split('|')).current_dir(folder).env("LOOTLUCK_PC", "desktop");
    command
}

fn seconds(folder: &Path, words: &str) -> Outcome<f64> {
    let data = folder.join("data");
    fs::create_dir_all(data.join("journal"))?;
    fs::copy(folder.join("history.jsonl"), data.join("journal/desktop.jsonl"))?;
    let started = Instant::now();
    let output = program(folder, words).stdout(Stdio::null()).output()?;
    let seconds = started.elapsed().as_secs_f64();
    fs::remove_dir_all(data)?;
    if output.status.success() { Ok(seconds) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
}

/// Half the targets are weekly bosses, in raids of five. The rest are one circuit, and all of those drop Gold too.
/// One in ten has the name of an item of the catalogue, and each has two kills.
fn history(targets: u64, known_items: &[Value]) -> String {
    let id = |kind: u64, number: u64| format!("{:016x}", kind << 32 | number);
    let add = |kind: &str, entity: Value| json!({"add": {kind: entity}});
    let mut actions: Vec<Value> = (0..CHARACTERS)
        .map(|number| add("character", json!({"id": id(1, number), "name": format!("Alt {number}"), "region": "eu"})))
        .map(|character| json!([character]))
        .collect();
    for number in 0..targets {
        let item = |kind: u64, name: Value| {
            add("hunt", json!({"id": id(kind, number), "target": id(2, number), "name": name, "rule": {"rate": 0.01}}))
        };
        let known = known_items.get(number as usize / 10).filter(|_| number % 10 == 0);
        let own = item(3, known.map_or_else(|| format!("Item {number}").into(), |known| known["name"].clone()));
        let mut target = json!({"id": id(2, number), "name": format!("Target {number}")});
        if number % 2 == 0 {
            target["lockout"] = json!({"days": 7, "run_minutes": 10});
            target["route"] = json!({"name": format!("Raid {}", number / 10)});
            actions.push(json!([add("target", target), own]));
        } else {
            target["route"] = json!({"name": "Circuit"});
            actions.push(json!([add("target", target), own, item(4, "Gold".into())]));
        }
        for at in [START, START + 90_000] {
            actions
                .push(json!([{"kill": {"target": id(2, number), "at": at, "character": id(1, number % CHARACTERS)}}]));
        }
    }
    let line = |(events, number): (Value, u64)| {
        json!({"v": 3, "id": id(5, number), "pc": "desktop", "n": number, "t": START, "e": events}).to_string() + "\n"
    };
    actions.into_iter().zip(1..).map(line).collect()
}
