//! What an import had to judge, for the player to overrule, and what it can't judge at all.

use std::fmt;

use crate::text::format;

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Question {
    pub target: String,
    pub kills: u64,
    /// Completes "3 kills …".
    pub reason: &'static str,
    pub counted_once: bool,
}

/// `Foxes: 3 kills may be here already, at nearly the same time. Counted once.`
impl fmt::Display for Question {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = if self.counted_once { "Counted once" } else { "Counted separately" };
        write!(formatter, "{}: {} {}. {verdict}.", self.target, format::counted(self.kills, "kill"), self.reason)
    }
}

/// The file may hold the same play as a known counter, or separate play. Nothing is saved until the player says.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Unsettled {
    /// The names of the counters that it may be, the likeliest first.
    pub counters: Vec<String>,
    /// A name that no counter has, for the file as a counter of its own.
    pub own_name: String,
    /// A hunt that both count.
    pub hunt: String,
}

impl fmt::Display for Unsettled {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (counters, hunt) = (self.counters.join("\" or \""), &self.hunt);
        write!(formatter, "it counts {hunt}, as \"{counters}\" does, and may hold the same attempts or separate ones")
    }
}
