//! The console program. With no command it opens the window.

fn main() -> std::process::ExitCode {
    lootluck::run()
}
