use clap::Args;

use super::{Console, Failure, values};
use crate::commands::Command;

#[derive(Args)]
pub(super) struct Total {
    target: String,
    /// Its kills in all. The present streak takes the difference, and farm time stays as it is
    #[arg(value_parser = values::count, allow_negative_numbers = true)]
    kills: u64,
}

impl Total {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        console
            .change(|state| Ok(Command::SetTotal { target: state.target_named(&self.target)?.id(), total: self.kills }))
    }
}
