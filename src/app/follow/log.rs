//! Imports what the game adds to its log as it is written, while following is switched on.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use crate::app::following::{Following, SILENT_MILLIS};
use crate::app::{Action, AppHandle, Done, Reply, Settings};
use crate::import::{
    AddonFolder, Bookmarks, COMBAT_LOG_WITH_ADDON, COMBAT_LOG_WITH_OLD_ADDON, Choices, Import, LineFormat, Log,
    Monster, Player, Profile, Repeats, Tail, catalogue_npcs, format_in, wanted_npcs,
};
use crate::journal::{Event, Id};
use crate::model::{State, Target};
use crate::store::{FileError, save_json};
use crate::time::{HOUR, MINUTE, Time};

pub(super) struct Watch {
    app: AppHandle,
    replies: Receiver<Reply>,
    /// The imports that have no reply yet, as when the disk is full.
    unanswered: usize,
    tail: Option<Tail>,
    player: Option<Player>,
    /// Who has made a kill since following began.
    killers: Vec<Player>,
    /// Why kills were no attempt, and when the log told of them. The newest is last.
    no_attempts: Vec<(Time, String)>,
    /// The last hour's batches, oldest first.
    batches: Vec<Batch>,
    bookmarked: Time,
    /// The log that grew last.
    pub newest: Option<PathBuf>,
    pub status: Following,
}

struct Batch {
    told: Time,
    first_kill: Time,
    started: Vec<u32>,
}

impl Watch {
    pub(super) fn new(app: &AppHandle) -> Self {
        let (app, replies) = app.with_replies();
        let (killers, no_attempts) = Default::default();
        Self {
            app,
            replies,
            unanswered: 0,
            tail: None,
            player: None,
            killers,
            no_attempts,
            batches: Vec::new(),
            bookmarked: Time::FIRST,
            newest: None,
            status: Following::default(),
        }
    }

    fn start_over(&mut self, status: Following) {
        (self.tail, self.player, self.status) = (None, None, status);
        self.killers.clear();
        self.no_attempts.clear();
        self.batches.clear();
    }

    /// Returns whether there is more to read at once.
    pub(super) fn poll(&mut self) -> bool {
        let Some(folder) = self.app.settings().followed_logs else {
            // Kills made while it is off must not count later. If the file can't go now, the next poll tries again.
            let _ = fs::remove_file(self.app.folder().bookmarks());
            self.start_over(Following::default());
            return false;
        };
        if self.tail.as_ref().is_none_or(|tail| tail.bookmarks.folder != folder) {
            self.start_over(Following { is_on: true, ..Following::default() });
            self.open(&folder);
        }
        let format: &LineFormat = self.look_at_the_addon(&folder);
        (self.status.how_to_start, self.status.advice) = (format.how_to_start, format.advice);
        if self.keep_to_one_profile(&folder) {
            return self.poll();
        }
        let Some(tail) = &mut self.tail else { return false };
        let mut wanted = wanted_npcs(self.app.ledger().state());
        if self.app.settings().starts_hunts() {
            wanted.extend(catalogue_npcs());
        }
        let news = tail.poll(&wanted, self.app.now());
        self.newest = news.logs.last().map(|log| log.path.clone());
        let is_gone = !folder.parent().is_some_and(Path::is_dir);
        (self.status.log, self.status.grew) = news.logs.last().map(|log| (log.name.clone(), log.grew)).unzip();
        self.status.trouble = news.trouble.map(|error| error.to_string());
        if is_gone {
            self.status.trouble = Some(format!("the folder {} is not there", folder.display()));
        }
        let has_kills = news.imports.iter().any(|(_, import)| import.has_kills());
        // The bookmarks also tell the drop key that the log is growing.
        let has_grown: bool = !news.imports.is_empty() && self.app.now().since(self.bookmarked) > MINUTE;
        news.imports.into_iter().for_each(|(file, import)| self.take(file, import));
        if has_kills || has_grown || self.unanswered > 0 {
            self.save_bookmarks();
        }
        let is_silent = {
            let settings = self.app.settings();
            is_logging_by_hand(self.app.ledger().state(), &settings, &news.logs, self.app.now())
        };
        self.status.silent = is_silent.then_some(format.why_silent);
        self.no_attempts.retain(|(told, _)| self.app.now().since(*told) < HOUR);
        self.status.no_attempts = self.no_attempts.iter().rev().map(|(_, reason)| reason.clone()).collect();
        self.batches.retain(|batch| self.app.now().since(batch.told) < HOUR);
        self.status.told_since = self.batches.iter().map(|batch| batch.first_kill).min();
        self.status.started = self.batches.iter().rev().flat_map(|batch| batch.started.clone()).collect();
        self.look_up_players();
        news.is_behind
    }

    /// What to tell the player depends on whether the addon is there to switch the log on.
    fn look_at_the_addon(&mut self, logs: &Path) -> &'static LineFormat {
        let settings: Settings = self.app.settings();
        let addon: Option<AddonFolder> = settings.followed_game().map(AddonFolder::of).filter(AddonFolder::is_there);
        self.status.has_an_old_addon = addon.as_ref().is_some_and(AddonFolder::is_older_than_the_game);
        match addon {
            Some(_) if self.status.has_an_old_addon => &COMBAT_LOG_WITH_OLD_ADDON,
            Some(_) => &COMBAT_LOG_WITH_ADDON,
            None => format_in(logs),
        }
    }

    /// An alt's drop must not end the main's streak. Returns whether the followed folder has changed.
    fn keep_to_one_profile(&mut self, folder: &Path) -> bool {
        let Some((tail, profile)) = self.tail.as_mut().zip(Profile::all_in(folder).into_iter().next()) else {
            return false;
        };
        *tail = Tail::new(tail.bookmarks.within(&profile.path));
        let before: Settings = self.app.settings();
        self.app.update_settings(&before, Settings { followed_logs: Some(profile.path), ..before.clone() });
        self.save_bookmarks();
        true
    }

    /// At each poll, since the player may add a character at any moment.
    fn look_up_players(&mut self) {
        let ledger = self.app.ledger();
        let state = ledger.state();
        self.status.playing = self.player.as_ref().map(|player| {
            player.known(state).map_or_else(|| player.character.name.clone(), |known| known.label().to_owned())
        });
        let playing = self.player.iter().filter(|player| !self.killers.contains(player));
        let unknown = self.killers.iter().chain(playing).filter(|player| player.known(state).is_none());
        self.status.unknown_players =
            unknown.filter(|_| state.has_use_for_characters()).map(|player| player.character.clone()).collect();
    }

    /// Goes on from the stored bookmarks, so that kills made while the window was closed count too.
    fn open(&mut self, folder: &Path) {
        // The targets must have loaded before their creatures are looked for.
        self.app.settle();
        let file: PathBuf = self.app.folder().bookmarks();
        // Starting at the logs' ends would skip kills, so the next poll tries again.
        if file.exists()
            && let Err(error) = fs::read(&file)
        {
            self.status.trouble = Some(FileError::on("read", &file)(error).to_string());
            return;
        }
        let stored: Option<Bookmarks> = Bookmarks::load(&file, folder);
        match stored.map_or_else(|| Bookmarks::at_the_ends(folder), Ok) {
            Ok(bookmarks) => self.tail = Some(Tail::new(bookmarks)),
            Err(error) => self.status.trouble = Some(error.to_string()),
        }
        self.save_bookmarks();
    }

    /// Plans it first: a batch with nothing new would be refused, with the failure sound.
    fn take(&mut self, file: PathBuf, import: Import) {
        let settings: Settings = self.app.settings();
        let ledger = self.app.ledger();
        let mut choices = Choices::default();
        if settings.starts_hunts() {
            choices.new_hunts = import.unhunted_items(ledger.state(), settings.collects);
        }
        let player = import.player(ledger.state());
        let plan = import.plan_batch(&ledger, &choices, self.app.now()).unwrap_or_default();
        // A target that is not there yet is one that this batch starts.
        let killed_last = plan.killed_last().filter(|id| ledger.state().target(*id).ok().is_none_or(Target::is_open));
        for killer in import.killers(ledger.state()) {
            self.killers.extend((!self.killers.contains(&killer)).then_some(killer));
        }
        drop(ledger);
        self.switch_to(player.as_ref().map(|player| player.id), killed_last);
        self.status.fight = import.fight;
        self.player = player.or(self.player.take());
        plan.no_attempts.iter().for_each(|reason| self.tell(reason.clone()));
        if import.has_kills() {
            let named = plan.unmatched.iter().find(|creature| creature.id.is_none());
            self.status.untracked = named.map(|creature| Monster { name: creature.name.clone(), file });
        }
        if plan.killed_last().is_some() {
            self.status.counted += plan.kill_records();
            self.unanswered += 1;
            let (told, started) = (self.app.now(), choices.new_hunts.clone());
            self.batches.push(Batch { told, first_kill: import.first_kill().unwrap_or(told), started });
            self.app.submit(Action::Import(Arc::new(import), choices));
        }
    }

    fn tell(&mut self, reason: String) {
        self.no_attempts.retain(|(_, earlier)| *earlier != reason);
        self.no_attempts.push((self.app.now(), reason));
    }

    /// Only the saved state says which of the log's kills were known already.
    fn take_reply(&mut self, reply: Reply) {
        self.unanswered -= 1;
        let Ok(Done::Saved(receipt)) = reply else { return };
        let app = self.app.clone();
        let ledger = app.ledger();
        let saved = ledger.history().lines().iter().rfind(|line| line.id == receipt.transaction);
        let targets: BTreeSet<Id> = saved.into_iter().flat_map(|line| &line.events).filter_map(Event::target).collect();
        for target in targets.into_iter().filter_map(|id| ledger.state().target(id).ok()) {
            let repeats = Repeats::of(ledger.state(), target, receipt.transaction);
            self.status.logged_by_hand += repeats.logged_by_hand;
            for (_, reason) in repeats.second_kills {
                self.status.counted = self.status.counted.saturating_sub(1);
                self.tell(format!("{} was killed, but {reason}.", target.name()));
            }
        }
    }

    /// A route or a plan moves on by itself as its targets are killed.
    fn switch_to(&self, character: Option<Id>, target: Option<Id>) {
        let before: Settings = self.app.settings();
        let mut settings = before.clone();
        settings.current_character = character.or(before.current_character);
        if let Some(target) = target.filter(|_| before.hunt_follows_log && before.itinerary.is_none()) {
            settings.activate(target, before.active_item);
        }
        if settings != before {
            self.app.update_settings(&before, settings);
            self.app.tell_of_change();
        }
    }

    /// Only once the kills before them are on disk. Old bookmarks are safe: no kill counts twice.
    pub(super) fn save_bookmarks(&mut self) {
        self.app.settle();
        while let Ok(reply) = self.replies.try_recv() {
            self.take_reply(reply);
        }
        let Some(tail) = &self.tail else { return };
        self.bookmarked = self.app.now();
        if self.unanswered == 0
            && let Err(error) = save_json(&self.app.folder().bookmarks(), &tail.bookmarks)
        {
            self.status.trouble = Some(error.to_string());
        }
    }
}

/// Whether a key has lately counted a kill that a log should have, long after any last grew.
fn is_logging_by_hand(state: &State, settings: &Settings, logs: &[Log], now: Time) -> bool {
    let since = logs.last().map_or(Time::FIRST, |log| log.grew.plus(SILENT_MILLIS)).max(now.plus(-HOUR));
    let is_counted =
        |target: &Target| logs.iter().any(|log| log.counts(target)) || logs.is_empty() && settings.follows(target);
    let is_keyed = |target: &Target| target.kills_between(since, now).any(|(_, kill)| kill.witness.is_the_player());
    state.targets().iter().any(|target| is_keyed(target) && is_counted(target))
}
