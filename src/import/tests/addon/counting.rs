//! What lootluck makes of the addon's save, alone and beside every other witness.

use super::*;
use crate::import::tests::saves::rarity;
use crate::journal::{ActionKind, DropEvent, Event, Faction, Kill, Region};
use crate::time::MINUTE;

const RARES: [&str; 3] = [DRIFTER, "Rusty Mechanocrawler", "Silent Glider"];

#[test]
fn an_evening_ticks_the_week_and_puts_the_drop_on_its_kill() {
    let (_folder, game) = installed("retail");
    game.play(EVENING);
    let mut player: Player = hunting(&[&[INVINCIBLE, "Ashes of Al'ar"], &RARES[..]].concat());
    let plan: Plan = player.take_in(&game);
    assert_eq!((plan.rows.len(), plan.rows.iter().map(|row| row.new_kills).sum::<u64>()), (5, 5));
    assert_eq!((player.counts(KING), player.locked(KING, player.now)), ((1, 0, vec![1]), vec!["Mira"]));
    assert_eq!(player.item(KING).drops[0].time(), Some(start().plus(30 * MINUTE)));
    assert!(player.item(KING).spec.collected);
    for item in ["Ashes of Al'ar"].iter().chain(&RARES) {
        assert_eq!((player.counts(item), player.locked(item, player.now)), ((1, 1, vec![]), vec!["Brök"]), "{item}");
    }
    let lines: usize = player.ledger.history().lines().len();
    player.take_in(&game);
    assert_eq!(player.ledger.history().lines().len(), lines);
    let mira: &NewCharacter = &plan.setup.characters_where(|_| true)[1];
    assert_eq!((&*mira.name, mira.class.as_deref(), mira.level), ("Mira", Some("Mage"), Some(80)));
    assert_eq!((mira.faction, mira.region), (Some(Faction::Alliance), Some(Region::Eu)));
}

#[test]
fn loot_before_the_win_or_after_a_reload_is_on_that_kill() {
    let early = "game:loot(game:corpse(36597), 50818) game:wait(9) game:win(1106) game:receive(1106, 50818, 'Mira')";
    let player: Player = after(&[INVINCIBLE], &format!("game:login('Mira') game:enter(631, 6) {early} game:logout()"));
    assert_eq!(player.counts(KING), (1, 0, vec![1]));

    let ((_folder, game), mut player) = (installed("retail"), hunting(&[INVINCIBLE]));
    game.play("game:login('Mira') game:enter(631, 6) game:win(1106) game:wait(9) game:reload()");
    player.take_in(&game);
    assert_eq!(player.counts(KING), (1, 1, vec![]));
    game.play("game:wait(60) game:loot(game.secret(), 50818) game:logout()");
    player.take_in(&game);
    assert_eq!(player.counts(KING), (1, 0, vec![1]));
}

#[test]
fn a_crash_loses_the_time_of_a_boss_but_not_the_kill() {
    let script = "game:login('Mira') game:enter(631, 6) game:win(1106) game:wait(60) game:crash()
                  game:login('Mira') game:wait(30) game:logout()";
    let player: Player = after(&[INVINCIBLE], script);
    assert_eq!((player.counts(KING), player.locked(KING, player.now)), ((1, 1, vec![]), vec!["Mira"]));
}

#[test]
fn a_save_that_is_cut_off_empty_or_reset_loses_nothing_and_adds_nothing() {
    let ((_folder, game), mut player) = (installed("retail"), hunting(&[INVINCIBLE, DRIFTER]));
    game.play(EVENING);
    player.take_in(&game);
    let whole: Vec<u8> = game.save();
    for damaged in [&whole[..whole.len() / 2], b"", b"LootluckDB = nil", b"LootluckDB = { [\"layout\"] = 2 }"] {
        assert!(player.try_import("Lootluck.lua", damaged).is_err());
        fs::write(game.save_path(), damaged).unwrap();
        game.play("for _, name in ipairs({ 'Mira', 'Brök' }) do game:login(name) game:wait(90) game:logout() end");
        player.take_in(&game);
        assert_eq!((player.counts(KING), player.counts(RUSTFEATHER)), ((1, 0, vec![1]), (1, 1, vec![])));
        assert!(player.ledger.state().is_owned(50818));
    }
}

#[test]
fn a_reset_frees_the_lockouts_and_what_lingers_is_no_attempt() {
    let ((_folder, game), mut player) = (installed("retail"), hunting(&[INVINCIBLE, DRIFTER]));
    game.play(
        "game:wait(game:untilReset(604800) - 1800) game:login('Mira') game:enter(631, 6) game:win(1106)
         game:enter() game:rare(152182, 55811) game:wait(3600) game:reload() game:wait(90) game:reload()",
    );
    player.take_in(&game);
    for name in [KING, RUSTFEATHER] {
        assert_eq!((player.target(name).kills, player.locked(name, player.now)), (1, vec![]), "{name}");
    }
    game.play("game:enter(631, 6) game:win(1106) game:enter() game:rare(152182, 55811) game:logout()");
    player.take_in(&game);
    for name in [KING, RUSTFEATHER] {
        assert_eq!((player.target(name).kills, player.locked(name, player.now)), (2, vec!["Mira"]), "{name}");
    }
}

#[test]
fn a_flag_is_an_attempt_only_if_it_was_seen_to_come_on() {
    let player: Player =
        after(&[DRIFTER], "game:login('Mira') game:wait(60) game:flag(55811) game:wait(60) game:logout()");
    assert_eq!((player.target(DRIFTER).kills, player.locked(DRIFTER, player.now)), (1, vec!["Mira"]));
    let never_resets = "game:login('Mira') game.me.quests[55811] = 4e9 game:wait(60) game:logout()
                        game:wait(86400) game:login('Mira') game:wait(60) game:logout()";
    let player: Player = after(&[DRIFTER], never_resets);
    assert_eq!((player.target(DRIFTER).kills, player.locked(DRIFTER, player.now)), (0, vec!["Mira"]));
}

#[test]
fn an_extended_lockout_is_no_attempt_and_one_holiday_marks_no_other() {
    let script = "game:login('Mira') game:lock(631, 6, 1106).extended = true
                  game.holiday, game.me.holidayDone = 286, game.now + 9000 game:wait(60) game:logout()";
    let player: Player = after(&[INVINCIBLE, "Frigid Frostling", "Swift Brewfest Ram"], script);
    assert_eq!((player.target(KING).kills, player.locked(KING, player.now)), (0, vec!["Mira"]));
    assert_eq!(["Frigid Frostling", "Swift Brewfest Ram"].map(|item| player.target(item).kills), [1, 0]);
}

#[test]
fn the_games_own_reset_time_replaces_the_usual_one() {
    let player: Player = after(&[DRIFTER], "game.resetAt = game.resetAt + 3600 game:login('Mira') game:logout()");
    let reset = player.ledger.state().reset(Region::Eu);
    assert_eq!((reset.weekday, reset.minute), (2, 5 * 60));
}

#[test]
fn loot_from_a_container_is_left_to_rarity() {
    let player: Player = after(&[DRIFTER], "game:login('Mira') game:loot('Item-1-0-40', 168370) game:logout()");
    assert_eq!(player.counts(DRIFTER), (0, 0, vec![]));
}

#[test]
fn a_deleted_drop_stays_deleted() {
    let ((_folder, game), mut player) = (installed("retail"), hunting(&[INVINCIBLE]));
    game.play(EVENING);
    player.take_in(&game);
    let remove = Event::Remove(player.item(KING).drops[0].event.unwrap());
    player.save(Decision::labelled("deleting".to_owned(), vec![remove]));
    player.take_in(&game);
    assert_eq!(player.counts(KING), (1, 1, vec![]));
}

#[test]
fn a_damaged_event_is_skipped_with_its_reason() {
    let save = r#"LootluckDB = { layout = 1, events = { 7, { kind = "win", id = 1106 }, { kind = "win", id = -1, at = 9 },
        { kind = "win", id = 1106, at = 1781460000, difficulty = 6 } } }"#;
    let mut player: Player = hunting(&[INVINCIBLE]);
    player.now = start().plus(HOUR);
    let reasons = ["1: it is no table", "2: it has no time", "3: \"id\" is negative, too large or no number"];
    assert_eq!(skipped(&player.import("save", save)), reasons.map(|reason| format!("event {reason}")));
    assert_eq!(player.counts(KING), (1, 1, vec![]));
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Seen {
    Log,
    Addon,
    Rarity,
    SavedInstances,
    Key,
}

/// Every order of every choice of them.
fn orders(of: &[Seen]) -> Vec<Vec<Seen>> {
    let mut all: Vec<Vec<Seen>> = vec![Vec::new()];
    for first in of {
        let rest: Vec<Seen> = of.iter().copied().filter(|other| other != first).collect();
        all.extend(orders(&rest).into_iter().map(|order| [vec![*first], order].concat()));
    }
    all
}

/// Mira's kill at 18:30:00.9 is the 50th attempt, and drops the item. She logs out at 18:45.
struct OneKill {
    item: &'static str,
    script: &'static str,
    log_line: &'static str,
    witnesses: &'static [Seen],
}

impl OneKill {
    fn check_in_every_order(&self) {
        let (_folder, game) = installed("retail");
        game.play(&format!(
            "game:login('Mira') {} game:wait(game.loggedIn + 2700 - game.now) game:logout()",
            self.script
        ));
        for order in orders(self.witnesses).into_iter().filter(|order| order.contains(&Seen::Addon)) {
            let mut player: Player = hunting(&[self.item]);
            player.import("Rarity.lua", rarity(&format!("[\"{}\"] = {{ [\"attempts\"] = 49 }},", self.item)));
            player.now = game.now().plus(MINUTE);
            for seen in &order {
                self.arrive(*seen, &mut player, &game);
            }
            assert_eq!(player.counts(self.item), (50, 0, vec![50]), "{order:?}");
            assert_eq!(player.locked(self.item, player.now), ["Mira"], "{order:?}");
            let dropped: Time = player.item(self.item).drops[0].time().unwrap();
            assert!(dropped.since(start().plus(30 * MINUTE)).abs() < MINUTE, "{order:?}");
        }
    }

    fn arrive(&self, seen: Seen, player: &mut Player, game: &Game) {
        let (path, content): (&str, String) = match seen {
            Seen::Addon => return drop(player.take_in(game)),
            Seen::Key => return self.press_both_keys(player),
            Seen::Log => (
                "log",
                format!(
                    "6/14/2026 18:29:50.0000  SWING_DAMAGE,Player-1-1,\"Mira-ArgentDawn-EU\",0x511,0x0,\
                     Creature-0-1-1-1-1-01,\"Add\",0xa48,0x0,0\n6/14/2026 18:30:00.9000  {}\n",
                    self.log_line
                ),
            ),
            Seen::Rarity => (
                "Rarity.lua",
                rarity(&format!(
                    "[\"{}\"] = {{ attempts = 50, lastAttempts = 50, finds = {{ {{ attempts = 50, totalAttempts = 50 }} }} }},",
                    self.item
                )),
            ),
            Seen::SavedInstances => (
                "SavedInstances.lua",
                r#"SavedInstancesDB = { Toons = { ["Mira - Argent Dawn"] = { LastSeen = 1781462700 } },
                   Instances = { ICC = { Raid = true, ["Mira - Argent Dawn"] = { [6] = { Expires = 1781668800,
                   Link = "|Hinstancelock:Player-1-1:631:6:4095|h[ICC]|h" } } } } }"#
                    .to_owned(),
            ),
        };
        let plan: Plan = player.try_import_dated(path, content, game.now()).unwrap();
        assert_eq!(plan.rows.len(), 1, "{seen:?}");
    }

    /// As if on a second PC, which knows nothing of the others and syncs when it likes.
    fn press_both_keys(&self, player: &mut Player) {
        let (target, item) = (player.target(self.item), player.item(self.item).id());
        let at: Time = start().plus(30 * MINUTE + 3000);
        let mut kill = Kill::new(target.id(), at, 1);
        kill.character = Some(player.ledger.state().character_named("Mira").unwrap().id());
        kill.spent = player.ledger.state().spent_by(target, &kill, None);
        let dropped = DropEvent::new(target.id(), item, Some(at.plus(30_000)));
        for event in [Event::Kill(kill), Event::Drop(Box::new(dropped))] {
            let press = Decision::labelled("a press".to_owned(), vec![event]);
            player.save(Decision { kind: ActionKind::Press, ..press });
        }
    }
}

#[test]
fn a_boss_that_five_witnesses_saw_is_one_kill_and_one_drop_in_any_order() {
    OneKill {
        item: INVINCIBLE,
        script: "game:enter(631, 6) game:wait(1740) game:win(1106) game:receive(1106, 50818, 'Mira')
                 game:wait(20) game:loot(game.secret(), 50818) game:learn(72286)",
        log_line: "ENCOUNTER_END,1106,\"The Lich King\",6,25,1",
        witnesses: &[Seen::Log, Seen::Addon, Seen::Rarity, Seen::SavedInstances, Seen::Key],
    }
    .check_in_every_order();
}

#[test]
fn a_rare_that_is_looted_after_the_press_is_one_kill_and_one_drop_in_any_order() {
    OneKill {
        item: RARES[2],
        script: "game:wait(1815) game:rare(152290, 56298, 169163)",
        log_line: "PARTY_KILL,Player-1-1,\"Mira-ArgentDawn-EU\",0x511,0x0,Creature-0-1-1-1-152290-01,\"R\",0xa48,0x0,0",
        witnesses: &[Seen::Log, Seen::Addon, Seen::Rarity, Seen::Key],
    }
    .check_in_every_order();
}

#[test]
fn without_a_lockout_each_press_and_its_corpse_are_one_kill() {
    let mut player: Player = hunting(&["Time-Lost Proto-Drake"]);
    let name: String = player.ledger.state().targets()[0].name().to_owned();
    assert!(player.target(&name).spec.lockout.is_none());
    player.now = start().plus(HOUR);
    for minute in [1, 3] {
        player.kill(&name, 1, start().plus(minute * MINUTE));
    }
    let (_folder, game) = installed("retail");
    game.play("game:login('Mira') game:wait(70) for _ = 1, 3 do game:loot(game:corpse(32491)) game:wait(120) end game:logout()");
    player.take_in(&game);
    assert_eq!(player.target(&name).kills, 3);
}

#[test]
fn the_loot_says_which_of_a_bosss_hunts_the_drop_key_meant() {
    let mut player: Player = hunting(&["Reins of the Blazing Drake", "Life-Binder's Handmaiden"]);
    let encounter: u32 = player.ledger.state().targets()[0].spec.encounters[0];
    let (_folder, game) = installed("retail");
    game.play(&format!(
        "game:login('Mira') game:enter(967, 6) game:win({encounter}) game:wait(20) game:loot(game.secret(), 77069) game:logout()"
    ));
    player.now = start().plus(2 * MINUTE);
    player.run(Command::DropKey);
    player.take_in(&game);
    let state = player.ledger.state();
    let drops: Vec<&str> = state.targets()[0].drops().map(|(item, _)| item.name()).collect();
    assert_eq!((drops, state.unnamed_drops().len()), (vec!["Life-Binder's Handmaiden"], 0));
}

#[test]
fn a_kill_starts_a_hunt_unless_the_save_has_its_item_as_owned_already() {
    let (_folder, game) = installed("retail");
    game.play(&format!("game.mounts[1] = {{ spell = 40192, collected = true }} {EVENING}"));
    let player = Player::new();
    let options = Options { links: true, ..Options::default() };
    let mut import: Import =
        read_import(&game.save_path(), &options, &Default::default(), &|_, _| std::ops::ControlFlow::Continue(()))
            .unwrap();
    let starts = NewHunts { for_attempts: true, for_kills: Some(catalogue::Kinds::MOUNTS) };
    let intake: Intake = import
        .intake(&player.ledger, None, starts, Logout { at: game.now(), saved_attempts: false }, game.now())
        .unwrap();
    assert!(intake.summary.starts_with("4 new attempts, 1 drop, 4 new hunts"), "{}", intake.summary);
    let mut started: Vec<u32> = intake.choices.new_hunts;
    started.sort_unstable();
    assert_eq!(started, [50818, 168370, 168823, 169163]);
}

#[test]
fn a_picked_pocket_or_a_skinned_corpse_is_no_attempt() {
    for (before_the_window, kills) in [
        ("game:cast(921)", 0),
        ("game:cast(8617)", 0),
        ("game:cast(921) game:loot(rare) game:wait(1)", 1),
        ("game:cast(921) game:cast(53)", 1),
        ("game:cast(8617) game:wait(9)", 1),
        ("game:cast(game.secret())", 1),
    ] {
        let script = format!(
            "game:login('Mira') local rare = game:corpse(152182) {before_the_window} game:loot(rare) game:logout()"
        );
        assert_eq!(after(&[DRIFTER], &script).target(RUSTFEATHER).kills, kills, "{before_the_window}");
    }
}

#[test]
fn a_rare_that_is_looted_after_the_reset_spends_the_day_of_its_death() {
    for death in ["game:fire('UNIT_DIED', rare)", "game:fire('PARTY_KILL', game.me.guid, rare)"] {
        let ((_folder, game), mut player) = (installed("retail"), hunting(&[DRIFTER]));
        game.play(&format!(
            "game:wait(game:untilReset(86400) - 300) game:login('Mira') game:wait(290) local rare = game:corpse(152182)
             game:fire('UNIT_DIED', game.secret()) {death} game:flag(55811) game:wait(30) game:loot(rare)
             game:wait(1800) game:reload()"
        ));
        player.take_in(&game);
        assert_eq!((player.target(RUSTFEATHER).kills, player.locked(RUSTFEATHER, player.now)), (1, vec![]));
        game.play("game:wait(60) game:rare(152182, 55811) game:logout()");
        player.take_in(&game);
        assert_eq!((player.target(RUSTFEATHER).kills, game.problems()), (2, vec![]));
    }
}

#[test]
fn a_corpse_that_is_looted_long_after_is_the_logs_creature() {
    let script = "game:login('Mira') game:wait(1200) game:loot('Creature-0-1-1-1-32491-01') game:logout()";
    let mut player: Player = after(&["Time-Lost Proto-Drake"], script);
    let kill =
        "6/14/2026 18:01:00.0000  PARTY_KILL,Player-1-1,\"Mira-ArgentDawn-EU\",0x511,0x0,Creature-0-1-1-1-32491-0";
    player.import("log", format!("{kill}1,\"R\",0xa48,0x0,0\n"));
    assert_eq!(player.item("Time-Lost Proto-Drake").streak, 1);
    player.import("log", format!("{kill}2,\"R\",0xa48,0x0,0\n"));
    assert_eq!(player.item("Time-Lost Proto-Drake").streak, 2);
}
