use super::*;

#[test]
fn one_target_added_on_both_is_one_with_the_larger_starting_count_and_stays_one_when_renamed() {
    let (mut desktop, foxes) = Desk::farming(NewHunt { kills: 10, ..hunt("Foxes", "1/100") });
    let mut laptop = Desk::new("laptop");
    let namesake = laptop.add(NewHunt { kills: 30, ..hunt(" FOXES", "1/100") });
    desktop.run(kill(foxes, 2));
    laptop.run(kill(namesake, 5));
    desktop.absorb(laptop.lines());
    desktop.run(Command::EditTarget(TargetSpec { name: "Kits".to_owned(), ..desktop.target(foxes).spec.clone() }));

    let [target] = desktop.state().targets() else { panic!("one target") };
    assert_eq!((target.name(), target.kills, target.items.len()), ("Kits", 37, 1));
}

#[test]
fn undo_takes_back_only_this_pcs_actions() {
    let (mut desktop, foxes) = Desk::farming(hunt("Foxes", "1/100"));
    let mut laptop = Desk::new("laptop");
    desktop.run(kill(foxes, 1));
    laptop.absorb(desktop.lines());
    assert_eq!(laptop.attempt(Command::Undo), Err(Refusal::NothingToUndo));
    laptop.run(kill(foxes, 10));
    desktop.absorb(laptop.lines());
    desktop.run(Command::Undo);
    assert_eq!(desktop.target(foxes).kills, 10);
}

#[test]
fn kills_that_arrive_before_their_target_show_under_a_stand_in() {
    let (mut desktop, foxes) = Desk::farming(hunt("Foxes", "1/100"));
    desktop.run(kill(foxes, 3));
    desktop.run(drop_on(foxes, None));
    let mut laptop = Desk::new("laptop");
    laptop.absorb(desktop.lines()[1..].to_vec());
    assert!(laptop.target(foxes).name().starts_with("Recovered target"));
    assert_eq!(laptop.streaks(foxes), [3, 0]);
    laptop.absorb(desktop.lines());
    assert_eq!(laptop.state(), desktop.state());
}

#[test]
fn a_drop_logged_on_a_stand_in_goes_to_the_real_item() {
    let (mut desktop, foxes) = Desk::farming(hunt("Foxes", "1/100"));
    desktop.run(kill(foxes, 3));
    let mut laptop = Desk::new("laptop");
    laptop.absorb(desktop.lines()[1..].to_vec());
    laptop.run(drop_on(foxes, None));
    laptop.absorb(desktop.lines());
    assert_eq!((laptop.target(foxes).items.len(), laptop.streaks(foxes)), (1, vec![3, 0]));
}

#[test]
fn an_imported_export_counts_nothing_twice_and_is_one_undo() {
    let (mut desktop, foxes) = Desk::farming(hunt("Foxes", "1/100"));
    desktop.run(kill(foxes, 1));
    let mut laptop = Desk::new("laptop");
    laptop.absorb(desktop.lines());
    for command in [kill(foxes, 10), kill(foxes, 100), Command::Undo] {
        laptop.run(command);
    }
    desktop.bring(&laptop);
    assert_eq!(desktop.target(foxes).kills, 11);
    desktop.run(Command::Undo);
    assert_eq!(desktop.target(foxes).kills, 1);
    desktop.run(Command::Redo);
    desktop.absorb(laptop.lines());
    assert_eq!(desktop.target(foxes).kills, 11);
}

#[test]
fn a_new_hunt_has_the_other_pcs_kills_from_its_own_time_on_however_busy_either_was() {
    for (earlier_kills, own_kills) in [(6, 0), (0, 6)] {
        let (mut desktop, foxes) = Desk::farming(hunt("Foxes", "1/100"));
        let mut laptop = Desk::new("laptop");
        laptop.absorb(desktop.lines());
        (0..earlier_kills).for_each(|second| laptop.run_at(100 + second, kill(foxes, 1)));
        (0..own_kills).for_each(|second| desktop.run_at(100 + second, kill(foxes, 1)));
        desktop.run_at(200, Command::Add(NewHunt { item: Some("Pelt".to_owned()), ..hunt("Foxes", "1/50") }));
        laptop.run_at(300, kill(foxes, 2));
        desktop.absorb(laptop.lines());
        assert_eq!(desktop.target(foxes).items.iter().map(|item| item.streak).collect::<Vec<u64>>(), [8, 2]);
    }
}
