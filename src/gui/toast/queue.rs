//! Which drop the toast shows. It watches the journal, so a drop from a command or a log gets one too.

use crate::journal::{ActionKind, Event, EventRef, Id, Transaction};
use crate::ledger::Ledger;
use crate::model::{DropRecord, Item, State, Target};
use crate::time::{DAY, HOUR, Time};

/// A drop that is entered later than this is bookkeeping, and gets no toast.
const LATEST_NEWS_MILLIS: i64 = HOUR;
/// The addon tells of a drop only at the end of the evening.
const LATEST_ADDON_NEWS_MILLIS: i64 = DAY;

#[derive(Clone, Copy)]
pub(in crate::gui) struct Win<'a> {
    pub target: &'a Target,
    pub item: &'a Item,
    pub drop: &'a DropRecord,
}

pub(super) struct Entry {
    target: Id,
    item: Id,
    drop: DropRecord,
    /// Just logged, and not called up from the history.
    pub is_new: bool,
    /// The drop key was pressed again, and refused.
    pub is_repeated: bool,
    /// When it was first drawn.
    pub since: Option<Time>,
    /// When the player reported it, if that was in this run of the window.
    pub logged: Option<Time>,
}

impl Entry {
    pub(super) fn new(item: &Item, drop: &DropRecord, is_new: bool) -> Self {
        Self {
            target: item.spec.target,
            item: item.id(),
            drop: *drop,
            is_new,
            is_repeated: false,
            since: None,
            logged: None,
        }
    }

    /// As it stands now: a followed log may have added kills. `None` while it is undone.
    pub(super) fn find<'a>(&self, state: &'a State) -> Option<Win<'a>> {
        // A drop key's drop moves to another hunt when the log brings a later kill.
        let (item, drop) = match self.drop.event {
            Some(event) => drop_with(state, self.target, event)?,
            None => {
                let item = state.target(self.target).ok()?.item(self.item).ok()?;
                (item, item.drops.iter().rfind(|drop| **drop == self.drop)?)
            }
        };
        let target = state.target(drop.target).ok()?;
        Some(Win { target, item: target.item(item.id()).ok()?, drop })
    }
}

fn is_recent(drop: &Event, logged: Time) -> bool {
    let is_the_addons: bool = matches!(drop, Event::Drop(drop) if drop.origin.is_some());
    let latest: i64 = if is_the_addons { LATEST_ADDON_NEWS_MILLIS } else { LATEST_NEWS_MILLIS };
    drop.time().is_none_or(|at| logged.since(at) < latest)
}

/// Looks on the `likely` target first.
fn drop_with(state: &State, likely: Id, event: EventRef) -> Option<(&Item, &DropRecord)> {
    let mut items = state.target(likely).into_iter().chain(state.targets()).flat_map(|target| &target.items);
    items.find_map(|item| Some((item, item.drops.iter().rfind(|drop| drop.event == Some(event))?)))
}

#[derive(Default)]
pub(super) struct Queue {
    /// Oldest first. An undone drop uncovers the one before.
    entries: Vec<Entry>,
    /// The ledger's revision and its highest counter, at the last call. A line's index changes when the whole history loads.
    seen: Option<(u64, u64)>,
    /// The presses of the drop key that had no hunt then. Each gets its toast once the log or the player names one.
    unnamed: Vec<(EventRef, Time)>,
}

impl Queue {
    pub(super) fn push(&mut self, item: &Item, drop: &DropRecord, is_new: bool) -> &mut Entry {
        self.entries.retain(|entry| entry.is_new);
        self.entries.push_mut(Entry::new(item, drop, is_new))
    }

    /// Takes in the drops that this PC has logged since the last call.
    pub(super) fn catch_up(&mut self, ledger: &Ledger) {
        let lines = ledger.history().lines().iter();
        let (revision, counter) = self
            .seen
            .get_or_insert_with(|| (ledger.revision(), lines.clone().map(|line| line.counter).max().unwrap_or(0)));
        if std::mem::replace(revision, ledger.revision()) == ledger.revision() {
            return;
        }
        let own = lines.rev().filter(|line| line.pc == *ledger.pc());
        let new: Vec<&Transaction> = own.take_while(|line| line.counter > *counter).collect();
        *counter = new.first().map_or(*counter, |line| line.counter);
        let state = ledger.state();
        new.into_iter().rev().for_each(|line| self.take_line(state, line));
        let waiting = state.unnamed_drops().iter().map(|drop| (drop.event, drop.at)).collect();
        for (event, at) in std::mem::replace(&mut self.unnamed, waiting) {
            if let Some((item, drop)) = state.targets().first().and_then(|first| drop_with(state, first.id(), event)) {
                self.push(item, drop, true).logged = Some(at);
            }
        }
    }

    fn take_line(&mut self, state: &State, line: &Transaction) {
        let mut drops = line.facts().filter_map(|fact| {
            let likely = match fact.event() {
                Event::Drop(logged) => logged.target,
                Event::DropKey(_) => state.targets().first()?.id(),
                _ => return None,
            };
            let (item, drop) = drop_with(state, likely, fact.address())?;
            Some((is_recent(fact.event(), line.logged), item, drop))
        });
        // A correction removes the drop and logs it anew. A toast that shows it follows, with no second flare.
        if let Some(Event::Remove(removed)) = line.events.first() {
            let before = self.entries.iter().rfind(|entry| entry.drop.event == Some(*removed));
            let was_unnamed = self.unnamed.iter().any(|(event, _)| event == removed);
            match (before, drops.next()) {
                (Some(&Entry { is_new, since, logged, .. }), Some((_, item, drop))) => {
                    self.entries.push(Entry { since, logged, ..Entry::new(item, drop, is_new) })
                }
                (None, Some((_, item, drop))) if was_unnamed => _ = self.push(item, drop, true),
                _ => {}
            }
            return;
        }
        // An edit that kills have followed fills in the past.
        let is_past = |item: &Item| line.kind == ActionKind::Edit && item.streak > 0;
        for (_, item, drop) in drops.filter(|(is_recent, item, _)| *is_recent && !is_past(item)) {
            self.push(item, drop, true).logged = Some(line.logged);
        }
    }

    pub(super) fn top(&mut self, state: &State) -> Option<&mut Entry> {
        self.entries.iter_mut().rfind(|entry| entry.find(state).is_some())
    }

    /// Closes the toasts of one item. That of another item, which has yet to be answered, comes next.
    pub(super) fn close(&mut self, state: &State, item: Id) {
        self.entries.retain(|entry| entry.find(state).map_or(entry.item, |win| win.item.id()) != item);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::{Command, Who};
    use crate::ledger::tests::{Desk, hunt, kill};

    #[test]
    fn an_old_drop_gets_no_toast_when_the_whole_history_arrives() {
        let (mut desk, target) = Desk::farming(hunt("Foxes", "1%"));
        let dropped = Command::Drop { target, item: None, on: None, at: None, who: Who::Unnamed };
        for command in [kill(target, 5), dropped.clone(), kill(target, 7)] {
            desk.run(command);
        }
        let (pc, lines) = (desk.ledger.pc().clone(), desk.ledger.history().lines().to_vec());
        let mut ledger = Ledger::with_lines(pc.clone(), vec![lines[0].clone(), lines[3].clone()]);
        let mut queue = Queue::default();
        queue.catch_up(&ledger);

        desk.run(dropped);
        ledger.replace(Ledger::with_lines(pc, desk.ledger.history().lines().to_vec()));
        queue.catch_up(&ledger);
        assert_eq!(Vec::from_iter(queue.entries.iter().map(|entry| entry.drop.kills)), [7]);
    }
}
