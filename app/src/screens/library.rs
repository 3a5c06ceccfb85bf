//! The deck library: the player's decks and the starter decks.

use egui::Ui;

use super::Screen;
use super::page::{self, Page};
use super::{DeckScreen, ImportScreen, deck_tile};
use crate::store::Store;
use crate::ui::theme::size;
use crate::ui::widgets::{self, Button, Tone};

pub fn library(ui: &mut Ui, store: &Store) -> Option<Screen> {
    let (mut import, mut build, mut next) = (false, false, None);
    let mut page = Page::new(ui, "Decks", size::PAGE, |ui| {
        import = Button::main("Import a deck").show(ui).clicked();
        build = Button::secondary("Build a deck").show(ui).clicked();
        if Button::secondary("Official decks").show(ui).on_hover_text("Fetches their list from MTGJSON.").clicked() {
            next = Some(super::PreconsScreen::open(ui.ctx(), &store.mtgjson));
        }
        if Button::quiet("Your cards").show(ui).on_hover_text("Make up cards of your own.").clicked() {
            next = Some(Screen::OwnCards(Box::new(super::OwnCardsScreen::of(Default::default()))));
        }
    });
    let listing = &store.decks.listing;
    let (starters, own) = listing.starters_and_own();
    let least = (page.body.available_width() / 6.0).max(size::TILE - size::GAP_LARGE);
    let opened = page::scroll(&mut page.body, "library", |ui| {
        for error in &listing.errors {
            widgets::notice(ui, Tone::Error, error);
        }
        if listing.decks.is_empty() {
            widgets::weak(ui, "Loading the decks…");
            return None;
        }
        widgets::caption(ui, "YOUR DECKS");
        let own = if own.is_empty() {
            widgets::panel(ui, |ui| {
                widgets::weak(ui, "None yet. Import a decklist, or drop or paste one on this window.")
            });
            None
        } else {
            deck_tile::grid(ui, own, least, None)
        };
        ui.add_space(size::GAP);
        widgets::caption(ui, "STARTER DECKS");
        deck_tile::grid(ui, starters, least, None).or(own)
    });
    if build {
        let deck = rummage_engine::catalog::Deck { name: "New deck".into(), ..Default::default() };
        return super::BuilderScreen::open(ui.ctx(), store, None, deck);
    }
    if import {
        return Some(Screen::Import(ImportScreen::from_library()));
    }
    opened.map(|key| Screen::Deck(DeckScreen::new(key))).or(next).or(page.back.then_some(Screen::Menu))
}
