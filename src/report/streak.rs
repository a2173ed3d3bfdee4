//! How a streak stands, in the few words that a player reads between two kills.

use super::unknown_rate;
use crate::model::{DropRecord, Item};
use crate::odds::{Chance, Luck, ObservedRate, describe};
use crate::text::format;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Verdict {
    pub luck: Luck,
    /// Unlucky, and past 95% of players.
    pub is_dire: bool,
}

impl Verdict {
    pub(super) fn new(luck: Luck, chance: Chance) -> Self {
        Self { luck, is_dire: luck == Luck::Unlucky && chance.get() > 0.95 }
    }

    pub(crate) fn of_drop(drop: &DropRecord) -> Option<Self> {
        drop.odds.map(|odds| Self::new(odds.luck, odds.chance))
    }

    pub(crate) fn word(self) -> &'static str {
        if self.is_dire { "Very unlucky" } else { luck_word(self.luck) }
    }
}

pub(super) fn luck_word(luck: Luck) -> &'static str {
    match luck {
        Luck::Early => "Early",
        Luck::Lucky => "Lucky",
        Luck::Average => "Average",
        Luck::Unlucky => "Unlucky",
    }
}

/// What needs the rate is `None` where that is unknown.
#[derive(Clone, Copy)]
pub(crate) struct StreakSummary<'a> {
    item: &'a Item,
    pub chance: Option<Chance>,
    pub verdict: Option<Verdict>,
    pub next_kill: Option<f64>,
}

impl<'a> StreakSummary<'a> {
    pub(crate) fn new(item: &'a Item) -> Self {
        let chance = item.curve().map(|curve| curve.chance(item.streak));
        let luck = item.curve().map(|curve| Luck::of_dry_streak(item.streak, curve.median()));
        Self {
            item,
            chance,
            verdict: luck.zip(chance).map(|(luck, chance)| Verdict::new(luck, chance)),
            next_kill: item.rule().map(|rule| rule.chance_on(item.streak + 1)),
        }
    }

    /// `3,600 kills · 30.2% · Early`
    pub(crate) fn headline(&self) -> String {
        let kills = format::counted(self.item.streak, "kill");
        match self.chance.zip(self.verdict) {
            Some((chance, verdict)) => format!("{kills} · {} · {}", describe::chance(chance), verdict.word()),
            None => kills,
        }
    }

    /// What the chance means, and beside it the next kill's own, so that no drop seems due.
    pub(crate) fn meaning(&self) -> String {
        match self.chance {
            Some(_) => self.meaning_sentences().join(" "),
            None => format!("The rate is unknown. {}.", format::sentence(&observed(self.item))),
        }
    }

    /// For the window, which leaves an unknown rate's exact interval to the History tab.
    pub(crate) fn meaning_sentences(&self) -> [String; 2] {
        let (Some(chance), Some(next_kill)) = (self.chance, self.next_kill) else {
            return ["The rate is unknown.".to_owned(), unknown_rate::sentence(self.item)];
        };
        let players = match (chance.get(), chance.dry()) {
            _ if self.item.streak == 0 => "No kills in this streak yet.".to_owned(),
            _ if chance.is_guaranteed() => "Every player has it by now.".to_owned(),
            (had, _) if had < 0.01 => format!("1 player in {} would have it by now.", about(1.0 / had)),
            (_, dry) if dry < 1e-12 => "Not 1 player in a trillion goes this dry.".to_owned(),
            (_, dry) if dry < 0.01 => format!("1 player in {} goes this dry.", about(1.0 / dry)),
            (had, _) => format!("{:.0} in 100 players would have it by now.", had * 100.0),
        };
        let is_unmoved = self.item.rule().is_some_and(|rule| rule.rate.get() == next_kill);
        if is_unmoved && chance.get() >= 0.5 && next_kill < 1.0 {
            [players, format!("The next kill is still {}.", describe::percent(next_kill))]
        } else {
            [players, format!("Next kill: {}.", describe::percent(next_kill))]
        }
    }

    /// What the verdict of a streak with no drop means.
    pub(crate) fn verdict_caption(&self) -> Option<&'static str> {
        Some(match self.verdict? {
            Verdict { is_dire: true, .. } => "over 95% have it by now",
            Verdict { luck: Luck::Early | Luck::Lucky, .. } => "a drop now would be lucky",
            Verdict { luck: Luck::Average, .. } => "right at the median",
            Verdict { luck: Luck::Unlucky, .. } => "most have it by now",
        })
    }

    /// The kill that was sure to drop, if the streak has run past it.
    pub(crate) fn overrun_pity(&self) -> Option<u64> {
        self.item.rule()?.certain_from().filter(|certain| self.item.streak > *certain)
    }
}

/// The drop to show in place of the streak: until the next kill, or for good once collected.
pub(crate) fn ended_hunt(item: &Item) -> Option<&DropRecord> {
    item.drops.last().filter(|_| item.streak == 0 || item.spec.collected)
}

/// The latest drop and the pity, if it was logged on a kill that it can't have waited for.
pub(crate) fn drop_past_pity(item: &Item) -> Option<(&DropRecord, u64)> {
    let (drop, certain) = item.drops.last().zip(item.rule()?.certain_from())?;
    (drop.event.is_some() && drop.kills > certain && drop.odds?.chance.is_guaranteed()).then_some((drop, certain))
}

/// To two digits: `22,000`.
fn about(number: f64) -> String {
    let unit = 10_f64.powf((number.log10().floor() - 1.0).max(0.0));
    format::decimal((number / unit).round() * unit, 0)
}

/// `2 drops in 500 kills: 1 in 250 (95% interval: 1 in 69.6 to 1 in 2,062)`
pub(crate) fn observed(item: &Item) -> String {
    let drops = item.looted_drops();
    let Some(observed) = ObservedRate::new(drops, item.attempts()) else {
        return "no kills yet".to_owned();
    };
    let (kills, interval) = (format::counted(item.attempts(), "kill"), describe::interval(observed));
    if drops == 0 {
        return format!("no drop in {kills} (95% interval: {interval})");
    }
    format!(
        "{} in {kills}: {} (95% interval: {interval})",
        format::counted(drops, "drop"),
        describe::one_in(observed.rate)
    )
}

/// `dropped on kill 412, luckier than 66% of players`
pub(crate) fn drop_story(drop: &DropRecord) -> String {
    if drop.kills == 0 {
        return "came without a kill".to_owned();
    }
    let dropped = format!("dropped on kill {}", format::count(drop.kills));
    match drop.odds.map(|odds| odds.chance) {
        None => dropped,
        Some(chance) if chance.is_guaranteed() => format!("{dropped}, when it was guaranteed"),
        Some(chance) if (0.01..=0.99).contains(&chance.dry()) => {
            format!("{dropped}, luckier than {:.0}% of players", chance.dry() * 100.0)
        }
        Some(chance) if chance.dry() < 0.01 => {
            format!("{dropped}, when {} of players have it", describe::chance(chance))
        }
        Some(chance) => {
            format!("{dropped}, luckier than {} of players", describe::chance(Chance::from_probability(chance.dry())))
        }
    }
}
