//! The installed addon, run in Lua 5.1 against `tests/addon/game.lua`. Its save is read as any other is.

mod counting;
mod in_the_game;

use std::fs;
use std::path::PathBuf;

use mlua::{FromLua, Lua, Table};
use tempfile::TempDir;

use super::*;
use crate::catalogue;
use crate::time::{DAY, HOUR};

const NAMES: &str = include_str!("../../../../tests/addon/names.csv");
const STAND_IN: &str = include_str!("../../../../tests/addon/game.lua");
pub(crate) const EVENING: &str = include_str!("../../../../tests/addon/evening.lua");

const INVINCIBLE: &str = "Invincible's Reins";
const KING: &str = "The Lich King";
const RUSTFEATHER: &str = "Rustfeather";
const DRIFTER: &str = "Junkheap Drifter";

/// The stand-in, playing in an edition's folder that has the addon.
pub(crate) struct Game {
    lua: Lua,
    state: Table,
    folder: PathBuf,
}

impl Game {
    pub(crate) fn new(folder: &Path, client: &str, now: Time) -> Self {
        fs::create_dir_all(folder.join("WTF/Account/1#1/SavedVariables")).unwrap();
        let lua = Lua::new();
        let class: Table = lua.load(STAND_IN).set_name("game.lua").eval().unwrap();
        let new: mlua::Function = class.get("new").unwrap();
        let state: Table = new.call((NAMES, folder.to_str().unwrap(), client, now.millis() / 1000)).unwrap();
        Self { lua, state, folder: folder.to_owned() }
    }

    #[track_caller]
    pub(crate) fn play(&self, script: &str) {
        self.ask::<bool>(&format!("{script}\ngame:wait(0) return true"));
    }

    #[track_caller]
    fn ask<T: FromLua>(&self, script: &str) -> T {
        match self.lua.load(format!("local game = ... {script}")).call(&self.state) {
            Ok(answer) => answer,
            Err(error) => panic!("{error}"),
        }
    }

    fn now(&self) -> Time {
        Time::FIRST.plus(self.ask::<i64>("return game.now") * 1000)
    }

    fn save_path(&self) -> PathBuf {
        self.folder.join("WTF/Account/1#1/SavedVariables/Lootluck.lua")
    }

    fn save(&self) -> Vec<u8> {
        fs::read(self.save_path()).unwrap()
    }

    fn problems(&self) -> Vec<String> {
        AddonReport::in_save(&self.save_path()).unwrap().problems
    }
}

/// A Sunday. Europe's next weekly reset is on 17 June at 04:00 UTC.
fn start() -> Time {
    time("2026-06-14T18:00:00Z")
}

fn installed(client: &str) -> (TempDir, Game) {
    let folder: TempDir = tempfile::tempdir().unwrap();
    let game = Game::new(folder.path(), client, start());
    fs::write(folder.path().join("WTF/Config.wtf"), "SET lastAddonVersion \"120100\"\n").unwrap();
    AddonFolder::of(folder.path()).install().unwrap();
    (folder, game)
}

fn hunting(items: &[&str]) -> Player {
    let mut player = Player::new();
    (player.now, player.options.links) = (start().plus(-10 * DAY), true);
    let ids: Vec<u32> = items.iter().map(|name| catalogue::item_named(name).unwrap()[0].item_id).collect();
    player.run(catalogue::track(player.ledger.state(), &ids));
    let european = |name: &str| NewCharacter {
        name: name.to_owned(),
        realm: Some("Argent Dawn".to_owned()),
        region: Some(crate::journal::Region::Eu),
        ..NewCharacter::default()
    };
    player.run(Command::AddCharacters(vec![european("Mira"), european("Brök")]));
    player
}

impl Player {
    #[track_caller]
    fn take_in(&mut self, game: &Game) -> Plan {
        self.now = self.now.max(game.now());
        self.import("Lootluck.lua", game.save())
    }
}

/// A player with these hunts, once the script has been played on retail with no call failing.
#[track_caller]
fn after(items: &[&str], script: &str) -> Player {
    let (_folder, game) = installed("retail");
    game.play(script);
    assert_eq!(game.problems(), [""; 0]);
    let mut player: Player = hunting(items);
    assert_eq!(skipped(&player.take_in(&game)), [""; 0]);
    player
}
