//! What the overlay and the stream page draw: a snapshot in few words, with the next step and any new drop.

use serde::Serialize;

use super::look::ItemLook;
use super::snapshot::Snapshot;
use super::streak::{Verdict, ended_hunt};
use super::timer::SessionTimer;
use super::trophy::{Trophy, dotted};
use crate::catalogue::{Class, difficulty};
use crate::model::{Character, Item, State, Step, Target};
use crate::odds::describe;
use crate::text::format;
use crate::time::Time;

/// How long a new drop stays on show, whatever is killed meanwhile.
pub(crate) const TOAST_MILLIS: i64 = 15_000;

/// What the keys act on at one moment.
pub(crate) struct Playing<'a> {
    pub target: &'a Target,
    pub item: &'a Item,
    pub character: Option<&'a Character>,
    /// The name of the route or plan, and its next step unless it is done.
    pub itinerary: Option<(&'a str, Option<Step<'a>>)>,
    /// Whether the window asks about a press.
    pub has_a_question: bool,
    /// Whether a log brings a target's kills.
    pub is_followed: &'a dyn Fn(&Target) -> bool,
}

/// What is serialised does not tick with the clock, so the stream page is written only when something happens.
#[derive(Serialize)]
pub(crate) struct OverlayContent {
    #[serde(skip)]
    pub hunt: Snapshot,
    item: String,
    pub count: String,
    /// `kills`
    pub unit: String,
    /// `30.2%`
    pub chance: String,
    verdict: Option<Verdict>,
    /// Of the drop, while one is shown.
    verdict_word: Option<&'static str>,
    /// `median in 10.2 h`, until the median is reached.
    pub outlook: Option<String>,
    /// How far the bar is filled, and where the median is on it.
    bar: Option<[f64; 2]>,
    pub session: Option<LiveSession>,
    /// `5 left`, for a boss with a lockout.
    pub attempts: Option<String>,
    /// `Next: Baradin Fox`, or that the window has a question.
    pub step: Option<String>,
    pub character: Option<CharacterName>,
    /// Drawn in place of the streak.
    pub trophy: Option<Trophy>,
    /// When its drop was logged, while that is new.
    pub dropped_at: Option<Time>,
}

#[derive(Serialize)]
pub(crate) struct LiveSession {
    start: Time,
    /// When it goes idle unless another kill comes.
    cutoff: Time,
    /// `327/h`, or until there is a pace, `3 kills`.
    pub pace: String,
    #[serde(skip)]
    pub timer: SessionTimer,
}

#[derive(Serialize)]
pub(crate) struct CharacterName {
    pub name: String,
    pub colour: Option<[u8; 3]>,
}

impl OverlayContent {
    pub(crate) fn new(state: &State, playing: &Playing, now: Time) -> Self {
        let Playing { target, item, itinerary, .. } = *playing;
        let hunt = Snapshot::new(state, target, item, now);
        let step = itinerary.and_then(|(_, step)| step);
        let next = itinerary.map(|(name, step)| step.map_or_else(|| format!("{name} is done"), step_text));
        let new_drop = new_drop(state, playing, now);
        let dropped_at = new_drop.as_ref().map(|(at, _)| *at);
        // An old drop must not hide the next step's streak.
        let last_drop = ended_hunt(item).filter(|_| step.is_none());
        let last_drop = last_drop.map(|drop| Trophy::new(target, item, drop, (playing.is_followed)(target)));
        let trophy = new_drop.map(|(_, trophy)| trophy).or(last_drop);
        Self {
            item: hunt.item.clone(),
            count: format::count(hunt.streak),
            unit: hunt.unit.word(hunt.streak).to_owned(),
            chance: match hunt.chance {
                Some(chance) => describe::chance(chance),
                None if hunt.is_collected => "· owned".to_owned(),
                None => "rate unknown".to_owned(),
            },
            verdict: hunt.verdict,
            verdict_word: trophy.as_ref().map_or(hunt.verdict, |trophy| trophy.verdict).map(Verdict::word),
            outlook: outlook(&hunt, item),
            bar: hunt.chance.zip(hunt.median_chance).map(|(chance, median)| [chance.get(), median]),
            session: live_session(state, target, now),
            attempts: hunt.lockout.as_ref().map(|lockout| format!("{} left", lockout.attempts_left)),
            step: match state.unnamed_drops().last() {
                Some(_) => Some("Drop saved: say in the window which item".to_owned()),
                None if playing.has_a_question => Some(dotted([Some("Question in the window".to_owned()), next])),
                None => next,
            },
            character: step.and_then(|step| step.character).or(playing.character).map(|character| CharacterName {
                name: character.label().to_owned(),
                colour: character.spec.class.as_deref().and_then(Class::named).map(|class| class.colour),
            }),
            trophy,
            dropped_at,
            hunt,
        }
    }

    /// Of the item on show.
    pub(crate) fn look(&self) -> &ItemLook {
        self.trophy.as_ref().map_or(&self.hunt.look, |trophy| &trophy.look)
    }

    /// The same in one line, for a screen reader.
    pub(crate) fn spoken(&self) -> String {
        let standing = match &self.trophy {
            Some(trophy) => format!("{}, {}", trophy.item, trophy.story),
            None => format!("{}, {}", self.item, self.hunt.headline),
        };
        dotted([Some(standing), self.step.clone(), self.character.as_ref().map(|character| character.name.clone())])
    }
}

/// Of any target, since on a route the kill key has moved on.
fn new_drop(state: &State, playing: &Playing, now: Time) -> Option<(Time, Trophy)> {
    let recent = state.targets().iter().flat_map(|target| {
        let markers = target.markers().rev().map_while(|(event, marker)| Some((marker.time()?, event)));
        let markers =
            markers.skip_while(move |(at, _)| *at > now).take_while(move |(at, _)| now.since(*at) < TOAST_MILLIS);
        markers.filter_map(move |(at, event)| {
            let (item, drop) = target.drops().find(|(_, drop)| drop.event == Some(event))?;
            Some((at, target, item, drop))
        })
    });
    let (at, target, item, drop) = recent.min_by_key(|(at, ..)| now.since(*at))?;
    Some((at, Trophy::new(target, item, drop, (playing.is_followed)(target))))
}

fn outlook(hunt: &Snapshot, item: &Item) -> Option<String> {
    let median = item.curve()?.median();
    (!hunt.is_collected).then(|| match hunt.hours {
        _ if hunt.streak >= median => hunt.milestone.short.clone(),
        Some(hours) => format!("median in {}", format::hours(hours.to_median_left)),
        None => format!("median at {}", format::count(median)),
    })
}

fn live_session(state: &State, target: &Target, now: Time) -> Option<LiveSession> {
    let (session, idle_millis) = match state.route_of(target) {
        Some(route) => (route.running_session(now)?, route.idle_millis()),
        None => (target.running_session(now)?, target.idle_millis()),
    };
    Some(LiveSession {
        start: session.start,
        cutoff: session.end.plus(idle_millis),
        pace: match session.pace().per_hour() {
            Some(pace) => format!("{}/h", format::significant(pace, 2)),
            None => target.spec.unit.counted(session.kills),
        },
        timer: SessionTimer::live(&session, idle_millis, now),
    })
}

fn step_text(step: Step) -> String {
    dotted([Some(format!("Next: {}", step.target.name())), step.difficulty.map(difficulty::name)])
}
