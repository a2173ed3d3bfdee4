//! A table is kept by hand, so its latest copy has the last word on where its finds lie.

use std::borrow::Cow;

use crate::journal::{Find, Reading};
use crate::model::target::Marker;

/// The readings in their order, a table's each with those of its latest finds that it had reached.
pub(super) fn with_latest_finds<'a>(readings: &[(&Marker, &'a Reading)]) -> Vec<Cow<'a, Reading>> {
    let mut corrected: Vec<Cow<Reading>> = readings.iter().map(|(_, reading)| Cow::Borrowed(*reading)).collect();
    if !readings.iter().any(|(_, reading)| reading.lags && !reading.finds.is_empty()) {
        return corrected;
    }
    for reading in corrected.iter_mut().filter(|reading| reading.lags) {
        let copies = readings.iter().filter(|(_, other)| other.continues(reading));
        let Some((_, latest)) = copies.max_by_key(|(marker, other)| (other.attempts, marker.stamp)) else { continue };
        let finds: Vec<Find> = latest.finds.iter().copied().filter(|find| find.total <= reading.attempts).collect();
        if finds != reading.finds {
            let reading: &mut Reading = reading.to_mut();
            reading.streak = reading.attempts - finds.last().map_or(0, |find| find.total);
            reading.finds = finds;
        }
    }
    corrected
}
