//! Why a command failed, and the exit status that says so.

use std::io::Write;
use std::process::ExitCode;

use crate::app::{FileError, PictureError, SubmitError};
use crate::journal::Refusal;
use crate::text::format;

#[derive(Debug)]
pub(super) enum Failure {
    /// Nothing was changed.
    BadInput(String),
    /// Bad input, and lines under the cause that show where.
    BadInputAt(String, String),
    /// Arguments that clap refuses.
    Usage(clap::Error),
    Other(String),
}

impl Failure {
    pub(super) fn bad_input(cause: impl ToString) -> Self {
        Self::BadInput(cause.to_string())
    }

    /// For a path that the player typed.
    pub(super) fn of_chosen_file(error: FileError) -> Self {
        if error.is_bad_path() { Self::bad_input(error) } else { error.into() }
    }

    pub(super) fn report(self) -> ExitCode {
        let (cause, place, status) = match self {
            Self::BadInput(cause) => (cause, String::new(), 2),
            Self::BadInputAt(cause, place) => (cause, place, 2),
            Self::Other(cause) => (cause, String::new(), 1),
            // clap's own printing would quote the argument, control characters and all.
            Self::Usage(error) => {
                error.to_string().lines().for_each(write_line);
                return ExitCode::from(2);
            }
        };
        tell("error", &cause);
        place.lines().for_each(write_line);
        ExitCode::from(status)
    }
}

pub(super) fn tell(kind: &str, message: &str) {
    write_line(&format!("{kind}: {message}"));
}

/// To standard error. If that is closed, there is nobody left to tell.
fn write_line(line: &str) {
    let _ = writeln!(std::io::stderr(), "{}", format::one_line(line));
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let hint = match refusal {
            Refusal::WhichItem { .. } => " (use --item)",
            Refusal::WhichCharacter(_) => " (use --character)",
            _ if refusal.yields_to_force() => " (--force logs it anyway, as for a bonus roll)",
            _ => "",
        };
        Self::BadInput(format!("{refusal}{hint}"))
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::Other(error.to_string())
    }
}

impl From<PictureError> for Failure {
    fn from(error: PictureError) -> Self {
        match error {
            PictureError::File(error) => Self::of_chosen_file(error),
            _ => Self::bad_input(error),
        }
    }
}

impl From<SubmitError> for Failure {
    fn from(error: SubmitError) -> Self {
        match error {
            SubmitError::Refused(refusal) => refusal.into(),

            SubmitError::RepeatedDrop { .. } => Self::BadInput(format!("{error} (`drop TARGET` logs another)")),
            SubmitError::NotSaved(error) => Self::Other(format!("not saved: {error}")),
        }
    }
}
