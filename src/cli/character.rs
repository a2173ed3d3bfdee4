use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use serde::Serialize;

use super::values::{self, OrNone};
use super::{Console, Failure, names};
use crate::catalogue::Class;
use crate::commands::Command;
use crate::import::{GameFolder, character_list, characters_in_save};
use crate::journal::{CharacterSpec, Faction, Id, LEVELS, Region};
use crate::model::{NewCharacter, State, Target};

#[derive(Subcommand)]
pub(super) enum Character {
    /// Add one or more characters
    Add(Add),
    /// Show your characters
    List,
    /// Change a character
    Edit(Edit),
    /// Delete a character. Its kills stay
    Delete { name: String },
    /// Offer these characters for nothing. Their kills still count
    Hide {
        #[arg(required = true)]
        name: Vec<String>,
    },
    /// Offer hidden characters again
    Show {
        #[arg(required = true)]
        name: Vec<String>,
    },
    /// Choose who is playing on this PC. Kills that name no character are theirs
    Use {
        #[arg(required_unless_present = "none")]
        name: Option<String>,
        /// Choose nobody
        #[arg(long, conflicts_with = "name")]
        none: bool,
    },
    /// Say that a character farms these bosses
    Assign(Assignment),
    /// Say that a character does not farm these bosses
    Unassign(Assignment),
}

#[derive(Args)]
pub(super) struct Add {
    #[arg(required_unless_present = "from")]
    name: Vec<String>,
    /// Take them from the game's folder, a Rarity or AllTheThings save, or a list with lines such as "Main-Realm, Paladin"
    #[arg(long, value_name = "PATH", conflicts_with = "name")]
    from: Option<PathBuf>,
    #[arg(long)]
    realm: Option<String>,
    /// Gives the name its colour: mage, "death knight"
    #[arg(long, value_parser = class)]
    class: Option<String>,
    /// alliance or horde. It is not offered for the other side's items
    #[arg(long, value_parser = faction)]
    faction: Option<Faction>,
    /// It is not offered for places that need a higher one
    #[arg(long, value_parser = level, allow_negative_numbers = true)]
    level: Option<u8>,
    /// Decides when its lockouts reset [default: that of your other characters, else the game's, else us]
    #[arg(long, value_parser = values::region(), ignore_case = true)]
    region: Option<Region>,
}

#[derive(Args)]
pub(super) struct Edit {
    character: String,
    /// A new name
    #[arg(long)]
    name: Option<String>,
    /// A realm, or none
    #[arg(long)]
    realm: Option<OrNone<String>>,
    /// A class, or none
    #[arg(long, value_parser = values::or_none(class))]
    class: Option<OrNone<String>>,
    /// alliance, horde, or none
    #[arg(long, value_parser = values::or_none(faction))]
    faction: Option<OrNone<Faction>>,
    /// A level, or none
    #[arg(long, value_parser = values::or_none(level), allow_negative_numbers = true)]
    level: Option<OrNone<u8>>,
    /// Decides when its lockouts reset
    #[arg(long, value_parser = values::region(), ignore_case = true)]
    region: Option<Region>,
}

#[derive(Args)]
pub(super) struct Assignment {
    name: String,
    /// Targets with a lockout, or routes
    #[arg(required_unless_present = "all")]
    target: Vec<String>,
    /// Every target with a lockout
    #[arg(long, conflicts_with = "target")]
    all: bool,
}

#[derive(Serialize)]
struct Document<'a> {
    characters: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    realm: Option<&'a str>,
    class: Option<&'a str>,
    region: Region,
    current: bool,
    faction: Option<Faction>,
    level: Option<u8>,
    hidden: bool,
}

fn class(text: &str) -> Result<String, String> {
    let known = || Class::ALL.map(|class| class.name).join(", ");
    Class::named(text).map(|class| class.name.to_owned()).ok_or_else(|| format!("expected one of {}", known()))
}

fn faction(text: &str) -> Result<Faction, String> {
    Faction::named(text).ok_or_else(|| "expected alliance or horde".to_owned())
}

fn level(text: &str) -> Result<u8, String> {
    let level: Option<u8> = text.trim().parse().ok().filter(|level| LEVELS.contains(level));
    level.ok_or_else(|| format!("expected a whole number from {} to {}", LEVELS.start(), LEVELS.end()))
}

fn hide(state: &State, names: &[String], is_hidden: bool) -> Result<Command, Failure> {
    let mut characters: Vec<Id> = Vec::new();
    for name in names {
        characters.push(state.character_named(name)?.id());
    }
    Ok(Command::HideCharacters { characters, is_hidden })
}

impl Character {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        match self {
            Self::Add(add) => console.submit(&mut console.open(), add.command()?),
            Self::List => list(console),
            Self::Edit(edit) => console.change(|state| edit.command(state)),
            Self::Delete { name } => console.change(|state| {
                let spec = state.character_named(&name)?.spec.clone();
                Ok(Command::EditCharacter(CharacterSpec { deleted: true, ..spec }))
            }),
            Self::Hide { name } => console.change(|state| hide(state, &name, true)),
            Self::Show { name } => console.change(|state| hide(state, &name, false)),
            Self::Use { name, .. } => console.choose(|settings, state, _| {
                settings.current_character = names::character_id(state, name.as_deref())?;
                Ok(())
            }),
            Self::Assign(assignment) => console.change(|state| assignment.command(state, true)),
            Self::Unassign(assignment) => console.change(|state| assignment.command(state, false)),
        }
    }
}

impl Add {
    fn command(self) -> Result<Command, Failure> {
        let mut characters = match &self.from {
            Some(path) => characters_in(path)?,
            None => self.name.into_iter().map(|name| NewCharacter { name, ..NewCharacter::default() }).collect(),
        };
        // The flags fill in what a file leaves out.
        for new in &mut characters {
            new.realm = new.realm.take().or(self.realm.clone());
            new.class = new.class.take().or(self.class.clone());
            new.region = new.region.or(self.region);
            new.faction = new.faction.or(self.faction);
            new.level = new.level.or(self.level);
        }
        Ok(Command::AddCharacters(characters))
    }
}

fn characters_in(path: &Path) -> Result<Vec<NewCharacter>, Failure> {
    let characters = if path.is_dir() {
        GameFolder::around(path).first().map(GameFolder::characters).unwrap_or_default()
    } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lua")) {
        characters_in_save(path)?
    } else {
        character_list::read(path).map_err(|cause| Failure::BadInput(format!("{}: {cause}", path.display())))?
    };
    if characters.is_empty() {
        Err(Failure::BadInput(format!("{} names no characters", path.display())))
    } else {
        Ok(characters)
    }
}

impl Edit {
    fn command(self, state: &State) -> Result<Command, Failure> {
        let mut spec = state.character_named(&self.character)?.spec.clone();
        values::set(&mut spec.name, self.name);
        values::set(&mut spec.realm, self.realm);
        values::set(&mut spec.class, self.class);
        values::set(&mut spec.faction, self.faction);
        values::set(&mut spec.level, self.level);
        values::set(&mut spec.region, self.region);
        Ok(Command::EditCharacter(spec))
    }
}

impl Assignment {
    fn command(&self, state: &State, is_included: bool) -> Result<Command, Failure> {
        let character = state.character_named(&self.name)?.id();
        let has_lockout = |id: &Id| state.target(*id).is_ok_and(|target| target.spec.lockout.is_some());
        let mut targets: Vec<Id> = state.targets().iter().filter(|_| self.all).map(Target::id).collect();
        for name in &self.target {
            let (name, named) = names::target_or_route(state, name)?;
            if !named.iter().any(has_lockout) {
                return Err(Failure::BadInput(format!("{name} has no lockout, so any character can farm it")));
            }
            targets.extend(named);
        }
        targets.retain(has_lockout);
        Ok(Command::Assign { character, targets, is_included })
    }
}

fn list(console: &Console) -> Result<(), Failure> {
    let app = console.open_readable()?.app;
    let ledger = app.ledger();
    let current = app.settings().current_character(ledger.state()).map(|current| current.id());
    let rows = ledger.state().all_characters().map(|character| Row {
        name: &character.spec.name,
        realm: character.spec.realm.as_deref(),
        class: character.spec.class.as_deref(),
        region: character.spec.region,
        current: current == Some(character.id()),
        faction: character.spec.faction,
        level: character.spec.level,
        hidden: character.spec.hidden,
    });
    let document = Document { characters: rows.collect() };
    console.print_list(
        &document,
        &document.characters,
        "No characters yet. Add one: lootluck character add Main",
        |row| {
            let level: Option<String> = row.level.map(|level| format!("level {level}"));
            let details = [
                row.realm,
                row.class,
                row.faction.map(Faction::label),
                level.as_deref(),
                Some(row.region.label()),
                row.current.then_some("playing"),
                row.hidden.then_some("hidden"),
            ];
            format!("{}: {}", row.name, details.into_iter().flatten().collect::<Vec<&str>>().join(" · "))
        },
    )
}
