//! One deck of the library: its list, and playing, changing, renaming or deleting it.

use egui::{Context, Key, Ui};
use rummage_engine::catalog::{DeckId, DeckLibrary, Format};

use super::BuilderScreen;
use super::Screen;
use super::page::{self, Page};
use super::{ReviewScreen, cards, deck_list};
use crate::store::Store;

use crate::store::decks::DeckKey;
use crate::ui::task::Task;
use crate::ui::theme::size;
use crate::ui::widgets::{self, Button, Tone};
use crate::ui::{Failure, failure};

/// In a narrower header the rarer actions go into a menu, to leave room for the deck's name.
const WIDE_HEADER: f32 = 1000.0;

pub struct DeckScreen {
    pub key: DeckKey,
    history_shown: bool,
    asking: Option<Question>,
    changing: Task<()>,
    error: Option<Failure>,
}

enum Question {
    Name(String),
    Delete,
}

impl DeckScreen {
    pub fn new(key: DeckKey) -> DeckScreen {
        DeckScreen { key, history_shown: false, asking: None, changing: Task::default(), error: None }
    }

    pub fn is_busy(&self) -> bool {
        self.changing.is_running()
    }

    pub fn ui(&mut self, ui: &mut Ui, store: &mut Store) -> Option<Screen> {
        if let Some(changed) = self.changing.finished() {
            self.error = changed.err();
            store.decks.reload_with(ui.ctx(), &store.cards);
        }
        let Some(deck) = store.decks.get(&self.key).cloned() else {
            // It is on its way to the listing, or has been deleted.
            return (!store.decks.is_busy()).then_some(Screen::Library);
        };
        let stored = match &self.key {
            DeckKey::Stored(id) => Some(id.clone()),
            DeckKey::Starter(_) => None,
        };
        let mut next = None;
        let mut page = Page::new(ui, &deck.deck.name, size::PAGE, |ui| {
            if Button::main("Play this deck").show(ui).clicked() {
                next = Some(Screen::Setup(Some(self.key.clone())));
            }
            let (id, mut copy) = (stored.clone(), deck.deck.clone());
            if Button::secondary(if id.is_some() { "Edit" } else { "Edit a copy" }).show(ui).clicked() {
                copy.name = if id.is_some() { copy.name } else { format!("My {}", copy.name) };
                next = BuilderScreen::open(ui.ctx(), store, id, copy);
            }
            egui::Popup::menu(&Button::secondary("Export").key("▾").show(ui)).show(|ui| {
                for format @ Format { title, ending, .. } in Format::ALL {
                    if widgets::menu_entry(ui, title, &format!(".{ending}"), true).clicked()
                        && let Some(catalog) = store.cards.catalog()
                    {
                        let text = format.write(&deck.deck, catalog);
                        format
                            .loss(&deck.deck)
                            .into_iter()
                            .for_each(|loss| widgets::toast(ui.ctx(), Tone::Warning, loss));
                        let file =
                            format!("{}.{ending}", deck.deck.name.replace(|it: char| !it.is_alphanumeric(), "-"));
                        store.files.export(ui.ctx(), "Export this deck", file, move |file| {
                            rummage_engine::catalog::write_atomically(file, text.as_bytes())
                        });
                    }
                }
            });
            let Some(id) = &stored else { return };
            let label = if deck.report.unknown.is_empty() { "Change commander" } else { "Fix names" };
            let is_wide = ui.max_rect().width() >= WIDE_HEADER;
            let mut rarer = |ui: &mut Ui| {
                let mut chosen = |label: &str| match is_wide {
                    true => Button::quiet(label).show(ui).clicked(),
                    false => widgets::menu_entry(ui, label, "", true).clicked(),
                };
                let [review, rename, delete] = [label, "Rename", "Delete"].map(&mut chosen);
                if review {
                    next = Some(Screen::Review(Box::new(ReviewScreen::of_stored(ui.ctx(), &store.cards, id, &deck))));
                } else if rename {
                    self.asking = Some(Question::Name(deck.deck.name.clone()));
                } else if delete {
                    self.asking = Some(Question::Delete);
                }
            };
            if is_wide {
                rarer(ui);
            } else {
                egui::Popup::menu(&Button::secondary("⋯").name("More").show(ui)).show(rarer);
            }
        });
        page::scroll(&mut deck_list::beside_summary(&mut page.body, &deck), &deck.deck.name, |ui| {
            if let Some(error) = &self.error {
                widgets::notice(ui, Tone::Error, error);
            }
            if deck.report.needs_cards {
                cards::offer(ui, &mut store.cards, &deck);
            } else {
                deck_list::verdict(ui, &deck);
            }
            super::record::show(ui, &store.history, &self.key, &mut self.history_shown);
            deck_list::cards(ui, &deck);
        });
        if let Some(id) = stored {
            self.ask(ui.ctx(), &store.decks.library, id, &deck.deck.name);
        }
        next.or(page.back.then_some(Screen::Library))
    }

    fn ask(&mut self, ctx: &Context, library: &DeckLibrary, id: DeckId, deck: &str) {
        let Some(question) = &mut self.asking else { return };
        let title = if matches!(question, Question::Delete) { "Delete this deck?" } else { "Rename the deck" };
        let modal = widgets::modal(ctx, title, size::MODAL, |ui| {
            let (confirm, entered) = match question {
                Question::Delete => {
                    widgets::weak(ui, &format!("“{deck}” will be gone from your library for good."));
                    (Button::harmful("Delete the deck"), false)
                }
                Question::Name(name) => {
                    let field = widgets::text_field(ui, name, "Deck name", "", f32::INFINITY);
                    let (named, left) = (!name.trim().is_empty(), field.lost_focus());
                    if ui.memory(|memory| memory.focused().is_none()) {
                        field.request_focus();
                    }
                    (
                        Button::main("Save").enabled(named),
                        named && left && ui.input(|input| input.key_pressed(Key::Enter)),
                    )
                }
            };
            ui.add_space(size::GAP);
            page::buttons(ui, |ui| {
                (confirm.show(ui).clicked() || entered, Button::secondary("Cancel").show(ui).clicked())
            })
        });
        let (confirmed, cancelled) = modal.inner;
        let answered = self.asking.take_if(|_| confirmed || cancelled || modal.should_close());
        let Some(question) = answered.filter(|_| confirmed) else { return };
        let library = library.clone();
        self.changing.start(ctx, move || match question {
            Question::Name(name) => {
                library.rename(&id, name.trim()).map_err(|cause| failure("It was not renamed", cause))
            }
            Question::Delete => library.delete(&id).map_err(|cause| failure("It was not deleted", cause)),
        });
    }
}
