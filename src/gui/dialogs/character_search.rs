//! Looking for characters in the game's folders or in a save.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use egui::Ui;

use super::FileDialog;
use crate::gui::{ViewContext, widgets};
use crate::import::{GameFolder, characters_in_save};
use crate::model::NewCharacter;

type Found = Result<Vec<NewCharacter>, String>;

enum Place {
    /// With no folder, wherever the game is installed.
    Game(Option<PathBuf>),
    Save(PathBuf),
}

#[derive(Default)]
pub(super) struct CharacterSearch {
    /// From a file dialog.
    chosen: Option<Receiver<Place>>,
    /// From a thread, since a save can be large and a drive asleep.
    reading: Option<Receiver<Found>>,
    problem: Option<String>,
}

impl CharacterSearch {
    /// Returns the characters once, when they have been read.
    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Vec<NewCharacter> {
        let mut place = self.chosen.as_ref().and_then(|chosen| chosen.try_recv().ok());
        widgets::row(ui, |ui| {
            if widgets::button(ui, "From the game's folders") {
                place = Some(Place::Game(view.settings.game_folder.clone()));
            }
            if widgets::button(ui, "From a save…") {
                view.open(FileDialog::open(None, self.on_chosen(Place::Save)));
            }
            if self.problem.is_some() && widgets::button(ui, "Choose the game's folder…") {
                view.open(FileDialog::folder(self.on_chosen(|folder| Place::Game(Some(folder)))));
            }
        });
        if let Some(place) = place {
            (self.reading, self.problem) = (Some(widgets::in_background(ui, move || read(place))), None);
        }
        match self.reading.as_ref().map(Receiver::try_recv) {
            Some(Ok(found)) => {
                (self.reading, self.problem) = (None, found.clone().err());
                ui.ctx().request_repaint();
                return found.unwrap_or_default();
            }
            Some(Err(_)) => drop(widgets::muted(ui, "Reading…")),
            None => drop(self.problem.as_ref().map(|problem| widgets::problem(ui, problem))),
        }
        Vec::new()
    }

    fn on_chosen(
        &mut self,
        place: fn(PathBuf) -> Place,
    ) -> impl FnMut(&Path, &mut ViewContext) -> Result<(), String> + use<> {
        let (sender, chosen) = mpsc::channel();
        self.chosen = Some(chosen);
        move |path, _| sender.send(place(path.to_owned())).map_err(|error| error.to_string())
    }
}

fn read(place: Place) -> Found {
    let (characters, lack) = match place {
        Place::Save(path) => {
            (characters_in_save(&path).map_err(|error| error.to_string())?, "there are no characters in that file")
        }
        Place::Game(folder) => {
            let games = GameFolder::find(folder.as_deref());
            let game = games.first().ok_or("the game was not found")?;
            (game.characters(), "there are no characters in the game's WTF folder")
        }
    };
    if characters.is_empty() { Err(lack.to_owned()) } else { Ok(characters) }
}
