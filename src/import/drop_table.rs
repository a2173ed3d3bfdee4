//! A table of items and rates that the player picks from, before it goes to one target.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::Path;

use super::error::{ImportError, Remarks};
use super::file::{ReadError, read_import};
use super::input::{Input, Options};
use super::record::Import;
use super::table;
use super::total::{Source, Total};
use crate::odds::Rate;
use crate::time::Time;

/// The window reads the text again at every change.
const MAX_PASTED_MB: usize = 1;

pub(crate) struct DropTable {
    import: Import,
}

/// The target is chosen later, so any name will do for the reading.
fn options() -> Options {
    Options { target: Some("the target".to_owned()), ..Options::default() }
}

impl DropTable {
    pub(crate) fn pasted(text: &str) -> Result<Self, ImportError> {
        if text.len() > MAX_PASTED_MB << 20 {
            return Err(ImportError::whole(format!("it is larger than the limit of {MAX_PASTED_MB} MB")));
        }
        let (options, npcs) = (&options(), &HashSet::new());
        let input =
            Input { path: Path::new("a pasted table"), modified: Time::FIRST, options, npcs, is_followed: false };
        // What is pasted is whole, with or without a last line break.
        let text = format!("{}\n", text.trim_start_matches('\u{feff}'));
        let mut import = Import::of(&input);
        let has_header = table::check_header(text.as_bytes(), &input).is_ok();
        if has_header {
            table::read(text.as_bytes(), &input, &mut import)?;
        }
        let no_header = "it needs a row of titles, with Item and Rarity or Drop chance: copy that row too";
        import.totals.is_some().then_some(Self { import }).ok_or_else(|| ImportError::whole(no_header))
    }

    pub(crate) fn of_file(path: &Path) -> Result<Self, ReadError> {
        read_import(path, &options(), &HashSet::new(), &|_, _| ControlFlow::Continue(())).map(|import| Self { import })
    }

    pub(crate) fn remarks(&self) -> &Remarks {
        &self.import.remarks
    }

    /// Each one's name and rate.
    pub(crate) fn items(&self) -> impl Iterator<Item = (&str, Option<Rate>)> {
        self.import.totals.iter().flat_map(|(_, totals)| totals).map(|total| (total.item_name(), total.rate))
    }

    /// Gives the target the items of those names, with their rates. Counts in the table are other players', and stay out.
    pub(crate) fn import(&self, target: &str, wanted: &HashSet<String>) -> Import {
        let total = |(name, rate): (&str, Option<Rate>)| Total {
            target: target.to_owned(),
            item: Some(name.to_owned()),
            rate,
            ..Total::default()
        };
        let totals: Vec<Total> = self.items().filter(|(name, _)| wanted.contains(*name)).map(total).collect();
        let source: Option<Source> = self.import.totals.as_ref().map(|(source, _)| source.clone());
        Import {
            name: self.import.name.clone(),
            format: self.import.format,
            totals: source.map(|source| (source, totals)),
            ..Import::default()
        }
    }
}
