//! One true history, delivered by any mix and order of keys, batches, logs, tables, saves and exports.

use proptest::prelude::*;

use super::log::party_kill;
use super::once::table_of;
use super::saves::bunnyhunter;
use super::sources::export_all;
use super::*;
use crate::testing::seeded;

const FOXES: &str = "Fox Kit";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Record {
    Keys,
    /// It grows, and is first read when it has this many kills.
    Log(usize),
    Save,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Route {
    Direct,
    Table,
    Export,
}

#[derive(Debug)]
struct History {
    /// The second of each kill.
    kills: Vec<u32>,
    /// The second and the count of each key press.
    keys: Vec<(u32, u32)>,
}

/// The player keys each kill or lets some add up, and takes a few seconds to press.
fn history() -> impl Strategy<Value = History> {
    prop::collection::vec((7..110_u32, 1..7_u32, prop::bool::weighted(0.6)), 1..25).prop_map(|steps| {
        let (mut history, mut second, mut unkeyed) = (History { kills: Vec::new(), keys: Vec::new() }, 0, 0);
        for (number, (gap, delay, is_keyed)) in (1..).zip(&steps) {
            (second, unkeyed) = (second + gap, unkeyed + 1);
            history.kills.push(second);
            if *is_keyed || number == steps.len() {
                history.keys.push((second + delay, std::mem::take(&mut unkeyed)));
            }
        }
        history
    })
}

fn deliveries() -> impl Strategy<Value = Vec<(Record, Route)>> {
    let record = prop_oneof![Just(Record::Keys), (1..25_usize).prop_map(Record::Log), Just(Record::Save)];
    prop::collection::vec((record, prop::sample::select(vec![Route::Direct, Route::Table, Route::Export])), 1..6)
}

fn player(answer: Option<Overlap>) -> Player {
    let mut player = Player::new();
    player.run(Command::Add(NewHunt { target: FOXES.to_owned(), npcs: vec![47676], ..NewHunt::default() }));
    player.options.overlap = answer;
    player
}

/// Returns the questions that were asked.
fn deliver(player: &mut Player, history: &History, record: Record, route: Route) -> Vec<Question> {
    if route != Route::Direct {
        let mut other_pc = self::player(None);
        deliver(&mut other_pc, history, record, Route::Direct);
        let is_table = route == Route::Table && record != Record::Save;
        let file = if is_table { table_of(&other_pc, FOXES).into_bytes() } else { export_all(&other_pc) };
        return player.import("file", file).questions;
    }
    match record {
        Record::Keys => {
            for (second, count) in history.keys.iter().copied() {
                let at = time("2026-03-04T19:00:00Z").plus(i64::from(second) * 1000);
                player.kill(FOXES, count, at);
            }
            Vec::new()
        }
        Record::Log(early) => {
            let log =
                |kills: usize| history.kills.iter().take(kills).map(|at| party_kill(*at, *at)).collect::<String>();
            [early, usize::MAX].into_iter().flat_map(|kills| player.import("log", log(kills)).questions).collect()
        }
        Record::Save => player.import("a.lua", bunnyhunter(history.kills.len() as u64, "")).questions,
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_mix_gives_the_true_count_or_a_question(history in history(), mut deliveries in deliveries()) {
        // Keys are pressed on one PC only.
        let mut is_keyed = false;
        deliveries.retain(|(record, route)| {
            *record != Record::Keys || *route == Route::Table || !std::mem::replace(&mut is_keyed, true)
        });
        // All tables are one witness, so nothing says that a table of keys and a table of a log hold the same kills.
        let is_a_table = |(record, route): &(Record, Route)| *route == Route::Table && *record != Record::Save;
        let has_keys = deliveries.iter().find(|one| is_a_table(one)).map(|(record, _)| *record == Record::Keys);
        deliveries.retain(|one| !is_a_table(one) || Some(one.0 == Record::Keys) == has_keys);
        for answer in [None, Some(Overlap::Same)] {
            let (mut player, mut was_asked) = (player(answer), false);
            for (record, route) in &deliveries {
                let asked = deliver(&mut player, &history, *record, *route);
                was_asked |= asked.iter().any(|question| !question.counted_once);
                let (counted, truth) = (player.target(FOXES).kills, history.kills.len() as u64);
                prop_assert!(counted == truth || was_asked && counted > truth, "{counted} for {truth}, with {answer:?}");
                prop_assert_eq!(player.item(FOXES).streak, counted);
            }
        }
    }
}
