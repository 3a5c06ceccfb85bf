//! The window: which screen shows, and what the screens share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Context, Frame, Ui, ViewportCommand};
use rummage_engine::catalog::DeckLibrary;
use rummage_engine::{Setup, Start, Summary};
use rummage_net::{Access, Client, Invite, Mtgjson, Network, Player, Scryfall};

use crate::audio::{self, Mixer, Sound};
use crate::card_data::CardData;
use crate::decks::{DeckKey, Decks};
use crate::games::Games;
use crate::history::History;
use crate::pictures::Pictures;
use crate::playmat::Mats;
use crate::screens::{self, CardsScreen, DeckScreen, GameScreen, ImportScreen, OptionsDialog, ReplayScreen};
use crate::screens::{
    BuilderScreen, FriendsScreen, LobbyScreen, PodScreen, ReviewScreen, SavesScreen, SetupScreen, Source,
};
use crate::screens::{PreconsScreen, WorkshopScreen};
use crate::settings::Settings;
use crate::table::Venue;
use crate::task::{Task, failure};
use crate::theme;
use crate::voice::{Devices, Voice};
use crate::widgets::{self, Button, Tone};

/// Shows a file dialog with this title and waits for it. It is called off the window's thread.
pub type FilePicker = Arc<dyn Fn(&str) -> Option<PathBuf> + Send + Sync>;

/// Asks where to write a file, with this title and this name to start from. It too is called off the window's thread.
pub type FilePlacer = Arc<dyn Fn(&str, &str) -> Option<PathBuf> + Send + Sync>;

/// All that the window takes from the world outside it.
#[derive(Clone)]
pub struct Launch {
    /// The data folder.
    pub home: PathBuf,
    /// A card file to use in place of the installed cards.
    pub cards: Option<PathBuf>,
    /// A decklist, a saved game, a replay or an invite to open at once.
    pub deck: Option<PathBuf>,
    pub network: Network,
    pub scryfall: Scryfall,
    pub mtgjson: Mtgjson,
    pub audio: audio::Output,
    /// For voice.
    pub devices: Arc<dyn Devices>,
    pub pick_file: FilePicker,
    pub place_file: FilePlacer,
    /// Hosts on this machine alone, asks no router for a port, and does not search the local network.
    pub loopback_only: bool,
}

/// What every screen may use.
pub(crate) struct Shared {
    pub launch: Launch,
    pub settings: Settings,
    pub cards: CardData,
    pub decks: Decks,
    pub games: Games,
    pub history: History,
    pub pictures: Pictures,
    pub mats: Mats,
    mixer: Mixer,
    pub voice: Voice,
    /// Or why the player's files can't be used.
    pub player: Result<Player, String>,
    pub options_dialog: Option<OptionsDialog>,
    /// Gives the file that was written.
    exporting: Task<Option<PathBuf>>,
}

impl Shared {
    /// What pods need. If it can't be had, the player is told why.
    pub fn client(&self, ctx: &Context) -> Option<Client> {
        let catalog = self.cards.catalog().ok_or("The cards are still loading.");
        let parts =
            self.player.as_ref().map_err(String::as_str).and_then(|player| Ok((player.clone(), catalog?.clone())));
        let (player, catalog) = parts.map_err(|trouble| widgets::toast(ctx, Tone::Error, trouble)).ok()?;
        let ctx = ctx.clone();
        Some(Client { network: self.network(), ..Client::new(player, catalog, move || ctx.request_repaint()) })
    }

    /// With no more access than the options allow.
    pub fn network(&self) -> Network {
        let (mut network, options) = (self.launch.network.clone(), &self.settings.options);
        if !options.lookup {
            network.access = Access::default();
        }
        network.access.public_address = options.public_address.parse().ok();
        network
    }

    pub fn play(&self, sound: Sound) {
        let options = &self.settings.options.sound;
        match self.voice.sounds() {
            Some(mixer) => mixer.add(sound, options),
            None => self.mixer.play(sound, options, &self.launch.audio),
        }
    }

    pub fn open_settings(&mut self) {
        self.options_dialog = Some(OptionsDialog::default());
    }

    /// Asks where a file goes, writes it, and tells the player how that went.
    pub fn export(
        &mut self,
        ctx: &Context,
        title: &'static str,
        name: String,
        write: impl FnOnce(&Path) -> Result<(), String> + Send + 'static,
    ) {
        let place = self.launch.place_file.clone();
        self.exporting.start(ctx, move || {
            let Some(file) = place(title, &name) else { return Ok(None) };
            write(&file).map_err(|cause| failure(format_args!("{} was not written", file.display()), cause))?;
            Ok(Some(file))
        });
    }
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
    Game(Box<GameScreen>),
    Saves(SavesScreen),
    Builder(Box<BuilderScreen>),
    Precons(Box<PreconsScreen>),
    Workshop(Box<WorkshopScreen>),
    Friends(Box<FriendsScreen>),
    /// Waits for the cards, and then offers to join.
    Invited(Invite),
    Lobby(Box<LobbyScreen>),
    Pod(Box<PodScreen>),
    Replay(Box<ReplayScreen>),
}

pub struct App {
    shared: Shared,
    screen: Screen,
    /// Outlives its screen, so that the next game starts from the last one's choices.
    setup: SetupScreen,
    quitting: Quitting,
    links: Option<crate::links::Links>,
    /// A link that came while the screen held work.
    invited: Option<Invite>,
}

#[derive(PartialEq)]
enum Quitting {
    No,
    Asking,
    Yes,
}

/// The screen that opens a file of any of Rummage's kinds.
fn screen_for(ctx: &Context, shared: &Shared, source: Source) -> Option<Screen> {
    let file = match &source {
        Source::File(file) if let Some(Ok(invite)) = file.to_str().map(str::parse) => {
            return Some(Screen::Invited(invite));
        }
        Source::File(file) => file,
        Source::Text(text) => {
            return Some(
                text.parse().map_or_else(|_| Screen::Import(ImportScreen::of(source.clone())), Screen::Invited),
            );
        }
    };
    match Summary::of(file) {
        Ok(summary) => screens::saves::open(ctx, shared, file.clone(), &summary),
        Err(cause) if cause.is_foreign() => Some(Screen::Import(ImportScreen::of(source))),
        Err(cause) => {
            widgets::toast(ctx, Tone::Error, failure("It can't be opened", cause));
            None
        }
    }
}

impl App {
    pub fn new(ctx: &Context, launch: Launch) -> App {
        theme::install(ctx);
        let player = Player::open(&launch.home).map_err(|cause| failure("You can't play with others", cause));
        let shared = Shared {
            settings: Settings::load(&launch.home),
            cards: CardData::load(ctx, &launch),
            decks: Decks::new(ctx, DeckLibrary::new(&launch.home)),
            history: History::load(ctx, &launch.home),
            pictures: Pictures::default(),
            mats: Mats::default(),
            mixer: Mixer::default(),
            voice: Voice::new(launch.devices.clone()),
            games: Games::load(ctx, &launch.home, player.clone().ok()),
            player,
            launch,
            options_dialog: None,
            exporting: Task::default(),
        };
        let screen = shared.launch.deck.clone().and_then(|file| screen_for(ctx, &shared, Source::File(file)));
        let (screen, links) = (screen.unwrap_or(Screen::Menu), crate::links::Links::listen(ctx, &shared.launch.home));
        App { shared, screen, setup: SetupScreen::default(), quitting: Quitting::No, links, invited: None }
    }

    /// Whether work that the window waits for is going on in the background. A game's engine does not count.
    pub fn is_busy(&self) -> bool {
        let screen = match &self.screen {
            Screen::Cards(screen) => screen.is_busy(),
            Screen::Deck(screen) => screen.is_busy(),
            Screen::Import(screen) => screen.is_busy(),
            Screen::Review(screen) => screen.is_busy(),
            Screen::Game(screen) => screen.is_busy(),
            Screen::Saves(screen) => screen.is_busy(),
            Screen::Replay(screen) => screen.is_busy(),
            Screen::Builder(screen) => screen.is_busy(),
            Screen::Friends(screen) => screen.is_busy(),
            Screen::Precons(screen) => screen.is_busy(),
            Screen::Workshop(_) => false,
            Screen::Start | Screen::Invited(_) => true,
            Screen::Menu | Screen::Library | Screen::Setup(_) | Screen::Lobby(_) => false,
            Screen::Pod(screen) => screen.is_busy(),
        };
        let Shared { cards, decks, settings, games, history, mats, options_dialog, exporting, .. } = &self.shared;
        screen
            || history.is_busy()
            || mats.is_busy()
            || options_dialog.as_ref().is_some_and(OptionsDialog::is_busy)
            || cards.is_busy()
            || decks.is_busy()
            || settings.is_busy()
            || games.is_busy()
            || exporting.is_running()
    }

    /// The game that Start would begin, or why it can't.
    pub fn next_game(&self) -> Result<Setup, String> {
        self.setup.game(&self.shared)
    }

    fn poll(&mut self, ctx: &Context) {
        let shared = &mut self.shared;
        shared.settings.keep_up(ctx);
        shared.decks.poll();
        shared.games.poll(ctx);
        if let Some(file) = shared.exporting.succeeded(ctx).flatten() {
            widgets::toast(ctx, Tone::Good, format!("Written to {}", file.display()));
        }
        shared.history.poll(ctx);
        shared.mats.keep_up(ctx, shared.settings.options.playmat, &shared.launch.home);
        if let Some(catalog) = shared.cards.catalog() {
            shared.decks.follow_files(ctx, catalog);
        }
        if shared.cards.poll(ctx, &shared.launch) {
            shared.decks.cards_changed();
            shared.reload_decks(ctx);
            if let Screen::Review(review) = &mut self.screen {
                review.cards_changed(ctx, shared);
            }
        }
    }

    /// Cards show in the printings of the decks on the screen, and else in those of the library.
    fn hang_pictures(&mut self, ctx: &Context) {
        let shown: Vec<DeckKey> = match &self.screen {
            Screen::Deck(screen) => vec![screen.key.clone()],
            Screen::Builder(screen) => screen.key().into_iter().collect(),
            Screen::Setup(_) | Screen::Start => self.setup.decks().cloned().collect(),
            Screen::Game(game) => game.decks.clone(),
            Screen::Pod(pod) => pod.game.iter().flat_map(|game| game.decks.clone()).collect(),
            _ => Vec::new(),
        };
        let Shared { decks, pictures, launch, cards, .. } = &mut self.shared;
        let library = decks.shelf.decks.iter().rev().map(|(_, deck)| deck);
        let decks = shown.iter().filter_map(|key| decks.get(key)).chain(library).cloned().collect();
        pictures.begin(ctx, launch, cards.catalog(), decks);
    }

    fn screen_ui(&mut self, ui: &mut Ui) -> Option<Screen> {
        let shared = &mut self.shared;
        // The other screens take a file themselves, or hold work that one would throw away.
        let takes_files = matches!(
            self.screen,
            Screen::Menu | Screen::Library | Screen::Deck(_) | Screen::Setup(_) | Screen::Saves(_)
        );
        let takes_links = takes_files || matches!(self.screen, Screen::Friends(_) | Screen::Lobby(_));
        if let Some(invite) = self.links.as_ref().and_then(|links| links.take()) {
            self.invited = Some(invite);
            ui.ctx().send_viewport_cmd(ViewportCommand::Focus);
            if !takes_links {
                widgets::toast(ui.ctx(), Tone::Plain, "The invite opens when you are done here.");
            }
        }
        if let Some(invite) = self.invited.take_if(|_| takes_links) {
            self.screen = Screen::Invited(invite);
        }
        if takes_files
            && shared.options_dialog.is_none()
            && let Some(screen) = Source::offered(ui.ctx()).and_then(|it| screen_for(ui.ctx(), shared, it))
        {
            self.screen = screen;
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
                let game =
                    self.setup.game(shared).and_then(|it| GameScreen::against_bots(ui.ctx(), shared, Start::New(it)));
                self.setup.error = game.as_ref().err().cloned();
                let mut next = game.unwrap_or(Screen::Setup(None));
                if let Screen::Game(game) = &mut next {
                    game.decks = self.setup.decks().cloned().collect();
                }
                Some(next)
            }
            Screen::Game(screen) => screen.ui(ui, shared),
            Screen::Saves(screen) => screen.ui(ui, shared),
            Screen::Builder(screen) => screen.ui(ui, shared),
            Screen::Precons(screen) => screen.ui(ui, shared),
            Screen::Workshop(screen) => screen.ui(ui, shared),
            Screen::Friends(screen) => screen.ui(ui, shared),
            Screen::Invited(invite) => {
                shared.cards.catalog()?;
                Some(FriendsScreen::open(ui.ctx(), shared, invite.to_string()).unwrap_or(Screen::Menu))
            }
            Screen::Lobby(screen) => screen.ui(ui, shared),
            Screen::Pod(screen) => screen.ui(ui, shared),
            Screen::Replay(screen) => screen.ui(ui, shared),
        }
    }

    /// What quitting now would do to a game.
    fn at_stake(&self) -> Option<&'static str> {
        match &self.screen {
            Screen::Game(game) if game.table.is_being_played() => Some(Venue::Bots.on_leaving()),
            Screen::Pod(pod) => pod.at_stake(),
            _ => None,
        }
    }

    fn ask_before_quitting(&mut self, ctx: &Context) {
        let Some(outcome) = self.at_stake() else { return self.quitting = Quitting::No };
        if self.quitting != Quitting::Yes && ctx.input(|input| input.viewport().close_requested()) {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.quitting = Quitting::Asking;
        }
        if self.quitting != Quitting::Asking {
            return;
        }
        match widgets::ask(ctx, "Quit Rummage?", Button::harmful("Quit"), "Stay", |ui| _ = widgets::weak(ui, outcome)) {
            Some(true) => {
                self.quitting = Quitting::Yes;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            Some(false) => self.quitting = Quitting::No,
            None => {}
        }
    }
}

impl Drop for App {
    fn drop(&mut self) {
        if let Screen::Pod(pod) = std::mem::replace(&mut self.screen, Screen::Menu) {
            pod.close();
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _frame: &mut eframe::Frame) {
        let pod = if let Screen::Pod(screen) = &self.screen { Some(&screen.pod) } else { None };
        self.shared.voice.keep_up(ctx, &self.shared.settings.options, pod);
    }
    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.poll(ui.ctx());
        self.hang_pictures(ui.ctx());
        let frame = Frame::NONE.fill(theme::of(ui.ctx()).background);
        if let Some(next) = egui::CentralPanel::default().frame(frame).show(ui, |ui| self.screen_ui(ui)).inner {
            self.screen = next;
            if matches!(self.screen, Screen::Menu | Screen::Saves(_) | Screen::Friends(_)) {
                self.shared.games.reload(ui.ctx());
            }
            ui.ctx().request_repaint();
        }
        let shared = &mut self.shared;
        if let Some(mut dialog) = shared.options_dialog.take() {
            shared.options_dialog = dialog.show(ui.ctx(), shared).then_some(dialog);
        }
        shared.settings.keep_up(ui.ctx());
        shared.pictures.end();
        self.ask_before_quitting(ui.ctx());
        widgets::show_toasts(ui.ctx());
    }
}
