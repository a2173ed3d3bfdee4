//! How a streak stands, in the few words that a player reads between two kills.

use crate::model::{DropRecord, Item};
use crate::odds::{Chance, Luck, ObservedRate, describe};
use crate::text::format;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Verdict {
    pub luck: Luck,
    /// Very unlucky, or worse.
    pub is_dire: bool,
    #[serde(skip)]
    word: &'static str,
}

impl Verdict {
    /// The median decides the side, and the chance the degree.
    pub(super) fn new(luck: Luck, chance: Chance) -> Self {
        // One kill at 1% is "up to 1%", whatever the floats make of it.
        let is_up_to = |share: f64| chance.get() <= share + 1e-12;
        let word: &str = match luck {
            Luck::Early => "Early",
            Luck::Lucky if is_up_to(0.01) => "Extremely lucky",
            Luck::Lucky if is_up_to(0.1) => "Very lucky",
            Luck::Lucky if is_up_to(0.25) => "Lucky",
            Luck::Lucky => "A little lucky",
            Luck::Average => "Average",
            Luck::Unlucky if is_up_to(0.75) => "A little unlucky",
            Luck::Unlucky if is_up_to(0.9) => "Unlucky",
            Luck::Unlucky if is_up_to(0.99) => "Very unlucky",
            Luck::Unlucky => "Extremely unlucky",
        };
        Self { luck, is_dire: luck == Luck::Unlucky && !is_up_to(0.9), word }
    }

    pub(crate) fn of_drop(drop: &DropRecord) -> Option<Self> {
        drop.odds.map(|odds| Self::new(odds.luck, odds.chance))
    }

    pub(crate) fn word(self) -> &'static str {
        self.word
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
        let (Some(chance), Some(next_kill)) = (self.chance, self.next_kill) else {
            return format!("The rate is unknown. {}.", format::sentence(&observed(self.item)));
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
            format!("{players} The next kill is still {}.", describe::percent(next_kill))
        } else {
            format!("{players} Next kill: {}.", describe::percent(next_kill))
        }
    }

    /// `0.84× the rate`: the drops that the streak's kills were worth.
    pub(crate) fn multiple_of_rate(&self) -> Option<String> {
        let worth: f64 = self.item.curve()?.expected_drops(self.item.streak);
        let multiple: String = if worth < 0.01 { format::significant(worth, 1) } else { format::decimal(worth, 2) };
        Some(format!("{multiple}× the rate"))
    }

    /// What stands under the verdict of a streak with no drop.
    pub(crate) fn verdict_caption(&self) -> Option<String> {
        if self.item.streak == 0 { Some("a drop now would be lucky".to_owned()) } else { self.multiple_of_rate() }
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

/// `dropped on kill 412. A little lucky: 66 in 100 need more`
pub(crate) fn drop_story(drop: &DropRecord) -> String {
    if drop.kills == 0 {
        return "came without a kill".to_owned();
    }
    let dropped: String = format!("dropped on kill {}", format::count(drop.kills));
    match Verdict::of_drop(drop).zip(drop.odds) {
        Some((verdict, odds)) => format!("{dropped}. {}: {}", verdict.word(), drop_rank(odds.chance)),
        None => dropped,
    }
}

/// `66 in 100 need more`
pub(super) fn drop_rank(chance: Chance) -> String {
    match chance.dry() {
        _ if chance.is_guaranteed() => "it was guaranteed".to_owned(),
        0.01..=0.99 => format!("{:.0} in 100 need more", chance.dry() * 100.0),
        _ => format!("{} have it by then", describe::chance(chance)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::odds::{Curve, DropRule};

    #[test]
    fn each_degree_of_luck_ends_where_its_chance_does() {
        // At 1%, ln(1 − share) / ln 0.99 is 1, 10.5, 28.6, 68.97, 137.9, 229.1 and 458.2.
        let curve = Curve::new(DropRule::fixed("1%".parse().unwrap()));
        for (kills, word) in [
            ([1, 1], "Extremely lucky"),
            ([2, 10], "Very lucky"),
            ([11, 28], "Lucky"),
            ([29, 68], "A little lucky"),
            ([69, 69], "Average"),
            ([70, 137], "A little unlucky"),
            ([138, 229], "Unlucky"),
            ([230, 458], "Very unlucky"),
            ([459, 100_000], "Extremely unlucky"),
        ] {
            for kill in kills {
                assert_eq!(Verdict::new(Luck::of_drop(kill, 69), curve.chance(kill)).word(), word, "{kill}");
                let dry = Verdict::new(Luck::of_dry_streak(kill, 69), curve.chance(kill));
                assert_eq!(dry.word(), if kill < 69 { "Early" } else { word }, "{kill}");
            }
        }
    }
}
