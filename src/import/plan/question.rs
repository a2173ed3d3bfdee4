//! What an import had to judge, for the player to overrule, and what it can't judge at all.

use std::fmt;

use crate::import::error::excerpt;
use crate::journal::{ByCharacter, NameGroups};
use crate::text::format;
use crate::time::{Time, local};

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

/// What nothing in the file can settle. Nothing is saved until the player says.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Unsettled {
    Source(UnknownSource),
    /// This table and another meet with no break, so the row at this time may be in both.
    Row {
        target: String,
        at: Time,
    },
    /// A log has lost some kills and gained others, and not only by trimming.
    MovedRows,
    /// See [`SharedCounts::doubt`].
    SharedCount(String),
}

/// Which characters of a drop log have one running total between them. Each goes by the key of its name.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SharedCounts {
    pub names: Vec<String>,
    /// The two likely answers.
    pub yes: NameGroups,
    pub no: NameGroups,
    /// `None` until the player answers.
    pub taken: Option<NameGroups>,
    /// Nothing that the player said before settles it.
    pub is_open: bool,
    pub(super) spellings: ByCharacter<String>,
}

impl SharedCounts {
    /// As the table writes it.
    pub(crate) fn spelling(&self, key: &str) -> String {
        self.spellings.get(key).cloned().unwrap_or_else(|| format::sentence(key))
    }

    /// `Mira and Zed may share one running total…`
    pub(crate) fn doubt(&self) -> String {
        let mut groups: Vec<String> = Vec::new();
        for group in self.yes.iter().filter(|group| !self.no.contains(group)) {
            let mut names: Vec<String> = group.iter().map(|key| self.spelling(key)).collect();
            let last: String = excerpt(&names.pop().unwrap_or_default());
            groups.push(format!("{} and {last}", excerpt(&names.join(", "))));
        }
        format!("{} may share one running total, as after a rename or for a whole account", groups.join(", and also "))
    }
}

/// The file may hold the same play as a known counter, or separate play.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UnknownSource {
    /// The names of the counters that it may be, the likeliest first.
    pub counters: Vec<String>,
    /// A name that no counter has, for the file as a counter of its own.
    pub own_name: String,
    /// A hunt that both count.
    pub hunt: String,
}

impl fmt::Display for Unsettled {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Source(source) => source.fmt(formatter),
            Self::MovedRows => formatter
                .write_str("a row or a drop has gone or is lower, and others are new, so it may have been corrected"),
            Self::SharedCount(doubt) => formatter.write_str(doubt),
            Self::Row { target, at } => write!(
                formatter,
                "this table and one that you imported meet at {}, so a kill of {target} may be in both",
                local::exact(*at)
            ),
        }
    }
}

impl fmt::Display for UnknownSource {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (counters, hunt) = (self.counters.join("\" or \""), &self.hunt);
        write!(formatter, "it counts {hunt}, as \"{counters}\" does, and may hold the same attempts or separate ones")
    }
}
