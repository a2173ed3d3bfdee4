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

/// Also equal for names that differ in the shape of quotes, in spacing, in the width of letters or by a full stop at
/// the end, as typed and pasted ones do. It only finds things: two that the player has under such names stay apart.
pub(crate) fn loose_key(name: &str) -> String {
    let key = name_key(name).replace(['’', '‘', 'ʼ', '´', '`', '′'], "'").replace(['“', '”', '„'], "\"");
    let key = key.replace(['\u{200b}', '\u{feff}', '\u{ad}', '\u{2060}'], "");
    let key: String = if key.is_ascii() { key } else { key.nfkc().collect() };
    let key: &str = key.strip_suffix('.').filter(|rest| rest.ends_with(char::is_alphanumeric)).unwrap_or(&key);
    key.split_whitespace().collect::<Vec<&str>>().join(" ")
}

/// Finds a thing by name, or refuses with the likeliest name meant.
pub(crate) fn find_named<'a, T>(
    kind: &'static str,
    typed: &str,
    things: impl Iterator<Item = &'a T> + Clone,
    name_of: impl Fn(&T) -> &str,
) -> Result<&'a T, Refusal> {
    let typed = clean_name(kind, typed)?;
    let by_key = |key_of: fn(&str) -> String| {
        let key = key_of(&typed);
        things.clone().find(|thing| key_of(name_of(thing)) == key)
    };
    by_key(name_key)
        .or_else(|| by_key(loose_key))
        .ok_or_else(|| unknown_name(kind, &typed, things.clone().map(&name_of)))
}

pub(crate) fn unknown_name<'a>(kind: &'static str, typed: &str, names: impl Iterator<Item = &'a str>) -> Refusal {
    let key = name_key(typed);
    let likeness = |name: &str| {
        let name = name_key(name);
        strsim::jaro_winkler(&name, &key) + f64::from(u8::from(name.contains(&key)))
    };
    let closest = names.map(|name| (likeness(name), name)).max_by(|one, other| one.0.total_cmp(&other.0));
    Refusal::UnknownName { kind, typed: typed.trim().to_owned(), closest: closest.map(|(_, name)| name.to_owned()) }
}

/// For a target or an item that a record names, and no line defines.
pub(crate) fn stand_in_name(kind: &str, id: super::Id) -> String {
    format!("Recovered {kind} {:.6}", id.to_string())
}

#[cfg(test)]
mod tests {
    #[test]
    fn full_width_letters_find_the_plain_name() {
        assert_eq!(super::loose_key("Ａｌ＇ａｒ"), "al'ar");
    }

    #[test]
    fn a_full_stop_at_the_end_is_no_part_of_a_name() {
        assert_eq!(["Anzu.", "Mr. Smite", "Wait...", "."].map(super::loose_key), ["anzu", "mr. smite", "wait...", "."]);
    }
}
