//! One row of the week: a boss, a raid, a zone or a route, with its boxes and its words.

use super::progress::Progress;
use crate::catalogue::{self, difficulty};
use crate::journal::{Difficulty, Id, Lockout};
use crate::model::{Character, Item, Locks, Route, State, Target};
use crate::report::look::ItemLook;
use crate::text::format;
use crate::time::{HOUR, Time};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RowKind {
    Heading,
    /// A route with lockouts. Its bosses follow.
    Raid,
    Boss,
    /// A route with one wanted boss.
    ShortRaid,
    /// A zone's rares, which follow while it is open.
    Zone,
    /// A heading whose rows follow while it is open.
    Fold,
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
    /// Whether the rows under it are shown. `None` if they can't be folded away.
    pub is_open: Option<bool>,
}

/// The characters, or with none the one player.
pub(crate) fn columns(state: &State) -> Vec<Option<&Character>> {
    let characters: Vec<Option<&Character>> = state.characters().map(Some).collect();
    if characters.is_empty() { vec![None] } else { characters }
}

impl Row {
    /// Whether its boxes stand for all that is wanted in one place.
    pub(crate) fn is_a_run(&self) -> bool {
        matches!(self.kind, RowKind::Raid | RowKind::ShortRaid | RowKind::Zone)
    }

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

    pub(super) fn new(kind: RowKind, name: &str) -> Self {
        Self {
            kind,
            name: name.to_owned(),
            title: name.to_owned(),
            detail: String::new(),
            targets: Vec::new(),
            looks: Vec::new(),
            cells: Vec::new(),
            is_account_wide: false,
            is_open: None,
        }
    }

    /// The row of a raid or a zone, whose boxes stand for all of its bosses.
    pub(super) fn over(kind: RowKind, name: &str, rows: &[Self]) -> Self {
        let with_lockouts = || rows.iter().filter(|row| !row.cells.is_empty());
        let columns = with_lockouts().map(|row| row.cells.len()).max().unwrap_or(0);
        Self {
            targets: rows.iter().flat_map(|row| row.targets.clone()).collect(),
            cells: (0..columns).map(|column| Progress::of_run(with_lockouts().map(|row| row.cells[column]))).collect(),
            is_account_wide: with_lockouts().all(|row| row.is_account_wide),
            ..Self::new(kind, name)
        }
    }

    pub(super) fn of_boss(kind: RowKind, boss: &Target, items: &[&Item]) -> Self {
        Self {
            title: items.iter().map(|item| item.name()).collect::<Vec<&str>>().join(", "),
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

/// Whether a reset brings all characters together what it would bring one.
pub(super) fn is_account_wide(locks: &Locks) -> bool {
    let has_several: bool = locks.ready.len() + locks.locked.len() > 1;
    locks.lockout.account || has_several && locks.attempts_per_reset == locks.difficulties.len() as u64
}

pub(super) fn cells(state: &State, locks: &Locks) -> Vec<Progress> {
    // The attempts come in the order of the characters.
    let mut attempts = locks.attempts.iter().map(|(who, _)| who.map(Character::id)).peekable();
    let locked = locks.locked.iter().map(|lock| lock.character);
    let farmers: Vec<Id> = locks.ready.iter().copied().chain(locked).map(Character::id).collect();
    let cell = |column: Option<&Character>| {
        if column.is_some_and(|character| !farmers.contains(&character.id())) {
            return Progress::default();
        }
        let own = std::iter::from_fn(|| attempts.next_if_eq(&column.map(Character::id))).count();
        let total = locks.difficulties.len();
        let done = total - if is_account_wide(locks) { locks.attempts.len() } else { own };
        Progress { done, total, is_begun: done > 0 }
    };
    columns(state).into_iter().map(cell).collect()
}

/// Nothing for a week, which is what the page is about.
pub(super) fn period(days: u16) -> Option<String> {
    match days {
        7 => None,
        1 => Some("daily".to_owned()),
        days => Some(format!("every {days} days")),
    }
}

/// Nothing where any will do, or where the boxes count several.
pub(in crate::report) fn difficulty_to_run(
    lockout: &Lockout,
    runs: &[Option<Difficulty>],
    items: &[&Item],
) -> Option<String> {
    let [only] = *runs else { return None };
    let known = &lockout.difficulties;
    let is_choosy = |item: &&Item| {
        !item.spec.difficulties.is_empty()
            && (known.len() < 2 || known.iter().any(|one| !item.spec.drops_on(Some(*one))))
    };
    let name = difficulty::name(only.filter(|_| items.iter().any(is_choosy))?);
    Some(name.replace("Player (Heroic)", "Heroic"))
}

/// In days.
pub(super) fn longest_lockout<'a>(bosses: impl Iterator<Item = &'a Target>) -> Option<u16> {
    bosses.filter_map(|boss| Some(boss.spec.lockout.as_ref()?.days)).max()
}

pub(super) fn circuit_row(route: &Route, rares: &[&Target], now: Time) -> Row {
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

pub(super) fn unlinked_row(target: &Target) -> Option<Row> {
    let (sources, item) = (catalogue::missing_sources(target)?, &target.items[0]);
    let (count, kills) = (format::counted(sources.len() as u64, "source"), format::counted(item.streak, "kill"));
    let detail = format!("{} · {count} in one target · {kills}", sources[0].place);
    Some(Row { detail, ..Row::of_boss(RowKind::Unlinked, target, &[item]) })
}

pub(super) fn away_row(boss: &Target, items: &[&Item], returns: Time) -> Row {
    let holiday = boss.spec.holiday.as_deref().unwrap_or_default();
    let detail = format!("Returns {} · {holiday}", returns.utc().format("%-d %b %Y"));
    Row { detail, ..Row::of_boss(RowKind::OutOfSeason, boss, items) }
}
