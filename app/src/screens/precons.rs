//! The official Commander decks, from MTGJSON. A click adds one to the library.

use egui::{Align, Context, Layout, RichText, ScrollArea, Ui, vec2};
use rummage_engine::catalog::DeckId;
use rummage_net::{Mtgjson, Precon};

use super::Screen;
use super::page::Page;
use super::{DeckScreen, cards, counted};
use crate::store::Store;
use crate::store::decks::{DeckKey, Decks};
use crate::ui::task::Task;
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Button, Tone};
use crate::ui::{Failure, failure};

#[derive(Default)]
pub struct PreconsScreen {
    listing: Task<Vec<Precon>>,
    precons: Vec<Precon>,
    typed: String,
    /// Those that were clicked, in order. The first is being fetched.
    waiting: Vec<Precon>,
    adding: Task<DeckId>,
    added: Vec<(Precon, DeckId)>,
    error: Option<Failure>,
}

impl PreconsScreen {
    pub fn open(ctx: &Context, mtgjson: &Mtgjson) -> Screen {
        let (mut screen, mtgjson) = (PreconsScreen::default(), mtgjson.clone());
        screen.listing.start(ctx, move || mtgjson.precons().map_err(|cause| failure("No decks came", cause)));
        Screen::Precons(Box::new(screen))
    }

    pub fn is_busy(&self) -> bool {
        self.listing.is_running() || !self.waiting.is_empty()
    }

    fn update(&mut self, ctx: &Context, store: &mut Store) {
        match self.listing.finished() {
            Some(Ok(precons)) => self.precons = precons,
            Some(Err(error)) => self.error = Some(error),
            None => {}
        }
        if let Some(added) = self.adding.finished() {
            let precon = self.waiting.remove(0);
            self.error = added.map(|id| self.added.push((precon, id))).err();
            store.decks.reload_with(ctx, &store.cards);
        }
        let next = self.waiting.first().filter(|_| !self.adding.is_running());
        let (Some(precon), Some(catalog)) = (next.cloned(), store.cards.catalog().cloned()) else { return };
        let (mtgjson, library) = (store.mtgjson.clone(), store.decks.library.clone());
        self.adding.start(ctx, move || {
            let what = format!("{} was not added", precon.name);
            let deck = mtgjson.deck(&precon, &catalog).map_err(|cause| failure(&what, cause))?;
            library.add(&deck).map_err(|cause| failure(&what, cause))
        });
    }

    pub fn ui(&mut self, ui: &mut Ui, store: &mut Store) -> Option<Screen> {
        self.update(ui.ctx(), store);
        let Page { back, body: ref mut ui } = Page::new(ui, "Official decks", size::FORM, |_| {});
        if let Some(error) = &self.error {
            widgets::notice(ui, Tone::Error, error);
        }
        if self.listing.is_running() {
            widgets::weak(ui, "Asking MTGJSON for the decks…");
        } else if self.precons.is_empty() {
            if Button::main("Try again").show(ui).clicked() {
                return Some(PreconsScreen::open(ui.ctx(), &store.mtgjson));
            }
        } else {
            if store.cards.catalog().is_some_and(|catalog| catalog.installed() == 0) {
                widgets::panel(ui, |ui| {
                    cards::status(ui, &store.cards);
                    if !store.cards.is_busy() {
                        cards::download_button(ui, &mut store.cards, Button::secondary);
                    }
                });
            }
            if let Some(opened) = self.list(ui, &store.decks) {
                return Some(Screen::Deck(DeckScreen::new(opened)));
            }
        }
        back.then_some(Screen::Library)
    }

    /// Gives a deck to open.
    fn list(&mut self, ui: &mut Ui, decks: &Decks) -> Option<DeckKey> {
        widgets::text_field(ui, &mut self.typed, "Search the decks", "A name, a set's code or a year", f32::INFINITY);
        let typed = self.typed.to_lowercase();
        let facts = |it: &Precon| format!("{}   {}", it.code, it.release_date.as_deref().unwrap_or_default());
        let matches = |it: &&Precon| {
            let words = format!("{} {}", it.name, facts(it)).to_lowercase();
            typed.split_whitespace().all(|word| words.contains(word))
        };
        let (found, mut opened, mut wanted) = (Vec::from_iter(self.precons.iter().filter(matches)), None, None);
        widgets::weak(ui, &format!("{}, the newest first. The lists are MTGJSON's.", counted(found.len(), "deck")));
        let (palette, height) = (theme::of(ui.ctx()), size::BUTTON + size::GAP);
        ui.spacing_mut().item_spacing.y = size::GAP_SMALL;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, height, found.len(), |ui, shown| {
            for &precon in &found[shown] {
                let (id, rect) = ui.allocate_space(vec2(ui.available_width(), height));
                ui.painter().rect_filled(rect, size::RADIUS, palette.panel);
                let (inner, layout) = (rect.shrink2(vec2(size::GAP_LARGE, 0.0)), Layout::right_to_left(Align::Center));
                let ui = &mut ui.new_child(egui::UiBuilder::new().id_salt(id).max_rect(inner).layout(layout));
                let stored =
                    self.added.iter().find(|(added, _)| added == precon).map(|(_, id)| DeckKey::Stored(id.clone()));
                let stored = stored.or_else(|| self.kept_before(precon, decks));
                let waits = self.waiting.contains(precon);
                let (label, verb) = match stored {
                    Some(_) => ("✓ Open", "Open"),
                    None if waits => ("Adding…", "Add"),
                    None => ("Add", "Add"),
                };
                let name = format!("{verb} {}", precon.name);
                let button = if stored.is_some() { Button::main(label) } else { Button::secondary(label) };
                if button.name(&name).small().width(3.5 * size::ROW).enabled(!waits).show(ui).clicked() {
                    wanted = stored.is_none().then(|| precon.clone());
                    opened = stored;
                    ui.ctx().request_repaint();
                }
                ui.add_space(size::GAP);
                widgets::weak(ui, &facts(precon));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(RichText::new(&precon.name).font(theme::bold(size::TEXT))).truncate())
                });
            }
        });
        self.waiting.extend(wanted);
        opened
    }

    /// The library's deck of this name, unless several official decks share the name.
    fn kept_before(&self, precon: &Precon, decks: &Decks) -> Option<DeckKey> {
        let (key, _) = decks.listing.decks.iter().find(|(_, checked)| checked.deck.name == precon.name)?;
        (self.precons.iter().filter(|other| other.name == precon.name).count() == 1).then(|| key.clone())
    }
}
