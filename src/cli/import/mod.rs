mod report;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};

use super::console::Opened;
use super::failure::tell;
use super::{Console, Failure};
use crate::app::{Action, LootTableStore, SubmitError};
use crate::import::{
    CharacterTotals, Choices, Column, DateOrder, ImportError, Options, Overlap, Plan, ReadError, Remembered, Row,
    SharedCounts, Unsettled, read_import, wanted_npcs,
};
use crate::journal::{Refusal, loose_key, name_key};

#[derive(Args)]
pub(super) struct Import {
    /// Rarity.lua, BunnyHunter.lua, AllTheThings.lua, a table as CSV, xlsx, xls or ods, a combat log, or what `export all` wrote
    file: PathBuf,
    /// Show what would change, and change nothing
    #[arg(long)]
    pub(super) dry_run: bool,
    /// Link the file's hunts to the catalogue, and mark what it says you own
    #[arg(long)]
    link: bool,
    /// Add the characters that the file names
    #[arg(long)]
    characters: bool,
    /// Which counter these totals are from. One counter's totals count once, and a new name is separate play [default: by the file's place and content]
    #[arg(long, value_name = "NAME")]
    source: Option<String>,
    /// The target of a table that names none, such as a wiki's drop table
    #[arg(long, value_name = "NAME")]
    target: Option<String>,
    /// Take only this item from a table; repeat it for more
    #[arg(long, value_name = "NAME")]
    item: Vec<String>,
    /// The sheet to read from a workbook [default: the one with the most known columns]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// What a table's column means: item, target, rate, kills, running-total, drop, obtained, character, time, date, hours, offset, difficulty or nothing. Repeat it for more; columns of kills add up. It is remembered for these titles
    #[arg(long, value_parser = column, value_name = "TITLE=MEANING")]
    column: Vec<(String, Column)>,
    /// Where a Loot Logger file's kill count starts again, take the kills before that too
    #[arg(long)]
    all_histories: bool,
    /// Leave this target out; repeat it for more
    #[arg(long, value_name = "TARGET")]
    skip: Vec<String>,
    /// How to read a date such as 03/04/2026
    #[arg(long, value_parser = date_order(), ignore_case = true, value_name = "ORDER")]
    dates: Option<DateOrder>,
    /// The year in which a combat log starts, if its lines have none [default: from the file's name or date]
    #[arg(long, value_parser = clap::value_parser!(i32).range(2004..3000))]
    year: Option<i32>,
    /// The answer where kills in the file may be here already: count them once, or add them [default: the likelier]
    #[arg(long, value_parser = overlap(), ignore_case = true, value_name = "ANSWER")]
    overlap: Option<Overlap>,
    /// Where a table of kills meets one that you imported: whether one's last row and the other's first are one kill
    #[arg(long, value_parser = overlap(), ignore_case = true, value_name = "ANSWER")]
    boundary: Option<Overlap>,
    /// Which characters of a drop log share one running total: same (all), separate (none), or names such as
    /// Mira=Zed; repeat it for more. It replaces your earlier answer
    #[arg(long, value_parser = shared_total, value_name = "ANSWER")]
    character_totals: Vec<String>,
    /// The kills that a table no longer has were a mistake: count only what it has now
    #[arg(long)]
    corrected: bool,
    /// The kills that a table no longer has still count, and its new rows are other kills
    #[arg(long, conflicts_with = "corrected")]
    trimmed: bool,
}

fn column(text: &str) -> Result<(String, Column), String> {
    let (title, meaning) = text.rsplit_once('=').ok_or("write the title, = and the meaning, such as Versuche=kills")?;
    let wanted: String = meaning.trim().to_lowercase().replace(['-', '_'], " ");
    match Column::ALL.iter().find(|(_, name)| *name == wanted) {
        Some((column, _)) => Ok((title.trim().to_owned(), *column)),
        None => Err(format!("a column can mean {}", Column::ALL.map(|(_, name)| name.replace(' ', "-")).join(", "))),
    }
}

fn overlap() -> impl TypedValueParser<Value = Overlap> {
    PossibleValuesParser::new(["same", "separate"])
        .map(|name| if name.eq_ignore_ascii_case("same") { Overlap::Same } else { Overlap::Separate })
}

fn shared_total(text: &str) -> Result<String, &'static str> {
    let is_an_answer: bool = text.contains('=') || ["same", "separate"].contains(&&*text.to_lowercase());
    is_an_answer.then(|| text.to_owned()).ok_or("write same, separate, or names with = between them")
}

fn character_totals(answers: &[String]) -> Option<CharacterTotals> {
    let mut groups: Vec<Vec<String>> = Vec::new();
    for answer in answers {
        match &*answer.to_lowercase() {
            "same" => return Some(CharacterTotals::AllOne),
            "separate" => {}
            _ => groups.push(answer.split('=').map(str::to_owned).collect()),
        }
    }
    (!answers.is_empty()).then_some(CharacterTotals::Groups(groups))
}

fn flags_for(counts: &SharedCounts, groups: &[Vec<String>]) -> String {
    let mut answers: Vec<String> = Vec::new();
    for group in groups {
        let names: Vec<String> = group.iter().map(|key| counts.spelling(key)).collect();
        answers.push(if names.len() == counts.names.len() {
            "same".into()
        } else {
            format!("\"{}\"", names.join("="))
        });
    }
    answers.extend(groups.is_empty().then(|| "separate".to_owned()));
    format!("--character-totals {}", answers.join(" --character-totals "))
}

fn date_order() -> impl TypedValueParser<Value = DateOrder> {
    PossibleValuesParser::new(["day-first", "month-first"])
        .map(|name| if name.eq_ignore_ascii_case("day-first") { DateOrder::DayFirst } else { DateOrder::MonthFirst })
}

impl Import {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        let style = ProgressStyle::with_template("Reading {wide_bar} {bytes} of {total_bytes}. Ctrl+C cancels.");
        // Draws only on a terminal.
        let bar = ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let is_saved = cancel_on_interrupt(bar.clone());
        let mut opened = console.open();
        let import = Arc::new(self.read(&opened, Remembered::load(&console.folder), &bar)?);
        let plan = import.plan(&opened.app.ledger(), opened.app.now());
        let plan = plan.map_err(|cause| ReadError::Content { name: import.name.clone(), cause })?;
        let plan = plan.with_loot_tables(&import.loot_tables, &console.folder);
        if let Some(unsettled) = &plan.unsettled {
            let answers: String = match unsettled {
                Unsettled::Source(source) => format!(
                    "If they are the same, use --source \"{}\". If they are separate, use --source \"{}\"",
                    source.counters[0], source.own_name
                ),
                Unsettled::MovedRows => "If it was, use --corrected. If not, use --trimmed".to_owned(),
                Unsettled::SharedCount(_) => {
                    let counts: &SharedCounts = &plan.shared_counts;
                    let [yes, no] = [&counts.yes, &counts.no].map(|groups| flags_for(counts, groups));
                    let some: &str =
                        if counts.names.len() > 2 { ". If others do, write their names with = between" } else { "" };
                    format!("If so, use {yes}. If not, use {no}{some}")
                }
                Unsettled::Row { .. } => "If it is, use --boundary same. If not, use --boundary separate".to_owned(),
            };
            return Err(Failure::BadInput(format!("{}: {unsettled}. {answers}", import.name)));
        }
        let choices = self.choices(&plan)?;

        let mut is_saved = is_saved.lock().unwrap_or_else(PoisonError::into_inner);
        if !self.dry_run && !plan.loot_tables.is_empty() {
            LootTableStore::add(&console.folder, &import.loot_tables)
                .map_err(|error| Failure::Other(error.to_string()))?;
            *is_saved = true;
        }
        if !self.dry_run && plan.has_news(&choices) {
            match opened.app.submit(Action::Import(Arc::clone(&import), choices.clone())) {
                Ok(_) => {
                    *is_saved = true;
                    // The window watches a save that was imported. Without this it only offers nothing at the next logout.
                    if import.save_path().is_some() {
                        let _ = opened.app.change_settings(|_| ());
                    }
                }
                // Another program imported it in the meantime.
                Err(SubmitError::Refused(Refusal::NoChange)) => {}
                Err(error) => return Err(error.into()),
            }
        }
        if let Some(columns) = plan.remarks.columns.as_ref().filter(|_| !self.dry_run)
            && let Err(error) = columns.remember(&console.folder)
        {
            tell("warning", &format!("the columns are not remembered: {error}"));
        }
        let report = self.report(&import.name, &plan, &choices, *is_saved);
        match console.print(&report, || report.lines(&plan, &choices)) {
            Err(Failure::Other(cause)) if report.saved => tell("warning", &format!("saved, but {cause}")),
            printed => printed?,
        }
        if report.saved {
            opened.after_saving();
        }
        Ok(())
    }

    fn read(
        &self,
        opened: &Opened,
        remembered: Remembered,
        bar: &ProgressBar,
    ) -> Result<crate::import::Import, ReadError> {
        let options = Options {
            source: self.source.clone(),
            target: self.target.clone(),
            items: self.item.clone(),
            sheet: self.sheet.clone(),
            dates: self.dates,
            year: self.year,
            links: self.link,
            overlap: self.overlap,
            boundary: self.boundary,
            character_totals: character_totals(&self.character_totals),
            is_corrected: (self.corrected || self.trimmed).then_some(self.corrected),
            columns: self.column.clone(),
            remembered,
            all_histories: self.all_histories,
        };
        let npcs = wanted_npcs(opened.app.ledger().state());
        let import = read_import(&self.file, &options, &npcs, &|done, size| {
            if bar.elapsed() > Duration::from_millis(200) {
                bar.set_length(size);
                bar.set_position(done);
            }
            ControlFlow::Continue(())
        });
        bar.finish_and_clear();
        import
    }

    fn choices(&self, plan: &Plan) -> Result<Choices, Failure> {
        if !self.skip.is_empty() && !plan.has_optional_rows() {
            return Err(Failure::bad_input("an export is merged whole: leave out --skip"));
        }
        if self.link && !plan.has_optional_rows() {
            return Err(Failure::bad_input(
                "an export is merged as it is: leave out --link, and run `lootluck link` after",
            ));
        }
        let key_of_row = |name: &String| {
            let by = |key: fn(&str) -> String| plan.rows.iter().find(|row| key(&row.target) == key(name));
            let missing = || Failure::BadInput(format!("--skip: the file has nothing for a target named \"{name}\""));
            let by_the_files_name =
                || plan.rows.iter().find(|row| row.names.iter().any(|own| loose_key(own) == loose_key(name)));
            by(name_key).or_else(|| by(loose_key)).or_else(by_the_files_name).map(Row::key).ok_or_else(missing)
        };
        Ok(Choices {
            left_out: self.skip.iter().map(key_of_row).collect::<Result<_, _>>()?,
            characters: if self.characters { plan.setup.characters_where(|one| one.is_named) } else { Vec::new() },
            ..Choices::default()
        })
    }
}

/// Ctrl+C ends the program, but never while the lock is held or once it holds `true`: so an import
/// is not cut off in the middle of its write.
fn cancel_on_interrupt(bar: ProgressBar) -> Arc<Mutex<bool>> {
    let is_saved = Arc::new(Mutex::new(false));
    let seen = Arc::clone(&is_saved);
    // Without a handler Ctrl+C still ends the program, only without a word.
    let _ = ctrlc::set_handler(move || {
        let is_saved = seen.lock().unwrap_or_else(PoisonError::into_inner);
        if !*is_saved {
            bar.suspend(|| {
                tell("error", &ReadError::Cancelled.to_string());
                std::process::exit(1)
            });
        }
    });
    is_saved
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Content { cause: ImportError::DateOrder { .. }, .. } => {
                Self::BadInput(format!("{error}: say which with --dates day-first or --dates month-first"))
            }
            ReadError::Content { cause: ImportError::NoTarget, .. } => {
                Self::BadInput(format!("{error}: name it with --target"))
            }
            ReadError::Content { cause: ImportError::Columns { .. }, .. } => Self::BadInput(format!(
                "{error}. Say what a column means with --column TITLE=MEANING, such as kills, running-total, drop, item or nothing"
            )),
            ReadError::Cancelled => Self::Other(error.to_string()),
            _ => Self::bad_input(error),
        }
    }
}
