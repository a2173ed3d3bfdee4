//! The set of actions, and which of them are in force.

use rustc_hash::FxHashSet;

use super::seen::Seen;
use super::{Event, Id, Pc, Transaction};

/// Every action read or written, each id once, in no particular order.
#[derive(Default)]
pub(crate) struct History {
    transactions: Vec<Transaction>,
    /// The ids of the first load, sorted, which is much quicker than hashing a million. `ids` has the others.
    loaded: Vec<Id>,
    ids: FxHashSet<Id>,
    highest_counter: u64,
    pub(crate) seen: Seen,
}

impl History {
    /// For the actions that follow those with this counter.
    pub(crate) fn after(highest_counter: u64, seen: Seen) -> Self {
        Self { highest_counter, seen, ..Self::default() }
    }

    /// Returns false, and keeps the first, if the id is already there.
    pub(crate) fn insert(&mut self, transaction: Transaction) -> bool {
        let is_new: bool = !self.contains(transaction.id);
        if is_new {
            self.ids.insert(transaction.id);
            self.note_counters(&transaction);
            self.transactions.push(transaction);
        }
        is_new
    }

    /// The first load keeps its own memory, rather than being copied.
    pub(crate) fn insert_all(&mut self, mut transactions: Vec<Transaction>) {
        if !self.transactions.is_empty() {
            return transactions.into_iter().for_each(|transaction| _ = self.insert(transaction));
        }
        let mut loaded: Vec<Id> = transactions.iter().map(|transaction| transaction.id).collect();
        loaded.sort_unstable();
        loaded.dedup();
        if loaded.len() < transactions.len() {
            let mut seen: FxHashSet<Id> = FxHashSet::default();
            transactions.retain(|transaction| seen.insert(transaction.id));
        }
        transactions.iter().for_each(|transaction| self.note_counters(transaction));
        (self.loaded, self.transactions) = (loaded, transactions);
    }

    fn note_counters(&mut self, transaction: &Transaction) {
        for action in transaction.brought().iter().chain([transaction]) {
            self.highest_counter = self.highest_counter.max(action.counter);
            self.seen.note(&action.pc, action.counter);
        }
    }

    /// Whether the action has a journal line of its own.
    pub(crate) fn contains(&self, id: Id) -> bool {
        self.ids.contains(&id) || self.loaded.binary_search(&id).is_ok()
    }

    /// The actions that have a journal line of their own, in the order read.
    pub(crate) fn lines(&self) -> &[Transaction] {
        &self.transactions
    }

    pub(crate) fn highest_counter(&self) -> u64 {
        self.highest_counter
    }

    /// Every action in the order logged, undone or not, with those that an import brought in place of that import.
    pub(crate) fn unpacked(&self) -> Vec<&Transaction> {
        self.unpacked_with(&[])
    }

    fn unpacked_with<'a>(&'a self, more: &'a [Transaction]) -> Vec<&'a Transaction> {
        let mut transactions: Vec<&Transaction> = Vec::with_capacity(self.transactions.len() + more.len());
        let (mut merges, mut is_sorted): (Vec<&Transaction>, bool) = (Vec::new(), true);
        // One pass, since a long history is far larger than the processor's caches.
        for transaction in self.transactions.iter().chain(more) {
            is_sorted &= transactions.last().is_none_or(|last| last.order() <= transaction.order());
            if transaction.brought.is_some() { merges.push(transaction) } else { transactions.push(transaction) }
        }
        if !is_sorted {
            transactions.sort_unstable_by_key(|transaction| transaction.order());
        }
        if !merges.is_empty() {
            let undone = undone(&transactions);
            let in_force = merges.into_iter().filter(|merge| !undone.contains(&merge.id));
            transactions.extend(in_force.flat_map(Transaction::brought));
            transactions.sort_by_key(|transaction| transaction.order());
            transactions.dedup_by_key(|transaction| transaction.id);
        }
        transactions
    }

    /// The actions that have not been undone, in the order logged, as if it had those lines too.
    pub(crate) fn in_force_with<'a>(&'a self, more: &'a [Transaction]) -> Vec<&'a Transaction> {
        let mut transactions = self.unpacked_with(more);
        let undone = undone(&transactions);
        if !undone.is_empty() {
            transactions.retain(|transaction| !undone.contains(&transaction.id));
        }
        transactions
    }

    /// The newest edition of the catalogue whose correction the player has undone.
    pub(crate) fn declined_edition(&self) -> Option<u32> {
        let mut actions = self.transactions.iter().flat_map(|line| line.brought().iter().chain([line]));
        actions.find_map(Transaction::corrected_edition)?;
        let in_order: Vec<&Transaction> = self.unpacked();
        undone_edition(&in_order, &undone(&in_order))
    }

    pub(crate) fn undo_stacks(&self, pc: &Pc) -> UndoStacks {
        let mut own = Vec::with_capacity(self.transactions.len());
        own.extend((0..self.transactions.len()).filter(|line| self.transactions[*line].pc == *pc));
        own.sort_unstable_by_key(|line| self.transactions[*line].order());
        let mut stacks = UndoStacks { undo: Vec::with_capacity(own.capacity()), redo: Vec::new() };
        for line in own {
            stacks.push(&self.transactions, line);
        }
        stacks
    }
}

fn undone(in_order: &[&Transaction]) -> FxHashSet<Id> {
    let mut undone = FxHashSet::default();
    for event in in_order.iter().flat_map(|transaction| &transaction.events) {
        match event {
            Event::Undo(id) => undone.insert(*id),
            Event::Redo(id) => undone.remove(id),
            _ => continue,
        };
    }
    // Each PC may have made the same correction, and one undo takes it back.
    if let Some(edition) = undone_edition(in_order, &undone) {
        undone.extend(
            in_order.iter().filter(|action| action.corrected_edition() == Some(edition)).map(|action| action.id),
        );
    }
    undone
}

fn undone_edition(actions: &[&Transaction], undone: &FxHashSet<Id>) -> Option<u32> {
    if undone.is_empty() {
        return None;
    }
    actions.iter().filter_map(|action| action.corrected_edition().filter(|_| undone.contains(&action.id))).max()
}

/// One PC's actions that can be undone and redone, as indexes into [`History::lines`].
#[derive(Default, Debug, PartialEq)]
pub(crate) struct UndoStacks {
    pub undo: Vec<usize>,
    pub redo: Vec<usize>,
}

impl UndoStacks {
    pub(crate) fn push(&mut self, lines: &[Transaction], line: usize) {
        let (id, from, to) = match &*lines[line].events {
            [Event::Undo(id)] => (id, &mut self.undo, &mut self.redo),
            [Event::Redo(id)] => (id, &mut self.redo, &mut self.undo),
            _ => {
                self.undo.push(line);
                return self.redo.clear();
            }
        };
        if let Some(position) = from.iter().rposition(|line| lines[*line].id == *id) {
            to.push(from.remove(position));
        }
    }
}
