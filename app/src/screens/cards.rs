//! Card data: what is installed, the download, and import from a file.

use egui::{RichText, Ui};

use super::Screen;
use super::counted;
use super::file_chooser::{self, FileChooser};
use super::page::{self, Page};
use crate::media::pictures::Pictures;
use crate::store::Store;
use crate::store::card_data::CardData;
use crate::store::decks::CheckedDeck;
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Button};

#[derive(Default)]
pub struct CardsScreen {
    chooser: FileChooser,
}

impl CardsScreen {
    pub fn is_busy(&self) -> bool {
        self.chooser.is_busy()
    }

    pub fn ui(&mut self, ui: &mut Ui, store: &mut Store, pictures: &Pictures) -> Option<Screen> {
        let mut page = Page::new(ui, "Card data", size::FORM, |_| {});
        let mut file = file_chooser::dropped(ui.ctx(), "Drop a card file to install it");
        page::scroll(&mut page.body, "cards", |ui| {
            widgets::panel(ui, |ui| status(ui, &store.cards));
            ui.add_space(size::GAP);
            if store.cards.is_busy() {
                ui.disable();
            }
            widgets::panel(ui, |ui| {
                widgets::strong(ui, "From Scryfall");
                widgets::weak(ui, "The text of every card, about 25 MB. Do it again when a new set comes out.");
                download_button(ui, &mut store.cards, Button::main);
                super::rules::sources::offer_rulings(ui, &mut store.reference);
            });
            ui.add_space(size::GAP);
            widgets::panel(ui, |ui| {
                widgets::strong(ui, "From a file");
                widgets::weak(
                    ui,
                    "A Scryfall bulk file or an MTGJSON file, gzipped or not. You can drop it on this window.",
                );
                let choose = Button::secondary("Choose a file…");
                file = self.chooser.ui(ui, choose, "Choose a card file", &store.files.pick).or(file.take());
            });
            ui.add_space(size::GAP);
            widgets::panel(ui, |ui| {
                super::picture_options::card_pictures(ui, &mut store.settings.options.pictures, pictures)
            });
        });
        if let Some(file) = file {
            store.cards.import(ui.ctx(), file);
        }
        page.back.then_some(Screen::Menu)
    }
}

/// Which cards there are, or how far their installation has come, and how the last one ended.
pub fn status(ui: &mut Ui, cards: &CardData) {
    if cards.installing().is_none() {
        let (title, more) = match (cards.catalog().map(|catalog| catalog.installed()), &cards.file) {
            (None, _) => ("Loading the cards…".into(), None),
            (Some(0), _) => ("Starter cards only".into(), Some("To play your own decks, get the rest.")),
            (Some(count), Some(_)) => (counted(count, "card"), None),
            (Some(count), None) => (format!("{} installed", counted(count, "card")), None),
        };
        ui.label(RichText::new(title).font(theme::bold(size::TEXT)));
        if let Some(more) = more.filter(|_| cards.outcome.is_none()) {
            widgets::weak(ui, more);
        }
    }
    work(ui, cards);
}

/// The progress of an installation, with Cancel, or how the last one ended.
fn work(ui: &mut Ui, cards: &CardData) {
    if let Some((tone, outcome)) = &cards.outcome {
        widgets::notice(ui, *tone, outcome);
    }
    let Some((doing, progress)) = cards.installing() else { return };
    ui.ctx().request_repaint_after_secs(theme::time::PROGRESS);
    ui.label(RichText::new(format!("{doing}…")).font(theme::bold(size::TEXT)));
    widgets::progress(ui, doing, progress.fraction());
    page::buttons(ui, |ui| {
        if Button::secondary("Cancel").enabled(!progress.is_cancelled()).show(ui).clicked() {
            progress.cancel();
        }
        let megabytes = |bytes: u64| bytes as f64 / 1e6;
        let total = progress.total().map_or(String::new(), |total| format!(" of {:.1}", megabytes(total)));
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            widgets::weak(ui, &format!("{:.1}{total} MB", megabytes(progress.done())));
        });
    });
}

pub fn download_button(ui: &mut Ui, cards: &mut CardData, kind: fn(&'static str) -> Button<'static>) {
    widgets::form::wrapped(ui, |ui| {
        let plain = kind("Download all cards").show(ui).on_hover_text("Rummage paints their pictures.").clicked();
        let pictured = Button::secondary("With pictures").name("Download the cards with their real pictures").show(ui);
        let help = "Download all cards, and show Scryfall's pictures. Each is fetched when it first comes into view.";
        let pictured = pictured.on_hover_text(help).clicked();
        if plain || pictured {
            cards.download(ui.ctx(), pictured);
        }
    });
}

/// Offers the download where a deck can't do without it.
pub fn offer(ui: &mut Ui, cards: &mut CardData, deck: &CheckedDeck) {
    widgets::panel(ui, |ui| {
        widgets::strong(ui, &format!("{} needs the full card data", deck.deck.name));
        let names = counted(deck.report.unknown.len(), "name");
        widgets::weak(ui, &format!("Only the starter cards are installed, which leaves {names} unknown."));
        work(ui, cards);
        if !cards.is_busy() {
            download_button(ui, cards, Button::main);
        }
    });
}
