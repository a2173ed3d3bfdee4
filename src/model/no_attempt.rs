//! Which of a target's kills are no attempts for one of its hunts.

use super::item::{Item, Link};
use super::matching::Counted;
use super::target::Target;
use crate::journal::{Difficulty, Kill, Lockout};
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
        (is_limited && self.has_lost_the_try(item, target, kill)).then_some(NoAttempt::OverTheLimit)
    }

    /// Whether another kill of its lockout period has the try: an earlier one, or one from before the limit. A kill
    /// with no character is always a try, since the player may have several accounts.
    fn has_lost_the_try(&self, item: &Item, target: &Target, kill: &Counted) -> bool {
        let stored: &Kill = &target.record_of(kill).kill;
        let Some(spent) = stored.spent.filter(|_| !stored.extra && stored.character.is_some()) else { return false };
        let length: i64 = target.spec.lockout.as_ref().map_or(0, Lockout::period_millis);
        let mut is_earlier: bool = true;
        for other in target.counted_between(spent.since, kill.at.max(spent.since.plus(length))) {
            is_earlier &= other != kill;
            // Regions reset at different times, so their periods can take turns.
            let is_in_its_period = target.record_of(other).kill.spent.is_some_and(|other| other.since == spent.since);
            let is_exempt: bool = item.spec.earlier_rule(target.first_record_of(other).logged).is_some();
            if is_in_its_period && other.sides & self.sides != 0 && (is_earlier || is_exempt) {
                return true;
            }
        }
        false
    }
}

impl Target {
    /// Its kills from `first` to `last` that are no attempts for this hunt, oldest first.
    pub(crate) fn no_attempts_between(&self, item: &Item, first: Time, last: Time) -> Vec<(Time, NoAttempt)> {
        let mut found: Vec<(Time, NoAttempt)> = Vec::new();
        for link in item.links.iter().filter(|link| self.has_id(link.target)) {
            for kill in self.counted_between(first, last).iter().filter(|kill| link.sees(self, kill)) {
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
