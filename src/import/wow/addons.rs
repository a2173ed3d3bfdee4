//! The addons whose saves are watched. A further one is one more entry here, and its reader.

use super::own_addon::OWN_ADDON;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Holds {
    /// Two such addons count the same kills, so setting up reads only one.
    Attempts,
    /// They count only for the hunts and characters that are there when the save is read.
    Lockouts,
    Collection,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Addon {
    /// Its save is `SavedVariables/<name>.lua`.
    pub name: &'static str,
    pub(super) is_per_character: bool,
    pub holds: Holds,
    /// For the Game page.
    pub gives: &'static str,
    /// Whether the Game page names it to a player who doesn't have it.
    pub is_suggested: bool,
}

/// In the order in which their saves are read: a save of attempts can start the hunts that a lockout is for.
pub(crate) static ADDONS: [Addon; 5] = [
    Addon {
        name: "Rarity",
        is_per_character: false,
        holds: Holds::Attempts,
        gives: "attempts by day, and finds",
        is_suggested: true,
    },
    Addon {
        name: "BunnyHunter",
        is_per_character: true,
        holds: Holds::Attempts,
        gives: "attempts and finds",
        is_suggested: false,
    },
    Addon {
        name: OWN_ADDON,
        is_per_character: false,
        holds: Holds::Lockouts,
        gives: "drops, kills, lockouts and the collection",
        is_suggested: true,
    },
    Addon {
        name: "SavedInstances",
        is_per_character: false,
        holds: Holds::Lockouts,
        gives: "every character's lockouts, level and faction",
        is_suggested: true,
    },
    Addon {
        name: "AllTheThings",
        is_per_character: false,
        holds: Holds::Collection,
        gives: "the mounts, pets and toys that you own",
        is_suggested: true,
    },
];
