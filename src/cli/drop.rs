use clap::Args;

use super::names::{self, character_id};
use super::{Console, Failure, values};
use crate::app::Action;
use crate::commands::{Command, Who};
use crate::model::Item;
use crate::time::{Time, local};

#[derive(Args)]
pub(super) struct Drop {
    /// Leave it out to do what the drop key does
    target: Option<String>,
    /// What dropped; needed if the target has several items
    #[arg(long, value_name = "NAME")]
    item: Option<String>,
    /// The kill of the streak that dropped it; later kills start the next streak [default: the latest]
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    on: Option<u64>,
    /// The target's count of kills when it dropped; past drops can come in any order
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    #[arg(requires = "target", conflicts_with_all = ["on", "at", "character"])]
    at_total: Option<u64>,
    /// When it dropped: "2026-03-04 20:15" in local time, or RFC 3339 [default: now]
    #[arg(long, value_name = "TIME", value_parser = local::parse)]
    at: Option<Time>,
    /// Who made the kill, where the streak is 0 and the drop logs one
    #[arg(long, value_name = "NAME")]
    character: Option<String>,
}

impl Drop {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        let mut opened = console.open_quickly()?;
        let ledger = opened.app.ledger();
        let Self { target, item, on, at_total, at, character } = self;
        // A hunt's name finds its boss, and says which of the boss's items is meant.
        let (typed, target) = (target.clone(), target.map(|name| ledger.state().target_named(&name)).transpose()?);
        let character = character_id(ledger.state(), character.as_deref())?;
        let action = match target {
            Some(target) => {
                let item = item.map(|name| target.item_named(&name).map(Item::id)).transpose()?;
                let item = item.or_else(|| names::item_meant(target, typed.as_deref()?).map(Item::id));
                let who = character.map_or(Who::Unnamed, Who::Character);
                match at_total {
                    Some(total) => Command::DropAtTotal { target: target.id(), item, total }.into(),
                    None => Command::Drop { target: target.id(), item, on, at, who }.into(),
                }
            }
            None => Action::Drop { item, on, at, character },
        };
        drop(ledger);
        console.submit(&mut opened, action)
    }
}
