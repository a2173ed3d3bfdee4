//! Choosing what to export.

use chrono::NaiveDate;
use egui::Ui;

use super::{FileDialog, FileKind};
use crate::app::LootTableStore;
use crate::gui::{Dialog, Flow, ViewContext, widgets};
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
        widgets::choice_field(ui, "Of", &mut self.is_of_all_targets, &scopes);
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
        widgets::choice_field(ui, "As", &mut self.format, &formats);
        if let Format::Csv(separator) = &mut self.format {
            let separators =
                [(Separator::Comma, "Commas"), (Separator::Semicolon, "Semicolons"), (Separator::Tab, "Tabs")];
            widgets::choice_field(ui, "With", separator, &separators);
            self.separator = *separator;
            widgets::muted(ui, "Choose semicolons if your Excel writes one and a half as 1,5.");
        }
    }

    fn choose_file(&self, view: &mut ViewContext, days: Days) {
        let target = view.active_target().filter(|_| !self.is_of_all_targets && self.subject != Subject::All);
        let tables = LootTableStore::read(view.app.folder());
        if let Some(error) = tables.unreadable.first().filter(|_| self.subject == Subject::All) {
            view.show_error(format!("The export lacks a loot table: {error}"));
        }
        let export = Export::new(view.ledger, self.subject, self.format, Filter { target, days }, &tables.documents());
        let kind = match export {
            Ok(Export::Csv(..)) => FileKind::CSV,
            Ok(Export::Workbook(_)) => FileKind::XLSX,
            _ => FileKind::JSON,
        };
        let listed = SUBJECTS.iter().find(|(subject, _)| *subject == self.subject && *subject != Subject::Tables);
        let subject = listed.map_or("history", |(_, name)| name);
        let name = format!("{} {subject}", target.map_or("lootluck", |target| target.name())).to_lowercase();
        view.open(FileDialog::save(&name, kind, move |file| {
            export.as_ref().map_err(|cause| std::io::Error::other(cause.to_string()))?.write_file(file)
        }));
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
        let days = self.days(view.now);
        if let Err(cause) = &days {
            widgets::problem(ui, cause);
        }
        widgets::row(ui, |ui| {
            let is_chosen = widgets::primary_button(ui, days.is_ok(), egui::Button::new("Save as…")).clicked();
            if let (true, Ok(days)) = (is_chosen, days) {
                self.choose_file(view, days);
            }
            Flow::close_if(ui.button("Cancel").clicked() || is_chosen)
        })
    }
}
