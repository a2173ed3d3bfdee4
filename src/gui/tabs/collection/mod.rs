//! The Collection tab: totals, filters, and a card for every item.

mod card;
mod details;
mod grid;

use std::collections::HashSet;
use std::sync::Arc;

use egui::{Align, Button, Layout, Popup, PopupCloseBehavior, RichText, Ui};

use self::grid::Grid;
use crate::catalogue::{Kind, Kinds, SourceKind};
use crate::gui::dialogs::with_head_start;
use crate::gui::widgets::Figure;
use crate::gui::{Derived, ViewContext, WindowAction, size, space, theme, widgets};
use crate::report::collection::{
    self, Card, CardId, Category, Collection, Filter, Grouping, SOURCE_KINDS, Showing, Status,
};
use crate::text::format;
use crate::time::Time;

const SHOWINGS: [(Showing, &str); 4] = [
    (Showing::All, "All"),
    (Showing::Missing, "Missing"),
    (Showing::Hunted, "Hunting"),
    (Showing::Collected, "Collected"),
];
const GROUPINGS: [(Grouping, &str); 4] = [
    (Grouping::Expansion, "By expansion"),
    (Grouping::Place, "By place"),
    (Grouping::Source, "By source"),
    (Grouping::Name, "By name"),
];
/// What the filters beside the search field need.
const CHIPS_WIDTH: f32 = 900.0;
/// Below this the search field has a line of its own, and the totals are smaller.
const NARROW: f32 = 560.0;

#[derive(Default)]
pub(in crate::gui) struct CollectionTab {
    pub wants_focus: bool,
    /// The player has asked for the catalogue, or has a use for it. Until then the tab has only their own items.
    pub shows_catalogue: bool,
    search: String,
    /// `None` until the catalogue is first shown.
    category: Option<Category>,
    /// A search looks through all kinds, until one is chosen for it.
    searched_category: Option<Category>,
    collects: Kinds,
    showing: Showing,
    source: Option<SourceKind>,
    grouping: Grouping,
    /// `Some` while the player selects many.
    selected: Option<HashSet<CardId>>,
    collection: Derived<(), Collection>,
    grid: Option<Grid>,
}

impl CollectionTab {
    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        let collection: Arc<Collection> =
            self.collection.get(ui, view, (), |state, (), _| (Collection::new(state), Time::LAST));
        self.shows_catalogue |= view.state.has_use_for_characters() || collection.cards.iter().any(is_from_the_game);
        if self.shows_catalogue {
            self.collects = view.settings.collects;
            self.category = self.category.filter(|category| category.is_among(self.collects));
            self.searched_category = self.searched_category.filter(|category| category.is_among(self.collects));
            self.category.get_or_insert_with(|| collection.first_category(self.collects));
        } else if collection.count(Category::Own, Showing::All) == 0 {
            return widgets::full_card(ui, |ui| self.nothing_yet(ui, view));
        }
        let noun: &str = if self.shows_catalogue { self.filter().category.noun() } else { "items" };

        let room = ui.available_size();
        // A low window has no room for both the totals and the cards.
        if room.y >= 400.0 {
            let largest = if room.x < NARROW || room.y < 520.0 { size::FIGURE } else { size::HUGE };
            widgets::card(ui, |ui| totals(ui, &collection, self.filter().category, noun, largest));
        }
        widgets::full_card(ui, |ui| {
            self.filters(ui, view, &collection);
            let (filter, columns) = (self.filter(), grid::columns(ui.available_width()));
            let cached = self.grid.take();
            let is_new_filter = cached.as_ref().is_none_or(|grid| grid.filter != filter);
            let cached = cached
                .filter(|grid| !is_new_filter && grid.columns == columns && Arc::ptr_eq(&grid.collection, &collection));
            let grid = cached.unwrap_or_else(|| Grid::new(&collection, view, filter, columns));
            self.selection_bar(ui, view, &collection, &grid);
            if grid.cards().next().is_none() {
                ui.add_space(space::GAP);
                widgets::muted(ui, why_empty(&grid.filter, noun));
            } else {
                grid.show(ui, view, self.selected.as_mut(), is_new_filter);
            }
            self.grid = Some(grid);
        });
    }

    fn nothing_yet(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        widgets::heading(ui, "Your collection");
        widgets::muted(ui, "Every item that you hunt gets a card here, which lights up once you have it.");
        ui.add_space(space::GAP);
        widgets::row(ui, |ui| {
            if widgets::primary_button(ui, true, Button::new(widgets::bold("Start a hunt…", size::NAME))).clicked() {
                view.act(WindowAction::NewTarget);
            }
            self.catalogue_link(ui);
        });
    }

    fn catalogue_link(&mut self, ui: &mut Ui) {
        let text = RichText::new("Browse the World of Warcraft catalogue").font(theme::small()).color(theme::BRASS);
        if widgets::link(ui, text).clicked() {
            (self.shows_catalogue, self.category) = (true, Some(Category::Of(Kind::Mount)));
            self.showing = Showing::All;
            ui.ctx().request_repaint();
        }
    }

    fn filter(&self) -> Filter {
        let category: Option<Category> = if !self.shows_catalogue {
            Some(Category::Own)
        } else if self.search.trim().is_empty() {
            self.category
        } else {
            self.searched_category
        };
        let Self { showing, source, grouping, collects, .. } = *self;
        Filter {
            search: self.search.clone(),
            category: category.unwrap_or(Category::All),
            showing,
            source,
            grouping,
            collects,
        }
    }

    fn filters(&mut self, ui: &mut Ui, view: &mut ViewContext, collection: &Collection) {
        let width = ui.available_width();
        widgets::row(ui, |ui| {
            ui.spacing_mut().item_spacing.x = space::ROW;
            let field_width = if width < NARROW { width } else { (width - CHIPS_WIDTH).clamp(170.0, 320.0) };
            let search = widgets::search_field(
                ui,
                &mut self.search,
                "Item, boss or place",
                "Search the collection",
                field_width,
            );
            if std::mem::take(&mut self.wants_focus) {
                search.request_focus();
            }
            if !self.shows_catalogue {
                widgets::choice(ui, &mut self.showing, &SHOWINGS);
                return self.catalogue_link(ui);
            }
            self.categories(ui, collection);
            if width < NARROW {
                widgets::chip_menu(ui, "Show", &mut self.showing, &SHOWINGS);
            } else {
                widgets::choice(ui, &mut self.showing, &SHOWINGS);
            }
            self.menus(ui, view);
        });
        ui.add_space(space::TIGHT);
    }

    fn categories(&mut self, ui: &mut Ui, collection: &Collection) {
        let kinds = [(Kind::Mount, "Mounts"), (Kind::Pet, "Pets"), (Kind::Toy, "Toys")];
        let mut options = kinds.map(|(kind, label)| (Category::Of(kind), label)).to_vec();
        options.retain(|(category, _)| category.is_among(self.collects));
        let mut category = self.filter().category;
        if category == Category::Own || collection.count(Category::Own, Showing::All) > 0 {
            options.push((Category::Own, "Other"));
        }
        let is_chosen = widgets::choice(ui, &mut category, &options);
        if self.search.trim().is_empty() {
            (self.category, self.searched_category) = (Some(category), None);
        } else if is_chosen {
            (self.category, self.searched_category) = (Some(category), Some(category));
        }
    }

    fn menus(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        let sources = [(None, "Any source")].into_iter().chain(SOURCE_KINDS.map(|(kind, name)| (Some(kind), name)));
        widgets::chip_menu(ui, "Source", &mut self.source, &Vec::from_iter(sources));
        widgets::chip_menu(ui, "Group", &mut self.grouping, &GROUPINGS);
        let button = widgets::chip_button(ui, "I collect…").on_hover_text("Leave mounts, pets or toys out everywhere");
        Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            view.settings.was_asked_kinds |= widgets::kind_switches(ui, &mut view.settings.collects);
        });
        let select = widgets::chip(ui, self.selected.is_some(), "Select");
        if select.on_hover_text("Track many items at once, or mark them as owned").clicked() {
            self.selected = self.selected.is_none().then(HashSet::new);
        }
    }

    fn selection_bar(&mut self, ui: &mut Ui, view: &mut ViewContext, collection: &Collection, grid: &Grid) {
        let Some(selected) = &mut self.selected else { return };
        let cards: Vec<&Card> = collection.cards.iter().filter(|card| selected.contains(&card.id)).collect();
        let count = |is_counted: fn(Status) -> bool| cards.iter().filter(|card| is_counted(card.status)).count();
        let [untracked, missing] =
            [count(|status| status == Status::Untracked), count(|status| status != Status::Collected)];
        let command = widgets::row(ui, |ui| {
            theme::use_small_controls(ui);
            ui.label(widgets::bold(format!("{} selected", cards.len()), size::NAME));
            if widgets::chip_button(ui, "Select all shown").clicked() {
                selected.extend(grid.cards().map(|index| collection.cards[index].id));
            }
            let tracks =
                widgets::primary_button(ui, untracked > 0, Button::new(format!("Track {untracked}"))).clicked();
            let mut mark = |count: usize, label: &str| {
                widgets::reveal(ui.add_enabled(count > 0, Button::new(format!("Mark {count} as {label}")))).clicked()
            };
            match (tracks, mark(missing, "owned"), cards.len() > missing && mark(cards.len() - missing, "not owned")) {
                (true, ..) => Some(with_head_start(view.state, collection::track(view.state, &cards))),
                (_, false, false) => None,
                (_, is_owned, _) => Some(collection::own(view.state, &cards, is_owned)),
            }
        });
        if let Some(command) = command {
            view.submit(command);
            self.selected = None;
        }
    }
}

fn is_from_the_game(card: &Card) -> bool {
    card.kind().is_some() && card.status != Status::Untracked
}

fn why_empty(filter: &Filter, noun: &str) -> String {
    if !filter.search.trim().is_empty() || filter.source.is_some() {
        if filter.collects != Kinds::ALL {
            return format!("No {noun} match among the kinds that you collect. \"I collect\" has the others.");
        }
        return format!("No {noun} match. To hunt something that isn't listed, start a new hunt on the Farm tab.");
    }
    match filter.showing {
        Showing::Hunted if filter.category == Category::Own => format!("You aren't hunting any {noun}."),
        Showing::Hunted => format!("You aren't hunting any {noun} yet. Choose Missing, and track some."),
        Showing::Missing => format!("You have all the {noun}."),
        Showing::All | Showing::Collected => format!("You have no {noun} yet."),
    }
}

fn totals(ui: &mut Ui, collection: &Collection, category: Category, noun: &str, largest: f32) {
    let count = |showing: Showing| format::count(collection.count(category, showing));
    let tally = collection.tally;
    let drops = if tally.drops == 1 { "drop in all, vs expected" } else { "drops in all, vs expected" };
    let figures = [
        Figure::new(count(Showing::Collected), format!("{noun} collected"))
            .suffix(format!("of {}", count(Showing::All))),
        Figure::new(count(Showing::Hunted), "being hunted"),
        Figure::new(format::count(tally.drops), drops).suffix(format!("vs {}", format::significant(tally.expected, 3))),
        match tally.luck() {
            Some((verdict, caption)) => Figure::verdict(verdict, caption),
            None => Figure::new("–", "no luck to judge yet").colour(theme::MUTED),
        },
    ];
    widgets::figures(ui, &figures, largest);
    if let Some(doubt) = collection.doubt_about_luck() {
        let text = RichText::new(doubt).font(theme::small()).color(theme::MUTED);
        ui.with_layout(Layout::top_down(Align::Max), |ui| ui.label(text));
    }
}
