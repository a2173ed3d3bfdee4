//! Asks for a file: with the desktop's dialog, or as a typed path where there is none.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant};

use egui::os::OperatingSystem;
use egui::{Key, Ui};

use crate::app::save_file;
use crate::gui::{Dialog, Flow, ViewContext, size, widgets};

/// With no dialog to show, rfd answers as if the player had cancelled, only sooner than anyone could.
const TOO_QUICK_FOR_A_PERSON: Duration = Duration::from_millis(600);

/// What every dialog starts from, where that has the window as its owner.
static OWNED: OnceLock<rfd::FileDialog> = OnceLock::new();

/// On Windows a dialog with no owner can fall behind the window.
pub(in crate::gui) fn own_file_dialogs(window: &eframe::CreationContext<'_>) {
    if cfg!(windows) {
        OWNED.get_or_init(|| rfd::FileDialog::new().set_parent(window));
    }
}

/// Says whether the player would rather type. The dialogs of Windows and macOS block the window, so that no button
/// here could be pressed, and they take a typed path themselves.
fn offer_typing(ui: &mut Ui) -> bool {
    let hint: &str = match ui.ctx().os() {
        OperatingSystem::Mac => "To type a path there, press Cmd+Shift+G.",
        OperatingSystem::Windows => "You can type a path there too.",
        _ => return ui.button("Type a path instead").clicked(),
    };
    widgets::muted(ui, hint);
    false
}

/// What the file is, and its extensions.
#[derive(Clone, Copy)]
pub(in crate::gui) struct FileKind(pub &'static str, pub &'static [&'static str]);

impl FileKind {
    pub(in crate::gui) const CSV: Self = Self("CSV table", &["csv"]);
    pub(in crate::gui) const JSON: Self = Self("JSON", &["json"]);
    pub(in crate::gui) const XLSX: Self = Self("Excel workbook", &["xlsx"]);
    pub(in crate::gui) const PNG: Self = Self("PNG picture", &["png"]);
}

type OnChosen = dyn FnMut(&Path, &mut ViewContext) -> Result<(), String>;

enum Answer {
    Chosen(PathBuf),
    Cancelled,
    NoDialog,
}

enum Stage {
    New,
    Waiting(Receiver<Answer>),
    Typing { needs_focus: bool },
}

pub(in crate::gui) struct FileDialog {
    /// The name to suggest, for a file to save.
    new_name: Option<String>,
    kind: Option<FileKind>,
    wants_folder: bool,
    /// An error keeps the dialog open, for another try.
    on_chosen: Box<OnChosen>,
    stage: Stage,
    typed: String,
    problem: Option<String>,
}

impl FileDialog {
    /// `name` has no extension.
    pub(in crate::gui) fn save(
        name: &str,
        kind: FileKind,
        write: impl Fn(&mut dyn Write) -> io::Result<()> + 'static,
    ) -> Self {
        Self::save_as(file_name(name, kind), kind, move |path, view| {
            save_file(view.app.folder(), path, &write).map_err(|error| error.to_string())?;
            view.show_info(format!("Saved as {}", path.display()));
            Ok(())
        })
    }

    /// `on_chosen` writes the file.
    pub(super) fn save_as(
        name: String,
        kind: FileKind,
        on_chosen: impl FnMut(&Path, &mut ViewContext) -> Result<(), String> + 'static,
    ) -> Self {
        let typed: String = documents().join(&name).display().to_string();
        Self { typed, new_name: Some(name), ..Self::open(Some(kind), on_chosen) }
    }

    pub(in crate::gui) fn open(
        kind: Option<FileKind>,
        on_chosen: impl FnMut(&Path, &mut ViewContext) -> Result<(), String> + 'static,
    ) -> Self {
        Self {
            new_name: None,
            kind,
            wants_folder: false,
            on_chosen: Box::new(on_chosen),
            stage: Stage::New,
            typed: String::new(),
            problem: None,
        }
    }

    pub(in crate::gui) fn folder(
        on_chosen: impl FnMut(&Path, &mut ViewContext) -> Result<(), String> + 'static,
    ) -> Self {
        Self { wants_folder: true, ..Self::open(None, on_chosen) }
    }

    /// On a thread of its own, so that the window goes on showing kills.
    fn ask_the_desktop(&self, ui: &Ui) -> Receiver<Answer> {
        let (new_name, kind, wants_folder) = (self.new_name.clone(), self.kind, self.wants_folder);
        widgets::in_background(ui, move || {
            let asked = Instant::now();
            let dialog: rfd::FileDialog = OWNED.get().cloned().unwrap_or_default();
            let dialog = kind.into_iter().fold(dialog, |dialog, kind| dialog.add_filter(kind.0, kind.1));
            let path = match new_name {
                Some(name) => dialog.set_file_name(name).save_file(),
                None if wants_folder => dialog.pick_folder(),
                None => dialog.pick_file(),
            };
            let no_path = if asked.elapsed() < TOO_QUICK_FOR_A_PERSON { Answer::NoDialog } else { Answer::Cancelled };
            path.map_or(no_path, Answer::Chosen)
        })
    }

    fn take(&mut self, path: &Path, view: &mut ViewContext) -> Flow {
        self.problem = (self.on_chosen)(path, view).err();
        self.typed = path.display().to_string();
        self.stage = Stage::Typing { needs_focus: true };
        Flow::close_if(self.problem.is_none())
    }

    fn ask_for_a_path(&mut self, ui: &mut Ui, view: &mut ViewContext, needs_focus: bool) -> Flow {
        let field = widgets::field(ui, "Path", &mut self.typed, "");
        if needs_focus && !ui.is_sizing_pass() {
            field.request_focus();
            self.stage = Stage::Typing { needs_focus: false };
        }
        let path = typed_path(&self.typed);
        let replaces = self.new_name.is_some() && path.is_file();
        let verb = if replaces { "Replace the file" } else { self.new_name.as_ref().map_or("Open", |_| "Save") };
        if let Some(problem) = &self.problem {
            widgets::problem(ui, problem);
        }
        // Enter alone never overwrites a file.
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        widgets::row(ui, |ui| {
            let button = widgets::primary_button(ui, true, egui::Button::new(widgets::bold(verb, size::NAME)));
            if is_entered && replaces {
                button.request_focus();
            } else if button.clicked() || is_entered {
                return self.take(&path, view);
            }
            Flow::close_if(widgets::button(ui, "Cancel"))
        })
    }
}

/// With nothing in it that a file system could refuse.
pub(super) fn file_name(name: &str, kind: FileKind) -> String {
    let name: String =
        name.chars().map(|letter| if letter.is_alphanumeric() { letter } else { '-' }).take(60).collect();
    format!("{name}.{}", kind.1[0])
}

/// Explorer's "Copy as path" adds quotes, and a shell would expand the tilde.
pub(super) fn typed_path(typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches('"');
    match typed.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => documents().join(typed),
    }
}

/// `name`, or else the first of `name-2`, `name-3` and so on that the folder doesn't have.
pub(super) fn unused_name(folder: &Path, name: &str) -> String {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let (mut unused, mut number): (String, u32) = (name.to_owned(), 1);
    while folder.join(&unused).exists() {
        number += 1;
        unused = format!("{stem}-{number}.{extension}");
    }
    unused
}

pub(super) fn documents() -> PathBuf {
    let folders = directories::UserDirs::new();
    folders.map(|folders| folders.document_dir().unwrap_or(folders.home_dir()).to_owned()).unwrap_or_default()
}

impl Dialog for FileDialog {
    fn title(&self) -> String {
        let to_open = if self.wants_folder { "Choose a folder" } else { "Open a file" };
        if self.new_name.is_some() { "Save as" } else { to_open }.to_owned()
    }

    fn ui(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Flow {
        let answer = match &self.stage {
            Stage::Typing { needs_focus } => return self.ask_for_a_path(ui, view, *needs_focus),
            Stage::Waiting(answer) => answer.try_recv(),
            Stage::New if view.has_file_dialogs => {
                self.stage = Stage::Waiting(self.ask_the_desktop(ui));
                Err(TryRecvError::Empty)
            }
            Stage::New => Ok(Answer::NoDialog),
        };
        widgets::muted(ui, "Choose the file in your desktop's dialog.");
        match answer {
            Ok(Answer::Chosen(path)) => return self.take(&path, view),
            Ok(Answer::Cancelled) => return Flow::Close,
            Err(TryRecvError::Empty) if !offer_typing(ui) => {}
            Ok(Answer::NoDialog) | Err(_) => {
                self.stage = Stage::Typing { needs_focus: true };
                ui.ctx().request_repaint();
            }
        }
        Flow::Stay
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suggested_name_passes_over_the_files_that_are_there() {
        let folder = tempfile::TempDir::new().unwrap();
        for expected in ["days.csv", "days-2.csv", "days-3.csv"] {
            assert_eq!(unused_name(folder.path(), "days.csv"), expected);
            std::fs::write(folder.path().join(expected), "").unwrap();
        }
    }
}
