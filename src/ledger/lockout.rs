//! Who can still loot a boss, and when the others can again.

use serde::{Deserialize, Serialize};

use super::spec::is_default;
use super::{Character, DAY, EventRef, Id, Ledger, MINUTE, Refusal, Target, Time};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Region {
    #[default]
    Us,
    Eu,
}

impl Region {
    pub(crate) const ALL: [Self; 2] = [Self::Us, Self::Eu];

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Us => "US",
            Self::Eu => "EU",
        }
    }

    pub(super) fn usual_reset(self) -> RegionReset {
        match self {
            Self::Us => RegionReset { region: self, weekday: 1, minute: 15 * 60 },
            Self::Eu => RegionReset { region: self, weekday: 2, minute: 4 * 60 },
        }
    }
}

/// When a region resets, in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RegionReset {
    pub region: Region,
    /// Of the weekly reset, from 0 for Monday.
    pub weekday: u8,
    /// Of the day.
    pub minute: u16,
}

impl RegionReset {
    pub(super) fn check(self) -> Result<(), Refusal> {
        Refusal::unless_within("the weekday", self.weekday, 0, 6)?;
        Refusal::unless_within("the minute of the day", self.minute, 0, 1439)
    }

    /// The reset of the week that began on Monday, 5 January 1970.
    fn first(self) -> Time {
        Time::FIRST.plus((4 + i64::from(self.weekday)) * DAY + i64::from(self.minute) * MINUTE)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lockout {
    /// From one reset to the next.
    pub days: u16,
    /// Any one reset, for a boss that keeps a schedule of its own rather than its region's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reset: Option<Time>,
    /// One kill locks every character.
    #[serde(default, skip_serializing_if = "is_default")]
    pub account: bool,
    /// The characters that don't farm this boss.
    #[serde(default, skip_serializing_if = "is_default")]
    pub excluded: Vec<Id>,
    pub run_minutes: u32,
}

impl Lockout {
    pub(crate) fn daily() -> Self {
        Self { days: 1, reset: None, account: false, excluded: Vec::new(), run_minutes: 10 }
    }

    pub(crate) fn weekly() -> Self {
        Self { days: 7, ..Self::daily() }
    }

    pub(crate) fn includes(&self, character: &Character) -> bool {
        !character.ids.iter().any(|id| self.excluded.contains(id))
    }

    pub(crate) fn set_included(&mut self, character: &Character, is_included: bool) {
        self.excluded.retain(|id| !character.ids.contains(id));
        self.excluded.extend((!is_included).then_some(character.spec.id));
    }

    pub(crate) fn period_millis(&self) -> i64 {
        i64::from(self.days) * DAY
    }

    pub(super) fn check(&self) -> Result<(), Refusal> {
        Refusal::unless_within("a lockout's length in days", self.days, 1, 366)?;
        Refusal::unless_within("a run's length in minutes", self.run_minutes, 1, 1440)?;
        if self.reset.is_none() && ![1, 7].contains(&self.days) { Err(Refusal::ResetNeeded) } else { Ok(()) }
    }
}

/// A target's lockout at one moment.
pub(crate) struct Locks<'a> {
    pub lockout: &'a Lockout,
    pub ready: Vec<&'a Character>,
    pub locked: Vec<Lock<'a>>,
    pub next_reset: Time,
    /// The kills with loot that are left before the next reset, and that each reset brings.
    pub attempts_left: u64,
    pub attempts_per_reset: u64,
}

pub(crate) struct Lock<'a> {
    pub character: &'a Character,
    pub kill: EventRef,
    pub until: Time,
}

impl Ledger {
    /// `None` for a target with no lockout.
    pub(crate) fn locks<'a>(&'a self, target: &'a Target, now: Time) -> Option<Locks<'a>> {
        let lockout = target.spec.lockout.as_ref()?;
        let (mut ready, mut locked) = (Vec::new(), Vec::new());
        for character in self.characters().filter(|character| lockout.includes(character)) {
            let (start, until) = self.period(lockout, character.spec.region, now);
            match locking_kills(target, lockout, character, start, now).next() {
                Some(kill) => locked.push(Lock { character, kill, until }),
                None => ready.push(character),
            }
        }

        let farmers = ready.iter().copied().chain(locked.iter().map(|lock| lock.character));
        let next_reset = farmers.map(|character| self.period(lockout, character.spec.region, now).1).min();
        let (start, usual_reset) = self.period(lockout, Region::default(), now);
        let (attempts_left, attempts_per_reset) = match next_reset {
            // With no characters nothing locks, but a projection still needs one player.
            None => (u64::from(target.kills_between(start, now).next().is_none()), 1),
            Some(_) if lockout.account => (u64::from(!ready.is_empty()), 1),
            Some(_) => (ready.len() as u64, (ready.len() + locked.len()) as u64),
        };
        let next_reset = next_reset.unwrap_or(usual_reset);
        Some(Locks { lockout, ready, locked, next_reset, attempts_left, attempts_per_reset })
    }

    /// Refuses a kill that would share its lockout with another, earlier or later.
    pub(super) fn check_unlocked(
        &self,
        target: &Target,
        character: &Character,
        at: Time,
        moved_kill: Option<EventRef>,
    ) -> Result<(), Refusal> {
        let Some(lockout) = &target.spec.lockout else { return Ok(()) };
        let (start, until) = self.period(lockout, character.spec.region, at);
        if locking_kills(target, lockout, character, start, until.plus(-1)).all(|kill| Some(kill) == moved_kill) {
            return Ok(());
        }
        let who = if lockout.account { "the account".to_owned() } else { character.spec.name.clone() };
        Err(Refusal::Locked { who, target: target.name().to_owned(), until })
    }

    /// The reset at or before `at`, and the one after it.
    fn period(&self, lockout: &Lockout, region: Region, at: Time) -> (Time, Time) {
        let known_reset = lockout.reset.unwrap_or_else(|| self.reset(region).first());
        let elapsed = at.since(known_reset).rem_euclid(lockout.period_millis());
        (at.plus(-elapsed), at.plus(lockout.period_millis() - elapsed))
    }
}

fn locking_kills(
    target: &Target,
    lockout: &Lockout,
    character: &Character,
    first: Time,
    last: Time,
) -> impl Iterator<Item = EventRef> {
    let locks = |killer: Option<Id>| lockout.account || killer.is_some_and(|id| character.ids.contains(&id));
    target.kills_between(first, last).filter(move |(_, kill)| locks(kill.character)).map(|(event, _)| event)
}
