//! SavedInstances' save. The fixture is of an EU account, and was written on Sunday, 14 June 2026, at 20:00 UTC.

use super::saves::rarity;
use super::*;
use crate::catalogue;
use crate::journal::{Event, Faction, Region};
use crate::time::{DAY, HOUR, MINUTE};

const SAVE: &str = include_str!("../../../tests/fixtures/SavedInstances.lua");
const KING: &str = "The Lich King";
const KAELTHAS: &str = "Ashes of Al'ar";

fn written() -> Time {
    time("2026-06-14T20:00:00Z")
}

fn hunting(items: &[&str]) -> Player {
    let mut player = Player::new();
    player.now = written().plus(-10 * DAY);
    let ids: Vec<u32> = items.iter().map(|name| catalogue::item_named(name).unwrap()[0].item_id).collect();
    player.run(catalogue::track(player.ledger.state(), &ids));
    let plan: Plan = player.import("save", SAVE.replace("[\"Instances\"]", "[\"None\"]"));
    player.run(Command::AddCharacters(plan.setup.characters_where(|_| true)));
    player.now = written().plus(HOUR);
    player
}

fn mira(player: &Player) -> crate::journal::Id {
    player.ledger.state().character_named("Mira").unwrap().id()
}

fn lock_or_unlock(player: &Player, target: &str, who: &str, locks: bool) -> Command {
    let (name, targets) = (target.to_owned(), vec![player.target(target).id()]);
    let character = Some(player.ledger.state().character_named(who).unwrap().id());
    if locks {
        Command::Lock { name, targets, character }
    } else {
        Command::Unlock { name, targets, at: None, character }
    }
}

#[test]
fn live_locks_are_attempts_and_no_others() {
    let expected: [(&str, u64, &[&str]); 7] = [
        ("Invincible's Reins", 1, &["Mira"]),
        // Heroic has a lockout of its own, which is still open.
        ("Flametalon of Alysrazor", 1, &[]),
        ("Smoldering Egg of Millagazor", 0, &[]),
        (KAELTHAS, 0, &["Brök"]),
        ("Reins of the Blue Proto-Drake", 1, &["Mira"]),
        ("Reins of the Heavenly Onyx Cloud Serpent", 1, &["Mira"]),
        ("Frigid Frostling", 1, &["Mira"]),
    ];
    let mut player = hunting(&expected.map(|(item, ..)| item));
    assert_eq!(player.summary_of("save", SAVE), "Kills: 5 new, 0 already there");
    let lines: usize = player.ledger.history().lines().len();
    assert_eq!(player.summary_of("save", SAVE), "Kills: 0 new, 5 already there");
    assert_eq!(player.ledger.history().lines().len(), lines);
    for (item, attempts, locked) in expected {
        assert_eq!((player.item(item).streak, player.locked(item, player.now)), (attempts, locked.to_vec()), "{item}");
        assert!(player.locked(item, time("2026-06-17T04:00:00Z")).is_empty(), "{item}");
        assert_eq!((player.target(item).sessions.len(), player.target(item).farm_millis), (0, 0), "{item}");
    }
    assert!(player.ledger.state().routes().iter().all(|route| route.sessions.is_empty()));
    assert_eq!(player.kill_times("Flametalon of Alysrazor"), ["2026-06-11T19:00:00Z"]);
    assert_eq!(Month::new(player.ledger.state(), None, None).unwrap().total.millis, 0);
    player.run(Command::Undo);
    assert!(player.locked(KAELTHAS, player.now).is_empty());
}

#[test]
fn characters_come_with_level_faction_and_the_region_of_their_reset() {
    let player = hunting(&[KAELTHAS]);
    let spec = &player.ledger.state().character_named("Mira").unwrap().spec;
    assert_eq!((spec.realm.as_deref(), spec.class.as_deref()), (Some("Half-Moon"), Some("Mage")));
    assert_eq!((spec.level, spec.faction, spec.region), (Some(80), Some(Faction::Alliance), Region::Eu));
}

#[test]
fn a_keyed_kill_is_that_kill_even_if_its_character_was_guessed_wrong() {
    for (item, is_guessed) in [("Invincible's Reins", false), ("Flametalon of Alysrazor", true)] {
        let mut player = hunting(&[item]);
        let who = if is_guessed { Who::NextReady } else { Who::Character(mira(&player)) };
        let (target, at) = (player.target(item).id(), Some(time("2026-06-11T18:00:00Z")));
        player.run(Command::Kill { target, count: 1, at, who, difficulty: None, force: false });
        player.import("save", SAVE);
        assert_eq!(player.kill_times(item), ["2026-06-11T18:00:00Z"]);
        let killer = player.target(item).dated_kills().next().and_then(|(_, kill)| kill.character);
        assert_eq!(player.ledger.state().character_name(killer), Some(if is_guessed { "Brök" } else { "Mira" }));
    }
}

#[test]
fn a_bonus_roll_just_after_the_logout_is_one_more() {
    let mut player = hunting(&["Invincible's Reins"]);
    player.import("save", SAVE);
    let (target, who) = (player.target(KING).id(), Who::Character(mira(&player)));
    player.run(Command::Kill {
        target,
        count: 1,
        at: Some(written().plus(MINUTE)),
        who,
        difficulty: None,
        force: true,
    });
    assert_eq!(player.item(KING).streak, 2);
}

#[test]
fn a_drop_that_was_keyed_before_the_logout_is_on_that_kill() {
    for has_rarity in [false, true] {
        let mut player = hunting(&["Invincible's Reins"]);
        player.now = written().plus(-9 * DAY);
        player.import("Rarity.lua", rarity(r#"["Invincible's Reins"] = { ["attempts"] = 49 },"#));
        player.now = written().plus(-HOUR);
        player.drop(KING);
        player.now = written().plus(1000);
        player.import("save", SAVE);
        if has_rarity {
            let finds = r#"["finds"] = { { ["attempts"] = 50, ["totalAttempts"] = 50 } }"#;
            player.import(
                "Rarity.lua",
                rarity(&format!(r#"["Invincible's Reins"] = {{ ["attempts"] = 50, {finds} }},"#)),
            );
        }
        assert_eq!(player.counts(KING), (50, 0, vec![50]), "{has_rarity}");
    }
}

#[test]
fn what_the_player_unticks_stays_unticked() {
    let mut player = hunting(&["Invincible's Reins", KAELTHAS]);
    player.import("save", SAVE);
    player.run(lock_or_unlock(&player, KING, "Mira", false));
    player.run(lock_or_unlock(&player, KAELTHAS, "Brök", false));
    player.import("save", SAVE);
    assert_eq!(player.item(KING).streak, 0);
    assert!(player.locked(KING, player.now).is_empty() && player.locked(KAELTHAS, player.now).is_empty());
}

#[test]
fn locked_dont_count_holds_against_the_save_in_either_order_and_in_the_cache() {
    for is_lock_first in [true, false] {
        let mut player = hunting(&["Invincible's Reins"]);
        if !is_lock_first {
            player.import("save", SAVE);
        }
        player.run(lock_or_unlock(&player, KING, "Mira", true));
        player.import("save", SAVE);
        player.ledger = Ledger::from_short(Pc::new("desktop"), player.ledger.shortened(player.now).unwrap());
        assert_eq!((player.item(KING).streak, player.locked(KING, player.now)), (0, vec!["Mira"]));
        assert!(matches!(player.target(KING).timeline()[..], [(_, Event::Lock(_))]));
        let (target, who) = (player.target(KING).id(), Who::Character(mira(&player)));
        let kill = Command::Kill { target, count: 1, at: None, who, difficulty: None, force: false };
        assert!(matches!(player.ledger.decide(&kill, player.now), Err(Refusal::Locked { .. })));
    }
}

#[test]
fn a_weekly_lock_of_a_daily_dungeon_counts_once() {
    let mut player = hunting(&["Reins of the Blue Proto-Drake"]);
    let mythic: String = SAVE.replace("[2] = {\n[\"ID\"] = 7", "[23] = {\n[\"ID\"] = 7").replace("575:2:", "575:23:");
    let mythic: String = mythic.replace("1781496000", "1781668800");
    for days in 0..3 {
        player.import("save", mythic.replace("1781467200", &(1_781_467_200 + days * 86_400).to_string()));
    }
    assert_eq!(player.kill_times("Reins of the Blue Proto-Drake"), ["2026-06-14T20:00:00Z"]);
}

#[test]
fn a_save_that_cannot_be_read_says_why() {
    let mut player = hunting(&["Invincible's Reins"]);
    player.is_refused(&SAVE[..SAVE.find("[\"Firelands\"]").unwrap()], "cut off");
    player.is_refused(SAVE.replace("= 12,", "= 13,"), "layout 13");
    player.is_refused(SAVE.replace("LastSeen", "Seen"), "LastSeen");
    player.is_refused(SAVE.replace("SavedInstancesDB", "OtherDB"), "SavedInstancesDB");
    let plan: Plan = player.import("save", SAVE.replace("631:6:4095", "631:6:all"));
    assert!(matches!(&skipped(&plan)[..], [why] if why.contains("which bosses are dead")));
    assert_eq!(player.item(KING).streak, 0);
}

#[test]
fn an_older_save_of_all_the_things_says_what_is_owned() {
    let mut player = hunting(&[KAELTHAS, "Invincible's Reins"]);
    player.options.links = true;
    player.import("save", r#"AllTheThingsAD = { ["CollectedSpells"] = { [40192] = 1, [72286] = 0 } }"#);
    assert_eq!([KAELTHAS, KING].map(|name| player.item(name).spec.collected), [true, false]);
}

const HUNDRED_ATTEMPTS: &str = r#"["Invincible's Reins"] = { ["attempts"] = 100 },"#;

/// Rarity's only save is of the Thursday of the lockout in which Mira has killed the Lich King by Sunday.
fn with_an_older_save(save: String) -> Player {
    let mut player = hunting(&["Invincible's Reins"]);
    player.try_import_dated("Rarity.lua", save, written().plus(-3 * DAY)).unwrap();
    player
}

/// Takes in a save as the window does.
fn follow(player: &mut Player, save: &str, logout: Logout, earlier: Option<Offered>) -> Offered {
    let (npcs, options) = (&Default::default(), &Options::default());
    let input = Input { path: Path::new("save"), modified: logout.at, options, npcs, is_followed: false };
    let mut import: Import = read::read(save.as_bytes(), 0, &input).unwrap();
    let starts = NewHunts { for_attempts: false, for_kills: None };
    let intake: Intake = import.intake(&player.ledger, earlier.as_ref(), starts, logout, player.now).unwrap();
    assert_eq!(intake.question, None);
    player.submit(&import).unwrap();
    intake.offered
}

#[test]
fn once_rarity_is_silent_a_boss_that_the_save_before_had_alive_is_a_new_attempt() {
    let alive: String = SAVE.replace("631:6:4095", "631:6:0");
    let without_mira: String = alive.replace("Mira", "Nobody");
    for (thursdays, saved_attempts, attempts) in [
        (alive.as_str(), false, 101),
        (SAVE, false, 100),
        (&without_mira, false, 100),
        // Rarity has saved too, and counts no more than before.
        (&alive, true, 100),
    ] {
        let mut player = with_an_older_save(rarity(HUNDRED_ATTEMPTS));
        let earlier =
            follow(&mut player, thursdays, Logout { at: written().plus(-3 * DAY), saved_attempts: true }, None);
        follow(&mut player, SAVE, Logout { at: written(), saved_attempts }, Some(earlier));
        assert_eq!(player.item(KING).streak, attempts);
        player.import("Rarity.lua", rarity(&HUNDRED_ATTEMPTS.replace("100", &attempts.to_string())));
        assert_eq!(player.item(KING).streak, attempts);
    }
}

#[test]
fn renaming_a_character_who_was_added_by_hand_moves_no_count() {
    let mut player = Player::new();
    player.now = written().plus(HOUR);
    player.add_characters(&["Mira"]);
    player.run(catalogue::track(player.ledger.state(), &[50818]));
    player.choices.characters = player.import("save", SAVE).setup.characters_where(|_| true);
    player.import("save", SAVE);
    let names = player.ledger.state().characters().map(|one| (&one.spec.name, one.spec.realm.as_ref().unwrap()));
    let keys: String = names.map(|(name, realm)| format!(r#"["{name} - {realm}"] = "Default","#)).collect();
    let keys = format!(r#"RarityDB = {{ ["profileKeys"] = {{ {keys} }},"#);
    player.import("Rarity.lua", rarity(HUNDRED_ATTEMPTS).replacen("RarityDB = {", &keys, 1));
    let spec = player.ledger.state().character_named("Mira").unwrap().spec.clone();
    assert_eq!(spec.region, Region::Eu);
    player.run(Command::EditCharacter(crate::journal::CharacterSpec { name: "Myra".to_owned(), ..spec }));
    assert_eq!(player.item(KING).streak, 100);
}

#[test]
fn with_no_save_before_it_that_is_a_question_whose_answer_holds() {
    for (answer, attempts) in [(None, 100), (Some(Overlap::Separate), 101)] {
        let mut player = with_an_older_save(rarity(HUNDRED_ATTEMPTS));
        player.options.overlap = answer;
        let asked = player.import("save", SAVE).questions;
        assert_eq!((asked.len(), asked[0].counted_once), (1, attempts == 100));
        player.options.overlap = None;
        assert_eq!(player.import("save", SAVE).questions, []);
        assert_eq!(player.item(KING).streak, attempts);
    }
}

#[test]
fn another_accounts_lockout_is_none_of_this_ones_attempts() {
    for (listed, attempts) in [("Mira", 100), ("Brök", 101)] {
        let mut player = hunting(&["Invincible's Reins"]);
        let realm = player.ledger.state().character_named(listed).unwrap().spec.realm.clone().unwrap();
        let keys = format!(r#"RarityDB = {{ ["profileKeys"] = {{ ["{listed} - {realm}"] = "Default" }},"#);
        player.import("Rarity.lua", rarity(HUNDRED_ATTEMPTS).replacen("RarityDB = {", &keys, 1));
        player.import("save", SAVE);
        assert_eq!(player.item(KING).streak, attempts, "{listed}");
    }
}

#[test]
fn a_kill_on_a_difficulty_that_drops_nothing_stays_in_the_total_after_the_next_save() {
    let mut player = hunting(&["Invincible's Reins"]);
    player.import("Rarity.lua", rarity(HUNDRED_ATTEMPTS));
    let (target, who) = (player.target(KING).id(), Who::Character(mira(&player)));
    let difficulty = crate::journal::Difficulty::new(3);
    player.run(Command::Kill { target, count: 1, at: None, who, difficulty, force: false });
    assert_eq!((player.target(KING).kills, player.item(KING).streak), (101, 100));
    player.now = player.now.plus(7 * DAY);
    player.import("Rarity.lua", rarity(&HUNDRED_ATTEMPTS.replace("100", "102")));
    assert_eq!((player.target(KING).kills, player.item(KING).streak), (103, 102));
}
