//! Where things are in the data folder.

use std::path::{Path, PathBuf};

use crate::journal::Pc;

#[derive(Clone, Debug)]
pub(crate) struct DataFolder {
    root: PathBuf,
    pc: Pc,
}

impl DataFolder {
    pub(crate) fn new(root: PathBuf, host: &str) -> Self {
        Self { root, pc: Pc::new(&pc_name(host)) }
    }

    pub(crate) fn column_answers(&self) -> PathBuf {
        self.root().join("columns.json")
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    pub(crate) fn pc(&self) -> &Pc {
        &self.pc
    }

    pub(crate) fn has_own_history(&self) -> bool {
        self.own_journal().exists()
    }

    pub(crate) fn journal(&self) -> PathBuf {
        self.root.join("journal")
    }

    pub(crate) fn backups(&self) -> PathBuf {
        self.root.join("backups")
    }

    pub(crate) fn stream_file(&self) -> PathBuf {
        self.own_file("stream", "txt")
    }

    pub(crate) fn stream_page(&self) -> PathBuf {
        self.own_file("stream", "html")
    }

    pub(crate) fn log_file(&self) -> PathBuf {
        self.own_file("logs", "log")
    }

    /// How far this PC has followed the combat logs.
    pub(crate) fn bookmarks(&self) -> PathBuf {
        self.own_file("follow", "json")
    }

    pub(super) fn own_journal(&self) -> PathBuf {
        self.own_file("journal", "jsonl")
    }

    pub(super) fn settings(&self) -> PathBuf {
        self.own_file("settings", "json")
    }

    pub(super) fn own_file(&self, folder: &str, extension: &str) -> PathBuf {
        self.root.join(folder).join(format!("{}.{extension}", self.pc.name()))
    }
}

/// A host name as a file name that every system accepts.
pub(super) fn pc_name(host: &str) -> String {
    // A Mac's domain changes with the network that it is on.
    let host = host.split('.').next().unwrap_or_default().to_lowercase();
    let name: String =
        host.chars().filter(|letter| letter.is_alphanumeric() || "-_".contains(*letter)).take(40).collect();
    let is_windows_device =
        ["con", "prn", "aux", "nul", "com", "lpt"].contains(&name.trim_end_matches(char::is_numeric));
    if name.is_empty() || is_windows_device { format!("pc{name}") } else { name }
}

#[cfg(test)]
mod tests {
    use super::pc_name;

    #[test]
    fn any_host_name_gives_a_portable_file_name() {
        let names = ["DESKTOP-4F2", "Macbook.local", "a/b:c", "", "COM1"].map(pc_name);
        assert_eq!(names, ["desktop-4f2", "macbook", "abc", "pc", "pccom1"]);
    }
}
