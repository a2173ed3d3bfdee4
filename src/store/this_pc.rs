//! What this PC remembers outside every data folder, which may be synced: its name, and the folder that it uses.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::files::replace_file;
use super::{DataFolder, FileError};

const MOST_FOLDERS: usize = 5;

#[derive(Debug, thiserror::Error)]
pub(crate) enum LocateError {
    #[error("there is no user data folder: pass --data-dir")]
    NoHome,
    #[error("the data folder {} is not there. Connect its drive, or delete {} to go back to the usual folder", .0.display(), .1.display())]
    Gone(PathBuf, PathBuf),
    #[error(transparent)]
    Unreadable(#[from] FileError),
}

pub(crate) struct ThisPc {
    /// `None` if the system names no folder for it.
    config: Option<PathBuf>,
    usual_folder: Option<PathBuf>,
    /// The player's own name for it, which wins and is never stored.
    given_name: Option<String>,
    host: String,
}

impl ThisPc {
    pub(crate) fn from_system() -> Self {
        let folders = directories::BaseDirs::new();
        let given_config = std::env::var_os("LOOTLUCK_CONFIG_DIR").filter(|path| !path.is_empty()).map(PathBuf::from);
        // Not `lootluck`, which on macOS is the usual data folder. On Windows the local folder does not roam.
        let usual_config = folders.as_ref().map(|folders| folders.config_local_dir().join("lootluck-pc"));
        Self {
            config: given_config.or(usual_config),
            usual_folder: folders.map(|folders| folders.data_dir().join("lootluck")),
            given_name: std::env::var_os("LOOTLUCK_PC").map(|name| name.to_string_lossy().into_owned()),
            host: gethostname::gethostname().to_string_lossy().into_owned(),
        }
    }

    #[cfg(test)]
    pub(crate) fn in_home(home: &Path, host: &str) -> Self {
        let (config, usual_folder) = (Some(home.join("config")), Some(home.join("data")));
        Self { config, usual_folder, given_name: None, host: host.to_owned() }
    }

    /// The given folder, else the one chosen in the window, else the usual one. Writes nothing.
    pub(crate) fn locate(&self, given: Option<PathBuf>) -> Result<DataFolder, LocateError> {
        let root: PathBuf = match given {
            Some(root) => root,
            None => self.current_folder()?,
        };
        let name: String = match &self.given_name {
            Some(name) => name.clone(),
            None => self.lines("name.txt")?.into_iter().next().unwrap_or_else(|| self.host.clone()),
        };
        Ok(DataFolder::new(std::path::absolute(&root).unwrap_or(root), &name))
    }

    /// Whether a command with no flag or variable would use that folder.
    pub(crate) fn uses(&self, folder: &DataFolder) -> bool {
        self.locate(None).is_ok_and(|found| found.root() == folder.root())
    }

    fn current_folder(&self) -> Result<PathBuf, LocateError> {
        let Some((chosen, config)) = self.folders()?.into_iter().next().zip(self.config.as_ref()) else {
            return self.usual_folder.clone().ok_or(LocateError::NoHome);
        };
        // An empty history in the place of an unplugged drive would look like the loss of every kill.
        if chosen.is_dir() { Ok(chosen) } else { Err(LocateError::Gone(chosen, config.join("folders.txt"))) }
    }

    /// Those that the window has used, the current one first.
    pub(crate) fn folders(&self) -> Result<Vec<PathBuf>, FileError> {
        Ok(self.lines("folders.txt")?.into_iter().map(PathBuf::from).collect())
    }

    /// Stores the name if none is stored. A Mac's host name changes with the network that it is on.
    pub(crate) fn keep_name(&self, folder: &DataFolder) {
        let is_due: bool = self.given_name.is_none() && self.lines("name.txt").is_ok_and(|lines| lines.is_empty());
        if is_due && let Err(error) = self.write("name.txt", folder.pc().name()) {
            log::warn!("{error}");
        }
    }

    /// Makes `to` the current folder. `from` stays on offer, unless its history has moved.
    pub(super) fn choose(&self, to: &Path, from: &Path, has_moved: bool) -> Result<(), FileError> {
        let mut folders: Vec<PathBuf> = vec![to.to_owned()];
        folders.extend((!has_moved).then(|| from.to_owned()));
        folders.extend(self.folders()?.into_iter().filter(|folder| folder != to && folder != from));
        let lines: Vec<_> = folders.iter().take(MOST_FOLDERS).map(|folder| folder.to_string_lossy()).collect();
        self.write("folders.txt", &lines.join("\n"))
    }

    /// A file that is there and can't be read is an error: a guess would open another history, or as another PC.
    fn lines(&self, name: &str) -> Result<Vec<String>, FileError> {
        let Some(path) = self.config.as_ref().map(|config| config.join(name)).filter(|path| path.exists()) else {
            return Ok(Vec::new());
        };
        let text: String = fs::read_to_string(&path).map_err(FileError::on("read", &path))?;
        let lines = text.trim_start_matches('\u{feff}').lines();
        Ok(lines.filter(|line| !line.trim().is_empty()).map(str::to_owned).collect())
    }

    fn write(&self, name: &str, text: &str) -> Result<(), FileError> {
        let Some(config) = &self.config else {
            return Err(FileError::on("write", Path::new(name))(io::Error::other("there is no user folder")));
        };
        fs::create_dir_all(config).map_err(FileError::on("write", config))?;
        replace_file(&config.join(name), |file| writeln!(file, "{text}"))
    }
}
