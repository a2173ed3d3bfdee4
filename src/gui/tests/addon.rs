//! The addon, from the click that installs it to the drop's page.

use std::fs;

use super::rig::{Pc, Window};
use crate::app::App;
use crate::import::tests::addon::{EVENING, Game};
use crate::time::HOUR;

fn on_the_game_page<'a>(pc: &'a Pc, settings: &str) -> Window<'a> {
    fs::create_dir_all(pc.path("game/WTF")).unwrap();
    fs::create_dir_all(pc.path("game/Logs")).unwrap();
    fs::write(pc.path("game/WTF/Config.wtf"), settings).unwrap();
    let app = App::open(pc.folder(), pc.clock());
    app.change_settings(|settings| {
        (settings.game_folder, settings.followed_logs) = (Some(pc.path("game")), Some(pc.path("game/Logs")));
        settings.collects = crate::catalogue::Kinds::MOUNTS;
    })
    .unwrap();
    let mut window: Window = pc.open();
    window.click("Settings");
    window.click("Game");
    window.waits_for("Install the addon");
    window
}

#[test]
fn one_click_installs_it_and_an_evening_then_counts_by_itself() {
    let pc = Pc::new();
    let mut window: Window = on_the_game_page(&pc, "SET portal \"EU\"\nSET lastAddonVersion \"120100\"\n");
    window.shows(&["Not installed", "has not been run in the game"]);
    window.waits_for("Type /combatlog");
    window.click("Install the addon");
    window.waits_for("The addon switches the log on");
    window.lacks("/combatlog");

    let game = Game::new(&pc.path("game"), "retail", pc.clock().now().plus(-2 * HOUR));
    // The evening's first logout must not be read alone, so that the drop is over an hour old when it arrives.
    game.play(&format!(
        "local path = game.savePath game.savePath = path .. '.new' {EVENING} os.rename(game.savePath, path)"
    ));
    window.waits_for("Game build 12.1.0.65000. 1 call to the game failed:");
    window.waits_for("Invincible's Reins");
    window.shows(&["GetLootSourceInfo: gave a secret value", "It dropped!"]);
    for unwanted in ["The count still rises", "Undo this drop"] {
        window.lacks(unwanted);
    }
    let king = pc.saved("The Lich King");
    assert_eq!((king.kills, king.items[0].drops.len()), (1, 1));
    for name in ["Ashes of Al'ar", "Rustfeather", "Arachnoid Harvester", "Soundless"] {
        assert_eq!(pc.saved(name).kills, 1, "{name}");
    }

    fs::write(pc.path("game/WTF/Config.wtf"), "SET lastAddonVersion \"120105\"\n").unwrap();
    window.waits_for("won't load lootluck's addon");
    window.click("Update it");
    window.waits_for("The addon switches the log on at each login");
    let manifest: String = fs::read_to_string(pc.path("game/Interface/AddOns/Lootluck/Lootluck.toc")).unwrap();
    assert!(manifest.starts_with("## Interface: 120105"));

    window.click("Remove the addon");
    window.waits_for("Type /combatlog");
    assert!(!pc.path("game/Interface/AddOns/Lootluck").exists());
    assert!(pc.path("game/WTF/Account/1#1/SavedVariables/Lootluck.lua").exists());
    window.click("Farm");
    window.shows(&["on Mira"]);
    window.click("Close");
    window.click("Week");
    window.waits_for("Brök on Tempest Keep: The Eye: done");
    window.lacks("It dropped!");
}

#[test]
fn a_failed_install_says_why() {
    let pc = Pc::new();
    let mut window: Window = on_the_game_page(&pc, "");
    window.click("Install the addon");
    window.shows(&["Not installed", "Start the game once"]);
}
