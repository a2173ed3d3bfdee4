//! A player's luck over everything that they have farmed.

use std::collections::{HashMap, HashSet};

use statrs::distribution::{DiscreteCDF, Poisson};

use super::streak::Verdict;
use crate::catalogue;
use crate::journal::{Faction, name_key};
use crate::model::{Item, State, Target};
use crate::odds::{Chance, DropRule, Luck, ObservedRate, describe};
use crate::text::format;
use crate::time::Time;

/// Drops against the drops that the kills were worth. Open streaks count: leaving them out would
/// make everyone look lucky.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub drops: u64,
    pub expected: f64,
}

impl Tally {
    /// Over the streaks whose rate is known.
    pub(crate) fn of_item(item: &Item) -> Self {
        let ended = || item.drops.iter().filter_map(|drop| drop.odds);
        let open = item.curve().map_or(0.0, |curve| curve.expected_drops(item.dry_attempts()));
        Self { drops: ended().count() as u64, expected: ended().fold(open, |sum, odds| sum + odds.expected_drops) }
    }

    pub(crate) fn of_state(state: &State) -> Self {
        let mut sum = Self::default();
        for item in hunts_that_count(state) {
            let one = Self::of_item(item);
            sum.drops += one.drops;
            sum.expected += match alliance_twin(state, item) {
                Some(twin) => (one.expected - Self::of_item(twin).expected).max(expected_of_the_horde(state, item)),
                None => one.expected,
            };
        }
        sum
    }

    /// The verdict and its caption, against players with the same attempts. Their drops are taken as Poisson, which
    /// is close for rare items and makes luck with common ones seem nearer the middle than it is.
    pub(crate) fn luck(&self) -> Option<(Verdict, String)> {
        let drops = Poisson::new(self.expected).ok()?;
        let (fewer, more) =
            (self.drops.checked_sub(1).map_or(0.0, |one_less| drops.cdf(one_less)), drops.sf(self.drops));
        let in_100 = |share: f64| format!("{:.0} in 100 players", (share * 100.0).min(99.0));
        let (luck, caption) = match self.drops {
            _ if fewer > 0.5 => (Luck::Lucky, format!("luckier than {}", in_100(fewer))),
            _ if more > 0.5 => (Luck::Unlucky, format!("behind {}", in_100(more))),
            0 => (Luck::Early, "most have no drop by now".to_owned()),
            _ => (Luck::Average, "right in the middle".to_owned()),
        };
        // As with one drop, the degree goes by the share of players who did at least as well, or better.
        let ahead: f64 = if luck == Luck::Lucky { 1.0 - fewer } else { more };
        Some((Verdict::new(luck, Chance::from_probability(ahead)), caption))
    }

    pub(crate) fn sentence(&self) -> String {
        let expected = format::significant(self.expected, 3);
        format!("{} against {expected} expected, open streaks included.", format::counted(self.drops, "drop"))
    }
}

fn expected_of_the_horde(state: &State, item: &Item) -> f64 {
    let mut expected: f64 = 0.0;
    for worth in state.worth_between(item, Time::FIRST, Time::LAST) {
        let faction: Option<Faction> = worth.character.and_then(|id| state.character(id)?.spec.faction);
        expected += if faction == Some(Faction::Horde) { worth.drops } else { 0.0 };
    }
    expected
}

/// For the Horde's form of an item, the hunt for the Alliance's. A kill of no known faction is an attempt at both, and
/// can drop only one.
pub(crate) fn alliance_twin<'a>(state: &'a State, item: &Item) -> Option<&'a Item> {
    let form = |hunt: &Item| catalogue::sources_of(hunt.spec.catalogue_id?).first()?.faction();
    let (name, _) = form(item).filter(|(_, faction)| *faction == "Horde")?;
    hunts_that_count(state).find(|other| form(other) == Some((name, "Alliance")))
}

/// An owned item with no recorded drop is left out: its misses without its hit would make everyone unlucky.
pub(super) fn hunts_that_count(state: &State) -> impl Iterator<Item = &Item> {
    let items = || state.hunts().map(|(_, item)| item);
    // The hit may be on record at another of the item's sources.
    let dropped: HashSet<&str> = items().filter(|item| !item.drops.is_empty()).map(Item::name).collect();
    items().filter(move |item| !item.spec.collected || dropped.contains(item.name()))
}

/// One or two drops say little about a rate, unless fewer than 1 player in 1,000 has so long a streak.
fn has_evidence(item: &Item) -> bool {
    if item.spec.collected && item.drops.is_empty() {
        return false;
    }
    let ended = item.drops.iter().filter_map(|drop| drop.odds).map(|odds| odds.chance);
    let open: Option<Chance> = item.curve().map(|curve| curve.chance(item.dry_attempts()));
    item.looted_drops() >= 3 || ended.chain(open).any(|chance| chance.dry() < 0.001)
}

/// A remark for an item whose stated rate lies outside the 95% interval of its observed one.
pub(crate) fn rate_remark(item: &Item) -> Option<String> {
    let tally = Tally::of_item(item);
    let kills = item.attempts();
    // With a rising rate or a pity, drops per kill are not meant to match the stated rate.
    let rule = item.curve()?.rule();
    if kills == 0 || rule != DropRule::fixed(rule.rate) || tally.drops != item.looted_drops() || !has_evidence(item) {
        return None;
    }
    // After a rate change, the record may fit the kills' average rate instead.
    let rates = [rule.rate.get(), (tally.expected / kills as f64).min(1.0)];
    let side = if tally.expected > tally.drops as f64 { "rarer" } else { "more common" };
    rates.iter().all(|rate| !ObservedRate::allows(tally.drops, kills, *rate)).then(|| {
        format!("The stated rate doesn't fit your record: the item may be {side} than that, or your luck is unusual.")
    })
}

/// One item that has several hunts.
pub(crate) struct Combined<'a> {
    /// Each target, its item, and the chance of its own streak.
    pub sources: Vec<(&'a Target, &'a Item, Chance)>,
    pub chance: Chance,
}

impl<'a> Combined<'a> {
    pub(crate) fn all(state: &'a State) -> Vec<Self> {
        let mut position: HashMap<String, usize> = HashMap::new();
        let mut all: Vec<Self> = Vec::new();
        for target in state.targets() {
            for (item, curve) in target
                .wanted_items()
                .filter(|item| item.is_first_listing())
                .filter_map(|item| Some((item, item.curve()?)))
            {
                let index = *position.entry(name_key(item.name())).or_insert(all.len());
                if index == all.len() {
                    all.push(Self { sources: Vec::new(), chance: Chance::NONE });
                }
                let chance = curve.chance(item.streak);
                all[index].sources.push((target, item, chance));
                all[index].chance = all[index].chance.or(chance);
            }
        }
        all.retain(|combined| combined.sources.len() > 1);
        all
    }

    /// `78.0% from all sources together (Onyxia 39.5%, Chest 63.6%)`
    pub(crate) fn sentence(&self) -> String {
        const MOST_NAMED: usize = 12;
        let named = self.sources.iter().take(MOST_NAMED);
        let mut each: Vec<String> =
            named.map(|(target, _, chance)| format!("{} {}", target.name(), describe::chance(*chance))).collect();
        each.extend((self.sources.len() > MOST_NAMED).then(|| format!("and {} more", self.sources.len() - MOST_NAMED)));
        format!("{} from all sources together ({})", describe::chance(self.chance), each.join(", "))
    }
}
