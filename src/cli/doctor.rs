use clap::Args;
use serde::Serialize;

use super::{Console, Failure, remarks};
use crate::app::{Action, App, Damage, Done, Fault};
use crate::commands::Command;
use crate::report::offer::Offer;
use crate::report::outcome;
use crate::text::format;
use crate::time::local;

#[derive(Args)]
pub(super) struct Doctor {
    /// Add back what only the backups have, and put back the originals of changed lines
    #[arg(long)]
    restore: bool,
    /// Accept these offers about what may be counted twice [default: all that are not dismissed]
    #[arg(long, value_name = "NUMBER", num_args = 0..)]
    accept: Option<Vec<usize>>,
    /// Stop warning of the damage and the offers that are there now. Damaged lines are kept, and so are your own edits
    #[arg(long)]
    dismiss: bool,
}

#[derive(Serialize)]
struct Document {
    folder: String,
    actions: usize,
    backups: Vec<String>,
    restored: usize,
    restorable: usize,
    damage: Vec<Finding>,
    copies: Vec<String>,
    ignored: Vec<String>,
    accepted: usize,
    offers: Vec<Offer>,
}

#[derive(Serialize)]
struct Finding {
    file: String,
    line: Option<u64>,
    message: String,
    dismissible: bool,
}

impl Doctor {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        let mut opened = console.open_quietly();
        let app = &mut opened.app;
        let before = app.settings();
        let restored = match self.restore.then(|| app.submit(Action::Restore)).transpose()? {
            Some(Done::Restored(restored)) => Some(restored),
            _ => None,
        };
        let restored_lines = restored.as_ref().map_or(0, |restored| restored.transactions);
        let accepted = self.accept.as_deref().map(|numbers| accept(app, numbers)).transpose()?;
        let accepted_count = accepted.as_ref().map_or(0, |(count, _)| *count);
        if restored_lines + accepted_count > 0 {
            app.back_up();
        }
        // A restore has just read every backup, and left nothing out.
        let mut restorable = if self.restore { 0 } else { app.store.compare_with_backups(&before) };
        if self.dismiss {
            app.submit(Action::DismissDamage)?;
            let open: Vec<String> =
                Offer::open(app.ledger().state(), &before.dismissed).map(|offer| offer.key).collect();
            app.change_settings(|settings| settings.dismissed.extend(open))?;
            // An edit that was kept is no longer something to restore.
            if restorable > 0 {
                let after = app.settings();
                restorable = app.store.compare_with_backups(&after);
            }
        } else if app.settings() != before {
            app.store.save_settings(&app.settings())?;
        }
        app.store.try_writing();
        let (backups, damage) = (app.store.backups(), app.damage());
        let findings = damage.iter().map(|damage| Finding {
            file: damage.file.display().to_string(),
            line: damage.line.map(|line| line.number),
            message: damage.to_string(),
            dismissible: damage.is_dismissible(),
        });
        let (copies, ignored) = app.store.other_files();
        let root = app.store.folder().root();
        let document = Document {
            folder: root.display().to_string(),
            actions: app.ledger().history().lines().len(),
            backups: backups.iter().map(|backup| backup.made.rfc3339()).collect(),
            restored: restored_lines,
            restorable,
            damage: findings.collect(),
            copies,
            ignored,
            accepted: accepted_count,
            offers: Offer::all(app.ledger().state(), &app.settings().dismissed),
        };
        console.print(&document, || {
            let newest =
                backups.last().map(|backup| format!(", the newest begun {}", local::date_and_time(backup.made)));
            let counts = [(document.actions, "action"), (backups.len(), "backup")];
            let counts = counts.map(|(count, noun)| format::counted(count as u64, noun)).join("; ");
            let contents =
                if root.exists() { counts + &newest.unwrap_or_default() } else { "there is no such folder yet".into() };
            let mut lines = vec![format!("{}: {contents}.", document.folder)];
            lines.extend(restored.map(|restored| restored.message));
            lines.extend(accepted.map(|(_, message)| message));
            for name in &document.copies {
                lines.push(format!("journal/{name} is a copy. Its actions count, each once. Leave it there."));
            }
            for name in &document.ignored {
                lines.push(format!("journal/{name} is not read. If it holds history, end its name in .jsonl."));
            }
            lines.extend(damage.iter().map(Damage::to_string));
            lines.push(advice(&damage, restorable).to_owned());
            lines.extend(document.offers.iter().flat_map(remarks::offer));
            lines
        })
    }
}

/// Gives how many offers it accepted, and what that did. With no numbers, it takes all that are open.
fn accept(app: &mut App, numbers: &[usize]) -> Result<(usize, String), Failure> {
    let offers = Offer::all(app.ledger().state(), &app.settings().dismissed);
    if let Some(number) = numbers.iter().find(|number| !(1..=offers.len()).contains(number)) {
        return Err(Failure::BadInput(format!("there is no offer {number}: `lootluck doctor` lists them")));
    }
    let is_chosen = |offer: &Offer| numbers.contains(&offer.number) || numbers.is_empty() && !offer.dismissed;
    let keys: Vec<String> = offers.into_iter().filter(is_chosen).map(|offer| offer.key).collect();
    let count = keys.len();
    match (count > 0).then(|| app.submit(Command::Settle(keys))).transpose()? {
        Some(Done::Saved(receipt)) => {
            let done = outcome::sentence(app.ledger().state(), receipt.transaction, &receipt.outcome);
            Ok((count, format!("{done} `lootluck undo` takes it back.")))
        }
        _ => Ok((0, "No offer is open.".to_owned())),
    }
}

/// The next step, for the most pressing of the damage.
fn advice(damage: &[Damage], restorable: usize) -> &'static str {
    let has = |is_it: fn(&Fault) -> bool| damage.iter().any(|damage| is_it(&damage.fault));
    if has(|fault| matches!(fault, Fault::NotWritten(_))) {
        "Check the disk, and the permissions there."
    } else if has(|fault| matches!(fault, Fault::Unreadable(_))) {
        "Check the disk and that file's permissions, or move the file away and run `lootluck doctor --restore`."
    } else if has(|fault| matches!(fault, Fault::UnreadSettings(_))) {
        "Check that the settings file is on this PC, and its permissions."
    } else if restorable > 0 {
        "`lootluck doctor --restore` brings back what only the backups have."
    } else if has(|fault| matches!(fault, Fault::Newer { .. })) {
        "Update lootluck on this PC."
    } else if damage.is_empty() {
        "No damage to report."
    } else {
        "The backups have nothing to add. `lootluck doctor --dismiss` ends the warnings."
    }
}
