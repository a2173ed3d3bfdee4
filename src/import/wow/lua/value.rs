//! Lua's values.

use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::import) enum Value {
    Nil,
    Bool(bool),
    Number(f64),
    Text(String),
    Table(Table),
    /// Source code, which is never run. Holds its last name.
    Code(String),
}

/// Keys and values in the order written. Of two equal keys the later holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::import) struct Table(pub(super) Vec<(Value, Value)>);

impl Value {
    pub(in crate::import) fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            // An addon's option boxes save what was typed.
            Self::Text(text) => text.trim().parse().ok(),
            _ => None,
        }
    }

    pub(in crate::import) fn table(&self) -> Option<&Table> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }
}

impl Table {
    pub(in crate::import) fn get(&self, name: &str) -> Option<&Value> {
        let (_, value) = self.0.iter().rfind(|(key, _)| matches!(key, Value::Text(key) if key == name))?;
        Some(value).filter(|value| **value != Value::Nil)
    }

    pub(in crate::import) fn table(&self, name: &str) -> Option<&Self> {
        self.get(name)?.table()
    }

    /// A number that `convert` accepts, or `None` if the field is absent. The error says what is wrong.
    pub(in crate::import) fn field<T>(&self, name: &str, convert: fn(f64) -> Option<T>) -> Result<Option<T>, String> {
        let converted = self.get(name).map(|value| value.number().and_then(convert));
        converted
            .map(|value| value.ok_or_else(|| format!("\"{name}\" is negative, too large or no number")))
            .transpose()
    }

    pub(in crate::import) fn text(&self, name: &str) -> Option<&str> {
        if let Value::Text(text) = self.get(name)? { Some(text) } else { None }
    }

    /// The values under text keys, sorted by key.
    pub(in crate::import) fn named(&self) -> impl Iterator<Item = (&str, &Value)> {
        let named = self.0.iter().filter_map(|(key, value)| match key {
            Value::Text(key) => Some((key.as_str(), value)),
            _ => None,
        });
        named.collect::<BTreeMap<_, _>>().into_iter().filter(|(_, value)| **value != Value::Nil)
    }

    /// The tables under text keys, sorted by key.
    pub(in crate::import) fn tables(&self) -> impl Iterator<Item = (&str, &Self)> {
        self.named().filter_map(|(key, value)| Some((key, value.table()?)))
    }

    /// The values under number keys, sorted by key.
    pub(in crate::import) fn numbered(&self) -> impl Iterator<Item = (i64, &Value)> {
        let numbered = self.0.iter().filter_map(|(key, value)| match key {
            Value::Number(key) => Some((*key as i64, value)),
            _ => None,
        });
        numbered.collect::<BTreeMap<_, _>>().into_iter().filter(|(_, value)| **value != Value::Nil)
    }

    pub(in crate::import) fn list(&self) -> impl Iterator<Item = &Value> {
        self.numbered().map(|(_, value)| value)
    }

    pub(in crate::import) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
