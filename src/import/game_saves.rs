//! Reading the game's saves with no preview: to set up, and each time that the game writes one.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::error::ImportError;
use super::file::{ReadError, read_import};
use super::input::Options;
use super::plan::{Choices, Plan, Row};
use super::record::{Boss, DatedKill, DeadBoss, Format, Import, ONE_LOGOUT_MILLIS, OwnedItem, Victim};
use super::wow::{GameFile, GameFolder, Holds};
use crate::catalogue::{self, Kinds, Linking};
use crate::journal::{Difficulty, Id, add_missing};
use crate::ledger::Ledger;
use crate::model::{NewCharacter, State, Target};
use crate::text::format;
use crate::time::Time;

const FOLDER: Format = Format { key: "game_folder", label: "game folder" };

fn read(path: &Path, options: &Options) -> Result<Import, ReadError> {
    read_import(path, options, &Default::default(), &|_, _| ControlFlow::Continue(()))
}

/// Those that a Rarity or AllTheThings save names, with the region if the save is in the game's folder.
pub(crate) fn characters_in_save(path: &Path) -> Result<Vec<NewCharacter>, ReadError> {
    Ok(read(path, &Options::default())?.characters)
}

/// One import of the game's current save of attempts, with the characters and the collection in its other saves.
pub(crate) fn read_game(game: &GameFolder, options: &Options) -> Result<Import, ReadError> {
    let (attempts, others): (Vec<&GameFile>, Vec<&GameFile>) =
        GameFolder::current_saves(&game.files).into_iter().partition(|save| save.holds(Holds::Attempts));
    let mut import = match attempts.first() {
        Some(save) => read(&save.path, options)?,
        None => Import { name: game.edition(), format: FOLDER, links: options.links, ..Import::default() },
    };
    for save in others.into_iter().rev() {
        match read(&save.path, options) {
            // Its characters come first, since they have classes and levels.
            Ok(other) => {
                import.characters.splice(..0, other.characters);
                import.owned.extend(other.owned);
            }
            Err(error) => import.remarks.notes.push(format::sentence(&format!("{error}."))),
        }
    }
    import.folder_characters = game.characters();
    Ok(import)
}

/// What a save offered when it was last read. What the player left out, or has deleted since, must not come back at
/// each logout.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Offered {
    /// By [`Row::key`].
    attempts: BTreeMap<String, u64>,
    characters: BTreeSet<Id>,
    /// When the game wrote it.
    #[serde(default)]
    written: Option<Time>,
    /// The characters that it had, and their dead bosses.
    #[serde(default)]
    listed: BTreeSet<Id>,
}

impl Offered {
    /// After an undo, the save's characters must come back with its kills.
    pub(crate) fn without_characters(self) -> Self {
        Self { characters: BTreeSet::new(), ..self }
    }
}

/// Which hunts a save may start.
#[derive(Clone, Copy)]
pub(crate) struct NewHunts {
    /// Those whose count in it has risen.
    pub for_attempts: bool,
    /// Those of the catalogue, for the bosses that it has as killed.
    pub for_kills: Option<Kinds>,
}

/// The logout at which the game wrote a save.
#[derive(Clone, Copy)]
pub(crate) struct Logout {
    pub at: Time,
    /// Whether an addon that counts attempts saved then too. Its count says which of the dead bosses are new.
    pub saved_attempts: bool,
}

impl Logout {
    pub(crate) fn of(save: &GameFile, all: &[GameFile]) -> Self {
        let is_as_new = |other: &&GameFile| other.modified >= save.modified.plus(-ONE_LOGOUT_MILLIS);
        Self {
            at: save.modified,
            saved_attempts: all.iter().filter(is_as_new).any(|other| other.holds(Holds::Attempts)),
        }
    }
}

/// How to take in a save that no preview shows.
pub(crate) struct Intake {
    pub choices: Choices,
    pub offered: Offered,
    /// `12 new attempts, 1 drop`. Empty if there are none such.
    pub summary: String,
    /// What only the player can settle.
    pub question: Option<String>,
    /// Whether it adds attempts at a target that a combat log can count.
    pub has_unlogged_kills: bool,
}

impl Import {
    pub(crate) fn intake(
        &mut self,
        ledger: &Ledger,
        earlier: Option<&Offered>,
        starts: NewHunts,
        logout: Logout,
        now: Time,
    ) -> Result<Intake, ImportError> {
        if let Some(earlier) = earlier.filter(|_| !logout.saved_attempts) {
            self.date_dead_bosses(earlier);
        }
        let characters = self.characters.iter().map(NewCharacter::future_id);
        let listed: BTreeSet<Id> = characters.chain(self.dead_bosses.iter().map(key_of)).collect();
        let (mut plan, state): (Plan, &State) = (self.plan(ledger, now)?, ledger.state());
        if has_hunts_left_unlinked(&plan, state) {
            self.links = false;
            plan = self.plan(ledger, now)?;
        }
        let is_read_again: bool = plan.rows.iter().any(|row| row.kills_already_there > 0);
        let (mut choices, mut offered) =
            (Choices::default(), Offered { written: Some(logout.at), listed, ..Offered::default() });
        for row in &plan.rows {
            let attempts: u64 = row.new_kills.saturating_add(row.kills_already_there);
            let has_risen = earlier.is_some_and(|earlier| earlier.attempts.get(&row.key()) < Some(&attempts));
            let is_wanted: bool = !is_read_again || starts.for_attempts && has_risen;
            if row.is_new_target && (!is_wanted || was_deleted(row, state)) {
                choices.left_out.insert(row.key());
            }
            offered.attempts.insert(row.key(), attempts);
        }
        offered.characters = earlier.map(|earlier| earlier.characters.clone()).unwrap_or_default();
        let mut new_characters: u64 = 0;
        for one in plan.setup.characters.iter().filter(|one| one.is_suggested) {
            let id: Id = one.character.future_id();
            if !one.is_new || state.character(id).is_none() && !offered.characters.contains(&id) {
                new_characters += u64::from(one.is_new);
                choices.characters.push(one.character.clone());
            }
            offered.characters.insert(id);
        }
        if let Some(kinds) = starts.for_kills {
            choices.new_hunts = self.dead_bosses_as_kills().unhunted_items(state, kinds);
            add_missing(&mut choices.new_hunts, self.unhunted_items(state, kinds));
            choices.new_hunts.retain(|item| !self.was_owned_already(*item));
        }

        let rows: Vec<&Row> = plan.rows.iter().filter(|row| row.is_chosen(&choices)).collect();
        let doubt = rows.iter().find_map(|row| Some(format!("{}: {}", row.target, row.warning.as_ref()?)));
        let (kills, drops): (u64, u64) = self.counts_of_new_hunts(ledger, &choices, &plan, now);
        let summary: String = summary_of(&[
            (rows.iter().map(|row| row.new_kills).fold(kills, u64::saturating_add), "new attempt"),
            (rows.iter().map(|row| row.new_drops).sum::<u64>() + drops, "drop"),
            ((rows.iter().filter(|row| row.is_new_target).count() + choices.new_hunts.len()) as u64, "new hunt"),
            (if self.kills.is_empty() { plan.kill_records() } else { 0 }, "lockout"),
            (plan.setup.owned, "newly owned item"),
            (new_characters, "new character"),
        ]);
        Ok(Intake {
            has_unlogged_kills: rows.iter().any(|row| row.new_kills > 0 && is_in_logs(row, state)),
            question: plan.unsettled.as_ref().map(ToString::to_string).or(doubt),
            choices,
            offered,
            summary,
        })
    }

    /// A boss that the save before had alive, for a character that it knew, was killed after that was written.
    fn date_dead_bosses(&mut self, earlier: &Offered) {
        for dead in &mut self.dead_bosses {
            if earlier.listed.contains(&dead.character.future_id()) && !earlier.listed.contains(&key_of(dead)) {
                dead.alive = earlier.written.map(|written| written.plus(ONE_LOGOUT_MILLIS));
            }
        }
    }

    /// The kills and drops that it gives the hunts which it starts.
    fn counts_of_new_hunts(&self, ledger: &Ledger, choices: &Choices, plan: &Plan, now: Time) -> (u64, u64) {
        if choices.new_hunts.is_empty() {
            return (0, 0);
        }
        let Ok(decision) = self.decide(ledger, choices, now) else { return (0, 0) };
        let after: State = ledger.state_with(&[ledger.next_transaction(decision, now)]);
        let (mut kills, mut drops): (u64, u64) = (0, 0);
        for target in after.targets().iter().filter(|target| ledger.state().target(target.id()).is_err()) {
            if plan.rows.iter().all(|row| !row.is_chosen(choices) || row.target != target.name()) {
                kills += target.dated_kills().count() as u64;
                drops += target.drops().count() as u64;
            }
        }
        (kills, drops)
    }

    /// An item that has only just dropped is owned too, and its drop needs a hunt.
    fn was_owned_already(&self, item_id: u32) -> bool {
        self.owned.contains(&OwnedItem::Catalogue(item_id)) && self.loot.iter().all(|loot| loot.item_id != item_id)
    }

    /// Only to say which hunts they start.
    fn dead_bosses_as_kills(&self) -> Self {
        let mut kills: Vec<DatedKill> = Vec::new();
        for dead in self.dead_bosses.iter().filter(|dead| !dead.is_extended) {
            let Boss::Encounter(id) = dead.boss else { continue };
            let NewCharacter { name, realm, .. } = &dead.character;
            let character = Some(format!("{name}-{}", realm.as_deref().unwrap_or_default()));
            let kill = DatedKill::logged(0, Victim::Encounter(id), dead.character.future_id(), dead.seen);
            kills.push(DatedKill { character, difficulty: dead.difficulty, ..kill });
        }
        Self { kills, has_encounters: true, ..Self::default() }
    }
}

fn key_of(dead: &DeadBoss) -> Id {
    let boss: String = match dead.boss {
        Boss::Encounter(id) => id.to_string(),
        Boss::Source(key) => key.to_owned(),
    };
    let (who, difficulty) = (dead.character.future_id(), dead.difficulty.map_or(0, Difficulty::get));
    Id::of(&[&boss, &format!("{who} {difficulty} {}", dead.expires.millis())])
}

/// One that an earlier reading could have linked is unlinked by the player's choice.
fn has_hunts_left_unlinked(plan: &Plan, state: &State) -> bool {
    let read_before = plan.rows.iter().filter_map(|row| state.find_target(&row.target));
    !Linking::new(state, read_before.filter(|target| target.readings().next().is_some())).links.is_empty()
}

fn was_deleted(row: &Row, state: &State) -> bool {
    let was_hunted =
        |name: &String| catalogue::sources_named(name, name).is_some_and(|all| state.was_ever_hunted(all[0].item_id));
    row.names.iter().all(was_hunted)
}

fn is_in_logs(row: &Row, state: &State) -> bool {
    state.find_target(&row.target).is_some_and(Target::is_in_logs)
}

fn summary_of(counts: &[(u64, &str)]) -> String {
    let parts = counts.iter().filter(|(count, _)| *count > 0).map(|(count, noun)| format::counted(*count, noun));
    parts.collect::<Vec<String>>().join(", ")
}
