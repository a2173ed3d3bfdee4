//! The game's classes.

use crate::journal::loose_key;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Class {
    pub name: &'static str,
    /// The game's colour for it, as red, green and blue.
    pub colour: [u8; 3],
}

impl Class {
    pub(crate) const ALL: [Self; 13] = [
        Self { name: "Death Knight", colour: [0xC4, 0x1E, 0x3A] },
        Self { name: "Demon Hunter", colour: [0xA3, 0x30, 0xC9] },
        Self { name: "Druid", colour: [0xFF, 0x7C, 0x0A] },
        Self { name: "Evoker", colour: [0x33, 0x93, 0x7F] },
        Self { name: "Hunter", colour: [0xAA, 0xD3, 0x72] },
        Self { name: "Mage", colour: [0x3F, 0xC7, 0xEB] },
        Self { name: "Monk", colour: [0x00, 0xFF, 0x98] },
        Self { name: "Paladin", colour: [0xF4, 0x8C, 0xBA] },
        Self { name: "Priest", colour: [0xFF, 0xFF, 0xFF] },
        Self { name: "Rogue", colour: [0xFF, 0xF4, 0x68] },
        Self { name: "Shaman", colour: [0x00, 0x70, 0xDD] },
        Self { name: "Warlock", colour: [0x87, 0x88, 0xEE] },
        Self { name: "Warrior", colour: [0xC6, 0x9B, 0x6D] },
    ];

    /// `death knight`, `death-knight` and `DEATHKNIGHT` are one.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let key = |name: &str| loose_key(name).replace([' ', '-', '_'], "");
        Self::ALL.into_iter().find(|class| key(class.name) == key(name))
    }
}
