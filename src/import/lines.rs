//! Files of lines, which can be too large to hold and can still be growing.

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::error::{ImportError, MAX_LINE_BYTES, Remarks};
use super::input::Input;
use super::record::{Format, Import};
use crate::journal::TargetSpec;
use crate::text::table::BYTE_ORDER_MARK;

/// In one file.
const MAX_KILLS: usize = 2_000_000;

/// All that importing and following need to know of a format.
pub(crate) struct LineFormat {
    pub format: Format,
    /// The program that writes it.
    pub game: &'static str,
    /// Whether its kills come with their loot, so that drops log themselves.
    pub has_loot: bool,
    /// Sentences for the player who follows it: how to get it written, how it works, and why it may have stopped.
    pub how_to_start: &'static str,
    pub advice: &'static str,
    pub why_silent: &'static str,
    /// The name of the folder that the game writes it to.
    pub(super) folder: &'static str,
    /// Where that lies in the home folder, if it has a fixed place. It is then offered by itself.
    pub in_home: Option<&'static str>,
    /// From a file's first bytes.
    pub(super) recognises: fn(&[u8]) -> bool,
    /// Its files in a followed folder.
    pub(super) files: fn(&Path) -> Vec<PathBuf>,
    /// Whether a target's kills are written to that file.
    pub(super) counts: fn(&TargetSpec, &Path) -> bool,
    pub(super) parser: fn() -> Box<dyn LineParser>,
}

pub(super) trait LineParser: Send {
    /// Takes a whole line that is not blank. An error is the reason for skipping it.
    fn line(&mut self, number: u64, line: &[u8], input: &Input) -> Result<(), &'static str>;
    fn kills_held(&self) -> usize;
    /// Moves what it has found since the last call into the import.
    fn take(&mut self, input: &Input, import: &mut Import);
}

/// Reads a file to its end. The last line needs no line end.
pub(super) fn read(format: &LineFormat, head: &[u8], text: impl Read, input: &Input) -> Result<Import, ImportError> {
    let end = if head.contains(&b'\r') && !head.contains(&b'\n') { b'\r' } else { b'\n' };
    Lines::new(format, end).read(text.chain(&[end][..]), input)
}

/// Hands a parser whole lines, and holds back an unfinished last one.
pub(super) struct Lines {
    format: Format,
    parser: Box<dyn LineParser>,
    line_end: u8,
    unfinished: Vec<u8>,
    count: u64,
}

impl Lines {
    pub(super) fn new(format: &LineFormat, line_end: u8) -> Self {
        Self { format: format.format, parser: (format.parser)(), line_end, unfinished: Vec::new(), count: 0 }
    }

    /// Reads the next part of the file. A followed file is never refused for its content.
    pub(super) fn read(&mut self, mut part: impl Read, input: &Input) -> Result<Import, ImportError> {
        let (mut import, mut chunk) = (Import { format: self.format, ..Import::of(input) }, vec![0; 128 << 10]);
        loop {
            let bytes = match part.read(&mut chunk) {
                Ok(0) => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                length => &chunk[..length?],
            };
            let mut start = 0;
            for end in memchr::memchr_iter(self.line_end, bytes) {
                if self.unfinished.is_empty() {
                    self.parse(&bytes[start..end], input, &mut import.remarks);
                } else {
                    self.hold(&bytes[start..end], input)?;
                    let line = std::mem::take(&mut self.unfinished);
                    self.parse(&line, input, &mut import.remarks);
                }
                start = end + 1;
            }
            self.hold(&bytes[start..], input)?;
            if self.parser.kills_held() > MAX_KILLS && !input.is_followed {
                return Err(ImportError::too_many("kills of your targets", MAX_KILLS));
            }
        }
        self.parser.take(input, &mut import);
        Ok(import)
    }

    fn hold(&mut self, bytes: &[u8], input: &Input) -> Result<(), ImportError> {
        self.unfinished.extend_from_slice(bytes);
        self.unfinished.truncate(MAX_LINE_BYTES + 1);
        let is_refused = self.unfinished.len() > MAX_LINE_BYTES && !input.is_followed;
        if is_refused { Err(ImportError::long_line(self.count + 1)) } else { Ok(()) }
    }

    fn parse(&mut self, whole: &[u8], input: &Input, remarks: &mut Remarks) {
        self.count += 1;
        // A crash can leave zeros where the last batch should be, and joined files have a mark each.
        let line = &whole[whole.iter().take_while(|byte| **byte == 0).count()..];
        let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).trim_ascii();
        if !line.is_empty()
            && whole.len() <= MAX_LINE_BYTES
            && let Err(reason) = self.parser.line(self.count, line, input)
        {
            remarks.skip(format_args!("line {}", self.count), reason);
        }
    }
}
