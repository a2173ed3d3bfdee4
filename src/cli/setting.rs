//! A setting's name is its place in the settings file, so one that is added there is here too.

use std::collections::BTreeMap;

use clap::Subcommand;
use serde::Serialize;
use serde_json::{Value, json};

use super::values::YesNo;
use super::{Console, Failure};
use crate::app::{Settings, Trigger};
use crate::odds::parse_decimal;

/// Other commands set these, or the window does by itself.
const NOT_LISTED: [&str; 9] = [
    "active_target",
    "active_item",
    "current_character",
    "itinerary",
    "dismissed",
    "counter_files",
    "was_offered_linking",
    "was_asked_kinds",
    "overlay.screen_scale",
];
const FOLDERS: [&str; 2] = ["game_folder", "followed_logs"];

#[derive(Subcommand)]
pub(super) enum Setting {
    /// Show this PC's settings
    List,
    /// Change a setting. An open window takes it over
    Edit {
        /// As `setting list` shows it: sounds, hotkeys.kill
        name: String,
        /// yes or no, a number, two numbers as 280,80, a key, a folder, none, or default
        #[arg(allow_hyphen_values = true)]
        value: String,
    },
}

type Values = BTreeMap<String, Value>;

#[derive(Serialize)]
struct Document {
    settings: Values,
}

impl Setting {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        let app = console.open().app;
        let mut shown = values(&app.settings());
        if let Self::Edit { name, value } = self {
            let name = name.trim().to_lowercase().replace('-', "_");
            let edited = edit(&app.settings(), &name, value.trim()).map_err(Failure::BadInput)?;
            shown = values(&edited).into_iter().filter(|(other, _)| *other == name).collect();
            app.change_settings(|settings| *settings = edited)?;
        }
        let document = Document { settings: shown };
        console.print(&document, || {
            document.settings.iter().map(|(name, value)| format!("{name}: {}", text(value))).collect()
        })
    }
}

/// By way of text, which writes 0.85 and not 0.8500000238.
fn tree(settings: &Settings) -> Value {
    serde_json::to_string(settings).and_then(|text| serde_json::from_str(&text)).unwrap_or_default()
}

fn values(settings: &Settings) -> Values {
    let (known, own) = (tree(&Settings::default()), tree(settings));
    let mut values = Values::new();
    for name in known.as_object().into_iter().flat_map(|known| known.keys()) {
        match &own[name] {
            Value::Object(group) => {
                values.extend(group.iter().map(|(part, value)| (format!("{name}.{part}"), value.clone())))
            }
            value => drop(values.insert(name.clone(), value.clone())),
        }
    }
    values.retain(|name, _| !NOT_LISTED.contains(&name.as_str()));
    values
}

/// As it can be typed back.
fn text(value: &Value) -> String {
    match value {
        Value::Bool(is_on) => if *is_on { "yes" } else { "no" }.to_owned(),
        Value::String(text) if !text.is_empty() => text.clone(),
        Value::Number(number) => number.to_string().trim_end_matches(".0").to_owned(),
        Value::Array(parts) if !parts.is_empty() => parts.iter().map(text).collect::<Vec<String>>().join(","),
        _ => "none".to_owned(),
    }
}

fn edit(settings: &Settings, name: &str, typed: &str) -> Result<Settings, String> {
    let usual = values(&Settings::default()).remove(name);
    let usual = usual.ok_or_else(|| format!("there is no setting named \"{name}\": `setting list` shows them"))?;
    let unfit = || format!("{name} can't be \"{typed}\". Its default is {}", text(&usual));
    let value = read(name, typed, &usual)?.ok_or_else(unfit)?;
    if let Some(key) = value.as_str().filter(|key| name.starts_with("hotkeys.") && !key.is_empty()) {
        check_hotkey(settings, name, key)?;
    }
    let mut tree = tree(settings);
    *name.split('.').fold(&mut tree, |tree, part| &mut tree[part]) = value.clone();
    let edited: Settings = serde_json::from_value(tree).map_err(|_| unfit())?;
    let allowed = edited.clone().within_limits();
    match &values(&allowed)[name] {
        // An unknown choice is read as the default.
        kept if value.is_string() && *kept != value => Err(unfit()),
        nearest if allowed != edited => {
            Err(format!("{name} can't be {typed}: the nearest allowed is {}", text(nearest)))
        }
        _ => Ok(edited),
    }
}

/// The default tells what kind of value is meant.
fn read(name: &str, typed: &str, usual: &Value) -> Result<Option<Value>, String> {
    let is = |word: &str| typed.eq_ignore_ascii_case(word);
    Ok(match usual {
        _ if is("default") => Some(usual.clone()),
        Value::Null if is("none") => Some(Value::Null),
        Value::Null if FOLDERS.contains(&name) => {
            let folder = std::path::absolute(typed).ok().filter(|folder| folder.is_dir());
            folder.ok_or_else(|| format!("there is no folder \"{typed}\""))?.to_str().map(Value::from)
        }
        Value::Bool(_) => typed.parse().ok().map(|is_on: YesNo| bool::from(is_on).into()),
        Value::Number(number) if number.is_f64() => {
            parse_decimal(typed, 0).filter(|number| *number < 1e9).map(Value::from)
        }
        Value::Number(_) => typed.parse::<u32>().ok().map(Value::from),
        Value::String(_) => Some(if is("none") { "" } else { typed }.into()),
        _ => {
            let number = |text: &str| text.trim().parse::<i16>().ok();
            typed.split_once([',', 'x']).and_then(|(one, other)| Some(json!([number(one)?, number(other)?])))
        }
    })
}

fn check_hotkey(settings: &Settings, name: &str, typed: &str) -> Result<(), String> {
    let key = Trigger::parse(typed)
        .ok_or_else(|| format!("\"{typed}\" is no key or button: write it as F7, Ctrl+F7, Mouse5 or PadA"))?;
    if key.is_needed_for_typing() {
        return Err(format!("{typed} would stop working in every other program: use an F key, or add Ctrl or Alt"));
    }
    let has_it = |(other, value): &(String, Value)| {
        other != name && other.starts_with("hotkeys.") && value.as_str().and_then(Trigger::parse) == Some(key)
    };
    values(settings).into_iter().find(has_it).map_or(Ok(()), |(other, _)| Err(format!("{other} has {typed} already")))
}
