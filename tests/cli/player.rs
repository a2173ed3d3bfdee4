//! Runs the real program on a data folder of its own, with no display.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// As a rule rather than a name, so that it needs no zone files. Windows ignores `TZ`.
#[cfg(unix)]
pub const BERLIN: &str = "CET-1CEST,M3.5.0,M10.5.0/3";

pub struct Player {
    home: TempDir,
    pc: &'static str,
    /// `None` for the system's own. It is all that Windows has, so tests should hold in any zone.
    pub zone: Option<&'static str>,
}

impl Player {
    pub fn new() -> Self {
        Self { home: TempDir::new().expect("a temporary folder"), pc: "desktop", zone: None }
    }

    /// Who farms Foxes, at 1 in 100.
    pub fn farming() -> Self {
        let player = Self::new();
        player.run("add Foxes --rate 1/100");
        player
    }

    /// Whose characters Main and Alt run Raid, with the weekly bosses First and Last.
    pub fn raiding() -> Self {
        let player = Self::new();
        player.run("add First --rate 1% --lockout weekly");
        player.run("add Last --rate 1% --lockout weekly");
        player.run("route add Raid First Last --minutes 25");
        player.run("character add Main Alt");
        player
    }

    /// Who farms the rares A, B and C on the route Circuit.
    pub fn circling() -> Self {
        let player = Self::new();
        for rare in ["A", "B", "C"] {
            player.run(&format!("add {rare} --rate 1/50"));
        }
        player.run("route add Circuit A B C");
        player
    }

    /// Who has a copy of a data folder in tests/fixtures, with the facts that it stored.
    pub fn with_folder(name: &str) -> Self {
        let player = Self::upgrading(name);
        player.decline_corrections();
        player
    }

    pub fn decline_corrections(&self) {
        if self.told("status", 0).contains("Corrected") {
            self.run("undo");
        }
        assert_eq!(self.told("status", 0), "");
    }

    /// Who is about to open a copy of a data folder in tests/fixtures, which must give no warning.
    pub fn upgrading(name: &str) -> Self {
        let player = Self::new();
        for folder in ["journal", "settings", "pictures"] {
            let copy = player.path("data").join(folder);
            fs::create_dir_all(&copy).expect("a folder");
            for file in fixture(name).join(folder).read_dir().into_iter().flatten().flatten() {
                fs::write(copy.join(file.file_name()), fs::read(file.path()).expect("a fixture")).expect("a copy");
            }
        }
        assert_eq!(player.told("export kills", 0), "");
        player
    }

    /// The same player's second PC, with the history as it is now.
    pub fn laptop(&self) -> Self {
        let laptop = Self { pc: "laptop", ..Self::new() };
        self.sync(&laptop);
        laptop
    }

    /// Gives each PC the other's journal, as a synced folder does.
    pub fn sync(&self, other: &Self) {
        for (from, to) in [(self, other), (other, self)] {
            if let Ok(lines) = fs::read_to_string(from.journal()) {
                to.write(&format!("data/journal/{}.jsonl", from.pc), &lines);
            }
        }
    }

    pub fn write(&self, name: &str, content: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().expect("a folder")).expect("the test's own folder");
        fs::write(path, content).expect("the test's own file");
    }

    /// Counting from the target's oldest entry.
    pub fn entry_id(&self, target: &str, index: usize) -> String {
        self.json(&format!("entry list «{target}»"))["entries"][index]["id"].as_str().expect("an entry").to_owned()
    }

    /// Of each target.
    pub fn kills(&self) -> Vec<u64> {
        let status = self.json("status");
        status["targets"].as_array().expect("a list").iter().filter_map(|target| target["kills"].as_u64()).collect()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn journal(&self) -> PathBuf {
        self.path(&format!("data/journal/{}.jsonl", self.pc))
    }

    /// `line` is split at spaces, except inside «these marks».
    pub fn command(&self, line: &str) -> Command {
        let words = line.split(['«', '»']).enumerate().flat_map(|(index, part)| match index % 2 {
            0 => part.split_whitespace().collect(),
            _ => vec![part],
        });
        let mut command = Command::new(env!("CARGO_BIN_EXE_lootluck"));
        command.args(words).current_dir(self.home.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
            .env("LOOTLUCK_DATA_DIR", self.path("data"))
            .env("LOOTLUCK_CONFIG_DIR", self.path("config"))
            .env("LOOTLUCK_PC", self.pc)
            .envs(self.zone.map(|zone| ("TZ", zone)));
        command
    }

    pub fn output(&self, line: &str) -> Output {
        self.command(line).output().expect("the program starts")
    }

    /// Standard output of a command that must succeed.
    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        let output = self.output(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).expect("UTF-8 output")
    }

    /// Standard error of a command that must end with this status.
    #[track_caller]
    pub fn told(&self, line: &str, status: i32) -> String {
        let output = self.output(line);
        let message = String::from_utf8_lossy(&output.stderr).into_owned();
        assert_eq!(output.status.code(), Some(status), "{line}: {message}");
        message
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).expect("one JSON document")
    }

    #[track_caller]
    pub fn target(&self, name: &str) -> Value {
        self.json(&format!("status «{name}»"))["targets"][0].take()
    }

    /// Bad input exits 2, names the cause and changes nothing.
    #[track_caller]
    pub fn is_refused(&self, line: &str, cause: &str) {
        let before = fs::read(self.journal()).ok();
        let message = self.told(line, 2);
        assert!(message.contains(cause), "{line}: {message}");
        assert_eq!(fs::read(self.journal()).ok(), before, "{line}");
    }
}

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

pub fn make_read_only(file: &Path) {
    let mut permissions = file.metadata().expect("the test's own file").permissions();
    permissions.set_readonly(true);
    fs::set_permissions(file, permissions).expect("the test's own file");
}

#[track_caller]
pub fn assert_near(actual: &Value, expected: f64) {
    let is_near = actual.as_f64().is_some_and(|actual| (actual - expected).abs() <= 1e-9 * expected.abs());
    assert!(is_near, "{actual} should be {expected}");
}

/// Compares the fields that `expected` has, and the length of every list.
#[track_caller]
pub fn assert_has(actual: &Value, expected: &Value) {
    match expected {
        Value::Object(fields) => fields.iter().for_each(|(name, field)| assert_has(&actual[name], field)),
        Value::Array(elements) => {
            assert_eq!(actual.as_array().map(Vec::len), Some(elements.len()), "{actual}");
            elements.iter().enumerate().for_each(|(index, element)| assert_has(&actual[index], element));
        }
        Value::Number(number) => assert_near(actual, number.as_f64().expect("a float")),
        _ => assert_eq!(actual, expected),
    }
}
