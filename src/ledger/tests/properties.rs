//! What must hold for any history: two PCs, every command, and clocks that jump.

use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::testing::seeded;

const KINDS: u8 = 31;

#[derive(Clone, Debug)]
struct Step {
    on_laptop: bool,
    /// Whether that PC first takes in the other's lines.
    syncs: bool,
    second: i64,
    kind: u8,
    picks: [Index; 3],
    number: u32,
}

fn any_step() -> impl Strategy<Value = Step> {
    let pcs = (prop::bool::weighted(0.3), prop::bool::weighted(0.3));
    (pcs, 0..12_i64, 0..KINDS, any::<[Index; 3]>(), 1..6_u32).prop_map(
        |((on_laptop, syncs), tick, kind, picks, number)| Step {
            on_laptop,
            syncs,
            second: tick * 150,
            kind,
            picks,
            number,
        },
    )
}

fn any_steps() -> impl Strategy<Value = Vec<Step>> {
    prop::collection::vec(any_step(), 1..50)
}

fn pick<T>(index: Index, things: impl IntoIterator<Item = T>) -> Option<T> {
    let mut things: Vec<T> = things.into_iter().collect();
    (!things.is_empty()).then(|| things.swap_remove(index.index(things.len())))
}

impl Step {
    /// `None` where the ledger has nothing for this kind of command to work on.
    fn command(&self, state: &State) -> Option<Command> {
        let Self { picks: [first, second, third], number, .. } = *self;
        let name = |index: Index| (*index.get(&["Foxes", "FOXES", "Whelps", "Onyxia"])).to_owned();
        let time = at(third.index(12) as i64 * 150);
        let Some(farmed) = pick(first, state.targets()).filter(|_| self.kind > 1) else {
            let lockout = (number == 5).then(Lockout::daily);
            let hunt = NewHunt { item: Some(name(second)), kills: number.into(), lockout, ..hunt(&name(first), "5%") };
            return Some(Command::Add(hunt));
        };
        let (target, item) = (farmed.id(), second.get(&farmed.items));
        let kills = match number % 2 {
            0 => pick(second, farmed.dated_kills()).map(|(event, _)| KillPick::One(event)),
            _ => pick(second, &farmed.sessions).map(|session| KillPick::Session(session.start)),
        };
        let character = pick(third, state.characters());
        let edit = |change: KillChange| kills.map(|pick| Command::EditKills { target, pick, change });
        let (unchanged, who, is_rare) = (KillChange::default(), Who::NextReady, number == 1);
        Some(match self.kind {
            2..=4 => Command::Kill { target, count: number, at: None, who, difficulty: None, force: true },
            5 => Command::Kill { target, count: 1, at: Some(time), who, difficulty: None, force: false },
            6 => Command::Drop { target, item: Some(item.id()), on: None, at: is_rare.then_some(time), who },
            7 => Command::Drop { target, item: Some(item.id()), on: Some(number.into()), at: None, who },
            8 => Command::Undo,
            9 => Command::Redo,
            10 => {
                let idle_seconds = Some(number * 100);
                Command::EditTarget(TargetSpec {
                    name: name(second),
                    idle_seconds,
                    deleted: is_rare,
                    ..farmed.spec.clone()
                })
            }
            11 => {
                let spec = ItemSpec { rule: rule(&format!("{number}%")), deleted: is_rare, ..item.spec.clone() };
                Command::EditItem(spec, *third.get(&[RateEdit::Keep, RateEdit::Always, RateEdit::FromNow]))
            }
            12 => Command::AddCharacters(vec![NewCharacter {
                name: name(second),
                region: Some(*third.get(&Region::ALL)),
                ..Default::default()
            }]),
            13 => Command::EditCharacter(CharacterSpec {
                name: name(second),
                deleted: is_rare,
                ..character?.spec.clone()
            }),
            14 => Command::SetReset(RegionReset { region: Region::Us, weekday: 2, minute: 1200 + number as u16 }),
            15 => Command::SetTotal { target, total: (number * 3).into() },
            16 => Command::AddSession { target, start: time, end: time.plus(4 * MINUTE), kills: number },
            17 => edit(KillChange { start: Some(time), ..unchanged })?,
            18 => edit(KillChange { target: Some(third.get(state.targets()).id()), ..unchanged })?,
            19 => edit(KillChange {
                count: Some(number),
                character: Some(character.map(|one| one.spec.id)),
                ..unchanged
            })?,
            20 => Command::DeleteKills { target, pick: kills? },
            21 => {
                let place = *third.get(&[DropPlace::Kill(number.into()), DropPlace::Time(time), DropPlace::NewKill]);
                Command::MoveDrop { target, drop: pick(third, &item.drops)?.event?, item: item.id(), place }
            }
            22 => {
                let replacing = pick(second, farmed.notes()).map(|(event, _)| event);
                Command::Note { target, at: time, text: name(third), replacing }
            }
            23 => Command::End { target, at: None },
            24 => Command::Kill {
                target,
                count: 1,
                at: None,
                who,
                difficulty: Difficulty::new(number as u16),
                force: true,
            },
            25 => Command::EditItem(
                ItemSpec {
                    collected: number > 3,
                    difficulties: Difficulty::new(number as u16).into_iter().collect(),
                    ..item.spec.clone()
                },
                RateEdit::Keep,
            ),
            26 => {
                let replacing = state.routes().first().map(|route| route.name.clone());
                Command::SetRoute {
                    replacing,
                    name: name(second),
                    targets: vec![target, third.get(state.targets()).id()],
                    minutes: None,
                }
            }
            27 => Command::Merge { target, into: third.get(state.targets()).id() },
            28 => Command::Run {
                name: name(second),
                targets: state.targets().iter().map(Target::id).collect(),
                at: None,
                who,
                difficulty: None,
            },
            29 => Command::DropKey,
            _ => Command::DeleteMarker(pick(second, farmed.markers())?.0),
        })
    }
}

/// Hands each command to `carry_out`, and gives the desktop once it has all lines.
fn play(steps: &[Step], carry_out: impl Fn(&mut Desk, Command)) -> Desk {
    let (mut desktop, mut laptop) = (Desk::new("desktop"), Desk::new("laptop"));
    for step in steps {
        let (desk, other) = if step.on_laptop { (&mut laptop, &desktop) } else { (&mut desktop, &laptop) };
        match (step.syncs, step.number) {
            (false, _) => {}
            (true, 1) => desk.bring(other),
            (true, _) => desk.absorb(other.lines()),
        }
        desk.now = at(step.second);
        if let Some(command) = step.command(desk.state()) {
            carry_out(desk, command);
        }
    }
    desktop.absorb(laptop.lines());
    desktop
}

fn replayed(lines: Vec<Transaction>) -> Ledger {
    let mut ledger = Ledger::new(Pc::new("desktop"));
    let _ = ledger.absorb(lines);
    ledger.install(ledger.replay());
    ledger
}

/// Only kills that are over a day old are summed up, and a grind keeps its last sessions.
fn compare_short_and_whole(before: &[Step], after: &[Step]) {
    const LATER: i64 = 3 * 24 * 3600;
    let mut desk = play(before, |desk, command| drop(desk.attempt(command)));
    for target in desk.state().targets().iter().map(Target::id).collect::<Vec<_>>() {
        for second in (0..16).map(|kill| kill / 2 * 3600 + kill % 2 * 40 - 40) {
            let (at, who) = (Some(at(second)), Who::NextReady);
            desk.run_at(second, Command::Kill { target, count: 2, at, who, difficulty: None, force: true });
        }
    }
    let short = desk.ledger.shortened(at(LATER)).expect("the figures are the same");
    let mut short = Desk { ledger: Ledger::from_short(Pc::new("desktop"), short), now: at(0) };
    for step in after {
        desk.now = at(step.second + LATER);
        let Some(command) = step.command(desk.state()) else { continue };
        let Ok(decision) = desk.ledger.decide(&command, desk.now) else { continue };
        if let Some(undone) = short.ledger.next_to_undo() {
            assert_eq!(Some(undone.id), desk.ledger.next_to_undo().map(|action| action.id));
        }
        let lines = vec![desk.ledger.next_transaction(decision, desk.now)];
        if short.ledger.can_take(&lines) {
            short.absorb(lines.clone());
            desk.absorb(lines);
            assert!(desk.state().targets_that_differ(short.state()).is_empty(), "{command:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn shuffled_and_repeated_lines_give_the_same_state(steps in any_steps(), places in prop::collection::vec(any::<Index>(), 100)) {
        let desk = play(&steps, |desk, command| drop(desk.attempt(command)));
        let mut lines = desk.restarted().lines();
        lines.extend(desk.lines().into_iter().step_by(2));
        let count = lines.len();
        for (line, place) in places.iter().take(count).enumerate() {
            lines.swap(line, place.index(count));
        }
        let mut shuffled = Desk::new("desktop");
        lines.into_iter().for_each(|line| shuffled.absorb(vec![line]));
        prop_assert_eq!(shuffled.state(), desk.state());
        prop_assert_eq!(shuffled.ledger.next_to_undo(), desk.ledger.next_to_undo());
        prop_assert_eq!(shuffled.ledger.next_to_redo(), desk.ledger.next_to_redo());
    }

    #[test]
    fn a_short_history_gives_the_figures_of_the_whole_with_any_lines_that_it_takes(before in any_steps(), after in any_steps()) {
        compare_short_and_whole(&before, &after);
    }

    #[test]
    fn actions_applied_one_by_one_equal_a_full_replay(steps in any_steps()) {
        play(&steps, |desk, command| {
            let _ = desk.attempt(command);
            assert_eq!(desk.state(), replayed(desk.lines()).state());
        });
    }

    #[test]
    fn undo_restores_the_state_and_redo_gives_the_preview(steps in any_steps()) {
        play(&steps, |desk, command| {
            let before = replayed(desk.lines());
            let (back, forth) = match command {
                Command::Undo => (Command::Redo, Command::Undo),
                _ => (Command::Undo, Command::Redo),
            };
            let Ok(decision) = desk.ledger.decide(&command, desk.now) else { return };
            let preview = desk.ledger.preview(&decision, desk.now);
            desk.save(decision);
            let after = replayed(desk.lines());
            desk.run(back);
            assert_eq!(desk.state(), before.state(), "{command:?}");
            desk.run(forth);
            assert_eq!(desk.state(), after.state(), "{command:?}");
            if !matches!(command, Command::Undo | Command::Redo) {
                let counts = |state: &State| -> Vec<(u64, Vec<u64>)> {
                    let streaks = |target: &Target| target.items.iter().map(|item| item.streak).collect();
                    state.targets().iter().map(|target| (target.kills, streaks(target))).collect()
                };
                assert_eq!(counts(&preview), counts(desk.state()), "{command:?}");
            }
        });
    }

    #[test]
    fn a_key_press_adds_to_every_streak_and_a_drop_ends_its_own(steps in any_steps()) {
        play(&steps, |desk, command| {
            let streaks = |desk: &Desk, target: Id| -> Vec<u64> { desk.target(target).items.iter().map(|item| item.streak).collect() };
            // A press of the drop key takes a kill that is logged after it, if that is dated no later.
            let mut events = desk.ledger.history().unpacked().into_iter().flat_map(|action| &action.events);
            let is_awaited = events.any(|event| matches!(event, Event::DropKey(at) if *at >= desk.now));
            match command {
                Command::Kill { target, count, at: None, difficulty: None, .. } if !is_awaited => {
                    let expected: Vec<u64> = streaks(desk, target).iter().map(|streak| streak + u64::from(count)).collect();
                    let kills = desk.target(target).kills + u64::from(count);
                    desk.run(command);
                    assert_eq!((desk.target(target).kills, streaks(desk, target)), (kills, expected));
                }
                Command::Drop { target, item: Some(item), on: None, at: None, .. } => {
                    desk.run(command);
                    assert_eq!(desk.target(target).item(item).unwrap().streak, 0);
                }
                _ => drop(desk.attempt(command)),
            }
        });
    }
}
