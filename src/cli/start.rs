use clap::Args;

use super::{Console, Failure, names};
use crate::app::Action;
use crate::commands::Command;
use crate::time::{Time, local};

#[derive(Args)]
pub(super) struct Start {
    /// A target or a route [default: the active one]
    target: Option<String>,
    /// When you began: "2026-03-04 20:15" in local time, or RFC 3339 [default: now]
    #[arg(long, value_name = "TIME", value_parser = local::parse)]
    at: Option<Time>,
}

impl Start {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        console.change(|state| {
            let Some(name) = &self.target else { return Ok(Action::Start { at: self.at }) };
            let (_, targets) = names::target_or_route(state, name)?;
            Ok(Command::Start { target: targets[0], at: self.at }.into())
        })
    }
}
