use clap::Args;

use super::names::character_id;
use super::{Console, Failure, values};
use crate::app::Action;
use crate::commands::{Command, Who};
use crate::journal::Difficulty;
use crate::model::Target;
use crate::time::{Time, local};

#[derive(Args)]
pub(super) struct Kill {
    /// Leave it out to do what the kill key does, on the target that is active in the window
    target: Option<String>,
    /// Several kills at once, as for one pull
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::small_count, allow_negative_numbers = true)]
    count: u32,
    /// When it happened: "2026-03-04 20:15" in local time, or RFC 3339 [default: now]
    #[arg(long, value_name = "TIME", value_parser = local::parse)]
    at: Option<Time>,
    /// Who made the kill [default: the current character]
    #[arg(long, value_name = "NAME")]
    character: Option<String>,
    /// The game's id of the difficulty. It is then an attempt only for the items that drop on it
    #[arg(long, value_name = "ID")]
    difficulty: Option<Difficulty>,
    /// Log an extra kill, as for a bonus roll: it counts inside a lockout, and beside a log that has that kill too
    #[arg(long)]
    force: bool,
}

impl Kill {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        let mut opened = console.open_quickly()?;
        let ledger = opened.app.ledger();
        let Self { target, count, at, character, difficulty, force } = self;
        let target = target.map(|name| ledger.state().target_named(&name).map(Target::id)).transpose()?;
        let character = character_id(ledger.state(), character.as_deref())?;
        drop(ledger);
        let who = character.map_or(Who::Unnamed, Who::Character);
        let action = match target {
            Some(target) => Command::Kill { target, count, at, who, difficulty, force }.into(),
            None => Action::Kill { count, at, character, difficulty, force },
        };
        console.submit(&mut opened, action)
    }
}
