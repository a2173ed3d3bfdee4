//! Which of a target's kills are no attempts for one of its hunts.

use super::item::{Item, Link};
use super::matching::Counted;
use super::target::Target;
use crate::journal::{Difficulty, Kill};
use crate::time::Time;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NoAttempt {
    WrongDifficulty(Difficulty),
    /// The account has had its one try of this lockout period.
    OverTheLimit,
    /// It is an attempt for the item of the killer's own faction.
    OtherFaction,
}

impl Link {
    /// Whether the hunt was there to count this kill of the link's target.
    pub(super) fn sees(&self, target: &Target, kill: &Counted) -> bool {
        self.counts(target.first_record_of(kill).stamp, kill.sides)
    }

    pub(super) fn is_an_attempt(&self, item: &Item, target: &Target, kill: &Counted) -> bool {
        self.sees(target, kill) && self.why_no_attempt(item, target, kill).is_none()
    }

    /// A kill with no difficulty counts for every item.
    pub(super) fn why_no_attempt(&self, item: &Item, target: &Target, kill: &Counted) -> Option<NoAttempt> {
        let earlier = item.spec.earlier_rule(target.first_record_of(kill).logged);
        let only: &[Difficulty] = earlier.map_or(&self.difficulties, |rule| &rule.difficulties);
        if let Some(difficulty) = kill.difficulty.filter(|difficulty| !only.is_empty() && !only.contains(difficulty)) {
            return Some(NoAttempt::WrongDifficulty(difficulty));
        }
        // A settled kill counts as it did when it was stored.
        if kill.character.is_some_and(|id| self.barred.contains(&id)) && !target.record_of(kill).kill.settled {
            return Some(NoAttempt::OtherFaction);
        }
        let is_limited: bool = item.spec.once_per_account && earlier.is_none();
        (is_limited && self.follows_a_try(target, kill)).then_some(NoAttempt::OverTheLimit)
    }

    /// Whether another kill of its lockout period comes first. One with no character is always a try, since the
    /// player may have several accounts.
    fn follows_a_try(&self, target: &Target, kill: &Counted) -> bool {
        let stored: &Kill = &target.record_of(kill).kill;
        let Some(spent) = stored.spent.filter(|_| !stored.extra && stored.character.is_some()) else { return false };
        // Regions reset at different times, so their periods can take turns.
        let is_in_its_period =
            |other: &Counted| target.record_of(other).kill.spent.is_some_and(|other| other.since == spent.since);
        let mut before = target.counted_between(spent.since, kill.at).iter().take_while(|other| *other != kill);
        before.any(|other| other.sides & self.sides != 0 && is_in_its_period(other))
    }
}

impl Target {
    /// Its kills from `since` on that are no attempts for this hunt, oldest first.
    pub(crate) fn no_attempts_since(&self, item: &Item, since: Time) -> Vec<(Time, NoAttempt)> {
        let mut found: Vec<(Time, NoAttempt)> = Vec::new();
        for link in item.links.iter().filter(|link| self.has_id(link.target)) {
            for kill in self.counted_between(since, Time::LAST) {
                found.extend(link.why_no_attempt(item, self, kill).map(|reason| (kill.at, reason)));
            }
        }
        found
    }

    /// When the last of its kills was logged.
    pub(crate) fn last_logged(&self) -> Option<Time> {
        self.records.iter().map(|record| record.logged).max()
    }
}
