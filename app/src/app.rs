//! The window: which screen shows, and what the screens share.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, Frame, Ui};
use rummage_engine::Setup;
use rummage_engine::catalog::DeckLibrary;
use rummage_net::Scryfall;

use crate::card_data::CardData;
use crate::decks::{DeckKey, Decks};
use crate::screens::{self, CardsScreen, DeckScreen, ImportScreen, ReviewScreen, SetupScreen, Source};
use crate::settings::Settings;
use crate::table::{Exit, Table};
use crate::theme;

/// Shows a file dialog with this title and waits for it. It is called off the window's thread.
pub type FilePicker = Arc<dyn Fn(&str) -> Option<PathBuf> + Send + Sync>;

/// All that the window takes from the world outside it.
#[derive(Clone)]
pub struct Launch {
    /// The data folder.
    pub home: PathBuf,
    /// A card file to use in place of the installed cards.
    pub cards: Option<PathBuf>,
    /// A decklist to open at once.
    pub deck: Option<PathBuf>,
    pub scryfall: Scryfall,
    pub pick_file: FilePicker,
}

/// What every screen may use.
pub(crate) struct Shared {
    pub launch: Launch,
    pub settings: Settings,
    pub cards: CardData,
    pub decks: Decks,
}

impl Shared {
    pub fn reload_decks(&mut self, ctx: &Context) {
        if let Some(catalog) = self.cards.catalog() {
            self.decks.reload(ctx, catalog);
        }
    }
}

pub(crate) enum Screen {
    Menu,
    Cards(CardsScreen),
    Library,
    Deck(DeckScreen),
    Import(ImportScreen),
    Review(Box<ReviewScreen>),
    /// With the deck to play, if one was just chosen.
    Setup(Option<DeckKey>),
    /// Starts the game that is set up.
    Start,
    Table(Box<Table>),
}

pub struct App {
    shared: Shared,
    screen: Screen,
    /// Outlives its screen, so that the next game starts from the last one's choices.
    setup: SetupScreen,
}

impl App {
    pub fn new(ctx: &Context, launch: Launch) -> App {
        theme::install(ctx);
        let settings = Settings::load(&launch.home);
        ctx.set_theme(settings.theme());
        let screen =
            launch.deck.clone().map_or(Screen::Menu, |file| Screen::Import(ImportScreen::of(Source::File(file))));
        let (cards, decks) = (CardData::load(ctx, &launch), Decks::new(DeckLibrary::new(&launch.home)));
        App { shared: Shared { launch, settings, cards, decks }, screen, setup: SetupScreen::default() }
    }

    /// Whether work that the window waits for is going on in the background. A game's engine does not count.
    pub fn is_busy(&self) -> bool {
        let screen = match &self.screen {
            Screen::Cards(screen) => screen.is_busy(),
            Screen::Deck(screen) => screen.is_busy(),
            Screen::Import(screen) => screen.is_busy(),
            Screen::Review(screen) => screen.is_busy(),
            Screen::Menu | Screen::Library | Screen::Setup(_) | Screen::Start | Screen::Table(_) => false,
        };
        screen || self.shared.cards.is_busy() || self.shared.decks.is_busy() || self.shared.settings.is_busy()
    }

    /// The game that Start would begin, or why it can't.
    pub fn next_game(&self) -> Result<Setup, String> {
        self.setup.game(&self.shared)
    }

    fn poll(&mut self, ctx: &Context) {
        let shared = &mut self.shared;
        shared.settings.keep_up(ctx);
        shared.decks.poll();
        if shared.cards.poll() {
            shared.decks.cards_changed();
            shared.reload_decks(ctx);
            if let Screen::Review(review) = &mut self.screen {
                review.cards_changed(ctx, shared);
            }
        }
    }

    fn screen_ui(&mut self, ui: &mut Ui) -> Option<Screen> {
        let shared = &mut self.shared;
        // These screens take a decklist themselves, or hold work that one would throw away.
        let takes_lists =
            !matches!(self.screen, Screen::Cards(_) | Screen::Import(_) | Screen::Review(_) | Screen::Table(_));
        if takes_lists && let Some(source) = Source::offered(ui.ctx()) {
            self.screen = Screen::Import(ImportScreen::of(source));
        }
        match &mut self.screen {
            Screen::Menu => screens::menu(ui, shared),
            Screen::Cards(screen) => screen.ui(ui, shared),
            Screen::Library => screens::library(ui, shared),
            Screen::Deck(screen) => screen.ui(ui, shared),
            Screen::Import(screen) => screen.ui(ui, shared),
            Screen::Review(screen) => screen.ui(ui, shared),
            Screen::Setup(chosen) => self.setup.ui(ui, shared, chosen.take()),
            Screen::Start => {
                let table = self.next_game().map(|setup| Box::new(Table::start(setup, ui.ctx())));
                self.setup.error = table.as_ref().err().cloned();
                Some(table.map_or(Screen::Setup(None), Screen::Table))
            }
            Screen::Table(table) => table.ui(ui).map(|exit| match exit {
                Exit::Menu => Screen::Menu,
                Exit::PlayAgain => Screen::Start,
            }),
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.poll(ui.ctx());
        let frame = Frame::NONE.fill(theme::of(ui.ctx()).background);
        if let Some(next) = egui::CentralPanel::default().frame(frame).show(ui, |ui| self.screen_ui(ui)).inner {
            self.screen = next;
            ui.ctx().request_repaint();
        }
    }
}
