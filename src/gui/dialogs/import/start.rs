//! Where an import starts: a file of the player's choice, or one from the game's folder.

use egui::{Button, Ui};

use super::drop_table::DropTableDialog;
use super::game::GameSearch;
use super::reader::FileImport;
use crate::gui::dialogs::{FileDialog, is_narrow};
use crate::gui::widgets::Table;
use crate::gui::{Dialog, Flow, Request, ViewContext, theme, widgets};
use crate::import::GameFolder;
use crate::time::local;

#[derive(Default)]
pub(in crate::gui) struct StartDialog {
    search: GameSearch,
}

impl StartDialog {
    /// The files of the followed edition, or else of the one played last.
    fn game(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        let games: &[GameFolder] = self.search.games(ui, view).unwrap_or_default();
        let followed = games.iter().find(|game| Some(game.logs()) == view.settings.followed_logs);
        if let Some(game) = followed.or(games.first()).filter(|game| !game.files.is_empty()) {
            ui.separator();
            widgets::subheading(ui, "In World of Warcraft's folder");
            files(ui, view, game);
        }
    }
}

fn files(ui: &mut Ui, view: &mut ViewContext, game: &GameFolder) {
    ui.allocate_ui(egui::vec2(ui.available_width(), 190.0), |ui| {
        let mut table = Table::new(&game.files)
            .column("", 72.0, |ui, file| {
                if widgets::reveal(ui.button("Preview").accessible_name(format!("Preview {}", file.label))).clicked() {
                    view.open(FileImport::new(file.path.clone()));
                }
            })
            .text("What", 126.0, |file| Some(file.addon.map_or("Combat log", |addon| addon.name).to_owned()))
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
            "From an addon's save such as Rarity's, a spreadsheet, a game's log, or lootluck's export from another PC. \
             You see a preview first.",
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
        self.game(ui, view);
        ui.separator();
        let is_left: bool = widgets::row(ui, |ui| {
            let goes_to_the_game: bool = widgets::button(ui, "Let the game count for you…");
            if goes_to_the_game {
                view.requests.push(Request::ShowGame);
            }
            widgets::button(ui, "Close") || goes_to_the_game
        });
        Flow::close_if(is_left || choose.inner || pastes)
    }
}
