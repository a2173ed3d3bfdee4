//! A short form of the history on disk, so that a start does not read every line.
//!
//! It holds for as long as each journal file still starts with the bytes that it was made from. A checksum
//! tells that. To save reading them, a second file notes the files' lengths and dates when it last held.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::journal::{Cursor, Version};
use super::{DataFolder, open_in_folder};
use crate::ledger::ShortHistory;

/// Below this a whole load takes a few milliseconds.
pub(super) const LEAST_LINES: usize = 2000;
/// It is written anew once it lacks this many.
pub(super) const MOST_LINES_BEHIND: usize = 500;

#[derive(Serialize, Deserialize)]
struct Content {
    program: String,
    /// By the journal file's name.
    cursors: BTreeMap<PathBuf, Cursor>,
    history: ShortHistory,
}

/// The journal's files, as they were when the cache with this checksum was last known to hold.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Seal {
    cache: u32,
    files: BTreeMap<PathBuf, Version>,
}

pub(super) struct Cached {
    pub cursors: BTreeMap<PathBuf, Cursor>,
    pub history: ShortHistory,
    pub seal: Seal,
}

/// `None` if there is none, or it is cut, damaged, stale, or of another journal or another version of the program.
pub(super) fn load(folder: &DataFolder) -> Option<Cached> {
    let bytes = fs::read(folder.own_file("cache", "history")).ok()?;
    let (sum, content) = bytes.split_first_chunk()?;
    let sum = Some(u32::from_le_bytes(*sum)).filter(|sum| *sum == crc32fast::hash(content))?;
    let content: Content = serde_json::from_str(str::from_utf8(content).ok()?).ok().filter(|content: &Content| {
        content.program == env!("CARGO_PKG_VERSION") && content.history.is_within_limits()
    })?;
    let stored =
        fs::read(folder.own_file("cache", "seal")).ok().and_then(|bytes| serde_json::from_slice::<Seal>(&bytes).ok());
    let stored = stored.filter(|stored| stored.cache == sum).unwrap_or_default();
    let mut seal = Seal { cache: sum, ..Seal::default() };
    for (name, cursor) in &content.cursors {
        let path = folder.journal().join(name);
        let version = Version::of(&path).ok()?;
        if stored.files.get(name) != Some(&version) && sum_of(&path, cursor.offset).ok()? != cursor.sum {
            return None;
        }
        seal.files.insert(name.clone(), version);
    }
    let cursors = content.cursors.into_iter().map(|(name, cursor)| (folder.journal().join(name), cursor)).collect();
    Some(Cached { cursors, history: content.history, seal })
}

/// `checked` is the seal of the cache that `history` grew from, if any.
pub(super) fn save(
    folder: &DataFolder,
    cursors: &BTreeMap<PathBuf, Cursor>,
    history: ShortHistory,
    checked: &Seal,
) -> io::Result<Seal> {
    let mut files = checked.files.clone();
    for (path, cursor) in cursors {
        let version = Version::of(path)?;
        if files.get(&name_of(path)) != Some(&version) && sum_of(path, cursor.offset)? == cursor.sum {
            files.insert(name_of(path), version);
        }
    }
    let cursors = cursors.iter().map(|(path, cursor)| (name_of(path), cursor.clone())).collect();
    let content = serde_json::to_vec(&Content { program: env!("CARGO_PKG_VERSION").to_owned(), cursors, history })?;
    let seal = Seal { cache: crc32fast::hash(&content), files };
    write(&folder.own_file("cache", "history"), &[&seal.cache.to_le_bytes()[..], &content].concat())?;
    Ok(seal)
}

impl Seal {
    /// A write that only added lines leaves the cache holding, if it held just before.
    pub(super) fn follow_append(&mut self, path: &Path, before: Option<Version>) {
        if let Some(sealed) = self.files.get_mut(&name_of(path)).filter(|sealed| Some(**sealed) == before) {
            *sealed = Version::of(path).unwrap_or(*sealed);
        }
    }

    pub(super) fn save(&self, folder: &DataFolder) -> io::Result<()> {
        write(&folder.own_file("cache", "seal"), &serde_json::to_vec(self)?)
    }
}

/// With no sync: a file that is cut short is just not used.
fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    open_in_folder(File::options().write(true).create(true).truncate(true), path)?.write_all(bytes)
}

fn name_of(path: &Path) -> PathBuf {
    path.file_name().unwrap_or_default().into()
}

fn sum_of(path: &Path, length: u64) -> io::Result<u32> {
    let (mut reader, mut sum) =
        (BufReader::with_capacity(1 << 18, File::open(path)?.take(length)), crc32fast::Hasher::new());
    while let bytes @ [_, ..] = reader.fill_buf()? {
        sum.update(bytes);
        let read = bytes.len();
        reader.consume(read);
    }
    Ok(sum.finalize())
}
