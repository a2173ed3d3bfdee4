//! Choosing what to export.

use std::path::{Path, PathBuf};

use chrono::NaiveDate;
use egui::{Button, Ui};

use super::saved::SavedDialog;
use super::{FileDialog, FileKind, file};
use crate::app::{LootTableStore, save_file};
use crate::gui::{Dialog, Flow, ViewContext, size, space, theme, widgets};
use crate::model::Target;
use crate::report::export::{Days, Export, Filter, Format, Subject};
use crate::text::csv::Separator;
use crate::time::{Time, local};

const SUBJECTS: [(Subject, &str); 6] = [
    (Subject::Sessions, "Sessions"),
    (Subject::Drops, "Drops"),
    (Subject::Kills, "Kills"),
    (Subject::Days, "Days"),
    (Subject::Tables, "All four"),
    (Subject::All, "Everything"),
];

#[derive(Clone, Copy, PartialEq)]
enum Period {
    AllTime,
    /// Today, and so many days before it.
    Since(u64),
    Typed,
}

pub(in crate::gui) struct ExportDialog {
    subject: Subject,
    format: Format,
    /// Kept while another format is chosen.
    separator: Separator,
    is_of_all_targets: bool,
    period: Period,
    first_day: String,
    last_day: String,
    file: String,
    has_typed_file: bool,
    /// Why the file was not written.
    problem: Option<String>,
}

impl ExportDialog {
    pub(in crate::gui) fn new(subject: Subject, is_of_all_targets: bool) -> Self {
        Self {
            subject,
            format: Format::Csv(Separator::Comma),
            separator: Separator::Comma,
            is_of_all_targets,
            period: Period::AllTime,
            first_day: String::new(),
            last_day: String::new(),
            file: String::new(),
            has_typed_file: false,
            problem: None,
        }
    }

    fn days(&self, now: Time) -> Result<Days, String> {
        let day = |label: &str, typed: &str| -> Result<Option<NaiveDate>, String> {
            let day = (!typed.trim().is_empty()).then(|| local::parse_day(typed));
            day.transpose().map_err(|cause| format!("{label}: {cause}"))
        };
        match self.period {
            _ if self.subject == Subject::All => Ok(Days::default()),
            Period::AllTime => Ok(Days::default()),
            Period::Since(days) => Days::new(Some(local::zoned(now).date_naive() - chrono::Days::new(days)), None),
            Period::Typed => Days::new(day("First day", &self.first_day)?, day("Last day", &self.last_day)?),
        }
    }

    fn choose_rows(&mut self, ui: &mut Ui) {
        let scopes = [(false, "This target"), (true, "All targets")];
        widgets::choice_field(ui, "For", &mut self.is_of_all_targets, &scopes);
        let periods = [
            (Period::AllTime, "All time"),
            (Period::Since(6), "Last 7 days"),
            (Period::Since(29), "Last 30 days"),
            (Period::Typed, "Dates"),
        ];
        widgets::choice_field(ui, "When", &mut self.period, &periods);
        if self.period == Period::Typed {
            widgets::field(ui, "First day", &mut self.first_day, "2026-03-01, or leave it empty");
            widgets::field(ui, "Last day", &mut self.last_day, "2026-03-31, or leave it empty");
        }
    }

    fn choose_format(&mut self, ui: &mut Ui) {
        let formats = [(Format::Xlsx, "Excel workbook"), (Format::Csv(self.separator), "CSV"), (Format::Json, "JSON")];
        widgets::choice_field(ui, "Format", &mut self.format, &formats);
        if let Format::Csv(separator) = &mut self.format {
            let separators =
                [(Separator::Comma, "Commas"), (Separator::Semicolon, "Semicolons"), (Separator::Tab, "Tabs")];
            widgets::choice_field(ui, "Separator", separator, &separators);
            self.separator = *separator;
            widgets::field_note(ui, "Semicolons, if your Excel writes 1.5 as 1,5.", theme::MUTED);
        }
    }

    fn target<'a>(&self, view: &ViewContext<'a>) -> Option<&'a Target> {
        view.active_target().filter(|_| !self.is_of_all_targets && self.subject != Subject::All)
    }

    fn kind(&self) -> FileKind {
        match (self.subject, self.format) {
            (Subject::All, _) => FileKind::JSON,
            (Subject::Tables, _) | (_, Format::Xlsx) => FileKind::XLSX,
            (_, Format::Csv(_)) => FileKind::CSV,
            (_, Format::Json) => FileKind::JSON,
        }
    }

    fn suggested_name(&self, view: &ViewContext) -> String {
        let listed = SUBJECTS.iter().find(|(subject, _)| *subject == self.subject && *subject != Subject::Tables);
        let subject: &str = listed.map_or("history", |(_, name)| name);
        let name: String = format!("{} {subject}", self.target(view).map_or("lootluck", Target::name));
        file::unused_name(&file::documents(), &file::file_name(&name.to_lowercase(), self.kind()))
    }

    /// Until the player types a name, it follows the choices and is never that of a file that is there.
    fn file_field(&mut self, ui: &mut Ui, view: &ViewContext) -> PathBuf {
        if !self.has_typed_file {
            self.file = self.suggested_name(view);
        }
        if widgets::field(ui, "File", &mut self.file, "a name, or a whole path").changed() {
            (self.has_typed_file, self.problem) = (true, None);
        }
        let mut path: PathBuf = file::typed_path(&self.file);
        if path.extension().is_none() && !path.is_dir() {
            path.set_extension(self.kind().1[0]);
        }
        let folder: &Path = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
        widgets::field_note(ui, &format!("In {}", folder.display()), theme::MUTED);
        path
    }

    /// What writes the export to a path, and then offers to open it.
    fn writer(
        &self,
        view: &mut ViewContext,
        days: Days,
    ) -> impl FnMut(&Path, &mut ViewContext) -> Result<(), String> + use<> {
        let tables = LootTableStore::read(view.app.folder());
        if let Some(error) = tables.unreadable.first().filter(|_| self.subject == Subject::All) {
            view.show_error(format!("A loot table is missing from the export: {error}"));
        }
        let filter = Filter { target: self.target(view), days };
        let export = Export::new(view.ledger, self.subject, self.format, filter, &tables.documents());
        move |path, view| {
            let export: &Export = export.as_ref().map_err(|cause| cause.to_string())?;
            save_file(view.app.folder(), path, |file| export.write_file(file)).map_err(|error| error.to_string())?;
            view.open(SavedDialog::new(path));
            Ok(())
        }
    }

    fn export(&mut self, view: &mut ViewContext, days: Days, path: &Path) -> Flow {
        self.problem = match path.is_dir() {
            true => Some("the file needs a name".to_owned()),
            false => self.writer(view, days)(path, view).err(),
        };
        Flow::close_if(self.problem.is_none())
    }

    fn buttons(&mut self, ui: &mut Ui, view: &mut ViewContext, path: &Path, is_entered: bool) -> Flow {
        let days: Option<Days> = self.days(view.now).ok();
        let replaces: bool = path.is_file();
        let verb = widgets::bold(if replaces { "Replace the file" } else { "Export" }, size::NAME);
        let export = widgets::primary_button(ui, days.is_some(), Button::new(verb));
        let is_elsewhere: bool = widgets::button(ui, "Save as…");
        if widgets::button(ui, "Cancel") {
            return Flow::Close;
        }
        let Some(days) = days else { return Flow::Stay };
        if is_elsewhere {
            let writer = self.writer(view, days);
            view.open(FileDialog::save_as(self.suggested_name(view), self.kind(), writer));
            return Flow::Close;
        }
        // Enter alone never overwrites a file.
        if is_entered && replaces {
            export.request_focus();
        } else if is_entered || export.clicked() {
            return self.export(view, days, path);
        }
        Flow::Stay
    }
}

impl Dialog for ExportDialog {
    fn title(&self) -> String {
        "Export".to_owned()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn ui(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Flow {
        let is_entered: bool = widgets::is_entered(ui);
        widgets::choice_field(ui, "What", &mut self.subject, &SUBJECTS);
        match self.subject {
            Subject::All => {
                widgets::muted(ui, "Your whole history as JSON. Importing it on another PC counts nothing twice.");
            }
            Subject::Tables => {
                self.choose_rows(ui);
                widgets::muted(ui, "One Excel workbook, with a sheet each for sessions, drops, kills and days.");
            }
            _ => {
                self.choose_rows(ui);
                self.choose_format(ui);
            }
        }
        let path: PathBuf = self.file_field(ui, view);
        if let Some(cause) = self.days(view.now).err().as_ref().or(self.problem.as_ref()) {
            widgets::problem(ui, cause);
        }
        ui.add_space(space::ROW);
        widgets::row(ui, |ui| self.buttons(ui, view, &path, is_entered))
    }
}
