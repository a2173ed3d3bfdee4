//! The window, driven by labels with no display, over the real writer and a real data folder.

mod farming;
pub(super) mod rig;
