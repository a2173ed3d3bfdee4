use clap::Args;

use super::{Console, Failure, names, remarks};
use crate::commands::{Command, Who};
use crate::journal::{Difficulty, Id};
use crate::model::{State, Target};
use crate::time::{Time, local};

#[derive(Args)]
pub(super) struct Run {
    route: String,
    /// Who made the run [default: the current character]
    #[arg(long, value_name = "NAME")]
    character: Option<String>,
    /// The game's id of the difficulty [default: the best that is open, where each has its own lockout]
    #[arg(long, value_name = "ID")]
    difficulty: Option<Difficulty>,
    /// When it happened: "2026-03-04 20:15" in local time, or RFC 3339 [default: now]
    #[arg(long, value_name = "TIME", value_parser = local::parse)]
    at: Option<Time>,
}

impl Run {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        let mut opened = console.open_readable()?;
        let command = self.command(opened.app.ledger().state(), opened.app.now())?;
        console.submit(&mut opened, command)
    }

    fn command(&self, state: &State, now: Time) -> Result<Command, Failure> {
        let route = state.route_named(&self.route)?;
        let away = |target: &Target| remarks::out_of_season(target, self.at.unwrap_or(now));
        let open = state.open_targets_on(route);
        let targets: Vec<Id> = open.clone().filter(|target| away(target).is_none()).map(Target::id).collect();
        if let Some(remark) = open.filter(|_| targets.is_empty()).find_map(away) {
            return Err(Failure::BadInput(format!("{} has nothing to kill. {remark}", route.name)));
        }
        Ok(Command::Run {
            name: route.name.clone(),
            targets,
            at: self.at,
            who: names::character_id(state, self.character.as_deref())?.map_or(Who::Unnamed, Who::Character),
            difficulty: self.difficulty,
        })
    }
}
