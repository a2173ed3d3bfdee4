//! What `import` says that it did, for people and as JSON.

use serde::Serialize;

use super::Import;
use crate::import::{Choices, Creature, Plan, Question, Row, Skipped};
use crate::text::format;

/// More than this many skipped rows are left to `--json`.
const SKIPPED_LINES: usize = 50;

#[derive(Serialize)]
pub(super) struct Report<'a> {
    message: String,
    format: &'static str,
    pub saved: bool,
    source: Option<&'a str>,
    new: u64,
    already_there: u64,
    linked: u64,
    owned: u64,
    characters: Vec<String>,
    loot_tables: &'a [String],
    targets: Vec<&'a Row>,
    skipped_count: u64,
    skipped: &'a [Skipped],
    unmatched_creatures: &'a [Creature],
    notes: Vec<String>,
    questions: &'a [Question],
    #[serde(skip)]
    is_answered: bool,
}

impl Import {
    pub(super) fn report<'a>(&self, name: &str, plan: &'a Plan, choices: &Choices, saved: bool) -> Report<'a> {
        let mut notes = [&plan.remarks.notes[..], &plan.no_attempts].concat();
        if let Some(lowered) = plan.lowered_sentence().filter(|_| !self.corrected && !self.trimmed) {
            notes.push(format!("{lowered} They still count. If they were a mistake, use --corrected."));
        }
        notes.extend(
            plan.remarks.other_sheets.iter().map(|sheet| {
                format!("The sheet \"{sheet}\" has a table too. To read that one, use --sheet \"{sheet}\".")
            }),
        );
        notes.extend(plan.remarks.guessed_year.map(|year| {
            format!("The log names no year. By the file's date it starts in {year}; --year says otherwise.")
        }));
        if plan.remarks.earlier_kills > 0 && !self.all_histories {
            let kills: String = format::counted(plan.remarks.earlier_kills, "kill");
            notes.push(format!(
                "The kill count starts again, so only the latest history is read. --all-histories adds the {kills} before it."
            ));
        }
        let strangers = plan.setup.characters_where(|one| one.is_new && one.is_suggested);
        if plan.source.is_none() && !plan.has_no_counts() && !self.characters && !strangers.is_empty() {
            let names = Vec::from_iter(strangers.into_iter().map(|one| one.name)).join(", ");
            notes.push(format!(
                "Not among your characters: {names}. --characters adds them, and their kills go to them."
            ));
        }
        if plan.has_no_counts() && !(self.link && self.characters) {
            notes.push(
                "The file has no kills. --link marks what you own, and --characters adds its characters.".to_owned(),
            );
        }
        let ending = match (saved, self.dry_run) {
            (true, _) if !plan.has_news(choices) => "The history is unchanged",
            (true, _) => "`lootluck undo` takes the import back",
            (false, true) => "A dry run: nothing was changed",
            (false, false) => "Nothing was changed",
        };
        let (new, already_there) = plan.tally(choices);
        Report {
            message: format!("{name}, a {}. {} {ending}.", plan.format.label(), plan.sentences(choices)),
            format: plan.format.key,
            is_answered: self.overlap.is_some(),
            saved,
            source: plan.source.as_deref(),
            new,
            already_there,
            linked: plan.setup.linked(choices),
            owned: plan.setup.owned,
            characters: choices.characters.iter().map(|character| character.name.clone()).collect(),
            loot_tables: &plan.loot_tables,
            targets: plan.rows.iter().filter(|row| !choices.left_out.contains(&row.key())).collect(),
            skipped_count: plan.remarks.skipped_count,
            skipped: &plan.remarks.skipped,
            unmatched_creatures: &plan.unmatched,
            notes,
            questions: &plan.questions,
        }
    }
}

impl Report<'_> {
    pub(super) fn lines(&self, plan: &Plan, choices: &Choices) -> Vec<String> {
        let mut lines = Vec::new();
        for row in plan.rows.iter().filter(|row| row.is_chosen(choices)) {
            let verb = if row.is_new_target {
                "New"
            } else if row.is_lowered() {
                "Correct"
            } else {
                "Add to"
            };
            lines.push(format!("{verb} {}: {} ({})", row.target, row.change(), row.detail));
            lines.extend(row.warning.iter().map(|warning| format!("  {warning}")));
        }
        let listed = self.skipped.iter().take(SKIPPED_LINES);
        let unlisted = self.skipped_count - listed.len() as u64;
        lines.extend(listed.map(|skipped| format!("Skipped {}: {}", skipped.place, skipped.reason)));
        if unlisted > 0 {
            lines.push(format!("Skipped {} more.", format::count(unlisted)));
        }
        if let Some(first) = self.unmatched_creatures.first() {
            let add = if first.id.is_some() { "add --npc ID" } else { "add NAME --item ITEM" };
            lines.push(format!("Most killed, with no target (`{add}` makes one):"));
        }
        for Creature { id, name, kills } in self.unmatched_creatures {
            let id = id.map(|id| format!(" (id {id})")).unwrap_or_default();
            lines.push(format!("  {name}{id}: {}", format::counted(*kills, "kill")));
        }
        lines.extend(self.questions.iter().map(Question::to_string));
        if !self.questions.is_empty() && !self.is_answered {
            lines.push("To decide that yourself, import with --overlap same or --overlap separate (after an undo, if it was saved).".to_owned());
        }
        lines.extend(self.notes.iter().cloned().chain([self.message.clone()]));
        lines
    }
}
