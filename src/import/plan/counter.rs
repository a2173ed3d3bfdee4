//! Which counter a file of totals is: a known one, or a new one. Where nothing settles that, the player must.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use chrono::NaiveDate;

use super::destination::Destinations;
use super::known::{Days, Known, known_counters};
use super::question::UnknownSource;
use crate::import::input::Overlap;
use crate::import::record::Import;
use crate::import::total::{Source, Total};
use crate::journal::{Counter, DayRow, Id, Pc, Reading, loose_key, name_key};
use crate::migrate::counter_id;
use crate::model::{Item, State, Target};

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Same,
    Separate,
    Unknown,
}

pub(super) struct Identified<'a> {
    /// With this file's marks only.
    pub counter: Counter,
    pub readings: Vec<(&'a Target, &'a Reading)>,
    pub unsettled: Option<UnknownSource>,
}

struct File<'a> {
    source: &'a Source,
    totals: &'a [Total],
    days: Days,
    characters: BTreeSet<Id>,
}

pub(super) fn identify<'a>(
    state: &'a State,
    pc: &Pc,
    import: &Import,
    source: &Source,
    totals: &[Total],
) -> Identified<'a> {
    let characters = import.characters.iter().map(|character| character.future_id()).collect();
    let days = totals.iter().flat_map(days_of).collect();
    let file = File { source, totals, days, characters };
    let (content, place) = (Id::of(&["content", &source.hash]), Id::of(&["place", pc.name(), &source.path]));
    let mut marks: Vec<Id> = file.characters.iter().copied().collect();
    marks.extend([content, place]);
    marks.extend(source.sheet.as_deref().map(sheet_mark));
    marks.extend(source.name.as_ref().map(|name| counter_id(name).0));
    let mut counter = Counter {
        marks,
        owner: source.owner,
        ..Counter::new(
            file.first_id(state, import.format.key),
            free_name(state, source.name.as_deref().map_or(&import.name, |name| counter_id(name).1)),
            import.format.key.to_owned(),
        )
    };

    let mut known = known_counters(state);
    let is_marked = |known: &Known| match &source.name {
        Some(name) => {
            known.has_mark(counter_id(name).0)
                || known.has_mark(Id::of(&["place", pc.name(), name]))
                || name_key(&known.counter.name) == name_key(name)
        }
        None if file.is_beside(known) => false,
        None => [content, place, counter_id(&source.path).0].into_iter().any(|mark| known.has_mark(mark)),
    };
    let mut found = (known.iter().rposition(|known| is_marked(known) && !known.days().is_disjoint(&file.days)))
        .or_else(|| known.iter().rposition(|known| is_marked(known) && !file.has_begun_again_since(known)));
    // The name of another tool's counter says that this one has seen the same play.
    let other_view = found.take_if(|index| known[*index].counter.tool != counter.tool);
    if other_view.is_some() {
        counter.name = free_name(state, &import.name);
        counter.marks.retain(|mark| source.name.as_ref().is_none_or(|name| counter_id(name).0 != *mark));

        found = known.iter().rposition(|known| known.has_mark(place) || known.has_mark(content));
    }
    let mut unsettled = None;
    if found.is_none() && !known.iter().any(is_marked) {
        let rivals = file.rivals(state, &known, &counter, import.links);
        let same = rivals.iter().find(|(_, verdict, _)| *verdict == Verdict::Same);
        let unknown: Vec<_> = rivals.iter().filter(|(_, verdict, _)| *verdict == Verdict::Unknown).collect();
        match (import.overlap, same, unknown.first()) {
            (Some(Overlap::Separate), None, _) => counter.separate = !rivals.is_empty(),
            (None | Some(Overlap::Separate), ..) if source.name.is_some() => counter.separate = !rivals.is_empty(),
            (_, Some((index, ..)), _) => found = Some(*index),
            (Some(_), _, Some((index, ..))) => {
                found = Some(*index).filter(|index| known[*index].counter.tool == counter.tool)
            }
            (None, _, Some((.., hunt))) => {
                let counters = unknown.iter().map(|(index, ..)| known[*index].counter.name.clone()).collect();
                unsettled = Some(UnknownSource { counters, own_name: counter.name.clone(), hunt: hunt.clone() });
            }
            (_, None, None) => {}
        }
    }
    match found.map(|index| known.swap_remove(index)) {
        Some(mut own) => {
            if own.counter.tool == Source::TABLE && file.days.is_empty() {
                known.retain(|other| other.counter.tool == Source::TABLE && other.attempts_by_day.is_empty());
                // The player says that the file of one counter is another too.
                let is_named: bool = source.name.is_some() && !own.has_mark(place);
                let former = known.iter().filter(|other| is_named && other.has_mark(place) && !file.is_beside(other));
                counter.marks.extend(former.filter(|other| !other.counter.separate).map(Known::joined_mark));
                own.take_in_joined(&known, &counter.marks);
                if source.name.is_none() && import.overlap.is_none() {
                    unsettled = file.new_rival(state, &own, &known, import.links);
                }
            }
            let Known { counter: stored, readings, .. } = own;
            counter.marks.retain(|mark| !stored.marks.contains(mark));
            Identified {
                counter: Counter { marks: counter.marks, owner: counter.owner, ..stored.clone() },
                readings,
                unsettled,
            }
        }
        None => Identified { counter, readings: Vec::new(), unsettled },
    }
}

/// `Rarity.lua (2)` for a second account's save, so that a name can say which is meant.
fn free_name(state: &State, name: &str) -> String {
    let mut free = name.to_owned();
    for number in 2.. {
        if state.counters().iter().all(|counter| name_key(&counter.name) != name_key(&free)) {
            break;
        }
        free = format!("{name} ({number})");
    }
    free
}

fn days_of(total: &Total) -> impl Iterator<Item = (String, NaiveDate)> {
    let rows = total.rows.iter().filter(|row| row.kills > 0).map(|row| (loose_key(&total.target), row.day));
    total.days.iter().map(|(day, _)| (loose_key(total.item_name()), *day)).chain(rows)
}

fn sheet_mark(name: &str) -> Id {
    Id::of(&["sheet", &name_key(name)])
}

impl File<'_> {
    /// From what stays the same as the file grows, so that two PCs that each import a copy have one counter.
    fn first_id(&self, state: &State, tool: &str) -> Id {
        let owner = self.source.owner.map(|id| id.to_string()).unwrap_or_default();
        let first_day = self.days.iter().min_by_key(|(_, day)| *day).map(|(item, day)| format!("{item} {day}{owner}"));
        let whose = self.source.owner.or(self.characters.first().copied()).map(|id| id.to_string());
        let mut id = match (&self.source.name, first_day.or(whose)) {
            (Some(name), _) => counter_id(name).0,
            (None, Some(key)) => Id::of(&["counter", tool, &key]),
            (None, None) => Id::of(&["counter", tool, counter_id(&self.source.path).1]),
        };
        while state.counters().iter().any(|counter| counter.id == id) {
            id = Id::of(&[&id.to_string()]);
        }
        id
    }

    /// Whether the counter is another sheet of this workbook.
    fn is_beside(&self, known: &Known) -> bool {
        let is_of = |sheet: &String| known.has_mark(sheet_mark(sheet));
        !self.source.sheet.iter().any(is_of) && self.source.other_sheets.iter().any(is_of)
    }

    /// A save whose counts fell, and which has only later days than the earlier one, began again from nothing.
    fn has_begun_again_since(&self, known: &Known) -> bool {
        let (days, mut before, mut now) = (known.days(), 0_u64, 0_u64);
        let (last_known, first_own) =
            (days.iter().map(|(_, day)| day).max(), self.days.iter().map(|(_, day)| day).min());
        if self.source.written.is_none()
            || last_known.is_none()
            || first_own < last_known
            || !days.is_disjoint(&self.days)
        {
            return false;
        }
        for (_, reading) in &known.readings {
            let same =
                self.totals.iter().find(|total| (total.item_name(), &total.part) == (&reading.names[1], &reading.part));
            (before, now) =
                (before.saturating_add(reading.attempts), now.saturating_add(same.map_or(0, |total| total.kills)));
        }
        now < before
    }

    /// A known table can gain a hunt that another table counts.
    fn new_rival(&self, state: &State, own: &Known, others: &[Known], links: bool) -> Option<UnknownSource> {
        let destinations = Destinations::new(state, &own.readings, self.totals, links);
        let counted = self.totals.iter().filter(|total| total.kills > 0 && !own.counter.separate);
        for (_, hunt) in counted.filter_map(|total| destinations.hunt(total)).filter(|(_, hunt)| !own.counts(hunt)) {
            if let Some(other) = others.iter().find(|other| !other.counter.separate && other.counts(hunt)) {
                let (counters, own_name) = (vec![other.counter.name.clone()], own.counter.name.clone());
                return Some(UnknownSource { counters, own_name, hunt: hunt.name().to_owned() });
            }
        }
        None
    }

    /// The counters that count a hunt of this file, each with a verdict and that hunt. The closest comes first.
    fn rivals(&self, state: &State, known: &[Known], own: &Counter, links: bool) -> Vec<(usize, Verdict, String)> {
        let destinations = Destinations::new(state, &[], self.totals, links);
        let counted = self.totals.iter().filter(|total| total.kills > 0);
        let mut hunts: BTreeSet<Id> = BTreeSet::new();
        for total in counted {
            hunts.extend(destinations.hunt(total).map(|(_, item)| item.id()));
            // A log counts for all its target's hunts, whichever it names.
            let logged: Option<&Target> = state.find_target(&total.target).filter(|_| total.is_a_log);
            hunts.extend(logged.iter().flat_map(|target| &target.items).map(Item::id));
        }
        let mut rivals: Vec<(usize, usize, Verdict, String)> = Vec::new();
        for (index, known) in known.iter().enumerate() {
            let read = known.readings.iter().filter(|(_, reading)| reading.attempts > 0);
            let mut shared = read
                .filter_map(|(target, reading)| target.item(reading.item).ok())
                .filter(|item| hunts.contains(&item.id()));
            if let Some(item) = shared.next() {
                rivals.push((shared.count(), index, self.verdict(known, own), item.name().to_owned()));
            }
        }
        rivals.sort_by_key(|(shared, ..)| Reverse(*shared));
        rivals.into_iter().map(|(_, index, verdict, hunt)| (index, verdict, hunt)).collect()
    }

    fn repeats_a_day_of(&self, known: &Known) -> bool {
        known.attempts_by_day.iter().any(|((item, day, _), attempts)| {
            let mut same_item = self.totals.iter().filter(|total| total.item_name() == *item);
            same_item.any(|total| total.days.contains(&(*day, *attempts)))
        })
    }

    /// Whether a log has the same kills as the counter on each day that both have. One day may have gone on since.
    fn agrees_with(&self, known: &Known) -> bool {
        let last: Option<&NaiveDate> = known.attempts_by_day.keys().map(|(_, day, _)| day).max();
        let (mut equal, mut other): (usize, usize) = (0, 0);
        for total in self.totals {
            for DayRow { day, kills, character, .. } in &total.rows {
                match known.attempts_by_day.get(&(&*total.target, *day, character)) {
                    Some(known) if known == kills => equal += 1,
                    Some(known) if known > kills || Some(day) != last => other += 1,
                    _ => {}
                }
            }
        }
        equal > 0 && other == 0
    }

    fn verdict(&self, known: &Known, own: &Counter) -> Verdict {
        if known.counter.tool != own.tool {
            // Two addons count the same kills, and the replay matches them. A table can be of any play at all.
            let is_a_table = [known.counter, own].iter().any(|counter| counter.tool == Source::TABLE);
            return if is_a_table { Verdict::Unknown } else { Verdict::Separate };
        }
        let days = known.days();
        let shares_a_character = self.characters.iter().any(|character| known.has_mark(*character));
        if !days.is_empty() && !self.days.is_empty() {
            // One player's accounts are often played on the same days, so only equal counts suggest a moved folder.
            let has_another_owner = known.counter.owner.zip(own.owner).is_some_and(|(one, other)| one != other);
            return match days.is_disjoint(&self.days) {
                true => Verdict::Separate,
                false if has_another_owner && !shares_a_character => {
                    if self.repeats_a_day_of(known) {
                        Verdict::Unknown
                    } else {
                        Verdict::Separate
                    }
                }
                false if own.tool == Source::TABLE && (self.is_beside(known) || !self.agrees_with(known)) => {
                    Verdict::Unknown
                }
                false if days.is_subset(&self.days) || self.days.is_subset(&days) => Verdict::Same,
                false => Verdict::Unknown,
            };
        }
        match known.counter.owner.zip(own.owner) {
            _ if shares_a_character => Verdict::Same,
            Some((one, other)) if one == other => Verdict::Same,
            Some(_) => Verdict::Separate,
            None => Verdict::Unknown,
        }
    }
}
