//! Runs, laps, the kill key's way through them, and the plan.

use super::*;
use crate::app::Settings;
use crate::catalogue;
use crate::report::plan::{Plan, Wishes};
use crate::testing::assert_close;

fn route(desk: &mut Desk, targets: &[Id], minutes: Option<u32>) {
    desk.run(Command::SetRoute { replacing: None, name: "Route".to_owned(), targets: targets.to_vec(), minutes });
}

fn six_rares() -> (Desk, Vec<Id>) {
    let mut desk = Desk::new("desktop");
    let rares: Vec<Id> = (0..6).map(|number| desk.add(hunt(&format!("Rare {number}"), "1/50"))).collect();
    route(&mut desk, &rares, None);
    (desk, rares)
}

/// Two bosses with three items, in 25 minutes, for Main and Alt.
fn raid() -> (Desk, [Id; 2], [Id; 2]) {
    let mut desk = Desk::new("desktop");
    let bosses = ["First", "Last"].map(|name| desk.add(weekly(name)));
    desk.add(NewHunt { item: Some("Third".to_owned()), ..weekly("Last") });
    route(&mut desk, &bosses, Some(25));
    let characters = ["Main", "Alt"].map(|name| {
        desk.run(character(name, Region::Us));
        desk.state().character_named(name).unwrap().id()
    });
    (desk, bosses, characters)
}

/// Logs what the kill key would, four minutes after the last.
fn press(desk: &mut Desk, itinerary: &Itinerary) -> Option<String> {
    let step = itinerary.next(desk.state(), None, |_| true, desk.now)?;
    let who = step.character.map_or(Who::Unnamed, |character| Who::Character(character.id()));
    let told = format!("{} {}", step.target.name(), step.character.map_or("", Character::label));
    desk.run(Command::Kill {
        target: step.target.id(),
        count: 1,
        at: None,
        who,
        difficulty: step.difficulty,
        force: false,
    });
    desk.now = desk.now.plus(4 * MINUTE);
    Some(told.trim().to_owned())
}

fn wishes(hours: f64, playing: Option<Id>) -> Wishes {
    Wishes { hours, playing, ..Wishes::default() }
}

#[test]
fn three_laps_of_six_rares_are_one_session_whose_pace_projects_each_of_them() {
    let (mut desk, rares) = six_rares();
    let itinerary = Itinerary::of_route(&desk.state().routes()[0], at(0));
    let pressed: Vec<String> = (0..18).filter_map(|_| press(&mut desk, &itinerary)).collect();
    assert_eq!(pressed, (0..18).map(|kill| format!("Rare {}", kill % 6)).collect::<Vec<_>>());
    let route = &desk.state().routes()[0];
    assert_eq!((route.kills, route.sessions.len(), route.farm_millis()), (18, 1, 68 * MINUTE));
    assert_eq!((desk.target(rares[0]).laps_per_hour, desk.state().farm_millis()), (Some(2.5), 68 * MINUTE));
    assert_close(Plan::new(desk.state(), &wishes(2.0, None), desk.now).chance.get(), 1.0 - 0.98_f64.powi(30), 1e-12);
    assert_eq!(desk.state(), desk.restarted().state());
}

#[test]
fn an_undo_steps_back_and_a_skipped_rare_comes_round_again() {
    let (mut desk, _) = six_rares();
    let mut itinerary = Itinerary::of_route(&desk.state().routes()[0], at(0));
    (0..2).for_each(|_| drop(press(&mut desk, &itinerary)));
    desk.run(Command::Undo);
    assert_eq!(itinerary.last_killed(desk.state()).unwrap().name(), "Rare 0");
    let step = itinerary.next(desk.state(), None, |_| true, desk.now).unwrap();
    itinerary.skip(desk.state(), step, desk.now.plus(-1));
    let pressed: Vec<String> = (0..6).filter_map(|_| press(&mut desk, &itinerary)).collect();
    assert_eq!(pressed, [2, 3, 4, 5, 0, 1].map(|number| format!("Rare {number}")));
}

#[test]
fn an_ended_session_takes_in_no_further_gap_on_its_target_or_its_route() {
    let (mut desk, rares) = six_rares();
    for (seconds, rare) in [(0, 0), (100, 0), (130, 1)] {
        desk.run_at(seconds, kill(rares[rare], 1));
    }
    desk.run_at(140, Command::End { target: rares[1], at: None });
    assert!(desk.target(rares[0]).live_session(at(141)).is_none());
    assert!(matches!(desk.attempt(Command::End { target: rares[1], at: None }), Err(Refusal::NoSession(_))));
    desk.run_at(200, kill(rares[0], 1));
    let (route, first) = (&desk.state().routes()[0], desk.target(rares[0]));
    assert_eq!(
        [(route.sessions.len(), route.farm_millis()), (first.sessions.len(), first.farm_millis)],
        [(2, 130_000), (2, 100_000)]
    );
}

#[test]
fn a_run_kills_what_is_left_and_is_taken_back_whole() {
    let (mut desk, bosses, [main, _]) = raid();
    let run = Command::Run {
        name: "Route".to_owned(),
        targets: bosses.to_vec(),
        at: None,
        who: Who::Character(main),
        difficulty: None,
    };
    desk.run(Command::Kill {
        target: bosses[0],
        count: 1,
        at: None,
        who: Who::Character(main),
        difficulty: None,
        force: false,
    });
    desk.run(run.clone());
    assert_eq!(bosses.map(|id| desk.target(id).kills), [1, 1]);
    assert!(matches!(desk.attempt(run), Err(Refusal::NothingToRun { .. })));
    desk.run(Command::Unlock { name: "Route".to_owned(), targets: bosses.to_vec(), at: None, character: Some(main) });
    assert_eq!(bosses.map(|id| desk.target(id).kills), [0, 0]);
}

#[test]
fn the_plan_spends_a_runs_time_once_and_the_kill_key_walks_through_it() {
    let (mut desk, bosses, [main, alt]) = raid();
    let plan = Plan::new(desk.state(), &wishes(0.5, Some(alt)), at(0));
    assert_close(plan.chance.get(), 1.0 - 0.99_f64.powi(3), 1e-12);
    assert_eq!((plan.stops[0].character().unwrap().label(), &*plan.stops[0].detail()), ("Alt", "25 min"));
    desk.run(Command::Kill {
        target: bosses[0],
        count: 1,
        at: None,
        who: Who::Character(main),
        difficulty: None,
        force: false,
    });
    desk.now = at(60);
    let itinerary = Plan::new(desk.state(), &wishes(2.0, None), desk.now).itinerary(desk.now);
    let pressed: Vec<String> = std::iter::from_fn(|| press(&mut desk, &itinerary)).take(9).collect();
    assert_eq!(pressed, ["Last Main", "First Alt", "Last Alt"]);
}

#[test]
fn the_kill_key_passes_over_a_holidays_target_while_it_is_out_of_season() {
    let mut desk = Desk::new("desktop");
    let brewer = desk.add(NewHunt { holiday: Some("Brewfest".to_owned()), ..hunt("Brewer", "1/50") });
    let fox = desk.add(hunt("Fox", "1/50"));
    route(&mut desk, &[brewer, fox], None);
    let itinerary = Some(Itinerary::of_route(&desk.state().routes()[0], at(0)));
    let settings = Settings { itinerary, ..Settings::default() };
    let next = |date: &str| {
        let now = crate::time::local::parse(date).unwrap();
        settings.next_step(desk.state(), now).map(|step| step.target.id())
    };
    assert_eq!([next("2026-03-04T12:00:00Z"), next("2026-09-25T12:00:00Z")], [Some(fox), Some(brewer)]);
}

#[test]
fn the_kill_key_keeps_to_a_route_that_is_edited_or_renamed_on_the_way() {
    let (mut desk, rares) = six_rares();
    let itinerary = Itinerary::of_route(&desk.state().routes()[0], at(0));
    press(&mut desk, &itinerary);
    let targets = vec![rares[0], rares[4], rares[2]];
    desk.run(Command::SetRoute {
        replacing: Some("Route".to_owned()),
        name: "Loop".to_owned(),
        targets,
        minutes: None,
    });
    let pressed: Vec<String> = (0..3).filter_map(|_| press(&mut desk, &itinerary)).collect();
    assert_eq!(pressed, ["Rare 4", "Rare 2", "Rare 0"]);
}

#[test]
fn a_kill_is_one_chance_at_an_item_of_which_each_faction_has_its_own() {
    let mut desk = Desk::new("desktop");
    let mammoth = |faction| catalogue::item_named(&format!("Grand Black War Mammoth ({faction})")).unwrap()[0].item_id;
    desk.run(catalogue::track(desk.state(), &["Alliance", "Horde"].map(mammoth)));
    assert_close(Plan::new(desk.state(), &wishes(1.0, None), desk.now).chance.get(), 1.0 - 0.99_f64.powi(4), 1e-12);
}
