//! The form for a new hunt: the first thing that a player sees.

use egui::{Key, Modifiers, Response, Ui};

use super::options::{Period, RuleFields, TargetFields};
use super::{Form, FormError, head_start, typed};
use crate::catalogue::{self, Entry};
use crate::commands::{Command, NewHunt};
use crate::gui::widgets::{field, field_note};
use crate::gui::{ViewContext, theme, widgets};
use crate::journal::Lockout;
use crate::model::{State, Target};
use crate::odds::describe;
use crate::report::collection::source_facts;

const MOST_SUGGESTIONS: usize = 4;

#[derive(Default)]
pub(in crate::gui) struct HuntForm {
    item: String,
    target: String,
    rule: RuleFields,
    kills: String,
    has_typed_kills: bool,
    options: TargetFields,
    /// The suggestion that filled in the form.
    picked: Option<&'static Entry>,
    declines_link: bool,
    keeps_target: bool,
    /// The target comes from another game's log, so the catalogue has nothing to say.
    is_logged: bool,
}

impl HuntForm {
    pub(in crate::gui) fn for_another_item(target: &Target) -> Self {
        Self { target: target.name().to_owned(), keeps_target: true, ..Self::default() }
    }

    pub(super) fn for_logged(target: &str) -> Self {
        Self { target: target.to_owned(), is_logged: true, ..Self::default() }
    }

    fn fill_in(&mut self, entry: &'static Entry) {
        let hunt = entry.hunt();
        self.item.clone_from(&entry.item_name);
        self.rule = RuleFields::of(hunt.rule);
        self.picked = Some(entry);
        if !self.keeps_target {
            self.options = TargetFields::of(None, &hunt.npcs, hunt.lockout.as_ref());
            self.target = hunt.target;
        }
    }

    /// They are offered until there is a rate. Enter takes the first. Says whether one was taken.
    fn suggestions(&mut self, ui: &mut Ui, item_field: &Response) -> bool {
        if self.is_logged || !self.rule.rate.is_empty() || self.item.trim().chars().count() < 2 {
            return false;
        }
        let found = catalogue::search(&self.item);
        let is_entered = !found.is_empty()
            && item_field.lost_focus()
            && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        for (index, entry) in found.into_iter().take(MOST_SUGGESTIONS).enumerate() {
            let rate = entry.rate().map(|rate| describe::rate(rate.get())).unwrap_or_default();
            let button = egui::Button::new(entry.item_name.as_str()).shortcut_text(rate).truncate();
            let label = if index == 0 { "Did you mean" } else { "" };
            let pick = widgets::labelled(ui, label, |ui| ui.add_sized([ui.available_width(), 26.0], button));
            if pick.on_hover_text(source_facts(entry)).clicked() || (is_entered && index == 0) {
                self.fill_in(entry);
                return true;
            }
        }
        false
    }

    /// What the catalogue knows by the item's name: the source that was picked or named, or else all of them.
    fn known_sources(&self) -> Option<&'static [Entry]> {
        let sources = catalogue::sources_named(&self.target, &self.item).filter(|_| !self.is_logged)?;
        Some(self.picked.filter(|picked| picked.item_id == sources[0].item_id).map_or(sources, std::slice::from_ref))
    }

    fn offer_link(&mut self, ui: &mut Ui) {
        let Some(sources) = self.known_sources().filter(|_| !self.rule.rate.is_empty()) else { return };
        if self.picked.is_some_and(|picked| self.rule == RuleFields::of(picked.hunt().rule)) {
            let guess = if sources[0].rate_is_guess { " This one is a guess." } else { "" };
            field_note(ui, &format!("{}{guess}", catalogue::CREDIT), theme::MUTED);
        }
        let mut links = !self.declines_link;
        widgets::labelled(ui, "", |ui| widgets::check_box(ui, &mut links, "Link to the catalogue"));
        self.declines_link = !links;
        if let ([only], true) = (sources, links) {
            field_note(ui, &source_facts(only), theme::MUTED);
        }
    }

    /// Adds the catalogue's facts to what was typed. A picked item's are in the fields already, perhaps corrected.
    fn linked(&self, typed: NewHunt, source: &Entry, state: &State) -> NewHunt {
        let known = source.hunt();
        if self.keeps_target {
            return NewHunt { catalogue_id: known.catalogue_id, difficulties: known.difficulties, ..typed };
        }
        let was_picked = self.picked.is_some_and(|picked| Some(picked.item_id) == known.catalogue_id);
        let has_lockout = state.find_target(&typed.target).is_some_and(|target| target.spec.lockout.is_some());
        let lockout = match (typed.lockout, known.lockout.clone()) {
            (Some(own), Some(known)) => Some(Lockout { days: own.days, ..known }),
            (own, known) => own.or(known.filter(|_| !was_picked && !has_lockout)),
        };
        let npcs = if typed.npcs.is_empty() && !was_picked { known.npcs.clone() } else { typed.npcs };
        let NewHunt { target, item, rule, kills, idle_seconds, .. } = typed;
        let target = if self.target.trim().is_empty() { known.target.clone() } else { target };
        NewHunt { target, item, rule, kills, idle_seconds, npcs, lockout, ..known }
    }

    /// The target that the item would be added to, and how many of its kills were attempts for the item.
    fn joined<'a>(&self, state: &'a State) -> Option<(&'a Target, u64)> {
        let typed = NewHunt { target: self.target.clone(), ..NewHunt::default() };
        let hunt: NewHunt = match self.known_sources().filter(|_| !self.declines_link) {
            Some([first, ..]) => self.linked(typed, first, state),
            _ => typed,
        };
        let target: &Target = head_start::joined_target(state, &hunt)?;
        Some((target, head_start::attempts(target, &hunt.difficulties)))
    }

    /// Until the player types a count, it is that of the target which the item joins.
    fn kills_field(&mut self, ui: &mut Ui, attempts: u64) -> Response {
        if !self.has_typed_kills {
            self.kills = if attempts > 0 { attempts.to_string() } else { String::new() };
        }
        let response: Response = field(ui, "Kills so far", &mut self.kills, "0");
        self.has_typed_kills |= response.changed();
        if self.is_logged {
            field_note(ui, "Leave out the kills that are in the log. They are added next.", theme::MUTED);
        }
        response
    }
}

fn joining_note(ui: &mut Ui, target: &Target) {
    let (name, kills) = (widgets::name(target.name(), 40), target.spec.unit.counted(target.kills));
    let shared: String = target.spec.unit.say("Each new kill counts for all its items.");
    field_note(ui, &format!("It joins {name}, at {kills}. {shared}"), theme::LUCKY);
}

impl Form for HuntForm {
    fn title(&self) -> String {
        if self.keeps_target { "Add an item" } else { "New hunt" }.to_owned()
    }

    fn verb(&self) -> &'static str {
        "Start farming"
    }

    fn starts_empty(&self) -> bool {
        true
    }

    fn fields(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Option<Response> {
        let example = if self.is_logged { "as the game spells it" } else { "Hyacinth Macaw" };
        let item_field = field(ui, "Item", &mut self.item, example);
        field(ui, "Target", &mut self.target, "what drops it: Pirates");
        self.rule.steady_rate_field(ui);
        let joined: Option<(&Target, u64)> = self.joined(view.state);
        let kills_field = self.kills_field(ui, joined.map_or(0, |(_, attempts)| attempts));
        let summary = match self.options.period {
            Period::None => "More options",
            Period::Daily => "More options (daily lockout)",
            Period::Weekly | Period::Other => "More options (weekly lockout)",
        };
        egui::CollapsingHeader::new(summary).id_salt("more").show_unindented(ui, |ui| {
            self.rule.further_fields(ui);
            self.options.show(ui, false);
        });

        // What comes and goes as the player types stands under the last field.
        if self.suggestions(ui, &item_field) {
            widgets::enter_field(ui.ctx(), kills_field.id);
            ui.ctx().request_repaint();
        }
        self.rule.doubts(ui);
        self.offer_link(ui);
        if let Some((target, _)) = joined {
            joining_note(ui, target);
        }
        Some(item_field)
    }

    fn command(&self, view: &ViewContext) -> Result<Command, FormError> {
        let given = |text: &String| Some(text.clone()).filter(|text| !text.trim().is_empty());
        let target = given(&self.target).or(given(&self.item));
        let typed = NewHunt {
            target: target.ok_or_else(|| FormError::new("type the item or the target that you farm"))?,
            item: given(&self.item),
            rule: self.rule.read()?,
            kills: typed::optional_count("Kills so far", &self.kills)?.unwrap_or(0),
            idle_seconds: self.options.idle_seconds()?,
            npcs: self.options.npcs()?,
            lockout: self.options.lockout(),
            ..NewHunt::default()
        };
        let Some([first, others @ ..]) = self.known_sources().filter(|_| !self.declines_link) else {
            return Ok(Command::Add(typed));
        };
        let mut hunts = vec![self.linked(typed.clone(), first, view.state)];
        let NewHunt { item, rule, kills, .. } = typed;
        for other in others.iter().filter(|_| !self.keeps_target) {
            hunts.push(NewHunt { item: item.clone(), rule, kills, ..other.hunt() });
        }
        Ok(Command::AddAll(hunts))
    }
}
