//! Runs a hunt's attempts and steps in order, which gives its streak and its drops.

use super::attempts::{Attempt, Attempts, Step, What};
use super::item::Item;
use super::readings::Readings;
use super::state::State;
use super::target::{Marker, Target};
use crate::journal::{ActionKind, Change, Counter, DropEvent, EventRef, Stamp};
use crate::odds::Chance;
use crate::time::Time;

/// How one streak grew.
pub(crate) struct Streak {
    /// The streak once everything at one time has happened.
    pub lengths: Vec<(Option<Time>, u64)>,
    /// Less than the last length where the next drop fell partway through it.
    pub kills: u64,
}

/// A hunt at the end of a stretch of time.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    /// Where the last attempt dropped the item, the streak that this ended.
    pub streak: u64,
    pub chance: Option<Chance>,
    /// It had been added, and was still wanted when the stretch began.
    pub is_open: bool,
    pub(super) kills: u64,
}

/// The hunt with its figures.
pub(super) fn counted(item: &Item, targets: &[Target], counters: &[Counter]) -> Item {
    let attempts = Attempts::new(item, targets);
    let Readings { mut steps, mut figures, ticks, .. } = Readings::count(&attempts, counters);
    sort(&mut steps);
    let mut walk = Walk::new(&attempts);
    for step in &steps {
        walk.advance_to(step.place.after, |_, _| ());
        walk.take(step);
        if let (What::Total(..), Some(figures)) = (step.what, &mut figures) {
            figures.stated = figures.stated.max(step.place.time);
        }
    }
    walk.advance_to(u64::MAX, |_, _| ());
    (walk.item.read, walk.item.ticks_in_saves) = (figures, ticks);
    walk.item
}

/// The attempts that the hunt has just before each total that states them.
pub(super) fn before_totals(item: &Item, targets: &[Target], counters: &[Counter]) -> Vec<(Stamp, u64)> {
    let attempts = Attempts::new(item, targets);
    let (mut walk, mut before) = (Walk::new(&attempts), Vec::new());
    for step in &steps_in_order(&attempts, counters) {
        walk.advance_to(step.place.after, |_, _| ());
        if let What::Total(total, _) = step.what {
            before.push((total.stamp, walk.item.kills));
        }
        walk.take(step);
    }
    before
}

fn traced(item: &Item, targets: &[Target], counters: &[Counter], until: Time, without: Option<EventRef>) -> Streak {
    let attempts = Attempts::new(item, targets);
    let steps: Vec<Step> = steps_in_order(&attempts, counters);
    let (mut walk, mut is_past_the_drop) = (Walk::new(&attempts), false);
    let mut lengths: Vec<(Option<Time>, u64)> = Vec::new();
    for step in steps.iter().filter(|step| step.place.time <= Some(until)) {
        walk.advance_to(step.place.after, |time, streak| note(&mut lengths, time, streak));
        if matches!(step.what, What::Drop(marker, _) if Some(marker.stamp.event) == without) {
            is_past_the_drop = true;
            continue;
        }
        let (drops, streak) = (walk.item.drops.len(), walk.item.streak);
        walk.take(step);
        if let Some(drop) =
            walk.item.drops.get(drops).filter(|_| !matches!(step.what, What::Change(Change::PastDrop { .. })))
        {
            if is_past_the_drop {
                return Streak { lengths, kills: streak.min(drop.kills) };
            }
            lengths.clear();
        }
        note(&mut lengths, step.place.time, walk.item.streak);
    }
    walk.advance_to(attempts.made_by(until), |time, streak| note(&mut lengths, time, streak));
    Streak { lengths, kills: walk.item.streak }
}

fn steps_in_order<'a>(attempts: &Attempts<'a>, counters: &'a [Counter]) -> Vec<Step<'a>> {
    let mut steps: Vec<Step> = Readings::count(attempts, counters).steps;
    sort(&mut steps);
    steps
}

/// Of a hunt's drops at one place, as in one ten-pull, the one that goes furthest back is the earliest.
fn sort(steps: &mut [Step]) {
    steps.sort_by_key(|step| step.place);
    let are_drops_at_one_place = |one: &Step, other: &Step| {
        matches!((one.what, other.what), (What::Drop(_, first), What::Drop(_, second)) if !(first.settled && second.settled) || first.at.is_none())
            && (one.place.after, one.place.time) == (other.place.after, other.place.time)
    };
    for drops in steps.chunk_by_mut(are_drops_at_one_place) {
        drops.sort_by_key(|step| std::cmp::Reverse(if let What::Drop(_, drop) = step.what { drop.back } else { 0 }));
    }
}

fn note(lengths: &mut Vec<(Option<Time>, u64)>, time: Option<Time>, streak: u64) {
    lengths.pop_if(|(last, _)| *last == time);
    lengths.push((time, streak));
}

impl State {
    /// The streak that is running at `until` or, if a drop is to be left out, the streak around that drop.
    pub(crate) fn streak(&self, item: &Item, until: Time, without: Option<EventRef>) -> Streak {
        traced(item, &self.targets, &self.counters, until, without)
    }

    /// How a hunt stood after each of these stretches of its target's kills, which are in order and don't overlap.
    pub(super) fn standings(&self, target: &Target, item: &Item, stretches: &[(Time, Time)]) -> Vec<Standing> {
        let attempts = Attempts::new(item, &self.targets);
        let steps: Vec<Step> = steps_in_order(&attempts, &self.counters);
        let (mut walk, mut steps_left) = (Walk::new(&attempts), steps.as_slice());
        let link = item.links.iter().find(|link| link.target == target.id()).unwrap_or(&item.links[0]);
        let mut standings: Vec<Standing> = Vec::new();
        for (first, last) in stretches {
            walk.run_until(first.plus(-1), &mut steps_left);
            let (was_wanted, drops) =
                (!item.spec.collected || walk.item.kills < item.attempts(), walk.item.drops.len());
            walk.run_until(*last, &mut steps_left);
            let kills = target.counted_between(*first, *last);
            let was_added: bool = kills.iter().any(|kill| link.counts(target.first_record_of(kill).stamp, kill.sides));
            let (streak, chance) = match walk.item.drops[drops..].last() {
                Some(drop) if walk.item.streak == 0 => (drop.kills, drop.odds.map(|odds| odds.chance)),
                _ => (walk.item.streak, walk.item.curve().map(|curve| curve.chance(walk.item.streak))),
            };
            standings.push(Standing { streak, chance, is_open: was_added && was_wanted, kills: walk.item.kills });
        }
        standings
    }

    /// Like a streak's [`lengths`](Streak::lengths), but over the hunt's whole life: a drop resets nothing.
    pub(crate) fn running_kills(&self, item: &Item) -> Vec<(Option<Time>, u64)> {
        let attempts = Attempts::new(item, &self.targets);
        let steps: Vec<Step> = steps_in_order(&attempts, &self.counters);
        let mut walk = Walk::new(&attempts);
        let mut counts: Vec<(Option<Time>, u64)> = Vec::new();
        for step in steps.iter().map(Some).chain([None]) {
            let earlier: u64 = walk.item.kills.saturating_sub(walk.item.streak);
            let after: u64 = step.map_or(u64::MAX, |step| step.place.after);
            walk.advance_to(after, |time, streak| note(&mut counts, time, earlier + streak));
            if let Some(step) = step {
                walk.take(step);
                note(&mut counts, step.place.time, walk.item.kills);
            }
        }
        counts
    }
}

struct Walk<'a, 'b> {
    attempts: &'b Attempts<'a>,
    item: Item,
    /// How many of the starting and dated attempts are behind it, and the index of the next dated one.
    reached: u64,
    next: usize,
    /// Attempts with no time that it has gained or lost, each with `reached` at that moment.
    undated: Vec<(u64, i64)>,
    /// How many of its attempts only totals tell of.
    from_totals: i64,
    /// The action that logged the last drop. `None` for a counter's.
    last_drop: Option<(&'a Marker, &'a DropEvent)>,
}

impl<'a, 'b> Walk<'a, 'b> {
    fn new(attempts: &'b Attempts<'a>) -> Self {
        let mut item = attempts.item.clone();
        item.rewind();
        Self { attempts, item, reached: 0, next: 0, undated: Vec::new(), from_totals: 0, last_drop: None }
    }

    /// Tells `passed` the streak after each attempt.
    fn advance_to(&mut self, after: u64, mut passed: impl FnMut(Option<Time>, u64)) {
        let in_start = after.min(self.item.start.0);
        if self.reached < in_start {
            self.item.gain(in_start - self.reached, 0);
            self.reached = in_start;
            passed(None, self.item.streak);
        }
        while self.reached < after
            && let Some(attempt) = self.attempts.dated.get(self.next)
        {
            let is_begun = self.reached > self.attempts.before(self.next);
            let reached = attempt.through.min(after);
            let millis = if is_begun { 0 } else { attempt.gap_millis.into() };
            self.item.gain_logged(reached - self.reached, millis, attempt.target.first_record_of(attempt.kill).stamp);
            self.reached = reached;
            self.next += usize::from(reached == attempt.through);
            passed(attempt.order().0, self.item.streak);
        }
    }

    /// Takes all that had happened by `time`, and leaves the later steps.
    fn run_until(&mut self, time: Time, steps: &mut &[Step<'a>]) {
        let reached: u64 = self.attempts.made_by(time);
        while let [step, later @ ..] = *steps
            && step.place.after <= reached
            && (step.place.after < reached || step.place.time <= Some(time))
        {
            self.advance_to(step.place.after, |_, _| ());
            self.take(step);
            *steps = later;
        }
        self.advance_to(reached, |_, _| ());
    }

    fn take(&mut self, step: &Step<'a>) {
        match step.what {
            What::Change(change) => self.change(change),
            What::Total(total, attempts) => self.take_total(total, attempts),
            What::Rule(rule) => self.item.change_rule(rule),
            What::Find => self.end_streak(0, None),
            What::Drop(marker, drop) if self.is_told_twice(marker, drop) => {}
            What::Drop(marker, drop) => self.end_streak(drop.back, Some((marker, drop))),
        }
    }

    /// A total that did not know of some kills took them for attempts. Only what totals gave is taken back for that.
    fn take_total(&mut self, total: &Marker, attempts: u64) {
        let mut change: i64 = (attempts as i64 - self.item.kills as i64).min(total.untold.max(-self.from_totals));
        // Unless a counter has more, a hunt loses no more than its target does.
        if change < total.untold.min(0) && !self.attempts.has_a_reading() {
            change = total.untold.min(0);
        }
        self.from_totals = (self.from_totals + change).max(0);
        let kills: u64 = change.unsigned_abs();
        self.change(if change < 0 { Change::Lose(kills) } else { Change::Gain { kills, millis: 0 } });
    }

    fn change(&mut self, change: Change) {
        match change {
            Change::Gain { kills, millis } => {
                self.item.gain(kills, millis);
                self.undated.push((self.reached, kills as i64));
            }
            Change::Lose(kills) => {
                self.item.lose(kills);
                self.undated.push((self.reached, -(kills as i64)));
            }
            Change::Past(kills) => {
                self.item.gain_past(kills);
                self.undated.push((self.reached, kills as i64));
            }
            Change::PastDrop { kills, millis } => self.item.add_past_drop(kills, millis),
            Change::Drop { carried } => {
                self.item.end_streak(carried, 0);
                self.last_drop = None;
            }
        }
    }

    /// A second record of the last drop: another PC's on the same kill, or the key's just after a log's.
    fn is_told_twice(&self, marker: &Marker, drop: &DropEvent) -> bool {
        let Some((earlier, earlier_drop)) = self.last_drop else { return false };
        if drop.settled && earlier_drop.settled {
            return false;
        }
        let [is_logged, was_logged] =
            [marker, earlier].map(|one| matches!(one.action.kind, ActionKind::Import | ActionKind::Followed));
        let is_on_its_kill = self.item.streak <= drop.back;
        let idle_millis = self.attempts.targets[self.item.links[0].index].idle_millis();
        let is_just_after = drop.at.zip(earlier_drop.at).is_some_and(|(at, earlier)| at.since(earlier) <= idle_millis);
        // A press that logged its own kill may have made that kill up, so the player is asked instead.
        let has_own_kill =
            self.item.drops.last().and_then(|last| last.kill).is_some_and(|kill| kill.transaction == earlier.action.id);
        let is_from_another_pc = earlier.action.pc != marker.action.pc && !has_own_kill;
        is_on_its_kill && (is_from_another_pc || is_logged || was_logged) || was_logged && !is_logged && is_just_after
    }

    fn end_streak(&mut self, back: u64, logged: Option<(&'a Marker, &'a DropEvent)>) {
        let (attempt, skipped_millis) = self.attempt_before(back);
        let is_undated_yet = attempt.is_none() && back == 0;
        let record = self.item.end_streak(back, skipped_millis);
        if let Some((marker, drop)) = logged {
            record.event = Some(marker.stamp.event);
            let listed_by = self.attempts.item.links.iter().map(|link| &self.attempts.targets[link.index]);
            record.target =
                listed_by.clone().find(|target| target.part(drop.target).is_some()).map_or(record.target, Target::id);
            record.at = drop.at.filter(|_| is_undated_yet && !drop.settled);
        }
        if let Some(attempt) = attempt.filter(|_| record.kills > 0) {
            (record.target, record.kill, record.at) =
                (attempt.target.id(), Some(attempt.event()), Some(attempt.kill.at));
            record.farm_millis.get_or_insert(0);
        }
        self.last_drop = logged;
    }

    /// Goes back over `skipped` attempts. Gives the one reached, if it has a date, and the farm time of those skipped.
    fn attempt_before(&self, mut skipped: u64) -> (Option<Attempt<'a>>, i64) {
        let (mut reached, mut undated, mut skipped_millis) = (self.reached, self.undated.as_slice(), 0);
        loop {
            while let [earlier @ .., (after, kills)] = undated
                && *after >= reached
            {
                match u64::try_from(*kills) {
                    Ok(kills) if skipped < kills => return (None, skipped_millis),
                    Ok(kills) => skipped -= kills,
                    Err(_) if skipped > 0 => skipped = skipped.saturating_add(kills.unsigned_abs()),
                    Err(_) => {}
                }
                undated = earlier;
            }
            if reached <= self.item.start.0 {
                return (None, skipped_millis);
            }
            let index = self.attempts.dated.partition_point(|attempt| attempt.through < reached);
            let (attempt, before) = (self.attempts.dated[index], self.attempts.before(index));
            if skipped < reached - before {
                return (Some(attempt), skipped_millis);
            }
            (skipped, reached) = (skipped - (reached - before), before);
            skipped_millis += i64::from(attempt.gap_millis);
        }
    }
}
