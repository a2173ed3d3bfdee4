//! Takes in an addon's save when the game writes it, as it does at logout.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use sha2::{Digest, Sha256};

use super::save_memory::{Known, LastRead, SaveMemory, Version, version};
use crate::app::{Action, AppHandle, Done, Reply, SaveState, Settings, SubmitError, TakenSave, WatchedSave};
use crate::import::{
    GameFile, GameFolder, Holds, Import, ImportError, Intake, Logout, NewHunts, Offered, Options, ReadError,
    read_import,
};
use crate::journal::{ActionKind, Id, Refusal, add_missing};
use crate::time::{HOUR, Time};

/// More than the reader takes of a save.
const MOST_BYTES_HASHED: u64 = 64 << 20;

pub(super) struct SaveWatch {
    app: AppHandle,
    replies: Receiver<Reply>,
    memory: SaveMemory,
    /// At the last poll.
    files: Vec<GameFile>,
    /// The saves that wait for the player or for the game, each at the version that was tried.
    held: HashMap<PathBuf, (Version, SaveState)>,
    /// The save whose action has no reply yet, as when the disk is full.
    submitted: Option<Submitted>,
    /// The saves that the history names, once it has loaded.
    named_in_history: Option<Vec<PathBuf>>,
    last_import: Option<Id>,
}

struct Submitted {
    file: GameFile,
    content: Id,
    intake: Intake,
}

impl SaveWatch {
    pub(super) fn new(app: &AppHandle) -> Self {
        let (app, replies) = app.with_replies();
        let (memory, files, held) = (SaveMemory::load(app.folder()), Vec::new(), HashMap::new());
        Self { app, replies, memory, files, held, submitted: None, named_in_history: None, last_import: None }
    }

    /// Returns whether a save is still to be dealt with, so that the next poll should come soon.
    pub(super) fn poll(&mut self) -> bool {
        let before: SaveMemory = self.memory.clone();
        let settings: Settings = self.app.settings();
        let listed: Vec<GameFile> = self.list(&settings);
        let last_poll: Vec<GameFile> = std::mem::replace(&mut self.files, listed.clone());
        self.take_reply();
        self.note_the_players_actions();
        let mut is_waiting: bool = false;
        for file in &listed {
            if !self.is_due(file) {
                continue;
            }
            // One that has changed since the last poll may be half written.
            if self.submitted.is_some() || !last_poll.contains(file) {
                is_waiting = true;
            } else if let Err(error) = self.take(file, &settings) {
                self.hold_unreadable(file, error);
            }
        }
        if self.memory != before {
            self.memory.store(self.app.folder());
        }
        is_waiting || self.submitted.is_some()
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        let in_use = self.files.iter().filter(|file| file.addon.is_none() || self.state_of(file).is_some());
        in_use.map(|file| &file.path)
    }

    pub(super) fn watched(&self) -> Vec<WatchedSave> {
        let mut watched: Vec<WatchedSave> = Vec::new();
        for file in &self.files {
            let Some(state) = self.state_of(file) else { continue };
            let (path, label) = (file.path.clone(), file.label.clone());
            watched.push(WatchedSave { path, addon: file.addon, label, written: file.modified, state });
        }
        watched
    }

    pub(super) fn taken(&self) -> Vec<TakenSave> {
        self.memory.taken.clone()
    }

    pub(super) fn unlogged(&self) -> Option<Time> {
        self.memory.game.as_ref().and(self.memory.unlogged)
    }

    fn state_of(&self, file: &GameFile) -> Option<SaveState> {
        let held: Option<SaveState> = self.held.get(&file.path).map(|(_, state)| state.clone());
        held.or_else(|| Some(SaveState::Read(self.memory.last_read(file)?.at)))
    }

    /// The followed game's saves, and those that the player has imported from elsewhere.
    fn list(&mut self, settings: &Settings) -> Vec<GameFile> {
        let game: Option<&Path> = settings.followed_game().filter(|_| settings.reads_saves);
        let mut files: Vec<GameFile> = game.map(GameFolder::saves_in).unwrap_or_default();
        if self.memory.game.as_deref() != game {
            (self.memory.game, self.memory.unlogged) = (game.map(Path::to_owned), None);
            let current: Vec<&GameFile> = GameFolder::current_saves(&files);
            for maybe_a_copy in files.iter().filter(|file| !current.contains(file)) {
                self.memory.pass_over(maybe_a_copy);
            }
        }
        self.pass_over_old_arrivals(&files);
        let mut imported: Vec<PathBuf> = settings.counter_files.clone();
        let app: &AppHandle = &self.app;
        let named = self.named_in_history.get_or_insert_with(|| {
            app.settle();
            app.ledger().counter_files()
        });
        add_missing(&mut imported, named.iter().cloned());
        // One edition is followed, and its saves are listed already.
        imported.retain(|path| game.is_none() || !path.ancestors().any(|folder| folder.ends_with("WTF")));
        for path in imported {
            let name: String = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if let Some(file) = GameFile::new(path, None, name) {
                self.memory.pass_over(&file);
                files.push(file);
            }
        }
        files
    }

    /// The game dates a save when it writes it. A new file that is older than those read before is a copy.
    fn pass_over_old_arrivals(&mut self, files: &[GameFile]) {
        let read =
            files.iter().filter_map(|file| self.memory.saves.get(&file.path)).filter(|known| known.read.is_some());
        let Some(newest) = read.map(|known| known.version.0).max() else { return };
        for file in files.iter().filter(|file| file.modified < newest.plus(-HOUR)) {
            if self.files.iter().all(|listed| listed.path != file.path) {
                self.memory.pass_over(file);
            }
        }
    }

    fn note_the_players_actions(&mut self) {
        let ledger = self.app.ledger();
        self.memory.note_undos(&ledger, self.app.now());
        // An import may have answered a save's question.
        let import = ledger.history().lines().iter().rev().take(100).find(|line| line.kind == ActionKind::Import);
        if let Some(import) = import
            && self.last_import.replace(import.id) != Some(import.id)
        {
            self.held.retain(|_, (_, state)| !matches!(state, SaveState::Asks(_)));
        }
    }

    fn is_due(&self, file: &GameFile) -> bool {
        if let Some((tried, _)) = self.held.get(&file.path) {
            return *tried != version(file);
        }
        self.memory.saves.get(&file.path).is_none_or(|known| known.version != version(file)) || self.is_outgrown(file)
    }

    /// Whether it may have the lockouts of a hunt or a character that has been added since it was read.
    fn is_outgrown(&self, file: &GameFile) -> bool {
        let read: Option<&LastRead> = self.memory.last_read(file);
        file.holds(Holds::Lockouts) && read.is_some_and(|read| !read.is_undone && read.roster != self.roster())
    }

    fn roster(&self) -> usize {
        let ledger = self.app.ledger();
        ledger.state().targets().len() + ledger.state().all_characters().count()
    }

    fn take(&mut self, file: &GameFile, settings: &Settings) -> Result<(), ReadError> {
        let content: Id = hash(&file.path);
        let earlier: Option<LastRead> = self.memory.last_read(file).cloned();
        if let Some(same) = earlier.clone().filter(|read| read.content == content && !self.is_outgrown(file)) {
            self.remember(file, LastRead { at: self.app.now(), ..same });
            return Ok(());
        }
        let options = Options { links: true, ..Options::default() };
        let import: Import = read_import(&file.path, &options, &Default::default(), &|_, _| ControlFlow::Continue(()))?;
        let offered = earlier.map(|read| if read.is_undone { read.offered.without_characters() } else { read.offered });
        let Some((import, intake)) = self.study(import, offered, Logout::of(file, &self.files), settings) else {
            return Ok(());
        };
        let intake: Intake = intake.map_err(|cause| ReadError::Content { name: import.name.clone(), cause })?;
        let asks: Option<String> = match &intake.question {
            Some(question) => Some(format!("{} needs an answer: {question}.", import.name)),
            // With no game set up, nothing is saved unasked.
            None if file.addon.is_none() && !intake.summary.is_empty() => {
                Some(format!("The game has saved since your last import: {}.", intake.summary))
            }
            None => None,
        };
        if let Some(sentence) = asks {
            self.held.insert(file.path.clone(), (version(file), SaveState::Asks(sentence)));
        } else if file.addon.is_none() {
            self.remember(file, self.read_now(content, intake.offered));
        } else {
            self.app.submit(Action::TakeSave(Arc::new(import), intake.choices.clone()));
            self.submitted = Some(Submitted { file: file.clone(), content, intake });
            self.app.settle();
            self.take_reply();
        }
        Ok(())
    }

    /// `None` if the writer has stopped.
    fn study(
        &self,
        mut import: Import,
        earlier: Option<Offered>,
        logout: Logout,
        settings: &Settings,
    ) -> Option<(Import, Result<Intake, ImportError>)> {
        let for_kills = settings.starts_hunts().then_some(settings.collects);
        let starts = NewHunts { for_attempts: settings.log_starts_hunts, for_kills };
        let now: Time = self.app.now();
        self.app.study(move |ledger| {
            let intake = import.intake(ledger, earlier.as_ref(), starts, logout, now);
            (import, intake)
        })
    }

    fn take_reply(&mut self) {
        let Ok(reply) = self.replies.try_recv() else { return };
        let Some(Submitted { file, content, intake }) = self.submitted.take() else { return };
        match reply {
            Ok(Done::Saved(receipt)) => {
                // The first reading of a save has the play of years, and a second of the same has nothing newer.
                let is_newer: bool = self.memory.last_read(&file).is_some_and(|read| read.content != content);
                if intake.has_unlogged_kills && is_newer {
                    self.memory.unlogged = Some(file.modified);
                }
                let summary: &str = if intake.summary.is_empty() { "no new attempts" } else { &intake.summary };
                self.memory.taken.push(TakenSave {
                    path: file.path.clone(),
                    action: receipt.transaction,
                    at: self.app.now(),
                    text: format!("{}: {summary}", file.addon.map_or(&*file.label, |addon| addon.name)),
                    is_undone: false,
                });
            }
            Ok(_) | Err(SubmitError::Refused(Refusal::NoChange)) => {}
            Err(error) => {
                self.held.insert(file.path.clone(), (version(&file), SaveState::Unreadable(error.to_string())));
                return;
            }
        }
        self.remember(&file, self.read_now(content, intake.offered));
    }

    fn read_now(&self, content: Id, offered: Offered) -> LastRead {
        LastRead { at: self.app.now(), content, offered, roster: self.roster(), is_undone: false }
    }

    fn remember(&mut self, file: &GameFile, read: LastRead) {
        self.held.remove(&file.path);
        self.memory.saves.insert(file.path.clone(), Known { version: version(file), read: Some(read) });
    }

    /// Bad content is tried again when the file changes. A file that another program has locked need not change, so
    /// it is held at a version that no file has.
    fn hold_unreadable(&mut self, file: &GameFile, error: ReadError) {
        let (tried, cause): (Version, String) = match error {
            ReadError::Content { cause, .. } => (version(file), cause.to_string()),
            other => ((Time::FIRST, 0), other.to_string()),
        };
        self.held.insert(file.path.clone(), (tried, SaveState::Unreadable(cause)));
    }
}

/// The reader, which comes next, names the cause if the file can't be read.
fn hash(path: &Path) -> Id {
    let mut bytes: Vec<u8> = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(MOST_BYTES_HASHED).read_to_end(&mut bytes));
    Id::from_digest(&Sha256::digest(bytes))
}
