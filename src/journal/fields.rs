//! The fields that an edit changed, as a JSON merge patch (RFC 7386).

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// `null` puts a field back to its default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fields(Map<String, Value>);

impl Fields {
    pub(crate) fn between<T: Serialize>(before: &T, after: &T) -> Self {
        Self(difference(&object(before), object(after)))
    }

    pub(crate) fn one(name: &str, value: impl Into<Value>) -> Self {
        Self(Map::from_iter([(name.to_owned(), value.into())]))
    }

    /// The fields that `other` has set and `own` has not.
    pub(crate) fn lacking<T: Serialize>(own: &T, other: &T) -> Self {
        let (own, mut other) = (object(own), object(other));
        other.retain(|name, _| !own.contains_key(name));
        Self(other)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    /// Leaves out each field that would make the value invalid. That happens when one PC edits a part of a lockout
    /// that another has removed.
    pub(crate) fn apply<T: Serialize + DeserializeOwned>(&self, value: &mut T, is_valid: impl Fn(&T) -> bool) {
        if let Some(edited) = patched(value, &self.0).filter(&is_valid) {
            *value = edited;
            return;
        }
        for (name, change) in &self.0 {
            if let Some(edited) = patched(value, &Self::one(name, change.clone()).0).filter(&is_valid) {
                *value = edited;
            }
        }
    }
}

fn object(value: &impl Serialize) -> Map<String, Value> {
    match serde_json::to_value(value) {
        Ok(Value::Object(fields)) => fields,
        _ => Map::new(),
    }
}

fn difference(before: &Map<String, Value>, after: Map<String, Value>) -> Map<String, Value> {
    let mut changes = Map::new();
    for name in before.keys().filter(|name| !after.contains_key(*name)) {
        changes.insert(name.clone(), Value::Null);
    }
    for (name, new) in after {
        let change = match (before.get(&name), new) {
            (Some(old), new) if *old == new => continue,
            (Some(Value::Object(old)), Value::Object(new)) => Value::Object(difference(old, new)),
            (_, new) => new,
        };
        changes.insert(name, change);
    }
    changes
}

fn patched<T: Serialize + DeserializeOwned>(value: &T, changes: &Map<String, Value>) -> Option<T> {
    let mut fields = object(value);
    patch(&mut fields, changes);
    serde_json::from_value(Value::Object(fields)).ok()
}

fn patch(fields: &mut Map<String, Value>, changes: &Map<String, Value>) {
    for (name, change) in changes {
        match (fields.remove(name), change) {
            (_, Value::Null) => {}
            (old, Value::Object(inner_changes)) => {
                let mut inner = if let Some(Value::Object(inner)) = old { inner } else { Map::new() };
                patch(&mut inner, inner_changes);
                fields.insert(name.clone(), Value::Object(inner));
            }
            (_, new) => drop(fields.insert(name.clone(), new.clone())),
        }
    }
}
