//! The table of kills that `export kills --format json` writes: an array of objects.

use serde::Deserialize;

use super::value::Value;
use super::workbook::Sheet;

#[derive(Deserialize)]
struct Kill {
    target: String,
    time: String,
    count: u32,
    character: Option<String>,
    difficulty: Option<u16>,
}

/// `None` if it is other JSON. The header is row 0, so that each row has the number of its object.
pub(super) fn sheet(bytes: &[u8]) -> Option<Sheet> {
    let kills: Vec<Kill> = serde_json::from_slice(bytes).ok()?;
    let header = ["target", "time", "count", "character", "difficulty"].map(Value::text).to_vec();
    let rows = kills.into_iter().map(|Kill { target, time, count, character, difficulty }| {
        let character = character.map_or(Value::EMPTY, Value::Text);
        let difficulty = difficulty.map_or(Value::EMPTY, |id| Value::Number(id.into()));
        vec![Value::Text(target), Value::Text(time), Value::Number(count.into()), character, difficulty]
    });
    let rows = (0..).zip(std::iter::once(header).chain(rows)).collect();
    Some(Sheet { name: super::grid::EXPORTED_SHEET.to_owned(), is_visible: true, rows })
}
