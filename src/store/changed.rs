//! Lines that are still actions, but no longer the ones that were saved, and putting the originals back.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::damage::Line;
use super::line::{self, Checksum};
use super::{Damage, DataFolder, Fault, FileError, JournalListing, open_in_folder, replace_file};
use crate::journal::{Id, Pc, Transaction};
use crate::time::Time;

/// A backup's line that the history does not have in that very form.
pub(super) struct Original {
    pub transaction: Transaction,
    pub bytes: Vec<u8>,
}

pub(super) struct Change {
    pub damage: Damage,
    pub original: Id,
    from: Vec<u8>,
    to: Vec<u8>,
}

/// What still tells a line once its id has changed.
pub(super) fn place_of(transaction: &Transaction) -> (&Pc, u64, Time) {
    (&transaction.pc, transaction.counter, transaction.logged)
}

/// Leaves out of `lost` each line that is among `lines` under another id. Written back, it would count twice.
pub(super) fn drop_renamed(lost: &mut Vec<Transaction>, lines: &[Transaction]) {
    if !lost.is_empty() {
        let by_place: FxHashMap<_, &Transaction> = lines.iter().map(|line| (place_of(line), line)).collect();
        lost.retain(|line| by_place.get(&place_of(line)).is_none_or(|found| found.events != line.events));
    }
}

/// The journal's lines that differ from these originals, and have no checksum to vouch for them.
pub(super) fn find(folder: &DataFolder, originals: &[Original]) -> Vec<Change> {
    let by_id: FxHashMap<Id, &Original> =
        originals.iter().map(|original| (original.transaction.id, original)).collect();
    let by_place: FxHashMap<(&Pc, u64, Time), &Original> =
        originals.iter().map(|original| (place_of(&original.transaction), original)).collect();
    let mut changes: Vec<Change> = Vec::new();
    let files = JournalListing::of(&folder.journal()).lengths().unwrap_or_default();
    for (file, _) in files.iter().filter(|_| !originals.is_empty()) {
        // A file that can't be read is reported by the journal itself.
        let _ = line::for_each(file, |number, offset, bytes| {
            if let Ok(Some((now, Checksum::Absent | Checksum::Wrong))) = line::parse(bytes)
                && let with_another_id =
                    by_place.get(&place_of(&now)).copied().filter(|original| original.transaction.events == now.events)
                && let Some(original) = by_id.get(&now.id).copied().or(with_another_id)
                && original.bytes != line::content(bytes)
            {
                let damage = Damage {
                    file: file.clone(),
                    line: Some(Line::new(number, offset, bytes)),
                    fault: Fault::Changed(now.id),
                };
                changes.push(Change {
                    damage,
                    original: original.transaction.id,
                    from: line::content(bytes).to_vec(),
                    to: original.bytes.clone(),
                });
            }
            Ok(())
        });
    }
    changes
}

/// Rewrites the journal's files, and any backup that has copied a change. The caller holds the journal's lock.
/// The changed lines are kept among the backups.
pub(super) fn put_back(folder: &DataFolder, backups: &[PathBuf], changes: &[Change]) -> Result<(), FileError> {
    let aside = folder.own_file("backups", "changed.txt");
    let lines: Vec<u8> = changes.iter().flat_map(|change| [&change.from[..], b"\n"].concat()).collect();
    let keep = || open_in_folder(File::options().append(true).create(true), &aside)?.write_all(&lines);
    keep().map_err(FileError::on("write", &aside))?;
    let originals: FxHashMap<&[u8], &[u8]> = changes.iter().map(|change| (&change.from[..], &change.to[..])).collect();
    for copies in backups.iter().chain([&folder.journal()]) {
        for (file, _) in JournalListing::of(copies).lengths().map_err(FileError::on("read", copies))? {
            let (mut mended, mut is_changed) = (Vec::new(), false);
            let mend = |_: u64, _: u64, bytes: &[u8]| {
                let original = originals.get(line::content(bytes));
                is_changed |= original.is_some();
                mended.extend_from_slice(original.copied().unwrap_or(bytes));
                mended.extend(original.map(|_| b'\n'));
                Ok(())
            };
            line::for_each(&file, mend).map_err(FileError::on("read", &file))?;
            if is_changed {
                replace_file(&file, |out| out.write_all(&mended))?;
            }
        }
    }
    Ok(())
}
