use std::io::{self, IsTerminal};
use std::path::PathBuf;

use chrono::NaiveDate;
use clap::{Args, ValueEnum};

use super::failure::tell;
use super::{Console, Failure};
use crate::app::{LootTableStore, save_file};
use crate::report::export::{self, Days, Filter};
use crate::text::csv;
use crate::time::local;

#[derive(Args)]
pub(super) struct Export {
    #[arg(value_enum, ignore_case = true)]
    table: Subject,
    /// [default: json or xlsx if --output ends so, json with --json and no --output, else csv]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// What stands between the cells of CSV [default: comma]
    #[arg(long, value_enum, ignore_case = true)]
    separator: Option<Separator>,
    /// Only this target's rows
    #[arg(long)]
    target: Option<String>,
    /// Only rows from this day on: 2026-03-01
    #[arg(long, value_name = "DATE", value_parser = local::parse_day)]
    from: Option<NaiveDate>,
    /// Only rows up to the end of this day
    #[arg(long, value_name = "DATE", value_parser = local::parse_day)]
    to: Option<NaiveDate>,
    /// [default: standard output]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Subject {
    /// One row a session
    Sessions,
    /// One row a drop
    Drops,
    /// One row for each entry of kills that has a date
    Kills,
    /// One row for each day played
    Days,
    /// Everything as JSON, for `import` on another PC; as xlsx, the four tables in one workbook
    All,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Csv,
    Json,
    /// An Excel workbook
    Xlsx,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Separator {
    Comma,
    /// With decimal commas
    Semicolon,
    Tab,
}

impl Export {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        let format = self.format(console)?;
        let days = Days::new(self.from, self.to).map_err(Failure::BadInput)?;
        let subject = match self.table {
            Subject::Sessions => export::Subject::Sessions,
            Subject::Drops => export::Subject::Drops,
            Subject::Kills => export::Subject::Kills,
            Subject::Days => export::Subject::Days,
            Subject::All if format == export::Format::Xlsx => export::Subject::Tables,
            Subject::All if self.target.is_some() => {
                return Err(Failure::bad_input("`export all` holds every target: leave out --target"));
            }
            Subject::All if !days.is_all_time() => {
                return Err(Failure::bad_input("`export all` holds every day: leave out --from and --to"));
            }
            Subject::All => export::Subject::All,
        };
        let app = console.open_readable()?.app;
        let ledger = app.ledger();
        let target = self.target.map(|name| ledger.state().target_named(&name)).transpose()?;
        let tables = LootTableStore::read(&console.folder);
        for error in tables.unreadable.iter().filter(|_| subject == export::Subject::All) {
            tell("warning", &format!("{error}; the export lacks that table"));
        }
        let mut export = export::Export::new(&ledger, subject, format, Filter { target, days }, &tables.documents())
            .map_err(|error| Failure::Other(error.to_string()))?;
        if subject == export::Subject::Tables {
            tell("note", "a workbook holds sessions, drops, kills and days; only JSON holds the whole history");
        } else if subject == export::Subject::All && self.format == Some(Format::Csv) {
            tell("note", "`export all` is always JSON, or a workbook with --format xlsx");
        }

        let Some(path) = self.output else {
            match &mut export {
                _ if !io::stdout().is_terminal() => {}
                export::Export::Workbook(_) => return Err(Failure::bad_input("a workbook needs a file: add --output")),
                export::Export::Csv(table, _) => table.remove_control_characters(),
                _ => {}
            }
            return console.stream(|out| export.write_stream(out));
        };
        save_file(app.store.folder(), &path, |file| export.write_file(file)).map_err(Failure::of_chosen_file)?;
        console.print(&serde_json::json!({ "file": path.to_string_lossy() }), || {
            vec![format!("Wrote {}.", path.display())]
        })
    }

    fn format(&self, console: &Console) -> Result<export::Format, Failure> {
        let json_on_stdout = console.json && self.output.is_none();
        let extension = self.output.as_ref().and_then(|path| path.extension()?.to_str());
        let implied = extension.and_then(|extension| Format::from_str(extension, true).ok());
        let format = match self.format.or(implied).unwrap_or(if json_on_stdout { Format::Json } else { Format::Csv }) {
            Format::Csv if self.table == Subject::All => Format::Json,
            format => format,
        };
        match (format, self.separator) {
            (Format::Csv | Format::Xlsx, _) if json_on_stdout => {
                Err(Failure::bad_input("--json and --format both claim standard output: leave one out"))
            }
            (Format::Csv, None | Some(Separator::Comma)) => Ok(export::Format::Csv(csv::Separator::Comma)),
            (Format::Csv, Some(Separator::Semicolon)) => Ok(export::Format::Csv(csv::Separator::Semicolon)),
            (Format::Csv, Some(Separator::Tab)) => Ok(export::Format::Csv(csv::Separator::Tab)),
            (_, Some(_)) => Err(Failure::bad_input("only CSV has a separator: leave out --separator")),
            (Format::Json, None) => Ok(export::Format::Json),
            (Format::Xlsx, None) => Ok(export::Format::Xlsx),
        }
    }
}
