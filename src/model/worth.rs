//! The drops that the kills of a stretch of time were worth.

use super::item::Item;
use super::matching::Counted;
use super::state::State;
use super::target::Target;
use crate::journal::{Event, Id};
use crate::odds::DropRule;
use crate::time::Time;

/// The drops expected from some kills of one target by one character.
pub(crate) struct Worth {
    pub target: Id,
    pub character: Option<Id>,
    pub drops: f64,
}

impl State {
    /// For a hunt's dated attempts from `first` to `last`, each at the rate of its time. One at an unknown rate has none.
    pub(crate) fn worth_between(&self, item: &Item, first: Time, last: Time) -> Vec<Worth> {
        let attempts: Vec<(&Target, &Counted)> = self.attempts_between(item, first, last);
        if attempts.is_empty() {
            return Vec::new();
        }
        let changes: Vec<(Time, DropRule)> = self.rate_changes(item);
        // Only a rising rate or a pity needs the streak, which takes the hunt's whole history to find.
        let mut rules = changes.iter().map(|(_, rule)| *rule).chain(item.spec.rule);
        let needs_streak: bool = rules.any(|rule| rule != DropRule::fixed(rule.rate));
        let lengths = if needs_streak { self.streaks_before(item, &attempts) } else { Vec::new() };

        let mut worths: Vec<Worth> = Vec::new();
        for (index, (target, kill)) in attempts.into_iter().enumerate() {
            let changed: Option<DropRule> = changes.iter().rfind(|(at, _)| *at < kill.at).map(|(_, rule)| *rule);
            let Some(rule) = changed.or(item.spec.rule) else { continue };
            let streak: u64 = lengths.get(index).copied().unwrap_or(0);
            let drops: f64 = rule.expected_drops(streak, streak + u64::from(kill.count));
            match worths.last_mut() {
                Some(last) if (last.target, last.character) == (target.id(), kill.character) => last.drops += drops,
                _ => worths.push(Worth { target: target.id(), character: kill.character, drops }),
            }
        }
        worths
    }

    /// Oldest first. Kills after the hunt was won are no attempts.
    fn attempts_between(&self, item: &Item, first: Time, mut last: Time) -> Vec<(&Target, &Counted)> {
        if item.spec.collected
            && let Some(win) = item.drops.last()
        {
            last = last.min(win.time().unwrap_or(Time::FIRST));
        }
        let mut attempts: Vec<(&Target, &Counted)> = Vec::new();
        for link in &item.links {
            let target: &Target = &self.targets[link.index];
            for kill in target.counted_between(first, last) {
                let logged = target.first_record_of(kill).stamp;
                let was_wanted: bool = item.collected.is_none_or(|collected| logged <= collected);
                if was_wanted && link.is_an_attempt(item, target, kill) {
                    attempts.push((target, kill));
                }
            }
        }
        if item.links.len() > 1 {
            attempts.sort_by_key(|(_, kill)| kill.at);
        }
        attempts
    }

    /// Oldest first.
    fn rate_changes(&self, item: &Item) -> Vec<(Time, DropRule)> {
        let mut changes: Vec<(Time, DropRule)> = Vec::new();
        for marker in item.links.iter().flat_map(|link| &self.targets[link.index].markers) {
            if let Event::RateChange(change) = &marker.event
                && item.has_id(change.item)
            {
                changes.push((change.at, change.rule));
            }
        }
        changes.sort_by_key(|(at, _)| *at);
        changes
    }

    /// The streak before each of these attempts.
    fn streaks_before(&self, item: &Item, attempts: &[(&Target, &Counted)]) -> Vec<u64> {
        let mut streak: u64 = self.streak(item, attempts[0].1.at.plus(-1), None).kills;
        let mut streaks: Vec<u64> = Vec::new();
        let mut drops = item.drops.iter().filter(|drop| drop.time() >= Some(attempts[0].1.at)).peekable();
        for (_, kill) in attempts {
            while let Some(drop) = drops.next_if(|drop| drop.time() < Some(kill.at)) {
                streak = streak.saturating_sub(drop.kills);
            }
            streaks.push(streak);
            streak += u64::from(kill.count);
        }
        streaks
    }
}
