//! Reads what has been added to the logs in a folder, in any format of lines, and remembers how far it got.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::input::{Input, Options, modified};
use super::lines::{LineFormat, Lines};
use super::read::format_in;
use super::record::Import;
use super::wow::ARCHIVE;
use crate::model::Target;
use crate::store::FileError;
use crate::time::Time;

/// Version 1 had no bookmarks in archived logs.
const BOOKMARKS_VERSION: u32 = 2;
/// Enough to hold a log's first time, which tells one log from another.
const OPENING_BYTES: u64 = 512;
/// Read again before a bookmark: a line can depend on earlier ones, as a death does on who did the damage.
const LOOK_BACK_BYTES: u64 = 64 << 20;
/// Per file and poll, so that a long catch-up shows its kills as it goes and can be stopped.
const STEP_BYTES: u64 = 64 << 20;

/// How far each log has been dealt with. Stored between runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bookmarks {
    v: u32,
    pub folder: PathBuf,
    logs: BTreeMap<String, Bookmark>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Bookmark {
    opening: String,
    offset: u64,
    /// When it was last seen to get longer. Windows may not update the date of a file that is open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    grew: Option<Time>,
}

impl Bookmark {
    fn at_the_end(path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        Ok(Self { opening: opening(&mut file)?, offset: file.seek(SeekFrom::End(0))?, grew: None })
    }
}

impl Bookmarks {
    /// What the logs hold by now is history, which the player can import.
    pub(crate) fn at_the_ends(folder: &Path) -> Result<Self, FileError> {
        let mut logs = BTreeMap::new();
        for Log { name, path, .. } in logs_in(folder) {
            logs.insert(name, Bookmark::at_the_end(&path).map_err(FileError::on("read", &path))?);
        }
        Ok(Self { v: BOOKMARKS_VERSION, folder: folder.to_owned(), logs })
    }

    /// `None` if there are none for that folder.
    pub(crate) fn load(file: &Path, folder: &Path) -> Option<Self> {
        let mut stored: Self = serde_json::from_slice(&std::fs::read(file).ok()?).ok()?;
        if stored.folder != folder || stored.v > BOOKMARKS_VERSION {
            return None;
        }
        if std::mem::replace(&mut stored.v, BOOKMARKS_VERSION) < BOOKMARKS_VERSION {
            stored.pass_over_the_archive();
        }
        Some(stored)
    }

    /// An archived log is history, unless it was being followed before it was moved.
    fn pass_over_the_archive(&mut self) {
        for log in logs_in(&self.folder).into_iter().filter(|log| log.name.starts_with(ARCHIVE)) {
            let Ok(end) = Bookmark::at_the_end(&log.path) else { continue };
            if !self.logs.values().any(|known| !known.opening.is_empty() && end.opening.starts_with(&known.opening)) {
                self.logs.insert(log.name, end);
            }
        }
    }

    /// Those of a folder inside this one.
    pub(crate) fn within(&self, inner: &Path) -> Self {
        let mut logs = BTreeMap::new();
        for (name, bookmark) in &self.logs {
            if let Ok(name) = self.folder.join(name).strip_prefix(inner) {
                logs.insert(name.to_string_lossy().into_owned(), bookmark.clone());
            }
        }
        Self { v: BOOKMARKS_VERSION, folder: inner.to_owned(), logs }
    }

    /// A log that was seen to grow did so, whatever its date says.
    pub(crate) fn correct_dates(&self, logs: &mut [Log]) {
        for log in logs.iter_mut() {
            let seen: Option<Time> = self.logs.get(&log.name).and_then(|bookmark| bookmark.grew);
            log.grew = log.grew.max(seen.unwrap_or(Time::FIRST));
        }
        sort(logs);
    }
}

/// A file in a followed folder.
pub(crate) struct Log {
    /// Within the folder.
    pub name: String,
    /// When the game last wrote to it.
    pub grew: Time,
    length: u64,
    pub path: PathBuf,
    format: &'static LineFormat,
}

impl Log {
    /// Whether following it brings the target's kills.
    pub(crate) fn counts(&self, target: &Target) -> bool {
        !target.spec.archived && (self.format.counts)(&target.spec, &self.path)
    }
}

/// The one written last comes last.
pub(crate) fn logs_in(folder: &Path) -> Vec<Log> {
    let format = format_in(folder);
    let log = |path: PathBuf| {
        let name = path.strip_prefix(folder).unwrap_or(&path).to_string_lossy().into_owned();
        // Asked of the file: Windows updates a folder's entry only when the writer closes it.
        let (grew, length) = path.metadata().map_or((Time::FIRST, 0), |file| (modified(&file), file.len()));
        Log { name, grew, length, path, format }
    };
    let mut logs: Vec<Log> = (format.files)(folder).into_iter().map(log).collect();
    sort(&mut logs);
    logs
}

fn sort(logs: &mut [Log]) {
    logs.sort_by(|one, other| (one.grew, &one.name).cmp(&(other.grew, &other.name)));
}

fn opening(file: &mut File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.take(OPENING_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes.escape_ascii().to_string())
}

pub(crate) struct Tail {
    pub bookmarks: Bookmarks,
    readers: HashMap<String, Lines>,
    /// The date of each log when it was last read, and the place reached. A folder can hold hundreds, and one that
    /// still has that date and ends there is not opened again.
    finished: HashMap<String, (Time, u64)>,
    /// At the last poll.
    lengths: HashMap<String, u64>,
}

#[derive(Default)]
pub(crate) struct News {
    /// One for each log that has grown, with its path, in the order of `logs`.
    pub imports: Vec<(PathBuf, Import)>,
    pub logs: Vec<Log>,
    pub is_behind: bool,
    pub trouble: Option<FileError>,
}

impl Tail {
    pub(crate) fn new(bookmarks: Bookmarks) -> Self {
        Self { bookmarks, readers: HashMap::new(), finished: HashMap::new(), lengths: HashMap::new() }
    }

    pub(crate) fn poll(&mut self, wanted: &HashSet<u32>, now: Time) -> News {
        let mut news = News::default();
        let mut logs = logs_in(&self.bookmarks.folder);
        let before = self.bookmarks.logs.clone();
        for log in &logs {
            if self.finished.get(&log.name) != Some(&(log.grew, log.length))
                && let Err(error) = self.read(log, &before, wanted, &mut news)
            {
                news.trouble = Some(FileError::on("read", &log.path)(error));
            }
            if self.lengths.insert(log.name.clone(), log.length).is_some_and(|before| before < log.length)
                && let Some(bookmark) = self.bookmarks.logs.get_mut(&log.name)
            {
                bookmark.grew = Some(now);
            }
        }
        // No logs at all may be a drive that is unplugged, and its logs will be back.
        if !logs.is_empty() {
            let names: HashSet<&String> = logs.iter().map(|log| &log.name).collect();
            self.bookmarks.logs.retain(|name, _| names.contains(name));
            self.readers.retain(|name, _| names.contains(name));
            self.finished.retain(|name, _| names.contains(name));
            self.lengths.retain(|name, _| names.contains(name));
        }
        self.bookmarks.correct_dates(&mut logs);
        News { logs, ..news }
    }

    fn read(
        &mut self,
        Log { name, path, format, .. }: &Log,
        before: &BTreeMap<String, Bookmark>,
        wanted: &HashSet<u32>,
        news: &mut News,
    ) -> io::Result<()> {
        let mut file = File::open(path)?;
        let (metadata, opening) = (file.metadata()?, opening(&mut file)?);

        let is_same_log = |known: &&Bookmark| opening.starts_with(&known.opening) && known.offset <= metadata.len();
        let own = before.get(name).filter(is_same_log);
        let renamed = || before.values().filter(is_same_log).max_by_key(|known| known.offset);
        let offset = own.or_else(renamed).map_or(0, |known| known.offset);
        let end = metadata.len().min(offset + STEP_BYTES);
        // Taken out while it reads, since it is of no more use after an error.
        let mut reader = self.readers.remove(name).filter(|_| own.is_some());
        if end > offset {
            let input = Input {
                path,
                modified: modified(&metadata),
                options: &Options::default(),
                npcs: wanted,
                is_followed: true,
            };
            let start = if reader.is_some() { offset } else { offset.saturating_sub(LOOK_BACK_BYTES) };
            let lines = reader.get_or_insert_with(|| Lines::new(format, b'\n'));
            file.seek(SeekFrom::Start(start))?;
            let mut read = |length: u64| lines.read((&file).take(length), &input).map_err(io::Error::other);
            read(offset - start)?;
            news.imports.push((path.clone(), read(end - offset)?));
            news.is_behind |= end < metadata.len();
        }
        self.readers.extend(reader.map(|reader| (name.clone(), reader)));
        self.bookmarks.logs.insert(name.clone(), Bookmark { opening, offset: end, grew: own.and_then(|own| own.grew) });
        self.finished.insert(name.clone(), (modified(&metadata), end));
        Ok(())
    }
}
