//! An honest player's true kills and drops, recorded at random by key, log and save on two PCs, come out exactly.

use super::{Computer, Dice, first_evening, save_of, sync};
use crate::commands::{Command, NewHunt, Outcome, Who};
use crate::journal::{Event, Id, Lockout};
use crate::model::NewCharacter;
use crate::time::{DAY, HOUR, MINUTE, Time};

const SEEDS: u64 = 400;

struct Play {
    dice: Dice,
    pcs: [Computer; 2],
    now: Time,
    hunt: (Id, Id),
    /// Whether an addon counts every kill. Without one, each evening has keys or a log.
    has_addon: bool,
    /// The truth.
    kills: Vec<Time>,
    found_on: Vec<u64>,
    /// The logs and saves that wait to be imported.
    files: Vec<Vec<Event>>,
}

/// How one evening is recorded.
#[derive(Clone, Copy)]
struct Evening {
    pc: usize,
    has_keys: bool,
    has_log: bool,
}

impl Play {
    fn new(seed: u64, lockout: Option<Lockout>) -> Self {
        let (mut dice, mut pcs, now) = (Dice::new(seed), ["desktop", "laptop"].map(Computer::new), first_evening());
        let has_addon = !dice.one_in(3);
        let earlier = if has_addon && dice.one_in(2) { dice.below(300) } else { 0 };
        let kills = (0..earlier).map(|kill| now.plus(-30 * DAY + kill as i64 * MINUTE)).collect();
        // The player may or may not know the count so far.
        let start = if dice.one_in(2) { earlier as u64 } else { 0 };
        let hunt = NewHunt { target: "Fox".to_owned(), kills: start, lockout, ..NewHunt::default() };
        let Some(Outcome::Added { target, item }) = pcs[0].run(Command::Add(hunt), now.plus(-HOUR), &mut dice) else {
            unreachable!()
        };
        sync(&mut pcs);
        Self { dice, pcs, now, hunt: (target, item), has_addon, kills, found_on: Vec::new(), files: Vec::new() }
    }

    fn run(&mut self, pc: usize, command: Command) {
        self.pcs[pc].run(command, self.now, &mut self.dice);
    }

    fn begin_evening(&mut self) -> Evening {
        let (pc, has_keys) = (self.dice.below(2), self.dice.one_in(2));
        Evening { pc, has_keys, has_log: self.dice.one_in(2) || !has_keys && !self.has_addon }
    }

    fn press(&mut self, pc: usize, count: u32, who: Who) {
        self.run(pc, Command::Kill { target: self.hunt.0, count, at: None, who, difficulty: None, force: false });
    }

    /// The last kill dropped the item. Only an addon notices that by itself.
    fn drop(&mut self, evening: Evening, who: Who) {
        self.found_on.push(self.kills.len() as u64);
        if evening.has_keys || !self.has_addon || self.dice.one_in(2) {
            self.now = self.now.plus(self.dice.seconds(1, 3));
            self.run(evening.pc, Command::Drop { target: self.hunt.0, item: None, on: None, at: None, who });
        }
    }

    fn grind(&mut self) {
        let evening = self.begin_evening();
        let (mut log, mut not_keyed, batch) = (Vec::new(), 0, if self.dice.one_in(3) { 5 } else { 1 });
        for left in (0..=self.dice.below(30)).rev() {
            self.now = self.now.plus(self.dice.seconds(5, 90));
            self.kills.push(self.now);
            log.push(self.pcs[evening.pc].logged_kill(self.hunt.0, self.now, None));
            let drops = self.dice.one_in(25);
            not_keyed += 1;
            self.now = self.now.plus(self.dice.seconds(1, 15));
            if evening.has_keys && (not_keyed == batch || drops || left == 0) {
                self.press(evening.pc, std::mem::take(&mut not_keyed), Who::Unnamed);
            }
            if drops {
                self.drop(evening, Who::Unnamed);
            }
        }
        self.end_evening(evening, log);
        self.now = self.now.plus(self.dice.seconds(3600, 3 * 86_400));
    }

    /// Each character raids at most once a week.
    fn raid(&mut self, characters: &[Id], reset: Time) {
        for (day, character) in (0..).zip(characters) {
            if self.dice.one_in(4) {
                continue;
            }
            let evening = self.begin_evening();
            self.now = reset.plus(day * DAY + self.dice.seconds(0, 3600));
            self.kills.push(self.now);
            let log = vec![self.pcs[evening.pc].logged_kill(self.hunt.0, self.now, Some(*character))];
            self.now = self.now.plus(self.dice.seconds(1, 900));
            if evening.has_keys {
                self.press(evening.pc, 1, Who::Character(*character));
            }
            if self.dice.one_in(8) {
                self.drop(evening, Who::Character(*character));
            }
            if evening.has_keys && self.dice.one_in(4) {
                // The player is no longer sure, and ticks it on the other PC too.
                let (name, targets, who) = ("Raid".to_owned(), vec![self.hunt.0], Who::Character(*character));
                self.run(1 - evening.pc, Command::Run { name, targets, at: None, who, difficulty: None });
            }
            self.end_evening(evening, log);
        }
    }

    fn end_evening(&mut self, evening: Evening, log: Vec<Event>) {
        self.now = self.now.plus(self.dice.seconds(10, 600));
        self.files.extend(evening.has_log.then_some(log));
        if self.has_addon && self.dice.one_in(2) {
            self.write_save();
        }
        while !self.files.is_empty() && self.dice.one_in(2) {
            self.import_a_file();
        }
        if self.dice.one_in(8) {
            self.run(evening.pc, Command::SetTotal { target: self.hunt.0, total: self.kills.len() as u64 });
        }
        if self.dice.one_in(3) {
            sync(&mut self.pcs);
        }
    }

    fn write_save(&mut self) {
        let has_days = self.kills.first().is_some_and(|first| first.millis() % 2 == 0);
        self.files.push(save_of(self.hunt, self.now, &self.kills, &self.found_on, has_days));
    }

    /// In any order, on either PC, and sometimes twice.
    fn import_a_file(&mut self) {
        let file = self.files.swap_remove(self.dice.below(self.files.len()));
        for _ in 0..=usize::from(self.dice.one_in(4)) {
            self.pcs[self.dice.below(2)].import(file.clone(), self.now, &mut self.dice);
        }
    }

    /// Says what is wrong, if anything.
    fn finish(mut self) -> Option<String> {
        self.now = self.now.plus(HOUR);
        if self.has_addon {
            self.write_save();
        }
        while !self.files.is_empty() {
            self.import_a_file();
        }
        sync(&mut self.pcs);

        let total = self.kills.len() as u64;
        let streaks = self.found_on.iter().scan(0, |before, kill| Some(kill - std::mem::replace(before, *kill)));
        let truth = (total, total, Vec::from_iter(streaks), total - self.found_on.last().unwrap_or(&0));
        self.pcs.iter().find_map(|pc| {
            let target = pc.ledger.state().target(self.hunt.0).unwrap();
            let item = &target.items[0];
            let shown =
                (target.kills, item.kills, Vec::from_iter(item.drops.iter().map(|drop| drop.kills)), item.streak);
            (shown != truth).then(|| format!("{shown:?} for {truth:?}"))
        })
    }
}

fn assert_exact(play: fn(u64) -> Play) {
    let wrong = Vec::from_iter((0..SEEDS).filter_map(|seed| Some(format!("seed {seed}: {}", play(seed).finish()?))));
    assert!(wrong.is_empty(), "{} are wrong:\n{}", wrong.len(), wrong.join("\n"));
}

fn evenings_of_grinding(seed: u64) -> Play {
    let mut play = Play::new(seed, None);
    (0..=play.dice.below(6)).for_each(|_| play.grind());
    play
}

#[test]
fn a_grind_comes_out_exactly() {
    assert_exact(evenings_of_grinding);
}

/// Twelve kills are logged between the last two drops, and an earlier find took twelve too.
#[test]
fn a_streak_that_is_equally_long_by_chance_adds_no_kill() {
    let play = evenings_of_grinding(9108);
    assert_eq!(play.found_on, [4, 5, 9, 13, 25, 44]);
    assert_eq!(play.finish(), None);
}

#[test]
fn a_weekly_boss_comes_out_exactly() {
    assert_exact(|seed| {
        let mut play = Play::new(seed, Some(Lockout::weekly()));
        let named = |name: &str| NewCharacter { name: name.to_owned(), ..NewCharacter::default() };
        play.run(0, Command::AddCharacters(["Main", "Alt", "Bank"].map(named).into()));
        sync(&mut play.pcs);
        let characters = Vec::from_iter(play.pcs[0].ledger.state().characters().map(|character| character.id()));
        for week in 0..=play.dice.below(4) as i64 {
            play.raid(&characters, first_evening().plus(week * 7 * DAY));
        }
        play
    });
}
