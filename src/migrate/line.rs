//! Reads one action of format 1 or 2.

use serde::Deserialize;
use smallvec::SmallVec;

use super::shapes::OldEvent;
use crate::journal::{ActionKind, Event, FORMAT_VERSION, Id, Pc, Refusal, Seen, Transaction};
use crate::time::Time;

#[derive(Deserialize)]
pub(crate) struct Line {
    v: u32,
    id: Id,
    pc: Pc,
    n: u64,
    t: Time,
    e: SmallVec<[OldEvent<Line>; 1]>,
    seen: Option<Box<Seen>>,
}

impl Line {
    /// Each event keeps its index, since edits and entry ids name it by that.
    pub(crate) fn into_action(self) -> Result<Transaction, Refusal> {
        Refusal::unless_within("the format version", self.v, 1, 2)?;
        let kind = self.kind();
        let (mut events, mut brought): (SmallVec<[Event; 1]>, Vec<Transaction>) = Default::default();
        for old in self.e {
            old.check()?;
            events.push(match old {
                OldEvent::Kill(kill) => Event::Kill(kill.settled()),
                OldEvent::Undo(id) => Event::Undo(id),
                OldEvent::Redo(id) => Event::Redo(id),
                OldEvent::Label(label) => Event::Label(label),
                OldEvent::Merge(lines) => {
                    brought = lines.into_iter().map(Self::into_action).collect::<Result<_, _>>()?;
                    continue;
                }
                other => Event::from(&other),
            });
        }
        let brought = (!brought.is_empty()).then(|| Box::new(brought));
        let Self { id, pc, n: counter, t: logged, seen, .. } = self;
        Ok(Transaction { version: FORMAT_VERSION, id, pc, counter, logged, kind, events, seen, brought })
    }

    /// Only the events and the label tell it.
    fn kind(&self) -> ActionKind {
        let mut kind = ActionKind::Press;
        for event in &self.e {
            kind = match event {
                OldEvent::Label(label) if label.starts_with("importing") => return ActionKind::Import,
                OldEvent::Kill(kill) if kill.settled().witness.is_a_log() => ActionKind::Followed,
                OldEvent::Kill(_) | OldEvent::Drop(_) | OldEvent::Label(_) => kind,
                _ if kind == ActionKind::Followed => kind,
                _ => ActionKind::Edit,
            };
        }
        kind
    }
}

/// The limits of an action, and of the old events that it holds.
pub(crate) fn check(action: &Transaction) -> Result<(), Refusal> {
    let mut events = action.brought().iter().chain([action]).flat_map(|action| &action.events);
    if events.any(|event| matches!(event, Event::Old(_)) && OldEvent::inside(event).is_none()) {
        return Err(Refusal::UnreadableOldEvent);
    }
    action.check()
}
