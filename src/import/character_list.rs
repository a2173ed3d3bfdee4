//! A list of characters, as players type it or paste it from a spreadsheet.
//!
//! Each line is `Name` or `Name-Realm`, then in any order a realm, a class, a region, a faction and a level. Under a
//! header, only the columns for those are read.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::catalogue::Class;
use crate::journal::{Faction, LEVELS, Region, loose_key};
use crate::model::NewCharacter;
use crate::text::decode;

const MOST_CHARACTERS: usize = 500;
const MOST_BYTES: u64 = 1 << 20;
const NAME_TITLES: [&str; 6] = ["name", "character", "character name", "char", "toon", "alt"];
const OTHER_TITLES: [&str; 6] = ["realm", "server", "class", "region", "faction", "level"];

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum ListError {
    #[error("line {0} has no name")]
    NoName(usize),
    #[error("line {line} has a second {what}, \"{text}\": give each character a line, such as Main-Realm, Paladin")]
    Twice { line: usize, what: &'static str, text: String },
    #[error("line {0} has a number that is no level")]
    Level(usize),
    #[error("the list has more than {MOST_CHARACTERS} characters")]
    TooMany,
    #[error("it can't be read: {0}")]
    Unreadable(String),
    #[error("it is not a list of characters in plain text")]
    NotAList,
}

pub(crate) fn read(path: &Path) -> Result<Vec<NewCharacter>, ListError> {
    let (mut raw, mut bytes) = (Vec::new(), Vec::new());
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut raw))
        .and_then(|_| decode::stream(&raw, io::empty()).read_to_end(&mut bytes))
        .map_err(|error| ListError::Unreadable(error.to_string()))?;
    let (text, _) = decode::text(&bytes);
    if raw.len() as u64 > MOST_BYTES || text.contains('\0') { Err(ListError::NotAList) } else { parse(&text) }
}

pub(crate) fn parse(text: &str) -> Result<Vec<NewCharacter>, ListError> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    let mut rows: Vec<(usize, Vec<&str>)> = (1..)
        .zip(
            lines.map(|line| line.split([',', ';', '\t']).map(|field| field.trim().trim_matches('"').trim()).collect()),
        )
        .collect();
    // Blank lines, and the fences of a list that was copied from a chat.
    rows.retain(|(_, fields)| fields.iter().any(|field| !field.is_empty() && !field.starts_with("```")));
    keep_titled_columns(&mut rows)?;
    if rows.len() > MOST_CHARACTERS {
        return Err(ListError::TooMany);
    }
    rows.iter().map(|(number, fields)| parse_line(*number, fields)).collect()
}

/// If there is a header, leaves the rows below it, each with its name first.
fn keep_titled_columns(rows: &mut Vec<(usize, Vec<&str>)>) -> Result<(), ListError> {
    let places = |fields: &[&str], titles: &[&str]| -> Vec<usize> {
        (0..fields.len()).filter(|place| titles.contains(&loose_key(fields[*place]).as_str())).collect()
    };
    // A character can be called Alt, and can play on a realm called Realm.
    let is_header = |(index, (_, fields)): (usize, &(usize, Vec<&str>))| {
        let is_first_title = index == 0 && !places(fields, &NAME_TITLES[..3]).is_empty();
        is_first_title || !places(fields, &["class", "region"]).is_empty()
    };
    let Some(header) = rows.iter().enumerate().position(is_header) else { return Ok(()) };
    let (line, titles) = &rows[header];
    let name = *places(titles, &NAME_TITLES).first().ok_or(ListError::NoName(*line))?;
    let columns = [vec![name], places(titles, &OTHER_TITLES)].concat();
    let width = titles.len();
    rows.drain(..=header);
    for (_, fields) in rows {
        // Fields past the last title are read as in a list with no header.
        let kept = columns.iter().copied().chain(width..fields.len());
        *fields = kept.map(|place| fields.get(place).copied().unwrap_or_default()).collect();
    }
    Ok(())
}

fn parse_line(line: usize, fields: &[&str]) -> Result<NewCharacter, ListError> {
    // `Main (Paladin)`, but not the realm `Aggra (Português)`.
    let bracketed = fields[0].strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    let (first, class) = bracketed.filter(|(_, class)| Class::named(class).is_some()).unwrap_or((fields[0], ""));
    let (name, realm) = first.split_once(['-', '–']).unwrap_or((first, ""));
    let mut character = NewCharacter { name: name.trim().to_owned(), ..NewCharacter::default() };
    if character.name.is_empty() {
        return Err(ListError::NoName(line));
    }
    for field in [realm.trim(), class].iter().chain(&fields[1..]).filter(|field| !field.is_empty()) {
        let (what, was_there) = match (Class::named(field), Region::named(field)) {
            (Some(class), _) => ("class", character.class.replace(class.name.to_owned()).is_some()),
            (_, Some(region)) => ("region", character.region.replace(region).is_some()),
            _ if let Some(faction) = Faction::named(field) => ("faction", character.faction.replace(faction).is_some()),
            _ if field.bytes().all(|byte| byte.is_ascii_digit()) => {
                let level: u8 =
                    field.parse().ok().filter(|level| LEVELS.contains(level)).ok_or(ListError::Level(line))?;
                ("level", character.level.replace(level).is_some())
            }
            _ => ("realm", character.realm.replace((*field).to_owned()).is_some()),
        };
        if was_there {
            return Err(ListError::Twice { line, what, text: field.chars().take(40).collect() });
        }
    }
    Ok(character)
}

/// The line that [`parse`] reads as this character.
pub(crate) fn line_of(NewCharacter { name, realm, class, region, faction, level, .. }: &NewCharacter) -> String {
    let level: Option<String> = level.map(|level| level.to_string());
    let fields = [
        Some(name.as_str()),
        realm.as_deref(),
        class.as_deref(),
        region.map(Region::label),
        faction.map(Faction::label),
        level.as_deref(),
    ];
    fields.into_iter().flatten().collect::<Vec<&str>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str) -> Vec<String> {
        parse(text).unwrap().iter().map(line_of).collect()
    }

    #[test]
    fn the_ways_that_players_write_a_character_read_alike() {
        for text in [
            "Main-Azjol-Nerub, death knight, eu",
            "\u{feff}Name\tRealm\tClass\tRegion\r\nMain\tAzjol-Nerub\tDEATHKNIGHT\tEU\r\n\t\t\t\r\n",
            "\"Main\";\"EU\";\"Death Knight\";\"Azjol-Nerub\"\r",
            "My alts\n\nClass,Gold,Region,Toon,Server\nDeath\u{a0}Knight,80,EU,Main,Azjol-Nerub\n",
            "Name\nMain-Azjol-Nerub, Death Knight, EU",
            "```\nMain-Azjol-Nerub, Death Knight, EU\n```",
            "\n  Main - Azjol-Nerub (Death Knight), EU,\n",
        ] {
            assert_eq!(lines(text), ["Main, Azjol-Nerub, Death Knight, EU"], "{text:?}");
        }
        assert_eq!(lines("Mage\nÄlt-Aggra (Português)"), ["Mage", "Ält, Aggra (Português)"]);
    }

    #[test]
    fn a_column_of_levels_is_no_realm_and_an_alt_is_no_header() {
        assert_eq!(lines("Name,Level,Faction\nMain,80,horde"), ["Main, Horde, 80"]);
        assert_eq!(parse("Main, 640"), Err(ListError::Level(1)));
        assert_eq!(lines("Alt,Realm\nMain,Realm"), ["Alt, Realm", "Main, Realm"]);
        assert_eq!(parse("Realm,Class\nDraenor,Mage"), Err(ListError::NoName(1)));
    }

    #[test]
    fn excels_unicode_text_is_read() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, Vec::from_iter("\u{feff}Ält\tMage\r\n".encode_utf16().flat_map(u16::to_le_bytes)))
            .unwrap();
        assert_eq!(Vec::from_iter(read(file.path()).unwrap().iter().map(line_of)), ["Ält, Mage"]);
    }

    #[test]
    fn a_line_that_could_be_misread_is_refused_by_its_number() {
        assert!(parse("Main\nOne-Realm, Two-Realm").unwrap_err().to_string().starts_with("line 2 has a second realm"));
        assert_eq!(parse("Main\n\n, Realm"), Err(ListError::NoName(3)));
        assert_eq!(parse(&"Alt\n".repeat(501)), Err(ListError::TooMany));
    }
}
