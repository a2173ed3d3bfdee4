//! Where a target and its hunts stood as each of its sessions ended.

use super::item::Item;
use super::state::State;
use super::streak::Standing;
use super::target::Target;
use crate::time::Time;

pub(crate) struct SessionEnd<'a> {
    pub total_kills: u64,
    /// The first hunt that was open.
    pub hunt: Option<(&'a Item, Standing)>,
}

impl State {
    /// One for each of the target's sessions.
    pub(crate) fn session_ends<'a>(&self, target: &'a Target) -> Vec<SessionEnd<'a>> {
        let mut stretches: Vec<(Time, Time)> = Vec::new();
        for (index, session) in target.sessions.iter().enumerate() {
            // A session stays open after its last kill, and a correction in that time belongs to it.
            let closed: Time = session.ended.unwrap_or(session.end.plus(target.idle_millis()));
            let before_next: Time = target.sessions.get(index + 1).map_or(Time::LAST, |next| next.start.plus(-1));
            stretches.push((session.start, closed.min(before_next).max(session.end)));
        }
        let played: Vec<(Time, Time)> = target.sessions.iter().map(|session| (session.start, session.end)).collect();
        let times: Vec<Time> = stretches.iter().map(|(_, closed)| *closed).collect();
        let mut ends: Vec<SessionEnd> = Vec::new();
        for total_kills in target.totals_at(&times) {
            ends.push(SessionEnd { total_kills, hunt: None });
        }
        for item in &target.items {
            // As in the present total, a counter can know of more kills than were logged.
            let has_counter: bool = item.read.is_some() && item.links.len() == 1;
            if !has_counter && ends.iter().all(|end| end.hunt.is_some()) {
                continue;
            }
            // The next boss's kill, a minute later, is no part of this one's session.
            let stretches: &[(Time, Time)] = if item.links.len() > 1 { &played } else { &stretches };
            for (end, standing) in ends.iter_mut().zip(self.standings(target, item, stretches)) {
                if has_counter {
                    end.total_kills = end.total_kills.max(standing.kills);
                }
                if end.hunt.is_none() && standing.is_open {
                    end.hunt = Some((item, standing));
                }
            }
        }
        ends
    }
}
