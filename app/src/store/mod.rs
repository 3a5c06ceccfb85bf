//! What the player has on this machine: settings, cards, decks, games and who they are. It is read and written off the
//! window's thread.

pub(crate) mod bracket;
pub(crate) mod card_data;
pub(crate) mod decks;
pub(crate) mod files;
pub(crate) mod games;
pub(crate) mod history;
pub mod links;
pub(crate) mod reference;
pub(crate) mod remembered;
pub(crate) mod settings;

pub use settings::last_window;

use std::path::PathBuf;

use egui::Context;
use rummage_net::{Access, Client, Mtgjson, Network, Player};

use self::card_data::CardData;
use self::decks::Decks;
use self::files::Files;
use self::games::Games;
use self::history::History;
use self::reference::Reference;
use self::settings::Settings;
use crate::ui::Failure;
use crate::ui::widgets::{self, Tone};

/// A screen that needs several of its parts takes the whole, and hands on only those that each of its own parts needs.
pub(crate) struct Store {
    /// The data folder.
    pub home: PathBuf,
    pub settings: Settings,
    pub cards: CardData,
    pub reference: Reference,
    pub decks: Decks,
    pub games: Games,
    pub history: History,
    pub files: Files,
    /// Or why the player's files can't be used.
    pub player: Result<Player, Failure>,
    /// With all the access that the window was given. See [`Store::network`].
    pub full_network: Network,
    /// Hosts on this machine alone, asks no router for a port, and does not search the local network.
    pub loopback_only: bool,
    pub mtgjson: Mtgjson,
}

impl Store {
    /// Takes in finished work, and tells whether the cards have changed.
    pub fn poll(&mut self, ctx: &Context) -> bool {
        self.settings.update(ctx);
        self.decks.poll();
        self.reference.poll();
        self.games.poll(ctx);
        self.files.poll(ctx);
        self.history.poll(ctx);
        if let Some(catalog) = self.cards.catalog() {
            self.decks.follow_files(ctx, catalog);
        }
        let cards_changed = self.cards.poll(ctx);
        if cards_changed {
            self.settings.options.pictures.on |= self.cards.take_wish_for_pictures();
            self.cards.catalog().into_iter().for_each(|catalog| crate::ui::card::set_catalog(ctx, catalog.clone()));
            self.decks.cards_changed();
            self.decks.reload_with(ctx, &self.cards);
        }
        cards_changed
    }

    pub fn is_busy(&self) -> bool {
        let Store { settings, cards, decks, games, history, files, .. } = self;
        [settings.is_busy(), cards.is_busy(), decks.is_busy(), games.is_busy(), history.is_busy(), files.is_busy()]
            .contains(&true)
            || self.reference.is_busy()
    }

    pub fn player_name(&self) -> String {
        self.player.as_ref().map_or_else(|_| "Player".to_owned(), |player| player.details().profile.name)
    }

    /// What pods need. If it can't be had, the player is told why.
    pub fn client(&self, ctx: &Context) -> Option<Client> {
        let player = self.player.as_ref().map_err(|failure| widgets::toast(ctx, Tone::Error, failure)).ok()?;
        let Some(catalog) = self.cards.catalog() else {
            widgets::toast(ctx, Tone::Error, "The cards are still loading.");
            return None;
        };
        let ctx = ctx.clone();
        let client = Client::new(player.clone(), catalog.clone(), move || ctx.request_repaint());
        Some(Client { network: self.network(), ..client })
    }

    /// With no more access than the options allow.
    pub fn network(&self) -> Network {
        let (mut network, options) = (self.full_network.clone(), &self.settings.options);
        if !options.lookup {
            network.access = Access::default();
        }
        network.access.public_address = options.public_address.parse().ok();
        network
    }
}
