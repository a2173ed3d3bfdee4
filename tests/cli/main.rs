//! The command line, tested from outside. One file per verb or behaviour.

// Lets clippy know that the shared helpers are test code too.
#![cfg(test)]

mod add;
mod catalogue;
mod character;
mod completions;
mod counts;
mod doctor;
mod drop;
mod end;
mod entry;
mod export;
mod faults;
mod frozen;
mod histories;
mod import;
mod item;
mod kill;
mod lab;
mod link;
mod merge;
mod next;
mod note;
mod one_kill;
mod own;
mod plan;
mod player;
mod reference;
mod region;
mod route;
mod run;
mod session;
mod setting;
mod status;
mod target;
mod this_pc;
mod total;
mod uncount;
mod undo;
mod untick;
