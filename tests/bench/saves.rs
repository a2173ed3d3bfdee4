//! What watching the game's folder costs. See docs/development/performance.md.
//!
//! `cargo test --release --lib save_costs -- --ignored --nocapture --test-threads 1`

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::frames::{collector, frame_millis};
use super::rig::Pc;
use crate::catalogue;
use crate::import::tests::saves::rarity;

const SAVE: &str = "game/WTF/Account/1/SavedVariables/Rarity.lua";

/// A collector with 114 characters' folders and 300 old logs.
fn veteran() -> Pc {
    let pc: Pc = collector(300, 30);
    pc.follow("game/Logs");
    fs::create_dir_all(pc.path(SAVE).parent().unwrap()).unwrap();
    for number in 0..114 {
        fs::create_dir_all(pc.path(&format!("game/WTF/Account/1/Realm/Alt{number}/SavedVariables"))).unwrap();
    }
    for number in 0..300 {
        fs::write(pc.path(&format!("game/Logs/WoWCombatLog-{number}.txt")), pc.slays(number, "Alt0", 5)).unwrap();
    }
    pc
}

/// Of all this process's threads.
#[cfg(target_os = "linux")]
fn processor_seconds() -> f64 {
    let threads = fs::read_dir("/proc/self/task").unwrap();
    let times = threads.filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("schedstat")).ok());
    times.map(|text| text.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e9).sum()
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "a benchmark"]
fn at_rest() {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicU32, Ordering};

    use crate::app::{Follower, Service};

    const SECONDS: u64 = 20;
    let pc: Pc = veteran();
    fs::write(pc.path(SAVE), rarity("Foxes = { attempts = 3 },")).unwrap();
    let service = Service::start(pc.folder(), pc.clock());
    let signals: Arc<AtomicU32> = Arc::default();
    let heard: Arc<AtomicU32> = Arc::clone(&signals);
    service.handle().listen(move |_, _| _ = heard.fetch_add(1, Ordering::SeqCst));
    let _follower = Follower::start(service.handle().clone());
    sleep(Duration::from_secs(8));
    assert_eq!(service.handle().following().taken.len(), 1);
    let (signals_before, seconds_before) = (signals.load(Ordering::SeqCst), processor_seconds());
    sleep(Duration::from_secs(SECONDS));
    let percent: f64 = (processor_seconds() - seconds_before) / SECONDS as f64 * 100.0;
    let frames: u32 = signals.load(Ordering::SeqCst) - signals_before;
    println!("\nAt rest: {percent:.3}% of a core (goal: under 0.5%), {frames} frames asked for (goal: 0)");
    assert_eq!(frames, 0);
}

/// Attempts by day for the catalogue's items, until there are 5 MB.
fn large_save() -> String {
    let mut items = String::new();
    for sources in catalogue::items() {
        if items.len() >= 5 << 20 {
            break;
        }
        items += &format!("[{:?}] = {{\n[\"attempts\"] = 200,\n[\"dates\"] = {{\n", sources[0].item_name);
        for day in 0..200 {
            items += &format!("[\"2025{:02}{:02}\"] = {{\n[\"attempts\"] = 1,\n}},\n", day / 25 + 1, day % 25 + 1);
        }
        items += "},\n},\n";
    }
    rarity(&items)
}

#[test]
#[ignore = "a benchmark"]
fn a_5_mb_save() {
    let pc: Pc = veteran();
    let mut window = pc.open_sized(1080.0, 720.0);
    window.click("Week");
    let save: String = large_save();
    pc.game_writes(SAVE, &save);
    let (started, mut frames): (Instant, Vec<f64>) = (Instant::now(), Vec::new());
    let mut taken: Option<Duration> = None;
    while taken.is_none_or(|taken| started.elapsed() < taken + Duration::from_secs(1)) {
        frames.push(frame_millis(&mut window));
        sleep(Duration::from_millis(8));
        taken = taken.or((!window.service.handle().following().taken.is_empty()).then(|| started.elapsed()));
        assert!(started.elapsed().as_secs() < 120, "{:?}", window.service.handle().following().saves);
    }
    frames.sort_by(f64::total_cmp);
    let (megabytes, median, longest) = (save.len() as f64 / 1e6, frames[frames.len() / 2], frames[frames.len() - 1]);
    println!("\n{megabytes:.1} MB taken in after {:.1?}", taken.unwrap());
    println!("Frames meanwhile: median {median:.2} ms, longest {longest:.2} ms (goal: under 16.7 ms)");
}
