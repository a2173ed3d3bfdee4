//! The set of actions, and which of them are in force.

use super::id::IdSet;
use super::{Action, Event, Id, Pc};

/// Every action read or written, each id once, in no particular order.
#[derive(Default)]
pub(crate) struct History {
    actions: Vec<Action>,
    ids: IdSet,
    highest_counter: u64,
}

impl History {
    /// Returns false, and keeps the first, if the id is already there.
    pub(super) fn insert(&mut self, action: Action) -> bool {
        let is_new = self.register(&action);
        self.actions.extend(is_new.then_some(action));
        is_new
    }

    /// The first load keeps its own memory, rather than being copied.
    pub(super) fn insert_all(&mut self, mut actions: Vec<Action>) {
        self.ids.reserve(actions.len());
        actions.retain(|action| self.register(action));
        if self.actions.is_empty() {
            self.actions = actions;
        } else {
            self.actions.append(&mut actions);
        }
    }

    fn register(&mut self, action: &Action) -> bool {
        let is_new = self.ids.insert(action.id);
        if is_new {
            let counters = action.merged().map(|merged| merged.counter);
            self.highest_counter = counters.fold(self.highest_counter.max(action.counter), u64::max);
        }
        is_new
    }

    /// Whether the action has a journal line of its own.
    pub(crate) fn contains(&self, id: Id) -> bool {
        self.ids.contains(&id)
    }

    /// The actions that have a journal line of their own, in the order read.
    pub(crate) fn lines(&self) -> &[Action] {
        &self.actions
    }

    pub(super) fn highest_counter(&self) -> u64 {
        self.highest_counter
    }

    /// Every action in the order logged, undone or not, with merges unpacked in their own stead.
    pub(crate) fn unpacked(&self) -> Vec<&Action> {
        self.unpacked_with(&[])
    }

    fn unpacked_with<'a>(&'a self, more: &'a [Action]) -> Vec<&'a Action> {
        let mut actions: Vec<&Action> = self.actions.iter().chain(more).collect();
        let merges: Vec<&Action> = actions.extract_if(.., |action| action.merged().next().is_some()).collect();
        actions.sort_unstable_by_key(|action| action.order());
        if !merges.is_empty() {
            let undone = undone(&actions);
            let in_force = merges.into_iter().filter(|merge| !undone.contains(&merge.id));
            actions.extend(in_force.flat_map(Action::merged));
            actions.sort_by_key(|action| action.order());
            actions.dedup_by_key(|action| action.id);
        }
        actions
    }

    /// The actions that have not been undone, in the order logged.
    pub(super) fn in_force(&self) -> Vec<&Action> {
        self.in_force_with(&[])
    }

    /// As if it had those lines too.
    pub(super) fn in_force_with<'a>(&'a self, more: &'a [Action]) -> Vec<&'a Action> {
        let mut actions = self.unpacked_with(more);
        let undone = undone(&actions);
        actions.retain(|action| !undone.contains(&action.id));
        actions
    }

    pub(super) fn undo_stacks(&self, pc: &Pc) -> UndoStacks {
        let mut own = Vec::with_capacity(self.actions.len());
        own.extend((0..self.actions.len()).filter(|line| self.actions[*line].pc == *pc));
        own.sort_unstable_by_key(|line| self.actions[*line].order());
        let mut stacks = UndoStacks { undo: Vec::with_capacity(own.capacity()), redo: Vec::new() };
        for line in own {
            stacks.push(&self.actions, line);
        }
        stacks
    }
}

fn undone(in_order: &[&Action]) -> IdSet {
    let mut undone = IdSet::default();
    for event in in_order.iter().flat_map(|action| &action.events) {
        match event {
            Event::Undo(id) => undone.insert(*id),
            Event::Redo(id) => undone.remove(id),
            _ => continue,
        };
    }
    undone
}

/// One PC's actions that can be undone and redone, as indexes into [`History::lines`].
#[derive(Default, Debug, PartialEq)]
pub(super) struct UndoStacks {
    pub undo: Vec<usize>,
    pub redo: Vec<usize>,
}

impl UndoStacks {
    pub(super) fn push(&mut self, lines: &[Action], line: usize) {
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
