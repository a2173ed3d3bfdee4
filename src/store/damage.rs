//! What can be wrong in the data folder.

use std::fmt;
use std::path::PathBuf;

use crate::ledger::Id;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Damage {
    pub file: PathBuf,
    /// From 1.
    pub line: Option<u64>,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fault {
    /// The file ends in the middle of a line.
    Torn,
    BadLine(String),
    /// So many more bad lines that they are only counted.
    MoreBadLines(u64),
    Newer {
        version: u32,
    },
    Unreadable(String),
    /// A backup has this many actions that the journal lacks. One id tells this loss from a later one.
    Missing {
        actions: usize,
        one: Id,
    },
    /// This many actions vanished while the window was open, and it wrote them back.
    WrittenBack(usize),
    BrokenSettings(String),
    NotWritten(String),
}

impl Damage {
    pub(crate) fn in_file(file: PathBuf, fault: Fault) -> Self {
        Self { file, line: None, fault }
    }

    /// Whether taking note of it ends the warning.
    pub(crate) fn is_dismissible(&self) -> bool {
        !matches!(self.fault, Fault::Unreadable(_) | Fault::NotWritten(_))
    }

    /// Names the damage in the settings, once the player has taken note of it. `None` for what
    /// must be told for as long as it lasts.
    pub(crate) fn dismissal_key(&self) -> Option<String> {
        let name = self.file.file_name()?.to_string_lossy();
        match self.fault {
            Fault::Torn | Fault::BadLine(_) | Fault::Newer { .. } => Some(format!("{name}:{}", self.line?)),
            Fault::MoreBadLines(lines) => Some(format!("{name}:+{lines}")),
            Fault::Missing { actions, one } => Some(format!("{name}:-{actions}:{one}")),
            _ => None,
        }
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.file.display())?;
        if let Some(line) = self.line {
            write!(formatter, ", line {line}")?;
        }
        let actions = |count: usize| if count == 1 { "1 action".to_owned() } else { format!("{count} actions") };
        let problem = match &self.fault {
            Fault::Torn => "the last line is cut off, and is not counted".to_owned(),
            Fault::BadLine(cause) => format!("the line is damaged ({cause}); it is kept, but not counted"),
            Fault::MoreBadLines(lines) => format!("{lines} more lines are kept, but not counted"),
            Fault::Newer { version } => {
                format!(
                    "a newer lootluck wrote this line (format {version}); it is kept, and will count once you update"
                )
            }
            Fault::Unreadable(cause) => format!("can't be read ({cause}); it is left as it is, and not counted"),
            Fault::Missing { actions: count, .. } => {
                format!("the journal lacks {} that can be restored from here", actions(*count))
            }
            Fault::WrittenBack(count) => {
                format!("lost {} while lootluck was open; all are written back", actions(*count))
            }
            Fault::BrokenSettings(cause) => format!("the settings can't be read ({cause}); the defaults are in use"),
            Fault::NotWritten(cause) => format!("can't be written ({cause})"),
        };
        write!(formatter, ": {problem}")
    }
}
