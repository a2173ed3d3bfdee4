//! Importing one file: it is read on a thread, with progress, then previewed or refused.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError};
use std::sync::{Arc, Weak};

use egui::{Label, RichText, Ui};

use super::columns;
use super::drop_table::DropTableDialog;
use super::preview::{Answer, Preview};
use crate::app::AppHandle;
use crate::catalogue::Kinds;
use crate::gui::{Dialog, Flow, Request, Tab, ViewContext, WindowAction, theme, widgets};
use crate::import::{
    Column, Columns, DateOrder, GameFolder, Import, ImportError, Options, Plan, ReadError, Remembered, read_game,
    read_import, wanted_npcs,
};
use crate::text::format;

type Read = Result<(Import, Plan), ReadError>;

enum Stage {
    New,
    /// The thread stops once nobody holds the percentage.
    Reading(Arc<AtomicU32>, Receiver<Read>),
    Refused(ReadError),
    Ready,
}

pub(in crate::gui) struct FileImport {
    path: PathBuf,
    options: Options,
    /// As typed so far, for a table that names no target.
    boss: String,
    /// Read in place of the file at `path`.
    game: Option<GameFolder>,
    /// Once it has been shown, only the player accepts it.
    needs_preview: bool,
    /// It follows the form for a new hunt, and has nothing to show if that was cancelled.
    is_for_new_hunt: bool,
    stage: Stage,
    /// Outlives a second reading, so that the ticks stay.
    preview: Option<Preview>,
}

impl FileImport {
    pub(in crate::gui) fn new(path: PathBuf) -> Self {
        Self {
            path,
            options: Options { links: true, ..Options::default() },
            boss: String::new(),
            game: None,
            needs_preview: true,
            is_for_new_hunt: false,
            stage: Stage::New,
            preview: None,
        }
    }

    /// It is saved with no preview, unless there is something to decide.
    pub(super) fn of_game(game: GameFolder) -> Self {
        Self { game: Some(game.clone()), needs_preview: false, ..Self::new(game.path) }
    }

    pub(super) fn for_new_hunt(path: PathBuf) -> Self {
        Self { is_for_new_hunt: true, options: Options::default(), ..Self::new(path) }
    }

    fn start(&self, ui: &Ui, app: AppHandle) -> Stage {
        let (percent, ctx) = (Arc::new(AtomicU32::new(0)), ui.ctx().clone());
        let (path, options, shown) = (self.path.clone(), self.options.clone(), Arc::downgrade(&percent));
        let game = self.game.clone();
        let result = widgets::in_background(ui, move || {
            let progress = |done: u64, size: u64| report(&ctx, &shown, (done.min(size) * 100 / size.max(1)) as u32);
            // The preview must know of an import or a target that was sent just now.
            app.settle();
            let options = Options { remembered: Remembered::load(app.folder()), ..options };
            let npcs = wanted_npcs(app.ledger().state());
            let import = match &game {
                Some(game) => read_game(game, &options)?,
                None => read_import(&path, &options, &npcs, &progress)?,
            };
            match import.plan(&app.ledger(), app.now()) {
                Ok(plan) => {
                    let plan = plan.with_loot_tables(&import.loot_tables, app.folder());
                    Ok((import, plan))
                }
                Err(cause) => Err(ReadError::Content { name: import.name, cause }),
            }
        });
        Stage::Reading(percent, result)
    }

    fn advance(&mut self, ui: &Ui, view: &ViewContext) {
        self.stage = match &self.stage {
            Stage::New => self.start(ui, view.app.clone()),
            Stage::Reading(_, result) => match result.try_recv() {
                Ok(Ok((import, plan))) => {
                    self.preview = Some(Preview::new(import, plan, self.preview.take()));
                    Stage::Ready
                }
                Ok(Err(error)) => Stage::Refused(error),
                Err(TryRecvError::Disconnected) => Stage::Refused(ReadError::Cancelled),
                Err(TryRecvError::Empty) => return,
            },
            _ => return,
        };
    }
}

fn report(ctx: &egui::Context, shown: &Weak<AtomicU32>, percent: u32) -> ControlFlow<()> {
    let Some(shown) = shown.upgrade() else { return ControlFlow::Break(()) };
    if shown.swap(percent, Ordering::Relaxed) != percent {
        ctx.request_repaint_of(egui::ViewportId::ROOT);
    }
    ControlFlow::Continue(())
}

fn ask_for_columns(ui: &mut Ui, cause: &str, table: &Columns, boss: &mut String, options: &mut Options) -> Answer {
    let before: Options = options.clone();
    let question: String = format::sentence(&format::one_line(&format!("{cause}. What does each column mean?")));
    ui.add(Label::new(RichText::new(question).color(theme::UNLUCKY)).wrap());
    columns::show(ui, table, options);
    if table.shown.iter().all(|column| column.meaning != Column::Target) {
        ui.horizontal_wrapped(|ui| {
            let label = ui.label("If every row is of one boss, name it:");
            ui.add(egui::TextEdit::singleline(boss).desired_width(200.0)).labelled_by(label.id);
        });
    }
    let is_closed: bool = widgets::row(ui, |ui| {
        let named: Option<String> = Some(boss.trim().to_owned()).filter(|name| !name.is_empty());
        let is_newly_named: bool = named != options.target;
        if widgets::button(ui, if is_newly_named { "Use this boss" } else { "Read it as shown" }) {
            match is_newly_named {
                true => options.target = named,
                false => columns::confirm(table, options),
            }
        }
        widgets::button(ui, "Close")
    });
    if is_closed {
        Answer::Close
    } else if *options == before {
        Answer::None
    } else {
        Answer::ReadAgain
    }
}

fn refusal(ui: &mut Ui, error: &ReadError, options: &mut Options) -> Answer {
    let asks_for_order = matches!(error, ReadError::Content { cause: ImportError::DateOrder { .. }, .. });
    widgets::problem(ui, &format!("{error}.").replace("?.", "?"));
    widgets::muted(ui, if asks_for_order { "Which do you mean?" } else { "Nothing was changed." });
    let orders = [(DateOrder::DayFirst, "03/04 is 3 April"), (DateOrder::MonthFirst, "03/04 is March 4")];
    widgets::row(ui, |ui| {
        for (order, label) in orders.into_iter().filter(|_| asks_for_order) {
            if ui.button(label).clicked() {
                options.dates = Some(order);
                return Answer::ReadAgain;
            }
        }
        if ui.button("Close").clicked() { Answer::Close } else { Answer::None }
    })
}

impl Dialog for FileImport {
    fn title(&self) -> String {
        "Import".to_owned()
    }

    fn width(&self) -> f32 {
        720.0
    }

    fn ui(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Flow {
        self.advance(ui, view);
        let answer = match (&self.stage, &mut self.preview) {
            (Stage::Reading(percent, _), _) => {
                let percent = percent.load(Ordering::Relaxed);
                let name = self.path.file_name().unwrap_or_default().to_string_lossy();
                ui.label(format!("Reading {}: {percent}%", widgets::name(&name, 60)));
                ui.add(egui::ProgressBar::new(percent as f32 / 100.0).fill(theme::FRAME).desired_height(14.0))
                    .accessible_name("Progress");
                if ui.button("Cancel").clicked() { Answer::Close } else { Answer::None }
            }
            (Stage::Refused(ReadError::Content { cause: ImportError::NoTarget, .. }), _) => {
                view.open(DropTableDialog::of_file(&self.path));
                Answer::Close
            }
            (Stage::Refused(ReadError::Content { cause: ImportError::Columns { cause, columns }, .. }), _) => {
                ask_for_columns(ui, cause, columns, &mut self.boss, &mut self.options)
            }
            (Stage::Refused(error), _) => refusal(ui, error, &mut self.options),
            (Stage::Ready, Some(preview)) if self.is_for_new_hunt && !preview.has_targets() => Answer::Close,
            (Stage::Ready, Some(preview)) if !self.needs_preview && preview.needs_no_choice() => preview.accept(view),
            (Stage::Ready, Some(preview)) => {
                self.needs_preview = true;
                preview.show(ui, view, &mut self.options)
            }
            _ => Answer::ReadAgain,
        };
        if answer == Answer::ReadAgain {
            self.stage = Stage::New;
            ui.ctx().request_repaint();
        }
        let has_imported: bool = view.requests.iter().any(|request| matches!(request, Request::DescribeImport(_)));
        if let Some(game) = &self.game {
            // Not before, or the saves would be taken in behind the preview. One that is refused is tried again.
            let is_cancelled: bool = match (&self.stage, &self.preview) {
                (Stage::Reading(..), _) => true,
                (Stage::Ready, Some(preview)) => preview.has_news() && !has_imported,
                _ => false,
            };
            if answer == Answer::Close && !is_cancelled {
                (view.settings.followed_logs, view.settings.reads_saves) = (Some(game.logs()), true);
                if !view.settings.was_asked_kinds && view.settings.collects == Kinds::ALL {
                    view.settings.collects = Kinds::proposed(view.state);
                }
            }
            if has_imported {
                view.act(WindowAction::Show(Tab::Week));
            }
        }
        Flow::close_if(answer == Answer::Close)
    }
}
