//! The game's two sides.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Faction {
    Alliance,
    Horde,
}

impl Faction {
    pub(crate) const ALL: [Self; 2] = [Self::Alliance, Self::Horde];

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Alliance => "Alliance",
            Self::Horde => "Horde",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|faction| faction.label().eq_ignore_ascii_case(name.trim()))
    }
}
