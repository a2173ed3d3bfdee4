//! The rates and creatures that Rarity leaves out of its save, from its own item files.

use std::collections::HashMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::lua::{self, Table, Value};
use crate::import::error::Remarks;
use crate::import::input::Input;
use crate::odds::Rate;
use crate::store::{FileError, list};
use crate::text::decode;

/// Rarity's stand-in where it counts attempts by other means: 9999 in 2013, and 99999 since.
const NO_CREATURE: [u32; 3] = [0, 9999, 99_999];
/// Where the addon of 2013 has its items. Today's has a file of this name too, and its items in `DB`.
const OLD_ITEM_FILE: &str = "Options_Defaults.lua";

/// What an item's table says, in the addon or in a save.
#[derive(Clone, Debug, Default)]
pub(super) struct Facts {
    pub rate: Option<Rate>,
    pub npcs: Vec<u32>,
    /// It counts tokens toward a goal, not attempts.
    pub is_collection: bool,
}

impl Facts {
    pub(super) fn of(item: &Table) -> Self {
        let npcs = item.table("npcs").into_iter().flat_map(Table::list).filter_map(Value::number);
        Self {
            rate: item.get("chance").and_then(Value::number).and_then(|one_in| Rate::try_from(1.0 / one_in).ok()),
            npcs: npcs.map(|id| id as u32).filter(|id| !NO_CREATURE.contains(id)).collect(),
            is_collection: matches!(item.get("method"), Some(Value::Text(name) | Value::Code(name)) if name.ends_with("COLLECTION")),
        }
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self {
            rate: self.rate.or(other.rate),
            npcs: if self.npcs.is_empty() { other.npcs } else { self.npcs },
            is_collection: self.is_collection || other.is_collection,
        }
    }
}

/// By the item's name in a save. Empty if the addon is not installed.
pub(super) struct Addon(pub HashMap<String, Facts>);

impl Addon {
    /// The addon is beside the `WTF` folder that holds the save. That folder may be a link.
    pub(super) fn beside(save: &Input, remarks: &mut Remarks) -> Self {
        let (real, mut items) = (save.real_path(), HashMap::new());
        let mut addons = save.path.ancestors().chain(real.ancestors()).map(|game| game.join("Interface/AddOns/Rarity"));
        let Some(addon) = addons.find(|addon| addon.is_dir()) else { return Self(items) };
        let (folder, files): (PathBuf, Vec<PathBuf>) = match addon.join("DB") {
            db if db.is_dir() => {
                let kinds = ["Mounts", "Pets", "Toys"].map(|kind| list(&db.join(kind)).unwrap_or_default());
                (db, kinds.concat())
            }
            _ => (addon.clone(), vec![addon.join(OLD_ITEM_FILE)]),
        };
        for file in files
            .into_iter()
            .filter(|file| file.is_file() && file.extension().is_some_and(|extension| extension == "lua"))
        {
            let tables = tables(&file).unwrap_or_else(|error| {
                let name = file.strip_prefix(&folder).unwrap_or(&file).display();
                let cause = FileError::on("read", &file)(error).cause();
                remarks.notes.push(format!("The addon's {name} gave no rates: {cause}."));
                Vec::new()
            });
            items.extend(tables.iter().flat_map(Table::tables).map(|(key, item)| (key.to_owned(), Facts::of(item))));
        }
        Self(items)
    }
}

fn tables(file: &Path) -> io::Result<Vec<Table>> {
    if file.metadata()?.len() > 4 << 20 {
        return Err(io::Error::other("it is larger than the limit of 4 MB"));
    }
    let mut source = Vec::new();
    decode::stream(&std::fs::read(file)?, io::empty()).read_to_end(&mut source)?;
    if !file.ends_with(OLD_ITEM_FILE) {
        return lua::local_tables(&source).map_err(io::Error::other);
    }
    let defaults = lua::assigned_table(&source, "defaults").map_err(io::Error::other)?;
    let groups = defaults.as_ref().and_then(|defaults| defaults.table("profile")?.table("groups"));
    Ok(groups.into_iter().flat_map(Table::tables).map(|(_, group)| group.clone()).collect())
}
