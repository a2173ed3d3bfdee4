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
use crate::model::Target;
use crate::store::FileError;
use crate::time::Time;

const BOOKMARKS_VERSION: u32 = 1;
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
}

impl Bookmarks {
    /// What the logs hold by now is history, which the player can import.
    pub(crate) fn at_the_ends(folder: &Path) -> Result<Self, FileError> {
        let mut logs = BTreeMap::new();
        for Log { name, path, .. } in logs_in(folder) {
            let at_its_end =
                |mut file: File| Ok(Bookmark { opening: opening(&mut file)?, offset: file.seek(SeekFrom::End(0))? });
            logs.insert(name, File::open(&path).and_then(at_its_end).map_err(FileError::on("read", &path))?);
        }
        Ok(Self { v: BOOKMARKS_VERSION, folder: folder.to_owned(), logs })
    }

    pub(crate) fn parse(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok().filter(|bookmarks: &Self| bookmarks.v == BOOKMARKS_VERSION)
    }
}

/// A file in a followed folder.
pub(crate) struct Log {
    /// Within the folder.
    pub name: String,
    /// When the game last wrote to it.
    pub grew: Time,
    length: u64,
    pub(super) path: PathBuf,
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
    logs.sort_by(|one, other| (one.grew, &one.name).cmp(&(other.grew, &other.name)));
    logs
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
        Self { bookmarks, readers: HashMap::new(), finished: HashMap::new() }
    }

    pub(crate) fn poll(&mut self, wanted: &HashSet<u32>) -> News {
        let mut news = News::default();
        let logs = logs_in(&self.bookmarks.folder);
        let before = self.bookmarks.logs.clone();
        for log in &logs {
            if self.finished.get(&log.name) != Some(&(log.grew, log.length))
                && let Err(error) = self.read(log, &before, wanted, &mut news)
            {
                news.trouble = Some(FileError::on("read", &log.path)(error));
            }
        }
        // No logs at all may be a drive that is unplugged, and its logs will be back.
        if !logs.is_empty() {
            let names: HashSet<&String> = logs.iter().map(|log| &log.name).collect();
            self.bookmarks.logs.retain(|name, _| names.contains(name));
            self.readers.retain(|name, _| names.contains(name));
            self.finished.retain(|name, _| names.contains(name));
        }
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
        self.bookmarks.logs.insert(name.clone(), Bookmark { opening, offset: end });
        self.finished.insert(name.clone(), (modified(&metadata), end));
        Ok(())
    }
}
