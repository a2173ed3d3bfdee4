//! Targets that are farmed together: a raid's bosses, or a circuit of rares.

use rustc_hash::FxHashMap;

use super::session::{self, EarlierSessions, Pace, Session};
use super::target::Target;
use crate::journal::{Event, Id, Stamp, Witness, name_key};
use crate::time::Time;

/// With no length set, a run takes its longest boss's minutes, and these for each further boss.
const MINUTES_PER_FURTHER_BOSS: u32 = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Route {
    pub name: String,
    /// In their order on the route.
    pub targets: Vec<Id>,
    /// The length of a run, if the player has set it.
    pub set_minutes: Option<u32>,
    /// The set length, or one from its targets' own. `None` if no target has a lockout: then the pace tells the time.
    pub minutes: Option<u32>,
    /// Those of its sessions.
    pub kills: u64,
    pub pace: Pace,
    /// Oldest first. A state made from the cache has only the latest.
    pub sessions: Vec<Session>,
    idle_millis: i64,
    /// The indexes of `targets` in the state's list, lowest first.
    pub(super) indexes: Vec<usize>,
    pub(super) earlier: EarlierSessions,
    pub(super) last_earlier: Option<Session>,
    latest: Option<Time>,
    /// When the player pressed Start on any of its targets, if no kill has come since.
    started: Option<Time>,
}

enum Activity<'a> {
    Kills(u32),
    Mark(&'a Event),
}

impl Route {
    /// Every route that the targets name, in the order first named, with nothing counted yet.
    pub(super) fn all(targets: &[Target]) -> Vec<Self> {
        let mut routes: Vec<Self> = Vec::new();
        let mut by_name: FxHashMap<String, usize> = FxHashMap::default();

        for (index, target) in targets.iter().enumerate() {
            let Some(stop) = &target.spec.route else { continue };

            let route = *by_name.entry(name_key(&stop.name)).or_insert(routes.len());
            if route == routes.len() {
                routes.push(Self { name: stop.name.clone(), ..Self::default() });
            }
            let route = &mut routes[route];
            route.indexes.push(index);
            route.set_minutes = route.set_minutes.max(stop.minutes);
            route.idle_millis = route.idle_millis.max(target.idle_millis());
        }
        for route in &mut routes {
            let mut in_order: Vec<&Target> = route.indexes.iter().map(|index| &targets[*index]).collect();
            in_order.sort_by_key(|target| target.spec.route.as_ref().map(|stop| stop.position));
            let members = || in_order.iter().copied();
            route.targets = members().map(Target::id).collect();
            let longest = members().filter_map(|target| Some(target.spec.lockout.as_ref()?.run_minutes)).max();
            let further = members().filter(|target| target.is_open()).skip(1).count() as u32;
            route.minutes =
                longest.map(|longest| route.set_minutes.unwrap_or(longest + further * MINUTES_PER_FURTHER_BOSS));
        }
        routes
    }

    pub(crate) fn farm_millis(&self) -> i64 {
        self.pace.millis
    }

    pub(crate) fn laps_per_hour(&self) -> Option<f64> {
        self.pace.per_hour().map(|kills| kills / self.targets.len() as f64)
    }

    pub(crate) fn idle_millis(&self) -> i64 {
        self.idle_millis
    }

    pub(crate) fn live_session(&self, now: Time) -> Option<&Session> {
        session::live(&self.sessions, now, self.idle_millis)
    }

    /// Like [`live_session`](Self::live_session), but also one that was started and has no kill yet.
    pub(crate) fn running_session(&self, now: Time) -> Option<Session> {
        session::running(&self.sessions, self.started, now, self.idle_millis)
    }

    /// It has each kill from this time on. Earlier ones may be summed up.
    pub(crate) fn is_whole_from(&self, time: Time) -> bool {
        time >= self.earlier.since
    }

    pub(crate) fn last_session(&self) -> Option<&Session> {
        self.sessions.last().or(self.last_earlier.as_ref())
    }

    pub(crate) fn session_count(&self) -> usize {
        self.earlier.count + self.sessions.len()
    }

    /// Counts its sessions afresh.
    pub(super) fn recount(&mut self, targets: &[Target]) {
        let mut activity: Vec<(Time, Stamp, Activity)> = Vec::new();
        for target in self.indexes.iter().map(|index| &targets[*index]) {
            let kills = target.counted_between(self.earlier.since, Time::LAST).iter();
            let kills = kills.filter(|kill| target.record_of(kill).kill.witness != Witness::Lockout);
            activity.extend(kills.map(|kill| (kill.at, target.record_of(kill).stamp, Activity::Kills(kill.count))));
            for marker in &target.markers {
                if let Event::Start(mark) | Event::End(mark) = marker.event
                    && mark.at >= self.earlier.since
                {
                    activity.push((mark.at, marker.stamp, Activity::Mark(&marker.event)));
                }
            }
        }
        activity.sort_by_key(|(at, stamp, _)| (*at, *stamp));
        self.started = None;
        (self.kills, self.pace, self.sessions, self.latest) = (self.earlier.kills, self.earlier.pace, Vec::new(), None);
        for (at, _, activity) in activity {
            match activity {
                Activity::Kills(kills) => _ = self.count_latest(at, kills.into()),
                Activity::Mark(mark) => {
                    self.latest = Some(at);
                    session::take_mark(&mut self.sessions, &mut self.started, mark);
                }
            }
        }
    }

    /// Declines kills that are not the latest, since they need a recount.
    pub(super) fn count_latest(&mut self, at: Time, kills: u64) -> bool {
        if Some(at) < self.latest {
            return false;
        }
        self.latest = Some(at);
        self.kills += kills;
        if let Some(gap) = session::add_kills(&mut self.sessions, self.started.take(), at, kills, self.idle_millis) {
            self.pace.add(kills, gap);
        }
        true
    }
}
