//! The window: what it takes from outside, and the way from one screen to the next.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, Frame, Ui, ViewportCommand};
use rummage_engine::catalog::DeckLibrary;
use rummage_engine::{Setup, Start, Summary};
use rummage_net::{Invite, Mtgjson, Network, Player, Scryfall, Wizards};

use crate::media::Media;
use crate::media::audio;
use crate::media::voice::Devices;
use crate::screens::RulesBrowser;
use crate::screens::{self, FriendsScreen, GameScreen, ImportScreen, OptionsDialog, Screen, SetupScreen, Source};
use crate::store::Store;
use crate::store::card_data::CardData;
use crate::store::decks::{DeckKey, Decks};
use crate::store::files::{FilePicker, FilePlacer, Files};
use crate::store::games::Games;
use crate::store::history::History;
use crate::store::links::Links;
use crate::store::reference::Reference;
use crate::store::settings::Settings;
use crate::table::TableKind;
use crate::ui::theme;
use crate::ui::widgets::{self, Button, Tone};
use crate::ui::{Failure, failure};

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
    pub wizards: Wizards,
    pub audio: audio::Output,
    /// For voice.
    pub devices: Arc<dyn Devices>,
    pub pick_file: FilePicker,
    pub place_file: FilePlacer,
    /// Hosts on this machine alone, asks no router for a port, and does not search the local network.
    pub loopback_only: bool,
}

pub struct App {
    store: Store,
    media: Media,
    screen: Screen,
    options_dialog: Option<OptionsDialog>,
    rules_browser: Option<RulesBrowser>,
    /// Outlives its screen, so that the next game starts from the last one's choices.
    setup: SetupScreen,
    quitting: Quitting,
    links: Option<Links>,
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
fn screen_for(ctx: &Context, store: &Store, source: Source) -> Option<Screen> {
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
        Ok(summary) => screens::saves::open(ctx, store, file.clone(), &summary),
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
        let Launch {
            home,
            cards,
            deck,
            network,
            scryfall,
            mtgjson,
            wizards,
            audio,
            devices,
            pick_file,
            place_file,
            loopback_only,
        } = launch;
        let media = Media::new(&home, scryfall.clone(), audio, devices);
        let store = Store {
            settings: Settings::load(&home),
            reference: Reference::new(&home, scryfall.clone(), wizards),
            cards: CardData::load(ctx, &home, cards, scryfall),
            decks: Decks::new(ctx, DeckLibrary::new(&home)),
            history: History::load(ctx, &home),
            games: Games::load(ctx, &home, player.clone().ok()),
            files: Files::new(pick_file, place_file),
            player,
            full_network: network,
            loopback_only,
            mtgjson,
            home,
        };
        let screen = deck.and_then(|file| screen_for(ctx, &store, Source::File(file))).unwrap_or(Screen::Menu);
        let (setup, links) = (SetupScreen::default(), Links::listen(ctx, &store.home));
        App {
            store,
            media,
            screen,
            options_dialog: None,
            rules_browser: None,
            setup,
            quitting: Quitting::No,
            links,
            invited: None,
        }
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
            Screen::OwnCards(_) => false,
            Screen::Start | Screen::Invited(_) => true,
            Screen::Menu | Screen::Library | Screen::Setup(_) | Screen::Lobby(_) => false,
            Screen::Pod(screen) => screen.is_busy(),
        };
        let dialog = self.options_dialog.as_ref().is_some_and(OptionsDialog::is_busy)
            || self.rules_browser.as_ref().is_some_and(RulesBrowser::is_busy);
        screen || dialog || self.store.is_busy() || self.media.playmats.is_busy()
    }

    /// The game that Start would begin, or why it can't.
    pub fn next_game(&self) -> Result<Setup, Failure> {
        self.setup.game(&self.store.cards, &self.store.decks, &self.store.player_name())
    }

    fn poll(&mut self, ctx: &Context) {
        if self.store.poll(ctx)
            && let Screen::Review(review) = &mut self.screen
        {
            review.cards_changed(ctx, &self.store.cards);
        }
        self.setup.update(&self.store);
        crate::ui::full_screen::listen(ctx);
        self.media.playmats.update(ctx, self.store.settings.options.playmat, &self.store.home);
    }

    /// Cards show in the printings of the decks on the screen, and else in those of the library.
    fn choose_printings(&mut self, ctx: &Context) {
        let shown: Vec<DeckKey> = match &self.screen {
            Screen::Deck(screen) => vec![screen.key.clone()],
            Screen::Builder(screen) => screen.key().into_iter().collect(),
            Screen::Setup(_) | Screen::Start => self.setup.decks().cloned().collect(),
            Screen::Game(game) => game.decks.clone(),
            Screen::Pod(pod) => pod.game.iter().flat_map(|game| game.decks.clone()).collect(),
            _ => Vec::new(),
        };
        let Store { decks, cards, .. } = &self.store;
        let library = decks.listing.decks.iter().rev().map(|(_, deck)| deck);
        let decks = shown.iter().filter_map(|key| decks.get(key)).chain(library).map(|deck| deck.clone() as _);
        self.media.pictures.begin(ctx, cards.catalog(), decks.collect());
    }

    fn screen_ui(&mut self, ui: &mut Ui) -> Option<Screen> {
        let (store, media) = (&mut self.store, &mut self.media);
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
            && self.options_dialog.is_none()
            && self.rules_browser.is_none()
            && let Some(screen) = Source::offered(ui.ctx()).and_then(|it| screen_for(ui.ctx(), store, it))
        {
            self.screen = screen;
        }
        match &mut self.screen {
            Screen::Menu => screens::menu(ui, store),
            Screen::Cards(screen) => screen.ui(ui, store, &media.pictures),
            Screen::Library => screens::library(ui, store),
            Screen::Deck(screen) => screen.ui(ui, store),
            Screen::Import(screen) => screen.ui(ui, &store.cards, &store.files.pick),
            Screen::Review(screen) => screen.ui(ui, store),
            Screen::Setup(chosen) => self.setup.ui(ui, store, chosen.take()),
            Screen::Start => {
                let game = self
                    .setup
                    .game(&store.cards, &store.decks, &store.player_name())
                    .and_then(|it| GameScreen::against_bots(ui.ctx(), store, Start::New(it)));
                self.setup.error = game.as_ref().err().cloned();
                let mut next = game.unwrap_or(Screen::Setup(None));
                if let Screen::Game(game) = &mut next {
                    game.decks = self.setup.decks().cloned().collect();
                    store.settings.remembered.last_table = Some(self.setup.last_table());
                    self.setup.draw_again();
                }
                Some(next)
            }
            Screen::Game(screen) => screen.ui(ui, store, media),
            Screen::Saves(screen) => screen.ui(ui, store),
            Screen::Builder(screen) => screen.ui(ui, store),
            Screen::Precons(screen) => screen.ui(ui, store),
            Screen::OwnCards(screen) => screen.ui(ui, &mut store.cards),
            Screen::Friends(screen) => screen.ui(ui, store),
            Screen::Invited(invite) => {
                store.cards.catalog()?;
                Some(FriendsScreen::open(ui.ctx(), store, invite.to_string()).unwrap_or(Screen::Menu))
            }
            Screen::Lobby(screen) => screen.ui(ui, store),
            Screen::Pod(screen) => screen.ui(ui, store, media),
            Screen::Replay(screen) => screen.ui(ui, store),
        }
    }

    /// What quitting now would do to a game.
    fn at_stake(&self) -> Option<&'static str> {
        match &self.screen {
            Screen::Game(game) if game.table.is_being_played() => Some(TableKind::Bots.on_leaving()),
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
        self.media.voice.update(ctx, &self.store.settings.options, pod);
    }
    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.poll(ui.ctx());
        self.choose_printings(ui.ctx());
        if let Some(dialog) = &mut self.rules_browser {
            dialog.take_dropped_file(ui.ctx(), &mut self.store.reference);
        }
        let frame = Frame::NONE.fill(theme::of(ui.ctx()).background);
        if let Some(next) = egui::CentralPanel::default().frame(frame).show(ui, |ui| self.screen_ui(ui)).inner {
            self.screen = next;
            if matches!(self.screen, Screen::Menu | Screen::Saves(_) | Screen::Friends(_)) {
                self.store.games.reload(ui.ctx());
            }
            ui.ctx().request_repaint();
        }
        if let Some(mut dialog) = RulesBrowser::requested(ui.ctx()).or(self.rules_browser.take()) {
            self.rules_browser = dialog.show(ui.ctx(), &mut self.store).then_some(dialog);
        }
        if let Some(mut dialog) = OptionsDialog::requested(ui.ctx()).or(self.options_dialog.take()) {
            self.options_dialog = dialog.show(ui.ctx(), &mut self.store, &mut self.media).then_some(dialog);
        }
        self.store.settings.update(ui.ctx());
        self.media.pictures.end();
        self.ask_before_quitting(ui.ctx());
        widgets::show_toasts(ui.ctx());
    }
}
