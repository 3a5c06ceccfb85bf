//! Choosing the way to play: the same control for a game against bots and for a pod.

use egui::{Popup, ScrollArea, Ui};
use rummage_engine::Variant;
use rummage_engine::catalog::DeckFormat;
use rummage_engine::rules::PlayerId;

use crate::ui::widgets::{self, Button, Chip, form};

/// A menu of the variants, the number that goes with the chosen one, and what it means. Tells whether it has changed.
pub fn choose(ui: &mut Ui, variant: &mut Variant, seats: usize) -> bool {
    let before = *variant;
    form::wrapped(ui, |ui| {
        let button =
            Button::secondary(variant.name()).key("▾").name(&format!("Way to play: {}", variant.name())).show(ui);
        let height = ui.ctx().content_rect().height() * 0.75;
        Popup::menu(&button).show(|ui| {
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                for other in Variant::ALL {
                    let is_chosen = other.name() == before.name();
                    let entry = widgets::menu_entry(ui, other.name(), if is_chosen { "✓" } else { "" }, true);
                    if entry.on_hover_text(other.explanation()).clicked() && !is_chosen {
                        *variant = other;
                    }
                }
            });
        });
        for (other, label) in kin(*variant, seats) {
            if Chip::new(&label).selected(other == *variant).show(ui).clicked() {
                *variant = other;
            }
        }
        ui.add_space(crate::ui::theme::size::GAP_SMALL);
        widgets::weak(ui, variant.explanation());
    });
    *variant != before
}

/// The same variant with each number that suits so many seats.
fn kin(variant: Variant, seats: usize) -> Vec<(Variant, String)> {
    let seats = u8::try_from(seats).unwrap_or(u8::MAX);
    match variant {
        Variant::Teams(_) => Variant::TEAMS
            .filter(|teams| *teams < seats)
            .map(|it| (Variant::Teams(it), format!("{it} teams")))
            .collect(),
        Variant::LimitedRange(chosen) => {
            let limiting = Variant::RANGE.filter(|range| 2 * range + 1 < seats || *range == chosen);
            limiting.map(|it| (Variant::LimitedRange(it), format!("Range {it}"))).collect()
        }
        Variant::Archenemy(_) => {
            (0..seats).map(|it| (Variant::Archenemy(PlayerId(it)), format!("Seat {}", it + 1))).collect()
        }
        _ => Vec::new(),
    }
}

/// The nearest number of seats that the variant takes.
pub fn seats_for(variant: Variant, seats: usize) -> usize {
    seats.min(*variant.seats().end()).max(*variant.seats().start())
}

/// A menu of the formats that a deck can be built for. Gives the one that is picked.
pub fn choose_format(ui: &mut Ui, format: DeckFormat) -> Option<DeckFormat> {
    let button = Button::secondary(format.name()).key("▾").name(&format!("Format: {}", format.name())).show(ui);
    let entries = |ui: &mut Ui| {
        let mut entry =
            |it: &DeckFormat| widgets::menu_entry(ui, it.name(), if *it == format { "✓" } else { "" }, true).clicked();
        DeckFormat::ALL.into_iter().filter(&mut entry).last()
    };
    Popup::menu(&button).show(entries)?.inner
}
