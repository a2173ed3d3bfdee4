//! How much a workbook may hold, and why one is refused.

use crate::text::format;

pub(super) const MAX_UNPACKED_MB: u64 = 256;
/// Of all sheets together, each counted from A1 to its last row and column, since that is what takes memory.
pub(super) const MAX_CELLS: u64 = 10_000_000;

#[derive(Debug, thiserror::Error)]
pub(in crate::import::table) enum Problem {
    #[error("it is an archive: unpack it, and import the file inside")]
    Archive,
    #[error("it is no xlsx, xls or ods workbook: save the table as one of those, or as CSV")]
    OtherDocument,
    #[error("the workbook has a password: save a copy without one")]
    Password,
    #[error("the workbook unpacks to more than the limit of {MAX_UNPACKED_MB} MB")]
    UnpacksTooLarge,
    #[error(
        "the workbook spans more than the limit of {} cells{}: delete stray cells far from the table, or save its \
         sheet as CSV",
        format::count(MAX_CELLS),
        .0
    )]
    TooManyCells(String),
    #[error("the workbook is damaged or cut off ({0})")]
    Damaged(String),
}

macro_rules! is_damage {
    ($($error:ty),*) => {$(
        impl From<$error> for Problem {
            fn from(error: $error) -> Self {
                Self::Damaged(crate::import::error::excerpt(&error.to_string()))
            }
        }
    )*};
}

is_damage!(
    std::io::Error,
    zip::result::ZipError,
    quick_xml::Error,
    calamine::XlsxError,
    calamine::XlsError,
    calamine::OdsError
);

/// Counts what the sheets hold, before it takes memory. A small file can repeat one cell or text without end.
#[derive(Default)]
pub(super) struct Usage {
    earlier_cells: u64,
    rows: u64,
    columns: u64,
    text_bytes: u64,
}

impl Usage {
    pub(super) fn next_sheet(&mut self) {
        *self = Self { earlier_cells: self.earlier_cells + self.rows * self.columns, rows: 0, columns: 0, ..*self };
    }

    /// `row` and `column` count from 1.
    pub(super) fn add(&mut self, sheet: &str, row: u64, column: u64, text_bytes: u64) -> Result<(), Problem> {
        (self.rows, self.columns) = (self.rows.max(row), self.columns.max(column));
        self.text_bytes = self.text_bytes.saturating_add(text_bytes);
        if self.rows.saturating_mul(self.columns) > MAX_CELLS - self.earlier_cells {
            let (rows, columns) = (format::count(self.rows), format::count(self.columns));
            return Err(Problem::TooManyCells(format!(" (\"{sheet}\" has {rows} rows of {columns})")));
        }
        if self.text_bytes > MAX_UNPACKED_MB << 20 { Err(Problem::UnpacksTooLarge) } else { Ok(()) }
    }
}
