//! One item of the collection, and the words on its card.

use crate::catalogue::{self, Entry, Kind, SourceKind};
use crate::journal::Id;
use crate::model::{DropRecord, Item, State, Target};
use crate::odds::{Chance, Luck, describe};
use crate::report::look::ItemLook;
use crate::report::streak::{StreakSummary, Verdict, ended_hunt};
use crate::text::format;
use crate::time::Time;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CardId {
    Catalogue(u32),
    /// The player's own item.
    Own(Id),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Status {
    Untracked,
    Archived,
    Hunted,
    Collected,
}

/// Cheap to make, since there are a thousand. Only those in view are put into words.
#[derive(Clone, Debug)]
pub(crate) struct Card {
    pub id: CardId,
    /// Empty for the player's own item.
    pub sources: &'static [Entry],
    /// Each as its target and item.
    pub(super) hunts: Vec<(Id, Id)>,
    pub status: Status,
}

impl Card {
    pub(super) fn new(id: CardId, sources: &'static [Entry], hunts: &[(&Target, &Item)], is_owned: bool) -> Self {
        let status = match hunts {
            _ if is_owned => Status::Collected,
            [] => Status::Untracked,
            _ if hunts.iter().all(|(target, _)| target.spec.archived) => Status::Archived,
            _ => Status::Hunted,
        };
        Self { id, sources, hunts: hunts.iter().map(|(target, item)| (target.id(), item.id())).collect(), status }
    }

    /// `None` for the player's own item.
    pub(crate) fn kind(&self) -> Option<Kind> {
        self.sources.first().map(|entry| entry.kind)
    }

    pub(crate) fn hunts<'a>(&self, state: &'a State) -> impl Iterator<Item = (&'a Target, &'a Item)> {
        self.hunts.iter().filter_map(|(target, item)| {
            let target = state.target(*target).ok()?;
            Some((target, target.item(*item).ok()?))
        })
    }

    pub(crate) fn name<'a>(&self, state: &'a State) -> &'a str {
        let own: Option<&str> = self.hunts(state).next().map(|(_, item)| item.name());
        own.or(self.sources.first().map(|entry| entry.item_name.as_str())).unwrap_or_default()
    }

    pub(crate) fn look(&self, state: &State) -> Option<ItemLook> {
        let hunted = self.hunts(state).next().map(|(_, item)| ItemLook::of(item));
        hunted.or_else(|| self.sources.first().map(ItemLook::of_entry))
    }

    /// What drops it, and its lockout or the day when its holiday returns.
    pub(crate) fn origin(&self, state: &State, now: Time) -> (String, Option<String>) {
        let target = self.hunts(state).next().map(|(target, _)| target);
        let source = match self.sources {
            [] => target.map_or("", Target::name).to_owned(),
            [only] if only.source_kind == SourceKind::Zone => only.target_name.clone(),
            [only] => only.source_name.clone(),
            several => format::counted(several.len() as u64, "source"),
        };
        // Each faction has an item of that name, and a card may cut the name short.
        let faction = self.sources.first().and_then(Entry::faction).map(|(_, faction)| faction);
        let source = faction.map_or(source.clone(), |faction| format!("{faction} · {source}"));
        let lockout = match target {
            Some(target) => target.spec.lockout.as_ref().map(|lockout| lockout.days),
            None => self.sources.first().and_then(Entry::lockout).map(|lockout| lockout.days),
        };
        let period = lockout.map(|days| match days {
            1 => "daily".to_owned(),
            7 => "weekly".to_owned(),
            days => format!("every {days} days"),
        });
        let back = self.returns(state, now).map(|day| format!("back {}", day.utc().format("%-d %b")));
        (source, back.or(period))
    }

    /// `None` while any of its sources can be farmed, and once it is collected.
    pub(crate) fn returns(&self, state: &State, now: Time) -> Option<Time> {
        let days: Option<Vec<Time>> = match self.status {
            Status::Collected => None,
            Status::Untracked => {
                self.sources.iter().map(|entry| catalogue::holiday_returns(entry.holiday.as_deref()?, now)).collect()
            }
            _ => self.hunts(state).map(|(target, _)| catalogue::returns(target, now)).collect(),
        };
        days?.into_iter().min()
    }

    /// Whether its odds rest on a rate that the catalogue only guesses. A rate of the player's is no guess.
    pub(crate) fn is_guessed(&self, state: &State) -> bool {
        let is_used =
            |entry: &Entry| self.hunts(state).all(|(_, item)| item.rule().map(|rule| rule.rate) == entry.rate());
        self.sources.iter().any(|entry| entry.rate_is_guess && is_used(entry))
    }

    /// `52 kills · 40.7%`, `Kill 12 · Lucky` or `Owned`, with the verdict. Empty for an untracked item.
    pub(crate) fn standing(&self, state: &State) -> (String, Option<Verdict>) {
        let items: Vec<&Item> =
            self.hunts(state).map(|(_, item)| item).filter(|item| item.is_first_listing()).collect();
        let noun = match self.sources.first().map(|entry| entry.source_kind) {
            Some(SourceKind::Fishing) => "cast",
            Some(SourceKind::Container | SourceKind::Other) => "attempt",
            _ => "kill",
        };
        let drops = items.iter().filter_map(|item| Some((*item, ended_hunt(item).filter(|drop| drop.kills > 0)?)));
        if let Some((item, drop)) = drops.max_by_key(|(_, drop)| drop.time()) {
            let (kills, verdict) = over_all_sources(item, drop, &items);
            let luck = verdict.map(|verdict| format!(" · {}", verdict.word())).unwrap_or_default();
            return (format!("{} {}{luck}", format::sentence(noun), format::count(kills)), verdict);
        }
        let count = format::counted(items.iter().map(|item| item.streak).sum(), noun);
        let streaks: Vec<StreakSummary> = items.iter().map(|item| StreakSummary::new(item)).collect();
        let chance = streaks.iter().try_fold(Chance::NONE, |sum, streak| Some(sum.or(streak.chance?)));
        match (self.status, chance) {
            (Status::Untracked, _) => (String::new(), None),
            (Status::Collected, _) => ("Owned".to_owned(), None),
            (Status::Archived, _) => (format!("{count} · archived"), None),
            (Status::Hunted, None) => (count, None),
            (Status::Hunted, Some(chance)) => {
                let verdict = streaks.first().and_then(|only| only.verdict).filter(|_| streaks.len() == 1);
                (format!("{count} · {}", describe::chance(chance)), verdict)
            }
        }
    }
}

/// The kill and the luck of a drop. The dry kills at the item's other sources were attempts at it too.
fn over_all_sources(item: &Item, drop: &DropRecord, all: &[&Item]) -> (u64, Option<Verdict>) {
    let others = || all.iter().filter(|other| other.id() != item.id() && other.dry_attempts() > 0);
    if others().next().is_none() {
        return (drop.kills, Verdict::of_drop(drop));
    }
    let chance = drop.odds.and_then(|odds| {
        others().try_fold(odds.chance, |sum, other| Some(sum.or(other.curve()?.chance(other.dry_attempts()))))
    });
    let verdict =
        chance.map(|chance| Verdict::new(if chance.get() < 0.5 { Luck::Lucky } else { Luck::Unlucky }, chance));
    (drop.kills + others().map(|other| other.dry_attempts()).sum::<u64>(), verdict)
}

/// `1 in 100, an estimate`
pub(crate) fn stated_rate(entry: &Entry) -> String {
    let rate = entry.rate().map(|rate| describe::rate(rate.get())).unwrap_or_default();
    format!("{rate}, {}", if entry.rate_is_guess { "a guess" } else { "an estimate" })
}
