use super::*;
use crate::report::overall::Combined;

fn change_rate(desk: &mut Desk, target: Id, rate: &str, edit: RateEdit) {
    desk.run(Command::EditItem(ItemSpec { rule: rule(rate), ..desk.item(target).spec.clone() }, edit));
}

#[test]
fn a_rate_changes_from_now_on_unless_it_was_always_wrong() {
    let (mut desk, eggs) = Desk::farming(hunt("Eggs", "1/4096"));
    desk.run(kill(eggs, 1000));
    change_rate(&mut desk, eggs, "1/512", RateEdit::FromNow);
    desk.run(kill(eggs, 200));
    assert_eq!(desk.percent(eggs), "47.02");
    change_rate(&mut desk, eggs, "1/512", RateEdit::Always);
    assert_eq!(desk.percent(eggs), "90.43");
}

#[test]
fn kills_carried_past_a_drop_keep_the_rates_that_they_were_made_at() {
    let (mut desk, chest) = Desk::farming(hunt("Chest", "10%"));
    desk.run(kill(chest, 3));
    change_rate(&mut desk, chest, "50%", RateEdit::FromNow);
    desk.run(kill(chest, 1));
    desk.run(drop_on(chest, Some(2)));
    // One kill at 10% and one at 50% are left.
    assert_eq!(desk.percent(chest), "55.00");
    crate::testing::assert_close(desk.item(chest).drops[0].odds.unwrap().chance.get(), 0.19, 1e-12);
    assert_eq!(desk.item(chest).drops[0].odds.unwrap().rate, 0.1);
}

#[test]
fn one_item_from_two_sources_has_a_chance_of_both_together() {
    let mut desk = Desk::new("desktop");
    let _ = [("Boss", "1/100"), ("Chest", "1/50")]
        .map(|(name, rate)| desk.add(NewHunt { item: Some("Drake".to_owned()), kills: 50, ..hunt(name, rate) }));
    let combined = Combined::all(desk.state()).into_iter().next().unwrap();
    assert_eq!(format!("{:.2}", combined.chance.get() * 100.0), "77.97");
    assert!(combined.sentence().ends_with("(Boss 39.5%, Chest 63.6%)"));
}

#[test]
fn kills_after_an_item_is_collected_are_no_attempts() {
    // 70 kills, with a drop or without; then it is collected, and 500 more are made for something else.
    for has_dropped in [true, false] {
        let (mut desk, target) = Desk::farming(hunt("Foxes", "1%"));
        desk.run(kill(target, 70));
        if has_dropped {
            desk.run(drop_on(target, None));
        }
        desk.run(Command::EditItem(ItemSpec { collected: true, ..desk.item(target).spec.clone() }, RateEdit::Keep));
        desk.run(kill(target, 500));
        let item = desk.item(target);
        assert_eq!((item.kills, item.attempts()), (570, 70));
        assert!(crate::report::streak::observed(item).contains("in 70 kills"));
        assert_eq!(crate::report::overall::rate_remark(item), None);
    }
}
