use clap::Args;

use super::{Console, Failure, names, values};
use crate::commands::Command;

#[derive(Args)]
pub(super) struct Total {
    /// A target, or one of a boss's hunts
    target: String,
    /// Its kills in all. The present streak takes the difference, and farm time stays as it is
    #[arg(value_parser = values::count, allow_negative_numbers = true)]
    kills: u64,
}

impl Total {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        console.change(|state| {
            let target = state.target_named(&self.target)?;
            let Some(hunt) = names::item_meant(target, &self.target) else {
                return Ok(Command::SetTotal { target: target.id(), total: self.kills });
            };
            // The number is the hunt's, so its boss moves by the same difference.
            let total = target.kills.saturating_add(self.kills).checked_sub(hunt.kills).ok_or_else(|| {
                let (boss, hunt) = (target.name(), hunt.name());
                Failure::BadInput(format!(
                    "that would leave {boss} below 0 kills: lower {hunt} with `item edit --start`"
                ))
            })?;
            Ok(Command::SetTotal { target: target.id(), total })
        })
    }
}
