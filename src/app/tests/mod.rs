//! Faults of the disk, the folder and the clock. A [`Service`] stands for an open window.

mod backups;
mod cache;
mod changed_lines;
mod damage;
mod failing_disk;
mod folders;
mod frozen;
mod settings;
mod stream;
mod two_pcs;
mod window;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use tempfile::TempDir;

use super::*;
use crate::commands::{Command, Outcome};
use crate::journal::Id;
use crate::ledger::Ledger;
use crate::ledger::tests::{at, hunt, kill};
use crate::store::Fault;

const DAY_IN_SECONDS: i64 = 24 * 3600;

/// A data folder with one target, and a clock that the test sets.
struct Home {
    root: TempDir,
    seconds: Arc<AtomicI64>,
    foxes: Id,
}

impl Home {
    /// With one line for each count.
    fn with_kills(counts: &[u32]) -> Self {
        let mut home = Self { root: TempDir::new().unwrap(), seconds: Arc::default(), foxes: Id::random() };
        let receipt = home.open().execute(Command::Add(hunt("Foxes", "1/1000"))).unwrap();
        let Outcome::Added { target, .. } = receipt.outcome else { unreachable!() };
        home.foxes = target;
        counts.iter().for_each(|count| home.kill(*count));
        home
    }

    fn folder(&self, pc: &str) -> DataFolder {
        DataFolder::new(self.root.path().to_owned(), pc)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    fn journal(&self) -> PathBuf {
        self.path("journal/desktop.jsonl")
    }

    fn bytes(&self) -> Vec<u8> {
        fs::read(self.journal()).unwrap()
    }

    fn lines(&self) -> Vec<Vec<u8>> {
        self.bytes().split_inclusive(|byte| *byte == b'\n').map(<[u8]>::to_vec).collect()
    }

    fn append(&self, bytes: &[u8]) {
        fs::File::options().append(true).open(self.journal()).unwrap().write_all(bytes).unwrap();
    }

    fn set_clock(&self, seconds: i64) {
        self.seconds.store(seconds, Ordering::SeqCst);
    }

    fn clock(&self) -> Clock {
        let seconds = Arc::clone(&self.seconds);
        Clock::new(move || at(seconds.load(Ordering::SeqCst)))
    }

    fn open(&self) -> App {
        App::open(self.folder("desktop"), self.clock())
    }

    fn window(&self) -> Service {
        let service = Service::start(self.folder("desktop"), self.clock());
        service.handle().settle_fully();
        service
    }

    fn kill(&self, count: u32) {
        self.open().execute(kill(self.foxes, count)).unwrap();
    }

    /// What a fresh start finds.
    fn saved_kills(&self) -> u64 {
        kills(&self.open().ledger())
    }
}

fn kills(ledger: &Ledger) -> u64 {
    ledger.state().targets().iter().map(|target| target.kills).sum()
}

fn press(window: &Service, keys: &[HotkeyAction]) {
    keys.iter().for_each(|hotkey| window.handle().press(*hotkey));
}

/// Once the window has caught up.
fn shown_kills(window: &Service) -> u64 {
    window.handle().settle_fully();
    kills(&window.handle().ledger())
}

fn faults(app: &App) -> Vec<(Option<u64>, Fault)> {
    app.damage().into_iter().map(|damage| (damage.line.map(|line| line.number), damage.fault)).collect()
}

fn shown_faults(window: &Service) -> Vec<Fault> {
    window.handle().settle_fully();
    window.handle().status().damage.into_iter().map(|damage| damage.fault).collect()
}

/// The line as the first release wrote it.
fn without_checksum(line: &[u8]) -> Vec<u8> {
    let text = str::from_utf8(line).unwrap();
    format!("{}}}\n", text.rsplit_once(",\"sum\":").unwrap().0).into_bytes()
}
