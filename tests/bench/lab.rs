//! Times the Lab beside its Python peers, as whole processes: `cargo bench --bench lab`.
//!
//! `PYTHON` names an interpreter that has NumPy and icepool. The default is `python3`.

use std::error::Error;
use std::io::{BufWriter, Write};
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const LOOTLUCK: &str = env!("CARGO_BIN_EXE_lootluck");
const WEIGHTS: &str = "30,20,15,12,10,7,4,2";

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let xlogfile = folder.path().join("xlogfile");
    write_xlogfile(&mut BufWriter::new(std::fs::File::create(&xlogfile)?))?;
    let xlogfile = xlogfile.to_str().ok_or("the temporary folder's name is not UTF-8")?;

    let table =
        |weights, way| ["table", "--weights", weights, "--picks", "100000000", "--prevent", way, "--iterations", "5"];
    let simulate = ["simulate", "--rate", "1/10000", "--trials", "20000000"];
    println!("{:<28}{:>10}{:>10}{:>9}{:>7}", "work", "lootluck", "peer", "ratio", "goal");
    compare("20 million trials", &simulate, "/mean", &["trials"], 3)?;
    compare("100 million picks", &table(WEIGHTS, "none"), "/counts/0", &["picks", WEIGHTS], 8)?;
    compare("100d20kh50", &["dice", "100d20kh50"], "/mean", &["keep_highest"], 50)?;
    compare("100d100", &["dice", "100d100"], "/mean", &["dice_sum"], 100)?;
    compare("2.4 million xlogfile lines", &["survival", xlogfile], "/ascended", &["xlogfile", xlogfile], 8)?;

    for weights in ["1,1,1,1,1,1,1,1", WEIGHTS, "50,20,10,8,5,4,2,1"] {
        // Taken in turns, so that a busy moment slows both alike.
        let pair = |_| Ok(lab(&table(weights, "shuffle"))?.0 / lab(&table(weights, "none"))?.0);
        let mut ratios = (0..7).map(pair).collect::<Result<Vec<_>>>()?;
        ratios.sort_by(f64::total_cmp);
        println!("shuffle with 5 passes, {weights}: {:.1}x none (goal: at most 3x)", ratios[3]);
    }
    println!("1000d6: {:.3} s", ours(&["dice", "1000d6"])?.0);
    if cfg!(target_os = "linux") {
        let megabytes = peer(&["peak_megabytes", LOOTLUCK, "lab", "survival", xlogfile])?.1;
        println!("xlogfile memory: {megabytes} MB (goal: under 100 MB)");
    }
    Ok(())
}

/// `figure` points at the field of our JSON that the peer prints too.
fn compare(work: &str, arguments: &[&str], figure: &str, peer_arguments: &[&str], goal: u32) -> Result<()> {
    let ((our_seconds, ours), (peer_seconds, theirs)) = (ours(arguments)?, peer(peer_arguments)?);
    let ours = ours.pointer(figure).and_then(Value::as_f64).ok_or("the figure is missing")?;
    if (ours / theirs - 1.0).abs() > 0.002 {
        return Err(format!("{work}: lootluck says {ours} and the peer says {theirs}").into());
    }
    println!("{work:<28}{our_seconds:>8.3} s{peer_seconds:>8.2} s{:>8.0}x{goal:>6}x", peer_seconds / our_seconds);
    Ok(())
}

/// The median of five runs.
fn ours(arguments: &[&str]) -> Result<(f64, Value)> {
    let mut runs = (0..5).map(|_| lab(arguments)).collect::<Result<Vec<_>>>()?;
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok((runs[2].0, serde_json::from_str(&runs[2].1)?))
}

fn lab(arguments: &[&str]) -> Result<(f64, String)> {
    timed(Command::new(LOOTLUCK).arg("lab").args(arguments).arg("--json"))
}

fn peer(arguments: &[&str]) -> Result<(f64, f64)> {
    let python = std::env::var_os("PYTHON").unwrap_or_else(|| "python3".into());
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bench/lab_peers.py");
    let (seconds, output) = timed(Command::new(python).arg(script).args(arguments))?;
    Ok((seconds, output.trim().parse()?))
}

fn timed(command: &mut Command) -> Result<(f64, String)> {
    let start = Instant::now();
    let output = command.output()?;
    let seconds = start.elapsed().as_secs_f64();
    if !output.status.success() {
        return Err(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok((seconds, String::from_utf8(output.stdout)?))
}

/// Lines with the fields of NetHack 3.6, about 780 MB in all. Most games are short.
fn write_xlogfile(file: &mut impl Write) -> Result<()> {
    for game in 0..2_400_000_u64 {
        let luck = game * 2_654_435_761 % 100_003;
        let turns = 1 + luck.pow(3) / 10_000_000_000;
        let death = match game % 20 {
            0 if turns > 20_000 => "ascended",
            1..=3 => "quit",
            4 => "escaped",
            _ => "killed by a soldier ant",
        };
        writeln!(
            file,
            "version=3.6.6\tpoints={luck}\tdeathdnum=0\tdeathlev=4\tmaxlvl=4\thp=0\tmaxhp=27\tdeaths=1\t\
             deathdate=20201101\tbirthdate=20201101\tuid=5\trole=Val\trace=Dwa\tgender=Fem\talign=Law\t\
             name=player{game}\tdeath={death}\tconduct=0xfc6\tturns={turns}\tachieve=0x0\trealtime=334\t\
             starttime=1604188908\tendtime=1604189243\tgender0=Fem\talign0=Law\tflags=0x4"
        )?;
    }
    Ok(file.flush()?)
}
