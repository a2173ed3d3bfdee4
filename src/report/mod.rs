//! The numbers, sentences and tables that the window and the command line both show.

pub(crate) mod format;
