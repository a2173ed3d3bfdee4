use clap::Args;

use super::{Console, Failure, names};
use crate::catalogue::{self, Hunts};
use crate::commands::Command;
use crate::journal::clean_name;
use crate::model::State;

#[derive(Args)]
pub(super) struct Own {
    /// An item of the catalogue, or one that you track
    item: String,
    /// Mark it as not owned
    #[arg(long)]
    undo: bool,
}

impl Own {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        console.change(|state| self.command(state))
    }

    fn command(&self, state: &State) -> Result<Command, Failure> {
        let name = clean_name("item", &self.item)?;
        let tracked = names::items_named(state.targets(), &name);
        let item_id = match tracked.iter().find_map(|(_, item)| Hunts::item_id(item)) {
            Some(item_id) => item_id,
            None if tracked.is_empty() => in_catalogue(&name)?,
            None => {
                let hunts = tracked.iter().map(|(target, item)| (target.id(), item.id())).collect();
                let what = tracked[0].1.name().to_owned();
                return Ok(Command::Own { what, catalogue_ids: Vec::new(), hunts, is_owned: !self.undo });
            }
        };
        Ok(catalogue::own(state, &[item_id], !self.undo))
    }
}

fn in_catalogue(name: &str) -> Result<u32, Failure> {
    if let Some(sources) = catalogue::item_named(name) {
        return Ok(sources[0].item_id);
    }
    // Unlike `add`, this has no earlier release to agree with, so a part of a name must fit one item alone.
    let mut found = catalogue::search(name);
    found.dedup_by_key(|entry| entry.item_id);
    match found[..] {
        [] => Err(Failure::BadInput(format!("\"{name}\" is neither in the catalogue nor among your items"))),
        [only] => Ok(only.item_id),
        _ => {
            let items = names::some_of(found.iter().map(|entry| entry.item_name.as_str()));
            Err(Failure::BadInput(format!("several items fit \"{name}\", so say which: {items}")))
        }
    }
}
