//! Installs, updates and removes the addon. Its three files are all that lootluck ever writes in the game's folder.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::{ids, version};
use crate::store::{FileError, replace_file};

/// The name of its folder, its manifest and its save.
pub(crate) const OWN_ADDON: &str = "Lootluck";
const CODE: &str = include_str!("../../../../assets/addon/Lootluck.lua");
const MANIFEST: &str = include_str!("../../../../assets/addon/Lootluck.toc");
/// The manifest is written last, so that the game never finds half an addon.
const FILES: [&str; 3] = ["Ids.lua", "Lootluck.lua", "Lootluck.toc"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Installed {
    No,
    /// The game or lootluck has changed since, or a file has.
    Outdated,
    Current,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum AddonError {
    #[error("the game's version can't be told from its folder. Start the game once, quit it, and try again")]
    NoVersion,
    #[error("{0}. Check that you may change the game's Interface/AddOns folder")]
    File(#[from] FileError),
}

/// The addon's place in one edition of the game.
pub(crate) struct AddonFolder<'a> {
    edition: &'a Path,
    path: PathBuf,
}

impl<'a> AddonFolder<'a> {
    pub(crate) fn of(edition: &'a Path) -> Self {
        Self { edition, path: edition.join("Interface").join("AddOns").join(OWN_ADDON) }
    }

    pub(crate) fn is_there(&self) -> bool {
        self.path.join(FILES[2]).is_file()
    }

    /// The game loads no addon that was made for an earlier patch.
    pub(crate) fn is_older_than_the_game(&self) -> bool {
        let manifest: String = fs::read_to_string(self.path.join(FILES[2])).unwrap_or_default();
        let own = manifest.lines().find_map(|line| line.strip_prefix("## Interface: ")?.trim().parse::<u32>().ok());
        own.is_some() && own < version::interface(self.edition)
    }

    pub(crate) fn installed(&self) -> Installed {
        if !self.is_there() {
            return Installed::No;
        }
        // With no version, an update could not be made.
        let Some(interface) = version::interface(self.edition) else { return Installed::Current };
        for (name, content) in FILES.iter().zip(contents(interface)) {
            if fs::read(self.path.join(name)).ok() != Some(content.into_bytes()) {
                return Installed::Outdated;
            }
        }
        Installed::Current
    }

    /// It updates too.
    pub(crate) fn install(&self) -> Result<(), AddonError> {
        let interface: u32 = version::interface(self.edition).ok_or(AddonError::NoVersion)?;
        fs::create_dir_all(&self.path).map_err(FileError::on("make", &self.path))?;
        for (name, content) in FILES.iter().zip(contents(interface)) {
            replace_file(&self.path.join(name), |file| file.write_all(content.as_bytes()))?;
        }
        Ok(())
    }

    /// The save stays, and so does the folder if anything else has been put in it.
    pub(crate) fn remove(&self) -> Result<(), AddonError> {
        for name in FILES {
            let path: PathBuf = self.path.join(name);
            match fs::remove_file(&path) {
                Err(error) if error.kind() != ErrorKind::NotFound => Err(FileError::on("remove", &path)(error))?,
                _ => {}
            }
        }
        let _ = fs::remove_dir(&self.path);
        Ok(())
    }
}

/// In the order of [`FILES`].
fn contents(interface: u32) -> [String; 3] {
    [ids::file(), CODE.to_owned(), format!("## Interface: {interface}\n{MANIFEST}")]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::list;

    fn write(path: PathBuf, text: &str) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn first_line(folder: &AddonFolder) -> String {
        fs::read_to_string(folder.path.join("Lootluck.toc")).unwrap().lines().next().unwrap().to_owned()
    }

    #[test]
    fn each_edition_gets_its_own_number_and_a_patch_outdates_it() {
        let game = tempfile::tempdir().unwrap();
        let list = "Branch!STRING:0|Active!DEC:1|Version!STRING:0|Product!STRING:0\r\n\
                    us|0|11.0.2.1|wow\r\neu|1|1.15.9.70003|wow_classic_era\r\neu|1|12.1.0.65000|wow\r\n";
        write(game.path().join(".build.info"), list);
        for (name, product, number) in [("_retail_", "wow", 120100), ("_classic_era_", "wow_classic_era", 11509)] {
            let edition: PathBuf = game.path().join(name);
            write(edition.join(".flavor.info"), &format!("Product Flavor!STRING:0\r\n{product}\r\n"));
            write(edition.join("WTF/Config.wtf"), "SET lastAddonVersion \"100000\"\n");
            let folder = AddonFolder::of(&edition);
            assert_eq!(folder.installed(), Installed::No);
            folder.install().unwrap();
            assert_eq!(
                (folder.installed(), first_line(&folder)),
                (Installed::Current, format!("## Interface: {number}"))
            );
        }
        write(game.path().join(".build.info"), &list.replace("12.1.0", "12.1.5"));
        let retail: PathBuf = game.path().join("_retail_");
        let folder = AddonFolder::of(&retail);
        assert_eq!(folder.installed(), Installed::Outdated);
        folder.install().unwrap();
        assert_eq!(first_line(&folder), "## Interface: 120105");
        write(folder.path.join("Ids.lua"), "-- of an older catalogue");
        assert_eq!(folder.installed(), Installed::Outdated);
    }

    #[test]
    fn removing_takes_only_what_was_written() {
        let game = tempfile::tempdir().unwrap();
        write(game.path().join("WTF/Config.wtf"), "SET lastAddonVersion \"50504\"\n");
        let folder = AddonFolder::of(game.path());
        folder.install().unwrap();
        assert_eq!(first_line(&folder), "## Interface: 50504");
        folder.remove().unwrap();
        assert!(!folder.path.exists());
        folder.install().unwrap();
        write(folder.path.join("notes.txt"), "mine");
        folder.remove().unwrap();
        assert_eq!(
            (folder.installed(), list(&folder.path).unwrap()),
            (Installed::No, vec![folder.path.join("notes.txt")])
        );
    }

    #[test]
    fn an_unknown_version_and_a_folder_that_cant_be_made_are_explained() {
        let game = tempfile::tempdir().unwrap();
        let folder = AddonFolder::of(game.path());
        write(game.path().join("WTF/Config.wtf"), "SET lastAddonVersion \"soon\"\n");
        assert!(folder.install().unwrap_err().to_string().contains("Start the game once"));
        assert!(!game.path().join("Interface").exists());
        write(game.path().join("WTF/Config.wtf"), "SET lastAddonVersion \"120100\"\n");
        write(game.path().join("Interface"), "a file");
        let message: String = folder.install().unwrap_err().to_string();
        assert!(message.contains(&*folder.path.to_string_lossy()) && message.contains("may change"), "{message}");
    }
}
