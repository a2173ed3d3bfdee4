//! What an import will add, what is already there, and what is skipped and why.

use std::collections::HashSet;
use std::sync::Arc;

use egui::{Button, Label, RichText, Ui, vec2};

use super::offers::{self, Offers};
use crate::app::{Action, LootTableStore};
use crate::catalogue::Kinds;
use crate::commands::{Command, NewHunt};
use crate::gui::dialogs::{FormDialog, HuntForm, is_narrow};
use crate::gui::widgets::{Table, cell, reveal};
use crate::gui::{Request, ViewContext, size, space, theme, widgets};
use crate::import::{Choices, Creature, Import, Options, Plan, Row, Unsettled};
use crate::journal::TargetSpec;
use crate::text::format;

const MOST_WARNINGS_SHOWN: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Answer {
    None,
    ReadAgain,
    Close,
}

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Changes,
    Characters,
    AlreadyThere,
    Skipped,
    Creatures,
}

pub(super) struct Preview {
    import: Arc<Import>,
    plan: Plan,
    choices: Choices,
    offers: Offers,
    page: Option<Page>,
    /// The question that the first reading raised. It stays on show once it is answered.
    unsettled: Option<Unsettled>,
    year: Option<i32>,
}

fn set(keys: &mut HashSet<String>, row: &Row, is_in: bool) {
    if is_in {
        keys.insert(row.key());
    } else {
        keys.remove(&row.key());
    }
}

/// Says whether a target has just got the creature.
fn add_creature(ui: &mut Ui, view: &mut ViewContext, Creature { id, name, .. }: &Creature) -> bool {
    let existing = view.state.find_target(name).map(|target| &target.spec);
    let verb = if existing.is_some() { "Add to target" } else { "Add as target" };
    let is_pressed = reveal(ui.button(verb).accessible_name(format!("{verb}: {name}"))).clicked();
    let Some(id) = *id else {
        // Such a log has the loot too, so the form asks for the item.
        if is_pressed {
            view.open(FormDialog::new(HuntForm::for_logged(name)));
        }
        return existing.is_some();
    };
    if is_pressed {
        // Not at the frame's end, since the second reading waits only for what is sent by then.
        view.app.submit(match existing {
            Some(spec) => Command::EditTarget(TargetSpec { npcs: [&spec.npcs[..], &[id]].concat(), ..spec.clone() }),
            None => Command::Add(NewHunt { target: name.to_owned(), npcs: vec![id], ..NewHunt::default() }),
        });
    }
    is_pressed
}

impl Preview {
    /// `earlier` is of the same file, read with other options.
    pub(super) fn new(import: Import, plan: Plan, earlier: Option<Self>) -> Self {
        let import = Arc::new(import);
        let Some(earlier) = earlier else {
            let (unsettled, year) = (plan.unsettled.clone(), plan.remarks.guessed_year);
            let choices =
                Choices { characters: plan.setup.characters_where(|one| one.is_suggested), ..Choices::default() };
            return Self { offers: Offers::new(&plan), import, plan, choices, page: None, unsettled, year };
        };
        Self { import, unsettled: plan.unsettled.clone().or(earlier.unsettled), plan, page: None, ..earlier }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext, options: &mut Options) -> Answer {
        cell(ui, &format!("{}, a {}", self.import.name, self.plan.format.label()), theme::MUTED);
        ui.add(Label::new(widgets::bold(self.plan.sentences(&self.choices), size::LARGE)).wrap());
        let before = options.clone();
        if let Some(columns) = &self.plan.remarks.columns {
            super::columns::show(ui, columns, options);
            ui.separator();
        }
        let page = self.pages(ui);
        // What is under the table needs its room too.
        let room = vec2(ui.available_width(), (ui.available_height() - 190.0).clamp(170.0, 420.0));
        let table = ui.allocate_ui(room, |ui| {
            match page {
                Some(Page::Changes) => self.changes(ui),
                Some(Page::Characters) => {
                    offers::characters(ui, &self.plan.setup.characters, &mut self.choices.characters)
                }
                Some(Page::AlreadyThere) => self.already_there(ui),
                Some(Page::Skipped) => self.skipped(ui),
                Some(Page::Creatures) => return self.creatures(ui, view),
                None if self.plan.has_no_counts() => {}
                None => drop(widgets::muted(ui, "There is nothing to import in this file.")),
            }
            false
        });
        self.remarks(ui);
        self.offers.show(ui, view, &self.choices, options);
        if let Some(unsettled) = &self.unsettled {
            super::questions::unsettled(ui, unsettled, options);
        }
        super::questions::shared_counts(ui, &self.plan.shared_counts, options);
        if self.plan.unsettled.is_none() {
            super::questions::show(ui, &self.plan, options);
        }
        super::questions::lowered(ui, &self.plan, options);
        super::questions::histories(ui, &self.plan, options);
        self.year(ui, options);
        self.other_sheets(ui, options);
        ui.add_space(space::SMALL);
        let is_done = ui.horizontal_wrapped(|ui| self.buttons(ui, view)).inner;
        match is_done {
            true => Answer::Close,
            false if table.inner || *options != before => Answer::ReadAgain,
            false => Answer::None,
        }
    }

    /// Whether the suggestions can stand: nothing may count twice, and the saves say who is played.
    pub(super) fn needs_no_choice(&self) -> bool {
        let setup = &self.plan.setup;
        let is_in_doubt = |row: &Row| row.warning.is_some() || row.starting_count.is_some();
        let knows_characters = setup.characters.is_empty() || setup.characters.iter().any(|one| one.is_named);
        let has_regions = setup.characters.iter().all(|one| one.character.region.is_some());
        let has_questions = self.unsettled.is_some() || !self.plan.questions.is_empty();
        knows_characters && has_regions && !has_questions && !self.plan.rows.iter().any(is_in_doubt)
    }

    pub(super) fn has_news(&self) -> bool {
        self.plan.has_news(&self.choices)
    }

    pub(super) fn has_targets(&self) -> bool {
        !self.plan.rows.is_empty()
    }

    pub(super) fn accept(&self, view: &mut ViewContext) -> Answer {
        let tables = match LootTableStore::add(view.app.folder(), &self.import.loot_tables) {
            Ok(added) => added as u64,
            Err(error) => {
                view.show_error(format!("Not imported: {error}"));
                return Answer::Close;
            }
        };
        if let Some(Err(error)) = self.plan.remarks.columns.as_ref().map(|columns| columns.remember(view.app.folder()))
        {
            view.show_error(format!("The columns are not remembered: {error}"));
        }
        if self.plan.has_news(&self.choices) {
            let is_setting_up: bool = !self.choices.characters.is_empty()
                && self.plan.setup.linked(&self.choices) + self.plan.setup.owned > 0;
            if is_setting_up && !view.settings.was_asked_kinds && view.settings.collects == Kinds::ALL {
                view.settings.collects = Kinds::proposed(view.state);
            }
            view.app.submit(Action::Import(Arc::clone(&self.import), self.offers.with_region(&self.choices)));
            let parts = [Some(self.plan.summary(&self.choices)), self.plan.setup.summary(&self.choices)];
            view.requests.push(Request::DescribeImport(Vec::from_iter(parts.into_iter().flatten()).join(". ")));
        } else if tables > 0 {
            view.show_info(format!("Added {}.", format::counted(tables, "loot table")));
        } else {
            view.show_info("There is nothing new in the game's saves.".to_owned());
        }
        Answer::Close
    }

    /// Only the pages that list something.
    fn pages(&mut self, ui: &mut Ui) -> Option<Page> {
        let changes = self.plan.rows.iter().filter(|row| row.has_changes).count();
        let pages = [
            (Page::Changes, "To import", changes),
            (Page::Creatures, "Other creatures", self.plan.unmatched.len()),
            (Page::Characters, "Characters", self.plan.setup.characters.len()),
            (Page::AlreadyThere, "Already there", self.plan.rows.len() - changes),
            (Page::Skipped, "Skipped", self.plan.remarks.skipped.len()),
        ];
        let pages: Vec<(Page, &str)> =
            pages.into_iter().filter(|page| page.2 > 0).map(|page| (page.0, page.1)).collect();
        let page = self.page.get_or_insert(pages.first()?.0);
        if !matches!(pages[..], [(Page::Changes, _)]) {
            ui.horizontal_wrapped(|ui| widgets::choice(ui, page, &pages));
        }
        self.page
    }

    fn changes(&mut self, ui: &mut Ui) {
        let rows: Vec<&Row> = self.plan.rows.iter().filter(|row| row.has_changes).collect();
        let (has_ticks, before) = (self.plan.has_optional_rows(), self.choices.clone());
        let colour = |row: &Row| if row.is_chosen(&before) { theme::TEXT } else { theme::MUTED };
        let table = Table::new(&rows)
            .column("Target", 170.0, |ui, row| {
                let mut is_ticked = row.is_chosen(&before);
                let tick = egui::Checkbox::without_text(&mut is_ticked);
                if has_ticks && reveal(ui.add(tick).accessible_name(format!("Import {}", row.target))).changed() {
                    set(&mut self.choices.left_out, row, !is_ticked);
                }
                cell(ui, &row.target, colour(row));
            })
            .wide()
            .column("Adds", 140.0, |ui, row| {
                let change = Label::new(egui::RichText::new(row.change()).color(colour(row))).truncate();
                let goes_to: &str = if row.is_new_target { "A new target." } else { "An existing target." };
                ui.add(change).on_hover_text(format!("{goes_to} {}", format::sentence(&row.detail)));
            });
        if is_narrow(ui) {
            return table.show(ui, "import changes");
        }
        table
            .column("To", 62.0, |ui, row| match row.is_new_target {
                true => cell(ui, "new", theme::MUTED),
                false => cell(ui, "existing", theme::LUCKY),
            })
            .column("Details", 130.0, |ui, row| cell(ui, &row.detail, theme::MUTED))
            .wide()
            .show(ui, "import changes");
    }

    fn already_there(&self, ui: &mut Ui) {
        let rows: Vec<&Row> = self.plan.rows.iter().filter(|row| !row.has_changes).collect();
        let table = Table::new(&rows).name("Target", 190.0, |row| &row.target);
        table.count("Kills", 80.0, |row| row.kills_already_there).show(ui, "import known");
    }

    /// A list rather than a table: a reason must be read whole.
    fn skipped(&self, ui: &mut Ui) {
        let remarks = &self.plan.remarks;
        egui::ScrollArea::vertical().id_salt("import skipped").auto_shrink([false, true]).show(ui, |ui| {
            for skipped in &remarks.skipped {
                let line = format::one_line(&format!("{}: {}", skipped.place, skipped.reason));
                ui.add(Label::new(format::sentence(&line)).wrap());
            }
            let unlisted = remarks.skipped_count - remarks.skipped.len() as u64;
            if unlisted > 0 {
                widgets::muted(ui, format!("and {} more", format::count(unlisted)));
            }
        });
    }

    /// Says whether a target was added, whose kills the log must now be read for.
    fn creatures(&self, ui: &mut Ui, view: &mut ViewContext) -> bool {
        let mut has_added = false;
        let mut table = Table::new(&self.plan.unmatched).name("Most killed", 120.0, |creature| &creature.name);
        if !is_narrow(ui) {
            table = table.number("Id", 60.0, |creature| creature.id.map(|id| id.to_string()));
        }
        table
            .count("Kills", 56.0, |creature| creature.kills)
            .column("", 112.0, |ui, creature| has_added |= add_creature(ui, view, creature))
            .show(ui, "import creatures");
        has_added
    }

    fn remarks(&mut self, ui: &mut Ui) {
        let chosen: Vec<&Row> = self.plan.rows.iter().filter(|row| row.is_chosen(&self.choices)).collect();
        let warned = chosen
            .iter()
            .filter_map(|row| Some(format!("{}: {}.", widgets::name(&row.target, 40), row.warning.as_ref()?)));
        let mut warnings: Vec<String> = warned.collect();
        if warnings.len() > MOST_WARNINGS_SHOWN + 1 {
            let more = warnings.split_off(MOST_WARNINGS_SHOWN).len();
            warnings.push(format!("And {more} more like these."));
        }
        for warning in warnings {
            ui.add(Label::new(RichText::new(warning).color(theme::UNLUCKY)).wrap());
        }
        for note in self.plan.remarks.notes.iter().chain(self.plan.no_attempts.iter().take(MOST_WARNINGS_SHOWN)) {
            widgets::muted(ui, note);
        }
    }

    fn year(&mut self, ui: &mut Ui, options: &mut Options) {
        let Some(year) = &mut self.year else { return };
        ui.horizontal_wrapped(|ui| {
            widgets::muted(ui, "The log has no year in it. It starts in");
            let field =
                reveal(ui.add(egui::DragValue::new(year).range(2004..=2999).speed(0.05)).accessible_name("Year"));
            if !field.has_focus() && !field.dragged() && Some(*year) != options.year.or(self.plan.remarks.guessed_year)
            {
                options.year = Some(*year);
            }
        });
    }

    fn other_sheets(&self, ui: &mut Ui, options: &mut Options) {
        for sheet in &self.plan.remarks.other_sheets {
            if widgets::button(ui, &format!("Read the sheet \"{}\" instead", widgets::name(sheet, 30))) {
                (options.sheet, options.columns) = (Some(sheet.clone()), Vec::new());
            }
        }
    }

    fn buttons(&mut self, ui: &mut Ui, view: &mut ViewContext) -> bool {
        let has_news = self.plan.has_news(&self.choices) || !self.plan.loot_tables.is_empty();
        let button = Button::new(widgets::bold("Import", size::BODY)).min_size(vec2(110.0, 32.0));
        let is_sent = {
            let is_settled = self.plan.unsettled.is_none();
            let import =
                ui.add_enabled_ui(is_settled, |ui| widgets::primary_button(ui, has_news && is_settled, button)).inner;
            import.on_hover_text("One undo takes it back").on_disabled_hover_text("Answer the question first").clicked()
        };
        if is_sent {
            self.accept(view);
        }
        let leave = Button::new(if has_news { "Cancel" } else { "Close" }).min_size(vec2(80.0, 32.0));
        let is_left = reveal(ui.add(leave)).clicked();
        let button =
            |unticks: bool| Button::new(if unticks { "Untick all" } else { "Tick all" }).min_size(vec2(90.0, 32.0));
        if self.page == Some(Page::Characters) {
            let unticks = !self.choices.characters.is_empty();
            if reveal(ui.add(button(unticks))).clicked() {
                self.choices.characters = if unticks { Vec::new() } else { self.plan.setup.characters_where(|_| true) };
            }
        } else if self.plan.has_optional_rows() && self.plan.rows.iter().filter(|row| row.has_changes).count() > 1 {
            let unticks = self.choices.left_out.is_empty();
            if reveal(ui.add(button(unticks))).clicked() {
                self.choices.left_out = self.plan.rows.iter().filter(|_| unticks).map(Row::key).collect();
            }
        }
        is_left || is_sent
    }
}
