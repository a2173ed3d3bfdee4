use clap::Args;

use super::console::who;
use super::{Console, Failure, values};
use crate::ledger::{Command, Item, Time};
use crate::report::local;

#[derive(Args)]
pub(super) struct Drop {
    /// [default: the target that is active in the window]
    target: Option<String>,
    /// What dropped; needed if the target has several items
    #[arg(long, value_name = "NAME")]
    item: Option<String>,
    /// The kill of the streak that dropped it; later kills start the next streak [default: the latest]
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    on: Option<u64>,
    /// When it dropped: "2026-03-04 20:15" in local time, or RFC 3339 [default: now]
    #[arg(long, value_name = "TIME", value_parser = local::parse)]
    at: Option<Time>,
    /// Who made the kill, where the streak is 0 and the drop logs one
    #[arg(long, value_name = "NAME")]
    character: Option<String>,
}

impl Drop {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        let mut opened = console.open_readable()?;
        let book = opened.tracker.book();
        let target = opened.target(book.ledger(), self.target.as_deref())?;
        let item = self.item.map(|name| target.item_named(&name).map(Item::id)).transpose()?;
        let who = who(book.ledger(), self.character.as_deref())?;
        let command = Command::Drop { target: target.id(), item, on: self.on, at: self.at, who };
        drop(book);
        console.execute(&mut opened, command)
    }
}
