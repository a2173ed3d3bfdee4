//! The desktop's side of global keys.

use std::collections::HashMap;

use global_hotkey::hotkey::HotKey;

use super::binding::Grab;
use super::router::{Outcome, Router};
use crate::app::HotkeyAction;

pub(in crate::gui) trait Keyboard {
    /// Asks for these keys in place of the last. The router is told the answer, now or later, and the presses.
    fn ask_for(&mut self, grabs: &[Grab], router: &Router);
    /// Whether the player may be asked about each new key.
    fn asks_the_player(&self) -> bool;
}

/// A system that lets a program take keys for itself.
pub(in crate::gui) trait Grabber {
    /// Has the system's presses delivered to this router.
    fn route_to(&mut self, router: Router);
    /// On an error, some of the keys may be grabbed.
    fn grab(&mut self, keys: &[HotKey]) -> Result<(), String>;
    fn release(&mut self, keys: &[HotKey]);
}

pub(in crate::gui) struct Grabbing<G> {
    grabber: G,
    held: Vec<HotKey>,
}

impl<G> Grabbing<G> {
    pub(in crate::gui) fn new(grabber: G) -> Self {
        Self { grabber, held: Vec::new() }
    }
}

impl<G: Grabber> Keyboard for Grabbing<G> {
    fn ask_for(&mut self, grabs: &[Grab], router: &Router) {
        self.grabber.route_to(router.clone());
        // A key that stays is left alone. Were it grabbed anew while it is down, it would count again.
        let unwanted: Vec<HotKey> = self.held.extract_if(.., |key| grabs.iter().all(|grab| grab.key != *key)).collect();
        if !unwanted.is_empty() {
            self.grabber.release(&unwanted);
        }
        let mut new: Vec<HotKey> = grabs.iter().map(|grab| grab.key).filter(|key| !self.held.contains(key)).collect();
        let mut outcomes = HashMap::new();
        // On X11 each call takes 50 ms, so the keys go one by one only to find which is at fault.
        if !new.is_empty() && self.grabber.grab(&new).is_err() {
            self.grabber.release(&new);
            // Many desktops have a chord of the kill key, such as Alt+F7, and none of the other keys.
            let is_a_chord = |key: &HotKey| {
                grabs.iter().any(|grab| grab.key == *key && grab.is_spare && grab.hotkey == HotkeyAction::Kill)
            };
            let others: Vec<HotKey> = new.iter().copied().filter(|key| !is_a_chord(key)).collect();
            if self.grabber.grab(&others).is_ok() {
                new.retain(is_a_chord);
                self.held.extend(others);
            } else {
                self.grabber.release(&others);
            }
            new.retain(|key| {
                self.grabber.grab(&[*key]).map_err(|cause| outcomes.insert(*key, Outcome::Refused(cause))).is_ok()
            });
        }
        self.held.extend(new);
        outcomes.extend(self.held.iter().map(|key| (*key, Outcome::Taken)));
        router.answer(Ok(outcomes));
    }

    fn asks_the_player(&self) -> bool {
        false
    }
}
