//! The logs that have a fixed place in the home folder, and the monsters that were killed last in them.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::file::read_import;
use super::follow::logs_in;
use super::input::Options;
use super::lines::LineFormat;
use super::read::{LINE_FORMATS, format_in};
use super::record::Creature;

/// A player can have hundreds, and each is read whole.
const NEWEST_FILES: usize = 12;

pub(crate) struct LogFolder {
    pub format: &'static LineFormat,
    /// `None` if it is not there.
    pub path: Option<PathBuf>,
    /// The one killed last comes first.
    pub monsters: Vec<Monster>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Monster {
    pub name: String,
    /// The log that has its kills.
    pub file: PathBuf,
}

impl LogFolder {
    /// One for each such format. A followed folder stands in for the usual one.
    pub(crate) fn find(followed: Option<&Path>) -> Vec<Self> {
        let home = directories::BaseDirs::new();
        let of = |format: &'static LineFormat| {
            let usual = format.in_home?;
            let followed = followed.filter(|folder| format_in(folder).format == format.format).map(Path::to_owned);
            let path = followed.or_else(|| Some(home.as_ref()?.home_dir().join(usual)).filter(|path| path.is_dir()));
            Some(Self { format, monsters: path.as_deref().map(monsters).unwrap_or_default(), path })
        };
        LINE_FORMATS.into_iter().filter_map(of).collect()
    }

    /// The player may choose the folder itself, one inside it, or one on the way to it from the home folder.
    pub(crate) fn around(format: &LineFormat, chosen: &Path) -> Option<PathBuf> {
        let steps: Vec<&str> = format.in_home?.split('/').collect();
        let mut ways =
            (0..=steps.len()).map(|first| steps[first..].iter().fold(chosen.to_owned(), |way, to| way.join(to)));
        ways.find(|folder| folder.is_dir() && format_in(folder).format == format.format)
    }
}

/// A file's own name is no help: it has lost its capitals. One that can't be read offers nothing.
fn monsters(folder: &Path) -> Vec<Monster> {
    let mut monsters: Vec<Monster> = Vec::new();
    for log in logs_in(folder).into_iter().rev().take(NEWEST_FILES) {
        let import =
            read_import(&log.path, &Options::default(), &Default::default(), &|_, _| ControlFlow::Continue(()));
        let creature =
            import.ok().and_then(|import| Creature::most_killed(import.named_creatures()).into_iter().next());
        let creature = creature.filter(|creature| monsters.iter().all(|listed| listed.name != creature.name));
        monsters.extend(creature.map(|creature| Monster { name: creature.name, file: log.path }));
    }
    monsters
}
