//! The name of the PC that logged an action.

use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// One word wide, and clones share the text: every action has one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Pc(Arc<String>);

impl Pc {
    pub(crate) fn new(name: &str) -> Self {
        Self(Arc::new(name.to_owned()))
    }

    pub(crate) fn name(&self) -> &str {
        &self.0
    }
}

impl Serialize for Pc {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Pc {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(PcVisitor)
    }
}

/// A file names one PC on nearly every line, so each line shares the name of the line before.
struct PcVisitor;

thread_local! {
    static LAST_READ: RefCell<Pc> = RefCell::new(Pc::new(""));
}

impl de::Visitor<'_> for PcVisitor {
    type Value = Pc;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the name of a PC")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Pc, E> {
        LAST_READ.with_borrow_mut(|last| {
            if last.name() != name {
                *last = Pc::new(name);
            }
            Ok(last.clone())
        })
    }
}
