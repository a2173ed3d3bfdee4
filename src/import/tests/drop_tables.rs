use std::collections::HashSet;

use super::*;

const WIKI: &[u8] = include_bytes!("../../../tests/fixtures/tables/wiki-drops.csv");

#[track_caller]
fn assert_rates<'a>(read: impl Iterator<Item = (&'a str, f64)>, expected: &[(&str, f64)]) {
    let read: Vec<(&str, f64)> = read.collect();
    let is_same = |(one, other): (&(&str, f64), &(&str, f64))| one.0 == other.0 && (one.1 / other.1 - 1.0).abs() < 1e-5;
    assert!(read.len() == expected.len() && read.iter().zip(expected).all(is_same), "{read:?}");
}

fn items<'a>(player: &'a Player, target: &str) -> impl Iterator<Item = (&'a str, f64)> + use<'a> {
    player.target(target).items.iter().map(|item| (item.name(), item.rule().unwrap().rate.get()))
}

#[test]
fn a_wikis_table_becomes_the_items_of_the_named_target() {
    let mut player = Player::new();
    player.is_refused(WIKI, "does not say what drops these items");
    player.options.target = Some("Beast".to_owned());
    assert_eq!(skipped(&player.import("drops.csv", WIKI)), ["row 5: \"Nothing\" is no item"]);
    let expected = [
        ("Beast scales", 1.0),
        ("Beast fang", 0.000_999_75),
        ("Raw trout", 0.049_375),
        ("Half a key", 0.001_598_72),
        ("Beast pup", 0.0002),
    ];
    assert_rates(items(&player, "Beast"), &expected);
    assert_eq!(player.import("drops.csv", WIKI).tally(&player.choices), (0, 1));
}

#[test]
fn a_drop_tables_count_is_not_the_players_kills() {
    let mut player = Player::new();
    player.options.target = Some("Beast".to_owned());
    player.import("drops.csv", b"Name,Count,%\nPup,1234 out of 70000,1.7\nFang,12345,17\n");
    assert_rates(items(&player, "Beast"), &[("Pup", 0.017), ("Fang", 0.17)]);
    assert_eq!(player.target("Beast").kills, 0);
    player.options.target = Some("Bird".to_owned());
    player.import("mine.csv", b"Name,Attempts,%\nEgg,40,1\n");
    assert_eq!(player.target("Bird").kills, 40);
}

#[test]
fn only_the_named_items_are_taken() {
    let mut player = Player::new();
    player.options = Options { target: Some("Beast".to_owned()), items: vec!["Dog".to_owned()], ..Options::default() };
    player.is_refused(WIKI, "no usable row for an item named \"Dog\"");
    player.options.items = vec!["beast PUP".to_owned()];
    player.import("drops.csv", WIKI);
    assert_rates(items(&player, "Beast"), &[("Beast pup", 0.0002)]);
}

#[test]
fn the_rows_of_one_item_give_the_chance_that_any_drops() {
    let rows = "Item,Rarity\nCoins,1/8\nCoins,3/8\nOre,2 × 1/10\nOre,2 × 2/10\nGem,2 × 1/2\nGem,1/2";
    let table = DropTable::pasted(rows).unwrap();
    // No ore in two rolls: 0.7². No gem: 0.5² × 0.5.
    let expected = [("Coins", 0.5), ("Ore", 0.51), ("Gem", 0.875)];
    assert_rates(table.items().map(|(name, rate)| (name, rate.unwrap().get())), &expected);
}

#[test]
fn a_browsers_copy_reads_with_its_pictures_sections_and_footnotes() {
    let copied = "Item\tQuantity\tRarity\tPrice\r\nBones.png\tBones\t1\tAlways\t31\r\nTertiary\r\n\
                  \tItem\tQuantity\tRarity\tPrice\r\n\tBeast pup[d 3]\t1\t1/3,000[4]\tNot sold";
    let table = DropTable::pasted(copied).unwrap();
    assert_rates(
        table.items().map(|(name, rate)| (name, rate.unwrap().get())),
        &[("Bones", 1.0), ("Beast pup", 1.0 / 3e3)],
    );
    assert_eq!(table.remarks().skipped_count, 1);

    let mut player = Player::with_foxes(40);
    player.submit(&table.import("foxes", &HashSet::from(["Beast pup".to_owned()]))).unwrap();
    let streaks = Vec::from_iter(player.target("Foxes").items.iter().map(|item| (item.name(), item.streak)));
    assert_eq!(streaks, [("Foxes", 40), ("Beast pup", 0)]);
    assert!(DropTable::pasted("Bones\t1\tAlways").is_err_and(|error| error.to_string().contains("row of titles")));
}

#[test]
fn an_ambiguous_rate_follows_its_neighbours_or_is_explained() {
    for (table, one_in, note) in [
        ("Mount;Odds\nA;1/5.333\nB;1/25.6", 5.333, None),
        ("Mount;Odds\nA;1/5.333\nB;0,5 %", 5333.0, None),
        ("Mount;Odds\nA;1/5,333\nB;1/25,6", 5.333, None),
        ("Mount;1 in\nA;5.333\nB;25.6", 5.333, None),
        ("Mount;Odds\nA;1/5.333 (18.75%)", 5.333, None),
        ("Mount;Odds;Roughly\nA;1/5.333;18.8%", 5.333, None),
        ("Mount;Odds;%\nA;1/5.333;0.019\nB;1/25.6;3.9", 5333.0, None),
        ("Mount;Odds\nA;1/5.333", 5333.0, Some("Row 2: 1/5.333 was read as 1/5333")),
        ("Item;Rarity\nA;1/5.333", 5.333, Some("Row 2: 1/5.333 was read with a decimal point")),
    ] {
        let table = DropTable::pasted(table).unwrap();
        assert_rates(table.items().take(1).map(|(name, rate)| (name, rate.unwrap().get())), &[("A", 1.0 / one_in)]);
        let doubt = table.remarks().notes.iter().find(|note| note.starts_with("Row"));
        assert_eq!(doubt.is_some(), note.is_some(), "{doubt:?}");
        assert!(doubt.zip(note).is_none_or(|(doubt, note)| doubt.starts_with(note)), "{doubt:?}");
    }
}

#[test]
fn a_rate_that_was_saved_as_a_date_is_skipped_with_that_cause() {
    for cell in ["20-Jan", "Jan-50", "1/20/2026", "2026-01-20"] {
        Player::new().is_refused(format!("Mount,Odds\nDrake,{cell}\n"), "turned its rate into a date");
    }
}

#[test]
fn rarity_is_no_rate_beside_a_rate_or_a_time() {
    let mut player = Player::with_foxes(0);
    player.import("list.csv", "Mount,Rarity,Odds\nDrake,Epic,1%\n");
    player.import("kills.csv", "Boss,Rarity,Time\nFoxes,Epic,2026-03-04 20:15\n");
    assert_eq!((player.rate("Drake"), player.target("Foxes").kills), (Some(0.01), 1));
}

#[test]
fn a_list_of_times_goes_to_the_named_target() {
    let mut player = Player::with_foxes(0);
    player.options.target = Some("Foxes".to_owned());
    player.import("times.txt", "Time\n2026-03-04T20:15:00Z\n");
    assert_eq!(player.kill_times("Foxes"), ["2026-03-04T20:15:00Z"]);
}

#[test]
fn other_quotes_and_spaces_make_no_second_target_or_item() {
    let mut player = Player::new();
    player.import(
        "list.csv",
        "Boss,Mount,Odds,Kills\nKael'thas Sunstrider,Ashes of Al'ar,2%,10\nKael’thas Sunstrider,Orb,5%,10\n",
    );
    player.import("list.csv", "Boss,Mount,Odds,Kills\nKael’thas  Sunstrider,Ashes of\u{a0}Al’ar,2%,12\n");
    player.import("kills.csv", "Boss,Time\nkael’thas\u{a0}sunstrider,2026-06-16 20:15\n");
    let [target] = player.ledger.state().targets() else { panic!("there is not one target") };
    assert_eq!((target.kills, target.items.len(), target.items[0].streak), (13, 2, 13));

    player.options.columns = vec![("Kills".to_owned(), Column::Kills)];
    let plan = player.import("other.csv", "Mount,Odds,Kills\nA'b,1%,5\nA’b,1%,5\n");
    assert_eq!((plan.rows.len(), player.target("A'b").kills), (1, 10));
}
