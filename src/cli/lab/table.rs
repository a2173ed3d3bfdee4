use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde::Serialize;

use super::list;
use super::output::{Output, grid_lines, with_progress};
use crate::app::{LootTableStore, SaveTableError, SavedTable};
use crate::cli::failure::tell;
use crate::cli::{Console, Failure, values};
use crate::journal::loose_key;
use crate::lab::fresh_seed;
use crate::lab::table::{LootItem, LootTable, Prevention, parse_weight};
use crate::report::lab::loot::TestRun;

#[derive(Args)]
pub(super) struct Table {
    /// The items' weights: 50,30,20
    #[arg(long, value_delimiter = ',', value_parser = weight, allow_hyphen_values = true, required_unless_present = "saved")]
    weights: Vec<f64>,
    /// In place of --weights, a saved table
    #[arg(long, value_name = "NAME", conflicts_with = "weights")]
    saved: Option<String>,
    /// Switch an item off, counting from 1; repeat it for more
    #[arg(long, value_name = "I", value_delimiter = ',', allow_negative_numbers = true)]
    disable: Vec<usize>,
    /// What to do when a pick would repeat the last one [default: none, or the saved table's]
    #[arg(long, value_name = "M", value_parser = preventions(), ignore_case = true)]
    prevent: Option<Prevention>,
    /// The passes of shuffle, from 1 to 5 [default: 3]
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    iterations: Option<u64>,
    /// How many picks to make, up to 1,000,000,000
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true, required_unless_present_any = ["save", "delete"])]
    picks: Option<u64>,
    /// Repeats an earlier run [default: a new one]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Also list the picks, up to 10,000,000
    #[arg(long)]
    list: bool,
    /// Save the table under this name, in place of any that has it, and make no picks
    #[arg(long, value_name = "NAME", conflicts_with_all = ["picks", "seed", "list"])]
    save: Option<String>,
    /// Delete the --saved table, and make no picks
    #[arg(long, conflicts_with_all = ["weights", "picks", "seed", "list", "save"])]
    delete: bool,
}

fn weight(text: &str) -> Result<f64, String> {
    parse_weight(list::entry(text, "weights")?)
        .ok_or_else(|| "a weight is a number from 0 up, as in 50,30,2.5".to_owned())
}

fn preventions() -> impl TypedValueParser<Value = Prevention> {
    let values = Prevention::ALL.map(|way| PossibleValue::new(way.name()).help(way.explanation()));
    PossibleValuesParser::new(values).try_map(|name| {
        Prevention::ALL.into_iter().find(|way| name.eq_ignore_ascii_case(way.name())).ok_or("no such method")
    })
}

#[derive(Serialize)]
struct Document<'a> {
    seed: u64,
    designed: &'a [f64],
    expected: &'a [f64],
    counts: &'a [u64],
    repeats: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    picks: Option<&'a [u16]>,
}

impl Table {
    pub(super) fn run(self, output: &Output) -> Result<(), Failure> {
        output.refuse_in_csv("--list", self.list)?;
        let Some(picks) = self.picks else { return self.change_saved(output.console) };
        let (table, seed) = (self.table(output.console)?, self.seed.unwrap_or_else(fresh_seed));
        let run = with_progress(|progress| TestRun::new(table, picks, seed, self.list, progress))
            .map_err(Failure::bad_input)?;
        let picks: Vec<u16> = run.rolled.picks.iter().map(|pick| pick + 1).collect();
        let document = Document {
            seed,
            designed: &run.shares.designed,
            expected: &run.shares.expected,
            counts: &run.rolled.counts,
            repeats: run.rolled.repeats,
            picks: self.list.then_some(&picks),
        };
        let lines = || {
            let listed = picks.chunks(25).map(|picks| picks.iter().map(u16::to_string).collect::<Vec<_>>().join(" "));
            grid_lines(&run.grid()).into_iter().chain([run.sentence()]).chain(listed).collect()
        };
        output.print(&document, || run.table(), lines)
    }

    fn change_saved(&self, console: &Console) -> Result<(), Failure> {
        let message = if let Some(name) = &self.save {
            let table = self.table(console)?;
            table.check().map_err(Failure::bad_input)?;
            LootTableStore::save(&console.folder, name, &table).map_err(|error| match error {
                SaveTableError::Name(refusal) => Failure::from(refusal),
                SaveTableError::File(error) => error.into(),
            })?;
            format!("Saved the table {}.", name.trim())
        } else {
            let saved = saved_table(console, self.saved.as_deref().unwrap_or_default())?;
            saved.delete()?;
            format!("Deleted the table {}.", saved.name)
        };
        console.print(&serde_json::json!({ "message": message }), || vec![message.clone()])
    }

    fn table(&self, console: &Console) -> Result<LootTable, Failure> {
        let mut table = match &self.saved {
            Some(name) => saved_table(console, name)?.table,
            None => LootTable::new(self.weights.iter().map(|weight| LootItem::new("", *weight))),
        };
        table.prevention = self.prevent.unwrap_or(table.prevention);
        table.passes = self.iterations.map_or(table.passes, |passes| passes.try_into().unwrap_or(u8::MAX));
        let items = table.items.len();
        for number in &self.disable {
            let item = number.checked_sub(1).and_then(|index| table.items.get_mut(index));
            let unknown =
                || Failure::BadInput(format!("there is no item {number} to disable: they count from 1 to {items}"));
            item.ok_or_else(unknown)?.enabled = false;
        }
        Ok(table)
    }
}

fn saved_table(console: &Console, name: &str) -> Result<SavedTable, Failure> {
    let table_store = LootTableStore::read(&console.folder);
    table_store.unreadable.iter().for_each(|error| tell("warning", &error.to_string()));
    let alike = || table_store.tables.iter().find(|saved| loose_key(&saved.name) == loose_key(name));
    table_store.named(name).or_else(alike).cloned().ok_or_else(|| {
        let names: Vec<&str> = table_store.tables.iter().map(|saved| saved.name.as_str()).collect();
        let others = if names.is_empty() { "none".to_owned() } else { names.join("; ") };
        Failure::BadInput(format!("no table is saved as \"{name}\" (saved: {others})"))
    })
}
