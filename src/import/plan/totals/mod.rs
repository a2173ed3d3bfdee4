//! A file's totals become readings. Targets and hunts are added if need be.

mod tables;

use std::collections::{HashMap, HashSet};

use chrono::{NaiveDate, NaiveTime, Offset};

use super::counter::{Identified, identify};
use super::counts::{copied_profiles, summed_over_characters, when_copied};
use super::day_logs::{Missing, leave_out_other_logs, readings_of_other_logs};
use super::destination::{Destinations, keys_in, keys_of};
use super::drop_logs::with_each_drop_apart;
use super::preview::{Choices, Plan, Row};
use super::question::Unsettled;
use crate::catalogue::{self, Entry};
use crate::commands::{Draft, NewHunt};
use crate::import::error::ImportError;
use crate::import::input::Overlap;
use crate::import::record::{Import, MAX_TOTALS, Source, Total};
use crate::journal::{Entity, Event, EventRef, Holds, Id, Pc, Reading, Refusal, add_missing, loose_key, name_key};
use crate::model::{Item, State, Target};
use crate::odds::{DropRule, describe};
use crate::time::{DAY, Time, local};

/// A file's date can lag a little behind the clock, and some drives round it.
const DATE_SLACK_MILLIS: i64 = 2000;
const YEAR_MILLIS: i64 = 366 * DAY;

struct Planner<'a> {
    state: &'a State,
    import: &'a Import,
    draft: Draft<'a>,
    known: Identified<'a>,
    /// The time of the counts.
    at: Time,
    holds: Holds,
    /// The new hunts, by the file's names for them.
    added: HashMap<[String; 2], (Id, Id)>,
    /// Each with whether it says anything new.
    readings: Vec<(Reading, bool)>,
    /// The hunts that the file names.
    in_the_file: HashSet<Id>,
    /// The targets for which a table has fewer kills than it had before.
    lowered: Vec<String>,
    /// The readings that a corrected table takes back.
    replaced: Vec<EventRef>,
}

pub(super) fn plan(
    plan: &mut Plan,
    state: &State,
    pc: &Pc,
    import: &Import,
    choices: &Choices,
    now: Time,
) -> Result<(), ImportError> {
    let Some((source, totals)) = &import.totals else { return Ok(()) };
    if totals.len() > MAX_TOTALS {
        return Err(ImportError::too_many("items", MAX_TOTALS));
    }
    let mut totals = if source.written.is_none() {
        with_each_drop_apart(summed_over_characters(totals), state)
    } else {
        totals.clone()
    };
    let mut known = identify(state, pc, import, source, &totals);
    let is_by_the_day: bool = source.written.is_none() && totals.iter().any(|total| !total.days.is_empty());
    let mut missing = Missing::default();
    if is_by_the_day {
        for total in totals.iter_mut().filter(|_| !known.counter.separate) {
            leave_out_other_logs(total, state, known.counter.id);
        }
        missing = Missing::of(&totals, &known.readings);
    }
    let destinations = Destinations::new(state, &known.readings, &totals, import.links);
    let copies = copied_profiles(&totals, |part| known.readings.iter().any(|(_, reading)| reading.part == part));
    let was_separate: bool = known.readings.iter().any(|(_, reading)| reading.holds == Holds::Nothing);
    let holds = match (import.overlap, source.written) {
        (Some(Overlap::Separate), _) => Holds::Nothing,
        // A table's later rows could still be taken for the starting count.
        (None, None) if was_separate => Holds::Nothing,
        (None, None) if totals.iter().all(|total| total.at.is_none()) => Holds::Counts,
        _ => Holds::Everything,
    };
    let at = time_of(source, &totals, known.readings.is_empty(), now);
    let mut replaced: Vec<EventRef> = Vec::new();
    if import.is_corrected == Some(true) && !missing.targets.is_empty() {
        replaced = tables::readings_of(state, known.counter.id, choices);
        known.readings.clear();
    }
    let (draft, added, readings) = (Draft::new(state), HashMap::new(), Vec::new());
    let mut planner = Planner {
        state,
        import,
        draft,
        known,
        at,
        holds,
        added,
        readings,
        in_the_file: HashSet::new(),
        lowered: missing.targets,
        replaced,
    };

    let present: HashSet<[String; 2]> = totals.iter().map(keys_of).collect();
    let mut rows: HashMap<Id, usize> = HashMap::new();
    for total in &totals {
        let existing = destinations.hunt(total);
        if choices.left_out.contains(&name_key(&planner.target_name(total, existing))) {
            continue;
        }
        let (target, item) = match planner.place(total, existing) {
            Ok(hunt) => hunt,
            Err(refusal) => {
                plan.remarks.skip(&total.target, refusal);
                continue;
            }
        };
        let place = *rows.entry(target).or_insert(plan.rows.len());
        if place == plan.rows.len() {
            plan.rows.push(planner.row(total, existing, target));
        }
        if let (true, None, Ok(old)) = (is_by_the_day, existing, state.target(target)) {
            let others: Vec<Reading> = readings_of_other_logs(old, planner.known.counter.id, item);
            planner.readings.extend(others.into_iter().map(|reading| (reading, true)));
        }
        let original = copies.get(&*total.part).and_then(|items| items.get(&loose_key(total.item_name())));
        planner.read(&mut plan.rows[place], total, (target, item), original.copied(), &present);
    }
    for total in totals.iter().filter(|_| source.written.is_none()) {
        planner.read_for_other_hunts(total, &rows);
    }
    planner.finish(plan);
    if missing.may_have_moved && import.is_corrected.is_none() {
        plan.unsettled.get_or_insert(Unsettled::MovedRows);
    }
    Ok(())
}

/// A save's time is its file's date. A first one whose days all lie a year before that is a copy of an old save.
fn time_of(source: &Source, totals: &[Total], is_first: bool, now: Time) -> Time {
    let Some(written) = source.written else { return now };
    let newest_day = totals.iter().filter_map(|total| total.days.last()).map(|(day, _)| *day).max();
    let last_played =
        newest_day.map(|day| Time::FIRST.plus(day.and_time(NaiveTime::MIN).and_utc().timestamp_millis() + 2 * DAY));
    match last_played {
        Some(played) if is_first && written.since(played) > YEAR_MILLIS => played,
        _ => written.plus(DATE_SLACK_MILLIS).min(now),
    }
}

impl<'a> Planner<'a> {
    /// The catalogue's sources, for a total that gets a new, linked hunt.
    fn sources(&self, total: &Total) -> Option<&'static [Entry]> {
        let is_new = self.import.links && self.state.find_target(&total.target).is_none();
        catalogue::sources_named(&total.target, total.item_name()).filter(|_| is_new)
    }

    fn target_name(&self, total: &Total, existing: Option<(&Target, &Item)>) -> String {
        let boss = self.sources(total).map(|sources| &*sources[0].target_name);
        let of_boss = boss.and_then(|boss| self.state.target_of_boss(boss));
        let known = existing
            .map(|(target, _)| target)
            .or(of_boss)
            .or_else(|| self.state.find_target(boss.unwrap_or(&total.target)));
        known.map(Target::name).or(boss).unwrap_or(&total.target).to_owned()
    }

    fn row(&self, total: &Total, existing: Option<(&Target, &Item)>, id: Id) -> Row {
        let is_new_target = self.state.target(id).is_err();
        let elsewhere = is_new_target.then(|| self.state.hunt_named(total.item_name())).flatten();
        let warning = elsewhere.map(|(owner, _)| format!("{} has the same item, and is counted apart", owner.name()));
        let (target, is_one_count) = (self.target_name(total, existing), total.first_count.is_some());
        Row { target, id: Some(id), is_new_target, is_one_count, warning, ..Row::default() }
    }

    /// Adds the hunt if it is new, and fills in a rate or creatures that are unknown. Gives the target and the hunt.
    fn place(&mut self, total: &Total, existing: Option<(&'a Target, &'a Item)>) -> Result<(Id, Id), Refusal> {
        let rule = total.rate.map(DropRule::fixed);
        self.reading(total, (Id::from_bits(1), Id::from_bits(1))).check()?;
        if let Some((target, item)) = existing {
            if item.rule().is_none() && rule.is_some() {
                self.draft.hunt(item).rule = rule;
            }
            if self.is_newly_obtained(total, item) {
                self.draft.hunt(item).collected = true;
            }
            if target.spec.npcs.is_empty() && target.spec.boss.is_none() && target.readings().next().is_none() {
                self.draft.target(target.id())?.npcs.clone_from(&total.npcs);
            }
            return Ok((target.id(), item.id()));
        }
        if let Some(hunt) = self.added.get(&keys_of(total)) {
            return Ok(*hunt);
        }
        let (target, item) = (total.target.clone(), Some(total.item_name().to_owned()));
        let hunts: Vec<NewHunt> = match self.sources(total) {
            Some(sources) => sources
                .iter()
                .map(Entry::hunt)
                .map(|hunt| NewHunt { item: item.clone(), rule: rule.or(hunt.rule), ..hunt })
                .collect(),
            None => vec![NewHunt { target, item, rule, npcs: total.npcs.clone(), ..NewHunt::default() }],
        };
        let mut first: Option<(Id, Id)> = None;
        for hunt in &hunts {
            first = first.or(Some(self.draft.add(hunt)?));
        }
        let (target, item) = first.ok_or(Refusal::NoChange)?;
        let is_owned = hunts[0].catalogue_id.is_some_and(|id| self.state.is_owned(id));
        if let Some(spec) = self.draft.drafted_hunt(item) {
            spec.collected = total.collected || is_owned;
        }
        // The file's name for the target still finds it.
        let spec = self.draft.target(target)?;
        if total.item.is_some()
            && loose_key(&spec.name) != loose_key(&total.target)
            && self.state.find_target(&total.target).is_none()
        {
            add_missing(&mut spec.aliases, [total.target.clone()]);
        }
        self.added.insert(keys_of(total), (target, item));
        Ok((target, item))
    }

    /// A save marks what is owned only as it links.
    fn is_newly_obtained(&self, total: &Total, item: &Item) -> bool {
        total.collected && !item.spec.collected && self.known.counter.tool == Source::TABLE
    }

    fn reading(&self, total: &Total, (target, item): (Id, Id)) -> Reading {
        Reading {
            counter: self.known.counter.id,
            target,
            item,
            at: total.at.map_or(self.at, |at| at.min(self.at)),
            part: total.part.clone(),
            names: [total.target.clone(), total.item_name().to_owned()],
            attempts: total.kills,
            streak: total.streak,
            days: total.days.clone(),
            utc_offset: total.days.last().and(total.at).map(|at| local::zoned(at).offset().fix().local_minus_utc()),
            finds: total.drops.clone(),
            farm_millis: total.farm_millis,
            paced: total.paced,
            holds: self.holds,
            lags: self.known.counter.tool == Source::TABLE,
            is_baseline: false,
        }
    }

    /// The counter's readings of this hunt in this part.
    fn earlier(&self, reading: &Reading) -> impl Iterator<Item = &'a Reading> {
        let hunt = self.state.target(reading.target).and_then(|target| target.item(reading.item)).ok();
        let all = self.known.readings.iter().map(|(_, earlier)| *earlier);
        all.filter(move |earlier| earlier.part == reading.part && hunt.is_some_and(|hunt| hunt.has_id(earlier.item)))
    }

    fn read(
        &mut self,
        row: &mut Row,
        total: &Total,
        hunt: (Id, Id),
        original: Option<&Total>,
        present: &HashSet<[String; 2]>,
    ) {
        let mut reading = self.reading(total, hunt);
        self.in_the_file.insert(hunt.1);
        let by_name = self.earlier(&reading).find(|earlier| keys_in(earlier) == keys_of(total));
        let earlier = by_name.or_else(|| self.earlier(&reading).find(|earlier| !present.contains(&keys_in(earlier))));
        if let Some(earlier) = earlier {
            (reading.item, reading.names[0]) = (earlier.item, earlier.names[0].clone());
            if reading.lags {
                self.keep_what_a_table_had(&mut reading, total, earlier);
                if self.lowers(&reading, earlier) {
                    row.note_total(total, hunt.1, 0, "corrected".to_owned());
                    row.has_changes = true;
                    return self.readings.push((reading, true));
                }
            }
        }
        let baseline = original.map(|original| when_copied(total, original));
        let before =
            earlier.map(|earlier| earlier.attempts).or(baseline.as_ref().map(|shared| shared.kills)).unwrap_or(0);
        if let Some(shared) = baseline {
            self.readings.push((Reading { at: Time::FIRST, is_baseline: true, ..self.reading(&shared, hunt) }, false));
        }
        let is_new = reading.attempts > before || original.is_none() && says_more(&reading, earlier);
        let existing = self.state.target(hunt.0).and_then(|target| target.item(hunt.1)).ok();
        let rule = existing.and_then(Item::rule).or(self.draft.drafted_hunt(hunt.1).and_then(|spec| spec.rule));
        row.has_changes |=
            is_new || existing.is_none_or(|item| item.rule() != rule || self.is_newly_obtained(total, item));
        row.note_total(total, hunt.1, reading.attempts.saturating_sub(before), describe::rule(rule));
        // An unchanged count still says that the counter has none of the kills since.
        let since = earlier.map_or(Time::LAST, |earlier| earlier.at.plus(1));
        let has_kills_since =
            self.state.target(hunt.0).is_ok_and(|target| target.kills_between(since, self.at).next().is_some());
        if is_new || has_kills_since || original.is_some() {
            if !reading.lags {
                self.leave_out_known_days(&mut reading, hunt.0);
            }
            self.readings.push((reading, is_new));
        }
    }

    /// A save is read at every logout, and has all its days each time. The replay remembers those of earlier readings.
    fn leave_out_known_days(&self, reading: &mut Reading, target: Id) {
        let stored = self.state.target(target).into_iter().flat_map(Target::readings);
        let earlier = stored.filter(|earlier| earlier.continues(reading) && earlier.at <= reading.at);
        let known: HashSet<(NaiveDate, u64)> = earlier.flat_map(|earlier| earlier.days.iter().copied()).collect();
        reading.days.retain(|day| !known.contains(day));
    }

    fn finish(self, plan: &mut Plan) {
        let Identified { counter, unsettled, .. } = self.known;
        (plan.source, plan.unsettled, plan.holds) =
            (Some(counter.name.clone()), unsettled.map(Unsettled::Source), self.holds);
        plan.lowered = self.lowered;
        plan.events = self.draft.events();
        plan.events.extend(self.replaced.into_iter().map(Event::Remove));
        if self.readings.iter().any(|(_, is_new)| *is_new) {
            plan.events.push(Event::Add(Box::new(Entity::Counter(counter))));
            plan.events.extend(self.readings.into_iter().map(|(reading, _)| Event::Reading(Box::new(reading))));
        }
    }
}

fn says_more(reading: &Reading, earlier: Option<&Reading>) -> bool {
    let (attempts, finds, millis) =
        earlier.map_or((0, 0, 0), |known| (known.attempts, known.finds.len(), known.farm_millis));
    let corrects_finds = |known: &Reading| reading.lags && reading.attempts == attempts && reading.finds != known.finds;
    reading.attempts > attempts
        || reading.finds.len() > finds
        || earlier.is_some_and(corrects_finds)
        || reading.farm_millis > millis
}
