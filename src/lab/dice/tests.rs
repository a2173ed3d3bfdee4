use std::collections::BTreeMap;

use num_bigint::BigUint;
use proptest::prelude::*;

use super::*;
use crate::lab::{Cancelled, Progress};
use crate::testing::{assert_close, seeded};

fn roll(text: &str) -> Distribution {
    text.parse::<Expression>().unwrap().distribution(&Progress::default()).unwrap()
}

type Ways = BTreeMap<i64, u128>;

/// A pool's text, and its ways by trying every roll.
fn any_pool() -> impl Strategy<Value = (String, Ways)> {
    let keeps = prop::collection::vec((0..4_u8, 0..4_usize), 0..4);
    (1..=5_usize, 1..=5_i64, 0..3_u8, 0..5_i64, keeps).prop_map(|(count, sides, reroll, limit, keeps)| {
        let limit = limit % sides;
        let (reroll, faces): (String, Vec<i64>) = match reroll {
            0 => (String::new(), (1..=sides).collect()),
            1 => (format!("rr{limit}"), (limit + 1..=sides).collect()),
            _ => {
                let after = |first| (1..=sides).map(move |second| if first <= limit + 1 { second } else { first });
                (format!("ro{}", limit + 1), (1..=sides).flat_map(after).collect())
            }
        };
        let (mut keep, mut kept) = (String::new(), 0..count);
        for (option, amount) in keeps {
            let amount = amount % kept.len();
            (keep, kept) = match option {
                0 => (format!("{keep}kh{}", amount + 1), kept.end - amount - 1..kept.end),
                1 => (format!("{keep}kl{}", amount + 1), kept.start..kept.start + amount + 1),
                2 => (format!("{keep}dh{amount}"), kept.start..kept.end - amount),
                _ => (format!("{keep}dl{amount}"), kept.start + amount..kept.end),
            };
        }
        let mut rolls = BTreeMap::from([(Vec::new(), 1)]);
        for _ in 0..count {
            for (dice, ways) in std::mem::take(&mut rolls) {
                for face in &faces {
                    let mut dice = [&dice[..], &[*face]].concat();
                    dice.sort_unstable();
                    *rolls.entry(dice).or_default() += ways;
                }
            }
        }
        let mut sums = Ways::new();
        rolls.iter().for_each(|(dice, ways)| *sums.entry(dice[kept.clone()].iter().sum()).or_default() += ways);
        (format!("{count}d{sides}{keep}{reroll}"), sums)
    })
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_expression_matches_brute_force(
        (left, left_ways) in any_pool(),
        (right, right_ways) in any_pool(),
        left_factor in prop::sample::select(vec![-3, 1, 2, 1000]),
        right_factor in 1..=4_i64,
        constant in 0..9_i64,
    ) {
        let (mut wanted, mut wins) = (Ways::new(), 0);
        for (ours, our_ways) in &left_ways {
            for (theirs, their_ways) in &right_ways {
                *wanted.entry((ours + constant) * left_factor - right_factor * theirs).or_default() += our_ways * their_ways;
                wins += if ours > theirs { our_ways * their_ways } else { 0 };
            }
        }
        let result = roll(&format!("({left} + {constant}) * {left_factor} - {right_factor}*{right}"));
        let ways: Ways = result.outcomes().iter().map(|outcome| (outcome.value, (&outcome.ways).try_into().unwrap())).collect();
        prop_assert_eq!(&ways, &wanted);

        let all: u128 = wanted.values().sum();
        let total: i128 = wanted.iter().map(|(value, ways)| i128::from(*value) * *ways as i128).sum();
        let up_to = |value: &i64| wanted.range(..=value).map(|(_, ways)| ways).sum::<u128>();
        let summary = result.summary();
        prop_assert_eq!(result.denominator(), &BigUint::from(all));
        prop_assert_eq!(i128::from(summary.average_rounded_down), total.div_euclid(all as i128));
        prop_assert_eq!(Some(&summary.median), wanted.keys().find(|value| 2 * up_to(value) >= all));
        assert_close(summary.mean, total as f64 / all as f64, 1e-14);
        assert_close(roll(&left).beats(&roll(&right)), wins as f64 / all as f64, 1e-12);
        for chances in result.chances() {
            assert_close(chances.at_most, up_to(&chances.value) as f64 / all as f64, 1e-14);
            assert_close(chances.at_least, (all - up_to(&(chances.value - 1))) as f64 / all as f64, 1e-14);
        }
    }

    #[test]
    fn no_text_panics(text in "[0-9dkhlro%()*+ é-]{0,14}") {
        if let Err(error) = text.parse::<Expression>() {
            prop_assert!(error.place.end <= text.chars().count() + 1);
        }
    }
}

#[test]
fn large_pools_stay_exact() {
    assert_close(roll("100d20kh50").summary().mean, 772.108_085_808_581_2, 1e-14);
    assert_eq!(roll("60d20 + 40d20"), roll("100d20"));
    let many = roll("1000d6");
    assert_eq!(many.outcomes().iter().map(|outcome| &outcome.ways).sum::<BigUint>(), BigUint::from(6_u8).pow(1000));
    assert_eq!(many.summary().mean, 3500.0);
    assert_close(many.summary().sd, (1000.0 * 35.0 / 12.0_f64).sqrt(), 1e-12);
    assert_close(roll("300d10").chances()[0].exactly, 1e-300, 1e-12);
}

#[test]
fn the_middle_of_three_dice_follows_its_formula() {
    let ways: Vec<BigUint> = roll("3d20dh1dl1").outcomes().iter().map(|outcome| outcome.ways.clone()).collect();
    // All three alike, two alike, or one on either side.
    let formula = |face: u32| BigUint::from(1 + 3 * 19 + 6 * (face - 1) * (20 - face));
    assert_eq!(ways, (1..=20).map(formula).collect::<Vec<_>>());
}

#[test]
fn spelling_is_free() {
    assert_eq!(roll(" 4 D 6 Kh 3 "), roll("4d6dl1"));
    assert_eq!(roll("2 × d% − 1"), roll("-1+1d100*2"));
    assert_eq!(roll("d6*0 + 2*3"), roll("6"));
}

#[test]
fn an_error_is_pointed_at() {
    for (text, pointer, cause) in [
        ("", "^", "expected a number"),
        ("2d6+", "    ^", "expected a number"),
        ("2d0", "  ^", "sides"),
        ("d6rr6", "    ^", "from 0 to 5"),
        ("4d6kh12", "     ^^", "from 1 to 4"),
        ("4d6kh2dl2", "        ^", "from 0 to 1"),
        ("4d6ro1rr1", "      ^^^", "one reroll"),
        ("999d6dh1dl1", "^^^^^^^^^^^", "5 billion"),
        ("1 0d6", "  ^", "expected +"),
        ("(d6", "   ^", "closing"),
        ("d6*d8", "   ^^", "by a number"),
        ("99999d6", "^^^^^", "10,000"),
        ("d6*9999999999*999999", "^^^^^^^^^^^^^^^^^^^^", "at most"),
        ("999d999", "^^^^^^^", "200,000"),
        ("999d99kh500", "^^^^^^^^^^^", "5 billion"),
    ] {
        let error = text.parse::<Expression>().unwrap_err();
        assert_eq!(error.pointer(text), format!("{text}\n{pointer}"));
        assert!(error.message.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_long_run_can_be_cancelled() {
    let progress = Progress::default();
    progress.cancel();
    assert_eq!("200d100kh100".parse::<Expression>().unwrap().distribution(&progress), Err(Cancelled));
}
