//! Reads a field's text.

use crate::odds::parse_count;
use crate::time::{Time, local};

/// Why a form can't be read, with the label of the field at fault, if it is one field.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}{cause}", .field.map(|label| format!("{label}: ")).unwrap_or_default())]
pub(in crate::gui) struct FormError {
    pub field: Option<&'static str>,
    cause: String,
    /// The form shows it in its own way already, so it is spelled out only when the player tries to save.
    pub waits_for_save: bool,
}

impl FormError {
    pub(in crate::gui) fn at(label: &'static str, cause: impl ToString) -> Self {
        Self { field: Some(label), cause: cause.to_string(), waits_for_save: false }
    }

    pub(super) fn on_save(self) -> Self {
        Self { waits_for_save: true, ..self }
    }

    pub(in crate::gui) fn new(cause: impl ToString) -> Self {
        Self { field: None, cause: cause.to_string(), waits_for_save: false }
    }
}

pub(in crate::gui) fn count<N: TryFrom<u64>>(label: &'static str, text: &str) -> Result<N, FormError> {
    let count = parse_count(text).ok_or_else(|| FormError::at(label, "type a whole number"))?;
    count.try_into().map_err(|_| FormError::at(label, "that is too many"))
}

/// `None` for an empty field.
pub(in crate::gui) fn optional_count<N: TryFrom<u64>>(label: &'static str, text: &str) -> Result<Option<N>, FormError> {
    (!text.trim().is_empty()).then(|| count(label, text)).transpose()
}

pub(super) fn ids(label: &'static str, text: &str) -> Result<Vec<u32>, FormError> {
    let ids = text.split([' ', ',', ';']).filter(|id| !id.is_empty());
    ids.map(|id| id.parse().map_err(|_| FormError::at(label, format!("\"{id}\" is not an id")))).collect()
}

pub(super) fn ids_text(ids: &[u32]) -> String {
    ids.iter().map(u32::to_string).collect::<Vec<String>>().join(" ")
}

/// A time to edit. Left as it is, it keeps its milliseconds, and its side of a clock change.
pub(super) struct TimeText {
    pub text: String,
    original: Time,
}

impl TimeText {
    pub(super) fn new(original: Time) -> Self {
        Self { text: local::exact(original), original }
    }

    /// `None` if it was not changed.
    pub(super) fn edited(&self, label: &'static str) -> Result<Option<Time>, FormError> {
        let is_edited = self.text.trim() != local::exact(self.original);
        is_edited.then(|| local::parse(&self.text).map_err(|error| FormError::at(label, error))).transpose()
    }

    pub(super) fn read(&self, label: &'static str) -> Result<Time, FormError> {
        Ok(self.edited(label)?.unwrap_or(self.original))
    }
}
