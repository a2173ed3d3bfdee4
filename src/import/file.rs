//! Reading a file that the player wants to import.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::Path;

use super::error::ImportError;
use super::input::{Input, Options, file_name, modified};
use super::record::Import;
use crate::model::State;
use crate::store::FileError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadError {
    #[error(transparent)]
    File(FileError),
    #[error("can't import {name}: {cause}")]
    Content { name: String, cause: ImportError },
    #[error("the import was cancelled, and nothing was changed")]
    Cancelled,
}

/// The creatures of every target.
pub(crate) fn wanted_npcs(state: &State) -> HashSet<u32> {
    state.targets().iter().flat_map(|target| target.spec.npcs.iter().copied()).collect()
}

/// `progress` gets the bytes read and the file's size, and can call the reading off.
pub(crate) fn read_import(
    path: &Path,
    options: &Options,
    npcs: &HashSet<u32>,
    progress: &dyn Fn(u64, u64) -> ControlFlow<()>,
) -> Result<Import, ReadError> {
    let failed = |error| ReadError::File(FileError::on("read", path)(error));
    if path.is_dir() {
        return Err(failed(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder, not a file")));
    }
    let file = File::open(path).map_err(failed)?;
    let metadata = file.metadata().map_err(failed)?;
    let absolute = std::path::absolute(path).map_err(failed)?;
    let input = Input { path: &absolute, modified: modified(&metadata), options, npcs, is_followed: false };
    let reader = ProgressReader { file, done: 0, size: metadata.len(), progress };
    super::read::read(reader, metadata.len(), &input).map_err(|cause| match cause {
        ImportError::Io(error) => error.downcast().unwrap_or_else(failed),
        cause => ReadError::Content { name: file_name(path), cause },
    })
}

struct ProgressReader<'a> {
    file: File,
    done: u64,
    size: u64,
    progress: &'a dyn Fn(u64, u64) -> ControlFlow<()>,
}

impl Read for ProgressReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if (self.progress)(self.done, self.size).is_break() {
            return Err(io::Error::other(ReadError::Cancelled));
        }
        self.file.read(buffer).inspect(|length| self.done += *length as u64)
    }
}
