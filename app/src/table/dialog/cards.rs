//! Cards in a grid, and searching among them.

use egui::{Rect, Ui, Vec2, vec2};
use rummage_engine::rules::{Entity, ObjectView};

use crate::table::piece;
use crate::table::scene::Scene;
use crate::ui::card;
use crate::ui::theme::{size, table as sizes};

const GAP: f32 = 12.0;

/// A list this long gets a search field.
pub const SEARCHABLE: usize = 12;

pub struct Grid {
    card: Vec2,
    across: usize,
}

impl Grid {
    /// The largest cards that all fit in the room; or, if those would be too small to read, more rows than fit.
    pub fn new(count: usize, room: Vec2) -> Grid {
        let count = count.max(1);
        let width = |across: usize| {
            let tall = room.y / count.div_ceil(across) as f32 - GAP;
            (room.x / across as f32 - GAP).min(tall / size::CARD_ASPECT).min(sizes::DIALOG_CARD_MOST).floor()
        };
        let across = (1..=count).max_by(|a, b| width(*a).total_cmp(&width(*b))).unwrap_or(1);
        if width(across) >= size::CARD_WITH_TEXT {
            return Grid { card: card::size(width(across)), across: count.div_ceil(count.div_ceil(across)) };
        }
        let across = ((room.x / (sizes::DIALOG_CARD + GAP)) as usize).max(1);
        Grid { card: card::size((room.x / across as f32 - GAP).floor()), across }
    }

    pub fn width(&self) -> f32 {
        (self.card.x + GAP) * self.across as f32
    }

    pub fn height(&self, count: usize) -> f32 {
        (self.card.y + GAP) * count.div_ceil(self.across) as f32
    }

    /// Gives where each pile lies.
    pub fn places(&self, ui: &mut Ui, count: usize) -> Vec<Rect> {
        let area = ui.allocate_space(vec2(ui.available_width(), self.height(count))).1;
        let step = self.card + Vec2::splat(GAP);
        let corner = area.min + vec2((area.width() - self.width() + GAP) / 2.0, GAP / 2.0);
        let cell = |place: usize| {
            let row = place / self.across;
            let missing = ((row + 1) * self.across).saturating_sub(count);
            vec2((place % self.across) as f32 + missing as f32 / 2.0, row as f32)
        };
        (0..count).map(|place| Rect::from_min_size((corner + step * cell(place)).round(), self.card)).collect()
    }

    pub fn show(&self, ui: &mut Ui, scene: &mut Scene, piles: &[Vec<Entity>]) {
        for (pile, rect) in piles.iter().zip(self.places(ui, piles.len())) {
            piece::card(ui, scene, rect, rect, pile);
        }
    }
}

/// Whether every word of the search is in the text.
pub fn matches(search: &str, text: &str) -> bool {
    let text = text.to_lowercase();
    search.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// Searches the name, the type line and the text box.
pub fn card_matches(scene: &Scene, search: &str, card: &ObjectView) -> bool {
    search.is_empty() || {
        let text = scene.seen.text(&card.face);
        let lines: Vec<&str> = text.iter().map(|line| line.text.as_str()).collect();
        matches(search, &format!("{} {} {}", card.face.name, card.types, lines.join(" ")))
    }
}
