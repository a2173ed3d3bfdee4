//! The game's regions, and when they reset.

use serde::{Deserialize, Serialize};

use super::Refusal;
use crate::time::{DAY, MINUTE, Time};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Region {
    #[default]
    Us,
    Eu,
    Kr,
    Tw,
    Cn,
}

impl Region {
    pub(crate) const ALL: [Self; 5] = [Self::Us, Self::Eu, Self::Kr, Self::Tw, Self::Cn];

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Us => "US",
            Self::Eu => "EU",
            Self::Kr => "KR",
            Self::Tw => "TW",
            Self::Cn => "CN",
        }
    }

    /// In either letter case.
    pub(crate) fn named(label: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|region| region.label().eq_ignore_ascii_case(label.trim()))
    }

    pub(crate) fn usual_reset(self) -> RegionReset {
        match self {
            Self::Us => RegionReset { region: self, weekday: 1, minute: 15 * 60 },
            Self::Eu => RegionReset { region: self, weekday: 2, minute: 4 * 60 },
            Self::Kr | Self::Tw | Self::Cn => RegionReset { region: self, weekday: 2, minute: 23 * 60 },
        }
    }
}

/// When a region resets, in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RegionReset {
    pub region: Region,
    /// Of the weekly reset, from 0 for Monday.
    pub weekday: u8,
    /// Of the day.
    pub minute: u16,
}

impl RegionReset {
    pub(crate) fn check(self) -> Result<(), Refusal> {
        Refusal::unless_within("the weekday", self.weekday, 0, 6)?;
        Refusal::unless_within("the minute of the day", self.minute, 0, 1439)
    }

    /// The reset of the week that began on Monday, 5 January 1970.
    pub(crate) fn first(self) -> Time {
        Time::FIRST.plus((4 + i64::from(self.weekday)) * DAY + i64::from(self.minute) * MINUTE)
    }
}
