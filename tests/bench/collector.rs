//! `kill`, `status` and a whole load with a collector's history, and against another build. See docs/performance.md.
//!
//! `LOOTLUCK_BASELINE=path/to/another/lootluck cargo bench --bench collector`

use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};

type Outcome<T> = Result<T, Box<dyn Error>>;

const ROUNDS: usize = if cfg!(debug_assertions) { 1 } else { 7 };
const BOSSES: u64 = 900;
const BOSSES_IN_A_RAID: u64 = 6;
const CHARACTERS: u64 = 30;
const SIZES: [u64; 2] = [7_800, 780_000];
/// Five years of play at the larger size, up to now.
const KILLS_A_WEEK: u64 = 3_000;
const WEEK_MILLIS: u64 = 7 * 24 * 3_600_000;
/// A reset of the US region.
const A_RESET: u64 = 1_772_550_000_000;
/// Words are split at `|`. `entry list` needs every kill.
const COMMANDS: [(&str, &str); 3] = [
    ("kill", "kill|Boss 1|--force|--character|Alt 1"),
    ("status", "status"),
    ("whole load", "entry|list|Boss 1|--last|1"),
];

/// A program, and the format of the history that it gets.
struct Build {
    name: &'static str,
    program: PathBuf,
    format: u64,
}

fn main() -> Outcome<()> {
    let own = PathBuf::from(env!("CARGO_BIN_EXE_lootluck"));
    let mut builds = vec![
        Build { name: "this build", program: own.clone(), format: 3 },
        Build { name: "this build, format 2", program: own, format: 2 },
    ];
    builds.extend(std::env::var_os("LOOTLUCK_BASELINE").map(|path| Build {
        name: "baseline",
        program: path.into(),
        format: 2,
    }));
    let scratch = tempfile::tempdir()?;
    let root = std::env::var_os("LOOTLUCK_KEEP").map_or_else(|| scratch.path().to_owned(), PathBuf::from);

    println!("{:<36}{:>9}{:>9}{:>7}", "ms with this many kills:", SIZES[0], SIZES[1], "ratio");
    for (number, build) in builds.iter().enumerate() {
        let folders = SIZES.map(|kills| root.join(format!("{number}-{kills}")));
        for (folder, kills) in folders.iter().zip(SIZES) {
            fs::create_dir_all(folder.join("journal"))?;
            fs::write(folder.join("journal/desktop.jsonl"), history(build.format, kills)?)?;
            // The first kill writes the backup and the cache.
            seconds(build, folder, COMMANDS[0].1)?;
        }
        for (name, command) in COMMANDS {
            let mut fastest = [f64::INFINITY; 2];
            for _ in 0..ROUNDS {
                for (fastest, folder) in fastest.iter_mut().zip(&folders) {
                    *fastest = fastest.min(seconds(build, folder, command)?);
                }
            }
            let [small, large] = fastest.map(|seconds| seconds * 1e3);
            println!("{:<36}{small:>9.1}{large:>9.1}{:>7.1}", format!("{}: {name}", build.name), large / small);
        }
    }
    Ok(())
}

fn seconds(build: &Build, folder: &Path, words: &str) -> Outcome<f64> {
    let mut command = Command::new(&build.program);
    command.args(words.split('|')).env("LOOTLUCK_DATA_DIR", folder).env("LOOTLUCK_PC", "desktop").stdout(Stdio::null());
    let began = Instant::now();
    let output = command.output()?;
    match output.status.success() && output.stderr.is_empty() {
        true => Ok(began.elapsed().as_secs_f64()),
        false => Err(format!("{words}: {}", String::from_utf8_lossy(&output.stderr)).into()),
    }
}

fn id(kind: u64, number: u64) -> String {
    format!("{kind:x}{number:015x}")
}

/// Each kill is a line of its own, as the kill key writes it.
fn history(format: u64, kills: u64) -> Outcome<String> {
    let now = SystemTime::now().duration_since(UNIX_EPOCH)?.as_millis() as u64;
    let first = now - kills * WEEK_MILLIS / KILLS_A_WEEK;
    let mut text = String::new();
    writeln!(
        text,
        r#"{{"v":{format},"id":"{}","pc":"desktop","n":1,"t":{first},"e":{}}}"#,
        id(9, 0),
        entities(format)
    )?;
    for kill in 0..kills {
        // One character clears one raid, then the next character does.
        let (run, at) = (kill / BOSSES_IN_A_RAID, first + kill * WEEK_MILLIS / KILLS_A_WEEK);
        let boss = run / CHARACTERS % (BOSSES / BOSSES_IN_A_RAID) * BOSSES_IN_A_RAID + kill % BOSSES_IN_A_RAID;
        let since = at - (at + 1000 * WEEK_MILLIS - A_RESET) % WEEK_MILLIS;
        let spent = if format == 3 { format!(r#","spent":{{"since":{since}}}"#) } else { String::new() };
        let event =
            format!(r#"{{"target":"{}","at":{at},"character":"{}"{spent}}}"#, id(1, boss), id(3, run % CHARACTERS));
        let (action, counter) = (id(9, kill + 1), kill + 2);
        writeln!(
            text,
            r#"{{"v":{format},"id":"{action}","pc":"desktop","n":{counter},"t":{at},"e":[{{"kill":{event}}}]}}"#
        )?;
    }
    Ok(text)
}

fn entities(format: u64) -> Value {
    let mut events: Vec<Value> = Vec::new();
    let mut add = |old_name: &str, name: &str, mut spec: Value| {
        if format == 2 {
            spec["complete"] = true.into();
        }
        events.push(if format == 2 { json!({old_name: spec}) } else { json!({"add": {name: spec}}) });
    };
    for number in 0..CHARACTERS {
        add("character", "character", json!({"id": id(3, number), "name": format!("Alt {number}"), "region": "us"}));
    }
    for boss in 0..BOSSES {
        let (name, lockout) = (format!("Boss {boss}"), json!({"days": 7, "run_minutes": 10}));
        let route = json!({"name": format!("Raid {}", boss / BOSSES_IN_A_RAID), "position": boss});
        add("target", "target", json!({"id": id(1, boss), "name": name, "lockout": lockout, "route": route}));
        let name = format!("Item {boss}");
        add("item", "hunt", json!({"id": id(2, boss), "target": id(1, boss), "name": name, "rule": {"rate": 0.01}}));
    }
    events.into()
}
