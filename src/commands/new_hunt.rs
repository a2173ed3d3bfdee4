//! All that can be said of a hunt before it is added.

use crate::journal::{Difficulty, Faction, Id, ItemSpec, Lockout, RouteStop, TargetSpec, Unit};
use crate::odds::DropRule;

/// A new target with its first item, or a further item for the target of that boss or name. Those with one
/// `catalogue_id` make one hunt with several targets.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct NewHunt {
    pub target: String,
    /// The target's name if `None`.
    pub item: Option<String>,
    pub rule: Option<DropRule>,
    pub kills: u64,
    pub idle_seconds: Option<u32>,
    pub npcs: Vec<u32>,
    pub lockout: Option<Lockout>,
    pub encounters: Vec<u32>,
    pub aliases: Vec<String>,
    pub place: Option<String>,
    pub boss: Option<String>,
    pub holiday: Option<String>,
    pub unit: Unit,
    pub route: Option<RouteStop>,
    pub catalogue_id: Option<u32>,
    pub edition: u32,
    pub level: Option<u8>,
    /// The item's, like all that follows.
    pub difficulties: Vec<Difficulty>,
    pub faction: Option<Faction>,
    pub class: Option<String>,
    pub once_per_account: bool,
}

impl NewHunt {
    /// All that it says of its item.
    pub(super) fn item_spec(&self, id: Id, target: Id, name: String) -> ItemSpec {
        ItemSpec {
            catalogue_id: self.catalogue_id,
            difficulties: self.difficulties.clone(),
            faction: self.faction,
            class: self.class.clone(),
            once_per_account: self.once_per_account,
            edition: self.edition,
            ..ItemSpec::new(id, target, name, self.rule)
        }
    }

    /// All that it says of its target.
    pub(crate) fn target_spec(&self, id: Id, name: String) -> TargetSpec {
        let Self {
            kills: start,
            idle_seconds,
            npcs,
            lockout,
            encounters,
            aliases,
            place,
            boss,
            holiday,
            route,
            unit,
            ..
        } = self.clone();
        TargetSpec {
            start,
            idle_seconds,
            npcs,
            lockout,
            encounters,
            aliases,
            place,
            boss,
            holiday,
            unit,
            route,
            level: self.level,
            edition: self.edition,
            ..TargetSpec::new(id, name)
        }
    }
}
