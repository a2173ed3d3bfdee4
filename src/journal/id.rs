//! Ids, and the address and order of an event.

use std::fmt;
use std::num::NonZeroU64;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use sha2::{Digest, Sha256};

/// 64 bits, random or from a hash, written as 16 hex digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Id(NonZeroU64);

impl Id {
    pub(crate) fn random() -> Self {
        Self::from_bits(rand::random())
    }

    pub(crate) fn from_bits(bits: u64) -> Self {
        Self(NonZeroU64::new(bits).unwrap_or(NonZeroU64::MAX))
    }

    /// The same on every PC. Ids are stored, so this must never change.
    pub(crate) fn of(parts: &[&str]) -> Self {
        Self::from_digest(&Sha256::digest(parts.join("\0")))
    }

    /// From a hash's first eight bytes.
    pub(crate) fn from_digest(digest: &[u8]) -> Self {
        Self::from_bits(digest.iter().take(8).fold(0, |bits, byte| bits << 8 | u64::from(*byte)))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(IdVisitor)
    }
}

/// Reads an id without allocating: a long history has millions.
struct IdVisitor;

impl de::Visitor<'_> for IdVisitor {
    type Value = Id;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an id of 16 hex digits")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Id, E> {
        // Random digits defeat the branch predictor, so this has no branch.
        let digit = |bits: u64, byte: u8| bits << 4 | u64::from((byte & 0xF) + 9 * (byte >> 6));
        let is_hex: bool = text.len() == 16 && text.bytes().fold(true, |all, byte| all & byte.is_ascii_hexdigit());
        let bits: Option<u64> = is_hex.then(|| text.bytes().fold(0, digit));
        bits.and_then(NonZeroU64::new).map(Id).ok_or_else(|| E::invalid_value(de::Unexpected::Str(text), &self))
    }
}

/// Names one event: its action, and its place in that action's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct EventRef {
    #[serde(rename = "action")]
    pub transaction: Id,
    pub index: u32,
}

/// An event's place in the order logged, the same on every PC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub counter: u64,
    pub event: EventRef,
}

impl Stamp {
    /// Before every action.
    pub(crate) const FIRST: Self = Self { counter: 0, event: EventRef { transaction: Id(NonZeroU64::MIN), index: 0 } };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_sixteen_hex_digits_in_either_case() {
        let read = |text: &str| serde_json::from_value::<Id>(text.into()).ok();
        assert_eq!(read("0123456789abcdef"), Some(Id::from_bits(0x0123_4567_89ab_cdef)));
        assert_eq!(read("FEDCBA9876543210"), Some(Id::from_bits(0xfedc_ba98_7654_3210)));
        for bad in ["0123456789abcdeg", "+123456789abcdef", "123456789abcdef", "0000000000000000", "01234567890abcé"] {
            assert_eq!(read(bad), None, "{bad}");
        }
    }
}
