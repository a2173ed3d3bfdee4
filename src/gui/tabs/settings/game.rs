//! The Game page: which game counts for the player, and how.

use std::path::{Path, PathBuf};

use egui::Ui;

use super::game_files;
use super::own_addon::AddonTile;
use crate::app::moment;
use crate::gui::dialogs::FileDialog;
use crate::gui::dialogs::import::{GameSearch, monster_list, set_up_button};
use crate::gui::{ViewContext, space, theme, widgets};
use crate::import::{GameFolder, LogFolder, format_in};

#[derive(Default)]
pub(super) struct GamePage {
    search: GameSearch,
    /// The edition that the player is looking at.
    edition: Option<PathBuf>,
    addon: AddonTile,
}

impl GamePage {
    /// A followed game has the page to itself.
    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        let followed: Option<&str> = view.settings.followed_logs.as_deref().map(|logs| format_in(logs).game);
        if followed.is_none() {
            widgets::muted(ui, "These games write files that can count your kills. In any other, use the hotkeys.");
        }
        if followed.is_none() || view.settings.followed_game().is_some() {
            self.warcraft(ui, view);
        }
        for folder in self.search.log_folders(ui, view) {
            if followed.is_none_or(|game| game == folder.format.game) {
                ui.add_space(if followed.is_none() { space::GAP } else { 0.0 });
                game_with_profiles(ui, view, folder);
            }
        }
    }

    fn warcraft(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        widgets::section(ui, "World of Warcraft");
        let followed: Option<PathBuf> = view.settings.followed_game().map(Path::to_owned);
        let found: Option<&[GameFolder]> = self.search.games(ui, view);
        let games: &[GameFolder] = found.unwrap_or_default();
        let chosen = games.iter().find(|game| Some(&game.path) == self.edition.as_ref()).map(|game| &game.path);
        // A folder that the player has just chosen may not hold the followed edition.
        let is_here = |path: &&PathBuf| games.is_empty() || games.iter().any(|game| game.path == **path);
        let mut shown: Option<&PathBuf> =
            chosen.or(followed.as_ref().filter(is_here)).or(games.first().map(|game| &game.path));
        if games.len() > 1 {
            let names: Vec<String> = games.iter().map(GameFolder::edition).collect();
            let options: Vec<(Option<&PathBuf>, &str)> =
                games.iter().zip(&names).map(|(game, name)| (Some(&game.path), name.as_str())).collect();
            if widgets::row(ui, |ui| widgets::choice(ui, &mut shown, &options)) {
                self.edition = shown.cloned();
            }
        }
        match shown {
            Some(path) => widgets::cell(ui, &path.display().to_string(), theme::MUTED),
            None if found.is_none() => drop(widgets::muted(ui, "Looking for the game…")),
            None => drop(widgets::muted(ui, "It is not in any of its usual places.")),
        }
        let is_followed: bool = shown.is_some() && shown == followed.as_ref();
        let other: Option<&GameFolder> = games.iter().find(|game| Some(&game.path) == shown && !is_followed);
        if let Some(game) = other {
            set_up_button(ui, view, game);
        } else if let Some(edition) = followed.as_ref().filter(|_| is_followed) {
            self.addon.show(ui, view, edition);
            game_files::show(ui, view);
            warcraft_switches(ui, view);
        }
        widgets::row(ui, |ui| {
            if let Some(game) = other
                && widgets::button(ui, "Only follow the combat log")
            {
                (view.settings.followed_logs, view.settings.reads_saves) = (Some(game.logs()), false);
            }
            if widgets::button(ui, if shown.is_some() { "Choose another folder…" } else { "Choose the game's folder…" })
            {
                view.open(FileDialog::folder(choose_warcraft));
            }
            if is_followed {
                stop_button(ui, view);
            }
        });
    }
}

fn choose_warcraft(folder: &Path, view: &mut ViewContext) -> Result<(), String> {
    if GameFolder::around(folder).is_empty() {
        return Err("that is not the game's folder: it has no WTF folder and no combat logs".to_owned());
    }
    view.settings.game_folder = Some(folder.to_owned());
    Ok(())
}

fn warcraft_switches(ui: &mut Ui, view: &mut ViewContext) {
    widgets::check_box(ui, &mut view.settings.reads_saves, "Take in the addons' saves when I log out");
    widgets::check_box(ui, &mut view.settings.log_starts_hunts, "Let a first kill start its hunts");
    hunt_switch(ui, view);
}

fn hunt_switch(ui: &mut Ui, view: &mut ViewContext) {
    widgets::check_box(ui, &mut view.settings.hunt_follows_log, "Switch to the hunt that I am killing");
}

fn stop_button(ui: &mut Ui, view: &mut ViewContext) {
    if widgets::button(ui, "Stop following") {
        view.settings.followed_logs = None;
    }
}

/// One such as RuneLite.
fn game_with_profiles(ui: &mut Ui, view: &mut ViewContext, folder: &LogFolder) {
    let format = folder.format;
    let is_followed: bool = view.settings.followed_logs.is_some();
    widgets::section(ui, format.game);
    match &folder.path {
        Some(path) => widgets::cell(ui, &path.display().to_string(), theme::MUTED),
        None => drop(widgets::muted(ui, "It has written no loot files in your home folder.")),
    }
    if is_followed {
        profiles(ui, view, folder);
        game_files::show(ui, view);
    }
    monster_list(ui, view, folder);
    if is_followed {
        hunt_switch(ui, view);
    }
    widgets::row(ui, |ui| {
        if !is_followed && folder.path.is_some() && widgets::button(ui, &format!("Follow {}", format.game)) {
            view.settings.followed_logs.clone_from(&folder.path);
        }
        if widgets::button(ui, &format!("Choose {}'s folder…", format.game)) {
            view.open(FileDialog::folder(move |chosen, view| {
                let usual: &str = format.in_home.unwrap_or_default();
                let missing = || format!("no logs are kept there: choose {usual}, in your home folder");
                view.settings.followed_logs = Some(LogFolder::around(format, chosen).ok_or_else(missing)?);
                Ok(())
            }));
        }
        if is_followed {
            stop_button(ui, view);
        }
    });
}

fn profiles(ui: &mut Ui, view: &mut ViewContext, folder: &LogFolder) {
    if folder.profiles.len() < 2 {
        return;
    }
    widgets::muted(ui, "Each account and game mode has its own luck, so only one counts:");
    for profile in &folder.profiles {
        let label =
            format!("{}, last played {}", widgets::name(&profile.name, 40), moment(profile.last_played, view.now));
        widgets::reveal(ui.radio_value(&mut view.settings.followed_logs, Some(profile.path.clone()), label));
    }
}
