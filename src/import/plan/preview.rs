//! What an import would change, target by target, and what the player chooses of it.

use std::collections::HashSet;

use super::question::{Question, SharedCounts, Unsettled};
use crate::import::error::{Remarks, excerpt};
use crate::import::record::{Creature, Format};
use crate::import::total::Total;
use crate::journal::{Event, Holds, Id, Transaction, name_key};
use crate::model::NewCharacter;
use crate::store::{DataFolder, LootTableStore, NamedTable};
use crate::text::format;

/// What the player has ticked in the preview. Targets go by [`Row::key`].
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Choices {
    pub left_out: HashSet<String>,

    /// Those to add.
    pub characters: Vec<NewCharacter>,
    /// The catalogue's items to start hunting before the kills are counted.
    pub new_hunts: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    pub format: Format,
    pub rows: Vec<Row>,
    pub remarks: Remarks,
    /// The most-killed creatures of a log that match no target.
    pub unmatched: Vec<Creature>,
    pub questions: Vec<Question>,
    pub unsettled: Option<Unsettled>,
    pub shared_counts: SharedCounts,
    /// The targets of which a table lacks kills that it had before.
    pub lowered: Vec<String>,
    /// What its totals are taken to hold.
    pub(super) holds: Holds,
    /// Who wrote a log.
    pub(super) players: Vec<NewCharacter>,
    /// Why some kills were no attempt for an item, in sentences.
    pub no_attempts: Vec<String>,
    /// The name of the counter that its totals are from.
    pub source: Option<String>,
    pub setup: Setup,
    /// The names that an export's new loot tables get.
    pub loot_tables: Vec<String>,
    /// An export's actions: the new ones, and those already there.
    pub(super) transactions: Option<(u64, u64)>,
    /// What it would store.
    pub(super) events: Vec<Event>,
    pub(super) brought: Vec<Transaction>,
}

/// What it sets up besides its counts. With linking off, it links nothing and marks nothing as owned.
#[derive(Clone, Debug, Default)]
pub(crate) struct Setup {
    /// The [`Row::key`] of each hunt that it links to the catalogue.
    pub(super) linked: Vec<String>,
    /// How many items it marks as owned.
    pub owned: u64,
    pub characters: Vec<OfferedCharacter>,
    /// The file has nothing else.
    pub(super) is_all: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct OfferedCharacter {
    pub character: NewCharacter,
    /// False if the ledger has it, and only lacks some of what the file knows.
    pub is_new: bool,
    /// False if it only has a folder in the game.
    pub is_named: bool,
    /// It is of a low level, or has not been played for a year.
    pub is_idle: bool,
    /// Whether it starts out ticked.
    pub is_suggested: bool,
}

impl Setup {
    pub(crate) fn linked(&self, choices: &Choices) -> u64 {
        self.linked.iter().filter(|key| !choices.left_out.contains(*key)).count() as u64
    }

    pub(crate) fn characters_where(&self, is_wanted: fn(&OfferedCharacter) -> bool) -> Vec<NewCharacter> {
        self.characters.iter().filter(|offered| is_wanted(offered)).map(|offered| offered.character.clone()).collect()
    }

    /// `77 hunts linked, 203 items owned, 22 characters`. `None` if it sets nothing up.
    pub(crate) fn summary(&self, choices: &Choices) -> Option<String> {
        let counts = [
            (self.linked(choices), "hunt", " linked"),
            (self.owned, "item", " owned"),
            (choices.characters.len() as u64, "character", ""),
        ];
        let parts = counts.into_iter().filter(|(count, ..)| *count > 0);
        let parts: Vec<String> = parts.map(|(count, noun, state)| format::counted(count, noun) + state).collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    }
}

/// What happens to one target.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub(crate) struct Row {
    pub target: String,
    pub is_new_target: bool,
    pub has_changes: bool,
    pub new_kills: u64,
    pub new_drops: u64,
    pub kills_already_there: u64,
    /// A starting count that the total is matched with.
    pub starting_count: Option<u64>,
    /// Items and rates, or the span of the kills.
    pub detail: String,
    pub warning: Option<String>,
    /// The names that the file has for it.
    #[serde(skip)]
    pub names: Vec<String>,
    #[serde(skip)]
    pub(super) id: Option<Id>,
    /// All the kills that the file has for it.
    #[serde(skip)]
    pub(super) offered: u64,
    /// The kills that a corrected table takes back.
    #[serde(skip)]
    pub(super) lost_kills: u64,
    /// All its hunts share the file's one count, so a new hunt adds no kills.
    #[serde(skip)]
    pub(super) is_one_count: bool,
    /// Those of them that an older save may have counted, or not.
    #[serde(skip)]
    pub(super) maybe_counted: u64,
    #[serde(skip)]
    pub(super) totals: Vec<HuntTotal>,
}

/// A hunt's attempts in a file, and how many of them its counter had not shown before.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct HuntTotal {
    pub hunt: Id,
    attempts: u64,
    increase: u64,
}

impl Plan {
    /// One save can tell of a target's kill as a win, as a lockout and by its loot. The target still has one row.
    pub(super) fn add_or_join(&mut self, row: Row) {
        let Some(known) = self.rows.iter_mut().find(|known| known.id == row.id) else { return self.rows.push(row) };
        known.offered = known.offered.max(row.offered);
        known.has_changes |= row.has_changes;
    }

    /// Loot tables are files of their own, which the ledger knows nothing of.
    pub(crate) fn with_loot_tables(mut self, tables: &[NamedTable], folder: &DataFolder) -> Self {
        for (name, new) in LootTableStore::read(folder).lacking(tables) {
            let old = &new.name;
            self.remarks.notes.push(match name == *old {
                true => format!("New loot table: {name}. An undo leaves it in the Lab."),
                false => format!(
                    "New loot table: {name}, since your {old} is a different one. An undo leaves it in the Lab."
                ),
            });
            self.loot_tables.push(name);
        }
        self
    }

    pub(crate) fn lowered_sentence(&self) -> Option<String> {
        let targets: String = excerpt(&self.lowered.join(", "));
        (!targets.is_empty()).then(|| format!("The table lacks kills or drops of {targets} that it had before."))
    }

    /// An export comes whole: its actions build on each other.
    pub(crate) fn has_optional_rows(&self) -> bool {
        self.transactions.is_none()
    }

    /// The target of the latest kill that it adds.
    pub(crate) fn killed_last(&self) -> Option<Id> {
        let kill = |event: &Event| if let Event::Kill(kill) = event { Some((kill.at, kill.target)) } else { None };
        self.events.iter().filter_map(kill).max().map(|(_, target)| target)
    }

    /// How many records of kills it adds.
    pub(crate) fn kill_records(&self) -> u64 {
        self.events.iter().filter(|event| matches!(event, Event::Kill(_))).count() as u64
    }

    /// How many targets, kills or actions are new, and how many are already there.
    pub(crate) fn tally(&self, choices: &Choices) -> (u64, u64) {
        let chosen = self.rows.iter().filter(|row| row.is_chosen(choices));
        self.transactions.unwrap_or_else(|| match self.source {
            Some(_) => (chosen.count() as u64, self.rows.iter().filter(|row| !row.has_changes).count() as u64),
            None => (chosen.map(|row| row.new_kills).sum(), self.rows.iter().map(|row| row.kills_already_there).sum()),
        })
    }

    /// A log can have no new kill, and still know more of those that are here.
    pub(crate) fn has_news(&self, choices: &Choices) -> bool {
        self.tally(choices).0 > 0
            || self.rows.iter().any(|row| row.is_chosen(choices))
            || self.setup.summary(choices).is_some()
    }

    /// As for a save that only lists characters and owned items.
    pub(crate) fn has_no_counts(&self) -> bool {
        self.setup.is_all
    }

    /// The summaries of its counts and of what it sets up.
    pub(crate) fn sentences(&self, choices: &Choices) -> String {
        match (self.has_no_counts(), self.setup.summary(choices)) {
            (true, setup) => format!("{}.", setup.as_deref().unwrap_or("Nothing to add")),
            (false, None) if !self.loot_tables.is_empty() => {
                format!(
                    "{}. {}.",
                    self.summary(choices),
                    format::counted(self.loot_tables.len() as u64, "new loot table")
                )
            }
            (false, None) => format!("{}.", self.summary(choices)),
            (false, Some(setup)) => format!("{}. {setup}.", self.summary(choices)),
        }
    }

    /// `Targets: 0 new, 77 already there, 2 skipped`
    pub(crate) fn summary(&self, choices: &Choices) -> String {
        let unit = if self.source.is_some() { "Targets" } else { self.transactions.map_or("Kills", |_| "Actions") };
        let (new, already) = self.tally(choices);
        let is_updated = |row: &&Row| self.source.is_some() && row.is_chosen(choices) && !row.is_new_target;
        let updated = self.rows.iter().filter(is_updated).count() as u64;
        let unless_zero = |count: u64, what: &str| match count {
            0 => String::new(),
            count => format!(", {} {what}", format::count(count)),
        };
        format!(
            "{unit}: {} new{}, {} already there{}",
            format::count(new - updated),
            unless_zero(updated, "updated"),
            format::count(already),
            unless_zero(self.remarks.skipped_count, "skipped")
        )
    }
}

impl Row {
    /// For a target that a corrected table no longer has.
    pub(super) fn corrected(target: &crate::model::Target) -> Self {
        let (id, detail) = (Some(target.id()), "corrected".to_owned());
        Self { target: target.name().to_owned(), id, has_changes: true, detail, ..Self::default() }
    }

    pub(crate) fn key(&self) -> String {
        name_key(&self.target)
    }

    /// A save's profiles add up. One kill is an attempt at every item, so a target has as many as its busiest.
    pub(super) fn note_total(&mut self, total: &Total, hunt: Id, increase: u64, rule: String) {
        self.names.push(total.target.clone());
        let place = self.totals.iter().position(|known| known.hunt == hunt).unwrap_or(self.totals.len());
        if place == self.totals.len() {
            self.totals.push(HuntTotal { hunt, attempts: 0, increase: 0 });
            let name = total.item_name();
            self.detail += if place == 0 { "" } else { "; " };
            self.detail += &if name == self.target { rule } else { format!("{name}, {rule}") };
        }
        let known = &mut self.totals[place];
        (known.attempts, known.increase) =
            (known.attempts.saturating_add(total.kills), known.increase.saturating_add(increase));
        self.offered = self.offered.max(known.attempts);
    }

    pub(super) fn increase(&self) -> u64 {
        self.totals.iter().map(|total| total.increase).max().unwrap_or(0)
    }

    pub(crate) fn is_chosen(&self, choices: &Choices) -> bool {
        self.has_changes && !choices.left_out.contains(&self.key())
    }

    pub(crate) fn is_lowered(&self) -> bool {
        self.lost_kills > 0
    }

    /// `+57 kills, 1 drop`
    pub(crate) fn change(&self) -> String {
        let (sign, kills) = if self.is_lowered() { ('−', self.lost_kills) } else { ('+', self.new_kills) };
        let kills = format!("{sign}{}", format::counted(kills, "kill"));
        match (self.has_changes, self.new_drops) {
            (false, _) => "already there".to_owned(),
            (true, 0) => kills,
            (true, drops) => format!("{kills}, {}", format::counted(drops, "drop")),
        }
    }
}
