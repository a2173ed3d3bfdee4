//! The logs and folders of the game's other editions.

use super::*;
use crate::journal::Difficulty;
use crate::model::NewCharacter;

fn hunter(item_id: u32) -> Player {
    let mut player = Player::new();
    player.run(crate::catalogue::track(player.ledger.state(), &[item_id]));
    player
}

/// The boss dies in that second of the minute, and the fight ends in the 30th.
fn fight(encounter: u32, difficulty: u32, npc: u32, dies: u32, success: u32) -> String {
    let boss = format!("Creature-0-1-1-1-{npc}-0000000001,\"Boss\",0xa48,0x0");
    let mut events = [
        (0, format!("ENCOUNTER_START,{encounter},\"Boss\",{difficulty},5,1")),
        (dies, format!("PARTY_KILL,Player-1-1,\"Rambleon-Birdsong-PvP-EU\",0x511,0x0,{boss},0")),
        (30, format!("ENCOUNTER_END,{encounter},\"Boss\",{difficulty},5,{success}")),
    ];
    events.sort();
    events.map(|(second, event)| format!("3/4/2026 20:00:{second:02}.0000  {event}\n")).concat()
}

#[test]
fn a_classic_heroic_kill_is_a_heroic_kill() {
    for (logged, meant, attempts) in [(174, 2, 1), (173, 1, 0)] {
        let mut player: Player = hunter(44151);
        player.import("log.txt", fight(2029, logged, 26693, 29, 1));
        let skadi: &Target = player.target("Reins of the Blue Proto-Drake");
        assert_eq!(Vec::from_iter(skadi.dated_kills().map(|(_, kill)| kill.difficulty)), [Difficulty::new(meant)]);
        assert_eq!(skadi.items[0].streak, attempts);
    }
}

#[test]
fn a_boss_that_dies_in_a_won_fight_of_an_unknown_id_is_one_kill() {
    // 1094 is Malygos, and 1106 the Lich King.
    for (encounter, dies, success, kills) in
        [(734, 29, 1, 1), (734, 31, 1, 1), (1094, 29, 1, 1), (734, 29, 0, 0), (734, 50, 1, 0), (1106, 29, 1, 0)]
    {
        let mut player: Player = hunter(43952);
        player.import("log.txt", fight(encounter, 176, 28859, dies, success));
        assert_eq!(player.target("Malygos").kills, kills, "{encounter}, {dies}, {success}");
    }
}

#[test]
fn both_layouts_of_a_hex_guid_give_their_creature() {
    // 0x7E61 is 32353, 0x7E00 is 32256, and 0x7E is 126.
    for (guid, npc) in [("0xF130007E61000001", 32353), ("0xF130007E00000001", 32256), ("0xF130007E00000001", 126)] {
        let log = format!("2/22 15:11:09.300  PARTY_KILL,0x0E00000000000001,\"Mira\",0x511,{guid},\"Mob\",0xa48\n");
        let mut player = Player::new();
        player.run(Command::Add(NewHunt { target: "Mob".to_owned(), npcs: vec![npc], ..NewHunt::default() }));
        player.import("log.txt", log);
        assert_eq!(player.target("Mob").kills, 1, "{guid}");
    }
}

#[test]
fn a_character_of_wow_forever_is_one_in_its_folder_and_its_log() {
    let game = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(game.path().join("_forever_/WTF/Account/1/70/Rambleon-Birdsong")).unwrap();
    let characters: Vec<NewCharacter> = GameFolder::around(game.path())[0].characters();
    assert_eq!((&*characters[0].name, &characters[0].realm), ("Rambleon-Birdsong", &None));
    let mut player: Player = hunter(43952);
    player.run(Command::AddCharacters(characters));
    let plan: Plan = player.import("log.txt", fight(1094, 4, 28859, 29, 1));
    assert!(plan.setup.characters.iter().all(|offered| !offered.is_new));
    let (_, kill) = player.target("Malygos").dated_kills().next().unwrap();
    assert_eq!(player.ledger.state().character_name(kill.character), Some("Rambleon-Birdsong"));
}
