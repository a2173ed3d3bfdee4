//! The numbers, sentences and tables that the window and the command line both show.

pub(crate) mod chart;
pub(crate) mod collection;
mod daily;
pub(crate) mod effect;
pub(crate) mod export;
pub(crate) mod lab;
pub(crate) mod landmark;
pub(crate) mod look;
pub(crate) mod milestone;
pub(crate) mod month;
pub(crate) mod offer;
pub(crate) mod outcome;
pub(crate) mod outings;
pub(crate) mod overall;
pub(crate) mod overlay;
pub(crate) mod plan;
pub(crate) mod projection;
pub(crate) mod set;
pub(crate) mod share;
pub(crate) mod snapshot;
pub(crate) mod status;
pub(crate) mod streak;
pub(crate) mod stream_page;
pub(crate) mod timer;
pub(crate) mod trophy;
mod unknown_rate;
pub(crate) mod week;
