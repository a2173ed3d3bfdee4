use clap::Args;

use super::{Console, Failure};
use crate::commands::Command;
use crate::time::{Time, local};

#[derive(Args)]
pub(super) struct Note {
    target: String,
    text: String,
    /// The time that it is about: "2026-03-04 20:15" in local time, or RFC 3339 [default: now]
    #[arg(long, value_name = "TIME", value_parser = local::parse)]
    at: Option<Time>,
}

impl Note {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        let mut opened = console.open_readable()?;
        let target = opened.app.ledger().state().target_named(&self.target)?.id();
        let at = self.at.unwrap_or_else(|| opened.app.now());
        console.submit(&mut opened, Command::Note { target, at, text: self.text, replacing: None })
    }
}
