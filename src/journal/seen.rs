//! How much of the other PCs' histories a PC had when it acted. The counter alone can't tell that.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Pc;

/// The highest counter of each PC. A PC's lines arrive in order, so that stands for all below it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seen(BTreeMap<Pc, u64>);

impl Seen {
    pub(crate) fn note(&mut self, pc: &Pc, counter: u64) {
        match self.0.get_mut(pc) {
            Some(highest) => *highest = counter.max(*highest),
            None => drop(self.0.insert(pc.clone(), counter)),
        }
    }

    pub(crate) fn has(&self, pc: &Pc, counter: u64) -> bool {
        self.0.get(pc).is_some_and(|highest| counter <= *highest)
    }

    pub(crate) fn without(&self, pc: &Pc) -> Self {
        let mut others = self.clone();
        others.0.remove(pc);
        others
    }
}
