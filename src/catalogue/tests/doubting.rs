use super::*;
use crate::commands::{Command, NewHunt};
use crate::journal::{Difficulty, Event, Faction, Id, Kill, Lockout, Region, Witness};
use crate::ledger::tests::{Desk, at, character, hunt};
use crate::model::NewCharacter;

const DAY: i64 = 24 * 3600;

fn log_kill(desk: &mut Desk, target: Id, seconds: i64, by: &str, difficulty: u16) {
    let mut kill = Kill {
        witness: Witness::Encounter,
        origin: Some(Id::of(&[&seconds.to_string()])),
        character: Some(desk.state().character_named(by).unwrap().id()),
        difficulty: Difficulty::new(difficulty),
        ..Kill::new(target, at(seconds), 1)
    };
    kill.spent = desk.state().spent_by(desk.target(target), &kill, None);
    desk.log(vec![Event::Kill(kill)]);
}

/// Presses the one button that there is, after which there is none.
#[track_caller]
fn believe_the_kill(desk: &mut Desk) -> String {
    let mut all: Vec<Doubt> = doubts(desk.state(), desk.state().targets(), Kinds::ALL, at(0));
    assert_eq!(all.len(), 1);
    let doubt: Doubt = all.remove(0);
    desk.run(doubt.command);
    assert_eq!(doubts(desk.state(), desk.state().targets(), Kinds::ALL, at(0)).len(), 0);
    doubt.sentence
}

#[test]
fn a_second_kill_is_counted_under_the_strictest_lockout_that_allows_it() {
    let seen: Vec<Difficulty> = [4, 6].into_iter().filter_map(Difficulty::new).collect();
    let of_the_account = Lockout { account: true, ..Lockout::weekly() };
    for (before, seconds, by, difficulty, after) in [
        (Lockout::weekly(), DAY, "Main", 4, Some(Lockout::daily())),
        (Lockout::weekly(), 900, "Main", 4, None),
        (
            Lockout::weekly(),
            900,
            "Main",
            6,
            Some(Lockout { per_difficulty: true, difficulties: seen, ..Lockout::weekly() }),
        ),
        (of_the_account, 900, "Alt", 4, Some(Lockout::weekly())),
    ] {
        let (mut desk, boss) = Desk::farming(NewHunt { lockout: Some(before), ..hunt("Boss", "1%") });
        desk.run(character("Main", Region::Us));
        desk.run(character("Alt", Region::Us));
        log_kill(&mut desk, boss, 0, "Main", 4);
        log_kill(&mut desk, boss, seconds, by, difficulty);
        assert_eq!(desk.item(boss).streak, 1);
        assert!(believe_the_kill(&mut desk).contains("was locked already"));
        assert_eq!((desk.item(boss).streak, &desk.target(boss).spec.lockout), (2, &after));
    }
}

#[test]
fn a_kill_out_of_season_or_by_the_other_faction_counts_and_can_correct_its_hunt() {
    for (item, cause) in [("Great Brewfest Kodo", "Brewfest is not on"), ("Umber Nightsaber (Horde)", "for the Horde")]
    {
        let (mut desk, target) = Desk::farming(item_named(item).unwrap()[0].hunt());
        let human =
            NewCharacter { name: "Human".to_owned(), faction: Some(Faction::Alliance), ..NewCharacter::default() };
        desk.run(Command::AddCharacters(vec![human]));
        log_kill(&mut desk, target, 0, "Human", 0);
        assert_eq!(desk.item(target).streak, 1);
        assert!(believe_the_kill(&mut desk).contains(cause));
        let locks = desk.state().locks(desk.target(target), at(8 * DAY)).unwrap();
        assert_eq!((locks.ready.len(), returns(desk.target(target), at(0))), (1, None));
    }
}
