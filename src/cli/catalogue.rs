use clap::Args;
use serde::Serialize;

use super::{Console, Failure};
use crate::catalogue::{self, Entry, Hunts, Kind, difficulty};
use crate::journal::Difficulty;
use crate::odds::{DropRule, Rate, describe};
use crate::report::collection::{entrance, wowhead_link};
use crate::text::format;

#[derive(Args)]
pub(super) struct Catalogue {
    /// Words of an item's name, its mount's, its boss or its place [default: every item]
    text: Vec<String>,
}

#[derive(Serialize)]
struct Document {
    items: Vec<Row>,
}

/// One source of one item.
#[derive(Serialize)]
struct Row {
    name: &'static str,
    item_id: u32,
    kind: Kind,
    source: &'static str,
    place: &'static str,
    rate: Option<Rate>,
    lockout: &'static str,
    tracked: bool,
    owned: bool,
    rate_is_guess: bool,
    difficulties: &'static [Difficulty],
    holiday: Option<&'static str>,
    mount_name: Option<&'static str>,
    requires: Option<&'static str>,
    entrance: Option<String>,
    link: String,
}

impl Catalogue {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        let app = console.open_readable()?.app;
        let ledger = app.ledger();
        let hunts = Hunts::new(ledger.state());
        let text = self.text.join(" ");
        let items = catalogue::search(&text).into_iter().map(|entry| Row::new(entry, &hunts));
        let document = Document { items: items.collect() };
        console.print(&document, || match &document.items[..] {
            [] => {
                vec![format!("The catalogue has nothing for \"{text}\". `lootluck add` with a --rate tracks anything.")]
            }
            [only] => {
                [Some(only.line()), only.entrance.clone(), Some(only.link.clone()), Some(catalogue::CREDIT.to_owned())]
                    .into_iter()
                    .flatten()
                    .collect()
            }
            rows => rows.iter().map(Row::line).chain([catalogue::CREDIT.to_owned()]).collect(),
        })
    }
}

impl Row {
    fn new(entry: &'static Entry, hunts: &Hunts) -> Self {
        Self {
            name: &entry.item_name,
            item_id: entry.item_id,
            kind: entry.kind,
            source: &entry.source_name,
            place: &entry.place,
            rate: entry.rate(),
            lockout: entry.lockout_word(),
            tracked: !hunts.of(entry.item_id).is_empty(),
            owned: hunts.is_owned(entry.item_id),
            rate_is_guess: entry.rate_is_guess,
            difficulties: &entry.difficulties,
            holiday: entry.holiday.as_deref(),
            mount_name: entry.mount_name.as_deref(),
            requires: entry.requires.as_deref(),
            entrance: entrance(entry),
            link: wowhead_link(entry.item_id),
        }
    }

    fn line(&self) -> String {
        let kind = format!("{:?}", self.kind).to_lowercase();
        let rate = describe::rule(self.rate.map(DropRule::fixed));
        let details = [
            Some(format!("{}, {}", format::sentence(self.source), self.place)),
            Some(format!("{rate} ({})", if self.rate_is_guess { "a guess" } else { "estimate" })),
            (self.lockout != "none").then(|| self.lockout.to_owned()),
            (!self.difficulties.is_empty()).then(|| difficulty::names(self.difficulties)),
            self.holiday.map(str::to_owned),
            self.requires.map(|requires| format!("requires: {requires}")),
            if self.owned { Some("owned".to_owned()) } else { self.tracked.then(|| "tracked".to_owned()) },
        ];
        format!("{} ({kind}): {}", self.name, details.into_iter().flatten().collect::<Vec<String>>().join(" · "))
    }
}
