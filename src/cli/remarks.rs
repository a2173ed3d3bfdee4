//! What the text output points out about a hunt, beside its figures.

use super::entry_id::EntryId;
use super::names;
use crate::app::Settings;
use crate::catalogue::{self, difficulty};
use crate::journal::{Event, Transaction};
use crate::model::{Item, State, Target, UnnamedDrop};
use crate::odds::describe;
use crate::report::offer::{Offer, drop_question};
use crate::report::streak::{StreakSummary, drop_past_pity};
use crate::text::format;
use crate::time::Time;

/// `1 in 100`, and `1 in 100, an estimate` while the rate is the catalogue's.
pub(super) fn rate(item: &Item) -> String {
    let sources = item.spec.catalogue_id.map_or(&[][..], catalogue::sources_of);
    let rate = item.rule().map(|rule| rule.rate);
    let trust = match sources.iter().find(|source| rate.is_some() && source.rate() == rate) {
        Some(source) if source.rate_is_guess => ", a guess",
        Some(_) => ", an estimate",
        None => "",
    };
    format!("{}{trust}", describe::rule(item.rule()))
}

pub(super) fn out_of_season(target: &Target, now: Time) -> Option<String> {
    let (returns, holiday) = catalogue::returns(target, now).zip(target.spec.holiday.as_ref())?;
    // A holiday's days are those of UTC, which a local date could miss by one.
    Some(format!("Out of season: {holiday} returns on {}.", returns.utc().format("%-d %b %Y")))
}

pub(super) fn only_on(item: &Item) -> Option<String> {
    let difficulties = &item.spec.difficulties;
    (!difficulties.is_empty()).then(|| format!("It drops only on {}.", difficulty::names(difficulties)))
}

/// The wanted items for which an action's kills did not count.
pub(super) fn no_attempts(state: &State, transaction: &Transaction) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for event in &transaction.events {
        let Event::Kill(kill) = event else { continue };
        let wanted = state.target(kill.target).into_iter().flat_map(Target::wanted_items);
        let missed = wanted.filter(|item| !item.spec.drops_on(kill.difficulty));
        lines.extend(missed.filter_map(|item| Some(format!("No attempt for {}. {}", item.name(), only_on(item)?))));
        let own = catalogue::doubts(state, state.target(kill.target), catalogue::Kinds::ALL, kill.at)
            .into_iter()
            .filter(|doubt| doubt.at == kill.at);
        // A wrong difficulty has its line above.
        lines.extend(own.filter(|doubt| doubt.is_counted || kill.difficulty.is_none()).map(|doubt| doubt.sentence));
    }
    lines
}

pub(super) fn offer(offer: &Offer) -> [String; 2] {
    let Offer { number, message, action, .. } = offer;
    let (mark, or_else) =
        if offer.dismissed { (", dismissed", "") } else { ("", " Or leave it: `lootluck doctor --dismiss`.") };
    [format!("Offer {number}{mark}. {message}"), format!("  {action}: `lootluck doctor --accept {number}`.{or_else}")]
}

pub(super) fn unnamed_drop(state: &State, drop: &UnnamedDrop) -> [String; 2] {
    let id = EntryId(drop.event);
    let items = drop.hunts.iter().filter_map(|(target, item)| state.target(*target).ok()?.item(*item).ok());
    let among =
        if drop.hunts.is_empty() { String::new() } else { format!(" ({})", names::some_of(items.map(Item::name))) };
    [
        drop_question(state, drop),
        format!("  `lootluck entry edit {id} --item NAME`{among}, or `lootluck entry delete {id}`."),
    ]
}

pub(super) fn pity_questions(target: &Target) -> impl Iterator<Item = String> {
    target.wanted_items().filter_map(|item| {
        if let Some((_, certain)) = drop_past_pity(item) {
            let (name, certain) = (item.name(), format::count(certain));
            return Some(format!("The last drop of {name} is past kill {certain}, where it was guaranteed. Correct it in the window, or `undo` it and use `drop --on N`."));
        }
        let certain = format::count(StreakSummary::new(item).overrun_pity()?);
        Some(format!(
            "{} was guaranteed by kill {certain}. Which kill dropped it? Say so with `drop --on N`.",
            item.name()
        ))
    })
}

/// `Playing Main. Following Circuit. The kill key logs Rare 2.`
pub(super) fn what_is_active(settings: &Settings, state: &State, now: Time) -> String {
    let step = settings.next_step(state, now);
    let playing = settings.current_character(state).map(|character| format!("Playing {}.", character.label()));
    let following = settings.itinerary.as_ref().map(|itinerary| match step {
        Some(_) => format!("Following {}.", itinerary.name),
        None => format!("{} is done.", itinerary.name),
    });
    let target = settings.active_target(state, now).filter(|_| step.is_some() || following.is_none());
    let key = target.map(|target| {
        let on = step.and_then(|step| step.difficulty).map(|id| format!(" on {}", difficulty::name(id)));
        let by = step.and_then(|step| step.character).map(|character| format!(" for {}", character.label()));
        format!("The kill key logs {}{}{}.", target.name(), on.unwrap_or_default(), by.unwrap_or_default())
    });
    let sentences: Vec<String> = [playing, following, key].into_iter().flatten().collect();
    if sentences.is_empty() { "Nothing is chosen.".to_owned() } else { sentences.join(" ") }
}
