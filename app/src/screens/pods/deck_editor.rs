//! Importing or editing a deck without leaving the room.

use egui::{Context, Ui};
use rummage_engine::catalog::Deck;
use rummage_net::Pod;

use crate::screens::Screen;
use crate::screens::{BuilderScreen, ImportScreen};
use crate::store::Store;
use crate::store::decks::DeckKey;

/// The screens that do that elsewhere, shown in the room's place. The deck that they end on is the player's choice.
pub struct DeckEditor(Screen);

impl DeckEditor {
    pub fn import() -> DeckEditor {
        DeckEditor(Screen::Import(ImportScreen::default()))
    }

    /// A deck that is not the player's own is edited as a copy.
    pub fn edit(ctx: &Context, store: &Store, deck: &Deck) -> Option<DeckEditor> {
        let key = store.decks.find(deck);
        let mut deck = key.as_ref().and_then(|key| store.decks.get(key)).map_or(deck, |it| &it.deck).clone();
        let id = if let Some(DeckKey::Stored(id)) = key { Some(id) } else { None };
        if id.is_none() {
            deck.name = format!("My {}", deck.name);
        }
        BuilderScreen::open(ctx, store, id, deck).map(DeckEditor)
    }

    pub fn is_busy(&self) -> bool {
        match &self.0 {
            Screen::Import(screen) => screen.is_busy(),
            Screen::Review(screen) => screen.is_busy(),
            Screen::Builder(screen) => screen.is_busy(),
            _ => true,
        }
    }

    /// Gives itself back, unless it has closed.
    pub fn ui(mut self, ui: &mut Ui, store: &mut Store, pod: &Pod) -> Option<DeckEditor> {
        let next = match &mut self.0 {
            Screen::Import(screen) => screen.ui(ui, &store.cards, &store.files.pick),
            Screen::Review(screen) => screen.ui(ui, store),
            Screen::Builder(screen) => screen.ui(ui, store),
            Screen::Deck(_) if store.decks.is_busy() => None,
            Screen::Deck(screen) => {
                let reveal = pod.state().deck.map(|choice| choice.reveal()).unwrap_or_default();
                store.decks.get(&screen.key).into_iter().for_each(|checked| pod.choose_deck(&checked.deck, reveal));
                ui.ctx().request_repaint();
                return None;
            }
            _ => {
                ui.ctx().request_repaint();
                return None;
            }
        };
        if next.is_some() {
            ui.ctx().request_repaint();
        }
        Some(next.map_or(self, DeckEditor))
    }
}
