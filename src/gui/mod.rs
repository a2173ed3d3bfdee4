//! The window. A view reads the ledger through a [`context::ViewContext`], and answers with requests.

mod action;
mod app_id;
mod context;
mod derived;
mod dialogs;
mod hotkeys;

mod overlay;
mod shell;
mod sound;
mod tabs;
#[cfg(test)]
mod tests;
mod theme;
mod toast;

mod widgets;
mod worker;

use std::cell::OnceCell;
use std::io::Write;
use std::process::{Command, ExitCode};

use self::action::{Tab, WindowAction};
use self::app_id::APP_ID;
use self::context::{Dialog, Flow, Message, Request, ViewContext};
use self::derived::Derived;
use self::shell::{Desktop, Shell};
use self::theme::{size, space};
use crate::app::{Clock, DataFolder, Service, Switch, ThisPc, WindowLock};

pub(crate) fn run(folder: DataFolder) -> ExitCode {
    let Some(only_window) = WindowLock::take(&folder) else {
        let _ = writeln!(std::io::stderr(), "lootluck is open already.");
        return ExitCode::SUCCESS;
    };
    let service = Service::start(folder.clone(), Clock::system());
    let app = service.handle().clone();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_inner_size(app.settings().window_size)
        .with_min_inner_size(theme::MIN_WINDOW_SIZE)
        .with_icon(eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png")).unwrap_or_default());
    let options = eframe::NativeOptions {
        viewport,
        // The Quit in winit's menu can't be held up by a warning. With no menu, egui takes Cmd-Q as closing the window.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    let opened: OnceCell<egui::Context> = OnceCell::new();
    let create: eframe::AppCreator = Box::new(|context| {
        opened.get_or_init(|| context.egui_ctx.clone());
        ThisPc::from_system().keep_name(&folder);
        dialogs::own_file_dialogs(context);
        let desktop = Desktop {
            keyboard: hotkeys::system::keyboard(),
            open_device: Box::new(hotkeys::system::open_device),
            speaker: sound::speaker(),
            has_file_dialogs: true,
        };
        Ok(Box::new(Shell::new(&context.egui_ctx, app, desktop).owning(service)))
    });
    match eframe::run_native("lootluck", options, create) {
        Ok(()) => match opened.get().and_then(dialogs::chosen_switch) {
            Some(switch) => start_again(&switch, &folder, only_window),
            None => ExitCode::SUCCESS,
        },
        Err(error) => {
            // winit puts the place in its own source before the cause.
            let error = error.to_string();
            let cause = error
                .split_once(".rs:")
                .and_then(|(_, rest)| rest.split_once(": "))
                .map_or(&*error, |(_, cause)| cause);
            tell_of_failure(&format!(
                "the window can't open: {cause}\nCommands need no window: see `lootluck --help`."
            ));
            ExitCode::FAILURE
        }
    }
}

/// The window has closed and saved everything. If the switch fails, it opens again in the old folder.
fn start_again(switch: &Switch, old: &DataFolder, only_window: WindowLock) -> ExitCode {
    let switched = switch.finish(&ThisPc::from_system());
    drop(only_window);
    let mut again = Command::new(std::env::current_exe().unwrap_or_else(|_| "lootluck".into()));
    again.env_remove("LOOTLUCK_DATA_DIR");
    if let Err(error) = switched {
        log::error!("the data folder was not changed: {error}");
        tell_of_failure(&format!("lootluck stays in its folder: {error}"));
        again.arg("--data-dir").arg(old.root());
    }
    match again.spawn() {
        Ok(_) => ExitCode::SUCCESS,
        Err(error) => {
            tell_of_failure(&format!("lootluck could not start again ({error}). Start it yourself."));
            ExitCode::FAILURE
        }
    }
}

pub(crate) fn tell_of_failure(message: &str) {
    let _ = writeln!(std::io::stderr(), "error: {message}");
    // Started from the desktop on Windows, there is no console to read it in.
    if cfg!(windows) {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("lootluck")
            .set_description(message)
            .show();
    }
}
