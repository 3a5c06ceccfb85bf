//! What a deck is made of: its colours against its mana sources, its bracket, and a sample hand.

use std::hash::{BuildHasher, RandomState};

use egui::Ui;
use rummage_engine::catalog::{Allowance, Catalog, Deck};
use rummage_engine::model::{CardType, Color};

use crate::store::bracket::BracketCards;
use crate::ui::card;
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Chip, form};

const HAND: usize = 7;

#[derive(Default)]
pub struct Analysis {
    /// Which cards its commanders let in.
    pub allowance: Option<Allowance>,
    /// A card of two types counts for both.
    types: Vec<(CardType, u32)>,
    /// For each colour, its symbols in mana costs and the cards that make it.
    colors: [(u32, u32); 5],
}

impl Analysis {
    pub fn of(deck: &Deck, catalog: &Catalog) -> Analysis {
        let types = CardType::ALL.into_iter().map(|card_type| (card_type, 0)).collect();
        let mut analysis = Analysis { allowance: Allowance::of(deck, catalog), types, ..Analysis::default() };
        for (count, entry) in deck.cards().filter_map(|card| Some((card.count, catalog.find(&card.name)?))) {
            let (text, front) = (entry.plain_text(), &entry.card().front);
            let cost = front.cost.as_ref().map(ToString::to_string).unwrap_or_default();
            analysis.types.iter_mut().filter(|(it, _)| front.types.is(*it)).for_each(|(_, cards)| *cards += count);
            let adds = || text.split("add ").skip(1).filter_map(|rest| rest.split('.').next());
            for (color, (symbols, sources)) in Color::ALL.into_iter().zip(&mut analysis.colors) {
                *symbols += count * cost.matches(color.letter()).count() as u32;
                let symbol = format!("{{{}}}", color.letter().to_ascii_lowercase());
                let basic = front.types.subtypes.iter().any(|subtype| subtype.basic_land_color() == Some(color));
                *sources += count * u32::from(basic || adds().any(|it| it.contains(&symbol) || it.contains(" color")));
            }
        }
        analysis
    }

    pub fn show(&self, ui: &mut Ui, bracket: &BracketCards) {
        let palette = theme::of(ui.ctx());
        widgets::caption(ui, "TYPES");
        form::wrapped(ui, |ui| {
            for (card_type, count) in self.types.iter().filter(|(_, count)| *count > 0) {
                Chip::new(&format!("{} {count}", card_type.name())).show(ui);
            }
        });
        widgets::caption(ui, "COLOURS");
        for (color, (symbols, sources)) in Color::ALL.into_iter().zip(self.colors).filter(|(_, it)| it.0 > 0) {
            let words = format!("{{{}}}  {symbols} in costs, {sources} making it", color.letter());
            card::paragraph(ui, &words, theme::sans(size::TEXT), palette.text);
        }
        widgets::caption(ui, "BRACKET");
        widgets::strong(ui, &format!("At least bracket {}", bracket.bracket().name()));
        let reasons = [
            ("Game Changers", &bracket.game_changers),
            ("Mass land denial", &bracket.land_denial),
            ("Extra turns", &bracket.extra_turns),
        ];
        for (what, names) in reasons {
            widgets::weak(ui, &format!("{what}: {}.", if names.is_empty() { "none".into() } else { names.join("; ") }));
        }
        let limits = "Land denial and extra turns are told from the cards' words, and three extra turns count as a \
            chain. Combos are not judged.";
        card::paragraph(ui, limits, theme::sans(size::TEXT_SMALL), palette.faint);
    }
}

pub fn sample_hand(deck: &Deck) -> Vec<String> {
    let copies = deck.main.iter().flat_map(|card| std::iter::repeat_n(&card.name, card.count as usize));
    let (mut library, shuffle) = (Vec::from_iter(copies.enumerate()), RandomState::new());
    library.sort_by_cached_key(|(place, _)| shuffle.hash_one(place));
    library.into_iter().take(HAND).map(|(_, name)| name.clone()).collect()
}
