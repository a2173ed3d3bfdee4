//! Where an import starts: a file of the player's choice, or one from the game's folder.

use egui::{Button, Ui};

use super::drop_table::DropTableDialog;
use super::game::{GameSearch, set_up_button};
use super::reader::FileImport;
use super::{follow, monsters};
use crate::gui::dialogs::{FileDialog, is_narrow};
use crate::gui::widgets::Table;
use crate::gui::{Dialog, Flow, ViewContext, space, theme, widgets};
use crate::import::{GameFolder, format_in};
use crate::text::format;
use crate::time::local;

#[derive(Default)]
pub(in crate::gui) struct StartDialog {
    search: GameSearch,
    /// The edition that the player chose.
    shown: Option<usize>,
}

impl StartDialog {
    /// Says whether the player has set up from it.
    fn game(&mut self, ui: &mut Ui, view: &mut ViewContext) -> bool {
        let Some(games) = self.search.games(ui, view) else {
            widgets::muted(ui, "Looking for the game…");
            return false;
        };
        let followed = games.iter().position(|game| Some(game.logs()) == view.settings.followed_logs);
        let mut shown = self.shown.filter(|shown| *shown < games.len()).or(followed).unwrap_or(0);
        if games.len() > 1 {
            let names: Vec<String> = games.iter().map(GameFolder::edition).collect();
            let options: Vec<(usize, &str)> = names.iter().map(String::as_str).enumerate().collect();
            ui.horizontal_wrapped(|ui| widgets::choice(ui, &mut shown, &options));
            self.shown = Some(shown);
        }
        let (game, mut is_set_up) = (games.get(shown), false);
        match game {
            Some(game) => {
                widgets::cell(ui, &game.path.display().to_string(), theme::MUTED);
                is_set_up = set_up_button(ui, view, game);
                files(ui, view, game);
            }
            None => drop(widgets::muted(ui, "The game is not in any of its usual places.")),
        }
        let verb = if game.is_some() { "Choose another folder…" } else { "Choose the game's folder…" };
        if widgets::button(ui, verb) {
            view.open(FileDialog::folder(|folder, view| {
                if GameFolder::around(folder).is_empty() {
                    return Err("that is not the game's folder: it has no WTF folder and no combat logs".to_owned());
                }
                view.settings.game_folder = Some(folder.to_owned());
                Ok(())
            }));
        }
        let is_followed = view.settings.followed_logs.as_deref().is_some_and(|logs| format_in(logs).in_home.is_none());
        if game.is_some() || is_followed {
            ui.add_space(space::SMALL);
            follow::switch(ui, view, game.map(GameFolder::logs));
        }
        is_set_up
    }
}

fn files(ui: &mut Ui, view: &mut ViewContext, game: &GameFolder) {
    if game.files.is_empty() {
        return drop(widgets::muted(ui, "It has no save of Rarity, BunnyHunter or AllTheThings, and no combat log."));
    }
    ui.allocate_ui(egui::vec2(ui.available_width(), 190.0), |ui| {
        let mut table = Table::new(&game.files)
            .column("", 72.0, |ui, file| {
                if widgets::reveal(ui.button("Preview").accessible_name(format!("Preview {}", file.label))).clicked() {
                    view.open(FileImport::new(file.path.clone()));
                }
            })
            .text("What", 126.0, |file| Some(format::sentence(file.format.label())))
            .name("Which", 100.0, |file| &file.label);
        if !is_narrow(ui) {
            table =
                table.column("Saved", 84.0, |ui, file| widgets::cell(ui, &local::date(file.modified), theme::MUTED));
        }
        table.show(ui, "game files");
    });
}

impl Dialog for StartDialog {
    fn title(&self) -> String {
        "Bring your history".to_owned()
    }

    fn width(&self) -> f32 {
        640.0
    }

    fn ui(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Flow {
        ui.label(
            "From a save of Rarity, BunnyHunter or AllTheThings, a spreadsheet, a game's log, or lootluck's export from \
             another PC. You see a preview first.",
        );
        let choose = ui.horizontal_wrapped(|ui| {
            let choose = widgets::primary_button(ui, true, Button::new("Choose a file…"));
            widgets::muted(ui, "or drop one on this window");
            choose.clicked()
        });
        if choose.inner {
            view.open(FileDialog::open(None, |path, view| {
                if !path.is_file() {
                    return Err(format!("there is no file at {}", path.display()));
                }
                view.open(FileImport::new(path.to_owned()));
                Ok(())
            }));
        }
        let pastes = widgets::button(ui, "Paste a wiki's drop table…");
        if pastes {
            view.open(DropTableDialog::default());
        }
        ui.separator();
        widgets::subheading(ui, "World of Warcraft");
        let mut is_set_up = self.game(ui, view);
        for folder in self.search.logs.folders(ui, view) {
            ui.separator();
            is_set_up |= monsters::section(ui, view, folder);
        }
        ui.separator();
        Flow::close_if(widgets::button(ui, "Close") || choose.inner || is_set_up || pastes)
    }
}
