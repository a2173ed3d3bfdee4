//! The running program, and the one way to change anything in it.

use std::path::PathBuf;
use std::slice;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLockReadGuard};

use super::action::{Action, Done, Receipt, Reply, SubmitError};
use super::status::Corrected;
use super::{Clock, resolve};
use crate::catalogue;
use crate::commands::{Command, Outcome, PressWas};
use crate::journal::{Event, Kill, Refusal, Transaction, add_missing};
use crate::ledger::Ledger;
use crate::model::State;
use crate::store::settings::Settings;
use crate::store::{Damage, DataFolder, FileError, Store};
use crate::time::Time;

/// A panic elsewhere is no reason to stop saving kills.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An action on its way to the disk. It can be tried again after a failed write, and still counts once.
pub(super) struct Job {
    pub action: Action,
    /// When the player asked, and with which hunt active. That may be long before the disk agrees.
    asked: Time,
    settings: Settings,
    decided: Option<(Transaction, Outcome)>,
}

impl Job {
    /// Whether it adds a line to the journal, and so must wait for the jobs before it.
    pub(super) fn is_a_change(&self) -> bool {
        !matches!(self.action, Action::NextTarget | Action::NextCharacter | Action::Restore | Action::DismissDamage)
    }
}

pub(crate) struct App {
    pub store: Store,
    pub(super) clock: Clock,
    pub(super) settings: Arc<Mutex<Settings>>,
}

impl App {
    /// Reads the folder and changes nothing in it.
    pub(crate) fn open(folder: DataFolder, clock: Clock) -> Self {
        let mut app = Self::without_history(folder, clock);
        app.store.load();
        app
    }

    /// Like [`open`](Self::open), but with a long history it may have only the short form. That gives every
    /// figure, and an action that needs more loads it. Single old kills can't be listed.
    pub(crate) fn open_quickly(folder: DataFolder, clock: Clock) -> Self {
        let mut app = Self::without_history(folder, clock);
        app.store.load_quickly();
        app
    }

    pub(super) fn without_history(folder: DataFolder, clock: Clock) -> Self {
        let mut store = Store::new(folder);
        Self { settings: Arc::new(Mutex::new(store.load_settings())), store, clock }
    }

    pub(crate) fn ledger(&self) -> RwLockReadGuard<'_, Ledger> {
        self.store.ledger()
    }

    pub(crate) fn now(&self) -> Time {
        self.clock.now()
    }

    pub(crate) fn settings(&self) -> Settings {
        locked(&self.settings).clone()
    }

    /// For a command. An open window takes the change over.
    pub(crate) fn change_settings(&self, change: impl FnOnce(&mut Settings)) -> Result<(), FileError> {
        change(&mut locked(&self.settings));
        self.store.save_settings(&self.settings())
    }

    pub(crate) fn damage(&self) -> Vec<Damage> {
        self.store.damage(&self.settings())
    }

    pub(crate) fn back_up(&mut self) {
        self.store.back_up(&self.settings(), self.now());
    }

    /// Returns once the action is on disk, or refused.
    pub(crate) fn submit(&mut self, action: impl Into<Action>) -> Reply {
        self.run(&mut self.job(action.into(), self.now()))
    }

    /// Brings linked hunts up to the catalogue, unless the player has undone that. A damaged history may lack what
    /// the player has set, and a failed write is tried again at the next start.
    pub(crate) fn correct_hunts(&mut self) -> Option<Corrected> {
        let command: Command = catalogue::corrections(self.ledger().state(), true)?;
        if self.ledger().declined_edition() >= Some(catalogue::EDITION) || !self.damage().is_empty() {
            return None;
        }
        // Asking first spares the load of the whole history where nothing would change.
        self.ledger().decide(&command, self.now()).ok()?;
        let Ok(Done::Saved(Receipt { transaction, outcome: Outcome::Changed(label), .. })) = self.submit(command)
        else {
            return None;
        };
        let done: String = label.replacen("correcting", "Corrected", 1);
        Some(Corrected { action: transaction, notice: format!("{done}. Your counts and your own edits stay.") })
    }

    pub(super) fn job(&self, action: Action, asked: Time) -> Job {
        Job { action, asked, settings: self.settings(), decided: None }
    }

    pub(super) fn run(&mut self, job: &mut Job) -> Reply {
        match job.action {
            Action::NextTarget => self.switch(|settings, state| settings.switch_target(state, job.asked)),
            Action::NextCharacter => self.switch(Settings::switch_character),
            Action::Restore => {
                let restored = self.store.restore(&job.settings)?;
                locked(&self.settings).dismissed.extend_from_slice(&restored.mended);
                Ok(Done::Restored(restored))
            }
            Action::DismissDamage => {
                self.store.dismiss_damage(&mut locked(&self.settings));
                Ok(Done::Dismissed)
            }
            _ => self.save(job),
        }
    }

    /// The kill that a job would have logged, if only a lockout refused it.
    pub(super) fn refused_kill(&self, job: &Job, reply: &Reply) -> Option<Kill> {
        let Err(SubmitError::Refused(Refusal::Locked { .. })) = reply else { return None };
        let mut forced: Action = job.action.clone();
        let (Action::Kill { force, count: 1, .. } | Action::Command(Command::Kill { force, count: 1, .. })) =
            &mut forced
        else {
            return None;
        };
        *force = true;
        let decision = resolve::decide(&forced, &self.ledger(), &job.settings, self.store.folder(), job.asked).ok()?;
        if let [Event::Kill(kill), ..] = decision.events[..] { Some(kill) } else { None }
    }

    fn switch(&self, change: impl FnOnce(&mut Settings, &State) -> Result<(), Refusal>) -> Reply {
        let ledger = self.ledger();
        change(&mut locked(&self.settings), ledger.state())?;
        Ok(Done::Switched)
    }

    fn save(&mut self, job: &mut Job) -> Reply {
        let folder: DataFolder = self.store.folder().clone();
        let receipt = self.store.append(|ledger| {
            if job.decided.is_none() && job.action.can_be_decided_on(ledger) {
                let decision = resolve::decide(&job.action, ledger, &job.settings, &folder, job.asked)?;
                let outcome = decision.outcome.clone();
                let transaction = ledger.next_transaction(decision, job.asked);
                job.decided = ledger.can_take(slice::from_ref(&transaction)).then_some((transaction, outcome));
            }
            let receipt = |(transaction, outcome): (Transaction, Outcome)| {
                let receipt = Receipt { transaction: transaction.id, kind: transaction.kind, outcome };
                (transaction, receipt)
            };
            Ok::<_, SubmitError>(job.decided.clone().map(receipt))
        })?;
        if let Action::Command(Command::SetRoute { replacing, name, .. }) = &job.action {
            let ledger = self.ledger();
            locked(&self.settings).update_route(ledger.state(), replacing.as_deref(), name, job.asked);
        }
        // Whoever made the last presses is playing, too.
        if let Action::Command(Command::SettlePress { answer: PressWas::AKillBy(killer), .. }) = job.action
            && self.ledger().state().last_killer(job.asked) == Some(killer)
        {
            locked(&self.settings).current_character = Some(killer);
        }
        // A hunt that the player has just added must not be hidden.
        for item_id in job.action.added_items() {
            let mut settings = locked(&self.settings);
            settings.collects = settings.collects.with_item(item_id);
        }
        if let Action::Import(import, _) = &job.action {
            add_missing(&mut locked(&self.settings).counter_files, import.save_path().map(PathBuf::from));
        }
        Ok(Done::Saved(receipt))
    }
}

#[cfg(test)]
impl App {
    pub(crate) fn execute(&mut self, command: Command) -> Result<Receipt, SubmitError> {
        let Done::Saved(receipt) = self.submit(command)? else { unreachable!() };
        Ok(receipt)
    }
}
