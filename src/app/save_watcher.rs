//! Notices when the game writes a save that the player has imported, as it does at logout.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use super::AppHandle;
use super::submit::locked;
use crate::import::{Options, read_import};
use crate::journal::add_missing;
use crate::text::format;

const POLL: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SaveNews {
    pub path: PathBuf,
    /// `12 new attempts, 1 drop`
    pub summary: String,
}

/// Its thread ends when it is dropped.
pub(crate) struct SaveWatcher {
    news: Arc<Mutex<Option<SaveNews>>>,
    _running: Sender<()>,
}

impl SaveWatcher {
    /// `on_change` is called from the thread.
    pub(crate) fn start(app: AppHandle, on_change: impl Fn() + Send + 'static) -> Self {
        let (news, (running, stopped)) = (Arc::default(), mpsc::channel());
        let mut watch = Watch { app, news: Arc::clone(&news), listed: None, saves: HashMap::new(), offered: None };
        std::thread::spawn(move || {
            loop {
                if watch.poll() {
                    on_change();
                }
                if stopped.recv_timeout(POLL) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
            }
        });
        Self { news, _running: running }
    }

    pub(crate) fn news(&self) -> Option<SaveNews> {
        locked(&self.news).clone()
    }

    pub(crate) fn dismiss(&self) {
        *locked(&self.news) = None;
    }
}

/// When a file was written, and its size.
type Version = Option<(SystemTime, u64)>;

struct Watch {
    app: AppHandle,
    news: Arc<Mutex<Option<SaveNews>>>,
    /// The ledger's revision and the number of files in the settings, when `saves` were listed.
    listed: Option<(u64, usize)>,
    saves: HashMap<PathBuf, Version>,
    /// What the player has turned down is not offered again at the next logout.
    offered: Option<SaveNews>,
}

impl Watch {
    /// Says whether the news has changed.
    fn poll(&mut self) -> bool {
        let mut changed: Vec<PathBuf> = Vec::new();
        if self.list_saves() {
            // The player may have imported it some other way.
            changed.extend(locked(&self.news).as_ref().map(|news| news.path.clone()));
        }
        for (path, known) in &mut self.saves {
            let now = version(path);
            changed.extend((std::mem::replace(known, now) != now).then(|| path.clone()));
        }
        if changed.is_empty() {
            return false;
        }
        let news = changed.iter().find_map(|path| self.read(path));
        if news.is_some() && news == self.offered {
            return false;
        }
        self.offered = news.clone().or(self.offered.take());
        std::mem::replace(&mut *locked(&self.news), news.clone()) != news
    }

    /// Says whether the ledger has changed.
    fn list_saves(&mut self) -> bool {
        let (mut saves, ledger) = (self.app.settings().counter_files, self.app.ledger());
        let listed = (ledger.revision(), saves.len());
        if self.listed.replace(listed) == Some(listed) {
            return false;
        }
        add_missing(&mut saves, ledger.counter_files());
        // The writer must not wait for a slow drive.
        drop(ledger);
        let known = std::mem::take(&mut self.saves);
        for path in saves {
            let version = known.get(&path).copied().unwrap_or_else(|| version(&path));
            self.saves.insert(path, version);
        }
        true
    }

    /// A save that is half written can't be read. It is read again when the rest comes.
    fn read(&self, path: &Path) -> Option<SaveNews> {
        let options = Options { links: true, ..Options::default() };
        let import = read_import(path, &options, &Default::default(), &|_, _| ControlFlow::Continue(())).ok()?;
        // A reading is matched against single old kills.
        self.app.load_whole();
        self.app.settle();
        let plan = import.plan(&self.app.ledger(), self.app.now()).ok()?;
        let counts = [
            (plan.rows.iter().map(|row| row.new_kills).fold(0, u64::saturating_add), "new attempt"),
            (plan.rows.iter().map(|row| row.new_drops).sum(), "drop"),
            (plan.setup.owned, "newly owned item"),
        ];
        let parts =
            counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| format::counted(count, noun));
        let summary = parts.collect::<Vec<String>>().join(", ");
        (!summary.is_empty()).then(|| SaveNews { path: path.to_owned(), summary })
    }
}

fn version(path: &Path) -> Version {
    let file = path.metadata().ok().filter(std::fs::Metadata::is_file)?;
    Some((file.modified().ok()?, file.len()))
}
