use proptest::prelude::*;

use super::log::{damage, death, party_kill};
use super::saves::{bunnyhunter, rarity};
use super::sources::export_all;
use super::*;
use crate::report::status::TargetStatus;
use crate::testing::seeded;

/// A valid file of any format but the export.
fn file() -> impl Strategy<Value = String> {
    let rows = || prop::collection::btree_set((0..3_u32, 0..900_u32), 1..8);
    let text = |head: &'static str, row: fn(u32, u32) -> String| {
        rows().prop_map(move |rows| rows.into_iter().fold(head.to_owned(), |text, (a, b)| text + &row(a, b)))
    };
    prop_oneof![
        text("Boss,Mount,Odds,Kills,Hours,Alt\n", |a, b| format!(
            "{},Mount {},1/{},{b},{a}.5,Alt {b}\n",
            ["Foxes", "B", "C"][a as usize],
            b % 3,
            b + 1
        )),
        text("target,time,count\n", |a, b| format!("Foxes,2026-03-04T19:00:0{a}Z,{}\n", b % 2 + 1)),
        text("", |a, b| [party_kill(b, b % 5), damage(b, b % 5, "0x511"), death(b, b % 5)][a as usize].clone()),
        text("", |a, b| format!(
            "[\"Pet {a}\"] = {{ [\"attempts\"] = {b}, [\"finds\"] = {{ {{ [\"attempts\"] = {a} }} }} }},\n"
        ))
        .prop_map(|items| rarity(&items)),
        (1..900_u64, 0..900_u64).prop_map(|(foxes, find)| bunnyhunter(foxes, &find.to_string())),
    ]
}

/// Imports from two paths, with kills, drops and undos between them.
fn history() -> impl Strategy<Value = Vec<(u8, String)>> {
    prop::collection::vec((0..8_u8, file()), 0..6)
}

fn play(history: &[(u8, String)]) -> Player {
    let mut player = Player::with_foxes(7);
    for (step, file) in history {
        player.kill("Foxes", 3, player.now);
        let path = ["a", "b"][usize::from(step % 2)];
        if let Some((_, own_name)) = unknown_source(player.import(path, file)) {
            player.options.source = Some(own_name);
            player.import(path, file);
            player.options.source = None;
        }
        match step / 2 {
            0 => player.drop("Foxes"),
            1 => player.run(Command::Undo),
            _ => {}
        }
    }
    player
}

fn figures(player: &Player) -> Vec<String> {
    let state = player.ledger.state();
    let of = |target| {
        let status = serde_json::to_string(&TargetStatus::new(state, target, Time::LAST)).unwrap();
        format!("{status} {:?} {:?}", target.sessions, Vec::from_iter(target.drops().map(|(_, drop)| drop)))
    };
    state.targets().iter().map(of).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn importing_twice_equals_importing_once(history in history(), file in file()) {
        let mut player = play(&history);
        player.import("a", &file);
        let transactions = player.ledger.history().lines().len();
        player.import("a", &file);
        prop_assert_eq!(player.ledger.history().lines().len(), transactions);
    }

    #[test]
    fn one_undo_takes_an_import_back(history in history(), file in file()) {
        let mut player = play(&history);
        let before = figures(&player);
        player.options.source = Some("c".to_owned());
        player.options.boundary = Some(Overlap::Same);
        if player.import("c", &file).has_news(&player.choices) {
            player.run(Command::Undo);
        }
        prop_assert_eq!(figures(&player), before);
    }

    #[test]
    fn an_export_keeps_every_figure(history in history()) {
        let (mut desktop, mut laptop) = (play(&history), Player::new());
        laptop.import("all.json", export_all(&desktop));
        prop_assert_eq!(figures(&laptop), figures(&desktop));
        prop_assert_eq!(desktop.import("all.json", export_all(&laptop)).tally(&laptop.choices).0, 0);
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// Random bytes alone would never get past the first line, so they go into valid files.
    #[test]
    fn no_bytes_make_a_reader_panic(
        file in prop::option::weighted(0.85, file()),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..12_usize, prop::collection::vec(any::<u8>(), 0..3), "[-0-9e.,:/\"{}\\[\n]{0,12}"), 1..4),
    ) {
        let mut player = Player::with_foxes(0);
        let mut bytes = file.map_or_else(|| export_all(&Player::with_foxes(1)), String::into_bytes);
        for (place, cut, noise, syntax) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + cut), noise.into_iter().chain(syntax.into_bytes()));
        }
        if player.try_import("a", &bytes).is_err() {
            prop_assert_eq!(player.ledger.history().lines().len(), 1);
        }
    }
}
