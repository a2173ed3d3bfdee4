use clap::Args;
use serde::Serialize;

use super::console::Opened;
use super::{Console, Failure, names};
use crate::catalogue::{self, Linking};
use crate::commands::{Decision, Outcome};
use crate::text::format;

#[derive(Args)]
pub(super) struct Link {
    /// [default: every target]
    target: Option<String>,
    /// Show what would be linked, and change nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Serialize)]
struct Document {
    message: String,
    saved: bool,
    /// What became of the catalogue's corrections to hunts that were linked before.
    corrected: Option<String>,
    links: Vec<Linked>,
    twice: Vec<Twice>,
}

#[derive(Serialize)]
struct Linked {
    target: String,
    item: String,
    item_id: u32,
    source: &'static str,
    place: &'static str,
}

/// A hunt that stays unlinked, because `other` is the same one.
#[derive(Serialize)]
struct Twice {
    target: String,
    other: String,
}

impl Link {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        let mut opened = console.open_readable()?;
        let corrected: Option<String> = if self.target.is_none() { self.correct(&mut opened)? } else { None };
        let ledger = opened.app.ledger();
        let state = ledger.state();
        let linking = Linking::new(state, names::one_or_all(state, self.target.as_deref())?);
        let (document, command) = (Document { corrected, ..Document::new(&linking, self.dry_run) }, linking.command());
        drop(ledger);
        let print = || console.print(&document, || document.lines());
        if document.saved { opened.save(command, |_, _| print()) } else { print() }
    }

    /// Takes the catalogue's corrections, also where the player has undone them. Says what it did.
    fn correct(&self, opened: &mut Opened) -> Result<Option<String>, Failure> {
        let Some(command) = catalogue::corrections(opened.app.ledger().state(), false) else { return Ok(None) };
        let decided = opened.app.ledger().decide(&command, opened.app.now());
        let Ok(Decision { outcome: Outcome::Changed(label), .. }) = decided else { return Ok(None) };
        if self.dry_run {
            return Ok(Some(format!("Without --dry-run it starts by {label}.")));
        }
        opened.save(command, |_, _| Ok(()))?;
        Ok(Some(format!("{}.", label.replacen("correcting", "Corrected", 1))))
    }
}

impl Document {
    fn new(linking: &Linking, is_dry_run: bool) -> Self {
        let hunts = format::counted(linking.links.len() as u64, "hunt");
        let message = match (linking.links.is_empty(), is_dry_run) {
            (true, _) => "No further hunt can be linked. A hunt is found by its item's name.".to_owned(),
            (false, true) => format!("{hunts} can be linked. A dry run: nothing was changed."),
            (false, false) => format!("Linked {hunts} to the catalogue. `lootluck undo` takes it back."),
        };
        let links = linking.links.iter().map(|link| Linked {
            target: link.target.name().to_owned(),
            item: link.item.name().to_owned(),
            item_id: link.entry.item_id,
            source: &link.entry.source_name,
            place: &link.entry.place,
        });
        let twice = linking.twice.iter();
        let twice =
            twice.map(|(target, other)| Twice { target: target.name().to_owned(), other: other.name().to_owned() });
        Self {
            message,
            corrected: None,
            saved: !is_dry_run && links.len() > 0,
            links: links.collect(),
            twice: twice.collect(),
        }
    }

    fn lines(&self) -> Vec<String> {
        let mut lines: Vec<String> = Vec::from_iter(self.corrected.clone());
        for Linked { target, item, source, place, .. } in &self.links {
            let hunt = if item == target { item.clone() } else { format!("{item}, on {target}") };
            lines.push(format!("{hunt}: {source}, {place}"));
        }
        for Twice { target, other } in &self.twice {
            lines.push(format!(
                "{target} and {other} hunt the same item. `lootluck merge \"{target}\" --into \"{other}\"` adds them up."
            ));
        }
        lines.extend((!self.links.is_empty()).then(|| catalogue::CREDIT.to_owned()));
        lines.push(self.message.clone());
        lines
    }
}
