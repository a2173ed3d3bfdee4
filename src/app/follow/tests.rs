use std::fs;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

use super::log::Watch;
use crate::app::{Action, Clock, DataFolder, HotkeyAction, Reply, Service};
use crate::commands::{Command, NewHunt, Who};
use crate::import::tests::log::{damage, death, party_kill};
use crate::import::{Choices, Options, read_import};
use crate::time::Time;

const LOG: &str = "WoWCombatLog-030426_200000.txt";

/// A window that farms foxes and follows the log. It polls only when told to.
struct Window {
    watch: Watch,
    service: Service,
    home: TempDir,
}

impl Window {
    fn new(history: &str) -> Self {
        let window = Self::open(TempDir::new().unwrap());
        let hunt = NewHunt { target: "Foxes".to_owned(), npcs: vec![47676], ..NewHunt::default() };
        window.service.handle().submit(Command::Add(hunt));
        fs::create_dir_all(window.log("")).unwrap();
        window.append(LOG, history);
        window.following(true)
    }

    fn open(home: TempDir) -> Self {
        let service = Service::start(DataFolder::new(home.path().join("data"), "desktop"), Clock::system());
        Self { watch: Watch::new(service.handle()), service, home }
    }

    fn following(mut self, is_on: bool) -> Self {
        let before = self.service.handle().settings();
        let mut edited = before.clone();
        edited.followed_logs = is_on.then(|| self.log(""));
        self.service.handle().update_settings(&before, edited);
        self.kills();
        self
    }

    /// As after a crash: the follower gets no chance to save. The game goes on writing.
    fn restart(self, meanwhile: &str) -> Self {
        self.append(LOG, meanwhile);
        drop(self.service);
        Self::open(self.home)
    }

    fn log(&self, name: &str) -> PathBuf {
        self.home.path().join("game/Logs").join(name)
    }

    fn append(&self, name: &str, text: &str) {
        fs::File::options().create(true).append(true).open(self.log(name)).unwrap().write_all(text.as_bytes()).unwrap();
    }

    /// The kill of a fox, that many seconds ago.
    fn recent_kill(&self, seconds: i64, fox: u32) -> String {
        let stamp = self.service.handle().now().plus(-seconds * 1000).utc().format("%-m/%-d/%Y %T%.3f0");
        format!("{stamp}  {}", party_kill(0, fox).split_once("  ").unwrap().1)
    }

    fn fall_silent(&self) {
        let long_ago = SystemTime::now() - Duration::from_secs(600);
        fs::File::options().write(true).open(self.log(LOG)).unwrap().set_modified(long_ago).unwrap();
    }

    fn ask(&self, action: impl Into<Action>) -> Reply {
        let (app, replies) = self.service.handle().with_replies();
        app.submit(action);
        replies.recv().unwrap()
    }

    fn press(&self, key: HotkeyAction) -> Reply {
        self.ask(key.action(&self.service.handle().settings()))
    }

    fn drops(&self) -> Vec<u64> {
        self.service.handle().ledger().state().targets()[0].drops().map(|(_, drop)| drop.kills).collect()
    }

    fn kills(&mut self) -> u64 {
        self.watch.poll();
        self.service.handle().settle_fully();
        self.service.handle().ledger().state().targets()[0].kills
    }
}

#[test]
fn only_kills_made_while_following_count() {
    let mut window = Window::new(&party_kill(0, 1));
    assert_eq!(window.kills(), 0);
    window.append(LOG, &party_kill(10, 2));
    assert_eq!(window.kills(), 1);
    let window = window.following(false);
    window.append(LOG, &party_kill(20, 3));
    let mut window = window.following(true);
    window.append(LOG, &party_kill(30, 4));
    assert_eq!(window.kills(), 2);
}

#[test]
fn a_line_counts_when_it_is_whole_and_at_its_own_time() {
    let mut window = Window::new("");
    let unconscious = party_kill(0, 1).replace(",0\n", ",1\n");
    let text = unconscious + &party_kill(40, 2);
    for piece in text.as_bytes()[..text.len() - 1].chunks(3) {
        window.append(LOG, str::from_utf8(piece).unwrap());
        assert_eq!(window.kills(), 0);
    }
    window.append(LOG, "\n");
    assert_eq!(window.kills(), 1);
    assert_eq!(
        window.service.handle().ledger().state().targets()[0].sessions[0].start.rfc3339(),
        "2026-03-04T19:00:40.250Z"
    );
}

#[test]
fn a_restart_loses_no_kill_and_brings_back_none_that_was_undone() {
    let mut window = Window::new("");
    let last = death(30, 2);
    window.append(LOG, &(party_kill(0, 1) + &damage(10, 2, "0x511") + &last[..50]));
    assert_eq!(window.kills(), 1);
    window.service.handle().submit(Command::Undo);
    let mut window = window.restart(&(last[50..].to_owned() + &death(40, 1) + &party_kill(50, 3)));
    assert_eq!(window.kills(), 2);
    assert_eq!(window.restart("").kills(), 2);
}

#[test]
fn new_replaced_and_renamed_logs_count_each_kill_once() {
    let mut window = Window::new(&party_kill(0, 1));
    fs::rename(window.log(LOG), window.log("WoWCombatLog-old.txt")).unwrap();
    assert_eq!(window.kills(), 0);
    window.append("WoWCombatLog.txt", &party_kill(10, 2));
    assert_eq!(window.kills(), 1);
    fs::write(window.log("WoWCombatLog.txt"), party_kill(20, 3) + &party_kill(10, 2)).unwrap();
    assert_eq!(window.kills(), 2);
}

#[test]
fn a_later_import_of_the_log_adds_nothing() {
    let mut window = Window::new("");
    window.append(LOG, &(party_kill(0, 1) + &party_kill(9, 2)));
    assert_eq!(window.kills(), 2);
    let import = read_import(&window.log(LOG), &Options::default(), &[47676].into(), &|_, _| ControlFlow::Continue(()));
    let plan = import.unwrap().plan(&window.service.handle().ledger(), Time::FIRST).unwrap();
    assert_eq!(plan.summary(&Choices::default()), "Kills: 0 new, 2 already there");
}

#[test]
fn a_late_batch_and_what_was_logged_by_hand_meanwhile_count_once() {
    let mut window = Window::new("");
    let target = window.service.handle().ledger().state().targets()[0].id();
    let at = Some(crate::time::local::parse("2026-03-04T19:00:05Z").unwrap());
    window.service.handle().submit(Command::Kill {
        target,
        count: 1,
        at,
        who: Who::Unnamed,
        difficulty: None,
        force: false,
    });
    window.service.handle().settle_fully();
    window.append(LOG, &(party_kill(0, 1) + &party_kill(20, 2)));
    assert_eq!((window.kills(), window.watch.status.counted, window.watch.status.logged_by_hand), (2, 2, 1));
}

#[test]
fn the_drop_key_at_a_streak_of_0_leaves_its_kill_to_the_log() {
    let mut window = Window::new("");
    window.press(HotkeyAction::Drop).unwrap();
    assert_eq!(window.kills(), 0);
    window.append(LOG, &window.recent_kill(5, 1));
    assert_eq!(window.kills(), 1);
    let item = window.service.handle().ledger().state().targets()[0].items[0].clone();
    assert_eq!((item.streak, Vec::from_iter(item.drops.iter().map(|drop| drop.kills))), (0, vec![1]));
}

#[test]
fn the_key_counts_while_the_log_is_silent_and_its_kills_count_once_if_it_wakes() {
    let mut window = Window::new("");
    window.fall_silent();
    assert_eq!((window.kills(), window.watch.status.silent), (0, None));
    window.press(HotkeyAction::Kill).unwrap();
    assert_eq!((window.kills(), window.watch.status.silent), (1, Some("/combatlog may be off")));
    window.append(LOG, &(window.recent_kill(20, 1) + &window.recent_kill(9, 2)));
    assert_eq!((window.kills(), window.watch.status.silent), (2, None));
}

#[test]
fn a_batch_by_hand_after_the_log_adds_only_what_the_log_lacks() {
    let mut window = Window::new("");
    window.append(LOG, &(0..10).map(|fox| party_kill(fox * 60, fox)).collect::<String>());
    assert_eq!(window.kills(), 10);
    let target = window.service.handle().ledger().state().targets()[0].id();
    let at = crate::time::local::parse("2026-03-04T19:09:10Z").ok();
    let batch = |count, force| Command::Kill { target, count, at, who: Who::Unnamed, difficulty: None, force };
    window.ask(batch(10, false)).unwrap();
    assert_eq!(window.kills(), 10);
    window.ask(Command::Undo).unwrap();
    window.ask(batch(12, false)).unwrap();
    assert_eq!(window.kills(), 12);
    window.ask(batch(10, true)).unwrap();
    assert_eq!(window.kills(), 22);
}

#[test]
fn a_drop_keyed_before_its_batch_lands_on_its_kill_and_undo_takes_back_the_press() {
    let mut window = Window::new("");
    window.append(LOG, &window.recent_kill(200, 1));
    assert_eq!(window.kills(), 1);
    window.press(HotkeyAction::Drop).unwrap();
    window.append(LOG, &[(90, 2), (8, 3), (-20, 4)].map(|(ago, fox)| window.recent_kill(ago, fox)).concat());
    assert_eq!((window.kills(), window.drops()), (4, vec![3]));
    window.press(HotkeyAction::Undo).unwrap();
    assert_eq!((window.kills(), window.drops()), (4, vec![]));
    window.press(HotkeyAction::Undo).unwrap_err();
    assert_eq!(window.kills(), 4);
}

#[test]
fn the_active_hunt_follows_the_log_only_if_asked() {
    let mut window = Window::new("");
    window.ask(Command::Add(NewHunt { target: "Wolves".to_owned(), npcs: vec![5], ..NewHunt::default() })).unwrap();
    let app = window.service.handle().clone();
    let foxes = app.ledger().state().targets()[0].id();
    for (wolf, hunt_follows_log, active) in [(1, false, "Foxes"), (2, true, "Wolves")] {
        let mut settings = app.settings();
        (settings.active_target, settings.hunt_follows_log) = (Some(foxes), hunt_follows_log);
        app.update_settings(&app.settings(), settings);
        window.append(LOG, &party_kill(wolf, wolf).replace("47676", "5"));
        window.kills();
        assert_eq!(app.settings().active_target(app.ledger().state(), app.now()).unwrap().name(), active);
    }
}

#[test]
fn a_followed_loot_logger_brings_kills_and_their_drops() {
    let mut window = Window::new("");
    let (loots, app) = (window.home.path().join("loots"), window.service.handle().clone());
    fs::create_dir_all(loots.join("1/npc")).unwrap();
    let mut settings = app.settings();
    settings.followed_logs = Some(loots.clone());
    app.update_settings(&app.settings(), settings);
    assert_eq!(window.kills(), 0);
    let log = include_str!("../../../tests/fixtures/loot-logger.log");
    fs::write(loots.join("1/npc/test beast.log"), log).unwrap();
    let log = log.replace("Test Beast", "Foxes").replace("Beast\\u0027s claw", "Foxes");
    for (end, kills, drops) in
        [(log.find("12:07").unwrap(), 1, vec![]), (log.rfind("{\"name\":\"Foxes\",\"level").unwrap(), 4, vec![2, 2])]
    {
        fs::write(loots.join("1/npc/foxes.log"), &log[..end]).unwrap();
        assert_eq!((window.kills(), window.drops()), (kills, drops));
    }
}

#[test]
fn a_log_that_is_archived_before_it_is_read_counts_from_where_it_was_left() {
    let window = Window::new(&party_kill(0, 1));
    let mut window = window.restart(&party_kill(10, 2));
    fs::create_dir(window.log("warcraftlogsarchive")).unwrap();
    fs::rename(window.log(LOG), window.log(&format!("warcraftlogsarchive/Archive-{LOG}"))).unwrap();
    assert_eq!(window.kills(), 1);
    window.append("warcraftlogsarchive/Archive-WoWCombatLog-030526_200000.txt", &party_kill(20, 3));
    assert_eq!(window.kills(), 2);
}

#[test]
fn an_archive_that_older_bookmarks_never_knew_is_history() {
    let window = Window::new(&party_kill(0, 1));
    fs::create_dir(window.log("warcraftlogsarchive")).unwrap();
    window.append("warcraftlogsarchive/Archive-WoWCombatLog.txt", &party_kill(20, 3));
    let file: PathBuf = window.service.handle().folder().bookmarks();
    let mut stored: serde_json::Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
    stored["v"] = 1.into();
    fs::write(file, stored.to_string()).unwrap();
    assert_eq!(window.restart(&party_kill(30, 4)).kills(), 1);
}

#[test]
fn a_log_that_grows_under_an_old_date_is_not_silent() {
    let mut window = Window::new("");
    window.press(HotkeyAction::Kill).unwrap();
    window.append(LOG, &window.recent_kill(2, 1));
    window.fall_silent();
    assert_eq!((window.kills(), window.watch.status.silent), (1, None));
}

#[test]
fn only_the_runelite_profile_that_was_played_last_is_followed() {
    let mut window = Window::new("");
    let (loots, app) = (window.home.path().join("loots"), window.service.handle().clone());
    let kill = |count: u32| format!("{{\"name\":\"Foxes\",\"killCount\":{count},\"drops\":[]}}\n");
    let [main, league] = ["1", "1-League"].map(|profile| loots.join(profile).join("npc/foxes.log"));
    for log in [&main, &league] {
        fs::create_dir_all(log.parent().unwrap()).unwrap();
        fs::write(log, kill(1)).unwrap();
    }
    fs::File::options().write(true).open(&league).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    let mut settings = app.settings();
    settings.followed_logs = Some(loots.clone());
    app.update_settings(&app.settings(), settings);
    assert_eq!((window.kills(), app.settings().followed_logs), (0, Some(loots.join("1"))));
    fs::write(&league, kill(1) + &kill(2)).unwrap();
    assert_eq!(window.kills(), 0);
    fs::write(&main, kill(1) + &kill(2)).unwrap();
    assert_eq!(window.kills(), 1);
}

#[test]
fn bookmarks_that_cannot_be_read_are_waited_for() {
    let window = Window::new("");
    let (file, aside) = (window.service.handle().folder().bookmarks(), window.home.path().join("offline"));
    fs::rename(&file, &aside).unwrap();
    fs::create_dir(&file).unwrap();
    let mut window = window.restart(&party_kill(10, 2));
    assert_eq!(window.kills(), 0);
    fs::remove_dir(&file).unwrap();
    fs::rename(&aside, &file).unwrap();
    assert_eq!(window.kills(), 1);
}

#[test]
fn on_a_route_a_press_is_the_logs_kill_whichever_comes_first() {
    for (is_press_first, seconds_ago, wolves) in [(true, 3, 0), (false, 3, 0), (true, 400, 1), (false, 400, 1)] {
        let mut window = Window::new("");
        window.ask(Command::Add(NewHunt { target: "Wolves".to_owned(), npcs: vec![7], ..NewHunt::default() })).unwrap();
        let app = window.service.handle();
        let targets = app.ledger().state().targets().iter().rev().map(|target| target.id()).collect();
        let leg = crate::model::Leg { targets, character: None, difficulty: None, laps: Some(5) };
        let before = app.settings();
        let itinerary = crate::model::Itinerary::new("A plan".to_owned(), vec![leg], app.now().plus(-600_000));
        app.update_settings(&before, crate::app::Settings { itinerary: Some(itinerary), ..before.clone() });
        for is_the_press in [is_press_first, !is_press_first] {
            if is_the_press {
                window.press(HotkeyAction::Kill).unwrap();
            } else {
                window.append(LOG, &window.recent_kill(seconds_ago, 1));
            }
            window.kills();
        }
        let foxes: u64 = window.kills();
        assert_eq!((foxes, window.service.handle().ledger().state().targets()[1].kills), (1, wolves));
    }
}

/// On a plan of Ants, Bats and Foxes. `p` is a press, `s` stops the plan, and `b` or `f` is the log's kill of one.
#[test]
fn presses_and_the_logs_kills_pair_one_to_one() {
    for (script, ants_bats_foxes) in [
        ("bfpp", [0, 1, 1]),
        ("ppbf", [0, 1, 1]),
        ("pfp", [1, 0, 1]),
        ("fpp", [1, 0, 1]),
        ("psf", [0, 0, 1]),
        ("ppf", [0, 1, 1]),
    ] {
        let mut window = Window::new("");
        for (name, npc) in [("Ants", 7), ("Bats", 8)] {
            window
                .ask(Command::Add(NewHunt { target: name.to_owned(), npcs: vec![npc], ..NewHunt::default() }))
                .unwrap();
        }
        let app = window.service.handle().clone();
        let targets = [1, 2, 0].map(|place| app.ledger().state().targets()[place].id());
        let leg = crate::model::Leg { targets: targets.to_vec(), character: None, difficulty: None, laps: Some(1) };
        let plan = crate::model::Itinerary::new("A plan".to_owned(), vec![leg], app.now().plus(-600_000));
        let follow =
            |itinerary| app.update_settings(&app.settings(), crate::app::Settings { itinerary, ..app.settings() });
        follow(Some(plan));
        for step in script.chars() {
            match step {
                'p' => drop(window.press(HotkeyAction::Kill).unwrap()),
                's' => follow(None),
                'b' => window.append(LOG, &window.recent_kill(40, 1).replace("47676", "8")),
                _ => window.append(LOG, &window.recent_kill(3, 2)),
            }
            // The game writes both kills at once.
            if step != 'b' {
                window.kills();
            }
        }
        let kills = targets.map(|id| app.ledger().state().target(id).unwrap().kills);
        assert_eq!(kills, ants_bats_foxes, "{script}");
    }
}

#[test]
fn a_press_just_after_a_boss_in_the_log_is_that_kill_and_only_a_second_is_refused() {
    let mut window = Window::new("");
    let app = window.service.handle();
    let foxes = app.ledger().state().targets()[0].spec.clone();
    let lockout = Some(crate::journal::Lockout::weekly());
    window.ask(Command::EditTarget(crate::journal::TargetSpec { lockout, ..foxes })).unwrap();
    let main = crate::model::NewCharacter { name: "Main".to_owned(), ..Default::default() };
    window.ask(Command::AddCharacters(vec![main])).unwrap();
    window.append(LOG, &window.recent_kill(3, 1).replace("\"Main\"", "\"Main-Realm-US\""));
    assert_eq!(window.kills(), 1);
    window.press(HotkeyAction::Kill).unwrap();
    assert!(window.press(HotkeyAction::Kill).is_err());
    assert_eq!(window.kills(), 1);
}
