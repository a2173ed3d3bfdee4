//! Characters, and the times at which their regions reset.

use chrono::{NaiveTime, Timelike};
use egui::{Response, Ui};

use super::{Confirm, Form, FormError};
use crate::catalogue::Class;
use crate::commands::Command;
use crate::gui::widgets::{field, field_note};
use crate::gui::{ViewContext, theme, widgets};
use crate::journal::{CharacterSpec, Faction, Id, LEVELS, Region, RegionReset};
use crate::model::{Character, NewCharacter, State};

pub(super) fn region_field(ui: &mut Ui, region: &mut Region) -> bool {
    widgets::choice_field(ui, "Region", region, &Region::ALL.map(|region| (region, region.label())))
}

/// That of the other characters, else the game's.
pub(super) fn usual_region(view: &ViewContext) -> Region {
    let of_others = view.state.characters().last().map(|character| character.spec.region);
    of_others.or_else(|| view.settings.game_region()).unwrap_or_default()
}

pub(in crate::gui) struct CharacterForm {
    id: Option<Id>,
    name: String,
    realm: String,
    class: String,
    region: Region,
    faction: Option<Faction>,
    level: String,
}

impl CharacterForm {
    pub(in crate::gui) fn new(view: &ViewContext) -> Self {
        let realm = view.state.characters().last().and_then(|last| last.spec.realm.clone()).unwrap_or_default();
        Self {
            id: None,
            name: String::new(),
            realm,
            class: String::new(),
            region: usual_region(view),
            faction: None,
            level: String::new(),
        }
    }

    pub(in crate::gui) fn editing(character: &Character) -> Self {
        let CharacterSpec { id, name, region, realm, class, faction, level, .. } = character.spec.clone();
        let level: String = level.map(|level| level.to_string()).unwrap_or_default();
        Self {
            id: Some(id),
            name,
            realm: realm.unwrap_or_default(),
            class: class.unwrap_or_default(),
            region,
            faction,
            level,
        }
    }
}

impl Form for CharacterForm {
    fn title(&self) -> String {
        if self.id.is_some() { "Edit character" } else { "Add a character" }.to_owned()
    }

    fn starts_empty(&self) -> bool {
        self.id.is_none()
    }

    fn fields(&mut self, ui: &mut Ui, _: &mut ViewContext) -> Option<Response> {
        let name = field(ui, "Name", &mut self.name, "");
        field(ui, "Realm", &mut self.realm, "optional");
        let before = Class::named(&self.class);
        let mut class = before;
        let classes: Vec<(Option<Class>, &str)> =
            [(None, "None")].into_iter().chain(Class::ALL.map(|class| (Some(class), class.name))).collect();
        widgets::drop_down(ui, "Class", &mut class, &classes);
        if class != before {
            class.map_or("", |class| class.name).clone_into(&mut self.class);
        }
        let [alliance, horde] = Faction::ALL.map(|faction| (Some(faction), faction.label()));
        widgets::choice_field(ui, "Faction", &mut self.faction, &[(None, "Not set"), alliance, horde]);
        field(ui, "Level", &mut self.level, "optional");
        region_field(ui, &mut self.region);
        Some(name)
    }

    fn command(&self, view: &ViewContext) -> Result<Command, FormError> {
        let (name, region, faction, level) = (self.name.clone(), self.region, self.faction, typed_level(&self.level)?);
        let [realm, class] =
            [&self.realm, &self.class].map(|text| Some(text.clone()).filter(|text| !text.trim().is_empty()));
        Ok(match self.id.and_then(|id| view.state.character(id)) {
            Some(character) => Command::EditCharacter(CharacterSpec {
                name,
                region,
                realm,
                class,
                faction,
                level,
                ..character.spec.clone()
            }),
            None => Command::AddCharacters(vec![NewCharacter {
                name,
                realm,
                class,
                region: Some(region),
                faction,
                level,
                last_played: None,
            }]),
        })
    }

    fn deletion(&self, view: &ViewContext) -> Option<Confirm> {
        let spec = &view.state.character(self.id?)?.spec;
        Some(Confirm {
            what: "this character",
            detail: format!("This takes {} off the Week tab. Their kills still count.", widgets::name(&spec.name, 60)),
            command: Command::EditCharacter(CharacterSpec { deleted: true, ..spec.clone() }),
        })
    }
}

fn typed_level(text: &str) -> Result<Option<u8>, FormError> {
    if text.trim().is_empty() {
        return Ok(None);
    }
    match text.trim().parse() {
        Ok(level) if LEVELS.contains(&level) => Ok(Some(level)),
        _ => Err(FormError::at("Level", format!("type a whole number from {} to {}", LEVELS.start(), LEVELS.end()))),
    }
}

pub(in crate::gui) struct ResetForm {
    region: Region,
    weekday: u8,
    time: String,
}

impl ResetForm {
    pub(in crate::gui) fn new(state: &State) -> Self {
        Self::of(state.reset(state.usual_region()))
    }

    fn of(reset: RegionReset) -> Self {
        Self {
            region: reset.region,
            weekday: reset.weekday,
            time: format!("{:02}:{:02}", reset.minute / 60, reset.minute % 60),
        }
    }
}

impl Form for ResetForm {
    fn title(&self) -> String {
        "Reset times".to_owned()
    }

    fn fields(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Option<Response> {
        if region_field(ui, &mut self.region) {
            *self = Self::of(view.state.reset(self.region));
        }
        let weekdays = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
        let weekdays: Vec<(u8, &str)> = (0..).zip(weekdays).collect();
        widgets::drop_down(ui, "Weekly on", &mut self.weekday, &weekdays);
        let time = field(ui, "Daily at (UTC)", &mut self.time, "15:00");
        field_note(ui, "For a boss with a schedule of its own, edit that target's lockout.", theme::MUTED);
        Some(time)
    }

    fn command(&self, _: &ViewContext) -> Result<Command, FormError> {
        let time = NaiveTime::parse_from_str(self.time.trim(), "%H:%M")
            .map_err(|_| FormError::at("Daily at (UTC)", "type a time such as 15:00"))?;
        let minute = (time.num_seconds_from_midnight() / 60) as u16;
        Ok(Command::SetReset(RegionReset { region: self.region, weekday: self.weekday, minute }))
    }
}
