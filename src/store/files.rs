//! Writing files so that a crash leaves the old content or the new, and errors that name their file.

use std::env::consts::OS;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

#[derive(Debug, thiserror::Error)]
#[error("can't {verb} {}: {}", path.display(), self.cause())]
pub(crate) struct FileError {
    verb: &'static str,
    path: PathBuf,
    source: io::Error,
}

impl FileError {
    /// For `map_err`.
    pub(crate) fn on(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self { verb, path: path.to_owned(), source }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn cause(&self) -> String {
        describe(&self.source)
    }

    /// Whether the path itself is at fault, rather than the disk.
    pub(crate) fn is_bad_path(&self) -> bool {
        use io::ErrorKind::{InvalidFilename, InvalidInput, IsADirectory, NotADirectory, NotFound};
        matches!(self.source.kind(), NotFound | IsADirectory | NotADirectory | InvalidFilename | InvalidInput)
    }
}

pub(super) fn describe(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::StorageFull => "disk full".to_owned(),
        io::ErrorKind::NotFound => "no such file or folder".to_owned(),
        _ => error.to_string().split(" (os error").next().unwrap_or_default().trim_end_matches('.').to_owned(),
    }
}

/// Makes the file's folder first, if that is what it lacks.
pub(crate) fn open_in_folder(options: &OpenOptions, path: &Path) -> io::Result<File> {
    options.open(path).or_else(|_| make_folder_for(path).and_then(|()| options.open(path)))
}

fn make_folder_for(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// Replaces a file in the data folder with this document.
pub(crate) fn save_json(path: &Path, document: &impl Serialize) -> Result<(), FileError> {
    make_folder_for(path).map_err(FileError::on("write", path))?;
    replace_file(path, |file| Ok(serde_json::to_writer_pretty(file, document)?))
}

/// Writes beside the file, syncs, then renames over it.
pub(crate) fn replace_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), FileError> {
    let replace = || {
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            // A pipe or a device must be written to, not replaced.
            return write(&mut File::options().write(true).open(path)?);
        }
        let permissions = existing.map(|existing| existing.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Created as any other file is: a temporary file's own permissions would be private.
        let draft = tempfile::Builder::new().prefix(".lootluck").make_in(folder, |path| File::create_new(path))?;
        if let Some(permissions) = permissions {
            // Some file systems have none.
            let _ = draft.as_file().set_permissions(permissions);
        }
        let mut writer = BufWriter::new(draft.as_file());
        write(&mut writer)?;
        sync(writer.into_inner()?)?;
        // Unlike tempfile's `persist`, this replaces a file that another lootluck is reading on Windows.
        let mut draft = draft.into_temp_path();
        patiently(OS, || fs::rename(&draft, &path))?;
        draft.disable_cleanup(true);
        sync_folder(folder);
        Ok(())
    };
    replace().map_err(FileError::on("write", path))
}

/// Windows refuses to rename a file for the moment that a virus scanner holds it.
fn patiently(os: &str, mut rename: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    // ERROR_ACCESS_DENIED and ERROR_SHARING_VIOLATION.
    let is_held = |error: &io::Error| os == "windows" && matches!(error.raw_os_error(), Some(5 | 32));
    for millis in [10, 30, 100, 300, 600] {
        match rename() {
            Err(error) if is_held(&error) => std::thread::sleep(Duration::from_millis(millis)),
            outcome => return outcome,
        }
    }
    rename()
}

/// Gives fewer bytes if the file ends sooner, and leaves its position after them.
pub(super) fn read_range(mut file: &File, range: Range<u64>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity((range.end - range.start) as usize);
    file.seek(SeekFrom::Start(range.start))?;
    file.take(range.end - range.start).read_to_end(&mut bytes).map(|_| bytes)
}

pub(super) fn sync(file: &File) -> io::Result<()> {
    unless_unsupported(file.sync_data())
}

/// Some network shares can't lock, or flush as fully as std asks on macOS. Refusing them would
/// mean never saving there.
pub(super) fn unless_unsupported(outcome: io::Result<()>) -> io::Result<()> {
    match outcome {
        Err(error) if is_unsupported(OS, &error) => Ok(()),
        outcome => outcome,
    }
}

fn is_unsupported(os: &str, error: &io::Error) -> bool {
    // std has no kind for macOS's ENOTSUP, or for Windows's ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    matches!((os, error.raw_os_error()), ("macos", Some(45)) | ("windows", Some(1 | 50)))
        || matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
}

/// Makes a new file's name as durable as its content.
pub(super) fn sync_folder(folder: &Path) {
    // Windows can't open a folder as a file, and some network file systems refuse to sync one.
    // Neither is a reason to fail a write whose own sync succeeded.
    if cfg!(unix) {
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
}

/// The entries of a folder, sorted. A folder that isn't there has none.
pub(crate) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths: Vec<PathBuf> = match folder.read_dir() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        entries => entries?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?,
    };
    paths.sort();
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn incorrect_function_means_no_locks_only_on_windows() {
        let error = io::Error::from_raw_os_error;
        assert!(is_unsupported("windows", &error(1)));
        assert!(!is_unsupported("linux", &error(1)) && !is_unsupported("windows", &error(5)));
    }

    #[test]
    fn a_rename_waits_for_a_virus_scanner() {
        for (os, is_renamed) in [("windows", true), ("linux", false)] {
            let mut refusals = [5, 32].into_iter().map(io::Error::from_raw_os_error);
            assert_eq!(patiently(os, || refusals.next().map_or(Ok(()), Err)).is_ok(), is_renamed);
        }
    }
}
