//! One hunt's streak and drops.

use super::session::Pace;
use crate::journal::{Difficulty, EventRef, Id, ItemSpec, Stamp};
use crate::odds::{Chance, Curve, DropRule, Luck, MAX_KILLS};
use crate::time::Time;

/// A hunt, as one of its targets lists it. Each of them has the same figures.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Item {
    /// With the id of the target that lists it, and the difficulties that it drops on there.
    pub spec: ItemSpec,
    /// Every kill that has counted for this item.
    pub kills: u64,
    pub streak: u64,
    pub streak_farm_millis: i64,
    /// Oldest first.
    pub drops: Vec<DropRecord>,
    /// The boxes that were ticked after a save had counted their kill.
    pub ticks_in_saves: Vec<EventRef>,
    /// As they are stored: the hunt, then those merged into it.
    pub parts: Vec<ItemSpec>,
    pub(super) links: Vec<Link>,
    pub(super) added: Stamp,
    /// When another hunt was last merged into it.
    pub(super) merged: Stamp,
    /// All of its starting counts, and when the last was typed.
    pub(super) start: (u64, Time),
    /// Each part's share of them.
    pub(super) part_starts: Vec<u64>,
    /// When the player marked it collected, and the kills logged since.
    pub(super) collected: Option<Stamp>,
    pub(super) kills_since_collected: u64,
    pub(super) read: Option<ReadFigures>,
    /// The rule as this streak began, and the changes since, each with the streak at that moment.
    opening_rule: Option<DropRule>,
    changes: Vec<(u64, DropRule)>,
    curve: Option<Curve>,
}

/// One of a hunt's targets.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Link {
    pub target: Id,
    /// The target's place in the state's list.
    pub index: usize,
    pub difficulties: Vec<Difficulty>,
    /// The characters whose kills are attempts for their own faction's item of this target, and so not for this one.
    pub barred: Vec<Id>,
    /// Only what was logged after this counts.
    pub since: Stamp,
    /// See [`Part::side`](super::target::Part::side).
    pub sides: u64,
}

/// What counters add to a hunt beside attempts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct ReadFigures {
    pub farm_millis: i64,
    pub pace: Pace,
    /// When the player last stated a total.
    pub stated: Option<Time>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DropRecord {
    /// `None` for a drop that only a counter knows of.
    pub event: Option<EventRef>,
    /// The target that dropped it, or the hunt's first if that is not known.
    pub target: Id,
    /// The kill that it dropped on, if that has a date.
    pub kill: Option<EventRef>,
    pub(super) at: Option<Time>,
    /// The streak that it ended.
    pub kills: u64,
    pub farm_millis: Option<i64>,
    /// `None` with an unknown rate, or with no kill behind the drop.
    pub odds: Option<DropOdds>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DropOdds {
    /// As it stood then.
    pub rate: f64,
    pub chance: Chance,
    pub luck: Luck,
    pub expected_drops: f64,
}

impl DropRecord {
    /// That of its kill, or else of its key press.
    pub(crate) fn time(&self) -> Option<Time> {
        self.at
    }
}

impl Link {
    pub(super) fn counts(&self, stamp: Stamp, sides: u64) -> bool {
        stamp >= self.since && sides & self.sides != 0
    }
}

impl Item {
    pub(super) fn new(spec: ItemSpec, added: Stamp) -> Self {
        Self {
            kills: 0,
            streak: 0,
            streak_farm_millis: 0,
            drops: Vec::new(),
            ticks_in_saves: Vec::new(),
            parts: Vec::new(),
            links: Vec::new(),
            added,
            merged: Stamp::FIRST,
            start: (0, Time::FIRST),
            part_starts: Vec::new(),
            collected: None,
            kills_since_collected: 0,
            read: None,
            opening_rule: None,
            changes: Vec::new(),
            curve: None,
            spec,
        }
    }

    pub(crate) fn id(&self) -> Id {
        self.spec.id
    }

    pub(crate) fn has_id(&self, id: Id) -> bool {
        self.parts.iter().any(|part| part.id == id)
    }

    pub(crate) fn name(&self) -> &str {
        &self.spec.name
    }

    /// Every target whose kills are attempts for it.
    pub(crate) fn targets(&self) -> impl ExactSizeIterator<Item = Id> {
        self.links.iter().map(|link| link.target)
    }

    /// True under one of its targets only, so that a sum over all targets has each hunt once.
    pub(crate) fn is_first_listing(&self) -> bool {
        self.links[0].target == self.spec.target
    }

    /// The rule for the kills to come.
    pub(crate) fn rule(&self) -> Option<DropRule> {
        self.changes.last().map(|(_, rule)| *rule).or(self.opening_rule)
    }

    /// The odds of the present streak; `None` if any of it was at an unknown rate.
    pub(crate) fn curve(&self) -> Option<&Curve> {
        self.curve.as_ref()
    }

    /// The drops that a kill is behind: not trades or gifts.
    pub(crate) fn looted_drops(&self) -> u64 {
        self.drops.iter().filter(|drop| drop.kills > 0).count() as u64
    }

    /// The kills that were tries for it. Those made after it was collected are none.
    pub(crate) fn attempts(&self) -> u64 {
        self.kills.saturating_sub(self.streak) + self.dry_attempts()
    }

    /// The attempts since the last drop. An item that is collected without a drop keeps its own.
    pub(crate) fn dry_attempts(&self) -> u64 {
        let has_ended_in_a_drop = self.spec.collected && !self.drops.is_empty();
        if has_ended_in_a_drop { 0 } else { self.streak.saturating_sub(self.kills_since_collected) }
    }

    /// The starting count that a reading of this part can hold. One from before a merge knows only its own part's.
    pub(super) fn start_known_to(&self, part: Id, read: Stamp) -> u64 {
        let own = self.parts.iter().zip(&self.part_starts).find(|(spec, _)| spec.id == part && read < self.merged);
        own.map_or(self.start.0, |(_, start)| self.start.0.min(*start))
    }

    /// The same hunt as another of its targets lists it.
    pub(super) fn listed_by(&self, link: &Link) -> Self {
        let mut item = self.clone();
        (item.spec.target, item.spec.difficulties) = (link.target, link.difficulties.clone());
        item
    }

    pub(super) fn rewind(&mut self) {
        (self.kills, self.streak, self.streak_farm_millis, self.kills_since_collected) = (0, 0, 0, 0);
        self.drops.clear();
        self.set_rules(self.spec.rule, Vec::new());
    }

    pub(super) fn gain(&mut self, kills: u64, farm_millis: i64) {
        self.gain_past(kills);
        self.streak = (self.streak + kills).min(MAX_KILLS);
        self.streak_farm_millis = self.streak_farm_millis.saturating_add(farm_millis);
    }

    pub(super) fn gain_past(&mut self, kills: u64) {
        self.kills = (self.kills + kills).min(MAX_KILLS);
    }

    /// Gains kills that were logged with this stamp.
    pub(super) fn gain_logged(&mut self, kills: u64, farm_millis: i64, stamp: Stamp) {
        self.gain(kills, farm_millis);
        if self.collected.is_some_and(|since| since < stamp) {
            self.kills_since_collected += kills;
        }
    }

    pub(super) fn lose(&mut self, kills: u64) {
        if self.links.len() > 1 {
            self.shorten_drops(kills.saturating_sub(self.streak));
        }
        self.kills = self.kills.saturating_sub(kills);
        self.streak = self.streak.saturating_sub(kills);
        let changes = self.changes.iter().map(|(after, rule)| (self.streak.min(*after), *rule)).collect();
        self.set_rules(self.opening_rule, changes);
    }

    /// One target's total can be lowered after a drop from another has ended the streak that held those kills.
    fn shorten_drops(&mut self, mut kills: u64) {
        for drop in self.drops.iter_mut().rev() {
            let taken: u64 = kills.min(drop.kills.saturating_sub(1));
            if taken > 0 {
                (drop.kills, kills) = (drop.kills - taken, kills - taken);
                drop.odds = odds_of_drop(self.curve.as_ref(), drop.kills);
            }
        }
    }

    pub(super) fn change_rule(&mut self, rule: DropRule) {
        if self.streak == 0 {
            return self.set_rules(Some(rule), Vec::new());
        }
        let earlier = self.changes.iter().copied().filter(|(earlier, _)| *earlier < self.streak);
        self.set_rules(self.opening_rule, earlier.chain([(self.streak, rule)]).collect());
    }

    /// Ends the streak with a drop. Its last `carried` kills, and their time, start the next one.
    pub(super) fn end_streak(&mut self, carried: u64, carried_millis: i64) -> &mut DropRecord {
        let kills = self.streak.saturating_sub(carried);
        let farm_millis = self.streak_farm_millis.saturating_sub(carried_millis).max(0);
        let odds = odds_of_drop(self.curve.as_ref(), kills);
        self.streak -= kills;
        self.streak_farm_millis -= farm_millis;

        let (spent, later): (Vec<_>, Vec<_>) = self.changes.iter().copied().partition(|(after, _)| *after <= kills);
        let opening_rule = spent.last().map(|(_, rule)| *rule).or(self.opening_rule);
        self.set_rules(opening_rule, later.into_iter().map(|(after, rule)| (after - kills, rule)).collect());
        self.push_drop(kills, (farm_millis > 0).then_some(farm_millis), odds)
    }

    /// Adds a whole streak from a counter, leaving the present one as it is.
    pub(super) fn add_past_drop(&mut self, kills: u64, farm_millis: Option<i64>) {
        self.push_drop(kills, farm_millis, odds_of_drop(self.rule().map(Curve::new).as_ref(), kills));
    }

    fn push_drop(&mut self, kills: u64, farm_millis: Option<i64>, odds: Option<DropOdds>) -> &mut DropRecord {
        let target = self.links[0].target;
        self.drops.push_mut(DropRecord { event: None, target, kill: None, at: None, kills, farm_millis, odds })
    }

    fn set_rules(&mut self, opening_rule: Option<DropRule>, changes: Vec<(u64, DropRule)>) {
        if (opening_rule, &changes) != (self.opening_rule, &self.changes) {
            self.curve = opening_rule.map(|rule| Curve::with_changes(rule, changes.clone()));
            self.opening_rule = opening_rule;
            self.changes = changes;
        }
    }
}

fn odds_of_drop(curve: Option<&Curve>, kills: u64) -> Option<DropOdds> {
    curve.filter(|_| kills > 0).map(|curve| DropOdds {
        rate: curve.rule_on(kills).rate.get(),
        chance: curve.chance(kills),
        luck: Luck::of_drop(kills, curve.median()),
        expected_drops: curve.expected_drops(kills),
    })
}
