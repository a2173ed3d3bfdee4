//! Encounters, with their difficulty and the character who wrote the log.

use super::sources::export_all;
use super::*;
use crate::commands::KillPick;
use crate::journal::{Difficulty, Lockout, Region, TargetSpec};
use crate::model::NewCharacter;

const LOG: &str = include_str!("../../../tests/fixtures/encounters.txt");

fn lich_king(name: &str) -> NewHunt {
    NewHunt {
        target: name.to_owned(),
        npcs: vec![36597],
        encounters: vec![1106],
        difficulties: Vec::from_iter(Difficulty::new(6)),
        lockout: Some(Lockout::weekly()),
        ..NewHunt::default()
    }
}

fn hounds() -> NewHunt {
    NewHunt { target: "Hounds".to_owned(), npcs: vec![122477, 122135], encounters: vec![2074], ..NewHunt::default() }
}

fn raider(characters: &[&str], hunts: Vec<NewHunt>) -> Player {
    let mut player = Player::new();
    player.run(Command::AddAll(hunts));
    for name in characters {
        player.run(Command::AddCharacters(vec![NewCharacter { name: (*name).to_owned(), ..NewCharacter::default() }]));
    }
    player
}

/// Each kill's character and difficulty.
fn kills(player: &Player, target: &str) -> Vec<String> {
    let kills = player.target(target).dated_kills().map(|(_, kill)| {
        let who = player.ledger.state().character_name(kill.character).unwrap_or("nobody");
        format!("{who} {}", kill.difficulty.map_or(0, Difficulty::get))
    });
    kills.collect()
}

fn tick(player: &mut Player, name: &str, at: &str) {
    let who = Who::Character(player.ledger.state().character_named(name).unwrap().id());
    let target = player.target("King").id();
    player.run(Command::Kill { target, count: 1, at: Some(time(at)), who, difficulty: None, force: false });
}

#[test]
fn a_won_fight_is_one_kill_by_the_logs_own_character() {
    let tinker = NewHunt { target: "Tinker".to_owned(), encounters: vec![2940, 2076], ..NewHunt::default() };
    let mut player = raider(&["Friend", "Main", "Alt"], vec![lich_king("King"), hounds(), tinker]);
    let plan = player.import("log", LOG);
    assert_eq!(kills(&player, "King"), ["Main 6", "Alt 4"]);
    assert_eq!([kills(&player, "Hounds"), kills(&player, "Tinker")], [["Alt 14"], ["Alt 198"]]);
    assert_eq!(player.kill_times("Hounds"), ["2024-09-10T23:52:01Z"]);
    assert_eq!(player.item("King").streak, 1);
    assert!(matches!(&plan.no_attempts[..], [why] if why.contains("no attempt for King")));
    assert_eq!(player.summary_of("log", LOG), "Kills: 0 new, 4 already there");
}

#[test]
fn without_encounter_lines_the_creatures_count() {
    let mut player = raider(&["Alt"], vec![hounds()]);
    player.import("log", LOG.split_inclusive('\n').filter(|line| !line.contains("ENCOUNTER_")).collect::<String>());
    assert_eq!(kills(&player, "Hounds"), ["Alt 0", "Alt 0"]);
}

#[test]
fn a_kill_under_two_names_of_one_boss_counts_once() {
    let boss = Some("The Hounds".to_owned());
    let pet = NewHunt { target: "Pet".to_owned(), npcs: vec![122477], boss: boss.clone(), ..NewHunt::default() };
    let mut player = raider(&["Alt"], vec![NewHunt { boss, ..hounds() }, pet]);
    player.import("log", LOG);
    assert_eq!([kills(&player, "Hounds"), kills(&player, "Pet")], [["Alt 14"], ["Alt 14"]]);
    player.import("kills.csv", "target,time\nHounds,2025-01-01T10:00:01Z\nPet,2025-01-01T10:00:01Z\n");
    player.import("kills.csv", "target,time\nPet,2025-02-01T10:00:01Z\n");
    assert_eq!([player.target("Hounds").kills, player.target("Pet").kills], [3, 3]);
}

#[test]
fn kills_counted_by_creature_do_not_count_again_as_encounters() {
    let by_creature = |hunt: NewHunt| NewHunt { encounters: Vec::new(), lockout: None, ..hunt };
    let mut player = raider(&[], vec![by_creature(lich_king("King")), by_creature(hounds())]);
    player.import("log", LOG);
    let (deleted, _) = player.target("King").dated_kills().next().unwrap();
    player.run(Command::DeleteKills { target: player.target("King").id(), pick: KillPick::One(deleted) });
    let mut other_pc = raider(&[], vec![hounds()]);
    other_pc.import("log", LOG);
    other_pc.import("all.json", export_all(&player));
    for (name, encounter) in [("King", 1106), ("Hounds", 2074)] {
        player.run(Command::EditTarget(TargetSpec { encounters: vec![encounter], ..player.target(name).spec.clone() }));
    }
    for _ in 0..2 {
        assert_eq!(player.summary_of("log", LOG), "Kills: 0 new, 2 already there, 1 skipped");
        assert_eq!((kills(&player, "King"), player.target("Hounds").kills), (vec!["nobody 4".to_owned()], 2));
    }
    assert_eq!(other_pc.target("Hounds").kills, 2);
}

#[test]
fn an_unknown_character_is_offered_and_then_has_its_kills() {
    let mut player = raider(&["Main-Elsewhere"], vec![lich_king("King")]);
    let offered = player.import("log", LOG).setup.characters_where(|offered| offered.is_new);
    let named = |name: &str, region| NewCharacter {
        name: name.to_owned(),
        realm: Some("Realm".to_owned()),
        region,
        ..NewCharacter::default()
    };
    assert_eq!(offered, [named("Main", Some(Region::Eu)), named("Alt", None)]);
    assert_eq!(kills(&player, "King"), ["nobody 6", "nobody 4"]);
    player.run(Command::AddCharacters(offered[..1].to_vec()));
    assert_eq!(kills(&player, "King"), ["Main 6", "nobody 4"]);
    player.run(Command::AddCharacters(vec![NewCharacter { name: "alt".to_owned(), ..NewCharacter::default() }]));
    player.import("log", LOG);
    assert_eq!(kills(&player, "King"), ["Main 6", "alt 4"]);
}

#[test]
fn a_name_with_no_realm_is_only_one_of_two_namesakes() {
    let mut player = raider(&["Main"], vec![lich_king("King")]);
    let log = LOG.replace("Alt-Realm", "Main-Other");
    player.choices.characters = player.import("log", &log).setup.characters_where(|_| true);
    assert_eq!(kills(&player, "King"), ["Main 6", "nobody 4"]);
    player.import("log", &log);
    assert_eq!(kills(&player, "King"), ["Main-Realm 6", "Main-Other 4"]);
}

#[test]
fn a_fight_with_no_flagged_line_goes_by_a_known_combatant() {
    let fight = |guid: &str| {
        ["COMBAT_LOG_VERSION,21", &format!("COMBATANT_INFO,{guid},1,2"), "ENCOUNTER_END,2074,\"A \"B\",1\",15,10,1"]
            .map(|event| format!("9/20/2024 19:00:00.000-4  {event}\n"))
            .concat()
    };
    for (guid, last) in [("Player-1-00000001", "Main 15"), ("Player-1-00000003", "nobody 15")] {
        let mut player = raider(&["Friend", "Main", "Alt"], vec![hounds()]);
        player.import("log", LOG.to_owned() + &fight(guid));
        assert_eq!(kills(&player, "Hounds"), ["Alt 14", last]);
    }
}

#[test]
fn a_second_kill_in_a_lockout_is_left_out_and_listed() {
    let log = LOG.replace("Alt-Realm", "Main-Realm");
    let mut player = raider(&["Main"], vec![lich_king("King")]);
    assert!(skipped(&player.import("log", &log))[0].ends_with("Main was locked already, so it was no attempt"));
    assert!(!player.import("log", &log).has_news(&player.choices));
    assert_eq!(kills(&player, "King"), ["Main 6"]);
    let lockout = Some(Lockout { per_difficulty: true, ..Lockout::weekly() });
    let mut player = raider(&["Main"], vec![NewHunt { lockout, ..lich_king("King") }]);
    player.import("log", &log);
    assert_eq!(kills(&player, "King"), ["Main 6", "Main 4"]);
}

#[test]
fn a_tick_and_the_logs_kill_are_one_and_the_drop_stays_on_it() {
    for at in ["2024-09-10T16:00:00Z", "2024-09-10T23:10:46Z", "2024-09-14T08:00:00Z"] {
        let mut player = raider(&["Main", "Alt"], vec![NewHunt { difficulties: Vec::new(), ..lich_king("King") }]);
        tick(&mut player, "Main", at);
        let target = player.target("King").id();
        player.run(Command::Drop { target, item: None, on: None, at: Some(time(at)), who: Who::Unnamed });
        assert_eq!(player.import("log", LOG).questions, []);
        assert_eq!(kills(&player, "King"), ["Main 6", "Alt 4"]);
        assert_eq!(player.counts("King"), (2, 1, vec![1]));
    }
}

#[test]
fn another_characters_tick_is_not_taken_for_the_logs_kill() {
    let mut player = raider(&["Main", "Alt", "Third"], vec![lich_king("King")]);
    tick(&mut player, "Third", "2024-09-10T23:10:20Z");
    assert_eq!(player.import("log", LOG).questions, []);
    assert_eq!(kills(&player, "King"), ["Main 6", "Third 0", "Alt 4"]);
}

#[test]
fn an_end_that_is_cut_off_anywhere_is_listed() {
    let (before, end) = (
        "9/10/2024 19:52:00.000-4  ENCOUNTER_START,2074\n9/10/2024 19:52:01.000-4  ENCOUNTER_END",
        ",2074,\"Two, 1,1,1\",14,10,1",
    );
    for length in 0..end.len() {
        let plan = raider(&[], vec![hounds()]).import("log", format!("{before}{}", &end[..length]));
        assert_eq!((plan.rows.len(), plan.remarks.skipped_count), (0, 1), "{length}");
    }
}
