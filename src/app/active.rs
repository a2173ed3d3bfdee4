//! Which hunt and which character are active on this PC.

use std::path::Path;

use crate::catalogue;
use crate::import::format_in;
use crate::journal::{Id, Refusal};
use crate::model::{Character, State, Step, Target};
use crate::store::settings::Settings;
use crate::time::Time;

impl Settings {
    /// What the kill key logs.
    pub(crate) fn active_target<'a>(&self, state: &'a State, now: Time) -> Option<&'a Target> {
        self.next_step(state, now).map(|step| step.target).or_else(|| self.last_killed(state, now))
    }

    /// The target that a drop is looked for on. On a route the kill key has moved on from it already.
    pub(crate) fn last_killed<'a>(&self, state: &'a State, now: Time) -> Option<&'a Target> {
        let on_the_way = self.itinerary.as_ref().and_then(|itinerary| itinerary.last_killed(state));
        on_the_way
            .or_else(|| Some(self.next_step(state, now)?.target))
            .or_else(|| state.active_target(self.active_target, |item| self.collects.wants(item)))
    }

    /// `None` unless a route or a plan is being followed, and has something left.
    pub(crate) fn next_step<'a>(&self, state: &'a State, now: Time) -> Option<Step<'a>> {
        let is_in_season = |target: &Target| catalogue::returns(target, now).is_none();
        self.itinerary.as_ref()?.next(state, self.current_character(state), is_in_season, now)
    }

    pub(crate) fn current_character<'a>(&self, state: &'a State) -> Option<&'a Character> {
        state.character(self.current_character?).filter(|character| !character.spec.deleted)
    }

    /// Leaves any route or plan.
    pub(crate) fn activate(&mut self, target: Id, item: Option<Id>) {
        (self.active_target, self.active_item, self.itinerary) = (Some(target), item, None);
    }

    /// The kill key stays on the hunt that the route or plan had come to.
    pub(crate) fn stop_following(&mut self, state: &State, now: Time) {
        self.active_target = self.active_target(state, now).map(Target::id);
        self.itinerary = None;
    }

    /// The kill key keeps to an edited route, and leaves a deleted one.
    pub(super) fn update_route(&mut self, state: &State, old: Option<&str>, new: &str, now: Time) {
        if self.itinerary.as_mut().is_some_and(|itinerary| !itinerary.update_route(state, old, new)) {
            self.stop_following(state, now);
        }
    }

    /// Whether the followed log can count this target's kills. One that has the loot goes by names, and needs no ids.
    pub(crate) fn follows(&self, target: &Target) -> bool {
        let can_count = |folder: &Path| target.is_in_logs() || format_in(folder).has_loot;
        self.followed_logs.as_deref().is_some_and(can_count) && !target.spec.archived
    }

    /// The folder of the edition of World of Warcraft that is followed.
    pub(crate) fn followed_game(&self) -> Option<&Path> {
        self.followed_logs.as_deref().filter(|logs| format_in(logs).in_home.is_none())?.parent()
    }

    /// The catalogue is the retail game's. The other editions' folders are named like `_classic_era_`.
    pub(super) fn starts_hunts(&self) -> bool {
        let edition = self.followed_game().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        self.log_starts_hunts
            && !["_classic", "_anniversary", "_forever"].iter().any(|other| edition.starts_with(other))
    }

    /// Whether a drop can be logged before the followed log brings its kill. A log with the loot brings both at once.
    pub(crate) fn log_lags_drops(&self, target: &Target) -> bool {
        self.follows(target) && self.followed_logs.as_deref().is_some_and(|folder| !format_in(folder).has_loot)
    }

    pub(super) fn switch_target(&mut self, state: &State, now: Time) -> Result<(), Refusal> {
        if let Some((step, itinerary)) = self.next_step(state, now).zip(self.itinerary.as_mut()) {
            itinerary.skip(state, step, now);
            return Ok(());
        }
        let active = self.active_target(state, now).ok_or(Refusal::NoTargets)?;
        self.activate(state.target_after(Some(active.id())).unwrap_or(active).id(), self.active_item);
        Ok(())
    }

    pub(super) fn switch_character(&mut self, state: &State) -> Result<(), Refusal> {
        let current = self.current_character(state).map(Character::id);
        let mut after = state.characters().skip_while(|character| Some(character.id()) != current).skip(1);
        self.current_character = Some(after.next().or(state.characters().next()).ok_or(Refusal::NoCharacters)?.id());
        Ok(())
    }
}
