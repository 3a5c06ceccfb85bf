//! A card's page: its text, the rules of its keywords, and its rulings.

use egui::Ui;
use rummage_engine::catalog::{Catalog, Entry, Rulebook, Rulings};

use super::reader::Reader;
use super::{Page, sources};
use crate::store::reference::Reference;
use crate::ui::card::paragraph;
use crate::ui::look_up::CardText;
use crate::ui::theme::{self, size};
use crate::ui::widgets;
use crate::ui::words::short_name;

/// Gives where a link that was clicked leads.
pub(super) fn show(ui: &mut Ui, card: &CardText, catalog: Option<&Catalog>, reference: &mut Reference) -> Option<Page> {
    let entry = catalog.filter(|_| card.has_card).and_then(|catalog| catalog.find(&card.name));
    let text = card.text.clone().or_else(|| entry.map(printed_text)).unwrap_or_default();
    widgets::strong(ui, &card.name);
    for line in text.lines() {
        paragraph(ui, line, theme::serif(size::TEXT_LARGE), theme::of(ui.ctx()).text);
    }
    let mut next = None;

    ui.add_space(size::GAP_SMALL);
    widgets::caption(ui, "KEYWORDS");
    if let Some(book) = &reference.rules.content {
        let keywords = book.keywords_in(&without_names_and_reminders(&text, &card.name));
        if keywords.is_empty() {
            widgets::weak(ui, "It has none.");
        }
        Reader { book, is_new: false, next: &mut next }.links(ui, keywords.into_iter());
    } else {
        sources::offer_rules(ui, reference);
    }

    ui.add_space(size::GAP_SMALL);
    widgets::caption(ui, "RULINGS");
    if let Some(installed) = &reference.rulings.content {
        let no_rules = Rulebook::default();
        let book = reference.rules.content.as_ref().unwrap_or(&no_rules);
        rulings(ui, installed, entry, Reader { book, is_new: false, next: &mut next });
    } else {
        sources::offer_rulings(ui, reference);
    }
    next
}

fn rulings(ui: &mut Ui, installed: &Rulings, entry: Option<&Entry>, mut reader: Reader) {
    let found = entry.and_then(|entry| installed.on(entry));
    match (entry, found) {
        (Some(entry), None) if !entry.is_custom() => {
            widgets::weak(
                ui,
                "The installed card data has no id to find this card's rulings by. Download all cards from the menu.",
            );
        }
        (_, None | Some([])) => _ = widgets::weak(ui, "There are none."),
        (_, Some(found)) => {
            for of_a_day in found.chunk_by(|one, other| (&one.date, one.official) == (&other.date, other.official)) {
                let source = if of_a_day[0].official { "Wizards of the Coast" } else { "A note by Scryfall" };
                widgets::weak(ui, &format!("{source}, {}", of_a_day[0].date));
                of_a_day.iter().for_each(|ruling| reader.text(ui, &ruling.text));
            }
        }
    }
}

fn printed_text(entry: &Entry) -> String {
    let lines = entry.card().faces().flat_map(|face| face.text_lines());
    lines.map(|line| line.text).collect::<Vec<_>>().join("\n")
}

fn without_names_and_reminders(text: &str, name: &str) -> String {
    let text: String = text.split('(').map(|part| part.split_once(')').map_or(part, |(_, after)| after)).collect();
    name.split(" // ").fold(text, |text, name| text.replace(name, "~").replace(short_name(name), "~"))
}
