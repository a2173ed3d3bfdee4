//! Adds lines to a journal file: all of them, synced, or none.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crate::ledger::Action;
use crate::store::files::sync_folder;
use crate::store::line;

/// The file is opened afresh each time, because a sync tool may have replaced it.
pub(super) fn append(path: &Path, actions: &[&Action]) -> io::Result<()> {
    let open = || File::options().read(true).append(true).create(true).open(path);
    let mut file = open().or_else(|_| path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| open()))?;
    let length = file.seek(SeekFrom::End(0))?;

    let mut bytes = Vec::new();
    if length > 0 && last_byte(&mut file)? != b'\n' {
        bytes.push(b'\n');
    }
    for action in actions {
        line::write(action, &mut bytes)?;
    }

    if let Err(error) = file.write_all(&bytes).and_then(|()| file.sync_data()) {
        // Windows can't shorten a file through a handle that appends. If this fails as well, a
        // torn line is reported and a whole one is told from its retry by its id.
        let _ = File::options().write(true).open(path).and_then(|file| file.set_len(length));
        return Err(error);
    }
    if length == 0 {
        path.ancestors().skip(1).take(3).for_each(sync_folder);
    }
    Ok(())
}

fn last_byte(file: &mut File) -> io::Result<u8> {
    let mut byte = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut byte)?;
    Ok(byte[0])
}
