//! Numbers as people read them.

use crate::odds::{Chance, DropRule, ObservedRate, Rate};

/// `3,600`
pub(crate) fn count(number: u64) -> String {
    let digits = number.to_string();
    let mut grouped = String::new();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// `1 kill`, `3,600 kills`
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// `6,931.1`, with at most that many decimals: trailing zeros are left off.
pub(crate) fn decimal(number: f64, decimals: usize) -> String {
    let text = format!("{:.decimals$}", number.abs());
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    let whole = whole.parse().map_or_else(|_| whole.to_owned(), count);
    let sign = if number < 0.0 && text.contains(|digit| ('1'..='9').contains(&digit)) { "-" } else { "" };
    match fraction.trim_end_matches('0') {
        "" => format!("{sign}{whole}"),
        fraction => format!("{sign}{whole}.{fraction}"),
    }
}

/// A number to that many significant digits, but never coarser than whole.
pub(crate) fn significant(number: f64, digits: i32) -> String {
    let magnitude = if number == 0.0 { 0 } else { number.abs().log10().floor() as i32 };
    decimal(number, (digits - 1 - magnitude).max(0) as usize)
}

/// For an axis: `5,000`, `2.5M`.
pub(crate) fn compact(number: f64) -> String {
    let units = [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1.0, "")];
    let (unit, letter) = units.into_iter().find(|(unit, _)| number.abs() >= *unit).unwrap_or((1.0, ""));
    format!("{}{letter}", significant(number / unit, 4))
}

/// `30.2%`. It gains digits rather than claim 0% or 100% falsely.
pub(crate) fn chance(chance: Chance) -> String {
    let (percent, dry_percent) = (chance.get() * 100.0, chance.dry() * 100.0);
    if chance.is_guaranteed() {
        "100%".to_owned()
    } else if percent < 0.095 {
        format!("{}%", significant(percent, 1))
    } else if dry_percent < 0.000_095 {
        ">99.9999%".to_owned()
    } else {
        let decimals = (-(dry_percent / 0.95).log10().floor()).max(1.0) as usize;
        format!("{percent:.decimals$}%")
    }
}

/// A single kill's chance or a share, to three digits: `0.01%`, `6.6%`.
pub(crate) fn percent(probability: f64) -> String {
    if probability > 0.999 {
        chance(Chance::from_probability(probability.min(1.0)))
    } else {
        format!("{}%", significant(probability * 100.0, 3))
    }
}

/// `1 in 10,000`, or a percentage where that is the rounder figure.
pub(crate) fn rate(probability: f64) -> String {
    let is_whole = |number: f64| (number - number.round()).abs() <= 1e-9 * number;
    if probability < 1.0 && is_whole(1.0 / probability) {
        one_in(probability)
    } else if probability > 0.5 || is_whole(probability * 1e4) {
        format!("{}%", decimal(probability * 100.0, 10))
    } else {
        one_in(probability)
    }
}

/// Like [`rate`], but with every digit, so that typing it back gives the same rate.
pub(crate) fn rate_to_edit(probability: f64) -> String {
    let short = rate(probability);
    let is_exact = short.parse::<Rate>().is_ok_and(|read| read.get() == probability);
    if is_exact { short } else { format!("{}%", significant(probability * 100.0, 15)) }
}

/// `1 in 69.6 to 1 in 2,062`
pub(crate) fn interval(observed: ObservedRate) -> String {
    let low = if observed.low > 0.0 { format!("to {}", one_in(observed.low)) } else { "or rarer".to_owned() };
    format!("{} {low}", one_in(observed.high))
}

pub(crate) fn one_in(probability: f64) -> String {
    format!("1 in {}", significant(1.0 / probability, 3))
}

/// `0.6%, +6% a kill from kill 74, certain on kill 90`
pub(crate) fn rule(rule: Option<DropRule>) -> String {
    let Some(rule) = rule else {
        return "rate unknown".to_owned();
    };
    let mut text = rate(rule.rate.get());
    if let Some(ramp) = rule.ramp {
        text += &format!(", +{} a kill from kill {}", percent(ramp.step.get()), count(ramp.from));
    }
    if let Some(pity) = rule.pity {
        text += &format!(", certain on kill {}", count(pity));
    }
    text
}

/// `21.2 h`, or minutes below an hour. Some time is never shown as none.
pub(crate) fn hours(hours: f64) -> String {
    let minutes = hours * 60.0;
    if hours >= 1000.0 {
        format!("{} h", decimal(hours, 0))
    } else if minutes >= 59.5 {
        format!("{hours:.1} h")
    } else if minutes > 0.0 && minutes < 1.0 {
        "under 1 min".to_owned()
    } else {
        format!("{minutes:.0} min")
    }
}

/// `0:42:10`
pub(crate) fn timer(millis: i64) -> String {
    let seconds = millis.max(0) / 1000;
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// `0:42`, `5 h 20 min` or `3 d 4 h`: the time until something, rounded up to the second.
pub(crate) fn countdown(millis: i64) -> String {
    let seconds = (millis.max(0) + 999) / 1000;
    match seconds {
        ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        3600..86_400 => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
        _ => format!("{} d {} h", seconds / 86_400, seconds / 3600 % 24),
    }
}

/// How long [`countdown`]'s text stays as it is.
pub(crate) fn countdown_lasts(millis: i64) -> i64 {
    let seconds = (millis.max(1) + 999) / 1000;
    let unit = match seconds {
        ..3600 => 1,
        3600..86_400 => 60,
        _ => 3600,
    };
    millis - (seconds - seconds % unit - 1) * 1000
}

/// Starts a message with a capital, for use as a sentence of its own.
pub(crate) fn sentence(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().map_or_else(String::new, |first| first.to_uppercase().chain(characters).collect())
}

/// A name can hold line breaks and terminal escapes. Here they become spaces.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::odds::Curve;

    #[test]
    fn a_chance_gains_digits_at_both_ends() {
        for (probability, text) in [
            (0.0, "0%"),
            (1e-12, "0.0000000001%"),
            (0.00004, "0.004%"),
            (0.3023, "30.2%"),
            (0.91, "91.0%"),
            (0.999, "99.9%"),
            (0.9997, "99.97%"),
            (0.999_96, "99.996%"),
            (1.0, "100%"),
        ] {
            assert_eq!(chance(Chance::from_probability(probability)), text);
        }
    }

    #[test]
    fn no_streak_at_a_fixed_rate_reads_as_certain() {
        let curve = Curve::new(DropRule::fixed("1%".parse().unwrap()));
        for streak in (1..3000).chain([1_000_000]) {
            assert!(!chance(curve.chance(streak)).starts_with("100"), "{streak}");
        }
    }

    #[test]
    fn rates_take_their_rounder_form() {
        for (probability, text) in [(0.0001, "1 in 10,000"), (0.006, "0.6%"), (1.0 / 25.6, "1 in 25.6"), (1.0, "100%")]
        {
            assert_eq!(rate(probability), text);
        }
    }

    #[test]
    fn times_read_naturally() {
        assert_eq!(
            [hours(21.18), hours(0.5), hours(0.001), hours(12_345.6)],
            ["21.2 h", "30 min", "under 1 min", "12,346 h"]
        );
        assert_eq!([timer(2_530_900), countdown(41_200), countdown(273_600_000)], ["0:42:10", "0:42", "3 d 4 h"]);
    }
}
