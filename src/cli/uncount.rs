use clap::Args;

use super::{Console, Failure};
use crate::app::Action;
use crate::commands::Command;

#[derive(Args)]
pub(super) struct Uncount {
    /// Leave it out to do what the key does, on the target that the keys count
    target: Option<String>,
}

impl Uncount {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        console.change(|state| {
            let Some(name) = &self.target else { return Ok(Action::Uncount) };
            Ok(Command::Uncount { target: state.target_named(name)?.id() }.into())
        })
    }
}
