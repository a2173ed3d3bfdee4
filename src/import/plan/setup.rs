//! What an import sets up besides its counts: links to the catalogue, owned items and characters.

use std::collections::{BTreeSet, HashSet};

use super::preview::{OfferedCharacter, Plan, Setup};
use crate::catalogue::{self, Hunts, Linking};
use crate::commands::{self, Command, Decision};
use crate::import::record::{Import, OwnedItem};
use crate::journal::{Event, Id, Refusal, RegionReset, name_key};
use crate::ledger::Ledger;
use crate::model::{NewCharacter, State};
use crate::time::{DAY, Time};

/// A character at this level or below is taken for a bank alt.
const HIGHEST_LEVEL_LEFT_OUT: u8 = 30;
const YEAR: i64 = 365 * DAY;

/// The events of one action, decided step by step. Each step sees what those before it did.
pub(super) struct Steps<'a> {
    ledger: &'a Ledger,
    now: Time,
    pub events: Vec<Event>,
    /// The state after the first so many events.
    previewed: Option<(usize, State)>,
}

impl<'a> Steps<'a> {
    pub(super) fn new(ledger: &'a Ledger, now: Time) -> Self {
        Self { ledger, now, events: Vec::new(), previewed: None }
    }

    pub(super) fn state(&mut self) -> &State {
        let count = self.events.len();
        if count != self.previewed.as_ref().map_or(0, |(count, _)| *count) {
            let decision = Decision::labelled(String::new(), self.events.clone());
            self.previewed = Some((count, self.ledger.preview(&decision, self.now)));
        }
        self.previewed.as_ref().map_or(self.ledger.state(), |(_, state)| state)
    }

    pub(super) fn set_resets(&mut self, resets: &[RegionReset]) -> Result<(), Refusal> {
        resets.iter().try_for_each(|reset| self.add(|_| Command::SetReset(*reset)))
    }

    pub(super) fn add_characters(&mut self, characters: &[NewCharacter]) -> Result<(), Refusal> {
        self.add(|_| Command::AddCharacters(characters.to_vec()))
    }

    pub(super) fn start_hunts(&mut self, item_ids: &[u32]) -> Result<(), Refusal> {
        if item_ids.is_empty() { Ok(()) } else { self.add(|state| catalogue::track(state, item_ids)) }
    }

    pub(super) fn link(&mut self, targets: &[Id], owned: &[OwnedItem]) -> Result<(), Refusal> {
        self.add(|state| linking(state, targets).command())?;
        if owned.is_empty() {
            return Ok(());
        }
        self.add(|state| {
            let Unmarked { catalogue_ids, hunts, .. } = Unmarked::among(owned, state);
            Command::Own { what: String::new(), catalogue_ids, hunts, is_owned: true }
        })
    }

    fn add(&mut self, command: impl FnOnce(&State) -> Command) -> Result<(), Refusal> {
        let (now, state) = (self.now, self.state());
        match commands::decide(state, &command(state), now) {
            Ok(done) => self.events.extend(done.events_without_label()),
            Err(Refusal::NoChange | Refusal::NameTaken { .. }) => {}
            Err(refusal) => return Err(refusal),
        }
        Ok(())
    }
}

fn linking<'a>(state: &'a State, targets: &[Id]) -> Linking<'a> {
    let mut seen: HashSet<Id> = HashSet::new();
    let targets = targets.iter().filter_map(|id| state.target(*id).ok());
    Linking::new(state, targets.filter(|target| seen.insert(target.id())))
}

/// The owned items that the ledger does not have as owned yet.
#[derive(Default)]
struct Unmarked {
    count: u64,
    catalogue_ids: Vec<u32>,
    hunts: Vec<(Id, Id)>,
}

impl Unmarked {
    fn among(owned: &[OwnedItem], state: &State) -> Self {
        let (all, mut unmarked) = (Hunts::new(state), Self::default());
        for owned in BTreeSet::from_iter(owned) {
            match owned {
                OwnedItem::Catalogue(id) if !all.is_owned(*id) => {
                    unmarked.catalogue_ids.push(*id);
                    unmarked.hunts.extend(all.of(*id).iter().map(|(target, item)| (target.id(), item.id())));
                }
                OwnedItem::Named(name)
                    if let Some(target) = state.find_target(name)
                        && let Some(item) =
                            target.wanted_items().find(|item| name_key(item.name()) == name_key(name)) =>
                {
                    unmarked.hunts.push((target.id(), item.id()));
                }
                _ => continue,
            }
            unmarked.count += 1;
        }
        unmarked
    }
}

/// `after` is the state with the file's counts.
pub(super) fn plan(plan: &Plan, import: &Import, before: &State, after: &State, now: Time) -> Setup {
    let has_setup = !(import.owned.is_empty() && import.characters.is_empty() && import.folder_characters.is_empty());
    let has_counts: bool = import.totals.is_some() || !import.kills.is_empty() || !import.dead_bosses.is_empty();
    let is_all = has_setup && !has_counts && plan.unmatched.is_empty();
    let mut setup = Setup { characters: characters(plan, import, before, now), is_all, ..Setup::default() };
    if import.links && plan.has_optional_rows() {
        let linking = linking(after, &Vec::from_iter(plan.rows.iter().filter_map(|row| row.id)));
        for row in &plan.rows {
            let was_linked = |id: u32| before.linked(id).next().is_some();
            let items = row.id.and_then(|id| after.target(id).ok()).into_iter().flat_map(|target| &target.items);
            let new = items
                .filter(|item| item.is_first_listing() && item.spec.catalogue_id.is_some_and(|id| !was_linked(id)));
            let older = linking.links.iter().filter(|link| Some(link.target.id()) == row.id);
            setup.linked.extend(std::iter::repeat_n(row.key(), new.count() + older.count()));
        }
        setup.owned = Unmarked::among(&import.owned, before).count;
    }
    setup
}

/// Those that are new, or of whom the file knows more than the ledger.
fn characters(plan: &Plan, import: &Import, state: &State, now: Time) -> Vec<OfferedCharacter> {
    // The player has seen these before, and left them out or deleted them.
    let is_read_again = plan.source.is_some() && plan.rows.iter().any(|row| row.kills_already_there > 0);
    let has_characters = state.characters().next().is_some();
    let is_needless = import.characters.is_empty() && !plan.players.is_empty() && !state.has_use_for_characters();
    let in_play_since: Time = in_play_since(import, now);
    let named = import.characters.iter().chain(&plan.players).map(|character| (character, true));
    let all = named.chain(import.folder_characters.iter().map(|character| (character, false)));
    let mut seen: HashSet<(String, Option<String>)> = HashSet::new();
    all.filter(|(character, _)| seen.insert((name_key(&character.name), character.realm.as_deref().map(name_key))))
        .filter(|(character, _)| {
            commands::decide(state, &Command::AddCharacters(vec![(*character).clone()]), now).is_ok()
        })
        .map(|(character, is_named)| {
            let is_new = state.characters_fitting(&character.name, character.realm.as_deref()).is_empty();
            let is_idle: bool = !is_in_play(character, import, in_play_since);
            let is_unwanted: bool = is_idle || is_read_again && has_characters;
            let is_suggested = is_named && !is_needless && !(is_new && is_unwanted);
            OfferedCharacter { character: character.clone(), is_new, is_named, is_idle, is_suggested }
        })
        .collect()
}

/// A year ago. For a player who is back from a longer break, a year before they last played.
fn in_play_since(import: &Import, now: Time) -> Time {
    let latest: Option<Time> = import.characters.iter().filter_map(|character| last_played(character, import)).max();
    latest.filter(|latest| now.since(*latest) > YEAR).unwrap_or(now).plus(-YEAR)
}

/// What is not known counts in its favour.
fn is_in_play(character: &NewCharacter, import: &Import, since: Time) -> bool {
    character.level.is_none_or(|level| level > HIGHEST_LEVEL_LEFT_OUT)
        && last_played(character, import).is_none_or(|played| played >= since)
}

/// The later of what its save and its folder in the game say.
fn last_played(character: &NewCharacter, import: &Import) -> Option<Time> {
    let is_its_own = |folder: &&NewCharacter| folder.name == character.name && folder.realm == character.realm;
    character.last_played.max(import.folder_characters.iter().find(is_its_own).and_then(|folder| folder.last_played))
}
