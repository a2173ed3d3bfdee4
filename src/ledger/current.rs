//! The history and the state as one PC sees them.

use std::path::PathBuf;
use std::sync::OnceLock;

use super::ShortHistory;
use crate::commands::{self, Command, Decision, Outcome};
use crate::journal::{
    ActionKind, Event, FORMAT_VERSION, Fact, History, Id, MAX_COUNTER, Pc, Refusal, Summary, Transaction, UndoStacks,
    add_missing,
};
use crate::migrate;
use crate::model::{DoubtedPress, Earlier, FACTS_WORTH_THREADS, State, replay};
use crate::time::{MINUTE, Time};

pub(crate) struct Ledger {
    pc: Pc,
    history: History,
    derived: Derived,
    revision: u64,
    /// Of this revision, once something has asked.
    doubted_presses: OnceLock<Vec<DoubtedPress>>,
    /// While this is set, the history has only the lines since.
    short: Option<ShortHistory>,
}

/// Everything that a replay produces.
#[derive(Default, Debug, PartialEq)]
pub(crate) struct Derived {
    state: State,
    stacks: UndoStacks,
}

impl Derived {
    /// Applies the newest line if that needs no replay. Otherwise changes nothing.
    fn apply(&mut self, lines: &[Transaction], line: usize) -> bool {
        match (&*lines[line].events, self.stacks.undo.last().map(|undone| &lines[*undone])) {
            ([Event::Undo(id)], Some(undone)) if undone.id == *id => self.state.retract(undone),
            _ => self.state.extend(&lines[line]),
        }
    }
}

/// Whether the ledger has kept up with the history.
#[must_use]
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Freshness {
    Current,
    NeedsReplay,
}

impl Ledger {
    pub(crate) fn new(pc: Pc) -> Self {
        let (history, derived, doubted_presses) = Default::default();
        Self { pc, history, derived, revision: 0, doubted_presses, short: None }
    }

    pub(crate) fn from_short(pc: Pc, short: ShortHistory) -> Self {
        let mut ledger =
            Self { history: History::after(short.counter, short.seen.clone()), short: Some(short), ..Self::new(pc) };
        ledger.install(ledger.replay());
        ledger
    }

    pub(crate) fn with_lines(pc: Pc, lines: Vec<Transaction>) -> Self {
        let mut ledger = Self::new(pc);
        ledger.history.insert_all(lines);
        ledger.install(ledger.replay());
        ledger
    }

    /// Takes the other's place, as a later revision. Returns the old one, which is slow to drop.
    pub(crate) fn replace(&mut self, other: Self) -> Self {
        let revision = self.revision + 1;
        std::mem::replace(self, Self { revision, ..other })
    }

    /// False while old kills are summed up. Every figure is right then, but single old kills can't be listed or edited.
    pub(crate) fn is_whole(&self) -> bool {
        self.short.is_none()
    }

    /// Whether it can absorb these lines. If not, they need the whole history.
    pub(crate) fn can_take(&self, lines: &[Transaction]) -> bool {
        self.short.as_ref().is_none_or(|short| short.allows(self.history.lines(), self.state(), lines))
    }

    /// `None` if the figures would not be the same.
    pub(crate) fn shortened(&self, now: Time) -> Option<ShortHistory> {
        let mut short = ShortHistory::of(&self.facts_with(&[]), self.state(), now)?;
        (short.counter, short.seen) = (self.history.highest_counter(), self.history.seen.clone());
        (short.undo, short.redo) = (self.next_to_undo().map(in_short), self.next_to_redo().map(in_short));
        short.counter_files = self.counter_files();
        short.declined_edition = self.declined_edition();
        Some(short)
    }

    /// The newest edition of the catalogue whose correction the player has undone.
    pub(crate) fn declined_edition(&self) -> Option<u32> {
        self.history.declined_edition().max(self.short.as_ref().and_then(|short| short.declined_edition))
    }

    /// The saves that lines of earlier formats name by their path.
    pub(crate) fn counter_files(&self) -> Vec<PathBuf> {
        let mut files = self.short.as_ref().map(|short| short.counter_files.clone()).unwrap_or_default();
        let imports = self.history.lines().iter().filter(|line| line.kind == ActionKind::Import);
        add_missing(&mut files, migrate::counter_files(imports));
        files
    }

    pub(crate) fn pc(&self) -> &Pc {
        &self.pc
    }

    pub(crate) fn state(&self) -> &State {
        &self.derived.state
    }

    /// Oldest first.
    pub(crate) fn doubted_presses(&self) -> &[DoubtedPress] {
        self.doubted_presses.get_or_init(|| self.state().doubted_presses())
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    /// Changes whenever the ledger does, so that views can cache by it.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// This PC's newest action. A key press still counts as that while only a followed log has added anything since,
    /// and only just after it: the player can't know when a batch will arrive.
    pub(crate) fn next_to_undo(&self) -> Option<&Transaction> {
        const JUST_AFTER_MILLIS: i64 = 2 * MINUTE;
        let newest_first = self.derived.stacks.undo.iter().rev().map(|line| &self.history.lines()[*line]);
        let Some(newest) = newest_first.clone().next() else { return self.short.as_ref()?.undo.as_ref() };
        let mut recent = newest_first.take_while(|action| newest.logged.since(action.logged) <= JUST_AFTER_MILLIS);
        let asked_for = recent.find(|action| action.kind != ActionKind::Followed);
        Some(asked_for.filter(|action| action.kind == ActionKind::Press).unwrap_or(newest))
    }

    pub(crate) fn next_to_redo(&self) -> Option<&Transaction> {
        match self.derived.stacks.redo.last() {
            Some(line) => Some(&self.history.lines()[*line]),
            None if self.derived.stacks.undo.is_empty() => self.short.as_ref()?.redo.as_ref(),
            None => None,
        }
    }

    pub(crate) fn decide(&self, command: &Command, now: Time) -> Result<Decision, Refusal> {
        let (event, outcome) = match command {
            Command::Undo => {
                let undone = self.next_to_undo().ok_or(Refusal::NothingToUndo)?;
                (Event::Undo(undone.id), Outcome::Undone(undone.summary()))
            }
            Command::UndoThat(id) => {
                let mut own = self.derived.stacks.undo.iter().map(|line| &self.history.lines()[*line]);
                let undone = own.rfind(|action| action.id == *id).ok_or(Refusal::NothingToUndo)?;
                (Event::Undo(undone.id), Outcome::Undone(undone.summary()))
            }
            Command::Redo => {
                let redone = self.next_to_redo().ok_or(Refusal::NothingToRedo)?;
                (Event::Redo(redone.id), Outcome::Redone(redone.summary()))
            }
            _ => return commands::decide(self.state(), command, now),
        };
        Ok(Decision::new(ActionKind::Edit, vec![event], outcome))
    }

    /// Wraps a decision as this PC's next action.
    pub(crate) fn next_transaction(&self, decision: Decision, now: Time) -> Transaction {
        let Decision { events, kind, brought, .. } = decision;
        Transaction {
            version: FORMAT_VERSION,
            id: Id::random(),
            pc: self.pc.clone(),
            counter: (self.history.highest_counter() + 1).max(now.millis() as u64).min(MAX_COUNTER),
            logged: now,
            kind,
            seen: events.iter().any(Event::can_clash).then(|| Box::new(self.history.seen.without(&self.pc))),
            events: events.into(),
            brought: (!brought.is_empty()).then(|| Box::new(brought)),
        }
    }

    /// Adds actions to the history. New kills and drops, and a kill's undo, go straight into the ledger;
    /// after anything else the caller must [`replay`](Self::replay) and [`install`](Self::install).
    /// The steps are apart so that readers need not wait for a long replay.
    pub(crate) fn absorb(&mut self, transactions: Vec<Transaction>) -> Freshness {
        const WORTH_A_REPLAY: usize = 100;
        if transactions.len() >= WORTH_A_REPLAY {
            self.history.insert_all(transactions);
            return Freshness::NeedsReplay;
        }
        let mut freshness = Freshness::Current;
        for transaction in transactions {
            // An older action may already be named by an undo or an edit.
            let is_newest = transaction.counter > self.history.highest_counter();
            if !self.history.insert(transaction) || freshness == Freshness::NeedsReplay {
                continue;
            }
            let lines = self.history.lines();
            let line = lines.len() - 1;
            if is_newest && self.derived.apply(lines, line) {
                (self.revision, self.doubted_presses) = (self.revision + 1, OnceLock::new());
                if lines[line].pc == self.pc {
                    self.derived.stacks.push(lines, line);
                }
            } else {
                freshness = Freshness::NeedsReplay;
            }
        }
        freshness
    }

    pub(crate) fn replay(&self) -> Derived {
        let (state, stacks) = (|| self.state_with(&[]), || self.history.undo_stacks(&self.pc));
        let (state, stacks) = match self.history.lines().len() < FACTS_WORTH_THREADS {
            true => (state(), stacks()),
            false => rayon::join(state, stacks),
        };
        Derived { state, stacks }
    }

    pub(crate) fn install(&mut self, derived: Derived) {
        self.derived = derived;
        (self.revision, self.doubted_presses) = (self.revision + 1, OnceLock::new());
    }

    /// The ledger as it would be if the history had these lines too.
    pub(crate) fn state_with(&self, lines: &[Transaction]) -> State {
        replay(self.facts_with(lines), self.short.as_ref().map_or(&Earlier::default(), |short| &short.earlier))
    }

    fn facts_with<'a>(&'a self, lines: &'a [Transaction]) -> Vec<Fact<'a>> {
        let mut facts = migrate::facts(&self.history.in_force_with(lines));
        if let Some(short) = &self.short {
            facts.splice(..0, short.facts());
        }
        facts
    }

    /// The ledger as it would be after a decision.
    pub(crate) fn preview(&self, decision: &Decision, now: Time) -> State {
        self.state_with(&[self.next_transaction(decision.clone(), now)])
    }
}

/// Enough of an action to name it on the undo button.
fn in_short(action: &Transaction) -> Transaction {
    let mut short = action.heading();
    short.events.push(match action.summary() {
        Summary::Label(label) => Event::Label(label.into()),
        Summary::Kills { .. } => action.events[0].clone(),
    });
    short
}
