//! What one key press does, on whichever target is active.

use super::{Job, Settings};
use crate::ledger::{Command, Ledger, Refusal, Time, Who};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Quick {
    Kill,
    KillBatch,
    Drop,
    Undo,
    NextTarget,
}

impl Quick {
    pub(crate) const ALL: [Self; 5] = [Self::Kill, Self::KillBatch, Self::Drop, Self::Undo, Self::NextTarget];

    /// Finds its target only once the history has been read, so that a press made while the folder
    /// is unreadable waits like any other unsaved kill.
    pub(super) fn job(self, asked: Time, settings: Settings) -> Job {
        Job::new(asked, move |book, now| {
            let command = self.resolve(book.ledger(), &mut settings.clone())?;
            book.decide(&command.ok_or(Refusal::NoChange)?, now)
        })
    }

    pub(super) fn kills(self, settings: &Settings) -> u64 {
        match self {
            Self::Kill => 1,
            Self::KillBatch => settings.batch.into(),
            Self::Drop | Self::Undo | Self::NextTarget => 0,
        }
    }

    /// The command to run, or `None` where the press only changes the settings.
    pub(crate) fn resolve(self, ledger: &Ledger, settings: &mut Settings) -> Result<Option<Command>, Refusal> {
        let active = || ledger.active_target(settings.active_target).ok_or(Refusal::NoTargets);
        let kill = |count: u32| {
            active().map(|target| Command::Kill {
                target: target.id(),
                count,
                at: None,
                who: Who::NextReady,
                force: false,
            })
        };
        Ok(Some(match self {
            Self::Kill => kill(1)?,
            Self::KillBatch => kill(settings.batch)?,
            Self::Undo => Command::Undo,
            Self::Drop => {
                let target = active()?;
                let item = Some(target.farmed_item(settings.active_item).id());
                Command::Drop { target: target.id(), item, on: None, at: None, who: Who::NextReady }
            }
            Self::NextTarget => {
                let next = ledger.target_after(settings.active_target).map_or_else(active, Ok)?;
                settings.active_target = Some(next.id());
                return Ok(None);
            }
        }))
    }
}
