//! Where things are: instances, zones and their entrances.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::data::rows;

#[derive(Debug, Deserialize)]
pub(crate) struct Place {
    #[serde(rename = "place")]
    pub name: String,
    /// `raid`, `dungeon`, `zone`, `continent` or `other`.
    kind: String,
    /// Empty where it has none, like `zone`.
    pub continent: String,
    /// The zone that holds an instance's entrance.
    pub zone: String,
    /// The lowest level that can enter.
    #[serde(rename = "min_level")]
    pub level: Option<u8>,
    /// An instance's id in the combat log.
    pub instance_map_id: Option<u32>,
    entrance_x: Option<f32>,
    entrance_y: Option<f32>,
    /// Its place on a short way round the world. Lower comes first.
    pub planner_order: Option<u32>,
    pub bosses: Option<u32>,
}

pub(crate) fn places() -> &'static [Place] {
    static PLACES: LazyLock<Vec<Place>> = LazyLock::new(|| rows(include_str!("../../assets/catalogue/places.csv")));
    &PLACES
}

/// For several places, as in `Korthia / The Maw`, this is the first.
pub(crate) fn place(name: &str) -> Option<&'static Place> {
    static BY_NAME: LazyLock<FxHashMap<&str, &Place>> =
        LazyLock::new(|| places().iter().map(|place| (place.name.as_str(), place)).collect());
    name.split(" / ").find_map(|part| BY_NAME.get(part).copied())
}

impl Place {
    pub(crate) fn is_an_instance(&self) -> bool {
        ["raid", "dungeon"].contains(&self.kind.as_str())
    }

    /// The entrance's coordinates on the zone's map.
    pub(crate) fn entrance(&self) -> Option<(f32, f32)> {
        self.entrance_x.zip(self.entrance_y)
    }
}
