//! Import, second step: the commander, unknown names and the verdict. A stored deck is mended here too.

use std::sync::Arc;

use egui::{Context, CursorIcon, Label, RichText, Role, Sense, Ui, WidgetInfo};
use rummage_engine::catalog::{Catalog, Deck, DeckId, DeckLibrary, Unknown};

use super::Screen;
use super::page::{self, Page};
use super::{DeckScreen, ImportScreen, Source, cards, counted, deck_list, deck_tile};
use crate::store::Store;
use crate::store::card_data::CardData;
use crate::store::decks::{CheckedDeck, DeckKey, ShownCard};
use crate::ui::card;
use crate::ui::task::Task;
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Button, Chip, Tone};
use crate::ui::{Failure, failure};

/// How many unknown names are offered for fixing at a time.
const UNKNOWN_SHOWN: usize = 20;

/// One who could lead the deck, or a pair.
struct Candidate {
    names: Vec<String>,
    cards: Vec<ShownCard>,
}

pub(super) struct Draft {
    deck: Arc<CheckedDeck>,
    candidates: Vec<Candidate>,
    notes: Vec<String>,
}

impl Draft {
    /// Slow.
    pub fn new(deck: Deck, notes: Vec<String>, catalog: &Catalog) -> Draft {
        let likely = deck.likely_commanders(catalog).into_iter();
        let candidates = likely.map(|names| Candidate { cards: ShownCard::all(&names, catalog), names }).collect();
        Draft { deck: Arc::new(CheckedDeck::new(deck, catalog)), candidates, notes }
    }
}

enum Edit {
    Format(rummage_engine::catalog::DeckFormat),
    Lead(Vec<String>),
    Replace(String, String),
    Remove(String),
}

pub struct ReviewScreen {
    draft: Draft,
    name: String,
    /// `None` for a deck that is not in the library yet.
    stored: Option<DeckId>,
    source: Option<Source>,
    /// Until the first edit, new card data reads the list afresh.
    edited: bool,
    /// Whether the candidates show although the deck has a commander.
    picking: bool,
    checking: Task<Draft>,
    saving: Task<DeckId>,
    error: Option<Failure>,
}

impl ReviewScreen {
    fn new(draft: Draft) -> ReviewScreen {
        let (name, checking, saving) = (draft.deck.deck.name.clone(), Task::default(), Task::default());
        ReviewScreen {
            draft,
            name,
            stored: None,
            source: None,
            edited: false,
            picking: false,
            checking,
            saving,
            error: None,
        }
    }

    pub(super) fn of_import(source: Source, draft: Draft) -> ReviewScreen {
        ReviewScreen { source: Some(source), ..ReviewScreen::new(draft) }
    }

    pub(super) fn of_stored(ctx: &Context, cards: &CardData, id: &DeckId, deck: &Arc<CheckedDeck>) -> ReviewScreen {
        let draft = Draft { deck: deck.clone(), candidates: Vec::new(), notes: Vec::new() };
        let picking = deck.report.unknown.is_empty();
        let mut screen = ReviewScreen { stored: Some(id.clone()), picking, ..ReviewScreen::new(draft) };
        screen.check(ctx, cards, deck.deck.clone());
        screen
    }

    pub fn is_busy(&self) -> bool {
        self.checking.is_running() || self.saving.is_running()
    }

    pub fn cards_changed(&mut self, ctx: &Context, cards: &CardData) {
        self.check(ctx, cards, self.draft.deck.deck.clone());
    }

    fn check(&mut self, ctx: &Context, cards: &CardData, deck: Deck) {
        let Some(catalog) = cards.catalog().cloned() else { return };
        let (source, notes) = (self.source.clone().filter(|_| !self.edited), self.draft.notes.clone());
        self.checking.start(ctx, move || {
            let afresh = source.and_then(|source| source.read(&catalog).ok());
            Ok(afresh.unwrap_or_else(|| Draft::new(deck, notes, &catalog)))
        });
    }

    fn apply(&mut self, ctx: &Context, cards: &CardData, edit: Edit) {
        let mut deck = self.draft.deck.deck.clone();
        match edit {
            Edit::Lead(names) => {
                deck.set_commanders(&names);
                self.picking = false;
            }
            Edit::Format(format) => (deck, self.picking) = (deck.in_format(format), false),
            Edit::Replace(old, new) => deck.replace(&old, &new),
            Edit::Remove(name) => deck.remove(&name),
        }
        self.edited = true;
        self.check(ctx, cards, deck);
    }

    fn save(&mut self, ctx: &Context, library: &DeckLibrary) {
        let deck = Deck { name: self.name.trim().to_owned(), ..self.draft.deck.deck.clone() };
        let (library, stored) = (library.clone(), self.stored.clone());
        self.saving.start(ctx, move || {
            let saved = stored.map_or_else(|| library.add(&deck), |id| library.save(&id, &deck).map(|()| id));
            saved.map_err(|cause| failure("The deck was not saved", cause))
        });
    }

    pub fn ui(&mut self, ui: &mut Ui, store: &mut Store) -> Option<Screen> {
        match self.checking.finished() {
            Some(Ok(draft)) => self.draft = draft,
            Some(Err(error)) => self.error = Some(error),
            None => {}
        }
        let deck = self.draft.deck.clone();
        let (title, keep) =
            if self.stored.is_some() { ("Change the deck", "Save") } else { ("Check your deck", "Keep this deck") };
        let mut page = Page::new(ui, title, size::PAGE, |ui| {
            if Button::main(keep).enabled(!self.is_busy() && !self.name.trim().is_empty()).show(ui).clicked() {
                self.save(ui.ctx(), &store.decks.library);
            }
            widgets::text_field(ui, &mut self.name, "Deck name", "Name the deck", size::COLUMN);
        });
        let details = &mut deck_list::beside_summary(&mut page.body, &deck);
        let edit = page::scroll(details, "review", |ui| self.details(ui, &mut store.cards));
        if let Some(edit) = edit.filter(|_| !self.is_busy()) {
            self.apply(ui.ctx(), &store.cards, edit);
        }
        let deck_screen = |id| Screen::Deck(DeckScreen::new(DeckKey::Stored(id)));
        match self.saving.finished() {
            Some(Ok(id)) => {
                store.decks.reload_with(ui.ctx(), &store.cards);
                return Some(deck_screen(id));
            }
            Some(Err(error)) => {
                self.error = Some(error);
                ui.ctx().request_repaint();
            }
            None => {}
        }
        let back = page.back && !self.saving.is_running();
        back.then(|| {
            self.stored.clone().map_or_else(|| Screen::Import(ImportScreen::again(self.source.as_ref())), deck_screen)
        })
    }

    fn details(&mut self, ui: &mut Ui, card_data: &mut CardData) -> Option<Edit> {
        let deck = self.draft.deck.clone();
        if let Some(error) = &self.error {
            widgets::notice(ui, Tone::Error, error);
        }
        let mut edit = widgets::form::row(ui, "Format", |ui| super::variants::choose_format(ui, deck.deck.format))
            .map(Edit::Format);
        let is_led = deck.deck.format.has_commander();
        if deck.report.needs_cards {
            cards::offer(ui, card_data, &deck);
        }
        if is_led && (self.picking || deck.deck.commanders.is_empty() && !deck.report.needs_cards) {
            edit = widgets::panel(ui, |ui| self.candidates(ui)).inner.or(edit);
        }
        // With only the starter cards, most of a real deck is unknown and there is nothing to fix.
        let mostly_unknown = deck.report.needs_cards && deck.report.unknown.len() * 5 > deck.report.distinct;
        if !deck.report.unknown.is_empty() && !mostly_unknown {
            edit = widgets::panel(ui, |ui| unknown_names(ui, &deck.report.unknown, card_data.catalog())).inner.or(edit);
        }
        // The verdict waits for the commander.
        let undecided = is_led && deck.deck.commanders.is_empty() && !self.draft.candidates.is_empty();
        if !mostly_unknown && !undecided {
            deck_list::verdict(ui, &deck);
        }
        for note in &self.draft.notes {
            widgets::weak(ui, note);
        }
        if !self.picking && !deck.deck.commanders.is_empty() && !self.draft.candidates.is_empty() {
            self.picking = Button::secondary("Change commander").small().show(ui).clicked();
        }
        deck_list::cards(ui, &deck);
        edit
    }

    fn candidates(&self, ui: &mut Ui) -> Option<Edit> {
        widgets::strong(ui, "Who leads this deck?");
        let candidates = &self.draft.candidates;
        widgets::weak(
            ui,
            match candidates.len() {
                0 if self.is_busy() => "Looking…",
                0 => "No card in the list can be a commander.",
                _ => "Pick the commander. The likeliest comes first.",
            },
        );
        let mut edit = None;
        let (columns, width) = page::fit(ui, size::TILE * 0.75);
        for (rect, candidate) in
            page::grid(ui, candidates.len(), columns, card::size(width)).into_iter().zip(candidates)
        {
            let name = format!("Lead with {}", candidate.names.join(" and "));
            let response = ui.interact(rect, ui.scope_id().with(&name), Sense::click());
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
            if response.hovered() {
                card::paint_glow(ui.painter(), rect, theme::of(ui.ctx()).accent);
            }
            deck_tile::paint_commanders(ui.painter(), rect, &candidate.cards);
            deck_tile::preview(&response, &candidate.cards);
            widgets::focus_ring(ui, &response, card::radius(rect));
            if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                edit = Some(Edit::Lead(candidate.names.clone()));
            }
        }
        edit
    }
}

fn unknown_names(ui: &mut Ui, names: &[Unknown], catalog: Option<&Catalog>) -> Option<Edit> {
    let palette = theme::of(ui.ctx());
    widgets::strong(ui, &counted(names.len(), "unknown name"));
    widgets::weak(ui, "Click the card that was meant. A name left as it is stays in the list, but not in games.");
    let mut edit = None;
    for Unknown { name, line, close_matches } in names.iter().take(UNKNOWN_SHOWN) {
        ui.horizontal_wrapped(|ui| {
            let place = line.map_or(String::new(), |line| format!("Line {line}: "));
            ui.set_row_height(size::ROW);
            ui.add(Label::new(RichText::new(format!("{place}“{name}”")).color(palette.warning)).truncate());
            for close in close_matches {
                let chip = Chip::new(close)
                    .name(&format!("Replace {name} with {close}"))
                    .color(palette.accent)
                    .clickable()
                    .show(ui);
                if let Some(card) = catalog.filter(|_| chip.hovered()).and_then(|catalog| catalog.card(close)) {
                    card::preview_card(ui.ctx(), chip.rect, &card);
                }
                if chip.clicked() {
                    edit = Some(Edit::Replace(name.clone(), close.clone()));
                }
            }
            if Chip::new("Remove").name(&format!("Remove {name}")).clickable().show(ui).clicked() {
                edit = Some(Edit::Remove(name.clone()));
            }
        });
    }
    if names.len() > UNKNOWN_SHOWN {
        widgets::weak(ui, &format!("And {} more.", names.len() - UNKNOWN_SHOWN));
    }
    edit
}
