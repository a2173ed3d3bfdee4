//! Kills that contradict a hunt's facts. Either may be wrong, so each comes with the command that believes the kill.

use super::difficulty::no_attempt_for;
use super::holiday::returns;
use super::kinds::Kinds;
use crate::commands::{Command, SecondKill};
use crate::journal::{ItemSpec, Kill, Lockout, TargetSpec, add_missing};
use crate::model::{Character, Item, NoAttempt, State, Target};
use crate::time::Time;

pub(crate) struct Doubt {
    /// The time of the kill.
    pub at: Time,
    pub sentence: String,
    /// Whether the kill is an attempt as things are.
    pub is_counted: bool,
    /// What the command changes, as a sentence.
    pub correction: String,
    pub command: Command,
}

/// Those of the kills from `since` on, the newest first, each sentence once.
pub(crate) fn doubts<'a>(
    state: &State,
    targets: impl IntoIterator<Item = &'a Target>,
    kinds: Kinds,
    since: Time,
) -> Vec<Doubt> {
    let mut all: Vec<Doubt> = Vec::new();
    for target in targets.into_iter().filter(|target| target.has_record_since(since)) {
        let wanted: Vec<&Item> = target.wanted_items().filter(|item| kinds.wants(item)).collect();
        if wanted.is_empty() {
            continue;
        }
        for item in wanted {
            for (at, reason) in target.no_attempts_between(item, since, Time::LAST) {
                all.extend(no_attempt(target, item, at, reason));
            }
        }
        for (_, kill) in target.kills_between(since, Time::LAST) {
            all.extend(out_of_season(target, &kill));
            all.extend(unable_killer(state, target, &kill));
        }
        for (record, second, first) in target.second_kills_since(since) {
            all.push(second_kill(state, target, SecondKill::Logged(record), &second, &first));
        }
    }
    all.sort_by_key(|doubt| std::cmp::Reverse(doubt.at));
    let mut distinct: Vec<Doubt> = Vec::new();
    for doubt in all {
        if distinct.iter().all(|newer| newer.sentence != doubt.sentence) {
            distinct.push(doubt);
        }
    }
    distinct
}

fn edit(target: &Target, targets: Vec<TargetSpec>, items: Vec<ItemSpec>) -> Command {
    Command::EditAll { label: format!("correcting {}", target.name()), targets, items }
}

fn no_attempt(target: &Target, item: &Item, at: Time, reason: NoAttempt) -> Option<Doubt> {
    let mut spec: ItemSpec = item.spec.clone();
    let (sentence, correction): (String, String) = match reason {
        // Only a correction has made it a difficulty that drops the item.
        NoAttempt::WrongDifficulty(difficulty) if spec.drops_on(Some(difficulty)) => return None,
        NoAttempt::WrongDifficulty(difficulty) => {
            spec.difficulties.push(difficulty);
            let name = super::difficulty::name(difficulty);
            (no_attempt_for(target, item, difficulty), format!("Every kill on {name} becomes an attempt for it."))
        }
        NoAttempt::OverTheLimit => {
            spec.once_per_account = false;
            (
                format!("That was no attempt for {}, which the account can try only once a day.", item.name()),
                "Every character's try becomes an attempt for it.".to_owned(),
            )
        }
        NoAttempt::OtherFaction => return None,
    };
    Some(Doubt { at, sentence, is_counted: false, correction, command: edit(target, Vec::new(), vec![spec]) })
}

fn out_of_season(target: &Target, kill: &Kill) -> Option<Doubt> {
    let (_, holiday) = returns(target, kill.at).zip(target.spec.holiday.as_ref())?;
    Some(Doubt {
        at: kill.at,
        sentence: format!("{} was counted, though {holiday} is not on by lootluck's dates.", target.name()),
        is_counted: true,
        correction: "It is offered whatever the dates.".to_owned(),
        command: edit(target, vec![TargetSpec { any_season: true, ..target.spec.clone() }], Vec::new()),
    })
}

fn unable_killer(state: &State, target: &Target, kill: &Kill) -> Option<Doubt> {
    let killer: &Character = state.character(kill.character?).filter(|killer| !target.is_within_reach_of(killer))?;
    let (name, mut spec, mut items) = (killer.label(), target.spec.clone(), Vec::new());
    let mut needs: Vec<String> = Vec::new();
    if let Some(level) = spec.level.take_if(|_| !killer.can_enter(&target.spec)) {
        needs.push(format!("level {level}"));
    }
    if !target.wanted_items().any(|item| killer.can_loot(&item.spec)) {
        for item in target.wanted_items() {
            add_missing(&mut needs, item.spec.faction.map(|faction| format!("the {}", faction.label())));
            add_missing(&mut needs, item.spec.class.as_ref().map(|class| format!("a {class}")));
            items.push(ItemSpec { faction: None, class: None, ..item.spec.clone() });
        }
    }
    Some(Doubt {
        at: kill.at,
        sentence: format!(
            "{name}'s kill of {} was counted, though it is only for {}.",
            target.name(),
            needs.join(" and ")
        ),
        is_counted: true,
        correction: format!("It is offered to characters like {name} too."),
        command: edit(target, vec![spec], items),
    })
}

/// For a press that a lockout from the catalogue has refused. `None` once that is no longer so.
pub(crate) fn refused_kill(state: &State, kill: Kill) -> Option<Doubt> {
    let target: &Target = state.target(kill.target).ok().filter(|target| target.spec.boss.is_some())?;
    let killer: Option<&Character> = state.looter(target, &kill);
    let (_, first) = state.locking_kills(target, killer, kill.difficulty, kill.at).pop()?;
    Some(second_kill(state, target, SecondKill::Refused(kill), &kill, &first))
}

fn second_kill(state: &State, target: &Target, kill: SecondKill, second: &Kill, first: &Kill) -> Doubt {
    let is_the_accounts: bool = second.spent.is_some_and(|spent| spent.account);
    let killer: &str = state.character_name(second.character).unwrap_or("that character");
    let who: &str = if is_the_accounts { "the account" } else { killer };
    let (lockout, correction) = match &target.spec.lockout {
        Some(lockout) => lockout_that_allows(state, lockout, second, first),
        None => (None, "It has no lockout now."),
    };
    Doubt {
        at: second.at,
        sentence: format!("{} was killed, but {who} was locked already, so it was no attempt.", target.name()),
        is_counted: false,
        correction: correction.to_owned(),
        command: Command::CountSecondKill { target: target.id(), kill, lockout },
    }
}

/// The strictest lockout under which both kills give loot.
fn lockout_that_allows(state: &State, own: &Lockout, second: &Kill, first: &Kill) -> (Option<Lockout>, &'static str) {
    let killer: Option<&Character> = second.character.and_then(|id| state.character(id));
    let region = killer.map_or_else(|| state.usual_region(), |killer| killer.spec.region);
    let daily = Lockout { days: 1, ..own.clone() };
    if own.account && second.character != first.character {
        (Some(Lockout { account: false, ..own.clone() }), "Each character gets a lockout of its own.")
    } else if let Some((one, other)) = first.difficulty.zip(second.difficulty).filter(|(one, other)| one != other) {
        // The list held those that share the lockout. Now it holds those that are run.
        let apart = Lockout { per_difficulty: true, difficulties: vec![one, other], ..own.clone() };
        (Some(apart), "Each difficulty gets a lockout of its own.")
    } else if state.period(&daily, region, second.at) != state.period(&daily, region, first.at) {
        (Some(daily), "Its lockout becomes daily.")
    } else {
        (None, "Its lockout is removed.")
    }
}
