//! How long things last: NetHack games, and the player's own dry streaks.

mod example;
mod games;
mod streaks;
mod xlogfile;

pub(crate) use example::example_games;
pub(crate) use games::{Fates, Games, Moment};
pub(crate) use streaks::{Step, Streak, StreakSurvival};
pub(crate) use xlogfile::{XlogError, read_xlogfile};

/// The normal quantile of a two-sided 95% band.
const Z_95: f64 = 1.959_963_984_540_054;
