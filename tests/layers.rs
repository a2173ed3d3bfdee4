//! Imports go one way, as docs/architecture.md says.

use std::fs;
use std::path::{Path, PathBuf};

const PURE: &str = "import report catalogue ledger lab odds";

/// Each module, and the modules that it may import.
const LAYERS: [(&str, &[&str]); 10] = [
    ("gui", &["tracker", PURE]),
    ("cli", &["tracker", PURE]),
    ("tracker", &["store", PURE]),
    ("store", &["ledger lab"]),
    ("import", &["report catalogue ledger odds"]),
    ("report", &["ledger lab odds"]),
    ("catalogue", &["ledger odds"]),
    ("ledger", &["odds"]),
    ("lab", &["odds"]),
    ("odds", &[]),
];

/// Each text, and the only modules that may hold it.
const RESERVED: [(&str, &str); 4] =
    [("egui", "gui"), ("clap", "cli"), ("Utc::now", "tracker"), ("std::fs", "store tracker cli gui")];

/// A module's files with their code, less comments and tests.
fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    if path.file_stem().is_some_and(|stem| stem == "tests") {
        return Vec::new();
    }
    if let Ok(entries) = path.read_dir() {
        return entries.flatten().flat_map(|entry| sources(&entry.path())).collect();
    }
    let text = fs::read_to_string(path.with_extension("rs")).unwrap_or_else(|_| panic!("no module {}", path.display()));
    let code = text.split("mod tests {").next().unwrap_or_default().lines();
    vec![(path.to_owned(), code.filter(|line| !line.trim_start().starts_with("//")).collect())]
}

#[test]
fn no_module_reaches_up_or_sideways() {
    let mut breaches = Vec::new();
    for (module, imports) in LAYERS {
        let allowed: Vec<&str> = imports.iter().flat_map(|names| names.split(' ')).chain([module]).collect();
        for (file, code) in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module)) {
            let imported =
                code.split("crate::").skip(1).filter_map(|rest| rest.split(|c: char| !c.is_alphabetic()).next());
            let reserved = RESERVED.iter().filter(|(text, owners)| code.contains(text) && !owners.contains(module));
            let names = imported.filter(|name| !allowed.contains(name)).chain(reserved.map(|(text, _)| *text));
            breaches.extend(names.map(|name| format!("{} uses {name}", file.display())));
        }
    }
    assert_eq!(breaches, Vec::<String>::new());
}
