//! Files that a player imports. Whatever is read must be previewed, and give a line that the journal accepts.

use std::fs;
use std::io::{Cursor, Read, Write};
use std::ops::ControlFlow;
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::folder::{holding, now, show};
use crate::commands::{Command, NewHunt};
use crate::import::{Choices, DropTable, Import, Options, read_import, wanted_npcs};
use crate::journal::{Lockout, Pc};
use crate::ledger::Ledger;
use crate::model::NewCharacter;

pub(super) const XLSX: &[u8] = include_bytes!("../fixtures/tables/mounts.xlsx");
pub(super) const ODS: &[u8] = include_bytes!("../fixtures/tables/mounts.ods");

/// Hunts what the seeds name.
fn player() -> Ledger {
    let hunt = |name: &str| NewHunt { target: name.to_owned(), ..NewHunt::default() };
    let hunts = vec![
        NewHunt { npcs: vec![47676], ..hunt("Foxes") },
        NewHunt { npcs: vec![36597], encounters: vec![1106], lockout: Some(Lockout::weekly()), ..hunt("King") },
        NewHunt { item: Some("Test bones".to_owned()), ..hunt("Test Beast") },
    ];
    let main = NewCharacter { name: "Main".to_owned(), ..NewCharacter::default() };
    let mut ledger = Ledger::new(Pc::new("laptop"));
    for command in [Command::AddAll(hunts), Command::AddCharacters(vec![main])] {
        let decision = ledger.decide(&command, now()).unwrap();
        let _ = ledger.absorb(vec![ledger.next_transaction(decision, now())]);
        ledger.install(ledger.replay());
    }
    ledger
}

fn take(ledger: &mut Ledger, import: &Import) -> bool {
    let (Ok(plan), choices) = (import.plan(ledger, now()), Choices::default()) else { return false };
    plan.sentences(&choices);
    if let Ok(decision) = import.decide(ledger, &choices, now()) {
        let line = ledger.next_transaction(decision, now());
        line.check().unwrap();
        let _ = ledger.absorb(vec![serde_json::from_str(&serde_json::to_string(&line).unwrap()).unwrap()]);
        ledger.install(ledger.replay());
        show(ledger);
    }
    true
}

fn import(ledger: &mut Ledger, path: &Path) -> bool {
    let (options, npcs) = (Options { links: true, ..Options::default() }, wanted_npcs(ledger.state()));
    read_import(path, &options, &npcs, &|_, _| ControlFlow::Continue(())).is_ok_and(|import| take(ledger, &import))
}

pub(super) fn file(bytes: &[u8]) -> bool {
    import(&mut player(), &holding("file", bytes).0.path().join("file"))
}

/// A log that is imported again must add no kill.
pub(super) fn log(bytes: &[u8]) -> bool {
    let ((root, _), mut ledger) = (holding("file", bytes), player());
    let [first, second] = [(); 2].map(|()| {
        import(&mut ledger, &root.path().join("file"));
        ledger.state().targets().iter().map(|target| target.kills).sum::<u64>()
    });
    assert_eq!(first, second);
    first > 0
}

/// Rarity's own code, which gives the rates for a save beside it.
pub(super) fn addon(bytes: &[u8]) -> bool {
    let (root, _) = holding("Interface/AddOns/Rarity/Options_Defaults.lua", bytes);
    let save = root.path().join("WTF/Rarity.lua");
    fs::create_dir(root.path().join("WTF")).unwrap();
    fs::write(&save, include_bytes!("../fixtures/rarity-2013/Rarity.lua")).unwrap();
    import(&mut player(), &save)
}

pub(super) fn pasted(bytes: &[u8]) -> bool {
    let Ok(table) = DropTable::pasted(&String::from_utf8_lossy(bytes)) else { return false };
    take(&mut player(), &table.import("Foxes", &table.items().map(|(name, _)| name.to_owned()).collect()))
}

/// Each XML part of a workbook, after one byte for its place. Changes to packed bytes would seldom reach the XML.
pub(super) fn parts(workbook: &[u8]) -> Vec<Vec<u8>> {
    let mut archive = ZipArchive::new(Cursor::new(workbook)).unwrap();
    let part = |index: usize| {
        let mut bytes = vec![index as u8];
        archive.by_index(index).unwrap().read_to_end(&mut bytes).unwrap();
        bytes
    };
    (0..ZipArchive::new(Cursor::new(workbook)).unwrap().len())
        .map(part)
        .filter(|part| part.get(1) == Some(&b'<'))
        .collect()
}

pub(super) fn xlsx_part(bytes: &[u8]) -> bool {
    with_part(XLSX, bytes)
}

pub(super) fn ods_part(bytes: &[u8]) -> bool {
    with_part(ODS, bytes)
}

fn with_part(workbook: &[u8], bytes: &[u8]) -> bool {
    let Some((place, part)) = bytes.split_first() else { return false };
    let (mut old, mut new) = (ZipArchive::new(Cursor::new(workbook)).unwrap(), ZipWriter::new(Cursor::new(Vec::new())));
    for index in 0..old.len() {
        let file = old.by_index_raw(index).unwrap();
        if index == usize::from(*place) {
            let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
            new.start_file(String::from_utf8_lossy(file.name_raw()), stored).unwrap();
            new.write_all(part).unwrap();
        } else {
            new.raw_copy_file(file).unwrap();
        }
    }
    file(new.finish().unwrap().get_ref())
}
