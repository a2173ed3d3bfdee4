//! What the addon does when the game is slow, secretive or short of functions.

use super::*;

const KILL_THE_KING: &str = "game:enter(631, 6) game:win(1106) game:wait(20)";

#[test]
fn the_stand_in_catches_a_made_up_name_that_the_addon_would_swallow() {
    for (code, fault) in [
        ("pcall(function() return GetLuck end)", "unknown global GetLuck"),
        ("pcall(function() return C_Timer.Never end)", "unknown global C_Timer.Never"),
        ("pcall(function() leak = 1 end)", "set the global leak"),
        ("local frame = CreateFrame() pcall(frame.RegisterEvent, frame, 'LUCKY')", "unknown event LUCKY"),
    ] {
        let (folder, game) = installed("retail");
        fs::write(folder.path().join("Interface/AddOns/Lootluck/Lootluck.lua"), code).unwrap();
        let message: String = game.ask("return select(2, pcall(game.login, game, 'Mira'))");
        assert!(message.contains(fault), "{message}");
    }
}

#[test]
fn logging_comes_on_at_login_and_again_when_something_switches_it_off() {
    let (_folder, game) = installed("retail");
    game.play("game:login('Mira') assert(game.logging) game:wait(600) assert(#game.loggingCalls == 1)");
    game.play("game.logging = false game:fire('ZONE_CHANGED_NEW_AREA') game:wait(5) assert(game.logging)");
    game.play("game.logging = false game:wait(60) assert(game.logging)");
}

#[test]
fn a_refusal_to_log_is_tried_again_within_the_games_limit_and_told_if_it_lasts() {
    let (_folder, game) = installed("retail");
    game.play("game.refusals = 2 game:login('Mira') assert(not game.logging) game:wait(30) assert(game.logging)");
    game.play("game:logout()");
    assert_eq!(game.problems(), [""; 0]);
    game.play("game.refusals, game.loggingCalls = 1000, {} game:login('Mira') game:wait(600) game:logout()");
    assert_eq!(game.problems(), ["LoggingCombat: would not switch the combat log on"]);
    game.play("for n = 3, #game.loggingCalls do assert(game.loggingCalls[n] - game.loggingCalls[n - 2] > 10) end");
}

#[test]
fn journals_that_are_empty_at_login_take_nothing_away_and_a_learned_mount_is_no_drop() {
    let owned_id = |kind| catalogue::entries().iter().find(|entry| entry.kind == kind && entry.owned_id.is_some());
    let (pet, toy) = (owned_id(catalogue::Kind::Pet).unwrap(), owned_id(catalogue::Kind::Toy).unwrap());
    let script: String = format!(
        "game.pets[{}], game.toys[{}], game.mounts[1] = 1, true, {{ spell = 40192, collected = false }}
         game.journalDelay = 100 game:login('Mira') game:wait(300) game:learn(72286) game:logout()
         game:login('Mira') game:wait(40) game:logout()",
        pet.owned_id.unwrap(),
        toy.owned_id.unwrap()
    );
    let player: Player = after(&[INVINCIBLE], &script);
    let owned = [50818, pet.item_id, toy.item_id, 32458].map(|id| player.ledger.state().is_owned(id));
    assert_eq!((owned, player.counts(KING)), ([true, true, true, false], (0, 0, vec![])));
}

#[test]
fn what_the_game_tells_twice_is_saved_once_and_a_wipe_not_at_all() {
    let (_folder, game) = installed("retail");
    game.play(
        "game:login('Mira') game:enter(631, 6) game:fire('ENCOUNTER_END', 1106, 'Boss', 6, 25, 0) game:wait(300)
         game:win(1106) game:wait(200) game:enter() game:rare(152182, 55811, 168370) game:logout()",
    );
    let kinds: String = game.ask(
        "local all = '' for _, event in ipairs(game.saved.events) do all = all .. event.kind .. ' ' end return all",
    );
    assert_eq!(kinds, "win boss corpse loot quest ");
}

#[test]
fn other_players_loot_is_no_drop() {
    for (winner, drops) in [("Thrall", 0), ("Mira-Draenor", 0), ("Mira", 1), ("Mira-ArgentDawn", 1)] {
        let script: String = format!(
            "game.grouped = true game:login('Mira') {KILL_THE_KING}
             game:loot(game:corpse(36597), 50818) game:receive(1106, 50818, '{winner}') game:logout()"
        );
        let player: Player = after(&[INVINCIBLE], &script);
        assert_eq!((player.target(KING).kills, player.item(KING).drops.len()), (1, drops), "{winner}");
    }
}

#[test]
fn any_one_function_may_be_secret_broken_or_missing_and_the_win_is_still_saved() {
    let needed: [&str; 3] = ["CreateFrame", "time", "issecretvalue"];
    let functions = NAMES.lines().filter_map(|line| line.strip_prefix("function,")?.split(',').next());
    for name in functions.filter(|name| !needed.contains(name)) {
        for (change, problem) in [
            ("replaced[name] = function() return unpack(secrets) end", "gave a secret value"),
            ("replaced[name] = function() error('no', 0) end", "no"),
            ("absent[name] = true", "is missing"),
        ] {
            let (_folder, game) = installed("retail");
            game.play(&format!(
                "local name, secrets = '{name}', {{}} for n = 1, 14 do secrets[n] = game.secret() end game.{change}
                 game.holiday, game.grouped = 286, true game:login('Mira') {KILL_THE_KING}
                 game:cast(53) game:loot(game:corpse(36597), 50818) game:learn(72286) game:logout()"
            ));
            assert_eq!(game.problems(), [format!("{name}: {problem}")]);
            assert_eq!(game.ask::<String>("return game.saved.events[1].kind"), "win", "{name}");
        }
    }
}

#[test]
fn with_every_event_secret_the_lockout_still_counts_the_kill() {
    let (_folder, game) = installed("retail");
    game.play(
        "local s = game.secret game:login('Mira') game:enter(631, 6) game:lock(631, 6, 1106)
         game:fire('ENCOUNTER_END', s(), s(), s(), s(), s()) game:fire('BOSS_KILL', s(), s())
         game:receive(s(), s(), s()) game:wait(20) game:loot(s(), 50818) game:wait(200) game:logout()",
    );
    assert!(game.problems().contains(&"ENCOUNTER_END: gave a secret value".to_owned()));
    let mut player: Player = hunting(&[INVINCIBLE]);
    player.take_in(&game);
    assert_eq!(player.counts(KING), (1, 0, vec![1]));
}

#[test]
fn classic_clients_count_with_what_they_have() {
    for client in ["mists", "anniversary", "era"] {
        let (_folder, game) = installed(client);
        game.play(&format!(
            "game.absent = {{ issecretvalue = true, C_MountJournal = true, C_RaidLocks = true }}
             game:login('Mira') {KILL_THE_KING} game:loot(game:corpse(36597), 50818) game:logout()"
        ));
        let report: AddonReport = AddonReport::in_save(&game.save_path()).unwrap();
        let missing = ["C_MountJournal.GetMountIDs", "C_RaidLocks.IsEncounterComplete", "ENCOUNTER_LOOT_RECEIVED"];
        assert_eq!(report.problems, missing.map(|name| format!("{name}: is missing")));
        assert_eq!(report.client.as_deref(), Some("12.1.0.65000"));
        let mut player: Player = hunting(&[INVINCIBLE]);
        player.take_in(&game);
        assert_eq!(player.counts(KING), (1, 0, vec![1]));
    }
}

#[test]
fn the_save_keeps_the_newest_5000_events() {
    let (_folder, game) = installed("retail");
    game.play("game:login('Mira') for id = 10001, 15010 do game:fire('BOSS_KILL', id) end game:logout()");
    game.play("local all = game.saved.events assert(#all == 5000 and all[1].id == 10011 and all[5000].id == 15010)");
    assert_eq!(hunting(&[INVINCIBLE]).take_in(&game).remarks.skipped_count, 0);
}

#[test]
fn a_common_mobs_corpse_is_no_attempt_and_a_secret_corpses_drop_goes_to_the_flagged_rare() {
    let script = "game:login('Mira') game:loot(game:corpse(15311), 21321) game:logout()";
    let player: Player = after(&["Red Qiraji Resonating Crystal"], script);
    assert_eq!(player.counts("Red Qiraji Resonating Crystal"), (0, 0, vec![0]));

    let script = "game:login('Mira') game:wait(100) game:flag(48812) game:wait(3)
                  game:loot(game.secret(), 153190) game:wait(100) game:logout()";
    let ((_folder, game), mut player) = (installed("retail"), hunting(&["Fel-Spotted Egg"]));
    game.play(script);
    player.take_in(&game);
    assert_eq!(Vec::from_iter(player.target("Varga").drops().map(|(_, drop)| drop.kills)), [1]);
}

#[test]
fn in_classic_a_groups_loot_is_shared_outdoors_too() {
    for (edition, version, is_shared) in [("retail", "12.1.0", false), ("anniversary", "2.5.5", true)] {
        let (_folder, game) = installed(edition);
        game.play(&format!("game.replaced.GetBuildInfo = function() return '{version}', '65000' end"));
        game.play("game.grouped = true game:login('Mira') game:loot(game:corpse(21838), 32782) game:logout()");
        let shared = "for _, event in ipairs(game.saved.events) do
                          if event.kind == 'loot' then return tostring(event.shared == true) end end";
        assert_eq!(game.ask::<String>(shared), is_shared.to_string(), "{edition}");
    }
}
