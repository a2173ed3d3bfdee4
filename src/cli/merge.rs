use clap::Args;

use super::{Console, Failure};
use crate::commands::Command;

#[derive(Args)]
pub(super) struct Merge {
    /// The target to give up. Its name will still find the other
    target: String,
    /// The target to keep
    #[arg(long, value_name = "OTHER")]
    into: String,
}

impl Merge {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        console.change(|state| {
            let (target, into) = (state.target_named(&self.target)?, state.target_named(&self.into)?);
            if target.id() == into.id() {
                return Err(Failure::BadInput(format!("both names mean {}", into.name())));
            }
            Ok(Command::Merge { target: target.id(), into: into.id() })
        })
    }
}
