//! Key presses that a log leaves in doubt. Each waits for the player's answer.

use super::guessed_presses::{PAIRED_MILLIS, Pair, Press};
use super::record::{PRESS_REACH_MILLIS, REACTION_MILLIS, agree};
use super::state::State;
use super::target::Target;
use crate::journal::{Certainty, EventRef, Id, Kill};
use crate::time::{DAY, MINUTE, Time};

/// A press this long after a kill is not for it.
const DOUBTED_MILLIS: i64 = 15 * MINUTE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DoubtedPress {
    pub event: EventRef,
    pub at: Time,
    /// The kill that may or may not have been made.
    pub kill: Kill,
    pub doubt: Doubt,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Doubt {
    /// It is counted, and nothing else tells of it.
    NotInTheLog,
    /// It came long after the log's kill of this, its own target. The log was late, so the key had not moved on.
    Slow(Id),
    /// It left this record, which joins the log's kill of this target.
    TakenFor(EventRef, Id),
    /// It came right after another.
    Repeated,
    /// The log has its character's kill at this other time in that lockout, so it is not counted. It may be an alt's.
    Mistimed(Time),
}

impl DoubtedPress {
    /// The log's next kill settles most doubts, so they wait for it. A log that has gone on lacks a press for good.
    pub(crate) fn is_due(&self, log_grew: Option<Time>, now: Time) -> bool {
        match self.doubt {
            Doubt::Repeated | Doubt::Mistimed(_) => true,
            Doubt::NotInTheLog if log_grew >= Some(self.at.plus(MINUTE / 2)) => true,
            _ => now >= self.due_at_the_latest(),
        }
    }

    /// The earlier of the press and the kill that it is doubted for.
    pub(super) fn since(&self) -> Time {
        if let Doubt::Mistimed(killed) = self.doubt { killed.min(self.at) } else { self.at }
    }

    /// Whether the answer can be that another character made the kill.
    pub(crate) fn may_be_anothers(&self) -> bool {
        matches!(self.doubt, Doubt::NotInTheLog | Doubt::Mistimed(_))
    }

    pub(crate) fn due_at_the_latest(&self) -> Time {
        self.at.plus(PRESS_REACH_MILLIS)
    }
}

impl State {
    /// False for a press so old that the cache has summed up the kills around it.
    pub(crate) fn can_doubt(&self, press: Time) -> bool {
        Some(press) >= self.presses_since
    }

    /// Oldest first.
    pub(crate) fn doubted_presses(&self) -> Vec<DoubtedPress> {
        let mut times: Vec<Time> = self.set_aside.iter().map(|(_, press)| press.at).collect();
        times.retain(|at| self.can_doubt(*at));
        for (_, guess) in self.guesses.iter().filter(|(_, guess)| self.can_doubt(guess.at)) {
            // Nearly every press is prompt, and needs no pairing.
            let Ok(target) = self.target(guess.target) else { continue };
            let mut just_before = target.kills_between(guess.at.plus(-REACTION_MILLIS), guess.at);
            if target.can_be_logged() && !just_before.any(|(_, kill)| kill.witness.is_a_log()) {
                times.push(guess.at);
            }
        }
        times.sort_unstable();
        let mut doubts: Vec<DoubtedPress> = Vec::new();
        for evening in times.chunk_by(|one, next| next.since(*one) <= PAIRED_MILLIS) {
            let (first, last): (Time, Time) = (evening[0], evening[evening.len() - 1]);
            let pairs: Vec<Pair> = self.pairs(first, last.plus(PRESS_REACH_MILLIS), &[]);
            let mut found: Vec<DoubtedPress> = Vec::new();
            for place in 0..pairs.len() {
                found.extend(self.lone_press(&pairs[place]).into_iter().chain(self.slow_press(&pairs, place)));
            }
            for (event, press) in self.set_aside.iter().filter(|(_, press)| (first..=last).contains(&press.at)) {
                found.extend(self.press_set_aside(*event, press, &pairs));
            }
            doubts.extend(found.into_iter().filter(|doubt| (first..=last).contains(&doubt.at)));
        }
        doubts.extend(self.mistimed_presses(Time::FIRST, Time::LAST));
        doubts.sort_by_key(|doubt| doubt.at);
        doubts
    }

    /// Long after the log's last kill, only the character is in doubt: an alt may have no log.
    fn lone_press(&self, pair: &Pair) -> Option<DoubtedPress> {
        let Press { event, kill } = pair.lone?;
        let may_be_an_alts: bool = self.characters().nth(1).is_some();
        let is_near: bool = kill.at.since(pair.kill.at) <= if may_be_an_alts { PAIRED_MILLIS } else { DOUBTED_MILLIS };
        let target: &Target = self.target(kill.target).ok()?;
        // It is not if a better record tells of its kill.
        let is_counted: bool = target.kills_between(kill.at, kill.at).any(|(own, _)| own == event);
        (kill.guessed_target && is_near && target.can_be_logged() && is_counted).then_some(DoubtedPress {
            event,
            at: kill.at,
            kill,
            doubt: Doubt::NotInTheLog,
        })
    }

    fn slow_press(&self, pairs: &[Pair], place: usize) -> Option<DoubtedPress> {
        let Press { event, kill: own } = pairs[place].press?;
        let is_late = |next: &Kill| own.guessed_target && self.is_late_enough_for(next, pairs, place);
        let next: Kill = self.next_after(event).filter(is_late)?;
        let is_unkilled: bool = self.first_such_kill(&next, pairs[place].kill.at)?.is_none();
        is_unkilled.then_some(DoubtedPress { event, at: own.at, kill: next, doubt: Doubt::Slow(own.target) })
    }

    /// `None` once it is plain that no target has been missed.
    fn press_set_aside(&self, event: EventRef, press: &Kill, pairs: &[Pair]) -> Option<DoubtedPress> {
        let in_place = event.index.checked_sub(1).map(|index| EventRef { index, ..event });
        let joined = pairs.iter().find_map(|pair| Some((pair.press.filter(|own| Some(own.event) == in_place)?, pair)));
        let doubt: Doubt = joined.map_or(Doubt::Repeated, |(own, pair)| Doubt::TakenFor(own.event, pair.kill.target));
        let mut kill: Kill = *press;
        // If the log has stopped, each later press is one target behind.
        while let Some((later, counted)) = self.first_such_kill(&kill, kill.at.plus(1))? {
            let is_behind: bool = doubt != Doubt::Repeated && self.target(counted.target).ok()?.is_in_logs();
            kill = self.next_after(later).filter(|next| is_behind && next.at > kill.at)?;
        }
        Some(DoubtedPress { event, at: press.at, kill, doubt })
    }

    /// What the key would have logged for this press, had it been one step further.
    fn next_after(&self, press: EventRef) -> Option<Kill> {
        self.guesses.iter().rfind(|(own, _)| *own == press)?.1.next
    }

    /// The first of its target by its character since then, in its lockout or else soon. `None` if the target is gone.
    fn first_such_kill(&self, kill: &Kill, since: Time) -> Option<Option<(EventRef, Kill)>> {
        let target: &Target = self.target(kill.target).ok()?;
        let reset =
            kill.spent.zip(target.spec.lockout.as_ref()).map(|(spent, own)| spent.since.plus(own.period_millis()));
        let mut later = target.kills_between(since, reset.unwrap_or(since.plus(PAIRED_MILLIS)));
        Some(later.find(|(_, counted)| agree(kill.character, counted.character)))
    }

    /// A press that the log lacks, and its character's further ones until the log or the presses go on after a break.
    pub(crate) fn unlogged_presses_from(&self, first: &DoubtedPress) -> Vec<(EventRef, Kill)> {
        let mut later: Vec<Press> = Vec::new();
        for target in self.targets.iter().filter(|target| target.has_record_since(first.at)) {
            later.extend(target.presses_between(first.at.plus(1), first.at.plus(DAY)));
        }
        later.sort_by_key(|press| press.kill.at);
        let mut presses: Vec<(EventRef, Kill)> = vec![(first.event, first.kill)];
        let mut last: Time = first.at;
        for Press { event, kill } in later {
            let is_logged_since = || self.pairs(last, kill.at, &[]).iter().any(|pair| pair.kill.at > last);
            if kill.at.since(last) > PAIRED_MILLIS || is_logged_since() {
                break;
            }
            if kill.character == first.kill.character && kill.certainty != Certainty::Named {
                presses.push((event, kill));
            }
            last = kill.at;
        }
        presses
    }

    /// Who made the latest kill, if that was within the hour.
    pub(crate) fn last_killer(&self, now: Time) -> Option<Id> {
        let recent = self.targets.iter().filter_map(|own| own.kills_between(now.plus(-PAIRED_MILLIS), now).next_back());
        recent.max_by_key(|(_, kill)| kill.at)?.1.character
    }
}
