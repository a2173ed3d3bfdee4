//! Every figure is a function of the set of actions, however they arrive and whether or not the cache is used.

use super::{Computer, Dice, first_evening, save_of, sync};
use crate::commands::{Command, DropPlace, KillChange, KillPick, NewHunt, RateEdit, Who};
use crate::journal::{Difficulty, Event, Id, ItemSpec, Lockout, Pc, TargetSpec};
use crate::ledger::Ledger;
use crate::model::{NewCharacter, State};
use crate::odds::DropRule;
use crate::time::{DAY, Time};

const SEEDS: u64 = 120;
const ACTIONS: usize = 70;

fn new_hunt(dice: &mut Dice) -> NewHunt {
    let (boss, item) = (dice.below(5), dice.below(4) as u32);
    NewHunt {
        target: format!("Target {boss}"),
        item: Some(format!("Item {item}")),
        rule: Some(DropRule::fixed("1%".parse().unwrap())),
        kills: if dice.one_in(3) { dice.below(50) as u64 } else { 0 },
        lockout: (boss < 2).then(Lockout::weekly),
        // Item 0 drops from every target that it is added to.
        catalogue_id: (item == 0).then_some(1),
        difficulties: Vec::from_iter(difficulty(dice)),
        ..NewHunt::default()
    }
}

fn difficulty(dice: &mut Dice) -> Option<Difficulty> {
    Difficulty::new(dice.below(8).saturating_sub(5) as u16)
}

/// Anything that a player might do, sensible or not.
fn command(state: &State, now: Time, dice: &mut Dice) -> Option<Command> {
    let targets = state.targets();
    if targets.is_empty() || dice.one_in(10) {
        return Some(Command::Add(new_hunt(dice)));
    }
    let (target, other) = (&targets[dice.below(targets.len())], &targets[dice.below(targets.len())]);
    let (id, item) = (target.id(), &target.items[dice.below(target.items.len())]);
    let at = dice.one_in(4).then(|| now.plus(-dice.seconds(0, 10 * 86_400)));
    let last_kill = target.dated_kills().next_back().map(|(event, _)| KillPick::One(event));
    let (count, who) = (1 + dice.below(6).saturating_sub(3) as u32, Who::NextReady);
    Some(match dice.below(40) {
        0 | 1 => Command::Drop { target: id, item: Some(item.id()), on: None, at, who },
        2 => Command::Drop { target: id, item: Some(item.id()), on: Some(count.into()), at: None, who },
        3 => Command::DropKey,
        4 => Command::SetTotal {
            target: id,
            total: target.kills + 20 - dice.below(25).min(20 + target.kills as usize) as u64,
        },
        5..=7 => Command::Undo,
        8 => Command::Redo,
        9 if dice.one_in(2) => Command::Start { target: id, at: None },
        9 => Command::End { target: id, at: None },
        10 => Command::DeleteKills { target: id, pick: last_kill? },
        11 => Command::EditKills {
            target: id,
            pick: last_kill?,
            change: KillChange { start: at, ..KillChange::default() },
        },
        12 => Command::Merge { target: id, into: other.id() },
        13 => Command::EditTarget(TargetSpec { boss: Some("Boss".to_owned()), ..target.spec.clone() }),
        14 => Command::EditTarget(TargetSpec { start: count.into(), deleted: dice.one_in(3), ..target.spec.clone() }),
        15 => Command::EditItem(ItemSpec { collected: !item.spec.collected, ..item.spec.clone() }, RateEdit::Keep),
        16 => Command::EditItem(
            ItemSpec { rule: Some(DropRule::fixed("2%".parse().unwrap())), ..item.spec.clone() },
            RateEdit::FromNow,
        ),
        17 => Command::AddCharacters(vec![NewCharacter { name: format!("Alt {count}"), ..NewCharacter::default() }]),
        18 => Command::SetRoute {
            replacing: None,
            name: format!("Route {count}"),
            targets: vec![id, other.id()],
            minutes: None,
        },
        19 => Command::Run { name: "Run".to_owned(), targets: vec![id, other.id()], at, who, difficulty: None },
        20 => Command::MoveDrop {
            target: other.id(),
            drop: item.drops.last()?.event?,
            item: other.items[0].id(),
            place: DropPlace::Same,
        },
        _ => Command::Kill { target: id, count, at, who, difficulty: difficulty(dice), force: dice.one_in(12) },
    })
}

/// A log with a few recent kills, or a save.
fn file(pc: &Computer, now: Time, dice: &mut Dice) -> Option<Vec<Event>> {
    let targets = pc.ledger.state().targets();
    let target = targets.get(dice.below(targets.len().max(1)))?;
    if dice.one_in(4) {
        let kills = vec![now; 1 + dice.below(60)];
        let found_on = Vec::from_iter(dice.one_in(2).then(|| 1 + dice.below(kills.len()) as u64));
        return Some(save_of((target.id(), target.items[0].id()), now, &kills, &found_on, dice.one_in(2)));
    }
    let character: Option<Id> = pc.ledger.state().characters().last().map(|last| last.id());
    Some((0..=dice.below(3)).map(|_| pc.logged_kill(target.id(), now.plus(-dice.seconds(0, 400)), character)).collect())
}

fn act(pc: &mut Computer, now: &mut Time, dice: &mut Dice) {
    *now = now.plus(if dice.one_in(4) { dice.seconds(600, 6 * 86_400) } else { dice.seconds(0, 100) });
    if dice.one_in(7) {
        if let Some(events) = file(pc, *now, dice) {
            pc.import(events, *now, dice);
        }
    } else if let Some(command) = command(pc.ledger.state(), *now, dice) {
        pc.run(command, *now, dice);
    }
}

/// Calls `check` with each PC after each of its actions.
fn play(dice: &mut Dice, check: impl Fn(&Computer)) -> ([Computer; 2], Time) {
    let (mut pcs, mut now) = (["desktop", "laptop"].map(Computer::new), first_evening());
    for _ in 0..ACTIONS {
        let pc = &mut pcs[usize::from(dice.one_in(3))];
        act(pc, &mut now, dice);
        check(pc);
        if dice.one_in(10) {
            sync(&mut pcs);
        }
    }
    sync(&mut pcs);
    (pcs, now)
}

#[test]
fn one_action_at_a_time_equals_a_replay() {
    for seed in 0..SEEDS {
        play(&mut Dice::new(seed), |pc| {
            let last = pc.ledger.history().lines().last();
            assert!(*pc.ledger.state() == pc.ledger.state_with(&[]), "seed {seed}, after {last:?}");
        });
    }
}

#[test]
fn any_order_of_arrival_gives_one_state() {
    for seed in 0..SEEDS {
        let dice = &mut Dice::new(seed);
        let ([desktop, laptop], _) = play(dice, |_| ());
        let mut lines: Vec<_> = serde_json::from_str(&serde_json::to_string(&desktop.lines()).unwrap()).unwrap();
        let mut third = Computer::new("third");
        while !Vec::is_empty(&lines) {
            third.absorb(vec![lines.swap_remove(dice.below(lines.len()))]);
        }
        assert!(desktop.ledger.state() == laptop.ledger.state(), "seed {seed}");
        assert!(desktop.ledger.state() == third.ledger.state(), "seed {seed}");
    }
}

#[test]
fn the_cache_equals_a_whole_load() {
    let (mut with_sums, mut taken) = (0, 0);
    for seed in 0..SEEDS {
        let dice = &mut Dice::new(seed);
        let ([mut whole, _], mut now) = play(dice, |_| ());
        now = now.plus(dice.below(3) as i64 * 5 * DAY);
        let Some(short) = whole.ledger.shortened(now) else { continue };
        let short = serde_json::from_str(&serde_json::to_string(&short).unwrap()).unwrap();
        let mut cached = Computer { ledger: Ledger::from_short(Pc::new("desktop"), short) };
        with_sums += u64::from(cached.ledger.state().targets().iter().any(|target| !target.is_whole_from(Time::FIRST)));
        for _ in 0..ACTIONS {
            let (whole_state, cached_state) = (whole.ledger.state(), cached.ledger.state());
            assert!(
                whole_state.targets_that_differ(cached_state).is_empty(),
                "seed {seed}: {:?}",
                cached.lines().last()
            );
            assert_eq!(locked(whole_state, now), locked(cached_state, now), "seed {seed}");
            // An action that the cache can't take is dropped here. The program loads the whole history for it.
            let before = whole.lines();
            act(&mut whole, &mut now, dice);
            let new = whole.lines().split_off(before.len());
            if cached.ledger.can_take(&new) {
                taken += new.len();
                cached.absorb(new);
            } else {
                whole.ledger = Ledger::with_lines(Pc::new("desktop"), before);
            }
        }
    }
    assert!(with_sums > SEEDS / 2 && taken > 1000, "{with_sums} caches had sums, and they took {taken} actions");
}

fn locked(state: &State, now: Time) -> Vec<Option<u64>> {
    state.targets().iter().map(|target| Some(state.locks(target, now)?.attempts_left)).collect()
}
