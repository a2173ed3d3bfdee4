//! docs/reference/commands.md is the program's own `--help`. Set `UPDATE_DOCS=1` to write it anew.

use crate::player::Player;

const HEADING: &str = "# Command reference\n\n\
This page is made from `--help` by `UPDATE_DOCS=1 cargo test reference`. \
[Scripting](scripting.md) explains the values, the JSON fields and the CSV columns.\n";

/// The help of a command, then that of each command under it.
fn add_help(player: &Player, words: &str, page: &mut String) {
    let output = player.command(&format!("{words} --help")).env("COLUMNS", "100").output().unwrap();
    let help = String::from_utf8(output.stdout).unwrap().replace("lootluck.exe", "lootluck");
    // The flags that every command takes are shown once, at the top.
    let shared = help.lines().position(|line| line.contains("--data-dir") && !words.is_empty());
    let own: Vec<&str> = help.lines().take(shared.unwrap_or(usize::MAX)).map(str::trim_end).collect();
    let own = own.join("\n");
    page.push_str(&format!("\n## lootluck{words}\n\n```text\n{}\n```\n", own.trim_end_matches("Options:").trim_end()));
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    for name in listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()) {
        if !["", "help"].contains(&name) {
            add_help(player, &format!("{words} {name}"), page);
        }
    }
}

#[test]
fn the_command_reference_is_the_help() {
    let mut page = HEADING.to_owned();
    add_help(&Player::new(), "", &mut page);
    assert!(page.contains("## lootluck lab dice"));
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reference/commands.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    let stored = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(stored == page, "docs/reference/commands.md is out of date: run `UPDATE_DOCS=1 cargo test reference`");
}
