//! A game whose logs go by names, such as RuneLite: its folder, and the monsters in it to make hunts of.

use std::path::PathBuf;
use std::sync::mpsc::Receiver;

use egui::Ui;

use super::follow;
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
    let Some(path) = &folder.path else { return };
    widgets::card(ui, |ui| {
        widgets::heading(ui, &format!("{} is here", folder.format.game));
        widgets::cell(ui, &path.display().to_string(), theme::MUTED);
        monster_list(ui, view, folder);
        if folder.monsters.is_empty() {
            widgets::muted(ui, folder.format.how_to_start);
            if view.settings.followed_logs.is_none() && widgets::button(ui, &format!("Follow {}", folder.format.game)) {
                view.settings.followed_logs = Some(path.clone());
            }
        }
    });
}

/// Choosing one starts following, unless another game is followed.
pub(in crate::gui) fn monster_list(ui: &mut Ui, view: &mut ViewContext, folder: &LogFolder) {
    let untracked = folder.monsters.iter().filter(|monster| view.state.find_target(&monster.name).is_none());
    let untracked: Vec<&Monster> = untracked.take(MONSTERS_SHOWN).collect();
    if untracked.is_empty() {
        return;
    }
    widgets::muted(ui, "You killed these last. Track one, and its kills and drops log themselves.");
    let row =
        ui.horizontal_wrapped(|ui| untracked.iter().filter(|monster| follow::track_button(ui, view, monster)).count());
    if row.inner > 0 && view.settings.followed_logs.is_none() {
        view.settings.followed_logs.clone_from(&folder.path);
    }
    ui.add_space(space::TIGHT);
}
