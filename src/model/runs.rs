//! The runs of a raid that are left before the reset.

use rustc_hash::FxHashMap;

use super::{Character, Item, Locks, State, Target};
use crate::journal::{Difficulty, Id};
use crate::time::Time;

/// One visit by one character.
#[derive(Clone)]
pub(crate) struct Run<'a> {
    /// `None` for a player with no characters.
    pub character: Option<&'a Character>,
    /// Only where it matters: a boss has several lockouts, or no difficulty that drops all of its items.
    pub difficulty: Option<Difficulty>,
    /// Those left to kill, in the order given.
    pub targets: Vec<&'a Target>,
    /// How many the character has killed already.
    pub done: usize,
}

impl State {
    /// In the order of the characters. Bosses with no lockout are in the run of everyone who can loot them.
    pub(crate) fn runs<'a>(&'a self, bosses: &[&'a Target], now: Time) -> Vec<Run<'a>> {
        let all_locks: Vec<(&Target, Option<Locks>)> =
            bosses.iter().map(|boss| (*boss, self.locks(boss, now))).collect();
        let with_lockouts = || all_locks.iter().filter_map(|(boss, locks)| Some((*boss, locks.as_ref()?)));
        let mut by_character: FxHashMap<Option<Id>, Vec<Run>> = FxHashMap::default();
        for (boss, locks) in with_lockouts() {
            for &(character, difficulty) in &locks.attempts {
                let runs = by_character.entry(character.map(Character::id)).or_default();
                let fits = |run: &&mut Run| {
                    locks.lockout.joins(run.difficulty, difficulty)
                        && run.targets.last().is_none_or(|last| last.id() != boss.id())
                };
                match runs.iter_mut().find(fits) {
                    Some(run) => {
                        run.difficulty = run.difficulty.or(difficulty);
                        run.targets.push(boss);
                    }
                    None => runs.push(Run { character, difficulty, targets: vec![boss], done: 0 }),
                }
            }
        }
        for (_, locks) in with_lockouts() {
            for lock in &locks.locked {
                let is_on_it =
                    |run: &&mut Run| locks.difficulties.iter().any(|one| locks.lockout.joins(*one, run.difficulty));
                by_character
                    .get_mut(&Some(lock.character.id()))
                    .into_iter()
                    .flatten()
                    .filter(is_on_it)
                    .for_each(|run| run.done += 1);
            }
        }
        let has_several = with_lockouts().any(|(_, locks)| locks.difficulties.len() > 1);
        let order = std::iter::once(None).chain(self.characters().map(|character| Some(character.id())));
        let mut runs: Vec<Run> = order.filter_map(|id| by_character.remove(&id)).flatten().collect();
        for run in &mut runs {
            let mut left = std::mem::take(&mut run.targets).into_iter().peekable();
            let runner: Option<&Character> = run.character;
            let is_in_it = |boss: &&Target| match boss.spec.lockout {
                Some(_) => left.next_if(|next| next.id() == boss.id()).is_some(),
                None => runner.is_none_or(|runner| boss.is_within_reach_of(runner)),
            };
            run.targets = bosses.iter().copied().filter(is_in_it).collect();
            if !has_several {
                run.difficulty = self.difficulty_to_choose(&run.targets, |_| true);
            }
        }
        runs
    }

    /// For bosses with one lockout whose items can't all drop in one kill: the best for those items that are meant.
    pub(crate) fn difficulty_to_choose(
        &self,
        bosses: &[&Target],
        is_meant: impl Fn(&Item) -> bool,
    ) -> Option<Difficulty> {
        let mut divided = bosses.iter().filter(|boss| self.is_divided(boss));
        let all = divided.clone().flat_map(|boss| boss.wanted_items());
        let items: Vec<&Item> = all.filter(|item| is_meant(item)).collect();
        divided.find_map(|boss| boss.spec.lockout.as_ref())?.difficulties_for(&items)[0]
    }

    fn is_divided(&self, boss: &Target) -> bool {
        matches!(self.difficulties(boss)[..], [only] if boss.lacks_an_item_on(only))
    }
}
