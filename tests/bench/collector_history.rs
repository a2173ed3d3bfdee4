//! A collector's journal, for the benchmarks.

use std::error::Error;
use std::fmt::Write;
use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};

const BOSSES: u64 = 900;
const BOSSES_IN_A_RAID: u64 = 6;
const CHARACTERS: u64 = 30;
/// 780,000 kills are five years of play, up to now.
const KILLS_A_WEEK: u64 = 3_000;
const WEEK_MILLIS: u64 = 7 * 24 * 3_600_000;
/// A reset of the US region.
const A_RESET: u64 = 1_772_550_000_000;

fn id(kind: u64, number: u64) -> String {
    format!("{kind:x}{number:015x}")
}

/// Each kill is a line of its own, as the kill key writes it.
pub fn history(format: u64, kills: u64) -> Result<String, Box<dyn Error>> {
    let now = SystemTime::now().duration_since(UNIX_EPOCH)?.as_millis() as u64;
    let first = now - kills * WEEK_MILLIS / KILLS_A_WEEK;
    let mut text = String::new();
    writeln!(
        text,
        r#"{{"v":{format},"id":"{}","pc":"desktop","n":1,"t":{first},"e":{}}}"#,
        id(9, 0),
        entities(format)
    )?;
    for kill in 0..kills {
        // One character clears one raid, then the next character does.
        let (run, at) = (kill / BOSSES_IN_A_RAID, first + kill * WEEK_MILLIS / KILLS_A_WEEK);
        let boss = run / CHARACTERS % (BOSSES / BOSSES_IN_A_RAID) * BOSSES_IN_A_RAID + kill % BOSSES_IN_A_RAID;
        let since = at - (at + 1000 * WEEK_MILLIS - A_RESET) % WEEK_MILLIS;
        let spent = if format == 3 { format!(r#","spent":{{"since":{since}}}"#) } else { String::new() };
        let event =
            format!(r#"{{"target":"{}","at":{at},"character":"{}"{spent}}}"#, id(1, boss), id(3, run % CHARACTERS));
        let (action, counter) = (id(9, kill + 1), if format == 3 { at } else { kill + 2 });
        writeln!(
            text,
            r#"{{"v":{format},"id":"{action}","pc":"desktop","n":{counter},"t":{at},"e":[{{"kill":{event}}}]}}"#
        )?;
    }
    Ok(text)
}

fn entities(format: u64) -> Value {
    let mut events: Vec<Value> = Vec::new();
    let mut add = |old_name: &str, name: &str, mut spec: Value| {
        if format == 2 {
            spec["complete"] = true.into();
        }
        events.push(if format == 2 { json!({old_name: spec}) } else { json!({"add": {name: spec}}) });
    };
    for number in 0..CHARACTERS {
        add("character", "character", json!({"id": id(3, number), "name": format!("Alt {number}"), "region": "us"}));
    }
    for boss in 0..BOSSES {
        let (name, lockout) = (format!("Boss {boss}"), json!({"days": 7, "run_minutes": 10}));
        let route = json!({"name": format!("Raid {}", boss / BOSSES_IN_A_RAID), "position": boss});
        add("target", "target", json!({"id": id(1, boss), "name": name, "lockout": lockout, "route": route}));
        let name = format!("Item {boss}");
        add("item", "hunt", json!({"id": id(2, boss), "target": id(1, boss), "name": name, "rule": {"rate": 0.01}}));
    }
    events.into()
}
