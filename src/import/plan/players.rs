//! Which of the player's characters a name in a file means.

use std::collections::{BTreeSet, HashMap};

use crate::import::record::{DatedKill, Identity, Import};
use crate::journal::{Id, Region, name_key};
use crate::model::{Character, NewCharacter, State};

/// WoW: Forever has these where a realm would stand.
const RULESETS: [&str; 6] = ["pvp", "pve", "normal", "rp", "rppvp", "hardcore"];

/// A character as a log names it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Player {
    /// If it has not been added, the id that it will get.
    pub id: Id,
    pub character: NewCharacter,
}

impl Player {
    /// `logged` is `Name`, `Name-Realm` or `Name-Realm-EU`. In WoW: Forever it is `First-Last-PvP-EU`.
    fn new(state: &State, logged: &str) -> Self {
        let logged = logged.trim_end_matches('-');
        let (name, rest) = logged.split_once('-').unwrap_or((logged, ""));
        let with_region = rest.rsplit_once('-').and_then(|(realm, region)| Some((realm, Some(Region::named(region)?))));
        let (realm, region) = with_region.unwrap_or((rest, None));
        let (name, realm): (&str, Option<&str>) = match realm.split_once('-') {
            Some((surname, ruleset)) if RULESETS.contains(&&*ruleset.replace('-', "").to_lowercase()) => {
                (&logged[..name.len() + 1 + surname.len()], None)
            }
            _ => (name, Some(realm).filter(|realm| !realm.is_empty())),
        };
        let character =
            NewCharacter { name: name.to_owned(), realm: realm.map(str::to_owned), region, ..NewCharacter::default() };
        let id = match state.characters_fitting(name, realm)[..] {
            [only] => only.id(),
            _ => character.future_id(),
        };
        Self { id, character }
    }

    /// The player's character that it is by now.
    pub(crate) fn known<'a>(&self, state: &'a State) -> Option<&'a Character> {
        let fitting = state.characters_fitting(&self.character.name, self.character.realm.as_deref());
        let by_id = state.character(self.id).filter(|character| !character.spec.deleted);
        by_id.or(fitting.first().copied().filter(|_| fitting.len() == 1))
    }
}

impl Import {
    /// Who was playing at the end of a log.
    pub(crate) fn player(&self, state: &State) -> Option<Player> {
        self.player.as_deref().map(|logged| Player::new(state, logged))
    }

    pub(super) fn killer_of<'a>(&self, kill: &DatedKill, state: &'a State) -> Option<&'a Character> {
        Player::new(state, kill.character.as_deref().or(self.player.as_deref())?).known(state)
    }

    /// Who made a log's kills.
    pub(crate) fn killers(&self, state: &State) -> Vec<Player> {
        let names: BTreeSet<&str> = self.kills.iter().filter_map(|kill| kill.character.as_deref()).collect();
        names.into_iter().map(|logged| Player::new(state, logged)).collect()
    }
}

/// The characters that one file names.
pub(super) struct Players<'a> {
    state: &'a State,
    /// With the region, where a log names it.
    ids: HashMap<&'a str, (Option<Id>, Option<Region>)>,
    /// The realm that each known character has in the log.
    realms: HashMap<Id, String>,
    pub in_the_log: Vec<NewCharacter>,
    /// The names in a table that fit nobody.
    pub unknown_names: BTreeSet<&'a str>,
}

impl<'a> Players<'a> {
    pub(super) fn new(state: &'a State, import: &'a Import) -> Self {
        let mut players = Self {
            state,
            ids: HashMap::new(),
            realms: HashMap::new(),
            in_the_log: Vec::new(),
            unknown_names: BTreeSet::new(),
        };
        let logged = import.kills.iter().filter(|kill| matches!(kill.identity, Identity::Origin(_)));
        for name in logged.filter_map(|kill| kill.character.as_deref()).chain(import.player.as_deref()) {
            if !players.ids.contains_key(name) {
                let id = players.in_a_log(name);
                players.ids.insert(name, (Some(id), players.in_the_log.last().and_then(|last| last.region)));
            }
        }
        players
    }

    pub(super) fn of(&mut self, kill: &'a DatedKill) -> (Option<Id>, Option<Region>) {
        let Some(name) = kill.character.as_deref() else { return (None, None) };
        if let Some(id) = self.ids.get(name) {
            return *id;
        }
        let id = self.state.character_named(name).ok().map(Character::id);
        self.unknown_names.extend(id.is_none().then_some(name));
        self.ids.insert(name, (id, None));
        (id, None)
    }

    fn in_a_log(&mut self, name: &str) -> Id {
        let Player { mut id, character } = Player::new(self.state, name);
        // `Main` with no realm fits the Mains of two realms, and is only one of them.
        if let Some(realm) = character.realm.as_deref().map(name_key)
            && *self.realms.entry(id).or_insert_with(|| realm.clone()) != realm
        {
            id = character.future_id();
        }
        self.in_the_log.push(character);
        id
    }
}
