//! Changing to another data folder, with the history or without. The old folder is left as it is.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::files::{list, replace_file};
use super::{DataFolder, FileError, JournalListing, Lock, ThisPc};

/// What moves besides the journal. The rest is made again.
const KEPT: [&str; 5] = ["backups", "tables", "pictures", "settings", "follow"];

#[derive(Clone, Debug)]
pub(crate) struct Switch {
    from: DataFolder,
    to: PathBuf,
    pub moves_history: bool,
}

impl Switch {
    /// In a folder that holds other things, such as the top of a synced drive, it takes a folder `lootluck`.
    pub(crate) fn new(from: &DataFolder, chosen: &Path) -> Result<Self, String> {
        if chosen.is_file() {
            return Err("That is a file, not a folder.".to_owned());
        }
        if !chosen.is_absolute() || chosen.to_str().is_none_or(|text| text.contains(char::is_control)) {
            return Err("lootluck can't remember that path. Choose another folder.".to_owned());
        }
        let entries: Vec<PathBuf> = list(chosen).map_err(|error| FileError::on("read", chosen)(error).to_string())?;
        let is_ours: bool = entries.is_empty() || chosen.join("locks").is_dir() || has_history(chosen);
        let to: PathBuf = if is_ours { chosen.to_owned() } else { chosen.join("lootluck") };
        if resolved(&to).starts_with(resolved(from.root())) {
            return Err("That is the folder in use, or one inside it.".to_owned());
        }
        Ok(Self { from: from.clone(), to, moves_history: false })
    }

    pub(crate) fn destination(&self) -> &Path {
        &self.to
    }

    pub(crate) fn finds_a_history(&self) -> bool {
        has_history(&self.to)
    }

    /// Does all but the switch itself, while the window can still tell of a failure. Kills can be saved afterwards.
    pub(crate) fn prepare(&self) -> Result<(), FileError> {
        let _lock = Lock::for_writing(&self.from)?;
        self.fill()
    }

    /// For when the window has closed. Copies what was saved since `prepare`, and only then switches.
    pub(crate) fn finish(&self, pc: &ThisPc) -> Result<(), FileError> {
        let _lock = Lock::for_writing(&self.from)?;
        self.fill()?;
        pc.choose(&self.to, self.from.root(), self.moves_history)
    }

    fn fill(&self) -> Result<(), FileError> {
        let to = DataFolder::new(self.to.clone(), self.from.pc().name());
        let _lock = Lock::for_writing(&to)?;
        if !self.moves_history {
            return Ok(());
        }
        for file in entries(&self.from.journal())?.iter().filter(|file| JournalListing::is_journal(file)) {
            copy_journal(file, &to.journal())?;
        }
        // This PC's own are newer than any that it left there before.
        let own: [PathBuf; 3] = [to.settings(), to.bookmarks(), to.own_file("follow", "saves.json")];
        for name in KEPT {
            copy_missing(&self.from.root().join(name), &self.to.join(name), &own)?;
        }
        if self.from.column_answers().is_file() && !to.column_answers().exists() {
            write_and_check(&to.column_answers(), &read(&self.from.column_answers())?)?;
        }
        Ok(())
    }
}

fn has_history(root: &Path) -> bool {
    list(&root.join("journal")).unwrap_or_default().iter().any(|file| JournalListing::is_journal(file))
}

/// With links followed, as far as the path exists.
fn resolved(path: &Path) -> PathBuf {
    match (path.canonicalize(), path.parent().zip(path.file_name())) {
        (Ok(real), _) => real,
        (Err(_), Some((parent, name))) => resolved(parent).join(name),
        (Err(_), None) => path.to_owned(),
    }
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    list(folder).map_err(FileError::on("read", folder))
}

fn read(file: &Path) -> Result<Vec<u8>, FileError> {
    fs::read(file).map_err(FileError::on("read", file))
}

/// Never replaces a line. If a file of that name has other lines, the copy goes beside it, where it counts as well.
fn copy_journal(file: &Path, journal: &Path) -> Result<(), FileError> {
    let bytes: Vec<u8> = read(file)?;
    let mut copy: PathBuf = journal.join(file.file_name().unwrap_or_default());
    while copy.try_exists().map_err(FileError::on("read", &copy))? {
        let there: Vec<u8> = read(&copy)?;
        if there.starts_with(&bytes) {
            return Ok(());
        }
        if bytes.starts_with(&there) {
            break;
        }
        copy.set_extension("moved.jsonl");
    }
    write_and_check(&copy, &bytes)
}

fn copy_missing(from: &Path, to: &Path, replaced: &[PathBuf]) -> Result<(), FileError> {
    for entry in entries(from)? {
        let name = entry.file_name().unwrap_or_default();
        let copy: PathBuf = to.join(name);
        if name.as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if entry.is_dir() {
            copy_missing(&entry, &copy, replaced)?;
        } else if !copy.exists() || replaced.contains(&copy) {
            write_and_check(&copy, &read(&entry)?)?;
        }
    }
    Ok(())
}

fn write_and_check(copy: &Path, bytes: &[u8]) -> Result<(), FileError> {
    copy.parent().map_or(Ok(()), fs::create_dir_all).map_err(FileError::on("write", copy))?;
    replace_file(copy, |file| file.write_all(bytes))?;
    if read(copy)? != bytes {
        return Err(FileError::on("write", copy)(io::Error::other("the copy differs from the original")));
    }
    Ok(())
}
