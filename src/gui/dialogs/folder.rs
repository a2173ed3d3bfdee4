//! Moves the history to another data folder, or opens the one that is there.

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, TryRecvError};

use egui::{Button, Ui, ViewportCommand};

use super::file::{FileDialog, typed_path};
use crate::app::{DataFolder, FileError, Switch, ThisPc};
use crate::gui::{Dialog, Flow, ViewContext, widgets};

pub(in crate::gui) struct FolderDialog {
    typed: String,
    browsed: Rc<Cell<Option<PathBuf>>>,
    earlier: Vec<PathBuf>,
    /// Whether a flag or a variable chose the folder in use.
    is_overruled: bool,
    /// What the typed path comes to, and whether a history is there.
    choice: Option<(Switch, bool)>,
    preparing: Option<Receiver<Result<Switch, FileError>>>,
    problem: Option<String>,
}

/// The switch that the window was closed for.
pub(in crate::gui) fn chosen_switch(ctx: &egui::Context) -> Option<Switch> {
    ctx.data(|data| data.get_temp(switch_id()))
}

fn switch_id() -> egui::Id {
    egui::Id::unique("folder switch")
}

impl FolderDialog {
    pub(in crate::gui) fn new(folder: &DataFolder) -> Self {
        let pc = ThisPc::from_system();
        let mut earlier: Vec<PathBuf> = pc.folders().unwrap_or_default();
        earlier.retain(|other| other != folder.root());
        Self {
            typed: String::new(),
            browsed: Rc::default(),
            earlier,
            is_overruled: !pc.uses(folder),
            choice: None,
            preparing: None,
            problem: None,
        }
    }

    fn ask_for_a_folder(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        let before: String = self.typed.clone();
        widgets::field(ui, "Folder", &mut self.typed, "");
        if widgets::button(ui, "Browse…") {
            let browsed = Rc::clone(&self.browsed);
            view.open(FileDialog::folder(move |path, _| {
                browsed.set(Some(path.to_owned()));
                Ok(())
            }));
        }
        if !self.earlier.is_empty() {
            widgets::muted(ui, "Used before:");
        }
        for folder in &self.earlier {
            if ui.add(Button::new(folder.display().to_string()).wrap()).clicked() {
                self.browsed.set(Some(folder.clone()));
            }
        }
        if let Some(path) = self.browsed.take() {
            self.typed = path.display().to_string();
        }
        if self.typed != before {
            self.look_at_the_folder(view.app.folder());
        }
    }

    fn look_at_the_folder(&mut self, current: &DataFolder) {
        (self.choice, self.problem) = (None, None);
        if self.typed.trim().is_empty() {
            return;
        }
        match Switch::new(current, &typed_path(&self.typed)) {
            Ok(switch) => self.choice = Some((switch.clone(), switch.finds_a_history())),
            Err(problem) => self.problem = Some(problem),
        }
    }

    fn offer(&mut self, ui: &mut Ui, view: &ViewContext, switch: &Switch, has_history: bool) {
        let place = switch.destination().display();
        ui.label(if has_history {
            format!("{place} has a history. Open it, or join yours to it, which can't be undone.")
        } else {
            format!("{place} has no history yet.")
        });
        widgets::muted(ui, "lootluck then starts again in that folder. The present one is left as it is.");
        let (first, second) = if has_history {
            ("Open that history", "Join my history to it")
        } else {
            ("Move my history there", "Start an empty history")
        };
        let (is_first, is_second) = widgets::row(ui, |ui| {
            (widgets::primary_button(ui, true, Button::new(first)).clicked(), widgets::button(ui, second))
        });
        if !is_first && !is_second {
            return;
        }
        self.problem = view.app.status().unsaved.map(|unsaved| format!("Not yet: {unsaved}."));
        if self.problem.is_none() {
            let mut switch: Switch = switch.clone();
            switch.moves_history = if has_history { is_second } else { is_first };
            self.preparing = Some(widgets::in_background(ui, move || switch.prepare().map(|()| switch)));
        }
    }

    fn wait(&mut self, ui: &mut Ui, outcome: Result<Result<Switch, FileError>, TryRecvError>) -> Flow {
        widgets::muted(ui, "Getting the folder ready…");
        let cause: String = match outcome {
            Err(TryRecvError::Empty) => return Flow::Stay,
            Ok(Ok(switch)) => {
                ui.ctx().data_mut(|data| {
                    data.insert_temp(switch_id(), switch);
                });
                ui.ctx().send_viewport_cmd(ViewportCommand::Close);
                return Flow::Close;
            }
            Ok(Err(error)) => error.to_string(),
            Err(TryRecvError::Disconnected) => "the copy stopped".to_owned(),
        };
        (self.preparing, self.problem) = (None, Some(format!("lootluck stays in its folder: {cause}.")));
        ui.ctx().request_repaint();
        Flow::Stay
    }
}

impl Dialog for FolderDialog {
    fn title(&self) -> String {
        "Change the data folder".to_owned()
    }

    fn ui(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Flow {
        if let Some(outcome) = self.preparing.as_ref().map(Receiver::try_recv) {
            return self.wait(ui, outcome);
        }
        widgets::muted(ui, "A synced folder shares your history between PCs. A second folder keeps two games apart.");
        if self.is_overruled {
            widgets::muted(ui, "Whenever --data-dir or LOOTLUCK_DATA_DIR is set, as now, it wins over this choice.");
        }
        self.ask_for_a_folder(ui, view);
        if let Some((switch, has_history)) = self.choice.clone() {
            self.offer(ui, view, &switch, has_history);
        }
        if let Some(problem) = &self.problem {
            widgets::problem(ui, problem);
        }
        Flow::close_if(widgets::button(ui, "Cancel"))
    }
}
