//! Formats 1 and 2 become format 3, with no count moved. Only this module knows the old shapes.
//!
//! No file is rewritten. [`Line`] reads an old line as an action whose kills are settled records, and whose other
//! events are kept as they were. What those mean depends on each other, so [`facts`] converts them at each replay.

mod convert;
mod credit;
mod entities;
mod line;
mod paths;
mod settings;
mod shapes;

pub(crate) use convert::facts;
pub(crate) use line::{Line, check};
pub(crate) use paths::{counter_files, counter_id, without_paths};
pub(crate) use settings::{SETTINGS_VERSION, update_settings};
