//! The same program, with no console behind it on Windows.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    lootluck::run()
}
