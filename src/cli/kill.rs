use clap::Args;

use super::console::who;
use super::{Console, Failure, values};
use crate::ledger::{Command, Time};
use crate::report::local;

#[derive(Args)]
pub(super) struct Kill {
    /// [default: the target that is active in the window]
    target: Option<String>,
    /// Several kills at once, as for one pull
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::small_count, allow_negative_numbers = true)]
    count: u32,
    /// When it happened: "2026-03-04 20:15" in local time, or RFC 3339 [default: now]
    #[arg(long, value_name = "TIME", value_parser = local::parse)]
    at: Option<Time>,
    /// Who made the kill; needed for a lockout if you have several characters
    #[arg(long, value_name = "NAME")]
    character: Option<String>,
    /// Log it even inside a lockout, as for a bonus roll, or while the combat log is followed
    #[arg(long)]
    force: bool,
}

impl Kill {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        let mut opened = console.open_readable()?;
        let book = opened.tracker.book();
        let target = opened.target(book.ledger(), self.target.as_deref())?.id();
        let who = who(book.ledger(), self.character.as_deref())?;
        let kill = Command::Kill { target, count: self.count, at: self.at, who, force: self.force };
        if opened.settings.hold_back(book.ledger(), &kill, opened.tracker.now()).is_some() {
            return Err(Failure::bad_input("the combat log counts this target's kills (--force logs one anyway)"));
        }
        drop(book);
        console.execute(&mut opened, kill)
    }
}
