//! The names of targets, items and characters.

use unicode_normalization::UnicodeNormalization;

use super::Refusal;

const MAX_NAME_CHARS: usize = 200;

/// The name as it is stored: without outer spaces, and within the limit.
pub(crate) fn clean_name(kind: &'static str, typed: &str) -> Result<String, Refusal> {
    let name = typed.trim();
    match name.chars().count() {
        0 => Err(Refusal::EmptyName(kind)),
        length if length > MAX_NAME_CHARS => Err(Refusal::LongName { kind, length, limit: MAX_NAME_CHARS }),
        _ => Ok(name.to_owned()),
    }
}

/// Equal for names that differ only in letter case, outer spaces or how an accent is encoded.
pub(crate) fn name_key(name: &str) -> String {
    let name = name.trim();
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    // Going through capitals makes "Straße" meet "STRASSE".
    name.to_lowercase().to_uppercase().to_lowercase().nfc().collect()
}

/// Finds a thing by name, or refuses with the likeliest name meant.
pub(super) fn find_named<'a, T>(
    kind: &'static str,
    typed: &str,
    things: impl Iterator<Item = &'a T> + Clone,
    name_of: impl Fn(&T) -> &str,
) -> Result<&'a T, Refusal> {
    let key = name_key(&clean_name(kind, typed)?);
    things.clone().find(|thing| name_key(name_of(thing)) == key).ok_or_else(|| {
        let likeness = |name: &str| {
            let name = name_key(name);
            strsim::jaro_winkler(&name, &key) + f64::from(u8::from(name.contains(&key)))
        };
        let closest = things.map(&name_of).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        Refusal::UnknownName { kind, typed: typed.trim().to_owned(), closest: closest.map(str::to_owned) }
    })
}
