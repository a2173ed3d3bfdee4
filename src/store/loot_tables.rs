//! The Lab's saved loot tables: one JSON file each, in the data folder's `tables`.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::copies::Kind;
use super::files::list;
use super::{DataFolder, FileError, save_json};
use crate::journal::{Refusal, clean_name, name_key};
use crate::lab::table::LootTable;

const VERSION: u32 = 1;
const MAX_BYTES: u64 = 4 << 20;

pub(super) const FILES: Kind = Kind {
    folder: "tables",
    extension: "json",
    noun: "loot table",
    can_change: true,
    is_damaged: |path| read_document(path).is_err_and(|error| error.kind() != io::ErrorKind::Unsupported),
    is_spare: |data, copy, original| {
        original.with_extension("deleted").exists()
            || read_document(copy).is_ok_and(|copy| LootTableStore::read(data).named(&copy.name).is_some())
    },
};

#[derive(Debug, thiserror::Error)]
pub(crate) enum SaveTableError {
    #[error(transparent)]
    Name(#[from] Refusal),
    #[error(transparent)]
    File(#[from] FileError),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SavedTable {
    pub name: String,
    pub table: LootTable,
    path: PathBuf,
}

/// A table as its file and `export all` have it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct NamedTable {
    version: u32,
    pub name: String,
    #[serde(flatten)]
    table: LootTable,
}

/// The saved tables, as they were when the folder was read.
pub(crate) struct LootTableStore {
    folder: PathBuf,
    /// By name.
    pub tables: Vec<SavedTable>,
    /// These files are left as they are.
    pub unreadable: Vec<FileError>,
}

impl LootTableStore {
    pub(crate) fn read(data: &DataFolder) -> Self {
        let mut store = Self { folder: data.root().join(FILES.folder), tables: Vec::new(), unreadable: Vec::new() };
        let paths = list(&store.folder).unwrap_or_else(|error| {
            store.unreadable.push(FileError::on("read", &store.folder)(error));
            Vec::new()
        });
        for path in paths.into_iter().filter(|path| path.extension().is_some_and(|extension| extension == "json")) {
            match read_document(&path) {
                Ok(NamedTable { name, table, .. }) => store.tables.push(SavedTable { name, table, path }),
                Err(error) => store.unreadable.push(FileError::on("read", &path)(error)),
            }
        }
        store.tables.sort_by_cached_key(|saved| (name_key(&saved.name), saved.path.clone()));
        store
    }

    pub(crate) fn named(&self, name: &str) -> Option<&SavedTable> {
        let key = name_key(name);
        self.tables.iter().find(|saved| name_key(&saved.name) == key)
    }

    /// Replaces the table of that name, and never any other file.
    pub(crate) fn save(data: &DataFolder, name: &str, table: &LootTable) -> Result<(), SaveTableError> {
        let (store, name) = (Self::read(data), clean_name("table", name)?);
        let path = store.named(&name).map_or_else(|| store.free_path(&name), |saved| saved.path.clone());
        table.check().map_err(io::Error::other).map_err(FileError::on("write", &path))?;
        save_json(&path, &NamedTable { version: VERSION, name, table: table.clone() })?;
        // The table itself is saved, and the next action's backup tries again and tells of a failure.
        let _ = FILES.back_up(data);
        Ok(())
    }

    /// For `export all`.
    pub(crate) fn documents(&self) -> Vec<impl Serialize + use<>> {
        let document =
            |saved: &SavedTable| NamedTable { version: VERSION, name: saved.name.clone(), table: saved.table.clone() };
        self.tables.iter().map(document).collect()
    }

    /// Those of `tables` that it lacks, each with the name to save it under: `Chest (2)` where `Chest` is another table.
    pub(crate) fn lacking<'a>(&self, tables: &'a [NamedTable]) -> Vec<(String, &'a NamedTable)> {
        let mut taken: Vec<String> = self.tables.iter().map(|saved| name_key(&saved.name)).collect();
        let is_here = |new: &NamedTable| {
            self.tables
                .iter()
                .any(|saved| saved.table == new.table && name_key(&stem(&saved.name)) == name_key(&stem(&new.name)))
        };
        let with_a_name = |new: &'a NamedTable| {
            let numbered = (2..).map(|number: u32| format!("{} ({number})", stem(&new.name)));
            let name = [new.name.clone()].into_iter().chain(numbered).find(|name| !taken.contains(&name_key(name)))?;
            taken.push(name_key(&name));
            Some((name, new))
        };
        tables.iter().filter(|new| !is_here(new)).filter_map(with_a_name).collect()
    }

    /// Saves those that it lacks, and gives how many.
    pub(crate) fn add(data: &DataFolder, tables: &[NamedTable]) -> Result<usize, SaveTableError> {
        let lacking = Self::read(data).lacking(tables);
        lacking.iter().try_for_each(|(name, new)| Self::save(data, name, &new.table))?;
        Ok(lacking.len())
    }

    fn free_path(&self, name: &str) -> PathBuf {
        let key = name_key(name);
        let words: Vec<&str> =
            key.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let stem: String = words.join("-").chars().take(40).collect();
        // The prefix keeps clear of the names that Windows reserves.
        let path = |suffix: String| self.folder.join(format!("table-{stem}{suffix}.json"));
        let suffixes = [String::new()].into_iter().chain((2..).map(|number: u32| format!("-{number}")));
        // A `.deleted` file tells a restore that the table of its name is not lost.
        suffixes.map(path).find(|path| !path.exists() && !path.with_extension("deleted").exists()).unwrap_or_default()
    }
}

impl SavedTable {
    /// The file stays, as `.deleted`, in case that was a mistake.
    pub(crate) fn delete(&self) -> Result<(), FileError> {
        fs::rename(&self.path, self.path.with_extension("deleted")).map_err(FileError::on("delete", &self.path))
    }
}

/// A name without its ` (2)`, and short enough to be given one.
fn stem(name: &str) -> String {
    let is_number = |text: &str| text.strip_suffix(')').is_some_and(|number| number.parse::<u32>().is_ok());
    let stem = name.rsplit_once(" (").filter(|(_, end)| is_number(end)).map_or(name, |(stem, _)| stem);
    stem.chars().take(180).collect()
}

impl NamedTable {
    pub(crate) fn parse(text: &str) -> io::Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        if serde_json::from_str::<Versioned>(text)?.version > VERSION {
            return Err(io::Error::new(io::ErrorKind::Unsupported, "a newer lootluck wrote it"));
        }
        let document: Self = serde_json::from_str(text)?;
        document.table.check().map_err(io::Error::other)?;
        Ok(document)
    }
}

fn read_document(path: &Path) -> io::Result<NamedTable> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)? as u64 == MAX_BYTES {
        return Err(io::Error::other("it is larger than the limit of 4 MB"));
    }
    // An editor may have added a byte-order mark, or saved it as UTF-16.
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
    if is_garbled {
        return Err(io::Error::other("it is not UTF-8 text"));
    }
    NamedTable::parse(&text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::table::Prevention;

    const FIRST_FORMAT: &str = include_str!("../../tests/fixtures/loot-table-v1.json");

    fn folder_with(file: &str, text: &str) -> (tempfile::TempDir, DataFolder) {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir(home.path().join("tables")).unwrap();
        fs::write(home.path().join("tables").join(file), text).unwrap();
        let data = DataFolder::new(home.path().to_owned(), "desktop");
        (home, data)
    }

    #[test]
    fn the_first_format_is_read_and_saved_in_place() {
        let (_home, data) = folder_with("any name.json", FIRST_FORMAT);
        let mut table = LootTableStore::read(&data).named(" DRAGON'S HOARD").unwrap().table.clone();
        assert_eq!((table.prevention, table.passes, &table.history[..]), (Prevention::Repick, 3, &[0, 1, 0][..]));
        assert_eq!(table.shares().unwrap().designed, [0.75, 0.25, 0.0]);
        table.items[2].enabled = true;
        LootTableStore::save(&data, "dragon's hoard", &table).unwrap();
        let tables: Vec<_> = LootTableStore::read(&data).tables.into_iter().map(|saved| saved.table).collect();
        assert_eq!(tables, [table]);
    }

    #[test]
    fn names_that_share_a_file_name_stay_apart() {
        let (_home, data) = folder_with("first.json", FIRST_FORMAT);
        let first = LootTableStore::read(&data).tables.remove(0);
        for name in ["../a/b", "a:b", "?"] {
            LootTableStore::save(&data, name, &first.table).unwrap();
        }
        first.delete().unwrap();
        let names: Vec<_> = LootTableStore::read(&data).tables.into_iter().map(|saved| saved.name).collect();
        assert_eq!(names, ["../a/b", "?", "a:b"]);
    }

    #[test]
    fn a_file_that_cannot_be_read_is_reported_and_kept() {
        let table = serde_json::from_str::<NamedTable>(FIRST_FORMAT).unwrap().table;
        for (text, cause) in
            [(r#"{"version": 2}"#, "newer"), ("{", "EOF"), (&FIRST_FORMAT.replace("75.0", "-1"), "weight")]
        {
            let (home, data) = folder_with("table-chest.json", text);
            LootTableStore::save(&data, "Chest", &table).unwrap();
            let store = LootTableStore::read(&data);
            assert!(store.tables.len() == 1 && store.unreadable[0].to_string().contains(cause), "{text}");
            assert_eq!(fs::read_to_string(home.path().join("tables/table-chest.json")).unwrap(), text);
        }
    }
}
