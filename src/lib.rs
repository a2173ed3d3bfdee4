//! A loot tracker for players who farm rare drops.

mod odds;
mod report;
#[cfg(test)]
mod testing;
