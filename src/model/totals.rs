//! A target's total, from its starting counts, its kills and the totals that the player has stated.

use super::item::Item;
use super::matching::Counted;
use super::session::Pace;
use super::target::{Marker, Target};
use crate::journal::{Amount, Event, Holds, Id, Stamp};
use crate::odds::MAX_KILLS;
use crate::time::Time;

/// The figures of one side, apart from what its hunts' readings add.
#[derive(Clone, Copy, Default)]
struct Side {
    kills: i64,
    /// What the last total said beyond that.
    read: u64,
    farm_millis: i64,
    pace: Pace,
}

impl Target {
    /// Works out what each total and amount adds, given all that came before it.
    pub(super) fn settle_totals(&mut self) {
        let mut claimed_until = Time::FIRST;
        for index in 0..self.markers.len() {
            let (marker, earlier) = (&self.markers[index], &self.markers[..index]);
            let added = match &marker.event {
                Event::Total(total) => {
                    total.kills as i64 - total.read as i64 - self.kills_before(marker, total.target, earlier)
                }
                Event::Amount(amount) if amount.kills < 0 => {
                    let before = self.side(marker.sides, earlier, |kill| self.place_of(kill) < marker.order());
                    amount.kills.max(-before.kills)
                }
                Event::Amount(amount) => amount.kills - self.kills_in(amount, &mut claimed_until),
                _ => continue,
            };
            let marker: &mut Marker = &mut self.markers[index];
            marker.added = added;
            if let Event::Total(total) = &marker.event {
                marker.untold = added.saturating_add(total.read as i64);
            }
        }
    }

    /// Whether a reading was logged before a total of this target, which may not have known of it.
    pub(super) fn has_a_total_after_a_reading_of(&self, hunt: &Item) -> bool {
        self.markers.iter().any(|marker| matches!(marker.event, Event::Total(_)) && self.was_read_before(hunt, marker))
    }

    fn was_read_before(&self, hunt: &Item, total: &Marker) -> bool {
        let mut earlier = self.markers.iter().filter(|marker| marker.stamp < total.stamp);
        earlier.any(|marker| matches!(&marker.event, Event::Reading(reading) if hunt.has_id(reading.item)))
    }

    /// A counter's attempts tell of kills too. `before` has the attempts that a hunt had just before each total.
    pub(super) fn note_attempts_before_totals(&mut self, hunt: &Item, before: &[(Stamp, u64)]) {
        for (stamp, attempts) in before {
            let Some(index) = self.markers.iter().position(|marker| marker.stamp == *stamp) else { continue };
            let marker: &Marker = &self.markers[index];
            let (Event::Total(total), true) = (&marker.event, self.was_read_before(hunt, marker)) else { continue };
            let stated = self.markers[..index].iter().rfind(|earlier| matches!(earlier.event, Event::Total(_)));
            let since: Time = stated.and_then(|earlier| earlier.event.time()).map_or(Time::FIRST, |at| at.plus(1));
            let mut told: u64 = *attempts;
            for kill in self.counted_between(Time::FIRST, total.at) {
                if self.is_logged_after(kill, marker) {
                    told = told.saturating_sub(u64::from(kill.count));
                } else if kill.at >= since
                    && self.first_record_of(kill).stamp < *stamp
                    && self.is_on_another_difficulty(hunt, kill)
                {
                    told = told.saturating_add(kill.count.into());
                }
            }
            self.markers[index].untold = marker.untold.min(total.kills as i64 - told.min(MAX_KILLS) as i64);
        }
    }

    fn is_on_another_difficulty(&self, hunt: &Item, kill: &Counted) -> bool {
        hunt.links[0].sees(self, kill) && !hunt.spec.dropped_on(kill.difficulty, self.first_record_of(kill).logged)
    }

    /// How many of an amount's kills have come since with their times. Two counters can't both claim one kill.
    fn kills_in(&self, amount: &Amount, claimed_until: &mut Time) -> i64 {
        if amount.holds != Holds::Everything {
            return 0;
        }
        let items: Vec<&Item> = amount.hunts.iter().filter_map(|(id, _)| self.item(*id).ok()).collect();
        let first = amount.span.0.plus(1);
        let first = if self.parts.len() == 1 { first.max(*claimed_until) } else { first };
        let mut kills = 0;
        for kill in self.counted_between(first, amount.span.1) {
            let first_record = self.first_record_of(kill).kill;
            let logged: Time = self.first_record_of(kill).logged;
            let is_an_attempt = items.iter().any(|item| item.spec.dropped_on(kill.difficulty, logged));
            // A kill that the player logs after a total adds to it.
            let adds = amount.counter.is_none() && first_record.witness.is_the_player();
            if kills < amount.kills && is_an_attempt && !adds && !first_record.settled && !first_record.extra {
                kills += i64::from(kill.count);
                *claimed_until = kill.at.plus(1);
            }
        }
        kills.min(amount.kills)
    }

    /// Whether `part` had been merged into `whole` by then, or is that itself.
    fn was_in(&self, mut part: Id, whole: Id, stamp: Stamp) -> bool {
        while part != whole {
            match self.part(part).and_then(|part| part.merged) {
                Some((into, merged)) if merged < stamp => part = into,
                _ => return false,
            }
        }
        true
    }

    /// Whether a total speaks of all that is on these sides. One stated before a merge holds for its own part only.
    pub(super) fn covers(&self, total: &Marker, sides: u64) -> bool {
        let stated_for = total.event.target().unwrap_or(self.id());
        self.parts.iter().all(|part| part.side & sides == 0 || self.was_in(part.id, stated_for, total.stamp))
    }

    /// The kills that a total takes the place of.
    fn kills_before(&self, total: &Marker, stated_for: Id, earlier: &[Marker]) -> i64 {
        let is_before = |kill: &Counted| self.place_of(kill) < total.order() && !self.is_logged_after(kill, total);
        if self.covers(total, total.sides) {
            return each_bit(total.sides).map(|side| self.side(side, earlier, is_before).kills).max().unwrap_or(0);
        }
        let is_its = |part: Id| self.was_in(part, stated_for, total.stamp);
        let mut kills: i64 = self.parts.iter().filter(|part| is_its(part.id)).map(|part| part.start as i64).sum();
        for kill in &self.matched.kills {
            if is_before(kill) && is_its(self.first_record_of(kill).kill.target) {
                kills = kills.saturating_add(kill.count.into());
            }
        }
        let own_markers = earlier.iter().filter(|marker| marker.event.target().is_some_and(is_its));
        own_markers.fold(kills, |kills, marker| kills.saturating_add(marker.added))
    }

    fn side(&self, side: u64, markers: &[Marker], is_counted: impl Fn(&Counted) -> bool) -> Side {
        let mut figures = Side::default();
        for part in self.parts.iter().filter(|part| part.side & side != 0) {
            figures.kills = figures.kills.saturating_add(part.start as i64);
        }
        for kill in self.matched.kills.iter().filter(|kill| kill.sides & side != 0 && is_counted(kill)) {
            figures.kills = figures.kills.saturating_add(kill.count.into());
        }
        for marker in markers.iter().filter(|marker| marker.sides & side != 0) {
            self.add_marker(&mut figures, side, marker);
        }
        figures
    }

    fn all_sides(&self) -> u64 {
        self.parts.iter().fold(0, |sides, part| sides | part.side)
    }

    fn add_marker(&self, figures: &mut Side, side: u64, marker: &Marker) {
        figures.kills = figures.kills.saturating_add(marker.added);
        match &marker.event {
            Event::Total(total) if self.covers(marker, side) => figures.read = total.read,
            Event::Amount(amount) => {
                figures.farm_millis = figures.farm_millis.saturating_add(amount.farm_millis);
                figures.pace.add(amount.paced.0, amount.paced.1);
            }
            _ => {}
        }
    }

    /// The total at each of these times, which are in order, apart from what its hunts' readings add.
    pub(super) fn totals_at(&self, times: &[Time]) -> Vec<u64> {
        let mut totals: Vec<u64> = vec![0; times.len()];
        for side in each_bit(self.all_sides()) {
            let mut figures: Side = self.side(side, &[], |_| false);
            let mut kills = self.matched.kills.iter().filter(|kill| kill.sides & side != 0).peekable();
            let mut markers = self.markers.iter().filter(|marker| marker.sides & side != 0).peekable();
            for (time, total) in times.iter().zip(&mut totals) {
                while let Some(kill) = kills.next_if(|kill| kill.at <= *time) {
                    figures.kills = figures.kills.saturating_add(kill.count.into());
                }
                while let Some(marker) = markers.next_if(|marker| marker.event.time() <= Some(*time)) {
                    self.add_marker(&mut figures, side, marker);
                }
                *total = (*total).max(figures.kills.saturating_add(figures.read as i64).max(0) as u64).min(MAX_KILLS);
            }
        }
        totals
    }

    /// The last step of counting. The total is the greatest count of the target or of any hunt that has no other.
    pub(super) fn sum_up(&mut self) {
        let (mut logged, mut total, mut timed) = (0, 0, Side::default());
        for side in each_bit(self.all_sides()).map(|side| self.side(side, &self.markers, |_| true)) {
            logged = logged.max(side.kills);
            total = total.max(side.kills.saturating_add(side.read as i64));
            if side.farm_millis > timed.farm_millis {
                timed = side;
            }
        }
        let (mut total, mut read_millis, mut read_pace) = (total as u64, 0, Pace::default());
        for item in self.items.iter().filter(|item| item.links.len() == 1) {
            let Some(read) = item.read else { continue };
            let since = self.counted_between(read.stated.map_or(Time::FIRST, |stated| stated.plus(1)), Time::LAST);
            let on_other_difficulties = since.iter().filter(|kill| self.is_on_another_difficulty(item, kill));
            total = total.max(item.kills + on_other_difficulties.map(|kill| u64::from(kill.count)).sum::<u64>());
            if read.farm_millis > read_millis {
                (read_millis, read_pace) = (read.farm_millis, read.pace);
            }
        }
        self.kills = total.min(MAX_KILLS);
        self.kills_read = self.kills.saturating_sub(logged as u64);

        self.pace = self.earlier.pace;
        for session in &self.sessions {
            self.pace.add(session.pace().kills, session.farm_millis());
        }
        self.farm_millis = self.pace.millis.saturating_add(timed.farm_millis).saturating_add(read_millis);
        self.pace.add(timed.pace.kills, timed.pace.millis);
        self.pace.add(read_pace.kills, read_pace.millis);
    }
}

fn each_bit(bits: u64) -> impl Iterator<Item = u64> {
    (0..u64::BITS - bits.leading_zeros()).map(|bit| 1 << bit).filter(move |bit| bits & bit != 0)
}
