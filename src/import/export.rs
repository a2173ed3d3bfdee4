//! The document that `export all` writes.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::error::ImportError;
use super::input::Input;
use super::record::{Format, Import};
use crate::journal::{FORMAT_VERSION, Refusal, Transaction, clean_name};
use crate::migrate;
use crate::store::NamedTable;

#[derive(Deserialize)]
struct Envelope {
    format: String,
    v: u32,
}

#[derive(Deserialize)]
struct Document<Action> {
    actions: Vec<Action>,
    #[serde(default)]
    tables: Vec<Box<RawValue>>,
}

pub(super) fn recognises(head: &[u8]) -> bool {
    matches!(head, [b'{' | b'[', rest @ ..] if matches!(rest.trim_ascii_start(), [] | [b'"' | b'{' | b'}' | b']', ..]))
}

pub(super) fn read(bytes: &[u8], _: &Input, import: &mut Import) -> Result<(), ImportError> {
    let version = match serde_json::from_slice::<Envelope>(bytes) {
        Ok(Envelope { format, v }) if format == "lootluck" && v > FORMAT_VERSION => {
            return Err(ImportError::whole(format!("a newer lootluck wrote it, in format {v}: update first")));
        }
        Ok(Envelope { format, v }) if format == "lootluck" => v,
        Err(error) if !error.is_data() => return Err(broken(&error)),
        _ => return Err(ImportError::whole("it is JSON, but not what `lootluck export all` writes")),
    };
    let (transactions, tables) = match version {
        FORMAT_VERSION => document(bytes, Ok)?,
        _ => document(bytes, migrate::Line::into_action)?,
    };
    for (number, text) in (1..).zip(tables) {
        let table = NamedTable::parse(text.get()).map_err(|error| error.to_string());
        match table
            .and_then(|table| clean_name("table", &table.name).map(|_| table).map_err(|refusal| refusal.to_string()))
        {
            Ok(table) => import.loot_tables.push(table),
            Err(cause) => import.remarks.notes.push(format!("Loot table {number} is left out: {cause}.")),
        }
    }
    (import.format, import.transactions) = (Format { key: "export", label: "lootluck export" }, Some(transactions));
    Ok(())
}

/// Its actions and its loot tables. Later actions build on earlier ones, so none can be skipped.
fn document<Action: DeserializeOwned>(
    bytes: &[u8],
    convert: fn(Action) -> Result<Transaction, Refusal>,
) -> Result<(Vec<Transaction>, Vec<Box<RawValue>>), ImportError> {
    let Document { actions, tables } = serde_json::from_slice(bytes).map_err(|error| broken(&error))?;
    let mut transactions: Vec<Transaction> = Vec::new();
    for (number, action) in (1..).zip(actions) {
        let refuse = |cause: &dyn ToString| ImportError::whole(format!("action {number}: {}", cause.to_string()));
        let transaction = convert(action).map_err(|refusal| refuse(&refusal))?;
        migrate::check(&transaction).map_err(|refusal| refuse(&refusal))?;
        if transaction.brought.is_some() {
            return Err(refuse(&"an export holds no merges"));
        }
        transactions.push(transaction);
    }
    Ok((transactions, tables))
}

fn broken(error: &serde_json::Error) -> ImportError {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    let cause = if error.is_eof() { "the file is cut off" } else { cause };
    ImportError::at(error.line() as u64, format!("{cause}, at column {}", error.column()))
}
