//! A window with a data folder of its own, and made-up cards to put in it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use egui::Role;
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use rummage::{App, Launch};
use rummage_engine::catalog::{Deck, DeckLibrary};
use rummage_net::{Mtgjson, Network, Scryfall};
use serde_json::json;
use tempfile::TempDir;

pub const LEGAL_LIST: &str = "Commander\n1 Odo, Moss Warden\n\nDeck\n1 Moss Bear\n1 Whistling Idol\n97 Forest\n";

/// Five green cards as JSON lines. Whistling Idol is assisted.
pub fn card_file() -> String {
    let card = |name, type_line: &str, cost: &str, text| {
        let stat = type_line.contains("Creature").then_some("2");
        let colors = Vec::from_iter(cost.contains('G').then_some("G"));
        json!({
            "object": "card", "name": name, "layout": "normal", "type_line": type_line, "mana_cost": cost,
            "oracle_text": text, "power": stat, "toughness": stat, "colors": colors, "color_identity": ["G"],
            "legalities": {"commander": "legal"},
        })
    };
    let cards = [
        card("Odo, Moss Warden", "Legendary Creature — Elf", "{2}{G}", ""),
        card("Brin, Fern Sage", "Legendary Creature — Elf", "{G}", ""),
        card("Moss Bear", "Creature — Bear", "{1}{G}", ""),
        card("Whistling Idol", "Artifact", "{G}", "Whistle a tune."),
        card("Forest", "Basic Land — Forest", "", "({T}: Add {G}.)"),
    ];
    cards.map(|card| format!("{card}\n")).concat()
}

pub struct Window {
    pub harness: Harness<'static, App>,
    pub launch: Launch,
    /// What the file dialog will give.
    picked: Arc<Mutex<Option<PathBuf>>>,
    pub folder: TempDir,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn harness(launch: &Launch) -> Harness<'static, App> {
    let builder = Harness::builder().with_size(rummage::ui::theme::size::WINDOW);
    builder.build_eframe(|creation| App::new(&creation.egui_ctx, launch.clone()))
}

impl Window {
    /// As on a fresh machine.
    pub fn fresh() -> Window {
        Window::with(|_| {})
    }

    pub fn with_cards() -> Window {
        Window::with(|launch| {
            let file = launch.home.with_file_name("cards.jsonl");
            std::fs::write(&file, card_file()).unwrap();
            launch.cards = Some(file);
        })
    }

    pub fn with(prepare: impl FnOnce(&mut Launch)) -> Window {
        let (folder, picked) = (tempfile::tempdir().unwrap(), Arc::new(Mutex::new(None)));
        let (dialog, written) = (picked.clone(), folder.path().to_owned());
        let mut launch = Launch {
            home: folder.path().join("home"),
            cards: None,
            deck: None,
            loopback_only: true,
            network: Network::system(),
            scryfall: Scryfall::at("no server"),
            mtgjson: Mtgjson::at("no server"),
            wizards: rummage_net::Wizards::at("no server"),
            audio: Arc::new(|mixer| mixer.close()),
            devices: Arc::new(crate::voice::Desk::default()),
            pick_file: Arc::new(move |_| dialog.lock().unwrap().take()),
            place_file: Arc::new(move |_, name| Some(written.join(name))),
        };
        prepare(&mut launch);
        let mut window = Window { harness: harness(&launch), launch, picked, folder };
        window.settle();
        window
    }

    /// Closes the window and opens it on the same data folder.
    pub fn reopen(&mut self) {
        // The old window lets go of its files before the new one opens.
        let empty = Launch { home: self.folder.path().join("empty"), ..self.launch.clone() };
        self.harness = harness(&empty);
        self.harness = harness(&self.launch);
        self.settle();
    }

    /// Runs frames until `done` has held for three on end.
    pub fn wait(&mut self, done: impl Fn(&Window) -> bool) {
        self.wait_for_frames(3, done);
    }

    pub fn wait_once(&mut self, done: impl Fn(&Window) -> bool) {
        self.wait_for_frames(1, done);
    }

    fn wait_for_frames(&mut self, frames: u32, done: impl Fn(&Window) -> bool) {
        let (start, mut held) = (Instant::now(), 0);
        while held < frames {
            self.harness.step();
            held = if done(self) { held + 1 } else { 0 };
            assert!(start.elapsed() < Duration::from_secs(120), "the window hangs on {:#?}", self.texts());
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    pub fn settle(&mut self) {
        self.wait(|window| !window.harness.state().is_busy());
    }

    /// Clicks a button without waiting for the work that it starts.
    #[track_caller]
    pub fn press(&mut self, name: &str) {
        let button = self.harness.query_by_role_and_label(Role::Button, name);
        let Some(button) = button else { panic!("no button \"{name}\" among {:#?}", self.texts()) };
        button.click();
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.press(name);
        self.settle();
    }

    pub fn is_enabled(&self, button: &str) -> bool {
        !self.harness.get_by_role_and_label(Role::Button, button).accesskit_node().is_disabled()
    }

    /// Replaces what stands in a field.
    pub fn type_in(&mut self, field: &str, text: &str) {
        let is_field = |node: &egui_kittest::Node| node.accesskit_node().role() != Role::Label;
        self.wait_for_frames(1, |window| window.harness.query_all_by_label(field).any(|node| is_field(&node)));
        self.harness.get_all_by_label(field).find(is_field).unwrap().focus();
        self.harness.step();
        self.harness.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
        self.paste(text);
    }

    pub fn paste(&mut self, text: &str) {
        self.harness.event(egui::Event::Paste(text.into()));
        self.settle();
    }

    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn drop_file(&mut self, file: PathBuf) {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(file)));
        self.settle();
    }

    pub fn will_pick(&self, file: Option<PathBuf>) {
        *self.picked.lock().unwrap() = file;
    }

    pub fn choose_in_dialog(&mut self, file: Option<PathBuf>) {
        self.will_pick(file);
        self.click("Choose a file…");
    }

    /// Imports a list from the menu, and ends on its deck's screen.
    pub fn keep(&mut self, name: &str, list: &str) {
        self.drop_file(self.file(&format!("{name}.txt"), list));
        self.click("Keep this deck");
    }

    pub fn stored_decks(&self) -> Vec<Deck> {
        DeckLibrary::new(&self.launch.home).list().decks.into_iter().map(|stored| stored.deck).collect()
    }

    /// All that a screen reader could read.
    pub fn texts(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        let nodes = nodes.filter(|node| node.role() != Role::TextRun);
        nodes.flat_map(|node| node.label().into_iter().chain(node.value())).collect()
    }

    pub fn shows(&self, words: &str) -> bool {
        self.texts().iter().any(|text| text.contains(words))
    }

    #[track_caller]
    pub fn expect(&self, words: &str) {
        assert!(self.shows(words), "no \"{words}\" among {:#?}", self.texts());
    }
}
