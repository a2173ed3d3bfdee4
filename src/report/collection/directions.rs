//! How to get an item of the catalogue.

use crate::catalogue::{self, Entry, difficulty};
use crate::journal::Faction;
use crate::model::{Item, Target};
use crate::text::format;

pub(crate) fn wowhead_link(item_id: u32) -> String {
    format!("https://www.wowhead.com/item={item_id}")
}

/// `The Lich King · Icecrown Citadel · weekly · 25 Player (Heroic)`
pub(crate) fn source_facts(entry: &Entry) -> String {
    let lockout: Option<String> = entry.lockout().map(|lockout| {
        let scope: &str = if lockout.account || entry.once_per_account { " for the account" } else { "" };
        format!("{}{scope}", entry.lockout_word())
    });
    joined([
        Some(entry.source_name.clone()),
        Some(entry.place.clone()).filter(|place| !entry.source_name.contains(place)),
        lockout,
        Some(difficulty::names(&entry.difficulties)),
        entry.holiday.clone(),
        entry.requires.as_ref().map(|requires| format!("requires: {requires}")),
    ])
}

/// `Entrance in Icecrown (Northrend) at 53.8, 87.1`. `None` outside an instance.
pub(crate) fn entrance(entry: &Entry) -> Option<String> {
    entrance_of(&entry.place).map(|text| format::sentence(&text))
}

fn entrance_of(place: &str) -> Option<String> {
    let place = catalogue::place(place).filter(|place| place.is_an_instance() && !place.zone.is_empty())?;
    let spot: String = place.entrance().map(|(x, y)| format!(" at {x:.1}, {y:.1}")).unwrap_or_default();
    Some(format!("entrance in {} ({}){spot}", place.zone, place.continent))
}

/// `Normal · requires: no Keepers · entrance in The Storm Peaks (Northrend) at 41.6, 17.8`, for a page that
/// names the boss and its place already. The player's corrections hold. `None` for what is not from the catalogue.
pub(crate) fn short_directions(target: &Target, item: Option<&Item>) -> Option<String> {
    let linked = || target.items.iter().find_map(|item| item.spec.catalogue_id);
    let sources: &[Entry] = catalogue::sources_of(item.map_or_else(linked, |item| item.spec.catalogue_id)?);
    let at_this_target = sources.iter().find(|entry| Some(&entry.source_key) == target.spec.boss.as_ref());
    let entry: &Entry = at_this_target.or(sources.first())?;
    let requires: Option<&str> = item
        .and_then(|item| item.spec.faction.map(Faction::label).or(item.spec.class.as_deref()).or(entry.condition()));
    Some(joined([
        item.map(|item| difficulty::names(&item.spec.difficulties)),
        requires.map(|requires| format!("requires: {requires}")),
        target.spec.place.as_deref().and_then(entrance_of),
    ]))
}

fn joined<const N: usize>(parts: [Option<String>; N]) -> String {
    parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<String>>().join(" · ")
}
