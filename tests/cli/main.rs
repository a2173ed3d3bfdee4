//! The command line, tested from outside. One file per verb or behaviour.

mod add;
mod player;
