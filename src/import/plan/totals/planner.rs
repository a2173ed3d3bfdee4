//! Finds or adds each total's hunt, and writes its reading.

use std::collections::{HashMap, HashSet};

use chrono::NaiveDate;

use super::day_logs::DayLogs;
use super::misread::Misread;
use crate::catalogue::{self, Entry};
use crate::commands::{Draft, NewHunt};
use crate::import::plan::counter::Identified;
use crate::import::plan::counts::when_copied;
use crate::import::plan::destination::{keys_in, keys_of};
use crate::import::plan::preview::{Plan, Row};
use crate::import::plan::question::Unsettled;
use crate::import::record::Import;
use crate::import::total::{Source, Total};
use crate::journal::{Counter, Entity, Event, Holds, Id, NameGroups, Reading, Refusal, add_missing, loose_key};
use crate::model::{Item, State, Target};
use crate::odds::{DropRule, describe};
use crate::time::Time;

pub(super) struct Planner<'a> {
    pub state: &'a State,
    pub import: &'a Import,
    pub draft: Draft<'a>,
    pub known: Identified<'a>,
    /// The time of the counts.
    pub at: Time,
    pub holds: Holds,
    /// The new hunts, by the file's names for them.
    pub added: HashMap<[String; 2], (Id, Id)>,
    /// Each with whether it says anything new.
    pub readings: Vec<(Reading, bool)>,
    /// The hunts that the file names.
    pub in_the_file: HashSet<Id>,
    /// The targets for which a table has fewer kills than it had before.
    pub lowered: Vec<String>,
    /// A corrected list's readings that are below earlier ones.
    pub corrected: Vec<Reading>,
    /// A drop log that has both may have been corrected, which only the player can say.
    pub has_lost_rows: bool,
    pub has_new_rows: bool,
    /// The end of a dated drop log's first day.
    pub first_day: Option<Time>,
    /// Each hunt whose drop log has been compared, with the file's name for its target.
    pub compared: HashSet<(Id, String)>,
    pub misread: Misread,
    /// What the player has just said of a drop log's characters.
    pub new_groups: Option<NameGroups>,
    pub day_logs: DayLogs<'a>,
}

/// What a file does to one hunt.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    Nothing,
    /// With no kills, it may still add a drop or some time.
    Adds(u64),
    Corrects,
}

impl Change {
    pub(super) fn of(increase: u64, is_new: bool) -> Self {
        if is_new { Self::Adds(increase) } else { Self::Nothing }
    }
}

impl<'a> Planner<'a> {
    /// The catalogue's sources, for a total that gets a new, linked hunt.
    fn sources(&self, total: &Total) -> Option<&'static [Entry]> {
        let is_new = self.import.links && self.state.find_target(&total.target).is_none();
        catalogue::sources_named(&total.target, total.item_name()).filter(|_| is_new)
    }

    pub(super) fn target_name(&self, total: &Total, existing: Option<(&Target, &Item)>) -> String {
        let boss = self.sources(total).map(|sources| &*sources[0].target_name);
        let of_boss = boss.and_then(|boss| self.state.target_of_boss(boss));
        let known = existing
            .map(|(target, _)| target)
            .or(of_boss)
            .or_else(|| self.state.find_target(boss.unwrap_or(&total.target)));
        known.map(Target::name).or(boss).unwrap_or(&total.target).to_owned()
    }

    pub(super) fn row(&self, total: &Total, existing: Option<(&Target, &Item)>, id: Id) -> Row {
        let is_new_target = self.state.target(id).is_err();
        let elsewhere = is_new_target.then(|| self.state.hunt_named(total.item_name())).flatten();
        let warning = elsewhere.map(|(owner, _)| format!("{} has the same item, and is counted apart", owner.name()));
        let (target, is_one_count) = (self.target_name(total, existing), total.is_a_log);
        Row { target, id: Some(id), is_new_target, is_one_count, warning, ..Row::default() }
    }

    /// Adds the hunt if it is new, and fills in a rate or creatures that are unknown. Gives the target and the hunt.
    pub(super) fn place(
        &mut self,
        total: &Total,
        existing: Option<(&'a Target, &'a Item)>,
    ) -> Result<(Id, Id), Refusal> {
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
            // A log tells of an item only once it drops, but every kill was an attempt at it.
            spec.start = spec.start.filter(|_| !total.is_a_log);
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

    pub(super) fn reading(&self, total: &Total, (target, item): (Id, Id)) -> Reading {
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
            log: None,
            drop_log: None,
            finds: total.drops.clone(),
            farm_millis: total.farm_millis,
            paced: total.paced,
            holds: self.holds,
            lags: self.known.counter.tool == Source::TABLE,
            is_baseline: false,
        }
    }

    /// The counter's readings of this hunt in this part.
    pub(super) fn earlier(&self, reading: &Reading) -> impl Iterator<Item = &'a Reading> {
        let hunt = self.state.target(reading.target).and_then(|target| target.item(reading.item)).ok();
        let all = self.known.readings.iter().map(|(_, earlier)| *earlier);
        all.filter(move |earlier| earlier.part == reading.part && hunt.is_some_and(|hunt| hunt.has_id(earlier.item)))
    }

    pub(super) fn read(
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
            reading.go_on_as(earlier);
        }
        if let Some(change) = self.read_table(&reading, total, earlier) {
            return self.describe(row, total, hunt, change);
        }
        let baseline = original.map(|original| when_copied(total, original));
        let before =
            earlier.map(|earlier| earlier.attempts).or(baseline.as_ref().map(|shared| shared.kills)).unwrap_or(0);
        if let Some(shared) = baseline {
            self.readings.push((Reading { at: Time::FIRST, is_baseline: true, ..self.reading(&shared, hunt) }, false));
        }
        let is_new = reading.attempts > before || original.is_none() && says_more(&reading, earlier);
        self.describe(row, total, hunt, Change::of(reading.attempts.saturating_sub(before), is_new));
        if is_new || self.has_kills_since(earlier) || original.is_some() {
            if !reading.lags {
                self.leave_out_known_days(&mut reading, hunt.0);
            }
            self.readings.push((reading, is_new));
        }
    }

    /// An unchanged count still says that the counter has none of the kills since.
    pub(super) fn has_kills_since(&self, earlier: Option<&Reading>) -> bool {
        let Some(earlier) = earlier else { return false };
        let target = self.state.target(earlier.target);
        target.is_ok_and(|target| target.kills_between(earlier.at.plus(1), self.at).next().is_some())
    }

    fn describe(&mut self, row: &mut Row, total: &Total, hunt: (Id, Id), change: Change) {
        let existing = self.state.target(hunt.0).and_then(|target| target.item(hunt.1)).ok();
        let rule = existing.and_then(Item::rule).or(self.draft.drafted_hunt(hunt.1).and_then(|spec| spec.rule));
        row.has_changes |= change != Change::Nothing
            || existing.is_none_or(|item| item.rule() != rule || self.is_newly_obtained(total, item));
        match change {
            Change::Nothing => row.note_total(total, hunt.1, 0, describe::rule(rule)),
            Change::Adds(kills) => row.note_total(total, hunt.1, kills, describe::rule(rule)),
            Change::Corrects => row.note_total(total, hunt.1, 0, "corrected".to_owned()),
        }
    }

    /// A save is read at every logout, and has all its days each time. The replay remembers those of earlier readings.
    fn leave_out_known_days(&self, reading: &mut Reading, target: Id) {
        let stored = self.state.target(target).into_iter().flat_map(Target::readings);
        let earlier = stored.filter(|earlier| earlier.continues(reading) && earlier.at <= reading.at);
        let known: HashSet<(NaiveDate, u64)> = earlier.flat_map(|earlier| earlier.days.iter().copied()).collect();
        reading.days.retain(|day| !known.contains(day));
    }

    pub(super) fn finish(mut self, plan: &mut Plan) {
        let Identified { mut counter, unsettled, .. } = self.known;
        counter.marks.extend(self.day_logs.marks);
        self.readings.extend(self.day_logs.readings);
        self.lowered.extend(self.day_logs.lowered);
        (plan.source, plan.unsettled, plan.holds) =
            (Some(counter.name.clone()), unsettled.map(Unsettled::Source), self.holds);
        plan.lowered = self.lowered;
        plan.events.extend(self.draft.events());
        if self.readings.iter().any(|(_, is_new)| *is_new) {
            counter.shared = self.new_groups;
            // A table can go on with the counts of one that the player has said it is.
            for other in self.state.counters().iter().filter(|other| counter.shared.is_some() && other.id != counter.id)
            {
                if self.readings.iter().any(|(reading, _)| reading.counter == other.id) {
                    let other = Counter { marks: Vec::new(), shared: counter.shared.clone(), ..other.clone() };
                    plan.events.push(Event::Add(Box::new(Entity::Counter(other))));
                }
            }
            plan.events.push(Event::Add(Box::new(Entity::Counter(counter))));
            plan.events.extend(self.readings.into_iter().map(|(reading, _)| Event::Reading(Box::new(reading))));
        }
    }
}

pub(super) fn says_more(reading: &Reading, earlier: Option<&Reading>) -> bool {
    let (attempts, finds, millis) =
        earlier.map_or((0, 0, 0), |known| (known.attempts, known.finds.len(), known.farm_millis));
    reading.attempts > attempts || reading.finds.len() > finds || reading.farm_millis > millis
}
