use clap::Args;

use super::{Console, Failure, names};
use crate::commands::Command;
use crate::journal::Refusal;
use crate::model::Character;
use crate::time::{Time, local};

#[derive(Args)]
pub(super) struct Untick {
    /// A target with a lockout, or a route
    target: String,
    /// Whose kills to delete [default: the current character]
    #[arg(long, value_name = "NAME")]
    character: Option<String>,
    /// Any time within the lockout [default: now]
    #[arg(long, value_name = "TIME", value_parser = local::parse)]
    at: Option<Time>,
}

impl Untick {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        let mut opened = console.open_readable()?;
        let (settings, ledger) = (opened.app.settings(), opened.app.ledger());
        let state = ledger.state();
        let (name, targets) = names::target_or_route(state, &self.target)?;
        let all: Vec<&Character> = state.characters().collect();
        let implied = settings.current_character(state).or(all.first().copied().filter(|_| all.len() == 1));
        let character = names::character_id(state, self.character.as_deref())?.or(implied.map(Character::id));
        let command = Command::Unlock { name: name.to_owned(), targets, at: self.at, character };
        if ledger.decide(&command, opened.app.now()) == Err(Refusal::NoChange) {
            return Err(match state.character_name(character) {
                None if all.len() > 1 => {
                    Refusal::WhichCharacter(all.iter().map(|one| one.label().to_owned()).collect()).into()
                }
                who => Failure::BadInput(format!("no kill locks {} to {name} at that time", who.unwrap_or("you"))),
            });
        }
        drop(ledger);
        console.submit(&mut opened, command)
    }
}
