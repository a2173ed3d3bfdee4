use clap::Args;
use serde::Serialize;

use super::{Console, Failure};
use crate::report::{format, local};

#[derive(Args)]
pub(super) struct Doctor {
    /// Add back to the journal whatever only the backups have. Removes nothing
    #[arg(long)]
    restore: bool,
    /// Stop warning of the damage that is there now. The damaged lines are kept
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
        let (tracker, settings) = (&mut opened.tracker, &mut opened.settings);
        let restored = if self.restore { tracker.restore()? } else { 0 };
        if self.dismiss {
            // Other commands read one backup at most, so what they find missing can be less.
            tracker.dismiss_damage(settings);
        }
        let restorable = tracker.compare_with_backups();
        if self.dismiss {
            tracker.dismiss_damage(settings);
            tracker.save_settings(settings)?;
        }

        let backups = tracker.backups();
        let findings = tracker.damage(settings).into_iter().map(|damage| Finding {
            file: damage.file.display().to_string(),
            line: damage.line,
            message: damage.to_string(),
            dismissible: damage.is_dismissible(),
        });
        let document = Document {
            folder: tracker.folder().root().display().to_string(),
            actions: tracker.book().history().lines().len(),
            backups: backups.iter().map(|backup| backup.made.rfc3339()).collect(),
            restored,
            restorable,
            damage: findings.collect(),
        };
        let newest = backups.last().map(|backup| format!(", the newest from {}", local::date_and_time(backup.made)));
        console.print(&document, || self.lines(&document, &newest.unwrap_or_default()))
    }

    fn lines(&self, document: &Document, newest_backup: &str) -> Vec<String> {
        let actions = |count: usize| format::counted(count as u64, "action");
        let backups = format::counted(document.backups.len() as u64, "backup");
        let mut lines = vec![format!("{}: {}; {backups}{newest_backup}.", document.folder, actions(document.actions))];
        lines.extend(self.restore.then(|| format!("Restored {}.", actions(document.restored))));
        lines.extend(document.damage.iter().map(|finding| finding.message.clone()));
        lines.push(match (document.restorable, document.damage.len()) {
            (0, 0) => "No damage to report.".to_owned(),
            (_, 1..) if !document.damage.iter().any(|finding| finding.dismissible) => {
                "Check the disk and that file's permissions, or move the file away and run `lootluck doctor --restore`."
                    .to_owned()
            }
            (0, _) => "The backups have nothing to add. `lootluck doctor --dismiss` ends the warnings.".to_owned(),
            (restorable, _) => format!("`lootluck doctor --restore` brings back {}.", actions(restorable)),
        });
        lines
    }
}
