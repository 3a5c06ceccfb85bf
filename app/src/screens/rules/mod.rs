//! The Comprehensive Rules and a card's rulings, over any screen.

mod card;
mod reader;
pub mod sources;

use egui::{Context, Key, Modifiers, ScrollArea, Ui, vec2};

use self::reader::{Found, Reader};
use self::sources::Sources;
use super::{file_chooser, page};
use crate::store::Store;
use crate::store::reference::Reference;
use crate::ui::look_up::{self, CardText, Subject};
use crate::ui::theme::size;
use crate::ui::widgets::{self, Button};

#[derive(Clone, Debug, PartialEq, Hash)]
enum Page {
    Contents,
    /// A chapter, a section or a rule, by number.
    Rule(String),
    /// The terms with this initial.
    Glossary(char),
    Search(String),
    Card(CardText),
    Sources,
}

pub struct RulesBrowser {
    page: Page,
    /// Where Back leads, the next last.
    earlier: Vec<Page>,
    /// The page has not been drawn yet.
    is_new: bool,
    found: Found,
    sources: Sources,
}

impl RulesBrowser {
    /// The dialog that some part of the window has asked for, once.
    pub fn requested(ctx: &Context) -> Option<RulesBrowser> {
        let page = match look_up::requested(ctx)? {
            Subject::Rules => Page::Contents,
            Subject::Sources => Page::Sources,
            Subject::Card(card) => Page::Card(card),
        };
        let (found, sources) = (Found::default(), Sources::default());
        Some(RulesBrowser { page, earlier: Vec::new(), is_new: true, found, sources })
    }

    pub fn is_busy(&self) -> bool {
        self.sources.is_busy()
    }

    /// Call it before the screen beneath is drawn, which would take the file for one of its own.
    pub fn take_dropped_file(&mut self, ctx: &Context, reference: &mut Reference) {
        let Some(file) = file_chooser::dropped(ctx, "Drop the rules or the rulings to install them") else { return };
        ctx.input_mut(|input| input.raw.dropped_files.clear());
        if file.to_string_lossy().to_lowercase().contains(".json") {
            reference.install_rulings(ctx, Some(file));
        } else {
            reference.install_rules(ctx, Some(file));
        }
        self.go_to(Page::Sources);
    }

    /// Tells whether it stays open.
    pub fn show(&mut self, ctx: &Context, store: &mut Store) -> bool {
        store.reference.read_rules(ctx);
        if matches!(self.page, Page::Card(_) | Page::Sources) {
            store.reference.read_rulings(ctx);
        }
        let height = (ctx.content_rect().height() - 5.5 * size::BUTTON_LARGE).min(size::FORM);
        let modal = widgets::modal(ctx, "Rules and rulings", size::FORM * 1.1, |ui| {
            self.bar(ui);
            // Each page is scrolled by itself, so Back finds it as it was left.
            let area = ScrollArea::vertical().id_salt((self.earlier.len(), &self.page)).auto_shrink(false);
            let next = area.max_height(height).min_scrolled_height(height).show(ui, |ui| self.content(ui, store)).inner;
            self.is_new = ui.is_sizing_pass();
            next.into_iter().for_each(|page| self.go_to(page));
            self.footer(ui, &store.reference)
        });
        !modal.inner && !modal.should_close()
    }

    fn go_to(&mut self, page: Page) {
        if page != self.page {
            let left = std::mem::replace(&mut self.page, page);
            // Typing is one page, however many letters it takes.
            if !matches!((&left, &self.page), (Page::Search(_), Page::Search(_))) {
                self.earlier.push(left);
            }
            self.is_new = true;
        }
    }

    fn bar(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let back = Button::secondary("←").name("The page before").enabled(!self.earlier.is_empty()).show(ui);
            if let Some(page) = self.earlier.pop_if(|_| back.clicked()) {
                self.page = page;
            }
            for (label, page) in [("Contents", Page::Contents), ("Glossary", Page::Glossary('A'))] {
                if Button::secondary(label).show(ui).clicked() {
                    self.go_to(page);
                }
            }
            let mut typed = if let Page::Search(typed) = &self.page { typed.clone() } else { String::new() };
            let hint = "Search by number or words: 903.8, commander tax";
            let field = widgets::text_field(ui, &mut typed, "Search the rules", hint, f32::INFINITY);
            if field.changed() {
                self.go_to(Page::Search(typed));
            } else if self.is_new && self.earlier.is_empty() {
                field.request_focus();
            }
        });
    }

    fn content(&mut self, ui: &mut Ui, store: &mut Store) -> Option<Page> {
        for (key, pages) in [(Key::PageUp, 0.8), (Key::PageDown, -0.8)] {
            if ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
                ui.scroll_with_delta(vec2(0.0, pages * ui.clip_rect().height()));
            }
        }
        let mut next = None;
        let reader =
            store.reference.rules.content.as_ref().map(|book| Reader { book, is_new: self.is_new, next: &mut next });
        match (&self.page, reader) {
            (Page::Card(card), _) => return card::show(ui, card, store.cards.catalog(), &mut store.reference),
            (Page::Contents, Some(mut reader)) => reader.contents(ui),
            (Page::Rule(number), Some(mut reader)) => reader.rule(ui, number),
            (Page::Glossary(initial), Some(mut reader)) => reader.glossary(ui, *initial),
            (Page::Search(typed), Some(mut reader)) => reader.search(ui, typed, &mut self.found),
            (Page::Sources, _) => {
                self.sources.rules(ui, &mut store.reference, &store.files.pick);
                self.sources.rulings(ui, &mut store.reference, &store.files.pick);
            }
            (_, None) => self.sources.rules(ui, &mut store.reference, &store.files.pick),
        }
        next
    }

    /// Tells whether it is closed.
    fn footer(&mut self, ui: &mut Ui, reference: &Reference) -> bool {
        page::buttons(ui, |ui| {
            let closed = Button::main("Close").name("Close the rules").key("Esc").show(ui).clicked();
            if Button::secondary("Update…").name("Update the rules and rulings").show(ui).clicked() {
                self.go_to(Page::Sources);
            }
            if let Some(book) = reference.rules.content.as_ref().filter(|book| !book.effective.is_empty()) {
                let words = format!("The rules of {}. © Wizards of the Coast.", book.effective);
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| widgets::weak(ui, &words));
            }
            closed
        })
    }
}
