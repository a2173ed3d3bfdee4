//! Characters of a drop log that have one running total between them: one has two names, or the total is the account's.

use std::collections::{BTreeMap, BTreeSet};

use crate::import::input::Overlap;
use crate::import::plan::counter::Identified;
use crate::import::total::Total;
use crate::journal::{Id, loose_key};
use crate::model::{NewCharacter, State};

/// Every two names are compared, so a table with more than any player has is taken as it is.
const MOST_NAMES: usize = 100;
/// How alike two spellings of one name are at least, from 0 to 1.
const SIMILAR: f64 = 0.8;

/// A place among [`SharedCounts::names`].
type Name = usize;

/// What is known of one target.
#[derive(Default)]
struct Series {
    /// Those whose counts earlier copies have stored.
    stored: Vec<Name>,
    names: BTreeSet<Name>,
    /// Whose count each row is, oldest first.
    rows: Vec<(Name, u64)>,
}

#[derive(Default)]
struct SharedCounts {
    names: Vec<String>,
    /// For each name, the first of those that share its count.
    leads: Vec<Name>,
    by_target: BTreeMap<String, Series>,
}

/// Gives the rows of each shared count one name. Returns the names that the player has yet to speak of.
pub(super) fn join(
    state: &State,
    known: &mut Identified,
    totals: &mut [Total],
    answer: Option<Overlap>,
) -> Vec<String> {
    let Some(mut shared) = SharedCounts::of(state, known, totals) else { return Vec::new() };
    let counter = state.counters().iter().find(|counter| counter.id == known.counter.id);
    for pair in shared.pairs() {
        if counter.is_some_and(|counter| counter.marks.contains(&shared.mark(pair))) {
            shared.join(pair);
        }
    }
    let doubted: Vec<[Name; 2]> = shared.doubted(state);
    for pair in doubted.iter().filter(|_| answer == Some(Overlap::Same)) {
        known.counter.marks.push(shared.mark(*pair));
        shared.join(*pair);
    }
    totals.iter_mut().for_each(|total| shared.rename_rows(total));
    let open: BTreeSet<Name> = doubted.into_iter().flatten().filter(|_| answer.is_none()).collect();
    open.into_iter().map(|name| shared.names[name].clone()).collect()
}

impl SharedCounts {
    fn of(state: &State, known: &Identified, totals: &[Total]) -> Option<Self> {
        let mut this = Self::default();
        for total in totals.iter().filter(|total| total.counts.iter().any(|row| !row.character.is_empty())) {
            let key: String = loose_key(&total.target);
            if this.by_target.contains_key(&key) {
                continue;
            }
            let mut readings = known.readings.iter().map(|(_, reading)| *reading);
            let earlier = readings.find(|old| old.drop_log.is_some() && loose_key(&old.names[0]) == key);
            let mut series = Series::default();
            for (name, (_, range)) in earlier.map(|old| state.running_totals(old).highest()).unwrap_or_default() {
                // Its rows have been trimmed, so they came first.
                if total.counts.iter().all(|row| row.character != name) {
                    this.add_row(&mut series, &name, range.first)?;
                    this.add_row(&mut series, &name, range.last)?;
                }
                series.stored.push(this.number(&name)?);
            }
            for row in &total.counts {
                this.add_row(&mut series, &row.character, row.kills)?;
            }
            this.by_target.insert(key, series);
        }
        Some(this)
    }

    fn add_row(&mut self, series: &mut Series, name: &str, kills: u64) -> Option<()> {
        if !name.is_empty() && kills > 0 {
            let name: Name = self.number(name)?;
            series.names.insert(name);
            series.rows.push((name, kills));
        }
        Some(())
    }

    /// `None` past the limit.
    fn number(&mut self, name: &str) -> Option<Name> {
        let number: Name = self.names.iter().position(|known| known == name).unwrap_or(self.names.len());
        if number == self.names.len() {
            self.names.push(name.to_owned());
            self.leads.push(number);
        }
        (number < MOST_NAMES).then_some(number)
    }

    /// Every two counts that have not been joined.
    fn pairs(&self) -> Vec<[Name; 2]> {
        let leads: Vec<Name> = (0..self.names.len()).filter(|name| self.leads[*name] == *name).collect();
        let mut pairs: Vec<[Name; 2]> = Vec::new();
        for (place, one) in leads.iter().enumerate() {
            pairs.extend(leads[place + 1..].iter().map(|other| [*one, *other]));
        }
        pairs
    }

    /// What a counter has among its marks once the player has said that two names share a count.
    fn mark(&self, pair: [Name; 2]) -> Id {
        let [one, other] = pair.map(|name| self.names[name].as_str());
        Id::of(&["one count", one.min(other), one.max(other)])
    }

    fn join(&mut self, pair: [Name; 2]) {
        let [one, other] = pair.map(|name| self.leads[name]);
        for lead in self.leads.iter_mut().filter(|lead| **lead == one.max(other)) {
            *lead = one.min(other);
        }
    }

    /// Those whose counts rise as one wherever both have rows. Two alts can do that by chance, so it takes all the
    /// table's characters to, or a sign that one name took over from the other.
    fn doubted(&self, state: &State) -> Vec<[Name; 2]> {
        let is_all_one: bool = self.by_target.values().all(|series| self.rises(series, &self.leads));
        let mut pairs: Vec<[Name; 2]> = self.pairs();
        pairs.retain(|pair| {
            let mut both: Vec<&Series> = self.by_target.values().collect();
            both.retain(|series| pair.iter().all(|lead| series.names.iter().any(|name| self.leads[*name] == *lead)));
            let is_taken_over = || both.iter().all(|series| self.goes_on(series, pair));
            !both.is_empty()
                && both.iter().all(|series| self.rises(series, pair))
                && (is_all_one || is_taken_over() || are_alike(state, pair.map(|name| self.names[name].as_str())))
        });
        pairs
    }

    fn rows_of(&self, series: &Series, leads: &[Name]) -> impl Iterator<Item = (Name, u64)> {
        series.rows.iter().map(|(name, kills)| (self.leads[*name], *kills)).filter(|(lead, _)| leads.contains(lead))
    }

    /// Whether each change from one of these counts to another is a rise. Two that are stored apart stay so.
    fn rises(&self, series: &Series, leads: &[Name]) -> bool {
        let stored: BTreeSet<Name> = series.stored.iter().map(|name| self.leads[*name]).collect();
        stored.iter().filter(|lead| leads.contains(lead)).count() < 2
            && self.rows_of(series, leads).is_sorted_by(|one, next| one.0 == next.0 || one.1 < next.1)
    }

    /// Whether the count steps from one name to the other by no more than it does under one name.
    fn goes_on(&self, series: &Series, pair: &[Name]) -> bool {
        let (mut within, mut between): (u64, u64) = (0, u64::MAX);
        for (one, next) in self.rows_of(series, pair).zip(self.rows_of(series, pair).skip(1)) {
            let step: u64 = next.1.saturating_sub(one.1);
            if one.0 == next.0 {
                within = within.max(step);
            } else {
                between = between.min(step);
            }
        }
        between <= within
    }

    /// A shared count keeps the name under which it is stored.
    fn rename_rows(&self, total: &mut Total) {
        let Some(series) = self.by_target.get(&loose_key(&total.target)) else { return };
        for row in &mut total.counts {
            let own: Option<Name> = self.names.iter().position(|name| *name == row.character);
            let Some(lead) = own.filter(|own| !series.stored.contains(own)).map(|own| self.leads[own]) else {
                continue;
            };
            let stored: Option<Name> = series.stored.iter().copied().find(|name| self.leads[*name] == lead);
            row.character.clone_from(&self.names[stored.unwrap_or(lead)]);
        }
    }
}

fn are_alike(state: &State, [one, other]: [&str; 2]) -> bool {
    // A character's id comes from the name that it was added under.
    let was_renamed = |old: &str, new: &str| {
        state.character_named(new).is_ok_and(|character| {
            let realm: Option<String> = character.spec.realm.clone();
            character.has_id(NewCharacter { name: old.to_owned(), realm, ..NewCharacter::default() }.future_id())
        })
    };
    let is_spelt_alike: bool =
        strsim::jaro_winkler(one, other) >= SIMILAR || one.starts_with(other) || other.starts_with(one);
    is_spelt_alike || was_renamed(one, other) || was_renamed(other, one)
}
