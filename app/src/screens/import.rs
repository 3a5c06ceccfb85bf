//! Import, first step: where the decklist comes from.

use std::path::PathBuf;

use egui::{Context, Event, Margin, ScrollArea, TextEdit, Ui, vec2};
use rummage_engine::catalog::{Catalog, Import};

use super::Screen;
use super::file_chooser::{self, FileChooser};
use super::page::{self, Page};
use super::review::{Draft, ReviewScreen};
use crate::store::card_data::CardData;
use crate::store::files::FilePicker;
use crate::ui::task::Task;
use crate::ui::theme::size;
use crate::ui::widgets::{self, Button, Tone};
use crate::ui::{Failure, failure};

/// A paste of more bytes than this is read at once, since a text box would be slow to show it.
const LONGEST_SHOWN: usize = 50_000;

#[derive(Clone)]
pub enum Source {
    File(PathBuf),
    Text(String),
}

impl Source {
    /// A file dropped on the window, or text pasted outside any field.
    pub fn offered(ctx: &Context) -> Option<Source> {
        let typing = ctx.text_edit_focused();
        let is_list = |event: &mut Event| matches!(event, Event::Paste(text) if !typing || text.len() > LONGEST_SHOWN);
        match ctx.input_mut(|input| input.events.extract_if(.., is_list).last()) {
            Some(Event::Paste(text)) => Some(Source::Text(text)),
            _ => file_chooser::dropped(ctx, "Drop a decklist to import it").map(Source::File),
        }
    }

    /// Slow.
    pub(super) fn read(&self, catalog: &Catalog) -> Result<Draft, Failure> {
        let Import { deck, notes } = match self {
            Source::File(file) => Import::from_file(file, catalog)
                .map_err(|cause| failure(format_args!("{} was not imported", file.display()), cause)),
            Source::Text(text) => {
                Import::from_text(text, catalog).map_err(|cause| failure("The text was not imported", cause))
            }
        }?;
        Ok(Draft::new(deck, notes, catalog))
    }
}

#[derive(Default)]
pub struct ImportScreen {
    chooser: FileChooser,
    text: String,
    /// Waits here until the cards have loaded.
    wanted: Option<Source>,
    reading: Task<(Source, Draft)>,
    error: Option<Failure>,
    /// Whether Back leads to the library, and not to the menu.
    from_library: bool,
}

impl ImportScreen {
    pub fn of(source: Source) -> ImportScreen {
        ImportScreen { wanted: Some(source), ..ImportScreen::default() }
    }

    pub fn from_library() -> ImportScreen {
        ImportScreen { from_library: true, ..ImportScreen::default() }
    }

    /// After going back from a list that was read: pasted text is there to be changed.
    pub fn again(source: Option<&Source>) -> ImportScreen {
        match source {
            Some(Source::Text(text)) if text.len() <= LONGEST_SHOWN => {
                ImportScreen { text: text.clone(), ..ImportScreen::default() }
            }
            _ => ImportScreen::default(),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.is_reading() || self.chooser.is_busy()
    }

    fn is_reading(&self) -> bool {
        self.wanted.is_some() || self.reading.is_running()
    }

    pub fn ui(&mut self, ui: &mut Ui, cards: &CardData, picker: &FilePicker) -> Option<Screen> {
        self.wanted = Source::offered(ui.ctx()).or(self.wanted.take());
        let mut page = Page::new(ui, "Import a deck", size::FORM, |ui| {
            if self.is_reading() {
                widgets::weak(ui, "Reading the list…");
            }
        });
        self.form(&mut page.body, picker);
        if let Some(catalog) = cards.catalog().cloned()
            && let Some(source) = self.wanted.take()
        {
            self.error = None;
            self.reading.start(ui.ctx(), move || source.read(&catalog).map(|draft| (source, draft)));
        }
        match self.reading.finished() {
            Some(Ok((source, draft))) => return Some(Screen::Review(Box::new(ReviewScreen::of_import(source, draft)))),
            Some(Err(error)) => {
                self.error = Some(error);
                ui.ctx().request_repaint();
            }
            None => {}
        }
        page.back.then_some(if self.from_library { Screen::Library } else { Screen::Menu })
    }

    fn form(&mut self, ui: &mut Ui, picker: &FilePicker) {
        if let Some(error) = &self.error {
            widgets::notice(ui, Tone::Error, error);
        }
        widgets::panel(ui, |ui| {
            widgets::strong(ui, "From a file");
            widgets::weak(
                ui,
                "As Moxfield, Archidekt, Arena, MTGO, Forge, XMage, Cockatrice and others export it. You can also drop it on this window.",
            );
            let choose = Button::main("Choose a file…");
            if let Some(file) = self.chooser.ui(ui, choose, "Choose a decklist", picker) {
                self.wanted = Some(Source::File(file));
            }
        });
        ui.add_space(size::GAP);
        widgets::panel(ui, |ui| {
            widgets::strong(ui, "Or paste the list");
            let height = (ui.available_height() - size::BUTTON - size::GAP_LARGE).clamp(size::BUTTON, size::MODAL);
            ScrollArea::vertical().max_height(height).show(ui, |ui| {
                let field = TextEdit::multiline(&mut self.text)
                    .hint_text("Commander\n1 Isperia, Supreme Judge\n\nDeck\n1 Sol Ring\n15 Island")
                    .margin(Margin::same(size::GAP as i8))
                    .desired_width(f32::INFINITY)
                    .min_size(vec2(0.0, height));
                ui.add(field).accessible_name("Decklist");
            });
            let read = Button::main("Read the list").enabled(!self.text.trim().is_empty());
            if page::buttons(ui, |ui| read.show(ui).clicked()) {
                self.wanted = Some(Source::Text(self.text.clone()));
            }
        });
    }
}
