//! Opponents whose decks are drawn at random from the library, which has the official decks that were added to it.

use std::hash::{BuildHasher, RandomState};

use egui::Ui;

use super::SetupScreen;
use crate::screens::counted;
use crate::store::bracket::Bracket;
use crate::store::decks::{DeckKey, Decks};
use crate::store::remembered::Opponents;
use crate::ui::theme::size;
use crate::ui::widgets::{self, Chip, Tone, form};

const CHOICES: [(Opponents, &str); 5] = [
    (Opponents::AsShown, "As shown"),
    (Opponents::Random, "Random decks"),
    (Opponents::OfBracket(Bracket::OneOrTwo), "Bracket 1 or 2"),
    (Opponents::OfBracket(Bracket::Three), "Bracket 3"),
    (Opponents::OfBracket(Bracket::Four), "Bracket 4 or 5"),
];

impl SetupScreen {
    /// The legal decks that can be drawn.
    fn pool<'a>(&self, opponents: Opponents, decks: &'a Decks) -> Vec<&'a DeckKey> {
        let fitting = decks.listing.decks.iter().filter(|(_, deck)| match opponents {
            Opponents::AsShown => false,
            Opponents::Random => true,
            Opponents::OfBracket(bracket) => deck.bracket.bracket() == bracket,
        });
        let format = self.rules.variant.format();
        let legal = fitting.filter(|(_, it)| it.deck.format == format && it.report.problems.is_empty());
        legal.filter(|(_, deck)| !deck.report.needs_cards).map(|(key, _)| key).collect()
    }

    /// For each bot whose deck is neither chosen nor drawn. No deck comes twice while another is left.
    pub(super) fn draw_opponents(&mut self, decks: &Decks) {
        let (pool, chance) = (self.pool(self.opponents, decks), RandomState::new());
        for seat in 1..self.places.len() {
            let is_settled = |other: usize| other == 0 || self.places[other].chosen || self.places[other].drawn;
            let uses = |key: &DeckKey| {
                (0..self.places.len()).filter(|other| is_settled(*other) && self.places[*other].deck == *key).count()
            };
            if !is_settled(seat)
                && let Some(deck) = pool.iter().min_by_key(|key| (uses(key), chance.hash_one(key)))
            {
                (self.places[seat].deck, self.places[seat].drawn) = ((*deck).clone(), true);
            }
        }
    }

    pub fn draw_again(&mut self) {
        self.places.iter_mut().for_each(|place| place.drawn = false);
    }

    /// Tells whether there are decks of the kind that is chosen.
    pub(super) fn choose_opponents(&mut self, ui: &mut Ui, decks: &Decks) -> bool {
        form::wrapped(ui, |ui| {
            ui.set_row_height(size::ROW);
            widgets::weak(ui, "Opponents");
            ui.add_space(size::GAP_SMALL);
            for (opponents, label) in CHOICES {
                let name = format!("Opponents: {label}");
                let mut chip = Chip::new(label).name(&name).selected(self.opponents == opponents).show(ui);
                if opponents != Opponents::AsShown {
                    let count = counted(self.pool(opponents, decks).len(), "deck");
                    chip = chip.on_hover_text(format!("Drawn anew for each game, from {count} of your library."));
                }
                if chip.clicked() {
                    self.opponents = opponents;
                    self.places[1..].iter_mut().for_each(|place| place.chosen &= opponents == Opponents::AsShown);
                    self.draw_again();
                }
            }
            if self.opponents != Opponents::AsShown && Chip::new("↻ Draw again").clickable().show(ui).clicked() {
                self.draw_again();
            }
        });
        self.draw_opponents(decks);
        let has_none = self.opponents != Opponents::AsShown && self.pool(self.opponents, decks).is_empty();
        if has_none && !decks.listing.decks.is_empty() {
            let format = self.rules.variant.format().name();
            let text =
                format!("Your library has no legal {format} deck of that kind. Import one, or add official decks.");
            widgets::notice(ui, Tone::Warning, &text);
        }
        !has_none
    }
}
