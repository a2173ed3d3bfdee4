use super::{Console, Failure};
use crate::commands::Command;

pub(super) fn undo(console: &Console) -> Result<(), Failure> {
    console.submit(&mut console.open_quickly()?, Command::Undo)
}

pub(super) fn redo(console: &Console) -> Result<(), Failure> {
    console.submit(&mut console.open_quickly()?, Command::Redo)
}
