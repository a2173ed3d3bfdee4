//! A game whose logs go by names, such as RuneLite: its folder, and the monsters in it to make hunts of.

use std::path::PathBuf;
use std::sync::mpsc::Receiver;

use egui::Ui;

use super::follow;
use crate::gui::dialogs::FileDialog;
use crate::gui::{ViewContext, space, theme, widgets};
use crate::import::{LogFolder, Monster};
use crate::time::Time;

const MONSTERS_SHOWN: usize = 6;

/// The followed folder, and when its logs last grew.
type Searched = (Option<PathBuf>, Option<Time>);

#[derive(Default)]
pub(super) struct LogSearch {
    search: Option<(Searched, Receiver<Vec<LogFolder>>)>,
    folders: Vec<LogFolder>,
}

impl LogSearch {
    /// Empty until a thread has looked. It looks again at each kill, which may be of a new monster.
    pub(super) fn folders(&mut self, ui: &Ui, view: &ViewContext) -> &[LogFolder] {
        let wanted = (view.settings.followed_logs.clone(), view.following.grew);
        match self.search.as_ref().filter(|(searched, _)| *searched == wanted) {
            Some((_, found)) => found.try_iter().for_each(|folders| self.folders = folders),
            None => {
                let followed = wanted.0.clone();
                self.search = Some((wanted, widgets::in_background(ui, move || LogFolder::find(followed.as_deref()))));
            }
        }
        &self.folders
    }
}

/// For the first start, and only if the folder is there.
pub(super) fn offer(ui: &mut Ui, view: &mut ViewContext, folder: &LogFolder) {
    widgets::card(ui, |ui| {
        widgets::heading(ui, &format!("{} is here", folder.format.game));
        list(ui, view, folder);
        if folder.monsters.is_empty() {
            follow::switch(ui, view, folder.path.clone());
        }
    });
}

/// For the import dialog. Says whether a monster was chosen.
pub(super) fn section(ui: &mut Ui, view: &mut ViewContext, folder: &LogFolder) -> bool {
    let format = folder.format;
    widgets::subheading(ui, format.game);
    let is_chosen = list(ui, view, folder);
    if folder.path.is_some() {
        follow::switch(ui, view, folder.path.clone());
    }
    if widgets::button(ui, &format!("Choose {}'s folder…", format.game)) {
        view.open(FileDialog::folder(move |chosen, view| {
            let missing = || {
                format!("no logs are kept there: choose {}, in your home folder", format.in_home.unwrap_or_default())
            };
            view.settings.followed_logs = Some(LogFolder::around(format, chosen).ok_or_else(missing)?);
            Ok(())
        }));
    }
    is_chosen
}

/// Choosing one starts following, unless another game is followed.
fn list(ui: &mut Ui, view: &mut ViewContext, folder: &LogFolder) -> bool {
    let Some(path) = &folder.path else { return false };
    widgets::cell(ui, &path.display().to_string(), theme::MUTED);
    let untracked = folder.monsters.iter().filter(|monster| view.state.find_target(&monster.name).is_none());
    let untracked: Vec<&Monster> = untracked.take(MONSTERS_SHOWN).collect();
    if untracked.is_empty() {
        return false;
    }
    widgets::muted(ui, "You killed these last. Track one, and its kills and drops log themselves.");
    let row =
        ui.horizontal_wrapped(|ui| untracked.iter().filter(|monster| follow::track_button(ui, view, monster)).count());
    if row.inner > 0 {
        view.settings.followed_logs.get_or_insert_with(|| path.clone());
    }
    ui.add_space(space::TIGHT);
    row.inner > 0
}
