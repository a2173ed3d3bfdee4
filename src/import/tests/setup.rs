//! What an import sets up besides its counts, and where the totals of linked items go.

use super::saves::rarity;
use super::*;
use crate::catalogue::{self, Hunts};
use crate::journal::{Faction, Region};
use crate::model::NewCharacter;

const ASHES: u32 = 32458;
const INVINCIBLE: u32 = 50818;
const ALL_THE_THINGS: &str = include_str!("../../../tests/fixtures/AllTheThings.lua");

impl Player {
    fn linking() -> Self {
        Self { options: Options { links: true, ..Options::default() }, ..Self::new() }
    }

    fn track(&mut self, names: &[&str]) {
        let ids: Vec<u32> = names.iter().map(|name| catalogue::item_named(name).unwrap()[0].item_id).collect();
        self.run(catalogue::track(self.ledger.state(), &ids));
    }

    fn owned(&self) -> Vec<u32> {
        let hunts = Hunts::new(self.ledger.state());
        let mut owned: Vec<u32> =
            catalogue::items().map(|item| item[0].item_id).filter(|id| hunts.is_owned(*id)).collect();
        owned.sort_unstable();
        owned
    }
}

fn described(characters: &[NewCharacter]) -> Vec<String> {
    let parts = |one: &NewCharacter| [Some(one.name.clone()), one.realm.clone(), one.class.clone()];
    characters.iter().map(|one| Vec::from_iter(parts(one).into_iter().flatten()).join("/")).collect()
}

#[test]
fn linking_owning_and_characters_are_one_undo_and_happen_once() {
    let save = rarity(
        r#"["Ashes of Al'ar"] = { attempts = 12 }, ["Invincible's Reins"] = { found = true },
        ["Reins of the Azure Drake"] = { known = true, enabled = true }, ["Own"] = { attempts = 3, known = true },"#,
    );
    let mut player = Player::linking();
    player.choices.characters = vec![NewCharacter { name: "Main".to_owned(), ..NewCharacter::default() }];
    player.import("Rarity.lua", &save);
    let ashes = player.target("Ashes of Al'ar");
    assert_eq!((ashes.kills, ashes.items[0].spec.catalogue_id), (12, Some(ASHES)));
    assert_eq!(ashes.spec.lockout.as_ref().map(|lockout| lockout.days), Some(7));
    assert_eq!((player.owned(), player.item("Own").spec.collected), (vec![INVINCIBLE], true));

    player.choices.characters.clear();
    assert!(!player.import("Rarity.lua", &save).has_news(&player.choices));
    player.run(Command::Undo);
    let state = player.ledger.state();
    assert_eq!((state.targets().len(), state.characters().count(), player.owned().len()), (0, 0, 0));
}

#[test]
fn without_linking_nothing_is_linked_or_owned_and_a_later_import_can_do_it() {
    let save = rarity(r#"["Ashes of Al'ar"] = { attempts = 12 }, ["Invincible's Reins"] = { found = true },"#);
    let mut player = Player::new();
    player.import("Rarity.lua", &save);
    assert_eq!((player.item("Ashes of Al'ar").spec.catalogue_id, player.owned()), (None, vec![]));
    player.options.links = true;
    let plan = player.import("Rarity.lua", &save);
    assert_eq!(plan.setup.summary(&player.choices).unwrap(), "1 hunt linked, 1 item owned");
    assert_eq!(
        (player.item("Ashes of Al'ar").spec.catalogue_id, player.target("Ashes of Al'ar").kills),
        (Some(ASHES), 12)
    );
}

#[test]
fn the_items_of_a_tracked_boss_go_to_it_and_share_their_kills() {
    let mut player = Player::new();
    player.track(&["Blazing Drake", "Life-Binder's Handmaiden"]);
    let boss = player.ledger.state().targets()[0].name().to_owned();
    let save = |drake: u32, handmaiden: u32| {
        rarity(&format!(
            r#"["Reins of the Blazing Drake"] = {{ attempts = {drake} }}, ["Life-Binder's Handmaiden"] = {{ attempts = {handmaiden} }},"#
        ))
    };
    for (drake, handmaiden) in [(31, 20), (31, 20), (33, 21)] {
        player.import("Rarity.lua", save(drake, handmaiden));
        let streaks: Vec<u64> = player.target(&boss).items.iter().map(|item| item.streak).collect();
        assert_eq!((player.ledger.state().targets().len(), player.target(&boss).kills), (1, drake.into()));
        assert_eq!(streaks, [drake, handmaiden].map(u64::from));
    }
}

#[test]
fn a_tables_row_goes_to_the_linked_hunt_whatever_it_calls_the_boss() {
    let mut player = Player::new();
    player.track(&["Invincible"]);
    for kills in [5, 8] {
        player.import("a.csv", format!("Boss,Mount,Odds,Kills\nArthas,Invincible,1%,{kills}\n"));
        assert_eq!((player.ledger.state().targets().len(), player.target("The Lich King").items.len()), (1, 1));
        assert_eq!(player.counts("The Lich King"), (kills, kills, vec![]));
    }
}

#[test]
fn a_hunt_that_only_has_the_items_name_gets_its_total_if_the_import_links() {
    for (mut player, targets, kills) in [(Player::new(), 2, 0), (Player::linking(), 1, 12)] {
        let item = Some("Ashes of Al'ar".to_owned());
        player.run(Command::Add(NewHunt { target: "Kael".to_owned(), item, ..NewHunt::default() }));
        player.import("Rarity.lua", rarity(r#"["Ashes of Al'ar"] = { attempts = 12 },"#));
        assert_eq!((player.ledger.state().targets().len(), player.target("Kael").kills), (targets, kills));
    }
}

#[test]
fn all_the_things_gives_the_last_played_of_a_name_and_only_the_catalogues_items() {
    let mut player = Player::linking();
    let plan = player.import("AllTheThings.lua", ALL_THE_THINGS);
    assert_eq!(described(&plan.setup.characters_where(|_| true)), ["Main/Far Realm/Mage", "Alt/Realm/Druid"]);
    assert_eq!(player.owned(), [8494, ASHES, 32782]);

    let mut player = Player::linking();
    player.import("a.lua", "ATTAccountWideData = { Mounts = { [40192] = 1, [49] = 1 }, Toys = { [32782] = 0 } }");
    assert_eq!(player.owned(), [ASHES]);
}

#[test]
fn the_games_folder_gives_the_region_classes_and_characters_to_offer() {
    let game = tempfile::tempdir().unwrap();
    let save =
        r#"RarityDB = { profileKeys = { ["Main - Far Realm"] = "Default", ["Gone - Far-Off - Realm"] = "Default" } }"#;
    for (file, content) in [
        ("Config.wtf", "SET textLocale \"enGB\"\r\nSET portal \"eu\"\r\n"),
        ("Account/1/SavedVariables/Rarity.lua", save),
        ("Account/1/SavedVariables/AllTheThings.lua", ALL_THE_THINGS),
        ("Account/1/Far Realm/Main/AddOns.txt", ""),
        ("Account/1/Realm - Copy/Main/AddOns.txt", ""),
    ] {
        let path = game.path().join("WTF").join(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    let (game, player) = (&GameFolder::around(game.path())[0], Player::linking());
    let in_save = characters_in_save(&GameFolder::current_saves(&game.files)[0].path).unwrap();
    assert_eq!(described(&in_save), ["Gone/Far-Off - Realm", "Main/Far Realm"]);

    let setup = read_game(game, &player.options).unwrap().plan(&player.ledger, player.now).unwrap().setup;
    let suggested = described(&setup.characters_where(|one| one.is_suggested));
    // Alt was last played in 2024, and Main's folder is new.
    assert_eq!(suggested, ["Main/Far Realm/Mage", "Gone/Far-Off - Realm"]);
    assert_eq!(described(&setup.characters_where(|one| !one.is_suggested)), ["Alt/Realm/Druid", "Main/Realm - Copy"]);
    assert!(setup.characters.iter().all(|one| one.character.region == Some(Region::Eu)));
    assert_eq!(setup.owned, 3);
}

#[test]
fn a_save_adds_no_kill_that_any_of_a_hunts_targets_has() {
    let save = |attempts: u32| rarity(&format!(r#"["Armored Razorback"] = {{ attempts = {attempts} }},"#));
    let mut player = Player::linking();
    player.import("Rarity.lua", save(2));
    player.now = player.now.plus(60_000);
    for (rare, count) in [("Deathtalon", 1), ("Doomroller", 5), ("Vengeance", 4)] {
        player.kill(rare, count, player.now);
    }
    // The addon has seen those ten, and three more.
    for _ in 0..2 {
        player.import("Rarity.lua", save(15));
        let streaks = ["Deathtalon", "Doomroller", "Terrorfist", "Vengeance"].map(|rare| player.item(rare).streak);
        assert_eq!(streaks, [15; 4]);
    }
}

#[test]
fn a_save_gives_factions_and_levels_and_only_those_in_play_are_ticked() {
    let character = |name: &str, level: u8, faction: u8, played: i64| {
        format!("{name} = {{ name = '{name}', lvl = {level}, factionID = {faction}, lastPlayed = {played} }},")
    };
    let (lately, long_ago) = (1_770_000_000, 1_700_000_000);
    let all =
        [character("Main", 80, 1, lately), character("Bank", 30, 2, lately - 1), character("Old", 60, 2, long_ago)];
    let setup = Player::new().import("AllTheThings.lua", format!("ATTCharacterData = {{ {} }}", all.concat())).setup;
    let offered = setup.characters.iter().map(|one| (one.character.faction, one.character.level, one.is_suggested));
    let (horde, alliance) = (Some(Faction::Horde), Some(Faction::Alliance));
    assert_eq!(
        Vec::from_iter(offered),
        [(horde, Some(80), true), (alliance, Some(30), false), (alliance, Some(60), false)]
    );
}
