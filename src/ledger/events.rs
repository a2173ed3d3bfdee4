//! The list of an action's events.

use std::ops::Deref;
use std::{fmt, slice};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Event;

/// Nearly every action is one kill, which is held with no allocation of its own.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Events(Held);

#[derive(Clone, Debug, PartialEq)]
enum Held {
    One(Event),
    Other(Box<[Event]>),
}

impl From<Vec<Event>> for Events {
    fn from(events: Vec<Event>) -> Self {
        Self(match <[Event; 1]>::try_from(events) {
            Ok([event]) => Held::One(event),
            Err(events) => Held::Other(events.into()),
        })
    }
}

impl Deref for Events {
    type Target = [Event];

    fn deref(&self) -> &[Event] {
        match &self.0 {
            Held::One(event) => slice::from_ref(event),
            Held::Other(events) => events,
        }
    }
}

impl<'a> IntoIterator for &'a Events {
    type Item = &'a Event;
    type IntoIter = slice::Iter<'a, Event>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl Serialize for Events {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}

impl<'de> Deserialize<'de> for Events {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(EventsVisitor)
    }
}

struct EventsVisitor;

impl<'de> de::Visitor<'de> for EventsVisitor {
    type Value = Events;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of events")
    }

    fn visit_seq<List: de::SeqAccess<'de>>(self, mut list: List) -> Result<Events, List::Error> {
        let Some(first) = list.next_element()? else { return Ok(Vec::new().into()) };
        let Some(second) = list.next_element()? else { return Ok(Events(Held::One(first))) };
        let mut events = vec![first, second];
        while let Some(event) = list.next_element()? {
            events.push(event);
        }
        Ok(events.into())
    }
}
