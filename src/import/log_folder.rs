//! The logs that have a fixed place in the home folder, and the monsters that were killed last in them.

use std::cmp::Reverse;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::file::read_import;
use super::follow::logs_in;
use super::input::{Options, file_name};
use super::lines::LineFormat;
use super::read::{LINE_FORMATS, format_in};
use super::record::Creature;
use crate::store::list;
use crate::time::Time;

/// A player can have hundreds, and each is read whole.
const NEWEST_FILES: usize = 12;

pub(crate) struct LogFolder {
    pub format: &'static LineFormat,
    /// The one to follow: that of the followed profile, or else of the one played last. `None` if it is not there.
    pub path: Option<PathBuf>,
    pub profiles: Vec<Profile>,
    /// The one killed last comes first.
    pub monsters: Vec<Monster>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Monster {
    pub name: String,
    /// The log that has its kills.
    pub file: PathBuf,
}

/// An account, or one of its other game modes such as a League. Each is a history of its own.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Profile {
    pub path: PathBuf,
    pub name: String,
    pub last_played: Time,
}

impl Profile {
    /// The one played last comes first. Empty for any folder but the one that holds the profiles.
    pub(crate) fn all_in(folder: &Path) -> Vec<Self> {
        let format: &LineFormat = format_in(folder);
        if format.in_home.is_none() || !folder.ends_with(format.folder) {
            return Vec::new();
        }
        let mut profiles: Vec<Self> = Vec::new();
        for path in list(folder).unwrap_or_default() {
            if let Some(newest) = logs_in(&path).pop() {
                profiles.push(Self { name: file_name(&path), last_played: newest.grew, path });
            }
        }
        profiles.sort_by_key(|profile| Reverse(profile.last_played));
        profiles
    }
}

impl LogFolder {
    /// One for each such format. A followed folder stands in for the usual one.
    pub(crate) fn find(followed: Option<&Path>) -> Vec<Self> {
        let home = directories::BaseDirs::new();
        let of = |format: &'static LineFormat| {
            let usual = format.in_home?;
            let followed = followed.filter(|folder| format_in(folder).format == format.format).map(Path::to_owned);
            let path = followed.or_else(|| Some(home.as_ref()?.home_dir().join(usual)).filter(|path| path.is_dir()));
            Some(Self::at(format, path))
        };
        LINE_FORMATS.into_iter().filter_map(of).collect()
    }

    fn at(format: &'static LineFormat, folder: Option<PathBuf>) -> Self {
        let Some(folder) = folder else {
            return Self { format, path: None, profiles: Vec::new(), monsters: Vec::new() };
        };
        let top: &Path = folder.ancestors().find(|above| above.ends_with(format.folder)).unwrap_or(&folder);
        let profiles: Vec<Profile> = Profile::all_in(top);
        let path: PathBuf = match profiles.first() {
            Some(played_last) if top == folder => played_last.path.clone(),
            _ => folder,
        };
        Self { format, monsters: monsters(&path), path: Some(path), profiles }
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
