//! `kill`, `status` and a whole load with a collector's history, and against another build.
//! See docs/development/performance.md.
//!
//! `LOOTLUCK_BASELINE=path/to/another/lootluck cargo bench --bench collector`

mod collector_history;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use collector_history::history;

type Outcome<T> = Result<T, Box<dyn Error>>;

const ROUNDS: usize = if cfg!(debug_assertions) { 1 } else { 7 };
const SIZES: [u64; 2] = [7_800, 780_000];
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

    println!("{:<36}{:>9}{:>9}{:>7}", "ms with this many kills:", SIZES[0], SIZES[1], "ratio");
    let folder = |build: usize, kills: u64| scratch.path().join(format!("{build}-{kills}"));
    for (number, build) in builds.iter().enumerate() {
        for kills in SIZES {
            fs::create_dir_all(folder(number, kills).join("journal"))?;
            fs::write(folder(number, kills).join("journal/desktop.jsonl"), history(build.format, kills)?)?;
            // The first kill writes the backup and the cache.
            seconds(build, &folder(number, kills), COMMANDS[0].1)?;
        }
    }
    for (name, command) in COMMANDS {
        // The builds take turns, since the machine's speed drifts.
        let mut fastest = vec![[f64::INFINITY; 2]; builds.len()];
        for _ in 0..ROUNDS {
            for (number, build) in builds.iter().enumerate() {
                for (fastest, kills) in fastest[number].iter_mut().zip(SIZES) {
                    *fastest = fastest.min(seconds(build, &folder(number, kills), command)?);
                }
            }
        }
        for (build, fastest) in builds.iter().zip(fastest) {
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
