//! Three alts raid for some weeks. Whichever of the game's files tell of that, and in whichever order they arrive,
//! the attempts, the lockouts and the days come out exactly.

use std::collections::BTreeMap;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::saves::rarity;
use super::*;
use crate::journal::Lockout;
use crate::time::{DAY, HOUR, MINUTE};

const SEEDS: u64 = 600;
const ALTS: [&str; 3] = ["Main", "Alt", "Bank"];
const WEEK: i64 = 7 * DAY;

struct TrueKill {
    alt: usize,
    at: Time,
    reset: Time,
    /// Rarity dates only some of a raid's attempts.
    has_a_day: bool,
    is_logged: bool,
    /// Whether a save of SavedInstances that lists it is read.
    is_listed: bool,
}

struct Play {
    dice: Xoshiro256PlusPlus,
    has_rarity: bool,
    /// Of 4, how many of SavedInstances' saves are read, and how many attempts Rarity dates.
    read_in_four: u32,
    dated_in_four: u32,
    earlier_attempts: u64,
    kills: Vec<TrueKill>,
    last_seen: [Time; 3],
    /// Each with its name and its date.
    files: Vec<(String, String, Time)>,
}

fn first_reset() -> Time {
    time("2026-03-03T15:00:00Z")
}

impl Play {
    fn new(seed: u64) -> Self {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        let has_rarity: bool = dice.random_ratio(3, 4);
        let mut play = Self {
            has_rarity,
            read_in_four: dice.random_range(1..=4),
            dated_in_four: [0, 2, 4][dice.random_range(0..3)],
            earlier_attempts: if has_rarity && dice.random() { dice.random_range(1..80) } else { 0 },
            kills: Vec::new(),
            last_seen: [first_reset().plus(-WEEK); 3],
            files: Vec::new(),
            dice,
        };
        for week in 0..play.dice.random_range(1..=4) {
            play.week(first_reset().plus(week * WEEK));
        }
        play
    }

    fn week(&mut self, reset: Time) {
        let mut hours: Vec<i64> = (0..7).map(|_| self.dice.random_range(0..168)).collect();
        hours.sort_unstable();
        hours.dedup();
        for (visit, hour) in hours.iter().enumerate() {
            let (alt, login) = (self.dice.random_range(0..3), reset.plus(hour * HOUR));
            let is_locked: bool = self.kills.iter().any(|kill| kill.alt == alt && kill.reset == reset);
            if !is_locked && self.dice.random_ratio(2, 3) {
                self.kill(alt, login.plus(20 * MINUTE), reset);
            }
            self.log_out(alt, login.plus(50 * MINUTE), reset, visit + 1 == hours.len());
        }
    }

    fn kill(&mut self, alt: usize, at: Time, reset: Time) {
        let (has_a_day, is_logged) = (self.dice.random_ratio(self.dated_in_four, 4), self.dice.random());
        self.kills.push(TrueKill { alt, at, reset, has_a_day, is_logged, is_listed: false });
        let (stamp, name) = (at.utc().format("%-m/%-d/%Y %H:%M:%S.000-0"), ALTS[alt]);
        let log: String = format!(
            "{stamp}  ENCOUNTER_START,1106,\"King\",6,25,631\n\
             {stamp}  SPELL_CAST_SUCCESS,Player-1-0{alt},\"{name}-Realm-US\",0x511,0x0,0000000000000000,nil,0x80000000,0x80000000,1,\"Spell\",0x1\n\
             {stamp}  ENCOUNTER_END,1106,\"King\",6,25,1,1000\n"
        );
        self.files.extend(is_logged.then(|| (format!("log {stamp}"), log, at)));
    }

    /// The game writes both saves. Something is read of every kill.
    fn log_out(&mut self, alt: usize, at: Time, reset: Time, is_the_weeks_last: bool) {
        self.last_seen[alt] = at;
        if self.dice.random_ratio(self.read_in_four, 4) || is_the_weeks_last && !self.has_rarity {
            self.files.push(("SavedInstances.lua".to_owned(), self.saved_instances(), at));
            self.kills.iter_mut().filter(|kill| kill.reset == reset).for_each(|kill| kill.is_listed = true);
        }
        if self.has_rarity && self.dice.random() {
            self.write_rarity(at);
        }
    }

    fn write_rarity(&mut self, at: Time) {
        let number = |day: NaiveDate| day.format("%Y%m%d").to_string().parse::<u32>().unwrap();
        let days =
            Vec::from_iter(self.days(|kill| kill.has_a_day).into_iter().map(|(day, count)| (number(day), count)));
        let item: String = days::item("King", self.earlier_attempts + self.kills.len() as u64, &days);
        self.files.push(("Rarity.lua".to_owned(), rarity(&item), at));
    }

    fn saved_instances(&self) -> String {
        let (mut toons, mut locks) = (String::new(), String::new());
        for (alt, name) in ALTS.iter().enumerate() {
            toons += &format!(r#"["{name} - Realm"] = {{ ["LastSeen"] = {} }},"#, self.last_seen[alt].millis() / 1000);
            if let Some(kill) = self.kills.iter().rfind(|kill| kill.alt == alt) {
                let expires: i64 = kill.reset.plus(WEEK).millis() / 1000 + self.files.len() as i64 % 3 - 1;
                let link: &str = "|Hinstancelock:Player-1-00:631:6:4095|h";
                locks +=
                    &format!(r#"["{name} - Realm"] = {{ [6] = {{ ["Expires"] = {expires}, ["Link"] = "{link}" }} }},"#);
            }
        }
        format!(
            r#"SavedInstancesDB = {{ ["Toons"] = {{ {toons} }}, ["Instances"] = {{ ["Citadel"] = {{ ["Raid"] = true, {locks} }} }} }}"#
        )
    }

    fn days(&self, is_wanted: fn(&TrueKill) -> bool) -> Vec<(NaiveDate, u64)> {
        let mut days: BTreeMap<NaiveDate, u64> = BTreeMap::new();
        for kill in self.kills.iter().filter(|kill| is_wanted(kill)) {
            *days.entry(local::zoned(kill.at).date_naive()).or_default() += 1;
        }
        days.into_iter().collect()
    }

    /// In their own order or in any, and some of them twice.
    fn import_all(&mut self) -> Player {
        let mut player = Player::new();
        player.now = first_reset().plus(-DAY);
        let lockout: Option<Lockout> = Some(Lockout::weekly());
        player.run(Command::Add(NewHunt {
            target: "King".to_owned(),
            encounters: vec![1106],
            lockout,
            ..NewHunt::default()
        }));
        player.add_characters(&ALTS);
        if self.has_rarity {
            self.write_rarity(*self.last_seen.iter().max().unwrap());
        }
        let mut files = self.files.clone();
        files.extend(self.files.iter().filter(|_| self.dice.random_ratio(1, 5)).cloned());
        if self.dice.random() {
            files.shuffle(&mut self.dice);
        }
        player.now = first_reset().plus(5 * WEEK);
        for (name, content, modified) in files {
            player.try_import_dated(&name, content, modified).unwrap();
        }
        player
    }

    fn check(mut self) -> Result<(), String> {
        let player: Player = self.import_all();
        let total: u64 = self.earlier_attempts + self.kills.len() as u64;
        same("the attempts", player.counts("King"), (total, total, Vec::new()))?;
        let short = Ledger::from_short(Pc::new("desktop"), player.ledger.shortened(player.now).ok_or("no cache")?);
        same("the cache", short.state().targets()[0].items[0].streak, total)?;
        same(
            "the sessions",
            player.target("King").sessions.len(),
            self.kills.iter().filter(|kill| kill.is_logged).count(),
        )?;
        for reset in (0..4).map(|week| first_reset().plus(week * WEEK)) {
            let known = self.kills.iter().filter(|kill| kill.reset == reset && (kill.is_logged || kill.is_listed));
            let mut alts: Vec<usize> = known.map(|kill| kill.alt).collect();
            alts.sort_unstable();
            same(
                "the lockouts",
                player.locked("King", reset.plus(WEEK - 1)),
                alts.iter().map(|alt| ALTS[*alt]).collect(),
            )?;
        }
        if self.has_rarity && self.dated_in_four == 4 {
            same("History's kills", player.days().iter().map(|(_, kills)| kills).sum(), self.kills.len() as u64)?;
        }
        let is_midnight_near = |kill: &TrueKill| {
            local::zoned(kill.at).date_naive() != local::zoned(kill.at.plus(30 * MINUTE)).date_naive()
        };
        if self.read_in_four == 4 && !self.kills.iter().any(is_midnight_near) {
            same("the days", player.days(), self.days(|_| true))?;
        }
        Ok(())
    }
}

fn same<T: PartialEq + std::fmt::Debug>(what: &str, shown: T, truth: T) -> Result<(), String> {
    if shown == truth { Ok(()) } else { Err(format!("{what}: {shown:?} for {truth:?}")) }
}

#[test]
fn three_alts_come_out_exactly() {
    let wrong =
        Vec::from_iter((0..SEEDS).filter_map(|seed| Some(format!("seed {seed}: {}", Play::new(seed).check().err()?))));
    assert!(wrong.is_empty(), "{} are wrong:\n{}", wrong.len(), wrong.join("\n"));
}
