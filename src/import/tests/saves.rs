use super::*;

pub(crate) fn rarity(items: &str) -> String {
    format!(
        "RarityDB = {{\n[\"profiles\"] = {{ [\"Default\"] = {{ [\"groups\"] = {{ [\"pets\"] = {{ [\"open\"] = true,\n{items}\n}} }} }} }},\n}}\n"
    )
}

pub(super) fn bunnyhunter(foxes: u64, finds: &str) -> String {
    format!(
        "BunnyHunterDB = {{ [\"kills_by_id\"] = {{ [\"47676\"] = {foxes} }}, [\"times\"] = {{ [\"64403\"] = {} }},\n\
         [\"loots\"] = {{ [\"64403\"] = {{ {finds} }} }} }}",
        foxes * 12
    )
}

#[test]
fn rarity_gives_kills_streak_drops_and_time_but_no_pace() {
    let mut player = Player::new();
    let plan = player.import(
        "Rarity.lua",
        rarity(
            r#"["Caf\195\169 \"Pet\""] = { ["attempts"] = 130, ["lastAttempts"] = 100, ["time"] = 600.5, ["finds"] = {
                [2] = { ["attempts"] = 0, ["totalAttempts"] = 100 }, [1] = { ["attempts"] = 100, ["totalAttempts"] = 100, ["time"] = 400 },
            } }, -- [1]
            ["Owned"] = { ["found"] = true }, ["Edited"] = { ["attempts"] = 2.6, ["lastAttempts"] = 9 },
            ["Broken"] = { ["attempts"] = -1.#IND },"#,
        ),
    );
    let pet = player.target("Café \"Pet\"");
    assert_eq!(player.counts(pet.name()), (130, 30, vec![100, 0]));
    assert_eq!((pet.farm_millis, pet.pace.per_hour(), pet.sessions.len()), (600_500, None, 0));
    assert_eq!(pet.items[0].drops[0].farm_millis, Some(400_000));
    assert_eq!(player.counts("Edited"), (3, 0, vec![]));
    assert_eq!(skipped(&plan), ["Broken: \"attempts\" is negative, too large or no number"]);
    assert_eq!(plan.rows.len(), 2);
}

#[test]
fn a_rate_comes_from_the_save_then_the_addon_then_the_catalogue() {
    let save = rarity(
        r#"["Own"] = { ["attempts"] = 1, ["chance"] = 20 }, ["Deviate Hatchling"] = { ["attempts"] = 1 },
        ["Gundrak Hatchling"] = { ["attempts"] = 1 }, ["Retired"] = { ["attempts"] = 1 },
        ["Tokens"] = { ["attempts"] = 9 }, ["Newcomer"] = { ["attempts"] = 1 },"#,
    );
    let addon = r#"local _, shared = ...
        local L = Library("Locale"):Get("Rarity")
        if shared.level < 3 then return {} end
        local pets = {
            ["Own"] = { chance = 50 },
            ["Deviate Hatchling"] = { name = L["A, b"], text = join(L["x"], { 1, 2 }) .. "}", modes = { [K.HARD] = true },
                npcs = { 7, 99999, 8 }, chance = 250; check = function(a, b) if a then return a, b end end },
            --[==[ ["Retired"] = { chance = 2 }, ]] ]==]
            -- ["Retired"] = { chance = 2 },
            ["Tokens"] = { method = K.METHODS.COLLECTION, chance = 20 },
        }
        shared.merge(pets)
        return pets"#;
    let mut player = Player::new();
    let game = tempfile::tempdir().unwrap();
    let (pets, path) = (game.path().join("Interface/AddOns/Rarity/DB/Pets"), game.path().join("WTF/Rarity.lua"));
    std::fs::create_dir_all(&pets).unwrap();
    std::fs::write(pets.join("A.lua"), addon).unwrap();
    std::fs::write(pets.join("B.lua"), "local x = {").unwrap();
    let plan = player.import(path.to_str().unwrap(), &save);
    let rates = ["Own", "Deviate Hatchling", "Gundrak Hatchling", "Retired"].map(|name| player.rate(name));
    assert_eq!(rates, [Some(0.05), Some(0.004), Some(0.001), None]);
    assert_eq!(player.target("Deviate Hatchling").spec.npcs, [7, 8]);
    assert_eq!(skipped(&plan), ["Tokens: Rarity counts tokens toward a goal for it, not attempts"]);
    let notes = plan.remarks.notes.concat().replace('\\', "/");
    assert_eq!(notes, "The addon's Pets/B.lua gave no rates: line 1: the file is cut off here.");

    std::fs::write(pets.join("B.lua"), r#"local toys = { ["Newcomer"] = { chance = 10 } }"#).unwrap();
    player.import(path.to_str().unwrap(), &save);
    assert_eq!((player.rate("Newcomer"), player.target("Newcomer").kills), (Some(0.1), 1));
}

#[test]
fn profiles_add_up_and_shared_ones_count_once() {
    let profile = |attempts: u32| {
        format!(r#"{{ ["groups"] = {{ ["user"] = {{ ["Pet"] = {{ ["attempts"] = {attempts} }} }} }} }}"#)
    };
    let save = |alts: u32| {
        format!(
            r#"RarityDB = {{ ["profileKeys"] = {{ ["A"] = "Default", ["B"] = "Default", ["C"] = "Alts" }},
            ["profiles"] = {{ ["Default"] = {}, ["Alts"] = {} }} }}"#,
            profile(30),
            profile(alts)
        )
    };
    let mut player = Player::new();
    player.import("Rarity.lua", save(5));
    assert_eq!(player.counts("Pet"), (35, 35, vec![]));
    player.import("Rarity.lua", save(7));
    assert_eq!(player.counts("Pet"), (37, 37, vec![]));
}

#[test]
fn bunnyhunter_sums_creatures_modes_and_zones() {
    let mut player = Player::new();
    player.import(
        "BunnyHunter.lua",
        r#"BunnyHunterDB = { ["kills_by_id"] = { ["24664"] = 9, ["24664-5H"] = 4, ["281-ZONE"] = 50, ["6129"] = 700 },
        ["loots"] = { ["34535"] = { 400, nil, { ["loots"] = 720, ["time"] = 9000 } } }, ["times"] = { ["34535"] = 9000 } }"#,
    );
    assert_eq!(player.counts("Azure Whelpling"), (750, 30, vec![400, 320]));
    assert_eq!(player.target("Azure Whelpling").pace.per_hour(), Some(300.0));
    assert_eq!((player.target("Phoenix Hatchling").kills, player.target("Swift White Hawkstrider").kills), (9, 4));
}

#[test]
fn bunnyhunter_saves_of_every_version_keep_their_attempts() {
    let attempts = |save: &str, wanted: &[(&str, u64)]| {
        let mut player = Player::new();
        assert_eq!(player.import("BunnyHunter.lua", save).rows.len(), wanted.len());
        wanted.iter().for_each(|(name, kills)| assert_eq!(player.target(name).kills, *kills, "{name}"));
    };
    let (hatchling, hawkstrider, drake) = ("Phoenix Hatchling", "Swift White Hawkstrider", "Blue Proto-Drake");
    attempts(
        include_str!("../../../tests/fixtures/bunnyhunter/1.6.lua"),
        &[
            ("Hyacinth Macaw", 20),
            ("Fiery Warhorse", 9),
            (drake, 8),
            ("Swift Zulian Tiger", 7),
            ("Raven Lord", 5),
            ("Swift Razzashi Raptor", 4),
            (hawkstrider, 3),
            (hatchling, 3),
        ],
    );
    attempts(
        include_str!("../../../tests/fixtures/bunnyhunter/later.lua"),
        &[(hatchling, 10), (hawkstrider, 4), (drake, 5)],
    );
    attempts(include_str!("../../../tests/fixtures/bunnyhunter/normal.lua"), &[(hatchling, 6)]);
}

#[test]
fn the_addon_of_2013_gives_rates_unless_todays_is_there() {
    let game = tempfile::tempdir().unwrap();
    let (addon, path) = (game.path().join("Interface/AddOns/Rarity"), game.path().join("WTF/Rarity.lua"));
    std::fs::create_dir_all(&addon).unwrap();
    let defaults = include_str!("../../../tests/fixtures/rarity-2013/Options_Defaults.lua");
    std::fs::write(addon.join("Options_Defaults.lua"), defaults).unwrap();
    let imported = || {
        let mut player = Player::new();
        player.import(path.to_str().unwrap(), include_str!("../../../tests/fixtures/rarity-2013/Rarity.lua"));
        player
    };
    let (player, names) = (imported(), ["Test Drake", "Test Horse", "Test Parrot (Blue)", "Retired Pet"]);
    assert_eq!(names.map(|name| player.target(name).kills), [14, 6, 250, 3]);
    assert_eq!(names.map(|name| player.rate(name)), [Some(1.0 / 80.0), Some(1.0 / 120.0), Some(1.0 / 4000.0), None]);
    assert!(player.target("Test Drake").spec.npcs.is_empty());
    assert_eq!(player.target("Test Horse").spec.npcs, [601, 602]);

    std::fs::create_dir_all(addon.join("DB/Mounts")).unwrap();
    std::fs::write(addon.join("DB/Mounts/A.lua"), r#"local mounts = { ["Test Drake"] = { chance = 10 } }"#).unwrap();
    assert_eq!(imported().rate("Test Drake"), Some(0.1));
}

#[test]
fn a_save_that_is_cut_anywhere_is_refused_with_its_line() {
    let save = rarity("[\"Pet\"] = { [\"attempts\"] = 12, [\"found\"] = false },");
    let mut player = Player::new();
    for length in "RarityDB = {".len()..save.trim_end().len() {
        let line = save[..length].trim_end().lines().count();
        player.is_refused(&save[..length], &format!("line {line}: the file is cut off"));
    }
}

#[test]
fn code_is_never_run_and_limits_hold() {
    let mut player = Player::new();
    player.is_refused("RarityDB = {\n os.exit(1) }", "line 2: expected a number");
    player.is_refused("OtherDB = {}", "no RarityDB or BunnyHunterDB");
    player.is_refused(format!("RarityDB = {}", "{".repeat(100_000)), "nested deeper than the limit of 64");
    player.is_refused(format!("RarityDB = {{{}", "[".repeat(100_000)), "line 1");
    player.is_refused(format!("RarityDB = {{{}", "[{".repeat(100_000)), "nested deeper than the limit of 64");
}
