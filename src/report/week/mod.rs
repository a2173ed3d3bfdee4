//! The week: raids, routes and bosses by character, and how much of each is done.

mod progress;

pub(crate) use progress::Progress;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::look::ItemLook;
use crate::catalogue::{self, difficulty};
use crate::journal::{Id, loose_key};
use crate::model::{Character, Item, Locks, Route, State, Target};
use crate::text::format;
use crate::time::{HOUR, Time};

#[derive(Default)]
pub(crate) struct Week {
    /// Those that fit the search.
    pub rows: Vec<Row>,
    /// How many there are with no search.
    pub all_rows: usize,
    /// A boss on no route counts as a run of its own.
    pub runs: Progress,
    /// The next reset for each length of lockout, in days.
    pub resets: BTreeMap<u16, Time>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RowKind {
    Heading,
    /// A route with lockouts. Its bosses follow.
    Raid,
    Boss,
    /// A route with no lockout.
    Circuit,
    /// One target for several sources, which has no lockout until each is linked.
    Unlinked,
    OutOfSeason,
}

pub(crate) struct Row {
    pub kind: RowKind,
    /// The route's, or the boss's.
    pub name: String,
    /// A boss goes by its items.
    pub title: String,
    pub detail: String,
    /// One for each boss.
    pub targets: Vec<Id>,
    pub looks: Vec<ItemLook>,
    /// One for each of the [`columns`]. Empty with no lockout.
    pub cells: Vec<Progress>,
    pub is_account_wide: bool,
}

/// The characters, or with none the one player.
pub(crate) fn columns(state: &State) -> Vec<Option<&Character>> {
    let characters: Vec<Option<&Character>> = state.characters().map(Some).collect();
    if characters.is_empty() { vec![None] } else { characters }
}

/// `Silvermoon · Paladin · EU`
pub(crate) fn about_character(Character { spec, .. }: &Character) -> String {
    let parts = [spec.realm.as_deref(), spec.class.as_deref(), Some(spec.region.label())];
    parts.into_iter().flatten().collect::<Vec<&str>>().join(" · ")
}

impl Week {
    pub(crate) fn new(state: &State, search: &str, now: Time) -> Self {
        let (mut week, search) = (Self::default(), loose_key(search));
        let is_in_season = |boss: &&Target| catalogue::returns(boss, now).is_none();
        let mut circuits: Vec<Row> = Vec::new();
        let mut routes: Vec<&Route> = state.routes().iter().collect();
        routes.sort_by_cached_key(|route| {
            (Reverse(longest_lockout(state.open_targets_on(route))), loose_key(&route.name))
        });
        for route in routes {
            let bosses: Vec<&Target> = state.open_targets_on(route).filter(is_in_season).collect();
            if bosses.iter().any(|boss| boss.spec.lockout.is_some()) {
                let days = longest_lockout(bosses.iter().copied());
                let rows: Vec<Row> = bosses.iter().map(|boss| week.boss_row(state, boss, days, now)).collect();
                let raid = raid_row(route, &bosses, &rows);
                week.count(&raid);
                week.add(raid, rows, &search);
            } else if !bosses.is_empty() {
                circuits.push(circuit_row(route, &bosses, now));
            }
        }

        let (mut alone, mut away): (Vec<Row>, Vec<(Time, Row)>) = Default::default();

        let mut bosses: Vec<&Target> = state.targets().iter().filter(|target| target.is_open()).collect();
        bosses.sort_by_key(|boss| Reverse(boss.spec.lockout.as_ref().map(|lockout| lockout.days)));
        for boss in bosses {
            if let Some(returns) = catalogue::returns(boss, now) {
                away.push((returns, away_row(boss, returns)));
            } else if boss.spec.lockout.is_some() && state.route_of(boss).is_none() {
                let row = week.boss_row(state, boss, None, now);
                week.count(&row);
                alone.push(row);
            }
        }
        week.add(Row::new(RowKind::Heading, "Bosses and rares on no route"), alone, &search);
        let unlinked = state.targets().iter().filter_map(unlinked_row).collect();
        week.add(Row::new(RowKind::Heading, "No lockout until linked to each source"), unlinked, &search);
        week.add(Row::new(RowKind::Heading, "Routes with no lockout"), circuits, &search);
        away.sort_by_key(|(returns, _)| *returns);
        week.add(Row::new(RowKind::Heading, "Out of season"), away.into_iter().map(|(_, row)| row).collect(), &search);
        week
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

    fn add(&mut self, heading: Row, mut rows: Vec<Row>, search: &str) {
        self.all_rows += rows.len();
        let fits = |row: &Row| {
            let text = loose_key(&format!("{} {} {}", heading.name, row.title, row.detail));
            search.split_whitespace().all(|word| text.contains(word))
        };
        rows.retain(|row| search.is_empty() || fits(row));
        self.rows.extend((!rows.is_empty()).then_some(heading).into_iter().chain(rows));
    }

    fn count(&mut self, row: &Row) {
        let assigned = row.cells.iter().filter(|cell| cell.total > 0);
        for cell in assigned.take(if row.is_account_wide { 1 } else { usize::MAX }) {
            self.runs.done += cell.done;
            self.runs.total += cell.total;
        }
    }

    /// `route_days` is the length of lockout that the row of its route states already.
    fn boss_row(&mut self, state: &State, boss: &Target, route_days: Option<u16>, now: Time) -> Row {
        let items = Vec::from_iter(boss.wanted_items());
        let mut row = Row::of_boss(RowKind::Boss, boss, &items);
        let mut parts: Vec<String> = Vec::from_iter((row.name != row.title).then(|| row.name.clone()));
        match state.locks(boss, now) {
            Some(locks) => {
                let reset = self.resets.entry(locks.lockout.days).or_insert(locks.next_reset);
                *reset = locks.next_reset.min(*reset);
                (row.cells, row.is_account_wide) = (cells(state, &locks), locks.lockout.account);
                parts.extend(period(locks.lockout.days).filter(|_| route_days != Some(locks.lockout.days)));
                parts
                    .extend(difficulty_to_run(&locks, &items).filter(|name| !row.name.ends_with(&format!("({name})"))));
            }
            None => parts.push("no lockout".to_owned()),
        }
        parts.push(format::counted(items.iter().map(|item| item.streak).max().unwrap_or(0), "kill"));
        Row { detail: parts.join(" · "), ..row }
    }
}

impl Row {
    /// Its [`cells`](Self::cells) in a state that may be later than the week's.
    pub(crate) fn cells_now(&self, state: &State, now: Time) -> Vec<Progress> {
        if self.cells.is_empty() {
            return Vec::new();
        }
        let mut bosses: Vec<Vec<Progress>> = Vec::new();
        for boss in self.targets.iter().filter_map(|id| state.target(*id).ok()) {
            bosses.extend(state.locks(boss, now).map(|locks| cells(state, &locks)));
        }
        let columns: usize = bosses.first().map_or(0, Vec::len);
        (0..columns).map(|column| Progress::of_run(bosses.iter().map(|cells| cells[column]))).collect()
    }

    fn new(kind: RowKind, name: &str) -> Self {
        Self {
            kind,
            name: name.to_owned(),
            title: name.to_owned(),
            detail: String::new(),
            targets: Vec::new(),
            looks: Vec::new(),
            cells: Vec::new(),
            is_account_wide: false,
        }
    }

    fn of_boss(kind: RowKind, boss: &Target, items: &[&Item]) -> Self {
        Self {
            title: items.iter().map(|item| short_name(item)).collect::<Vec<&str>>().join(", "),
            targets: vec![boss.id()],
            looks: items.iter().map(|item| ItemLook::of(item)).collect(),
            ..Self::new(kind, boss_name(boss))
        }
    }
}

/// Under its raid, a boss needs no place to tell it from a namesake.
pub(crate) fn boss_name(boss: &Target) -> &str {
    let place = boss.spec.route.as_ref().map(|stop| format!(" ({})", stop.name));
    place.and_then(|place| boss.name().strip_suffix(&place)).unwrap_or(boss.name())
}

fn short_name(item: &Item) -> &str {
    let entry = item.spec.catalogue_id.and_then(|id| catalogue::sources_of(id).first());
    entry
        .filter(|entry| entry.item_name == item.name() || entry.rarity_key == item.name())
        .map_or(item.name(), |entry| entry.short_name())
}

fn cells(state: &State, locks: &Locks) -> Vec<Progress> {
    // The attempts come in the order of the characters.
    let mut attempts = locks.attempts.iter().map(|(who, _)| who.map(Character::id)).peekable();
    let cell = |column: Option<&Character>| {
        if column.is_some_and(|character| !locks.lockout.includes(character)) {
            return Progress::default();
        }
        let own = std::iter::from_fn(|| attempts.next_if_eq(&column.map(Character::id))).count();
        let total = locks.difficulties.len();
        let done = total - if locks.lockout.account { locks.attempts.len() } else { own };
        Progress { done, total, is_begun: done > 0 }
    };
    columns(state).into_iter().map(cell).collect()
}

/// Nothing for a week, which is what the page is about.
fn period(days: u16) -> Option<String> {
    match days {
        7 => None,
        1 => Some("daily".to_owned()),
        days => Some(format!("every {days} days")),
    }
}

/// Nothing where any will do, or where the boxes count several.
fn difficulty_to_run(locks: &Locks, items: &[&Item]) -> Option<String> {
    let [only] = locks.difficulties[..] else { return None };
    let known = &locks.lockout.difficulties;
    let is_choosy = |item: &&Item| {
        !item.spec.difficulties.is_empty()
            && (known.len() < 2 || known.iter().any(|one| !item.spec.drops_on(Some(*one))))
    };
    let name = difficulty::name(only.filter(|_| items.iter().any(is_choosy))?);
    Some(name.replace("Player (Heroic)", "Heroic"))
}

/// In days.
fn longest_lockout<'a>(bosses: impl Iterator<Item = &'a Target>) -> Option<u16> {
    bosses.filter_map(|boss| Some(boss.spec.lockout.as_ref()?.days)).max()
}

fn raid_row(route: &Route, bosses: &[&Target], rows: &[Row]) -> Row {
    let with_lockouts = || rows.iter().filter(|row| !row.cells.is_empty());
    let columns = with_lockouts().map(|row| row.cells.len()).max().unwrap_or(0);
    let days = longest_lockout(bosses.iter().copied());
    let length = route.minutes.map(|minutes| format::hours(f64::from(minutes) / 60.0));
    Row {
        detail: length.into_iter().chain(days.and_then(period)).collect::<Vec<String>>().join(" · "),
        targets: bosses.iter().map(|boss| boss.id()).collect(),
        cells: (0..columns).map(|column| Progress::of_run(with_lockouts().map(|row| row.cells[column]))).collect(),
        is_account_wide: with_lockouts().all(|row| row.is_account_wide),
        ..Row::new(RowKind::Raid, &route.name)
    }
}

fn circuit_row(route: &Route, rares: &[&Target], now: Time) -> Row {
    let length = |millis: i64| format::hours(millis as f64 / HOUR as f64);
    let session = match route.live_session(now) {
        Some(live) => Some(format!("session running, {}", length(now.since(live.start)))),
        None => route.last_session().map(|last| format!("last session {}", length(last.farm_millis()))),
    };
    let targets = match rares {
        [only] => boss_name(only).to_owned(),
        _ => format::counted(rares.len() as u64, "target"),
    };
    let parts = [Some(route_pace(route)), session, Some(targets)];
    Row {
        detail: parts.into_iter().flatten().collect::<Vec<String>>().join(" · "),
        targets: rares.iter().map(|rare| rare.id()).collect(),
        looks: rares.iter().flat_map(|rare| rare.wanted_items()).map(ItemLook::of).collect(),
        ..Row::new(RowKind::Circuit, &route.name)
    }
}

/// `2.5 laps an hour`
pub(crate) fn route_pace(route: &Route) -> String {
    match route.laps_per_hour().map(|pace| format::significant(pace, 2)).as_deref() {
        None => "no pace yet".to_owned(),
        Some("1") => "1 lap an hour".to_owned(),
        Some(pace) => format!("{pace} laps an hour"),
    }
}

fn unlinked_row(target: &Target) -> Option<Row> {
    let (sources, item) = (catalogue::missing_sources(target)?, &target.items[0]);
    let (count, kills) = (format::counted(sources.len() as u64, "source"), format::counted(item.streak, "kill"));
    let detail = format!("{} · {count} in one target · {kills}", sources[0].place);
    Some(Row { detail, ..Row::of_boss(RowKind::Unlinked, target, &[item]) })
}

fn away_row(boss: &Target, returns: Time) -> Row {
    let holiday = boss.spec.holiday.as_deref().unwrap_or_default();
    let detail = format!("Returns {} · {holiday}", returns.utc().format("%-d %b %Y"));
    Row { detail, ..Row::of_boss(RowKind::OutOfSeason, boss, &Vec::from_iter(boss.wanted_items())) }
}
