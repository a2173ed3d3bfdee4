//! The interface number of the installed game. The game loads no addon whose manifest has an older one.

use std::path::Path;

use crate::text::decode;

/// Battle.net's list comes first: it changes with a patch, and the game's settings only once that has been played.
pub(super) fn interface(edition: &Path) -> Option<u32> {
    in_build_info(edition).or_else(|| in_settings(edition))
}

fn in_settings(edition: &Path) -> Option<u32> {
    let settings: String = text_of(&edition.join("WTF/Config.wtf"))?;
    let value: &str = settings.lines().find_map(|line| line.strip_prefix("SET lastAddonVersion"))?;
    value.trim().trim_matches('"').parse().ok()
}

/// `.flavor.info` names the edition's product. `.build.info` has a row for each, under headings such as
/// `Version!STRING:0`.
fn in_build_info(edition: &Path) -> Option<u32> {
    let flavor: String = text_of(&edition.join(".flavor.info"))?;
    let product: &str = flavor.lines().nth(1)?.trim();
    let table: String = text_of(&edition.parent()?.join(".build.info"))?;
    let mut rows = table.lines().map(|line| line.split('|').collect::<Vec<&str>>());
    let headings: Vec<&str> = rows.next()?;
    let column = |name: &str| headings.iter().position(|heading| heading.split('!').next() == Some(name));
    let (products, versions, active) = (column("Product")?, column("Version")?, column("Active"));
    let is_active = |row: &Vec<&str>| active.is_none_or(|active| row.get(active) != Some(&"0"));
    let row: Vec<&str> = rows.find(|row| row.get(products) == Some(&product) && is_active(row))?;
    number_of(row.get(versions)?)
}

/// 120100 for `12.1.0.65000`.
fn number_of(version: &str) -> Option<u32> {
    let mut parts = version.split('.').map(|part| part.parse::<u8>().ok().map(u32::from));
    Some(parts.next()?? * 10_000 + parts.next()?? * 100 + parts.next()??)
}

fn text_of(path: &Path) -> Option<String> {
    Some(decode::text(&std::fs::read(path).ok()?).0.into_owned())
}
