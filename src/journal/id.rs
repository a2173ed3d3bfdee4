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
        let digit = |bits: u64, byte: u8| Some(bits << 4 | u64::from(char::from(byte).to_digit(16)?));
        let bits = text.bytes().try_fold(0, digit).filter(|_| text.len() == 16);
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
