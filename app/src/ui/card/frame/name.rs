//! The name of a small card, whole wherever that can be.

use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{Galley, Painter, Rect};

use super::snap;
use crate::ui::card::CardLook;
use crate::ui::theme::{self, card as colors, size};

const LEAST: f32 = size::CARD_TEXT_LEAST - 0.5;
/// No part of a broken word is shorter.
const SYLLABLE: usize = 3;

/// Consonants that start a syllable together.
const ONSETS: &str = "bl br ch cl cr dr fl fr gl gr ph pl pr sh th tr wh";

/// From the card's edge to its name.
pub(super) fn margin(card: Rect) -> f32 {
    let short = card.size().min_elem();
    if short < size::CARD_WITH_MARKS { 1.5 } else { (short * 0.055).round() }
}

/// How far down a small card its name reaches.
pub fn name_bottom(painter: &Painter, rect: Rect, card: &CardLook) -> f32 {
    rect.top() + margin(rect) + small_name(painter, rect, card).size().y
}

/// In two rows, at a size at which no word is broken. Failing that, it is smaller and takes the picture's room.
pub(super) fn small_name(painter: &Painter, rect: Rect, card: &CardLook) -> Arc<Galley> {
    let room = rect.shrink(margin(rect)).size();
    let most = snap((0.13 * rect.size().min_elem()).clamp(LEAST + 1.0, 13.0));
    // A legend goes by the first part of its name.
    let name = card.name.split_once(", ").map_or(card.name, |(first, _)| first);
    let width = |word: &str, size: f32| {
        painter.fonts_mut(|fonts| word.chars().map(|letter| fonts.glyph_width(&theme::bold(size), letter)).sum::<f32>())
    };
    let widest = name.split([' ', '-']).map(|word| width(word, most)).fold(1.0, f32::max);
    let size = snap((most * 0.97 * room.x / widest).clamp(LEAST, most));
    let foot = if card.power.is_some() || card.loyalty.is_some() { 10.0 } else { 0.0 };
    let lay_out = |size: f32, rows: usize| {
        let words: Vec<String> = name.split(' ').map(|word| broken(word, |part| width(part, size) <= room.x)).collect();
        let line = (size * 1.12).round();
        let format = TextFormat { line_height: Some(line), ..TextFormat::simple(theme::bold(size), colors::TITLE) };
        let mut job = LayoutJob::single_section(words.join(" "), format);
        job.wrap.max_width = room.x.max(1.0);
        job.wrap.max_rows = (((room.y - foot) / line) as usize).clamp(1, rows);
        painter.layout_job(job)
    };
    Some(lay_out(size, 2)).filter(|name| !name.elided).unwrap_or_else(|| lay_out(snap(size * 0.85).max(LEAST), 5))
}

/// With a hyphen and a space wherever it must break: after its own hyphen, or else before a syllable.
fn broken(word: &str, fits: impl Fn(&str) -> bool) -> String {
    let letters: Vec<char> = word.chars().collect();
    if fits(word) {
        return word.to_owned();
    }
    let head = |end: usize| format!("{}-", String::from_iter(&letters[..end]).trim_end_matches('-'));
    let ends = (SYLLABLE..=letters.len().saturating_sub(SYLLABLE)).filter(|end| fits(&head(*end)));
    let is_vowel = |place: usize| "aeiouy".contains(letters[place]);
    let is_onset = |place: usize| ONSETS.contains(&String::from_iter(&letters[place..place + 2]));
    let starts_syllable = |at: usize| is_onset(at) || !is_vowel(at) && is_vowel(at + 1) && !is_onset(at - 1);
    match ends.max_by_key(|&end| (letters[end - 1] == '-', starts_syllable(end))) {
        Some(end) => format!("{} {}", head(end), broken(&String::from_iter(&letters[end..]), fits)),
        None => word.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn long_words_break_between_syllables() {
        let words = ["Forest", "Moldervine", "Nightblade", "One-Clown", "Asmoranomardica"];
        let broken = words.map(|word| super::broken(word, |part| part.len() <= 8));
        assert_eq!(broken, ["Forest", "Molder- vine", "Night- blade", "One- Clown", "Asmora- nomar- dica"]);
    }
}
