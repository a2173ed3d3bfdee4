//! What the PC remembers outside the data folder, and what a sync tool leaves inside it.

use std::fs;

use crate::player::Player;

#[test]
fn commands_use_the_folder_chosen_in_the_window_and_keep_the_name() {
    let player = Player::new();
    let added = player.command("add Foxes --rate 1%").env_remove("LOOTLUCK_PC").output().unwrap();
    assert!(added.status.success() && !player.path("config").exists());

    for folder in ["config", "synced"] {
        fs::create_dir(player.path(folder)).unwrap();
    }
    fs::write(player.path("config/folders.txt"), player.path("synced").to_str().unwrap()).unwrap();
    let run = |line: &str| {
        let output = player.command(line).env_remove("LOOTLUCK_PC").env_remove("LOOTLUCK_DATA_DIR").output().unwrap();
        assert!(output.status.success(), "{output:?}");
    };
    run("add Wolves --rate 1%");
    let name = fs::read_to_string(player.path("config/name.txt")).unwrap();
    assert!(player.path(&format!("synced/journal/{}.jsonl", name.trim())).exists());
    fs::write(player.path("config/name.txt"), "study\r\n").unwrap();
    run("kill Wolves");
    assert!(player.path("synced/journal/study.jsonl").exists());
}

#[test]
fn a_conflicted_copy_counts_once_and_doctor_names_it() {
    let player = Player::new();
    player.run("add Foxes --rate 1%");
    let before = fs::read(player.journal()).unwrap();
    player.run("kill Foxes --count 10");
    for name in ["desktop.jsonl.conflict1", "desktop.jsonl (conflicted copy)", "stray"] {
        fs::copy(player.journal(), player.path("data/journal").join(name)).unwrap();
    }
    fs::write(player.journal(), before).unwrap();
    let status: serde_json::Value = serde_json::from_str(&player.run("status --json")).unwrap();
    assert_eq!(status["targets"][0]["kills"], 10);
    let told = player.run("doctor");
    for part in ["desktop.jsonl.conflict1 is a copy", "stray is not read", "No damage"] {
        assert!(told.contains(part), "{told}");
    }
}
