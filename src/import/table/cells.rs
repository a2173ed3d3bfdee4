//! Names, counts and durations in a table's cells.

use unicode_normalization::UnicodeNormalization;

use super::value::Value;
use crate::import::error::excerpt;
use crate::import::record;
use crate::journal::name_key;
use crate::odds::{DecimalMark, parse_count, parse_decimal};

/// With full-width digits and special spaces as their ordinary forms.
pub(super) fn plain(cell: &str) -> String {
    if cell.is_ascii() { cell.to_owned() } else { cell.nfkc().collect() }
}

/// `None` for an empty cell.
pub(super) fn name(kind: &'static str, name: &str) -> Result<Option<String>, String> {
    (!name.is_empty()).then(|| record::name(kind, &name.nfc().collect::<String>())).transpose()
}

pub(super) fn is_blank(cell: &str) -> bool {
    matches!(cell.to_lowercase().as_str(), "" | "-" | "–" | "—" | "n/a")
}

pub(super) fn is_total(name: &str) -> bool {
    matches!(
        name_key(name).trim_end_matches(':'),
        "total" | "totals" | "subtotal" | "grand total" | "average" | "sum" | "summe" | "gesamt" | "insgesamt"
    )
}

/// `None` for what is neither a yes nor a no.
pub(super) fn is_yes(cell: &str) -> Option<bool> {
    const YES: &str = "yes|y|x|true|1|✓|✔|✅|☑|got|got it|done|obtained|collected|owned|ja|wahr|oui|vrai|si|sí|sim";
    const NO: &str = "no|n|false|0|✗|✘|❌|☐|not yet|none|nothing|missing|dry|no drop|no luck|nope|nil|nein|nichts|falsch|non|faux|não";
    let word: String = cell.trim_end_matches(['!', '\u{fe0f}']).to_lowercase();
    if YES.split('|').any(|yes| yes == word) {
        return Some(true);
    }
    (is_blank(cell) || NO.split('|').any(|no| no == word)).then_some(false)
}

/// `1.204` and `1,204` are 1204. So are `1204.0`, `1.204E+03`, `1204+` and `~1204`.
pub(super) fn count(cell: &Value) -> Result<Option<u64>, String> {
    let count = match cell {
        Value::Text(text) if is_blank(text) => return Ok(None),
        Value::Text(text) => written_count(text),
        // A formula's result can be off in its last digits.
        Value::Number(number) if (number - number.round()).abs() < 1e-9 => record::whole_kills(*number),
        _ => None,
    };
    count.map(Some).ok_or_else(|| format!("\"{}\" is not a whole number of kills", excerpt(&cell.to_string())))
}

fn written_count(cell: &str) -> Option<u64> {
    let text: String = plain(cell).trim_start_matches(['~', '≈']).trim_end_matches('+').trim().to_owned();
    let without_zero_fraction = || match text.rsplit_once(['.', ',']) {
        Some((whole, "0" | "00")) => parse_count(whole),
        _ => None,
    };
    let from_exponent = || {
        let number = parse_decimal(&text, 0).filter(|number| text.contains(['e', 'E']) && number.fract() == 0.0);
        record::whole_kills(number?)
    };
    parse_count(&text).or_else(without_zero_fraction).or_else(from_exponent)
}

/// `12.5`, `12,5 h`, `12:30`, `12h 30m`. `mark` is the table's decimal mark, if it is known.
pub(super) fn farm_millis(value: &Value, header_says_hours: bool, mark: Option<DecimalMark>) -> Result<u64, String> {
    let mark = if let Value::Number(_) = value { Some(DecimalMark::Point) } else { mark };
    let cell = &value.to_string();
    if let Value::Date(_) = value {
        return Err("the spreadsheet has turned its farm time into a date".to_owned());
    } else if is_blank(cell) {
        return Ok(0);
    }
    let text = plain(cell).to_lowercase();
    let refuse = |cause: &str| format!("the farm time \"{}\" {cause}", excerpt(cell));
    let hours = match text.strip_suffix("hours").or_else(|| text.strip_suffix("hrs")).or_else(|| text.strip_suffix('h'))
    {
        Some(number) => number.trim(),
        None if text.contains([':', 'h', 'm']) => {
            return clock_seconds(&text).and_then(record::millis).ok_or_else(|| refuse("is not a duration"));
        }
        None if header_says_hours => &text,
        None => return Err(refuse("has no unit: put \"hours\" in the column's header")),
    };
    let is_doubtful = hours.matches(['.', ',']).count() == 1 && parse_count(hours).is_some();
    let mark = match DecimalMark::shown_by([hours]).or(mark) {
        None if is_doubtful => return Err(refuse("could be thousands or a fraction: write it without three decimals")),
        mark => mark.map_or('.', DecimalMark::symbol),
    };
    let (whole, fraction) = hours.split_once(mark).unwrap_or((hours, ""));
    let whole = parse_count(whole).map_or_else(|| whole.to_owned(), |whole| whole.to_string());
    let number = parse_decimal(&if fraction.is_empty() { whole } else { format!("{whole}.{fraction}") }, 0);
    number.and_then(|hours| record::millis(hours * 3600.0)).ok_or_else(|| refuse("is not a number of hours"))
}

/// `12:30`, `12:30:15`, `12h 30m` or `45 min`.
fn clock_seconds(text: &str) -> Option<f64> {
    let minutes = text.strip_suffix("min").or_else(|| text.strip_suffix('m'));
    let parts: Vec<&str> = match minutes {
        Some(minutes) => minutes.split_once('h').map_or_else(|| vec!["0", minutes], |(hours, rest)| vec![hours, rest]),
        None => text.split([':', 'h']).collect(),
    };
    let is_sixty_or_more = |part: &&str| part.trim().parse::<u32>().is_ok_and(|number| number >= 60);
    if text.contains(':') && parts.iter().skip(1).any(is_sixty_or_more) {
        return None;
    }
    let seconds = parts
        .iter()
        .zip([3600.0, 60.0, 1.0])
        .map(|(part, unit)| Some(f64::from(part.trim().parse::<u32>().ok()?) * unit));
    seconds.sum::<Option<f64>>().filter(|_| parts.len() <= 3)
}
