//! A loss is the set of lines in the backups minus the set in the journal. A restore appends it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::backup::Backup;
use super::changed::{self, Change, Original, place_of};
use super::line::Checksum;
use super::{DataFolder, Fault};
use crate::journal::{Entity, Event, Id, Transaction};
use crate::ledger::Ledger;
use crate::model::Target;
use crate::text::format;

const MOST_TARGETS_NAMED: usize = 3;

#[derive(Default)]
pub(super) struct Loss {
    pub lines: Vec<Transaction>,
    /// `None` if there are no lines.
    pub fault: Option<Fault>,
    /// Lines that are there, but not as the backups have them.
    pub changes: Vec<Change>,
}

impl Loss {
    /// `ledger` has the whole history. The lines of `suspects` may differ in their bytes alone, as with a damaged checksum.
    pub(super) fn find(folder: &DataFolder, ledger: &Ledger, backups: &[Backup], suspects: &[Id]) -> Self {
        if backups.is_empty() {
            return Self::default();
        }
        let history = ledger.history().lines();
        let known: FxHashMap<Id, &Transaction> = history.iter().map(|line| (line.id, line)).collect();
        let mut found: FxHashSet<Id> = FxHashSet::default();
        let mut originals: Vec<Original> = Vec::new();
        for backup in backups {
            backup.read(|transaction, checksum, bytes| {
                let is_a_bad_copy = || {
                    checksum == Checksum::Wrong
                        && (known.contains_key(&transaction.id)
                            || history.iter().any(|line| place_of(line) == place_of(&transaction)))
                };
                let is_suspect = checksum == Checksum::Right && suspects.contains(&transaction.id);
                if (is_suspect || known.get(&transaction.id).is_none_or(|line| **line != transaction))
                    && !is_a_bad_copy()
                    && found.insert(transaction.id)
                {
                    originals.push(Original { transaction, bytes: bytes.to_vec() });
                }
            });
        }
        let changes = changed::find(folder, &originals);
        let is_missing = |line: &Transaction| {
            !known.contains_key(&line.id) && changes.iter().all(|change| change.original != line.id)
        };
        let lines = originals.into_iter().map(|original| original.transaction).filter(is_missing).collect();
        Self { changes, ..Self::new(ledger, lines) }
    }

    fn new(ledger: &Ledger, lines: Vec<Transaction>) -> Self {
        let fault = lines.iter().map(|line| line.id).min().map(|lowest_id| Fault::Missing {
            transactions: lines.len(),
            lowest_id,
            is_own: lines.iter().any(|line| line.pc == *ledger.pc()),
            what: describe(ledger, &lines),
        });
        Self { lines, fault, changes: Vec::new() }
    }

    /// Leaves out what the journal has gained since.
    pub(super) fn catch_up(&mut self, ledger: &Ledger) {
        if self.lines.extract_if(.., |line| ledger.history().contains(line.id)).count() > 0 {
            *self = Self {
                changes: std::mem::take(&mut self.changes),
                ..Self::new(ledger, std::mem::take(&mut self.lines))
            };
        }
    }

    /// `ledger` does not have the lines yet.
    pub(super) fn restored_message(&self, ledger: &Ledger) -> String {
        let put_back = (!self.changes.is_empty())
            .then(|| format!("Put back {}.", format::counted(self.changes.len() as u64, "changed line")));
        let Some(Fault::Missing { what, .. }) = &self.fault else {
            return put_back.unwrap_or_else(|| "The backups have nothing that the history lacks.".to_owned());
        };
        let last_lost = self.lines.iter().map(|line| line.logged).max();
        let later = ledger.history().lines().iter().filter(|line| Some(line.logged) > last_lost);
        // A total that was typed since is a statement, and takes the restored kills in.
        let may_be_retyped = later.flat_map(|line| &line.events).any(|event| match event {
            Event::Set(set) => set.fields.get("start").is_some(),
            Event::Add(entity) => matches!(&**entity, Entity::Target(spec) if spec.start > 0),
            Event::Kill(kill) => kill.count > 1 && kill.origin.is_none(),
            _ => false,
        });
        let caution = " If you have typed these back in since, they now count twice: correct the total.";
        let put_back = put_back.map(|sentence| format!(" {sentence}")).unwrap_or_default();
        format!("Restored {what}.{put_back}{}", if may_be_retyped { caution } else { "" })
    }
}

/// `31 kills of Foxes and 4 kills of Whelps`, or `2 changes` if they would add no kill.
fn describe(ledger: &Ledger, lost: &[Transaction]) -> String {
    let whole = ledger.state_with(lost);
    // By id, since a target whose own line is lost is shown under a placeholder name.
    let becomes = |shown: &Target, id: Id| whole.target(shown.id()).is_ok_and(|target| target.id() == id);
    let gains: Vec<(u64, &str)> = whole
        .targets()
        .iter()
        .map(|target| {
            let shown = ledger.state().targets().iter().filter(|shown| becomes(shown, target.id()));
            (target.kills.saturating_sub(shown.map(|shown| shown.kills).sum()), target.name())
        })
        .filter(|(kills, _)| *kills > 0)
        .collect();
    let kills_of = |kills: u64, whose: &str| format!("{} of {whose}", format::counted(kills, "kill"));
    match gains.len() {
        0 => format::counted(lost.len() as u64, "change"),
        1..=MOST_TARGETS_NAMED => {
            gains.iter().map(|(kills, name)| kills_of(*kills, name)).collect::<Vec<_>>().join(" and ")
        }
        targets => kills_of(gains.iter().map(|(kills, _)| kills).sum(), &format!("{targets} targets")),
    }
}
