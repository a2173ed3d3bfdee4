//! Where an export went, and the way to it.

use std::path::{Path, PathBuf};

use egui::{Button, Label, Ui};

use crate::gui::{Dialog, Flow, ViewContext, size, space, widgets};

pub(super) struct SavedDialog {
    path: PathBuf,
    problem: Option<String>,
}

impl SavedDialog {
    pub(super) fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), problem: None }
    }

    /// Hands a file or a folder to the desktop. Says whether that worked.
    fn open(&mut self, path: &Path) -> bool {
        self.problem = open::that_detached(path).err().map(|error| format!("no program could open it: {error}"));
        self.problem.is_none()
    }
}

impl Dialog for SavedDialog {
    fn title(&self) -> String {
        "Exported".to_owned()
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut ViewContext) -> Flow {
        let file: PathBuf = self.path.clone();
        let folder: &Path = file.parent().unwrap_or(&file);
        ui.add(Label::new(widgets::bold(file.file_name().unwrap_or_default().to_string_lossy(), size::LARGE)).wrap());
        widgets::muted(ui, format!("in {}", folder.display()));
        if let Some(problem) = &self.problem {
            widgets::problem(ui, problem);
        }
        ui.add_space(space::ROW);
        widgets::row(ui, |ui| {
            let open = Button::new(widgets::bold("Open the file", size::NAME));
            let is_file_open: bool = widgets::primary_button(ui, true, open).clicked() && self.open(&file);
            let is_folder_open: bool = widgets::button(ui, "Open the folder") && self.open(folder);
            Flow::close_if(widgets::button(ui, "Close") || is_file_open || is_folder_open)
        })
    }
}
