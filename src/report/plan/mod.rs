//! Tonight: an evening that can be played, with the best chance of a drop.

mod choices;
mod ranking;
mod stop;
mod wishes;

pub(crate) use ranking::{Hunt, ranking};
pub(crate) use stop::Stop;
pub(crate) use wishes::Wishes;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use self::choices::Choices;
use super::lengths::Lengths;
use super::season::Holiday;
use crate::catalogue::{self, Place};
use crate::journal::Id;
use crate::model::{Character, Itinerary, Leg, State};
use crate::odds::Chance;
use crate::time::Time;

/// A month, which is more than anyone plans as one evening.
pub(crate) const MAX_HOURS: f64 = 720.0;

pub(crate) struct Plan<'a> {
    /// In the order to play them.
    pub stops: Vec<Stop<'a>>,
    /// Of at least one drop from those stops.
    pub chance: Chance,
}

impl<'a> Plan<'a> {
    pub(crate) fn new(state: &'a State, wishes: &Wishes, now: Time) -> Self {
        let lengths: Lengths = Lengths::learn(state, now);
        let choices: Vec<Stop> = Choices { state, wishes, lengths: &lengths, now, first: wishes.playing }.all();
        let mut stops: Vec<Stop> = share_out(choices, wishes.hours).iter().flat_map(Stop::by_character).collect();
        put_in_order(&mut stops, state, wishes.playing, now);
        Self::of_stops(stops)
    }

    /// What is left of a plan that is being followed.
    pub(crate) fn rest_of(itinerary: &Itinerary, state: &'a State, wishes: &Wishes, now: Time) -> Self {
        let lengths: Lengths = Lengths::learn(state, now);
        let mut legs: Vec<Leg> = itinerary.legs_left(state, now);
        legs.sort_by_key(|leg| !leg.is_for(wishes.playing.and_then(|id| state.character(id))));
        let mut stops: Vec<Stop> = Vec::new();
        for leg in &legs {
            let first: Option<Id> =
                legs.iter().find(|first| first.targets == leg.targets).and_then(|first| first.character);
            stops.extend(Choices { state, wishes, lengths: &lengths, now, first }.of_leg(leg));
        }
        Self::of_stops(stops)
    }

    fn of_stops(stops: Vec<Stop<'a>>) -> Self {
        Self { chance: stops.iter().fold(Chance::NONE, |chance, stop| chance.or(stop.chance)), stops }
    }

    pub(crate) fn hours(&self) -> f64 {
        self.stops.iter().map(|stop| stop.hours).sum()
    }

    /// Those that its stops belong to, each once.
    pub(crate) fn holidays(&self, now: Time) -> Vec<Holiday<'a>> {
        let mut holidays: Vec<Holiday> = Vec::new();
        for holiday in self.stops.iter().filter_map(|stop| stop.holiday(now)) {
            if holidays.iter().all(|known| known.name != holiday.name) {
                holidays.push(holiday);
            }
        }
        holidays
    }

    /// For the kill key to walk through.
    pub(crate) fn itinerary(&self, now: Time) -> Itinerary {
        let leg = |stop: &Stop| Leg {
            targets: stop.targets.iter().map(|target| target.id()).collect(),
            character: stop.character().map(Character::id),
            difficulty: stop.difficulty,
            laps: Some(stop.attempts),
        };
        Itinerary::new("Tonight's plan".to_owned(), self.stops.iter().map(leg).collect(), now)
    }
}

/// Takes the choice with the best odds per hour, for as long as it lasts, then the next best. A holiday's go first.
fn share_out(mut choices: Vec<Stop<'_>>, mut hours_left: f64) -> Vec<Stop<'_>> {
    let mut stops: Vec<Stop> = Vec::new();
    let mut certain: Vec<Id> = Vec::new();
    let mut queue: BinaryHeap<(bool, u64, Reverse<usize>)> =
        choices.iter().enumerate().map(|(index, choice)| (choice.is_urgent, u64::MAX, Reverse(index))).collect();
    // Less time never makes a choice better, so only the best so far needs another look.
    while let Some((is_urgent, _, Reverse(index))) = queue.pop() {
        let choice: &mut Stop = &mut choices[index];
        choice.prizes.retain(|(_, item)| !certain.contains(&item.id()));
        choice.fit_into(hours_left);
        // Positive floats sort as their bits do.
        let rank = (is_urgent, (-choice.chance.dry().ln() / choice.hours).abs().to_bits(), Reverse(index));
        if choice.chance.get() <= 0.0 {
            continue;
        } else if queue.peek().is_some_and(|next| *next > rank) {
            queue.push(rank);
        } else {
            hours_left -= choice.hours;
            certain.extend(choice.certain_prizes());
            stops.push(choice.clone());
        }
    }
    stops
}

/// Character by character, and each one's stops in travel order. What any character can do comes last.
fn put_in_order(stops: &mut [Stop], state: &State, playing: Option<Id>, now: Time) {
    let at_a_holiday: Vec<Option<Id>> =
        stops.iter().filter(|stop| stop.is_urgent).map(|stop| stop.character().map(Character::id)).collect();
    stops.sort_by_cached_key(|stop| {
        let character: Option<&Character> = stop.character();
        let is_playing: bool = character.zip(playing).is_some_and(|(character, id)| character.has_id(id));
        let turn: Option<usize> = state.characters().position(|other| Some(other) == character);
        let has_holiday: bool = at_a_holiday.contains(&character.map(Character::id));
        (!has_holiday, !is_playing, turn.unwrap_or(usize::MAX), stop.holiday(now).is_none(), travel_order(stop))
    });
}

/// A place that the way round the world leaves out follows the nearest that it has. Unknown places come last.
fn travel_order(stop: &Stop) -> (u32, bool, Option<(&'static str, &'static str)>) {
    let Some(place) = stop.targets[0].spec.place.as_deref().and_then(catalogue::place) else {
        return (u32::MAX, true, None);
    };
    let nearest = |is_near: fn(&Place, &Place) -> bool| {
        catalogue::places().iter().filter(|other| is_near(place, other)).filter_map(|other| other.planner_order).max()
    };
    let order: Option<u32> = place
        .planner_order
        .or_else(|| nearest(|place, other| other.zone == place.zone && other.continent == place.continent))
        .or_else(|| nearest(|place, other| other.continent == place.continent));
    (order.unwrap_or(u32::MAX), place.planner_order.is_none(), Some((&place.continent, &place.zone)))
}
