use super::*;
use crate::commands::{NewHunt, Who};
use crate::ledger::tests::{Desk, hunt, kill};
use crate::time::local;

fn everything() -> Filter {
    Filter {
        search: String::new(),
        category: Category::All,
        showing: Showing::All,
        source: None,
        grouping: Grouping::Expansion,
        collects: Kinds::ALL,
    }
}

fn card(desk: &Desk, name: &str) -> Card {
    Collection::new(desk.state()).cards.into_iter().find(|card| card.name(desk.state()) == name).unwrap()
}

fn names(desk: &Desk, filter: &Filter) -> Vec<String> {
    let collection = Collection::new(desk.state());
    let cards = collection.groups(desk.state(), filter).into_iter().flat_map(|group| group.cards);
    cards.map(|index| collection.cards[index].name(desk.state()).to_owned()).collect()
}

#[test]
fn every_grouping_shows_each_item_once() {
    let (desk, _) = Desk::farming(hunt("Twisted bow", "1%"));
    let collection = Collection::new(desk.state());
    for grouping in [Grouping::Expansion, Grouping::Place, Grouping::Source, Grouping::Name] {
        let groups = collection.groups(desk.state(), &Filter { grouping, ..everything() });
        let mut shown: Vec<usize> = groups.into_iter().flat_map(|group| group.cards).collect();
        shown.sort_unstable();
        assert_eq!(shown, Vec::from_iter(0..=catalogue::items().count()), "{grouping:?}");
    }
    let pets = collection.groups(desk.state(), &Filter { category: Category::Of(Kind::Pet), ..everything() });
    assert!(pets[0].heading.starts_with("Classic · 0 of") && pets[1].heading.starts_with("The Burning Crusade"));
    assert_eq!(collection.first_category(Kinds::ALL), Category::Own);
    let mounts = collection.groups(desk.state(), &Filter { collects: Kinds::MOUNTS, ..everything() });
    // The catalogue's mounts, and the bow.
    assert_eq!(mounts.iter().map(|group| group.cards.len()).sum::<usize>(), 287 + 1);
}

#[test]
fn a_card_goes_from_missing_to_hunted_to_collected_with_its_luck() {
    let mut desk = Desk::new("desktop");
    desk.run(track(desk.state(), &[&card(&desk, "Deathcharger's Reins")]));
    let target = desk.state().targets()[0].id();
    desk.run(kill(target, 52));
    // 1 - 0.99^52 = 0.40703
    assert_eq!(card(&desk, "Deathcharger's Reins").standing(desk.state()).0, "52 kills · 40.7%");
    assert_eq!(names(&desk, &Filter { showing: Showing::Hunted, ..everything() }), ["Deathcharger's Reins"]);

    desk.run(Command::Drop { target, item: None, on: Some(12), at: None, who: Who::Unnamed });
    desk.run(own(desk.state(), &[&card(&desk, "Deathcharger's Reins"), &card(&desk, "Invincible's Reins")], true));
    let standings =
        ["Deathcharger's Reins", "Invincible's Reins"].map(|name| card(&desk, name).standing(desk.state()).0);
    assert_eq!(standings, ["Kill 12 · Lucky", "Owned"]);
    assert_eq!(
        names(&desk, &Filter { showing: Showing::Collected, ..everything() }),
        ["Deathcharger's Reins", "Invincible's Reins"]
    );
    assert!(desk.attempt(track(desk.state(), &[&card(&desk, "Invincible's Reins")])).is_err());
}

#[test]
fn search_knows_bosses_places_and_the_players_own_names() {
    let (mut desk, _) = Desk::farming(NewHunt { item: Some("Twisted bow".to_owned()), ..hunt("Olm", "1%") });
    desk.add(NewHunt { item: Some("Invincible".to_owned()), ..hunt("Mondays", "1%") });
    let search = |typed: &str| names(&desk, &Filter { search: typed.to_owned(), ..everything() });
    assert_eq!(search("OLM  bow"), ["Twisted bow"]);
    assert_eq!(search("mondays"), ["Invincible"]);
    assert_eq!(search("lich").iter().filter(|name| *name == "Invincible").count(), 1);
    let fished =
        names(&desk, &Filter { source: Some(SourceKind::Fishing), search: "turtle".to_owned(), ..everything() });
    assert_eq!(fished, ["Sea Turtle"]);
}

#[test]
fn an_item_out_of_season_says_when_it_returns() {
    let desk = Desk::new("desktop");
    let on = |day: &str| card(&desk, "Great Brewfest Kodo").origin(desk.state(), local::parse(day).unwrap()).1;
    assert_eq!(on("2026-03-04T12:00:00Z").as_deref(), Some("back 20 Sep"));
    assert_eq!(on("2026-09-25T12:00:00Z").as_deref(), Some("daily"));
}

#[test]
fn overall_luck_compares_with_players_who_had_the_same_attempts() {
    let luck = |drops, expected| Tally { drops, expected }.luck().map(|(verdict, caption)| (verdict.word(), caption));
    // By hand, with a mean of 2: no drop has e^-2 = 0.135, up to two 0.677, up to three 0.857.
    assert_eq!(luck(4, 2.0), Some(("Lucky", "luckier than 86 in 100 players".to_owned())));
    assert_eq!(luck(0, 2.0), Some(("Unlucky", "behind 86 in 100 players".to_owned())));
    assert_eq!(luck(2, 2.0).unwrap().0, "Average");
    assert_eq!((luck(0, 0.1).unwrap().0, luck(0, 4.0).unwrap().0, luck(0, 0.0)), ("Early", "Very unlucky", None));
}

#[test]
fn an_owned_item_with_no_recorded_drop_is_no_part_of_overall_luck() {
    let (mut desk, _) = Desk::farming(NewHunt { kills: 300, ..hunt("Twisted bow", "1%") });
    assert_eq!(Tally::of_state(desk.state()), Tally { drops: 0, expected: 3.0 });
    desk.run(own(desk.state(), &[&card(&desk, "Twisted bow")], true));
    assert_eq!(Tally::of_state(desk.state()), Tally::default());
}

#[test]
fn bad_luck_is_doubted_where_owned_items_have_no_drop_on_record() {
    let (mut desk, _) = Desk::farming(NewHunt { kills: 300, ..hunt("Twisted bow", "1%") });
    assert_eq!(Collection::new(desk.state()).doubt_about_luck(), None);
    desk.run(own(desk.state(), &[&card(&desk, "Invincible's Reins"), &card(&desk, "Ashes of Al'ar")], true));
    assert!(Collection::new(desk.state()).doubt_about_luck().unwrap().starts_with("You own 2 items with no drop"));
}

#[test]
fn a_drops_luck_takes_in_the_dry_kills_at_the_items_other_sources() {
    let mut desk = Desk::new("desktop");
    desk.run(track(desk.state(), &[&card(&desk, "Armored Razorback")]));
    let rares: Vec<_> = desk.state().targets().iter().map(|target| target.id()).collect();
    for (rare, count) in rares.iter().zip([2, 10, 10, 10]) {
        desk.run(kill(*rare, count));
    }
    desk.run(Command::Drop { target: rares[0], item: None, on: None, at: None, who: Who::Unnamed });
    desk.run(own(desk.state(), &[&card(&desk, "Armored Razorback")], true));
    // At 1 in 30 the median is kill 21.
    assert_eq!(card(&desk, "Armored Razorback").standing(desk.state()).0, "Kill 32 · A little unlucky");
}
