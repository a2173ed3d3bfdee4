//! The game's files keep the week true with no click.

use std::collections::BTreeMap;
use std::fs;
use std::time::Duration;

use chrono::NaiveDate;

use super::following::LOG;
use super::rig::{Pc, Window};
use crate::app::{App, Following, SaveState};
use crate::commands::Command;
use crate::journal::TargetSpec;
use crate::report::month::Month;
use crate::time::{DAY, HOUR, Time, local};

const ALTS: [&str; 3] = ["Main", "Mage", "Druid"];
/// Tuesday, 10 March 2026, 15:00 UTC.
const WEEKLY_RESET: i64 = 1_773_154_800;

struct Boss {
    item: &'static str,
    /// Its row in the week.
    row: &'static str,
    /// What a box says before and after the kill.
    words: [&'static str; 2],
    encounter: u32,
    map: u32,
    bit: u32,
    difficulty: u32,
    /// Rarity's attempts before this week.
    earlier: u64,
}

const BOSSES: [Boss; 3] = [
    Boss {
        item: "Ashes of Al'ar",
        row: "Tempest Keep: The Eye",
        words: ["ready", "done"],
        encounter: 733,
        map: 550,
        bit: 3,
        difficulty: 4,
        earlier: 40,
    },
    Boss {
        item: "Invincible's Reins",
        row: "Icecrown Citadel",
        words: ["ready", "done"],
        encounter: 1106,
        map: 631,
        bit: 11,
        difficulty: 6,
        earlier: 20,
    },
    Boss {
        item: "Flametalon of Alysrazor",
        row: "Firelands",
        words: ["0 of 2 done", "1 of 2 done"],
        encounter: 1206,
        map: 720,
        bit: 6,
        difficulty: 14,
        earlier: 5,
    },
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum File {
    Log,
    Rarity,
    SavedInstances,
}

impl File {
    fn path(self) -> String {
        if self == Self::Log { LOG.to_owned() } else { format!("game/WTF/Account/1/SavedVariables/{self:?}.lua") }
    }
}

struct Kill {
    alt: &'static str,
    boss: usize,
    at: Time,
}

/// The truth, and the files that the game would write of it.
struct Game<'a> {
    pc: &'a Pc,
    kills: Vec<Kill>,
    unwritten_log: String,
}

impl<'a> Game<'a> {
    /// With both addons' saves from before the week.
    fn installed(pc: &'a Pc) -> Self {
        fs::create_dir_all(pc.path(&File::Rarity.path()).parent().unwrap()).unwrap();
        fs::create_dir_all(pc.path("game/Logs")).unwrap();
        fs::write(pc.path("game/WTF/Config.wtf"), "SET portal \"US\"\n").unwrap();
        let app = App::open(pc.folder(), pc.clock());
        app.change_settings(|settings| {
            (settings.game_folder, settings.log_starts_hunts) = (Some(pc.path("game")), false)
        })
        .unwrap();
        let mut game = Self { pc, kills: Vec::new(), unwritten_log: String::new() };
        game.write(File::Rarity);
        game.write(File::SavedInstances);
        game
    }

    fn set_up(&self) -> Window<'a> {
        let mut window = self.pc.open();
        window.waits_for("Set up from the game");
        window.click("Set up from the game");
        window.waits_for("This week");
        self.is_read(&window, File::Rarity);
        self.is_read(&window, File::SavedInstances);
        window
    }

    fn play(&mut self, is_logging: bool, runs: &[(&'static str, usize)]) {
        for &(alt, boss) in runs {
            self.pc.pass(300);
            self.kills.push(Kill { alt, boss, at: self.pc.clock().now() });
            if is_logging {
                let Boss { encounter, difficulty, .. } = BOSSES[boss];
                self.unwritten_log += &(self.pc.line(9, "COMBAT_LOG_VERSION,22") + &self.pc.slays(5, alt, 5));
                self.unwritten_log +=
                    &self.pc.line(0, &format!("ENCOUNTER_END,{encounter},\"Boss\",{difficulty},25,1,9"));
            }
        }
        self.pc.pass(60);
    }

    fn days(&self, boss: Option<usize>) -> BTreeMap<NaiveDate, u64> {
        let mut days: BTreeMap<NaiveDate, u64> = BTreeMap::new();
        for kill in self.kills.iter().filter(|kill| boss.is_none_or(|boss| kill.boss == boss)) {
            *days.entry(local::zoned(kill.at).date_naive()).or_default() += 1;
        }
        days
    }

    fn attempts(&self, boss: usize) -> u64 {
        BOSSES[boss].earlier + self.days(Some(boss)).values().sum::<u64>()
    }

    fn rarity(&self) -> String {
        let mut items = String::new();
        for (index, boss) in BOSSES.iter().enumerate() {
            items += &format!("[\"{}\"] = {{ [\"attempts\"] = {}, [\"dates\"] = {{\n", boss.item, self.attempts(index));
            for (day, attempts) in self.days(Some(index)) {
                items += &format!("[\"{}\"] = {{ [\"attempts\"] = {attempts} }},\n", day.format("%Y%m%d"));
            }
            items += "} },\n";
        }
        format!(
            "RarityDB = {{ [\"profiles\"] = {{ [\"Default\"] = {{ [\"groups\"] = {{ [\"mounts\"] = {{\n{items}}} }} }} }} }}\n"
        )
    }

    fn saved_instances(&self) -> String {
        let mut save = "SavedInstancesDB = { [\"DBVersion\"] = 12, [\"Toons\"] = {\n".to_owned();
        for alt in ALTS {
            let last_kill = self.kills.iter().rfind(|kill| kill.alt == alt);
            let seen: i64 = last_kill.map_or(WEEKLY_RESET - 8 * DAY / 1000, |kill| kill.at.millis() / 1000 + 30);
            save += &format!(
                "[\"{alt} - Realm\"] = {{ [\"Level\"] = 90, [\"LastSeen\"] = {seen}, [\"WeeklyResetTime\"] = {WEEKLY_RESET} }},\n"
            );
        }
        save += "}, [\"Instances\"] = {\n";
        for (index, Boss { row, map, bit, difficulty, .. }) in BOSSES.iter().enumerate() {
            save += &format!("[\"{row}\"] = {{ [\"Raid\"] = true,\n");
            for Kill { alt, .. } in self.kills.iter().filter(|kill| kill.boss == index) {
                let link = format!("|Hinstancelock:Player-1-{alt}:{map}:{difficulty}:{}|h", 1 << bit);
                save += &format!(
                    "[\"{alt} - Realm\"] = {{ [{difficulty}] = {{ [\"ID\"] = 1, [\"Expires\"] = {WEEKLY_RESET}, \
                     [\"Locked\"] = true, [\"Link\"] = \"{link}\" }} }},\n"
                );
            }
            save += "},\n";
        }
        save + "} }\n"
    }

    fn write(&mut self, file: File) {
        match file {
            File::Log => self.pc.game_writes(LOG, &std::mem::take(&mut self.unwritten_log)),
            File::Rarity => self.replace(file, &self.rarity()),
            File::SavedInstances => self.replace(file, &self.saved_instances()),
        }
    }

    fn replace(&self, file: File, text: &str) {
        let _ = fs::remove_file(self.pc.path(&file.path()));
        self.pc.game_writes(&file.path(), text);
    }

    /// One after another, each read before the next is there.
    fn deliver(&mut self, window: &Window, files: &[File]) {
        for file in files {
            self.pc.pass(1);
            self.write(*file);
            self.is_read(window, *file);
        }
    }

    fn is_read(&self, window: &Window, file: File) {
        let (now, path) = (self.pc.clock().now(), self.pc.path(&file.path()));
        wait_until(window, |following| match file {
            File::Log => following.grew >= Some(now),
            _ => following.saves.iter().any(|save| save.path == path && save.state == SaveState::Read(now)),
        });
    }

    #[track_caller]
    fn assert_true(&self, window: &mut Window, case: &str) {
        window.settle();
        // A row that everyone has done is folded away.
        if let Some(fold) = window.text().lines().find(|line| line.starts_with("Show Done")) {
            window.click(fold);
        }
        for (index, boss) in BOSSES.iter().enumerate() {
            assert_eq!(self.pc.saved(boss.item).items[0].streak, self.attempts(index), "{}, {case}", boss.item);
            for alt in ALTS {
                let is_done: bool = self.kills.iter().any(|kill| (kill.alt, kill.boss) == (alt, index));
                window.shows(&[&format!("{alt} on {}: {}", boss.row, boss.words[usize::from(is_done)])]);
            }
        }
        let app = App::open(self.pc.folder(), self.pc.clock());
        let month: Month = Month::new(app.ledger().state(), None, None).unwrap();
        let days = month.days.iter().map(|(date, day)| (*date, day.figures.kills)).filter(|(_, kills)| *kills > 0);
        assert_eq!(BTreeMap::from_iter(days), self.days(None), "History, {case}");
    }
}

#[track_caller]
fn wait_until(window: &Window, is_there: impl Fn(&Following) -> bool) {
    for _ in 0..3000 {
        if is_there(&window.service.handle().following()) {
            return;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    panic!("{:#?}", window.service.handle().following());
}

fn play_a_week(order: [File; 3], is_first_log_late: bool) {
    let (pc, case) = (Pc::new(), format!("{order:?}"));
    let mut game = Game::installed(&pc);
    let mut window: Window = game.set_up();
    game.play(true, &[("Main", 0), ("Main", 1), ("Mage", 0)]);
    if !is_first_log_late {
        game.deliver(&window, &[File::Log]);
        game.assert_true(&mut window, &case);
    }

    pc.pass(DAY / 1000);
    game.play(false, &[("Mage", 1), ("Druid", 0)]);
    game.deliver(&window, &Vec::from_iter(order.into_iter().filter(|file| *file != File::Log)));
    if !is_first_log_late {
        game.assert_true(&mut window, &case);
        window.shows(&["Logging was off", "2 new attempts"]);
    }

    pc.pass(DAY / 1000);
    game.play(true, &[("Druid", 1), ("Main", 2)]);
    game.deliver(&window, &order);
    game.assert_true(&mut window, &case);
    for unwanted in ["Logging was off", "Open the preview"] {
        window.lacks(unwanted);
    }
}

#[test]
fn a_week_of_three_alts_comes_out_true_in_whatever_order_the_files_arrive() {
    use File::{Log, Rarity, SavedInstances};
    let weeks = [
        ([Log, Rarity, SavedInstances], false),
        ([Log, SavedInstances, Rarity], false),
        ([Rarity, Log, SavedInstances], false),
        ([Rarity, SavedInstances, Log], false),
        ([SavedInstances, Log, Rarity], false),
        ([SavedInstances, Rarity, Log], false),
        ([Rarity, SavedInstances, Log], true),
        ([SavedInstances, Log, Rarity], true),
    ];
    std::thread::scope(|threads| {
        for (order, is_first_log_late) in weeks {
            threads.spawn(move || play_a_week(order, is_first_log_late));
        }
    });
}

#[test]
fn an_undone_save_waits_until_it_changes_and_a_cut_or_absent_one_loses_nothing() {
    let pc = Pc::new();
    let mut game = Game::installed(&pc);
    let mut window: Window = game.set_up();
    let ashes = || pc.saved("Ashes of Al'ar").kills;
    game.play(false, &[("Main", 0)]);
    game.deliver(&window, &[File::Rarity]);
    window.waits_for("Undo Rarity: 1 new attempt");
    assert_eq!((ashes(), window.cues()), (41, Vec::new()));
    window.click("Undo Rarity: 1 new attempt");
    drop(window);

    let mut window: Window = pc.open();
    game.deliver(&window, &[File::Rarity]);
    assert_eq!(ashes(), 40);

    game.play(false, &[("Mage", 0)]);
    game.replace(File::Rarity, &game.rarity()[..150]);
    window.click("Settings");
    window.click("Game");
    window.waits_for("the file is cut off");
    window.shows(&["Can't be read", "No save yet\nAllTheThings"]);
    assert_eq!(ashes(), 40);
    game.deliver(&window, &[File::Rarity]);
    assert_eq!(ashes(), 42);

    fs::remove_file(pc.path(&File::Rarity.path())).unwrap();
    window.waits_for("No save yet\nRarity");
    assert_eq!(ashes(), 42);
}

#[test]
fn a_save_written_while_the_window_was_closed_counts_and_brings_back_no_deleted_hunt() {
    let pc = Pc::new();
    let mut game = Game::installed(&pc);
    drop(game.set_up());
    pc.execute(Command::EditTarget(TargetSpec { deleted: true, ..pc.saved("Invincible's Reins").spec }));
    pc.pass(HOUR / 1000);
    game.play(false, &[("Main", 0), ("Main", 1)]);
    game.write(File::Rarity);
    let window: Window = pc.open();
    game.is_read(&window, File::Rarity);
    assert_eq!(pc.saved("Ashes of Al'ar").kills, 41);
    assert_eq!(window.service.handle().ledger().state().targets().len(), 2);
}

#[test]
fn an_old_copy_of_a_save_that_appears_later_is_left_alone() {
    let pc = Pc::new();
    let mut game = Game::installed(&pc);
    let window: Window = game.set_up();
    let copy = pc.path("game/WTF/Account/1 - Copy/SavedVariables/Rarity.lua");
    fs::create_dir_all(copy.parent().unwrap()).unwrap();
    fs::write(pc.path("copy.lua"), game.rarity().replace("= 40", "= 30")).unwrap();
    let written = pc.clock().now().plus(-90 * DAY).utc().into();
    fs::File::options().write(true).open(pc.path("copy.lua")).unwrap().set_modified(written).unwrap();
    fs::rename(pc.path("copy.lua"), &copy).unwrap();
    for alt in ["Main", "Mage"] {
        game.play(false, &[(alt, 0)]);
        game.deliver(&window, &[File::Rarity]);
    }
    assert_eq!(pc.saved("Ashes of Al'ar").kills, 42);
    assert!(window.service.handle().following().saves.iter().all(|save| save.path != copy));
}
