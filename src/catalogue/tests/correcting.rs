use super::*;
use crate::catalogue::corrections::former_hunts;
use crate::commands::{Command, NewHunt, RateEdit, Who};
use crate::journal::{Difficulty, Id, ItemSpec, Lockout, Region, TargetSpec};
use crate::ledger::tests::{Desk, at, character, rule};
use crate::model::{Item, Target};

const DAY: i64 = 24 * 3600;

fn item_id(name: &str) -> u32 {
    item_named(name).unwrap()[0].item_id
}

/// A PC whose hunts are as the first edition stored them.
fn with_former(names: &[&str]) -> Desk {
    let mut desk = Desk::new("desktop");
    desk.run(Command::AddAll(names.iter().flat_map(|name| former_hunts(item_id(name))).collect()));
    desk
}

fn correct(desk: &mut Desk) {
    desk.run(corrections(desk.state(), true).unwrap());
}

fn hunt<'a>(desk: &'a Desk, name: &str) -> (&'a Target, &'a Item) {
    desk.state().linked(item_id(name)).next().unwrap()
}

fn rate(desk: &Desk, name: &str) -> f64 {
    1.0 / hunt(desk, name).1.rule().unwrap().rate.get()
}

fn kill(desk: &mut Desk, seconds: i64, name: &str, by: &str, difficulty: u16) {
    let (target, who) = (hunt(desk, name).0.id(), Who::Character(desk.state().character_named(by).unwrap().id()));
    let difficulty = Difficulty::new(difficulty);
    desk.run_at(seconds, Command::Kill { target, count: 1, at: None, who, difficulty, force: false });
}

#[test]
fn every_untouched_hunt_ends_up_as_one_that_is_added_today() {
    let ids: Vec<u32> = items().map(|sources| sources[0].item_id).collect();
    let (mut old, mut new) = (Desk::new("desktop"), Desk::new("desktop"));
    old.run(Command::AddAll(ids.iter().flat_map(|id| former_hunts(*id)).collect::<Vec<NewHunt>>()));
    correct(&mut old);
    new.run(track(new.state(), &ids));
    assert_eq!(corrections(old.state(), true), None);
    for target in new.state().targets() {
        let corrected = old.state().target_of_boss(target.spec.boss.as_deref().unwrap()).unwrap();
        let facts = |target: &Target| {
            let mut spec = TargetSpec { id: Id::of(&[]), aliases: Vec::new(), ..target.spec.clone() };
            spec.npcs.sort_unstable();
            spec.encounters.sort_unstable();
            spec
        };
        assert_eq!(facts(corrected), facts(target));
        for item in &target.items {
            let facts =
                |item: &Item| ItemSpec { target: Id::of(&[]), further: Vec::new(), start: None, ..item.spec.clone() };
            assert_eq!(facts(corrected.item(item.id()).unwrap()), facts(item));
        }
    }
}

#[test]
fn what_the_player_has_set_stays_and_one_undo_takes_back_the_rest_for_good() {
    let mut desk = with_former(&["Flametalon of Alysrazor", "Ashes of Al'ar", "Umber Nightsaber (Horde)"]);
    let own_rate = ItemSpec { rule: rule("1/80"), ..hunt(&desk, "Ashes of Al'ar").1.spec.clone() };
    desk.run(Command::EditItem(own_rate, RateEdit::Always));
    let rare: TargetSpec = hunt(&desk, "Umber Nightsaber (Horde)").0.spec.clone();
    desk.run(Command::EditTarget(TargetSpec { lockout: Some(Lockout { run_minutes: 4, ..Lockout::daily() }), ..rare }));
    correct(&mut desk);
    assert_eq!([rate(&desk, "Flametalon of Alysrazor"), rate(&desk, "Ashes of Al'ar")], [50.0, 80.0]);
    let lockout = Lockout { run_minutes: 4, ..Lockout::weekly() };
    assert_eq!(hunt(&desk, "Umber Nightsaber (Horde)").0.spec.lockout, Some(lockout));
    assert_eq!(desk.ledger.declined_edition(), None);

    desk.run(Command::Undo);
    assert_eq!(rate(&desk, "Flametalon of Alysrazor"), 100.0);
    assert_eq!(desk.ledger.declined_edition(), Some(EDITION));
    let cached = crate::ledger::Ledger::from_short(desk.ledger.pc().clone(), desk.ledger.shortened(at(0)).unwrap());
    assert_eq!(cached.declined_edition(), Some(EDITION));
}

#[test]
fn a_route_gets_the_games_order_unless_the_player_chose_another() {
    let names = ["Smoldering Egg of Millagazor", "Flametalon of Alysrazor", "Fandral's Seed Pouch"];
    let stops = |desk: &Desk| names.map(|name| hunt(desk, name).0.spec.route.as_ref().unwrap().position);
    // By encounter id it was Staghelm, Ragnaros, Alysrazor. An edit of the route numbered its bosses from 0.
    for (renumbered, positions) in [(None, [7, 3, 6]), (Some([1, 2, 0]), [7, 3, 6]), (Some([0, 2, 1]), [3, 7, 6])] {
        let mut desk = with_former(&names);
        for (name, position) in names.into_iter().zip(renumbered.into_iter().flatten()) {
            let mut spec: TargetSpec = hunt(&desk, name).0.spec.clone();
            spec.route.as_mut().unwrap().position = position;
            desk.run(Command::EditTarget(spec));
        }
        correct(&mut desk);
        assert_eq!(stops(&desk), positions, "{renumbered:?}");
        let targets: Vec<Id> = names.map(|name| hunt(&desk, name).0.id()).to_vec();
        let name = "Firelands".to_owned();
        desk.run(Command::SetRoute { replacing: Some(name.clone()), name, targets, minutes: None });
        assert_eq!(stops(&desk), [3, 6, 7]);
    }
}

#[test]
fn corrected_difficulties_hold_only_for_the_kills_to_come() {
    // Wicked Soul turns out to drop only on Heroic, and the Gearglider on Heroic too.
    for (name, difficulty, streaks) in [("Wicked Soul", 4, [1, 1]), ("Cartel Master's Gearglider", 2, [0, 1])] {
        let mut desk = with_former(&[name]);
        desk.run(character("Main", Region::Us));
        kill(&mut desk, 0, name, "Main", difficulty);
        correct(&mut desk);
        let after_the_correction: u64 = hunt(&desk, name).1.streak;
        kill(&mut desk, 7 * DAY, name, "Main", difficulty);
        assert_eq!([after_the_correction, hunt(&desk, name).1.streak], streaks, "{name}");
    }
}

#[test]
fn a_containers_items_share_its_openings_and_the_accounts_item_gets_one_a_day() {
    let names = ["Great Brewfest Kodo", "Brewfest Bomber"];
    let streaks = |desk: &Desk| names.map(|name| hunt(desk, name).1.streak);
    let mut desk = with_former(&names);
    for name in ["Main", "Alt"] {
        desk.run(character(name, Region::Us));
        kill(&mut desk, 0, names[0], name, 0);
    }
    kill(&mut desk, 60, names[1], "Alt", 0);
    correct(&mut desk);
    assert_eq!((desk.state().targets().len(), streaks(&desk)), (1, [2, 1]));

    let left = |desk: &Desk| {
        names
            .map(|name| hunt(desk, name))
            .map(|(target, item)| desk.state().item_locks(target, item, at(DAY + 9)).unwrap().attempts_left)
    };
    assert_eq!(left(&desk), [2, 1]);
    kill(&mut desk, DAY, names[0], "Main", 0);
    assert_eq!((streaks(&desk), left(&desk)), ([3, 2], [1, 0]));
    kill(&mut desk, DAY + 5, names[0], "Alt", 0);
    assert_eq!(streaks(&desk), [4, 2]);
}

#[test]
fn a_source_that_was_split_keeps_its_kills_and_leaves_its_creatures_to_the_parts() {
    let mut desk = with_former(&["Cobalt Dragonhawk"]);
    desk.run(character("Main", Region::Us));
    kill(&mut desk, 0, "Cobalt Dragonhawk", "Main", 0);
    correct(&mut desk);
    let (group, item) = hunt(&desk, "Cobalt Dragonhawk");
    assert_eq!(
        (group.name(), group.spec.npcs.len(), item.streak, item.targets().len()),
        ("Eversong Woods rares", 0, 1, 16)
    );
}

#[test]
fn two_pcs_that_both_correct_agree_and_keep_a_later_edit() {
    let name = "Flametalon of Alysrazor";
    let (mut desktop, mut laptop) = (with_former(&[name, "Cobalt Dragonhawk"]), Desk::new("laptop"));
    laptop.bring(&desktop);
    correct(&mut desktop);
    desktop.run(Command::EditItem(
        ItemSpec { rule: rule("1/80"), ..hunt(&desktop, name).1.spec.clone() },
        RateEdit::Always,
    ));
    for character_name in ["One", "Two", "Three"] {
        laptop.run(character(character_name, Region::Us));
    }
    correct(&mut laptop);
    laptop.bring(&desktop);
    desktop.bring(&laptop);
    assert_eq!(desktop.state().targets(), laptop.state().targets());
    assert_eq!((rate(&laptop, name), laptop.state().targets().len()), (80.0, 17));
}

fn edit(desk: &mut Desk, name: &str, change: impl FnOnce(&mut TargetSpec)) {
    let mut spec: TargetSpec = hunt(desk, name).0.spec.clone();
    change(&mut spec);
    desk.run(Command::EditTarget(spec));
}

#[test]
fn a_runs_length_and_an_archived_target_outlast_a_removed_lockout_and_a_join() {
    let (glider, kodo, bomber) = ("Cartel Master's Gearglider", "Great Brewfest Kodo", "Brewfest Bomber");
    let mut desk = with_former(&[glider, kodo, bomber]);
    edit(&mut desk, glider, |spec| spec.lockout.as_mut().unwrap().run_minutes = 33);
    edit(&mut desk, bomber, |spec| spec.lockout.as_mut().unwrap().run_minutes = 9);
    correct(&mut desk);
    assert_eq!(desk.state().route_of(hunt(&desk, glider).0).unwrap().set_minutes, Some(33));
    assert_eq!(hunt(&desk, kodo).0.spec.lockout.as_ref().unwrap().set_minutes(), Some(9));

    let mut desk = with_former(&[kodo, bomber]);
    edit(&mut desk, kodo, |spec| spec.archived = true);
    correct(&mut desk);
    assert_eq!([kodo, bomber].map(|name| hunt(&desk, name).0.spec.archived), [true, false]);
}

#[test]
fn a_target_follows_its_only_hunt_to_a_new_key() {
    let mut desk = with_former(&["Island Thunderscale"]);
    correct(&mut desk);
    let [only] = desk.state().targets() else { panic!("a second target") };
    assert_eq!(only.name(), "Jorundall Salvage");
}

#[test]
fn the_weeks_first_bag_counts_for_the_mount_and_every_bag_for_the_pets() {
    let names = ["Plainswalker Bearer", "Bakar Companion"];
    let mut desk = with_former(&names);
    desk.run(character("Main", Region::Us));
    kill(&mut desk, 0, names[0], "Main", 0);
    kill(&mut desk, 600, names[0], "Main", 0);
    correct(&mut desk);
    assert_eq!(names.map(|name| hunt(&desk, name).1.streak), [2, 2]);

    kill(&mut desk, 7 * DAY, names[0], "Main", 0);
    let target = desk.state().target_named("Grand Hunt Spoils (later bags)").unwrap().id();
    let later_bags = Command::Kill { target, count: 2, at: None, who: Who::Unnamed, difficulty: None, force: false };
    desk.run_at(7 * DAY + 600, later_bags);
    assert_eq!(names.map(|name| hunt(&desk, name).1.streak), [3, 5]);
    let (first_bag, mount) = hunt(&desk, names[0]);
    assert_eq!(desk.state().item_locks(first_bag, mount, at(7 * DAY + 700)).unwrap().attempts_left, 0);
}

#[test]
fn a_kill_that_is_entered_later_for_an_earlier_day_falls_under_the_corrected_rule() {
    let name = "Brewfest Bomber";
    let mut desk = with_former(&["Great Brewfest Kodo", name]);
    for who in ["Main", "Alt"] {
        desk.run(character(who, Region::Us));
    }
    kill(&mut desk, 3 * DAY, name, "Main", 0);
    correct(&mut desk);
    for who in ["Main", "Alt"] {
        let (target, who) = (hunt(&desk, name).0.id(), Who::Character(desk.state().character_named(who).unwrap().id()));
        desk.run_at(
            4 * DAY,
            Command::Kill { target, count: 1, at: Some(at(DAY)), who, difficulty: None, force: false },
        );
    }
    // Main's kill from before the correction has this day's try.
    let (target, who) = (hunt(&desk, name).0.id(), Who::Character(desk.state().character_named("Alt").unwrap().id()));
    let earlier_that_day = Some(at(3 * DAY - 60));
    desk.run_at(4 * DAY, Command::Kill { target, count: 1, at: earlier_that_day, who, difficulty: None, force: false });
    let item = hunt(&desk, name).1;
    let expected: f64 = desk.state().worth_between(item, at(0), at(9 * DAY)).iter().map(|worth| worth.drops).sum();
    assert_eq!((item.streak, (expected * 25.0).round()), (2, 2.0));
}
