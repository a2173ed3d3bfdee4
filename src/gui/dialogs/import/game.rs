//! Looking for the game, and the one button that sets everything up from it.

use std::path::PathBuf;
use std::sync::mpsc::Receiver;

use egui::{Button, Ui};

use super::monsters::{self, LogSearch};
use super::reader::FileImport;
use crate::gui::{ViewContext, size, theme, widgets};
use crate::import::GameFolder;

#[derive(Default)]
pub(in crate::gui) struct GameSearch {
    /// The chosen folder that was searched, and where the result comes from.
    search: Option<(Option<PathBuf>, Receiver<Vec<GameFolder>>)>,
    games: Option<Vec<GameFolder>>,
    pub(super) logs: LogSearch,
}

impl GameSearch {
    /// `None` until a thread has looked, since a sleeping drive can take seconds to answer.
    pub(super) fn games(&mut self, ui: &Ui, view: &ViewContext) -> Option<&[GameFolder]> {
        match self.search.as_ref().filter(|(searched, _)| *searched == view.settings.game_folder) {
            Some((_, found)) => self.games = found.try_recv().ok().or(self.games.take()),
            None => {
                let chosen = view.settings.game_folder.clone();
                let found = widgets::in_background(ui, move || GameFolder::find(chosen.as_deref()));
                (self.search, self.games) = (Some((view.settings.game_folder.clone(), found)), None);
            }
        }
        self.games.as_deref()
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
                set_up_button(ui, view, game);
                if view.settings.followed_logs == Some(game.logs()) {
                    ui.label("lootluck follows its combat log. Add a hunt below or in Collection, and its kills count by themselves.");
                }
            });
        }
        for folder in self.logs.folders(ui, view).iter().filter(|folder| folder.path.is_some()) {
            monsters::offer(ui, view, folder);
        }
    }
}

/// Says whether it was pressed.
pub(super) fn set_up_button(ui: &mut Ui, view: &mut ViewContext, game: &GameFolder) -> bool {
    let button = Button::new(widgets::bold("Set up from the game", size::BODY)).min_size(egui::vec2(0.0, 32.0));
    let is_pressed = widgets::primary_button(ui, true, button).clicked();
    let saves = match (game.attempts_save(), game.collection_save()) {
        (Some(_), _) => "your attempts, what you own and your characters",
        (None, Some(_)) => "what you own and your characters",
        (None, None) => "your characters",
    };
    widgets::muted(ui, format!("Reads {saves}, and follows the combat log. Nothing in the game's folder is changed."));
    if is_pressed {
        view.settings.followed_logs = Some(game.logs());
        view.open(FileImport::of_game(game.clone()));
    }
    is_pressed
}
