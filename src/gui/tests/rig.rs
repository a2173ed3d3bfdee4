//! A window on a scratch folder, with a clock and a desktop that the test controls.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, mpsc};

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use global_hotkey::hotkey::HotKey;
use tempfile::TempDir;

use crate::app::{App, Clock, DataFolder, Device, InputButton, Service};
use crate::commands::{Command, NewHunt, Who};
use crate::gui::hotkeys::buttons::OpenDevice;
use crate::gui::hotkeys::{Grabber, Grabbing, Keyboard, Router};
use crate::gui::shell::{Desktop, Shell};
use crate::gui::sound::Cue;
use crate::journal::Id;
use crate::model::Target;
use crate::odds::DropRule;
use crate::time::Time;

/// Wednesday, 4 March 2026, 12:00 UTC.
const START: i64 = 1_772_625_600_000;

/// Stands in for the system's global keys.
#[derive(Default)]
pub struct FakeKeys {
    router: Option<Router>,
    grabbed: HashSet<HotKey>,
    pub owned_by_others: Vec<HotKey>,
    pub is_wayland: bool,
    /// Each leads to the thread that last opened the device.
    pub devices: HashMap<Device, mpsc::SyncSender<Vec<InputButton>>>,
}

impl Grabber for Arc<Mutex<FakeKeys>> {
    fn route_to(&mut self, router: Router) {
        self.lock().unwrap().router = Some(router);
    }

    fn grab(&mut self, keys: &[HotKey]) -> Result<(), String> {
        let mut fake = self.lock().unwrap();
        for key in keys {
            if fake.owned_by_others.contains(key) || !fake.grabbed.insert(*key) {
                return Err("another program has that key".to_owned());
            }
        }
        Ok(())
    }

    fn release(&mut self, keys: &[HotKey]) {
        self.lock().unwrap().grabbed.retain(|key| !keys.contains(key));
    }
}

/// A player's PC: what outlives a window.
pub struct Pc {
    home: TempDir,
    time: Arc<AtomicI64>,
    pub keys: Arc<Mutex<FakeKeys>>,
}

impl Pc {
    pub fn new() -> Self {
        Self { home: TempDir::new().unwrap(), time: Arc::new(AtomicI64::new(START)), keys: Arc::default() }
    }

    /// With one target, named after its item.
    pub fn farming(name: &str, rate: &str, kills: u64) -> Self {
        let pc = Self::new();
        pc.execute(Command::Add(NewHunt { kills, ..hunt(name, rate) }));
        pc
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn folder(&self) -> DataFolder {
        DataFolder::new(self.path("data"), "desktop")
    }

    pub fn clock(&self) -> Clock {
        let time = Arc::clone(&self.time);
        Clock::new(move || Time::FIRST.plus(time.load(Ordering::SeqCst)))
    }

    pub fn pass(&self, seconds: i64) {
        self.time.fetch_add(seconds * 1000, Ordering::SeqCst);
    }

    /// As the command line would.
    pub fn execute(&self, command: Command) {
        App::open(self.folder(), self.clock()).execute(command).unwrap();
    }

    pub fn kill(&self, name: &str, count: u32) {
        self.execute(Command::Kill {
            target: self.id_of(name),
            count,
            at: None,
            who: Who::Unnamed,
            difficulty: None,
            force: false,
        });
    }

    /// The target as a fresh start reads it from disk.
    pub fn saved(&self, name: &str) -> Target {
        App::open(self.folder(), self.clock()).ledger().state().target_named(name).unwrap().clone()
    }

    pub fn id_of(&self, name: &str) -> Id {
        self.saved(name).id()
    }

    pub fn open(&self) -> Window<'_> {
        self.open_sized(1080.0, 900.0)
    }

    pub fn open_sized(&self, width: f32, height: f32) -> Window<'_> {
        self.keys.lock().unwrap().grabbed.clear();
        let keyboard: Result<Box<dyn Keyboard>, String> = match self.keys.lock().unwrap().is_wayland {
            true => Err("Wayland lets no program take keys for itself".to_owned()),
            false => Ok(Box::new(Grabbing::new(Arc::clone(&self.keys)))),
        };
        self.open_with(keyboard, width, height)
    }

    pub fn open_with(&self, keyboard: Result<Box<dyn Keyboard>, String>, width: f32, height: f32) -> Window<'_> {
        let keys = Arc::clone(&self.keys);
        let open_device: OpenDevice = Box::new(move |device| {
            let (presses, pressed) = mpsc::sync_channel(0);
            keys.lock().unwrap().devices.insert(device, presses);
            Ok(Box::new(move || pressed.try_recv().unwrap_or_default()))
        });
        let (speaker, cues) = mpsc::channel();
        let service = Service::start(self.folder(), self.clock());
        let desktop = Desktop { keyboard, open_device, speaker, has_file_dialogs: false };
        let builder = Harness::builder().with_size([width, height]).with_step_dt(1.0 / 60.0).with_max_steps(30);
        let harness = builder.build_eframe(|context| Shell::new(&context.egui_ctx, service.handle().clone(), desktop));
        let mut window = Window { pc: self, harness, cues, service };
        window.settle();
        window
    }
}

pub fn hunt(name: &str, rate: &str) -> NewHunt {
    NewHunt { target: name.to_owned(), rule: rate.parse().ok().map(DropRule::fixed), ..NewHunt::default() }
}

/// Dropping it closes the window.
pub struct Window<'a> {
    pc: &'a Pc,
    pub harness: Harness<'static, Shell>,
    cues: mpsc::Receiver<Cue>,
    pub service: Service,
}

impl Window<'_> {
    /// Runs frames, lets the writer and the worker finish, and runs the frames that follow from that.
    pub fn settle(&mut self) {
        self.harness.run();
        self.service.handle().settle_fully();
        self.harness.run();
        while self.harness.state().worker.settle() {
            self.harness.run();
        }
    }

    /// The last control with this name: the topmost, where a dialog repeats one.
    #[track_caller]
    pub fn control<'a>(&'a self, name: &'a str) -> Node<'a> {
        let is_control = |node: &Node| !matches!(node.accesskit_node().role(), Role::Label | Role::TextRun);
        let control = self.harness.query_all_by_label(name).rfind(is_control);
        control.unwrap_or_else(|| panic!("no control \"{name}\" among:\n{}", self.text()))
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.control(name).click_accesskit();
        self.settle();
    }

    #[track_caller]
    pub fn right_click(&mut self, name: &str) {
        self.control(name).click_secondary();
        self.settle();
    }

    /// Replaces a field's text.
    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) {
        self.control(label).focus();
        self.harness.run();
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.key_press(Key::Backspace);
        self.type_text(text);
    }

    pub fn type_text(&mut self, text: &str) {
        self.harness.event(egui::Event::Text(text.to_owned()));
        self.settle();
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn press_with(&mut self, held: Modifiers, key: Key) {
        self.harness.key_press_modifiers(held, key);
        self.settle();
    }

    /// A press in another program. No frame runs, as when the window is minimised.
    pub fn press_globally(&self, key: &str) {
        let key: HotKey = key.parse().unwrap();
        let fake = self.pc.keys.lock().unwrap();
        if fake.grabbed.contains(&key) {
            fake.router.as_ref().unwrap().key_pressed(key.id());
        }
        self.service.handle().settle_fully();
    }

    /// Says whether anything listens to the button's device.
    pub fn press_button(&self, button: InputButton) -> bool {
        let device = self.pc.keys.lock().unwrap().devices.get(&button.device()).cloned();
        // The second is taken only once the first has been delivered.
        let is_heard = device.is_some_and(|device| device.send(vec![button]).and(device.send(Vec::new())).is_ok());
        self.service.handle().settle_fully();
        is_heard
    }

    /// The sounds since the last call.
    pub fn cues(&self) -> Vec<Cue> {
        self.cues.try_iter().collect()
    }

    /// Everything that a screen reader could read, one node a line.
    pub fn text(&self) -> String {
        let nodes =
            self.harness.root().children_recursive().filter(|node| node.accesskit_node().role() != Role::TextRun);
        nodes.flat_map(|node| [node.accesskit_node().label(), node.value()]).flatten().collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    pub fn shows(&self, texts: &[&str]) {
        let all = self.text();
        for text in texts {
            assert!(all.contains(text), "\"{text}\" is not among:\n{all}");
        }
    }

    #[track_caller]
    pub fn lacks(&self, text: &str) {
        assert!(!self.text().contains(text), "\"{text}\" is among:\n{}", self.text());
    }
}
