//! Which target, item and character an action means.

use super::action::{Action, SubmitError};
use super::repeated_drop;
use crate::commands::{Command, Decision, Who};
use crate::import::{Bookmarks, GameFolder, Log, logs_in};
use crate::journal::{ActionKind, Difficulty, Event, Guess, Id, Kill, Refusal, Region};
use crate::ledger::Ledger;
use crate::model::{Character, Item, Meant, State, Target};
use crate::report::outcome;
use crate::store::DataFolder;
use crate::store::settings::Settings;
use crate::time::{MINUTE, Time};

/// The game writes its log in batches, so one that grew this long ago may still be counting.
const LOG_PAUSE_MILLIS: i64 = 30 * MINUTE;

/// The events that carry out an action. `settings` are those of the moment when it was asked for.
pub(super) fn decide(
    action: &Action,
    ledger: &Ledger,
    settings: &Settings,
    folder: &DataFolder,
    asked: Time,
) -> Result<Decision, SubmitError> {
    let state = ledger.state();
    let last_killed = || settings.last_killed(state, asked).ok_or(Refusal::NoTargets);
    let who = |character: Option<Id>| character.map_or(Who::NextReady, Who::Character);
    let mut command = match *action {
        Action::Kill { count: 1, at: None, character: None, difficulty: None, force: false } => {
            return press_kill_key(ledger, settings, asked);
        }
        Action::Kill { count, at, character, difficulty, force } => {
            next_kill(state, settings, asked, KillAsked { count, at, character, difficulty, force })?
        }
        Action::Uncount => Command::Uncount { target: last_killed()?.id() },
        Action::UndoPress => match ledger.next_to_undo() {
            Some(newest) if newest.kind != ActionKind::Press => {
                let what: String = outcome::summary(state, &newest.summary());
                let cause = format!("the undo key takes back only presses, and the newest action is {what}");
                return Err(Refusal::Unsettled(cause).into());
            }
            _ => Command::Undo,
        },
        Action::Start { at } => {
            Command::Start { target: settings.active_target(state, asked).ok_or(Refusal::NoTargets)?.id(), at }
        }
        Action::End { at } => {
            // As a press, so that the undo key can take back a stray one.
            let decision: Decision = ledger.decide(&Command::End { target: last_killed()?.id(), at }, asked)?;
            return Ok(Decision { kind: ActionKind::Press, ..decision });
        }
        Action::Drop { item: None, on: None, at: None, character: None } if is_following(settings, folder, asked) => {
            last_killed()?;
            repeated_drop::refuse_key(state, settings, asked)?;
            Command::DropKey
        }
        Action::Drop { ref item, on, at, character } => {
            let target = last_killed()?;
            let item: &Item = match item {
                Some(name) => target.item_named(name)?,
                None => target.farmed_item(settings.active_item),
            };
            if on.is_none() && at.is_none() {
                repeated_drop::refuse(target, item, settings, asked)?;
            }
            Command::Drop { target: target.id(), item: Some(item.id()), on, at, who: who(character) }
        }
        Action::Command(ref command) => command.clone(),
        Action::Import(ref import, ref choices) => return Ok(import.decide(ledger, choices, asked)?),
        Action::TakeSave(ref import, ref choices) => {
            return Ok(Decision { kind: ActionKind::Followed, ..import.decide(ledger, choices, asked)? });
        }
        Action::NextTarget | Action::NextCharacter | Action::Restore | Action::DismissDamage => {
            return Err(Refusal::NoChange.into());
        }
    };
    if let Command::Kill { who, .. } | Command::Drop { who, .. } | Command::Run { who, .. } = &mut command
        && let (Who::Unnamed | Who::NextReady, Some(current)) = (*who, settings.current_character(state))
    {
        *who = Who::Playing(current.id());
    }
    if let Command::Run { targets, difficulty: difficulty @ None, .. } = &mut command {
        let bosses: Vec<&Target> = targets.iter().filter_map(|id| state.target(*id).ok()).collect();
        *difficulty = state.difficulty_to_choose(&bosses, |item| settings.collects.wants(item));
    }
    if let (Command::AddCharacters(new), None) = (&mut command, state.characters().next()) {
        let region = settings.game_region();
        new.iter_mut().for_each(|character| character.region = character.region.or(region));
    }
    Ok(ledger.decide(&command, asked)?)
}

#[derive(Clone, Copy)]
struct KillAsked {
    count: u32,
    at: Option<Time>,
    character: Option<Id>,
    difficulty: Option<Difficulty>,
    force: bool,
}

/// A kill of the target that is open, or that a route or a plan has come to.
fn next_kill(state: &State, settings: &Settings, now: Time, asked: KillAsked) -> Result<Command, Refusal> {
    let KillAsked { count, at, character: named, difficulty, force } = asked;
    let step = settings.next_step(state, now);
    let target = settings.active_target(state, now).ok_or(Refusal::NoTargets)?;
    // A grind can go on past its plan, but a boss must not be ticked for some other character.
    if let Some(done) =
        settings.itinerary.as_ref().filter(|_| step.is_none() && target.spec.lockout.is_some() && !force)
    {
        return Err(Refusal::AllDone(done.name.clone()));
    }
    let playing = step.and_then(|step| step.character).or(settings.current_character(state));
    let character = named.and_then(|id| state.character(id)).or(playing);
    let difficulty = difficulty
        .or(step.and_then(|step| step.difficulty))
        .or_else(|| state.difficulty_to_choose(&[target], |item| settings.collects.wants(item)))
        .or_else(|| best_difficulty(state, target, character, at.unwrap_or(now)));
    let who = match (named, playing) {
        (Some(named), _) => Who::Character(named),
        (None, Some(playing)) => Who::Playing(playing.id()),
        (None, None) => Who::NextReady,
    };
    Ok(Command::Kill { target: target.id(), count, at, who, difficulty, force })
}

fn one_kill(ledger: &Ledger, settings: &Settings, now: Time) -> Result<Decision, Refusal> {
    let one = KillAsked { count: 1, at: None, character: None, difficulty: None, force: false };
    ledger.decide(&next_kill(ledger.state(), settings, now, one)?, now)
}

/// What the key would log one step further on.
fn kill_after(press: &Kill, ledger: &Ledger, settings: &Settings) -> Option<Kill> {
    let mut further: Settings = settings.clone();
    further.switch_target(ledger.state(), press.at).ok()?;
    further.next_step(ledger.state(), press.at)?;
    let [Event::Kill(next)] = one_kill(ledger, &further, press.at).ok()?.events[..] else { return None };
    ((next.character, next.target) != (press.character, press.target)).then_some(next)
}

/// A followed log may have brought the kill already, and so have moved a route or a plan on.
fn press_kill_key(ledger: &Ledger, settings: &Settings, now: Time) -> Result<Decision, SubmitError> {
    let state: &State = ledger.state();
    let next: Result<Decision, Refusal> = one_kill(ledger, settings, now);
    let Some(active) = settings.active_target(state, now).filter(|_| settings.followed_logs.is_some()) else {
        return Ok(next?);
    };
    let of_the_log = |Kill { target, character, difficulty, .. }| {
        let killer: Option<&Character> =
            character.and_then(|id| state.character(id)).or(settings.current_character(state));
        let who: Who = killer.map_or(Who::NextReady, |killer| Who::Playing(killer.id()));
        ledger.decide(&Command::Kill { target, count: 1, at: None, who, difficulty, force: false }, now)
    };
    let (Ok(decision), Some(_)) = (&next, settings.next_step(state, now)) else {
        return Ok(state.just_logged(settings.itinerary.is_none().then_some(active), now).map_or(next, of_the_log)?);
    };
    let [Event::Kill(kill)] = decision.events[..] else { return Ok(next?) };
    let guess = Kill { guessed_target: true, ..kill };
    let set_aside = Event::SetAside(Box::new(guess));
    Ok(match state.meant_by(&guess) {
        Meant::Next => {
            let further = Guess { target: guess.target, at: guess.at, next: kill_after(&guess, ledger, settings) };
            Decision { events: vec![Event::Kill(guess), Event::Guess(Box::new(further))], ..next? }
        }
        Meant::Logged { kill, is_in_doubt } => {
            let mut decision: Decision = of_the_log(kill)?;
            decision.events.extend(is_in_doubt.then_some(set_aside));
            decision
        }
        Meant::Nothing => Decision {
            kind: ActionKind::Press,
            ..Decision::labelled("setting aside a second press".to_owned(), vec![set_aside])
        },
    })
}

/// Whether a route, a plan or a log says what is being killed. It looks at the files, so that a command knows as
/// much as the window.
fn is_following(settings: &Settings, data: &DataFolder, now: Time) -> bool {
    if settings.itinerary.is_some() {
        return true;
    }
    let Some(folder) = &settings.followed_logs else { return false };
    let mut logs: Vec<Log> = logs_in(folder);
    if let Some(bookmarks) = Bookmarks::load(&data.bookmarks(), folder) {
        bookmarks.correct_dates(&mut logs);
    }
    logs.last().is_some_and(|log| now.since(log.grew) < LOG_PAUSE_MILLIS)
}

impl Settings {
    /// As the game's own settings name it, once lootluck knows where the game is.
    pub(crate) fn game_region(&self) -> Option<Region> {
        let mut folders = [&self.followed_logs, &self.game_folder].into_iter().flatten();
        folders.find_map(|folder| GameFolder::around(folder).first()?.region())
    }
}

/// A key can't name a difficulty, so on a boss with several lockouts it takes the best that is open.
fn best_difficulty(state: &State, target: &Target, character: Option<&Character>, at: Time) -> Option<Difficulty> {
    target.spec.lockout.as_ref()?;
    let is_meant =
        |farmer: &&Character| character.map_or_else(|| target.is_farmed_by(farmer), |meant| meant.id() == farmer.id());
    state
        .all_characters()
        .filter(|one| character.is_some() || !one.spec.hidden)
        .filter(is_meant)
        .find_map(|farmer| state.next_difficulty(target, Some(farmer), None, at))?
}
