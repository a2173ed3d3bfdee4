//! Who can still loot a boss, and when the others can again.

use std::cmp::Reverse;

use super::{Character, Item, State, Target};
use crate::journal::{Difficulty, EventRef, Id, Kill, Lockout, Refusal, Region, Spent, add_missing};
use crate::time::Time;

/// A target's lockout at one moment.
pub(crate) struct Locks<'a> {
    pub lockout: &'a Lockout,
    /// One difficulty for each kill with loot that a reset brings a character, the best first.
    pub difficulties: Vec<Option<Difficulty>>,
    pub ready: Vec<&'a Character>,
    /// Those who are locked on every one of the difficulties.
    pub locked: Vec<Lock<'a>>,
    pub next_reset: Time,
    /// The kills with loot that are left before the next reset. With no characters there is one player.
    pub attempts: Vec<(Option<&'a Character>, Option<Difficulty>)>,
    pub attempts_left: u64,
    pub attempts_per_reset: u64,
}

pub(crate) struct Lock<'a> {
    pub character: &'a Character,
    pub until: Time,
}

impl Target {
    /// Whether the character can get there, and loot something that is wanted.
    pub(crate) fn is_within_reach_of(&self, character: &Character) -> bool {
        let has_loot: bool = self.wanted_items().any(|item| character.can_loot(&item.spec));
        character.can_enter(&self.spec) && (has_loot || self.wanted_items().next().is_none())
    }

    /// Whether a kill on this difficulty is no attempt for something that is wanted.
    pub(super) fn lacks_an_item_on(&self, difficulty: Option<Difficulty>) -> bool {
        self.wanted_items().any(|item| !item.spec.drops_on(difficulty))
    }

    /// Whether a new kill shows that a record in its lockout belongs to the one before.
    fn gives_way(&self, record: EventRef, kill: &Kill) -> bool {
        self.records.iter().rfind(|own| own.stamp.event == record).is_some_and(|own| own.is_before_the_reset_by(kill))
    }

    /// Whether the character is offered for it.
    pub(crate) fn is_farmed_by(&self, character: &Character) -> bool {
        self.spec.lockout.as_ref().is_none_or(|lockout| lockout.includes(character))
            && self.is_within_reach_of(character)
    }
}

impl State {
    /// For all that is wanted from the target. `None` for a target with no lockout.
    pub(crate) fn locks<'a>(&'a self, target: &'a Target, now: Time) -> Option<Locks<'a>> {
        Some(self.locks_on(target, None, target.spec.lockout.as_ref()?, self.difficulties(target), now))
    }

    /// For one item, which may drop on fewer difficulties, and for fewer characters.
    pub(crate) fn item_locks<'a>(&'a self, target: &'a Target, item: &Item, now: Time) -> Option<Locks<'a>> {
        let lockout = target.spec.lockout.as_ref()?;
        let drops_on_all = item.spec.difficulties.is_empty() && lockout.difficulties.is_empty();
        let difficulties = if drops_on_all { self.difficulties(target) } else { lockout.difficulties_for(&[item]) };
        Some(self.locks_on(target, Some(item), lockout, difficulties, now))
    }

    /// See [`Locks::difficulties`]. Never empty.
    pub(crate) fn difficulties(&self, target: &Target) -> Vec<Option<Difficulty>> {
        let wanted: Vec<&Item> = target.wanted_items().filter(|_| target.is_open()).collect();
        target.spec.lockout.as_ref().map_or_else(|| vec![None], |lockout| lockout.difficulties_for(&wanted))
    }

    /// Of `wanted`, or else of [`difficulties`](Self::difficulties), those on which a kill at that time would give loot.
    pub(crate) fn open_difficulties(
        &self,
        target: &Target,
        character: Option<&Character>,
        wanted: Option<Difficulty>,
        at: Time,
    ) -> Vec<Option<Difficulty>> {
        let mut difficulties = if wanted.is_some() { vec![wanted] } else { self.difficulties(target) };
        if let Some(lockout) = target.spec.lockout.as_ref().filter(|_| self.characters().next().is_none()) {
            return self
                .locks_on(target, None, lockout, difficulties, at)
                .attempts
                .iter()
                .map(|(_, open)| *open)
                .collect();
        }
        difficulties.retain(|difficulty| {
            self.locking_kills(target, character, *difficulty, at).is_empty()
                && self.plain_locks(target, character, *difficulty, at).is_empty()
        });
        difficulties
    }

    /// The locks with no attempt that hold at `at`. With no character, as for
    /// [`locking_kills`](Self::locking_kills), unless the player has none.
    pub(crate) fn plain_locks(
        &self,
        target: &Target,
        character: Option<&Character>,
        difficulty: Option<Difficulty>,
        at: Time,
    ) -> Vec<EventRef> {
        let Some(lockout) = &target.spec.lockout else { return Vec::new() };
        if character.is_none() && !lockout.account && self.characters().next().is_some() {
            return Vec::new();
        }
        let mut locks: Vec<EventRef> = Vec::new();
        for (event, lock) in target.locks().filter(|(_, lock)| (lock.at..lock.until).contains(&at)) {
            if lockout.is_spent_by((lock.character, lock.difficulty), character, difficulty) {
                locks.push(event);
            }
        }
        locks
    }

    /// The difficulty to log a character's next kill with: `wanted`, or else the best that is open.
    /// `None` if they are locked. Where the choice does not matter there is none, which keeps the kills plain.
    pub(crate) fn next_difficulty(
        &self,
        target: &Target,
        character: Option<&Character>,
        wanted: Option<Difficulty>,
        at: Time,
    ) -> Option<Option<Difficulty>> {
        let all = self.difficulties(target);
        // With no characters nothing is refused: the player may have alts that are not listed.
        let again = self.characters().next().is_none().then(|| wanted.or(all[0]));
        let open = self.open_difficulties(target, character, wanted, at).into_iter().next().or(again)?;
        Some(open.filter(|_| wanted.is_some() || all.len() > 1 || target.lacks_an_item_on(open)))
    }

    /// The kills, earlier or later, that share their lockout with such a kill at `at`.
    /// With no character, only a lockout of the whole account counts.
    pub(crate) fn locking_kills<'a>(
        &'a self,
        target: &'a Target,
        character: Option<&Character>,
        difficulty: Option<Difficulty>,
        at: Time,
    ) -> Vec<(EventRef, Kill)> {
        let Some(lockout) = &target.spec.lockout else { return Vec::new() };
        let Some(character) = character.or_else(|| self.characters().next().filter(|_| lockout.account)) else {
            return Vec::new();
        };
        let (start, until) = self.period(lockout, character.spec.region, at);
        let kills = target.kills_between(start, until.plus(-1));
        kills
            .filter(|(_, kill)| lockout.is_spent_by((kill.character, kill.difficulty), Some(character), difficulty))
            .collect()
    }

    /// Refuses a kill that would share its lockout with another, earlier or later.
    pub(crate) fn check_unlocked(&self, target: &Target, kill: &Kill, moved: Option<EventRef>) -> Result<(), Refusal> {
        let Some((lockout, character)) = target.spec.lockout.as_ref().zip(self.looter(target, kill)) else {
            return Ok(());
        };
        let locking = self.locking_kills(target, Some(character), kill.difficulty, kill.at);
        let others = || locking.iter().filter(|(other, _)| moved != Some(*other) && !target.gives_way(*other, kill));
        let is_locked = |difficulty: Option<Difficulty>| {
            others().any(|(_, other)| lockout.joins(other.difficulty, difficulty))
                || !self.plain_locks(target, Some(character), difficulty, kill.at).is_empty()
        };
        // A kill that names no difficulty may have been on any that is still open.
        let possible = if kill.difficulty.is_some() { vec![kill.difficulty] } else { self.difficulties(target) };
        if !possible.into_iter().all(is_locked) {
            return Ok(());
        }
        let who = if lockout.account { "the account" } else { character.label() }.to_owned();
        let (_, until) = self.period(lockout, character.spec.region, kill.at);
        Err(Refusal::Locked { who, target: target.name().to_owned(), until })
    }

    /// Whose lockout a kill falls under, if anyone's.
    pub(crate) fn looter(&self, target: &Target, kill: &Kill) -> Option<&Character> {
        let lockout = target.spec.lockout.as_ref()?;
        kill.character
            .and_then(|id| self.character(id))
            .or_else(|| self.characters().next().filter(|_| lockout.account))
    }

    fn locks_on<'a>(
        &'a self,
        target: &'a Target,
        item: Option<&Item>,
        lockout: &'a Lockout,
        difficulties: Vec<Option<Difficulty>>,
        now: Time,
    ) -> Locks<'a> {
        let since = now.plus(-lockout.period_millis());
        let recent = target.counted_between(since, now);
        let held =
            Vec::from_iter(target.locks().map(|(_, lock)| lock).filter(|lock| (lock.at..lock.until).contains(&now)));
        let farmers: Vec<Option<&Character>> = self.farmers(target, item, lockout);
        let is_once_for_all: bool = lockout.account || is_once_per_account(target, item);
        let (mut ready, mut locked, mut attempts) = (Vec::new(), Vec::new(), Vec::new());
        let mut next_reset: Time =
            if farmers.is_empty() { self.period(lockout, self.usual_region(), now).1 } else { Time::LAST };
        for farmer in &farmers {
            let (start, until) =
                self.period(lockout, farmer.map_or_else(Region::default, |farmer| farmer.spec.region), now);
            let whose: Option<&Character> = farmer.filter(|_| !is_once_for_all);
            let locked_until = |difficulty: Option<Difficulty>| {
                let mut kills = recent.iter().rev().take_while(|kill| kill.at >= start);
                let is_killed =
                    kills.any(|kill| lockout.is_spent_by((kill.character, kill.difficulty), whose, difficulty));
                let own = held
                    .iter()
                    .filter(|lock| lockout.is_spent_by((lock.character, lock.difficulty), whose, difficulty));
                own.map(|lock| lock.until).max().max(is_killed.then_some(until))
            };
            let mut open = difficulties.iter().filter(|difficulty| locked_until(**difficulty).is_none()).peekable();
            match (farmer, locked_until(difficulties[0]).filter(|_| open.peek().is_none())) {
                (Some(character), Some(until)) => locked.push(Lock { character, until }),
                _ => ready.extend(*farmer),
            }
            if !is_once_for_all || attempts.is_empty() {
                attempts.extend(open.map(|difficulty| (*farmer, *difficulty)));
            }
            next_reset = next_reset.min(until);
        }
        // Where nobody can loot it, a projection is for the first character who will.
        let attempts_per_reset = (difficulties.len() * if is_once_for_all { 1 } else { farmers.len().max(1) }) as u64;
        Locks {
            lockout,
            difficulties,
            ready,
            locked,
            next_reset,
            attempts_left: attempts.len() as u64,
            attempts,
            attempts_per_reset,
        }
    }

    /// Empty if none of the characters who run it can loot it.
    fn farmers(&self, target: &Target, item: Option<&Item>, lockout: &Lockout) -> Vec<Option<&Character>> {
        // With no characters nothing locks, but a projection still needs one player.
        if !self.characters().any(|character| lockout.includes(character)) {
            return vec![None];
        }
        let can_loot = |character: &Character| match item {
            Some(item) => character.can_enter(&target.spec) && character.can_loot(&item.spec),
            None => target.is_within_reach_of(character),
        };
        self.characters().filter(|character| lockout.includes(character) && can_loot(character)).map(Some).collect()
    }

    /// The lockout that a kill uses up. `region` is that of a killer who is not among the characters.
    pub(crate) fn spent_by(&self, target: &Target, kill: &Kill, region: Option<Region>) -> Option<Spent> {
        let lockout = target.spec.lockout.as_ref()?;
        let known = kill.character.and_then(|id| self.character(id)).map(|character| character.spec.region);
        let region = known.or(region).unwrap_or_else(|| self.usual_region());
        Some(Spent {
            since: self.period(lockout, region, kill.at).0,
            // With no characters nothing locks: the player may have several accounts.
            account: lockout.account && (kill.character.is_some() || self.characters().next().is_some()),
            by_difficulty: kill.difficulty.is_some_and(|difficulty| !lockout.is_shared_by(difficulty)),
            open_seconds: 0,
        })
    }

    /// The reset at or before `at`, and the one after it.
    pub(crate) fn period(&self, lockout: &Lockout, region: Region, at: Time) -> (Time, Time) {
        let known_reset = lockout.reset.unwrap_or_else(|| self.reset(region).first());
        let elapsed = at.since(known_reset).rem_euclid(lockout.period_millis());
        (at.plus(-elapsed), at.plus(lockout.period_millis() - elapsed))
    }
}

/// Whether that holds for the item, or with none for all that is wanted.
fn is_once_per_account(target: &Target, item: Option<&Item>) -> bool {
    match item {
        Some(item) => item.spec.once_per_account,
        None => target.wanted_items().next().is_some() && target.wanted_items().all(|item| item.spec.once_per_account),
    }
}

impl Lockout {
    /// Whether a kill by that character on that difficulty spends it. With no characters there is one player, `None`.
    fn is_spent_by(
        &self,
        (killer, killed_on): (Option<Id>, Option<Difficulty>),
        character: Option<&Character>,
        difficulty: Option<Difficulty>,
    ) -> bool {
        let is_theirs = character.is_none_or(|character| killer == Some(character.id()));
        (self.account || is_theirs) && self.joins(killed_on, difficulty)
    }

    /// One difficulty from each separate lockout in which any of the items drops. Those with the rarest come
    /// first, and then those with the most.
    pub(super) fn difficulties_for(&self, items: &[&Item]) -> Vec<Option<Difficulty>> {
        let mut candidates: Vec<Difficulty> = self.difficulties.clone();
        for item in items.iter().filter(|item| !self.difficulties.iter().any(|run| item.spec.drops_on(Some(*run)))) {
            add_missing(&mut candidates, item.spec.difficulties.iter().copied());
        }
        let count = |difficulty: &Difficulty| items.iter().filter(|item| item.spec.drops_on(Some(*difficulty))).count();
        candidates.retain(|difficulty| count(difficulty) > 0);
        let rarest = items
            .iter()
            .filter(|item| item.rule().is_some())
            .min_by_key(|item| item.rule().map(|rule| rule.rate.get().to_bits()));
        let has_rarest = |difficulty: &Difficulty| rarest.is_some_and(|item| item.spec.drops_on(Some(*difficulty)));
        candidates.sort_by_key(|difficulty| Reverse((has_rarest(difficulty), count(difficulty))));
        let mut chosen: Vec<Option<Difficulty>> = Vec::new();
        for difficulty in candidates.into_iter().map(Some) {
            if !chosen.iter().any(|other| self.joins(*other, difficulty)) {
                chosen.push(difficulty);
            }
        }
        chosen.extend(chosen.is_empty().then_some(None));
        chosen
    }
}
