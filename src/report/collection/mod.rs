//! The collection: every item of the catalogue and the player's own, with how each stands.

mod card;
mod directions;
#[cfg(test)]
mod tests;

pub(crate) use card::{Card, CardId, Status, stated_rate};
pub(crate) use directions::{entrance, short_directions, source_facts, wowhead_link};

use rustc_hash::FxHashMap;

use super::overall::Tally;
use crate::catalogue::{self, Hunts, Kind, Kinds, SourceKind};
use crate::commands::Command;
use crate::journal::loose_key;
use crate::model::State;
use crate::odds::Luck;
use crate::text::format;

/// Each kind of source, as its filter and its heading call it.
pub(crate) const SOURCE_KINDS: [(SourceKind, &str); 9] = [
    (SourceKind::Raid, "Raids"),
    (SourceKind::Dungeon, "Dungeons"),
    (SourceKind::WorldBoss, "World bosses"),
    (SourceKind::Rare, "Rares"),
    (SourceKind::Mobs, "Mobs"),
    (SourceKind::Zone, "Whole zones"),
    (SourceKind::Container, "Containers"),
    (SourceKind::Fishing, "Fishing"),
    (SourceKind::Other, "Other sources"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Category {
    All,
    Of(Kind),
    /// What the catalogue lacks, such as another game's items.
    Own,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Showing {
    #[default]
    All,
    /// Hunted or not.
    Missing,
    Hunted,
    Collected,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Grouping {
    #[default]
    Expansion,
    Place,
    Source,
    Name,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Filter {
    pub search: String,
    pub category: Category,
    pub showing: Showing,
    pub source: Option<SourceKind>,
    pub grouping: Grouping,
    pub collects: Kinds,
}

pub(crate) struct Group {
    /// `Cataclysm · 2 of 8`. The counts take in the cards that [`Showing`] hides.
    pub heading: String,
    /// Places in [`Collection::cards`].
    pub cards: Vec<usize>,
}

pub(crate) struct Collection {
    pub cards: Vec<Card>,
    /// Over every hunt.
    pub tally: Tally,
    /// The items that are owned with no drop on record.
    unrecorded: u64,
}

impl Category {
    fn has(self, card: &Card) -> bool {
        self == Self::All || self == card.kind().map_or(Self::Own, Self::Of)
    }

    pub(crate) fn is_among(self, kinds: Kinds) -> bool {
        if let Self::Of(kind) = self { kinds.has(kind) } else { true }
    }

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::All => "items",
            Self::Of(Kind::Mount) => "mounts",
            Self::Of(Kind::Pet) => "pets",
            Self::Of(Kind::Toy) => "toys",
            Self::Own => "other items",
        }
    }
}

impl Showing {
    fn has(self, card: &Card) -> bool {
        match self {
            Self::All => true,
            Self::Missing => card.status != Status::Collected,
            Self::Hunted => card.status == Status::Hunted,
            Self::Collected => card.status == Status::Collected,
        }
    }
}

impl Collection {
    pub(crate) fn new(state: &State) -> Self {
        let hunts = Hunts::new(state);
        let mut cards: Vec<Card> = Vec::new();
        for sources in catalogue::items() {
            let id = sources[0].item_id;
            cards.push(Card::new(CardId::Catalogue(id), sources, hunts.of(id), hunts.is_owned(id)));
        }
        for target in state.targets() {
            // A later version's catalogue may have an item that this one lacks.
            let own = target
                .items
                .iter()
                .filter(|item| Hunts::item_id(item).is_none_or(|id| catalogue::sources_of(id).is_empty()));
            cards
                .extend(own.map(|item| Card::new(CardId::Own(item.id()), &[], &[(target, item)], item.spec.collected)));
        }
        let has_no_drop = |card: &&Card| card.hunts(state).all(|(_, item)| item.drops.is_empty());
        let unrecorded =
            cards.iter().filter(|card| card.status == Status::Collected).filter(has_no_drop).count() as u64;
        Self { cards, tally: Tally::of_state(state), unrecorded }
    }

    /// A save keeps the streaks that are still dry, and often not those that ended in a drop.
    pub(crate) fn doubt_about_luck(&self) -> Option<String> {
        self.tally.luck().filter(|(verdict, _)| verdict.luck == Luck::Unlucky && self.unrecorded > 0)?;
        let items = format::counted(self.unrecorded, "item");
        Some(format!("You own {items} with no drop on record, so your luck may be better than this."))
    }

    pub(crate) fn count(&self, category: Category, showing: Showing) -> u64 {
        self.cards.iter().filter(|card| category.has(card) && showing.has(card)).count() as u64
    }

    /// The first kind that the player collects and has any of, else their own items, else the first that they collect.
    pub(crate) fn first_category(&self, collects: Kinds) -> Category {
        let is_used =
            |category: &Category| self.cards.iter().any(|card| category.has(card) && card.status != Status::Untracked);
        let all = [Category::Of(Kind::Mount), Category::Of(Kind::Pet), Category::Of(Kind::Toy), Category::Own];
        let mut shown = all.into_iter().filter(|category| category.is_among(collects));
        shown.clone().find(is_used).or(shown.next()).unwrap_or(Category::Own)
    }

    pub(crate) fn groups(&self, state: &State, filter: &Filter) -> Vec<Group> {
        let mut found = self.search(state, &filter.search);
        found.retain(|index| {
            let card = &self.cards[*index];
            let has_source = |kind: SourceKind| card.sources.iter().any(|entry| entry.source_kind == kind);
            filter.category.has(card)
                && card.kind().is_none_or(|kind| filter.collects.has(kind))
                && filter.source.filter(|_| filter.category != Category::Own).is_none_or(has_source)
        });
        // A search keeps its best matches first.
        let is_searching = !filter.search.trim().is_empty();
        if filter.grouping == Grouping::Name && !is_searching {
            found.sort_by_cached_key(|index| loose_key(self.cards[*index].name(state)));
        }
        let mut groups: Vec<(&str, Vec<usize>)> = Vec::new();
        let mut places: FxHashMap<&str, usize> = FxHashMap::default();
        for index in found {
            let title = if is_searching { "Found" } else { title(&self.cards[index], state, filter) };
            let place = *places.entry(title).or_insert(groups.len());
            groups.extend((place == groups.len()).then(|| (title, Vec::new())));
            groups[place].1.push(index);
        }
        match filter.grouping {
            Grouping::Expansion => groups.sort_by_cached_key(|(title, _)| {
                catalogue::entries().iter().position(|entry| entry.expansion == *title).unwrap_or(usize::MAX)
            }),
            Grouping::Source => {
                groups.sort_by_key(|(title, _)| SOURCE_KINDS.iter().position(|(_, name)| name == title))
            }
            Grouping::Place | Grouping::Name => groups.sort(),
        }
        let shown = |(title, mut cards): (&str, Vec<usize>)| {
            let collected = cards.iter().filter(|index| self.cards[**index].status == Status::Collected).count();
            let heading = format!("{title} · {collected} of {}", cards.len());
            cards.retain(|index| filter.showing.has(&self.cards[*index]));
            (!cards.is_empty()).then_some(Group { heading, cards })
        };
        groups.into_iter().filter_map(shown).collect()
    }

    /// What the catalogue finds, then the cards that have every word in the player's own names for them.
    fn search(&self, state: &State, typed: &str) -> Vec<usize> {
        let typed_key = loose_key(typed);
        if typed_key.is_empty() {
            return (0..self.cards.len()).collect();
        }
        let mut left: FxHashMap<CardId, usize> = self.cards.iter().map(|card| card.id).zip(0..).collect();
        let entries = catalogue::search(typed).into_iter();
        let mut found: Vec<usize> =
            entries.filter_map(|entry| left.remove(&CardId::Catalogue(entry.item_id))).collect();
        let is_named = |card: &&Card| {
            card.hunts(state).any(|(target, item)| {
                let names = loose_key(
                    &[item.name(), target.name(), target.spec.place.as_deref().unwrap_or_default()].join(" "),
                );
                typed_key.split(' ').all(|word| names.contains(word))
            })
        };
        found.extend(self.cards.iter().filter(is_named).filter_map(|card| left.remove(&card.id)));
        found
    }
}

fn title<'a>(card: &Card, state: &'a State, filter: &Filter) -> &'a str {
    let own_place = || card.hunts(state).find_map(|(target, _)| target.spec.place.as_deref());
    match (card.sources.first(), filter.grouping) {
        (_, Grouping::Name) => "A to Z",
        (entry, Grouping::Place) => {
            let place = own_place().or(entry.map(|entry| entry.place.as_str()));
            place.filter(|place| !place.is_empty()).unwrap_or("Various places")
        }
        (None, _) => "Your own items",
        (Some(entry), Grouping::Expansion) => &entry.expansion,
        (Some(entry), Grouping::Source) => {
            let kind = filter.source.unwrap_or(entry.source_kind);
            SOURCE_KINDS.iter().find(|(other, _)| *other == kind).map_or("", |(_, name)| name)
        }
    }
}

/// Starts a hunt for each of these that has none, and is not owned.
pub(crate) fn track(state: &State, cards: &[&Card]) -> Command {
    let untracked = cards.iter().filter(|card| card.status == Status::Untracked);
    catalogue::track(state, &Vec::from_iter(untracked.map(|card| card.sources[0].item_id)))
}

pub(crate) fn own(state: &State, cards: &[&Card], is_owned: bool) -> Command {
    let changed: Vec<&&Card> = cards.iter().filter(|card| (card.status == Status::Collected) != is_owned).collect();
    let what = match changed[..] {
        [only] => only.name(state).to_owned(),
        _ => format::counted(changed.len() as u64, "item"),
    };
    let catalogue_ids = changed.iter().filter_map(|card| Some(card.sources.first()?.item_id)).collect();
    Command::Own { what, catalogue_ids, hunts: changed.iter().flat_map(|card| card.hunts.clone()).collect(), is_owned }
}
