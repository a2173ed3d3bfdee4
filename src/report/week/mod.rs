//! The week: raids, routes and bosses by character, and how much of each is done.

mod progress;
mod row;

pub(crate) use progress::Progress;
pub(super) use row::difficulty_to_run;
pub(crate) use row::{Row, RowKind, boss_name, columns, route_pace};

use std::cmp::Reverse;
use std::collections::BTreeMap;

use self::row::{away_row, cells, circuit_row, is_account_wide, longest_lockout, period, unlinked_row};
use super::lengths::{Length, Lengths};
use super::season::Holiday;
use crate::catalogue::{self, Kinds};
use crate::journal::loose_key;
use crate::model::{Character, Item, Route, State, Target};
use crate::text::format;
use crate::time::{MINUTE, Time};

/// A finished row stays this long, so that it does not leave from under the click that finished it.
const STAYS_WHEN_DONE_MILLIS: i64 = 5 * MINUTE;

/// With more raids than this, their bosses are folded away.
const MOST_RAIDS_UNFOLDED: usize = 6;

/// What the player wants to see of the week.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Query {
    pub search: String,
    pub kinds: Kinds,
    /// The names of the folds, zones and raids that are open.
    pub opened: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Week {
    /// Those that fit the search.
    pub rows: Vec<Row>,
    /// How many there are with no search.
    pub all_rows: usize,
    /// A boss on no route counts as a run of its own.
    pub runs: Progress,
    /// For each of the [`columns`].
    pub runs_left: Vec<usize>,
    /// The next reset for each length of lockout, in days.
    pub resets: BTreeMap<u16, Time>,
}

/// A row, and those that stand under it.
struct Group {
    head: Row,
    rows: Vec<Row>,
}

/// Works out a [`Week`].
struct Builder<'a> {
    state: &'a State,
    query: &'a Query,
    now: Time,
    week: Week,
}

/// `Silvermoon · Paladin · EU`
pub(crate) fn about_character(Character { spec, .. }: &Character) -> String {
    let parts = [spec.realm.as_deref(), spec.class.as_deref(), Some(spec.region.label())];
    parts.into_iter().flatten().collect::<Vec<&str>>().join(" · ")
}

impl Week {
    pub(crate) fn new(state: &State, query: &Query, now: Time) -> Self {
        let week = Self { runs_left: vec![0; columns(state).len()], ..Self::default() };
        let mut builder = Builder { state, query, now, week };
        builder.add_all();
        builder.week
    }

    /// `12 of 34 runs done · resets in 3 d 4 h · dailies in 5 h 20 min`
    pub(crate) fn summary(&self, now: Time) -> String {
        let reset = |(days, reset): (&u16, &Time)| {
            let left = format::countdown(reset.since(now));
            match days {
                7 => format!("resets in {left}"),
                1 => format!("dailies reset in {left}"),
                days => format!("{days}-day lockouts in {left}"),
            }
        };
        let Progress { done, total, .. } = self.runs;
        let runs = (total > 0)
            .then(|| format!("{} of {} done", format::count(done as u64), format::counted(total as u64, "run")));
        runs.into_iter().chain(self.resets.iter().rev().map(reset)).collect::<Vec<String>>().join(" · ")
    }

    fn count(&mut self, row: &Row) {
        let assigned = row.cells.iter().filter(|cell| cell.total > 0);
        for cell in assigned.take(if row.is_account_wide { 1 } else { usize::MAX }) {
            self.runs.done += cell.done;
            self.runs.total += cell.total;
        }
        for (left, cell) in self.runs_left.iter_mut().zip(&row.cells) {
            *left += cell.total - cell.done;
        }
    }
}

impl<'a> Builder<'a> {
    fn add_all(&mut self) {
        let (state, now) = (self.state, self.now);
        let mut bosses: Vec<&Target> = state.targets().iter().filter(|boss| self.is_wanted(boss)).collect();
        bosses.sort_by_key(|boss| Reverse(boss.spec.lockout.as_ref().map(|lockout| lockout.days)));
        let unlinked: Vec<Group> = bosses.iter().copied().filter_map(unlinked_row).map(Group::of).collect();
        let mut away: Vec<(Time, Row)> = Vec::new();
        let mut holidays: BTreeMap<String, Vec<Group>> = BTreeMap::new();
        let mut alone: Vec<&Target> = Vec::new();
        for boss in bosses {
            let has_own_row: bool = boss.spec.lockout.is_some() && state.route_of(boss).is_none();
            match Holiday::of(boss, now) {
                Some(Holiday { is_on: false, season, .. }) => {
                    away.push((season.start, away_row(boss, &self.items(boss), season.start)));
                }
                Some(holiday) if has_own_row => {
                    holidays.entry(holiday.headline()).or_default().push(Group::of(self.lone_row(boss)));
                }
                None if has_own_row => alone.push(boss),
                _ => {}
            }
        }
        away.sort_by_key(|(returns, _)| *returns);
        let ((raids, circuits), alone) = (self.routes(), self.by_zone(&alone));

        let mut done: Vec<Group> = Vec::new();
        let mut sections: Vec<(Option<String>, Vec<Group>)> = Vec::new();
        let raids_heading: Option<String> = (!holidays.is_empty()).then(|| "Raids and dungeons".to_owned());
        sections.extend(holidays.into_iter().map(|(headline, groups)| (Some(headline), groups)));
        sections.extend([(raids_heading, raids), (Some("Bosses and rares on no route".to_owned()), alone)]);
        sections.push((Some("No lockout until linked to each source".to_owned()), unlinked));
        sections.push((Some("Routes with no lockout".to_owned()), circuits));
        for (heading, mut groups) in sections {
            done.extend(groups.extract_if(.., |group| self.is_long_done(&group.head)));
            self.add(heading.map(|heading| Row::new(RowKind::Heading, &heading)), groups);
        }
        self.add(Some(self.fold("Done", done.len())), done);
        let away: Vec<Group> = away.into_iter().map(|(_, row)| Group::of(row)).collect();
        self.add(Some(self.fold("Out of season", away.len())), away);
    }

    fn items<'b>(&self, boss: &'b Target) -> Vec<&'b Item> {
        boss.wanted_items().filter(|item| self.query.kinds.wants(item)).collect()
    }

    fn is_wanted(&self, boss: &Target) -> bool {
        boss.is_open() && boss.wanted_items().any(|item| self.query.kinds.wants(item))
    }

    /// Those with lockouts, and those with none.
    fn routes(&mut self) -> (Vec<Group>, Vec<Group>) {
        let (state, now) = (self.state, self.now);
        let lengths: Lengths = Lengths::learn(state, now);
        let mut routes: Vec<&Route> = state.routes().iter().collect();
        routes.sort_by_cached_key(|route| {
            (Reverse(longest_lockout(state.open_targets_on(route))), loose_key(&route.name))
        });
        let (mut raids, mut circuits): (Vec<Group>, Vec<Group>) = Default::default();
        for route in routes {
            let is_farmed = |boss: &&Target| self.is_wanted(boss) && catalogue::returns(boss, now).is_none();
            let bosses: Vec<&Target> = state.open_targets_on(route).filter(is_farmed).collect();
            if bosses.iter().any(|boss| boss.spec.lockout.is_some()) {
                let raid: Group = self.raid(route, &bosses, lengths.of_route(route, &bosses));
                self.week.count(&raid.head);
                raids.push(raid);
            } else if !bosses.is_empty() {
                circuits.push(Group::of(circuit_row(route, &bosses, now)));
            }
        }
        if raids.len() > MOST_RAIDS_UNFOLDED {
            for raid in raids.iter_mut().filter(|raid| !raid.rows.is_empty()) {
                raid.head.is_open = Some(self.is_open(&raid.head.name));
            }
        }
        (raids, circuits)
    }

    fn raid(&mut self, route: &Route, bosses: &[&Target], length: Option<Length>) -> Group {
        let length: Option<String> = length.map(|length| format::hours(f64::from(length.minutes) / 60.0));
        if let [only] = bosses {
            let (boss, notes) = self.boss_and_notes(only, None);
            let detail: String =
                [boss.title.clone()].into_iter().chain(length).chain(notes).collect::<Vec<_>>().join(" · ");
            let (name, title) = (route.name.clone(), route.name.clone());
            return Group::of(Row { kind: RowKind::ShortRaid, name, title, detail, ..boss });
        }
        let days: Option<u16> = longest_lockout(bosses.iter().copied());
        let rows: Vec<Row> = bosses.iter().map(|boss| self.boss_row(boss, days)).collect();
        let detail: String = length.into_iter().chain(days.and_then(period)).collect::<Vec<String>>().join(" · ");
        Group { head: Row { detail, ..Row::over(RowKind::Raid, &route.name, &rows) }, rows }
    }

    /// Bosses on no route. Those that share a place stand under it, after the others.
    fn by_zone(&mut self, bosses: &[&'a Target]) -> Vec<Group> {
        let mut zones: BTreeMap<&str, Vec<&Target>> = BTreeMap::new();
        for boss in bosses {
            if let Some(place) = &boss.spec.place {
                zones.entry(place).or_default().push(boss);
            }
        }
        zones.retain(|_, rares| rares.len() > 1);
        let is_alone = |boss: &&&Target| boss.spec.place.as_deref().is_none_or(|place| !zones.contains_key(place));
        let mut groups: Vec<Group> =
            bosses.iter().filter(is_alone).map(|boss| Group::of(self.lone_row(boss))).collect();
        for (zone, rares) in zones {
            let rows: Vec<Row> = rares.iter().map(|rare| self.lone_row(rare)).collect();
            let detail: String = format::counted(rows.len() as u64, "target");
            let head = Row { detail, is_open: Some(self.is_open(zone)), ..Row::over(RowKind::Zone, zone, &rows) };
            groups.push(Group { head, rows });
        }
        groups
    }

    fn is_open(&self, name: &str) -> bool {
        !self.query.search.trim().is_empty() || self.query.opened.iter().any(|opened| opened == name)
    }

    fn fold(&self, name: &str, rows: usize) -> Row {
        let title: String = format!("{name} ({})", format::count(rows as u64));
        Row { title, is_open: Some(self.is_open(name)), ..Row::new(RowKind::Fold, name) }
    }

    fn is_long_done(&self, row: &Row) -> bool {
        let is_fresh =
            |boss: &Target| boss.kills_between(self.now.plus(-STAYS_WHEN_DONE_MILLIS), self.now).next().is_some();
        row.cells.iter().any(|cell| cell.is_done())
            && row.cells.iter().all(|cell| cell.done == cell.total)
            && !row.targets.iter().filter_map(|id| self.state.target(*id).ok()).any(is_fresh)
    }

    /// Adds the rows that fit the search and are not folded away.
    fn add(&mut self, heading: Option<Row>, groups: Vec<Group>) {
        let search: String = loose_key(&self.query.search);
        let section: &str = heading.as_ref().map_or("", |heading| &heading.name);
        let mut shown: Vec<Row> = Vec::new();
        for Group { head, mut rows } in groups {
            self.week.all_rows += rows.len().max(1);
            let fits = |row: &Row| {
                let boss: &str = self.state.target(row.targets[0]).map_or("", Target::name);
                let text = || loose_key(&format!("{section} {} {boss} {} {}", head.name, row.title, row.detail));
                search.split_whitespace().all(|word| text().contains(word))
            };
            let is_found: bool = if rows.is_empty() { fits(&head) } else { rows.iter().any(fits) };
            rows.retain(|row| head.is_open != Some(false) && fits(row));
            if is_found {
                shown.push(head);
                shown.append(&mut rows);
            }
        }
        if shown.is_empty() {
            return;
        }
        let is_folded: bool = heading.as_ref().is_some_and(|heading| heading.is_open == Some(false));
        self.week.rows.extend(heading);
        if !is_folded {
            self.week.rows.append(&mut shown);
        }
    }

    /// Of a boss that is a run of its own.
    fn lone_row(&mut self, boss: &Target) -> Row {
        let row: Row = self.boss_row(boss, None);
        self.week.count(&row);
        row
    }

    fn boss_row(&mut self, boss: &Target, route_days: Option<u16>) -> Row {
        let (row, mut parts) = self.boss_and_notes(boss, route_days);
        if row.name != row.title {
            parts.insert(0, row.name.clone());
        }
        Row { detail: parts.join(" · "), ..row }
    }

    /// A row with no detail, and what that is made of. `route_days` is the lockout that its route's row states.
    fn boss_and_notes(&mut self, boss: &Target, route_days: Option<u16>) -> (Row, Vec<String>) {
        let items: Vec<&Item> = self.items(boss);
        let mut row = Row::of_boss(RowKind::Boss, boss, &items);
        let mut notes: Vec<String> = Vec::new();
        match self.state.locks(boss, self.now) {
            Some(locks) => {
                let reset = self.week.resets.entry(locks.lockout.days).or_insert(locks.next_reset);
                *reset = locks.next_reset.min(*reset);
                (row.cells, row.is_account_wide) = (cells(self.state, &locks), is_account_wide(&locks));
                notes.extend(period(locks.lockout.days).filter(|_| route_days != Some(locks.lockout.days)));
                let chosen = self.state.difficulty_to_choose(&[boss], |item| self.query.kinds.wants(item));
                let runs = if chosen.is_some() { vec![chosen] } else { locks.difficulties.clone() };
                let difficulty: Option<String> = difficulty_to_run(locks.lockout, &runs, &items);
                notes.extend(difficulty.filter(|name| !row.name.ends_with(&format!("({name})"))));
            }
            None => notes.push("no lockout".to_owned()),
        }
        notes.push(boss.spec.unit.counted(items.iter().map(|item| item.streak).max().unwrap_or(0)));
        (row, notes)
    }
}

impl Group {
    fn of(head: Row) -> Self {
        Self { head, rows: Vec::new() }
    }
}
