//! Looking for the game, and the one button that sets everything up from it.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

use egui::{Button, Ui};

use super::monsters::{self, LogSearch};
use super::reader::FileImport;
use crate::gui::{ViewContext, size, theme, widgets};
use crate::import::{GameFile, GameFolder, Holds, LogFolder};

#[derive(Default)]
pub(in crate::gui) struct GameSearch {
    /// The chosen folder that was searched, and where the result comes from.
    search: Option<(Option<PathBuf>, Receiver<Vec<GameFolder>>)>,
    games: Option<Vec<GameFolder>>,
    logs: LogSearch,
}

impl GameSearch {
    /// `None` until a thread has looked, since a sleeping drive can take seconds to answer.
    pub(in crate::gui) fn games(&mut self, ui: &Ui, view: &ViewContext) -> Option<&[GameFolder]> {
        let around_the_followed = || view.settings.followed_game()?.parent().map(Path::to_owned);
        let chosen: Option<PathBuf> = view.settings.game_folder.clone().or_else(around_the_followed);
        match self.search.as_ref().filter(|(searched, _)| *searched == chosen) {
            Some((_, found)) => self.games = found.try_recv().ok().or(self.games.take()),
            None => {
                let folder: Option<PathBuf> = chosen.clone();
                let found = widgets::in_background(ui, move || GameFolder::find(folder.as_deref()));
                (self.search, self.games) = (Some((chosen, found)), None);
            }
        }
        self.games.as_deref()
    }

    /// Those of the games whose logs lie in the home folder. Empty until a thread has looked.
    pub(in crate::gui) fn log_folders(&mut self, ui: &Ui, view: &ViewContext) -> &[LogFolder] {
        self.logs.folders(ui, view)
    }

    /// Whether [`offer`](Self::offer) shows anything.
    pub(in crate::gui) fn has_offer(&mut self, ui: &Ui, view: &ViewContext) -> bool {
        self.logs.folders(ui, view).iter().any(|folder| folder.path.is_some())
            || self.games(ui, view).is_some_and(|games| !games.is_empty())
    }

    /// For the first start: a card for each game that is installed.
    pub(in crate::gui) fn offer(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        if let Some(game) = self.games(ui, view).and_then(<[GameFolder]>::first) {
            widgets::card(ui, |ui| {
                widgets::heading(ui, "World of Warcraft is here");
                widgets::cell(ui, &game.path.display().to_string(), theme::MUTED);
                if view.settings.followed_logs == Some(game.logs()) {
                    ui.label(
                        "lootluck follows it. Add a hunt below or in Collection, and its kills count by themselves.",
                    );
                } else {
                    set_up_button(ui, view, game);
                }
            });
        }
        for folder in self.logs.folders(ui, view).iter().filter(|folder| folder.path.is_some()) {
            monsters::offer(ui, view, folder);
        }
    }
}

pub(in crate::gui) fn set_up_button(ui: &mut Ui, view: &mut ViewContext, game: &GameFolder) {
    let button = Button::new(widgets::bold("Set up from the game", size::BODY)).min_size(egui::vec2(0.0, 32.0));
    if widgets::primary_button(ui, true, button).clicked() {
        view.open(FileImport::of_game(game.clone()));
    }
    let has = |what: Holds| game.files.iter().any(|file: &GameFile| file.holds(what));
    let saves: &str = match (has(Holds::Attempts), has(Holds::Collection)) {
        (true, _) => "your attempts, what you own and your characters",
        (false, true) => "what you own and your characters",
        (false, false) => "your characters",
    };
    widgets::muted(ui, format!("Reads {saves}, and then counts as you play. Nothing in the game's folder is changed."));
}
