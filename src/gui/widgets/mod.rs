//! The pieces that views and dialogs are made of.

pub(super) mod axes;
mod controls;
mod field;
pub(super) mod streak_plot;
mod table;
mod text;
pub(super) mod verdict;
mod wake;

pub(super) use controls::{choice, clickable, drop_down, menu, primary_button, reveal};
pub(super) use field::{enter_field, field, field_labelled, field_note, labelled};
pub(super) use table::{Column, cell, table};
pub(super) use text::{fitted, heading, muted, name, problem, subheading};
pub(super) use wake::{wake_for_countdown, wake_for_timer, wake_in};
